"""Agents whose holders are asked about other players only once they have named them."""

import pytest

from rules.commands import cardplay
from rules.commands.standing import reactions
from tests.support.fights import HIT, MISS, in_space, offer, seated, wake
from tests.support.tactics import rolls  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize(("named", "order", "asked"), [(0, "ask", False), (1, "ask", True), (1, "always", False)])
@pytest.mark.parametrize("agent", ["tro", "i48s", "viscount-unlenn", "brother-milor-te"])
def test_an_onlooker_is_waited_for_only_if_they_ask_to_be(rolls, agent, named, order, asked):
    fights = agent not in ("tro", "i48s")
    table = (
        in_space("hacan", "2 cruisers", "yssaril", "cruiser", sets="all")
        if fights
        else seated("hacan", "yssaril", sets="all")
    )
    table.place(table.a, "infantry", "Wellon")
    card = table.game.cards[wake(table, table.c, agent)]
    table.c.does(reactions.set_use, card.face, order)
    if named:
        table.c.does(cardplay.play, card.name)
        table.c.chooses("hacan")
    if fights and not (asked and agent == "viscount-unlenn"):
        rolls(HIT, MISS, HIT)
    table.activate("104" if fights else "101")
    assert (table.c in table.awaited) == asked and not card.exhausted


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("agent", ["tellurian", "viscount-unlenn"])
def test_an_agent_that_serves_a_unit_may_serve_a_neutral_one(rolls, agent, named):
    table = seated("hacan", "yssaril", sets="all")
    table.place(table.a, "cruiser", "104")
    table.place("neutral", "carrier", "104")
    name = table.game.cards[wake(table, table.c, agent)].name
    if named:
        offer(table.c, name, "neutral")
    if not named or agent == "tellurian":
        rolls(HIT, MISS)
    table.activate("104")
    assert table.is_done != named
    if named:
        rolls(HIT, MISS, *[MISS] * (agent != "tellurian"))
        table.c.chooses(name if agent == "tellurian" else "neutral")
        assert table.is_done
