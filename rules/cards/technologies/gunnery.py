"""Technologies that strengthen Space Cannon and Bombardment."""

from rules.core import facts, units
from rules.core.tactical import cannon, extra_die, joint
from rules.core.tactical.volleys import Kind
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat

plasma = Rule("technologies", "plasma-scoring")
extra_die.gives(plasma, lambda kind: kind in (Kind.BOMBARDMENT, Kind.CANNON_OFFENSE, Kind.CANNON_DEFENSE))

graviton = Rule("technologies", "graviton-laser-system")
CHARGED = "charged"


def _faces_a_screen(game: Game, use: Use) -> bool:
    """Whether a fleet that could be fired at has both fighters and other ships."""
    if game.active is None or game.active_system is None:
        return False
    ships = units.ships(game, game.active_system)
    sides = (facts.side(game, each) for each in cannon.targets(game, use.seat, game.active, game.active_system, None))
    return any(len({ship.model == "fighter" for ship in ships if ship.owner in side}) == 2 for side in sides)


@graviton.action(
    "Fire with Graviton Laser System", menu=cannon.MENU, aside=True, when=_faces_a_screen, exhausts=graviton.face
)
def charge(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(graviton.face, use.seat, joint.FRAME, CHARGED))


@graviton.modifies(cannon.MUST_FIRE, Layer.SET, "is_committed")
@graviton.modifies(cannon.SPARES_FIGHTERS, Layer.SET)
def is_charged(game: Game, source: Source, seat: Seat) -> bool | None:
    return True if source.owner == seat and source.target == CHARGED else None
