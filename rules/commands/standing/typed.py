"""Orders as the options of a command."""

from dataclasses import dataclass

from rules.commands.standing import common, defence, menu, reactions, scores, strategy_cards, turns, votes
from rules.commands.standing.strategy_cards import AS_SUGGESTED, DECLINES, FOLLOWS
from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.state import Game, Seat


@dataclass
class Typed:
    """None leaves an order as it is."""

    pass_next: bool | None = None
    end_turns: bool | None = None
    strategy: str | None = None
    follow: str | None = None
    follow_as_suggested: str | None = None
    decline: str | None = None
    vote: str | None = None
    votes: int | None = None
    score: str | None = None
    no_reactions: bool | None = None
    always_ask: bool | None = None
    defence: str | None = None
    wake_before: str | None = None
    always: str | None = None
    never: str | None = None
    ask: str | None = None
    clear: str | None = None


ANY_MODE = ("vote", "votes", "always", "never", "ask", "always_ask", "clear")  # the rest need the bot to run the round


def give(game: Game, seat: Seat, typed: Typed) -> None:
    """With nothing typed, open the menu."""
    named = [name for name, value in vars(typed).items() if value is not None]
    if not named:
        menu.show(game, seat)
        return
    if game.companion and (barred := [name for name in named if name not in ANY_MODE]):
        raise Refused(f"`{barred[0]}`: {common.AT_A_TABLE}")
    if typed.votes is not None and typed.vote is None:
        raise Refused("Say what those votes are for, with `vote`.")
    if typed.no_reactions and typed.always_ask:
        raise Refused("Choose either `no_reactions` or `always_ask`.")
    if typed.clear is not None:
        known = {each.id: (each.label, *each.aliases) for each in (menu.EVERY, *menu.given(game, seat))}
        menu.clear(game, seat, [names.find(typed.clear, known, "order of yours")])
    _give_for_the_round(game, seat, typed)
    _give_for_reactions(game, seat, typed)
    menu.close(game, seat)
    game.reply(seat, menu.summary(game, seat))


def _give_for_the_round(game: Game, seat: Seat, typed: Typed) -> None:
    if typed.pass_next is not None:
        turns.pass_next(game, seat, typed.pass_next)
    if typed.end_turns is not None:
        common.switch(game, turns.EndingTurns(seat), typed.end_turns)
    if typed.strategy is not None:
        strategy_cards.prefer(game, seat, strategy_cards.read(game, typed.strategy))
    ways = (typed.decline, DECLINES), (typed.follow, FOLLOWS), (typed.follow_as_suggested, AS_SUGGESTED)
    for text, way in ways:  # declining comes first, so that `all` can have exceptions
        if text is not None:
            strategy_cards.follow_typed(game, seat, text, way)
    if typed.vote is not None:
        votes.vote_typed(game, seat, typed.vote, typed.votes)
    if typed.score is not None:
        scores.score_typed(game, seat, typed.score)


def _give_for_reactions(game: Game, seat: Seat, typed: Typed) -> None:
    if typed.no_reactions is not None:
        reactions.waive(game, seat, typed.no_reactions)
    if typed.always_ask is not None:
        reactions.always_ask(game, seat, typed.always_ask)
    if typed.defence is not None or typed.wake_before is not None:
        defence.defend_typed(game, seat, typed.defence, typed.wake_before)
    for text, use in ((typed.always, reactions.ALWAYS), (typed.never, reactions.NEVER), (typed.ask, reactions.ASK)):
        if text is not None:
            reactions.set_typed(game, seat, text, use)
