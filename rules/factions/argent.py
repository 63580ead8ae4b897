"""The Argent Flight."""

from rules.core.agenda.motion import EXTRA_VOTES, VOTES_FIRST
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

zeal = Rule("abilities", "zeal")


zeal.gives_owner(VOTES_FIRST, Layer.SET, True)


@zeal.modifies(EXTRA_VOTES, Layer.ADD)
def a_vote_for_each_player(game: Game, source: Source, seat: Seat) -> int | None:
    return len(game.seating) if source.owner == seat else None
