"""Action cards that speed a fleet or swell a production run."""

from rules.core import action_cards, production, units
from rules.core.action_cards import KIND, discard_played
from rules.core.tactical import joint
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import MAY_MOVE, MOVE_BONUS, Terrain
from rules.engine import hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat

flank = Rule(KIND, "flank-speed")
SPEED = flank.declares("bonus", 1)


def _has_ships_to_move(game: Game, use: Use) -> bool:
    if Activation.of(game, use.trigger).seat != use.seat or not MAY_MOVE(game, use.seat):
        return False
    terrain = Terrain(game, use.seat)
    ships = (unit for unit in units.owned(game, use.seat) if units.sails(game, unit) and units.of(game, unit).move)
    return any(ship.system not in terrain.locks(ship) for ship in ships)


@action_cards.played(
    flank,
    Timing.AFTER,
    Activation,
    _has_ships_to_move,
    lambda game, use: f"give each of your ships +{SPEED(game, None)} move for this action",
)
def make_speed(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(flank.face, use.seat, joint.FRAME))


@flank.modifies(MOVE_BONUS, Layer.ADD)
def move_further(game: Game, source: Source, seat: Seat) -> int | None:
    return SPEED(game, None) if seat == source.owner else None


machine = Rule(KIND, "war-machine")
MORE_PRODUCTION = 4
SAVING = machine.declares("discount", 1)

machine.gives_owner(production.EXTRA_PRODUCTION, Layer.ADD, MORE_PRODUCTION)


def _is_idle(game: Game, use: Use) -> bool:
    return not hooks.has(game, use.seat, machine.face) and not action_cards.is_over_limit(game, use.seat)


@machine.action(
    "Play War Machine",
    menu=production.MENU,
    aside=True,
    when=_is_idle,
    pays=discard_played,
    says=lambda game, use: (
        f"plays **{machine.name}**, for +{MORE_PRODUCTION} Production and {SAVING(game, None)} off the cost."
    ),
)
def gear_up(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(machine.face, use.seat, production.MENU))


@machine.modifies(production.DISCOUNT, Layer.ADD)
def cut_the_cost(game: Game, source: Source, seat: Seat) -> int | None:
    return SAVING(game, None) if seat == source.owner else None
