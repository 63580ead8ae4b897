"""Casting votes, in the open or by secret ballot."""

from dataclasses import replace
from typing import Unpack

from rules.core import goods
from rules.core.agenda import counting, predictions
from rules.core.agenda import motion as motions
from rules.core.agenda.counting import BALLOT, Count, SpeakerVoted, describe, voters
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import (
    EXTRA_VOTES,
    FIXED_VOTES,
    GOODS_ARE_VOTES,
    MAY_ADD_VOTES,
    MAY_VOTE,
    SECRET_VOTE,
    SOLE_VOTER,
    VOTES_A_GOOD,
    VOTES_A_PLANET,
    VOTES_FIRST,
    Ballot,
    Motion,
)
from rules.core.agenda.sitting import Sitting, is_sitting
from rules.engine import abilities
from rules.engine.abilities import ABILITIES, Use
from rules.engine.errors import Refused
from rules.engine.hooks import NAMES, Value
from rules.engine.plans import Together
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.rule import Rule, Terms
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Ask, Question, Step, Steps
from rules.engine.words import blockquote, count, listed, plain

MOST_VOTES = 200
ABSTAIN = Option("abstain", "Abstain")
EXTRA = Option("extra", "Add extra votes")
BUY = Option(EXTRA.id, "Buy votes with trade goods", aliases=("buy",))

BOUND_TO: Value[Seat, str] = Value(lambda game, seat: "")  # an outcome that the player must vote for
BOOSTS: dict[str, int] = {}  # the votes that each ability on the ballot adds


def boost(rule: Rule, votes: int, **terms: Unpack[Terms]) -> str:
    """Lists an ability on its holder's ballot, to be used as that is cast, or as it is counted. Gives its id."""

    def add(game: Game, use: Use) -> None:
        counting.add_votes(game, use.seat, votes)

    terms["menu"], terms["aside"] = BALLOT, True
    rule.action(f"Add {votes} with {rule.name}", "votes", **terms)(add)
    id = f"{rule.face}/votes"
    BOOSTS[id] = votes
    return id


def _boosted(boosts: list[str]) -> str:
    return listed(f"{BOOSTS[id]} with {NAMES[ABILITIES[id].face]}" for id in boosts)


def _spent(game: Game, seat: Seat) -> str:
    spent, shown = game.recall(Sitting).spent.get(seat, 0), is_sitting(game) and SECRET_VOTE(game, None)
    return f"\nYou have spent {count(spent, 'vote')} this phase, before this agenda." if shown else ""


class AboutToVote(Record, tag="about_to_vote"):
    seat: Seat
    motion: int

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} is about to vote on **{Motion.of(game, self.motion).name}**."


class Poll(Step, tag="poll"):
    """Asks the next player who votes openly; then everyone else at once, if the vote is secret."""

    motion: int

    def run(self, game: Game) -> Steps:
        motion = Motion.of(game, self.motion)
        left = [seat for seat in voters(game) if seat not in motion.ballots]
        if not motions.outcomes(game, motion):
            return []
        if (sole := SOLE_VOTER(game, None)) is not None:
            return [Dictate(sole, self.motion)]
        if not (motion.secret or motion.past_speaker) and _is_past_speaker(game, left):
            motion.past_speaker = True
            return [SpeakerVoted(self.motion), self]
        if left and (not motion.secret or VOTES_FIRST(game, left[0])):
            return [AboutToVote(left[0], self.motion), ChooseOutcome(left[0], self.motion, openly=True), self]
        if left:
            game.tell(
                f"🔒 The vote is secret. Ballots go by DM, or press **My move**. Only the speaker, "
                f"{game.name(motions.chair(game))}, will see them."
            )
        called = (AboutToVote(seat, self.motion) for seat in left)
        return [*called, *([SecretBallots(self.motion)] if left else []), Count(self.motion)]


def _is_past_speaker(game: Game, left: list[Seat]) -> bool:
    order, speaker = counting.voting_order(game), motions.chair(game)
    return not left or (speaker in order and order.index(left[0]) > order.index(speaker))


class Dictate(Question, tag="dictate_outcome"):
    doing = "decide the outcome"
    needed = True

    motion: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        motion = Motion.of(game, self.motion)
        prompt = Prompt(
            f"Yours is the only vote on **{motion.name}**. For what?", motions.outcomes(game, motion), "outcome"
        )
        prompt.suggested = [option.id for option in prompt.options[:1]]
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        motion = Motion.of(game, self.motion)
        label = next(option.label for option in motions.outcomes(game, motion) if option.id == picks[0])
        motion.ballots, motion.counted = {seat: Ballot(picks[0], label, 1)}, True
        return [Enact(self.motion, picks[0], label)]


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
        extra += f" (for {count(ballot.goods, 'trade good')}, paid at the tally)" * bool(ballot.goods)
        line = f"on **{motion.name}**: {describe(ballot)}{extra if ballot.extra else ''}."
        line += f" At the tally you add {_boosted(ballot.boosts)}." * bool(ballot.boosts) + _spent(planned, seat)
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
                goods.turn(game, planet, exhausted=True)
            said = f"votes {describe(ballot)}" if ballot.outcome else "abstains"
            game.tell(f"🗳️ {game.name(self.seat)} {said}.")
        return counting.pay_for(self.seat, ballot) if openly else []


class ChooseOutcome(Voter, tag="choose_outcome"):
    openly: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        motion = Motion.of(game, self.motion)
        shown = game.cards[motion.card].entry.summary
        so_far = counting.totals(game, motion)
        lines = [
            f"🗳️ **{motion.name}**: {motions.ELECTS[motion.agenda.elects]}{blockquote(shown)}{_spent(game, seat)}",
            *([f"🔮 {predictions.describe(game, motion)}."] if motion.predictions else []),
            *([f"Cast openly so far: {so_far}."] if self.openly and so_far else []),
            "You vote openly. For what?" if self.openly else "Only the speaker will see this ballot. Your vote?",
        ]
        if game.companion or FIXED_VOTES(game, seat) or voting_planets(game, seat):
            options, bound = motions.outcomes(game, motion), BOUND_TO(game, seat)
            only = [each for each in options if each.id == bound and not each.why_not]
            return Prompt("\n".join(lines), only or options, "outcome", exits=[ABSTAIN] * (not only))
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
    claimed: int = 0  # extra votes from cards at the table, or bought with trade goods
    goods: int = 0
    boosts: list[str] = []

    def _additions(self, game: Game, seat: Seat) -> list[Option]:
        if not MAY_ADD_VOTES(game, seat):
            return []
        cards = [
            replace(each, label=f"Leave out {name}" if each.id in self.boosts else each.label, aliases=(name,))
            for each in abilities.asides(game, seat, BALLOT)
            for name in [NAMES[ABILITIES[each.id].face]]
        ]
        if game.companion:
            return [*[EXTRA] * (not FIXED_VOTES(game, seat)), *cards]
        return [*[BUY] * bool(goods.purse(game, seat) and VOTES_A_GOOD(game, seat)), *cards]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        fixed, extra = FIXED_VOTES(game, seat), EXTRA_VOTES(game, seat)
        added = f" I add {extra} for {listed(c.by for c in EXTRA_VOTES.working(game, seat))}." if extra else ""
        choice = f"You vote **{plain(self.label)}**."
        for change in () if fixed else VOTES_A_PLANET.working(game, seat):
            added += (
                f" {'Count' if game.companion else 'I have counted'} {change.amount} more a planet for {change.by}."
            )
        paying = f"for {count(self.goods, 'trade good')}" if self.goods else "from cards"
        added += f" You add {self.claimed} {paying}." * bool(self.claimed)
        added += f" You add {_boosted(self.boosts)}." * bool(self.boosts)
        additions = self._additions(game, seat)
        exits = [*additions, BACK] if additions or not fixed else []
        if fixed or game.companion:
            most = fixed or MOST_VOTES
            text = f"{choice} How many votes?{added}{_spent(game, seat)}"
            vote = Option("vote", "vote", most=most, aliases=("votes",))
            return Prompt(text, [vote], "votes", fixed or 1, most, [vote.id] * (fixed or 0), exits)
        options = voting_planets(game, seat)
        total = sum(option.weight * option.most for option in options)
        everything = [option.id for option in options if option.id != goods.GOODS] or [goods.GOODS]
        return Prompt(f"{choice} Which planets do you exhaust?{added}", options, "votes", 1, total, everything, exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return [ChooseOutcome(seat, self.motion, self.openly)]
        if picks == [EXTRA.id]:
            return [(ClaimExtra if game.companion else BuyVotes)(seat, self.motion, self)]
        if picks[0] in BOOSTS:
            self.boosts = sorted({*self.boosts} ^ {picks[0]})
            return [self]
        spent = {option.id: option.weight for option in voting_planets(game, seat) if option.id in picks}
        paid = picks.count(goods.GOODS)
        spent.pop(goods.GOODS, None)
        votes = sum(spent.values()) + paid or len(picks)
        if self.goods + paid > goods.purse(game, seat):  # traded away meanwhile
            return [BuyVotes(seat, self.motion, self)]
        extra = EXTRA_VOTES(game, seat) + self.claimed
        ballot = Ballot(self.outcome, self.label, votes, extra, list(spent), self.goods + paid, self.boosts)
        return self.cast(game, ballot, self.openly)


class ClaimExtra(Voter, tag="claim_extra_votes"):
    """Votes that exhaust no planet are kept apart, so that they do not count as spent."""

    then: ChooseVotes

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text = "How many extra votes do your cards give you? Planets come next."
        return Prompt(
            text,
            [Option("vote", "extra vote", most=MOST_VOTES, aliases=("votes",))],
            "extra",
            1,
            MOST_VOTES,
            exits=[BACK],
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        self.then.claimed = picks.count("vote")
        return [self.then]


class BuyVotes(Voter, tag="buy_extra_votes"):
    then: ChooseVotes

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        rate, held = VOTES_A_GOOD(game, seat), goods.purse(game, seat)
        option = Option(goods.GOODS, "Trade good", most=held, weight=rate, aliases=("tg", "goods", "trade goods"))
        text = f"How many trade goods do you spend, for {count(rate, 'vote')} each? Planets come next."
        return Prompt(text, [option] * bool(held and rate), "extra", rate, held * rate, exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        self.then.goods = picks.count(goods.GOODS)
        self.then.claimed = self.then.goods * VOTES_A_GOOD(game, seat)
        return [self.then]


def voting_planets(game: Game, seat: Seat) -> list[Option]:
    bonus, held = VOTES_A_PLANET(game, seat), GOODS_ARE_VOTES(game, seat) and goods.purse(game, seat)
    return [
        Option(each.id, f"{each.name} ({votes})", weight=votes, aliases=(each.name,))
        for each in goods.ready_funds(game, seat, voting=True)
        if (votes := each.influence + bonus)
    ] + [Option(goods.GOODS, "Trade good", most=held, aliases=("tg", "tgs", "goods", "trade goods"))] * bool(held)


def picks_for(prompt: Prompt, votes: int) -> Picks:
    """The answer that casts exactly this many votes."""
    ways: dict[int, Picks] = {0: []}
    for option in prompt.options:
        for _ in range(option.most):
            ways = {total + option.weight: [*picks, option.id] for total, picks in ways.items() if total < votes} | ways
    if votes not in ways or votes < 1:
        raise Refused(f"You cannot cast exactly {votes}: you have {prompt.most}, and a planet gives all its influence.")
    return ways[votes]
