"""Declaring a move: which ships go, by what route, and with what aboard."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from msgspec import structs

from rules.core import facts, galaxy, limits, unit_options, units
from rules.core.tactical import course, joint, loading
from rules.core.tactical.routes import MAY_MOVE, STRAIN, UNBOUND, Route, Terrain
from rules.core.tactical.transit import Leg, Move, risks
from rules.core.units import CARGO, GROUND_FORCES, STRUCTURES
from rules.engine import abilities
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed, sentence

MENU = "movement"  # of abilities that are used as a player chooses the ships to move

STAY = Option("nothing", "Move nothing", aliases=("none", "nothing"))
ROAM = Option("roam", "Go a longer way, for cargo", aliases=("longer", "detour"))
NONE_OF_THEM = Option("nothing", "None of them", aliases=("none", "nothing"))
EMPTY = Option("nothing", "Carry nothing", aliases=("none", "nothing"))
NOT_SHIPS = [  # never offered, but a player who types one is told why
    Option(model, sentence(units.name(model)), aliases=unit_options.aliases(model), why_not=why_not)
    for models, why_not in (
        (GROUND_FORCES, "ground forces are carried. Name only the ships; you load them next."),
        (STRUCTURES, "structures never move."),
    )
    for model in models
]


def room_aboard(game: Game, ship: Unit) -> int:
    return limits.FIGHTER_CAPACITY(game, ship.owner) if ship.model == "fighter" else units.of(game, ship).capacity


def can_carry(game: Game, ship: Unit) -> bool:
    return bool(room_aboard(game, ship) or limits.PORTABLE(game, ship.owner))


def loadable(game: Game, terrain: Terrain, ship: Unit, legs: list[Leg]) -> list[Unit]:
    """An ally's units can be carried too, out of any system that is free of their own tokens."""
    taken = {id for leg in legs for id in (*leg.ships, *(leg.cargo or ()))} | {ship.id}
    locks = {
        owner: terrain.locks(ship) if owner == terrain.seat else Terrain(game, owner).locked
        for owner in facts.side(game, terrain.seat)
    }
    models = GROUND_FORCES if ship.model == "fighter" else CARGO
    cargo = [unit for unit in game.units.values() if unit.owner in locks and unit.model in models]
    if portable := limits.PORTABLE(game, terrain.seat):
        cargo += units.owned(game, terrain.seat, *portable)
    return [unit for unit in cargo if unit.id not in taken and unit.system not in locks[unit.owner]]


def _structures(among: list[Unit]) -> list[Unit]:
    return [unit for unit in among if unit.model in STRUCTURES]


def _routes(game: Game, terrain: Terrain, ship: Unit, target: SystemId, legs: list[Leg]) -> list[Route]:
    cargo = loadable(game, terrain, ship, legs) if can_carry(game, ship) else []
    stops = {unit.system for unit in (cargo if room_aboard(game, ship) else _structures(cargo))}
    return terrain.choices(ship, target, stops)


def _thrifty(routes: list[Route]) -> list[Route]:
    """Those that use no boost which the ship could do without, unless it makes the way safer."""
    least = min((route.boosts for route in routes), default=0)
    risk = min((route.risk for route in routes if route.boosts == least), default=(0, False))
    return [route for route in routes if route.boosts == least or route.risk < risk]


class ChooseShips(Question, tag="choose_ships"):
    """With `only`, those ships move apart from the rest. No ship moves twice in an action."""

    doing = "move"

    system: SystemId
    only: list[int] = []

    def run(self, game: Game) -> Steps | None:
        if reason := MAY_MOVE.forbidden_by(game, self.seat):
            game.tell(f"{game.name(self.seat)} cannot move ships there ({reason}).")
            return []
        return super().run(game)

    def fleet(self, game: Game) -> dict[str, list[Unit]]:
        moved = Move.arrivals(game)
        ships = (unit for unit in units.owned(game, self.seat) if units.sails(game, unit) and unit.id not in moved)
        return dict(units.grouped(ship for ship in ships if not self.only or ship.id in self.only))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        terrain, groups, options = Terrain(game, seat), self.fleet(game), []
        safe = {}  # the ships that can go at no risk and no cost, each with the boosts that it needs
        for option in unit_options.options(game, groups, placed=True):
            ship = groups[option.id][0]
            why_not, detail = terrain.why_not(ship, self.system), ""
            if ship.system == self.system:
                fetches = not why_not and self._fetches(game, terrain, ship)
                why_not, detail = None if fetches else "it is there already.", "Leaves to fetch cargo, and returns"
            elif not why_not:
                best = min(terrain.choices(ship, self.system, ()), key=lambda route: route.boosts)
                roll = "must roll for a gravity rift" + f", and is lost on 1–{STRAIN(game, seat)}" * best.strained
                notes = [f"uses {terrain.boosted_by(best.boosts)}"] * bool(best.boosts) + [roll] * bool(best.rifts)
                notes += ["must carry nothing, to pass other ships"] * bool(best.unladen and room_aboard(game, ship))
                detail = sentence("; ".join(notes)) if notes else ""
                if (
                    not best.rifts
                    and not best.unladen
                    and not any(boost.costly for boost in terrain.boosts[: best.boosts])
                ):
                    safe[option.id] = best.boosts
            needs = 0 if why_not else terrain.needed(ship, self.system)
            most = min(option.most, len(terrain.boosts) // needs) if needs else option.most
            if ship.id in terrain.hastened and not why_not:  # the rest of its group are slower
                rest = (
                    terrain.needed(s, self.system) for s in groups[option.id][1:] if not terrain.why_not(s, self.system)
                )
                most = sum(total <= len(terrain.boosts) for total in accumulate([needs, *rest]))
            options.append(replace(option, detail=detail, why_not=why_not, most=most))
        able = sum(option.most for option in options if not option.why_not)
        there = sum(ship.model != "fighter" for ship in units.ships(game, self.system, seat))
        text = (
            f"Which ships move to {galaxy.name(game, game.systems[self.system])}? "
            f"Your fleet pool is {limits.describe_pool(game, seat)}{f', with {there} there already' if there else ''}."
        )
        asides = [] if self.only else abilities.asides(game, seat, MENU)
        if terrain.boosts and not self.only and not course.of(game, seat, self.system).roams:
            asides += [ROAM] * any(self._could_roam(game, terrain, groups[id][0]) for id in safe)
        exits = [STAY, *asides] if able or asides else []
        carried = dict.fromkeys(limits.PORTABLE(game, seat), "it is carried. Name only the ships; you load it next.")
        options += [
            replace(each, why_not=carried[each.id]) if each.id in carried else each
            for each in NOT_SHIPS
            if not units.floats(game, seat, each.id)
        ]
        return Prompt(text, options, "ships", 1, able, self._ferry(game, groups, safe), exits)

    def _could_roam(self, game: Game, terrain: Terrain, ship: Unit) -> bool:
        """Whether a boost that the ship does not need would take it past other cargo."""
        if not room_aboard(game, ship) or terrain.needed(ship, self.system) == len(terrain.boosts):
            return False
        routes = _routes(game, terrain, ship, self.system, [])
        return len(routes) > len(_thrifty(routes))

    def _ferry(self, game: Game, groups: dict[str, list[Unit]], safe: dict[str, int]) -> Picks:
        """For planets that nobody defends, the one ship that is best placed to bring troops, at no risk."""
        unopposed = all(unit.owner in facts.side(game, self.seat) for unit in units.at(game, self.system))
        if self.only or not unopposed or not loading.prizes(game, self.seat, self.system):
            return []
        troops = Counter(unit.system for unit in units.owned(game, self.seat, *GROUND_FORCES))
        lifts = {
            id: (min(room_aboard(game, ship), troops[ship.system]), -safe[id], ship.model == "carrier")
            for id, ship in ((id, groups[id][0]) for id in safe)
        }
        best = max(lifts, key=lambda id: lifts[id], default="")
        return [best] if best and lifts[best][0] else []

    def _fetches(self, game: Game, terrain: Terrain, ship: Unit) -> bool:
        """Whether leaving and returning could bring cargo from elsewhere, or lift troops to take a planet here."""
        stops = {stop for route in _routes(game, terrain, ship, self.system, []) for stop in route.stops}
        grounded = any(unit.planet and unit.model in GROUND_FORCES for unit in units.at(game, self.system, self.seat))
        return bool(stops - {self.system} or (stops and grounded and loading.prizes(game, self.seat, self.system)))

    def lapse(self, game: Game, why: str) -> Steps:
        """One who has nothing in the system surely meant to move there, so they are told why they cannot."""
        if not units.at(game, self.system, self.seat):
            terrain, lines = Terrain(game, self.seat), dict[str | None, str]()
            for ship, *_ in self.fleet(game).values():
                if units.of(game, ship).move:
                    which = f"{sentence(units.name(ship.model))} {unit_options.where(game, ship)}"
                    lines.setdefault(terrain.why_not(ship, self.system), which)
            reasons = "".join(f"\n-# {which}: {reason}" for reason, which in lines.items())
            game.tell(f"No ship of {game.name(self.seat)} can move there.{reasons}")
        return []

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if aside := abilities.step_aside(game, seat, MENU, picks):
            return [*aside, self]
        if picks == [STAY.id]:
            return []
        if picks == [ROAM.id]:
            set_out = course.of(game, seat, self.system)
            course.set_out(game, structs.replace(set_out, seat=seat, system=self.system, roams=True))
            return [self]
        ships = units.picked(self.fleet(game), picks)
        return [ChooseBoosted(seat, self.system, [Leg([ship.id]) for ship in ships])]


class Voyage(Question):
    """A question on the way to a move. Units that an edit has taken away meanwhile are forgotten."""

    doing = "move"
    needed = True

    system: SystemId
    legs: list[Leg]
    retreat: bool = False

    def prune(self, game: Game) -> None:
        for leg in self.legs:
            leg.ships = [id for id in leg.ships if id in game.units]
        self.legs = [leg for leg in self.legs if leg.ships]


class ChooseBoosted(Voyage, tag="choose_boosted"):
    """It is asked only if the player has named more ships that need a boost than can have one."""

    def _needs(self, game: Game, terrain: Terrain) -> dict[int, int]:
        ships = (game.units[leg.ships[0]] for leg in self.legs)
        return {ship.id: needs for ship in ships if (needs := terrain.needed(ship, self.system))}

    def run(self, game: Game) -> Steps | None:
        self.prune(game)
        terrain = Terrain(game, self.seat)
        too_many = sum(self._needs(game, terrain).values()) > len(terrain.boosts)
        return None if too_many else [ChooseRoute(self.seat, self.system, self.legs)]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        terrain = Terrain(game, seat)
        needs, most = self._needs(game, terrain), len(terrain.boosts)
        groups = units.grouped(game.units[id] for id in needs)
        options = [
            replace(option, weight=needs[groups[option.id][0].id])
            for option in unit_options.options(game, groups, placed=True)
        ]
        text = f"With {terrain.boosted_by(most)} you have only +{most} move to share out. Which of these goes?"
        return Prompt(text, options, "boost", 1, most, [each.id for each in options[:1]], [NONE_OF_THEM])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        needs = self._needs(game, Terrain(game, seat))
        going = [] if picks == [NONE_OF_THEM.id] else units.picked(units.grouped(game.units[id] for id in needs), picks)
        staying = needs.keys() - {ship.id for ship in going}
        return [ChooseRoute(seat, self.system, [leg for leg in self.legs if leg.ships[0] not in staying])]


class ChooseRoute(Voyage, tag="choose_route"):
    def run(self, game: Game) -> Steps | None:
        self.prune(game)
        terrain = Terrain(game, self.seat)
        for leg in [leg for leg in self.legs if not leg.path]:
            routes = self._routes(game, terrain, leg)
            if routes[1:]:
                return None
            if routes:
                leg.follow(routes[0])
            else:
                ship = game.units[leg.ships[0]]
                game.tell(f"The {units.name(ship.model)} {unit_options.where(game, ship)} no longer has a way there.")
                self.legs.remove(leg)
        return [ChooseCargo(self.seat, self.system, convoys(game, terrain, self.legs))]

    def _routes(self, game: Game, terrain: Terrain, leg: Leg) -> list[Route]:
        ship = game.units[leg.ships[0]]
        routes = _routes(game, terrain, ship, self.system, self.legs)
        if not terrain.boosts:
            return routes
        spare = len(terrain.boosts) - sum(
            each.boosts if each.path else terrain.needed(game.units[each.ships[0]], self.system)
            for each in self.legs
            if each is not leg
        )
        routes = [route for route in routes if route.boosts <= max(0, spare)]
        return (
            routes if ship.system == self.system or course.of(game, self.seat, self.system).roams else _thrifty(routes)
        )

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        leg, terrain = next(leg for leg in self.legs if not leg.path), Terrain(game, seat)
        ship, options = game.units[leg.ships[0]], []
        for route in self._routes(game, terrain, leg):
            through = listed(galaxy.name(game, game.systems[id]) for id in route.path[1:-1])
            cargo = [unit for unit in loadable(game, terrain, ship, self.legs) if unit.system in route.path[1:-1]]
            notes = [count(route.rifts, "gravity rift roll")] * bool(route.rifts)
            notes += [f"can pick up {units.describe(cargo)}"] * bool(cargo)
            notes += [f"uses {terrain.boosted_by(route.boosts)}"] * bool(route.boosts)
            notes += ["must carry nothing"] * route.unladen
            label = f"Through {through}" if through else "Directly"
            label += f", by {listed(sorted(route.wormholes))} wormhole" * bool(route.wormholes)
            label += f", straining (lost on 1–{STRAIN(game, seat)})" * route.strained
            options.append(Option(route.id, label, "; ".join(notes)))
        text = f"Which way does your {units.name(ship.model)} {unit_options.where(game, ship)} go?"
        return Prompt(text, options, "route", suggested=[options[0].id])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        leg = next(leg for leg in self.legs if not leg.path)
        leg.follow(next(route for route in self._routes(game, Terrain(game, seat), leg) if route.id == picks[0]))
        return [self]


def convoys(game: Game, terrain: Terrain, legs: list[Leg]) -> list[Leg]:
    """Ships on the same safe route pool their capacity, which saves a question."""
    merged: dict[object, Leg] = {}
    for leg in legs:
        ship = game.units[leg.ships[0]]
        carries = room_aboard(game, ship)
        alone = can_carry(game, ship) and (risks(terrain, leg.path) or UNBOUND(game, ship))
        way = (*leg.path, *leg.wormholes, leg.strained, bool(carries) and ship.model == "fighter")
        convoy = merged.setdefault(ship.id if alone else way, structs.replace(leg, ships=[], boosts=0))
        convoy.ships, convoy.boosts = convoy.ships + leg.ships, convoy.boosts + leg.boosts
    return list(merged.values())


def _has_own_room(game: Game, cargo: Unit) -> bool:
    """Whether its owner's ships in that system can carry all that they have afloat there."""
    afloat = [unit for unit in units.at(game, cargo.system, cargo.owner) if not unit.planet]
    return sum(room_aboard(game, unit) for unit in afloat) >= sum(unit.model in CARGO for unit in afloat)


class ChooseCargo(Voyage, tag="choose_cargo"):
    own_only: bool = False  # the player's ally has refused theirs
    partial: bool = False  # a retreat of some ships, while the rest fight on
    direct: bool = False  # one of several moves that a card makes at once; limits are checked after the last
    aboard: list[int] | None = None  # what takes room on the leg being loaded, while the rest is asked about

    def run(self, game: Game) -> Steps | None:
        self.prune(game)
        terrain = Terrain(game, self.seat)
        for leg in self.legs:
            room = self._room(game, leg)
            laden = room or can_carry(game, game.units[leg.ships[0]])
            if leg.cargo is None and laden and (among := self._among(game, terrain, leg)):
                room += len(_structures(among))
                # In a retreat, what is afloat would only be removed if it were left.
                whole = self.retreat and not self.partial
                if not whole or self.legs[1:] or among[room:] or any(unit.planet for unit in among):
                    return None
                leg.cargo = [u.id for u in among if u.owner == self.seat or not _has_own_room(game, u)]
            leg.cargo = leg.cargo or []
        cargo = [game.units[id] for leg in self.legs for id in leg.cargo or () if id in game.units]
        move = Move(self.seat, self.system, self.legs, self.retreat, direct=self.direct)
        unloaded = [structs.replace(leg, cargo=None) for leg in self.legs]
        again = structs.replace(self, legs=unloaded, own_only=True)
        return joint.with_leave(game, self.seat, cargo, "carry", [move], [again]) if self.legs else []

    def _room(self, game: Game, leg: Leg) -> int:
        return sum(room_aboard(game, game.units[id]) for id in leg.ships)

    def _among(self, game: Game, terrain: Terrain, leg: Leg) -> list[Unit]:
        """What is in the space area at the end of the route is there already."""
        stops = leg.path[:1] if self.retreat or self.direct else leg.path
        free = loadable(game, terrain, game.units[leg.ships[0]], self.legs)
        free = free if self._room(game, leg) else _structures(free)
        on_the_way = (u for u in free if u.system in stops and (u.owner == self.seat or not self.own_only))
        if self.direct:
            moved = Move.arrivals(game)
            on_the_way = (u for u in on_the_way if u.id not in moved)
        if self.retreat:  # an ally's fighters that can move leave by themselves
            on_the_way = (u for u in on_the_way if u.owner == self.seat or not units.of(game, u).move)
        return [unit for unit in on_the_way if unit.planet or unit.system != self.system]

    def _by_weight(self, game: Game, leg: Leg) -> tuple[list[Unit], list[Unit]]:
        """What is still to be asked about: first those that take room, and then those that take none."""
        among = self._among(game, Terrain(game, self.seat), leg)
        light = limits.weightless(game, among)
        return [unit for unit in among if self.aboard is None and unit not in light], light

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        leg = next(leg for leg in self.legs if leg.cargo is None)
        heavy, light = self._by_weight(game, leg)
        among, room = heavy or light, self._room(game, leg) if heavy else len(light)
        groups, ships = units.grouped(among), [game.units[id] for id in leg.ships]
        text = f"What goes aboard your {units.describe(ships)} {unit_options.where(game, ships[0])}? "
        text += f"Room for {room}." if heavy else "These take no room."
        text += f" Next I ask about {units.describe(light)}, taking no room." * bool(heavy and light)
        suggested = unit_options.keys(groups, self._sensible(game, among, room)) or [EMPTY.id]
        return Prompt(
            text, unit_options.options(game, groups, placed=True, own=seat), "cargo", 1, room, suggested, [EMPTY]
        )

    def _sensible(self, game: Game, among: list[Unit], room: int) -> list[Unit]:
        if self.retreat:
            afloat = loading.best_first([unit for unit in among if not unit.planet])
            return sorted(afloat, key=lambda unit: unit.owner != self.seat)[:room]
        going = {id for leg in self.legs for id in (*leg.ships, *(leg.cargo or ()))}
        own = [unit for unit in among if unit.owner == self.seat and unit.model not in STRUCTURES]
        stowed = [unit for unit in _structures(among) if not unit.planet]
        return [*loading.suggest(game, self.seat, self.system, own, room, going), *stowed]

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        leg = next(leg for leg in self.legs if leg.cargo is None)
        heavy, light = self._by_weight(game, leg)
        taken = [] if picks == [EMPTY.id] else [unit.id for unit in units.picked(units.grouped(heavy or light), picks)]
        if heavy and light:
            self.aboard = taken
        else:
            leg.cargo, self.aboard = [*(self.aboard or ()), *taken], None
        return [self]
