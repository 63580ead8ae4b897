"""Agendas about laws, and about how a vote is held."""

from rules.cards.agendas.outcomes import enacts
from rules.core import phases
from rules.core.agenda import motion as motions
from rules.core.agenda import revealing
from rules.core.agenda.enacting import Enact, repeal
from rules.core.agenda.motion import FOR, KIND, MAY_VOTE, Motion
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


constitution = Rule(KIND, "new-constitution", by_hand="Exhausting home planets is by hand.")


@constitution.itself(Timing.WHEN, Motion)
def needs_a_law(game: Game, motion: Motion) -> None:
    if AGENDAS.is_bots(game) and not motions.laws(game):
        motion.cancelled = True
        game.tell("No law is in play, so it is discarded for another agenda.")


@constitution.itself(Timing.AFTER, Enact)
def repeal_everything(game: Game, enact: Enact) -> None:
    for law in motions.laws(game) if enact.outcome == FOR else ():
        repeal(game, law.id)


execution = Rule(KIND, "public-execution", by_hand="They discard their action cards by hand.")
execution.forbids(MAY_VOTE, yours)


@execution.itself(Timing.AFTER, Enact)
def execute(game: Game, enact: Enact) -> None:
    seat = int(enact.outcome)
    game.lasting.append(Lasting(execution.face, seat, until="phase"))
    if game.speaker == seat:
        phases.give_speaker(game, game.clockwise(seat)[1])


committee = Rule(KIND, "committee-formation")


def _electable(game: Game, use: Use) -> Prompt:
    text = "Discard Committee Formation to elect whom, with no vote?"
    return Prompt(text, player_options(game, game.seating), "player")


@committee.action(
    "Use Committee Formation",
    menu=revealing.MENU,
    anytime=True,
    when=lambda game, use: revealing.before_votes(game, use) and revealing.under_vote(game).agenda.elects == "player",
    targets=_electable,
)
def appoint(game: Game, use: Use) -> None:
    repeal(game, committee.face)
    motion = revealing.under_vote(game)
    motion.ballots = {}
    revealing.end_vote(game, [Enact(motion.id, use.target, game.label(int(use.target)))])


covert = Rule(KIND, "covert-legislation")


@covert.itself(Timing.AFTER, Motion)
def draw_in_secret(game: Game, motion: Motion) -> Steps:
    assert game.speaker is not None
    draw = Draw(game.speaker, AGENDAS.id, hidden=True).numbered(game)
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
            game.tell(f"The hidden agenda was {agenda.name}, which cannot apply. The speaker draws another.")
            cards.put(game, draw.card, Zone.DISCARD)
            motion.text = motion.card
            return draw_in_secret(game, motion) or []
        game.tell(f"🔒 The hidden agenda is **{agenda.name}**.{blockquote(agenda.summary)}", draw.seat)
        game.tell(f"The speaker has read the hidden agenda. The vote is: {motions.ELECTS[agenda.elects]}.")
        return []
