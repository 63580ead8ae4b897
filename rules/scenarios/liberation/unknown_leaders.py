"""Creuss's agent and hero in this scenario. The commander's ability is the Crimson Rebellion's, and is with theirs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.core import galaxy, limits, notices, production, unit_options, units
from rules.core.tactical import movement
from rules.core.tactical.combat import Combat
from rules.core.tactical.routes import IMPASSABLE, Terrain
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import sentence

NO_SWAP = Option("nothing", "Swap nothing", aliases=("none", "nothing", "no"))

shadow = Rule("leaders", "unknown-forlorn-shadow", name="Forlorn Shadow")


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


@shadow.action(
    f"Exhaust {shadow.name} to let a player swap two ships",
    exhausts=shadow.face,
    targets=_players,
    says=lambda game, use: f"exhausts **{shadow.name}**: {game.name(int(use.target))} may swap two ships.",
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

    def _groups(self, game: Game, ship: Unit) -> Mapping[str, list[Unit]]:
        return units.grouped(unit for unit in units.at(game, ship.system, self.seat) if unit.model in units.CARGO)

    def run(self, game: Game) -> Steps | None:
        if any(id not in game.units for id in self.ships):
            return []
        return super().run(game) if len(self.cargo) < len(self.ships) else self._swap(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        ship = game.units[self.ships[len(self.cargo)]]
        room = units.of(game, ship).capacity
        options = unit_options.options(game, self._groups(game, ship), placed=True) if room else []
        text = f"What goes with your {units.name(ship.model)} {unit_options.where(game, ship)}? Room for {room}."
        return Prompt(text, options, "cargo", 1, room, exits=[movement.EMPTY] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [movement.EMPTY.id]:
            return self.skip(game)
        groups = self._groups(game, game.units[self.ships[len(self.cargo)]])
        self.cargo.append([unit.id for unit in units.picked(groups, picks)])
        return [self]

    def skip(self, game: Game) -> Steps:
        self.cargo.append([])
        return [self]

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


riftwalker = Rule("leaders", "unknown-wayward-riftwalker", name="Wayward Riftwalker")
STORE_NONE = Option("nothing", "Store none", aliases=("none", "nothing", "no"))


class Stored(Memory, tag="stored_ships"):
    models: list[str] = []


@riftwalker.modifies(units.WITHHELD, Layer.ADD)
def out_of_reinforcements(game: Game, source: Source, stock: units.Stock) -> int | None:
    return game.recall(Stored).models.count(stock.model) if stock.seat == source.owner else None


@notices.shows(riftwalker)
def what_is_stored(game: Game) -> Iterator[str]:
    if stored := game.recall(Stored).models:
        yield f"**{riftwalker.name}** holds {units.describe(stored)}."


@riftwalker.on(Timing.WHEN, production.Production)
def offer_to_store(game: Game, source: Source, made: production.Production) -> Steps:
    return [StoreShips(made.seat, made.id)] if made.seat == source.owner else []


class StoreShips(Question, tag="store_ships"):
    doing = "produce"

    production: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        ordered = Counter(model for model, _ in production.Production.of(game, self.production).orders)
        options = [
            Option(model, sentence(units.name(model)), most=ordered[model], aliases=unit_options.aliases(model))
            for model in units.SHIPS
            if ordered[model]
        ]
        text = f"Which of the new ships go on **{riftwalker.name}** instead of the board?"
        return Prompt(text, options, "store", 1, ordered.total(), [STORE_NONE.id], [STORE_NONE] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [STORE_NONE.id]:
            for model in picks:
                production.Production.of(game, self.production).orders.remove((model, None))
            game.memory(Stored).models += picks
            game.tell(f"🏭 {game.name(seat)} produces {units.describe(picks)} onto **{riftwalker.name}**.")
        return []


def _can_release(game: Game, use: Use) -> bool:
    fight = Combat.of(game, use.trigger)
    return not fight.planet and use.seat in fight.seats and bool(game.recall(Stored).models)


@riftwalker.reaction(
    Timing.AFTER,
    Combat,
    f"Purge {riftwalker.name} to bring in its ships",
    when=_can_release,
    purges=True,
    says=lambda game, use: (
        f"purges **{riftwalker.name}**: {units.describe(game.recall(Stored).models)} join the combat."
    ),
)
def release(game: Game, use: Use) -> Steps:
    system = Combat.of(game, use.trigger).system
    for model in game.recall(Stored).models:
        units.add(game, use.seat, model, system)
    game.forget(Stored)
    return [limits.Enforce(use.seat, system, fleet_only=True)]
