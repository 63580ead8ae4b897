"""A simulated game, played once and kept move by move, so that making load costs next to nothing."""

from dataclasses import dataclass

from cogs import prompts
from cogs.controls import key
from referee import letters, log, mail
from rules.commands.moves import Command, Play
from rules.engine import answers, snapshots
from rules.engine.move import Move
from rules.engine.prompts import Prompt
from rules.engine.state import Picks, Seat
from simulation import setups
from simulation.match import Match
from simulation.setups import Request


@dataclass
class Recorded:
    before: bytes
    after: bytes
    seat: Seat | None
    person: int | None
    at: int
    command: Command
    entry: str
    letters: list[tuple[str, bytes]]
    stands: bool
    click: tuple[Seat, int, list[str]] | None  # of an answer: its seat, its prompt's id and the menu lines picked


class _Recorder(Match):
    """It leaves out the simulator's checks, which take most of its time."""

    moves: list[Recorded]

    def _move(self, seat: Seat | None, command: Command) -> float:
        clicks, answer = [], answers.answer

        def noting(game, seat, id, picks):
            if not game.move.rehearsal and (seat, id) in self._prompts:
                clicks.append((seat, id, _lines(self._prompts[seat, id], picks)))
            answer(game, seat, id, picks)

        self.game.move = Move()
        answers.answer = noting
        try:
            play = Play(self.game, seat, self._now, command)
        finally:
            answers.answer = answer
        play.finish()
        game, before = play.game, self._saved
        self._saved = snapshots.save(game)
        self.moves.append(
            Recorded(
                before,
                self._saved,
                seat,
                None if seat is None else game.room.people[seat].id,
                self._now,
                command,
                log.write(game, play.serial),
                [(lane, letters.encode(letter)) for lane, letter in mail.write(play, 0)],
                play.stands,
                clicks[0] if clicks and " answering " in self.doing and clicks[0][2] else None,
            )
        )
        self.game, self._prompts = snapshots.load(self._saved), {}
        return 0


def _lines(prompt: Prompt, picks: Picks) -> list[str]:
    whole = [line.value for line in prompts.lines(prompt) if list(line.picks) == picks]
    return whole[:1] or [key(pick) for pick in picks]


def record(seed: int) -> list[Recorded]:
    """A whole six-player game with every set."""
    match = _Recorder(setups.open_lobby(Request(players=6, sets="all"), seed), seed)
    match.moves = []
    match.play()
    return match.moves


def stretches(moves: list[Recorded], number: int, length: int) -> list[int]:
    """Where to begin, spread over the game, so that the next `length` moves are all clicks."""
    starts = [at for at in range(len(moves) - length) if all(move.click for move in moves[at : at + length])]
    if not starts:
        raise SystemExit(f"The recorded game never has {length} clicks in a row. Play more games, or for less time.")
    return [starts[len(starts) * each // number] for each in range(number)]
