"""Action cards that add votes, or change what comes of them."""

from rules.core import action_cards, facts, planets
from rules.core.action_cards import KIND
from rules.core.agenda import counting, voting
from rules.core.agenda.counting import SpeakerVoted
from rules.core.agenda.enacting import Election, Enact
from rules.core.agenda.motion import MAY_ADD_VOTES, MAY_VOTE, Motion, chair
from rules.core.agenda.sitting import is_sitting
from rules.core.effects import aims, targets
from rules.core.goods import GOODS, Payment, purse
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import count, plain

COUNCILOR_VOTES = 5


def _under_vote(game: Game, use: Use) -> Motion:
    return Motion.of(game, SpeakerVoted.of(game, use.trigger).motion)


def _might_have_voted(game: Game, motion: Motion, seat: Seat) -> list[str]:
    """The outcomes that a player may have voted for, as far as the table knows."""
    if not MAY_VOTE(game, seat):
        return []
    return list(counting.tally(game, motion) if motion.secret else filter(None, [motion.vote_of(seat)]))


bribery = Rule(KIND, "bribery")


def _could_sway(game: Game, motion: Motion, seat: Seat, outcome: str) -> bool:
    """The whole table waits for this window, so it opens only where a bribe could change the result."""
    held, votes = purse(game, seat), counting.tally(game, motion)
    if not (held and outcome and MAY_ADD_VOTES(game, seat)):
        return False
    if any(voter not in motion.ballots for voter in counting.voters(game)):
        return True
    return 0 <= max((votes[other] for other in votes if other != outcome), default=0) - votes[outcome] <= held


def _may_bribe(game: Game, use: Use) -> bool:
    motion = _under_vote(game, use)
    return any(_could_sway(game, motion, use.seat, each) for each in _might_have_voted(game, motion, use.seat))


def _bribes(game: Game, use: Use) -> Prompt:
    motion = _under_vote(game, use)
    if not _could_sway(game, motion, use.seat, motion.vote_of(use.seat)):
        return Prompt("", [])
    options = [
        Option(str(number), f"{bribery.name} for {count(number, 'trade good')}", aliases=(str(number),))
        for number in range(1, purse(game, use.seat) + 1)
    ]
    label = plain(motion.ballots[use.seat].label)
    return Prompt(f"With **{bribery.name}** each trade good that you spend is a vote for **{label}**.", options)


@action_cards.played(
    bribery,
    Timing.AFTER,
    SpeakerVoted,
    _may_bribe,
    _bribes,
    aim=lambda game, use: f" for {count(int(use.target), 'trade good')}",
    sealed=True,
)
def bribe(game: Game, use: Use) -> Steps:
    number, motion = min(int(use.target), purse(game, use.seat)), _under_vote(game, use)
    return [Payment(use.seat, [GOODS] * number, bribery.name), Sway(use.seat, motion.id, number)] if number else []


class Sway(Step, tag="sway_vote"):
    seat: Seat
    motion: int
    votes: int

    def run(self, game: Game) -> Steps:
        counting.add_votes(game, self.seat, self.votes)
        game.tell(f"📊 The votes now stand at: {counting.totals(game, Motion.of(game, self.motion))}.")
        return []


councilor = Rule(KIND, "distinguished-councilor")
voting.boost(
    councilor,
    COUNCILOR_VOTES,
    when=lambda game, use: not game.companion and not action_cards.is_over_limit(game, use.seat),
    pays=action_cards.discard_played,
    says=lambda game, use: f"plays **{councilor.name}**.",
)


def _speaker_may_answer(game: Game, use: Use) -> bool:
    """The speaker's own vote and the bribes share a window, so they can keep the card until they have seen one."""
    motion = _under_vote(game, use)
    if motion.secret or use.seat != chair(game) or not motion.vote_of(use.seat):
        return False
    records = frames.recorded_anywhere(game, Use)
    bribed = any(each.trigger == use.trigger and not each.cancelled for each in records)
    return bribed and MAY_ADD_VOTES(game, use.seat)


@action_cards.played(
    councilor,
    Timing.AFTER,
    SpeakerVoted,
    _speaker_may_answer,
    lambda game, use: f"add {COUNCILOR_VOTES} to your votes",
    sealed=True,
)
def answer_a_bribe(game: Game, use: Use) -> Steps:
    return [Sway(use.seat, _under_vote(game, use).id, COUNCILOR_VOTES)]


confusing, confounding = Rule(KIND, "confusing-legal-text"), Rule(KIND, "confounding-legal-text")


def _elected(game: Game, use: Use) -> Seat:
    return Election.of(game, use.trigger).elected(game)


def _stand_ins(game: Game, use: Use) -> Prompt:
    text = f"With **{confusing.name}** a player of your choice is elected in your place."
    return targets.named(confusing.name, targets.player(game, text, game.clockwise(use.seat)[1:], ""))


@action_cards.played(
    confusing,
    Timing.WHEN,
    Election,
    lambda game, use: _elected(game, use) == use.seat,
    _stand_ins,
    aim=aims.player,
    sealed=True,
)
@action_cards.played(
    confounding,
    Timing.WHEN,
    Election,
    lambda game, use: facts.is_opponent(game, use.seat, _elected(game, use)),
    lambda game, use: "make you the elected player",
    sealed=True,
)
def reelect(game: Game, use: Use) -> None:
    if (seat := int(use.target or use.seat)) in game.seating:
        Election.of(game, use.trigger).replace(game, seat)


plot = Rule(KIND, "deadly-plot")


def _backed_another(game: Game, use: Use, *, known: bool) -> bool:
    """With `known`, by what the table knows."""
    enact = Enact.of(game, use.trigger)
    motion = Motion.of(game, enact.motion)
    voted = _might_have_voted(game, motion, use.seat) if known else [motion.vote_of(use.seat)]
    return is_sitting(game) and bool({*voted, *motion.predicted_by(use.seat)} - {enact.outcome, ""})


def _offer_a_plot(game: Game, use: Use) -> str | Prompt:
    effect = "discard the agenda with no effect and no replacement, and exhaust all your planets"
    return effect if _backed_another(game, use, known=False) else Prompt("", [])


@action_cards.played(
    plot, Timing.BEFORE, Enact, lambda game, use: _backed_another(game, use, known=True), _offer_a_plot, sealed=True
)
def scuttle(game: Game, use: Use) -> None:
    enact = Enact.of(game, use.trigger)
    enact.cancelled = True
    for planet in planets.controlled(game, use.seat):
        planet.exhausted = True
    name = Motion.of(game, enact.motion).name
    game.tell(f"**{name}** is discarded with no effect, and {game.name(use.seat)} exhausts all their planets.")
