"""Orders to vote on the agenda that is revealed, or to abstain through an agenda phase."""

from msgspec.structs import replace

from rules.commands.standing import common
from rules.commands.standing.common import Page
from rules.core.agenda import motion as motions
from rules.core.agenda import voting
from rules.core.agenda.motion import Motion
from rules.core.agenda.voting import ABSTAIN, ChooseOutcome, ChooseVotes, SecretBallots
from rules.engine import cards, orders
from rules.engine.abilities import Use
from rules.engine.errors import Refused
from rules.engine.orders import Lapse, Order
from rules.engine.prompts import Option, Prompt
from rules.engine.state import CardId, Game, Phase, Picks, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import count, plain

ALWAYS = Option("abstain-all", "Abstain on every agenda", aliases=("abstain on all", "abstain all"))


class Vote(Order, tag="order_vote", frozen=True):
    """With no `votes`, every planet is exhausted."""

    motion: int
    card: CardId
    outcome: str
    label: str
    votes: int = 0

    def describe(self, game: Game) -> str:
        name = cards.entry_of(self.card).name
        if self.outcome == ABSTAIN.id:
            return f"Abstain on {name}"
        return f"On {name}, vote {plain(self.label)} with {count(self.votes, 'vote') if self.votes else 'all I have'}"

    def is_spent(self, game: Game) -> bool:
        motion = _open_to(game, self.seat)
        return motion is None or (motion.id, motion.card) != (self.motion, self.card)

    def startled(self, game: Game, record: Step) -> str | None:
        played = isinstance(record, Use) and record.seat != self.seat and record.card
        return f"{cards.entry_of(played).name} has been played" if played else None

    def concerns(self, game: Game, step: Step) -> bool:
        counts = isinstance(step, ChooseVotes) and step.outcome == self.outcome and not step.claimed
        return counts or isinstance(step, ChooseOutcome | SecretBallots)

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks | None:
        if isinstance(step, ChooseOutcome):
            return [self.outcome]
        if not isinstance(step, ChooseVotes):
            return None
        try:
            return voting.picks_for(prompt, self.votes) if self.votes else prompt.suggested or None
        except Refused:
            raise Lapse(f"your planets cannot cast exactly {self.votes}") from None


class Abstaining(Order, tag="order_abstain", frozen=True):
    round: int = 0

    @property
    def key(self) -> str:
        return Vote.__name__

    def describe(self, game: Game) -> str:
        return f"Abstain through the agenda phase of round {self.round}"

    def is_spent(self, game: Game) -> bool:
        return game.round > self.round

    def concerns(self, game: Game, step: Step) -> bool:
        asked = isinstance(step, ChooseOutcome | SecretBallots)
        return asked and (game.round, game.phase) == (self.round, Phase.AGENDA)

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks | None:
        if not isinstance(step, ChooseOutcome):
            return None
        motion = Motion.of(game, step.motion)
        # A secret ballot is planned before any other is played, so only open votes are seen here.
        for outcome in (ballot.outcome for ballot in motion.ballots.values() if step.openly or not motion.secret):
            if motion.agenda.elects == "player" and outcome == str(self.seat):
                raise Lapse("someone has voted to elect you")
            if outcome in game.planets and game.planets[outcome].controller == self.seat:
                raise Lapse("someone has voted to elect a planet of yours")
        return [ABSTAIN.id]


def _open_to(game: Game, seat: Seat) -> Motion | None:
    motion = motions.current(game)
    return motion if motion and not motion.counted and seat not in motion.ballots else None


def options(game: Game, seat: Seat | None) -> list[Option]:
    motion = None if seat is None else _open_to(game, seat)
    return [*([*motions.outcomes(game, motion), ABSTAIN] if motion else []), *[ALWAYS] * (not game.companion)]


def vote(game: Game, seat: Seat, pick: str, votes: int = 0) -> None:
    motion = _open_to(game, seat)
    if pick == ALWAYS.id or motion is None:
        orders.give(game, Abstaining(seat, common.next_round_with(game, Phase.AGENDA)))
    else:
        label = next(each.label for each in options(game, seat) if each.id == pick)
        orders.give(game, Vote(seat, motion.id, motion.card, pick, label, votes))


def vote_typed(game: Game, seat: Seat, typed: str, votes: int | None) -> None:
    prompt = Prompt("", options(game, seat))
    try:
        picks = prompt.read(typed)
    except Refused:
        if _open_to(game, seat):
            raise
        raise Refused("No agenda is waiting for your vote, so the only order that you can give is `abstain`.") from None
    if objection := prompt.objection(picks):
        raise Refused(objection)
    vote(game, seat, picks[0], votes or 0)


class VotePage(Page, tag="orders_vote"):
    title = "Vote"

    def why_not(self, game: Game) -> str | None:
        return None if options(game, self.seat) else "no agenda is waiting for your vote."

    def ask(self, game: Game) -> Prompt:
        motion = _open_to(game, self.seat)
        text = "No agenda is waiting for your vote. You can abstain through this round's agenda phase."
        if motion:
            text = f"Your vote on **{motion.name}**, when your turn comes. It lapses if someone plays a card first."
        return Prompt(text, options(game, self.seat), "order")

    def choose(self, game: Game, picks: Picks) -> Steps:
        vote(game, self.seat, picks[0])
        return [] if picks[0] in (ABSTAIN.id, ALWAYS.id) else [VotesPage(self.seat)]


class VotesPage(Page, tag="orders_vote_count"):
    def why_not(self, game: Game) -> str | None:
        return None if Vote.of(game, self.seat) and self.ask(game).options else "there is no number to choose."

    def ask(self, game: Game) -> Prompt:
        if game.companion:
            return Prompt(
                "With how many votes?", [Option("vote", "vote", most=voting.MOST_VOTES)], "order", 1, voting.MOST_VOTES
            )
        totals = {0}
        for planet in voting.voting_planets(game, self.seat):
            totals |= {total + planet.weight for total in totals}
        found = [Option(str(total), count(total, "vote")) for total in sorted(totals - {0}, reverse=True)]
        return Prompt("With how many votes? Unless you choose, I cast all that you have.", found, "order")

    def choose(self, game: Game, picks: Picks) -> Steps:
        if order := Vote.of(game, self.seat):
            orders.give(game, replace(order, votes=len(picks) if game.companion else int(picks[0])))
        return []
