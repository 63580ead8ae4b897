"""The orders in which players act."""

from rules import catalog
from rules.engine import cards
from rules.engine.state import Game, Memory, Phase, Seat, Zone


class Precedence(Memory, tag="precedence"):
    """Who is first in initiative order for a round, whatever strategy card they hold."""

    seat: Seat | None = None
    round: int = 0


def first(game: Game) -> Seat | None:
    given = game.recall(Precedence)
    return given.seat if given.round == game.round and game.phase is not Phase.AGENDA else None


def initiative(game: Game) -> list[Seat]:
    """By each player's lowest strategy card. Those without one follow in speaker order."""
    lowest: dict[Seat | None, int] = {}
    for card in cards.within(game, catalog.schema.StrategyCard.kind, Zone.PLAY):
        number = catalog.strategy_cards[card.entry.id].initiative
        lowest[card.holder] = min(number, lowest.get(card.holder, number))
    lowest[first(game)] = 0
    return sorted(game.clockwise(game.speaker), key=lambda seat: lowest.get(seat, 99))


def timing(game: Game, after: Seat | None = None) -> list[Seat]:
    """The order of a timing window, carried on from the last player to use an ability in it."""
    seats = initiative(game) if game.phase in (Phase.ACTION, Phase.STATUS) else game.clockwise(game.speaker)
    start = seats.index(after) + 1 if after in seats else seats.index(game.active) if game.active in seats else 0
    return seats[start:] + seats[:start]
