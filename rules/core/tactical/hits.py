"""Taking hits: cancel some by sustaining damage, and lose a unit to each of the rest."""

from collections import Counter

from rules.core import facts, limits, planets, unit_options, units
from rules.core.tactical import volleys
from rules.core.tactical.volleys import Kind, Volley
from rules.core.units import Fate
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
    """Hits have been produced against a player and any ally. An `after` hook may still lower `number`."""

    seat: Seat
    by: Seat
    kind: Kind
    system: SystemId
    planet: PlanetId | None
    number: int
    only: list[int] = []  # the units that must take them, if not just any
    sustained: list[Unit] = []

    @classmethod
    def of_volley(cls, game: Game, volley: Volley, against: Seat) -> "Hits":
        return cls(against, volley.seat, volley.kind, volley.system, volley.planet, volley.hits).numbered(game)

    def describe(self, game: Game) -> str:
        return f"{game.name(self.by)} scores {count(self.number, 'hit')} ({self.kind}) on {game.name(self.seat)}."

    def targets(self, game: Game) -> list[Unit]:
        found = volleys.taking_part(game, facts.side(game, self.seat), self.kind, self.system, self.planet)
        found = [unit for unit in found if unit.id in self.only] if self.only else found
        return [ship for ship in found if ship.model == "fighter"] if self.kind is Kind.BARRAGE else found

    def sustainers(self, game: Game) -> list[Unit]:
        if not units.abilities_work(game, self.system):
            return []
        able = (*(() if self.kind is Kind.BARRAGE else self.targets(game)), *ESCORTS(game, self))
        return [unit for unit in able if not unit.damaged and units.of(game, unit).sustains]

    def standing(self, game: Game) -> int:
        if self.cancelled or not self.number:
            return 0
        return max(0, self.number - sum(CANCELLED(game, seat) for seat in facts.side(game, self.seat)))

    def use_up_cancellations(self, game: Game) -> None:
        for seat in facts.side(game, self.seat):
            frames.expire(game, UNTIL_ASSIGNED, seat)

    def wipes_out(self, game: Game) -> bool:
        return self.standing(game) >= len(self.targets(game)) + len(self.sustainers(game))


ESCORTS: Value[Hits, tuple[Unit, ...]] = Value(lambda game, hits: ())  # may sustain these hits, but not be lost to them


class Sustain(Record, tag="sustain_damage"):
    """A unit has used Sustain Damage against those hits. It may have been lost to another of them."""

    unit: Unit
    hits: int

    def describe(self, game: Game) -> str:
        return f"{game.name(self.unit.owner)} has sustained damage on their {units.name(self.unit.model)}."


class Aftermath(Step, tag="after_hits"):
    """Cards answer Sustain Damage once both sides have taken their hits, so that both can be asked at once."""

    hits: list[int]

    def run(self, game: Game) -> Steps:
        return [Sustain(unit, id) for id in self.hits for unit in Hits.of(game, id).sustained]


def inflict(game: Game, hits: Hits) -> Steps:
    """The steps for hits that are not part of a combat round's exchange."""
    return [hits.numbered(game), AssignHits(hits.seat, hits.id), Aftermath([hits.id])] if hits.number else []


class Strike(Step, tag="strike"):
    """The hits of a roll that is not part of a combat round."""

    volley: int
    against: Seat

    def run(self, game: Game) -> Steps:
        hits = Hits.of_volley(game, Volley.of(game, self.volley), self.against)
        side = facts.side(game, self.against) if hits.number and hits.kind is Kind.CANNON_OFFENSE else []
        return [*inflict(game, hits), *(limits.Enforce(seat, hits.system) for seat in side)]


class AssignHits(Question, tag="assign_hits"):
    """Allies share their hits: one proposes, and the other agrees or leaves it to the active player."""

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
        best_first = [_id("damage", hits, unit) for unit in sustainers] + [_id("lose", hits, unit) for unit in targets]
        number = min(hits.standing(game), len(best_first))
        mixed = len(units.owners(targets)) > 1
        options = [_option(game, hits, id, most, mixed) for id, most in Counter(best_first).items()] if number else []
        whose = "your" if seat in facts.side(game, hits.seat) else "the allies'"
        text = (
            f"{game.name(hits.by)} scores {count(number, 'hit')} ({hits.kind}) on {whose} "
            f"{unit_options.condition(targets)}. How do {'you' if whose == 'your' else 'they'} take "
            f"{'it' if number == 1 else 'them'}?"
        )
        return Prompt(text, options, "hits", number, number, best_first[:number])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        hits = Hits.of(game, self.hits)
        partner = next((owner for owner in units.owners(hits.targets(game)) if owner != seat), None)
        if partner is not None and seat != game.active and self.is_choice(game):
            return [AgreeToHits(partner, self.hits, picks)]
        return _take(game, hits, picks)

    def lapse(self, game: Game, why: str) -> Steps:
        Hits.of(game, self.hits).use_up_cancellations(game)
        return []


class AgreeToHits(Question, tag="agree_to_hits"):
    doing = "agree how the allies take their hits"
    needed = True
    hits: int
    picks: Picks

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        hits = Hits.of(game, self.hits)
        plan = "".join(f"\n> {n} × {_option(game, hits, id, n, True).label}" for id, n in Counter(self.picks).items())
        options = [Option("yes", "Agree"), Option("no", f"Let {game.label(game.active or 0)} decide")]
        return Prompt(f"Your ally would take the hits like this:{plan}", options, "agreement", suggested=["yes"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["yes"]:
            return _take(game, Hits.of(game, self.hits), self.picks)
        game.tell(f"The allies do not agree, so {game.name(game.active or 0)} assigns the hits.")
        return [AssignHits(game.active or 0, self.hits)]


def _take(game: Game, hits: Hits, picks: Picks) -> Steps:
    chosen, damaged, lost = Counter(picks), [], []
    for unit in hits.sustainers(game):
        if chosen[id := _id("damage", hits, unit)]:
            chosen[id] -= 1
            unit.damaged = True
            damaged.append(unit)
    # Of two damaged units, the one with older damage is kept, since some cards repair only that.
    for unit in sorted(hits.targets(game), key=lambda unit: (bool(unit.refit), unit not in damaged, not unit.damaged)):
        if chosen[id := _id("lose", hits, unit)]:
            chosen[id] -= 1
            lost.append(unit)
    hits.use_up_cancellations(game)
    hits.sustained += damaged
    outcomes = (("sustains damage on", [unit for unit in damaged if unit not in lost]), ("loses", lost))
    for owner in units.owners((*damaged, *lost)):
        theirs = ((verb, [unit for unit in which if unit.owner == owner]) for verb, which in outcomes)
        game.tell(f"💥 {game.name(owner)} {listed(f'{verb} {units.describe(us)}' for verb, us in theirs if us)}.")
    return units.losses(lost, Fate.DESTROYED, hits.kind, hits.by)


def _id(verb: str, hits: Hits, unit: Unit) -> str:
    elsewhere = f"@{unit.planet}" * bool(unit.refit and unit.planet and not hits.planet)
    return f"{verb}/{unit.model}" + f"/{unit.owner}" * (unit.owner != hits.seat) + elsewhere


def _option(game: Game, hits: Hits, id: str, most: int, mixed: bool) -> Option:
    what, _, planet = id.partition("@")
    verb, model, *other = what.split("/")
    place = f" on {planets.name(game, game.planets[planet])}" if planet else ""
    whose = f"{planets.short_name(game, int(other[0]) if other else hits.seat)} " * mixed
    names, name = [whose + each + place for each in unit_options.aliases(model)], whose + units.name(model) + place
    if verb == "lose":
        return Option(id, f"Lose {name}", most=most, aliases=(*names, *(f"lose {each}" for each in names)))
    aliases = tuple(f"{word} {each}" for word in ("sustain", "damage") for each in names)
    return Option(id, f"Sustain on {name}", most=most, aliases=aliases)
