"""The eight strategy cards, in each set's printing."""

from collections.abc import Callable

from rules import catalog
from rules.core import action_cards, galaxy, goods, phases, planets, points, production, research, units
from rules.core.decks import AGENDAS
from rules.core.goods import GainGoods, Replenish, Spend
from rules.core.objectives import DrawSecrets
from rules.core.production import Produce
from rules.core.research import ChooseResearch
from rules.core.scoring import ScoreOne
from rules.core.strategy import KIND, STRATEGIES, StrategicAction, Strategy
from rules.core.tactical.action import ChooseSystem
from rules.core.tokens import GainTokens, PlaceToken, on_board, reinforcements
from rules.engine import cards, frames
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Picks, Seat, Unit, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote, count, listed

NONE = Option("none", "None", aliases=("no", "nothing"))
TOKEN_PRICE = 3  # influence


def strategy(strategy: Strategy, *ids: str) -> None:
    for id in ids:
        STRATEGIES[Rule(KIND, id).face] = strategy


def just(*steps: Callable[[Seat], Step]) -> Callable[[Game, Seat], Steps]:
    return lambda game, seat: [step(seat) for step in steps]


def _affordable_tokens(game: Game, seat: Seat, free: int = 0) -> int:
    return min(goods.available(game, seat, "influence") // TOKEN_PRICE, reinforcements(game, seat) - free)


class BuyTokens(Question, tag="buy_tokens"):
    doing = "buy command tokens"
    needed = True

    free: int = 0

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        numbers = range(max(0, _affordable_tokens(game, seat, self.free)) + 1)
        options = [
            Option(str(n), f"Buy {n} for {n * TOKEN_PRICE}" if n else "Buy none", aliases=(str(n),)) for n in numbers
        ]
        have = goods.available(game, seat, "influence")
        text = f"**Leadership**: command tokens cost {TOKEN_PRICE} influence each, and you have {have}."
        return Prompt(text, options, "buy", suggested=["0"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        bought = int(picks[0])
        gain: Steps = [GainTokens(seat, self.free + bought)] if self.free + bought else []
        return [Spend(seat, bought * TOKEN_PRICE, "influence", count(bought, "command token"), gain, [self])]


strategy(
    Strategy(
        lambda game, seat: [BuyTokens(seat, free=3)], just(BuyTokens), lambda g, s: _affordable_tokens(g, s) > 0, False
    ),
    "leadership",
)


class Shelter(Question, tag="diplomacy_system"):
    """The first printing readies the system's planets; later ones, any two."""

    doing = "resolve Diplomacy"

    readies_there: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        mine = dict.fromkeys(p.system for p in planets.controlled(game, seat) if not catalog.planets[p.card].station)
        mecatol = game.planets[game.mecatol].system if game.mecatol else None
        options = [
            galaxy.option(game, game.systems[id], "Diplomacy cannot cover Mecatol Rex." if id == mecatol else None)
            for id in filter(None, mine)
        ]
        return Prompt("In which system must every other player place a command token?", options, "system")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        system = game.systems[picks[0]]
        game.tell(f"Every other player places a command token in {galaxy.name(game, system)}.")
        for planet in galaxy.planets_in(game, system) if self.readies_there else ():
            planet.exhausted = planet.exhausted and planet.controller != seat
        return [PlaceToken(other, system.id) for other in game.clockwise(seat)[1:]]


class ReadyPlanets(Question, tag="ready_planets"):
    doing = "ready planets"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        spent = [planet for planet in planets.controlled(game, seat) if planet.exhausted]
        spent.sort(key=lambda each: -max(goods.worth(game, each, "resources"), goods.worth(game, each, "influence")))
        options, best = [planets.option(game, planet) for planet in spent], [planet.id for planet in spent[:2]]
        return Prompt("Ready up to 2 planets.", options, "planets", 1, 2, best, [NONE] * bool(spent))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        readied = [game.planets[id] for id in picks if id != NONE.id]
        for planet in readied:
            planet.exhausted = False
        game.tell(f"{game.name(seat)} readies {listed(planets.name(game, each) for each in readied) or 'no planet'}.")
        return []


def _has_exhausted(game: Game, seat: Seat) -> bool:
    return any(planet.exhausted for planet in planets.controlled(game, seat))


strategy(
    Strategy(lambda game, seat: [Shelter(seat, readies_there=True)], just(ReadyPlanets), _has_exhausted), "diplomacy"
)
strategy(Strategy(just(Shelter, ReadyPlanets), just(ReadyPlanets), _has_exhausted), "diplomacy-codex1", "diplomacy-pok")


class ChooseSpeaker(Question, tag="politics_speaker"):
    doing = "choose the speaker"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = player_options(game, (other for other in game.clockwise(seat) if other != game.speaker))
        return Prompt(
            "Who takes the speaker token? It must change hands.", options, "speaker", suggested=[options[0].id]
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        phases.give_speaker(game, int(picks[0]))
        return []


class LookAtAgendas(Step, tag="politics_look"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        seen: list[CardId] = []
        while len(seen) < 2 and (id := AGENDAS.draw(game)):
            card = cards.put(game, id, Zone.DRAWN)
            card.frame, card.seen_by = frames.innermost(game).id, [self.seat]
            game.tell(f"In the agenda deck you see **{card.name}**.{blockquote(card.entry.summary)}", self.seat)
            seen.append(id)
        return [StackAgendas(self.seat, seen)]


class StackAgendas(Question, tag="politics_stack"):
    doing = "arrange the agenda deck"
    needed = True

    seen: list[CardId]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        names, ways = {id: cards.entry_of(id).name for id in self.seen}, {}
        for order in (self.seen, self.seen[::-1]):
            for on_top in range(len(order), -1, -1):
                places = (("Top", order[:on_top]), ("Bottom", order[on_top:]))
                label = " · ".join(f"{place}: {', '.join(names[id] for id in ids)}" for place, ids in places if ids)
                ways[f"{on_top} {' '.join(order)}"] = label
        options = [Option(id, label) for id, label in ways.items()]
        texts = "".join(f"\n**{name}**{blockquote(cards.entry_of(id).summary)}" for id, name in names.items())
        return Prompt(
            f"Where do these agendas go? The first named is drawn first.{texts}",
            options,
            "agendas",
            suggested=[options[0].id],
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        number, *order = picks[0].split()
        top, bottom = order[: int(number)], order[int(number) :]
        for id in reversed(top):
            cards.put(game, id, Zone.TOP)
        for id in bottom:
            cards.put(game, id, Zone.BOTTOM)
        game.tell(
            f"{game.name(seat)} puts {count(len(top), 'agenda')} on top of the deck and {len(bottom)} at the bottom."
        )
        return []


strategy(
    Strategy(
        lambda game, seat: [ChooseSpeaker(seat), *action_cards.draw(seat, 2), LookAtAgendas(seat)],
        lambda game, seat: action_cards.draw(seat, 2),
    ),
    "politics",
)


def _docks(game: Game, seat: Seat, *, at_home: bool) -> list[Unit]:
    docks = (unit for unit in game.units.values() if unit.owner == seat and unit.model == "space-dock")
    home = galaxy.home_of(game, seat)
    placed = (dock for dock in docks if not at_home or (home and dock.system == home.id))
    return [dock for dock in placed if units.abilities_work(game, dock.system)]


def _dock_options(game: Game, docks: list[Unit]) -> list[Option]:
    places = ((dock, planets.name(game, game.planets[dock.planet]) if dock.planet else "space") for dock in docks)
    return [Option(f"produce/{dock.id}", f"Produce at {place}") for dock, place in places]


def _produce_at(game: Game, seat: Seat, pick: str) -> Steps:
    dock = game.units[int(pick.partition("/")[2])]
    return [Produce(seat, dock.system, [dock.id])]


class Construct(Question, tag="construct"):
    """`marks` puts the spent strategy token in the system."""

    doing = "place a structure"

    pds_only: bool = False
    marks: bool = False
    or_produce: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = production.structure_options(game, seat, ("pds",) if self.pds_only else units.STRUCTURES)
        options += _dock_options(game, _docks(game, seat, at_home=False)) if self.or_produce else []
        what = "a PDS" if self.pds_only else "a structure" + ", or produce at a space dock" * self.or_produce
        text = f"Place {what}.{' Your strategy token goes into that system.' * self.marks}"
        return Prompt(text, options, "structure", exits=[NONE] * any(not option.why_not for option in options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE.id]:
            return []
        if picks[0].startswith("produce/"):
            return _produce_at(game, seat, picks[0])
        system = game.planets[picks[0].partition("/")[2]].system
        return [*([PlaceToken(seat, system)] if self.marks and system else []), *production.build(game, seat, picks[0])]


def _can_build(game: Game, seat: Seat) -> bool:
    return any(not option.why_not for option in production.structure_options(game, seat))


strategy(
    Strategy(
        lambda game, seat: [Construct(seat), Construct(seat, pds_only=True)],
        lambda game, seat: [Construct(seat, marks=True)],
        _can_build,
    ),
    "construction",
    "construction-pok",
)
strategy(
    Strategy(lambda game, seat: [Construct(seat, or_produce=True), Construct(seat)], just(Construct), _can_build),
    "construction-te",
)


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


strategy(
    Strategy(
        lambda game, seat: [GainGoods(seat, 3, "Trade"), Replenish(seat), ChooseReplenished(seat)], just(Replenish)
    ),
    "trade",
)


class LiftToken(Question, tag="warfare_lift"):
    doing = "resolve Warfare"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [galaxy.option(game, system) for system in on_board(game, seat)]
        return Prompt("Which of your command tokens do you take off the board?", options, "system")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.systems[picks[0]].tokens.remove(seat)
        game.tell(f"{game.name(seat)} takes their token off {galaxy.name(game, game.systems[picks[0]])}.")
        return [GainTokens(seat, 1, redistribute=True)]

    def lapse(self, game: Game, why: str) -> Steps:
        return [_redistribute(self.seat)]


def _redistribute(seat: Seat) -> Step:
    return GainTokens(seat, 0, redistribute=True)


class ChooseHomeDock(Question, tag="warfare_dock"):
    doing = "produce"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return Prompt("Which space dock produces?", _dock_options(game, _docks(game, seat, at_home=True)), "dock")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return _produce_at(game, seat, picks[0])


def _produce_at_home(game: Game, seat: Seat) -> Steps:
    home = galaxy.home_of(game, seat)
    return [Produce(seat, home.id)] if home and production.producers(game, seat, home.id) else []


strategy(Strategy(just(LiftToken), just(ChooseHomeDock), lambda g, s: bool(_docks(g, s, at_home=True))), "warfare")
strategy(
    Strategy(
        lambda game, seat: [_redistribute(seat), ChooseSystem(seat, free=True), _redistribute(seat)],
        _produce_at_home,
        lambda game, seat: bool(_produce_at_home(game, seat)),
    ),
    "warfare-te",
)

strategy(
    Strategy(
        lambda game, seat: [ChooseResearch(seat), ChooseResearch(seat, 6)],
        lambda game, seat: [ChooseResearch(seat, 4)],
        lambda game, seat: goods.available(game, seat, "resources") >= 4 and bool(research.deck(game, seat)),
    ),
    "technology",
)


class RuleMecatol(Step, tag="imperial_reward"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        if game.mecatol is None or game.planets[game.mecatol].controller != self.seat:
            return [DrawSecrets(self.seat)]
        points.award(game, self.seat, 1, "Imperial")
        return []


strategy(Strategy(just(ScoreOne, RuleMecatol), just(DrawSecrets)), "imperial")
