"""Action cards whose action places neutral units, or infantry on another player's planet."""

from rules.core import action_cards, galaxy, planets, units
from rules.core.action_cards import KIND
from rules.core.control import set_controller
from rules.core.effects import aims, commands, everyone, placing, targets, wealth
from rules.core.facts import is_opponent
from rules.core.goods import GOODS, Payment, Spend
from rules.core.structures import Placement
from rules.core.thunders_edge.coexistence import Coexist
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Picks, Planet, PlanetId, Seat, SystemId
from rules.engine.steps import Question, Step, Steps


def _patrolled(game: Game) -> set[SystemId]:
    return {unit.system for unit in game.units.values() if unit.owner != NEUTRAL and units.is_ship(game, unit)}


def _havens(game: Game, use: Use) -> Prompt:
    patrolled = _patrolled(game)
    return targets.system(
        game,
        "Where do the pirates gather?",
        galaxy.systems(game),
        "A player has ships in every non-home system.",
        lambda s: "it is a home system." if s.home else "a player has ships there." if s.id in patrolled else None,
    )


class Pirates(Step, tag="place_pirates"):
    system: SystemId
    models: list[str]

    def run(self, game: Game) -> Steps:
        if self.system in game.systems and self.system not in _patrolled(game):
            for model in self.models:
                units.add(game, NEUTRAL, model, self.system)
            where = galaxy.name(game, game.systems[self.system])
            game.tell(f"🏴‍☠️ Neutral ships appear in {where}: {units.describe(self.models)}.")
        return []


@action_cards.action(Rule(KIND, "pirate-contract"), _havens, aim=aims.system)
def hire_a_pirate(game: Game, use: Use) -> Steps:
    return [Pirates(use.target, ["destroyer"])]


fleet = Rule(KIND, "pirate-fleet")
FLEET_PRICE = 3


@action_cards.action(
    fleet, _havens, aim=aims.system, useless=lambda game, use: wealth.lacks(game, use.seat, FLEET_PRICE, "resources")
)
def hire_a_fleet(game: Game, use: Use) -> Steps:
    pirates = Pirates(use.target, ["carrier", "cruiser", "destroyer", "fighter", "fighter"])
    return (
        []
        if _havens(game, use).objection(use.picks)
        else [Spend(use.seat, FLEET_PRICE, "resources", fleet.name, [pirates])]
    )


mercenaries = Rule(KIND, "mercenary-contract")
WAGES = 2


def _unguarded(game: Game, use: Use) -> Prompt:
    guarded = {unit.planet for unit in game.units.values()}

    def why_not(planet: Planet) -> str | None:
        if planets.is_home(game, planet):
            return "it is a home planet."
        return "there are units on it." if planet.id in guarded else placing.no_room(game, NEUTRAL, "infantry", planet)

    held_first = sorted(game.planets.values(), key=lambda planet: planet.controller in (None, use.seat))
    text = f"Which planet do 2 neutral infantry occupy, for {WAGES} trade goods?"
    return targets.planet(game, text, held_first, "Every non-home planet has units on it.", why_not)


@action_cards.action(
    mercenaries, _unguarded, aim=aims.planet, useless=lambda game, use: wealth.lacks_goods(game, use.seat, WAGES)
)
def hire_mercenaries(game: Game, use: Use) -> Steps:
    if wealth.lacks_goods(game, use.seat, WAGES) or _unguarded(game, use).objection(use.picks):
        return []
    return [Payment(use.seat, [GOODS] * WAGES, mercenaries.name), Occupy(use.seat, use.target)]


class Occupy(Step, tag="mercenaries_occupy"):
    seat: Seat
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        planet = game.planets.get(self.planet)
        if planet is None or planet.system is None:
            return []
        units.add(game, NEUTRAL, "infantry", planet.system, planet.id, 2)
        game.tell(f"2 neutral infantry occupy **{planets.name(game, planet)}**.")
        if planet.controller is not None and is_opponent(game, self.seat, planet.controller):
            game.tell(f"{game.name(planet.controller)} loses it, and its card goes back to the deck.")
            set_controller(game, planet, None)
            planet.exhausted = False
        return []


exchange = Rule(KIND, "exchange-program")
REFUSE = Option("refuse", "No exchange", aliases=("no", "none", "decline"))
STAKES = "With no agreement, you each lose a token from your fleet pool."


def _partners(game: Game, use: Use) -> Prompt:
    text = f"With whom do you try to exchange infantry? {STAKES}"
    return targets.player(game, text, targets.opponents(game, use.seat), "There is no other player.")


@action_cards.action(exchange, _partners, aim=aims.player)
def open_talks(game: Game, use: Use) -> Steps:
    return [Negotiate(use.seat, int(use.target))]


def _campuses(game: Game, host: Seat) -> list[Planet]:
    garrisoned = (planet for planet in planets.controlled(game, host) if units.ground_forces(game, planet.id, host))
    return [planet for planet in garrisoned if planets.holds_units(game, planet)]


class Negotiate(Question, tag="exchange_program"):
    """`seat` names a planet of `other`'s and then one of their own. With both named, it is for `seat` to agree."""

    doing = "agree on an exchange of infantry"
    needed = True

    other: Seat
    abroad: PlanetId = ""  # where the infantry of `seat` goes
    at_home: PlanetId = ""

    def run(self, game: Game) -> Steps | None:
        if not {self.seat, self.other} <= set(game.seating):
            return []
        abroad, at_home = ([planet.id for planet in _campuses(game, host)] for host in (self.other, self.seat))
        if not (abroad and at_home):
            game.tell("No exchange is possible: each of the two needs a planet with their ground forces on it.")
            return self._fail()
        stands = self.abroad in ("", *abroad) and self.at_home in ("", *at_home)
        return None if stands else [Negotiate(self.seat, self.other)]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.at_home:
            options = [Option("agree", "Agree", aliases=("yes",)), Option("counter", "Propose other planets"), REFUSE]
            text = f"**{exchange.name}**: {self._terms(game)} {STAKES}"
            return Prompt(text, options, "exchange", suggested=[REFUSE.id])
        options = [planets.option(game, planet) for planet in _campuses(game, seat if self.abroad else self.other)]
        whose = f"the infantry of {game.name(self.other)}" if self.abroad else "your infantry"
        text = f"**{exchange.name}**: where do you propose that {whose} coexists? {STAKES}"
        return Prompt(text, options, "planet", suggested=[REFUSE.id], exits=[REFUSE])

    def _terms(self, game: Game) -> str:
        abroad, at_home = (planets.name(game, game.planets[id]) for id in (self.abroad, self.at_home))
        return f"{game.name(self.seat)} would put 1 infantry on {abroad}, and {game.name(self.other)} 1 on {at_home}."

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [REFUSE.id]:
            game.tell(f"{game.name(seat)} agrees to no exchange.")
            return self._fail()
        if not self.abroad:
            return [Negotiate(seat, self.other, picks[0])]
        if not self.at_home:
            reply = Negotiate(self.other, seat, picks[0], self.abroad)
            game.tell(f"{game.name(seat)} proposes an exchange: {reply._terms(game)}")
            return [reply]
        if picks == ["counter"]:
            return [Negotiate(seat, self.other)]
        guests = ((self.other, self.at_home), (seat, self.abroad))
        return [step for who, to in guests for step in (Placement(who, "infantry", to), Coexist(who, to))]

    def _fail(self) -> Steps:
        return everyone.each(
            (self.seat, self.other),
            lambda seat: [commands.ReturnTokens(seat, 1, exchange.name, ("fleet",))],
            "remove ships that are over their fleet pool",
        )
