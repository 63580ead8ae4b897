"""Taking moves back. Undo restores the table, and leaves the room alone: people, settings, dice and plans."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core import consent, decks
from rules.core.consent import Consent
from rules.engine import answers, cards, runner
from rules.engine.errors import Refused
from rules.engine.plans import CHANGE
from rules.engine.prompts import BACK
from rules.engine.state import Game, Seat, Zone
from rules.engine.steps import Step, Steps
from rules.engine.words import listed, shorten


@dataclass(frozen=True)
class Mark:
    """A move that changed the table and still stands."""

    number: int
    seat: Seat | None
    gist: str  # its first public news; empty if nobody else could tell
    seen: Sequence[str]
    parties: Sequence[Seat]  # others whose choices it played out
    serial: int  # questions with a higher serial were put by this move or a later one


def request(game: Game, seat: Seat, history: Sequence[Mark]) -> None:
    """Take back the player's last move, or ask the others to allow it. `history` is oldest first."""
    mine = answers.open_to(game, seat)
    awaited = [asked for asked in mine if asked.manner.awaited]
    for asked in mine:  # a plan is private, so it is simply stepped back or reopened
        plan = game.room.plans.get(asked.track.serial, {}).get(seat)
        exits = answers.prompt_of(game, asked).exits if plan and (plan.cast or plan.answers) else []
        if ways := [way.id for way in exits if way in (BACK, CHANGE)]:
            answers.answer(game, seat, asked.id, ways[:1])
            return
    # Opening a menu and closing it again is not what a player means by their last move.
    target = next((m for m in reversed(history) if m.seat == seat and (m.gist or m.seen or awaited)), None)
    if target is None:
        raise Refused("You have no move that can be taken back.")
    lost = [mark for mark in history if mark.number >= target.number]
    theirs = [mark for mark in lost if mark.seat not in (seat, None) and mark.gist]
    seen = list(dict.fromkeys(what for mark in lost for what in mark.seen))
    rewind = Rewind(seat, target.number, target.gist)
    planners = _planners(game, target.serial).union(*(mark.parties for mark in lost)) - {seat}
    if not theirs and not seen and not planners:
        rewind.run(game)
        return
    lines = [f"take back: {target.gist or 'their last answer.'}"]
    lines += [f"Already seen: {listed(seen)}."] * bool(seen)
    lines += [f"Also lost: {mark.gist}" for mark in theirs[:5]] + [f"…and {len(theirs) - 5} more."] * bool(theirs[5:])
    lines += ["Choices that others have already made would be lost."] * bool(planners)
    needed = [other for other in game.seating if other in planners or any(mark.seat == other for mark in theirs)]
    consent.ask(game, seat, "\n".join(lines), [rewind], needed)


def _planners(game: Game, since: int) -> set[Seat]:
    """Those known to have cast a plan for a question that the undo would withdraw."""
    open_to_all = (track for track, step in runner.waiting(game) if track.serial > since and not step.unnamed(game))
    plans = (each for track in open_to_all for each in game.room.plans.get(track.serial, {}).items())
    return {seat for seat, plan in plans if plan.cast and not plan.ordered}


class Rewind(Step, tag="rewind"):
    seat: Seat
    move: int
    gist: str

    def run(self, game: Game) -> Steps:
        game.move.rewind = self.move
        if self.gist:
            game.tell(f"↩️ {game.name(self.seat)} takes back: {self.gist}")
        else:
            game.reply(self.seat, "↩️ Your last answer is taken back.")
        return []


def gist(game: Game) -> str:
    """One public line that says what the move just made was."""
    lines = [line for news in game.move.public for line in news.text.splitlines()]
    plain = [line for line in lines if line[:1] not in "#->"] or [line.lstrip("#-> ") for line in lines]
    return shorten(next((line for line in plain if "**" in line), plain[0]), 200) if plain else ""


def drop_requests(game: Game) -> None:
    """A request names the moves that it would undo, so it lapses when there is another."""
    for track in list(game.room.asides):
        step = track.steps[-1]
        if isinstance(step, Consent) and isinstance(step.then[0], Rewind):
            game.room.asides.remove(track)
            game.tell(f"The game has moved on, so {game.name(step.seat)}'s request to undo has lapsed.")


def restore(now: Game, then: Game) -> Game:
    """The game `then`, in the room as it is `now`."""
    then.room = now.room
    vars(then)["move"] = now.move
    then.move.origin = None
    drop_requests(then)
    for deck in decks.DECKS.values():
        # Face-down cards that were turned up since are no longer unknown, so they are dealt afresh.
        laid = deck.within(then, Zone.LAID)
        if laid and laid != deck.within(now, Zone.LAID):
            for card in laid:
                cards.to_deck(then, card.id)
            deck.lay(then, len(laid))
    runner.settle(then)
    return then
