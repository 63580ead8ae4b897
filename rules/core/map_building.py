"""Building the galaxy as the rulebook does: secret hands of tiles, placed in turn from the centre outward."""

from collections.abc import Mapping
from typing import Literal

from rules import catalog
from rules.catalog.schema import Layout
from rules.core import galaxy, map_layouts, planets
from rules.engine import dice
from rules.engine.hexes import Hex
from rules.engine.pictures import Picture
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.state import Game, Memory, Picks, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

CROWDED = "Anomalies may not touch, nor wormholes of one type, while another of your tiles can be placed."


class Building(Memory, tag="building_galaxy"):
    layout: str = ""
    hands: dict[Seat, list[str]] = {}  # each is secret from the other players
    extras: list[str] = []  # face up, for the speaker to place first


def begin(game: Game, layout: Layout) -> Steps:
    """Deal the tiles, and give every turn of the placing."""
    order, size = game.clockwise(game.speaker), map_layouts.hand_size(game, layout)
    piles = {back: galaxy.unused_tiles(game, back) for back in layout.deal}

    def draw(wanted: Mapping[Literal["blue", "red"], int]) -> list[str]:
        drawn = []
        for back, number in wanted.items():
            drawn += dice.sample(game, piles[back], number, "the deal of system tiles")
            piles[back] = [tile for tile in piles[back] if tile not in drawn]
        return drawn

    building = game.memory(Building)
    building.layout = layout.id
    building.hands = {seat: draw(size) for seat in order}
    building.extras = draw(layout.speaker_tiles)
    game.tell(
        f"🌌 You build the galaxy: **{layout.name}**. Each player is dealt {size['blue']} blue and "
        f"{size['red']} red tiles. Placing runs {listed(map(game.name, order))}, then back again, ring by ring."
    )
    for seat, tiles in building.hands.items():
        game.tell(f"Your system tiles:{_lines(tiles)}", seat)
    if building.extras:
        extras = count(len(building.extras), "extra tile")
        game.tell(f"First {game.name(order[0])}, the speaker, places {extras} by Mecatol Rex:{_lines(building.extras)}")
    snake = [seat for lap in range(sum(size.values())) for seat in (order[::-1] if lap % 2 else order)]
    return [*(ChooseTile(seat) for seat in order[:1] * len(building.extras) + snake), EndBuilding()]


def hand(game: Game, seat: Seat) -> list[str]:
    """The tiles that a player has yet to place. Only that player may be shown them."""
    return _unplaced(game, game.recall(Building).hands.get(seat, []))


class ChooseTile(Question, tag="choose_galaxy_tile"):
    doing = "place a system tile"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        placements, spaces = _placements(game, seat), _open_spaces(game)
        options = [_tile_option(tile, None if legal else CROWDED) for tile, legal in placements.items()]
        # Suggested first, so that they are not left for the last spaces.
        awkward_first = sorted((tile for tile in placements if placements[tile]), key=lambda t: len(placements[t]))
        picture = Picture("The galaxy so far", planets.board(game), spaces=tuple(spaces))
        text = f"Which tile do you place in ring {spaces[0].ring}?" if spaces else ""
        # Whether a tile is placed at once may not depend on what is in the hand.
        telling = sum(map(len, placements.values())) == 1 < len(placements) * len(spaces)
        return Prompt(text, options, "tile", suggested=awkward_first[:1], confirm=telling, picture=picture)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [ChooseSpace(seat, picks[0])]

    def skip(self, game: Game) -> Steps:
        return ChooseSpace(self.seat, self.prompt(game, self.seat).suggested[0]).skip(game)


class ChooseSpace(Question, tag="choose_galaxy_space"):
    doing = ChooseTile.doing

    tile: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        placements = _placements(game, seat)
        spaces = placements.get(self.tile, [])
        options = [
            Option(hex.label, f"Space {number} · {hex.label}", aliases=(str(number),))
            for number, hex in enumerate(spaces, 1)
        ]
        tile = catalog.tiles[self.tile]
        picture = Picture(f"Where tile {tile.id} can go", planets.board(game), planets.tile_view(tile), tuple(spaces))
        has_choice = len(spaces) > 1 and sum(map(bool, placements.values())) > 1
        return Prompt(
            f"Where do you place **tile {tile.id} ({galaxy.describe_tile(tile)})**?",
            options,
            "space",
            suggested=[hex.label for hex in _best_first(game, seat, self.tile, spaces)[:1]],
            exits=[BACK] if has_choice else [],
            picture=picture,
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        hex = Hex.labelled(picks[0])
        if hex is None:  # Back
            return [ChooseTile(seat)]
        # Not in a rehearsal: a warning on the last player's button would hint at this hand.
        if not game.move.rehearsal and game.move.actor != seat and self.tile in hand(game, seat):
            game.expose("another player's system tile")
        forced = map_layouts.clashes(self.tile, hex, map_layouts.dealt_board(game))
        system = galaxy.place(game, self.tile, hex)
        excuse = " No tile of theirs could keep the anomalies and matching wormholes apart." if forced else ""
        game.tell(f"{game.name(seat)} places tile {self.tile} at {galaxy.name(game, system)}.{excuse}")
        return []

    def skip(self, game: Game) -> Steps:
        return self.answer(game, self.seat, self.prompt(game, self.seat).suggested)

    def lapse(self, game: Game, why: str) -> Steps:
        return [ChooseTile(self.seat)]  # an edit has left the tile no space


class EndBuilding(Step, tag="end_building_galaxy"):
    def run(self, game: Game) -> Steps:
        game.forget(Building)
        return []


def _unplaced(game: Game, tiles: list[str]) -> list[str]:
    return [tile for tile in tiles if tile not in game.used_tiles]


def _open_spaces(game: Game) -> list[Hex]:
    """The empty spaces of the innermost ring that has any."""
    taken = galaxy.by_hex(game)
    empty = [hex for hex in map_layouts.spaces(catalog.layouts[game.recall(Building).layout]) if hex not in taken]
    return [hex for hex in empty if hex.ring == empty[0].ring]


def _placements(game: Game, seat: Seat) -> dict[str, list[Hex]]:
    """The tiles that the player chooses from, each with the spaces that it may take."""
    tiles = _unplaced(game, game.recall(Building).extras) or hand(game, seat)
    spaces, board = _open_spaces(game), map_layouts.dealt_board(game)
    apart = {tile: [hex for hex in spaces if not map_layouts.clashes(tile, hex, board)] for tile in tiles}
    return apart if any(apart.values()) else dict.fromkeys(tiles, spaces)


def _best_first(game: Game, seat: Seat, tile: str, spaces: list[Hex]) -> list[Hex]:
    """Planets near the player's home, and all else far from it."""
    home = next((hex for hex, system in galaxy.by_hex(game).items() if system.owner == seat), None)
    if home is None:
        return spaces
    return sorted(spaces, key=lambda hex: Hex(hex.q - home.q, hex.r - home.r).ring, reverse=not _planets(tile))


def _planets(tile: str) -> list[str]:
    views = planets.tile_view(catalog.tiles[tile]).planets
    return [f"{planet.name} {planets.describe(planet)}" for planet in views]


def _tile_option(id: str, why_not: str | None) -> Option:
    tile = catalog.tiles[id]
    aliases = (f"tile {id}", *(catalog.planets[planet].name for planet in tile.planets))
    return Option(id, f"{id} · {galaxy.describe_tile(tile)}", "; ".join(_planets(id)), aliases=aliases, why_not=why_not)


def _lines(tiles: list[str]) -> str:
    options = (_tile_option(tile, None) for tile in tiles)
    return "".join(f"\n- **{each.label}**" + (f": {each.detail}" if each.detail else "") for each in options)
