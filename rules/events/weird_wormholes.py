"""Weird Wormholes: a ship that goes through one comes out as the next ship up or down a ladder."""

from rules.core import bookkeeping, preparation, unit_options, units
from rules.core.preparation import Moment
from rules.core.rolls import Roll
from rules.core.tactical.routes import WATCHED
from rules.core.tactical.transit import Arrival, Move
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Step, Steps

event = Rule("galactic-events", "weird-wormholes")

LADDER = ("fighter", "destroyer", "cruiser", "dreadnought", "carrier", "flagship", "war-sun")
HIGHEST_DOWN = 5
MOST_ROLLED = 20


@preparation.at(event, Moment.START)
def explain_the_ladder(game: Game) -> None:
    game.tell(
        f"**{event.name}**: a ship that uses an alpha, beta or gamma wormhole rolls, and is swapped for the one before "
        f"it on 1–{HIGHEST_DOWN}, or else the one after: {' → '.join(map(units.name, LADDER))} (if researched)."
        + " `/act` rolls for your ships."
        * game.companion
    )


@event.modifies(WATCHED, Layer.ADD)
def watch_wormholes(game: Game, source: Source, seat: Seat) -> tuple[str, ...]:
    return ("alpha", "beta", "gamma")


def _ladder(game: Game, seat: Seat) -> tuple[str, ...]:
    """In a companion game, only the table knows who has researched War Sun."""
    has_war_sun = game.companion or units.has_technology_for(game, seat, units.stats(game, seat, "war-sun"))
    return LADDER if has_war_sun else LADDER[:-1]


def _onward(game: Game, seat: Seat, model: str, result: int) -> list[str]:
    """The ships that are in reinforcements along the way that this roll leads, nearest first."""
    ladder = _ladder(game, seat)[:: -1 if result <= HIGHEST_DOWN else 1]
    beyond = ladder[ladder.index(model) + 1 :] if model in ladder else ()
    return [each for each in beyond if units.reinforcements(game, seat, each)]


def _roll(game: Game, seat: Seat, model: str, ship: int = 0) -> Steps:
    purpose = f"their {units.name(model)} in the wormhole"
    roll = Roll(seat, purpose, quiet=True).numbered(game)
    return [roll, Warp(roll.id, model, ship)]


@event.on(Timing.AFTER, Arrival)
def warp_ships(game: Game, source: Source, arrival: Arrival) -> Steps:
    move = Move.of(game, arrival.move)
    ids = (id for leg in move.legs if leg.wormholes for id in leg.ships if id in move.arrived and id in game.units)
    ships = [game.units[id] for id in ids if game.units[id].model in _ladder(game, move.seat)]
    ships.sort(key=lambda ship: -LADDER.index(ship.model))
    return [step for ship in ships for step in _roll(game, ship.owner, ship.model, ship.id)]


class Warp(Step, tag="warp_ship"):
    """`ship` is 0 where the board is elsewhere."""

    roll: int
    model: str
    ship: int

    def run(self, game: Game) -> Steps:
        roll, ship = Roll.of(game, self.roll), game.units.get(self.ship)
        onward = _onward(game, roll.seat, self.model, roll.result)
        if not onward or not (ship or game.companion):
            outcome = "It stays as it is."
        elif ship:
            # The unit keeps its id, so it still counts as having made this move.
            ship.model, ship.damaged, ship.refit = onward[0], False, ""
            game.recheck()
            outcome = f"It becomes a **{units.name(ship.model)}**."
        else:
            first, *others = (units.name(each) + " (if researched)" * (each == "war-sun") for each in onward)
            fallback = f" With none in reinforcements, try in order: {', '.join(others)}." * bool(others)
            outcome = f"Swap it for a **{first}**.{fallback}"
        game.tell(f"🌀 {roll.describe(game)} {outcome}")
        return []


@bookkeeping.action(event, "Roll for ships that used a wormhole", "table-roll", when=bookkeeping.at_a_table)
def report_a_crossing(game: Game, use: Use) -> Steps:
    return [NameTravellers(use.seat)]


class NameTravellers(Question, tag="name_wormhole_travellers"):
    doing = "roll for a wormhole"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        numbers = {model: min(MOST_ROLLED, units.reinforcements(game, seat, model)) for model in LADDER}
        text = "Which of your ships used an alpha, beta or gamma wormhole? Leave out fighters that were carried."
        return Prompt(text, unit_options.of_models(numbers), "ships", 1, MOST_ROLLED, confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        models = sorted(picks, key=LADDER.index, reverse=True)
        return [step for model in models for step in _roll(game, seat, model)]
