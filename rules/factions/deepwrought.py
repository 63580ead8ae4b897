"""The Deepwrought Scholarate."""

from rules.core import facts, leaders, research
from rules.core.goods import GainOrConvert
from rules.core.research import Rebate
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

aello = Rule(leaders.KIND, "aello", by_hand="Unlock it with `/edit card unlock:`.")


@aello.modifies(research.REBATES, Layer.ADD)
def cheaper_research_for_others(game: Game, source: Source, seat: Seat) -> tuple[Rebate, ...] | None:
    """Each player who has the ability offers a discount of their own, and cannot refuse it."""
    owner = source.owner
    if owner is None or not facts.is_opponent(game, seat, owner):
        return None
    name, detail = f"{aello.name} of {game.label(owner)}", "They gain a commodity, or convert one"
    return (Rebate(f"{aello.face}/{owner}", name, detail, GainOrConvert(owner, aello.name)),)
