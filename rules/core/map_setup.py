"""Laying out a map string, and working out which of its spaces are homes."""

from rules import catalog
from rules.core import galaxy, planets
from rules.core.map_strings import GAP, HOME, Entry, MapString, parse_map
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.pictures import Picture
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count

NEXUS = "82A"


def lay_out(game: Game, asker: Seat) -> Steps:
    """Place the game's map. Where the homes are in doubt, `asker` says which they are."""
    parsed = parse_map(game.settings.map)
    spaces = _spaces(game, parsed)
    claimed = _named_homes(game, spaces)
    needed = len(game.seating) - len(claimed)
    slots = [index for index, entry in spaces.items() if entry.tile == HOME]
    if len(slots) < needed:  # then the home tiles of factions that nobody has picked must be the players'
        slots += [i for i, entry in spaces.items() if i not in claimed and _is_home_tile(entry)]
    if len(slots) < needed:
        raise Refused(
            f"The map has room for {count(len(slots) + len(claimed), 'home system')}, and {len(game.seating)} are "
            "playing. Mark each home with `0`, and give the map again with `/game settings map:`."
        )
    for index, entry in spaces.items():
        if entry.tile not in (GAP, HOME) and index not in (*claimed, *slots):
            galaxy.place(game, entry.tile, Hex.at(index), entry.rotation)
    for index, seat in claimed.items():
        galaxy.place_home(game, seat, Hex.at(index))
    if "pok" in game.sets and not {NEXUS, catalog.tiles[NEXUS].reverse} & set(game.used_tiles):
        galaxy.place(game, NEXUS, None)
    choice = ChooseHomes(asker, sorted(slots), [seat for seat in game.seating if seat not in claimed.values()])
    homes = _layout_homes(game, {*slots, *claimed}) if needed else set()
    return [choice] if homes is None else choice.answer(game, asker, [str(index) for index in homes - set(claimed)])


class ChooseHomes(Question, tag="choose_homes"):
    """Some tools write `0` for a gap as well as for a home."""

    doing = "say where the home systems are"
    anyone = True

    slots: list[int]
    homeless: list[Seat]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        hexes = tuple(Hex.at(index) for index in self.slots)
        options = [
            Option(str(index), f"Space {number} · {hex.label}", aliases=(hex.label,))
            for number, (index, hex) in enumerate(zip(self.slots, hexes, strict=True), 1)
        ]
        wanted = len(self.homeless)
        text = f"The map has {len(hexes)} spaces that could be homes. Which {wanted} are? The rest stay empty."
        picture = Picture("Possible home systems", planets.board(game), spaces=hexes)
        return Prompt(text, options, "homes", wanted, wanted, picture=picture)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        spaces = _spaces(game, parse_map(game.settings.map))
        homes = sorted(map(int, picks), key=_bearing)
        for owner, index in zip(self.homeless, homes, strict=True):
            _seat_home(game, owner, index, spaces[index].tile)
        for index in self.slots:
            if index not in homes and spaces[index].tile != HOME:
                galaxy.place(game, spaces[index].tile, Hex.at(index))
        game.tell(
            "Homes follow the seating, clockwise from the top. `/edit seat` and `/edit tile` correct them.",
            picture=Picture("The galaxy", planets.board(game)),
        )
        return []

    def skip(self, game: Game) -> Steps:
        return self.answer(game, self.seat, [str(index) for index in self.slots[: len(self.homeless)]])


def _seat_home(game: Game, seat: Seat, index: int, tile: str) -> None:
    if tile == HOME or galaxy.home_tiles(game, seat)[0]:
        galaxy.place_home(game, seat, Hex.at(index))
    else:  # a named home, but the bot cannot tell whose
        galaxy.place(game, tile, Hex.at(index)).home = not catalog.tiles[tile].gate_of


def _spaces(game: Game, parsed: MapString) -> dict[int, Entry]:
    centre = parsed.centre or Entry(catalog.tiles.printing("18", game.sets).id)
    return dict(enumerate((centre, *parsed.entries)))


def _is_home_tile(entry: Entry) -> bool:
    return entry.tile in catalog.tiles and catalog.tiles[entry.tile].back == "green"


def _named_homes(game: Game, spaces: dict[int, Entry]) -> dict[int, Seat]:
    """The spaces that name the home tile, or gate, of a faction in the game."""
    claimed = {}
    for seat in game.seating:
        own = galaxy.home_tiles(game, seat)
        if (index := next((i for i, entry in spaces.items() if entry.tile in own), None)) is not None:
            claimed[index] = seat
    return claimed


def _layout_homes(game: Game, candidates: set[int]) -> set[int] | None:
    """The homes, if just one printed layout, turned any way, accounts for every candidate as a home or a gap."""
    if len(candidates) == len(game.seating):
        return candidates
    found = set()
    for layout in catalog.layouts.values():
        gaps = [index for index, word in enumerate(layout.template.split(), 1) if word == GAP]
        for turns in range(6) if layout.players == len(game.seating) else ():
            homes = frozenset(_turned(index, turns) for index in layout.homes)
            if homes <= candidates <= homes | {_turned(index, turns) for index in gaps}:
                found.add(homes)
    return set(found.pop()) if len(found) == 1 else None


def _turned(index: int, turns: int) -> int:
    hex = Hex.at(index)
    for _ in range(turns):
        hex = Hex(-hex.r, hex.q + hex.r)
    return hex.index_in_string


def _bearing(index: int) -> float:
    """How far round from north a space is, from 0 to 1."""
    hex = Hex.at(index)
    return (index - Hex(0, -hex.ring).index_in_string) / (6 * hex.ring or 1)
