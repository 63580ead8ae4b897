"""Putting cards where a test needs them, and seeing who has what."""

from rules.commands import cardplay
from rules.core import action_cards, notes, technology
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.agendas import call_vote


def give(table, player, face):
    """Face up and unlocked, whoever had it."""
    cards.put(table.game, face, Zone.PLAY, player.seat)


def lend(table, player, note):
    face = f"promissory-notes:{note}"
    notes.hand_over(table.game, [(face, table.game.cards[face].holder, player.seat)])


def hand(table, player):
    """The names of their action cards, sorted."""
    return sorted(card.name for card in action_cards.hand(table.game, player.seat))


def hands(table):
    return [len(hand(table, player)) for player in table.players]


def owns(table, player, id):
    return technology.owns(table.game, player.seat, f"technologies:{id}")


def favour(holder, agent, other):
    """The holder asks to be offered their agent for another player."""
    holder.does(cardplay.play, agent)
    holder.chooses(str(other.seat))


def ally(table, one, other):
    table.state(one).ally, table.state(other).ally = other.seat, one.seat


def settle(table):
    table.move(None, lambda game: game.recheck())


def stack(table, *agendas):
    for id in reversed(agendas):
        cards.put(table.game, f"agendas:{id}", Zone.TOP)


def call_a_vote(table, *agendas):
    """Outside the agenda phase, which spares playing a round."""
    stack(table, *agendas)
    table.players[0].does(call_vote)


def sit(table, *agendas):
    """Play on to the agenda phase."""
    stack(table, *agendas)
    table.game.custodians = False
    table.end_action_phase()
    while table.game.phase == "status":
        table.awaited[0].accepts()
