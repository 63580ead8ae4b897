"""Dimensional Splicer, the Hil Colish and Icarus Drive."""

from dataclasses import replace

from msgspec import structs

from rules.core import galaxy, unit_options, units, wormholes
from rules.core.effects import habits
from rules.core.tactical import movement
from rules.core.tactical.combat import Combat
from rules.core.tactical.hits import AimHit
from rules.core.tactical.joint import Activation
from rules.core.tactical.movement import STAY, ChooseRoute, ChooseShips
from rules.core.tactical.routes import TAKES_ALONG, Terrain
from rules.core.tactical.transit import Leg, Move
from rules.core.units import Fate, Loss
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.factions.creuss.abilities import DELTA
from rules.factions.creuss.reach import is_better, is_helped, kinds_of_ship
from rules.factions.creuss.tokens import ChooseToken, placed_tokens, token_kinds

NO = Option("no", "Do not", aliases=("no", "pass", "none"))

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
    ships = [ship for ship in kinds_of_ship(game, use.seat) if ship.id not in moved and ship.system != target]
    flagship = next((ship for ship in ships if ship.model == "flagship"), None)
    if target is None or flagship is None or Terrain(game, use.seat).why_not(flagship, target):
        return False
    then = Terrain(_once_it_has_arrived(game, flagship, target), use.seat)
    return is_better(then, Terrain(game, use.seat), [ship for ship in ships if ship is not flagship], target)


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
habits.costly(icarus)


def _drive_matters(game: Game, use: Use) -> bool:
    """On another's turn it is offered only if it could bear on that action. Otherwise it can wait for their own."""
    activation, mechs = Activation.of(game, use.trigger), units.owned(game, use.seat, "mech")
    if not mechs or activation.joins:
        return False
    system = game.systems[activation.system]
    if activation.seat == use.seat or units.at(game, system.id, use.seat) or system in placed_tokens(game).values():
        return True
    if set(token_kinds(game)).isdisjoint(galaxy.wormholes(system)):
        return False
    links = tuple((mech.system, system.id, "") for mech in mechs)
    return is_helped(game, activation.seat, kinds_of_ship(game, activation.seat), system.id, links)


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
