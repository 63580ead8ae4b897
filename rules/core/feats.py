"""Action and agenda phase objectives, which are met in a moment and offered there and then."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rules.core import decks, objectives, scoring
from rules.core.objectives import Score
from rules.core.scoring import NONE
from rules.core.tactical import combat
from rules.engine import order
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Memory, Picks, Seat, Zone
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import blockquote

R = TypeVar("R", bound=Record)
Judge = Callable[[Game, R], Iterable[Seat]]  # who has just met an objective, by public facts alone

ONE_A_COMBAT = "You can score only one objective for each combat."

rule = Rule.always("feats", "Scoring objectives")

_JUDGES: dict[tuple[type[Record], Timing], dict[str, Judge[Any]]] = {}


class Spoils(Memory, tag="scored_in_combat"):
    """Who has had their one objective from a combat."""

    combat: int = 0
    seats: list[Seat] = []


class Feat(Record, tag="feat"):
    """Players have met these objectives, whoever holds them. The public ones are offered first, and then hands."""

    met: dict[Seat, list[CardId]]
    combat: int = 0  # the one that it happened in

    def is_open(self, game: Game, seat: Seat, id: CardId) -> bool:
        spoils = game.recall(Spoils)
        sated = self.combat and self.combat == spoils.combat and seat in spoils.seats
        return id in self.met.get(seat, ()) and not sated

    def can_score(self, game: Game, seat: Seat, id: CardId) -> bool:
        return self.is_open(game, seat, id) and not objectives.why_not_score(game, seat, id)

    def invitation(self, ids: Iterable[CardId]) -> str:
        met = map(objectives.entry, ids)
        return "\n".join(f"You can score **{each.name}**.{blockquote(each.summary)}" for each in met)

    def describe(self, game: Game) -> str:
        return ONE_A_COMBAT if self.combat else ""

    def score(self, game: Game, seat: Seat, id: CardId) -> Steps:
        if self.combat:
            spoils = game.memory(Spoils)
            spoils.seats = [*(spoils.seats if spoils.combat == self.combat else ()), seat]
            spoils.combat = self.combat
        return [Score(seat, id)]

    def apply(self, game: Game) -> Steps:
        return [ScoreFeat(seat, self.id) for seat in self.met]


class ScoreFeat(Question, tag="score_feat"):
    """Asked only for a secret that is face up. The player's own are beside it, as they may have to choose."""

    doing = "score an objective"
    manner = Ask.PRIVATE

    feat: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        feat = Feat.of(game, self.feat)
        face_up = (*objectives.public(game), *objectives.open_again(game, seat))
        public = [card.id for card in face_up if feat.can_score(game, seat, card.id)]
        if not public:
            return Prompt("", [])
        ids = public + [card.id for card in scoring.secrets(game, seat) if feat.can_score(game, seat, card.id)]
        text = f"{feat.describe(game)}\n{feat.invitation(ids)}".strip()
        return Prompt(text, [decks.card_option(id) for id in ids], "objective", suggested=ids[:1], exits=[NONE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        feat = Feat.of(game, self.feat)
        if picks == [NONE.id]:
            del feat.met[seat]
            return []
        return [*feat.score(game, seat, picks[0]), self]


def feat(id: str, *kinds: type[R], timing: Timing = Timing.AFTER) -> Callable[[Judge[R]], Judge[R]]:
    """Makes a function the judge of an objective, at records of these kinds."""
    card = Rule(objectives.KIND, id)
    _offer_from_hand(card)

    def register(judge: Judge[R]) -> Judge[R]:
        for kind in kinds:
            if (kind, timing) not in _JUDGES:
                _watch(kind, timing)
            _JUDGES[kind, timing][card.face] = judge
        return judge

    return register


def _offer_from_hand(card: Rule) -> None:
    def is_met(game: Game, use: Use) -> bool:
        return Feat.of(game, use.trigger).is_open(game, use.seat, card.face)

    def offer(game: Game, use: Use) -> Prompt:
        option = decks.card_option(card.face, objectives.why_not_score(game, use.seat, card.face))
        option = replace(option, id="score", label=f"Score {card.name}", aliases=(card.name, *option.aliases))
        text = Feat.of(game, use.trigger).invitation([card.face])
        return Prompt(text, [option], "objective", exits=[Option(NONE.id, "Keep it secret")])

    @card.reaction(Timing.AFTER, Feat, "Score it", when=is_met, targets=offer, says=lambda game, use: "", hidden=True)
    def score(game: Game, use: Use) -> Steps:
        return Feat.of(game, use.trigger).score(game, use.seat, card.face)


def _watch(kind: type[Record], timing: Timing) -> None:
    judges = _JUDGES[kind, timing] = {}

    @rule.on(timing, kind)
    def look(game: Game, source: Source, record: Record) -> Steps:
        if game.companion:
            return []
        found = [(seat, id) for id, judge in judges.items() if _is_due(game, id) for seat in judge(game, record)]
        if not found:
            return []
        met = {seat: ids for seat in order.timing(game) if (ids := [id for who, id in found if who == seat])}
        fight = combat.current(game)
        return [Feat(met, fight.id if fight else 0)] if met else []


def _is_due(game: Game, id: CardId) -> bool:
    """Whether, for all that the table knows, the objective could be scored in this phase."""
    if objectives.entry(id).phase != game.phase:
        return False
    card = game.cards.get(id)
    return not (card and card.zone is Zone.SCORED) or any(objectives.SCORES_AGAIN(game, seat) for seat in game.seating)
