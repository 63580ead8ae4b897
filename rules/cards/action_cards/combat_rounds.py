"""Action cards that are played as a combat round starts."""

from dataclasses import replace

from rules.core import action_cards, facts, galaxy, limits, units
from rules.core.action_cards import KIND
from rules.core.tactical import combat, movement, retreat
from rules.core.tactical.combat import BeginRound, Combat
from rules.core.tactical.movement import ChooseCargo
from rules.core.tactical.routes import Terrain
from rules.core.tactical.transit import Leg
from rules.core.tactical.volleys import ROLL_BONUS, Roller
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting
from rules.engine.steps import Steps


def _fight(game: Game, use: Use) -> Combat:
    return Combat.of(game, BeginRound.of(game, use.trigger).combat)


def _is_fighting(game: Game, use: Use) -> bool:
    fight = _fight(game, use)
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
    return retreat.destinations(game, use.seat, _fight(game, use).system, anywhere=True)


def _can_slip_away(game: Game, use: Use) -> bool:
    in_space = not _fight(game, use).planet and _is_fighting(game, use)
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
    fight, seat, (there, *wormholes) = _fight(game, use), use.seat, use.target.split()
    if there not in game.systems:  # edited away while the card could be cancelled
        return []
    fight.drawn = True
    ships = (
        ship for ship in units.ships(game, fight.system, seat) if ship.model in units.SHIPS or units.sails(game, ship)
    )
    legs = [Leg([ship.id], [fight.system, there], wormholes=wormholes) for ship in ships]
    return [
        ChooseCargo(seat, there, movement.convoys(game, Terrain(game, seat), legs), retreat=True),
        retreat.Regroup(seat, fight.system, there, marks=PLACES_TOKEN(game, None), whole=False),
        *(limits.Enforce(each, fight.system) for each in facts.side(game, seat)),
    ]
