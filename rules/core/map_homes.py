"""Home tiles: whose each is, and which a faction could put on the board."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import catalog
from rules.catalog.schema import Faction
from rules.core import galaxy
from rules.engine.hooks import Value
from rules.engine.state import Game

FACTIONS_NEEDED: Value[int, int] = Value(lambda game, players: players)  # to set up a game for that many


class Home(NamedTuple):
    faction: str
    tile: str


def sides(tiles: Iterable[str | None]) -> set[str]:
    """These tiles, and the backs of those that are printed on both sides."""
    return {side for tile in tiles if tile for side in (tile, catalog.tiles[tile].reverse or tile)}


def of_players(game: Game) -> set[str]:
    return sides(galaxy.home_tiles(game, seat)[0] for seat in game.players)


def named(tile: str) -> Home:
    """The faction that a map string means by a home tile or a gate."""
    faction = next(each for each in catalog.factions.values() if tile in (each.home, each.gate))
    return Home(faction.id, faction.home or tile)


def possible(game: Game, faction: Faction, taken: set[str]) -> list[Home]:
    """Either side of the faction's tile, or a home that it borrows."""
    faces = [faction, *([catalog.factions[faction.becomes]] if faction.becomes else [])]
    homes = [Home(each.id, each.home) for each in faces if each.home]
    homes += [Home(faction.id, variant.home) for variant in faction.variants]
    return [home for home in homes if home.tile not in taken and catalog.tiles[home.tile].set in game.sets]


def unplayed(game: Game, taken: set[str], others: Iterable[str] = ()) -> list[Faction]:
    """The factions that could join the players' and these `others`, without leaving a borrower with no home."""
    unhoused = {*others, *(each.faction for each in game.players.values() if each.faction and not each.variant)}
    taken = taken | {catalog.factions[id].home or "" for id in unhoused}
    borrowers = [catalog.factions[id] for id in unhoused if catalog.factions[id].variants]
    return [
        each
        for each in sorted(catalog.factions.in_sets(game.sets), key=lambda each: each.short)
        if not (each.becomes_from or each.id in unhoused or each.id in game.settings.bans)
        and game.playing(each.id) is None
        and possible(game, each, taken)
        and all(possible(game, borrower, taken | {each.home or ""}) for borrower in borrowers)
    ]
