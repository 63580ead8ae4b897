"""The L1Z1X agent, commander and hero."""

from dataclasses import replace

from rules.core import facts, galaxy, leaders, limits, unit_options, units
from rules.core.effects import favours, placing, targets
from rules.core.effects.placing import Replace
from rules.core.recalling import Recall
from rules.core.tactical import movement
from rules.core.tactical.bombardment import IGNORES_SHIELDS
from rules.core.tactical.joint import Activation
from rules.core.tactical.movement import ChooseCargo
from rules.core.tactical.routes import IMPASSABLE, NEBULA, RIFT, Terrain
from rules.core.tactical.transit import Leg, Move
from rules.engine.abilities import Use
from rules.engine.hooks import Layer
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, System, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import PASS

agent = Rule(leaders.KIND, "i48s")
favours.offered_ahead(agent)


def _conscripts(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    infantry = [unit for unit in units.at(game, system, seat) if unit.model == "infantry"]
    return infantry if infantry and placing.has_piece(game, seat, "mech") else []


def _offer_a_mech(game: Game, use: Use) -> Prompt:
    activation = Activation.of(game, use.trigger)
    served = favours.extends_to(game, agent, use.seat, activation.seat)
    if not served or not _conscripts(game, activation.seat, activation.system):
        return Prompt("", [])
    who = "replace 1 of your" if activation.seat == use.seat else f"let {game.name(activation.seat)} replace 1 of their"
    text = f"Exhaust **{agent.name}** to {who} infantry there with a mech?"
    suggested = [PASS.id] * facts.is_opponent(game, use.seat, activation.seat)
    return Prompt(text, [Option("", agent.name)], suggested=suggested)


@agent.reaction(Timing.AFTER, Activation, agent.name, targets=_offer_a_mech, exhausts=agent.face)
def upgrade_an_infantry(game: Game, use: Use) -> Steps:
    activation = Activation.of(game, use.trigger)
    return [Upgrade(activation.seat, activation.system, optional=activation.seat != use.seat)]


class Upgrade(Question, tag="upgrade_infantry_to_mech"):
    doing = "replace an infantry with a mech"
    needed = True

    system: SystemId
    optional: bool

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        groups = units.grouped(_conscripts(game, seat, self.system))
        options = [replace(each, most=1) for each in unit_options.options(game, groups, placed=True)]
        spare = units.reinforcements(game, seat, "mech")
        text = f"**{agent.name}**: which infantry becomes a mech?" + " You would take one off the board." * (not spare)
        exits = [DECLINE] * bool(options and (self.optional or not spare))
        return Prompt(text, options, "unit", suggested=list(groups)[:1] if spare else [DECLINE.id], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            return []
        infantry = units.grouped(_conscripts(game, seat, self.system))[picks[0]][0]
        recall = [] if units.reinforcements(game, seat, "mech") else [Recall(seat, "mech", 1)]
        return [*recall, Replace(infantry.id, seat, "mech", agent.name)]


commander = Rule(leaders.KIND, "2ram")
leaders.unlocks_when(commander, lambda game, seat: len(units.owned(game, seat, "dreadnought")) >= 4)
commander.gives_owner(IGNORES_SHIELDS, Layer.SET, True)

hero = Rule(leaders.KIND, "the-helmsman")
NAVIGATION = "Dark Space Navigation"


def _armada(game: Game, seat: Seat, bound_for: SystemId) -> list[Unit]:
    return [ship for ship in units.owned(game, seat, "flagship", "dreadnought") if ship.system != bound_for]


def _destinations(game: Game, use: Use) -> Prompt:
    terrain = Terrain(game, use.seat)

    def why_not(system: System) -> str | None:
        if anomaly := terrain.hinders(system.id, *IMPASSABLE, NEBULA):
            return f"ships cannot move into its {galaxy.ANOMALY_NAMES[anomaly]}."
        if facts.has_opposing_ships(game, use.seat, system):
            return "another player has ships there."
        return None if _armada(game, use.seat, system.id) else "you have no flagship or dreadnought elsewhere."

    nothing = "You have no flagship or dreadnought that could move."
    return targets.system(game, "Where do your flagship and dreadnoughts go?", galaxy.systems(game), nothing, why_not)


@hero.action(
    f"{hero.name}: {NAVIGATION}",
    when=lambda game, use: not game.companion,
    targets=_destinations,
    purges=True,
    says=lambda game, use: f"purges **{hero.name}** to use **{NAVIGATION}**.",
)
def navigate_dark_space(game: Game, use: Use) -> Steps:
    return [Navigate(use.seat, use.target), Emerge(use.target)]


class Navigate(Question, tag="navigate_dark_space"):
    doing = "move"
    needed = True

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.system not in game.systems:
            return Prompt("", [])
        ships, terrain = _armada(game, seat, self.system), Terrain(game, seat)
        groups = units.grouped(ships)
        options = [
            replace(
                each, detail="Must roll for a gravity rift" * bool(terrain.hinders(groups[each.id][0].system, RIFT))
            )
            for each in unit_options.options(game, groups, placed=True)
        ]
        there = sum(ship.model != "fighter" for ship in units.ships(game, self.system, seat))
        fitting = ships[: max(0, limits.FLEET_SIZE(game, seat) - there)]
        text = f"Which ships move to {galaxy.name(game, game.systems[self.system])}?"
        suggested = unit_options.keys(groups, fitting) or [movement.STAY.id]
        return Prompt(text, options, "ships", 1, len(ships), suggested, [movement.STAY] * bool(ships))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [movement.STAY.id]:
            return []
        ships = units.picked(units.grouped(_armada(game, seat, self.system)), picks)
        legs = [Leg([ship.id], [ship.system, self.system]) for ship in ships]
        return [LoadAtOrigin(seat, self.system, movement.convoys(game, Terrain(game, seat), legs))]


class LoadAtOrigin(ChooseCargo, tag="load_at_origin"):
    def _among(self, game: Game, terrain: Terrain, leg: Leg) -> list[Unit]:
        return [unit for unit in super()._among(game, terrain, leg) if unit.system == leg.path[0]]


class Emerge(Step, tag="emerge_from_dark_space"):
    """Arriving opens the wormhole nexus."""

    system: SystemId

    def run(self, game: Game) -> Steps:
        if self.system in game.systems and Move.arrivals(game):
            galaxy.enter(game.systems[self.system])
        return []
