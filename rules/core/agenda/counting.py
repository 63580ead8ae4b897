"""Counting the votes, and the speaker's say."""

from collections import Counter

from rules.core import goods
from rules.core.agenda import motion as motions
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import FIXED_VOTES, MAY_VOTE, VOTES_FIRST, Ballot, Motion
from rules.core.agenda.sitting import Sitting, is_sitting
from rules.core.goods import GOODS, Payment
from rules.engine import dice
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Ask, Step, Steps
from rules.engine.words import count, plain


def voters(game: Game) -> list[Seat]:
    """Those who may vote, in order: from the speaker's left, so that the speaker is last."""
    speaker, *others = game.clockwise(game.speaker)
    able = [seat for seat in (*others, speaker) if MAY_VOTE(game, seat)]
    return sorted(able, key=lambda seat: not VOTES_FIRST(game, seat))


def describe(ballot: Ballot) -> str:
    return f"**{plain(ballot.label)}**, {count(ballot.total, 'vote')}" if ballot.outcome else "abstain"


def pay_for(seat: Seat, ballot: Ballot) -> Steps:
    return [Payment(seat, [GOODS] * ballot.goods, "extra votes")] if ballot.goods else []


def _tally(game: Game, motion: Motion) -> Counter[str]:
    tally = Counter[str]()
    for seat, ballot in motion.ballots.items():
        if ballot.outcome and MAY_VOTE(game, seat):
            tally[ballot.outcome] += ballot.total
    return tally


def _labels(game: Game, motion: Motion) -> dict[str, str]:
    voted = {ballot.outcome: ballot.label for ballot in motion.ballots.values()}
    return voted | {option.id: option.label for option in motions.outcomes(game, motion)}


def totals(game: Game, motion: Motion) -> str:
    """In an order that does not depend on who voted for what."""
    tally, labels = _tally(game, motion), _labels(game, motion)
    if motion.agenda.elects == "for-against" and tally:
        return f"For **{tally[motions.FOR]}**, Against **{tally[motions.AGAINST]}**"
    ranked = sorted(tally, key=lambda outcome: (-tally[outcome], labels[outcome]))
    return ", ".join(f"{plain(labels[outcome])} **{tally[outcome]}**" for outcome in ranked)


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
            game.memory(Sitting).planets += unturned
            spent = game.memory(Sitting).spent
            for seat, ballot in motion.ballots.items():
                spent[seat] = spent.get(seat, 0) + (0 if FIXED_VOTES(game, seat) else ballot.votes)
        if motion.secret:
            game.expose("the totals of a secret vote")
        game.tell(f"📊 Votes on **{motion.name}**: {totals(game, motion) or 'none were cast'}.")
        assert game.speaker is not None
        if motion.secret and motion.ballots:
            text = f"🔒 For the speaker's eyes only, the ballots on **{motion.name}**:{_ballots(game, motion)}"
            game.tell(text, game.speaker)
        tally = _tally(game, motion)
        sealed = [seat for seat in motion.ballots if motion.secret and not VOTES_FIRST(game, seat)]
        costs = [step for seat in sealed for step in pay_for(seat, motion.ballots[seat])]
        return [*costs, BreakTie(self.motion, sorted(o for o in tally if tally[o] == max(tally.values())))]


class BreakTie(Step, tag="break_tie"):
    """The speaker picks among the outcomes that are `level`, or among all if nobody voted."""

    doing = "decide the outcome"

    motion: int
    level: list[str]

    def run(self, game: Game) -> Steps | None:
        if len(self.level) != 1 or Motion.of(game, self.motion).held:
            return None
        return [Enact(self.motion, self.level[0], _labels(game, Motion.of(game, self.motion))[self.level[0]])]

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {} if game.speaker is None else {game.speaker: Ask.OPEN}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        motion = Motion.of(game, self.motion)
        labels = _labels(game, motion)
        if motion.held:
            text = f"The votes on **{motion.name}** are {totals(game, motion) or 'none'}. After any cards, what wins?"
            return Prompt(text, motions.outcomes(game, motion), "tie", suggested=self.level[:1], confirm=True)
        options = [Option(id, labels[id]) for id in self.level] or motions.outcomes(game, motion)
        why = "The vote is tied" if self.level else "Nobody voted"
        text = f"{why} on **{motion.name}**, so you decide as speaker.{_ballots(game, motion) if self.level else ''}"
        return Prompt(text, options, "tie", confirm=True)

    def skip(self, game: Game) -> Steps:
        """An agenda needs an outcome, so the dice stand in for the speaker."""
        assert game.speaker is not None
        options = [each for each in self.prompt(game, game.speaker).options if each.id in self.level or not self.level]
        option = dice.pick(game, options, "an outcome at random") if options[1:] else options[0]
        if options[1:]:
            game.tell("The dice decide in the speaker's place.")
        return [Enact(self.motion, option.id, option.label)]

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.tell(f"The speaker, {game.name(seat)}, decides.")
        return [Enact(self.motion, picks[0], _labels(game, Motion.of(game, self.motion))[picks[0]])]
