"""What allies do together in a tactical action: joining one, and lending their units."""

from collections.abc import Iterable

from rules.core import facts, galaxy, units
from rules.core.tactical.routes import Terrain
from rules.engine import frames
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Memory, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps

FRAME = "tactical"


class Activation(Record, tag="activation"):
    """`joins` is an ally's share in the active player's action. `repeated` is set if their token was there already."""

    seat: Seat
    system: SystemId
    free: bool = False
    joins: bool = False
    repeated: bool = False

    def describe(self, game: Game) -> str:
        verb = "joins their ally, and activates" if self.joins else "activates"
        return f"{game.name(self.seat)} {verb} **{galaxy.name(game, game.systems[self.system])}**."

    def apply(self, game: Game) -> Steps:
        if not self.free:
            tokens = game.systems[self.system].tokens
            game.players[self.seat].tactic -= 1
            self.repeated = self.seat in tokens
            tokens += [self.seat] * (not self.repeated)
        game.acted, game.active_system = True, self.system
        game.tell(f"📍 {self.describe(game)}")
        return []


def actors(game: Game, active: Seat) -> list[Seat]:
    """The active player, and their ally if they have joined this action."""
    frame = frames.find(game, FRAME) if facts.side(game, active)[1:] else None
    return [active, *(each.seat for each in frames.recorded(frame, Activation) if each.joins)]


def stands_by(game: Game, seat: Seat, active: Seat | None, system: SystemId) -> bool:
    """Whether this is the active player's ally, who has not joined in and has no unit of theirs to roll beside."""
    if active is None or game.players[active].ally != seat:
        return False
    return seat not in actors(game, active) and not units.at(game, system, active)


class Join(Question, tag="join_tactical_action"):
    doing = "join their ally's action or not"
    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        player, system = game.players[seat], game.systems[self.system]
        if player.passed or not player.tactic or seat in system.tokens or not self._has_a_part(game):
            return Prompt("", [])
        text = (
            f"Your ally has activated {galaxy.name(game, system)}. Take a tactical action there with them? It costs "
            f"a tactic token (you have {player.tactic}), and does not use your turn."
        )
        options = [Option("yes", "Join them", aliases=("yes",)), Option("no", "Stay out", aliases=("no",))]
        return Prompt(text, options, "join", suggested=["no"])

    def _has_a_part(self, game: Game) -> bool:
        """An ally who has nothing there, and can move nothing there, is not kept waiting for."""
        terrain = Terrain(game, self.seat)
        ships = (unit for unit, *_ in units.grouped(units.owned(game, self.seat)).values() if units.sails(game, unit))
        return bool(units.at(game, self.system, self.seat)) or any(not terrain.why_not(s, self.system) for s in ships)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["yes"]:
            return [Activation(seat, self.system, joins=True)]
        game.tell(f"{game.name(seat)} does not join in.")
        return []


class Trust(Memory, tag="allied_trust"):
    """Those who let their ally carry and land their units without asking, until the round ends."""

    rounds: dict[Seat, int] = {}


def with_leave(game: Game, seat: Seat, taken: Iterable[Unit], verb: str, then: Steps, otherwise: Steps) -> Steps:
    """`then`, once the player's ally has allowed it, if any of the units are theirs."""
    theirs = [unit for unit in taken if unit.owner != seat]
    if not theirs or game.recall(Trust).rounds.get(theirs[0].owner) == game.round:
        return then
    return [Lend(theirs[0].owner, f"{verb} your {units.describe(theirs)}", then, otherwise)]


class Lend(Question, tag="lend_units"):
    doing = "lend their units or not"
    request: str
    then: list[AnyStep]
    otherwise: list[AnyStep]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option("yes", "Allow it"), Option("round", "Allow it all round"), Option("no", "Refuse")]
        return Prompt(f"Your ally asks to {self.request}.", options, "leave", suggested=["yes"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["round"]:
            game.memory(Trust).rounds[seat] = game.round
        return self.skip(game) if picks == ["no"] else self.then

    def skip(self, game: Game) -> Steps:
        game.tell(f"{game.name(self.seat)} does not lend their units.")
        return self.otherwise


class Planning(Memory, tag="planning_an_action"):
    """Set only while a player's reach is worked out, so that what holds in all their tactical actions counts."""

    seat: Seat | None = None
