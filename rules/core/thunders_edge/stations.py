"""Space stations: held by ships alone, and able to turn commodities into trade goods."""

from rules import catalog
from rules.core import planets, units
from rules.core.control import GainControl
from rules.core.tactical import combat
from rules.core.tactical.action import EndTacticalAction
from rules.core.thunders_edge.timing import in_force
from rules.engine import frames, runner
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Planet, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import count

_STATIONS = frozenset(planet.id for planet in catalog.planets.values() if planet.station)

rule = Rule.always("stations", "Space stations")


def held(game: Game, seat: Seat) -> list[Planet]:
    return [planet for planet in planets.controlled(game, seat) if planet.card in _STATIONS]


def _next_capture(game: Game) -> GainControl | None:
    for planet in game.planets.values():
        if planet.card in _STATIONS and planet.system:
            present = units.owners(units.ships(game, planet.system))
            if len(present) == 1 and present[0] not in (NEUTRAL, planet.controller):
                return GainControl(present[0], planet.id)
    return None


class CaptureStation(Step, tag="capture_station"):
    """It looks again, since other standing conditions may have run first. Each capture sets off the next."""

    def run(self, game: Game) -> Steps:
        capture = _next_capture(game)
        return [capture] if capture else []


def _check(game: Game) -> Steps:
    # In a combat both sides' ships are lost at once, though one side's are taken off first.
    due = in_force(game) and _next_capture(game) and not frames.find(game, combat.FRAME)
    return [CaptureStation()] if due else []


runner.CHECKS.append(_check)


@rule.on(Timing.BEFORE, EndTacticalAction)
def after_any_combat(game: Game, source: Source, end: EndTacticalAction) -> Steps:
    return _check(game)


def _ready_stations(game: Game, use: Use) -> Prompt:
    if not game.players[use.seat].commodities:
        return Prompt("", [], nothing="You have no commodities to convert.")
    options = [
        planets.option(game, each, "it is exhausted." if each.exhausted else None) for each in held(game, use.seat)
    ]
    return Prompt("Which space station do you exhaust?", options, "planet", nothing="You have no ready space station.")


@rule.action(
    "Exhaust a space station to convert your commodities",
    anytime=True,
    when=lambda game, use: in_force(game) and bool(held(game, use.seat)),
    targets=_ready_stations,
)
def convert(game: Game, use: Use) -> None:
    player, station = game.players[use.seat], game.planets[use.target]
    converted = count(player.commodities, "commodity", "commodities")
    station.exhausted, player.goods, player.commodities = True, player.goods + player.commodities, 0
    game.tell(
        f"{game.name(use.seat)} exhausts {planets.name(game, station)} to convert {converted}, "
        f"and has {count(player.goods, 'trade good')}."
    )
