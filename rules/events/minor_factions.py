"""Minor Factions: the homes of absent factions lie between the players', each with an alliance card to win."""

from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from rules import catalog
from rules.catalog.schema import Faction, Layout, Trait
from rules.core import (
    alliance_cards,
    bookkeeping,
    galaxy,
    map_homes,
    map_layouts,
    map_setup,
    notices,
    planets,
    preparation,
    units,
)
from rules.core.control import GainControl
from rules.core.map_homes import Home
from rules.core.map_setup import KeepSpaces, ShowGalaxy
from rules.core.map_strings import HOME, Entry
from rules.core.preparation import Moment
from rules.core.purging import PurgePlanet
from rules.core.turns import TurnOver
from rules.engine import dice
from rules.engine.abilities import Use
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Picture
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Data, Game, Memory, Picks, Planet, Seat, System, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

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


def _short(faction: str) -> str:
    return catalog.factions[faction].short


def _contents(tile: str) -> str:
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
                f"The map makes {_short(home.faction)} a minor faction at {Hex.at(index).label}, but that home is in "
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


def _taken(game: Game) -> set[str]:
    homes = (system.tile for system in game.systems.values() if system.home)
    return map_homes.of_players(game) | map_homes.sides((*homes, *(minor.tile for minor in game.recall(Minors).dealt)))


def _unplayed(game: Game, playing: Iterable[str] = (), barred: Iterable[str] = ()) -> list[Faction]:
    """The cards that can be dealt. None may need a `barred` tile."""
    minors = {minor.faction for minor in game.recall(Minors).dealt}
    return [each for each in map_homes.unplayed(game, _taken(game) | {*barred}, playing) if each.id not in minors]


def _missing(game: Game) -> int:
    return max(0, len(game.players) - len(game.recall(Minors).dealt))


def _enlist(game: Game, home: Home) -> Minor:
    """The next player in speaker order has this one."""
    dealt, order = game.memory(Minors).dealt, game.clockwise(game.speaker)
    dealt.append(Minor(home.faction, home.tile, order[len(dealt) % len(order)]))
    if "pok" in game.sets:
        alliance_cards.give(game, home.faction)
    for card in () if game.systems else catalog.tiles[home.tile].planets:
        _gain_traits(game.planets.get(card) or galaxy.add_planet(game, card, None))
    return dealt[-1]


def _gain_traits(planet: Planet) -> None:
    planet.traits = [] if catalog.planets[planet.card].station else list(get_args(Trait))


def _deal(game: Game, playing: Iterable[str] = ()) -> None:
    """`playing` are factions at the table that the bot did not know of."""
    drawn: list[str] = []
    placed = map_homes.sides(game.used_tiles)
    while len(drawn) < _missing(game) and (left := _unplayed(game, [*playing, *drawn], placed)):
        drawn.append(dice.pick(game, left, "the deal of minor factions").id)
    # A borrower yields to whoever was dealt the home's own faction.
    spoken_for, lines = {catalog.factions[id].home for id in (*playing, *drawn)}, []
    for faction in (catalog.factions[id] for id in drawn):
        others = {tile for tile in spoken_for if tile and tile != faction.home}
        homes = map_homes.possible(game, faction, _taken(game) | placed | others)
        minor = _enlist(game, dice.pick(game, homes, "a minor faction's home") if homes[1:] else homes[0])
        gate = catalog.factions[minor.faction].gate
        beside = f", beside the board, with tile {gate} in its space" if gate else ""
        lines.append(f"\n- {game.name(minor.placer)}: **{_short(minor.faction)}** ({_contents(minor.tile)}{beside})")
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
        _place(game, known or _enlist(game, home), index)
    # A companion game may be given its map after a deal, and then the map is what is on the table.
    for minor in [minor for minor in minors.dealt if not minor.system][len(minors.spaces) :]:
        minors.dealt.remove(minor)
        game.memory(alliance_cards.Held).by.pop(minor.faction, None)
        for card in catalog.tiles[minor.tile].planets:
            game.planets.pop(card, None)
    if not game.companion:
        _deal(game)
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
        _gain_traits(planet)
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
        text = f"Where do you put the minor faction **{_short(self.faction)}** ({_contents(tile.id)})?"
        return Prompt(text, options, "space", suggested=[option.id for option in options[:1]], picture=picture)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        index = int(picks[0])
        _place(game, _minor(game, self.faction), index)
        game.tell(f"{game.name(seat)} puts the minor faction {_short(self.faction)} at {Hex.at(index).label}.")
        return []


def _stands(game: Game, minor: Minor) -> bool:
    """Its tile may be replaced, as by a supernova."""
    system = game.systems.get(minor.system or "")
    return system is not None and system.tile == minor.tile


def _planets(game: Game, minor: Minor) -> list[Planet]:
    here = galaxy.planets_in(game, game.systems[minor.system or ""]) if _stands(game, minor) else []
    return [planet for planet in here if not catalog.planets[planet.card].station]


@event.on(Timing.AFTER, ShowGalaxy)
def garrison_minor_factions(game: Game, source: Source, _: ShowGalaxy) -> Steps:
    return [] if game.companion else [SplitGarrisons()]


def _has_odd_one(game: Game, minor: Minor) -> bool:
    return bool(GARRISON % (len(_planets(game, minor)) or 1))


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
        if game.companion or not _planets(game, minor):
            return []
        return super().run(game) if _has_odd_one(game, minor) else self.answer(game, self.seat, [])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        held = _planets(game, _minor(game, self.faction))
        richest = max(held, key=lambda planet: planets.view(game, planet).resources)
        text = (
            f"Which planet of the minor faction **{_short(self.faction)}** gets 2 of its {GARRISON} neutral infantry?"
        )
        return Prompt(text, [planets.option(game, planet) for planet in held], "planet", suggested=[richest.id])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        minor = _minor(game, self.faction)
        held, shares = _planets(game, minor), []
        for planet in held:
            number = GARRISON // len(held) + (planet.id in picks)
            units.add(game, NEUTRAL, "infantry", minor.system or "", planet.id, number)
            shares.append(f"{number} on {planets.name(game, planet)}")
        minor.garrisoned = True
        game.tell(f"The minor faction {_short(self.faction)} has neutral infantry: {listed(shares)}.")
        return []


# Their alliance cards


def _take_card(game: Game, seat: Seat, faction: str) -> None:
    losers = listed(map(game.name, alliance_cards.holders(game, faction)))
    alliance_cards.give(game, faction, seat)
    game.tell(
        f"🤝 {game.name(seat)} holds every planet of a minor faction, and takes{f' from {losers}' if losers else ''} "
        f"the {alliance_cards.describe(game, faction)}"
    )


def award_alliance_cards(game: Game, source: Source, record: Record) -> None:
    """A purge costs nobody a card. After one, only a conquest there takes it from its holder."""
    for minor in game.recall(Minors).dealt if "pok" in game.sets and not game.companion else ():
        left, holders = _planets(game, minor), alliance_cards.holders(game, minor.faction)
        conquered = isinstance(record, GainControl) and any(planet.id == record.planet for planet in left)
        kept = holders and not conquered and any(gone.system == minor.system for gone in game.purged.values())
        ruler, *others = {planet.controller for planet in left} or {None}
        if ruler is not None and not others and ruler not in holders and not kept:
            _take_card(game, ruler, minor.faction)


event.on(Timing.AFTER, GainControl)(award_alliance_cards)
event.on(Timing.AFTER, PurgePlanet)(award_alliance_cards)
event.on(Timing.BEFORE, TurnOver)(award_alliance_cards)  # for planets that changed hands by an edit


@notices.shows(event)
def list_minor_factions(game: Game) -> Iterator[str]:
    if dealt := game.recall(Minors).dealt:
        yield f"**Minor factions**: {listed(f'{_short(minor.faction)}{_position(game, minor)}' for minor in dealt)}."
    if game.companion and _missing(game):
        yield f"**Minor Factions**: {_missing(game)} are yet to be dealt or named, with `/act`."


@event.modifies(planets.TITLE, Layer.SET)
def label_minor_systems(game: Game, source: Source, system: System) -> str | None:
    here = (minor for minor in game.recall(Minors).dealt if minor.system == system.id and _stands(game, minor))
    return next((f"Minor {_short(minor.faction)}" for minor in here), None)


def _position(game: Game, minor: Minor) -> str:
    gate = catalog.factions[minor.faction].gate
    system = next((s for s in game.systems.values() if (s.tile == gate if gate else s.id == minor.system)), None)
    return f" ({system.hex.label})" if system and system.hex else ""


# At a table elsewhere


def _is_undealt(game: Game, use: Use) -> bool:
    return game.companion and _missing(game) > 0


@event.modifies(planets.PRINTED_HOME, Layer.SET)
def minor_planets_are_no_homes(game: Game, source: Source, planet: Planet) -> bool | None:
    return False if any(planet.card in catalog.tiles[m.tile].planets for m in game.recall(Minors).dealt) else None


@bookkeeping.action(event, "Deal the minor factions", "deal", when=_is_undealt)
def deal_at_the_table(game: Game, use: Use) -> Steps:
    return [NamePlayedFactions(use.seat), PlaceMinors()]


class NamePlayedFactions(Question, tag="name_played_factions"):
    doing = "say which factions are being played"

    def _unknown(self, game: Game) -> int:
        return sum(player.faction is None for player in game.players.values())

    def run(self, game: Game) -> Steps | None:
        return super().run(game) if self._unknown(game) and _missing(game) else self.answer(game, self.seat, [])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        number = self._unknown(game)
        text = f"I do not know the faction of {count(number, 'player')}. Name {count(number, 'faction')} to leave out."
        return Prompt(text, bookkeeping.faction_options(_unplayed(game)), "factions", number, number)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        _deal(game, picks)
        return []


@bookkeeping.action(event, "Name the minor factions on our table", "name", when=_is_undealt)
def name_at_the_table(game: Game, use: Use) -> Steps:
    return [NameMinors(use.seat), PlaceMinors()]


class NameMinors(Question, tag="name_minor_factions"):
    doing = "name the minor factions"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = bookkeeping.faction_options(_unplayed(game)) if _missing(game) else []
        return Prompt("Which minor factions are on your table?", options, "factions", 1, _missing(game), confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [NameHome(seat, id) for id in sorted(picks, key=lambda id: bool(catalog.factions[id].variants))]


class NameHome(Question, tag="name_minor_home"):
    doing = NameMinors.doing

    faction: str

    def _homes(self, game: Game) -> list[Home]:
        return map_homes.possible(game, catalog.factions[self.faction], _taken(game)) if _missing(game) else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option(home.tile, galaxy.describe_tile(catalog.tiles[home.tile])) for home in self._homes(game)]
        return Prompt(f"Which home does the minor faction {_short(self.faction)} have?", options, "home")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        minor = _enlist(game, next(home for home in self._homes(game) if home.tile == picks[0]))
        # The event may have been added to a game whose map has the tile already.
        minor.system = next((system.id for system in game.systems.values() if system.tile == minor.tile), None)
        for planet in _planets(game, minor):
            _gain_traits(planet)
        game.tell(
            f"🏴 {game.name(seat)} says that **{_short(minor.faction)}** is a minor faction ({_contents(minor.tile)})."
        )
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"No home is left for {_short(self.faction)} as a minor faction.", self.seat)
        return []


def _cards_to_take(game: Game, use: Use) -> Prompt:
    mine = alliance_cards.of(game, use.seat)
    options = [
        Option(m.faction, _short(m.faction), _contents(m.tile), why_not="you have its card." * (m.faction in mine))
        for m in game.recall(Minors).dealt
    ]
    text = "Of which minor faction do you control every planet?"
    nothing = "There is no card for you to take. The minor factions are dealt or named with `/act`."
    return Prompt(text, options, "faction", confirm=True, nothing=nothing)


@bookkeeping.action(
    event,
    "Take a minor faction's alliance card",
    "take",
    when=lambda game, use: game.companion and "pok" in game.sets,
    targets=_cards_to_take,
)
def claim_a_card_at_the_table(game: Game, use: Use) -> None:
    _take_card(game, use.seat, use.target)
