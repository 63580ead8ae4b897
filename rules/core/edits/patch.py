"""A change to the table as data, which can be turned round."""

from collections.abc import Mapping
from copy import deepcopy
from typing import TypeVar

from msgspec.structs import asdict

from rules.engine import index
from rules.engine.state import (
    NEUTRAL,
    Card,
    CardId,
    Data,
    Game,
    Lasting,
    Planet,
    PlanetId,
    Points,
    Seat,
    System,
    SystemId,
    Unit,
)

K = TypeVar("K")
V = TypeVar("V")


class Centre(Data):
    mecatol: PlanetId | None
    custodians: bool


class Patch(Data):
    """What is set to None leaves the table: a card for its deck, a unit for the reinforcements."""

    cards: dict[CardId, Card | None] = {}
    credit: list[Points] = []
    debit: list[Points] = []
    speaker: Seat | None = None
    units: dict[int, Unit | None] = {}
    planets: dict[PlanetId, Planet | None] = {}
    systems: dict[SystemId, System | None] = {}
    sheets: dict[Seat, dict[str, int | bool]] = {}  # fields of `Player`
    begun: list[Lasting] = []
    ended: list[Lasting] = []
    centre: Centre | None = None
    used_tiles: list[str] | None = None

    @classmethod
    def between(cls, before: Game, after: Game) -> "Patch":
        return cls(
            cards=_changed(before.cards, after.cards),
            units=_changed(before.units, after.units),
            planets=_changed(before.planets, after.planets),
            systems=_changed(before.systems, after.systems),
            sheets={
                seat: {field: value for field, value in asdict(player).items() if value != getattr(earlier, field)}
                for seat, player in after.players.items()
                if player != (earlier := before.players[seat])
            },
            centre=_centre(after) if _centre(after) != _centre(before) else None,
            used_tiles=after.used_tiles if after.used_tiles != before.used_tiles else None,
        )

    def reverse(self, game: Game) -> "Patch":
        """The change that would take this one back, were it made now."""
        back = Patch(
            cards={id: game.cards.get(id) for id in self.cards},
            credit=[line for line in self.debit if line in game.ledger],
            debit=self.credit,
            speaker=None if self.speaker is None else game.speaker,
            units={id: game.units.get(id) for id in self.units},
            planets={id: game.planets.get(id) for id in self.planets},
            systems={id: game.systems.get(id) for id in self.systems},
            sheets={
                seat: {field: getattr(game.players[seat], field) for field in sheet}
                for seat, sheet in self.sheets.items()
            },
            begun=[effect for effect in self.ended if effect in game.lasting],
            ended=self.begun,
            centre=self.centre and _centre(game),
            used_tiles=None if self.used_tiles is None else game.used_tiles,
        )
        return deepcopy(back)

    def apply(self, game: Game) -> None:
        _set(game.cards, self.cards)
        index.forget(game)
        _set(game.units, self.units)
        _set(game.planets, self.planets)
        _set(game.systems, self.systems)
        _swap(game.ledger, self.debit, self.credit)
        _swap(game.lasting, self.ended, self.begun)
        for seat, sheet in self.sheets.items():
            for field, value in sheet.items():
                setattr(game.players[seat], field, value)
        if self.speaker is not None:
            game.speaker = self.speaker
        if self.centre:
            game.mecatol, game.custodians = self.centre.mecatol, self.centre.custodians
        if self.used_tiles is not None:
            game.used_tiles = list(self.used_tiles)
        game.recheck()

    def stands(self, game: Game) -> bool:
        """Whether all but the cards is still as this change left it. Where a card is may be a secret."""
        return (
            _holds(game.units, self.units)
            and _holds(game.planets, self.planets)
            and _holds(game.systems, self.systems)
            and all(_holds(asdict(game.players[seat]), sheet) for seat, sheet in self.sheets.items())
            and all(line in game.ledger for line in self.credit)
            and all(effect in game.lasting for effect in self.begun)
            and self.speaker in (None, game.speaker)
            and self.centre in (None, _centre(game))
            and self.used_tiles in (None, game.used_tiles)
        )

    def seats(self) -> set[Seat]:
        """Everyone who has something in this change."""
        planets, systems = filter(None, self.planets.values()), filter(None, self.systems.values())
        found = {
            self.speaker,
            *self.sheets,
            *(card.holder for card in self.cards.values() if card),
            *(line.seat for line in (*self.credit, *self.debit)),
            *(unit.owner for unit in self.units.values() if unit),
            *(effect.owner for effect in (*self.begun, *self.ended)),
            *(seat for planet in planets for seat in (planet.controller, *planet.coexisting)),
            *(seat for system in systems for seat in system.tokens),
        }
        return {seat for seat in found if seat is not None and seat != NEUTRAL}


def _centre(game: Game) -> Centre:
    return Centre(game.mecatol, game.custodians)


def _changed(before: Mapping[K, V], after: Mapping[K, V]) -> dict[K, V | None]:
    return {key: after.get(key) for key in {**before, **after} if before.get(key) != after.get(key)}


def _holds(table: Mapping[K, V], changes: Mapping[K, V | None]) -> bool:
    return all(table.get(key) == value for key, value in changes.items())


def _set(table: dict[K, V], changes: Mapping[K, V | None]) -> None:
    for key, value in changes.items():
        if value is None:
            table.pop(key, None)
        else:
            table[key] = deepcopy(value)


def _swap(items: list[V], out: list[V], into: list[V]) -> None:
    for item in out:
        if item in items:
            items.remove(item)
    items += into
