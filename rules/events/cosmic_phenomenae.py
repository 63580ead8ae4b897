"""Cosmic Phenomenae: every kind of anomaly is stronger."""

from itertools import permutations

from rules import catalog
from rules.core import adjacency, bookkeeping, galaxy, preparation, shipyards, units
from rules.core.preparation import Moment
from rules.core.rolls import Roll
from rules.core.tactical.combat import NEBULA_COVER
from rules.core.tactical.routes import STRAIN
from rules.core.tactical.transit import HIGHEST_LOST
from rules.core.tactical.volleys import SIDELINED, Kind, Roller
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote

event = Rule("galactic-events", "cosmic-phenomenae")

HIGHEST_STRAINED = 5
MOST_ROLLED = 12


def _with(game: Game, anomaly: str) -> list[SystemId]:
    return [id for id, system in game.systems.items() if anomaly in galaxy.anomalies(system)]


@preparation.at(event, Moment.START)
def explain_anomalies(game: Game) -> None:
    dice = "\n`/act` rolls for ships that leave a rift." * game.companion
    game.tell(f"**{event.name}** changes the anomalies.{blockquote(catalog.faces[event.face].summary)}{dice}")


@event.modifies(NEBULA_COVER, Layer.SET)
def thicken_nebulae(game: Game, source: Source, _: None) -> int:
    return 3


@event.modifies(SIDELINED, Layer.ADD)
def ground_slow_fighters(game: Game, source: Source, roller: Roller) -> tuple[str, ...] | None:
    if roller.kind not in (Kind.SPACE_COMBAT, Kind.BARRAGE) or units.stats(game, roller.seat, "fighter").move:
        return None
    return ("fighter",) if "asteroid-field" in galaxy.anomalies(game.systems[roller.system]) else None


@event.modifies(shipyards.UNIT_BONUS, Layer.ADD)
def harness_supernovas(game: Game, source: Source, unit: Unit) -> int | None:
    near = [unit.system, *adjacency.adjacent(game, unit.system, None if unit.owner == NEUTRAL else unit.owner)]
    return 1 if any("supernova" in galaxy.anomalies(game.systems[id]) for id in near) else None


@event.modifies(STRAIN, Layer.SET)
def strain_out_of_rifts(game: Game, source: Source, seat: Seat) -> int:
    return HIGHEST_STRAINED


@event.modifies(adjacency.EXTRA_LINKS, Layer.ADD)
def join_scars(game: Game, source: Source, seat: Seat | None) -> tuple[tuple[SystemId, SystemId, str], ...] | None:
    return tuple((one, other, "scar") for one, other in permutations(_with(game, "entropic-scar"), 2)) or None


@bookkeeping.action(
    event,
    "Roll for ships leaving a gravity rift",
    "table-roll",
    when=bookkeeping.at_a_table,
)
def leave_a_rift(game: Game, use: Use) -> Steps:
    return [ChooseRisks(use.seat)]


class ChooseRisks(Question, tag="choose_rift_risks"):
    doing = "roll for a gravity rift"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option("usual", "Usual", f"+1 move, removed on 1–{HIGHEST_LOST}", most=MOST_ROLLED),
            Option("straining", "Straining", f"+2 move, removed on 1–{HIGHEST_STRAINED}", most=MOST_ROLLED),
        ]
        text = "How many ships leave the rift, and how? Only one that starts its move there can strain."
        return Prompt(text, options, "ships", 1, MOST_ROLLED, confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        steps = Steps()
        for number, pick in enumerate(picks, 1):
            highest = HIGHEST_STRAINED if pick == "straining" else HIGHEST_LOST
            purpose = f"ship {number} to leave the rift (1–{highest} loses it)"
            roll = Roll(seat, purpose, quiet=True).numbered(game)
            steps += [roll, TellFate(roll.id, highest)]
        return steps


class TellFate(Step, tag="tell_rift_fate"):
    roll: int
    highest: int

    def run(self, game: Game) -> Steps:
        roll = Roll.of(game, self.roll)
        game.tell(f"🎲 {roll.describe(game)} It {'is removed' if roll.result <= self.highest else 'survives'}.")
        return []
