"""Leadership, Diplomacy, Trade, Technology and Imperial, in each set's printing. The other three have a file each."""

from collections.abc import Callable

from rules.core import facts, galaxy, goods, objectives, points, research
from rules.core.goods import GainGoods, Replenish, Spend
from rules.core.objectives import DrawSecrets
from rules.core.research import ChooseResearch
from rules.core.scoring import ScoreOne
from rules.core.strategy import StrategicAction, Strategy, register
from rules.core.tokens import SUPPLY, GainTokens, PlaceToken, reinforcements
from rules.engine import cards, frames
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, PlanetId, Seat, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

NONE = Option("none", "None", aliases=("no", "nothing"))
TOKEN_PRICE = 3  # influence


def _affordable_tokens(game: Game, seat: Seat, free: int = 0) -> int:
    return min(goods.available(game, seat, "influence") // TOKEN_PRICE, reinforcements(game, seat) - free)


class BuyTokens(Question, tag="buy_tokens"):
    doing = "buy command tokens"
    needed = True

    free: int = 0
    first: list[AnyStep] = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        most, have = max(0, _affordable_tokens(game, seat, self.free)), goods.available(game, seat, "influence")
        short = (
            f"you have {have} influence." if have < (most + 1) * TOKEN_PRICE else f"nobody has over {SUPPLY} tokens."
        )
        options = [
            Option(str(n), f"Buy {n} for {n * TOKEN_PRICE}" if n else "Buy none", why_not=short if n > most else None)
            for n in range(most + 2)
        ]
        free = f"you gain {self.free} command tokens. More" if self.free else "command tokens"
        text = f"**Leadership**: {free} cost {TOKEN_PRICE} influence each, and you have {have}."
        return Prompt(text, options, "buy", suggested=["0"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        bought = int(picks[0])
        gain: Steps = [*self.first, GainTokens(seat, self.free + bought)] if self.free + bought else []
        return [Spend(seat, bought * TOKEN_PRICE, "influence", count(bought, "command token"), gain, [self])]


register(
    Strategy(
        lambda game, seat: [BuyTokens(seat, free=3)],
        lambda game, seat, token: [BuyTokens(seat, first=token)],
        lambda game, seat: _affordable_tokens(game, seat) > 0,
        f"it takes {TOKEN_PRICE} influence and a token in reinforcements",
        costs_token=False,
    ),
    "leadership",
)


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


class ChooseReplenished(Question, tag="trade_replenish"):
    doing = "choose who replenishes"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = player_options(game, game.clockwise(seat)[1:])
        text = "Who else replenishes for free? `/trade` can ask a fee for it."
        return Prompt(text, options, "players", 1, len(options), exits=[Option(NONE.id, "Nobody")])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        action = next(
            each for each in reversed(frames.innermost(game).records.values()) if isinstance(each, StrategicAction)
        )
        action.free += [int(pick) for pick in picks if pick != NONE.id]
        return []


def _already_full(game: Game, seat: Seat) -> str:
    full = not goods.commodity_room(game, seat, 1)
    return "Your commodities are full, so you would gain none." * full


register(
    Strategy(
        lambda game, seat: [GainGoods(seat, 3, "Trade"), Replenish(seat), ChooseReplenished(seat)],
        lambda game, seat, token: [*token, Replenish(seat)],
        warning=_already_full,
    ),
    "trade",
)


def _price(game: Game, seat: Seat, printed: int) -> int:
    return 0 if research.STRATEGY_IS_FREE(game, seat) else printed


def _research(game: Game, seat: Seat, printed: int, token: Steps) -> Step:
    for change in research.STRATEGY_IS_FREE.working(game, seat)[-1:]:
        token = [*token, Waive(seat, printed, change.by)]
    return ChooseResearch(seat, _price(game, seat, printed), token, strategic=True)


class Waive(Step, tag="waive_research_cost"):
    seat: Seat
    cost: int
    by: str

    def run(self, game: Game) -> Steps:
        game.tell(f"{game.name(self.seat)} need not pay the {self.cost} resources ({self.by}).")
        return []


register(
    Strategy(
        lambda game, seat: [ChooseResearch(seat), _research(game, seat, 6, [])],
        lambda game, seat, token: [_research(game, seat, 4, token)],
        lambda game, seat: (
            research.is_possible(game, seat, _price(game, seat, 4)) or bool(research.in_kind(game, seat))
        ),
        "they have nothing that they can both research and pay for",
    ),
    "technology",
)


class RuleMecatol(Step, tag="imperial_reward"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        mecatol = game.planets.get(game.mecatol or "")
        if mecatol is None or mecatol.controller != self.seat:
            return [DrawSecrets(self.seat)]
        return [points.ImperialPoint(self.seat)]


def _at_secret_limit(game: Game, seat: Seat) -> str:
    held = cards.held(game, seat, objectives.KIND, Zone.HAND, Zone.SCORED)
    full = len(held) >= objectives.SECRET_LIMIT(game, seat)
    return "You are at your limit of secret objectives, so an unscored one would go back." * full


register(
    Strategy(
        lambda game, seat: [ScoreOne(seat), RuleMecatol(seat)],
        lambda game, seat, token: [*token, DrawSecrets(seat)],
        warning=_at_secret_limit,
    ),
    "imperial",
)
