"""Dangerous Wilds: neutral infantry guard the hazardous planets, and taming one teaches a technology."""

from collections.abc import Iterator

from rules.core import bookkeeping, control, exploration, notices, planets, preparation, units
from rules.core.control import GainControl
from rules.core.phases import EndRound
from rules.core.preparation import Moment
from rules.core.research import MAY_RESEARCH, ChooseResearch
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Memory, Picks, Planet, PlanetId, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import count, listed

event = Rule("galactic-events", "dangerous-wilds")


class Wilds(Memory, tag="dangerous_wilds"):
    guards: dict[PlanetId, int] = {}  # the neutral infantry that each planet started with, until it is taken
    studied: list[PlanetId] = []


def _is_hazardous(game: Game, planet: Planet) -> bool:
    return "hazardous" in planets.view(game, planet).traits


def _numbers(game: Game, numbers: dict[PlanetId, int]) -> str:
    return listed(f"{number} on {planets.name(game, game.planets[id])}" for id, number in numbers.items())


@preparation.at(event, Moment.BOARD)
def post_guards(game: Game) -> None:
    wild = [
        each for each in game.planets.values() if each.system and each.controller is None and _is_hazardous(game, each)
    ]
    posted = {each.id: number for each in wild if (number := planets.view(game, each).resources)}
    if game.companion:
        game.tell(
            "☣️ **Dangerous Wilds**: at set-up, each hazardous planet gets 1 neutral infantry (combat 8) for each of "
            f"its resources{f': {_numbers(game, posted)}' if posted else ''}. "
            "When you take one from the planet deck, `/act` says what you may research."
        )
        return
    for planet in wild:
        units.add(game, NEUTRAL, "infantry", planet.system or "", planet.id, posted.get(planet.id, 0))
        # Any garrison that was there already is replenished too.
        if guards := len(units.on(game, planet.id, NEUTRAL)):
            game.memory(Wilds).guards[planet.id] = guards
    if posted:
        game.tell(f"☣️ **Dangerous Wilds**: neutral infantry guard the hazardous planets: {_numbers(game, posted)}.")


@event.on(Timing.AFTER, EndRound)
def replenish_guards(game: Game, source: Source, _: EndRound) -> None:
    if game.companion:
        game.tell("☣️ Each hazardous planet that nobody controls gets back the neutral infantry that it lost.")
        return
    wilds = game.memory(Wilds)
    wilds.guards = {id: wilds.guards[id] for id in _untamed(game)}
    lost = {id: n for id, full in wilds.guards.items() if (n := full - len(units.on(game, id, NEUTRAL))) > 0}
    for id, number in lost.items():
        units.add(game, NEUTRAL, "infantry", game.planets[id].system or "", id, number)
    if lost:
        game.tell(f"☣️ Neutral infantry return to the wilds: {_numbers(game, lost)}.")


def _untamed(game: Game) -> list[PlanetId]:
    guarded = (game.planets.get(id) for id in game.recall(Wilds).guards)
    return [planet.id for planet in guarded if planet and planet.system and planet.controller is None]


def _teaches(game: Game, id: PlanetId) -> bool:
    return id in game.planets and _is_hazardous(game, game.planets[id]) and id not in game.recall(Wilds).studied


@event.on(Timing.WHEN, GainControl)
def offer_research_before_exploring(game: Game, source: Source, taking: GainControl) -> Steps:
    if not _teaches(game, taking.planet) or not MAY_RESEARCH(game, taking.seat):
        return []
    planet = game.planets[taking.planet]
    explored = planet.controller is None and control.is_explorable(game, planet)
    return [ChooseOrder(taking.seat, planet.id)] if explored else []


@event.on(Timing.AFTER, GainControl)
def research_in_the_wilds(game: Game, source: Source, taken: GainControl) -> Steps:
    return [Study(taken.seat, taken.planet)] if taken.previous is None else []


class ChooseOrder(exploration.AsksToExplore, tag="choose_wilds_order"):
    doing = "explore and research"

    planet: PlanetId

    def place(self, pick: str) -> str | None:
        return self.planet if pick == "explore" else None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if not _teaches(game, self.planet):
            return Prompt("", [])
        options = [
            Option("explore", "Explore first", "What you find may add to its resources"),
            Option("research", "Research first"),
        ]
        text = f"Taking {planets.name(game, game.planets[self.planet])} lets you explore it and research. Which first?"
        return Prompt(text, options, "order", suggested=["explore"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Study(seat, self.planet)] if picks == ["research"] else []


class Study(Step, tag="study_the_wilds"):
    seat: Seat
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        if not _teaches(game, self.planet):
            return []
        return [ChooseResearch(self.seat, skips=_grant(game, self.seat, game.planets[self.planet]))]


def _grant(game: Game, seat: Seat, planet: Planet) -> int:
    """Use up the planet's one research, and give the prerequisites that it ignores."""
    game.memory(Wilds).studied.append(planet.id)
    skips = planets.view(game, planet).resources
    ignoring = f", ignoring up to {count(skips, 'prerequisite')}" if skips else ""
    barred = MAY_RESEARCH.forbidden_by(game, seat)
    reward = f"use {barred} instead of researching" if barred else f"research 1 technology{ignoring}"
    game.tell(f"☣️ For taming {planets.name(game, planet)}, {game.name(seat)} may {reward}.")
    return skips


def _wild_planets(game: Game, use: Use) -> Prompt:
    studied = game.recall(Wilds).studied
    options = [
        planets.option(game, planet, "it has given its research already." if planet.id in studied else None)
        for planet in planets.by_name(game)
        if _is_hazardous(game, planet)
    ]
    text, nothing = "Which hazardous planet did you take from the planet deck?", "No hazardous planet is left to tame."
    return Prompt(text, options, "planet", confirm=True, nothing=nothing)


@bookkeeping.action(
    event,
    "Research for taking a hazardous planet",
    "use",
    when=bookkeeping.at_a_table,
    targets=_wild_planets,
)
def report_a_tamed_planet(game: Game, use: Use) -> None:
    _grant(game, use.seat, planets.every(game)[use.target])


@notices.shows(event)
def planets_still_wild(game: Game) -> Iterator[str]:
    if wild := _untamed(game):
        yield f"**Dangerous Wilds**: {count(len(wild), 'guarded planet')} yet to be taken."
