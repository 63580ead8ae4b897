"""The flagship and the mech."""

from rules.core import action_cards, adjacency, facts, goods, unit_options, units
from rules.core.effects import habits, losing
from rules.core.goods import Spend
from rules.core.tactical.hits import Hits, Sustain
from rules.core.units import Fate
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, SystemId
from rules.engine.steps import Step, Steps
from rules.engine.windows import PASS

REPAIR_COST = 2  # influence


def _near(game: Game, seat: Seat, system: SystemId) -> set[SystemId]:
    return {system, *adjacency.adjacent(game, system, seat)}


dynamo = Rule("units", "dynamo")


def _can_repair(game: Game, use: Use) -> bool:
    """Nobody is asked whether to undo their own hit."""
    sustain = Sustain.of(game, use.trigger)
    unit = game.units.get(sustain.unit.id)
    if unit is None or not unit.damaged or Hits.of(game, sustain.hits).by in facts.side(game, use.seat):
        return False
    in_reach = any(unit.system in _near(game, use.seat, s.system) for s in units.owned(game, use.seat, "flagship"))
    return in_reach and goods.available(game, use.seat, "influence") >= REPAIR_COST


def _repair(game: Game, use: Use) -> Prompt:
    is_own = Sustain.of(game, use.trigger).unit.owner in facts.side(game, use.seat)
    return Prompt("", [Option("", f"Repair it for {REPAIR_COST} influence")], suggested=[PASS.id] * (not is_own))


@dynamo.reaction(Timing.AFTER, Sustain, dynamo.name, when=_can_repair, targets=_repair, says=lambda game, use: "")
def pay_for_repairs(game: Game, use: Use) -> Steps:
    repair = Repair(Sustain.of(game, use.trigger).unit.id)
    return [Spend(use.seat, REPAIR_COST, "influence", f"a repair by the {dynamo.name}", [repair], [])]


class Repair(Step, tag="dynamo_repair"):
    unit: int

    def run(self, game: Game) -> Steps:
        if unit := game.units.get(self.unit):
            unit.damaged = False
            game.tell(f"The {units.name(unit.model)} of {game.name(unit.owner)} is repaired.")
        return []


watcher = Rule("units", "watcher")
habits.costly(watcher)


def _watchers(game: Game, use: Use) -> Prompt:
    played = Use.of(game, use.trigger)
    if not played.card or played.kind != action_cards.KIND or not facts.is_opponent(game, use.seat, played.seat):
        return Prompt("", [])
    theirs = {unit.system for unit in units.owned(game, played.seat)}
    able = (mech for mech in units.owned(game, use.seat, "mech") if theirs & _near(game, use.seat, mech.system))
    options = [
        Option(str(mech.id), f"Remove the {'damaged ' * mech.damaged}{watcher.name} {unit_options.where(game, mech)}")
        for mech, *_ in units.grouped(able).values()
    ]
    return Prompt(f"Removing a **{watcher.name}** would cancel it.", options)


@watcher.reaction(Timing.WHEN, Use, watcher.name, targets=_watchers)
def cancel_the_card(game: Game, use: Use) -> Steps:
    if (mech := game.units.get(int(use.target))) is None:
        return []
    played = Use.of(game, use.trigger)
    played.cancelled = True
    steps = losing.destroy(game, [mech], watcher.name, fate=Fate.REMOVED)
    game.tell(f"**{cards.entry_of(played.card or '').name}** is cancelled.")
    return steps
