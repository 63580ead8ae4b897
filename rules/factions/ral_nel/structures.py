"""Structures that travel: Miniaturization, the linkships that fire them, and the note that lends the knack."""

from collections import Counter

from rules.core import adjacency, faction_notes, facts, limits, notes, planets, technology, unit_options, units
from rules.core.effects import losing, placing, relocating
from rules.core.shipyards import MAY_PRODUCE
from rules.core.tactical import cannon
from rules.core.tactical.action import EndTacticalAction
from rules.core.tactical.joint import Activation
from rules.core.tactical.volleys import EXTRA_SHOTS, Kind, Roller, Shot
from rules.core.units import STRUCTURES
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import sentence

DONE = Option("done", "Leave the rest", aliases=("done", "none", "no"))

Rule("factions", "ral-nel-consortium")  # set-up offers the choice of technology
miniaturization = Rule("abilities", "miniaturization")
miniaturization.gives_owner(limits.PORTABLE, Layer.ADD, STRUCTURES)


def is_packed_away(game: Game, source: Source, unit: Unit) -> bool:
    return units.is_stowed(game, unit)


miniaturization.forbids(MAY_PRODUCE, is_packed_away)


class Install(Question, tag="install_structures"):
    """Puts structures on the player's planets one at a time: those in `system`, or with none, in their own."""

    doing = "place structures"

    among: list[int]
    reason: str
    system: SystemId = ""

    def options(self, game: Game) -> list[Option]:
        found = []
        for unit, *_ in units.grouped(game.units[id] for id in self.among if id in game.units).values():
            origin = f" {unit_options.where(game, unit)}" * bool(self.system)
            for planet in facts.planets_for_abilities(game, self.seat):
                if planet.system == (self.system or unit.system):
                    label = f"{sentence(units.name(unit.model))}{origin} to {planets.name(game, planet)}"
                    why_not = placing.no_room(game, self.seat, unit.model, planet)
                    found.append(Option(f"{unit.id}/{planet.id}", label, why_not=why_not))
        return found

    def is_possible(self, game: Game) -> bool:
        return any(not option.why_not for option in self.options(game))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text, exits = f"**{self.reason}**: which structure goes next?", [DONE] * self.is_possible(game)
        return Prompt(text, self.options(game), "structure", suggested=[DONE.id], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DONE.id]:
            return []
        id, _, planet = picks[0].partition("/")
        self.among.remove(int(id))
        relocating.to_planet(game, [game.units[int(id)]], game.planets[planet], self.reason)
        return [self, *losing.keep_to_limits(game, [seat])]  # a dock takes its room for fighters with it


def _unpacking(game: Game, use: Use) -> Install:
    stowed = [unit.id for unit in units.owned(game, use.seat, *STRUCTURES) if units.is_stowed(game, unit)]
    return Install(use.seat, stowed, miniaturization.name)


@miniaturization.reaction(
    Timing.AFTER,
    EndTacticalAction,
    "Place structures",
    when=lambda game, use: EndTacticalAction.of(game, use.trigger).seat == use.seat,
    targets=lambda game, use: Prompt("You may put structures on your planets.", _unpacking(game, use).options(game)),
    says=lambda game, use: "",
)
def unpack(game: Game, use: Use) -> Steps:
    return _unpacking(game, use).answer(game, use.seat, [use.target])


def _fires_structures(linkship: Rule, *, shared: bool) -> None:
    @linkship.modifies(EXTRA_SHOTS, Layer.ADD)
    def link_up(game: Game, source: Source, roller: Roller) -> tuple[Shot, ...] | None:
        if (roller.seat, roller.kind) != (source.owner, Kind.CANNON_OFFENSE):
            return None
        here = units.at(game, roller.system, roller.seat)
        ships = [unit for unit in here if unit.model == "destroyer" and units.is_able(game, unit)]
        ships.sort(key=lambda ship: not ship.galvanized)
        afloat = (unit for unit in here if unit.model in STRUCTURES and not unit.planet)
        guns = [gun for unit in afloat if (gun := cannon.ARMAMENT(game, unit))]
        guns.sort(key=lambda gun: gun.dice * (gun.hit - 11))
        links = zip(guns[:1] * len(ships) if shared else guns, ships, strict=False)
        fired = Counter((gun, ship.galvanized) for gun, ship in links).items()
        found = (Shot("destroyer", n, gun.hit, (gun.dice + more) * n, galvanized=more) for (gun, more), n in fired)
        return tuple(found) or None


_fires_structures(Rule("units", "linkship-i"), shared=False)
_fires_structures(Rule("units", "linkship-ii"), shared=True)
Rule(technology.KIND, "linkship-ii")

permit = Rule(notes.KIND, "nano-link-permit")


def _shipment(game: Game, use: Use) -> Install:
    system = Activation.of(game, use.trigger).system
    near = [
        id for id in adjacency.links(game, use.seat, moving=True)[system] if use.seat not in game.systems[id].tokens
    ]
    among = (unit for unit in units.owned(game, use.seat, *STRUCTURES) if unit.system in near)
    return Install(use.seat, [unit.id for unit in among if not units.sails(game, unit)], permit.name, system)


def _can_ship(game: Game, use: Use) -> bool:
    return Activation.of(game, use.trigger).seat == use.seat and _shipment(game, use).is_possible(game)


@faction_notes.reaction(permit, Timing.AFTER, Activation, _can_ship)
def ship_structures(game: Game, use: Use) -> Steps:
    faction_notes.give_back(game, permit)
    return [_shipment(game, use)]
