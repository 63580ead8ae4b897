"""Revealing an agenda, and what the table can do while it is under vote."""

from rules.core import phases
from rules.core.agenda import motion as motions
from rules.core.agenda import sitting
from rules.core.agenda.counting import voters
from rules.core.agenda.enacting import repeal
from rules.core.agenda.motion import FRAME, MAY_VOTE, SECRET_VOTE, SOLE_VOTER, VOTES_FIRST, Motion
from rules.core.agenda.sitting import Sitting
from rules.core.agenda.voting import Poll
from rules.core.decks import AGENDAS, Draw
from rules.core.edits.applying import CHANGED, DRAWS, Edit, ask_first, headline
from rules.core.edits.patch import Patch
from rules.engine import cards, frames
from rules.engine.abilities import Use
from rules.engine.frames import Enter
from rules.engine.hooks import CORE, Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import CardId, Game, Lasting, Phase, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps, give_up
from rules.engine.words import blockquote

MENU = "vote"

table = Rule.always("voting", "Voting")
barred = Rule(CORE, "barred", name="a bar on voting")
barred.forbids(MAY_VOTE, yours)


def reveal(seat: Seat, named: str | None, speaker: Seat | None, *, outside: bool) -> Steps:
    """`outside` is a vote that is no part of an agenda phase, such as Executive Order's."""
    return [Enter("agendas", [ConfirmSpeaker(seat, speaker), NextAgenda(seat, named, outside)], AGENDAS.name)]


class ConfirmSpeaker(Question, tag="confirm_speaker"):
    """The token moves at the table without the bot being told, and the speaker sees secret ballots."""

    doing = "say who is speaker"
    anyone = True

    given: Seat | None = None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        seats = game.clockwise(game.speaker) if self.given is None else [self.given]
        text = "Who is the speaker now?" + (" They will see every ballot." if SECRET_VOTE(game, None) else "")
        suggested = [] if game.speaker is None else [str(game.speaker)]
        return Prompt(text, player_options(game, seats), "speaker", suggested=suggested)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.speaker = int(picks[0])  # announced with the agenda
        return []

    def skip(self, game: Game) -> Steps:
        game.speaker = self.seat if game.speaker is None else game.speaker
        return []


class NextAgenda(Step, tag="next_agenda"):
    seat: Seat
    named: str | None
    outside: bool

    def run(self, game: Game) -> Steps:
        draw = Draw(self.seat, AGENDAS.id, self.named).numbered(game)
        return [draw, Introduce(self.seat, self.outside, draw.id)]


class Introduce(Step, tag="introduce_agenda"):
    """Puts a card to the vote: the one just drawn, or `card`."""

    seat: Seat
    outside: bool
    draw: int = 0
    card: CardId | None = None

    def run(self, game: Game) -> Steps:
        card = self.card or Draw.of(game, self.draw).card
        if card is None or game.speaker is None:
            return []
        if not self.outside and not sitting.is_sitting(game):
            return [phases.BeginPhase(Phase.AGENDA), self]
        motion = Motion(card, card, SECRET_VOTE(game, None)).numbered(game)
        agenda = motion.agenda
        number = "Agenda" if self.outside else f"Agenda {game.recall(Sitting).resolved + 1}"
        game.tell(
            f"📜 {number}: **{agenda.name}** ({'law' if agenda.law else 'directive'}, "
            f"{motions.ELECTS[agenda.elects]}){blockquote(agenda.summary)}\n"
            f"The speaker is {game.name(motions.chair(game))}.",
            menu=MENU,
        )
        return [Enter(FRAME, [motion, OpenVote(motion.id)]), Conclude(self.seat, self.outside, motion.id)]


@table.on(Timing.BEFORE, Motion)
def discard_if_pointless(game: Game, source: Source, motion: Motion) -> None:
    if motion.agenda.elects != "covert" and all(option.why_not for option in motions.outcomes(game, motion)):
        motion.cancelled = True
        game.tell(f"There is nothing to elect, so {motion.name} is discarded for another agenda.")


class OpenVote(Record, tag="open_vote"):
    """The cards that answer an agenda's reveal have been played, and players are about to vote."""

    motion: int

    def describe(self, game: Game) -> str:
        return f"The vote on **{Motion.of(game, self.motion).name}** is about to open."

    def run(self, game: Game) -> Steps:
        return [] if Motion.of(game, self.motion).cancelled else super().run(game)

    def apply(self, game: Game) -> Steps:
        for seat in game.seating if SOLE_VOTER(game, None) is None else ():
            if reason := MAY_VOTE.forbidden_by(game, seat):
                game.tell(f"{game.name(seat)} cannot vote ({reason}).")
        if any(player.faction is None for player in game.players.values()) and not game.recall(Sitting).resolved:
            game.tell("-# Does your faction change how you vote? Tell me which it is with `/game join faction:`.")
        return [Poll(self.motion)]


class Conclude(Step, tag="conclude_agenda"):
    seat: Seat
    outside: bool
    motion: int

    def run(self, game: Game) -> Steps:
        motion = Motion.of(game, self.motion)
        for id in (motion.card, motion.text):
            if id in game.cards and game.cards[id].zone is Zone.DRAWN:
                cards.put(game, id, Zone.DISCARD)
        if motion.outcome is None and any(law.id == motion.card for law in motions.laws(game)):
            repeal(game, motion.card)  # it was put to the vote again, and discarded
        if motion.again:
            return [Introduce(self.seat, self.outside, card=motion.again)]
        if not self.outside:
            game.memory(Sitting).mark = game.new_id()
        if motion.cancelled:
            return [NextAgenda(self.seat, None, self.outside)]
        if self.outside:
            return []
        phase = game.memory(Sitting)
        phase.resolved += 1
        if phase.resolved >= sitting.AGENDAS_A_PHASE:
            return [sitting.Adjourn()]
        if not game.companion:
            return [NextAgenda(self.seat, None, False)]
        game.tell("-# `/agenda reveal` brings the second agenda.")
        return []


def end_vote(game: Game, then: Steps) -> None:
    """Stop the vote that is under way. Ballots cast in secret are never seen."""
    frame = frames.find(game, FRAME)
    assert frame
    frames.cut_short(game, frame, then)


def under_vote(game: Game) -> Motion:
    motion = motions.current(game)
    assert motion
    return motion


def is_open(game: Game, use: Use) -> bool:
    motion = motions.current(game)
    return bool(motion and not motion.counted)


def before_votes(game: Game, use: Use) -> bool:
    """Whether nobody's vote is known yet, apart from those who always vote first."""
    return is_open(game, use) and all(VOTES_FIRST(game, seat) for seat in under_vote(game).ballots)


def _barrable(game: Game, use: Use) -> Prompt:
    why = ", because of a card that was played?" if game.companion else "? This is an edit, made by hand."
    text = f"Who cannot vote on **{under_vote(game).name}**{why}"
    return Prompt(text, player_options(game, voters(game)), "player", confirm=True, nothing="Nobody can vote.")


def _bars(game: Game, seat: Seat) -> str:
    return f"bars {game.name(seat)} from voting on {under_vote(game).name}"


def _is_still_open(game: Game, id: int, card: CardId) -> bool:
    """A request outlasts an undo, after which another agenda may be given the same id."""
    motion = motions.current(game)
    return bool(motion and (motion.id, motion.card) == (id, card) and not motion.counted)


@table.action(
    "Bar a voter",
    "bar",
    bookkeeping=True,
    anytime=True,
    menu=MENU,
    when=is_open,
    targets=_barrable,
    says=lambda game, use: f"{_bars(game, int(use.target))}." if game.companion else "",
)
def bar(game: Game, use: Use) -> Steps:
    voter, motion = int(use.target), under_vote(game)
    if game.companion:
        game.lasting.append(Lasting(barred.face, voter, until=FRAME))
    elif motion.secret:
        why = "That could close a secret vote, and show its ballots."
        ask_first(
            game, use.seat, use.seat, _bars(game, voter), why, [BarByHand(use.seat, motion.id, motion.card, voter)]
        )
    else:
        return [BarByHand(use.seat, motion.id, motion.card, voter)]
    return []


class BarByHand(Step, tag="edit_bar_voter"):
    seat: Seat
    motion: int
    card: CardId
    voter: Seat

    def run(self, game: Game) -> Steps:
        if not _is_still_open(game, self.motion, self.card):
            return give_up(game, self.seat, CHANGED)
        patch = Patch(begun=[Lasting(barred.face, self.voter, until=FRAME)])
        return [Edit(self.seat, self.seat, _bars(game, self.voter), patch)]


def _discardable(game: Game, use: Use) -> Prompt:
    motion = under_vote(game)
    how, consent = (", as with Veto,", "") if game.companion else (" by hand,", " Another player must agree.")
    text = f"Discard **{motion.name}**{how} and reveal another? Votes on it are thrown away unseen.{consent}"
    return Prompt(text, [Option(str(motion.id), "Discard it", aliases=("yes",))], "confirm", confirm=True)


@table.action(
    "Discard the agenda",
    "discard",
    bookkeeping=True,
    anytime=True,
    menu=MENU,
    when=is_open,
    targets=_discardable,
    says=lambda game, use: f"discards **{under_vote(game).name}**." if game.companion else "",
)
def discard(game: Game, use: Use) -> None:
    if game.companion:
        _throw_out(game)
        return
    motion = under_vote(game)
    does = f"discards **{motion.name}** for another agenda"
    ask_first(game, use.seat, use.seat, does, DRAWS, [DiscardByHand(use.seat, motion.id, motion.card, does)])


def _throw_out(game: Game) -> None:
    under_vote(game).cancelled = True
    end_vote(game, [])


class DiscardByHand(Step, tag="edit_discard_agenda"):
    seat: Seat
    motion: int
    card: CardId
    does: str

    def run(self, game: Game) -> Steps:
        if not _is_still_open(game, self.motion, self.card):
            return give_up(game, self.seat, CHANGED)
        game.tell(headline(game, self.seat, self.seat, self.does))
        _throw_out(game)
        return []


@table.action(
    "Pause after the totals, for cards such as Bribery",
    "hold",
    menu=MENU,
    anytime=True,
    when=lambda game, use: game.companion and is_open(game, use) and not under_vote(game).held,
    says=lambda game, use: "asks for a pause after the totals. The speaker will then name the outcome.",
)
def hold(game: Game, use: Use) -> None:
    under_vote(game).held = True
