"""Age of Exploration: cheaper relics, and new tiles beyond the edge of the board."""

from msgspec import structs

from rules import catalog
from rules.core import facts, galaxy, planets, preparation, relics
from rules.core.exploration import ANYWHERE
from rules.core.preparation import Moment
from rules.core.rolls import Roll
from rules.engine import dice
from rules.engine.abilities import Use
from rules.engine.hexes import Hex
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Picture
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.runner import Fork
from rules.engine.state import Game, Picks, Seat, System, SystemId
from rules.engine.steps import Ask, Question, Step, Steps
from rules.engine.words import count

event = Rule("galactic-events", "age-of-exploration")

HIGHEST_RED = 4
TOUCHING = 2


@preparation.at(event, Moment.START)
def open_the_edge(game: Game) -> None:
    game.tell(
        f"**{event.name}**: a relic takes only 2 matching fragments, and anyone with Dark Energy Tap can add a tile to "
        "the edge of the board as their action, with `/explore edge`."
    )


@event.modifies(relics.RELIC_COST, Layer.SET)
def two_fragments(game: Game, source: Source, seat: Seat) -> int:
    return 2


@event.modifies(relics.MUST_MATCH, Layer.SET)
def any_fragments(game: Game, source: Source, face: str) -> bool | None:
    return False if face in ("abilities:fabrication", "promissory-notes:black-market-forgery") else None


def legal_spaces(board: dict[Hex, System], system: System) -> list[Hex]:
    """Empty spaces beside `system` that touch enough non-home systems. Touching is physical: no wormholes."""

    def touched(space: Hex) -> int:
        beside = (board[hex] for hex in space.neighbours() if hex in board)
        return sum(not other.home and not galaxy.is_hyperlane(other) for other in beside)

    empty = [space for space in system.hex.neighbours() if space not in board] if system.hex else []
    return sorted((space for space in empty if touched(space) >= TOUCHING), key=lambda space: space.index_in_string)


def _why_not(game: Game, seat: Seat, board: dict[Hex, System], system: System) -> str | None:
    if system.home:
        return "it is a home system."
    if system.hex is None:
        return "it lies beside the board, so nothing can be built off it."
    if all(space in board for space in system.hex.neighbours()):
        return "it is not on the edge: every side of it touches a tile."
    if not legal_spaces(board, system):
        return f"no empty space beside it touches {TOUCHING} non-home systems."
    return "you have no ships there." if facts.has_ships(game, seat, system) is False else None


def edge_systems(game: Game, use: Use) -> Prompt:
    cost = "This exhausts your Dark Energy Tap."
    if not game.systems:
        text = f"You need ships in a non-home system on the edge of the board. {cost}"
        return Prompt(text, [Option(ANYWHERE, "Roll")], "system", confirm=True)
    board = galaxy.by_hex(game)
    reasons = {system.id: _why_not(game, use.seat, board, system) for system in galaxy.systems(game)}
    legal = tuple(hex for hex, system in board.items() if reasons.get(system.id, "hyperlane") is None)
    return Prompt(
        f"From which edge system do you explore? It must hold your ships. {cost}",
        [galaxy.option(game, game.systems[id], why_not) for id, why_not in reasons.items()],
        "system",
        confirm=game.companion,
        picture=planets.picture(game, "Edge systems to explore from", legal),
        nothing="You have no edge system with a legal space beside it.",
    )


def _says(game: Game, use: Use) -> str:
    system = game.systems.get(use.target)
    where = f", from {galaxy.name(game, system)}" if system else ""
    return f"exhausts Dark Energy Tap to explore beyond the edge{where}."


@event.action(
    "Explore beyond the edge",
    menu="edge",
    targets=edge_systems,
    exhausts="technologies:dark-energy-tap",
    holds="the pile of unused tiles",
    says=_says,
)
def explore(game: Game, use: Use) -> Steps:
    roll = Roll(use.seat, f"the tile's colour (1–{HIGHEST_RED} red, {HIGHEST_RED + 1}–10 blue)").numbered(game)
    return [roll, DrawTile(use.seat, use.target, roll.id)]


class DrawTile(Step, tag="draw_tile"):
    seat: Seat
    system: SystemId
    roll: int

    def run(self, game: Game) -> Steps:
        back = "red" if Roll.of(game, self.roll).result <= HIGHEST_RED else "blue"
        return draw_tile(game, self.seat, self.system, back)


def draw_tile(game: Game, seat: Seat, system: SystemId, back: str) -> Steps:
    unused = galaxy.unused_tiles(game, back)
    if not unused:
        game.tell(f"No unused {back} tile is left, so nothing is placed. The action is still spent.")
        return []
    tile = catalog.tiles[dice.pick(game, unused, f"an unused {back} tile")]
    galaxy.mark_used(game, tile.id)
    contents = galaxy.describe_tile(tile)
    game.tell(
        f"🌌 Drawn from {count(len(unused), f'unused {back} tile')}: **tile {tile.id}** ({contents}).",
        picture=Picture(f"Tile {tile.id}: {contents}", close_up=planets.tile_view(tile)),
    )
    if system != ANYWHERE:
        return [PlaceTile(seat, system, tile.id)]
    frontier = " It has no planets, so it gets a frontier token." if galaxy.needs_frontier(tile) else ""
    game.tell(f"Place it beside the system you chose, touching at least {TOUCHING} non-home systems.{frontier}")
    return [Fork(seat, [CheckTable(seat, tile.id)])]


class PlaceTile(Question, tag="place_tile"):
    doing = "place the new tile"

    system: SystemId
    tile: str

    def _spaces(self, game: Game) -> list[Hex]:
        return legal_spaces(galaxy.by_hex(game), game.systems[self.system]) if self.system in game.systems else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        spaces, tile = self._spaces(game), catalog.tiles[self.tile]
        options = [
            Option(hex.label, f"{number} · position {hex.label}", aliases=(str(number), hex.label))
            for number, hex in enumerate(spaces, 1)
        ]
        board = planets.picture(game, f"Where tile {tile.id} can go")
        picture = structs.replace(board, close_up=planets.tile_view(tile), spaces=tuple(spaces), trail=None)
        text = f"Where does **tile {tile.id}** ({galaxy.describe_tile(tile)}) go?"
        return Prompt(text, options, "space", picture=picture, confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        hex = next(hex for hex in self._spaces(game) if hex.label == picks[0])
        frontier = " It gets a frontier token." if galaxy.place(game, self.tile, hex).frontier else ""
        game.tell(
            f"{game.name(seat)} places tile {self.tile} at position **{hex.label}**.{frontier}",
            picture=planets.picture(game, f"Tile {self.tile} is now at {hex.label}", (hex,)),
        )
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        return self.skip(game)

    def skip(self, game: Game) -> Steps:
        if self.tile in game.used_tiles and all(system.tile != self.tile for system in game.systems.values()):
            game.used_tiles.remove(self.tile)
        game.tell(f"Tile {self.tile} is not placed, and goes back among the unused tiles.")
        return []


class CheckTable(Question, tag="confirm_tile_unused"):
    """With no map, the bot learns which tiles are in use only by drawing them. Nothing waits for this."""

    manner = Ask.OFFER

    tile: str

    def run(self, game: Game) -> Steps | None:
        return None if game.used_tiles[-1:] == [self.tile] else []  # a later draw has taken its place

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option("placed", "Placed it"), Option("again", "Already on our table: draw again")]
        return Prompt(f"Is tile {self.tile} still in your box?", options, "tile")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["placed"]:
            return []
        game.tell(f"{game.name(seat)} says that tile {self.tile} is already on the table.")
        return draw_tile(game, seat, ANYWHERE, catalog.tiles[self.tile].back)
