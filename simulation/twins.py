"""A twin of a game differs from it only in what one viewer may not know."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from random import Random

import msgspec

from rules.commands.moves import Play
from rules.commands.standing import Typed, give
from rules.core import decks, goods, notes, objectives
from rules.core.agenda import sitting
from rules.engine import answers, cards, runner, snapshots
from rules.engine.errors import Refused
from rules.engine.move import Move
from rules.engine.plans import Together
from rules.engine.runner import Asked
from rules.engine.state import Card, CardId, Game, Plan, Seat, Zone
from rules.factions.firmament import plotting
from simulation import players
from simulation.ordering import Orderer
from simulation.sight import Sight

MOST_ANSWERS = 8  # in making a plan anew


@dataclass(frozen=True)
class Blind:
    """Whose knowledge is kept. The `actor` is about to move, so their plans and orders are kept too."""

    viewer: Seat | None
    actor: Seat | None
    chance: Random

    def others(self, game: Game) -> list[Seat]:
        return [seat for seat in game.seating if seat not in (self.viewer, self.actor)]


def knows(game: Game, viewer: Seat | None, card: Card) -> bool:
    if card.seen_by is None or viewer in card.seen_by or set(game.players) <= set(card.seen_by):
        return True
    is_secret = card.holder is not None and card.entry.kind == objectives.KIND
    return is_secret and bool(objectives.SECRETS_SHOWN(game, card.holder or 0))


def known(game: Game, viewer: Seat | None) -> set[tuple[CardId, Zone, Seat | None]]:
    return {(card.id, card.zone, card.holder) for card in game.cards.values() if knows(game, viewer, card)}


def _unknown(game: Game, blind: Blind, among: Collection[CardId], *zones: Zone) -> list[Card]:
    """A card that a pending step names is left alone, since the step would have to change with it."""
    pending = msgspec.json.encode(game.all_tracks).decode()
    found = (card for card in game.cards.values() if card.zone in zones and card.id in among)
    return [card for card in found if not knows(game, blind.viewer, card) and card.face not in pending]


def _rename(game: Game, ids: dict[CardId, CardId]) -> bool:
    for card in game.cards.values():
        card.id = ids.get(card.id, card.id)
    game.cards = {card.id: card for card in game.cards.values()}
    vars(game).pop("index", None)
    return any(old != new for old, new in ids.items())


def _redeal(game: Game, blind: Blind, among: Collection[decks.Deck], *zones: Zone) -> bool:
    ids: dict[CardId, CardId] = {}
    for deck in among:
        unknown = _unknown(game, blind, set(deck.cards(game)), *zones)
        # The actor keeps some cards, or their move could seldom be made in both games.
        slots = [card.id for card in unknown if blind.actor != card.holder or blind.chance.random() < 0.7]
        ids |= dict(zip(slots, blind.chance.sample([*slots, *deck.undealt(game)], len(slots)), strict=True))
    return _rename(game, ids)


def _hands(game: Game, blind: Blind) -> bool:
    return _redeal(game, blind, (decks.ACTION_CARDS, decks.SECRETS), Zone.HAND)


def _decks(game: Game, blind: Blind) -> bool:
    return _redeal(game, blind, decks.DECKS.values(), Zone.TOP, Zone.BOTTOM, Zone.LAID)


def _notes(game: Game, blind: Blind) -> bool:
    """Two notes change places, if the table could believe it."""
    trails = game.recall(notes.Travels).reached
    held = _unknown(game, blind, [card.id for card in cards.within(game, notes.KIND, Zone.HAND)], Zone.HAND)

    def fits(card: Card, place: Card) -> bool:
        return place.holder in (notes.owner(game, card), *trails.get(card.id, ()))

    pairs = [(a.id, b.id) for a in held for b in held if a.holder != b.holder and fits(a, b) and fits(b, a)]
    if not pairs:
        return False
    first, second = blind.chance.choice(pairs)
    return _rename(game, {first: second, second: first})


def _plots(game: Game, blind: Blind) -> bool:
    others = (seat for seat in game.seating if seat != blind.viewer)
    laid = [plot for seat in others for plot in plotting.of(game, seat) if plot.face not in game.cards]
    faces = [plot.face for plot in laid]
    for plot, face in zip(laid, blind.chance.sample([*faces, *plotting.unused(game)], len(laid)), strict=True):
        plot.face = face
    return faces != [plot.face for plot in laid]


def _ballots(game: Game, blind: Blind) -> bool:
    """The others spent nothing on the secret ballots that have been counted."""
    others, unseen, votes = blind.others(game), game.recall(goods.Unseen), game.recall(sitting.Sitting).spent
    spent = [id for id in unseen.spent if id in game.planets and game.planets[id].controller in others]
    unseen.spent = [id for id in unseen.spent if id not in spent]
    for seat in others if spent else ():
        votes.pop(seat, None)
    return bool(spent)


def _seed(game: Game, blind: Blind) -> bool:
    game.room.seed = blind.chance.randbytes(len(game.room.seed))
    return True


def _quietly(game: Game, seat: Seat, command: Callable[[Game], None]) -> None:
    game.move = Move()
    Play(game, seat, game.room.now + game.room.stopped, command).finish()


def _orders(game: Game, blind: Blind) -> bool:
    """Each other player has no orders, or has thought them over afresh."""
    before = msgspec.json.encode(game.room.orders)
    for seat in blind.others(game):
        typed = Orderer(blind.chance.getrandbits(32)).think(game, seat) if blind.chance.random() < 0.3 else None
        if typed is None:
            game.room.orders.pop(seat, None)
            continue
        copy = snapshots.load(snapshots.save(game))
        try:
            _order(copy, seat, typed)
        except Refused:
            continue
        game.room.orders[seat] = copy.room.orders.get(seat, [])
    return msgspec.json.encode(game.room.orders) != before


def _order(game: Game, seat: Seat, typed: Typed) -> None:
    _quietly(game, seat, lambda game: give(game, seat, typed))


def _plan(game: Game, asked: Asked) -> Plan:
    return game.room.plans.get(asked.track.serial, {}).get(asked.seat) or Plan()


def _plans(game: Game, blind: Blind) -> bool:
    """One other player answers anew. Who has cast their plan is public, except in a sealed window."""
    among = [
        asked
        for asked in runner.questions(game)
        if asked.seat in blind.others(game) and isinstance(asked.track.steps[-1], Together)
        if not _plan(game, asked).ordered and not game.has_caretaker(asked.seat)
    ]
    if not among:
        return False
    first = blind.chance.choice(among)
    game.move.track = first.track
    was, sealed, table = _plan(game, first), first.track.steps[-1].unnamed(game), game.table()
    copy = snapshots.load(snapshots.save(game))
    for _ in range(MOST_ANSWERS):
        asked = next(each for each in answers.open_to(copy, first.seat) if each.track.serial == first.track.serial)
        _answer_anyhow(copy, asked, blind.chance)
        if copy.table() != table:  # it was the last answer, and the plans have been played
            return False
        if (plan := _plan(copy, asked)) != was and (sealed == "reactions" or plan.cast == was.cast):
            game.room = copy.room
            return True
    return False


def _answer_anyhow(game: Game, asked: Asked, chance: Random) -> None:
    picks = players.choose(chance, answers.prompt_of(game, asked), Sight(game, asked.seat))
    _quietly(game, asked.seat, lambda game: answers.answer(game, asked.seat, asked.id, picks))


# Each changes one kind of secret, and says whether there was any to change. Beside it is how often it is tried.
DISGUISES: dict[str, tuple[Callable[[Game, Blind], bool], float]] = {
    "plans": (_plans, 0.6),
    "ballots": (_ballots, 0.7),
    "orders": (_orders, 0.3),
    "hands": (_hands, 0.8),
    "notes": (_notes, 0.7),
    "decks": (_decks, 0.4),
    "plots": (_plots, 0.7),
    "seed": (_seed, 0.15),
}


def make(saved: bytes, blind: Blind) -> tuple[bytes, list[str]]:
    """The twin, and the kinds of secret in which it differs."""
    twin = snapshots.load(saved)
    kinds = [
        kind for kind, (change, share) in DISGUISES.items() if blind.chance.random() < share and change(twin, blind)
    ]
    return snapshots.save(twin), kinds
