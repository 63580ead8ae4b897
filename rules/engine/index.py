"""Which cards a game has, so that looking for a few does not mean reading them all.

A card that arrives anywhere stands last in `Game.cards`, so what is worked out here holds for as long as the last card
does. Some cards may have gone back to a deck since.
"""

from collections import defaultdict
from functools import cache, lru_cache

from rules.engine.state import Card, CardId, Game, Seat, Zone

Faces = tuple[str, ...] | frozenset[str]


@cache
def face_of(card: CardId) -> str:
    return card.partition("#")[0]


class Index:
    """It knows ids alone, so games with the same cards share one."""

    def __init__(self, ids: tuple[CardId, ...]) -> None:
        self._places: dict[str, list[tuple[int, CardId]]] = {}
        self.of_kind: dict[str, list[CardId]] = {}
        self._found: dict[Faces, list[CardId]] = {}
        for place, id in enumerate(ids):
            self._places.setdefault(face_of(id), []).append((place, id))
            self.of_kind.setdefault(id.partition(":")[0], []).append(id)

    def with_faces(self, faces: Faces) -> list[CardId]:
        """In the order in which they arrived."""
        if (found := self._found.get(faces)) is None:
            places = (place for face in faces for place in self._places.get(face, ()))
            found = self._found[faces] = [id for _, id in sorted(places)]
        return found


_shared = lru_cache(maxsize=256)(Index)


class _Known:
    """What holds in one game until the next card arrives."""

    def __init__(self, game: Game, last: Card | None) -> None:
        self.last, self.index = last, _shared(tuple(game.cards))
        self.places: dict[tuple[Zone, Seat | None], set[CardId]] = defaultdict(set)


def _known(game: Game) -> _Known:
    last = next(reversed(game.cards.values()), None)
    known: _Known | None = game.__dict__.get("index")
    if known is None or known.last is not last:
        known = game.__dict__["index"] = _Known(game, last)
    return known


def forget(game: Game) -> None:
    """For an edit, which moves a card without its arriving last."""
    game.__dict__.pop("index", None)


def ids_with(game: Game, faces: Faces) -> list[CardId]:
    return _known(game).index.with_faces(faces)


def of_kind(game: Game, kind: str) -> list[Card]:
    return list(filter(None, map(game.cards.get, _known(game).index.of_kind.get(kind, ()))))


def with_faces(game: Game, faces: Faces) -> list[Card]:
    ids = ids_with(game, faces)
    return list(filter(None, map(game.cards.get, ids))) if ids else []


def ids_in(game: Game, zone: Zone, holder: Seat | None) -> set[CardId]:
    """Who had what when the last card arrived."""
    places = _known(game).places
    if not places:
        for card in game.cards.values():
            places[card.zone, card.holder].add(card.id)
    return places[zone, holder]
