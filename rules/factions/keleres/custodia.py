"""I.I.H.Q. Modernization, and the planet that it brings."""

from rules import catalog
from rules.core import adjacency, assimilation, control, facts, galaxy, planets, points, units
from rules.core.shipyards import PLANET_PRODUCTION, Yard
from rules.core.tactical.volleys import EXTRA_SHOTS, Kind, Roller, Shot
from rules.core.technology import GainTechnology
from rules.core.tokens import GainTokens
from rules.engine.cards import Gain
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, PlanetId, Seat, SystemId
from rules.engine.steps import Steps
from rules.engine.words import blockquote

CUSTODIA = catalog.planets["custodia-vigilia"]

iihq = Rule("breakthroughs", "iihq-modernization")
iihq_technology = Rule("technologies", "iihq-modernization")


def is_itself(game: Game, source: Source, face: str) -> bool:
    return face == source.face


iihq_technology.forbids(assimilation.MAY_COPY, is_itself)


def gain_custodia_vigilia(game: Game, gain: Gain | GainTechnology) -> None:
    if game.companion or CUSTODIA.id in game.purged:
        return
    planet = game.planets.get(CUSTODIA.id) or galaxy.add_planet(game, CUSTODIA.id, None)
    control.set_controller(game, planet, gain.seat)
    planet.exhausted = True
    game.tell(
        f"🪐 {game.name(gain.seat)} gains **{CUSTODIA.name}** ({planets.describe(planets.view(game, planet))}), "
        f"exhausted, and with it **{CUSTODIA.legend}**.{blockquote(CUSTODIA.summary)}"
    )


iihq.itself(Timing.AFTER, Gain)(gain_custodia_vigilia)
iihq_technology.itself(Timing.AFTER, GainTechnology)(gain_custodia_vigilia)


@iihq_technology.modifies(adjacency.ALSO_NEIGHBOURS, Layer.ADD)
@iihq.modifies(adjacency.ALSO_NEIGHBOURS, Layer.ADD)
def all_around_mecatol_rex(game: Game, source: Source, seat: Seat) -> tuple[Seat, ...] | None:
    if source.owner != seat or (mecatol := galaxy.mecatol_system(game)) is None:
        return None
    near = {mecatol, *adjacency.adjacent(game, mecatol, seat)}
    return tuple(other for other in game.seating if not near.isdisjoint(adjacency.presence(game, other)))


favour = Rule("planets", CUSTODIA.id, name=CUSTODIA.legend or "")
PRODUCTION, CANNON, TOKENS = 3, 5, 2


def _holds_mecatol(game: Game, source: Source, seat: Seat, system: SystemId) -> bool:
    mecatol = game.planets.get(game.mecatol or "")
    if mecatol is None or (mecatol.system, mecatol.controller, source.owner) != (system, seat, seat):
        return False
    return units.abilities_work(game, system)


@favour.modifies(PLANET_PRODUCTION, Layer.ADD)
def mecatol_produces(game: Game, source: Source, yard: Yard) -> tuple[tuple[PlanetId, int], ...] | None:
    return ((game.mecatol or "", PRODUCTION),) if _holds_mecatol(game, source, *yard) else None


@favour.modifies(EXTRA_SHOTS, Layer.ADD)
def mecatol_fires(game: Game, source: Source, roller: Roller) -> tuple[Shot, ...] | None:
    fires = roller.kind is Kind.CANNON_OFFENSE or (roller.kind, roller.planet) == (Kind.CANNON_DEFENSE, game.mecatol)
    held = fires and _holds_mecatol(game, source, roller.seat, roller.system)
    return (Shot(favour.name, 1, CANNON, 1),) if held else None


@favour.on(Timing.AFTER, points.ImperialPoint)
def tokens_for_anothers_reign(game: Game, source: Source, reign: points.ImperialPoint) -> Steps:
    if source.owner is None or not facts.is_opponent(game, source.owner, reign.seat):
        return []
    game.tell(f"**{favour.name}** gives {game.name(source.owner)} {TOKENS} command tokens.")
    return [GainTokens(source.owner, TOKENS)]


@favour.on(Timing.WHEN, control.GainControl)
def is_never_lost(game: Game, source: Source, taken: control.GainControl) -> None:
    if taken.planet == CUSTODIA.id and taken.seat != source.owner:
        taken.cancelled = True
        game.tell(f"{CUSTODIA.name} cannot change hands.")
