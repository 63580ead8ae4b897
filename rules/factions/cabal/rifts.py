"""Dimensional Tears, Crucible, and the breakthrough that opens the Fracture."""

from rules import catalog
from rules.core import faction_notes, galaxy, units
from rules.core.tactical import routes
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import IGNORED, MAY_MOVE, RIFT, RIFT_BONUS, SHIP_BONUS, SPARED, UNTIL_MOVED, Terrain
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.fracture import EnterFracture
from rules.engine import cards, hooks
from rules.engine.abilities import Use
from rules.engine.cards import Gain
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import DECLINE, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Seat, System, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed

INGRESSES_MOVED = 2

Rule("technologies", "dimensional-tear-ii")
TEARS = (Rule("units", "dimensional-tear-i"), Rule("units", "dimensional-tear-ii"))


def tear_space(game: Game, source: Source, _: None) -> tuple[tuple[SystemId, str], ...] | None:
    docks = [] if source.owner is None else units.owned(game, source.owner, "space-dock")
    return tuple((dock.system, RIFT) for dock in docks)


def leave_without_a_roll(game: Game, source: Source, seat: Seat) -> tuple[tuple[SystemId, str], ...] | None:
    return tear_space(game, source, None) if seat == source.owner else None


for _tear in TEARS:
    _tear.modifies(galaxy.MADE_ANOMALIES, Layer.ADD)(tear_space)
    _tear.modifies(SPARED, Layer.ADD)(leave_without_a_roll)


def torn(game: Game) -> set[SystemId]:
    """The systems that hold anyone's Dimensional Tear."""
    found = hooks.sources(game, {tear.face: None for tear in TEARS})
    return {system for source in found for system, _ in tear_space(game, source, None) or ()}


def rifts(game: Game) -> set[SystemId]:
    return {id for id, kinds in galaxy.all_anomalies(game).items() if RIFT in kinds}


crucible = Rule("promissory-notes", "crucible")
tempered = Rule(CORE, "crucible-in-effect", name=crucible.name)
tempered.gives_owner(IGNORED, Layer.ADD, (RIFT,))
tempered.gives_owner(RIFT_BONUS, Layer.ADD, 1)


def _could_use_a_rift(game: Game, use: Use) -> bool:
    """It errs on the generous side, since other cards may yet add to the move."""
    activation, seat = Activation.of(game, use.trigger), use.seat
    if activation.seat != seat or hooks.has(game, seat, tempered.face) or not (every := rifts(game)):
        return False
    terrain = Terrain(game, seat)
    onward, extra = routes.ways_from(terrain.links, activation.system), len(terrain.boosts) + len(every) + 2
    for ship, *_ in units.grouped(unit for unit in units.owned(game, seat) if units.sails(game, unit)).values():
        if (move := terrain.move_value(ship)) and ship.system not in terrain.locks(ship):
            out = routes.ways_from(terrain.links, ship.system)
            left = (id for id in every & out.keys() & onward.keys() if id != activation.system or id == ship.system)
            if any(len(out[id]) + len(onward[id]) <= move + extra for id in left):
                return MAY_MOVE(game, seat)
    return False


@faction_notes.reaction(crucible, Timing.AFTER, Activation, _could_use_a_rift)
def ride_the_rifts(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(tempered.face, use.seat, UNTIL_MOVED))
    faction_notes.give_back(game, crucible)


ianovar = Rule("breakthroughs", "alraith-ix-ianovar")


@ianovar.itself(Timing.AFTER, Gain)
def open_the_fracture(game: Game, gain: Gain) -> Steps:
    if game.companion:
        return []
    synergy = catalog.breakthroughs[cards.id_of(ianovar.face)].synergy
    return [*[EnterFracture(gain.seat, synergy)] * (not fracture.in_play(game)), ChooseRifts(gain.seat)]


class ChooseRifts(Question, tag="choose_rifts_for_ingresses"):
    doing = "move ingress tokens"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        every, most = rifts(game), min(INGRESSES_MOVED, sum(system.ingress for system in game.systems.values()))
        free = (each for each in galaxy.systems(game) if each.id in every and not each.ingress)
        options = [galaxy.option(game, each) for each in free if most and not fracture.is_part(each)]
        most = min(most, len(options))
        text = f"**{ianovar.name}**: choose up to {count(most, 'gravity rift')} to move an ingress into."
        return Prompt(text, options, "rifts", 1, most, [DECLINE.id], [DECLINE] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == [DECLINE.id] else [MoveIngresses(seat, picks)]


class MoveIngresses(Question, tag="move_ingresses"):
    doing = "move ingress tokens"

    rifts: list[SystemId]

    def _rifts(self, game: Game) -> list[System]:
        return [game.systems[id] for id in self.rifts if id in game.systems]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        number = len(to := self._rifts(game))
        options = [galaxy.option(game, each) for each in galaxy.systems(game) if each.ingress and number]
        text = f"Where do you take the ingress from, for {listed(galaxy.name(game, each) for each in to)}?"
        return Prompt(text, options, "ingresses", number, number, [each.id for each in options[:number]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for old, new in zip((game.systems[id] for id in picks), self._rifts(game), strict=True):
            old.ingress, new.ingress = False, True
            game.tell(f"{game.name(seat)} moves the ingress in {galaxy.name(game, old)} to {galaxy.name(game, new)}.")
        game.recheck()
        return []


@ianovar.modifies(SHIP_BONUS, Layer.ADD)
def surge_from_the_fracture(game: Game, source: Source, ship: Unit) -> int | None:
    return 1 if ship.owner == source.owner and fracture.is_part(game.systems[ship.system]) else None
