"""Battle odds for any two fleets, with or without a game."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from discord import app_commands

from cogs import replies
from cogs.client import Cog, Interaction, Ordinian
from cogs.gate import Text
from rules.core import fleets, odds
from rules.core.fleets import Reading, Squad
from rules.core.tactical import influences
from rules.engine.errors import Refused
from rules.engine.state import Game

MOST_PROBLEMS = 5
EXAMPLE = "-# Type a fleet like `2 dread, 1 damaged dread, cruiser II, Sol flagship, 4 ff, pds`."
ASSUMPTIONS = (
    "-# Printed values only: no faction abilities, cards or retreats. Each side sustains damage first, then loses its "
    "smallest units. In a draw both are wiped out."
)


def answer(attacker: Reading, defender: Reading, place: str | None, nebula: bool) -> str:
    """Odds are withheld until every word is understood, since those of half a fleet would mislead."""
    understood = [f"**Attacker:** {_shown(attacker)}", f"**Defender:** {_shown(defender)}"]
    problems = [
        f"⚠️ {who}: {problem}"
        for who, reading in (("Attacker", attacker), ("Defender", defender))
        for problem in reading.problems[:MOST_PROBLEMS] or ["Name at least one unit."] * (not reading.squads)
    ]
    if problems:
        return "\n".join([*understood, *problems, EXAMPLE])
    place = place or _likely_place(attacker.squads, defender.squads)
    try:
        result = odds.battle(attacker.squads, defender.squads, place, nebula)
    except Refused as refusal:
        return "\n".join([*understood, f"⚠️ {refusal}"])
    title = "Invasion" if place == "ground" else f"Space combat{' in a nebula' * nebula}"
    chances = f"**{odds.describe(result, 'Attacker', 'Defender')}**"
    notes = (f"-# {note}" for note in _notes(attacker.squads, defender.squads, place, nebula))
    return "\n".join([f"### {title}", *understood, chances, *notes, ASSUMPTIONS])


def left_out(game: Game) -> str:
    owners = (
        f"\n-# {'For everyone' if owner is None else game.name(owner)}: {', '.join(names)}"
        for owner, names in influences.in_play(game).items()
    )
    return f"\n-# **Left out, and in play here**{lines}" if (lines := "".join(owners)) else ""


def _shown(reading: Reading) -> str:
    return ", ".join(map(str, reading.squads)) or "nothing"


def _likely_place(*sides: Sequence[Squad]) -> str:
    def both_fight(place: str) -> bool:
        return all(any(odds.fights(squad.unit, place) for squad in side) for side in sides)

    has_ships = any(odds.fights(squad.unit, "space") for side in sides for squad in side)
    return "space" if both_fight("space") or (has_ships and not both_fight("ground")) else "ground"


def _notes(attacker: Sequence[Squad], defender: Sequence[Squad], place: str, nebula: bool) -> list[str]:
    units = [squad.unit for squad in [*attacker, *defender]]
    notes = []
    if place == "space" and any(unit.domain == ("ground-force",) for unit in units):
        notes.append("Ground forces do not fight in space. Choose `place: ground` for the invasion.")
    if place == "ground" and any(unit.domain == ("ship",) for unit in units):
        notes.append("Ships only bombard, and only the attacker's.")
    if place == "ground" and nebula:
        notes.append("A nebula changes nothing on the ground.")
    if (flagship := fleets.STANDARD["flagship"]) in units and (combat := flagship.combat):
        notes.append(f"A plain flagship rolls {combat.dice} dice and hits on {combat.hit}. Name yours: `Sol flagship`.")
    return notes


class BattleOdds(Cog):
    def __init__(self, bot: Ordinian) -> None:
        super().__init__(bot)
        self._calculating = asyncio.Lock()

    @app_commands.command(name="odds")
    async def odds_(
        self,
        interaction: Interaction,
        attacker: Text = "",
        defender: Text = "",
        place: Literal["space", "ground"] | None = None,
        nebula: bool = False,
    ) -> None:
        """See the odds of a battle. Only you see the answer.

        Args:
            attacker: Units, such as 2 dread, cruiser II, 4 ff
            defender: Units, such as carrier, 3 fighters, 2 pds
            place: Guessed from the units if left out
            nebula: The defender's ships get +1
        """
        await replies.acknowledge(interaction)
        # The largest battles take a second. One at a time and off the event loop, they hold up no game.
        async with self._calculating:
            text = await asyncio.to_thread(lambda: answer(fleets.read(attacker), fleets.read(defender), place, nebula))
        if text.endswith(ASSUMPTIONS) and (
            latest := await self.bot.referee.games.latest_in(interaction.channel_id or 0)
        ):
            id, ended = latest
            with suppress(Refused):  # the odds need no game, so one that does not load is no obstacle
                text += "" if ended else left_out((await self.bot.referee.look(id)).game)
        await replies.show(interaction, text)
