"""Action cards that cancel hits or punish Sustain Damage, and the dreadnoughts that are proof against Direct Hit."""

from rules.core import action_cards, facts, purging, units
from rules.core.action_cards import KIND
from rules.core.tactical import combat
from rules.core.tactical.hits import Hits, Sustain, inflict
from rules.core.tactical.volleys import Kind, Volley
from rules.engine.abilities import Use
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat
from rules.engine.steps import Steps
from rules.engine.words import count

direct_hit = Rule(KIND, "direct-hit")
HITS_MECHS = direct_hit.declares("mechs", False)

IMMUNE = ("dreadnought-ii", "super-dreadnought-ii", "exotrireme-ii")  # unit cards
for _id in IMMUNE[:2]:  # these say nothing else
    Rule("technologies", _id)
    Rule("units", _id)


def _has_scored(game: Game, seat: Seat, hits: Hits) -> bool:
    """Allies pool their hits, so either one who rolled any has produced them."""
    fight = combat.current(game) if seat != hits.by and seat in facts.side(game, hits.by) else None
    rolled = (Volley.of(game, id) for id in (fight.volleys if fight else ()))
    return seat == hits.by or any(each.seat == seat and each.kind is hits.kind and each.hits for each in rolled)


def _is_exposed(game: Game, use: Use) -> bool:
    sustain = Sustain.of(game, use.trigger)
    unit = game.units.get(sustain.unit.id)
    if unit is None or not facts.is_opponent(game, use.seat, unit.owner) or units.of(game, unit).id in IMMUNE:
        return False
    can_be_hit = units.is_ship(game, unit) or (unit.model == "mech" and HITS_MECHS(game, None))
    hits = Hits.of(game, sustain.hits)
    doomed = unit in hits.targets(game) and hits.wipes_out(game)
    return can_be_hit and not doomed and _has_scored(game, use.seat, hits)


def _victim(game: Game, use: Use) -> str:
    unit = Sustain.of(game, use.trigger).unit
    return f"the {units.name(unit.model)} of {game.name(unit.owner)}"


@action_cards.played(
    direct_hit,
    Timing.AFTER,
    Sustain,
    _is_exposed,
    lambda game, use: f"destroy {_victim(game, use)}",
    aim=lambda game, use: f" on {_victim(game, use)}",
)
def finish_it_off(game: Game, use: Use) -> Steps:
    unit = game.units.get(Sustain.of(game, use.trigger).unit.id)
    return purging.destroy(game, [unit] if unit else [], direct_hit.name, use.seat)


reflective = Rule(KIND, "reflective-shielding")


def _reflection(game: Game, use: Use) -> Hits | None:
    unit, fight = Sustain.of(game, use.trigger).unit, combat.current(game)
    if fight is None or unit.owner != use.seat or use.seat not in fight.seats or not units.is_ship(game, unit):
        return None
    hits = Hits(fight.opponents(use.seat)[0], use.seat, Kind.SPACE_COMBAT, fight.system, None, 2)
    return hits if hits.targets(game) else None


@action_cards.played(
    reflective,
    Timing.AFTER,
    Sustain,
    lambda game, use: _reflection(game, use) is not None,
    lambda game, use: "produce 2 hits against your opponent's ships",
)
def reflect(game: Game, use: Use) -> Steps:
    return inflict(game, hits) if (hits := _reflection(game, use)) else []


def _is_under_fire(game: Game, seat: Seat, hits: Hits) -> bool:
    return bool(hits.standing(game)) and seat in units.owners(hits.targets(game))


def _cancel(game: Game, use: Use, most: int | None) -> None:
    hits = Hits.of(game, use.trigger)
    cancelled = hits.number if most is None else min(most, hits.number)
    hits.number -= cancelled
    game.tell(f"🛡️ {game.name(use.seat)} cancels {count(cancelled, 'hit')}, leaving {hits.standing(game) or 'none'}.")


jets = Rule(KIND, "maneuvering-jets")
DODGES_ALL = jets.declares("cancels-all", False)


def _is_cannon_fire(game: Game, use: Use) -> bool:
    hits = Hits.of(game, use.trigger)
    return hits.kind in (Kind.CANNON_OFFENSE, Kind.CANNON_DEFENSE) and _is_under_fire(game, use.seat, hits)


@action_cards.played(
    jets,
    Timing.AFTER,
    Hits,
    _is_cannon_fire,
    lambda game, use: "cancel every hit of this roll" if DODGES_ALL(game, None) else "cancel 1 hit",
)
def dodge(game: Game, use: Use) -> None:
    _cancel(game, use, None if DODGES_ALL(game, None) else 1)


shields = Rule(KIND, "shields-holding")
SHIELDS_CANCEL = 2
ON_THE_GROUND = shields.declares("ground-combat", False)


def _is_combat_fire(game: Game, use: Use) -> bool:
    hits, fight = Hits.of(game, use.trigger), combat.current(game)
    if fight is None or (hits.system, hits.planet) != (fight.system, fight.planet):
        return False
    return (not fight.planet or ON_THE_GROUND(game, None)) and _is_under_fire(game, use.seat, hits)


@action_cards.played(
    shields, Timing.AFTER, Hits, _is_combat_fire, lambda game, use: f"cancel up to {SHIELDS_CANCEL} hits"
)
def hold_the_shields(game: Game, use: Use) -> None:
    _cancel(game, use, SHIELDS_CANCEL)
