"""Action cards that are played as a planet changes hands."""

from collections.abc import Iterable

from rules import catalog
from rules.core import action_cards, facts, goods, planets, units
from rules.core.action_cards import KIND
from rules.core.control import GainControl
from rules.core.effects import placing, wealth
from rules.core.effects.seizing import TakeOver
from rules.core.units import STRUCTURES
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Planet, Unit
from rules.engine.steps import Steps
from rules.engine.words import listed

infiltrate = Rule(KIND, "infiltrate")


def _spoils(game: Game, use: Use) -> list[Unit]:
    gain = GainControl.of(game, use.trigger)
    there = units.on(game, gain.planet) if gain.seat == use.seat else []
    theirs = (unit for unit in there if unit.model in STRUCTURES and facts.is_opponent(game, use.seat, unit.owner))
    return [unit for unit in theirs if placing.has_piece(game, use.seat, unit.model)]


@action_cards.played(
    infiltrate,
    Timing.WHEN,
    GainControl,
    lambda game, use: bool(_spoils(game, use)),
    lambda game, use: f"replace the {units.describe(_spoils(game, use))} on the planet you are taking with your own",
)
def take_over(game: Game, use: Use) -> Steps:
    return [TakeOver(use.seat, unit.id, infiltrate.name) for unit in _spoils(game, use)]


reparations = Rule(KIND, "reparations")
AND = ">"  # between the planet to exhaust and the one to ready


def _richest_first(game: Game, among: Iterable[Planet]) -> list[Planet]:
    return sorted(
        among, key=lambda each: -max(goods.worth(game, each, "resources"), goods.worth(game, each, "influence"))
    )


def _spent(game: Game, use: Use) -> list[Planet]:
    """A space station is readied as a planet is."""
    return [planet for planet in planets.controlled(game, use.seat) if planet.exhausted]


def _leviable(game: Game, use: Use) -> list[Planet]:
    theirs = planets.controlled(game, GainControl.of(game, use.trigger).seat)
    return [planet for planet in theirs if not (planet.exhausted or catalog.planets[planet.card].station)]


def _is_owed(game: Game, use: Use) -> bool:
    gain = GainControl.of(game, use.trigger)
    if gain.previous != use.seat or not gain.stands(game) or catalog.planets[game.planets[gain.planet].card].station:
        return False
    return facts.is_opponent(game, use.seat, gain.seat) and bool(_spent(game, use) or _leviable(game, use))


def _levies(game: Game, use: Use) -> Prompt:
    """Both planets are named before anyone may cancel the card, so each option is a pair."""
    theirs, mine = ([each.id for each in _richest_first(game, among(game, use))] for among in (_leviable, _spent))
    taker = game.name(GainControl.of(game, use.trigger).seat)
    does = [f"exhaust a planet of {taker}"] * bool(theirs) + ["ready 1 of yours"] * bool(mine)
    pairs = (f"{exhausts}{AND}{readies}" for exhausts in theirs or [""] for readies in mine or [""])
    options = [Option(pair, f"{'Play ' * (not theirs)}{reparations.name}{_terms(game, pair)}") for pair in pairs]
    return Prompt(f"**{reparations.name}** would {listed(does)}.", options)


def _terms(game: Game, pair: str) -> str:
    exhausts, readies = (id and planets.name(game, game.planets[id]) for id in pair.split(AND))
    return f" on {exhausts}" * bool(exhausts) + f", readying {readies}" * bool(readies)


@action_cards.played(
    reparations, Timing.AFTER, GainControl, _is_owed, _levies, aim=lambda game, use: _terms(game, use.target)
)
def exact_reparations(game: Game, use: Use) -> None:
    exhausts, readies = use.target.split(AND)
    wealth.turn(game, (each for each in _leviable(game, use) if each.id == exhausts), reparations.name, exhausted=True)
    wealth.turn(game, (each for each in _spent(game, use) if each.id == readies), reparations.name, exhausted=False)
