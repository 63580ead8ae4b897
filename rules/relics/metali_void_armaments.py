"""Metali Void Armaments: a barrage that needs no destroyer."""

from rules.core import relics
from rules.core.tactical.volleys import EXTRA_SHOTS, Kind, Roller, Shot
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game

relic = Rule("relics", "metali-void-armaments")
relics.left_to_the_table(relic)

HIT, DICE = 6, 3


@relic.modifies(EXTRA_SHOTS, Layer.ADD)
def join_the_barrage(game: Game, source: Source, roller: Roller) -> tuple[Shot, ...] | None:
    return (Shot(relic.name, 1, HIT, DICE),) if source.owner == roller.seat and roller.kind is Kind.BARRAGE else None
