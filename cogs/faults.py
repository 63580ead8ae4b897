"""What Discord's refusals mean."""

import aiohttp
import discord

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED_THREAD = 10003, 10008, 50083
NOT_NOW = {40003, 40004}  # DMs opened too fast, and sending disabled for a while
NO_DMS = {50007, 50033, 50278}  # closed, no such recipient, no shared server
# The message itself is refused: explicit, too large, empty, malformed, or stopped by AutoMod or the link filter.
NEVER_TAKEN = {20009, 40005, 50006, 50035, 200000, 240000}
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
