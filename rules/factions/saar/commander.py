"""Rowl Sarrig, who shares out what is produced among the docks."""

from rules.core import facts, galaxy, leaders, planets, unit_options, units
from rules.core.production import Production
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, PlanetId, Seat, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import listed

STAY = Option("stay", "Leave them there", aliases=("none", "no", "stay"))

commander = Rule(leaders.KIND, "rowl-sarrig")
leaders.unlocks_when(commander, lambda game, seat: len(units.owned(game, seat, "space-dock")) >= 3)


@commander.on(Timing.AFTER, Production)
def deliver_to_other_docks(game: Game, source: Source, production: Production) -> Steps:
    if production.seat != source.owner:
        return []
    made = (game.units[id] for id in production.made if id in game.units)
    groups = units.grouped(unit for unit in made if unit.model in ("fighter", "infantry"))
    return [Deliver(production.seat, [unit.id for unit in group]) for group in groups.values()]


def _is_blockaded(game: Game, dock: Unit) -> bool:
    if dock.planet and dock.owner in game.planets[dock.planet].coexisting:
        return True
    system = game.systems[dock.system]
    return bool(facts.has_opposing_ships(game, dock.owner, system)) and not facts.has_ships(game, dock.owner, system)


def _places(game: Game, dock: Unit, model: str) -> list[PlanetId | None]:
    """Where in its system the dock could have placed such a unit."""
    if model == "fighter":
        return [None]
    if dock.planet:
        return [dock.planet]
    here = galaxy.planets_in(game, game.systems[dock.system])
    return [None, *(p.id for p in here if p.controller == dock.owner and planets.holds_units(game, p))]


class Deliver(Question, tag="rowl_sarrig"):
    """`made` are alike, and were produced in one place. The limits are checked only once they are all placed."""

    doing = "place what they produced"

    made: list[int]

    def _units(self, game: Game) -> list[Unit]:
        return [game.units[id] for id in self.made if id in game.units]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        made, options = self._units(game), dict[str, Option]()
        if not made:
            return Prompt("", [])
        for dock in units.owned(game, seat, "space-dock"):
            why_not = "your space dock there is blockaded." if _is_blockaded(game, dock) else None
            for planet in _places(game, dock, made[0].model):
                id = f"{dock.system}/{planet or ''}"
                if (dock.system, planet) != (made[0].system, made[0].planet) and not (why_not and id in options):
                    system = game.systems[dock.system]
                    place = planets.option(game, game.planets[planet]) if planet else galaxy.option(game, system)
                    if not planet and made[0].model != "fighter":  # here a planet's name must mean the planet
                        place = Option(id, f"Space in {place.label}", aliases=(system.hex.label,) if system.hex else ())
                    options[id] = Option(id, place.label, most=len(made), aliases=place.aliases, why_not=why_not)
        text = (
            f"**{commander.name}**: you produced {units.describe(made)} {unit_options.where(game, made[0])}. "
            "Place any of them at your other space docks instead?"
        )
        exits = [STAY] * any(not option.why_not for option in options.values())
        return Prompt(text, list(options.values()), "docks", 1, len(made), [STAY.id], exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [STAY.id]:
            return []
        sent = self._units(game)[: len(picks)]
        for unit, pick in zip(sent, picks, strict=True):
            unit.system, _, planet = pick.partition("/")
            unit.planet = planet or None
        parts = (f"{units.describe(us)} {unit_options.where(game, us[0])}" for us in units.grouped(sent).values())
        game.tell(f"{game.name(seat)} places {listed(parts)} instead ({commander.name}).")
        game.recheck()
        return []
