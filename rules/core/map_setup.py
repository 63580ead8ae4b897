"""Laying out the galaxy, however the game chose it, and working out which spaces of a map string are homes."""

from collections.abc import Iterable, Mapping

from rules import catalog
from rules.core import galaxy, map_building, map_choices, map_homes, map_layouts, map_presets, map_random, planets
from rules.core.galaxy import NEXUS
from rules.core.map_layouts import turned
from rules.core.map_strings import GAP, HOME, Entry, parse_map
from rules.engine import snapshots
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.hooks import Value
from rules.engine.pictures import Picture
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

# Of a map string's `0`s and home tiles, those that a card takes for itself. A card refuses a string that has too few.
KEPT_IN_STRING: Value[Mapping[int, Entry], tuple[int, ...]] = Value(lambda game, spaces: ())


def check(game: Game) -> None:
    """Refuse a map that does not fit the players and sets. It changes nothing, and needs no factions or speaker."""
    if dealt := map_choices.dealt(game):
        map_layouts.choose(game, dealt[1])
    else:
        _possible_homes(game, _spaces(game))


def kept_tiles(game: Game) -> set[str]:
    """The home tiles that the map names for a card's use, so that no player can have them."""
    spaces = {} if map_choices.dealt(game) else _spaces(game)
    kept = (spaces[index].tile for index in (KEPT_IN_STRING(game, spaces) if spaces else ()))
    return map_homes.sides(tile for tile in kept if tile != HOME)


def preview(game: Game) -> Game:
    """A copy of a lobby with its map string's tiles placed, and each `0` as a home that has no owner yet."""
    copy = snapshots.scratch(game)
    is_a_string = bool(game.settings.map) and not game.settings.map[0].isalpha()
    for index, entry in _spaces(copy).items() if is_a_string else ():
        if entry.tile != GAP:
            galaxy.place(copy, None if entry.tile == HOME else entry.tile, Hex.at(index), entry.rotation)
    return copy


def lay_out(game: Game, asker: Seat) -> Steps:
    """Begin placing the game's map; the steps finish it. Where the homes are in doubt, `asker` says which they are."""
    dealt = map_choices.dealt(game)
    if dealt is None:
        return _lay_out_string(game, asker)
    way, layout = dealt[0], map_layouts.choose(game, dealt[1])
    map_layouts.place_outline(game, layout)
    _place_nexus(game)
    kept = dict.fromkeys(map_layouts.KEPT(game, layout), HOME)
    if way == map_choices.BUILD:
        return [KeepSpaces(kept), *map_building.begin(game, layout), ShowGalaxy("🌌 The galaxy is built.")]
    dealt_at_random = f"🌌 The galaxy (**{layout.name}**) is dealt at random, and its slices evened out."
    return [KeepSpaces(kept, at_random=True), FillAtRandom(layout.id), ShowGalaxy(dealt_at_random)]


class KeepSpaces(Record, tag="keep_spaces"):
    """The homes are placed, and a card now fills the spaces that it kept: each with the tile named for it, or `0`."""

    spaces: dict[int, str]
    at_random: bool = False  # the table has left the whole galaxy to chance


class FillAtRandom(Step, tag="fill_galaxy_at_random"):
    layout: str

    def run(self, game: Game) -> Steps:
        map_random.fill(game, catalog.layouts[self.layout])
        return []


class ShowGalaxy(Record, tag="show_galaxy"):
    """Announces the finished galaxy, and makes up for its cramped seats."""

    text: str

    def apply(self, game: Game) -> Steps:
        game.tell(self.text, picture=Picture("The galaxy", planets.board(game)))
        bonus = {} if game.companion else map_layouts.bonus_goods(game)
        for seat, goods in bonus.items():
            game.players[seat].goods += goods
        if bonus:
            gains = listed(f"{game.name(seat)} gains {count(goods, 'trade good')}" for seat, goods in bonus.items())
            game.tell(f"For their cramped seats, {gains}.")
        return []


def _place_nexus(game: Game) -> None:
    if "pok" in game.sets and not {NEXUS, catalog.tiles[NEXUS].reverse} & set(game.used_tiles):
        galaxy.place(game, NEXUS, None)


def _possible_homes(game: Game, spaces: dict[int, Entry]) -> tuple[dict[int, Seat], list[int]]:
    """The spaces that are plainly one player's home, and those that could be the others'."""
    kept = KEPT_IN_STRING(game, spaces)
    spaces = {index: entry for index, entry in spaces.items() if index not in kept}
    claimed = _named_homes(game, spaces)
    needed = len(game.seating) - len(claimed)
    slots = [index for index, entry in spaces.items() if entry.tile == HOME]
    if len(slots) < needed:  # then the home tiles of factions that nobody has picked must be the players'
        slots += [i for i, entry in spaces.items() if i not in claimed and is_home_tile(entry)]
    if len(slots) < needed:
        raise Refused(
            f"The map has room for {count(len(slots) + len(claimed), 'home system')}, and {len(game.seating)} are "
            "playing. Mark each home with `0`, and give the map again with `/game settings map:`."
        )
    return claimed, slots


def _lay_out_string(game: Game, asker: Seat) -> Steps:
    spaces = _spaces(game)
    claimed, slots = _possible_homes(game, spaces)
    kept = KEPT_IN_STRING(game, spaces)
    for index, entry in spaces.items():
        if entry.tile not in (GAP, HOME) and index not in (*claimed, *slots, *kept):
            galaxy.place(game, entry.tile, Hex.at(index), entry.rotation)
    for index, seat in claimed.items():
        galaxy.place_home(game, seat, Hex.at(index))
    _place_nexus(game)
    choice = ChooseHomes(asker, sorted(slots), [seat for seat in game.seating if seat not in claimed.values()])
    homes = _layout_homes(game, {*slots, *claimed}) if choice.homeless else set()
    return [choice] if homes is None else choice.answer(game, asker, [str(index) for index in homes - set(claimed)])


def space_options(hexes: Iterable[Hex]) -> list[Option]:
    """Numbered as a picture's `spaces` are. Each id is a place in the map string."""
    return [
        Option(str(hex.index_in_string), f"Space {number} · {hex.label}", aliases=(str(number), hex.label))
        for number, hex in enumerate(hexes, 1)
    ]


class ChooseHomes(Question, tag="choose_homes"):
    """Some tools write `0` for a gap as well as for a home."""

    doing = "say where the home systems are"
    anyone = True

    slots: list[int]
    homeless: list[Seat]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        hexes = tuple(Hex.at(index) for index in self.slots)
        wanted = len(self.homeless)
        text = f"The map has {len(hexes)} spaces that could be homes. Which {wanted} are? The rest stay empty."
        picture = Picture("Possible home systems", planets.board(game), spaces=hexes)
        return Prompt(text, space_options(hexes), "homes", wanted, wanted, picture=picture)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        spaces = _spaces(game)
        homes = sorted(map(int, picks), key=_bearing)
        for owner, index in zip(self.homeless, homes, strict=True):
            _seat_home(game, owner, index, spaces[index].tile)
        for index in self.slots:
            if index not in homes and spaces[index].tile != HOME:
                galaxy.place(game, spaces[index].tile, Hex.at(index))
        preset = map_presets.chosen(game)
        title = f"🌌 **{preset.name}**\n" if preset else ""
        seating = "Homes follow the seating, clockwise from the top. `/edit seat` and `/edit tile` correct them."
        kept = {index: spaces[index].tile for index in KEPT_IN_STRING(game, spaces)}
        return [KeepSpaces(kept), ShowGalaxy(title + seating)]

    def skip(self, game: Game) -> Steps:
        return self.answer(game, self.seat, [str(index) for index in self.slots[: len(self.homeless)]])


def _seat_home(game: Game, seat: Seat, index: int, tile: str) -> None:
    if tile == HOME or galaxy.home_tiles(game, seat)[0]:
        galaxy.place_home(game, seat, Hex.at(index))
    else:  # a named home, but the bot cannot tell whose
        galaxy.place(game, tile, Hex.at(index)).home = not catalog.tiles[tile].gate_of


def _spaces(game: Game) -> dict[int, Entry]:
    preset = map_presets.chosen(game)
    parsed = preset.map if preset else parse_map(game.settings.map)
    centre = parsed.centre or Entry(map_layouts.centre_tile(game))
    return dict(enumerate((centre, *parsed.entries)))


def is_home_tile(entry: Entry) -> bool:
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
            homes = frozenset(turned(index, turns) for index in layout.homes)
            if homes <= candidates <= homes | {turned(index, turns) for index in gaps}:
                found.add(homes)
    return set(found.pop()) if len(found) == 1 else None


def _bearing(index: int) -> float:
    """How far round from north a space is, from 0 to 1."""
    hex = Hex.at(index)
    return (index - Hex(0, -hex.ring).index_in_string) / (6 * hex.ring or 1)
