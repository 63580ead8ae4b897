"""The generic unit upgrades. Most are only numbers, which the core reads from the unit's card."""

from rules.core import galaxy, planets
from rules.core.structures import Placement
from rules.core.turns import BeginTurn
from rules.core.units import Fate, Loss
from rules.engine import dice
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat
from rules.engine.steps import Question, Steps

SURVIVES_ON = 6

for _id in ("war-sun", "fighter-ii", "pds-ii", "space-dock-ii"):
    Rule("technologies", _id)
for _id in ("war-sun", "fighter-ii", "pds-ii", "space-dock-i", "space-dock-ii", "infantry-ii"):
    Rule("units", _id)

infantry = Rule("technologies", "infantry-ii")


class Revived(Memory, tag="revived_infantry"):
    waiting: dict[Seat, int] = {}


@infantry.on(Timing.AFTER, Loss)
def roll_to_survive(game: Game, source: Source, loss: Loss) -> None:
    fallen = [unit for unit in loss.units if unit.owner == source.owner and unit.model == "infantry"]
    if source.owner is None or loss.fate is not Fate.DESTROYED or not fallen:
        return
    results = [dice.roll(game, "a die roll") for _ in fallen]
    saved, waiting = sum(result >= SURVIVES_ON for result in results), game.memory(Revived).waiting
    waiting[source.owner] = waiting.get(source.owner, 0) + saved
    faces = " ".join(f"**{result}**" if result >= SURVIVES_ON else str(result) for result in results)
    game.tell(f"🎲 {game.name(source.owner)}, Infantry II on {SURVIVES_ON}: {faces} → {saved} will return home.")


@infantry.on(Timing.AFTER, BeginTurn)
def return_home(game: Game, source: Source, turn: BeginTurn) -> Steps:
    return [Redeploy(turn.seat)] if turn.seat == source.owner and game.recall(Revived).waiting.get(turn.seat) else []


class Redeploy(Question, tag="redeploy_infantry"):
    doing = "bring infantry home"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        home = galaxy.home_of(game, seat)
        own = (planet for planet in (galaxy.planets_in(game, home) if home else ()) if planet.controller == seat)
        options = [planets.option(game, planet) for planet in own if planets.holds_units(game, planet)]
        text = f"Where do your {game.recall(Revived).waiting[seat]} infantry return?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Placement(seat, "infantry", picks[0], game.memory(Revived).waiting.pop(seat))]
