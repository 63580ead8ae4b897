"""Revealing, drawing and scoring objectives."""

from rules.commands.playing.common import maybe_card, only_at_a_table
from rules.core import decks, objectives
from rules.engine import answers
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.state import Game, Seat


def reveal_objective(game: Game, seat: Seat, objective: str | None = None) -> None:
    only_at_a_table(game, "I reveal objectives in the status phase, and `/edit objective` adds one by hand.")
    named = maybe_card(game, objective, decks.STAGE_1, decks.STAGE_2, what="public objective")
    if named and answers.on_topic(game, seat, "revealed"):
        answers.answer_typed(game, seat, {"revealed": named})
    else:
        begin(game, seat, [objectives.reveal_next(seat, named)])


def score_objective(game: Game, seat: Seat, objective: str) -> None:
    if game.companion:
        begin(game, seat, [objectives.ChooseObjective(seat)], objective=objective)
    elif answers.on_topic(game, seat, "objective"):
        answers.answer_typed(game, seat, {"objective": objective})
    else:
        raise Refused("You cannot score now. I will ask you when you can; `/objective list` shows your progress.")


def draw_secret(game: Game, seat: Seat) -> None:
    only_at_a_table(game, "I deal a secret objective when a card gives one, and `/edit card draw:` draws one by hand.")
    begin(game, seat, [objectives.DrawSecrets(seat)])
