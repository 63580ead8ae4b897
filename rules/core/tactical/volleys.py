"""Rolling for hits. A roll shows each die, and why it hit."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from rules.catalog.schema import Dice
from rules.core import planets, units
from rules.engine import dice
from rules.engine.hooks import Change, Layer, Permission, Value
from rules.engine.records import Record
from rules.engine.state import Data, Game, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Steps
from rules.engine.words import count


class Kind(StrEnum):
    SPACE_COMBAT = "space combat"
    GROUND_COMBAT = "ground combat"
    BARRAGE = "Anti-Fighter Barrage"
    CANNON_OFFENSE = "Space Cannon"
    CANNON_DEFENSE = "Space Cannon defense"
    BOMBARDMENT = "Bombardment"
    STRIKE = "strike"  # a card's own hits on ground forces, which no combat or unit ability produces

    @property
    def is_combat(self) -> bool:
        return self in (Kind.SPACE_COMBAT, Kind.GROUND_COMBAT)


class Roller(NamedTuple):
    seat: Seat
    kind: Kind
    system: SystemId
    model: str = ""
    planet: PlanetId | None = None


ROLL_BONUS: Value[Roller, int] = Value(lambda game, roller: 0)
EXTRA_DICE: Value[Roller, int] = Value(lambda game, roller: 0)  # for the whole roll; they go to its best unit
DICE_EACH: Value[Roller, int] = Value(lambda game, roller: 0)  # more for each unit of that model
MAY_ROLL: Permission[Roller] = Permission()  # combat dice, in this round
HITS_A_DIE: Value[Roller, int] = Value(lambda game, roller: 1)
# The player's models that neither roll nor take hits of this kind. In a combat, they do not keep it going.
SIDELINED: Value[Roller, tuple[str, ...]] = Value(lambda game, roller: ())


class Shot(Data):
    """The dice of all the units of one model. Each unit's dice stand together, and any extra die is the last unit's."""

    model: str
    units: int
    hit: int  # as printed
    dice: int
    bonus: int = 0
    results: list[int] = []
    edge: tuple[str, int] | None = None  # a card's name, and the bonus that it gives to these dice alone
    galvanized: bool = False  # such units roll apart from the rest, and `dice` counts their extra ones

    @property
    def name(self) -> str:
        return "galvanized " * self.galvanized + units.name(self.model, self.units)

    @property
    def hits(self) -> int:
        return sum(result + self.bonus >= self.hit for result in self.results)


EXTRA_SHOTS: Value[Roller, tuple[Shot, ...]] = Value(lambda game, roller: ())  # barrage or cannon that a card gives


def printed(game: Game, unit: Unit, kind: Kind) -> Dice | None:
    stats = units.of(game, unit)
    if kind.is_combat:
        return stats.combat
    if not units.is_able(game, unit):
        return None
    return {Kind.BARRAGE: stats.barrage, Kind.BOMBARDMENT: stats.bombardment}.get(kind, stats.space_cannon)


def shots(game: Game, rolling: Iterable[Unit], kind: Kind) -> list[Shot]:
    able = Counter((unit.model, roll, unit.galvanized) for unit in rolling if (roll := printed(game, unit, kind)))
    found = (
        Shot(model, n, roll.hit, (roll.dice + more) * n, galvanized=more) for (model, roll, more), n in able.items()
    )
    return sorted(found, key=lambda shot: shot.hit)


def describe(rolled: Iterable[Shot]) -> str:
    return ", ".join(f"{count(shot.dice, 'die', 'dice')} at {shot.hit}" for shot in rolled)


class Volley(Record, tag="volley"):
    """One player's roll. An `after` hook may still reroll or change the results."""

    seat: Seat
    kind: Kind
    system: SystemId
    planet: PlanetId | None
    shots: list[Shot]
    factor: int = 1  # the hits that each die is worth
    any_ship: bool = False  # a barrage that is not confined to fighters
    further: int = 0  # hits that no die has made

    @property
    def hits(self) -> int:
        return sum(shot.hits for shot in self.shots) * self.factor + self.further

    def roller(self, model: str = "") -> Roller:
        return Roller(self.seat, self.kind, self.system, model, self.planet)

    def describe(self, game: Game) -> str:
        if self.shots and not any(shot.results for shot in self.shots):
            return f"{game.name(self.seat)} is about to roll for {self.kind}: {describe(self.shots)}."
        rolled = " · ".join(f"{s.name} on {s.hit - s.bonus}: {_faces(s)}" for s in self.shots)
        return f"{game.name(self.seat)} has rolled for {self.kind}: {rolled} → **{count(self.hits, 'hit')}**"

    def apply(self, game: Game) -> Steps:
        parts = []
        self.shots.sort(key=lambda shot: shot.hit - (shot.edge[1] if shot.edge else 0))
        for shot in self.shots[:1]:
            shot.dice += EXTRA_DICE(game, self.roller())
        for shot in self.shots:
            roller = self.roller(shot.model)
            changes = ROLL_BONUS.working(game, roller)
            shot.bonus = ROLL_BONUS(game, roller) if changes else 0
            if shot.edge:
                changes.append(Change(Layer.ADD, *shot.edge))
                shot.bonus += shot.edge[1]
            shot.dice += DICE_EACH(game, roller) * shot.units
            shot.results = [dice.roll(game, "a die roll") for _ in range(shot.dice)]
            why = f" ({shot.hit}, {', '.join(f'{c.by} {c.amount:+}' for c in changes)})" if changes else ""
            parts.append(f"{shot.name} on {shot.hit - shot.bonus}{why}: {_faces(shot)}")
        what = "" if self.kind.is_combat else f", {self.kind}"
        if what and self.planet:
            what += f" on {planets.name(game, game.planets[self.planet])}"
        self.factor, factors = HITS_A_DIE(game, self.roller()), HITS_A_DIE.working(game, self.roller())
        times = f" ({', '.join(f'{c.by} ×{c.amount}' for c in factors)})" if factors and self.hits else ""
        rolled = " · ".join(parts) or "no dice"
        game.tell(f"🎲 {game.name(self.seat)}{what}: {rolled} → **{count(self.hits, 'hit')}**{times}")
        return []


def _faces(shot: Shot) -> str:
    faces = (f"**{result}**" if result + shot.bonus >= shot.hit else str(result) for result in shot.results)
    return " ".join(faces) or "no dice"


def taking_part(game: Game, side: Iterable[Seat], kind: Kind, system: SystemId, planet: PlanetId | None) -> list[Unit]:
    """These players' ground forces on that planet, or with no planet, their ships in that system."""
    found = []
    for seat in side:
        present = units.ground_forces(game, planet, seat) if planet else units.ships(game, system, seat)
        out = SIDELINED(game, Roller(seat, kind, system, planet=planet)) if present else ()
        found += [unit for unit in present if unit.model not in out]
    return found
