"""What is checked before a command or click reaches a game: how long its text is, and how fast they come."""

import math
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from rules.engine import bounds

# The types of a command's typed options. Discord sends nothing longer.
Text = app_commands.Range[str, None, bounds.LONGEST_TEXT]
MapText = app_commands.Range[str, None, bounds.LONGEST_MAP]

FORGETS_EVERY = 60  # seconds
TOO_FAST = "⚠️ That is too many commands and clicks at once, so this one did nothing. Wait a few seconds and try again."


class Pace:
    """Each person has `burst` commands and clicks in hand, and regains them at a steady rate."""

    def __init__(self) -> None:
        self.burst: float = bounds.BURST
        self._rested_at: dict[int, float] = {}  # when each person will have them all again
        self._forgot_at = 0.0

    def take(self, person: int, now: float) -> bool:
        """A refused try costs nothing, so a person who keeps trying still gets their share."""
        if not 0 <= now - self._forgot_at < FORGETS_EVERY:
            set_back = now < self._forgot_at
            self._rested_at = {who: at for who, at in self._rested_at.items() if at > now and not set_back}
            self._forgot_at = now
        rested_at = max(self._rested_at.get(person, now), now) + 1 / bounds.REGAINED_A_SECOND
        if (rested_at - now) * bounds.REGAINED_A_SECOND > self.burst:
            return False
        self._rested_at[person] = rested_at
        return True

    def lift(self) -> None:
        """For a clock that stands still, under which nothing would be regained."""
        self.burst = math.inf

    async def admits(self, interaction: discord.Interaction[Any]) -> bool:
        """If not, the person has been told."""
        if self.take(interaction.user.id, discord.utils.utcnow().timestamp()):
            return True
        with suppress(discord.HTTPException):
            await interaction.response.send_message(TOO_FAST, ephemeral=True)
        return False


class Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        """Autocomplete asks at every key, and has no way to show a refusal."""
        pace: Pace = interaction.client.pace
        return interaction.type is discord.InteractionType.autocomplete or await pace.admits(interaction)
