"""`/me`: a person's time zone, quiet hours and reminders."""

from discord import app_commands

from cogs import replies
from cogs.client import Cog, Interaction, now
from cogs.completion import Choices, best
from cogs.gate import Text
from referee import hours
from rules.engine.prompts import Option


async def _zones(interaction: Interaction, typed: str) -> Choices:
    zones = hours.zones()
    return best(typed, (Option(zone, zone, aliases=zones[zone]) for zone in (zones if typed else hours.NICKNAMES)))


class Me(Cog):
    @app_commands.command()
    @app_commands.autocomplete(timezone=_zones)
    async def me(
        self,
        interaction: Interaction,
        timezone: Text | None = None,
        quiet: Text | None = None,
        remind: Text | None = None,
    ) -> None:
        """See or set your time zone, quiet hours and reminders, for all your games.

        Args:
            timezone: A large city, such as "Berlin", or an offset, such as "UTC+2"
            quiet: When not to be reminded, such as "22-8" or "11pm to 7am", or "off"
            remind: How long a game waits before I remind you, such as "6h", or "off"
        """
        await replies.acknowledge(interaction)
        preferences, person = self.bot.referee.preferences, interaction.user.id
        before = await preferences.of(person)
        if (after := hours.changed(before, timezone, quiet, remind)) != before:
            await preferences.set(person, after, now())
            self.bot.alarm.set(now())
        await replies.show(interaction, hours.describe(after, now()))
