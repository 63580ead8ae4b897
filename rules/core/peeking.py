"""Looking at hidden cards, which stay hidden from everyone else."""

from collections.abc import Sequence

from rules.core import action_cards, notes
from rules.engine.prompts import Prompt
from rules.engine.state import Card, Game, Picks, Seat
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import blockquote


def look(game: Game, seat: Seat, where: str, seen: Sequence[Card]) -> None:
    """`where` opens a sentence, such as "In the hand of Sol"."""
    game.expose("hidden cards that a player looked at")
    if not seen:
        game.tell(f"{where} you see nothing.", seat)
    for card in seen:
        if card.seen_by is not None:
            card.seen_by = sorted({*card.seen_by, seat})
        name = notes.title(game, card.id) if card.entry.kind == notes.KIND else card.name
        game.tell(f"{where} you see **{name}**.{blockquote(card.entry.summary)}", seat)


def rob(game: Game, seat: Seat, victim: Seat) -> Steps:
    """The player looks at another's action cards, and takes one."""
    look(game, seat, f"In the hand of {game.name(victim)}", action_cards.hand(game, victim))
    return [Rob(seat, victim)]


class Rob(Question, tag="take_from_a_hand"):
    doing = "take action cards"
    manner = Ask.PRIVATE
    needed = True

    victim: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        # A card that has come to the hand since it was looked at stays unseen.
        seen = [card for card in action_cards.hand(game, self.victim) if seat in (card.seen_by or ())]
        options = action_cards.options(seen)
        text = f"Which card do you take from {game.name(self.victim)}?"
        return Prompt(text, options, "cards", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        action_cards.take(game, seat, game.cards[picks[0]])
        return []
