"""JR-XS455-O: an agent that lets any player buy a structure, or else pays them a trade good."""

from rules.core import goods, relics, structures
from rules.core.goods import GainGoods, Spend
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps

relic = Rule("relics", "jr-xs455-o")
relics.left_to_the_table(relic, exhausts=True)
relics.AGENTS.add(relic.face)

PRICE = 3
TRADE_GOOD = Option("goods", "Gain 1 trade good", aliases=("tg", "trade good", "none"))


def _players(game: Game, use: Use) -> Prompt:
    text = f"Who may spend {PRICE} resources to place a structure, or else gain 1 trade good?"
    return Prompt(text, player_options(game, game.clockwise(use.seat)), "player", suggested=[str(use.seat)])


@relic.action(
    "Exhaust JR-XS455-O to offer a structure",
    when=relics.on_the_board,
    targets=_players,
    exhausts=relic.face,
    says=lambda game, use: f"uses **{relic.name}** on {game.name(int(use.target))}.",
)
def offer_a_structure(game: Game, use: Use) -> Steps:
    return [BuyStructure(int(use.target))]


class BuyStructure(Question, tag="jr_buy_structure"):
    doing = "buy a structure or take a trade good"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = structures.options(game, seat) if goods.available(game, seat, "resources") >= PRICE else []
        exits = [TRADE_GOOD] * any(not option.why_not for option in options)
        text = f"**{relic.name}**: place a structure for {PRICE} resources, or gain 1 trade good."
        return Prompt(text, options, "structure", suggested=[TRADE_GOOD.id], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [TRADE_GOOD.id]:
            return [GainGoods(seat, 1, relic.name)]
        return [Spend(seat, PRICE, "resources", "a structure", [*structures.build(game, seat, picks[0])], [self])]

    def lapse(self, game: Game, why: str) -> Steps:
        return self.answer(game, self.seat, [TRADE_GOOD.id])
