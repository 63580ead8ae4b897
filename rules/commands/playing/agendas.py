"""Agendas, votes and the silence."""

from itertools import combinations

from rules.commands.playing.common import maybe_card, only_at_a_table
from rules.core import decks
from rules.core.agenda import counting, motion, revealing, sitting, voting
from rules.core.edits.drawing import CallVote
from rules.engine import abilities, answers, names
from rules.engine.abilities import ChooseAction
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.plans import CAST, CHANGE
from rules.engine.prompts import BACK
from rules.engine.state import Game, Seat, Stage
from rules.engine.steps import Steps
from rules.engine.windows import Reactions
from rules.engine.words import count


def reveal_agenda(
    game: Game, seat: Seat, agenda: str | None = None, speaker: Seat | None = None, *, outside: bool = False
) -> None:
    if not outside or agenda or speaker is not None:
        only_at_a_table(game, "I reveal the agendas. To call a vote by hand, use `outside:True` alone.")
    if not game.companion:
        CallVote(seat).submit(game)
        return
    named = maybe_card(game, agenda, decks.AGENDAS, what="agenda")
    drawing = answers.on_topic(game, seat, "card") if named else None
    if named and drawing and any(option.id == named for option in answers.prompt_of(game, drawing).options):
        answers.answer(game, seat, drawing.id, [named])  # the replacement for one that was discarded
        return
    begin(game, seat, revealing.reveal(seat, named, speaker, outside=outside))


def vote(game: Game, seat: Seat, outcome: str, votes: int | None = None, extra: int | None = None) -> None:
    """Fill in a ballot afresh. With the votes given, or an abstention, it is cast too."""
    asked = answers.on_topic(game, seat, "outcome", "votes", "extra", CAST, CHANGE.id, "tie")
    if asked is None or motion.current(game) is None:
        raise Refused(_why_no_ballot(game, seat))
    if isinstance(asked.track.steps[-1], Reactions):
        raise Refused("Voting has not opened yet: play is paused for reactions.")
    outcome = str(seat) if names.words(outcome) in (("me",), ("myself",)) else outcome
    if answers.prompt_of(game, asked).topic == "tie":
        answers.answer_typed(game, seat, {"tie": outcome})
        return
    game.room.plans.get(asked.track.serial, {}).pop(seat, None)
    answers.answer_typed(game, seat, {"extra": BACK.id, "votes": BACK.id})
    answers.answer_typed(game, seat, {"outcome": "abstain" if votes == 0 else outcome})
    if extra:
        _add_extra(game, seat, extra)
    if votes and (counting := answers.on_topic(game, seat, "votes")):
        answers.answer(game, seat, counting.id, voting.picks_for(answers.prompt_of(game, counting), votes))
    answers.answer_typed(game, seat, {CAST: CAST})


def _add_extra(game: Game, seat: Seat, extra: int) -> None:
    """A table's are taken on the player's word. In a full game they are bought, or else come from cards."""
    if barred := motion.MAY_ADD_VOTES.forbidden_by(game, seat):
        raise Refused(f"{barred} forbids extra votes.")
    rate = 1 if game.companion else motion.VOTES_A_GOOD(game, seat)
    held = [each.id for each in abilities.asides(game, seat, counting.BALLOT)] if not rate or extra % rate else []
    for boosts in (way for number in range(len(held)) for way in combinations(held, number + 1)):
        if sum(voting.BOOSTS[id] for id in boosts) == extra:
            for id in boosts:
                answers.answer_typed(game, seat, {"votes": id})
            return
    if not rate and held:
        raise Refused(f"Your cards cannot add exactly {count(extra, 'vote')}.")
    if not rate:
        raise Refused("None of your cards sells extra votes. `/edit bonus` adds any that I have missed.")
    if extra % rate:
        raise Refused(f"Each trade good buys {rate} votes, so you cannot add exactly {extra}.")
    answers.answer_typed(game, seat, {"votes": "extra", "extra": str(extra // rate)})


def _why_no_ballot(game: Game, seat: Seat) -> str:
    under_vote = motion.current(game)
    if under_vote is None or under_vote.counted:
        return "No vote is open." + " `/agenda reveal` starts one." * game.companion
    if reason := motion.MAY_VOTE.forbidden_by(game, seat):
        return f"You cannot vote on this agenda ({reason})."
    return "You have already voted." if seat in under_vote.ballots else "It is not your turn to vote yet."


def bar_voter(game: Game, seat: Seat, barred: Seat) -> None:
    steps: Steps = [ChooseAction(seat, revealing.MENU, revealing.table.face, "No vote is open.")]
    begin(game, seat, steps, action=f"{revealing.table.face}/bar", player=str(barred))


def discard_agenda(game: Game, seat: Seat) -> None:
    steps: Steps = [ChooseAction(seat, revealing.MENU, revealing.table.face, "No vote is open.")]
    begin(game, seat, steps, action=f"{revealing.table.face}/discard", confirm="yes")


def hush(game: Game, person: int) -> None:
    """Remind someone who talks during a silence. Refused if they may talk, or have been reminded this agenda."""
    mark = game.recall(sitting.Sitting).mark
    reason = sitting.MAY_TALK.forbidden_by(game, game.seat_of(person))
    if game.stage is not Stage.PLAYING or reason is None or game.room.hushed.get(person) == mark:
        raise Refused("No reminder is due.")
    game.room.hushed = {other: at for other, at in game.room.hushed.items() if at == mark} | {person: mark}
    game.move.replies.append(f"🤫 {reason}: only the speaker may talk now. Declaring a card or an ability is fine.")


def is_silent(game: Game) -> bool:
    return game.stage is Stage.PLAYING and not sitting.MAY_TALK(game, None)
