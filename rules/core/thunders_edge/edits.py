"""What `/edit` can set going. Each function refuses, or gives the steps to begin."""

from rules.core import planets
from rules.core.edits.applying import headline
from rules.core.thunders_edge import breakthroughs, coexistence, fracture
from rules.core.thunders_edge.timing import in_force
from rules.engine.errors import Refused
from rules.engine.frames import PLAY, Enter
from rules.engine.state import Game, Phase, Planet, Seat
from rules.engine.steps import Step, Steps


def _require_the_expansion(game: Game) -> None:
    if not in_force(game):
        raise Refused("That needs a full game with Thunder's Edge.")
    if game.phase is Phase.SETUP:
        raise Refused("Finish setting up first.")


def _announced(game: Game, seat: Seat, player: Seat, does: str, step: Step) -> Steps:
    """The round waits meanwhile, since the map or a planet's owner may be about to change."""
    game.tell(headline(game, seat, player, does))
    return [Enter("interruption", [step], PLAY)]


def coexist(game: Game, seat: Seat, player: Seat, planet: Planet) -> Steps:
    _require_the_expansion(game)
    if why_not := coexistence.why_not(game, player, planet):
        raise Refused(why_not)
    return _announced(
        game, seat, player, f"coexists on {planets.name(game, planet)}", coexistence.Coexist(player, planet.id)
    )


def bring_in_fracture(game: Game, seat: Seat, player: Seat, by_synergy: bool = False) -> Steps:
    """`player` places the ingresses: by their breakthrough's colours, or else one for each of the four."""
    _require_the_expansion(game)
    if fracture.in_play(game):
        raise Refused("The Fracture is in play already.")
    entering = fracture.EnterFracture(player, breakthroughs.of(game, player).synergy if by_synergy else ())
    return _announced(game, seat, player, "brings in the Fracture", entering)


def gain_breakthrough(game: Game, seat: Seat, player: Seat) -> Steps:
    """Unlike an edit that only hands over the card, this rolls for the Fracture."""
    _require_the_expansion(game)
    if breakthroughs.has(game, player):
        raise Refused(f"{game.name(player)} has their breakthrough already.")
    return _announced(game, seat, player, "gains their breakthrough", breakthroughs.GainBreakthrough(player))
