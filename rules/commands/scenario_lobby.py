"""Holding a lobby to its scenario."""

from rules import catalog
from rules.core.scenarios import Scenario
from rules.engine.errors import Refused
from rules.engine.state import Game
from rules.engine.words import listed


def check(game: Game, scenario: Scenario) -> None:
    """Refuse any setting, faction or colour that the scenario does not allow."""
    layout, settings = scenario.layout, game.settings
    if game.companion:
        raise Refused(f"{scenario.name} needs a full game, not `mode:companion`.")
    if missing := [catalog.SET_NAMES[id] for id in (layout.set, *layout.needs) if id not in game.sets]:
        raise Refused(f"{scenario.name} needs {listed(missing)}, which is not among this game's sets.")
    if settings.players != layout.players or len(game.seating) > layout.players:
        raise Refused(f"{scenario.name} is for exactly {layout.players} players.")
    if settings.map != scenario.map:
        raise Refused(f"{scenario.name} has its own map, so leave `map` out.")
    for player in game.players.values():
        if player.faction not in (None, *layout.factions):
            cast = listed(sorted(catalog.factions[id].short for id in layout.factions))
            raise Refused(
                f"{catalog.factions[player.faction or ''].short} is not in {scenario.name}. Its factions are {cast}."
            )
        for faction, colour in scenario.colours.items():
            if player.colour and (player.faction == faction) != (player.colour == colour):
                raise Refused(
                    f"In {scenario.name}, {catalog.factions[faction].short} plays {colour}, and nobody else does."
                )


def seat_players(game: Game, scenario: Scenario) -> None:
    """Once everyone has a faction: the map decides the seating."""
    game.seating.sort(key=lambda seat: scenario.layout.factions.index(game.players[seat].faction))
    for player in game.players.values():
        player.colour = scenario.colours.get(player.faction or "", player.colour)
