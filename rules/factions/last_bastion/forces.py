"""Last Bastion's units and technologies."""

from collections import Counter

from rules.core import facts, planets, unit_options, units
from rules.core.effects import fighting
from rules.core.tactical import salvos
from rules.core.tactical.combat import BeginRound, Combat
from rules.core.tactical.hits import Hits
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller, Shot, Volley
from rules.core.units import Fate, Loss
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Planet, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import PASS
from rules.engine.words import count
from rules.factions.last_bastion.abilities import FACTION, galvanize, ungalvanized

HELIOS = {"4x41c-helios-v1": 1, "4x41c-helios-v2": 2}  # the resources that each adds to its planet
HEIRS = 3  # infantry that a galvanized mech's loss galvanizes
PROXIMA_HITS_ON, PROXIMA_DICE = 8, 3

egeiro = Rule("units", "the-egeiro")


@egeiro.modifies(ROLL_BONUS, Layer.ADD)
def fight_for_the_liberated(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or roller.model != "flagship" or not roller.kind.is_combat:
        return None
    held = {planet.system for planet in facts.planets_for_abilities(game, roller.seat)}
    return sum(not game.systems[system].home for system in held if system) or None


def destroyed_in(loss: Loss) -> list[Unit]:
    return loss.units if loss.fate is Fate.DESTROYED else []


valiance = Rule("units", "a3-valiance")


@valiance.on(Timing.AFTER, Loss)
def pass_on_the_token(game: Game, source: Source, loss: Loss) -> Steps:
    mechs = (unit for unit in destroyed_in(loss) if unit.owner == source.owner and unit.model == "mech")
    fallen = Counter((mech.owner, mech.system) for mech in mechs if mech.galvanized)
    return [ChooseHeirs(seat, system, HEIRS * number) for (seat, system), number in fallen.items()]


class ChooseHeirs(Question, tag="choose_heirs"):
    doing = "galvanize infantry"
    needed = True

    system: SystemId
    number: int

    def _infantry(self, game: Game) -> list[Unit]:
        return ungalvanized(unit for unit in units.at(game, self.system, self.seat) if unit.model == "infantry")

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        infantry = self._infantry(game)
        groups, number = units.grouped(infantry), min(self.number, len(infantry))
        options, suggested = unit_options.options(game, groups, placed=True), unit_options.keys(groups, infantry)
        text = f"**{valiance.name}**: galvanize {number} infantry."
        return Prompt(text, options, "units", number, number, suggested[:number])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        galvanize(game, units.picked(units.grouped(self._infantry(game)), picks), valiance.name)
        return []


for _id in HELIOS:
    Rule("units", _id)
Rule("technologies", "4x41c-helios-v2")


def _helios_resources(game: Game, planet: Planet) -> int:
    more = 0
    for seat, player in game.players.items():
        if player.faction == FACTION or "space-dock" in player.unit_cards:
            docks = sum(unit.model == "space-dock" for unit in units.on(game, planet.id, seat))
            more += docks and docks * HELIOS.get(units.stats(game, seat, "space-dock").id, 0)
    return more


planets.ENRICHMENTS.append(_helios_resources)

proxima = Rule("technologies", "proxima-targeting-vi")


@proxima.on(Timing.AFTER, Hits)
def shelter_the_ground_forces(game: Game, source: Source, hits: Hits) -> None:
    if hits.kind is not Kind.BOMBARDMENT or not hits.planet or source.owner not in units.owners(hits.targets(game)):
        return
    if cancelled := min(hits.number, sum(unit.galvanized for unit in units.on(game, hits.planet, source.owner))):
        hits.number -= cancelled
        game.tell(f"🛡️ **{proxima.name}** cancels {count(cancelled, 'hit')} on {game.name(hits.seat)}.")


def _can_call_a_strike(game: Game, use: Use) -> bool:
    fight = fighting.of(game, use)
    engaged = bool(fight.planet and fight.own(game, use.seat)) and not fight.is_over(game)
    return engaged and units.abilities_work(game, fight.system)


def _both_sides(game: Game, use: Use) -> Prompt:
    """It is suggested only when a galvanized unit would shelter the player's own ground forces."""
    sheltered = any(unit.galvanized for unit in units.on(game, fighting.of(game, use).planet or "", use.seat))
    return Prompt("", [Option("", f"{proxima.name}: bombard both sides")], suggested=["" if sheltered else PASS.id])


@proxima.reaction(Timing.AFTER, BeginRound, proxima.name, when=_can_call_a_strike, targets=_both_sides)
def call_a_strike(game: Game, use: Use) -> Steps:
    fight = fighting.of(game, use)
    return [Strike(use.seat, fight.id, victim) for victim in (fight.opponents(use.seat)[0], use.seat)]


class Strike(Step, tag="proxima_strike"):
    """Each is a roll of its own, so that whatever changes the first changes the second alike."""

    seat: Seat
    combat: int
    against: Seat

    def run(self, game: Game) -> Steps:
        fight, shot = Combat.of(game, self.combat), Shot(proxima.name, 1, PROXIMA_HITS_ON, PROXIMA_DICE)
        game.tell(f"The strike falls on the ground forces of {game.name(self.against)}.")
        volley = Volley(self.seat, Kind.BOMBARDMENT, fight.system, fight.planet, [shot])
        return [*salvos.aim(game, volley, self.against), salvos.Pool()]
