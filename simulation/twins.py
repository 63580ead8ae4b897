"""A twin of a game differs from it only in what one viewer may not know."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import combinations
from random import Random

import msgspec

from rules import catalog
from rules.commands import trading
from rules.commands.moves import Play
from rules.commands.standing import Typed, give
from rules.core import decks, galaxy, goods, map_building, notes, objectives, units
from rules.core.agenda import counting, sitting
from rules.core.agenda import motion as motions
from rules.core.tactical import course
from rules.core.trade import exchange, offers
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
ACTOR_LOSES = 0.7  # of their hand; they keep the rest, or their move could seldom be made in both games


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
    """A card that a pending step or a memory names is left alone, since that would have to change with it."""
    kept = [memory for memory in game.memories if not isinstance(memory, notes.Travels)]
    pending = msgspec.json.encode([game.all_tracks, kept]).decode()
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
        slots = [card.id for card in unknown if blind.actor != card.holder or blind.chance.random() < ACTOR_LOSES]
        ids |= dict(zip(slots, blind.chance.sample([*slots, *deck.undealt(game)], len(slots)), strict=True))
    return _rename(game, ids)


def _action_cards(game: Game, blind: Blind) -> bool:
    return _redeal(game, blind, [decks.ACTION_CARDS], Zone.HAND)


def _secret_objectives(game: Game, blind: Blind) -> bool:
    return _redeal(game, blind, [decks.SECRETS], Zone.HAND)


def _stacked_cards(game: Game, blind: Blind) -> bool:
    return _redeal(game, blind, decks.DECKS.values(), Zone.TOP, Zone.BOTTOM)


def _face_down_cards(game: Game, blind: Blind) -> bool:
    return _redeal(game, blind, decks.DECKS.values(), Zone.LAID)


def _agendas_in_hand(game: Game, blind: Blind) -> bool:
    """Those that a player is looking at. The table is told what a hidden agenda elects, so that stays."""
    left, ids = decks.AGENDAS.undealt(game), dict[CardId, CardId]()
    for card in decks.AGENDAS.within(game, Zone.DRAWN):
        elects = catalog.agendas[cards.id_of(card.id)].elects
        alike = [id for id in left if catalog.agendas[cards.id_of(id)].elects == elects and id not in ids.values()]
        if alike and not knows(game, blind.viewer, card):
            ids[card.id] = blind.chance.choice(alike)
    if not ids:
        return False
    data = msgspec.msgpack.decode(snapshots.save(game))
    data["tracks"] = _renamed(data["tracks"], ids)
    game.tracks = snapshots.load(msgspec.msgpack.encode(data)).tracks
    return _rename(game, ids)


def _renamed(data: object, ids: dict[CardId, CardId]) -> object:
    if isinstance(data, dict):
        return {key: _renamed(value, ids) for key, value in data.items()}
    if isinstance(data, list):
        return [_renamed(each, ids) for each in data]
    return ids.get(data, data) if isinstance(data, str) else data


def _tiles(game: Game, blind: Blind) -> bool:
    """Tiles that are yet to be placed change with others of their colour, in hands or in the box."""
    building = game.recall(map_building.Building)
    chosen = [step.tile for track in game.tracks for step in track.steps if isinstance(step, map_building.ChooseSpace)]
    dealt = {*building.extras, *(tile for hand in building.hands.values() for tile in hand)}
    hidden = [tile for seat in building.hands if seat != blind.viewer for tile in map_building.hand(game, seat)]
    own = [] if blind.actor is None else map_building.hand(game, blind.actor)
    swaps: dict[str, str] = {}
    for back in ("blue", "red") if hidden else ():
        slots = [tile for tile in hidden if catalog.tiles[tile].back == back and tile not in chosen]
        slots = [tile for tile in slots if tile not in own or blind.chance.random() < ACTOR_LOSES]
        boxed = [tile for tile in galaxy.unused_tiles(game, back) if tile not in dealt]
        swaps |= dict(zip(slots, blind.chance.sample([*slots, *boxed], len(slots)), strict=True))
    building.hands = {seat: [swaps.get(tile, tile) for tile in hand] for seat, hand in building.hands.items()}
    return any(old != new for old, new in swaps.items())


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


def _votes_spent(game: Game, blind: Blind) -> bool:
    """The others spent nothing on the secret ballots that have been counted."""
    others, unseen, votes = blind.others(game), game.recall(goods.Unseen), game.recall(sitting.Sitting).spent
    spent = [id for id in unseen.spent if id in game.planets and game.planets[id].controller in others]
    unseen.spent = [id for id in unseen.spent if id not in spent]
    return bool(sum(votes.pop(seat, 0) for seat in others) or spent)


def _ballots(game: Game, blind: Blind) -> bool:
    """Two players cast each other's secret ballots, so that the totals stay. The speaker has seen them."""
    motion = motions.current(game)
    if not (motion and motion.secret and motion.counted) or blind.viewer == motions.chair(game):
        return False
    ballots, totals = motion.ballots, counting.tally(game, motion)
    plain = [seat for seat in blind.others(game) if seat in ballots and not ballots[seat].extra]
    plain = [seat for seat in plain if not motions.VOTES_FIRST(game, seat)]
    pairs = [(a, b) for a, b in combinations(plain, 2) if ballots[a].outcome != ballots[b].outcome]
    if not pairs:
        return False
    a, b = blind.chance.choice(pairs)
    motion.ballots = ballots | {a: ballots[b], b: ballots[a]}
    if counting.tally(game, motion) != totals:
        motion.ballots = ballots
    return motion.ballots is not ballots


def _course(game: Game, blind: Blind) -> bool:
    """The active player has typed their move ahead, with a landing on the first planet."""
    seat, system = game.active, game.active_system
    if seat is None or system not in game.systems or seat not in blind.others(game):
        return False
    planned, there = course.of(game, seat, system), galaxy.planets_in(game, game.systems[system])
    troops = [unit.id for unit in units.at(game, system, seat) if unit.model in units.GROUND_FORCES and not unit.planet]
    landings = {planet.id: troops for planet in there[:1] if troops}
    course.set_out(game, msgspec.structs.replace(planned, seat=seat, system=system, landings=landings))
    return landings != planned.landings


def _seed(game: Game, blind: Blind) -> bool:
    game.room.seed = blind.chance.randbytes(len(game.room.seed))
    return True


def _quietly(game: Game, seat: Seat, command: Callable[[Game], None]) -> None:
    game.move = Move()
    Play(game, seat, game.room.now + game.room.stopped, command).finish()


def _beside_the_game(game: Game, seat: Seat, command: Callable[[Game], None]) -> bool:
    """Give a command, if it is allowed and leaves the table as it is."""
    copy = snapshots.load(snapshots.save(game))
    try:
        _quietly(copy, seat, command)
    except Refused:
        return False
    if copy.table() != game.table():
        return False
    game.room = copy.room
    return True


def _trades(game: Game, blind: Blind) -> bool:
    """The offers and the fees between other players are gone, or if there are none, one is made."""
    others, fees = blind.others(game), game.recall(exchange.Fees)
    theirs = [each for seat in others for each in offers.involving(game, seat) if set(each.deal.pair) <= set(others)]
    due = [deal for deal in fees.due if set(deal.pair) <= set(others)]
    if theirs or due:
        game.room.asides = [track for track in game.room.asides if track.steps[-1] not in theirs]
        fees.due = [deal for deal in fees.due if deal not in due]
        return True
    if len(others) < 2:
        return False
    seat, other = blind.chance.sample(others, 2)
    return _beside_the_game(game, seat, lambda game: trading.trade(game, seat, other, "1 debt"))


def _drafts(game: Game, blind: Blind) -> bool:
    """Another player has opened their orders, or is drafting an offer, perhaps to the viewer."""
    if not (others := blind.others(game)):
        return False
    seat = blind.chance.choice(others)
    other = blind.chance.choice(game.clockwise(seat)[1:])
    if game.companion or blind.chance.random() < 0.5:
        return _beside_the_game(game, seat, lambda game: give(game, seat, Typed()))
    return _beside_the_game(game, seat, lambda game: trading.trade(game, seat, other))


def _baskets(game: Game, blind: Blind) -> bool:
    """Another player has ticked something in a list, and not yet sent it."""
    among = [asked for asked in runner.questions(game) if asked.seat in blind.others(game)]
    for asked in blind.chance.sample(among, min(1, len(among))):
        if options := answers.prompt_of(game, asked).options:
            answers.basket(game, asked.seat, asked.id).append(options[0].id)
            return True
    return False


def _orders(game: Game, blind: Blind) -> bool:
    """Each other player has no orders, or has thought them over afresh."""
    before = msgspec.json.encode([game.room.orders, game.room.always_ask])
    for seat in blind.others(game):
        if blind.chance.random() < 0.1:
            game.room.always_ask = sorted({*game.room.always_ask} ^ {seat})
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
    return msgspec.json.encode([game.room.orders, game.room.always_ask]) != before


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
    "trades": (_trades, 0.3),
    "drafts": (_drafts, 0.1),
    "orders": (_orders, 0.3),
    "baskets": (_baskets, 0.2),
    "typed moves": (_course, 0.3),
    "ballots": (_ballots, 0.8),
    "votes spent": (_votes_spent, 0.7),
    "action cards": (_action_cards, 0.8),
    "secret objectives": (_secret_objectives, 0.8),
    "notes": (_notes, 0.7),
    "stacked cards": (_stacked_cards, 0.4),
    "face-down cards": (_face_down_cards, 0.4),
    "agendas in hand": (_agendas_in_hand, 0.8),
    "plots": (_plots, 0.7),
    "tiles": (_tiles, 0.9),
    "seed": (_seed, 0.15),
}


def make(saved: bytes, blind: Blind) -> tuple[bytes, list[str]]:
    """The twin, and the kinds of secret in which it differs."""
    twin = snapshots.load(saved)
    kinds = [
        kind for kind, (change, share) in DISGUISES.items() if blind.chance.random() < share and change(twin, blind)
    ]
    return snapshots.save(twin), kinds
