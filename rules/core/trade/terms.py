"""What each side of a deal puts in, whether they can, and how to say it."""

from collections import Counter

from msgspec import field

from rules import catalog
from rules.core import action_cards, capture, notes, objectives, planets, relics, technology, units
from rules.core.goods import COMMODITY_VALUE, commodity_room
from rules.core.trade import debts, replenishing
from rules.core.trade.timing import Pair
from rules.engine import cards
from rules.engine.abilities import ACTIONS, MAY_USE, Use
from rules.engine.hooks import Value
from rules.engine.state import CardId, Data, Game, Phase, PlanetId, Seat, Zone
from rules.engine.words import count, listed

SHARES_TECHNOLOGY: Value[Pair, bool] = Value(lambda game, pair: False)
TRADABLE_PLANETS: Value[Seat, tuple[PlanetId, ...]] = Value(lambda game, seat: ())  # in an agenda phase
PLANETS_ANY_TIME: Value[Seat, tuple[PlanetId, ...]] = Value(lambda game, seat: ())  # of those, in any phase
PLANET = "planet/"  # before its id, among the things to trade
CAPTIVE = "captive/"  # before a model, likewise
TRADABLE_RELICS: set[str] = set()  # faces; a relic that says so adds its own
MENU = "trade"
# By face, the kinds of card that an action card lets into the deal that it is played in. It has one action, on `MENU`.
OPENERS: dict[str, tuple[str, ...]] = {}
HAND_KINDS = {action_cards.KIND: "action card", objectives.KIND: "secret objective"}


class Terms(Data):
    """One player's side of a deal."""

    goods: int = 0
    commodities: int = 0
    fragments: dict[str, int] = {}
    notes: list[CardId] = []
    relics: list[CardId] = []
    planets: list[PlanetId] = []
    captives: dict[str, int] = {}  # by model, captured pieces that go back to the other player
    debt: int = 0  # they will owe this much more
    forgiven: int = 0  # of what the other owes them
    replenish: bool = False  # the other replenishes for free when they play their strategy card
    technologies: list[str] = []  # faces; the other gains their own copy of each
    hand: list[str] = []  # the faces of action cards and secret objectives, one for each copy
    plays: str = ""  # one of `OPENERS`, which stays in the hand unless the deal is carried out

    def from_hand(self, kind: str) -> list[str]:
        return [face for face in self.hand if catalog.faces[face].kind == kind]

    @property
    def tangible(self) -> bool:
        """Whether anything changes hands, which takes a transaction."""
        held = self.fragments or self.notes or self.relics or self.technologies or self.planets or self.hand
        return bool(self.goods or self.commodities or self.captives or held)

    @property
    def empty(self) -> bool:
        return self == Terms()


class Deal(Data):
    """`seat` proposes to give `gives` to `other`, and to get `gets`."""

    seat: Seat
    other: Seat
    gives: Terms = field(default_factory=Terms)
    gets: Terms = field(default_factory=Terms)

    @property
    def pair(self) -> Pair:
        return self.seat, self.other

    @property
    def sides(self) -> list[tuple[Seat, Seat, Terms]]:
        """Each giver, with the receiver and what is given."""
        return [(self.seat, self.other, self.gives), (self.other, self.seat, self.gets)]

    @property
    def tangible(self) -> bool:
        return self.gives.tangible or self.gets.tangible

    @property
    def empty(self) -> bool:
        return self.gives.empty and self.gets.empty

    @property
    def replenisher(self) -> Pair | None:
        """Who grants a free replenish, and to whom."""
        return next(((giver, receiver) for giver, receiver, terms in self.sides if terms.replenish), None)

    def partner(self, seat: Seat) -> Seat:
        return self.other if seat == self.seat else self.seat


def _opened(game: Game, deal: Deal) -> tuple[str, ...]:
    return (*OPENERS.get(deal.gives.plays, ()), *OPENERS.get(deal.gets.plays, ()))


ALSO_TRADED: Value[Deal, tuple[str, ...]] = Value(_opened)  # of the kinds relic, action card and objective


def opener(seat: Seat, card: CardId) -> Use:
    return Use(seat, ACTIONS[cards.face_of(card)][0].id, card)


def openers_in(game: Game) -> list[str]:
    return [face for face in OPENERS if catalog.faces[face].set in game.sets]


def in_hand(game: Game, seat: Seat, kind: str) -> list[str]:
    return sorted(card.face for card in cards.held(game, seat, kind, Zone.HAND))


def commodities(number: int) -> str:
    return count(number, "commodity", "commodities")


def handed_over(game: Game, terms: Terms, receiver: Seat, *, public: bool = False) -> list[str]:
    """The things that change hands. In public, only a note that goes face up is named."""
    named = [id for id in terms.notes if not public or notes.goes_face_up(game, id, receiver)]
    unnamed = len(terms.notes) - len(named)
    return [
        *[count(terms.goods, "trade good")] * bool(terms.goods),
        *[commodities(terms.commodities)] * bool(terms.commodities),
        *[relics.describe_fragments(terms.fragments)] * bool(terms.fragments),
        *(f"**{cards.entry_of(id).name}**" for id in terms.relics),
        *(f"**{planets.name(game, game.planets[id])}**" for id in terms.planets if id in game.planets),
        *(f"{n} captured {units.name(model, n)}" for model, n in terms.captives.items()),
        *(f"a copy of **{catalog.faces[face].name}**" for face in terms.technologies),
        *(f"**{notes.title(game, id)}**" for id in named),
        *[count(unnamed, "promissory note")] * bool(unnamed),
        *(f"**{catalog.faces[face].name}**" for face in terms.hand if not public),
        *(
            count(number, noun)
            for kind, noun in HAND_KINDS.items()
            if public and (number := len(terms.from_hand(kind)))
        ),
    ]


def describe(game: Game, deal: Deal) -> str:
    """All the terms, for the two players alone, to follow a line."""
    lines = []
    for giver, receiver, terms in deal.sides:
        parts = handed_over(game, terms, receiver)
        parts += ["a free replenish"] * terms.replenish
        parts += [f"a promise of {count(terms.debt, 'trade good')} (a debt, not binding)"] * bool(terms.debt)
        parts += [f"{terms.forgiven} off what {game.name(receiver)} owes"] * bool(terms.forgiven)
        plays = f"plays **{catalog.faces[terms.plays].name}**, and " if terms.plays else ""
        lines.append(f"\n> {game.name(giver)} {plays}gives {listed(parts) or 'nothing'}.")
    return "".join(lines)


def commodities_to_give(game: Game, deal: Deal, seat: Seat) -> int:
    """A fee for a replenish is paid after it."""
    replenished = deal.replenisher and deal.replenisher[1] == seat
    to_come = commodity_room(game, seat, COMMODITY_VALUE(game, seat)) if replenished else 0
    return game.players[seat].commodities + to_come


def tradable_relics(game: Game, deal: Deal, seat: Seat) -> list[CardId]:
    """One that is attached to a planet goes only with the planet."""
    held = cards.held(game, seat, relics.KIND, Zone.PLAY)
    return [card.id for card in held if card.face in TRADABLE_RELICS or relics.KIND in ALSO_TRADED(game, deal)]


def _not_traded(game: Game, what: str, kind: str) -> str:
    keys = listed((catalog.faces[face].name for face in openers_in(game) if kind in OPENERS[face]), "or")
    return f"{what} cannot be traded{f' unless one of you plays {keys} in the deal' * bool(keys)}."


def why_not_share(game: Game, giver: Seat, receiver: Seat, face: str) -> str | None:
    card = catalog.technologies[cards.id_of(face)]
    if not SHARES_TECHNOLOGY(game, (giver, receiver)):
        return "technology cannot be traded in this game."
    if card.faction:
        return f"{card.name} is a faction technology, so it cannot be shared."
    if not technology.owns(game, giver, face):
        return f"{game.name(giver)} does not own {card.name}."
    if technology.owns(game, receiver, face):
        return f"{game.name(receiver)} already owns {card.name}."
    if card not in technology.deck(game, receiver):
        return f"{game.name(receiver)} cannot gain {card.name}, as their faction has its own such unit."
    return None


def shareable(game: Game, giver: Seat, receiver: Seat) -> list[str]:
    return [each.face for each in technology.owned(game, giver) if not why_not_share(game, giver, receiver, each.face)]


def shortfall(game: Game, deal: Deal, hands: tuple[Seat, ...]) -> str | None:
    """Why the deal cannot be met as things stand. It looks into the `hands` given, and otherwise at public facts."""
    for giver, receiver, terms in deal.sides:
        name, held = game.name(giver), relics.fragments(game, giver) if terms.fragments else {}
        if terms.goods > game.players[giver].goods:
            return f"{name} has {count(game.players[giver].goods, 'trade good')}, not {terms.goods}."
        if terms.commodities > (have := commodities_to_give(game, deal, giver)):
            return f"{name} has {commodities(have)} to give, not {terms.commodities}."
        if any(number > held.get(kind, 0) for kind, number in terms.fragments.items()):
            return f"{name} does not have {relics.describe_fragments(terms.fragments)}."
        for model in Counter(terms.captives) - capture.owed(game, giver, receiver) if terms.captives else ():
            wanted = units.describe([model] * terms.captives[model])
            return f"{name} has not captured {wanted} of {game.name(receiver)}."
        for id in terms.relics:
            if id not in tradable_relics(game, deal, giver):
                relic = cards.entry_of(id).name
                if id in TRADABLE_RELICS or relics.KIND in ALSO_TRADED(game, deal):
                    return f"{name} does not have {relic} in their play area."
                return _not_traded(game, relic, relics.KIND)
        if (terms.hand or terms.plays) and (why_not := _lacks_cards(game, deal, giver, terms, look=giver in hands)):
            return why_not
        if terms.planets and not set(terms.planets) <= set(TRADABLE_PLANETS(game, giver)):
            return f"{name} does not have that planet to trade."
        if terms.planets and game.phase is not Phase.AGENDA and set(terms.planets) - set(PLANETS_ANY_TIME(game, giver)):
            return "a planet can be traded only in the agenda phase."
        for face in terms.technologies:
            if why_not := why_not_share(game, giver, receiver, face):
                return why_not
        if len(terms.notes) > 1:
            return "a transaction takes at most 1 promissory note each way."
        for id in terms.notes:
            if barred := notes.MAY_RECEIVE.forbidden_by(game, (id, receiver)):
                return f"{game.name(receiver)} cannot be given {notes.title(game, id)} ({barred})."
            if why_not := _lacks_note(game, giver, id, look=giver in hands):
                return why_not
        if terms.forgiven > (owed := debts.owed(game, receiver, giver)):
            return f"{game.name(receiver)} owes {name} {owed or 'nothing'}."
        if terms.replenish and not replenishing.can_grant(game, giver, receiver):
            return f"{name} has no free replenish to give: that takes the Trade card, before it has been resolved."
    return None


def _lacks_note(game: Game, seat: Seat, id: CardId, *, look: bool) -> str | None:
    if not notes.is_hidden(game, id):
        return f"{notes.title(game, id)} is in nobody's hand, and a note in a play area cannot be traded."
    if look and not notes.in_hand(game, seat, id):
        return f"{game.name(seat)} does not have {notes.title(game, id)} in hand."
    return None


def _lacks_cards(game: Game, deal: Deal, seat: Seat, terms: Terms, *, look: bool) -> str | None:
    name = game.name(seat)
    for kind, noun in HAND_KINDS.items():
        wanted, held = terms.from_hand(kind), in_hand(game, seat, kind)
        if wanted and kind not in ALSO_TRADED(game, deal):
            return _not_traded(game, f"{noun}s", kind)
        wanted += [terms.plays] * bool(terms.plays and kind == action_cards.KIND)
        if len(wanted) > len(held):
            return f"{name} holds {count(len(held), noun)}, not {len(wanted)}."
        if wanted and kind == action_cards.KIND and action_cards.is_over_limit(game, seat):
            return f"{name} must first discard down to their hand limit."
        for face in Counter(wanted) - Counter(held) if look else ():
            return f"{name} does not have {'enough of ' * (face in held)}{catalog.faces[face].name} in hand."
    if not terms.plays:
        return None
    if barred := MAY_USE.forbidden_by(game, opener(seat, terms.plays)):
        return f"{barred} forbids {name} to play {catalog.faces[terms.plays].name} now."
    needed = any(side.hand or set(side.relics) - TRADABLE_RELICS for *_, side in deal.sides)
    return None if needed else f"nothing in it needs {catalog.faces[terms.plays].name}."
