"""Action cards for a retreat, a lost ship or a won battle."""

from rules.core import action_cards, facts, galaxy, planets, units
from rules.core.action_cards import KIND
from rules.core.control import GainControl
from rules.core.effects import aims, targets
from rules.core.rolls import Roll
from rules.core.tactical import combat, retreat
from rules.core.tactical.combat import AnnounceRetreat, Combat, EndCombat, RetreatStep
from rules.core.thunders_edge.coexistence import Coexist
from rules.core.units import Fate, Loss
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, Unit
from rules.engine.steps import Step, Steps
from rules.engine.words import count

rout = Rule(KIND, "rout")


def _can_rout(game: Game, use: Use) -> bool:
    fight = Combat.of(game, RetreatStep.of(game, use.trigger).combat)
    return use.seat in fight.defenders and retreat.is_possible(game, fight.attackers[0], fight.system)


@action_cards.played(
    rout,
    Timing.BEFORE,
    RetreatStep,
    _can_rout,
    lambda game, use: "make the attacker announce a retreat, while you stay",
)
def drive_off(game: Game, use: Use) -> None:
    fight = Combat.of(game, RetreatStep.of(game, use.trigger).combat)
    fight.would_retreat = [fight.attackers[0]]


intercept = Rule(KIND, "intercept")


def _is_fleeing(game: Game, use: Use) -> bool:
    fight = Combat.of(game, AnnounceRetreat.of(game, use.trigger).combat)
    return fight.retreating is not None and use.seat in fight.opponents(fight.retreating) and not fight.is_over(game)


@action_cards.played(
    intercept, Timing.AFTER, AnnounceRetreat, _is_fleeing, lambda game, use: "stop them retreating in this round"
)
def cut_off(game: Game, use: Use) -> None:
    announced = AnnounceRetreat.of(game, use.trigger)
    Combat.of(game, announced.combat).retreating = None
    game.tell(f"{game.name(announced.seat)} cannot retreat in this round.")


salvage = Rule(KIND, "salvage")


def _beaten(game: Game, use: Use) -> list[Seat]:
    """Those with something to take."""
    end = EndCombat.of(game, use.trigger)
    fight = Combat.of(game, end.combat)
    if fight.planet or use.seat not in end.winners:
        return []
    return [seat for seat in fight.opponents(use.seat) if seat in game.seating and game.players[seat].commodities]


def _whom_to_salvage(game: Game, use: Use) -> Prompt:
    text = f"**{salvage.name}** would take all of the loser's commodities."
    return targets.named(salvage.name, targets.player(game, text, _beaten(game, use), ""))


@action_cards.played(
    salvage,
    Timing.AFTER,
    EndCombat,
    lambda game, use: bool(_beaten(game, use)),
    _whom_to_salvage,
    aim=aims.player,
)
def strip_the_wrecks(game: Game, use: Use) -> None:
    """As in a transaction, they turn into trade goods, which is not gaining any."""
    loser, winner = game.players[int(use.target)], game.players[use.seat]
    taken, loser.commodities = loser.commodities, 0
    winner.goods += taken
    game.recheck()
    what = count(taken, "commodity", "commodities")
    game.tell(f"{game.name(use.seat)} takes {what}, and has {count(winner.goods, 'trade good')}.")


def _wrecks(game: Game, use: Use, system: str | None) -> list[Unit]:
    """The player's ships that have just been destroyed there."""
    loss = Loss.of(game, use.trigger)
    lost = (unit for unit in loss.units if unit.owner == use.seat and unit.system == system)
    return [unit for unit in lost if units.is_ship(game, unit)] if loss.fate is Fate.DESTROYED else []


courageous = Rule(KIND, "courageous-to-the-end")


def _best_value(game: Game, use: Use) -> int | None:
    fight = combat.current(game)
    if fight is None or fight.planet or use.seat not in fight.seats:
        return None
    rolls = [roll.hit for ship in _wrecks(game, use, fight.system) if (roll := units.of(game, ship).combat)]
    return min(rolls) if rolls and fight.forces(game, fight.opponents(use.seat)[0]) else None


@action_cards.played(
    courageous,
    Timing.AFTER,
    Loss,
    lambda game, use: _best_value(game, use) is not None,
    lambda game, use: f"roll 2 dice, and cost your opponent a ship for each {_best_value(game, use)} or more",
)
def go_down_fighting(game: Game, use: Use) -> Steps:
    if (value := _best_value(game, use)) is None:
        return []
    rolls = [Roll(use.seat, f"{courageous.name} (on {value})").numbered(game) for _ in range(2)]
    return [*rolls, Avenge(use.seat, [roll.id for roll in rolls], value)]


class Avenge(Step, tag="courageous_to_the_end"):
    seat: Seat
    rolls: list[int]
    value: int

    def run(self, game: Game) -> Steps:
        fight, number = combat.current(game), sum(Roll.of(game, id).result >= self.value for id in self.rolls)
        if fight is None:
            return []
        ships = fight.forces(game, fight.opponents(self.seat)[0])
        return fight.sacrifice(game, ships, number, courageous.name, self.seat)


crash = Rule(KIND, "crash-landing")


def _survivors(game: Game, seat: Seat) -> list[Unit]:
    afloat = (unit for unit in units.at(game, game.active_system or "", seat) if not unit.planet)
    return [unit for unit in afloat if unit.model in units.GROUND_FORCES]


def _landings(game: Game, use: Use) -> list[Option]:
    system = game.active_system
    if system not in game.systems or not _wrecks(game, use, system) or units.ships(game, system, use.seat):
        return []
    return [
        Option(f"{key} {planet.id}", f"{crash.name}: {what} on {name}", aliases=(f"{what} on {name}",))
        for planet in galaxy.planets_in(game, game.systems[system])
        if planet.id != game.mecatol and planets.holds_units(game, planet)
        for key, (unit, *_) in units.grouped(_survivors(game, use.seat)).items()
        for what, name in [("damaged " * unit.damaged + units.name(unit.model), planets.name(game, planet))]
    ]


@action_cards.played(
    crash,
    Timing.AFTER,
    Loss,
    lambda game, use: bool(_landings(game, use)),
    lambda game, use: Prompt(f"**{crash.name}** would put 1 of your ground forces on a planet.", _landings(game, use)),
    aim=lambda game, use: f", on {planets.name(game, game.planets[use.target.split()[1]])}",
)
def come_down(game: Game, use: Use) -> Steps:
    (key, id), seat = use.target.split(), use.seat
    alike, planet = units.grouped(_survivors(game, seat)).get(key), game.planets.get(id)
    if not alike or planet is None:
        return []
    alike[0].planet = id
    game.recheck()
    game.tell(f"{game.name(seat)} puts 1 {units.name(alike[0].model)} on {planets.name(game, planet)}.")
    if planet.controller in facts.side(game, seat):
        return []
    shared = any(facts.is_opponent(game, seat, unit.owner) for unit in units.on(game, id))
    return [Coexist(seat, id) if shared else GainControl(seat, id)]
