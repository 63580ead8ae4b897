"""Edits to the cards that lie face up before a player."""

from collections.abc import Callable

from msgspec.structs import replace

from rules import catalog
from rules.catalog.schema import Entry
from rules.commands.editing import hidden
from rules.commands.editing.draft import Draft
from rules.commands.playing import fragment_ids, named_card, read_fragments
from rules.core import decks, leaders, notes, relics, strategy, technology
from rules.engine import cards, names
from rules.engine.errors import Refused
from rules.engine.state import Card, CardId, Game, Seat, Zone

FACE_UP_KINDS = ("explorations", "leaders", "breakthroughs", "relics", "technologies")
FACE_UP = (Zone.PLAY, Zone.ATTACHED, Zone.LOCKED)


def holdable(game: Game) -> list[Entry]:
    """The cards that `/edit card` can put before a player. A companion game keeps promissory notes face up."""
    kinds = (*FACE_UP_KINDS, notes.KIND if game.companion else strategy.KIND)
    return [entry for kind in kinds for entry in catalog.shelves[kind].in_sets(game.sets)]


def face_up(game: Game, player: Seat) -> list[Card]:
    return [card for card in game.cards.values() if card.holder == player and card.zone in FACE_UP]


def _held(game: Game, player: Seat, entry: Entry) -> Card:
    card = next((card for card in face_up(game, player) if card.face == entry.face), None)
    if card is None:
        raise Refused(f"{game.name(player)} does not have {entry.name}.")
    return card


def _give_and_take(draft: Draft, add: str | None, remove: str | None, read: Callable[[str], Entry]) -> None:
    game, player = draft.game, draft.subject
    if add is not None:
        entry = read(add)
        if entry.copies == 1 and cards.held_copy(game, player, entry.face):
            raise Refused(f"{game.name(player)} already has {entry.name}.")
        id = _free_copy(game, entry, player)
        holder = game.cards[id].holder if id in game.cards and game.cards[id].zone in FACE_UP else None
        taken = "" if holder is None or holder == player else f" from {game.name(holder)}"
        draft.move(f"gains **{entry.name}**{taken}", [id], Zone.PLAY, player)
    if remove is not None:
        card = _held(game, player, read(remove))
        draft.move(f"loses **{card.name}**", [card.id], None)


def _free_copy(game: Game, entry: Entry, player: Seat) -> CardId:
    if entry.kind == technology.KIND or (entry.kind == notes.KIND and not entry.faction):
        return cards.own_copy(entry.face, player)
    copies = [cards.copy_id(entry.face, n) for n in range(entry.copies)]
    return next((id for id in copies if id not in game.cards or game.cards[id].holder is None), copies[0])


def relic(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None) -> None:
    draft = Draft(game, seat, player)
    _give_and_take(draft, add, remove, lambda t: cards.entry_of(named_card(game, t, decks.RELICS, what="relic")))
    draft.submit()


def tech(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None) -> None:
    draft, known = Draft(game, seat, player), catalog.technologies.in_sets(game.sets)
    _give_and_take(draft, add, remove, lambda typed: names.entry(typed, known, "technology"))
    draft.submit()


def fragments(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None) -> None:
    draft = Draft(game, seat, player)
    if add is not None:
        wanted = read_fragments(add)
        draft.move(f"gains {relics.describe_fragments(wanted)}", fragment_ids(game, None, wanted), Zone.PLAY, player)
    if remove is not None:
        wanted = read_fragments(remove)
        draft.move(f"loses {relics.describe_fragments(wanted)}", fragment_ids(game, player, wanted), None)
    draft.submit()


def _own_names(game: Game, player: Seat) -> dict[str, tuple[str, ...]]:
    """A player's leaders answer to their rank too, and their breakthrough to that word."""
    named = {card.face: (card.name,) for card in face_up(game, player)}
    ranks = {c.face: (c.name, leaders.rank(c)) for c in face_up(game, player) if c.entry.kind == leaders.KIND}
    faction = game.players[player].faction
    own = (each for each in catalog.breakthroughs.in_sets(game.sets) if faction and each.faction == faction)
    return {**named, **ranks, **{each.face: (each.name, each.noun) for each in own}}


def _identify(game: Game, player: Seat, typed: str, *, held: bool) -> str:
    """The face of a face-up card, or the key of a hidden one. With `held`, a few letters mean what they have."""
    own, secret = _own_names(game, player), hidden.named(game)
    if held and len(found := names.matches(typed, own)) == 1:
        everything_else = names.matches(typed, secret)
        if not any(names.words(typed) == names.words(secret[key][0]) for key in everything_else):
            return found[0]
    every = {entry.face: (entry.name, entry.id) for entry in holdable(game)}
    shown = {face: known for face, known in own.items() if not hidden.is_kept(game, catalog.faces[face])}
    named = {**every, **shown, **secret}
    return typed if typed in named else names.find(typed, named, "card that a player can hold")


def card(
    game: Game,
    seat: Seat,
    player: Seat,
    add: str | None = None,
    remove: str | None = None,
    exhaust: str | None = None,
    ready: str | None = None,
    *,
    source: str | None = None,
    draw: str | None = None,
    unlock: str | None = None,
    purge: str | None = None,
) -> None:
    asked = {"add": add, "remove": remove, "purge": purge, "exhaust": exhaust, "ready": ready, "unlock": unlock}
    keys = {verb: _identify(game, player, typed, held=verb != "add") for verb, typed in asked.items() if typed}
    unseen = [verb for verb in ("add", "remove", "purge") if verb in keys and hidden.is_key(game, keys[verb])]
    if (unseen or draw) and len(keys) + bool(draw) > 1:
        raise Refused("A card in a hand needs an edit of its own.")
    if draw:
        return hidden.draw(game, seat, player, draw)
    if unseen:
        return hidden.transfer(game, seat, player, unseen[0], keys[unseen[0]], source)
    if any(hidden.is_key(game, key) for key in keys.values()):
        raise Refused("Only a card that lies face up can be exhausted, readied or unlocked.")
    draft = Draft(game, seat, player)
    _give_and_take(draft, keys.pop("add", None), keys.pop("remove", None), catalog.faces.__getitem__)
    for verb, face in keys.items():
        _turn(draft, verb, draft.patch.cards.get(face) or _held(game, player, catalog.faces[face]))
    return draft.submit()


def _turn(draft: Draft, verb: str, card: Card) -> None:
    if verb == "purge":
        # A technology that is anywhere but in its deck counts as owned.
        draft.move(f"purges **{card.name}**", [card.id], None if card.entry.kind == technology.KIND else Zone.PURGED)
        return
    if (card.zone is Zone.LOCKED) != (verb == "unlock"):
        raise Refused(f"{card.name} is {'not' if verb == 'unlock' else 'still'} locked.")
    draft.said.append(f"{'readies' if verb == 'ready' else f'{verb}s'} **{card.name}**")
    changed = replace(card, zone=Zone.PLAY) if verb == "unlock" else replace(card, exhausted=verb == "exhaust")
    draft.patch.cards[card.id] = changed
