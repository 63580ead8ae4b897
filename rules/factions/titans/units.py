"""The Titans' units. That a Hel-Titan is a ground force, and all its numbers, are in the catalogue."""

from dataclasses import replace

from rules.core import technology, unit_options, units
from rules.core.effects import targets
from rules.core.effects.placing import Replace
from rules.core.recalling import Recall
from rules.core.structures import Placement
from rules.core.tactical.joint import Activation
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Unit
from rules.engine.steps import Steps
from rules.factions.titans import coalescence

Rule("units", "hel-titan-i")
Rule("units", "hel-titan-ii")
Rule(technology.KIND, "hel-titan-ii")

ouranos = Rule("units", "ouranos")


def _cradles(game: Game, use: Use) -> dict[str, list[Unit]]:
    """Only a PDS that was there as the system was activated."""
    activation = Activation.of(game, use.trigger)
    if activation.seat != use.seat or not units.abilities_work(game, activation.system, use.seat):
        return {}
    here = units.at(game, activation.system, use.seat) if units.reinforcements(game, use.seat, "flagship") else []
    return dict(units.grouped(unit for unit in here if unit.model == "pds" and unit.id < activation.id))


def _pds_to_replace(game: Game, use: Use) -> Prompt:
    options = [replace(each, most=1) for each in unit_options.options(game, _cradles(game, use), placed=True)]
    return targets.named(ouranos.name, Prompt("Your flagship may take the place of 1 PDS there.", options), "for")


@ouranos.reaction(Timing.AFTER, Activation, ouranos.name, targets=_pds_to_replace, says=lambda game, use: "")
def rise(game: Game, use: Use) -> Steps:
    coalescence.insist(game, use.seat, Activation.of(game, use.trigger).system)
    return [Replace(pds.id, use.seat, "flagship", ouranos.name) for pds in _cradles(game, use).get(use.target, [])[:1]]


hecatoncheires = Rule("units", "hecatoncheires")


def _can_deploy(game: Game, use: Use) -> bool:
    placement = Placement.of(game, use.trigger)
    planet = game.planets.get(placement.planet)
    if (placement.seat, placement.model) != (use.seat, "pds") or not planet or not planet.system:
        return False
    has_pds = placement.recalls or units.reinforcements(game, use.seat, "pds") > 0
    return (
        has_pds
        and units.reinforcements(game, use.seat, "mech") > 0
        and units.abilities_work(game, planet.system, use.seat)
    )


@hecatoncheires.reaction(Timing.WHEN, Placement, "Mech and infantry instead", when=_can_deploy)
def deploy_a_mech(game: Game, use: Use) -> Steps:
    """There must be a PDS to place, so one may have to come off the board all the same."""
    placement, seat = Placement.of(game, use.trigger), use.seat
    placement.number -= 1
    placement.cancelled = not placement.number
    recall = [Recall(seat, "pds", 1)] * placement.recalls
    return [*recall, Placement(seat, "mech", placement.planet), Placement(seat, "infantry", placement.planet)]
