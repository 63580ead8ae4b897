"""Which cards a game has, so that looking for a few does not mean reading them all.

An index knows ids alone, and says nothing of where a card is now. Games with the same cards share one.
"""

from collections import defaultdict
from functools import cache, lru_cache

from rules.engine.state import Card, CardId, Game, Seat, Zone

Faces = tuple[str, ...] | frozenset[str]


@cache
def face_of(card: CardId) -> str:
    return card.partition("#")[0]


class Index:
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


def of(game: Game) -> Index:
    """A card that arrives stands last, so the index holds for as long as the last card does. Some may have left."""
    last = next(reversed(game.cards.values()), None)
    kept: tuple[Card | None, Index] | None = game.__dict__.get("index")
    if kept is None or kept[0] is not last:
        kept = game.__dict__["index"] = last, _shared(tuple(game.cards))
    return kept[1]


def of_kind(game: Game, kind: str) -> list[Card]:
    return list(filter(None, map(game.cards.get, of(game).of_kind.get(kind, ()))))


def with_faces(game: Game, faces: Faces) -> list[Card]:
    ids = of(game).with_faces(faces)
    return list(filter(None, map(game.cards.get, ids))) if ids else []


def ids_in(game: Game, zone: Zone, holder: Seat | None) -> set[CardId]:
    """Who has what, as it was when the last card arrived anywhere. Some may since have gone back to a deck."""
    last = next(reversed(game.cards.values()), None)
    kept: tuple[Card | None, dict[tuple[Zone, Seat | None], set[CardId]]] | None = game.__dict__.get("places")
    if kept is None or kept[0] is not last:
        places = defaultdict[tuple[Zone, Seat | None], set[CardId]](set)
        for card in game.cards.values():
            places[card.zone, card.holder].add(card.id)
        kept = game.__dict__["places"] = last, places
    return kept[1][zone, holder]
