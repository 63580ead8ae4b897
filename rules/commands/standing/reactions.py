"""Orders about reactions: from the hand, and from cards that are face up."""

from rules import catalog
from rules.commands.standing import common
from rules.commands.standing.common import Page
from rules.commands.standing.defence import Defence
from rules.core import notes, objectives
from rules.core.effects import habits
from rules.core.turns import AFTER_ACTION, END_OF_TURN
from rules.engine import abilities, names, orders
from rules.engine.abilities import ABILITIES, ACTIONS, Use
from rules.engine.errors import Refused
from rules.engine.hooks import NAMES, Source, sources
from rules.engine.orders import Order
from rules.engine.prompts import Option, Prompt
from rules.engine.records import HIDDEN_REACTIONS, REACTIONS, Moment, Timing
from rules.engine.state import CardId, Game, Picks, Seat, Zone
from rules.engine.steps import Step, Steps
from rules.engine.windows import PASS, Window
from rules.engine.words import listed, sentence

ALWAYS, NEVER, ASK = "always", "never", "ask"


class NoReactions(Order, tag="order_no_reactions", frozen=True):
    """A secret objective is still offered at its moment."""

    round: int = 0
    hand: list[CardId] = []

    def describe(self, game: Game) -> str:
        return "No reactions from my hand this round"

    def is_spent(self, game: Game) -> bool:
        return game.round != self.round

    def surprise(self, game: Game) -> str | None:
        return common.new_card(game, self.seat, self.hand)

    def startled(self, game: Game, record: Step) -> str | None:
        return None if Defence.of(game, self.seat) else common.attack(game, self.seat, record)

    def keeps_back(self, face: str) -> bool:
        return not face.startswith(f"{objectives.KIND}:")


class KeptBack(Order, tag="order_keep_back", frozen=True):
    face: str
    round: int = 0
    hand: list[CardId] = []

    @property
    def key(self) -> str:
        return f"keep {self.face}"

    def describe(self, game: Game) -> str:
        return f"Do not ask me about {NAMES[self.face]} this round"

    def is_spent(self, game: Game) -> bool:
        return game.round != self.round

    def surprise(self, game: Game) -> str | None:
        return common.new_card(game, self.seat, self.hand)

    def keeps_back(self, face: str) -> bool:
        return face == self.face


class Habits(Order, tag="order_abilities", frozen=True):
    """One order for all of a player's face-up abilities, since a window offers them on one prompt."""

    uses: dict[str, str] = {}  # `always` or `never`, by face

    def describe(self, game: Game) -> str:
        named = {way: [NAMES[face] for face, use in self.uses.items() if use == way] for way in (ALWAYS, NEVER)}
        return sentence("; ".join(f"{way} use {listed(names)}" for way, names in named.items() if names))

    def concerns(self, game: Game, step: Step) -> bool:
        return isinstance(step, Window)

    def _use(self, source: Source) -> str | None:
        """A setting for a card that copies others holds for all that it copies, unless one has its own."""
        return self.uses.get(source.face) or self.uses.get(source.card.face if source.card else "")

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks | None:
        assert isinstance(step, Window)
        uses = []
        for reaction, source, offer in step.face_up(game, self.seat):
            use = self._use(source)
            if use == ALWAYS and offer.suggested == [PASS.id]:  # it would help an opponent, or be wasted
                use = NEVER
            ways = [option.id for option in offer.options]
            way = [pick for pick in offer.suggested if pick in ways] if ways[1:] else ways
            if use == ALWAYS and way:
                would = ABILITIES[reaction.id].use(source, self.seat, step.record, way[0])
                if not habits.needs_asking(game, source.face, would):
                    return [f"{reaction.id} {way[0]}"]
            uses.append(use)
        return [PASS.id] if all(use == NEVER for use in uses) else None


def waive(game: Game, seat: Seat, on: bool) -> None:
    common.switch(game, NoReactions(seat, game.round, common.hand(game, seat)), on)


def always_ask(game: Game, seat: Seat, wanted: bool) -> None:
    """Whether to be asked in a sealed window even with nothing to play."""
    game.room.always_ask = [other for other in game.room.always_ask if other != seat] + [seat] * wanted
    if wanted:
        waive(game, seat, False)


def face_up(game: Game, seat: Seat) -> list[str]:
    """The faces of the optional abilities that windows offer the player."""
    hooked = {face: None for table in REACTIONS.values() for face in table if face in catalog.faces}
    found = [source for source in sources(game, hooked) if source.owner in (seat, None)]
    printed_on = (source.card.face for source in found if source.card and source.card.face in NAMES)
    return list(dict.fromkeys([*(source.face for source in found), *printed_on]))


def at_end_of_turn(game: Game, seat: Seat) -> list[str]:
    """The faces of the abilities that are offered beside End turn, whether or not they could be used now."""
    hooked = {
        face: None for face, able in ACTIONS.items() if any(each.menu in (AFTER_ACTION, END_OF_TURN) for each in able)
    }
    found = (source.face for source in sources(game, hooked) if source.owner in (seat, None))
    offered = {each.face for menu in (AFTER_ACTION, END_OF_TURN) for each, _ in abilities.actions(game, seat, menu)}
    return [face for face in dict.fromkeys(found) if face in offered or face in catalog.faces]


def in_hand(game: Game, seat: Seat) -> list[str]:
    """The faces of the reactions that the player holds, secret objectives and their own notes apart."""
    hooked = {face for table in HIDDEN_REACTIONS.values() for face in table}
    held = (
        card for card in game.cards.values() if card.holder == seat and card.zone is Zone.HAND and card.face in hooked
    )
    playable = (card for card in held if card.entry.kind != notes.KIND or notes.owner(game, card) != seat)
    return list(dict.fromkeys(card.face for card in playable if card.entry.kind != objectives.KIND))


def _from_hands(game: Game, *moments: Moment) -> list[str]:
    """The cards of this game that are played in those windows, whoever holds them."""
    entries = (catalog.faces[face] for moment in moments for face in HIDDEN_REACTIONS.get(moment, ()))
    in_game = (each for each in entries if each in catalog.shelves[each.kind].in_sets(game.sets))
    return [each.face for each in in_game if each.kind != objectives.KIND]


def cancellers(game: Game) -> list[str]:
    """Any card that is played opens a window for these, so it is worth keeping them back even unheld."""
    return _from_hands(game, (Use, Timing.WHEN))


def _option(face: str) -> Option:
    return Option(face, sentence(NAMES[face]), aliases=(getattr(catalog.faces.get(face), "rank", NAMES[face]),))


def options(game: Game, seat: Seat | None) -> list[Option]:
    if seat is None:
        return []
    hidden = [] if game.companion else [*in_hand(game, seat), *cancellers(game)]
    return [
        *map(_option, dict.fromkeys([*face_up(game, seat), *at_end_of_turn(game, seat), *_uses(game, seat), *hidden]))
    ]


def _uses(game: Game, seat: Seat) -> dict[str, str]:
    return (Habits.of(game, seat) or Habits(seat)).uses


def setting(game: Game, seat: Seat, face: str) -> str:
    if any(isinstance(each, KeptBack) and each.face == face for each in orders.in_force(game, seat)):
        return NEVER
    return _uses(game, seat).get(face, ASK)


def set_use(game: Game, seat: Seat, face: str, use: str) -> None:
    is_hidden, is_face_up = any(face in table for table in HIDDEN_REACTIONS.values()), face in face_up(game, seat)
    if use == ALWAYS and not is_face_up:
        why = "is played from your hand" if is_hidden else "is no reaction of yours"
        raise Refused(f"{sentence(NAMES[face])} {why}, so I never use it for you.")
    if use == ALWAYS and face in habits.COSTLY:
        raise Refused(f"Only you can tell when {NAMES[face]} is worth its price, so I never use it for you.")
    if is_hidden and not is_face_up and face not in _uses(game, seat):
        common.switch(game, KeptBack(seat, face, game.round, common.hand(game, seat)), use == NEVER)
        return
    order = Habits(seat, {face: use for face, use in (_uses(game, seat) | {face: use}).items() if use != ASK})
    common.switch(game, order, bool(order.uses))


def set_typed(game: Game, seat: Seat, typed: str, use: str) -> None:
    """A card may be named whether or not it is held, so that an order which acts shows no hand."""
    own = {each.id: (each.label, *each.aliases) for each in options(game, seat)}
    unheld = {face: (NAMES[face],) for face in ([] if game.companion else _from_hands(game, *HIDDEN_REACTIONS))}
    for part in [typed] if names.matches(typed, own) else common.parts(typed):
        known = own if names.matches(part, own) else unheld | own
        set_use(game, seat, names.find(part, known, "optional ability or reaction"), use)


class ReactionsPage(Page, tag="orders_reactions"):
    title = "Reactions"

    def ask(self, game: Game) -> Prompt:
        found = [
            common.toggle("none", "No reactions this round", bool(NoReactions.of(game, self.seat))),
            common.toggle("ask", "Always ask me", self.seat in game.room.always_ask),
        ]
        text = (
            "With no reactions, I pass for you whatever you hold. That lapses if you gain a card, or are attacked "
            "with no defence order.\nIf I always ask you in a sealed window, a long pause says nothing of your hand."
        )
        return Prompt(text, found, "order")

    def choose(self, game: Game, picks: Picks) -> Steps:
        if picks == ["none"]:
            waive(game, self.seat, not NoReactions.of(game, self.seat))
        else:
            always_ask(game, self.seat, self.seat not in game.room.always_ask)
        return []


class AbilitiesPage(Page, tag="orders_abilities"):
    title = "Abilities"

    def why_not(self, game: Game) -> str | None:
        return None if options(game, self.seat) else "you have no optional ability that I ask about."

    def ask(self, game: Game) -> Prompt:
        found = [
            Option(each.id, f"{each.label}: {setting(game, self.seat, each.id)}") for each in options(game, self.seat)
        ]
        text = (
            "Press one to change it: ask, never, always. With always, I still ask if it has several uses "
            "and I can suggest none, or if it could cost you dearly. "
            "A card from your hand can only be kept back, for this round."
        )
        return Prompt(text, found, "order")

    def choose(self, game: Game, picks: Picks) -> Steps:
        usable = picks[0] in face_up(game, self.seat) and picks[0] not in habits.COSTLY
        cycle = [ASK, NEVER, *[ALWAYS] * usable, ASK]
        set_use(game, self.seat, picks[0], cycle[cycle.index(setting(game, self.seat, picks[0])) + 1])
        return [self]
