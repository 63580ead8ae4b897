"""The Mahact Gene-Sorcerers."""

from rules.core import leaders, notes
from rules.core.tactical import joint
from rules.core.tactical.action import MAY_REACTIVATE
from rules.core.tactical.joint import Activation
from rules.core.turns import CutShort
from rules.engine.frames import Abandon
from rules.engine.hooks import Layer, Source, sources
from rules.engine.records import TRIGGERS, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

commander = Rule(leaders.KIND, "il-na-viroset", by_hand="Unlock it with `/edit card unlock:`.")
commander.gives_owner(MAY_REACTIVATE, Layer.SET, True)


@commander.on(Timing.BEFORE, Activation)
def return_both_tokens(game: Game, source: Source, activation: Activation) -> Steps:
    """The turn ends before anything can answer the activation, so the record is cancelled."""
    seat, system = activation.seat, game.systems[activation.system]
    if seat != source.owner or activation.free or seat not in system.tokens:
        return []
    activation.cancelled = game.acted = True
    game.players[seat].tactic -= 1
    system.tokens.remove(seat)
    game.tell(
        f"📍 {activation.describe(game)} With **{commander.name}**, both command tokens return to their "
        "reinforcements, and their turn ends."
    )
    return [*_return_notes(game, activation), CutShort(), Abandon(joint.FRAME)]


def _return_notes(game: Game, activation: Activation) -> Steps:
    """A promissory note that this activation sends home still goes."""
    every = TRIGGERS[Activation, Timing.AFTER]
    returns = {face: hook for face, hook in every.items() if face.startswith(f"{notes.KIND}:")}
    held = [each for each in sources(game, returns) if each.owner == activation.seat]
    return [step for each in held for step in returns[each.face](game, each, activation) or ()]
