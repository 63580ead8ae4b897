"""Exploration cards that give goods, tokens, cards or units, and are then discarded."""

from collections.abc import Callable
from functools import partial

from rules.core import action_cards, goods, planets, production, units
from rules.core.effects import placing, wealth
from rules.core.effects.placing import Deploy
from rules.core.exploration import Find
from rules.core.goods import GOODS, GainGoods, Payment, Replenish
from rules.core.tokens import GainTokens
from rules.core.units import Fate, Loss
from rules.engine import cards
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count

Reward = Callable[[Game, Find], Steps]


def _name(find: Find) -> str:
    return cards.entry_of(find.card).name


def _card(id: str, reward: Reward) -> None:
    @Rule("explorations", id).itself(Timing.AFTER, Find)
    def resolve(game: Game, find: Find) -> Steps:
        if not game.companion:
            return reward(game, find)
        game.tell("-# Resolve that at the table.")
        return []


def _deploy(find: Find, model: str, *first: Step) -> Steps:
    return [Deploy(find.seat, model, 1, _name(find), planets=[find.planet or ""], first=list(first))]


def _entropic_field(amount: int, game: Game, find: Find) -> Steps:
    return [GainGoods(find.seat, amount, _name(find)), GainTokens(find.seat, 1)]


def _hire_freelancers(game: Game, find: Find) -> Steps:
    return [production.by_card(find.seat, find.system, _name(find), currency=goods.EITHER)] if find.system else []


_card("minor-entropic-field", partial(_entropic_field, 1))
_card("entropic-field", partial(_entropic_field, 2))
_card("major-entropic-field", partial(_entropic_field, 3))
_card("keleres-ship", lambda game, find: [GainTokens(find.seat, 2)])
_card("lost-crew", lambda game, find: action_cards.draw(find.seat, 2))
_card("mercenary-outfit", lambda game, find: _deploy(find, "infantry"))
_card("freelancers", _hire_freelancers)


def _ready_the_planet(game: Game, find: Find) -> Steps:
    wealth.turn(game, [game.planets[find.planet or ""]], _name(find), exhausted=False)
    return []


HAZARDS: dict[str, tuple[str, Reward]] = {
    "core-mine": ("gain 1 trade good", lambda game, find: [GainGoods(find.seat, 1, _name(find))]),
    "expedition": ("ready it", _ready_the_planet),
    "volatile-fuel-source": ("gain 1 command token", lambda game, find: [GainTokens(find.seat, 1)]),
}


class BraveHazard(Question, tag="brave_hazard"):
    """A mech on the planet earns the reward for nothing. Without one, it costs an infantry."""

    doing = "give up an infantry or not"

    find: int

    def _there(self, game: Game, model: str) -> list[Unit]:
        planet = Find.of(game, self.find).planet
        return [unit for unit in units.on(game, planet, self.seat) if unit.model == model] if planet else []

    def run(self, game: Game) -> Steps | None:
        find = Find.of(game, self.find)
        planet, reward = game.planets.get(find.planet or ""), HAZARDS[cards.id_of(find.card)][1]
        if planet is None or (reward is _ready_the_planet and not planet.exhausted):
            return []
        return reward(game, find) if self._there(game, "mech") else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        find, infantry = Find.of(game, self.find), len(self._there(game, "infantry"))
        if not infantry:
            return Prompt("", [])
        where, gain = planets.name(game, game.planets[find.planet or ""]), HAZARDS[cards.id_of(find.card)][0]
        text = f"**{_name(find)}**: remove 1 infantry from {where} to {gain}? You have {infantry} there."
        remove = Option("remove", "Remove 1 infantry", aliases=("yes",))
        return Prompt(text, [remove], "hazard", suggested=[remove.id if infantry > 1 else DECLINE.id], exits=[DECLINE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        find = Find.of(game, self.find)
        if picks == [DECLINE.id]:
            game.tell(f"{game.name(seat)} keeps their infantry.")
            return []
        game.tell(f"{game.name(seat)} removes 1 infantry ({_name(find)}).")
        lost = Loss(self._there(game, "infantry")[:1], Fate.REMOVED, _name(find))
        return [lost, *HAZARDS[cards.id_of(find.card)][1](game, find)]

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"{game.name(self.seat)} has no mech or infantry there, so nothing comes of it.")
        return []


for _id in HAZARDS:
    _card(_id, lambda game, find: [BraveHazard(find.seat, find.id)])


class SpendCommodity(Step, tag="spend_commodity"):
    seat: Seat
    purpose: str

    def run(self, game: Game) -> Steps:
        player = game.players[self.seat]
        player.commodities = max(0, player.commodities - 1)
        game.tell(f"💰 {game.name(self.seat)} pays for {self.purpose} with 1 commodity.")
        return []


class Bargain(Question, tag="exploration_bargain"):
    """One of the ways that a card offers. An option's id is a verb and its object, such as `gain 2`."""

    doing = "resolve an exploration card"
    needed = True

    find: int
    gains: int = 0  # commodities
    buys: str = ""  # `card` or `mech`, for a commodity or a trade good
    converts: int = 0  # at most
    wholesale: bool = False  # replenish, or convert them all

    def _purchases(self, game: Game) -> list[Option]:
        player, planet = game.players[self.seat], game.planets.get(Find.of(game, self.find).planet or "")
        fits = planet and placing.has_piece(game, self.seat, "mech") and planets.holds_units(game, planet)
        if not self.buys or (self.buys == "mech" and not fits):
            return []
        what = "Place a mech" if self.buys == "mech" else "Draw an action card"
        means = (("commodity", player.commodities), ("trade good", player.goods))
        return [Option(f"pay {name}", f"{what} for 1 {name}") for name, held in means if held]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        held, options = game.players[seat].commodities, self._purchases(game)
        numbers = [held] if self.wholesale else range(min(held, self.converts), 0, -1)
        options += [
            Option(f"convert {number}", f"Turn {number} into {'trade goods' if number > 1 else 'a trade good'}")
            for number in numbers
            if number
        ]
        if room := goods.commodity_room(game, seat, self.gains):
            options.append(Option(f"gain {room}", f"Gain {count(room, 'commodity', 'commodities')}"))
        if self.wholesale and goods.commodity_room(game, seat, goods.COMMODITY_VALUE(game, seat)):
            options.append(Option("replenish all", "Replenish"))
        has = f"{count(held, 'commodity', 'commodities')} and {count(game.players[seat].goods, 'trade good')}"
        text = f"**{_name(Find.of(game, self.find))}**: which do you choose? You have {has}."
        exits = [DECLINE] * any(not option.id.startswith("gain") for option in options)
        return Prompt(text, options, "bargain", suggested=[option.id for option in options[:1]], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        find = Find.of(game, self.find)
        name, (verb, _, what) = _name(find), picks[0].partition(" ")
        match verb:
            case "gain":
                return wealth.gain_commodities(game, seat, int(what), name)
            case "convert":
                wealth.convert(game, seat, int(what), name)
            case "replenish":
                return [Replenish(seat)]
            case "pay":
                cost = SpendCommodity(seat, name) if what == "commodity" else Payment(seat, [GOODS], name)
                return _deploy(find, "mech", cost) if self.buys == "mech" else [cost, *action_cards.draw(seat, 1)]
            case _:
                game.tell(f"{game.name(seat)} takes nothing from {name}.")
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"{game.name(self.seat)} can take nothing from it.")
        return []


_card("abandoned-warehouses", lambda game, find: [Bargain(find.seat, find.id, gains=2, converts=2)])
_card("functioning-base", lambda game, find: [Bargain(find.seat, find.id, gains=1, buys="card")])
_card("local-fabricators", lambda game, find: [Bargain(find.seat, find.id, gains=1, buys="mech")])
_card("merchant-station", lambda game, find: [Bargain(find.seat, find.id, wholesale=True)])
