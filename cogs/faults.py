"""What Discord's refusals mean."""

import aiohttp
import discord

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED_THREAD = 10003, 10008, 50083
NOT_NOW = {40003, 40004}  # DMs opened too fast, and sending disabled for a while
NO_DMS = {50007, 50033, 50278}  # closed, no such recipient, no shared server
# The message itself is refused: explicit, too large, empty, malformed, or stopped by AutoMod or the link filter.
NEVER_TAKEN = {20009, 40005, 50006, 50035, 200000, 240000}
# Explicit content, too large (twice), no Attach Files, an invalid file, and a server whose uploads are limited.
NO_UPLOAD = {20009, 40005, 50045, 50013, 50046, 400001}
TOO_LATE = {10015, 10062, 50027}  # the interaction's token was not used within 3 seconds, or is 15 minutes old
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


def blames_pictures(error: discord.HTTPException) -> bool:
    """Whether a message that Discord refused may go without its pictures."""
    return error.code in NO_UPLOAD or error.status == 413
