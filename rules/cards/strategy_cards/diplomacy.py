"""The Diplomacy strategy card, in each set's printing."""

from collections.abc import Callable

from rules.core import facts, galaxy, goods
from rules.core.strategy import Strategy, register
from rules.core.tokens import PlaceToken
from rules.engine.prompts import Option, Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, PlanetId, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed

NONE = Option("none", "None", aliases=("no", "nothing"))


class Shelter(Question, tag="diplomacy_system"):
    """The first printing readies the system's planets; later ones, any two."""

    doing = "resolve Diplomacy"

    readies_there: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        mine = dict.fromkeys(planet.system for planet in facts.planets_for_abilities(game, seat))
        mecatol = galaxy.mecatol_system(game)
        options = [
            galaxy.option(game, game.systems[id], "Diplomacy cannot cover Mecatol Rex." if id == mecatol else None)
            for id in filter(None, mine)
        ]
        return Prompt("In which system must every other player place a command token?", options, "system")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        system = game.systems[picks[0]]
        game.tell(f"Every other player places a command token in {galaxy.name(game, system)}.")
        own = (planet for planet in galaxy.planets_in(game, system) if planet.controller == seat and planet.exhausted)
        ready = [Ready(seat, [planet.id for planet in own])] if self.readies_there else []
        return [*(PlaceToken(other, system.id) for other in game.clockwise(seat)[1:]), *ready]


class Ready(Step, tag="ready_chosen_planets"):
    seat: Seat
    chosen: list[PlanetId]

    def run(self, game: Game) -> Steps:
        readied = [
            goods.turn(game, each.id, exhausted=False)
            for each in goods.funds(game, self.seat)
            if each.id in self.chosen
        ]
        if readied:
            game.tell(f"{game.name(self.seat)} readies {listed(readied)}.")
        return []


class ReadyPlanets(Question, tag="ready_planets"):
    doing = "ready planets"

    first: list[AnyStep] = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        spent = _exhausted(game, seat)
        spent.sort(key=lambda each: -max(each.resources, each.influence))
        options, best = [Option(each.id, each.name, each.detail) for each in spent], [each.id for each in spent[:2]]
        return Prompt("Ready up to 2 planets.", options, "planets", 1, 2, best, [NONE] * bool(spent))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == [NONE.id] else [*self.first, Ready(seat, picks)]

    def lapse(self, game: Game, why: str) -> Steps:
        """A player who follows with nothing to ready does so for another card's sake."""
        return self.first


def _exhausted(game: Game, seat: Seat) -> list[goods.Funds]:
    ready = {each.id for each in goods.ready_funds(game, seat)}
    return [each for each in goods.funds(game, seat) if each.id not in ready]


def _has_exhausted(game: Game, seat: Seat) -> bool:
    return bool(_exhausted(game, seat))


def _diplomacy(primary: Callable[[Game, Seat], Steps]) -> Strategy:
    return Strategy(
        primary, lambda game, seat, token: [ReadyPlanets(seat, token)], _has_exhausted, "they have no exhausted planet"
    )


register(_diplomacy(lambda game, seat: [Shelter(seat, readies_there=True)]), "diplomacy")
register(_diplomacy(lambda game, seat: [Shelter(seat), ReadyPlanets(seat)]), "diplomacy-codex1", "diplomacy-pok")
