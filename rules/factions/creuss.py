"""The Ghosts of Creuss."""

from dataclasses import replace
from itertools import permutations

from msgspec import structs

from rules.core import (
    adjacency,
    faction_notes,
    facts,
    galaxy,
    leaders,
    notes,
    notices,
    planets,
    turns,
    unit_options,
    units,
    wormholes,
)
from rules.core.adjacency import EXTRA_LINKS, Link
from rules.core.phases import BeginPhase
from rules.core.production import LOCAL_DISCOUNT, SPACE_PRODUCTION, Yard
from rules.core.tactical import joint, movement
from rules.core.tactical.combat import Combat
from rules.core.tactical.hits import AimHit
from rules.core.tactical.joint import Activation
from rules.core.tactical.movement import STAY, ChooseRoute, ChooseShips
from rules.core.tactical.routes import SHIP_BONUS, TAKES_ALONG, WATCHED, Terrain
from rules.core.tactical.transit import Arrival, Leg, Move
from rules.core.thunders_edge import scars
from rules.core.units import Fate, Loss
from rules.engine import frames, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Memory, Phase, Picks, Seat, System, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed

ENTANGLED = frozenset(("alpha", "beta"))
DELTA = "delta"
NO = Option("no", "Do not", aliases=("no", "pass", "none"))


def _is_entangled(system: System) -> bool:
    return not ENTANGLED.isdisjoint(galaxy.wormholes(system))


def _fleet(game: Game, seat: Seat) -> list[Unit]:
    """One of each kind of ship in each place."""
    return [ship for ship, *_ in units.grouped(u for u in units.owned(game, seat) if units.sails(game, u)).values()]


def _helped(game: Game, seat: Seat, ships: list[Unit], target: SystemId, links: tuple[Link, ...]) -> bool:
    then = Terrain(game, seat)
    then.links = adjacency.links(game, seat, supposing=links, moving=True)
    return _is_better(then, Terrain(game, seat), ships, target)


def _is_better(then: Terrain, now: Terrain, ships: list[Unit], target: SystemId) -> bool:
    """Whether the change would bring one of the ships to that system, or spare it a gravity rift."""

    def risk(terrain: Terrain, ship: Unit) -> float:
        return float("inf") if terrain.why_not(ship, target) else terrain.choices(ship, target, ())[0].rifts

    return any(risk(then, ship) < risk(now, ship) for ship in ships if ship.system != target)


Rule("abilities", "creuss-gate")  # the core lays out any faction's gate

entanglement = Rule("abilities", "quantum-entanglement")


@entanglement.modifies(wormholes.CLOSED, Layer.OVERRIDE)
def nothing_bars_the_way(game: Game, source: Source, seat: Seat | None) -> tuple[()] | None:
    return () if seat == source.owner else None


@entanglement.modifies(EXTRA_LINKS, Layer.ADD)
def alpha_meets_beta(game: Game, source: Source, seat: Seat | None) -> tuple[Link, ...] | None:
    """Such a step uses the wormhole that it leaves by."""
    if seat != source.owner:
        return None
    held = {s.id: kinds for s in game.systems.values() if (kinds := ENTANGLED.intersection(galaxy.wormholes(s)))}
    return tuple((a, b, min(held[a])) for a, b in permutations(held, 2) if held[a].isdisjoint(held[b]))


slipstream = Rule("abilities", "slipstream")


@slipstream.modifies(SHIP_BONUS, Layer.ADD)
def ride_the_slipstream(game: Game, source: Source, ship: Unit) -> int | None:
    start = game.systems[ship.system]
    fast = ship.owner == source.owner and (_is_entangled(start) or (start.home and start.owner == ship.owner))
    return 1 if fast else None


class WormholeTokens(Memory, tag="creuss_wormhole_tokens"):
    at: dict[str, SystemId] = {}  # by kind


def _tokens(game: Game) -> dict[str, System]:
    """Those on the board. An edit may have taken one off."""
    placed = ((kind, game.systems.get(id)) for kind, id in game.recall(WormholeTokens).at.items())
    return {kind: system for kind, system in placed if system and kind in system.wormholes}


def _token_kinds(game: Game) -> tuple[str, ...]:
    return ("alpha", "beta", "gamma") if "pok" in game.sets else ("alpha", "beta")


@notices.shows(entanglement)
def where_the_tokens_are(game: Game) -> list[str]:
    placed = listed(f"{kind} in {galaxy.name(game, system)}" for kind, system in _tokens(game).items())
    return [f"Creuss wormhole tokens: {placed}."] if placed else []


class ChooseToken(Question, tag="choose_creuss_token"):
    doing = "place a wormhole token"
    needed = True

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.system not in game.systems:
            return Prompt("", [])
        placed, kinds = _tokens(game), _token_kinds(game)
        options = [
            Option(kind, kind.capitalize(), f"Now in {galaxy.name(game, placed[kind])}" if kind in placed else "")
            for kind in kinds
        ]
        text = f"Which Creuss wormhole token goes into {galaxy.name(game, game.systems[self.system])}?"
        return Prompt(text, options, "wormhole", suggested=[min(kinds, key=placed.__contains__)])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        kind, system, at = picks[0], game.systems[self.system], game.memory(WormholeTokens).at
        if old := _tokens(game).get(kind):
            old.wormholes.remove(kind)
        verb = f"moves the Creuss {kind} wormhole from {galaxy.name(game, old)} to" if old else ""
        verb = verb or f"places the Creuss {kind} wormhole in"
        game.tell(f"🌀 {game.name(seat)} {verb} {galaxy.name(game, system)}.")
        scars.place_wormhole(game, system, kind)
        at[kind] = system.id
        game.recheck()
        return []


def _token_sites(game: Game, seat: Seat) -> Prompt:
    held, options = {planet.system for planet in facts.planets_for_abilities(game, seat)}, []
    for system in galaxy.systems(game):
        why_not = None
        if system.id not in held and system.home:
            why_not = "it is a home system, and you control no planet there."
        elif system.id not in held and facts.has_opposing_ships(game, seat, system):
            why_not = "another player has ships there, and you control no planet there."
        option = galaxy.option(game, system, why_not, "A scar would discard the token" * scars.is_scar(game, system))
        options.append(replace(option, group="With your planets" if system.id in held else "Elsewhere"))
    options.sort(key=lambda option: option.id not in held)
    prompt = Prompt("Where does a Creuss wormhole token go?", options, "system")
    prompt.suggested = [option.id for option in prompt.options[:1]]
    return prompt


def _choose_token(game: Game, use: Use) -> Steps:
    return [ChooseToken(use.seat, use.target)]


generator = Rule("technologies", "wormhole-generator")


@generator.on(Timing.AFTER, BeginPhase)
def generate_a_wormhole(game: Game, source: Source, begun: BeginPhase) -> Steps:
    due = begun.phase is Phase.STATUS and not game.companion
    return [ChooseTokenSite(source.owner)] if due and source.owner is not None else []


class ChooseTokenSite(Question, tag="choose_creuss_token_site"):
    doing = "use Wormhole Generator"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = _token_sites(game, seat)
        prompt.text = f"**{generator.name}**: you must place or move a token, if only to where it is. Where to?"
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [ChooseToken(seat, picks[0])]


new_generator = Rule("technologies", "wormhole-generator-codex1")
new_generator.action(
    "Wormhole Generator: place a wormhole",
    when=lambda game, use: not game.companion,
    targets=lambda game, use: _token_sites(game, use.seat),
    exhausts=new_generator.face,
)(_choose_token)

iff = Rule("promissory-notes", "creuss-iff")
iff_played = Rule(hooks.CORE, "creuss-iff-played", name=iff.name)
notes.NICKNAMES[iff.face] = ("iff",)


def _may_signal(game: Game, use: Use) -> bool:
    fresh = game.active == use.seat and not hooks.has(game, use.seat, iff_played.face)
    is_own = notes.owner_of(game, iff.face) in facts.side(game, use.seat)
    return fresh and not is_own and faction_notes.is_turn_starting(game)


@iff.action(
    "Play Creuss IFF",
    menu=turns.START_OF_TURN,
    anytime=True,
    when=_may_signal,
    targets=lambda game, use: _token_sites(game, use.seat),
    says=lambda game, use: f"plays **{iff.name}**, which returns to Creuss.",
)
def signal(game: Game, use: Use) -> Steps:
    notes.send_home(game, game.cards[iff.face])
    game.lasting.append(Lasting(iff_played.face, use.seat, turns.FRAME))
    return _choose_token(game, use)


splicer = Rule("technologies", "dimensional-splicer")


@splicer.on(Timing.AFTER, Combat)
def splice(game: Game, source: Source, combat: Combat) -> Steps:
    if source.owner is None or combat.planet or not wormholes.of(game, game.systems[combat.system]):
        return []
    ships = combat.forces(game, combat.opponents(source.owner)[0]) if combat.own(game, source.owner) else []
    return (
        [AimHit(source.owner, [ship.id for ship in ships], combat.kind, splicer.name, optional=True)] if ships else []
    )


hil_colish = Rule("units", "hil-colish")


@hil_colish.modifies(wormholes.CARRIED, Layer.ADD)
def a_delta_wormhole(game: Game, source: Source, _: None) -> tuple[tuple[SystemId, str], ...] | None:
    ships = units.owned(game, source.owner, "flagship") if source.owner is not None else ()
    return tuple((ship.system, DELTA) for ship in ships) or None


@hil_colish.modifies(TAKES_ALONG, Layer.SET)
def no_way_back(game: Game, source: Source, ship: Unit) -> str | None:
    is_carrier = ship.owner == source.owner and ship.model == "flagship"
    return DELTA if is_carrier and DELTA not in galaxy.wormholes(game.systems[ship.system]) else None


def _can_lead(game: Game, use: Use) -> bool:
    """Moving with the rest leaves them its wormhole where it starts, which is all that moving last could do."""
    target, moved = game.active_system, Move.arrivals(game)
    ships = [ship for ship in _fleet(game, use.seat) if ship.id not in moved and ship.system != target]
    flagship = next((ship for ship in ships if ship.model == "flagship"), None)
    if target is None or flagship is None or Terrain(game, use.seat).why_not(flagship, target):
        return False
    then = Terrain(_once_it_has_arrived(game, flagship, target), use.seat)
    return _is_better(then, Terrain(game, use.seat), [ship for ship in ships if ship is not flagship], target)


def _once_it_has_arrived(game: Game, flagship: Unit, target: SystemId) -> Game:
    """The game as it would be, only to read."""
    then = structs.replace(game, units=game.units | {flagship.id: structs.replace(flagship, system=target)})
    then.move = game.move
    return then


@hil_colish.action(
    "Move the flagship first",
    menu=movement.MENU,
    aside=True,
    when=_can_lead,
    says=lambda game, use: "sends their flagship ahead, with its delta wormhole.",
)
def lead_the_way(game: Game, use: Use) -> Steps:
    flagship = units.owned(game, use.seat, "flagship")[0]
    others = [unit.id for unit in units.owned(game, use.seat) if unit is not flagship]
    return [ChooseFollowers(use.seat, game.active_system or "", others, flagship.id)]


class ChooseFollowers(ChooseShips, tag="hil_colish_followers"):
    """Every ship is named before any moves. Those that follow choose their routes once the flagship has moved."""

    flagship: int = 0

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.flagship not in game.units:
            return Prompt("", [])
        prompt = super().prompt(_once_it_has_arrived(game, game.units[self.flagship], self.system), seat)
        prompt.text = f"Your flagship goes first. Name the rest now: each then follows if it still can. {prompt.text}"
        return prompt.with_exits([replace(STAY, label="No other ship")])

    def lapse(self, game: Game, why: str) -> Steps:
        return []

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        # This takes the place of the usual question, which waits beneath it.
        game.track.steps.remove(ChooseShips(seat, self.system))
        followers = [] if picks == [STAY.id] else super().answer(game, seat, picks)
        return [ChooseRoute(seat, self.system, [Leg([self.flagship])]), *followers]


icarus = Rule("units", "icarus-drive")


def _drive_matters(game: Game, use: Use) -> bool:
    """On another's turn it is offered only if it could bear on that action. Otherwise it can wait for their own."""
    activation, mechs = Activation.of(game, use.trigger), units.owned(game, use.seat, "mech")
    if not mechs or activation.joins:
        return False
    system = game.systems[activation.system]
    if activation.seat == use.seat or units.at(game, system.id, use.seat) or system in _tokens(game).values():
        return True
    if set(_token_kinds(game)).isdisjoint(galaxy.wormholes(system)):
        return False
    links = tuple((mech.system, system.id, "") for mech in mechs)
    return _helped(game, activation.seat, _fleet(game, activation.seat), system.id, links)


def _drives(game: Game, seat: Seat) -> Prompt:
    groups = units.grouped(units.owned(game, seat, "mech"))
    options = [replace(option, most=1) for option in unit_options.options(game, groups, placed=True)]
    text = f"**{icarus.name}**: remove a mech to put a Creuss wormhole token in its system?"
    return Prompt(text, options, "mech")


def _burn_out(game: Game, seat: Seat, pick: str) -> Steps:
    mech = units.grouped(units.owned(game, seat, "mech"))[pick][0]
    game.tell(f"{game.name(seat)} removes their **{icarus.name}** {unit_options.where(game, mech)}.")
    return [Loss([mech], Fate.REMOVED, icarus.name), ChooseToken(seat, mech.system), AnotherDrive(seat)]


@icarus.reaction(
    Timing.AFTER,
    Activation,
    "Remove a mech for a wormhole",
    when=_drive_matters,
    targets=lambda game, use: _drives(game, use.seat),
    says=lambda game, use: "",
)
def open_a_wormhole(game: Game, use: Use) -> Steps:
    return _burn_out(game, use.seat, use.target)


class AnotherDrive(Question, tag="another_icarus_drive"):
    doing = "decide on Icarus Drive"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = _drives(game, seat)
        return prompt.with_exits([replace(NO, label="No more")] * bool(prompt.options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == [NO.id] else _burn_out(game, seat, picks[0])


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
    return bool(guns or refuge) or _helped(game, activation.seat, _fleet(game, activation.seat), target, links)


@taivra.reaction(
    Timing.AFTER,
    Activation,
    "Emissary Taivra: link it to every wormhole",
    when=_embassy_matters,
    exhausts=taivra.face,
)
def open_an_embassy(game: Game, use: Use) -> None:
    system = game.systems[Activation.of(game, use.trigger).system]
    game.lasting.append(Lasting(embassy.face, use.seat, joint.FRAME, system.id))
    game.tell(f"For this action, {galaxy.name(game, system)} is adjacent to every system with a wormhole.")


@embassy.modifies(EXTRA_LINKS, Layer.ADD)
def adjacent_to_every_wormhole(game: Game, source: Source, seat: Seat | None) -> tuple[Link, ...]:
    return _embassy_links(game, source.target)


seravus = Rule("leaders", "sai-seravus")
seravus.gives_owner(WATCHED, Layer.ADD, ("alpha", "beta", "gamma", DELTA, "epsilon"))


def _holds_three_wormholes(game: Game, seat: Seat) -> bool:
    return sum(_is_entangled(game.systems[id]) for id in {unit.system for unit in units.owned(game, seat)}) >= 3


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


synthesis = Rule("breakthroughs", "particle-synthesis")


@synthesis.modifies(LOCAL_DISCOUNT, Layer.ADD)
def one_for_each_wormhole(game: Game, source: Source, yard: Yard) -> int | None:
    mine = yard.seat == source.owner and yard.system in game.systems
    return len(wormholes.of(game, game.systems[yard.system])) or None if mine else None


@synthesis.modifies(SPACE_PRODUCTION, Layer.ADD)
def wormholes_produce(game: Game, source: Source, yard: Yard) -> int | None:
    manned = units.ships(game, yard.system, yard.seat) and units.abilities_work(game, yard.system, yard.seat)
    return one_for_each_wormhole(game, source, yard) if manned else None
