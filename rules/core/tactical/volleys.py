"""Rolling for hits. A roll shows each die, and why it hit."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from rules.catalog.schema import Dice
from rules.core import planets, units
from rules.engine import dice
from rules.engine.hooks import Value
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

    @property
    def is_combat(self) -> bool:
        return self in (Kind.SPACE_COMBAT, Kind.GROUND_COMBAT)


class Roller(NamedTuple):
    seat: Seat
    kind: Kind
    system: SystemId
    model: str = ""


ROLL_BONUS: Value[Roller, int] = Value(lambda game, roller: 0)
EXTRA_DICE: Value[Roller, int] = Value(lambda game, roller: 0)  # for the whole roll; they go to its best unit


class Shot(Data):
    """The dice of all the units of one model."""

    model: str
    units: int
    hit: int  # as printed
    dice: int
    bonus: int = 0
    results: list[int] = []

    @property
    def hits(self) -> int:
        return sum(result + self.bonus >= self.hit for result in self.results)


def printed(game: Game, unit: Unit, kind: Kind) -> Dice | None:
    stats = units.of(game, unit)
    if kind.is_combat:
        return stats.combat
    if not units.abilities_work(game, unit.system):
        return None
    return {Kind.BARRAGE: stats.barrage, Kind.BOMBARDMENT: stats.bombardment}.get(kind, stats.space_cannon)


def shots(game: Game, rolling: Iterable[Unit], kind: Kind) -> list[Shot]:
    able = Counter((unit.model, roll) for unit in rolling if (roll := printed(game, unit, kind)))
    found = (Shot(model, number, roll.hit, roll.dice * number) for (model, roll), number in able.items())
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

    @property
    def hits(self) -> int:
        return sum(shot.hits for shot in self.shots)

    def apply(self, game: Game) -> Steps:
        parts = []
        for shot in self.shots[:1]:
            shot.dice += EXTRA_DICE(game, Roller(self.seat, self.kind, self.system))
        for shot in self.shots:
            roller = Roller(self.seat, self.kind, self.system, shot.model)
            changes = ROLL_BONUS.working(game, roller)
            shot.bonus = ROLL_BONUS(game, roller) if changes else 0
            shot.results = [dice.roll(game, "a die roll") for _ in range(shot.dice)]
            needs = shot.hit - shot.bonus
            why = f" ({shot.hit}, {', '.join(f'{c.by} {c.amount:+}' for c in changes)})" if changes else ""
            faces = " ".join(f"**{result}**" if result >= needs else str(result) for result in shot.results)
            parts.append(f"{units.name(shot.model, shot.units)} on {needs}{why}: {faces or 'no dice'}")
        what = "" if self.kind.is_combat else f", {self.kind}"
        if what and self.planet:
            what += f" on {planets.name(game, game.planets[self.planet])}"
        game.tell(f"🎲 {game.name(self.seat)}{what}: {' · '.join(parts) or 'no dice'} → **{count(self.hits, 'hit')}**")
        return []
