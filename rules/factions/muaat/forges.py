"""Star Forge, and the flagship and mech that go with it."""

from rules import catalog
from rules.core import adjacency, galaxy, limits, tokens, units
from rules.core.effects import placing
from rules.core.effects.placing import Deploy, Launch
from rules.core.recalling import ALL_LOCKED
from rules.core.structures import Placement
from rules.core.tokens import SpendStrategy
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Step, Steps
from rules.engine.words import sentence
from rules.factions.muaat.war_suns import WAR_SUN

AVERNUS = "avernus"

forge = Rule("abilities", "star-forge")
nucleus = Rule("planets", AVERNUS, name=catalog.planets[AVERNUS].legend or "")
FORGED = {"fighter": 2, "destroyer": 1}


def _forgings(game: Game, use: Use) -> Prompt:
    suns = {unit.system for unit in units.owned(game, use.seat, WAR_SUN)}
    options = [
        Option(
            f"{model} {system.id}",
            f"{sentence(units.name(model, number))} in {galaxy.name(game, system)}",
            f"Places {number}",
            why_not=None if placing.has_piece(game, use.seat, model) else ALL_LOCKED,
        )
        for system in galaxy.systems(game)
        if system.id in suns
        for model, number in FORGED.items()
    ]
    return Prompt("What do you forge?", options, "target", nothing="You have no war sun on the board.")


def _no_token(game: Game, use: Use) -> str | None:
    return None if tokens.has_strategy(game, use.seat) else "Your strategy pool is empty."


@nucleus.action(f"{nucleus.name}: Star Forge", targets=_forgings, exhausts=nucleus.face)
def forge_ships(game: Game, use: Use) -> Steps:
    model, system = use.target.split()
    return [Deploy(use.seat, model, FORGED[model], forge.name, systems=[system])]


@forge.action(
    forge.name,
    when=lambda game, use: not game.companion,
    barred=_no_token,
    targets=_forgings,
    says=lambda game, use: f"spends a strategy token on **{forge.name}**.",
)
def forge_for_a_token(game: Game, use: Use) -> Steps:
    return [SpendStrategy(use.seat), *(forge_ships(game, use) or ())]


colossus = Rule("units", "ember-colossus")


@colossus.on(Timing.AFTER, Use)
def muster_at_the_forge(game: Game, source: Source, use: Use) -> Steps:
    """It is optional, but can hurt only aboard a fleet with no room, so there it is left out."""
    if use.seat != source.owner or use.ability.partition("/")[0] not in (forge.face, nucleus.face):
        return []
    system = use.target.split()[1]
    near = {system, *adjacency.links(game, use.seat).get(system, ())}
    mechs = [mech for mech in units.owned(game, use.seat, "mech") if mech.system in near]
    return [JoinColossus(mech.id) for mech in mechs]


class JoinColossus(Step, tag="join_ember_colossus"):
    mech: int

    def run(self, game: Game) -> Steps:
        if (mech := game.units.get(self.mech)) is None:
            return []
        if mech.planet:
            return [Placement(mech.owner, "infantry", mech.planet)]
        (trial,) = units.add(game, mech.owner, "infantry", mech.system)
        fits = not limits.excess(game, mech.owner, mech.system)
        del game.units[trial]
        return [Launch(mech.owner, "infantry", mech.system)] if fits else []


inferno = Rule("units", "the-inferno")


@inferno.action(
    f"{inferno.name}: place a cruiser",
    when=lambda game, use: bool(units.owned(game, use.seat, "flagship")),
    barred=lambda game, use: _no_token(game, use) or _no_cruiser(game, use),
    says=lambda game, use: f"spends a strategy token on **{inferno.name}**.",
)
def launch_a_cruiser(game: Game, use: Use) -> Steps:
    systems = [ship.system for ship in units.owned(game, use.seat, "flagship")]
    return [SpendStrategy(use.seat), Deploy(use.seat, "cruiser", 1, inferno.name, systems=systems)]


def _no_cruiser(game: Game, use: Use) -> str | None:
    return None if placing.has_piece(game, use.seat, "cruiser") else "You have no cruiser to place."
