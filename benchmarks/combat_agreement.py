"""Whether the engine's own battles agree with `battle_odds`. Run with `python -m benchmarks.combat_agreement [RUNS]`.

Each battle of tests/support/battle_odds.toml is fought through the steps of a tactical action, with every question
given its suggested answer. It fails if a figure is more than `SIGMAS` standard errors out: 0.01 at 40,000 runs.
"""

import argparse
import math
import tomllib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from unittest import mock

import rules
from rules.core import fleets, odds, units
from rules.core.tactical import action, joint
from rules.core.tactical.bombardment import by_side
from rules.core.tactical.cannon import SpaceCannon
from rules.core.tactical.invasion import Custodians
from rules.engine import runner, snapshots
from rules.engine.frames import Enter
from rules.engine.plans import Together
from rules.engine.state import Game, Planet
from rules.engine.steps import Question, Steps
from tests.support.board import Board

Battle = Mapping[str, Any]

BATTLES: list[Battle] = tomllib.loads(
    (Path(__file__).parents[1] / "tests/support/battle_odds.toml").read_text("utf-8")
)["battle"]
SIGMAS = 4
ATTACKER, DEFENDER = 0, 1


def set_up(battle: Battle) -> tuple[Game, Planet]:
    """The two sides alone on the board, at one planet. These factions' units all have the common values."""
    table = Board("hacan", "yssaril", "yin", sets="pok", tiles={"101": "68" if battle["nebula"] else "19"})
    game, planet = table.game, table.planet("Everra" if battle["nebula"] else "Wellon")
    game.units, game.cards, game.tracks, planet.controller = {}, {}, [], DEFENDER
    game.active, game.active_system = ATTACKER, planet.system
    game.systems, game.planets = {planet.system: game.systems[planet.system]}, {planet.id: planet}
    for player, side in zip(table.players, ("attacker", "defender"), strict=False):
        game.players[player.seat].fleet = 16
        for name, number in battle[side].items():
            unit = fleets.find_unit(name)
            table.teach(player, *filter(None, [unit.technology]))
            landed = unit.model == "pds" or (unit.model in units.GROUND_FORCES and side == "defender")
            units.add(game, player.seat, unit.model, planet.system, planet.id if landed else None, number)
    return game, planet


def play(game: Game, steps: Steps) -> None:
    """Players who would be asked at once answer in rules order instead, which comes to the same and is quicker."""
    track = runner.open_track(game, None, [Enter(joint.FRAME, steps)])
    while runner.advance(game, track) or track.steps:
        match track.steps[-1:]:
            case [Together() as step]:
                runner.replace_top(track, step.play(game, step.order(game)))
            case [Question() as step]:
                runner.replace_top(track, step.answer(game, step.seat, step.prompt(game, step.seat).suggested) or [])


def sample(battle: Battle, runs: int) -> dict[str, float]:
    game, planet = set_up(battle)
    saved, system, in_space = snapshots.save(game), planet.system or "", battle["place"] == "space"
    outcomes = Counter[str]()
    # The odds that are shown as a combat starts would take longer than the combat, and standing conditions such as a
    # win have no bearing on it.
    with mock.patch.object(odds, "MOST_UNITS", 0), mock.patch.object(runner, "CHECKS", []):
        for run in range(runs):
            game = snapshots.load(saved)
            game.room.seed = f"{BATTLES.index(battle)}/{run}".encode()
            if in_space:
                play(game, [SpaceCannon(ATTACKER, system), action.SpaceCombats(ATTACKER, system)])
            else:
                play(game, [*by_side([ATTACKER], system), Custodians(ATTACKER, system)])
            left = units.owners(units.ships(game, system) if in_space else units.ground_forces(game, planet.id))
            outcomes[{(): "draw", (ATTACKER,): "attacker_wins", (DEFENDER,): "defender_wins"}[tuple(left)]] += 1
    return {outcome: number / runs for outcome, number in outcomes.items()}


def compare(battle: Battle, runs: int) -> tuple[float, float]:
    """The largest gap between a sampled share and its exact chance: as it is, and in standard errors."""
    exact = rules.battle_odds(battle["attacker"], battle["defender"], battle["place"], battle["nebula"])
    sampled = sample(battle, runs)
    gaps = [(abs(sampled.get(outcome, 0) - chance), chance) for outcome, chance in exact.items()]
    # Allowing one run keeps the bound sound for outcomes so rare that their count is far from normal.
    errors = (max(0, gap - 1 / runs) / math.sqrt(chance * (1 - chance) / runs) for gap, chance in gaps)
    return max(gap for gap, _ in gaps), max(errors)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=40_000, help="for each battle (default: %(default)s)")
    runs, results = parser.parse_args().runs, []
    for battle in BATTLES:
        results.append(compare(battle, runs))
        sides = (", ".join(f"{n} {name}" for name, n in battle[side].items()) for side in ("attacker", "defender"))
        print("gap {:.4f} ({:.1f} s.e.) ".format(*results[-1]), battle["place"], " against ".join(sides), flush=True)
    gap, errors = map(max, zip(*results, strict=True))
    print(f"{len(BATTLES)} battles, {runs} runs each: largest gap {gap:.4f}, at most {errors:.1f} standard errors")
    return int(errors > SIGMAS)


if __name__ == "__main__":
    raise SystemExit(main())
