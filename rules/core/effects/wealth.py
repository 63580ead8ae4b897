"""Planets that a card exhausts or readies, and commodities and trade goods that it moves."""

from collections.abc import Iterable

from rules.core import goods, planets
from rules.core.goods import purse
from rules.engine.prompts import Prompt
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed


def turn(game: Game, among: Iterable[Planet], reason: str, *, exhausted: bool) -> None:
    """Exhaust or ready each of these planets."""
    names = [goods.turn(game, each.id, exhausted=exhausted) for each in among if each.exhausted != exhausted]
    if names:
        game.tell(
            f"{listed(names)} {'are' if names[1:] else 'is'} {'exhausted' if exhausted else 'readied'} ({reason})."
        )


class TurnPlanets(Question, tag="turn_planets"):
    """`seat` picks `number` of the planets `among` to exhaust or ready, or all that can be."""

    doing = "choose planets"
    needed = True

    among: list[PlanetId]
    number: int
    reason: str
    exhausted: bool

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        there = (game.planets[id] for id in self.among if id in game.planets)
        able = [planet for planet in there if planet.exhausted != self.exhausted]
        gives_up = self.exhausted and any(planet.controller == seat for planet in able)
        able.sort(key=lambda planet: _worth(game, planet), reverse=not gives_up)
        number = min(self.number, len(able))
        options = [planets.option(game, planet) for planet in able if number]
        text = f"**{self.reason}**: {'exhaust' if self.exhausted else 'ready'} {count(number, 'planet')}."
        return Prompt(text, options, "planets", number, number, [each.id for each in options[:number]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        turn(game, (game.planets[id] for id in picks), self.reason, exhausted=self.exhausted)
        return []


def _worth(game: Game, planet: Planet) -> int:
    return max(goods.worth(game, planet, "resources"), goods.worth(game, planet, "influence"))


def _commodities(number: int) -> str:
    return count(number, "commodity", "commodities")


def gain_commodities(game: Game, seat: Seat, number: int, reason: str) -> Steps:
    """As many as the player has room for. The steps let cards answer it."""
    gained = goods.commodity_room(game, seat, number)
    game.players[seat].commodities += gained
    game.tell(f"{game.name(seat)} gains {_commodities(gained)} ({reason}), and has {game.players[seat].commodities}.")
    return goods.gained_commodities(seat, gained)


def convert(game: Game, seat: Seat, number: int, reason: str) -> None:
    """Up to that many commodities become trade goods, which is not gaining them."""
    player = game.players[seat]
    number = min(number, player.commodities)
    player.commodities, player.goods = player.commodities - number, player.goods + number
    game.recheck()
    into = "a trade good" if number == 1 else "trade goods"
    game.tell(f"{game.name(seat)} turns {_commodities(number)} into {into} ({reason}), and has {player.goods}.")


def lacks(game: Game, seat: Seat, amount: int, currency: goods.Currency) -> str | None:
    """Why the player could not pay that, if they could not."""
    have = goods.available(game, seat, currency)
    return f"That costs {amount} {currency}, and you have {have}." if have < amount else None


def lacks_goods(game: Game, seat: Seat, amount: int) -> str | None:
    have = purse(game, seat)
    return f"That costs {count(amount, 'trade good')}, and you have {have}." if have < amount else None
