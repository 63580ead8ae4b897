"""Casting and counting votes, in the open or by secret ballot."""

from collections import Counter

from rules.core import goods, planets
from rules.core.agenda import motion as motions
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import EXTRA_VOTES, FIXED_VOTES, MAY_VOTE, VOTES_FIRST, Ballot, Motion
from rules.core.agenda.sitting import Sitting, in_session
from rules.engine import dice
from rules.engine.plans import BACK, Together
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Ask, Question, Step, Steps
from rules.engine.words import blockquote, count, listed, plain

MOST_VOTES = 200
ABSTAIN = Option("abstain", "Abstain")


def voters(game: Game) -> list[Seat]:
    """Those who may vote, in order: from the speaker's left, so that the speaker is last."""
    speaker, *others = game.clockwise(game.speaker)
    able = [seat for seat in (*others, speaker) if MAY_VOTE(game, seat)]
    return sorted(able, key=lambda seat: not VOTES_FIRST(game, seat))


def describe(ballot: Ballot) -> str:
    return f"**{plain(ballot.label)}**, {count(ballot.total, 'vote')}" if ballot.outcome else "abstain"


def _spent(game: Game, seat: Seat) -> str:
    spent = game.recall(Sitting).spent.get(seat, 0)
    return f"\nYou have spent {count(spent, 'vote')} this phase, before this agenda." if in_session(game) else ""


class Poll(Step, tag="poll"):
    """Asks the next player who votes openly; then everyone else at once, if the vote is secret."""

    motion: int

    def run(self, game: Game) -> Steps:
        motion = Motion.of(game, self.motion)
        left = [seat for seat in voters(game) if seat not in motion.ballots]
        if not motions.outcomes(game, motion):
            return []
        if left and (not motion.secret or VOTES_FIRST(game, left[0])):
            return [ChooseOutcome(left[0], self.motion, openly=True), self]
        if left and game.speaker is not None:
            game.tell(
                f"🔒 The vote is secret. Ballots go by DM, or press **My move**. Only the speaker, "
                f"{game.name(game.speaker)}, will see them."
            )
        return [*([SecretBallots(self.motion)] if left else []), Count(self.motion)]


class SecretBallots(Together, tag="secret_ballots"):
    doing = "vote"
    manner = Ask.PRIVATE
    cast_label = "Cast my ballot"
    may_wait = False
    alone = True

    motion: int

    def seats(self, game: Game) -> list[Seat]:
        return [seat for seat in voters(game) if seat not in Motion.of(game, self.motion).ballots]

    def part(self, game: Game, seat: Seat) -> Steps:
        return [ChooseOutcome(seat, self.motion)]

    def summary(self, planned: Game, seat: Seat, cast: bool) -> str:
        motion = Motion.of(planned, self.motion)
        ballot = motion.ballots.get(seat, Ballot())
        extra = "".join(f" ({change.by} adds {change.amount})" for change in EXTRA_VOTES.working(planned, seat))
        line = f"on **{motion.name}**: {describe(ballot)}{extra if ballot.extra else ''}.{_spent(planned, seat)}"
        if cast:
            return f"✅ Your ballot is in, {line}\nYou may change it until the last ballot is in."
        return f"🗳️ Your ballot {line}\nIt does not count until you cast it."


class Voter(Question):
    doing = "vote"

    motion: int

    def run(self, game: Game) -> Steps | None:
        return super().run(game) if MAY_VOTE(game, self.seat) else []

    def skip(self, game: Game) -> Steps:
        Motion.of(game, self.motion).ballots[self.seat] = Ballot()
        return []

    def cast(self, game: Game, ballot: Ballot, openly: bool) -> Steps:
        Motion.of(game, self.motion).ballots[self.seat] = ballot
        if openly:
            for planet in ballot.planets:
                game.planets[planet].exhausted = True
            said = f"votes {describe(ballot)}" if ballot.outcome else "abstains"
            game.tell(f"🗳️ {game.name(self.seat)} {said}.")
        return []


class ChooseOutcome(Voter, tag="choose_outcome"):
    openly: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        motion = Motion.of(game, self.motion)
        shown = game.cards[motion.card].entry.summary
        so_far = _totals(game, motion)
        lines = [
            f"🗳️ **{motion.name}**: {motions.ELECTS[motion.agenda.elects]}{blockquote(shown)}{_spent(game, seat)}",
            *([f"Cast openly so far: {so_far}."] if self.openly and so_far else []),
            "You vote openly. For what?" if self.openly else "Only the speaker will see this ballot. Your vote?",
        ]
        if game.companion or FIXED_VOTES(game, seat) or voting_planets(game, seat):
            return Prompt("\n".join(lines), motions.outcomes(game, motion), "outcome", exits=[ABSTAIN])
        # Under a secret vote, only the player knows that they have nothing left.
        return Prompt(
            f"{lines[0]}\nYou have no influence left to vote with.", [ABSTAIN], "outcome", confirm=not self.openly
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [ABSTAIN.id]:
            return self.cast(game, Ballot(), self.openly)
        label = next(o.label for o in motions.outcomes(game, Motion.of(game, self.motion)) if o.id == picks[0])
        return [ChooseVotes(seat, self.motion, picks[0], label, self.openly)]


class ChooseVotes(Voter, tag="choose_votes"):
    """A number in a companion game, and planets in a full one."""

    outcome: str
    label: str
    openly: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        fixed, extra = FIXED_VOTES(game, seat), EXTRA_VOTES(game, seat)
        added = f" I add {extra} for {listed(c.by for c in EXTRA_VOTES.working(game, seat))}." if extra else ""
        choice = f"You vote **{plain(self.label)}**."
        exits = [] if fixed else [BACK]
        if fixed or game.companion:
            most = fixed or MOST_VOTES
            text = f"{choice} How many votes?{added}{_spent(game, seat)}"
            return Prompt(text, [Option("vote", "vote", most=most)], "votes", fixed or 1, most, exits=exits)
        options = voting_planets(game, seat)
        total, everything = sum(option.weight for option in options), [option.id for option in options]
        return Prompt(f"{choice} Which planets do you exhaust?{added}", options, "votes", 1, total, everything, exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return [ChooseOutcome(seat, self.motion, self.openly)]
        spent = {option.id: option.weight for option in voting_planets(game, seat) if option.id in picks}
        votes = sum(spent.values()) or len(picks)
        return self.cast(
            game, Ballot(self.outcome, self.label, votes, EXTRA_VOTES(game, seat), list(spent)), self.openly
        )


def voting_planets(game: Game, seat: Seat) -> list[Option]:
    unspent = (planet for planet in goods.ready_planets(game, seat) if planet.id not in game.recall(Sitting).planets)
    return [
        Option(planet.id, f"{name} ({influence})", weight=influence, aliases=(name,))
        for planet in unspent
        for name, influence in [(planets.name(game, planet), goods.worth(game, planet, "influence"))]
        if influence
    ]


def _tally(game: Game, motion: Motion) -> Counter[str]:
    tally = Counter[str]()
    for seat, ballot in motion.ballots.items():
        if ballot.outcome and MAY_VOTE(game, seat):
            tally[ballot.outcome] += ballot.total
    return tally


def _labels(game: Game, motion: Motion) -> dict[str, str]:
    voted = {ballot.outcome: ballot.label for ballot in motion.ballots.values()}
    return voted | {option.id: option.label for option in motions.outcomes(game, motion)}


def _totals(game: Game, motion: Motion) -> str:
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
        for planet in () if in_session(game) else unturned:
            game.planets[planet].exhausted = True
        if in_session(game):
            game.memory(Sitting).planets += unturned
            spent = game.memory(Sitting).spent
            for seat, ballot in motion.ballots.items():
                spent[seat] = spent.get(seat, 0) + (0 if FIXED_VOTES(game, seat) else ballot.votes)
        if motion.secret:
            game.expose("the totals of a secret vote")
        totals = _totals(game, motion)
        game.tell(f"📊 Votes on **{motion.name}**: {totals or 'none were cast'}.")
        assert game.speaker is not None
        if motion.secret and motion.ballots:
            text = f"🔒 For the speaker's eyes only, the ballots on **{motion.name}**:{_ballots(game, motion)}"
            game.tell(text, game.speaker)
        tally = _tally(game, motion)
        return [BreakTie(self.motion, sorted(o for o in tally if tally[o] == max(tally.values())))]


class BreakTie(Step, tag="break_tie"):
    """The speaker picks among the outcomes that are `level`, or among all if nobody voted."""

    doing = "break the tie"

    motion: int
    level: list[str]

    def run(self, game: Game) -> Steps | None:
        if len(self.level) != 1:
            return None
        return [Enact(self.motion, self.level[0], _labels(game, Motion.of(game, self.motion))[self.level[0]])]

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {} if game.speaker is None else {game.speaker: Ask.OPEN}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        motion = Motion.of(game, self.motion)
        labels = _labels(game, motion)
        options = [Option(id, labels[id]) for id in self.level] or motions.outcomes(game, motion)
        why = "The vote is tied" if self.level else "Nobody voted"
        text = f"{why} on **{motion.name}**, so you decide as speaker.{_ballots(game, motion) if self.level else ''}"
        return Prompt(text, options, "tie", confirm=True)

    def skip(self, game: Game) -> Steps:
        """An agenda needs an outcome, so the dice stand in for the speaker."""
        assert game.speaker is not None
        option = dice.pick(game, self.prompt(game, game.speaker).options, "an outcome at random")
        game.tell("The dice decide in the speaker's place.")
        return [Enact(self.motion, option.id, option.label)]

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.tell(f"The speaker, {game.name(seat)}, decides.")
        return [Enact(self.motion, picks[0], _labels(game, Motion.of(game, self.motion))[picks[0]])]
