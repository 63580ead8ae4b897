"""The Argent Flight."""

from rules.core import leaders, units
from rules.core.agenda.motion import EXTRA_VOTES, VOTES_FIRST
from rules.core.tactical import extra_die
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

zeal = Rule("abilities", "zeal")


zeal.gives_owner(VOTES_FIRST, Layer.SET, True)


@zeal.modifies(EXTRA_VOTES, Layer.ADD)
def a_vote_for_each_player(game: Game, source: Source, seat: Seat) -> int | None:
    return len(game.seating) if source.owner == seat else None


commander = Rule(leaders.KIND, "trrakan-aun-zulok")


def has_six_gunners(game: Game, seat: Seat) -> bool:
    every = (units.of(game, unit) for unit in units.owned(game, seat))
    return sum(bool(stats.barrage or stats.space_cannon or stats.bombardment) for stats in every) >= 6


leaders.unlocks_when(commander, has_six_gunners)


extra_die.gives(commander, lambda kind: not kind.is_combat)
