"""Action cards whose action places, swaps or sells a player's own units."""

from dataclasses import replace

from rules.core import action_cards, facts, galaxy, recalling, unit_options, units, wormholes
from rules.core.action_cards import KIND
from rules.core.effects import aims, losing, placing, targets
from rules.core.effects.placing import Deploy, Launch, Replace
from rules.core.goods import GainGoods
from rules.core.units import Fate
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, System, Unit
from rules.engine.steps import Steps
from rules.engine.words import listed


def _no_piece(game: Game, seat: Seat, model: str) -> str | None:
    if placing.has_piece(game, seat, model):
        return None
    return f"You have no {units.name(model)} in reinforcements, and none that you could take off the board."


frontline = Rule(KIND, "frontline-deployment")


def _fronts(game: Game, use: Use) -> Prompt:
    return targets.planet(
        game,
        "Which planet gets 3 infantry?",
        facts.planets_for_abilities(game, use.seat),
        "You control no planet that can take infantry.",
        lambda planet: placing.no_room(game, use.seat, "infantry", planet),
    )


@action_cards.action(frontline, _fronts, aim=aims.planet)
def man_the_front(game: Game, use: Use) -> Steps:
    return [Deploy(use.seat, "infantry", 3, frontline.name, planets=[use.target])]


@action_cards.action(Rule(KIND, "rise-of-a-messiah"))
def rise_everywhere(game: Game, use: Use) -> Steps:
    return placing.on_each(game, use.seat, "infantry", facts.planets_for_abilities(game, use.seat))


ghost = Rule(KIND, "ghost-ship")


def _not_hauntable(game: Game, seat: Seat, system: System) -> str | None:
    if system.home:
        return "it is a home system."
    return "another player has ships there." if facts.has_opposing_ships(game, seat, system) else None


def _haunts(game: Game, use: Use) -> Prompt:
    return targets.system(
        game,
        "Where does the destroyer appear?",
        (system for system in galaxy.systems(game) if wormholes.of(game, system)),
        "Every wormhole is in a home system or with another player's ships.",
        lambda system: _not_hauntable(game, use.seat, system),
    )


@action_cards.action(ghost, _haunts, aim=aims.system, useless=lambda game, use: _no_piece(game, use.seat, "destroyer"))
def haunt(game: Game, use: Use) -> Steps:
    system = game.systems.get(use.target)
    if system is None or _not_hauntable(game, use.seat, system):
        return []
    return [Deploy(use.seat, "destroyer", 1, ghost.name, systems=[system.id])]


effort = Rule(KIND, "war-effort")


def _fleets(game: Game, use: Use) -> Prompt:
    fleets = placing.fleets_of(game, use.seat)
    return targets.system(game, "Which fleet does the cruiser join?", fleets, "You have no ship on the board.")


@action_cards.action(effort, _fleets, aim=aims.system, useless=lambda game, use: _no_piece(game, use.seat, "cruiser"))
def launch_a_cruiser(game: Game, use: Use) -> Steps:
    still = [system.id for system in placing.fleets_of(game, use.seat) if system.id == use.target]
    return [Deploy(use.seat, "cruiser", 1, effort.name, systems=still)]


def _berths_fighters(game: Game, unit: Unit) -> bool:
    return unit.model == "space-dock" or (units.is_ship(game, unit) and units.of(game, unit).capacity > 0)


@action_cards.action(Rule(KIND, "fighter-conscription"))
def conscript(game: Game, use: Use) -> Steps:
    bases = {unit.system for unit in units.owned(game, use.seat) if _berths_fighters(game, unit)}
    return [
        Launch(use.seat, "fighter", system.id)
        for system in galaxy.systems(game)
        if system.id in bases and not facts.has_opposing_ships(game, use.seat, system)
    ]


def _one_or_two(game: Game, text: str, among: list[Unit], nothing: str, most: int = 2) -> Prompt:
    options = [
        replace(each, most=min(each.most, most))
        for each in unit_options.options(game, units.grouped(among), placed=True)
    ]
    return Prompt(text, options, "units", 1, min(most, len(among)), confirm=True, nothing=nothing)


def _chosen(among: list[Unit], use: Use) -> list[Unit]:
    groups = units.grouped(among)
    return units.picked(groups, (pick for pick in use.picks if pick in groups))


def _naming(game: Game, chosen: list[Unit]) -> str:
    return " on " + listed(
        f"{units.describe(alike)} {unit_options.where(game, alike[0])}" for alike in units.grouped(chosen).values()
    )


refit = Rule(KIND, "refit-troops")


def _infantry(game: Game, use: Use) -> list[Unit]:
    return units.owned(game, use.seat, "infantry")


def _recruits(game: Game, use: Use) -> Prompt:
    mechs = units.reinforcements(game, use.seat, "mech") + len(recalling.recallable(game, use.seat, "mech"))
    text, nothing = "Which 1 or 2 infantry become mechs?", "You have no infantry on the board."
    return _one_or_two(game, text, _infantry(game, use), nothing, min(2, mechs))


@action_cards.action(
    refit,
    _recruits,
    aim=lambda game, use: _naming(game, _chosen(_infantry(game, use), use)),
    useless=lambda game, use: _no_piece(game, use.seat, "mech"),
)
def refit_troops(game: Game, use: Use) -> Steps:
    chosen = _chosen(_infantry(game, use), use)
    short = len(chosen) - units.reinforcements(game, use.seat, "mech")
    recall: Steps = [recalling.Recall(use.seat, "mech", short)] if short > 0 else []
    return [*recall, *(Replace(unit.id, use.seat, "mech", refit.name) for unit in chosen)]


scuttle = Rule(KIND, "scuttle")


def _hulls(game: Game, use: Use) -> list[Unit]:
    return [unit for unit in units.owned(game, use.seat) if unit.model != "fighter" and units.is_ship(game, unit)]


def _wrecks(game: Game, use: Use) -> Prompt:
    text = "Which 1 or 2 ships do you give up for their cost in trade goods?"
    return _one_or_two(game, text, _hulls(game, use), "You have no ship on the board, fighters aside.")


@action_cards.action(scuttle, _wrecks, aim=lambda game, use: _naming(game, _chosen(_hulls(game, use), use)))
def break_up(game: Game, use: Use) -> Steps:
    chosen = _chosen(_hulls(game, use), use)
    gain = GainGoods(use.seat, sum(units.of(game, ship).cost or 0 for ship in chosen), scuttle.name)
    return [*losing.destroy(game, chosen, scuttle.name, fate=Fate.REMOVED), gain]
