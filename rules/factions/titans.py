"""The Titans of Ul."""

from rules.core import leaders, units
from rules.core.goods import GainGoods
from rules.core.production import DISCOUNT, MENU, Production
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat
from rules.engine.steps import Steps

commander = Rule(leaders.KIND, "tungstantus")
SPENT = "spent"  # the target of the lasting effect that stands for a trade good which is spent as it is gained


def has_five_structures(game: Game, seat: Seat) -> bool:
    return sum("structure" in units.of(game, unit).domain for unit in units.owned(game, seat)) >= 5


leaders.unlocks_when(commander, has_five_structures)


def _advance(seat: Seat) -> Lasting:
    return Lasting(commander.face, seat, MENU, SPENT)


# The trade good needs a unit to be produced, so one that pays for that unit is a discount until then.
@commander.action(
    "Spend Tungstantus's trade good on this",
    menu=MENU,
    aside=True,
    when=lambda game, use: _advance(use.seat) not in game.lasting,
    says=lambda game, use: f"puts the trade good from **{commander.name}** towards this production.",
)
def spend_it_at_once(game: Game, use: Use) -> None:
    game.lasting.append(_advance(use.seat))


@commander.modifies(DISCOUNT, Layer.ADD)
def paid_in_advance(game: Game, source: Source, seat: Seat) -> int | None:
    return 1 if source.owner == seat and source.target == SPENT else None


@commander.on(Timing.WHEN, Production)
def profit_from_production(game: Game, source: Source, production: Production) -> Steps:
    seat = production.seat
    due = seat == source.owner and production.orders and not production.granted and _advance(seat) not in game.lasting
    return [GainGoods(seat, 1, commander.name)] if due else []
