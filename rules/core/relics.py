"""Gaining and losing relics, and paying for one with fragments."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement

from rules import catalog
from rules.catalog.schema import Exploration, Relic
from rules.core import decks
from rules.core.decks import EXPLORATION, RELICS, Draw
from rules.core.objectives import ReturnSecrets
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.cards import Gain, Lose
from rules.engine.hooks import Source, Value
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Card, CardId, Game, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote, count, listed

KIND = Relic.kind
MENU = "relic"
WILD = "unknown"
FRAGMENTS = {
    WILD if card.deck == "frontier" else card.deck: card
    for card in catalog.explorations.values()
    if card.fate == "fragment"
}
TYPES = (*(kind for kind in FRAGMENTS if kind != WILD), WILD)

RELIC_COST: Value[Seat, int] = Value(lambda game, seat: 3)
MUST_MATCH: Value[str, bool] = Value(lambda game, face: True)  # asked about the card that takes the fragments
AGENTS: set[str] = set()  # the faces of relics that count as agents
# By face, the relics that can replace an objective as it is revealed, each with whether it is still in time for one.
SWAPS_OBJECTIVES: dict[str, Callable[[Game, CardId], bool]] = {}

rule = Rule.always("relics", "Relic fragments")


def at_a_table(game: Game, use: Use) -> bool:
    return game.companion


def on_the_board(game: Game, use: Use) -> bool:
    return not game.companion


def left_to_the_table(relic: Rule, *, purges: bool = False, exhausts: bool = False) -> None:
    """In a companion game the bot pays this relic's cost, and reminds the table of what it does."""
    entry = catalog.faces[relic.face]

    def remind_the_table(game: Game, use: Use) -> None:
        game.tell(f"Resolve it at the table.{blockquote(entry.summary)}")

    relic.action(
        f"{'Purge' if purges else 'Exhaust' if exhausts else 'Use'} {relic.name}",
        "table",
        when=at_a_table,
        purges=purges,
        exhausts=relic.face if exhausts else "",
        anytime=not entry.is_action,
    )(remind_the_table)


def held(game: Game, seat: Seat) -> list[Card]:
    return cards.held(game, seat, KIND)


def unaccounted(game: Game) -> list[CardId]:
    """The relics that a player at a real table could hold without the bot knowing."""
    return [] if RELICS.is_bots(game) else RELICS.undealt(game)


def gain(game: Game, seat: Seat) -> Steps:
    draw = Draw(seat, RELICS.id).numbered(game)
    return [draw, TakeRelic(draw.id)]


class TakeRelic(Step, tag="take_relic"):
    draw: int

    def run(self, game: Game) -> Steps:
        draw = Draw.of(game, self.draw)
        if draw.card is None:
            return []
        relic = cards.entry_of(draw.card)
        game.tell(f"🏺 {game.name(draw.seat)} gains the relic **{relic.name}**.{blockquote(relic.summary)}")
        return [Gain(draw.seat, draw.card)]


class ClaimRelic(Question, tag="claim_relic"):
    """Asks for the missing fact that the player gained this relic at the table."""

    doing = "confirm a relic"

    card: CardId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text = f"I have no record of who holds {cards.entry_of(self.card).name}. Do you have it at the table?"
        return Prompt(text, [Option("yes", "Yes, I have it")] * (self.card in unaccounted(game)), "claim", confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        claim(game, seat, self.card)
        return []


def claim(game: Game, seat: Seat, id: CardId) -> None:
    game.tell(f"{game.name(seat)} has **{cards.put(game, id, Zone.PLAY, seat).name}** at the table.")


@rule.on(Timing.AFTER, Lose)
def keep_to_the_secret_limit(game: Game, source: Source, loss: Lose) -> Steps:
    return [ReturnSecrets(loss.seat)]


def fragment_cards(game: Game, seat: Seat, kind: str) -> list[Card]:
    return [card for card in cards.held(game, seat, Exploration.kind) if card.face == FRAGMENTS[kind].face]


def loose_fragments(game: Game, kind: str) -> list[CardId]:
    """The fragments of this type that are still in their deck."""
    card = FRAGMENTS[kind]
    return [id for id in EXPLORATION[card.deck].available(game) if cards.face_of(id) == card.face]


def fragments(game: Game, seat: Seat) -> dict[str, int]:
    return {kind: number for kind in TYPES if (number := len(fragment_cards(game, seat, kind)))}


def payment_label(numbers: dict[str, int]) -> str:
    return listed(f"{numbers[kind]} {kind}" for kind in TYPES if kind in numbers)


def describe_fragments(numbers: dict[str, int]) -> str:
    return f"{payment_label(numbers)} {'fragment' if max(numbers.values(), default=0) == 1 else 'fragments'}"


def _payments(number: int, *, matching: bool, real: bool) -> Iterator[Counter[str]]:
    for payment in map(Counter, combinations_with_replacement(TYPES, number)):
        kinds = len(payment.keys() - {WILD})
        if (kinds <= 1 or not matching) and (kinds or not real):
            yield payment


def payment_prompt(game: Game, use: Use, number: int, *, matching: bool = True, real: bool = False) -> Prompt:
    """The ways to purge `number` fragments. `real` demands one that is not unknown."""
    mine = Counter(fragments(game, use.seat))
    unseen = Counter[str]()
    if not EXPLORATION["frontier"].is_bots(game):
        unseen.update({kind: len(loose_fragments(game, kind)) for kind in TYPES})
    options = [
        Option(
            ",".join(payment.elements()),
            payment_label(payment),
            "" if payment <= mine else "On your word: I have no record of these",
            why_not=None if payment <= mine + unseen else "you do not have those fragments.",
        )
        for payment in sorted(_payments(number, matching=matching, real=real), key=lambda p: (not p <= mine, len(p)))
    ]
    wanted = count(number, "fragment") + (" of one type" if matching and number > 1 else "")
    wild = " Unknown fragments are wild, but one must be a real type." if real else ""
    have = describe_fragments(mine) if mine else "none"
    return Prompt(
        f"Which {wanted} do you purge?",
        options,
        "fragments",
        confirm=any(option.detail and not option.why_not for option in options),
        nothing=f"That takes {wanted}, and you have {have}.{wild}",
    )


def purge_fragments(game: Game, use: Use) -> None:
    for kind in use.target.split(","):
        ids = [card.id for card in fragment_cards(game, use.seat, kind)] or loose_fragments(game, kind)
        cards.put(game, ids[0], Zone.PURGED)


def paid(use: Use) -> str:
    return describe_fragments(Counter(use.target.split(",")))


def buy_relic(game: Game, use: Use) -> Steps:
    purge_fragments(game, use)
    return gain(game, use.seat)


rule.action(
    "Purge fragments for a relic",
    menu=MENU,
    when=lambda game, use: bool(decks.EXPLORATION["frontier"].cards(game)),
    targets=lambda game, use: payment_prompt(game, use, RELIC_COST(game, use.seat), real=True),
    says=lambda game, use: f"purges {paid(use)}.",
    holds=RELICS.name,
)(buy_relic)
