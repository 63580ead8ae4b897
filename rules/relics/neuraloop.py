"""Neuraloop: purge a relic to swap a revealed objective for a random one from any deck."""

from rules.core import decks, objectives, relics
from rules.core.decks import Draw
from rules.core.objectives import DECK_NAMES, Reveal
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.cards import Lose
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps

relic = Rule("relics", "neuraloop")

UNRECORDED = "other"


def relics_to_purge(game: Game, use: Use) -> Prompt:
    options = [
        Option(card.id, f"Purge {card.name}", aliases=(card.name, card.entry.id))
        for card in relics.held(game, use.seat)
    ]
    if relics.unaccounted(game):
        options.append(Option(UNRECORDED, "Purge another relic of mine", "One that the bot has no record of"))
    text = "With **Neuraloop** you may purge one of your relics to replace it with a random objective from any deck."
    return Prompt(text, options, "purge", exits=[Option("keep", "Keep the objective")])


@relic.reaction(Timing.WHEN, Reveal, "Replace the objective", targets=relics_to_purge, says=lambda game, use: "")
def swap(game: Game, use: Use) -> Steps:
    if use.target == UNRECORDED:
        return [NameRelic(use.seat, use.trigger)]
    return [ChooseDeck(use.seat, use.trigger, use.target)]


class NameRelic(Question, tag="neuraloop_name_relic"):
    doing = "use Neuraloop"

    reveal: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return Prompt("Which relic do you purge?", decks.card_options(relics.unaccounted(game)), "purge", confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        relics.claim(game, seat, picks[0])
        return [ChooseDeck(seat, self.reveal, picks[0])]


class ChooseDeck(Question, tag="neuraloop_deck"):
    """Nothing is paid until the deck is chosen, so that the first choice can still be undone."""

    doing = "use Neuraloop"

    reveal: int
    cost: CardId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        aliases = {"stage-1": ("1", "I", "stage 1"), "stage-2": ("2", "II", "stage 2"), "secret": ("secrets",)}
        options = [
            Option(id, name[0].upper() + name[1:], aliases=aliases[id], why_not=_why_not(game, id))
            for id, name in DECK_NAMES.items()
            if any(card.id == self.cost for card in relics.held(game, seat))
        ]
        replaced = objectives.entry(Reveal.of(game, self.reveal).card).name
        text = f"You purge {cards.entry_of(self.cost).name}. Which deck does the replacement for {replaced} come from?"
        return Prompt(text, options, "deck", confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        reveal = Reveal.of(game, self.reveal)
        game.tell(
            f"🌀 {game.name(seat)} uses **Neuraloop**, purging {cards.entry_of(self.cost).name}, to replace "
            f"{objectives.entry(reveal.card).name} from {decks.DECKS[picks[0]].name}."
        )
        draw = Draw(seat, picks[0]).numbered(game)
        return [Lose(seat, self.cost, Zone.PURGED), draw, Replace(self.reveal, draw.id)]


def _why_not(game: Game, deck: str) -> str | None:
    return None if decks.DECKS[deck].available(game) else "that deck is empty."


class Replace(Step, tag="neuraloop_replace"):
    """The old card goes back only now, so that it cannot be its own replacement."""

    reveal: int
    draw: int

    def run(self, game: Game) -> Steps:
        if Draw.of(game, self.draw).card is None:
            return []
        reveal = Reveal.of(game, self.reveal)
        reveal.cancelled = True
        cards.to_deck(game, reveal.card)
        game.tell(f"{objectives.entry(reveal.card).name} is shuffled back into its deck.")
        return [objectives.ShowDrawn(self.draw)]
