"""The menu of a player's orders: what stands, a page for each kind, and a way to clear them."""

from rules.commands.standing import reactions
from rules.commands.standing.common import Page
from rules.commands.standing.defence import DefencePage
from rules.commands.standing.reactions import AbilitiesPage, ReactionsPage
from rules.commands.standing.scores import ScorePage
from rules.commands.standing.strategy_cards import FollowingPage, PreferencePage
from rules.commands.standing.turns import TurnsPage
from rules.commands.standing.votes import VotePage
from rules.engine import orders, runner
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Steps

PAGES = (TurnsPage, PreferencePage, FollowingPage, VotePage, ScorePage, ReactionsPage, DefencePage, AbilitiesPage)
CLEAR, DONE = Option("clear", "Clear…"), Option("done", "Done")
EVERY = Option("all", "Clear them all", aliases=("all",))
ALWAYS_ASK = Option("always-ask", "Ask me in every sealed window")


def given(game: Game, seat: Seat | None) -> list[Option]:
    """What stands, as options to clear."""
    if seat is None:
        return []
    found = [Option(order.key, order.describe(game)) for order in orders.in_force(game, seat)]
    return found + [ALWAYS_ASK] * (seat in game.room.always_ask)


def clear(game: Game, seat: Seat, picks: Picks) -> None:
    if EVERY.id in picks:
        game.room.orders.pop(seat, None)
    for order in orders.in_force(game, seat):
        if order.key in picks:
            orders.withdraw(game, order)
    if EVERY.id in picks or ALWAYS_ASK.id in picks:
        reactions.always_ask(game, seat, False)


def summary(game: Game, seat: Seat) -> str:
    lines = [f"- {each.label}." for each in given(game, seat)]
    if not lines:
        return "📋 You have no standing orders."
    is_asked = seat in game.room.waits
    lines += ["-# An order does not answer a question that is open already, so that one is still yours."] * is_asked
    return "\n".join(["📋 **Your standing orders**, which only you can see:", *lines])


def close(game: Game, seat: Seat) -> None:
    theirs = [t for t in game.room.asides if any(isinstance(step, Menu) and step.seat == seat for step in t.steps)]
    game.room.asides = [track for track in game.room.asides if not any(track is each for each in theirs)]


def show(game: Game, seat: Seat) -> None:
    close(game, seat)
    game.move.origin = runner.open_track(game, None, [Menu(seat)], aside=True)


class Menu(Page, tag="orders_menu"):
    def why_not(self, game: Game) -> None:
        return None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option(page.title, page.title, why_not=page(seat).why_not(game)) for page in PAGES]
        return Prompt(summary(game, seat), options, "order", exits=[*[CLEAR] * bool(given(game, seat)), DONE])

    def choose(self, game: Game, picks: Picks) -> Steps:
        if picks == [DONE.id]:
            game.reply(self.seat, summary(game, self.seat))
            return []
        return [next((page(self.seat) for page in PAGES if [page.title] == picks), ClearPage(self.seat)), self]


class ClearPage(Page, tag="orders_clear"):
    def why_not(self, game: Game) -> str | None:
        return None if given(game, self.seat) else "you have no standing orders."

    def ask(self, game: Game) -> Prompt:
        options = given(game, self.seat)
        return Prompt("Which orders do you take back?", options, "order", 1, len(options), exits=[EVERY])

    def choose(self, game: Game, picks: Picks) -> Steps:
        clear(game, self.seat, picks)
        return []
