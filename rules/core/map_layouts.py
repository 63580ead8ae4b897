"""The printed shapes of a galaxy, and the rules that hold however its spaces are filled."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from rules import catalog
from rules.catalog.schema import Layout
from rules.core import galaxy
from rules.core.map_strings import GAP, HOME, Entry, read_entry
from rules.engine.errors import Refused
from rules.engine.hexes import CENTRE, Hex
from rules.engine.hooks import Value
from rules.engine.state import Game, Seat
from rules.engine.words import count, listed

SPACE = "_"
LAYOUTS = {id: layout for id, layout in catalog.layouts.items() if layout.deal}  # a scenario's map is not dealt
# Five homes are evenly spaced only with hyperlanes. Any other table gets the first layout printed for it.
PREFERRED = ("5p-hyperlanes", "5p-hyperlanes-te")

# The spaces of a layout that a card fills itself, as many for each player. Each takes the place of a blue tile.
KEPT: Value[Layout, tuple[int, ...]] = Value(lambda game, layout: ())


def choose(game: Game, id: str) -> Layout:
    """The layout with this id, or with none, the usual one. Refuses one that does not fit the game."""
    players = len(game.seating)
    fitting = [each for each in catalog.layouts.in_sets(game.sets) if each.id in LAYOUTS and each.players == players]
    if not fitting:
        raise Refused(
            f"These sets have no galaxy for {players} players. "
            "Add Prophecy of Kings with `/game settings sets:`, or give a map string."
        )
    layout = LAYOUTS[id] if id else min(fitting, key=lambda each: each.id not in PREFERRED)
    if layout not in fitting:
        missing = listed(catalog.SET_NAMES[each] for each in (layout.set, *layout.needs) if each not in game.sets)
        why = f"needs {missing}" if layout.players == players else f"is for {layout.players} players"
        others = listed((f"`{each.id}`" for each in fitting), "or")
        raise Refused(f"The layout `{layout.id}` {why}. With {players} players and these sets, use {others}.")
    for back, needed in tiles_needed(game, layout).items():
        if (left := len(galaxy.unused_tiles(game, back))) < needed:
            raise Refused(
                f"The layout `{layout.id}` takes {count(needed, f'{back} tile')}, and these sets leave {left}."
            )
    return layout


def hand_size(game: Game, layout: Layout) -> dict[Literal["blue", "red"], int]:
    return layout.deal | {"blue": layout.deal["blue"] - len(KEPT(game, layout)) // layout.players}


def tiles_needed(game: Game, layout: Layout) -> dict[str, int]:
    hand = hand_size(game, layout)
    return {back: each * layout.players + layout.speaker_tiles.get(back, 0) for back, each in hand.items()}


@cache
def _template(template: str) -> dict[Hex, str]:
    return {Hex.at(index): word for index, word in enumerate(template.split(), 1)}


def spaces(layout: Layout) -> list[Hex]:
    """Where the dealt tiles go, from the centre outward."""
    return [hex for hex, word in _template(layout.template).items() if word == SPACE]


def hyperlanes(layout: Layout) -> dict[Hex, Entry]:
    words = _template(layout.template)
    entries = {hex: read_entry(word) for hex, word in words.items() if word not in (SPACE, HOME, GAP)}
    return {hex: entry for hex, entry in entries.items() if entry}


def centre_tile(game: Game) -> str:
    return catalog.tiles.printing("18", game.sets).id


def place_outline(game: Game, layout: Layout) -> None:
    """Place all that is not dealt: Mecatol Rex, the hyperlanes, and the homes in seating order."""
    galaxy.place(game, centre_tile(game), CENTRE)
    for hex, entry in hyperlanes(layout).items():
        galaxy.place(game, entry.tile, hex, entry.rotation)
    for seat, index in zip(game.seating, layout.homes, strict=True):
        galaxy.place_home(game, seat, Hex.at(index))


def dealt_board(game: Game) -> dict[Hex, str]:
    """The rulebook attaches the homes last, so they bar no tile. They are on our board early only to be seen."""
    return {hex: system.tile for hex, system in galaxy.by_hex(game).items() if system.tile and system.owner is None}


def clashes(tile: str, hex: Hex, board: Mapping[Hex, str]) -> bool:
    """Whether the tile would put two anomalies, or two wormholes of one type, side by side."""
    new = catalog.tiles[tile]
    if not (new.anomalies or new.wormholes):
        return False
    beside = (catalog.tiles[board[near]] for near in hex.neighbours() if near in board)
    return any((new.anomalies and old.anomalies) or set(new.wormholes) & set(old.wormholes) for old in beside)


def turned(index: int, turns: int) -> int:
    """Where a space of a map string goes when the galaxy is turned clockwise by sixths."""
    hex = Hex.at(index)
    for _ in range(turns):
        hex = Hex(-hex.r, hex.q + hex.r)
    return hex.index_in_string


def bonus_goods(game: Game) -> dict[Seat, int]:
    """What the cramped seats are owed, if the board has the shape, turned any way, of a layout that owes any."""
    board = {hex.index_in_string: each for hex, each in galaxy.by_hex(game).items() if not galaxy.is_hyperlane(each)}
    owners = {index: system.owner for index, system in board.items() if system.owner is not None}
    for layout in LAYOUTS.values():
        shape = [0, *layout.homes, *(hex.index_in_string for hex in spaces(layout))]
        for turns in range(6) if layout.bonus_goods else ():
            homes = {turned(index, turns) for index in layout.homes}
            if homes == set(owners) and {turned(index, turns) for index in shape} == set(board):
                return {owners[turned(index, turns)]: goods for index, goods in layout.bonus_goods}
    return {}
