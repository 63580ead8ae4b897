"""The Firmament, and the Obsidian that it becomes."""

from collections.abc import Iterator

from rules.core import counters, leaders, notices, scoring, units
from rules.core.tactical.volleys import ROLL_BONUS, Roller
from rules.core.thunders_edge import fracture
from rules.engine.cards import Gain
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, PlanetId, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count

aroz = Rule(leaders.KIND, "captain-aroz", by_hand="Once you have a plot in play, unlock him with `/edit card unlock:`.")


@aroz.modifies(scoring.CLAIMED_FOR_SECRETS, Layer.ADD)
def claim_planets_under_ships(game: Game, source: Source, seat: Seat) -> tuple[PlanetId, ...] | None:
    if source.owner != seat:
        return None
    systems = {unit.system for unit in units.owned(game, seat) if units.is_ship(game, unit)}
    return tuple(planet.id for planet in game.planets.values() if planet.system in systems)


hollow = Rule(leaders.KIND, "aroz-hollow")
leaders.unlocks_when(
    hollow, lambda game, seat: any(fracture.is_part(game.systems[unit.system]) for unit in units.owned(game, seat))
)


@hollow.modifies(ROLL_BONUS, Layer.ADD)
def fight_harder_in_the_fracture(game: Game, source: Source, roller: Roller) -> int | None:
    applies = roller.seat == source.owner and roller.kind.is_combat and fracture.is_part(game.systems[roller.system])
    return 1 if applies else None


sowing = Rule(
    "breakthroughs",
    "the-sowing",
    by_hand="I count only the trade goods put on it when it is gained. Add more as each status phase starts, and "
    "flip it, by hand with `/edit`.",
)
MOST_SOWN = 3


class Sown(Memory, tag="the_sowing"):
    goods: int = 0


@sowing.itself(Timing.AFTER, Gain)
def offer_to_sow(game: Game, gain: Gain) -> Steps:
    return [Sow(gain.seat)]


class Sow(Question, tag="sow"):
    doing = "put trade goods on The Sowing"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        have = game.players[seat].goods
        text = f"**The Sowing**: how many of your trade goods do you put on it? You have {have}."
        return counters.prompt(text, most=min(MOST_SOWN, have), suggested=0) if have else Prompt("", [])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        number = int(picks[0])
        game.players[seat].goods -= number
        game.memory(Sown).goods += number
        game.tell(f"{game.name(seat)} puts {count(number, 'trade good')} on **The Sowing**.")
        return []


@notices.shows(sowing)
def show_what_was_sown(game: Game) -> Iterator[str]:
    if goods := game.recall(Sown).goods:
        yield f"{count(goods, 'trade good')} went on The Sowing when it was gained."
