"""The order of a space or ground combat, round by round."""

from rules.core import facts, units
from rules.core.tactical import retreat
from rules.core.tactical.combat import (
    FRAME,
    FURTHER_HITS,
    ROUND,
    BeginRound,
    Combat,
    EndCombat,
    HitsTaken,
    RetreatStep,
    RollDice,
    roll_volleys,
)
from rules.core.tactical.hits import AssignHits, Hits, TakeHits
from rules.core.tactical.stances import Brace, Reconsider
from rules.core.tactical.volleys import EXTRA_DICE, Kind, Roller, Volley
from rules.core.units import Fate
from rules.engine import order
from rules.engine.frames import Enter
from rules.engine.state import Game, PlanetId, Seat, SystemId
from rules.engine.steps import Step, Steps
from rules.engine.words import count


def fight(game: Game, attacker: Seat, defender: Seat, system: SystemId, planet: PlanetId | None = None) -> Step:
    """Each side is joined by an ally who has units there."""
    present = units.owners(units.ground_forces(game, planet) if planet else units.ships(game, system))
    sides = ([seat for seat in facts.side(game, each) if seat in present] for each in (attacker, defender))
    combat = Combat(next(sides), next(sides), system, planet).numbered(game)
    barrage = [] if planet else [Barrage(combat.id)]
    return Enter(FRAME, [combat, OpenRound(combat.id), *barrage, Brace(combat.id), NextRound(combat.id, begun=True)])


class OpenRound(Step, tag="open_combat_round"):
    combat: int

    def run(self, game: Game) -> Steps:
        return [] if Combat.of(game, self.combat).is_over(game) else [BeginRound(self.combat)]


class Barrage(Step, tag="barrage"):
    combat: int

    def run(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        return (
            []
            if combat.is_over(game)
            else [*roll_volleys(game, combat, Kind.BARRAGE), Exchange(self.combat, barrage=True)]
        )


class Exchange(Step, tag="exchange"):
    """Both sides have rolled, so ships that are lost now have already fired."""

    combat: int
    barrage: bool = False

    def run(self, game: Game) -> Steps:
        combat, hits = Combat.of(game, self.combat), []
        rolled = [Volley.of(game, id) for id in combat.volleys]
        for volley, changes in [(each, FURTHER_HITS.working(game, each)) for each in rolled if not self.barrage]:
            for change in changes:
                volley.further += change.amount
                game.tell(f"{game.name(volley.seat)} produces {count(change.amount, 'more hit')} ({change.by}).")
        for side in (combat.attackers, combat.defenders):
            if side[1:] and not combat.own(game, side[0]):  # an ally with nothing left no longer decides
                side.reverse()
        for victim in combat.leaders:
            # Allies pool their hits, and whoever rolled more of them is credited.
            theirs = [each for each in rolled if each.hits and each.seat in combat.opponents(victim)]
            if theirs[1:]:
                theirs.sort(
                    key=lambda each: (-each.hits, each.seat != game.active, order.initiative(game).index(each.seat))
                )
            for any_ship in (False, True):
                if alike := [each for each in theirs if each.any_ship == any_ship]:
                    hits.append(Hits.of_volley(game, alike[0], victim))
                    hits[-1].number = sum(each.hits for each in alike)
        if self.barrage:
            return [*hits, *(TakeHits([each.id]) for each in hits)]
        return [*hits, SettleRound(self.combat, {each.seat: each.id for each in hits})]


class SettleRound(Step, tag="settle_combat_round"):
    """If anyone has a choice of hits, the next round's retreats are asked in the same wait."""

    combat: int
    hits: dict[Seat, int]

    def run(self, game: Game) -> Steps:
        taking: Steps = [TakeHits(list(self.hits.values())), HitsTaken(self.combat)]
        if any(AssignHits(*each).is_choice(game) for each in self.hits.items()):
            return [Brace(self.combat, self.hits), *taking, Reconsider(self.combat, game.ids)]
        return [*taking, Brace(self.combat)]


class NextRound(Step, tag="next_combat_round"):
    combat: int
    begun: bool = False  # the round has had its start

    def run(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        if combat.is_over(game):
            # Until the combat's frame ends, what a card places is not held to capacity.
            return [EndCombat(self.combat), *combat.keep_to_limits(game)]
        if combat.retreating is not None:
            seat, combat.retreating = combat.retreating, None
            return [retreat.Retreat(seat, combat.system), self]
        if not self.begun:
            return [BeginRound(self.combat), NextRound(self.combat, begun=True)]
        if not any(_can_hit(game, combat, seat) for seat in combat.leaders):
            return _break_off(game, combat, self)
        combat.round += 1
        game.tell(f"**Round {combat.round}**")
        retreats = [] if combat.planet else [RetreatStep(self.combat)]
        return [*retreats, FightRound(self.combat), NextRound(self.combat)]


class FightRound(Step, tag="fight_combat_round"):
    combat: int

    def run(self, game: Game) -> Steps:
        over = Combat.of(game, self.combat).is_over(game)
        return [] if over else [Enter(ROUND, [RollDice(self.combat)]), Exchange(self.combat)]


def _can_hit(game: Game, combat: Combat, seat: Seat) -> bool:
    extra = EXTRA_DICE(game, Roller(seat, combat.kind, combat.system))
    return any(fighter.dice + extra > 0 and fighter.hit <= 10 for fighter in combat.fighters(game, seat))


def _break_off(game: Game, combat: Combat, again: Step) -> Steps:
    attacker = combat.attackers[0]
    if not combat.planet and retreat.is_possible(game, attacker, combat.system):
        game.tell("Neither side can hit, so the attacker must retreat.")
        return [retreat.Retreat(attacker, combat.system), again]
    game.tell("Neither side can hit and the attacker cannot retreat, so their units are lost.")
    return [*units.losses(combat.forces(game, attacker), Fate.DESTROYED, "stalemate"), again]
