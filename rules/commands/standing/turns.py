"""Orders to pass, and to end a turn without being called back for it."""

from rules.commands.standing import common, reactions
from rules.commands.standing.common import Page
from rules.core.turns import EndTurn, TakeTurn
from rules.engine.abilities import ABILITIES
from rules.engine.errors import Refused
from rules.engine.orders import Order
from rules.engine.prompts import Prompt
from rules.engine.state import CardId, Game, Phase, Picks, Seat
from rules.engine.steps import Step, Steps


class Passing(Order, tag="order_pass", frozen=True):
    round: int = 0
    tactic: int = 0
    hand: list[CardId] = []
    objectives: list[CardId] = []

    def describe(self, game: Game) -> str:
        return "Pass on my next turn"

    def is_spent(self, game: Game) -> bool:
        return game.players[self.seat].passed or common.is_past(game, self.round, Phase.ACTION)

    def surprise(self, game: Game) -> str | None:
        if game.players[self.seat].tactic > self.tactic:
            return "you have more tactic tokens"
        return common.new_card(game, self.seat, self.hand) or common.new_objective(game, self.objectives)

    def startled(self, game: Game, record: Step) -> str | None:
        return common.attack(game, self.seat, record)

    def concerns(self, game: Game, step: Step) -> bool:
        return isinstance(step, TakeTurn)

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks:
        return ["pass"]


class EndingTurns(Order, tag="order_end_turns", frozen=True):
    def describe(self, game: Game) -> str:
        return "End my turn rather than call me back only for that"

    def concerns(self, game: Game, step: Step) -> bool:
        # It must make no difference who closed a reaction window.
        return isinstance(step, EndTurn) and (game.move.actor != self.seat or game.move.anonymous)

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks | None:
        others = (ABILITIES.get(each.id) for each in (*prompt.options, *prompt.exits) if [each.id] != prompt.suggested)
        unwanted = all(each and reactions.setting(game, self.seat, each.face) == reactions.NEVER for each in others)
        return prompt.suggested if unwanted else None


def why_not_pass(game: Game, seat: Seat) -> str | None:
    if game.phase is not Phase.ACTION:
        return "that order can be given only in the action phase."
    return "you have passed already." if game.players[seat].passed else None


def pass_next(game: Game, seat: Seat, on: bool) -> None:
    if on and (why_not := why_not_pass(game, seat)):
        raise Refused(f"Pass on my next turn: {why_not}")
    order = Passing(seat, game.round, game.players[seat].tactic, common.hand(game, seat), common.revealed(game))
    common.switch(game, order, on)


class TurnsPage(Page, tag="orders_turns"):
    title = "My turns"

    def ask(self, game: Game) -> Prompt:
        seat = self.seat
        options = [
            common.toggle("pass", "Pass on my next turn", bool(Passing.of(game, seat)), why_not_pass(game, seat)),
            common.toggle("end", "End my turns for me", bool(EndingTurns.of(game, seat))),
        ]
        text = (
            "An order to pass lapses if you are attacked, gain a card or a tactic token, or an objective is revealed.\n"
            "I end a turn for you only when others had the last word in it, and you have nothing to use at its end."
        )
        return Prompt(text, options, "order")

    def choose(self, game: Game, picks: Picks) -> Steps:
        if picks == ["pass"]:
            pass_next(game, self.seat, not Passing.of(game, self.seat))
        else:
            common.switch(game, EndingTurns(self.seat), not EndingTurns.of(game, self.seat))
        return []
