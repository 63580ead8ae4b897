"""Two of a player's ships trade places, with their cargo."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core import galaxy, limits, unit_options, units
from rules.core.tactical import movement
from rules.core.tactical.routes import IMPASSABLE, Terrain
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.steps import Question, Steps

NO_SWAP = Option("nothing", "Swap nothing", aliases=("none", "nothing", "no"))


def _swappable(game: Game, seat: Seat) -> list[Unit]:
    """A ship where its owner could not enter has no partner, as the other would have to take its place."""
    terrain = Terrain(game, seat)
    ships = [s for s in units.owned(game, seat, *units.SHIPS) if not terrain.hinders(s.system, *IMPASSABLE)]
    return ships if len({ship.system for ship in ships}) > 1 else []


def _players(game: Game, use: Use) -> Prompt:
    options = [
        each if _swappable(game, int(each.id)) else replace(each, why_not="they have no two ships to swap.")
        for each in player_options(game, game.clockwise(use.seat))
    ]
    return Prompt(
        "Who may swap two of their ships?", options, "player", confirm=True, nothing="Nobody has two ships to swap."
    )


def lets_a_player_swap(agent: Rule) -> None:
    @agent.action(
        f"Exhaust {agent.name} to let a player swap two ships",
        exhausts=agent.face,
        when=lambda game, use: not game.companion,
        targets=_players,
        says=lambda game, use: f"exhausts **{agent.name}**: {game.name(int(use.target))} may swap two ships.",
    )
    def let_them_swap(game: Game, use: Use) -> Steps:
        return [ChooseSwap(int(use.target))]


class ChooseSwap(Question, tag="choose_swap"):
    doing = "swap two ships"

    first: int = 0

    def _groups(self, game: Game) -> Mapping[str, list[Unit]]:
        start = game.units[self.first].system if self.first in game.units else None
        return units.grouped(ship for ship in _swappable(game, self.seat) if ship.system != start)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [replace(each, most=1) for each in unit_options.options(game, self._groups(game), placed=True)]
        text = "Which ship does it trade places with?" if self.first else "Which ship do you swap first?"
        return Prompt(text, options, "swap", exits=[NO_SWAP])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NO_SWAP.id]:
            game.tell(f"{game.name(seat)} swaps nothing.")
            return []
        ship = self._groups(game)[picks[0]][0].id
        return [LoadSwap(seat, [self.first, ship]) if self.first in game.units else ChooseSwap(seat, ship)]


class LoadSwap(Question, tag="load_swap"):
    """Asks for each ship's cargo in turn, and then swaps. It is not a move, so nothing rolls for a rift."""

    doing = ChooseSwap.doing

    ships: list[int]
    cargo: list[list[int]] = []
    light: list[int] | None = None  # what takes no room on the ship being loaded, once that has been asked

    def _light(self, game: Game, ship: Unit) -> list[Unit]:
        portable = limits.PORTABLE(game, self.seat) if self.light is None else ()
        return [unit for unit in units.at(game, ship.system, self.seat) if unit.model in portable]

    def _groups(self, game: Game, ship: Unit) -> Mapping[str, list[Unit]]:
        cargo = (unit for unit in units.at(game, ship.system, self.seat) if unit.model in units.CARGO)
        return units.grouped(self._light(game, ship) or cargo)

    def run(self, game: Game) -> Steps | None:
        if any(id not in game.units for id in self.ships):
            return []
        return super().run(game) if len(self.cargo) < len(self.ships) else self._swap(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        ship = game.units[self.ships[len(self.cargo)]]
        room = len(self._light(game, ship)) or units.of(game, ship).capacity
        options = unit_options.options(game, self._groups(game, ship), placed=True) if room else []
        text = f"What goes with your {units.name(ship.model)} {unit_options.where(game, ship)}? Room for {room}."
        return Prompt(text, options, "cargo", 1, room, exits=[movement.EMPTY] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        ship = game.units[self.ships[len(self.cargo)]]
        taken = [] if picks == [movement.EMPTY.id] else [u.id for u in units.picked(self._groups(game, ship), picks)]
        if self._light(game, ship):
            self.light = taken
        else:
            self.cargo.append([*taken, *(self.light or ())])
            self.light = None
        return [self]

    def skip(self, game: Game) -> Steps:
        return self.answer(game, self.seat, [movement.EMPTY.id])

    def lapse(self, game: Game, why: str) -> Steps:
        return self.skip(game)

    def _swap(self, game: Game) -> Steps:
        places, said = [game.units[id].system for id in reversed(self.ships)], []
        for ship, cargo, there in zip(self.ships, self.cargo, places, strict=True):
            going = [game.units[id] for id in (ship, *cargo) if id in game.units]
            said.append(f"{units.describe(going)} to {galaxy.name(game, game.systems[there])}")
            for unit in going:
                unit.system, unit.planet = there, None
        game.tell(f"🌀 {game.name(self.seat)} swaps {'; '.join(said)}.")
        return [limits.EnforceEverywhere(self.seat)]
