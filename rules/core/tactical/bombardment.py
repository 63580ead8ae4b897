"""Bombardment: every unit picks its target before any die is rolled."""

from collections import Counter
from collections.abc import Iterable

from rules.catalog.schema import Dice
from rules.core import facts, galaxy, planets, units
from rules.core.tactical import joint, salvos, volleys
from rules.core.tactical.cannon import DISABLED
from rules.core.tactical.volleys import Kind, Shot, Volley
from rules.engine.hooks import Permission, Value
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Planet, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import plain

HOLD = Option("hold", "Do not bombard", aliases=("no", "hold"))
SPLIT = Option("split", "Split them between targets")


IGNORES_SHIELDS: Value[Seat, bool] = Value(lambda game, seat: False)
# Whether a card gives the player cause to bombard a planet that has no ground forces.
WORTH_BOMBARDING: Value[tuple[Seat, Planet], bool] = Value(lambda game, asked: False)
GROUNDED: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # models that may bombard from a planet
MAY_BOMBARD: Permission[Planet] = Permission()
LENT: Value[Seat, Dice | None] = Value(lambda game, seat: None)  # to each of the player's `unarmed` ships


def has_shield(game: Game, unit: Unit) -> bool:
    has = units.of(game, unit).shield and not units.is_silenced(game, unit.owner, unit.system)
    return has and unit.model not in DISABLED(game, unit.owner)


def unarmed(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    """The player's ships there, other than fighters, that have no Bombardment of their own."""
    ships = units.ships(game, system, seat) if units.abilities_work(game, system, seat) else []
    return [ship for ship in ships if ship.model != "fighter" and not units.of(game, ship).bombardment]


def _shots(game: Game, seat: Seat, firing: list[Unit]) -> list[Shot]:
    others = Counter((unit.model, unit.galvanized) for unit in firing if not units.of(game, unit).bombardment)
    lent = LENT(game, seat) if others else None
    extra = [
        Shot(model, n, lent.hit, (lent.dice + more) * n, galvanized=more) for (model, more), n in others.items() if lent
    ]
    return [*volleys.shots(game, firing, Kind.BOMBARDMENT), *extra]


def by_side(seats: Iterable[Seat], system: SystemId) -> Steps:
    """A bombardment by a player and any ally."""
    return [*(Bombard(seat, system) for seat in seats), salvos.Pool()]


class Bombard(Question, tag="bombard"):
    """`aims` holds a target for each unit so far, once the player has chosen to split. A `Pool` must follow."""

    doing = "bombard"

    system: SystemId
    aims: list[str] | None = None

    def _bombers(self, game: Game) -> list[Unit]:
        mine = (
            [] if joint.stands_by(game, self.seat, game.active, self.system) else units.at(game, self.system, self.seat)
        )
        armed = [unit for unit in mine if volleys.printed(game, unit, Kind.BOMBARDMENT)]
        armed = [unit for unit in armed if not unit.planet or unit.model in GROUNDED(game, self.seat)]
        return armed + (unarmed(game, self.seat, self.system) if mine and LENT(game, self.seat) else [])

    def targets(self, game: Game) -> list[Option]:
        ours = (unit for unit in units.at(game, self.system) if unit.owner in facts.side(game, self.seat))
        unshielded = any(units.of(game, unit).breaks_shields for unit in ours)
        unshielded, options = unshielded or IGNORES_SHIELDS(game, self.seat), []
        for planet in galaxy.planets_in(game, game.systems[self.system]):
            theirs = [unit for unit in units.on(game, planet.id) if facts.is_opponent(game, self.seat, unit.owner)]
            shielded = not unshielded and any(has_shield(game, unit) for unit in theirs)
            victims = facts.one_of_each_side(
                game, (u.owner for u in units.ground_forces(game, planet.id) if u in theirs)
            )
            if not victims and planet.controller is not None and WORTH_BOMBARDING(game, (self.seat, planet)):
                victims = [planet.controller]
            for owner in victims:
                label = planets.name(game, planet) + (f", {game.label(owner)}" if victims[1:] else "")
                detail = units.describe(
                    u for u in units.ground_forces(game, planet.id) if u.owner in facts.side(game, owner)
                )
                law = MAY_BOMBARD.forbidden_by(game, planet)
                why_not = f"{law} forbids it." if law else "it has a Planetary Shield." if shielded else None
                options.append(Option(f"{planet.id} {owner}", label, detail, why_not=why_not))
        return options

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        bombers = self._bombers(game)
        prompt = Prompt("", self.targets(game) if bombers[len(self.aims or ()) :] else [], "bombard")
        if self.aims is not None and prompt.options:
            prompt.text = f"What does your {units.name(bombers[len(self.aims)].model)} bombard?"
        elif prompt.options:
            prompt.text = f"Bombard with {units.describe(bombers)}?"
            prompt.exits = [*[SPLIT] * (len(bombers) > 1 and len(prompt.options) > 1), HOLD]
        prompt.suggested = [option.id for option in prompt.options[:1]]
        return prompt

    def lapse(self, game: Game, why: str) -> Steps:
        for target in self.prompt(game, self.seat).left_out:
            game.tell(f"-# {plain(target.label)} cannot be bombarded: {target.why_not}")
        return []

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        bombers = self._bombers(game)
        if picks == [HOLD.id]:
            return []
        aims = [] if picks == [SPLIT.id] else picks * len(bombers) if self.aims is None else [*self.aims, *picks]
        if len(aims) < len(bombers):
            return [Bombard(seat, self.system, aims)]
        steps: Steps = []
        for aim in dict.fromkeys(aims):
            planet, owner = aim.split()
            firing = [unit for unit, target in zip(bombers, aims, strict=True) if target == aim]
            volley = Volley(seat, Kind.BOMBARDMENT, self.system, planet, _shots(game, seat, firing))
            steps += salvos.aim(game, volley, int(owner))
        return steps
