"""Sleeper tokens: placing them, waking them, and the breakthrough that lets them share a planet."""

from collections.abc import Iterator

from rules.core import bookkeeping, notices, planets, structures
from rules.core.effects import placing, targets
from rules.core.exploration import Explore
from rules.core.tactical.assault import Conquer
from rules.core.tactical.joint import Activation
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Marker
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Planet, PlanetId, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed
from rules.factions.titans import coalescence
from rules.factions.titans.coalescence import slumberstate

TOKENS = 5
ALL, SOME = "all", "some"

terragenesis = Rule("abilities", "terragenesis")
awaken = Rule("abilities", "awaken")


class Sleepers(Memory, tag="sleepers"):
    since: dict[PlanetId, int] = {}  # an id from the moment that each was placed


def _asleep(game: Game) -> list[Planet]:
    """A token goes back to the supply with a planet that leaves the board."""
    return [game.planets[id] for id in game.recall(Sleepers).since if id in game.planets and game.planets[id].system]


def _names(game: Game, among: list[Planet]) -> str:
    return listed(planets.name(game, planet) for planet in among)


def _bury(game: Game, seat: Seat, id: PlanetId, source: PlanetId = "") -> None:
    since, name = game.memory(Sleepers).since, planets.name(game, game.planets[id])
    since[id] = game.new_id()
    if since.pop(source, None):
        game.tell(f"{game.name(seat)} moves a sleeper from {planets.name(game, game.planets[source])} to {name}.")
    else:
        game.tell(f"{game.name(seat)} places a sleeper on {name}.")


@terragenesis.modifies(planets.MARKERS, Layer.ADD)
def mark_sleepers(game: Game, source: Source, planet: Planet) -> tuple[Marker] | None:
    return (Marker("sleeper", 0),) if planet.id in game.recall(Sleepers).since else None


@notices.shows(terragenesis)
def list_sleepers(game: Game) -> Iterator[str]:
    if asleep := _asleep(game):
        yield f"Sleepers ({len(asleep)} of {TOKENS}): {_names(game, asleep)}."


def _is_bare(game: Game, id: PlanetId | None) -> bool:
    planet = game.planets.get(id or "")
    return bool(planet and planet.system) and id not in game.recall(Sleepers).since


def _is_due(game: Game, seat: Seat | None, explore: Explore) -> bool:
    return explore.seat == seat and not game.companion and _is_bare(game, explore.planet)


@terragenesis.on(Timing.AFTER, Explore)
def place_a_spare(game: Game, source: Source, explore: Explore) -> None:
    """A sleeper never has to be woken, so placing a spare one cannot hurt."""
    if explore.planet and _is_due(game, source.owner, explore) and len(_asleep(game)) < TOKENS:
        _bury(game, explore.seat, explore.planet)


def _movable(game: Game, to: PlanetId) -> Prompt:
    text = f"All your sleepers are placed. You may move one to {planets.name(game, game.planets[to])}."
    return Prompt(text, [planets.option(game, planet) for planet in _asleep(game)], "planet")


@terragenesis.reaction(
    Timing.AFTER,
    Explore,
    "Move a sleeper",
    when=lambda game, use: _is_due(game, use.seat, Explore.of(game, use.trigger)),
    targets=lambda game, use: targets.named(
        "Sleeper", _movable(game, Explore.of(game, use.trigger).planet or ""), "from"
    ),
    says=lambda game, use: "",
)
def move_a_sleeper(game: Game, use: Use) -> None:
    if (planet := Explore.of(game, use.trigger).planet) and _is_bare(game, planet):
        _bury(game, use.seat, planet, use.target)


def _any_planet(game: Game, use: Use) -> Prompt:
    def why_not(planet: Planet) -> str | None:
        return "every sleeper is placed." if _is_bare(game, planet.id) and len(_asleep(game)) >= TOKENS else None

    among = (planet for planet in planets.by_name(game) if planet.system)
    return targets.planet(game, "Which planet gains a sleeper, or loses the one that it has?", among, "", why_not)


@bookkeeping.correction(
    terragenesis,
    "Correct a sleeper",
    "correct",
    "corrects a sleeper",
    when=lambda game, use: not game.companion,
    targets=_any_planet,
)
def correct_a_sleeper(game: Game, use: Use) -> None:
    if _is_bare(game, use.target):
        _bury(game, use.seat, use.target)
    elif game.memory(Sleepers).since.pop(use.target, None):
        game.tell(f"{game.name(use.seat)} takes the sleeper off {planets.name(game, game.planets[use.target])}.")


def _can_wake(game: Game, seat: Seat, planet: Planet) -> bool:
    return not placing.no_room(game, seat, "pds", planet) and placing.has_piece(game, seat, "pds")


def _stirring(game: Game, use: Use) -> list[Planet]:
    """Only those that were there as the system was activated."""
    activation, since = Activation.of(game, use.trigger), game.recall(Sleepers).since
    here = (p for p in _asleep(game) if p.system == activation.system and since[p.id] < activation.id)
    return [planet for planet in here if activation.seat == use.seat and _can_wake(game, use.seat, planet)]


def _ways_to_wake(game: Game, use: Use) -> Prompt:
    stirring = _stirring(game, use)
    options = [Option(ALL, f"Awaken {_names(game, stirring)}", aliases=("awaken",))] * bool(stirring)
    options += [Option(SOME, "Choose sleepers", aliases=("choose",))] * bool(stirring[1:])
    return Prompt(f"**{awaken.name}** would turn each sleeper there into a PDS.", options, suggested=[ALL])


@awaken.reaction(Timing.AFTER, Activation, awaken.name, targets=_ways_to_wake)
def wake(game: Game, use: Use) -> Steps:
    among = [planet.id for planet in _stirring(game, use)]
    coalescence.insist(game, use.seat, Activation.of(game, use.trigger).system)
    return [ChooseSleepers(use.seat, among)] if use.target == SOME else [Wake(use.seat, id) for id in among]


class ChooseSleepers(Question, tag="choose_sleepers"):
    doing = "awaken sleepers"
    needed = True

    among: list[PlanetId]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [planets.option(game, planet) for planet in _asleep(game) if planet.id in self.among]
        return Prompt("Which sleepers awaken?", options, "planets", 1, len(options), [each.id for each in options])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Wake(seat, id) for id in picks]


class Wake(Step, tag="wake_sleeper"):
    seat: Seat
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        planet = next((each for each in _asleep(game) if each.id == self.planet), None)
        if planet is None or not _can_wake(game, self.seat, planet):
            return []
        del game.memory(Sleepers).since[planet.id]
        # With no ground force there to fight, the planet falls at once.
        return [*structures.build(game, self.seat, f"pds/{planet.id}"), Conquer(self.seat, [planet.id])]


def _foreign_soil(game: Game, use: Use) -> Prompt:
    def why_not(planet: Planet) -> str | None:
        return None if _is_bare(game, planet.id) else "it has a sleeper already."

    others = (p for p in planets.by_name(game) if p.controller in targets.opponents(game, use.seat))
    among = (planet for planet in others if planet.system and planets.holds_units(game, planet))
    text = "On which planet do you ask to place a sleeper? Play waits for its controller to answer."
    return targets.planet(game, text, among, "No other player has a planet for a sleeper.", why_not)


@slumberstate.action(
    "Ask to place a sleeper",
    anytime=True,
    when=lambda game, use: not game.companion,
    targets=_foreign_soil,
    says=lambda game, use: f"asks to place a sleeper on {planets.name(game, game.planets[use.target])}.",
)
def ask_for_a_bed(game: Game, use: Use) -> Steps:
    planet = game.planets.get(use.target)
    return [Harbour(planet.controller, use.seat, planet.id)] if planet and planet.controller is not None else []


class Harbour(Question, tag="allow_sleeper"):
    doing = "allow a sleeper or not"

    guest: Seat
    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if not _is_bare(game, self.planet):
            return Prompt("", [])
        text = f"May {game.name(self.guest)} place a sleeper on {planets.name(game, game.planets[self.planet])}?"
        options = [Option("yes", "Allow it", aliases=("yes",)), Option("no", "Refuse", aliases=("no",))]
        return Prompt(text, options, "leave", suggested=["no"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["no"]:
            game.tell(f"{game.name(seat)} refuses the sleeper.")
        elif len(_asleep(game)) < TOKENS:
            _bury(game, self.guest, self.planet)
        else:
            return [MoveSleeper(self.guest, self.planet)]
        return []


class MoveSleeper(Question, tag="move_sleeper"):
    doing = "move a sleeper"

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return _movable(game, self.planet).with_exits([DECLINE]) if _is_bare(game, self.planet) else Prompt("", [])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [DECLINE.id]:
            _bury(game, seat, self.planet, picks[0])
        return []
