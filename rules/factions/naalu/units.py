"""The Naalu's fighters, flagship and mech, in each printing."""

from msgspec import structs

from rules.core import facts, limits, relics, units
from rules.core.effects.placing import Deploy
from rules.core.tactical import combat, invasion
from rules.core.tactical.assault import Conquer
from rules.core.tactical.combat import Combat, EndCombat
from rules.core.tactical.hits import Hits
from rules.core.tactical.invasion import Landing
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller, Volley
from rules.core.turns import TurnOver
from rules.engine import cards
from rules.engine.cards import Gain
from rules.engine.hooks import Layer, Source
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, SystemId, Unit
from rules.engine.steps import Steps

Rule("technologies", "hybrid-crystal-fighter-ii")
Rule("units", "hybrid-crystal-fighter-ii").gives_owner(limits.FIGHTERS_A_SHIP, Layer.SET, 2)

matriarch = Rule("units", "matriarch")
units.REFITS[matriarch.face] = lambda game, unit, card: structs.replace(card, domain=("ground-force",))


@matriarch.modifies(invasion.AUXILIARIES, Layer.ADD)
def commit_fighters(game: Game, source: Source, asked: tuple[Seat, SystemId]) -> tuple[Unit, ...] | None:
    """They can take no planet, so they are offered only where there is someone to fight."""
    seat, system = asked
    own = units.ships(game, system, seat) if seat == source.owner else []
    if not any(ship.model == "flagship" for ship in own):
        return None
    garrisons = (u for planet in invasion.landable_planets(game, system) for u in units.ground_forces(game, planet.id))
    defended = any(facts.is_opponent(game, seat, unit.owner) for unit in garrisons)
    return tuple(ship for ship in own if ship.model == "fighter" and not ship.planet) if defended else None


@matriarch.on(Timing.WHEN, Landing)
def fight_on_the_ground(game: Game, source: Source, landing: Landing) -> None:
    for unit in (game.units[id] for ids in landing.landings.values() for id in ids if id in game.units):
        if unit.model == "fighter" and unit.owner == source.owner:
            unit.refit = matriarch.face


def _take_off(game: Game, among: list[Unit]) -> bool:
    fighters = [unit for unit in among if unit.refit == matriarch.face]
    if landed := [unit for unit in fighters if unit.planet]:
        game.tell(f"{game.name(landed[0].owner)} returns {units.describe(landed)} to space ({matriarch.name}).")
    for unit in fighters:
        unit.planet, unit.refit = None, ""
    return bool(landed)


@matriarch.on(Timing.BEFORE, EndCombat)
def leave_the_field(game: Game, source: Source, end: EndCombat) -> None:
    """Fighters that were the last on the field have won nothing."""
    fight = Combat.of(game, end.combat)
    if fight.planet and source.owner is not None and _take_off(game, units.on(game, fight.planet, source.owner)):
        fight.drawn = fight.drawn or not fight.forces(game, source.owner)


def recall_the_rest(game: Game, source: Source, _: Record) -> None:
    """Those that found no combat, or whose invasion was cut short."""
    if source.owner is not None:
        _take_off(game, units.owned(game, source.owner, "fighter"))


matriarch.on(Timing.WHEN, Conquer)(recall_the_rest)
matriarch.on(Timing.WHEN, TurnOver)(recall_the_rest)

relic_hunter = Rule("units", "iconoclast")


@relic_hunter.modifies(ROLL_BONUS, Layer.ADD)
def against_fragment_holders(game: Game, source: Source, roller: Roller) -> int | None:
    is_mech = roller.seat == source.owner and roller.model == "mech" and roller.kind.is_combat
    fight = combat.current(game) if is_mech else None
    return 2 if fight and any(relics.fragments(game, foe) for foe in fight.opponents(roller.seat)) else None


jammer = Rule("units", "iconoclast-codex3")


def _exposed(game: Game, source: Source, shooter: Seat) -> list[Unit] | None:
    """If the mech shields its player from this barrage, the ships of their ally, which it does not shield."""
    fight, seat = combat.current(game), source.owner
    if not fight or seat is None or seat not in fight.opponents(shooter):
        return None
    if not any(mech.system == fight.system for mech in units.owned(game, seat, "mech")):
        return None
    return [ship for ship in fight.forces(game, seat) if ship.owner != seat]


@jammer.on(Timing.BEFORE, Volley)
def jam_the_barrage(game: Game, source: Source, volley: Volley) -> None:
    if volley.kind is Kind.BARRAGE and _exposed(game, source, volley.seat) == []:
        volley.cancelled = True
        game.tell(f"{game.name(volley.seat)} cannot use {Kind.BARRAGE} here ({jammer.name}).")


@jammer.on(Timing.BEFORE, Hits)
def turn_it_on_the_ally(game: Game, source: Source, hits: Hits) -> None:
    if hits.kind is Kind.BARRAGE and (fight := combat.current(game)):
        exposed = _exposed(game, source, fight.opponents(hits.seat)[0])
        hits.only = [ship.id for ship in exposed] if exposed else hits.only


zealot = Rule("units", "iconoclast-te")


@zealot.on(Timing.AFTER, Gain)
def deploy_against_relics(game: Game, source: Source, gain: Gain) -> Steps:
    seat = source.owner
    if seat is None or game.companion or cards.entry_of(gain.card).kind != relics.KIND:
        return []
    if not facts.is_opponent(game, seat, gain.seat) or not units.reinforcements(game, seat, "mech"):
        return []
    own = facts.planets_for_abilities(game, seat)
    sites = [each.id for each in own if each.system and units.abilities_work(game, each.system, seat)]
    return [Deploy(seat, "mech", 1, zealot.name, planets=sites)]
