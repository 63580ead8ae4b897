"""Edits that draw from a deck. Each waits for consent, so it checks again that it still fits when it runs."""

from rules.core import exploration, galaxy, planets, relics
from rules.core.agenda import revealing
from rules.core.decks import AGENDAS, RELICS
from rules.core.edits.applying import CHANGED, DRAWS, ask_first, headline
from rules.engine import frames
from rules.engine.errors import Refused
from rules.engine.frames import PLAY, Enter
from rules.engine.state import Game, PlanetId, Seat, SystemId
from rules.engine.steps import Step, Steps, give_up


class DrawByHand(Step):
    seat: Seat

    def does(self, game: Game) -> str:
        raise NotImplementedError

    def steps(self, game: Game) -> Steps:
        raise NotImplementedError

    def objection(self, game: Game) -> str | None:
        return None

    def agreed(self) -> Steps:
        return [self]

    def submit(self, game: Game) -> None:
        if objection := self.objection(game):
            raise Refused(objection)
        ask_first(game, self.seat, self.seat, self.does(game), DRAWS, self.agreed())

    def run(self, game: Game) -> Steps:
        if self.seat not in game.seating:
            return []
        if objection := self.objection(game):
            return give_up(game, self.seat, objection)
        game.tell(headline(game, self.seat, self.seat, self.does(game)))
        return self.steps(game)


class ExplorePlanet(DrawByHand, tag="edit_explore_planet"):
    planet: PlanetId
    deck: str | None = None

    def does(self, game: Game) -> str:
        deck = f" with the {self.deck} deck" if self.deck else ""
        return f"explores {planets.name(game, planets.every(game)[self.planet])}{deck}"

    def objection(self, game: Game) -> str | None:
        planet = planets.every(game).get(self.planet)
        return None if planet and planet.controller == self.seat else CHANGED

    def steps(self, game: Game) -> Steps:
        return [exploration.ChooseTrait(self.seat, self.planet, self.deck)]


class ExploreFrontier(DrawByHand, tag="edit_explore_frontier"):
    system: SystemId

    def does(self, game: Game) -> str:
        return f"explores the frontier token in {galaxy.name(game, game.systems[self.system])}"

    def objection(self, game: Game) -> str | None:
        return None if self.system in game.systems and game.systems[self.system].frontier else CHANGED

    def steps(self, game: Game) -> Steps:
        return exploration.explore_frontier(game, self.seat, self.system)


class DrawRelic(DrawByHand, tag="edit_draw_relic"):
    def does(self, game: Game) -> str:
        return "draws a relic without purging fragments"

    def steps(self, game: Game) -> Steps:
        return [Enter("relic", relics.gain(game, self.seat), RELICS.name)]


class CallVote(DrawByHand, tag="edit_call_vote"):
    def does(self, game: Game) -> str:
        return "reveals an agenda for a vote outside the agenda phase"

    def objection(self, game: Game) -> str | None:
        """The round is paused for the vote, so it could never let go of the deck."""
        in_use = any(frame.holds == AGENDAS.name for frame in frames.every(game))
        return f"Not yet: {AGENDAS.name} is in use." if in_use else None

    def agreed(self) -> Steps:
        return [Enter("interruption", [self], PLAY)]

    def steps(self, game: Game) -> Steps:
        return revealing.reveal(self.seat, None, game.speaker, outside=True)
