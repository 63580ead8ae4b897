"""X-89 Bacterial Weapon, in its three printings."""

from rules import catalog
from rules.core import facts, planets, purging, units
from rules.core.tactical.bombardment import WORTH_BOMBARDING
from rules.core.tactical.volleys import HITS_A_DIE, Kind, Roller, Volley
from rules.core.units import Fate, Loss
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Planet, PlanetId, Seat, Unit
from rules.engine.steps import Steps

first = Rule("technologies", "x-89-bacterial-weapon")
second = Rule("technologies", "x-89-bacterial-weapon-codex1")
third = Rule("technologies", "x-89-bacterial-weapon-codex4")


def _infantry(game: Game, planet: PlanetId, owner: Seat | None = None) -> list[Unit]:
    return [unit for unit in units.on(game, planet, owner) if unit.model == "infantry"]


def _infested(game: Game, use: Use) -> Prompt:
    ships = (unit for unit in units.owned(game, use.seat) if units.is_ship(game, unit))
    in_range = {ship.system for ship in ships if units.of(game, ship).bombardment}
    options = [
        planets.option(game, planet, None if _infantry(game, planet.id) else "it has no infantry.")
        for planet in planets.by_name(game)
        if planet.system in in_range
    ]
    text = "On which planet is all infantry destroyed? Your own would be too."
    nothing = "No planet with infantry shares a system with a ship of yours that has Bombardment."
    return Prompt(text, options, "planet", confirm=True, nothing=nothing)


@first.action(
    "Exhaust X-89 to destroy a planet's infantry",
    when=lambda game, use: not game.companion,
    targets=_infested,
    exhausts=first.face,
    says=lambda game, use: f"exhausts **{first.name}** against {planets.name(game, game.planets[use.target])}.",
)
def release_the_plague(game: Game, use: Use) -> Steps:
    return purging.destroy(game, _infantry(game, use.target), first.name, use.seat)


@second.on(Timing.AFTER, Loss)
def spread_the_plague(game: Game, source: Source, loss: Loss) -> Steps:
    if loss.by != source.owner or loss.cause != Kind.BOMBARDMENT or loss.fate is not Fate.DESTROYED:
        return []
    fallen = next((unit for unit in loss.units if unit.model == "infantry"), None)
    rest = _infantry(game, fallen.planet, fallen.owner) if fallen and fallen.planet else []
    if rest:
        game.tell(f"☣️ **{second.name}** spreads to the rest of the infantry there.")
    # As reprinted, Make an Example of Their World counts the whole bombardment step. The first printing does not.
    counts = catalog.objectives.printing("make-an-example-of-their-world", game.sets).replaces
    return purging.destroy(game, rest, Kind.BOMBARDMENT if counts else second.name, source.owner)


@third.modifies(HITS_A_DIE, Layer.MULTIPLY)
def double_the_hits(game: Game, source: Source, roller: Roller) -> int | None:
    return 2 if roller.seat == source.owner and roller.kind in (Kind.BOMBARDMENT, Kind.GROUND_COMBAT) else None


@third.modifies(WORTH_BOMBARDING, Layer.SET)
def bombard_to_exhaust(game: Game, source: Source, asked: tuple[Seat, Planet]) -> bool | None:
    seat, planet = asked
    if seat != source.owner or planet.controller is None or planet.exhausted or catalog.planets[planet.card].station:
        return None
    return facts.is_opponent(game, seat, planet.controller) or None


@third.on(Timing.AFTER, Volley)
def lay_waste(game: Game, source: Source, volley: Volley) -> None:
    planet = game.planets.get(volley.planet or "")
    if volley.seat != source.owner or volley.kind is not Kind.BOMBARDMENT or planet is None:
        return
    if planet.controller is not None and not planet.exhausted:
        planet.exhausted = True
        game.tell(f"☣️ **{third.name}** exhausts {planets.name(game, planet)}.")
