"""Two players who are about to fight, in space at 104 or on Wellon."""

from rules.commands import cardplay
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.tactics import Front

HIT, MISS = 10, 1


def seated(one, other, agents=False, **choices):
    table = Front(one, other, "xxcha", **choices)
    for card in [] if agents else cards.within(table.game, "leaders", Zone.PLAY):
        card.exhausted = True
    return table


def in_space(one, fleet, other, defence, **choices):
    """`activate("104")` starts the combat."""
    table = seated(one, other, **choices)
    table.place(table.a, fleet, "104")
    table.place(table.b, defence, "104")
    return table


def on_the_ground(one, troops, other, garrison, **choices):
    """`activate("101", troops)` starts the combat."""
    table = seated(one, other, **choices)
    table.place(table.a, f"carrier, {troops}", "101")
    table.place(table.b, garrison, "Wellon")
    return table


def wake(table, player, leader):
    """Ready and unlocked, whoever had it."""
    card = cards.put(table.game, f"leaders:{leader}", Zone.PLAY, player.seat)
    card.exhausted = False
    return card.id


def offer(player, leader, to):
    """The holder of an agent asks to be asked about another player."""
    player.does(cardplay.play, leader)
    player.chooses(to)
