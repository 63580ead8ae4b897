"""Agendas in a `Board`, without the voting."""

from rules.core.agenda import motion as motions
from rules.core.agenda import revealing
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import Ballot
from rules.core.decks import AGENDAS
from rules.engine import answers, cards, names
from rules.engine.frames import PLAY, Enter
from rules.engine.state import Zone


def stack(board, *agendas):
    """Put these on top of the deck, the first uppermost."""
    for id in reversed(agendas):
        assert f"agendas:{id}" in AGENDAS.cards(board.game), f"{id} is not in this game's sets"
        cards.put(board.game, f"agendas:{id}", Zone.TOP)


def call_vote(game, seat):
    """A command that opens a vote in the middle of a turn, as a card would. It spares playing a round."""
    steps = revealing.reveal(seat, None, game.speaker, outside=True)
    answers.begin(game, seat, steps if game.companion else [Enter("interruption", steps, PLAY)])


def reveal(board, agenda):
    """Call a vote in the middle of a turn, and stop at the first ballot."""
    stack(board, agenda)
    board.players[0].does(call_vote)
    board.play_until("outcome")


def agenda_phase(board, *agendas):
    """End the round's action phase, and stop at the first ballot."""
    board.game.custodians = False
    stack(board, *agendas)
    board.end_action_phase()
    board.play_until("outcome")


def decide(board, outcome, **ballots):
    """End the open vote with an outcome, in words or as a player. `hacan="for"` is a ballot that exhausts nothing."""

    def end(game):
        motion = revealing.under_vote(game)
        labels = {option.id: option.label for option in motions.outcomes(game, motion) if not option.why_not}

        def read(said):
            known = {id: (label,) for id, label in labels.items()}
            id = names.find(said, known, "outcome") if isinstance(said, str) else str(said.seat)
            return id, labels[id]

        motion.ballots = {getattr(board, name).seat: Ballot(*read(said), 1) for name, said in ballots.items()}
        motion.counted = True
        revealing.end_vote(game, [Enact(motion.id, *read(outcome))])

    board.move(None, end)


def enact(board, agenda, outcome="for", **ballots):
    """`enact(board, "mutiny", "against", hacan="for")`. It stops at the next question."""
    reveal(board, agenda)
    decide(board, outcome, **ballots)


def next_round(board, topic="strategy"):
    """Play on from the action phase until someone is asked about `topic`."""
    board.end_action_phase()
    board.play_until(topic)
