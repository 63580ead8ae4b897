"""Action cards that are played as a combat round starts or ends."""

from dataclasses import replace

from rules import catalog
from rules.core import action_cards, facts, galaxy, limits, research, technology, units
from rules.core.action_cards import KIND
from rules.core.effects import fighting
from rules.core.research import ChooseResearch
from rules.core.tactical import combat, movement, retreat
from rules.core.tactical.combat import BeginRound, Combat, EndCombat
from rules.core.tactical.movement import ChooseCargo
from rules.core.tactical.routes import Terrain
from rules.core.tactical.transit import Leg
from rules.core.tactical.volleys import ROLL_BONUS, Roller
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Unit
from rules.engine.steps import Steps


def _is_fighting(game: Game, use: Use) -> bool:
    fight = fighting.of(game, use)
    return not fight.is_over(game) and bool(fight.own(game, use.seat))


morale = Rule(KIND, "morale-boost")
BOOST = morale.declares("bonus", 1)


@action_cards.played(
    morale,
    Timing.AFTER,
    BeginRound,
    _is_fighting,
    lambda game, use: f"give you +{BOOST(game, None)} on this round's combat rolls",
)
def raise_morale(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(morale.face, use.seat, combat.ROUND))


@morale.modifies(ROLL_BONUS, Layer.ADD)
def fight_harder(game: Game, source: Source, roller: Roller) -> int | None:
    return BOOST(game, None) if roller.seat == source.owner and roller.kind.is_combat else None


skilled = Rule(KIND, "skilled-retreat")
PLACES_TOKEN = skilled.declares("places-token", True)


def _ways_out(game: Game, use: Use) -> list[Option]:
    return retreat.destinations(game, use.seat, fighting.of(game, use).system, anywhere=True)


def _can_slip_away(game: Game, use: Use) -> bool:
    in_space = not fighting.of(game, use).planet and _is_fighting(game, use)
    return in_space and any(not way.why_not for way in _ways_out(game, use))


def _where_to(game: Game, use: Use) -> Prompt:
    token = " A command token of yours goes there." * PLACES_TOKEN(game, None)
    options = [
        replace(way, label=f"{skilled.name} to {way.label}", aliases=(way.label, *way.aliases))
        for way in _ways_out(game, use)
    ]
    return Prompt(f"**{skilled.name}** would move all your ships away, and end the combat in a draw.{token}", options)


@action_cards.played(
    skilled,
    Timing.AFTER,
    BeginRound,
    _can_slip_away,
    _where_to,
    aim=lambda game, use: f", to {galaxy.name(game, game.systems[use.target.split()[0]])}",
)
def slip_away(game: Game, use: Use) -> Steps:
    """It is no retreat: an ally stays, and fighters go without being carried."""
    fight, seat, (there, *wormholes) = fighting.of(game, use), use.seat, use.target.split()
    if there not in game.systems:  # edited away while the card could be cancelled
        return []
    fight.drawn = True
    ships = (unit for unit in units.at(game, fight.system, seat) if units.sails(game, unit))
    legs = [Leg([ship.id], [fight.system, there], wormholes=wormholes) for ship in ships]
    return [
        ChooseCargo(seat, there, movement.convoys(game, Terrain(game, seat), legs), retreat=True),
        retreat.Regroup(seat, fight.system, there, marks=PLACES_TOKEN(game, None), whole=False),
        *(limits.Enforce(each, fight.system) for each in facts.side(game, seat)),
    ]


def _is_first_round(game: Game, use: Use) -> bool:
    return not fighting.of(game, use).round and _is_fighting(game, use)


prototype = Rule(KIND, "fighter-prototype")


def _has_fighters(game: Game, use: Use) -> bool:
    fight = fighting.of(game, use)
    return (
        _is_first_round(game, use) and not fight.planet and any(u.model == "fighter" for u in fight.own(game, use.seat))
    )


@action_cards.played(
    prototype, Timing.AFTER, BeginRound, _has_fighters, lambda game, use: "give your fighters +2 on this round's rolls"
)
def scramble_prototypes(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(prototype.face, use.seat, combat.ROUND))


@prototype.modifies(ROLL_BONUS, Layer.ADD)
def outfly(game: Game, source: Source, roller: Roller) -> int | None:
    return 2 if (roller.seat, roller.model) == (source.owner, "fighter") and roller.kind.is_combat else None


reveal = Rule(KIND, "reveal-prototype")
UPGRADE_COST = 4


def _study(game: Game, use: Use) -> ChooseResearch | None:
    models = {unit.model for unit in fighting.of(game, use).own(game, use.seat)}
    deck = technology.deck(game, use.seat)
    faces = [each.face for each in deck if each.unit and catalog.units[each.unit].model in models]
    # A player who gets something else in place of research needs no upgrade to aim at.
    possible = faces or not research.MAY_RESEARCH(game, use.seat)
    return ChooseResearch(use.seat, UPGRADE_COST, optional=False, only=faces) if possible else None


def _can_upgrade(game: Game, use: Use) -> bool:
    study = _study(game, use) if _is_first_round(game, use) else None
    return study is not None and bool(study.prompt(game, use.seat).options)


@action_cards.played(
    reveal,
    Timing.AFTER,
    BeginRound,
    _can_upgrade,
    lambda game, use: f"let you research an upgrade for a unit of yours in this combat, for {UPGRADE_COST} resources",
)
def upgrade_in_the_field(game: Game, use: Use) -> Steps:
    return [study] if (study := _study(game, use)) else []


repairs = Rule(KIND, "emergency-repairs")


def _damaged(game: Game, use: Use) -> list[Unit]:
    moment = Record.of(game, use.trigger)
    assert isinstance(moment, BeginRound | EndCombat)
    own = units.at(game, game.active_system or Combat.of(game, moment.combat).system, use.seat)
    return [unit for unit in own if unit.damaged and units.of(game, unit).sustains]


def repair_everything(game: Game, use: Use) -> None:
    damaged = _damaged(game, use)
    for unit in damaged:
        unit.damaged = False
    game.tell(f"🔧 {game.name(use.seat)} repairs {units.describe(damaged)}.")


# The end of any round but the last is as good as the start of the next.
for _id, _moment in (("start", BeginRound), ("end", EndCombat)):
    action_cards.played(
        repairs,
        Timing.AFTER,
        _moment,
        lambda game, use: bool(_damaged(game, use)),
        lambda game, use: f"repair your {units.describe(_damaged(game, use))}",
        id=_id,
    )(repair_everything)
