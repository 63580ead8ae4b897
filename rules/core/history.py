"""Everyone's points after each round, and the chart of them that closes a game. All of it is public."""

from collections import Counter

from rules.core import planets
from rules.engine.pictures import Chart, Picture, Standing
from rules.engine.state import Game, Memory, Seat
from rules.engine.words import listed, unescaped


class History(Memory, tag="points_by_round"):
    rounds: dict[int, dict[Seat, int]] = {}


def close_round(game: Game, totals: dict[Seat, int]) -> None:
    if game.round:
        game.memory(History).rounds[game.round] = totals


def chart(game: Game, sources: dict[Seat, list[tuple[str, int]]]) -> Picture:
    """Once the last round is closed. `sources` are those of the points of everyone still in the game."""
    # A companion game's round can be set back by hand, which leaves later ones behind.
    rounds = {number: totals for number, totals in sorted(game.recall(History).rounds.items()) if number <= game.round}
    standings = []
    for seat in game.players:
        history = tuple(totals[seat] for totals in rounds.values() if seat in totals)
        earned = Counter[str]()
        for reason, amount in sources.get(seat, ()):
            earned[reason] += amount
        detail = " · ".join(f"{unescaped(reason)} {amount:+}" for reason, amount in earned.items() if amount)
        standings.append(
            Standing(
                planets.colour_of(game, seat),
                game.label(seat),
                earned.total() if seat in sources else history[-1] if history else 0,
                detail if seat in sources else "Eliminated",
                seat in game.winners,
                history,
            )
        )
    standings.sort(key=lambda each: (not each.won, -len(each.history), -each.points))
    winners = listed(game.label(seat) for seat in game.winners)
    caption = f"{game.settings.name}: won by {winners}" if winners else f"{game.settings.name}: final points"
    return Picture(caption, panel=Chart(game.settings.points, tuple(rounds), tuple(standings)))
