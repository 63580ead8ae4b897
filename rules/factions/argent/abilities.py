"""The Flight's abilities, units and promissory note."""

from rules.core import faction_notes, facts, limits, notes, unit_options, units
from rules.core.agenda.motion import EXTRA_VOTES, VOTES_FIRST
from rules.core.effects import losing
from rules.core.shipyards import PLANET_PRODUCTION, Yard
from rules.core.tactical import combat, extra_die
from rules.core.tactical.cannon import MAY_BE_FIRED_AT
from rules.core.tactical.hits import Hits
from rules.core.tactical.routes import GUARDED
from rules.core.tactical.volleys import Kind, Volley
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count

Rule("factions", "argent-flight")  # set-up reads the choice of technologies from the catalogue

zeal = Rule("abilities", "zeal")


zeal.gives_owner(VOTES_FIRST, Layer.SET, True)


@zeal.modifies(EXTRA_VOTES, Layer.ADD)
def a_vote_for_each_player(game: Game, source: Source, seat: Seat) -> int | None:
    return len(game.seating) if source.owner == seat else None


def _own_barrage(game: Game, source: Source, hits: Hits) -> Volley | None:
    """The owner's roll, after any rerolls, if these hits come of it."""
    fight = combat.current(game) if hits.kind is Kind.BARRAGE else None
    if fight is None or source.owner not in fight.opponents(hits.seat):
        return None
    rolled = (Volley.of(game, id) for id in fight.volleys)
    mine = (
        each for each in rolled if (each.seat, each.kind, each.any_ship) == (source.owner, hits.kind, hits.any_ship)
    )
    return next(mine, None)


raid = Rule("abilities", "raid-formation")


@raid.on(Timing.BEFORE, Hits)
def damage_with_spare_hits(game: Game, source: Source, hits: Hits) -> Steps:
    volley, fight = _own_barrage(game, source, hits), combat.current(game)
    if volley is None or fight is None:
        return []
    ships = fight.forces(game, hits.seat)
    spare = volley.hits - sum(ship.model == "fighter" for ship in ships)
    sturdy = [ship.id for ship in ships if units.of(game, ship).sustains]
    return [Strafe(volley.seat, sturdy, spare)] if spare > 0 and sturdy else []


class Strafe(Question, tag="raid_formation"):
    """The ships do not use Sustain Damage, so no card can answer that."""

    doing = "choose ships to damage"
    needed = True

    among: list[int]
    number: int

    def _whole(self, game: Game) -> list[Unit]:
        return [ship for id in self.among if (ship := game.units.get(id)) and not ship.damaged]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        whole = sorted(self._whole(game), key=unit_options.expendable, reverse=True)
        groups, number = units.grouped(whole), min(self.number, len(whole))
        options = unit_options.options(game, groups, own=seat if units.owners(whole)[1:] else None)
        text = f"**{raid.name}**: damage {count(number, 'ship')}."
        return Prompt(text, options, "units", number, number, unit_options.keys(groups, whole[:number]))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        struck = units.picked(units.grouped(self._whole(game)), picks)
        for ship in struck:
            ship.damaged = True
        game.tell(f"💥 {game.name(seat)} damages {units.describe(struck)} ({raid.name}).")
        return []


Rule("technologies", "strike-wing-alpha-ii")
strike_wing = Rule("units", "strike-wing-alpha-ii")
DEADLY = 9


@strike_wing.on(Timing.BEFORE, Hits)
def shoot_down_infantry(game: Game, source: Source, hits: Hits) -> Steps:
    if (volley := _own_barrage(game, source, hits)) is None:
        return []
    kills = sum(result >= DEADLY for shot in volley.shots if shot.model == "destroyer" for result in shot.results)
    theirs = (unit for seat in facts.side(game, hits.seat) for unit in units.at(game, hits.system, seat))
    afloat = [unit for unit in theirs if unit.model == "infantry" and not unit.planet]
    return losing.destroy(game, afloat[:kills], strike_wing.name, volley.seat)


def sails_with_the_flagship(game: Game, source: Source, seat: Seat) -> bool:
    return seat == source.owner and any(s.system == game.active_system for s in units.owned(game, seat, "flagship"))


Rule("units", "quetzecoatl").forbids(MAY_BE_FIRED_AT, sails_with_the_flagship)
Rule("units", "aerie-sentinel").gives_owner(limits.WEIGHTLESS, Layer.ADD, ("mech",))

hololattice = Rule("technologies", "aerie-hololattice")


@hololattice.modifies(GUARDED, Layer.ADD)
def no_way_past_structures(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    if source.owner is None or not facts.is_opponent(game, source.owner, seat):
        return None
    return tuple(unit.system for unit in units.owned(game, source.owner, *units.STRUCTURES))


@hololattice.modifies(PLANET_PRODUCTION, Layer.ADD)
def structures_produce(game: Game, source: Source, yard: Yard) -> tuple[tuple[PlanetId, int], ...] | None:
    if yard.seat != source.owner or not units.abilities_work(game, yard.system, yard.seat):
        return None
    built = (unit.planet for unit in units.at(game, yard.system, yard.seat) if unit.model in units.STRUCTURES)
    return tuple((planet, 1) for planet in dict.fromkeys(built) if planet) or None


ambuscade = Rule(notes.KIND, "strike-wing-ambuscade")
ABILITY_ROLLS = (Kind.BARRAGE, Kind.BOMBARDMENT, Kind.CANNON_OFFENSE, Kind.CANNON_DEFENSE)


def _rolls_for_an_ability(game: Game, use: Use) -> bool:
    volley = Volley.of(game, use.trigger)
    return volley.seat == use.seat and volley.kind in ABILITY_ROLLS


@faction_notes.reaction(ambuscade, Timing.WHEN, Volley, _rolls_for_an_ability)
def ambush(game: Game, use: Use) -> None:
    extra_die.add_die(game, Volley.of(game, use.trigger), ambuscade.name)
    faction_notes.give_back(game, ambuscade)
