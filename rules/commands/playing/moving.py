"""`/move`: a whole move from one line, matched to the units on the board."""

from collections import Counter
from contextlib import suppress

from msgspec import structs

from rules.commands.playing import confirming, move_reading, phrases
from rules.commands.playing.confirming import YES, Confirm, Order, name
from rules.commands.playing.move_reading import Party, TypedMove
from rules.commands.playing.phrases import Place
from rules.core import facts, fleets, galaxy, limits, planets, unit_options, units
from rules.core.fleets import Squad
from rules.core.tactical import invasion, loading, stowing
from rules.core.tactical.course import Course
from rules.core.tactical.movement import room_aboard
from rules.core.tactical.routes import Terrain
from rules.core.tactical.transit import Leg, risks
from rules.core.units import CARGO, GROUND_FORCES, STRUCTURES
from rules.engine import answers
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.runner import Asked
from rules.engine.state import Game, PlanetId, Seat, SystemId, Unit
from rules.engine.words import count, listed, sentence

EXAMPLE = "`carrier 2 inf from home to Lodor`"
ASK_LANDING = Option("ask", "Move, then choose the landing")
Landings = dict[PlanetId, list[Unit]]


def move(game: Game, seat: Seat, typed: str | None = None, to: str | None = None) -> None:
    """With nothing typed, it opens the tactical action's own questions."""
    if typed or to:
        ConfirmMove(seat, typed or "", to).put(game)
    else:
        game.move.origin = _question(game, seat).track
        answers.answer_typed(game, seat, {"turn": "tactical"})


def _question(game: Game, seat: Seat) -> Asked:
    asked = confirming.tactical_question(game, seat)
    if asked is None:
        raise Refused("You can move only on your turn, in a tactical action. `/todo` shows what play is waiting for.")
    return asked


class ConfirmMove(Confirm, tag="confirm_move"):
    def read(self, game: Game) -> Order:
        seat, asked = self.seat, _question(game, self.seat)
        typed = move_reading.read(game, seat, self.typed)
        typed.targets += [phrases.place(game, seat, self.where)] if self.where else []
        try:
            if typed.problems:
                raise Refused(typed.problems.pop())
            system = _destination(game, asked, typed)
            world = confirming.supposing(game, asked, system)
            legs = _legs(world, seat, system, typed)
            lines = [confirming.heading(game, asked, system), *(_describe(world, seat, leg) for leg in legs)]
            if boosts := sum(leg.boosts for leg in legs):
                lines.append(f"⚡ Use **{Terrain(world, seat).boosted_by(boosts)}**")
            left = _arrive(world, system, legs)
            lines += confirming.warnings(world, seat, [system, *left])
            landings = _landings(world, seat, system, typed)
        except Refused as refusal:
            raise confirming.refuse(_understood(game, typed), [*typed.problems, str(refusal)]) from None
        lines += _describe_arrival(world, seat, system, landings)
        ids = None if landings is None else {planet: [unit.id for unit in us] for planet, us in landings.items()}
        planned = Course(seat, system, legs, typed.via, ids)

        def carry_out(way: str) -> None:
            confirming.set_out(game, asked, planned if way == YES else structs.replace(planned, landings=None))

        return Order(asked, lines, carry_out, ASK_LANDING if landings else None)


def _understood(game: Game, typed: TypedMove) -> list[str]:
    going = [
        units.describe([squad.unit.model] * min(squad.count, 999)) + (f" from {_place(game, place)}" if place else "")
        for squad, place in typed.going[:10]
    ]
    return [*going, *(f"to {_place(game, place)}" for place in typed.targets[:2])]


def _place(game: Game, place: Place) -> str:
    return planets.name(game, game.planets[place.planet]) if place.planet else name(game, place.system)


def _destination(game: Game, asked: Asked, typed: TypedMove) -> SystemId:
    named = [place.system for place in typed.targets] or [each.place.system for each in typed.landings if each.place]
    system, *others = dict.fromkeys(named or [confirming.activated(asked) or ""])
    if others:
        raise Refused(
            f"A move has one destination, and that names {listed(name(game, id) for id in (system, *others))}."
        )
    if not system:
        raise Refused(f"Say where to, as in {EXAMPLE}.")
    if why_not := confirming.why_not_activate(game, asked, system):
        raise Refused(why_not)
    if not typed.going:
        raise Refused(f"Name the units that move, as in {EXAMPLE}.")
    return system


def _legs(game: Game, seat: Seat, system: SystemId, typed: TypedMove) -> list[Leg]:
    reasons, ships, cargo = stowing.barred(game, seat, system), list[Unit](), list[Unit]()
    carried = (*CARGO, *limits.PORTABLE(game, seat))
    # Ships come first, as cargo is looked for beside them; and the exact before the vague, which can make do.
    for squad, place in sorted(typed.going, key=lambda e: (e[0].unit.model in carried, not e[1], -len(e[0].state))):
        model = squad.unit.model
        if model in STRUCTURES and model not in carried and not units.floats(game, seat, model):
            raise Refused(f"A {units.name(model)} is a structure, and structures never move.")
        taken = {unit.id for unit in (*ships, *cargo)}
        alike = (unit for unit in units.owned(game, seat, model) if squad.fits(unit))
        among = [unit for unit in alike if unit.id not in taken and (not place or unit.system == place.system)]
        if model in carried:
            cargo += _pick_cargo(game, squad, place, among, ships, cargo, reasons)
        else:
            ships += _pick_ships(game, squad, place, among, reasons)
    # Cargo that has a move value, such as Fighter II, goes by itself if it cannot be carried.
    flyers = [unit for unit in cargo if unit.id in reasons and not reasons[unit.id]]
    for number in range(len(flyers) + 1):
        flying = flyers[:number]
        going = sorted([*ships, *flying], key=lambda unit: unit.id), [unit for unit in cargo if unit not in flying]
        if number < len(flyers):
            with suppress(Refused):
                return stowing.stow(game, seat, system, *going, typed.via)
    return stowing.stow(game, seat, system, *going, typed.via)


def _marks(unit: Unit) -> tuple[bool, bool]:
    """A name with nothing before it means the plainest unit that it fits."""
    return unit.damaged, unit.galvanized


def _too_few(squad: Squad, have: int, where: str) -> Refused:
    what = f"{squad.state}{units.name(squad.unit.model, have)}"
    return Refused(f"You have {f'only {have}' if have else 'no'} {what} {where}.")


def _pick_ships(
    game: Game, squad: Squad, place: Place | None, among: list[Unit], reasons: dict[int, str | None]
) -> list[Unit]:
    able = [ship for ship in among if ship.id in reasons and not reasons[ship.id]]
    if not place:  # one that is there already leaves and returns only if it is named
        able = [ship for ship in able if ship.system != game.active_system]
    if len(able) < squad.count:
        stuck = [ship for ship in among if ship not in able]
        if len(among) < squad.count:
            raise _too_few(squad, len(among), f"in {name(game, place.system)}" if place else "on the board")
        lines = (
            f"{sentence(units.name(ship.model))} {unit_options.where(game, ship)}: "
            + (reasons.get(ship.id, "it has moved already.") or "it is there already.")
            for ship in stuck
        )
        raise Refused("\n".join(dict.fromkeys(lines)))
    terrain = Terrain(game, able[0].owner) if able else None
    near = [ship for ship in able if terrain and not terrain.needed(ship, game.active_system or "")]
    able = near if len(near) >= squad.count else able  # a boost is not spent on a guess
    origins = list(dict.fromkeys(ship.system for ship in able))
    if origins[1:] and len(able) > squad.count:
        which = listed((name(game, origin) for origin in origins), "or")
        raise Refused(f"Which {units.name(squad.unit.model, squad.count)}? Add `from` and {which}.")
    return sorted(able, key=_marks)[: squad.count]


def _pick_cargo(
    game: Game,
    squad: Squad,
    place: Place | None,
    among: list[Unit],
    ships: list[Unit],
    cargo: list[Unit],
    reasons: dict[int, str | None],
) -> list[Unit]:
    """From the planet named, then from space, then from the largest garrison."""
    room = Counter[SystemId]()
    for ship in (*ships, *(unit for unit in cargo if unit.id in reasons)):
        room[ship.system] += room_aboard(game, ship)
    among = [unit for unit in among if unit.planet or unit.system != game.active_system]
    if not place:
        beside = [unit for unit in among if unit.system in room]
        among = (
            beside if len(beside) >= squad.count else [u for u in among if u in beside or not reasons.get(u.id, "?")]
        )
    if len(among) < squad.count:
        where = f"in {name(game, place.system)}" if place else "beside the ships that you name. Use `from` for others"
        raise _too_few(squad, len(among), where)
    room.subtract(unit.system for unit in cargo)
    picked = []
    for _ in range(squad.count):
        left = Counter(unit.planet for unit in among)
        ranks = [
            (not (place and place.planet and place.planet == u.planet), room[u.system] <= 0, bool(u.planet), _marks(u))
            for u in among
        ]
        unit = among.pop(min(range(len(among)), key=lambda n: (ranks[n], -left[among[n].planet])))
        room[unit.system] -= 1
        picked.append(unit)
    return picked


def _describe(game: Game, seat: Seat, leg: Leg) -> str:
    line = f"🚀 Move **{unit_options.condition([game.units[id] for id in leg.ships])}** from {name(game, leg.path[0])}"
    line += f" through {listed(name(game, id) for id in leg.path[1:-1])}" * bool(leg.path[2:])
    line += f" by {listed(leg.wormholes)} wormhole" * bool(leg.wormholes)
    loads: dict[str, list[Unit]] = {}
    for unit in (game.units[id] for id in leg.cargo or ()):
        loads.setdefault(_place(game, Place(unit.system, unit.planet)), []).append(unit)
    if loads:
        line += ", carrying " + listed(f"**{unit_options.condition(us)}** from {at}" for at, us in loads.items())
    if rolls := len(risks(Terrain(game, seat), leg.path)):
        line += f". ⚠️ {count(rolls, 'gravity rift roll')} for each ship{', straining' * leg.strained}"
    return line


def _arrive(world: Game, system: SystemId, legs: list[Leg]) -> list[SystemId]:
    """Make the move on a scratch copy. Gives the systems that units left."""
    going = [world.units[id] for leg in legs for id in (*leg.ships, *(leg.cargo or ()))]
    left = [unit.system for unit in going]
    for unit in going:
        unit.system, unit.planet = system, None
    return left


def _landings(game: Game, seat: Seat, system: SystemId, typed: TypedMove) -> Landings | None:
    """None leaves the landing to be asked."""
    afloat = [unit for unit in units.at(game, system, seat) if unit.model in GROUND_FORCES and not unit.planet]
    landable = [planet.id for planet in invasion.landable_planets(game, system)]
    if not typed.lands:
        return {}
    if game.custodians and galaxy.mecatol_system(game) == system:
        return None
    named = [planet for planet in dict.fromkeys(place.planet for place in typed.targets) if planet in landable]
    usual = named if len(named) == 1 else landable if len(landable) == 1 else []
    if not typed.landings:
        return {usual[0]: afloat} if usual and afloat else invasion.suggested_landing(game, seat, system)
    landings: Landings = {}
    for party in sorted(typed.landings, key=lambda party: not party.text):
        if party.place and party.place.system != system:
            raise Refused(f"{_place(game, party.place)} is not in {name(game, system)}, so nothing can land there.")
        planet = (party.place and party.place.planet) or next(iter(usual), None)
        if planet is None and landable:
            raise Refused("Say what lands on each planet, as in `land 1 inf on Abyz, 1 inf on Fria`.")
        if planet is None or planet not in landable:
            raise Refused(f"Nothing can land there, in {name(game, system)}.")
        going = _landing_party(party, afloat)
        afloat = [unit for unit in afloat if unit not in going]
        landings[planet] = [*landings.get(planet, ()), *going]
    if len(named) == 1:
        landings.setdefault(named[0], afloat)
    return {planet: going for planet, going in landings.items() if going}


def _landing_party(party: Party, afloat: list[Unit]) -> list[Unit]:
    """A bare number takes the cheapest, and no words take them all."""
    if party.text.casefold() in ("", "all", "rest"):
        return afloat
    if party.text.isdecimal() and len(party.text) < 4:
        if int(party.text) > len(afloat):
            raise Refused(f"That lands more ground forces than you bring: {units.describe(afloat)} would be left.")
        return loading.best_first(afloat)[::-1][: int(party.text)]
    reading, going = fleets.read(party.text, on_board=True), list[Unit]()
    if reading.problems:
        raise Refused(reading.problems[0])
    for squad in sorted(reading.squads, key=lambda squad: -len(squad.state)):
        if squad.unit.model not in GROUND_FORCES:
            raise Refused(f"Only ground forces land, and a {units.name(squad.unit.model)} is none.")
        among = sorted((unit for unit in afloat if squad.fits(unit) and unit not in going), key=_marks)
        if len(among) < squad.count:
            raise _too_few(squad, len(among), "left to land")
        going += among[: squad.count]
    return going


def _describe_arrival(game: Game, seat: Seat, system: SystemId, landings: Landings | None) -> list[str]:
    foes = [unit for unit in units.at(game, system) if facts.is_opponent(game, seat, unit.owner)]
    ships = [unit for unit in foes if units.is_ship(game, unit)]
    lines = [f"⚔️ Fight {units.describe(ships)} in space"] * bool(ships)
    for planet, going in (landings or {}).items():
        held = [unit for unit in foes if unit.planet == planet]
        against = f", against {units.describe(held)}" * bool(held)
        lines.append(
            f"🪐 Land **{unit_options.condition(going)}** on **{_place(game, Place(system, planet))}**{against}"
        )
    if any(unit.model in GROUND_FORCES and not unit.planet for unit in units.at(game, system, seat)):
        missed = [planet for planet in loading.prizes(game, seat, system) if planet.id not in (landings or ())]
        if landings is None:
            lines.append("The custodians come before any landing.")
        elif missed:
            lines.append(f"Nothing lands on {listed(planets.name(game, planet) for planet in missed)}.")
    return lines
