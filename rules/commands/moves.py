"""One move from end to end, as far as the rules go."""

from collections.abc import Callable

from rules.core import absence, points, undo
from rules.engine import clock, frames, orders, runner
from rules.engine.errors import Refused
from rules.engine.runner import Asked
from rules.engine.state import Game, Seat, Stage
from rules.engine.steps import Ask

Command = Callable[[Game], None]


class Play:
    """One move, on a game that the caller can throw away. If it leaves `game.move.rewind` set, pass that game on."""

    def __init__(self, game: Game, actor: Seat | None, now: int, command: Command, down: int = 0) -> None:
        """`down` is how many of the seconds since the last move the bot was not running."""
        self.game = game
        self.serial, self.ids = game.room.serials, game.ids
        self._table = game.table()
        self._asked = {(each.seat, each.track.serial) for each in runner.questions(game)}
        game.move.actor = actor
        clock.tick(game, now, down)
        if actor is not None:
            game.room.moves[actor] = game.room.moves.get(actor, 0) + 1
        command(game)
        was_silent = actor is not None and absence.is_silent(game, actor)  # a vote on their seat lapses
        if actor is not None and not game.move.anonymous:  # a silence that ended would show who was deciding
            absence.come_back(game, actor)
        game.move.recheck = game.move.recheck or bool(game.move.public)
        if was_silent or not runner.is_at_rest(game):
            runner.settle(game)

    def finish(self, earlier: Game | None = None) -> None:
        """`earlier` is the game as it was before the move to take back."""
        asides = list(self.game.room.asides)
        if earlier:
            self.game = undo.restore(self.game, earlier)
        elif self.game.room.asides and (self.game.move.public or self.game.move.seen) and self.stands:
            undo.drop_requests(self.game)
        if points.offer_win(self.game) or self.game.room.asides != asides:
            runner.settle(self.game)
        if self.game.move.news and self.game.stage is Stage.PLAYING:
            orders.review(self.game)
        clock.note_waits(self.game)

    @property
    def stands(self) -> bool:
        """Whether the move takes a place in the undo history. A private plan does not."""
        move = self.game.move
        return move.rewind is None and (bool(move.seen) or self.game.table() != self._table)

    @property
    def newly_asked(self) -> list[Asked]:
        """The questions that someone should be told of."""
        told = () if self.game.move.calls_again else self._asked
        fresh = (each for each in runner.questions(self.game) if (each.seat, each.track.serial) not in told)
        return [each for each in fresh if each.manner is not Ask.OFFER and frames.holds_up(each.track)]


def must_not_be_over(game: Game) -> None:
    if game.stage is Stage.ENDED:
        raise Refused("This game is over. `/game create` opens a new one.")


def seated(game: Game, person: int) -> Seat:
    """The person's seat in a game that is under way."""
    seat = game.seat_of(person)
    must_not_be_over(game)
    if seat is None:
        raise Refused("You are not playing in this game." + " `/game join` takes a seat." * (game.stage is Stage.LOBBY))
    if game.stage is Stage.LOBBY:
        raise Refused("The game has not started yet. Its creator starts it with **Start** or `/game start`.")
    if seat not in game.seating:
        raise Refused("You have been eliminated from this game.")
    if game.room.paused:
        raise Refused(absence.PAUSED)
    return seat


def player(game: Game, person: int | None, otherwise: Seat) -> Seat:
    """The seat of a person named in a command."""
    seat = otherwise if person is None else game.seat_of(person)
    if seat is None or seat not in game.seating:
        raise Refused("That member is not playing in this game.")
    return seat
