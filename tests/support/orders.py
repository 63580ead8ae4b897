"""Giving standing orders in a test."""

from rules.commands import standing
from rules.commands.standing import menu
from rules.engine import runner
from rules.engine.steps import Ask


def order(player, **typed):
    player.does(standing.give, standing.Typed(**typed))


def standing_orders(player):
    return [each.label for each in menu.given(player.table.game, player.seat)]


def lapsed(player):
    """Why the player's orders lapsed, which nobody else may have heard."""
    news = [each for each in player.table.news if "has lapsed" in each.text and each.reaches(player.seat)]
    assert all(each.to == (player.seat,) for each in news)
    return " ".join(each.text.partition("has lapsed: ")[2].partition(". `")[0] for each in news)


def summoned(board):
    return [asked.seat for asked in runner.questions(board.game) if asked.manner is Ask.SEALED]
