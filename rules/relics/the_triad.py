"""The Triad: spent like a planet, and worth more for each type of relic fragment."""

from rules.core import relics
from rules.core.goods import SPENDABLE_CARDS, Funds
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

relic = Rule("relics", "the-triad")
relics.left_to_the_table(relic, exhausts=True)

BASE = 3


@relic.modifies(SPENDABLE_CARDS, Layer.ADD)
def pay_like_a_planet(game: Game, source: Source, seat: Seat) -> tuple[Funds, ...] | None:
    if source.owner != seat or source.card is None:
        return None
    worth = BASE + len(relics.fragments(game, seat))
    return (Funds(source.card.id, relic.name, worth, worth, source.card.exhausted, f"{worth}/{worth}, relic"),)
