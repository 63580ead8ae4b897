"""Laws on wormholes and nebulae."""

from rules import catalog
from rules.cards.agendas.outcomes import AgendaRule, each_player
from rules.core import adjacency, galaxy, units, wormholes
from rules.core.agenda.enacting import Enact
from rules.core.effects import commands, everyone, losing
from rules.core.tactical import routes
from rules.engine.hooks import Layer, Source
from rules.engine.state import Game, Seat, SystemId
from rules.engine.steps import Step, Steps

COMMON = ("alpha", "beta")
Closed = tuple[tuple[SystemId, str], ...]


def _common(game: Game) -> Closed:
    return tuple((id, kind) for id, kinds in wormholes.by_system(game).items() for kind in kinds if kind in COMMON)


class Mark(Step, tag="mark_by_agenda"):
    seat: Seat
    system: SystemId
    reason: str

    def run(self, game: Game) -> Steps:
        system = game.systems.get(self.system)
        return commands.mark(game, self.seat, system, self.reason) if system else []


def _mark_all(where: dict[Seat, list[SystemId]], reason: str) -> Steps:
    """Only a player whose reinforcements run out has anything to choose."""
    return everyone.each(where, lambda seat: [Mark(seat, id, reason) for id in where[seat]], "give up a command token")


ban = AgendaRule("enforced-travel-ban", board=True)
ban.modifies(wormholes.CLOSED, Layer.ADD)(lambda game, source, seat: _common(game))


@ban.on_against
def destroy_the_border_guns(game: Game, enact: Enact) -> Steps:
    links, gates = adjacency.links(game), wormholes.by_system(game)
    near = {*gates, *(there for here in gates for there in links[here])}
    return losing.destroy(game, [u for u in game.units.values() if u.model == "pds" and u.system in near], ban.name)


research = AgendaRule("shared-research", board=True)
research.modifies(routes.CROSSES_NEBULAE, Layer.SET)(lambda game, source, seat: True)


@research.on_against
def lock_the_homes(game: Game, enact: Enact) -> Steps:
    homes = {seat: [home.id] for seat in each_player(game) if (home := galaxy.home_of(game, seat))}
    return _mark_all(homes, research.name)


reconstruction = AgendaRule("wormhole-reconstruction", board=True)
reconstruction.modifies(adjacency.EXTRA_LINKS, Layer.ADD)(lambda game, source, seat: adjacency.joining(game, *COMMON))
# Their systems are adjacent anyway, so a law that blocks the wormholes has no effect.
reconstruction.modifies(wormholes.CLOSED, Layer.OVERRIDE, "reopen")(lambda game, source, seat: ())


@reconstruction.on_against
def lock_the_wormholes(game: Game, enact: Enact) -> Steps:
    gates = wormholes.by_system(game)
    fleets = {seat: [id for id in gates if units.ships(game, id, seat)] for seat in each_player(game)}
    return _mark_all(fleets, reconstruction.name)


sovereignty = AgendaRule("nexus-sovereignty", board=True)
NEXUS = (galaxy.NEXUS, catalog.tiles[galaxy.NEXUS].reverse)


@sovereignty.modifies(wormholes.CLOSED, Layer.ADD)
def close_the_nexus(game: Game, source: Source, seat: Seat | None) -> Closed:
    return tuple((id, kind) for id, kind in _common(game) if game.systems[id].tile in NEXUS)


@sovereignty.on_against
def open_a_way_to_mecatol(game: Game, enact: Enact) -> None:
    if (system := game.systems.get(galaxy.mecatol_system(game) or "")) and "gamma" not in system.wormholes:
        system.wormholes.append("gamma")
        game.recheck()
        game.tell(f"A gamma wormhole opens in {galaxy.name(game, system)}.")
