"""Action cards that open or guard a fleet's way to the system that its owner has activated."""

from rules.core import action_cards, adjacency, facts, galaxy, units
from rules.core.action_cards import KIND
from rules.core.effects import targets
from rules.core.tactical import cannon, joint, routes
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import MAY_MOVE, UNTIL_MOVED, Terrain
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Seat, System, SystemId


def _is_own(game: Game, use: Use) -> bool:
    return Activation.of(game, use.trigger).seat == use.seat


def _may_move(game: Game, use: Use) -> bool:
    return _is_own(game, use) and MAY_MOVE(game, use.seat)


def _within_reach(terrain: Terrain, target: SystemId) -> dict[SystemId, set[SystemId]]:
    """By where ships start, the systems that could be on their way if nothing hindered them.

    It errs on the generous side, so that two cards which help only together are both offered.
    """
    game, spans = terrain.game, dict[SystemId, int]()
    for ship, *_ in units.grouped(u for u in units.owned(game, terrain.seat) if units.sails(game, u)).values():
        if (printed := units.of(game, ship).move) and ship.system not in terrain.locks(ship):
            spans[ship.system] = max(spans.get(ship.system, 0), printed, terrain.move_value(ship))
    rifts = sum(routes.RIFT in kinds for kinds in terrain.anomalies.values())
    back, found = routes.ways_from(terrain.links, target), {}
    for origin, move in spans.items():
        out, most = routes.ways_from(terrain.links, origin), move + len(terrain.boosts) + rifts
        found[origin] = {id for id in out if id in back and len(out[id]) + len(back[id]) <= most}
    return found


silence = Rule(KIND, "in-the-silence-of-space")


def _hemmed_in(game: Game, use: Use) -> Prompt:
    terrain, target = Terrain(game, use.seat), Activation.of(game, use.trigger).system
    ways = _within_reach(terrain, target)

    def why_not(system: System) -> str | None:
        in_the_way = (ways[system.id] & terrain.blocked) - {target, system.id}
        return None if in_the_way else "no other player's ships are in the way of yours from there."

    text = f"**{silence.name}** would let your ships from one system pass through other players' ships."
    starts = (game.systems[id] for id in ways)
    return targets.named(silence.name, targets.system(game, text, starts, "", why_not), "from")


@action_cards.played(
    silence,
    Timing.AFTER,
    Activation,
    _may_move,
    _hemmed_in,
    aim=lambda game, use: f", for their ships in {galaxy.name(game, game.systems[use.target])}",
)
def run_silent(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(silence.face, use.seat, joint.FRAME, use.target))


@silence.modifies(routes.PASSES_FROM, Layer.ADD)
def slip_past(game: Game, source: Source, seat: Seat) -> tuple[SystemId] | None:
    return (source.target,) if seat == source.owner else None


chart = Rule(KIND, "lost-star-chart")
CHARTED = ("alpha", "beta")


def _has_news(game: Game, use: Use) -> bool:
    if not _is_own(game, use):
        return False
    known = adjacency.links(game, use.seat, moving=True)
    return any(there not in known[here] for here, there, _ in adjacency.joining(game, *CHARTED))


@action_cards.played(
    chart,
    Timing.AFTER,
    Activation,
    _has_news,
    lambda game, use: "make every alpha and beta wormhole system adjacent to every other, for this action",
)
def unfold_the_chart(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(chart.face, use.seat, joint.FRAME))


chart.modifies(adjacency.EXTRA_LINKS, Layer.ADD)(lambda game, source, seat: adjacency.joining(game, *CHARTED))

suite = Rule(KIND, "nav-suite")


def _hazards(game: Game, use: Use) -> str | Prompt:
    terrain, target = Terrain(game, use.seat), Activation.of(game, use.trigger).system
    near = set[SystemId]().union(*_within_reach(terrain, target).values())
    on_the_way = any(terrain.hinders(id, routes.RIFT, routes.NEBULA) for id in near - {target})
    if on_the_way or any(terrain.hinders(id, *routes.IMPASSABLE) for id in near):
        return "let your ships ignore anomalies as they move. A gravity rift would then add nothing"
    return Prompt("", [])


@action_cards.played(suite, Timing.AFTER, Activation, _may_move, _hazards)
def plot_a_course(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(suite.face, use.seat, UNTIL_MOVED))


suite.gives_owner(routes.NO_ANOMALIES, Layer.SET, True)

flare = Rule(KIND, "solar-flare")


def _threats(game: Game, use: Use) -> str | Prompt:
    """A space dock counts, as a card could make it fire."""
    system = Activation.of(game, use.trigger).system
    near = {system, *adjacency.adjacent(game, system)}
    foes = [owner for owner in units.owners(game.units.values()) if facts.is_opponent(game, use.seat, owner)]
    docks = any(dock.system in near for foe in foes for dock in units.owned(game, foe, "space-dock"))
    if docks or any(cannon.guns(game, foe, system, None) for foe in foes):
        return "keep other players' Space Cannon off your ships"
    return Prompt("", [])


@action_cards.played(flare, Timing.AFTER, Activation, _is_own, _threats)
def blind_the_guns(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(flare.face, use.seat, UNTIL_MOVED))


flare.forbids(cannon.MAY_BE_FIRED_AT, yours)
