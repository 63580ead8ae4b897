"""What the Rebellion does to wormholes: Sundered, and the note Sever."""

from collections.abc import Iterator

from rules.core import faction_notes, facts, galaxy, notes, notices, planets, units, wormholes
from rules.core.effects import losing, targets
from rules.core.effects.placing import Launch, Replace
from rules.core.phases import EndPhase
from rules.core.production import Production
from rules.core.structures import Placement
from rules.core.tactical.transit import Arrival
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Sign
from rules.engine.prompts import Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Phase, Seat, System, SystemId, Zone
from rules.engine.steps import Steps

Closed = tuple[tuple[SystemId, str], ...]

sundered = Rule("abilities", "sundered")


@sundered.modifies(wormholes.UNUSABLE, Layer.ADD)
def only_epsilon(game: Game, source: Source, seat: Seat | None) -> Closed | None:
    if seat != source.owner:
        return None
    return tuple((id, kind) for id, kinds in wormholes.by_system(game).items() for kind in kinds if kind != "epsilon")


def destroy_intruders(game: Game, source: Source, record: Record) -> Steps:
    seat = source.owner
    if seat is None or game.companion or (home := galaxy.home_of(game, seat)) is None:
        return []
    intruders = [unit for unit in units.at(game, home.id) if facts.is_opponent(game, seat, unit.owner)]
    return losing.destroy(game, intruders, sundered.name, seat)


# A card may bring units by no record of their own, so its use is watched too.
for _kind in (Arrival, Launch, Placement, Production, Replace, Use):
    sundered.on(Timing.AFTER, _kind)(destroy_intruders)

sever = Rule(notes.KIND, "sever")


class Severed(Memory, tag="severed_system"):
    system: SystemId = ""


def _is_in_hand(game: Game, use: Use) -> bool:
    return not game.companion and faction_notes.can_lay(game, sever, use.seat)


def _occupied(game: Game, use: Use) -> Prompt:
    there = {unit.system for unit in units.owned(game, use.seat)}
    among = (system for system in galaxy.systems(game) if system.id in there)
    return targets.system(game, "Where does the sever token go?", among, "You have no unit on the board.")


@sever.action(
    f"Play {sever.name}", when=_is_in_hand, targets=_occupied, says=lambda *_: f"lays **{sever.name}** face up."
)
def cut_the_way(game: Game, use: Use) -> None:
    cards.put(game, sever.face, Zone.PLAY, use.seat)
    game.memory(Severed).system = use.target
    for line in describe_the_token(game):
        game.tell(line)


def describe_the_token(game: Game) -> Iterator[str]:
    if system := game.systems.get(game.recall(Severed).system):
        yield f"The sever token is in {galaxy.name(game, system)}: nothing moves through its wormholes."


notices.shows(sever)(describe_the_token)


@sever.modifies(wormholes.CLOSED, Layer.ADD)
def close_its_wormholes(game: Game, source: Source, seat: Seat | None) -> Closed | None:
    system = game.systems.get(game.recall(Severed).system)
    return tuple((system.id, kind) for kind in wormholes.of(game, system)) if system else None


@sever.modifies(planets.SIGNS, Layer.ADD)
def draw_the_token(game: Game, source: Source, system: System) -> tuple[Sign, ...] | None:
    return ("sever token",) if system.id == game.recall(Severed).system else None


@sever.on(Timing.WHEN, EndPhase)
def mend(game: Game, source: Source, ended: EndPhase) -> None:
    if ended.phase is Phase.STATUS:
        game.forget(Severed)
        faction_notes.give_back(game, sever)
