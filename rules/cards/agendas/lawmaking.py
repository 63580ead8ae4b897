"""Agendas about laws, and about how a vote is held."""

from rules.cards.agendas.outcomes import AgendaRule, each_player, elected, enacts, exhaust_next_round, left_to_table
from rules.core import action_cards, phases
from rules.core.agenda import motion as motions
from rules.core.agenda import revealing
from rules.core.agenda.enacting import Enact, repeal
from rules.core.agenda.motion import KIND, MAY_VOTE, Motion
from rules.core.agenda.revealing import OpenVote
from rules.core.agenda.sitting import UNTIL_ADJOURNED
from rules.core.decks import AGENDAS, Draw
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Zone
from rules.engine.steps import Step, Steps
from rules.engine.words import blockquote

enacts("judicial-abolishment")(lambda game, enact: repeal(game, enact.outcome))


@enacts("miscount-disclosed")
def miscount_disclosed(game: Game, enact: Enact) -> None:
    if enact.outcome not in game.cards:  # a law at the table that the bot had not been told of
        cards.put(game, enact.outcome, Zone.PLAY)
    Motion.of(game, enact.motion).again = enact.outcome


constitution = AgendaRule("new-constitution")


@constitution.itself(Timing.WHEN, Motion)
def needs_a_law(game: Game, motion: Motion) -> None:
    if AGENDAS.is_bots(game) and not motions.laws(game):
        motion.cancelled = True
        game.tell("No law is in play, so it is discarded for another agenda.")


@constitution.on_for
def repeal_everything(game: Game, enact: Enact) -> None:
    for law in motions.laws(game):
        repeal(game, law.id)
    if not left_to_table(game, "Exhaust the home planets"):
        exhaust_next_round(game, enact, each_player(game), "home")


execution = AgendaRule("public-execution")
execution.forbids(MAY_VOTE, yours)


@execution.on_elected
def execute(game: Game, enact: Enact) -> Steps:
    seat = elected(enact)
    game.lasting.append(Lasting(execution.face, seat, until=UNTIL_ADJOURNED))
    if game.speaker == seat:
        phases.give_speaker(game, game.clockwise(seat)[1])
    return [] if left_to_table(game, "They discard their action cards") else action_cards.discard_hand(game, seat)


committee = AgendaRule("committee-formation")


def _electable(game: Game, use: Use) -> Prompt:
    text = "Discard Committee Formation to elect whom, with no vote?"
    return Prompt(text, player_options(game, game.seating), "player")


def _elects_a_player(game: Game, use: Use) -> bool:
    return revealing.before_votes(game, use) and revealing.under_vote(game).agenda.elects == "player"


def _appoint(game: Game, use: Use) -> Steps:
    repeal(game, committee.face)
    motion = revealing.under_vote(game)
    motion.ballots, motion.counted = {}, True
    return [Enact(motion.id, use.target, game.label(int(use.target)))]


@committee.reaction(
    Timing.BEFORE,
    OpenVote,
    committee.name,
    when=lambda game, use: not game.companion and _elects_a_player(game, use),
    targets=_electable,
)
def appoint(game: Game, use: Use) -> Steps:
    OpenVote.of(game, use.trigger).cancelled = True
    return _appoint(game, use)


@committee.action(
    "Use Committee Formation",
    menu=revealing.MENU,
    anytime=True,
    when=lambda game, use: game.companion and _elects_a_player(game, use),
    targets=_electable,
)
def appoint_at_a_table(game: Game, use: Use) -> None:
    revealing.end_vote(game, _appoint(game, use))


covert = Rule(KIND, "covert-legislation")


@covert.itself(Timing.BEFORE, Motion)
def draw_in_secret(game: Game, motion: Motion) -> Steps:
    draw = Draw(motions.chair(game), AGENDAS.id, hidden=True).numbered(game)
    return [draw, ReadOutcomes(motion.id, draw.id)]


class ReadOutcomes(Step, tag="read_covert_outcomes"):
    motion: int
    draw: int

    def run(self, game: Game) -> Steps:
        motion, draw = Motion.of(game, self.motion), Draw.of(game, self.draw)
        if draw.card is None:
            return []
        motion.text = draw.card
        agenda = motion.agenda
        lawless = agenda.face == constitution.face and AGENDAS.is_bots(game) and not motions.laws(game)
        if lawless or not any(not option.why_not for option in motions.outcomes(game, motion)):
            game.expose("a hidden agenda")
            game.tell(
                f"The hidden agenda was {agenda.name}, which cannot apply. Both are discarded for another agenda."
            )
            cards.put(game, draw.card, Zone.DISCARD)
            motion.text, motion.cancelled = motion.card, True
            return []
        game.cards[draw.card].frame = game.cards[motion.card].frame  # so that the two are discarded together
        game.tell(f"🔒 The hidden agenda is **{agenda.name}**.{blockquote(agenda.summary)}", draw.seat)
        game.tell(f"The speaker has read the hidden agenda. The vote is: {motions.ELECTS[agenda.elects]}.")
        return []
