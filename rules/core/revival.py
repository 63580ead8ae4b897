"""Infantry that roll when they are destroyed, and may come home as their owner's next turn starts."""

from collections.abc import Iterator

from rules import catalog
from rules.core import facts, galaxy, notices, planets, units
from rules.core.rolls import Roll
from rules.core.structures import Placement
from rules.core.turns import BeginTurn
from rules.core.units import Fate, Loss
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat
from rules.engine.steps import Question, Step, Steps

SURVIVES_ON: dict[str, int] = {}  # by the face of the unit's card; each such card adds its own

rule = Rule.always("revival", "Returning infantry")


class Revived(Memory, tag="revived_infantry"):
    waiting: dict[Seat, int] = {}


@rule.on(Timing.AFTER, Loss)
def roll_to_survive(game: Game, source: Source, loss: Loss) -> Steps:
    fallen = [unit for unit in loss.units if unit.model == "infantry"]
    if loss.fate is not Fate.DESTROYED or not fallen:
        return []
    seat = fallen[0].owner
    card = units.stats(game, seat, "infantry")
    if card.face not in SURVIVES_ON:
        return []
    purpose = f"{card.name} (it returns on {SURVIVES_ON[card.face]} or more)"
    rolls = [Roll(seat, purpose, quiet=True).numbered(game) for _ in fallen]
    return [*rolls, CountSurvivors(seat, card.face, [roll.id for roll in rolls])]


class CountSurvivors(Step, tag="count_surviving_infantry"):
    seat: Seat
    card: str
    rolls: list[int]

    def run(self, game: Game) -> Steps:
        results, needed = [Roll.of(game, id).result for id in self.rolls], SURVIVES_ON[self.card]
        saved, waiting = sum(result >= needed for result in results), game.memory(Revived).waiting
        waiting[self.seat] = waiting.get(self.seat, 0) + saved
        faces = " ".join(f"**{result}**" if result >= needed else str(result) for result in results)
        name = catalog.faces[self.card].name
        game.tell(f"🎲 {game.name(self.seat)}, {name} on {needed}: {faces} → {saved} will return home.")
        return []


@rule.on(Timing.AFTER, BeginTurn)
def return_home(game: Game, source: Source, turn: BeginTurn) -> Steps:
    return [Redeploy(turn.seat)] if game.recall(Revived).waiting.get(turn.seat) else []


@notices.shows(rule)
def who_is_waiting(game: Game) -> Iterator[str]:
    for seat, number in game.recall(Revived).waiting.items():
        if number and seat in game.seating:
            yield f"{game.name(seat)} has {number} infantry waiting to return home."


class Redeploy(Question, tag="redeploy_infantry"):
    doing = "bring infantry home"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        home = galaxy.home_of(game, seat)
        own = (planet for planet in facts.planets_for_abilities(game, seat) if home and planet.system == home.id)
        options = [planets.option(game, planet) for planet in own if planets.holds_units(game, planet)]
        text = f"Where do your {game.recall(Revived).waiting[seat]} infantry return?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Placement(seat, "infantry", picks[0], game.memory(Revived).waiting.pop(seat))]
