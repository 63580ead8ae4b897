"""Directives that destroy, place or replace units."""

from rules.cards.agendas.outcomes import AgendaRule, each_player, enacts, exhaust_next_round
from rules.core import facts, galaxy, planets, points, unit_options, units
from rules.core.agenda.enacting import Enact
from rules.core.control import GainControl
from rules.core.effects import losing, placing
from rules.core.effects.everyone import each
from rules.core.effects.placing import Deploy, Replace
from rules.core.goods import GainGoods
from rules.engine.prompts import Prompt, player_options
from rules.engine.state import Game, Picks, PlanetId, Seat, Unit
from rules.engine.steps import Question, Step, Steps

KEPT = {"dreadnought": 2, "cruiser": 4}  # under Arms Reduction

reduction = AgendaRule("arms-reduction", board=True)
reduction.on_against(lambda game, enact: exhaust_next_round(game, enact, each_player(game), "specialty"))


@reduction.on_for
def scrap_ships(game: Game, enact: Enact) -> Steps:
    def scrap(seat: Seat) -> Steps:
        fleets = ((units.owned(game, seat, model), kept) for model, kept in KEPT.items())
        return [losing.choose(seat, ships, len(ships) - kept, reduction.name) for ships, kept in fleets if ships[kept:]]

    return each(each_player(game), scrap, "choose ships to lose")


@enacts("compensated-disarmament", board=True)
def compensated_disarmament(game: Game, enact: Enact) -> Steps:
    planet = game.planets.get(enact.outcome)
    if planet is None or planet.controller is None:
        return []
    lost, reason = units.ground_forces(game, planet.id), "Compensated Disarmament"
    return [*losing.destroy(game, lost, reason), GainGoods(planet.controller, len(lost), reason)]


redistribution = AgendaRule("colonial-redistribution", board=True)


@redistribution.on_elected
def evict(game: Game, enact: Enact) -> Steps:
    planet = game.planets.get(enact.outcome)
    if planet is None or planet.controller is None:
        return []
    cleared = losing.destroy(game, units.on(game, planet.id), redistribution.name)
    return [*cleared, ChooseColonist(planet.controller, planet.id)]


class ChooseColonist(Question, tag="choose_colonist"):
    doing = "choose who may settle the planet"
    needed = True

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        planet = game.planets.get(self.planet)
        if planet is None or not planets.holds_units(game, planet):
            return Prompt("", [])
        last = points.leading(game, most=False)
        text = f"Who may place 1 infantry on {planets.name(game, planet)}? It must be someone with the fewest points."
        return Prompt(text, player_options(game, last), "player", suggested=[str(seat if seat in last else last[0])])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        chosen = int(picks[0])
        game.tell(f"{game.name(seat)} chooses {game.name(chosen) if chosen != seat else 'themselves'}.")
        deploy = Deploy(chosen, "infantry", 1, redistribution.name, [self.planet], optional=chosen != seat)
        return [deploy, Settle(chosen, self.planet)]


class Settle(Step, tag="settle_colony"):
    seat: Seat
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        planet = game.planets.get(self.planet)
        if planet is None or planet.controller in facts.side(game, self.seat):
            return []
        return [GainControl(self.seat, planet.id)] if units.on(game, planet.id, self.seat) else []


plowshares = AgendaRule("swords-to-plowshares", board=True)


@plowshares.on_for
def demobilize(game: Game, enact: Enact) -> Steps:
    lost: dict[Seat, list[Unit]] = {seat: [] for seat in each_player(game)}
    for seat, half in lost.items():
        for planet in facts.planets_for_abilities(game, seat):
            infantry = [unit for unit in units.on(game, planet.id, seat) if unit.model == "infantry"]
            half += sorted(infantry, key=unit_options.expendable)[: (len(infantry) + 1) // 2]
    destroyed = losing.destroy(game, [unit for half in lost.values() for unit in half], plowshares.name)
    return [*destroyed, *(GainGoods(seat, len(half), plowshares.name) for seat, half in lost.items())]


@plowshares.on_against
def mobilize(game: Game, enact: Enact) -> Steps:
    return [
        step
        for seat in each_player(game)
        for step in placing.on_each(game, seat, "infantry", facts.planets_for_abilities(game, seat))
    ]


rearmament = AgendaRule("rearmament-agreement", board=True)


@rearmament.on_for
def rearm(game: Game, enact: Enact) -> Steps:
    def deploy(seat: Seat) -> Steps:
        home = galaxy.home_of(game, seat)
        own = [planet.id for planet in facts.planets_for_abilities(game, seat) if home and planet.system == home.id]
        return [Deploy(seat, "mech", 1, rearmament.name, own)]

    return each(each_player(game), deploy, "place a mech")


@rearmament.on_against
def disarm(game: Game, enact: Enact) -> Steps:
    mechs = (mech for seat in each_player(game) for mech in units.owned(game, seat, "mech"))
    return [Replace(mech.id, mech.owner, "infantry", rearmament.name) for mech in mechs]
