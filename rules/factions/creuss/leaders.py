"""The Creuss leaders."""

from rules.core import adjacency, galaxy, leaders, planets, units, wormholes
from rules.core.adjacency import EXTRA_LINKS, Link
from rules.core.effects import favours
from rules.core.tactical import joint
from rules.core.tactical.action import BECKONING_ALIKE
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import WATCHED
from rules.core.tactical.transit import Arrival, Move
from rules.engine import frames, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Memory, Picks, Seat, SystemId
from rules.engine.steps import Question, Steps
from rules.engine.words import count
from rules.factions.creuss.abilities import DELTA, is_entangled
from rules.factions.creuss.reach import is_helped, kinds_of_ship

taivra = Rule("leaders", "emissary-taivra")
embassy = Rule(hooks.CORE, "emissary-taivra-embassy", name=taivra.name)


class Opening(Memory, tag="emissary_taivra"):
    """The latest activation of a system that had its wormhole already."""

    activation: int = 0


@taivra.on(Timing.WHEN, Activation)
def look_for_a_wormhole(game: Game, source: Source, activation: Activation) -> None:
    if not activation.joins and set(galaxy.wormholes(game.systems[activation.system])) - {DELTA}:
        game.memory(Opening).activation = activation.id


def _embassy_links(game: Game, system: SystemId) -> tuple[Link, ...]:
    """They are no wormholes, so nothing that watches one sees them."""
    others = [id for id in wormholes.by_system(game) if id != system and system in game.systems]
    return tuple(link for id in others for link in ((id, system, "emissary"), (system, id, "emissary")))


def _embassy_matters(game: Game, use: Use) -> bool:
    """On another's turn: if it would bring their ships there, or give the holder a shot or a way out."""
    activation = Activation.of(game, use.trigger)
    if game.recall(Opening).activation != activation.id:
        return False
    target, links = activation.system, _embassy_links(game, activation.system)
    gained = {here for here, _, _ in links} - {target, *adjacency.adjacent(game, target, use.seat)}
    if activation.seat == use.seat:
        return bool(gained)
    guns = any(unit.system in gained and units.of(game, unit).cannon_reaches for unit in units.owned(game, use.seat))
    refuge = units.ships(game, target, use.seat) and not gained.isdisjoint(adjacency.presence(game, use.seat))
    return bool(guns or refuge) or is_helped(game, activation.seat, kinds_of_ship(game, activation.seat), target, links)


def _invitation(game: Game, use: Use) -> Prompt:
    best = favours.suggestion(game, use, Activation.of(game, use.trigger).seat, [""])
    return Prompt("", [Option("", f"{taivra.name}: link it to every wormhole")], suggested=best)


@taivra.reaction(
    Timing.AFTER, Activation, taivra.name, when=_embassy_matters, targets=_invitation, exhausts=taivra.face
)
def open_an_embassy(game: Game, use: Use) -> None:
    system = game.systems[Activation.of(game, use.trigger).system]
    game.lasting.append(Lasting(embassy.face, use.seat, joint.FRAME, system.id))
    game.tell(f"For this action, {galaxy.name(game, system)} is adjacent to every system with a wormhole.")


@embassy.modifies(EXTRA_LINKS, Layer.ADD)
def adjacent_to_every_wormhole(game: Game, source: Source, seat: Seat | None) -> tuple[Link, ...]:
    return _embassy_links(game, source.target)


@taivra.modifies(BECKONING_ALIKE, Layer.ADD)
def embassies_in_reach(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    if seat != source.owner or not source.card or source.card.exhausted:
        return None
    return tuple(id for id, system in game.systems.items() if set(galaxy.wormholes(system)) - {DELTA}) or None


@taivra.modifies(EXTRA_LINKS, Layer.ADD)
def count_on_the_embassy(game: Game, source: Source, _: Seat | None) -> tuple[Link, ...] | None:
    seat, system = game.recall(joint.Planning).seat, game.active_system
    hubs = () if seat is None or system is None else embassies_in_reach(game, source, seat) or ()
    # All are linked at once, since no way to one of them is shorter through another.
    ends = wormholes.by_system(game) if system in hubs else {}
    return tuple((id, hub, "emissary") for id in ends for hub in hubs if id != hub) or None


seravus = Rule("leaders", "sai-seravus")
seravus.gives_owner(WATCHED, Layer.ADD, ("alpha", "beta", "gamma", DELTA, "epsilon"))


def _holds_three_wormholes(game: Game, seat: Seat) -> bool:
    return sum(is_entangled(game.systems[id]) for id in {unit.system for unit in units.owned(game, seat)}) >= 3


leaders.unlocks_when(seravus, _holds_three_wormholes)


class Escorts(Memory, tag="sai_seravus"):
    """By move, the fighters that it earns. The move that unlocks the commander is not here, so it earns none."""

    earned: dict[int, int] = {}


@seravus.on(Timing.BEFORE, Arrival)
def count_the_crossings(game: Game, source: Source, arrival: Arrival) -> None:
    move = Move.of(game, arrival.move)
    if move.seat != source.owner or move.system != game.active_system:
        return
    records, memory = frames.innermost(game).records, game.memory(Escorts)
    memory.earned = {id: number for id, number in memory.earned.items() if id in records}
    earlier = (r for r in records.values() if isinstance(r, Move) and r.seat == move.seat and r.id != move.id)
    if all(each.id in memory.earned for each in earlier):
        crossed = (game.units.get(id) for leg in move.legs if leg.wormholes for id in leg.ships)
        survivors = (ship for ship in crossed if ship and ship.id not in move.lost_at)
        memory.earned[move.id] = sum(units.of(game, ship).capacity > 0 for ship in survivors)


def _room_for_fighters(game: Game, seat: Seat, system: SystemId) -> int:
    here = [(unit, units.of(game, unit)) for unit in units.at(game, system, seat)]
    aboard = [unit for unit, _ in here if unit.model in units.CARGO and not unit.planet]
    troops = sum(unit.model != "fighter" and not units.sails(game, unit) for unit in aboard)
    holds = max(0, sum(stats.capacity for _, stats in here) - troops)
    return holds + sum(stats.berths for _, stats in here) - sum(unit.model == "fighter" for unit in aboard)


@seravus.on(Timing.AFTER, Arrival)
def launch_fighters(game: Game, source: Source, arrival: Arrival) -> None:
    move = Move.of(game, arrival.move)
    if move.seat != source.owner or not (earned := game.recall(Escorts).earned.get(move.id)):
        return
    number = min(earned, _room_for_fighters(game, move.seat, move.system))
    if (number := min(number, units.reinforcements(game, move.seat, "fighter"))) > 0:
        units.add(game, move.seat, "fighter", move.system, number=number)
        game.tell(f"{game.name(move.seat)} places {count(number, 'fighter')}, with **{seravus.name}**.")


meian = Rule("leaders", "riftwalker-meian")


def _swappable(game: Game, seat: Seat, text: str, but: SystemId = "") -> Prompt:
    among, options = {*wormholes.by_system(game), *(unit.system for unit in units.owned(game, seat))}, []
    for system in galaxy.systems(game):
        why_not = None if system.id in among else "it has neither a wormhole nor a unit of yours."
        if system.hex is None or ((tile := galaxy.tile_of(system)) and tile.fracture):
            why_not = "a system beside the board cannot be swapped."
        options += [galaxy.option(game, system, why_not)] * (system.id != but)
    prompt = Prompt(text, options, "system")
    prompt.suggested = [option.id for option in prompt.options[:1]]
    return prompt


def _first_of_two(game: Game, use: Use) -> Prompt:
    prompt = _swappable(game, use.seat, "Which is the first of the two systems that you swap?")
    return prompt if prompt.options[1:] else Prompt("", [], nothing="There are no two systems to swap.")


@meian.action(
    "Riftwalker Meian: swap two systems", when=lambda game, use: not game.companion, targets=_first_of_two, purges=True
)
def singularity_reactor(game: Game, use: Use) -> Steps:
    return [Swap(use.seat, use.target)]


class Swap(Question, tag="singularity_reactor"):
    doing = "swap two systems"
    needed = True

    first: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.first not in game.systems:
            return Prompt("", [])
        text = f"Which system changes places with {galaxy.name(game, game.systems[self.first])}?"
        return _swappable(game, seat, text, self.first)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        one, other = game.systems[self.first], game.systems[picks[0]]
        text = f"🌀 {game.name(seat)} swaps {galaxy.name(game, one)} with {galaxy.name(game, other)}."
        one.hex, other.hex = other.hex, one.hex
        marked = tuple(system.hex for system in (one, other) if system.hex)
        game.tell(text, picture=planets.picture(game, "The galaxy after the swap", marked))
        return []
