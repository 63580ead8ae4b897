"""Taking hits: cancel some by sustaining damage, and lose a unit to each of the rest."""

from collections import Counter
from dataclasses import replace

from rules.core import facts, planets, unit_options, units
from rules.core.tactical import volleys
from rules.core.tactical.volleys import Kind, Volley
from rules.core.units import Fate
from rules.engine import frames
from rules.engine.hooks import Permission, Value
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.state import NEUTRAL, Game, Picks, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import Window
from rules.engine.words import count, listed

CANCELLED: Value[Seat, int] = Value(lambda game, seat: 0)  # of the next hits that the player takes
SUSTAIN_CANCELS: Value[Seat, int] = Value(lambda game, seat: 1)  # hits, each time that a unit of theirs sustains
MAY_SUSTAIN: Permission[Unit] = Permission()  # a unit that has Sustain Damage
UNTIL_ASSIGNED = "hits"
_GALVANIZED = "/galvanized"


class Hits(Record, tag="hits"):
    """Hits have been produced against a player and any ally. An `after` hook may still lower `number`."""

    seat: Seat
    by: Seat
    kind: Kind
    system: SystemId
    planet: PlanetId | None
    number: int
    only: list[int] = []  # the units that must take them, if not just any
    any_ship: bool = False  # a barrage that is not confined to fighters
    on_fighters: int | None = None  # the most that fighters may take, unless no other ship can
    sustained: list[int] = []
    plan: Picks = []  # how the rest are to be taken
    planned_for: list[int] = []  # the targets when that was chosen

    @classmethod
    def of_volley(cls, game: Game, volley: Volley, against: Seat) -> "Hits":
        hits = cls(against, volley.seat, volley.kind, volley.system, volley.planet, volley.hits)
        hits.any_ship = volley.any_ship
        return hits.numbered(game)

    @property
    def fighters_only(self) -> bool:
        return self.kind is Kind.BARRAGE and not self.any_ship

    def describe(self, game: Game) -> str:
        return f"{game.name(self.by)} scores {count(self.number, 'hit')} ({self.kind}) on {game.name(self.seat)}."

    def targets(self, game: Game) -> list[Unit]:
        found = volleys.taking_part(game, facts.side(game, self.seat), self.kind, self.system, self.planet)
        found = [unit for unit in found if unit.id in self.only] if self.only else found
        return [ship for ship in found if ship.model == "fighter"] if self.fighters_only else found

    def sustainers(self, game: Game) -> list[Unit]:
        if not units.abilities_work(game, self.system):
            return []
        able = (*(() if self.fighters_only else self.targets(game)), *ESCORTS(game, self))
        fresh = (unit for unit in able if unit.id not in self.sustained)  # one that is repaired cannot sustain again
        return [
            unit for unit in fresh if not unit.damaged and units.of(game, unit).sustains and MAY_SUSTAIN(game, unit)
        ]

    def standing(self, game: Game) -> int:
        if self.cancelled or not self.number:
            return 0
        return max(0, self.number - sum(CANCELLED(game, seat) for seat in facts.side(game, self.seat)))

    def use_up_cancellations(self, game: Game) -> None:
        for seat in facts.side(game, self.seat):
            frames.expire(game, UNTIL_ASSIGNED, seat)

    def wipes_out(self, game: Game) -> bool:
        return self.standing(game) >= len(self.targets(game)) + self.cover(game)

    def cover(self, game: Game) -> int:
        """How many of them Sustain Damage could cancel."""
        return sum(SUSTAIN_CANCELS(game, unit.owner) for unit in self.sustainers(game))

    def worth(self, game: Game, way: str) -> int:
        """The hits that one of `ways` takes."""
        if way.startswith("lose/"):
            return 1
        _, _, *other = way.partition("@")[0].removesuffix(_GALVANIZED).split("/")
        return SUSTAIN_CANCELS(game, int(other[0]) if other else self.seat)

    def enough(self, game: Game, ways: Picks) -> Picks:
        """As many of these as the hits call for. Damage is sustained before anything is lost."""
        left, taken = self.standing(game), []
        for way in sorted(ways, key=lambda way: way.startswith("lose/")):
            if left > 0:
                taken.append(way)
                left -= self.worth(game, way)
        return taken

    def ways(self, game: Game) -> Picks:
        """One pick for each way to take a hit, the cheapest first."""
        neutral = self.seat == NEUTRAL
        order = (lambda unit: units.of(game, unit).loss_order or 99) if neutral else unit_options.expendable
        if not (targets := sorted(self.targets(game), key=order)):
            return []
        sustains = [_id("damage", self, unit) for unit in sorted(self.sustainers(game), key=order)]
        if self.on_fighters is not None:
            fighters = [unit for unit in targets if unit.model == "fighter"]
            most = max(self.on_fighters, self.standing(game) - self.cover(game) - len(targets) + len(fighters))
            targets = [unit for unit in targets if unit not in fighters[most:]]
        return sustains + [_id("lose", self, unit) for unit in targets]

    def choose(self, game: Game, picks: Picks) -> None:
        self.plan, self.planned_for = self.enough(game, picks), [unit.id for unit in self.targets(game)]

    def is_planned(self, game: Game) -> bool:
        """Whether the plan stands. A card may have added hits or destroyed a ship since it was made."""
        if not self.standing(game) or not (ways := self.ways(game)):
            self.plan = []
            return True
        planned = Counter(self.plan)
        unused = Counter(ways) - planned
        settles = not unused or sum(self.worth(game, way) for way in self.plan) >= self.standing(game)
        fits = settles and planned <= Counter(ways) and len(self.enough(game, self.plan)) == len(self.plan)
        return fits and self.planned_for == [unit.id for unit in self.targets(game)]

    def in_words(self, game: Game, picks: Picks) -> str:
        mixed = len(units.owners(self.targets(game))) > 1
        return "".join(f"\n> {n} × {_option(game, self, id, n, mixed).label}" for id, n in Counter(picks).items())


ESCORTS: Value[Hits, tuple[Unit, ...]] = Value(lambda game, hits: ())  # may sustain these hits, but not be lost to them


class Sustain(Record, tag="sustain_damage"):
    """A unit uses Sustain Damage against one of those hits. The rest are yet to be taken."""

    unit: Unit
    hits: int

    def describe(self, game: Game) -> str:
        return f"{game.name(self.unit.owner)} has sustained damage on their {units.name(self.unit.model)}."

    def apply(self, game: Game) -> Steps:
        if unit := game.units.get(self.unit.id):
            hits = Hits.of(game, self.hits)
            unit.damaged, hits.number = True, max(0, hits.number - SUSTAIN_CANCELS(game, unit.owner))
            hits.sustained.append(unit.id)
        return []


class TakeHits(Step, tag="take_hits"):
    """Plays the plans: each Sustain Damage by itself, since a card may answer it, and then all the losses at once.

    A player is asked only if they have no plan, or if a card has upset it.
    """

    hits: list[int]
    damaged: list[int] = []

    def run(self, game: Game) -> Steps:
        every = [Hits.of(game, id) for id in self.hits]
        for hits in every:
            if not hits.is_planned(game):
                if hits.seat in game.seating:
                    return [AssignHits(hits.seat, hits.id), self]
                hits.choose(game, hits.ways(game))
            for unit in hits.sustainers(game) if hits.plan else ():
                if (id := _id("damage", hits, unit)) in hits.plan:
                    hits.plan.remove(id)
                    self.damaged.append(unit.id)
                    return [Sustain(unit, hits.id), self]
        steps = [step for hits in every for loss in self._lose(game, hits) for step in loss.run(game) or ()]
        # Nothing answers one side's losses until the other side's are off the board too.
        return sorted(steps, key=lambda step: isinstance(step, Window) and step.timing is Timing.AFTER)

    def _lose(self, game: Game, hits: Hits) -> Steps:
        chosen, lost = Counter(hits.plan), []
        # Of two damaged units, the one with older damage is kept, since some cards repair only that.
        for unit in sorted(
            hits.targets(game), key=lambda u: (bool(u.refit), u.id not in hits.sustained, not u.damaged)
        ):
            if chosen[id := _id("lose", hits, unit)]:
                chosen[id] -= 1
                lost.append(unit)
        if hits.number:
            hits.use_up_cancellations(game)
        damaged = [game.units[id] for id in hits.sustained if id in self.damaged and id in game.units]
        outcomes = (("sustains damage on", [unit for unit in damaged if unit not in lost]), ("loses", lost))
        for owner in units.owners((*damaged, *lost)):
            theirs = ((verb, [unit for unit in which if unit.owner == owner]) for verb, which in outcomes)
            game.tell(f"💥 {game.name(owner)} {listed(f'{verb} {units.describe(us)}' for verb, us in theirs if us)}.")
        return units.losses(lost, Fate.DESTROYED, hits.kind, hits.by)


def inflict(game: Game, hits: Hits) -> Steps:
    """The steps for hits that an ability produces, or a roll outside a combat round. The victim assigns them."""
    return [hits.numbered(game), AddHits(hits.id)] if hits.number else []


class AddHits(Step, tag="add_hits"):
    """Hits that come while the same units are taking others join those. Any other hits are taken at once."""

    hits: int

    def run(self, game: Game) -> Steps:
        new = Hits.of(game, self.hits)
        pending = (Hits.of(game, id) for step in game.track.steps if isinstance(step, TakeHits) for id in step.hits)
        for hits in () if new.cancelled else pending:
            if (hits.kind, hits.only) == (new.kind, new.only) and hits.targets(game) == new.targets(game):
                hits.number += new.number
                if hits.on_fighters is not None:
                    hits.on_fighters += new.number
                return []
        return [TakeHits([self.hits])]


class AimHit(Question, tag="aim_hit"):
    """An ability produces 1 hit, and its owner assigns it to one of `among`. Only that unit can sustain it."""

    doing = "assign a hit"
    needed = True

    among: list[int]
    kind: Kind
    reason: str
    optional: bool = False

    def _among(self, game: Game) -> list[Unit]:
        return [game.units[id] for id in self.among if id in game.units]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = self._among(game)
        groups = units.grouped(among)
        frail = [unit for unit in among if unit.damaged or not units.of(game, unit).sustains]
        best = sorted(frail or among, key=unit_options.expendable)[-1:]
        mixed = seat if len(units.owners(among)) > 1 else None
        options = [replace(option, most=1) for option in unit_options.options(game, groups, own=mixed)]
        # Only a unit with a text of its own can hurt whoever hits it.
        may_hurt = len(options) > 1 or any(unit.model in ("flagship", "mech") for unit in among)
        text, exits = f"**{self.reason}**: which unit takes 1 hit?", [DECLINE] * (self.optional and may_hurt)
        return Prompt(text, options, "unit", suggested=unit_options.keys(groups, best), exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            return []
        unit = units.grouped(self._among(game))[picks[0]][0]
        game.tell(f"{game.name(seat)} uses **{self.reason}** on 1 {units.name(unit.model)} of {game.name(unit.owner)}.")
        planet = unit.planet if self.kind in (Kind.GROUND_COMBAT, Kind.STRIKE) else None
        return inflict(game, Hits(unit.owner, seat, self.kind, unit.system, planet, 1, only=[unit.id]))


class AssignHits(Question, tag="assign_hits"):
    """Makes the plan. Allies share their hits: one proposes, and the other agrees or leaves it to the active player."""

    doing = "assign hits"
    needed = True
    hits: int

    def run(self, game: Game) -> Steps | None:
        hits = Hits.of(game, self.hits)
        if self.seat in game.seating and not self.is_choice(game):
            hits.choose(game, hits.ways(game))
            return []
        return super().run(game)

    def is_choice(self, game: Game) -> bool:
        hits = Hits.of(game, self.hits)
        if self.seat == NEUTRAL or not (standing := hits.standing(game)):
            return False
        ways = hits.ways(game)
        if len(set(ways)) < 2:
            return False
        # With one kind of ship to lose, the only choice is not to sustain, and the ships must then take those hits.
        worths = [hits.worth(game, way) for way in ways]
        return standing <= sum(worths) - (max(worths) if len(set(ways)) == 2 else 1)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        hits = Hits.of(game, self.hits)
        targets, ways = hits.targets(game), hits.ways(game)
        worths = {way: hits.worth(game, way) for way in set(ways)}
        number = min(hits.standing(game), sum(worths[way] for way in ways))
        mixed = len(units.owners(targets)) > 1
        options = [_option(game, hits, id, most, mixed) for id, most in Counter(ways).items()] if number else []
        options = [replace(option, weight=min(number, worths[option.id])) for option in options]
        suggested = hits.enough(game, ways)
        most = sum(
            min(number, worths[way]) for way in suggested
        )  # the last Sustain Damage may cancel more than is left
        whose = "your" if seat in facts.side(game, hits.seat) else "the allies'"
        scores = f"has {count(number, 'hit')} left" if hits.sustained else f"scores {count(number, 'hit')}"
        text = (
            f"{game.name(hits.by)} {scores} ({hits.kind}) on {whose} "
            f"{unit_options.condition(targets)}. How do {'you' if whose == 'your' else 'they'} take "
            f"{'it' if number == 1 else 'them'}?"
        )
        if (largest := max((option.weight for option in options), default=1)) > 1:
            text += f" Each Sustain Damage cancels {largest}."
        if hits.on_fighters is not None and len(ways) < len(targets) + len(hits.sustainers(game)):
            text += " Some must go to ships other than fighters."
        return Prompt(text, options, "hits", number, most, suggested)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        hits = Hits.of(game, self.hits)
        partner = next((owner for owner in units.owners(hits.targets(game)) if owner != seat), None)
        if partner is not None and seat != game.active and self.is_choice(game):
            return [AgreeToHits(partner, self.hits, picks)]
        hits.choose(game, picks)
        return []


class AgreeToHits(Question, tag="agree_to_hits"):
    doing = "agree how the allies take their hits"
    needed = True
    hits: int
    picks: Picks

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        plan = Hits.of(game, self.hits).in_words(game, self.picks)
        options = [Option("yes", "Agree"), Option("no", f"Let {game.label(game.active or 0)} decide")]
        return Prompt(f"Your ally would take the hits like this:{plan}", options, "agreement", suggested=["yes"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["yes"]:
            Hits.of(game, self.hits).choose(game, self.picks)
            return []
        game.tell(f"The allies do not agree, so {game.name(game.active or 0)} assigns the hits.")
        return [AssignHits(game.active or 0, self.hits)]


def _id(verb: str, hits: Hits, unit: Unit) -> str:
    elsewhere = f"@{unit.planet}" * bool(unit.refit and unit.planet and not hits.planet)
    return (
        f"{verb}/{unit.model}"
        + f"/{unit.owner}" * (unit.owner != hits.seat)
        + _GALVANIZED * unit.galvanized
        + elsewhere
    )


def _option(game: Game, hits: Hits, id: str, most: int, mixed: bool) -> Option:
    what, _, planet = id.partition("@")
    verb, model, *other = what.removesuffix(_GALVANIZED).split("/")
    place = f" on {planets.name(game, game.planets[planet])}" if planet else ""
    whose = f"{planets.short_name(game, int(other[0]) if other else hits.seat)} " * mixed
    whose += "galvanized " * what.endswith(_GALVANIZED)
    names, name = [whose + each + place for each in unit_options.aliases(model)], whose + units.name(model) + place
    if verb == "lose":
        return Option(id, f"Lose {name}", most=most, aliases=(*names, *(f"lose {each}" for each in names)))
    aliases = tuple(f"{word} {each}" for word in ("sustain", "damage") for each in names)
    return Option(id, f"Sustain on {name}", most=most, aliases=aliases)
