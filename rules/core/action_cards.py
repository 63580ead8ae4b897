"""Drawing, playing and discarding action cards."""

from collections.abc import Callable
from functools import wraps

from rules import catalog
from rules.catalog.schema import ActionCard
from rules.core import decks
from rules.engine import cards, dice, frames, runner
from rules.engine.abilities import Use
from rules.engine.hooks import Permission, Value
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Effect, Rule
from rules.engine.saved import AnyStep
from rules.engine.state import Card, CardId, Game, Memory, Phase, Picks, PlanetId, Seat, Zone
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import blockquote, count, listed

KIND = ActionCard.kind
HAND_LIMIT: Value[Seat, int] = Value(lambda game, seat: 7)
MAY_SABOTAGE: Permission[Use] = Permission()  # asked about the card that is being played
# The face of a card on which this player's discards are laid, face up, in place of the discard pile.
CAUGHT_BY: Value[Seat, str] = Value(lambda game, seat: "")


def hand(game: Game, seat: Seat) -> list[Card]:
    return [card for card in cards.held(game, seat, KIND, Zone.HAND) if not card.at]


def store(game: Game, seat: Seat, card: CardId, planet: PlanetId) -> None:
    """The card lies face up on a planet's legendary card. It is played as if from the hand, but is not in `hand`."""
    cards.put(game, card, Zone.HAND, seat, planet).seen_by = sorted(game.players)


def discard_pile(game: Game) -> dict[str, list[CardId]]:
    """By face. Once the deck has run out, the discards count as shuffled into a new one."""
    deck, pile = decks.ACTION_CARDS, dict[str, list[CardId]]()
    if deck.undealt(game) or any(deck.within(game, zone) for zone in (Zone.TOP, Zone.BOTTOM)):
        for card in deck.within(game, Zone.DISCARD):
            pile.setdefault(card.face, []).append(card.id)
    return pile


class Owed(Memory, tag="owed_discards"):
    """Discards that are due however few cards a player holds. They are asked along with the hand limit."""

    by: dict[Seat, int] = {}


def surplus(game: Game, seat: Seat) -> int:
    """How many cards the player must discard."""
    held = len(hand(game, seat))
    return max(min(held, game.recall(Owed).by.get(seat, 0)), held - HAND_LIMIT(game, seat))


def is_over_limit(game: Game, seat: Seat) -> bool:
    return surplus(game, seat) > 0


def discard_played(game: Game, use: Use) -> None:
    """The cost of playing any action card. One that was stored is purged."""
    card = game.cards.get(use.card or "")
    if card and card.at:
        cards.put(game, card.id, Zone.PURGED)
    else:
        _discard(game, use.seat, use.card or "")


def _discard(game: Game, seat: Seat, id: CardId) -> Card:
    catcher = CAUGHT_BY(game, seat)
    card = cards.put(game, id, Zone.LAID if catcher else Zone.DISCARD, at=catcher)
    card.seen_by = None
    return card


def copies_played(game: Game, use: Use) -> list[Use]:
    """The player's earlier plays of the same card in the same window. A cancelled one does not count."""
    return [
        each
        for each in frames.recorded_anywhere(game, Use)
        if not each.cancelled
        if (each.seat, each.ability, each.trigger) == (use.seat, use.ability, use.trigger)
    ]


def played(
    rule: Rule,
    timing: Timing,
    kind: type[Record],
    when: Callable[[Game, Use], bool],
    offer: Callable[[Game, Use], str | Prompt],
    *,
    aim: Callable[[Game, Use], str] | None = None,
    repeats: bool = False,
    sealed: bool = False,
    id: str = "react",  # tells apart the windows of a card that has several
) -> Callable[[Effect], Effect]:
    """Offers a card from the hand in that window. `when` reads public facts only.

    `offer` says what it would do, or asks for its target, which `aim` announces. Unless it `repeats`, a player can
    play only one copy in a window.
    """

    def playable(game: Game, use: Use) -> bool:
        held = cards.held(game, use.seat, KIND, Zone.HAND)
        if all(card.at and card.face != rule.face for card in held) or is_over_limit(game, use.seat):
            return False
        return when(game, use) and (repeats or not copies_played(game, use))

    def targets(game: Game, use: Use) -> Prompt:
        found = offer(game, use)
        if isinstance(found, Prompt):
            return found
        return Prompt(f"**{rule.name}** would {found}.", [Option("", f"Play {rule.name}")])

    return rule.reaction(
        timing,
        kind,
        f"Play {rule.name}",
        id,
        when=playable,
        targets=targets,
        pays=discard_played,
        says=lambda game, use: f"plays **{rule.name}**{aim(game, use) if aim else ''}.",
        hidden=True,
        sealed=sealed,
    )


def action(
    rule: Rule,
    targets: Callable[[Game, Use], Prompt] | None = None,
    *,
    aim: Callable[[Game, Use], str] | None = None,
    useless: Callable[[Game, Use], str | None] | None = None,
) -> Callable[[Effect], Effect]:
    """A card that is played as the turn's action. `aim` announces its target; `useless` says why it can do nothing."""

    def barred(game: Game, use: Use) -> str | None:
        if is_over_limit(game, use.seat):
            return "You must first discard down to your hand limit."
        return useless(game, use) if useless else None

    def register(resolve: Effect) -> Effect:
        @wraps(resolve)
        def resolve_if_legal(game: Game, use: Use) -> Steps | None:
            """A trade or an edit can change the table while the card could be cancelled."""
            if targets and all(option.id not in use.picks for option in targets(game, use).options):
                game.tell(f"**{rule.name}** has lost its target, and does nothing.")
                return []
            return resolve(game, use)

        return listed_as(resolve_if_legal)

    listed_as = rule.action(
        rule.name,
        when=lambda game, use: not game.companion,
        barred=barred,
        targets=targets,
        pays=discard_played,
        afterwards=lambda game, use: [Discarded(use.seat, [use.card or ""])],
        says=lambda game, use: _announce(rule, aim(game, use) if aim else ""),
    )
    return register


def _announce(rule: Rule, aim: str) -> str:
    return f"plays **{rule.name}**{aim}.{blockquote(catalog.faces[rule.face].summary)}"


def discard_hand(game: Game, seat: Seat) -> Steps:
    held = [card.id for card in hand(game, seat)]
    return [Discard(seat, held)] if held else []


def at_random(game: Game, seat: Seat) -> Card | None:
    held = hand(game, seat)
    return dice.pick(game, held, "an action card at random") if held else None


def take(game: Game, seat: Seat, card: Card) -> None:
    """A card goes from another player's hand to this one's. Only the two learn which."""
    assert card.holder is not None
    game.expose("a card from a hand")
    game.tell(f"{game.name(seat)} takes an action card from {game.name(card.holder)}.")
    # This may arrive by DM, without the line above.
    told = f"The card that {game.name(seat)} takes from {game.name(card.holder)} is **{card.name}**."
    game.tell(told + blockquote(card.entry.summary), seat, card.holder)
    cards.put(game, card.id, Zone.HAND, seat)


def options(held: list[Card]) -> list[Option]:
    return [Option(card.id, card.name, card.entry.summary or "") for card in held]


class DrawActionCards(Record, tag="draw_action_cards"):
    """`drawn` is set when it applies. `then` comes before any card that answers the draw."""

    seat: Seat
    number: int
    then: list[AnyStep] = []
    drawn: list[CardId] = []

    def apply(self, game: Game) -> Steps:
        drawn = decks.ACTION_CARDS.deal(game, self.seat, self.number)
        game.tell(f"{game.name(self.seat)} draws {count(len(drawn), 'action card')}.")
        for card in drawn:
            game.tell(f"You drew **{card.name}**.{blockquote(card.entry.summary)}", self.seat)
        self.drawn = [card.id for card in drawn]
        return list(self.then)


class KeepToHandLimit(Question, tag="keep_to_hand_limit"):
    doing = "discard action cards"
    manner = Ask.PRIVATE
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        held, limit = hand(game, seat), HAND_LIMIT(game, seat)
        over = surplus(game, seat)
        why = f"You may hold {count(limit, 'action card')}" if len(held) > limit else "You drew more to choose from"
        text = f"{why}. Discard {over}."
        return Prompt(text, options(held) if over else [], "cards", over, over, [card.id for card in held[:over]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Discard(seat, picks)]

    def lapse(self, game: Game, why: str) -> Steps:
        game.recall(Owed).by.pop(self.seat, None)
        return []


class Discard(Record, tag="discard_action_cards"):
    seat: Seat
    cards: list[CardId]

    def apply(self, game: Game) -> Steps:
        game.expose("a discarded action card")
        game.recall(Owed).by.pop(self.seat, None)
        names = [_discard(game, self.seat, id).name for id in self.cards]
        game.tell(f"{game.name(self.seat)} discards {listed(names)}.")
        return [Discarded(self.seat, self.cards)]


class Discarded(Record, tag="action_cards_discarded"):
    """Cards have reached the discard pile: from a hand, or after being played as an action, cancelled or not."""

    seat: Seat
    cards: list[CardId]

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} has discarded {listed(cards.entry_of(id).name for id in self.cards)}."


def draw(seat: Seat, number: int) -> Steps:
    return [DrawActionCards(seat, number), KeepToHandLimit(seat)]


def _keep_to_limits(game: Game) -> None:
    """The limit holds however a card came to a hand. The status phase asks for its own discards."""
    if game.companion or game.phase is Phase.STATUS:
        return
    holders = [card.holder for card in cards.within(game, KIND, Zone.HAND) if not card.at]
    for seat in game.seating:
        if seat in holders and holders.count(seat) > HAND_LIMIT(game, seat):
            discard = KeepToHandLimit(seat)
            if not any(discard in track.steps for track in game.tracks):
                runner.open_track(game, seat, [discard]).committed = True


runner.CHECKS.append(_keep_to_limits)
