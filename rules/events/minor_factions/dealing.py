"""Dealing the minor factions, and placing their homes and garrisons."""

from collections.abc import Iterable, Mapping
from typing import get_args

from rules import catalog
from rules.catalog.schema import Faction, Layout, Trait
from rules.core import alliance_cards, galaxy, map_homes, map_layouts, map_setup, planets, preparation, units
from rules.core.map_homes import Home
from rules.core.map_setup import KeepSpaces, ShowGalaxy
from rules.core.map_strings import HOME, Entry
from rules.core.preparation import Moment
from rules.engine import dice
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Picture
from rules.engine.plans import Together
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Data, Game, Memory, Picks, Planet, Seat, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed

event = Rule("galactic-events", "minor-factions")

GARRISON = 3
RING = 2


class Minor(Data):
    faction: str  # whose alliance card goes with it
    tile: str
    placer: Seat
    system: SystemId | None = None
    garrisoned: bool = False


class Minors(Memory, tag="minor_factions"):
    dealt: list[Minor] = []  # in speaker order
    spaces: list[int] = []  # kept for them, and still empty


def _minor(game: Game, faction: str) -> Minor:
    return next(minor for minor in game.recall(Minors).dealt if minor.faction == faction)


def short(faction: str) -> str:
    return catalog.factions[faction].short


def contents(tile: str) -> str:
    return f"tile {tile}, {galaxy.describe_tile(catalog.tiles[tile])}"


# Where they go


@event.modifies(map_layouts.KEPT, Layer.ADD)
def keep_equidistant_spaces(game: Game, source: Source, layout: Layout) -> tuple[int, ...]:
    return layout.minor_homes


@event.modifies(map_setup.KEPT_IN_STRING, Layer.ADD)
def find_room_in_the_string(game: Game, source: Source, spaces: Mapping[int, Entry]) -> tuple[int, ...]:
    marked = {i: entry.tile for i, entry in spaces.items() if entry.tile == HOME or map_setup.is_home_tile(entry)}
    players = len(game.players)
    kept = _as_printed(marked, players) or _likeliest(game, marked)[: max(0, min(players, len(marked) - players))]
    if len(kept) < players:
        raise Refused(
            f"Minor Factions needs {players} spaces for minor homes besides the players' own, and this map marks "
            f"{len(kept) or 'none'}. In a map string, give each the home tile of an unplayed faction, or a `0` in "
            f"ring {RING}.{'' if game.companion else ' The maps `random` and `build` make room by themselves.'}"
        )
    seen = map_homes.of_players(game)
    for index in (index for index in kept if marked[index] != HOME):
        home = map_homes.named(marked[index])
        if home.tile in seen:
            raise Refused(
                f"The map makes {short(home.faction)} a minor faction at {Hex.at(index).label}, but that home is in "
                "use already. Name another there, or put `0` to have one dealt."
            )
        seen |= map_homes.sides([home.tile])
    return tuple(sorted(kept))


def _as_printed(marked: Mapping[int, str], players: int) -> list[int]:
    """The minor homes of a printed layout, turned any way, if the string marks them and its players' homes."""
    for layout in (each for each in map_layouts.LAYOUTS.values() if each.players == players):
        for turns in range(6):
            if all(map_layouts.turned(index, turns) in marked for index in (*layout.homes, *layout.minor_homes)):
                return [map_layouts.turned(index, turns) for index in layout.minor_homes]
    return []


def _likeliest(game: Game, marked: Mapping[int, str]) -> list[int]:
    """Tiles that nobody is playing, then `0`s. One on the rim is a player's home or a gap."""
    rings, played = {index: Hex.at(index).ring for index in marked}, map_homes.of_players(game)
    named = [index for index, tile in marked.items() if tile != HOME and map_homes.named(tile).tile not in played]
    blank = [index for index, tile in marked.items() if tile == HOME and rings[index] < max(rings.values())]
    return sorted(named + blank, key=lambda index: (index in blank, rings[index] != RING, index))


# Which they are


@event.modifies(map_homes.FACTIONS_NEEDED, Layer.ADD)
def one_more_for_each_player(game: Game, source: Source, players: int) -> int:
    return players


def taken_factions(game: Game) -> set[str]:
    homes = (system.tile for system in game.systems.values() if system.home)
    return map_homes.of_players(game) | map_homes.sides((*homes, *(minor.tile for minor in game.recall(Minors).dealt)))


def unplayed_homes(game: Game, playing: Iterable[str] = (), barred: Iterable[str] = ()) -> list[Faction]:
    """The cards that can be dealt. None may need a `barred` tile."""
    minors = {minor.faction for minor in game.recall(Minors).dealt}
    return [
        each for each in map_homes.unplayed(game, taken_factions(game) | {*barred}, playing) if each.id not in minors
    ]


def undealt(game: Game) -> int:
    return max(0, len(game.players) - len(game.recall(Minors).dealt))


def enlist(game: Game, home: Home) -> Minor:
    """The next player in speaker order has this one."""
    dealt, order = game.memory(Minors).dealt, game.clockwise(game.speaker)
    dealt.append(Minor(home.faction, home.tile, order[len(dealt) % len(order)]))
    if "pok" in game.sets:
        alliance_cards.give(game, home.faction)
    for card in () if game.systems else catalog.tiles[home.tile].planets:
        gain_traits(game.planets.get(card) or galaxy.add_planet(game, card, None))
    return dealt[-1]


def gain_traits(planet: Planet) -> None:
    planet.traits = [] if catalog.planets[planet.card].station else list(get_args(Trait))


def deal_minors(game: Game, playing: Iterable[str] = ()) -> None:
    """`playing` are factions at the table that the bot did not know of."""
    drawn: list[str] = []
    placed = map_homes.sides(game.used_tiles)
    while len(drawn) < undealt(game) and (left := unplayed_homes(game, [*playing, *drawn], placed)):
        drawn.append(dice.pick(game, left, "the deal of minor factions").id)
    # A borrower yields to whoever was dealt the home's own faction.
    spoken_for, lines = {catalog.factions[id].home for id in (*playing, *drawn)}, []
    for faction in (catalog.factions[id] for id in drawn):
        others = {tile for tile in spoken_for if tile and tile != faction.home}
        homes = map_homes.possible(game, faction, taken_factions(game) | placed | others)
        minor = enlist(game, dice.pick(game, homes, "a minor faction's home") if homes[1:] else homes[0])
        gate = catalog.factions[minor.faction].gate
        beside = f", beside the board, with tile {gate} in its space" if gate else ""
        lines.append(f"\n- {game.name(minor.placer)}: **{short(minor.faction)}** ({contents(minor.tile)}{beside})")
    if lines:
        game.tell(f"🏴 The minor factions are dealt:{''.join(lines)}")


# Setting them up


@preparation.at(event, Moment.GALAXY)
def explain_minor_factions(game: Game) -> None:
    if game.companion:
        game.tell(
            "🏴 **Minor Factions**: deal each player 1 blue tile fewer, and an unplayed faction. In speaker order, "
            f"each puts that home in ring {RING}, equally far from the players' homes, and splits {GARRISON} neutral "
            "infantry (combat 8) evenly over its planets, which have all three traits. With `/act` I deal the "
            "factions, or you name those that are on your table already."
        )


@event.on(Timing.AFTER, KeepSpaces)
def seat_minor_factions(game: Game, source: Source, kept: KeepSpaces) -> Steps:
    minors = game.memory(Minors)
    minors.spaces = list(kept.spaces)
    for index, home in ((index, map_homes.named(tile)) for index, tile in kept.spaces.items() if tile != HOME):
        known = next((minor for minor in minors.dealt if minor.tile == home.tile), None)
        _place(game, known or enlist(game, home), index)
    # A companion game may be given its map after a deal, and then the map is what is on the table.
    for minor in [minor for minor in minors.dealt if not minor.system][len(minors.spaces) :]:
        minors.dealt.remove(minor)
        game.memory(alliance_cards.Held).by.pop(minor.faction, None)
        for card in catalog.tiles[minor.tile].planets:
            game.planets.pop(card, None)
    if not game.companion:
        deal_minors(game)
    for minor in [minor for minor in minors.dealt if kept.at_random and not minor.system]:
        _place(game, minor, minors.spaces[0])
    return PlaceMinors().run(game)


def _place(game: Game, minor: Minor, index: int) -> None:
    gate, hex = catalog.factions[minor.faction].gate, Hex.at(index)
    for card in catalog.tiles[minor.tile].planets:
        if card in game.planets and game.planets[card].system is None:  # it was known before there was a map
            del game.planets[card]
    if gate:
        galaxy.place(game, gate, hex)
    system = galaxy.place(game, minor.tile, None if gate else hex)
    for planet in galaxy.planets_in(game, system):
        gain_traits(planet)
    minor.system = system.id
    game.memory(Minors).spaces.remove(index)


class PlaceMinors(Step, tag="place_minor_factions"):
    """Whoever chooses a space splits the garrison in the same sitting."""

    def run(self, game: Game) -> Steps:
        minors = game.recall(Minors)
        homeless = [minor for minor in minors.dealt if minors.spaces and not minor.system]
        return [step(minor.placer, minor.faction) for minor in homeless for step in (PlaceMinor, Garrison)]


class PlaceMinor(Question, tag="place_minor_faction"):
    doing = "place a minor faction"
    needed = True

    faction: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        board, tile = galaxy.by_hex(game), catalog.tiles[_minor(game, self.faction).tile]
        spaces = tuple(hex for index in game.recall(Minors).spaces if (hex := Hex.at(index)) not in board)
        options = map_setup.space_options(spaces)
        picture = Picture("Spaces for minor factions", planets.board(game), planets.tile_view(tile), spaces)
        text = f"Where do you put the minor faction **{short(self.faction)}** ({contents(tile.id)})?"
        return Prompt(text, options, "space", suggested=[option.id for option in options[:1]], picture=picture)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        index = int(picks[0])
        _place(game, _minor(game, self.faction), index)
        game.tell(f"{game.name(seat)} puts the minor faction {short(self.faction)} at {Hex.at(index).label}.")
        return []


def stands(game: Game, minor: Minor) -> bool:
    """Its tile may be replaced, as by a supernova."""
    system = game.systems.get(minor.system or "")
    return system is not None and system.tile == minor.tile


def planets_of(game: Game, minor: Minor) -> list[Planet]:
    here = galaxy.planets_in(game, game.systems[minor.system or ""]) if stands(game, minor) else []
    return [planet for planet in here if not catalog.planets[planet.card].station]


@event.on(Timing.AFTER, ShowGalaxy)
def garrison_minor_factions(game: Game, source: Source, _: ShowGalaxy) -> Steps:
    return [] if game.companion else [SplitGarrisons()]


def _has_odd_one(game: Game, minor: Minor) -> bool:
    return bool(GARRISON % (len(planets_of(game, minor)) or 1))


class SplitGarrisons(Together, tag="split_minor_garrisons"):
    """For the homes that were placed with no question asked."""

    doing = "split a minor faction's infantry"
    may_wait = False

    def order(self, game: Game) -> list[Seat]:
        return game.clockwise(game.speaker)

    def seats(self, game: Game) -> list[Seat]:
        return [
            minor.placer for minor in game.recall(Minors).dealt if not minor.garrisoned and _has_odd_one(game, minor)
        ]

    def part(self, game: Game, seat: Seat) -> Steps:
        return [Garrison(seat, m.faction) for m in game.recall(Minors).dealt if m.placer == seat and not m.garrisoned]


class Garrison(Question, tag="minor_garrison"):
    doing = SplitGarrisons.doing
    needed = True

    faction: str

    def run(self, game: Game) -> Steps | None:
        minor = _minor(game, self.faction)
        if game.companion or not planets_of(game, minor):
            return []
        return super().run(game) if _has_odd_one(game, minor) else self.answer(game, self.seat, [])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        held = planets_of(game, _minor(game, self.faction))
        richest = max(held, key=lambda planet: planets.view(game, planet).resources)
        text = f"Which planet of the minor faction **{short(self.faction)}** gets 2 of its {GARRISON} neutral infantry?"
        return Prompt(text, [planets.option(game, planet) for planet in held], "planet", suggested=[richest.id])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        minor = _minor(game, self.faction)
        held, shares = planets_of(game, minor), []
        for planet in held:
            number = GARRISON // len(held) + (planet.id in picks)
            units.add(game, NEUTRAL, "infantry", minor.system or "", planet.id, number)
            shares.append(f"{number} on {planets.name(game, planet)}")
        minor.garrisoned = True
        game.tell(f"The minor faction {short(self.faction)} has neutral infantry: {listed(shares)}.")
        return []
