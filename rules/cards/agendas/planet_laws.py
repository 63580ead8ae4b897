"""Laws that attach to a planet. Their numbers, and the ban on units in a Demilitarized Zone, are in the catalogue."""

from rules.cards.agendas.outcomes import AgendaRule, enacts, left_to_table
from rules.core import planets, points, prerequisites, purging, shipyards, units
from rules.core.agenda.enacting import Enact
from rules.core.control import GainControl
from rules.core.effects import losing
from rules.core.prerequisites import Aid, Study
from rules.core.purging import PurgePlanet
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt, player_options
from rules.engine.records import Timing
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat
from rules.engine.steps import Question, Steps


def _host(game: Game, source: Source) -> Planet | None:
    return game.planets.get(source.card.at) if source.card else None


for _id in ("senate-sanctuary", "terraforming-initiative"):
    enacts(_id)(lambda game, enact: planets.announce(game, enact.outcome))

mining = AgendaRule("core-mining")


@mining.on_elected
def dig(game: Game, enact: Enact) -> Steps:
    planets.announce(game, enact.outcome)
    if left_to_table(game, "Destroy the infantry") or not (planet := game.planets.get(enact.outcome)):
        return []
    infantry = [unit for unit in units.on(game, planet.id) if unit.model == "infantry"]
    return losing.destroy(game, sorted(infantry, key=lambda unit: unit.owner != planet.controller)[:1], mining.name)


zone = AgendaRule("demilitarized-zone", board=True)


@zone.on_elected
def demilitarize(game: Game, enact: Enact) -> Steps:
    planet = game.planets.get(enact.outcome)
    return purging.clear(game, planet, zone.name, None) if planet else []


def lend_a_team(game: Game, source: Source, study: Study) -> tuple[Aid, ...] | None:
    card, planet = source.card, _host(game, source)
    if card is None or card.exhausted or planet is None or planet.controller != study.seat:
        return None
    return (Aid(card.id, planets.ATTACHES[card.face].waives),)


for _colour in planets.COLOUR_NAMES:
    AgendaRule(f"research-team-{_colour}").modifies(prerequisites.AIDS, Layer.ADD)(lend_a_team)

holy = AgendaRule("holy-planet-of-ixth")
holy.forbids(shipyards.MAY_PRODUCE, lambda game, source, unit: bool(source.card and unit.planet == source.card.at))


@holy.on_elected
def consecrate(game: Game, enact: Enact) -> Steps:
    return [NameKeeper(game.speaker or 0, enact.outcome)]


class NameKeeper(Question, tag="name_keeper_of_holy_planet"):
    """Only a companion game has to ask."""

    doing = "say who controls the planet"
    anyone = True

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        planet = planets.every(game).get(self.planet)
        if planet is None:
            return Prompt("", [])
        options = player_options(game, (each for each in game.seating if game.companion or each == planet.controller))
        return Prompt(f"Who controls {planets.name(game, planet)}?", options, "player")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        points.award(game, int(picks[0]), 1, holy.name)
        if game.companion:
            game.tell("-# If the planet changes hands, move the point with `/edit points`.")
        return []


@holy.on(Timing.AFTER, GainControl)
def follow_the_planet(game: Game, source: Source, gain: GainControl) -> None:
    if source.card and source.card.at == gain.planet:
        _forfeit(game, gain.previous)
        points.award(game, gain.seat, 1, holy.name)


@holy.on(Timing.WHEN, PurgePlanet)
def go_with_the_planet(game: Game, source: Source, purge: PurgePlanet) -> None:
    if (planet := _host(game, source)) and planet.id == purge.planet:
        _forfeit(game, planet.controller)


def _forfeit(game: Game, seat: Seat | None) -> None:
    if seat is not None:
        points.award(game, seat, -1, holy.name)
