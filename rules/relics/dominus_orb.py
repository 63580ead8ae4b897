"""Dominus Orb: for one tactical action, your command tokens pin nothing."""

from rules.core import relics, units
from rules.core.tactical import joint, movement
from rules.core.tactical.movement import room_aboard
from rules.core.tactical.routes import LEAVES_TOKENS, Terrain
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting

relic = Rule("relics", "dominus-orb")
relics.left_to_the_table(relic, purges=True)

unpinned = Rule(CORE, "unpinned-by-the-dominus-orb", name=relic.name)  # it outlasts the card
unpinned.gives_owner(LEAVES_TOKENS, Layer.SET, True)


def would_free_a_unit(game: Game, use: Use) -> bool:
    """A pinned ship could reach the active system, or a ship could pick up pinned cargo on its way there."""
    if game.active_system is None or not frames.find(game, joint.FRAME):
        return False
    terrain, mine = Terrain(game, use.seat), units.owned(game, use.seat)
    cargo = {unit.system for unit in mine if unit.model in units.CARGO}
    for ship, *_ in units.grouped(unit for unit in mine if units.sails(game, unit)).values():
        if pins := terrain.locks(ship):
            routes = terrain.routes(ship, cargo & pins if room_aboard(game, ship) else ()).get(game.active_system, [])
            if any(route.stops or ship.system in pins for route in routes):
                return True
    return False


@relic.action("Purge Dominus Orb", menu=movement.MENU, aside=True, when=would_free_a_unit, purges=True)
def unpin(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(unpinned.face, use.seat, until=joint.FRAME))
    game.tell("In this action, their units can leave systems that hold their command tokens.")
