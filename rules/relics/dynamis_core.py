"""Dynamis Core: two more commodities, or their whole value in trade goods."""

from rules.core import relics
from rules.core.goods import COMMODITIES_CAPPED, COMMODITY_VALUE, GainGoods
from rules.engine.abilities import Use
from rules.engine.cards import Lose
from rules.engine.hooks import Layer
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Zone
from rules.engine.steps import Steps
from rules.engine.words import count

relic = Rule("relics", "dynamis-core")
relics.left_to_the_table(relic, purges=True)

BONUS = 2

relic.gives_owner(COMMODITY_VALUE, Layer.ADD, BONUS)


@relic.action(
    "Purge Dynamis Core for trade goods",
    when=relics.on_the_board,
    says=lambda game, use: f"purges **{relic.name}**.",
)
def cash_in(game: Game, use: Use) -> Steps:
    """The purge comes last, so the Core's own bonus counts."""
    return [GainGoods(use.seat, COMMODITY_VALUE(game, use.seat), relic.name), Lose(use.seat, relic.face, Zone.PURGED)]


@relic.itself(Timing.AFTER, Lose)
def lower_the_cap(game: Game, loss: Lose) -> None:
    player, name = game.players[loss.seat], game.name(loss.seat)
    if game.companion:
        game.tell(f"{name}'s commodity value falls by {BONUS}; they return any commodities above it.")
    elif COMMODITIES_CAPPED(game, loss.seat) and (over := player.commodities - COMMODITY_VALUE(game, loss.seat)) > 0:
        player.commodities -= over
        game.tell(
            f"{name}'s commodity value falls by {BONUS}, so they return {count(over, 'commodity', 'commodities')}."
        )
