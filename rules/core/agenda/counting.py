"""Counting the votes, and the speaker's say."""

from collections import Counter

from rules.core import goods
from rules.core.agenda import motion as motions
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import (
    CHAIR,
    COUNTERCLOCKWISE,
    FIXED_VOTES,
    JOINT_VOTES,
    MAY_VOTE,
    VOTES_FIRST,
    VOTES_LAST,
    Ballot,
    Motion,
)
from rules.core.agenda.sitting import Sitting, is_sitting
from rules.core.goods import GOODS, Payment
from rules.engine import abilities, dice
from rules.engine.abilities import Pay
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Ask, Step, Steps
from rules.engine.words import count, plain

BALLOT = "ballot"  # the menu of abilities that add votes to their user's


def voting_order(game: Game) -> list[Seat]:
    """Everyone, from the speaker's left, so that the speaker is last."""
    speaker, *others = game.clockwise(CHAIR(game, None))
    seats = (*(reversed(others) if COUNTERCLOCKWISE(game, None) else others), speaker)
    return sorted(seats, key=lambda seat: 2 if VOTES_LAST(game, seat) else not VOTES_FIRST(game, seat))


def voters(game: Game) -> list[Seat]:
    return [seat for seat in voting_order(game) if MAY_VOTE(game, seat)]


def describe(ballot: Ballot) -> str:
    return f"**{plain(ballot.label)}**, {count(ballot.total, 'vote')}" if ballot.outcome else "abstain"


def pay_for(seat: Seat, ballot: Ballot) -> Steps:
    bought: Steps = [Payment(seat, [GOODS] * ballot.goods, "extra votes")] if ballot.goods else []
    return [*bought, *(Boost(seat, ability) for ability in ballot.boosts)]


class Boost(Step, tag="boost_ballot"):
    """Uses an ability that was put on a ballot, if the player still can."""

    seat: Seat
    ability: str

    def run(self, game: Game) -> Steps:
        listed = abilities.actions(game, self.seat, BALLOT)
        return [Pay(use) for each, use in listed if each.id == self.ability and not each.why_not(game, use)]


def add_votes(game: Game, seat: Seat, number: int) -> None:
    """To the outcome that the player has voted for, which a secret vote does not name."""
    motion = motions.current(game)
    if motion and motion.vote_of(seat):
        ballot = motion.ballots[seat]
        ballot.extra += number
        now = "" if motion.secret else f": {describe(ballot)}"
        game.tell(f"🗳️ {game.name(seat)} casts {count(number, 'more vote')}{now}.")


class SpeakerVoted(Record, tag="speaker_voted"):
    """The speaker's chance to vote has come and gone. In a secret vote, that is once the totals are out."""

    motion: int

    def describe(self, game: Game) -> str:
        motion = Motion.of(game, self.motion)
        return f"The votes on **{motion.name}** stand at: {totals(game, motion) or 'none'}."


def tally(game: Game, motion: Motion) -> Counter[str]:
    votes = Counter[str]()
    for seat, ballot in motion.ballots.items():
        if ballot.outcome and MAY_VOTE(game, seat):
            votes[ballot.outcome] += ballot.total
    for outcome, number in JOINT_VOTES(game, motion):
        votes[outcome] += number
    return votes


def _labels(game: Game, motion: Motion) -> dict[str, str]:
    voted = {ballot.outcome: ballot.label for ballot in motion.ballots.values()}
    return voted | {option.id: option.label for option in motions.outcomes(game, motion)}


def totals(game: Game, motion: Motion) -> str:
    """In an order that does not depend on who voted for what."""
    votes, labels = tally(game, motion), _labels(game, motion)
    if motion.agenda.elects == "for-against" and votes:
        return f"For **{votes[motions.FOR]}**, Against **{votes[motions.AGAINST]}**"
    ranked = sorted(votes, key=lambda outcome: (-votes[outcome], labels[outcome]))
    return ", ".join(f"{plain(labels[outcome])} **{votes[outcome]}**" for outcome in ranked)


def _ballots(game: Game, motion: Motion) -> str:
    return "".join(f"\n- {game.name(seat)}: {describe(ballot)}" for seat, ballot in motion.ballots.items())


class Count(Step, tag="count_votes"):
    motion: int

    def run(self, game: Game) -> Steps:
        motion = Motion.of(game, self.motion)
        motion.ballots = {seat: motion.ballots.get(seat, Ballot()) for seat in voters(game)}
        motion.counted = True
        unturned = [planet for ballot in motion.ballots.values() for planet in ballot.planets]
        for planet in () if is_sitting(game) else unturned:
            goods.turn(game, planet, exhausted=True)
        if is_sitting(game):
            game.memory(goods.Unseen).spent += unturned
            spent = game.memory(Sitting).spent
            for seat, ballot in motion.ballots.items():
                spent[seat] = spent.get(seat, 0) + (0 if FIXED_VOTES(game, seat) else ballot.votes)
        if motion.secret:
            game.expose("the totals of a secret vote")
        sealed = [seat for seat in motion.ballots if motion.secret and not VOTES_FIRST(game, seat)]
        return [*(step for seat in sealed for step in pay_for(seat, motion.ballots[seat])), ReadTotals(self.motion)]


class ReadTotals(Step, tag="read_totals"):
    motion: int

    def run(self, game: Game) -> Steps:
        motion = Motion.of(game, self.motion)
        for change in () if motion.secret else JOINT_VOTES.working(game, motion):
            for outcome, number in change.amount:
                game.tell(
                    f"**{change.by}** adds {count(number, 'vote')} to **{plain(_labels(game, motion)[outcome])}**."
                )
        game.tell(f"📊 Votes on **{motion.name}**: {totals(game, motion) or 'none were cast'}.")
        if motion.secret and motion.ballots:
            text = f"🔒 For the speaker's eyes only, the ballots on **{motion.name}**:{_ballots(game, motion)}"
            game.tell(text, motions.chair(game))
        return [*[SpeakerVoted(self.motion)] * motion.secret, BreakTie(self.motion)]


class BreakTie(Step, tag="break_tie"):
    """The speaker picks among the outcomes that are level, or among all if nobody voted."""

    doing = "decide the outcome"

    motion: int

    def _level(self, game: Game) -> list[str]:
        votes = tally(game, Motion.of(game, self.motion))
        return sorted(outcome for outcome in votes if votes[outcome] == max(votes.values()))

    def run(self, game: Game) -> Steps | None:
        level = self._level(game)
        if len(level) != 1 or Motion.of(game, self.motion).held:
            return None
        return [Enact(self.motion, level[0], _labels(game, Motion.of(game, self.motion))[level[0]])]

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {motions.chair(game): Ask.OPEN}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        motion = Motion.of(game, self.motion)
        labels, level = _labels(game, motion), self._level(game)
        if motion.held:
            text = f"The votes on **{motion.name}** are {totals(game, motion) or 'none'}. After any cards, what wins?"
            return Prompt(text, motions.outcomes(game, motion), "tie", suggested=level[:1], confirm=True)
        options = [Option(id, labels[id]) for id in level] or motions.outcomes(game, motion)
        why = "The vote is tied" if level else "Nobody voted"
        text = f"{why} on **{motion.name}**, so you decide as speaker.{_ballots(game, motion) if level else ''}"
        return Prompt(text, options, "tie", confirm=True)

    def skip(self, game: Game) -> Steps:
        """An agenda needs an outcome, so the dice stand in for the speaker."""
        level = self._level(game)
        options = [each for each in self.prompt(game, motions.chair(game)).options if each.id in level or not level]
        option = dice.pick(game, options, "an outcome at random") if options[1:] else options[0]
        if options[1:]:
            game.tell("The dice decide in the speaker's place.")
        return [Enact(self.motion, option.id, option.label)]

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.tell(f"The speaker, {game.name(seat)}, decides.")
        return [Enact(self.motion, picks[0], _labels(game, Motion.of(game, self.motion))[picks[0]])]
