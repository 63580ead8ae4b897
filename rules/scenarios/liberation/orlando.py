"""The F.S.S. Orlando, the hero that Sol and Xxcha share. The card lies with Sol."""

from collections.abc import Iterator

from rules.core import facts, galaxy, leaders, notices, points, purging, units
from rules.core.rolls import Roll
from rules.core.units import Fate, Loss
from rules.engine import cards
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Unit, Zone
from rules.engine.steps import Question, Step, Steps
from rules.scenarios.liberation.cast import NEKRO, scenario, seat_of

UNLOCKS_AT = 5  # of Nekro's points

hero = Rule("leaders", "fss-orlando")
leaders.unlocks_when(hero, lambda game, seat: points.POINTS(game, seat_of(game, NEKRO)) >= UNLOCKS_AT)


@notices.shows(scenario)
def who_shares_it(game: Game) -> Iterator[str]:
    card = game.cards.get(hero.face)
    if card and card.zone is not Zone.PURGED:
        state = f"locked until Nekro has {UNLOCKS_AT} points" if card.zone is Zone.LOCKED else "unlocked"
        yield f"The allies' **{hero.name}** is {state}."


def _is_unlocked(game: Game) -> bool:
    return hero.face in game.cards and game.cards[hero.face].zone is Zone.PLAY


def _targets(game: Game, seat: Seat) -> list[Unit]:
    here = units.at(game, galaxy.mecatol_system(game) or "")
    return [unit for unit in here if facts.is_opponent(game, seat, unit.owner)]


@hero.on(Timing.AFTER, Loss)
def find_a_catalyst(game: Game, source: Source, loss: Loss) -> Steps:
    """Of units that are lost together, the one with the best combat value destroys the most."""
    if source.owner is None or loss.fate is not Fate.DESTROYED:
        return []
    side, system = facts.side(game, source.owner), galaxy.mecatol_system(game)
    fallen = (unit for unit in loss.units if unit.owner in side and unit.system == system)
    able = [(combat.hit, unit.model, unit.owner) for unit in fallen if (combat := units.of(game, unit).combat)]
    if not able:
        return []
    value, model, owner = min(able)
    return [ApolloProtocol(owner, model, value)]


class ApolloProtocol(Question, tag="apollo_protocol"):
    """Asked of the catalyst's owner, and then of their ally."""

    doing = "decide on the F.S.S. Orlando"

    model: str
    value: int
    proposer: Seat | None = None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        both_play = all(each in game.seating for each in facts.side(game, seat))
        targets = _targets(game, seat) if both_play and _is_unlocked(game) else []
        whose = "your" if self.proposer is None else "your ally's"
        text = (
            f"Purge the **{hero.name}**, with {whose} {units.name(self.model)} as the catalyst? Each of "
            f"{units.describe(targets)} is destroyed on a roll of {self.value} or more. "
            + ("Your ally must agree." if self.proposer is None else "Your ally wants to.")
        )
        options = [Option("yes", "Purge it", aliases=("yes",)), Option("no", "Keep it", aliases=("no",))]
        return Prompt(text, options if targets else [], "orlando", suggested=["no"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["no"]:
            game.tell(f"{game.name(seat)} keeps the {hero.name} back.")
            return []
        if self.proposer is None:
            return [ApolloProtocol(facts.side(game, seat)[1], self.model, self.value, seat)]
        cards.put(game, hero.face, Zone.PURGED)
        game.tell(f"☄️ The allies purge the **{hero.name}**, with their {units.name(self.model)} as the catalyst.")
        rolls = {
            unit.id: Roll(self.proposer, f"the {units.name(unit.model)} ({self.value} or more destroys it)", quiet=True)
            for unit in _targets(game, seat)
        }
        ids = {unit: roll.numbered(game).id for unit, roll in rolls.items()}
        return [*rolls.values(), Detonate(self.proposer, self.value, ids)]


class Detonate(Step, tag="orlando_blast"):
    seat: Seat
    value: int
    rolls: dict[int, int]  # by unit

    def run(self, game: Game) -> Steps:
        results = [(game.units[id], Roll.of(game, roll).result) for id, roll in self.rolls.items() if id in game.units]
        faces = (f"{units.name(unit.model)} {f'**{n}**' if n >= self.value else n}" for unit, n in results)
        game.tell(f"🎲 {hero.name}, on {self.value}: {' · '.join(faces)}")
        doomed = [unit for unit, result in results if result >= self.value]
        return purging.destroy(game, doomed, hero.name, self.seat)
