"""Taking hits: cancel some by sustaining damage, and lose a unit to each of the rest."""

from collections import Counter

from rules.core import limits, unit_options, units
from rules.core.tactical.volleys import Kind, Volley
from rules.core.units import Fate, Loss
from rules.engine import frames
from rules.engine.hooks import Value
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import NEUTRAL, Game, Picks, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

CANCELLED: Value[Seat, int] = Value(lambda game, seat: 0)  # of the next hits that the player takes
UNTIL_ASSIGNED = "hits"


class Hits(Record, tag="hits"):
    """Hits have been produced against a player. `AssignHits` then places them."""

    seat: Seat
    by: Seat
    kind: Kind
    system: SystemId
    planet: PlanetId | None
    number: int

    @classmethod
    def of_volley(cls, game: Game, volley: Volley, against: Seat) -> "Hits":
        return cls(against, volley.seat, volley.kind, volley.system, volley.planet, volley.hits).numbered(game)

    def targets(self, game: Game) -> list[Unit]:
        if self.planet:
            return units.ground_forces(game, self.planet, self.seat)
        afloat = units.ships(game, self.system, self.seat)
        return [ship for ship in afloat if ship.model == "fighter"] if self.kind is Kind.BARRAGE else afloat

    def sustainers(self, game: Game) -> list[Unit]:
        if self.kind is Kind.BARRAGE or not units.abilities_work(game, self.system):
            return []
        return [unit for unit in self.targets(game) if not unit.damaged and units.of(game, unit).sustains]

    def standing(self, game: Game) -> int:
        return 0 if self.cancelled or not self.number else max(0, self.number - CANCELLED(game, self.seat))

    def wipes_out(self, game: Game) -> bool:
        return self.standing(game) >= len(self.targets(game)) + len(self.sustainers(game))


class Strike(Step, tag="strike"):
    """The hits of a roll that is not part of a combat round."""

    volley: int
    against: Seat

    def run(self, game: Game) -> Steps:
        hits = Hits.of_volley(game, Volley.of(game, self.volley), self.against)
        steps: Steps = [hits, AssignHits(self.against, hits.id)] if hits.number else []
        return (
            [*steps, limits.Enforce(self.against, hits.system)] if steps and hits.kind is Kind.CANNON_OFFENSE else steps
        )


class AssignHits(Question, tag="assign_hits"):
    doing = "assign hits"
    needed = True

    hits: int

    def run(self, game: Game) -> Steps | None:
        if self.seat == NEUTRAL:
            return self.skip(game)
        hits = Hits.of(game, self.hits)
        if not hits.number or not hits.targets(game):
            return []
        return super().run(game)

    def is_choice(self, game: Game) -> bool:
        prompt = self.prompt(game, self.seat)
        return self.seat != NEUTRAL and not prompt.impossible and not prompt.forced

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        hits = Hits.of(game, self.hits)
        order = (lambda unit: units.of(game, unit).loss_order or 99) if seat == NEUTRAL else unit_options.expendable
        targets, sustainers = (sorted(found, key=order) for found in (hits.targets(game), hits.sustainers(game)))
        best_first = [f"damage/{unit.model}" for unit in sustainers] + [f"lose/{unit.model}" for unit in targets]
        number = min(hits.standing(game), len(best_first))
        options = [_option(id, most) for id, most in Counter(best_first).items()] if number else []
        text = (
            f"{game.name(hits.by)} scores {count(number, 'hit')} ({hits.kind}) on your "
            f"{unit_options.condition(targets)}. How do you take {'it' if number == 1 else 'them'}?"
        )
        return Prompt(text, options, "hits", number, number, best_first[:number])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        hits, chosen = Hits.of(game, self.hits), Counter(picks)
        damaged, lost = [], []
        for unit in hits.sustainers(game):
            if chosen[f"damage/{unit.model}"]:
                chosen[f"damage/{unit.model}"] -= 1
                unit.damaged = True
                damaged.append(unit)
        # Of two damaged units, the one with older damage is kept, since some cards repair only that.
        for unit in sorted(hits.targets(game), key=lambda unit: (unit not in damaged, not unit.damaged)):
            if chosen[f"lose/{unit.model}"]:
                chosen[f"lose/{unit.model}"] -= 1
                lost.append(unit)
        self.lapse(game, "")
        damaged = [unit for unit in damaged if unit not in lost]
        outcomes = (("sustains damage on", damaged), ("loses", lost))
        parts = [f"{verb} {units.describe(which)}" for verb, which in outcomes if which]
        if parts:
            game.tell(f"💥 {game.name(seat)} {listed(parts)}.")
        return [Loss(lost, Fate.DESTROYED, hits.kind, hits.by)] if lost else []

    def lapse(self, game: Game, why: str) -> Steps:
        frames.expire(game, UNTIL_ASSIGNED, self.seat)
        return []


def _option(id: str, most: int) -> Option:
    verb, _, model = id.partition("/")
    names = unit_options.aliases(model)
    if verb == "lose":
        return Option(id, f"Lose {units.name(model)}", most=most, aliases=(*names, *(f"lose {name}" for name in names)))
    aliases = tuple(f"{word} {name}" for word in ("sustain", "damage") for name in names)
    return Option(id, f"Sustain on {units.name(model)}", most=most, aliases=aliases)
