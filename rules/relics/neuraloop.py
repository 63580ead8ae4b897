"""Neuraloop: purge a relic to swap a revealed objective for a random one from any deck."""

from rules.core import decks, objectives, relics
from rules.core.decks import Draw
from rules.core.effects import habits
from rules.core.objectives import DECK_NAMES, Reveal
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.cards import Gain, Lose
from rules.engine.hooks import Source
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Memory, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps

relic = Rule("relics", "neuraloop")
habits.costly(relic)

UNRECORDED = "other"


KEEP = Option("keep", "Keep the objective", aliases=("pass", "none"))


class Heard(Memory, tag="neuraloop_heard"):
    """Objectives that are past swapping. A companion game may reveal one before it learns who has Neuraloop."""

    objectives: list[CardId] = []


relics.SWAPS_OBJECTIVES[relic.face] = lambda game, objective: objective not in game.recall(Heard).objectives


@relic.on(Timing.BEFORE, Reveal)
def hear_of_it(game: Game, source: Source, reveal: Reveal) -> None:
    game.memory(Heard).objectives.append(reveal.card)


@relic.itself(Timing.AFTER, Gain)
def too_late_for_those(game: Game, gain: Gain) -> None:
    game.memory(Heard).objectives += [card.id for card in objectives.public(game)]


def _purgeable(game: Game, seat: Seat) -> Prompt:
    held = relics.held(game, seat)
    options = [Option(card.id, f"Purge {card.name}", aliases=(card.name, card.entry.id)) for card in held]
    if relics.unaccounted(game):
        options.append(Option(UNRECORDED, "Purge another relic of mine", "One that the bot has no record of"))
    text = "With **Neuraloop** you may purge one of your relics to replace it with a random objective from any deck."
    return Prompt(text, options, "purge", exits=[KEEP])


@relic.reaction(
    Timing.WHEN,
    Reveal,
    "Replace the objective",
    targets=lambda game, use: _purgeable(game, use.seat),
    says=lambda game, use: "",
)
def swap(game: Game, use: Use) -> Steps:
    return ChooseRelic(use.seat, use.trigger).answer(game, use.seat, [use.target])


class ChooseRelic(Question, tag="neuraloop_relic"):
    """The window's question again, for a player who goes back or has a relic that the bot does not know of."""

    doing = "decide on Neuraloop"

    reveal: int
    unrecorded: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if not self.unrecorded:
            return _purgeable(game, seat)
        return Prompt("Which relic do you purge?", decks.card_options(relics.unaccounted(game)), "purge", exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [KEEP.id]:
            game.tell(f"{game.name(seat)} does not use Neuraloop.")
            return []
        if picks in ([UNRECORDED], [BACK.id]):
            return [ChooseRelic(seat, self.reveal, picks == [UNRECORDED])]
        if self.unrecorded:
            relics.claim(game, seat, picks[0])
        return [ChooseDeck(seat, self.reveal, picks[0])]


class ChooseDeck(Question, tag="neuraloop_deck"):
    """Nothing is paid until the deck is chosen, so that the first choice can still be undone."""

    doing = "decide on Neuraloop"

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
        return Prompt(text, options, "deck", exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return [ChooseRelic(seat, self.reveal)]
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
