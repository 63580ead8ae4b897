"""Abilities that a player chooses to use. Each runs in one order: target, pay, announce, allow cancelling, resolve."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from rules import catalog
from rules.engine import cards, frames, index
from rules.engine.frames import PLAY, Enter
from rules.engine.hooks import NAMES, Permission, Source, sources
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Card, CardId, Game, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps, give_up
from rules.engine.words import blockquote


class Use(Record, tag="use_ability"):
    """A player's use of an ability. `trigger` is the record that a reaction answers."""

    seat: Seat
    ability: str
    card: CardId | None = None
    target: str = ""
    trigger: int = 0
    is_action: bool = False  # it takes the turn's action
    more: Picks = []  # further targets, where the prompt takes several
    said: str = ""  # as it was announced, target and all

    @property
    def picks(self) -> Picks:
        return [self.target, *self.more]

    @property
    def kind(self) -> str:
        """The kind of card that is used. An ability that stands for any card names it in `card` or `target`."""
        printed = (self.card or "", ABILITIES[self.ability].face, self.target)
        return next((catalog.faces[face].kind for face in map(cards.face_of, printed) if face in catalog.faces), "")

    def describe(self, game: Game) -> str:
        if not self.card:
            return ""
        entry = cards.entry_of(self.card)
        return f"{game.name(self.seat)} {self.said or f'plays **{entry.name}**.'}{blockquote(entry.summary)}"

    def apply(self, game: Game) -> Steps:
        game.acted = game.acted or (self.is_action and not game.companion)
        return ABILITIES[self.ability].resolve(game, self) or []


MAY_USE: Permission[Use] = Permission()


@dataclass(frozen=True)
class Ability:
    """`face` is the card that prints it; it works for whoever has that card's abilities now."""

    id: str
    face: str
    label: str
    resolve: Callable[[Game, Use], Steps | None]
    menu: str = ""  # the command that lists it
    when: Callable[[Game, Use], bool] | None = None  # whether it is on offer at all
    barred: Callable[[Game, Use], str | None] | None = None  # why it is listed but cannot be used
    targets: Callable[[Game, Use], Prompt] | None = None
    exhausts: str | None = None  # the face of a card of the player's
    purges: bool = False
    pays: Callable[[Game, Use], None] | None = None  # any other cost
    afterwards: Callable[[Game, Use], Steps] | None = None  # what follows, even if it is cancelled
    anytime: bool = False  # it is used when its owner likes, and is not their action
    aside: bool = False  # it is offered only beside the question that `menu` names, and is not an action
    bookkeeping: bool = False  # it is not on the card: it tells the bot a fact, or corrects one
    opts_in: bool = False  # nor is this: it says at which moments its owner wants to be asked about the card
    holds: str = ""
    # A reaction from a hand. `when` may then read public facts only, as it decides who is asked in a sealed window.
    hidden: bool = False
    sealed: bool = False  # its window is sealed under the usual setting
    could_hold: Callable[[Game, Seat], bool] | None = None  # by public facts, if not just anyone with such cards
    says: Callable[[Game, Use], str] | None = None  # what the player does, if not plainly "uses" the card

    @property
    def is_printed(self) -> bool:
        return not (self.bookkeeping or self.opts_in)

    def use(self, source: Source, seat: Seat, trigger: int = 0, target: str = "") -> Use:
        is_action = not (trigger or self.anytime or self.aside)
        return Use(seat, self.id, source.card.id if source.card else None, target, trigger, is_action)

    def exhaustible(self, game: Game, seat: Seat) -> Card | None:
        """The player's copy of that card, or else the card of theirs that copies its text."""
        if not self.exhausts:
            return None
        return next(
            (each.card for each in sources(game, {self.exhausts: None}) if each.owner == seat and each.card), None
        )

    def why_not(self, game: Game, use: Use) -> str | None:
        """What stops the cost being paid. In a companion game the player's word is enough."""
        if barred := MAY_USE.forbidden_by(game, use):
            return f"{barred} forbids that now."
        if use.card and (use.card not in game.cards or game.cards[use.card].holder != use.seat):
            return f"You no longer have {cards.entry_of(use.card).name}."
        if use.is_action and not game.companion and (game.active != use.seat or game.acted):
            return "That is an action, so it needs your turn, with its action still to take."
        if (
            use.is_action
            and not game.companion
            and any(f.kind == "action" or f.holds == PLAY for f in frames.beside(game))
        ):
            return "Another card is being played. An action must wait until that is done."
        if self.exhausts and not game.companion:
            card, name = self.exhaustible(game, use.seat), catalog.faces[self.exhausts].name
            if card is None or card.exhausted:
                return f"{card.name} is exhausted." if card else f"You need {name}."
        return self.barred(game, use) if self.barred else None

    def objection(self, game: Game, use: Use) -> str | None:
        """Why the targets that were chosen do not fit now."""
        return self.targets(game, use).objection(use.picks) if self.targets else None

    def offer(self, game: Game, source: Source, seat: Seat, record: int) -> Prompt | None:
        use = self.use(source, seat, record)
        spent = (card := self.exhaustible(game, seat)) and card.exhausted
        if spent or self.why_not(game, use) or (self.when and not self.when(game, use)):
            return None
        return self.targets(game, use) if self.targets else Prompt("", [Option("", self.label)])

    def possible(self, game: Game, seat: Seat, record: int) -> bool:
        """Whether, for all that anyone else knows, this player could play the card now."""
        if not self.could_hold and not _may_be_in_hand(game, seat, self.face):
            return False
        use = self.use(Source(self.face, seat), seat, record)
        if (self.when and not self.when(game, use)) or not MAY_USE(game, use):
            return False
        return not self.could_hold or self.could_hold(game, seat)

    def begin(self, source: Source, seat: Seat, record: int, target: str) -> Steps:
        return [Pay(self.use(source, seat, record, target))]


@cache
def _copies(face: str, sets: tuple[str, ...]) -> tuple[CardId, ...]:
    entry = catalog.faces[face]
    in_sets = entry in catalog.shelves[entry.kind].in_sets(sets)
    return tuple(cards.copy_id(face, n) for n in range(entry.copies if in_sets else 0))


def _may_be_in_hand(game: Game, seat: Seat, face: str) -> bool:
    unseen = any(id not in game.cards or game.cards[id].seen_by is not None for id in _copies(face, game.sets))
    return unseen and bool(cards.held(game, seat, catalog.faces[face].kind, Zone.HAND))


ABILITIES: dict[str, Ability] = {}
ACTIONS: dict[str, list[Ability]] = defaultdict(list)  # by face
ASSUMED: dict[str, Callable[[Game, Seat], bool]] = {}  # cards that a companion player may hold unseen by the bot


def actions(game: Game, seat: Seat, menu: str = "", face: str = "") -> Iterator[tuple[Ability, Use]]:
    """The player's actions, narrowed to one menu or one card."""
    found = {source.face: source for source in sources(game, ACTIONS) if source.owner in (seat, None)}
    hand = (card for card in index.with_faces(game, tuple(ACTIONS)) if card.zone is Zone.HAND and card.holder == seat)
    found |= {card.face: Source(card.face, seat, card) for card in hand}
    for assumed, may_hold in ASSUMED.items() if game.companion else ():
        if assumed not in found and may_hold(game, seat):
            found[assumed] = Source(assumed, seat)
    for source in found.values():
        for ability in ACTIONS[source.face] if face in ("", source.face) else ():
            use = ability.use(source, seat)
            listed = menu == ability.menu or not (menu or ability.aside)
            if listed and (not ability.when or ability.when(game, use)):
                yield ability, use


def option(game: Game, use: Use) -> Option:
    ability = ABILITIES[use.ability]
    why_not = ability.why_not(game, use)
    if not why_not and ability.targets and not (targets := ability.targets(game, use)).options:
        why_not = targets.nothing
    detail = cards.entry_of(use.card).summary if use.card and use.is_action else None
    return Option(ability.id, ability.label, (detail or "").removeprefix("Action: "), why_not=why_not)


def start(use: Use) -> Steps:
    return [ChooseTarget(use.seat, use) if ABILITIES[use.ability].targets else Prepare(use.seat, use)]


def asides(game: Game, seat: Seat, menu: str) -> list[Option]:
    """The abilities that a player can use while they are asked a question, as exits for its prompt."""
    offered = (option(game, use) for _, use in actions(game, seat, menu))
    return [each for each in offered if not each.why_not]


def step_aside(game: Game, seat: Seat, menu: str, picks: Picks) -> Steps:
    """The steps that use one of `asides`, if that is what was picked. The question should follow them again."""
    return next((start(use) for _, use in actions(game, seat, menu) if [use.ability] == picks), [])


class Exhaust(Record, tag="exhaust_card"):
    """A card has been exhausted to pay for its ability."""

    seat: Seat
    card: CardId


class ChooseAction(Question, tag="choose_action"):
    doing = "choose an action"

    menu: str = ""
    face: str = ""
    nothing: str = "You have no action to take."

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [option(game, use) for _, use in actions(game, seat, self.menu, self.face)]
        nothing = next((option.why_not for option in options if option.why_not), self.nothing)
        # A player who has named neither a menu nor a card has not yet chosen anything.
        return Prompt("What do you do?", options, "action", confirm=not (self.menu or self.face), nothing=nothing)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        use = next(use for _, use in actions(game, seat, self.menu, self.face) if use.ability == picks[0])
        return start(use)

    def lapse(self, game: Game, why: str) -> Steps:
        return give_up(game, self.seat, why)


class ChooseTarget(Question, tag="choose_target"):
    doing = "choose a target"

    use: Use

    def task(self, game: Game) -> str:
        """The player can still back out, so nothing may hint at what they hold."""
        return "take their turn" if self.use.is_action and not game.companion else self.doing

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        ability = ABILITIES[self.use.ability]
        if ability.targets is None or (ability.when and not ability.when(game, self.use)):
            return Prompt("", [], nothing=f"{ability.label}: that is no longer possible.")
        if why_not := ability.why_not(game, self.use):  # the turn's action may have been taken with `/act` meanwhile
            return Prompt("", [], nothing=why_not)
        prompt = ability.targets(game, self.use)
        if game.track.main and prompt.options and not prompt.forced:
            prompt.exits = [BACK]
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return []
        self.use.target, *self.use.more = picks
        return [Prepare(seat, self.use)]

    def lapse(self, game: Game, why: str) -> Steps:
        return give_up(game, self.seat, why)


class Prepare(Question, tag="prepare_action"):
    """A companion game may have passed a status phase unannounced, so an exhausted card can be readied."""

    doing = "ready a card"

    use: Use

    def run(self, game: Game) -> Steps | None:
        ability = ABILITIES[self.use.ability]
        card = ability.exhaustible(game, self.seat)
        if game.companion and card and card.exhausted:
            return None
        action = Enter("action", [Pay(self.use)], ability.holds)
        return [
            action
            if game.companion or game.track.main or ability.aside
            else Enter("interruption", [action], PLAY, shared=True)
        ]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text = f"{self._card(game).name} is exhausted. Has it been readied since you last used it?"
        return Prompt(text, [Option("ready", "Ready it and use it")], confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        card = self._card(game)
        card.exhausted = False
        game.tell(f"{game.name(seat)} readies {card.name}.")
        return [self]

    def _card(self, game: Game) -> Card:
        card = ABILITIES[self.use.ability].exhaustible(game, self.seat)
        assert card
        return card


class Pay(Step, tag="pay_for_ability"):
    use: Use

    def run(self, game: Game) -> Steps:
        use, ability = self.use, ABILITIES[self.use.ability]
        # The target may have gone while the player was readying a card or waiting for a deck.
        if why_not := ability.why_not(game, use) or ability.objection(game, use):
            return give_up(game, use.seat, why_not)
        exhausted: Steps = []
        if ability.exhausts:
            card = ability.exhaustible(game, use.seat)
            card = card or cards.put(game, cards.own_copy(ability.exhausts, use.seat), Zone.PLAY, use.seat)
            card.exhausted, exhausted = True, [Exhaust(use.seat, card.id)]
        if use.card and game.cards[use.card].seen_by is not None:
            game.expose("a card from a hand")
        if ability.pays:
            ability.pays(game, use)
        if said := ability.says(game, use) if ability.says else self._plainly(ability):
            game.tell(f"{game.name(use.seat)} {said}")
            use.said = said.partition("\n")[0]
        after = ability.afterwards(game, use) if ability.afterwards else []
        if ability.purges and use.card:
            return [cards.Lose(use.seat, use.card, Zone.PURGED), use, *after]
        return [use, *exhausted, *after]

    @staticmethod
    def _plainly(ability: Ability) -> str:
        verb = "purges" if ability.purges else "exhausts" if ability.exhausts == ability.face else "uses"
        verb = "plays" if verb == "uses" and ability.hidden else verb
        return f"{verb} **{NAMES[ability.face]}**." if ability.face in catalog.faces else ""
