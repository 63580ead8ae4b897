"""The leaders of the Firmament, and their hollow selves."""

from rules.core import facts, leaders, planets, scoring, units
from rules.core.effects import favours, wealth
from rules.core.tactical import cannon, combat, joint, routes
from rules.core.tactical.hits import Hits
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import UNTIL_MOVED, Terrain
from rules.core.tactical.transit import Move
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller
from rules.core.thunders_edge import fracture
from rules.core.units import Fate, Loss
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Lasting, PlanetId, Seat, Unit
from rules.engine.steps import Steps
from rules.factions.firmament import plotting
from rules.factions.firmament.plotting import AddPuppet, LayPlot

myru = Rule(leaders.KIND, "myru-vos")
veil = Rule(CORE, "myru-vos-veil", name=myru.name)
veil.gives_owner(routes.PASSES_UNLADEN, Layer.SET, True)
favours.offered_ahead(myru)


def _ways_in(game: Game, activation: Activation) -> set[tuple[int, int, bool]]:
    """The ships that could come, each with what its ways there would cost and risk."""
    terrain, fleet = Terrain(game, activation.seat), units.grouped(units.owned(game, activation.seat))
    ships = (ship for ship, *_ in fleet.values() if units.sails(game, ship) and ship.system != activation.system)
    return {
        (ship.id, route.boosts, bool(route.rifts))
        for ship in ships
        if ship.system not in terrain.locks(ship)
        for route in terrain.choices(ship, activation.system, ())
    }


def _could_matter(game: Game, use: Use) -> bool:
    """Whether a ship would be fired at, or has a way there only through other ships."""
    activation = Activation.of(game, use.trigger)
    if not favours.extends_to(game, myru, use.seat, activation.seat) or not routes.MAY_MOVE(game, activation.seat):
        return False
    usual = _ways_in(game, activation)
    foes = (seat for seat in (*game.seating, NEUTRAL) if facts.is_opponent(game, activation.seat, seat))
    if usual and any(cannon.guns(game, seat, activation.system, None) for seat in foes):
        return True
    game.lasting.append(Lasting(veil.face, activation.seat, UNTIL_MOVED))
    try:
        return bool(_ways_in(game, activation) - usual)
    finally:
        game.lasting.pop()


def _whose_ships(game: Game, use: Use) -> Prompt:
    seat = Activation.of(game, use.trigger).seat
    text = (
        f"Exhaust **{myru.name}**? The ships that move escape Space Cannon, and pass other ships if they carry nothing."
    )
    best = favours.suggestion(game, use, seat, [str(seat)])
    return Prompt(text, [Option(str(seat), f"Veil the ships of {game.label(seat)}")], suggested=best)


@myru.reaction(Timing.AFTER, Activation, myru.name, when=_could_matter, targets=_whose_ships, exhausts=myru.face)
def veil_the_ships(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(veil.face, int(use.target), UNTIL_MOVED))
    game.tell(
        f"The ships that {game.name(int(use.target))} moves escape Space Cannon, and pass others if they are empty."
    )


def _unveiled(game: Game, seat: Seat, among: list[Unit]) -> list[Unit]:
    frame = frames.find(game, joint.FRAME)
    moves = (each for each in frames.recorded(frame, Move) if each.seat == seat)
    moved = {id for move in moves for id in move.arrived}
    return [ship for ship in among if ship.id not in moved]


def all_have_moved(game: Game, source: Source, seat: Seat) -> bool:
    return seat == source.owner and not _unveiled(game, seat, units.ships(game, game.active_system or "", seat))


veil.forbids(cannon.MAY_BE_FIRED_AT, all_have_moved)


@veil.on(Timing.WHEN, Hits)
def spare_those_that_moved(game: Game, source: Source, hits: Hits) -> None:
    if hits.kind is Kind.CANNON_OFFENSE and source.owner is not None and source.owner in facts.side(game, hits.seat):
        hits.only = [ship.id for ship in _unveiled(game, source.owner, hits.targets(game))]
        hits.cancelled = not hits.only


aroz = Rule(leaders.KIND, "captain-aroz")
leaders.unlocks_when(aroz, lambda game, seat: bool(plotting.of(game, seat)))


@aroz.modifies(scoring.CLAIMED_FOR_SECRETS, Layer.ADD)
def claim_planets_under_ships(game: Game, source: Source, seat: Seat) -> tuple[PlanetId, ...] | None:
    if source.owner != seat:
        return None
    systems = {unit.system for unit in units.owned(game, seat) if units.is_ship(game, unit)}
    return tuple(planet.id for planet in game.planets.values() if planet.system in systems)


sharsiss = Rule(leaders.KIND, "sharsiss")


def _first_puppet(game: Game, use: Use) -> Prompt:
    if plotting.unused(game):
        return plotting.whose_token(game, use)
    return Prompt("All your plots are in play.", [Option("", "Only add a control token")], confirm=True)


@sharsiss.action(f"{sharsiss.name}: lay a plot", targets=_first_puppet, purges=True)
def beckon(game: Game, use: Use) -> Steps:
    return [*([LayPlot(use.seat, int(use.target))] if use.target else []), AddPuppet(use.seat)]


vos = Rule(leaders.KIND, "vos-hollow")
favours.offered_ahead(vos)


def _counterparts(game: Game, use: Use) -> dict[str, list[Unit]]:
    """By model, the ships that the opponent of whoever has just lost one could be made to destroy."""
    loss, fight = Loss.of(game, use.trigger), combat.current(game)
    if not fight or loss.fate is not Fate.DESTROYED or not loss.units:
        return {}
    loser = loss.units[0].owner
    if loser not in fight.seats or not favours.extends_to(game, vos, use.seat, loser):
        return {}
    theirs = [ship for seat in fight.opponents(loser) for ship in units.ships(game, fight.system, seat)]
    lost = {unit.model for unit in loss.units if units.is_ship(game, unit)}
    return {m: alike for m in units.MODELS if m in lost and (alike := [ship for ship in theirs if ship.model == m])}


def _which_type(game: Game, use: Use) -> Prompt:
    found = _counterparts(game, use)
    options = [Option(m, f"{game.label(alike[0].owner)} loses 1 {units.name(m)}") for m, alike in found.items()]
    worthy = [model for model in found if model != "fighter"][:1]
    best = favours.suggestion(game, use, Loss.of(game, use.trigger).units[0].owner, worthy) if found else []
    return Prompt(
        f"Exhaust **{vos.name}** to make the other side destroy a ship of the same type?", options, suggested=best
    )


@vos.reaction(Timing.AFTER, Loss, vos.name, targets=_which_type, exhausts=vos.face)
def take_one_for_one(game: Game, use: Use) -> Steps:
    fight = combat.current(game)
    return fight.sacrifice(game, _counterparts(game, use).get(use.target, []), 1, vos.name, use.seat) if fight else []


hollow = Rule(leaders.KIND, "aroz-hollow")
leaders.unlocks_when(
    hollow, lambda game, seat: any(fracture.is_part(game.systems[unit.system]) for unit in units.owned(game, seat))
)


@hollow.modifies(ROLL_BONUS, Layer.ADD)
def fight_harder_in_the_fracture(game: Game, source: Source, roller: Roller) -> int | None:
    applies = roller.seat == source.owner and roller.kind.is_combat and fracture.is_part(game.systems[roller.system])
    return 1 if applies else None


revealed = Rule(leaders.KIND, "sharsiss-hollow")


def _nothing_to_ready(game: Game, use: Use) -> str | None:
    return None if any(each.exhausted for each in planets.controlled(game, use.seat)) else "Your planets are all ready."


@revealed.action(
    f"{revealed.name}: ready your planets",
    when=lambda game, use: not game.companion,
    barred=_nothing_to_ready,
    purges=True,
)
def ready_every_planet(game: Game, use: Use) -> None:
    wealth.turn(game, planets.controlled(game, use.seat), revealed.name, exhausted=False)
