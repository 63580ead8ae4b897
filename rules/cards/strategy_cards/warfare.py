"""The Warfare strategy card, in each set's printing."""

from rules.core import galaxy, goods, production, shipyards
from rules.core.production import Produce
from rules.core.strategy import Strategy, register
from rules.core.tactical.action import ChooseSystem
from rules.core.tokens import GainTokens, on_board
from rules.engine.prompts import Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Seat, SystemId
from rules.engine.steps import Question, Step, Steps


def _redistribute(seat: Seat) -> Step:
    return GainTokens(seat, 0, redistribute=True)


def _home(game: Game, seat: Seat) -> SystemId:
    home = galaxy.home_of(game, seat)
    return home.id if home else ""


def _can_pay(game: Game, seat: Seat) -> bool:
    return goods.available(game, seat, "resources") + production.DISCOUNT(game, seat) > 0


class LiftToken(Question, tag="warfare_lift"):
    doing = "resolve Warfare"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [galaxy.option(game, system) for system in on_board(game, seat)]
        text = "Which of your command tokens do you take off the board?"
        return Prompt(text, options, "system", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.systems[picks[0]].tokens.remove(seat)
        game.tell(f"{game.name(seat)} takes their token off {galaxy.name(game, game.systems[picks[0]])}.")
        return [GainTokens(seat, 1, redistribute=True)]

    def lapse(self, game: Game, why: str) -> Steps:
        return [_redistribute(self.seat)]


class ChooseHomeDock(Question, tag="warfare_dock"):
    doing = "produce"

    first: list[AnyStep]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [production.dock_option(game, dock) for dock in shipyards.docks(game, seat, _home(game, seat))]
        return Prompt("Which space dock produces?", options, "dock")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return production.at_dock(game, picks[0], self.first)


register(
    Strategy(
        lambda game, seat: [LiftToken(seat)],
        lambda game, seat, token: [ChooseHomeDock(seat, token)],
        lambda game, seat: bool(shipyards.docks(game, seat, _home(game, seat))) and _can_pay(game, seat),
        "it takes a space dock in their home system, and resources to spend",
    ),
    "warfare",
)
register(
    Strategy(
        lambda game, seat: [_redistribute(seat), ChooseSystem(seat, free=True), _redistribute(seat)],
        lambda game, seat, token: [Produce(seat, _home(game, seat), first=token)],
        lambda game, seat: shipyards.can_produce(game, seat, _home(game, seat)) and _can_pay(game, seat),
        "it takes Production in their home system, and resources to spend",
    ),
    "warfare-te",
)
