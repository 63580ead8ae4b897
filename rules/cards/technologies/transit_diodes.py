"""Transit Diodes: ground forces go from anywhere to their owner's planets."""

from collections import Counter
from dataclasses import replace

from rules.core import facts, planets, structures, technology, turns, unit_options, units
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Planet, Seat, Unit
from rules.engine.steps import Question, Steps

diodes = Rule(technology.KIND, "transit-diodes")
MOST = 4


def _forces(game: Game, seat: Seat) -> list[Unit]:
    return [unit for unit in units.owned(game, seat) if units.is_ground_force(game, unit)]


def _destinations(game: Game, seat: Seat) -> list[Planet]:
    return [planet for planet in facts.planets_for_abilities(game, seat) if planets.holds_units(game, planet)]


@diodes.action(
    "Transit Diodes: move ground forces",
    menu=turns.START_OF_TURN,
    aside=True,
    when=lambda game, use: bool(_forces(game, use.seat) and _destinations(game, use.seat)),
    exhausts=diodes.face,
)
def transit(game: Game, use: Use) -> Steps:
    return [Lift(use.seat)]


class Lift(Question, tag="transit_lift"):
    doing = "move ground forces"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = unit_options.options(game, units.grouped(_forces(game, seat)), placed=True)
        return Prompt(f"**{diodes.name}**: take up to {MOST} ground forces.", options, "units", 1, MOST)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        alike: dict[tuple[str, bool, bool], list[int]] = {}
        for unit in units.picked(units.grouped(_forces(game, seat)), picks):
            alike.setdefault((unit.model, unit.damaged, unit.galvanized), []).append(unit.id)
        return [SetDown(seat, ids) for ids in alike.values()]


class SetDown(Question, tag="transit_set_down"):
    """Units that are alike. They stay where they are until this is answered, and keep any damage."""

    doing = "move ground forces"
    needed = True

    moving: list[int]

    def _moving(self, game: Game) -> list[Unit]:
        return [game.units[id] for id in self.moving if id in game.units]

    def _room(self, game: Game, planet: Planet, model: str) -> int:
        if model not in units.STRUCTURES:  # a faction's PDS may be a ground force too
            return MOST
        side = facts.side(game, self.seat)
        staying = (unit for unit in units.on(game, planet.id) if unit.id not in self.moving and unit.owner in side)
        return structures.LIMIT(game, model) - sum(unit.model == model for unit in staying)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if not (moving := self._moving(game)):
            return Prompt("", [])
        options = [
            replace(planets.option(game, planet), most=min(len(moving), room))
            for planet in _destinations(game, seat)
            if (room := self._room(game, planet, moving[0].model)) > 0
        ]
        text = f"Where do you place {unit_options.condition(moving)}? Name a planet for each."
        suggested = [option.id for option in options for _ in range(option.most)][: len(moving)]
        return Prompt(text, options, "place", len(moving), len(moving), suggested)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        trips = Counter[tuple[str, str, str]]()
        for unit, id in zip(self._moving(game), picks, strict=True):
            planet = game.planets[id]
            trips[unit.model, unit_options.where(game, unit), planets.name(game, planet)] += 1
            unit.system, unit.planet = planet.system or unit.system, id
        for (model, origin, end), number in trips.items():
            game.tell(f"{game.name(seat)} moves {units.describe([model] * number)} {origin} to {end}.")
        game.recheck()
        return []
