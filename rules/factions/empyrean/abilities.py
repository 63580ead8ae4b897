"""The Empyrean's abilities and technologies."""

from rules.core import adjacency, facts, galaxy, notes, units
from rules.core.effects import passage
from rules.core.extortion import YieldNotes
from rules.core.tactical import joint
from rules.core.tactical.action import BECKONING_ALIKE
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import GIVING_WAY, IGNORED, MOVE_BONUS, NEBULA
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat, SystemId
from rules.engine.steps import Steps

Rule("abilities", "voidborn").gives_owner(IGNORED, Layer.ADD, (NEBULA,))
Rule("abilities", "dark-whispers")  # set-up deals a faction all its notes

aetherpassage = Rule("abilities", "aetherpassage")
giving_way = Rule(CORE, "aetherpassage-granted", name=aetherpassage.name)
giving_way.modifies(GIVING_WAY, Layer.ADD)(
    lambda game, source, seat: (int(source.target),) if seat == source.owner else None
)


def _passage(game: Game, use: Use) -> Lasting:
    return Lasting(giving_way.face, Activation.of(game, use.trigger).seat, joint.FRAME, str(use.seat))


def _is_in_the_way(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    if not facts.is_opponent(game, use.seat, activation.seat):
        return False
    held = {unit.system for unit in units.owned(game, use.seat) if units.is_ship(game, unit)}
    via = held and held & passage.could_reach(game, activation)
    return passage.would_help(game, activation, _passage(game, use), via)


@aetherpassage.reaction(
    Timing.AFTER,
    Activation,
    aetherpassage.name,
    when=_is_in_the_way,
    targets=passage.offer("Aetherpassage: let them pass your ships"),
)
def give_way(game: Game, use: Use) -> None:
    game.lasting.append(effect := _passage(game, use))
    game.tell(f"{game.name(effect.owner or 0)} may move through the ships of {game.name(use.seat)} in this action.")


aetherstream = Rule("technologies", "aetherstream")
streaming = Rule(CORE, "aetherstream-granted", name=aetherstream.name)
streaming.gives_owner(MOVE_BONUS, Layer.ADD, 1)


def _borders_an_anomaly(game: Game, seat: Seat, system: SystemId | None) -> bool:
    near = adjacency.links(game, seat).get(system, ()) if system else ()
    return bool(near) and not galaxy.all_anomalies(game).keys().isdisjoint(near)


@aetherstream.modifies(MOVE_BONUS, Layer.ADD)
def ride_the_stream(game: Game, source: Source, seat: Seat) -> int | None:
    """It cannot hurt its owner, so they are not asked."""
    return 1 if seat == source.owner and _borders_an_anomaly(game, seat, game.active_system) else None


@aetherstream.modifies(BECKONING_ALIKE, Layer.ADD)
def streams_in_reach(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    if seat != source.owner:
        return None
    anomalies = galaxy.all_anomalies(game).keys()
    return tuple(id for id, near in adjacency.links(game, seat).items() if not anomalies.isdisjoint(near)) or None


def _stream(game: Game, use: Use) -> Lasting:
    return Lasting(streaming.face, Activation.of(game, use.trigger).seat, joint.FRAME)


def _could_speed_a_neighbour(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    if activation.seat == use.seat or not _borders_an_anomaly(game, use.seat, activation.system):
        return False
    is_near = adjacency.neighbours(game, use.seat, [activation.seat]) and passage.could_reach(game, activation, 1)
    return bool(is_near) and passage.would_help(game, activation, _stream(game, use))


@aetherstream.reaction(
    Timing.AFTER,
    Activation,
    aetherstream.name,
    when=_could_speed_a_neighbour,
    targets=passage.offer("Aetherstream: give their ships +1 move"),
)
def lend_the_stream(game: Game, use: Use) -> None:
    game.lasting.append(effect := _stream(game, use))
    game.tell(f"The ships of {game.name(effect.owner or 0)} have +1 move in this action.")


voidwatch = Rule("technologies", "voidwatch")


def demand_a_note(game: Game, source: Source, moved: Record) -> Steps:
    owner = source.owner
    return [
        YieldNotes(seat, owner, 1, voidwatch.name)
        for seat, system in passage.movers(game, moved)
        if owner is not None and facts.is_opponent(game, owner, seat) and units.at(game, system, owner)
        if notes.hand(game, seat)
    ]


for _kind in passage.MOVES:
    voidwatch.on(Timing.AFTER, _kind)(demand_a_note)
