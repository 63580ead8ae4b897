"""The Codex: take up to three action cards from the discard pile."""

from dataclasses import replace

from rules.core import action_cards, decks, relics
from rules.core.action_cards import KeepToHandLimit
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Zone
from rules.engine.steps import Question, Steps
from rules.engine.words import listed

relic = Rule("relics", "the-codex")
relics.left_to_the_table(relic, purges=True)

MOST = 3
NOTHING = Option("nothing", "Take nothing", aliases=("none", "nothing"))


@relic.action("Purge The Codex to take action cards", when=relics.on_the_board, purges=True)
def search_the_discards(game: Game, use: Use) -> Steps:
    return [TakeDiscards(use.seat), KeepToHandLimit(use.seat)]


class TakeDiscards(Question, tag="codex_take"):
    doing = "take action cards from the discard pile"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        pile = action_cards.discard_pile(game)
        options = [replace(each, most=min(MOST, len(pile[each.id]))) for each in decks.card_options(pile)]
        text = f"Take up to {MOST} action cards from the discard pile. Everyone sees which."
        latest = [face for face, ids in pile.items() for _ in ids][-MOST:]
        return Prompt(text, options, "cards", 1, MOST, latest, [NOTHING] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        pile = action_cards.discard_pile(game)
        taken = [cards.put(game, pile[face].pop(), Zone.HAND, seat) for face in picks if face != NOTHING.id]
        names = listed(f"**{card.name}**" for card in taken) or "nothing"
        game.tell(f"{game.name(seat)} takes {names} from the discard pile.")
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell("The discard pile is empty.")
        return []
