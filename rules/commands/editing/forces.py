"""`/edit units`."""

from typing import NamedTuple

from rules.commands.editing.draft import Draft, needs_pieces, pick
from rules.commands.editing.sheets import warn_of_limits
from rules.core import fleets, galaxy, planets
from rules.core import units as pieces
from rules.core.fleets import Squad
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.state import NEUTRAL, Game, PlanetId, Seat, SystemId, Unit
from rules.engine.words import listed, quoted

MOST_AT_ONCE = 50
MOST_PROBLEMS = 5
EVERYTHING = ("all", "everything")


class Place(NamedTuple):
    system: SystemId
    planet: PlanetId | None

    def describe(self, game: Game, preposition: str = "") -> str:
        if self.planet:
            return f"{preposition or 'on'} {planets.name(game, game.planets[self.planet])}"
        return f"{preposition or 'in'} {galaxy.name(game, game.systems[self.system])}"


def place_options(game: Game) -> list[Option]:
    """Each system, followed by its planets. A planet's name means the planet, and a position means the system."""
    found = []
    for system in galaxy.systems(game):
        here = [planets.option(game, planet) for planet in galaxy.planets_in(game, system)]
        whole = galaxy.option(game, system)
        aliases = tuple(alias for alias in whole.aliases if all(alias != planet.label for planet in here))
        found += [Option(whole.id, whole.label, aliases=aliases), *here]
    return found


def _place(game: Game, typed: str) -> Place:
    options = place_options(game)
    # Part of a planet's name fits its system's name too.
    worlds = names.matches(typed, {each.id: (each.label,) for each in options if each.id in game.planets})
    id = worlds[0] if len(worlds) == 1 else pick(typed, options, "system or planet")
    return Place(game.planets[id].system or "", id) if id in game.planets else Place(id, None)


def _read(typed: str) -> tuple[Squad, ...]:
    reading = fleets.read(typed, on_board=True)
    if reading.problems or not reading.squads:
        raise Refused(" ".join(reading.problems[:MOST_PROBLEMS]) or f"{quoted(typed)} names no units.")
    if any(squad.count > MOST_AT_ONCE for squad in reading.squads):
        raise Refused(f"An edit takes at most {MOST_AT_ONCE} units of a kind.")
    return reading.squads


def _find(table: Game, owner: Seat, typed: str, place: Place, damaged: bool | None = None) -> list[Unit]:
    """Naming a planet reaches the ships above it too; naming a system reaches its planets once space has run out."""
    here = sorted(
        pieces.at(table, place.system, owner), key=lambda u: (u.planet != place.planet, u.damaged, u.galvanized)
    )
    here = [unit for unit in here if damaged in (None, unit.damaged)]
    if damaged is False:
        here = [unit for unit in here if pieces.of(table, unit).sustains]
    state = {None: "", True: " damaged", False: " able to sustain damage"}[damaged]
    if typed.strip().casefold() in EVERYTHING:
        if found := [unit for unit in here if place.planet in (None, unit.planet)]:
            return found
        raise Refused(f"{table.name(owner)} has no units{state} {place.describe(table)}.")
    here = [u for u in here if place.planet in (None, u.planet) or u.model in pieces.SHIPS]
    found = []
    for squad in sorted(_read(typed), key=lambda squad: -len(squad.state)):
        model = squad.unit.model
        alike = [u for u in here if squad.fits(u) and u not in found]
        if len(alike) < squad.count:
            number = f"only {len(alike)}" if alike else "no"
            has = f"{number} {squad.state}{pieces.name(model, len(alike))}"
            raise Refused(f"{table.name(owner)} has {has}{state} {place.describe(table)}.")
        found += alike[: squad.count]
    return found


def _put(table: Game, owner: Seat, model: str, place: Place, like: Squad | Unit) -> Unit:
    """A unit that is moved gets a new id too, so that a move or landing which is under way forgets it."""
    if owner != NEUTRAL and model not in pieces.lineup(table.players[owner].faction, table.sets):
        raise Refused(f"This game's sets have no {pieces.name(model, 2)}.")
    planet = None if model in pieces.SHIPS else place.planet
    if model in pieces.STRUCTURES and pieces.stats(table, owner, model).move:  # one that moves stays in space
        planet = None
    elif model in pieces.STRUCTURES and planet is None:
        here = galaxy.planets_in(table, table.systems[place.system])
        if len(here) != 1:
            raise Refused(f"A {pieces.name(model)} goes on a planet. Name one with `where`.")
        planet = here[0].id
    if planet and not planets.holds_units(table, table.planets[planet]):
        raise Refused(f"No unit can be placed on {planets.name(table, table.planets[planet])}.")
    pieces.add(table, owner, model, place.system, planet)
    unit = next(reversed(table.units.values()))
    unit.damaged, unit.galvanized = like.damaged, like.galvanized
    return unit


def _by_place(table: Game, found: list[Unit], preposition: str = "") -> str:
    places = dict.fromkeys(Place(unit.system, unit.planet) for unit in found)
    return listed(
        f"{pieces.describe(u for u in found if (u.system, u.planet) == place)} {place.describe(table, preposition)}"
        for place in places
    )


def units(
    game: Game,
    seat: Seat,
    player: Seat,
    where: str,
    add: str | None = None,
    remove: str | None = None,
    *,
    source: str | None = None,
    damage: str | None = None,
    repair: str | None = None,
    destroy: bool = False,
) -> None:
    """`player` may be NEUTRAL. With `source`, what is added comes from there and not from the reinforcements."""
    needs_pieces(game, "units")
    if destroy and (remove is None or any((add, damage, repair))):
        raise Refused("Name what is destroyed with `remove`, and make other changes in another edit.")
    if source is not None and add is None:
        raise Refused("Name what moves with `add`; `all` moves everything.")
    draft, place = Draft(game, seat, player), _place(game, where)
    table, placed = draft.table, []
    if remove is not None:
        lost = [table.units.pop(unit.id) for unit in _find(table, player, remove, place)]
        draft.said.append(
            f"has {_by_place(table, lost)} destroyed" if destroy else f"removes {_by_place(table, lost, 'from')}"
        )
    if add is not None and source is not None:
        origin = _place(game, source)
        moving = [table.units.pop(unit.id) for unit in _find(table, player, add, origin)]
        placed = [_put(table, player, unit.model, place, unit) for unit in moving]
        draft.said.append(f"moves {_by_place(table, placed, 'to')} {origin.describe(table, 'from')}")
    elif add is not None:
        placed = [_put(table, player, s.unit.model, place, s) for s in _read(add) for _ in range(s.count)]
        draft.said.append(f"places {_by_place(table, placed)}")
    for typed, verb, damaged in ((damage, "takes damage on", True), (repair, "repairs", False)):
        if typed is not None:
            found = _find(table, player, typed, place, not damaged)
            for unit in found:
                unit.damaged = damaged
            draft.said.append(f"{verb} {_by_place(table, found)}")
    draft.submit(destroys=destroy)
    warn_of_limits(game, player)
    if player != NEUTRAL and any(unit.planet and table.planets[unit.planet].controller != player for unit in placed):
        game.tell("-# Control of the planet has not changed. `/edit planet` changes it.")
