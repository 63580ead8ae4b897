"""Bombardment: every unit picks its target before any die is rolled."""

from rules.core import facts, galaxy, planets, units
from rules.core.tactical import joint, volleys
from rules.core.tactical.hits import Strike
from rules.core.tactical.volleys import Kind, Volley
from rules.engine.hooks import Value
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Planet, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import plain

HOLD = Option("hold", "Do not bombard", aliases=("no", "hold"))
SPLIT = Option("split", "Split them between targets")


IGNORES_SHIELDS: Value[Seat, bool] = Value(lambda game, seat: False)
# Whether a card gives the player cause to bombard a planet that has no ground forces.
WORTH_BOMBARDING: Value[tuple[Seat, Planet], bool] = Value(lambda game, asked: False)


class Bombard(Question, tag="bombard"):
    """`aims` holds a target for each unit so far, once the player has chosen to split."""

    doing = "bombard"

    system: SystemId
    aims: list[str] | None = None

    def _bombers(self, game: Game) -> list[Unit]:
        mine = (
            [] if joint.stands_by(game, self.seat, game.active, self.system) else units.at(game, self.system, self.seat)
        )
        return [unit for unit in mine if not unit.planet and volleys.printed(game, unit, Kind.BOMBARDMENT)]

    def _targets(self, game: Game) -> list[Option]:
        ours = (unit for unit in units.at(game, self.system) if unit.owner in facts.side(game, self.seat))
        unshielded = any(units.of(game, unit).breaks_shields for unit in ours)
        unshielded, options = unshielded or IGNORES_SHIELDS(game, self.seat), []
        for planet in galaxy.planets_in(game, game.systems[self.system]):
            theirs = [unit for unit in units.on(game, planet.id) if facts.is_opponent(game, self.seat, unit.owner)]
            shielded = not unshielded and any(units.of(game, unit).shield for unit in theirs)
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
                why_not = "it has a Planetary Shield." if shielded else None
                options.append(Option(f"{planet.id} {owner}", label, detail, why_not=why_not))
        return options

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        bombers = self._bombers(game)
        prompt = Prompt("", self._targets(game) if bombers[len(self.aims or ()) :] else [], "bombard")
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
            firing = (unit for unit, target in zip(bombers, aims, strict=True) if target == aim)
            volley = Volley(seat, Kind.BOMBARDMENT, self.system, planet, volleys.shots(game, firing, Kind.BOMBARDMENT))
            steps += [volley.numbered(game), Strike(volley.id, int(owner))]
        return steps
