"""Action cards that are played on a roll for hits."""

from rules.core import action_cards, facts, units
from rules.core.action_cards import KIND
from rules.core.tactical import combat, rerolls
from rules.core.tactical.volleys import Kind, Volley
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps
from rules.engine.words import count

fire_team = Rule(KIND, "fire-team")
MISSES, CHOSEN = "misses", "chosen"


def _has_missed(game: Game, use: Use) -> bool:
    volley = Volley.of(game, use.trigger)
    return volley.kind is Kind.GROUND_COMBAT and volley.seat == use.seat and bool(rerolls.misses(volley))


def _which_dice(game: Game, use: Use) -> Prompt:
    volley = Volley.of(game, use.trigger)
    options = [Option(MISSES, f"{fire_team.name} on {count(len(rerolls.misses(volley)), 'miss', 'misses')}")]
    options += [Option(CHOSEN, f"{fire_team.name} on dice that you choose")] * (len(rerolls.every_die(volley)) > 1)
    return Prompt(f"**{fire_team.name}** would let you reroll any of these dice.", options)


@action_cards.played(fire_team, Timing.AFTER, Volley, _has_missed, _which_dice)
def fire_again(game: Game, use: Use) -> Steps:
    volley = Volley.of(game, use.trigger)
    if use.target == CHOSEN:
        return [rerolls.ChooseDice(use.seat, volley.id, fire_team.name)]
    return rerolls.reroll(volley, rerolls.misses(volley), fire_team.name)


def _barraged(game: Game, volley: Volley) -> list[str]:
    """The models on the other side."""
    fight = combat.current(game)
    return [unit.model for unit in fight.forces(game, fight.opponents(volley.seat)[0])] if fight else []


scramble = Rule(KIND, "scramble-frequency")


def _is_worth_scrambling(game: Game, use: Use) -> bool:
    """An onlooker may want a miss rerolled, but whoever is under fire does not."""
    volley = Volley.of(game, use.trigger)
    if volley.kind.is_combat or not facts.is_opponent(game, use.seat, volley.seat) or not rerolls.every_die(volley):
        return False
    if volley.kind is Kind.BARRAGE and not volley.any_ship and "fighter" not in _barraged(game, volley):
        return False
    return bool(volley.hits) or not units.at(game, volley.system, use.seat)


@action_cards.played(
    scramble, Timing.AFTER, Volley, _is_worth_scrambling, lambda game, use: "make them reroll all of those dice"
)
def jam_the_guns(game: Game, use: Use) -> Steps:
    volley = Volley.of(game, use.trigger)
    return rerolls.reroll(volley, rerolls.every_die(volley), scramble.name)


waylay = Rule(KIND, "waylay")


def _could_hit_more(game: Game, use: Use) -> bool:
    volley = Volley.of(game, use.trigger)
    return volley.kind is Kind.BARRAGE and volley.seat == use.seat and bool({*_barraged(game, volley)} - {"fighter"})


@action_cards.played(
    waylay, Timing.BEFORE, Volley, _could_hit_more, lambda game, use: "let your barrage hit any ship, not just fighters"
)
def widen_the_barrage(game: Game, use: Use) -> None:
    Volley.of(game, use.trigger).any_ship = True
