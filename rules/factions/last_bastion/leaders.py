"""Last Bastion's leaders."""

from rules.core import facts, galaxy, leaders, unit_options, units
from rules.core.action_cards import MAY_SABOTAGE
from rules.core.assimilation import MAY_ASSIMILATE
from rules.core.effects import favours, losing
from rules.core.rolls import Roll
from rules.core.units import Loss
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import NEUTRAL, Game, Seat, SystemId, Unit
from rules.engine.steps import Step, Steps
from rules.factions.last_bastion.abilities import galvanize_options, galvanize_target, galvanized_units, ungalvanized
from rules.factions.last_bastion.forces import destroyed_in

TO_UNLOCK = 3  # galvanized units
briar = Rule(leaders.KIND, "dame-briar")
favours.offered_ahead(briar)


def _survivors(game: Game, use: Use) -> Prompt:
    lost = destroyed_in(Loss.of(game, use.trigger))
    owner = lost[0].owner if lost else NEUTRAL
    if owner == NEUTRAL or not favours.extends_to(game, briar, use.seat, owner):
        return Prompt("", [])
    systems = {unit.system for unit in lost}
    among = ungalvanized(unit for unit in units.owned(game, owner) if unit.system in systems)
    best = favours.suggestion(game, use, owner, [str(unit.id) for unit in among[:1] if unit.model != "space-dock"])
    text = f"Exhaust **{briar.name}** to galvanize another unit there?"
    return Prompt(text, galvanize_options(game, use.seat, among), suggested=best)


@briar.reaction(Timing.AFTER, Loss, briar.name, targets=_survivors, exhausts=briar.face)
def steel_a_survivor(game: Game, use: Use) -> None:
    galvanize_target(game, use, briar.name)


commander = Rule(leaders.KIND, "nip-and-tuck")
leaders.unlocks_when(commander, lambda game, seat: len(galvanized_units(game)) >= TO_UNLOCK)
commander.forbids(MAY_SABOTAGE, lambda game, source, played: played.seat == source.owner)
commander.forbids(MAY_ASSIMILATE, yours)

apollo = Rule(leaders.KIND, "lyra-keen")


def _foes(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    return [unit for unit in units.at(game, system) if facts.is_opponent(game, seat, unit.owner)]


def _martyrs(game: Game, use: Use) -> Prompt:
    """In each system, the lost unit with the best combat value."""
    best: dict[SystemId, int] = {}
    for unit in destroyed_in(Loss.of(game, use.trigger)):
        if unit.galvanized and unit.owner == use.seat and (roll := units.of(game, unit).combat):
            best[unit.system] = min(roll.hit, best.get(unit.system, roll.hit))
    options = [
        Option(f"{system}/{hit}", f"{apollo.name} in {galaxy.name(game, game.systems[system])}", detail)
        for system, hit in best.items()
        if (foes := _foes(game, use.seat, system))
        for detail in [f"Each of {units.describe(foes)} is destroyed on {hit} or more"]
    ]
    return Prompt(f"Purge **{apollo.name}** to roll against every other player's unit in the system?", options)


@apollo.reaction(Timing.AFTER, Loss, apollo.name, targets=_martyrs, purges=True)
def avenge(game: Game, use: Use) -> Steps:
    system, hit = use.target.split("/")
    rolls = {
        unit.id: Roll(use.seat, f"{units.describe([unit])} of {game.name(unit.owner)}", quiet=True).numbered(game)
        for unit in _foes(game, use.seat, system)
    }
    return [*rolls.values(), Vengeance(use.seat, int(hit), {id: roll.id for id, roll in rolls.items()})]


class Vengeance(Step, tag="apollo_vengeance"):
    seat: Seat
    hit: int
    rolls: dict[int, int]  # by unit

    def run(self, game: Game) -> Steps:
        results = {id: Roll.of(game, roll).result for id, roll in self.rolls.items() if id in game.units}
        groups, parts = units.grouped(game.units[id] for id in results), []
        for option in unit_options.options(game, groups, own=self.seat):
            faces = (f"**{n}**" if (n := results[unit.id]) >= self.hit else str(n) for unit in groups[option.id])
            parts.append(f"{option.label}: {' '.join(faces)}")
        game.tell(f"🎲 {game.name(self.seat)}, {apollo.name} on {self.hit}: {' · '.join(parts) or 'no dice'}")
        return losing.destroy(
            game, [game.units[id] for id, n in results.items() if n >= self.hit], apollo.name, self.seat
        )
