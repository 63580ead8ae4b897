"""Galactic Crisis Pact: a strategy card's secondary ability for everyone, with no token spent."""

from dataclasses import replace

from rules import catalog
from rules.cards.agendas.outcomes import AgendaRule, each_player
from rules.core import strategy
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import SECRET_VOTE
from rules.core.agenda.sitting import is_sitting
from rules.core.effects.everyone import each
from rules.core.strategy import STRATEGIES
from rules.engine import cards, frames
from rules.engine.prompts import Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote

pact = AgendaRule("galactic-crisis-pact", board=True)


@pact.on_elected
def offer_secondary(game: Game, enact: Enact) -> Steps:
    what = f"use the secondary ability of {cards.entry_of(enact.outcome).name} or not"
    return each(each_player(game), lambda seat: [Invite(seat, enact.outcome)], what)


class Invite(Question, tag="crisis_pact_invite"):
    doing = "use the secondary ability or not"

    card: str

    def _is_able(self, game: Game) -> bool:
        return STRATEGIES[self.card].can_follow(game, self.seat) or self.card in strategy.REWARDING(game, self.seat)

    def run(self, game: Game) -> Steps | None:
        card, seat = STRATEGIES[self.card], self.seat
        if seat not in game.seating:
            return []
        if is_sitting(game) and SECRET_VOTE(game, None):
            return None  # passing over a player would show what they had spent on their ballot
        if not self._is_able(game):
            game.tell(f"{game.name(seat)} cannot follow {cards.entry_of(self.card).name}: {card.lacks}.")
            return []
        return None if card.costs_token else self.answer(game, seat, [strategy.FOLLOW.id])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        card, warning = catalog.strategy_cards[cards.id_of(self.card)], STRATEGIES[self.card].warning(game, seat)
        text = f"**{pact.name}**: do you follow **{card.name}**? It costs no token.{f' ⚠️ {warning}' * bool(warning)}"
        lacks = None if self._is_able(game) else "you have nothing to spend on it, or nothing to gain from it."
        options = [replace(strategy.FOLLOW, why_not=lacks), strategy.DECLINE]
        suggested = [options[bool(warning or lacks)].id]
        return Prompt(text + blockquote(card.secondary), options, "follow", suggested=suggested, confirm=bool(lacks))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        follows = picks == [strategy.FOLLOW.id]
        secondary = STRATEGIES[self.card].secondary(game, seat, [Join(seat, self.card)]) if follows else []
        return [*secondary, *self.skip(game)]

    def skip(self, game: Game) -> Steps:
        return [Leave(self.seat, self.card)]


class Join(Record, tag="crisis_pact_join"):
    """Stands where the token would be spent, so it happens only once the player has settled on something."""

    seat: Seat
    card: str

    def apply(self, game: Game) -> Steps:
        game.tell(f"{game.name(self.seat)} follows {cards.entry_of(self.card).name} ({pact.name}).")
        return []


class Leave(Step, tag="crisis_pact_leave"):
    seat: Seat
    card: str

    def run(self, game: Game) -> Steps:
        if any(done.seat == self.seat for done in frames.recorded(frames.innermost(game), Join)):
            return [strategy.Resolved(self.seat, self.card)]
        game.tell(f"{game.name(self.seat)} does not follow {cards.entry_of(self.card).name}.")
        return []
