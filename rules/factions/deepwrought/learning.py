"""The cards that spread technology: Radical Advancement, Share Knowledge and Visionaria Select."""

from collections.abc import Iterator

from rules import catalog
from rules.core import (
    decks,
    faction_notes,
    goods,
    notes,
    notices,
    technology,
)
from rules.core.effects import everyone, targets
from rules.core.extortion import YieldNotes
from rules.core.goods import GOODS, Payment
from rules.core.phases import BeginPhase, EndPhase
from rules.core.research import ChooseResearch
from rules.core.technology import GainTechnology, Research
from rules.engine import cards, frames
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import (
    Card,
    CardId,
    Game,
    Memory,
    Phase,
    Picks,
    Seat,
    Zone,
)
from rules.engine.steps import Question, Step, Steps

PRICE = 3

advancement = Rule(technology.KIND, "radical-advancement")


def _advances(game: Game, use: Use) -> Prompt:
    deck = technology.deck(game, use.seat)
    options = [
        Option(f"{old.face} {new.face}", f"{new.name} for {old.name}", new.summary or "")
        for old in technology.owned(game, use.seat)
        for new in deck
        if old.colour and new.colour == old.colour and len(new.prerequisites) == len(old.prerequisites) + 1
    ]
    return Prompt(f"**{advancement.name}**: you may give up a technology for the next of its colour.", options)


@advancement.reaction(
    Timing.AFTER,
    BeginPhase,
    "Replace a technology",
    when=lambda game, use: BeginPhase.of(game, use.trigger).phase is Phase.STATUS and not game.companion,
    targets=_advances,
)
def advance(game: Game, use: Use) -> Steps:
    old, new = use.target.split()
    game.tell(f"🔬 {game.name(use.seat)} replaces {catalog.faces[old].name} with **{catalog.faces[new].name}**.")
    return [cards.Lose(use.seat, cards.own_copy(old, use.seat)), GainTechnology(use.seat, new, replacing=True)]


def _common(game: Game, seat: Seat) -> list[str]:
    """What is in the player's deck, and is neither a faction technology nor a unit upgrade."""
    return [each.face for each in technology.deck(game, seat) if each.colour and not each.faction]


knowledge = Rule(notes.KIND, "share-knowledge")


class Borrowed(Memory, tag="shared_knowledge"):
    card: CardId = ""


def _is_in_hand(game: Game, use: Use) -> bool:
    return not game.companion and faction_notes.can_lay(game, knowledge, use.seat)


def _lessons(game: Game, use: Use) -> Prompt:
    lender = faction_notes.lender(game, knowledge)
    options = decks.card_options(face for face in _common(game, use.seat) if technology.owns(game, lender, face))
    nothing = f"{game.name(lender)} has no technology that it could give you."
    return Prompt("Which technology do you borrow?", options, "technology", confirm=True, nothing=nothing)


@knowledge.action(
    f"Play {knowledge.name}",
    when=_is_in_hand,
    targets=_lessons,
    says=lambda game, use: (
        f"lays **{knowledge.name}** face up, and has **{catalog.faces[use.target].name}** until the status phase ends."
    ),
)
def borrow(game: Game, use: Use) -> Steps:
    cards.put(game, knowledge.face, Zone.PLAY, use.seat)
    game.memory(Borrowed).card = cards.own_copy(use.target, use.seat)
    return [GainTechnology(use.seat, use.target)]


def _borrowed(game: Game) -> Card | None:
    card = game.cards.get(game.recall(Borrowed).card)
    return card if card and card.zone is not Zone.PURGED else None


@notices.shows(knowledge)
def name_the_loan(game: Game) -> Iterator[str]:
    if card := _borrowed(game):
        yield f"On {knowledge.name}: {card.name}"


@knowledge.on(Timing.WHEN, EndPhase)
def forget_the_lesson(game: Game, source: Source, ended: EndPhase) -> Steps:
    if ended.phase is not Phase.STATUS:
        return []
    card = _borrowed(game)
    game.forget(Borrowed)
    faction_notes.give_back(game, knowledge)
    if card is None or card.holder is None:
        return []
    game.tell(f"{game.name(card.holder)} no longer has {card.name}.")
    return [cards.Lose(card.holder, card.id)]


visionaria = Rule("breakthroughs", "visionaria-select")


@visionaria.action(
    f"{visionaria.name}: sell research", when=lambda game, use: not game.companion, exhausts=visionaria.face
)
def open_the_academy(game: Game, use: Use) -> Steps:
    return everyone.each(targets.opponents(game, use.seat), lambda seat: [Enrol(seat, use.seat)], "buy research or not")


class Enrol(Question, tag="visionaria_select"):
    doing = "buy research or not"

    host: Seat

    def _research(self, game: Game) -> ChooseResearch:
        return ChooseResearch(self.seat, only=_common(game, self.seat))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        can_pay = goods.purse(game, seat) >= PRICE and notes.givable(game, seat, self.host)
        if not can_pay or not _common(game, seat) or self._research(game).prompt(game, seat).impossible:
            return Prompt("", [])
        text = (
            f"**{visionaria.name}**: spend {PRICE} trade goods and give {game.name(self.host)} a promissory note, to "
            "research a technology that is no faction's own and no unit upgrade? They gain it too."
        )
        options = [Option("yes", "Pay and research", aliases=("yes",))]
        return Prompt(text, options, "offer", suggested=[DECLINE.id], exits=[DECLINE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            return []
        # The note comes last, since showing it would cut a plan short.
        return [
            Payment(seat, [GOODS] * PRICE, visionaria.name),
            self._research(game),
            Publish(self.host, seat, game.ids),
            YieldNotes(seat, self.host, 1, visionaria.name),
        ]


class Publish(Step, tag="visionaria_findings"):
    host: Seat
    student: Seat
    since: int

    def run(self, game: Game) -> Steps:
        later = frames.recorded_since(game, self.since, Research)
        found = (face for each in later if each.seat == self.student for face in each.faces)
        new = [face for face in found if face in _common(game, self.host)]
        for face in new:
            game.tell(f"🔬 {game.name(self.host)} gains **{catalog.faces[face].name}** too.")
        return [GainTechnology(self.host, face) for face in new]
