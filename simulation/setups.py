"""The lobby of a simulated game. Whatever the request leaves open varies with the game's seed."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from rules import catalog
from rules.commands import lobby, options
from rules.commands.lobby import FEWEST, MOST, MOST_POINTS, Choices
from rules.core import decks, map_setup
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.state import Game, Mode, Person
from rules.engine.words import count

SETS = ("all", "base", "pok", "te", "all", "pok, codices")
MAPS = ("random", "random", "random", "rulebook", "rulebook", "build")
REACTIONS = ("usual", "usual", "usual", "usual", "quick", "sealed")
WORDINGS = ("codex", "codex", "second")
EVENT_SHARE = 0.25


@dataclass(frozen=True)
class Request:
    """What every game of a run has in common, as typed."""

    players: int | None = None
    sets: str | None = None
    events: str | None = None
    factions: str | None = None
    scenario: str | None = None
    reactions: str | None = None
    orders: bool = True  # whether the players give standing orders
    map: str | None = None

    @property
    def flags(self) -> list[str]:
        given = {name: value for name, value in vars(self).items() if value is not None and name != "orders"}
        words = [word for name, value in given.items() for word in (f"--{name}", str(value))]
        return words + ["--no-orders"] * (not self.orders)


def open_lobby(request: Request, seed: int) -> Game:
    """A full lobby that can start. Consecutive seeds go through every player count, then through the sets."""
    for flag, typed in vars(request).items():
        if isinstance(typed, str) and not names.words(typed):
            raise Refused(f"--{flag} needs names, split by commas.")
    factions = [name.strip() for name in (request.factions or "").split(",") if name.strip()]
    named = [options.read_faction(name, options.ALL_SETS)[0].name for name in factions]
    if twice := [name for name in named if named.count(name) > 1]:
        raise Refused(f"{twice[0]} is named twice.")
    if request.players is not None and not FEWEST <= request.players <= MOST:
        raise Refused(f"The number of players must be from {FEWEST} to {MOST}.")
    if len(factions) > (request.players or MOST):
        raise Refused(f"{count(len(factions), 'faction')} are too many for {request.players or MOST} players.")
    scenario = options.read_scenario(request.scenario or "none")
    size = request.players or (catalog.layouts[scenario].players if scenario else None)
    sizes = [size] if size else list(range(max(FEWEST, len(factions)), MOST + 1))
    choices = SETS if request.sets is None else (request.sets,)
    lap, place = divmod(seed, len(sizes))
    refusals = []
    for size in sizes[place:] + sizes[:place]:
        for step in range(len(choices)):
            try:
                return _fill(request, seed, size, choices[(lap + step) % len(choices)], factions)
            except Refused as refusal:  # such as eight players with only the base game
                refusals.append(refusal)
    raise refusals[0]


def open_companion(request: Request, seed: int) -> Game:
    """The same table with no board. The bot keeps the decks, or on every other seed asks about each."""
    game = open_lobby(request, seed)
    game.settings.map = ""
    lobby.configure(game, Choices(mode=Mode.COMPANION, decks=None if seed % 2 else decks.BOT, points=MOST_POINTS))
    return game


def _fill(request: Request, seed: int, size: int, sets: str, factions: list[str]) -> Game:
    chance = Random(f"lobby {seed}")
    people = [Person(number, f"P{number}") for number in range(1, size + 1)]
    game = lobby.new_game(people[0], hashlib.sha256(str(seed).encode()).digest(), f"Simulation {seed}")
    drawn = chance.choice(REACTIONS)  # even if it is given, so that the rest of the lobby is the seed's own
    lobby.configure(
        game, Choices(players=size, sets=sets, reactions=request.reactions or drawn, scenario=request.scenario)
    )
    lobby.configure(game, Choices(total_war=chance.choice(WORDINGS)))
    if request.events is not None:
        lobby.configure(game, Choices(events=request.events))
    elif chance.random() < EVENT_SHARE:
        lobby.configure(
            game, Choices(events=chance.choice(options.allowed_events(game.sets, game.settings.scenario)).id)
        )
    for place, person in enumerate(people):
        lobby.join(game, person, factions[place] if place < len(factions) else None)
    if request.map is not None:  # which a scenario refuses
        lobby.configure(game, Choices(map=request.map))
        map_setup.check(game)
        return game
    if game.settings.scenario:
        return game
    for map in (chance.choice(MAPS), "random"):  # not every table has a preset
        lobby.configure(game, Choices(map=map))
        with suppress(Refused):
            map_setup.check(game)
            return game
    raise Refused(f"These sets have no galaxy for {size} players. Add Prophecy of Kings to --sets.")


def describe(game: Game) -> str:
    events = [catalog.events[id].name for id in game.events]
    return ", ".join([f"{len(game.players)} players", "+".join(game.sets), *events])
