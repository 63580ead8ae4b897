"""The hero and the breakthrough, which move ships straight to systems with the player's command tokens."""

from rules.core import adjacency, facts, galaxy, leaders, limits, tokens, unit_options, units
from rules.core.effects import commands
from rules.core.tactical import joint, movement
from rules.core.tactical.action import EndTacticalAction
from rules.core.tactical.joint import Activation
from rules.core.tactical.movement import ChooseCargo
from rules.core.tactical.routes import IMPASSABLE, LEAVES_TOKENS, Terrain
from rules.core.tactical.transit import Leg, Move
from rules.engine.abilities import Use
from rules.engine.frames import Enter
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import BACK, DECLINE, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Seat, System, SystemId, Unit
from rules.engine.steps import Question, Steps

FRAME = "transfer"  # what has arrived within it does not move again
DONE = Option("done", "Move no more", aliases=("done", "none", "nothing"))


class ChooseBerth(Question, tag="transfer_destination"):
    """Ships go from any of `origins` to any of `berths`. Limits are checked when all have moved."""

    doing = "move"

    reason: str
    origins: list[SystemId]
    berths: list[SystemId]

    def ships(self, game: Game, berth: SystemId, moved: set[int]) -> list[Unit]:
        mine = (unit for unit in units.owned(game, self.seat, *units.SHIPS) if unit.id not in moved)
        return [ship for ship in mine if ship.system != berth and ship.system in self.origins]

    def options(self, game: Game, moved: set[int]) -> list[Option]:
        terrain, there = Terrain(game, self.seat), (game.systems[id] for id in self.berths if id in game.systems)
        return [galaxy.option(game, each, self._why_not(game, terrain, each, moved)) for each in there]

    def _why_not(self, game: Game, terrain: Terrain, system: System, moved: set[int]) -> str | None:
        if facts.has_opposing_ships(game, self.seat, system):
            return "another player has ships there."
        if system.id in terrain.nebulae and system.id != game.active_system:
            return "ships can enter a nebula only when it is the active system."
        if barrier := terrain.hinders(system.id, *IMPASSABLE):
            return f"ships cannot enter the {galaxy.ANOMALY_NAMES[barrier]}."
        return None if self.ships(game, system.id, moved) else "no ship is left to move there."

    def is_possible(self, game: Game) -> bool:
        return any(not option.why_not for option in self.options(game, set()))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text = f"**{self.reason}**: which system do ships move to next? Your limits are checked at the end."
        prompt = Prompt(text, self.options(game, Move.arrivals(game)), "target", suggested=[DONE.id])
        return prompt.with_exits([DONE] * bool(prompt.options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return self.skip(game) if picks == [DONE.id] else [ChooseWing(seat, picks[0], self), self]

    def skip(self, game: Game) -> Steps:
        for id in Move.arrivals(game) & game.units.keys():
            galaxy.enter(game.systems[game.units[id].system])
        return [limits.EnforceEverywhere(self.seat)]

    def lapse(self, game: Game, why: str) -> Steps:
        return self.skip(game)


class ChooseWing(Question, tag="transfer_ships"):
    doing = "move"

    system: SystemId
    transfer: ChooseBerth

    def _ships(self, game: Game) -> list[Unit]:
        return self.transfer.ships(game, self.system, Move.arrivals(game)) if self.system in game.systems else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if not (ships := self._ships(game)):
            return Prompt("", [])
        text = f"Which ships move to {galaxy.name(game, game.systems[self.system])}?"
        options = unit_options.options(game, units.grouped(ships), placed=True)
        return Prompt(text, options, "ships", 1, len(ships), exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return []
        going = units.picked(units.grouped(self._ships(game)), picks)
        legs = movement.convoys(game, Terrain(game, seat), [Leg([s.id], [s.system, self.system]) for s in going])
        return [ChooseCargo(seat, self.system, legs, direct=True)]


mirik = Rule(leaders.KIND, "mirik-aun-sissiri")


def _helix(game: Game, seat: Seat) -> ChooseBerth:
    return ChooseBerth(seat, mirik.name, list(game.systems), [each.id for each in tokens.on_board(game, seat)])


def _has_nowhere_to_go(game: Game, use: Use) -> str | None:
    return None if _helix(game, use.seat).is_possible(game) else "No ship can move to a system with your token."


@mirik.action(
    f"{mirik.name}: move ships to your tokens",
    when=lambda game, use: not game.companion,
    barred=_has_nowhere_to_go,
    purges=True,
)
def helix_protocol(game: Game, use: Use) -> Steps:
    return [Enter(FRAME, [_helix(game, use.seat)])]


transfer = Rule("breakthroughs", "wing-transfer")
transferring = Rule(CORE, "wing-transfer-cargo", name=transfer.name)
transferring.gives_owner(LEAVES_TOKENS, Layer.SET, True)
cleared = Rule(CORE, "wing-transfer-cleared", name=transfer.name)  # the activation has met the card's condition


def _is_own(game: Game, seat: Seat, system: SystemId) -> bool:
    return units.owners(units.at(game, system)) == [seat]


def _is_cleared(game: Game, seat: Seat) -> bool:
    return Lasting(cleared.face, seat, joint.FRAME) in game.lasting


@transfer.on(Timing.AFTER, Activation)
def clear_for_transfer(game: Game, source: Source, activation: Activation) -> None:
    if source.owner == activation.seat and _is_own(game, activation.seat, activation.system):
        game.lasting.append(Lasting(cleared.face, activation.seat, joint.FRAME))


def _markable(game: Game, seat: Seat) -> list[System]:
    near = (game.systems[id] for id in adjacency.links(game, seat).get(game.active_system or "", ()))
    return [system for system in near if seat not in system.tokens and _is_own(game, seat, system.id)]


def _may_mark(game: Game, use: Use) -> bool:
    if Activation.of(game, use.trigger).seat != use.seat or not _is_cleared(game, use.seat):
        return False
    return bool(_markable(game, use.seat) and tokens.reinforcements(game, use.seat))


@transfer.reaction(Timing.AFTER, Activation, f"{transfer.name}: place tokens next door", "mark", when=_may_mark)
def mark_neighbours(game: Game, use: Use) -> Steps:
    return [Mark(use.seat)]


class Mark(Question, tag="wing_transfer_tokens"):
    doing = "place command tokens"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [galaxy.option(game, system) for system in _markable(game, seat)]
        most = min(len(options), tokens.reinforcements(game, seat))
        text = f"**{transfer.name}**: which systems get a token? Ships move between them when this action ends."
        return Prompt(text, options * bool(most), "target", 1, most, [DECLINE.id], [DECLINE] * bool(most))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        chosen = (game.systems[id] for id in picks if id != DECLINE.id)
        return [step for system in chosen for step in commands.mark(game, seat, system, transfer.name)]


def _shuffle(game: Game, use: Use) -> ChooseBerth:
    active = EndTacticalAction.of(game, use.trigger).system
    near = adjacency.links(game, use.seat).get(active, ())
    among = [active, *(id for id in near if use.seat in game.systems[id].tokens)]
    return ChooseBerth(use.seat, transfer.name, among, list(among))


def _may_shuffle(game: Game, use: Use) -> bool:
    is_own = EndTacticalAction.of(game, use.trigger).seat == use.seat and _is_cleared(game, use.seat)
    return is_own and _shuffle(game, use).is_possible(game)


@transfer.reaction(Timing.WHEN, EndTacticalAction, f"{transfer.name}: move ships", "move", when=_may_shuffle)
def shuffle_ships(game: Game, use: Use) -> Steps:
    game.lasting.append(Lasting(transferring.face, use.seat, FRAME))
    return [Enter(FRAME, [_shuffle(game, use)])]
