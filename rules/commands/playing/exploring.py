"""Exploring planets, frontier tokens and the edge."""

from rules.commands.playing.common import maybe_card
from rules.core import decks, exploration
from rules.engine.abilities import ChooseAction
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.state import CardId, Game, Seat


def explore_edge(game: Game, seat: Seat, system: str | None = None) -> None:
    nothing = "Drawing new tiles needs the Age of Exploration event, which is not in this game."
    begin(game, seat, [ChooseAction(seat, "edge", nothing=nothing)], system=_on_map(game, system))


def _on_map(game: Game, system: str | None) -> str | None:
    """With no map, naming any system is the player's word that it is a legal one."""
    return system if game.systems or system is None else exploration.ANYWHERE


def _explorable(game: Game, card: str | None, *among: decks.Deck) -> CardId | None:
    if not among[0].cards(game):
        raise Refused("Exploration needs Prophecy of Kings, which is not among this game's sets.")
    return maybe_card(game, card, *among, what="exploration card")


def explore_planet(game: Game, seat: Seat, planet: str, deck: str | None = None, card: str | None = None) -> None:
    traits = [each for id, each in decks.EXPLORATION.items() if id != exploration.FRONTIER]
    begin(game, seat, [exploration.ChoosePlanet(seat, deck, _explorable(game, card, *traits))], planet=planet)


def explore_frontier(game: Game, seat: Seat, system: str, card: str | None = None) -> None:
    named = _explorable(game, card, decks.EXPLORATION[exploration.FRONTIER])
    begin(game, seat, [exploration.ChooseFrontier(seat, named)], system=_on_map(game, system))
