"""Dominus Orb: for one tactical action, your command tokens pin nothing."""

from rules.core import relics, units
from rules.core.tactical import joint
from rules.core.tactical.joint import Activation
from rules.core.tactical.movement import room_aboard
from rules.core.tactical.routes import LEAVES_TOKENS, MAY_MOVE, Terrain
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting

relic = Rule("relics", "dominus-orb")
relics.left_to_the_table(relic, purges=True)

unpinned = Rule(CORE, "unpinned-by-the-dominus-orb", name=relic.name)  # it outlasts the card
unpinned.gives_owner(LEAVES_TOKENS, Layer.SET, True)


def would_free_a_unit(game: Game, use: Use) -> bool:
    """A pinned ship could reach the active system, or a ship could pick up pinned cargo on its way there."""
    activation = Activation.of(game, use.trigger)
    if activation.seat != use.seat or not MAY_MOVE(game, use.seat):
        return False
    terrain, mine = Terrain(game, use.seat), units.owned(game, use.seat)
    cargo = {unit.system for unit in mine if unit.model in units.CARGO}
    for ship, *_ in units.grouped(unit for unit in mine if units.sails(game, unit)).values():
        if pins := terrain.locks(ship):
            routes = terrain.routes(ship, cargo & pins if room_aboard(game, ship) else ()).get(activation.system, [])
            if any(route.stops or ship.system in pins for route in routes):
                return True
    return False


def _invitation(game: Game, use: Use) -> Prompt:
    text = "With **Dominus Orb**, your units can leave systems that hold your command tokens in this action."
    return Prompt(text, [Option("purge", "Purge Dominus Orb")], "orb")


@relic.reaction(Timing.AFTER, Activation, "Purge Dominus Orb", when=would_free_a_unit, targets=_invitation, purges=True)
def unpin(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(unpinned.face, use.seat, until=joint.FRAME))
