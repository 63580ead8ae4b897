"""How the Cabal captures units, and what it spends them on."""

from rules import catalog
from rules.core import adjacency, blockades, capture, facts, planets, production, unit_options, units
from rules.core.capture import Capture, Release
from rules.core.prerequisites import WAIVERS, Study, Waiver
from rules.core.tactical import combat
from rules.core.tactical.hits import Hits
from rules.core.units import Fate, Loss
from rules.engine import cards, frames
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Seat, Unit
from rules.engine.steps import Steps

devour = Rule("abilities", "devour")
capture.corrected_by(devour)


@devour.on(Timing.AFTER, Loss)
def devour_the_fallen(game: Game, source: Source, loss: Loss) -> Steps:
    seat, fight = source.owner, combat.current(game)
    if seat is None or fight is None or seat not in fight.seats:
        return []
    foes = fight.opponents(seat)
    return capture.of_wrecks(game, seat, loss, devour.name, lambda u: u.owner in foes, blockades.contested(game, seat))


def _witnesses(game: Game, loss: Loss, seat: Seat, model: str) -> list[Unit]:
    """The player's units of a model that are on the board, or were destroyed at the same time as this loss."""
    records = frames.innermost(game).records.values()
    causes = [each.id for each in records if isinstance(each, Hits | Use)]

    def occasion(id: int) -> int:
        return sum(cause < id for cause in causes)

    alike = (each for each in records if isinstance(each, Loss) and each.cause == loss.cause)
    fallen = (unit for each in alike if occasion(each.id) == occasion(loss.id) for unit in each.units)
    return [*units.owned(game, seat, model), *(unit for unit in fallen if (unit.owner, unit.model) == (seat, model))]


terror = Rule("units", "the-terror-between")


@terror.on(Timing.AFTER, Loss)
def capture_the_wreckage(game: Game, source: Source, loss: Loss) -> Steps:
    if (seat := source.owner) is None or loss.fate is not Fate.DESTROYED:
        return []
    flagships = _witnesses(game, loss, seat, "flagship")

    def is_beside_it(unit: Unit) -> bool:
        return any(ship.system == unit.system and ship.id != unit.id for ship in flagships)

    return capture.of_wrecks(game, seat, loss, terror.name, is_beside_it, blockades.contested(game, seat))


reanimator = Rule("units", "reanimator")


@reanimator.on(Timing.AFTER, Loss)
def reanimate(game: Game, source: Source, loss: Loss) -> Steps:
    if (seat := source.owner) is None or loss.fate is not Fate.DESTROYED:
        return []
    watched = {mech.planet for mech in _witnesses(game, loss, seat, "mech") if mech.planet}

    def is_reanimated(unit: Unit) -> bool:
        return (unit.owner, unit.model) == (seat, "infantry") and unit.planet in watched

    return capture.of_wrecks(game, seat, loss, reanimator.name, is_reanimated, None)


vortex = Rule("technologies", "vortex")


def _within_the_vortex(game: Game, use: Use) -> Prompt:
    links = adjacency.links(game, use.seat)
    near = {id for dock in units.owned(game, use.seat, "space-dock") for id in links[dock.system]}
    seen = {(unit.model, unit.owner) for unit in game.units.values() if unit.system in near}
    options = [
        Option(
            f"{owner} {model}",
            f"{planets.short_name(game, owner)} {units.name(model)}",
            aliases=unit_options.aliases(model),
            why_not=capture.why_not(game, use.seat, owner, model),
        )
        for model in capture.MODELS
        for owner in (*game.seating, NEUTRAL)
        if (model, owner) in seen and facts.is_opponent(game, use.seat, owner)
    ]
    nothing = "No system adjacent to a space dock of yours has a unit of a kind that you could capture."
    return Prompt("What do you capture out of reinforcements?", options, "target", confirm=True, nothing=nothing)


@vortex.action(
    f"{vortex.name}: capture a unit",
    when=lambda game, use: not game.companion,
    targets=_within_the_vortex,
    exhausts=vortex.face,
)
def draw_into_the_vortex(game: Game, use: Use) -> Steps:
    owner, model = use.target.split()
    return [Capture(use.seat, vortex.name, reserves=[(int(owner), model)])]


Rule("abilities", "amalgamation").gives_owner(production.REDEEMS, Layer.SET, True)

riftmeld = Rule("abilities", "riftmeld")


@riftmeld.modifies(WAIVERS, Layer.ADD)
def meld_a_captive(game: Game, source: Source, study: Study) -> tuple[Waiver, ...] | None:
    upgrade = catalog.technologies[cards.id_of(study.face)].unit
    if study.seat != source.owner or not upgrade:
        return None
    kinds = {each.key: each for each in capture.held(game, study.seat, catalog.units[upgrade].model)}
    return tuple(
        Waiver(
            f"{riftmeld.face}/{key}",
            f"{riftmeld.name}: return {capture.describe(game, [each])}",
            Release(study.seat, [key], riftmeld.name),
        )
        for key, each in kinds.items()
    )
