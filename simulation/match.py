"""One simulated game, move by move. It is saved, loaded again and checked after each."""

import time
from collections.abc import Callable
from random import Random

from rules.commands import lobby, standing
from rules.commands.moves import Command, Play
from rules.core import views
from rules.engine import answers, frames, runner, snapshots
from rules.engine.errors import Refused
from rules.engine.move import Move
from rules.engine.prompts import Prompt
from rules.engine.runner import Asked
from rules.engine.state import Game, Seat, Stage
from rules.engine.steps import Ask
from simulation import initiatives, invariants, players
from simulation.invariants import Broken
from simulation.ordering import Orderer
from simulation.sight import Sight
from simulation.tally import Tally, holds_up_play

START = 1_800_000_000  # virtual time, in seconds
THINKING = range(1, 600)
MOST_MOVES = 30_000  # about ten times a long game
SLEEPS = 0.05  # through a sealed window
RECONSIDERS = 0.03  # a plan that is cast, or anything else that may be answered but need not be
TENDS_TO_OFFERS = 0.3
OUT_OF_TURN = 0.2  # how often the one who thinks of doing something is not the one who is asked
INTERRUPTS = 0.1  # with a command, in a companion game
LOOKS = 0.02


def _has_begun(asked: Asked) -> bool:
    """Whether this is a menu or a draft that the player opened, and that nothing has come of yet."""
    return asked.track.owner == asked.seat and not asked.track.committed


class Match:
    """`on_answer` is given the game after each answer, with the CPU seconds that the rules took over it."""

    checks_itself = True  # the invariants, and every new prompt

    def __init__(
        self, game: Game, seed: int, on_answer: Callable[[Game, float], None] | None = None, *, orders: bool = True
    ) -> None:
        self.game, self.tally = game, Tally()
        self.doing = "starting the game"  # for the report of a failure
        self._on_answer = on_answer
        self._chance = Random(f"players {seed}")
        self._orderer = Orderer(seed) if orders else None
        self._now = max(START, game.room.now)
        self._saved = snapshots.save(game)
        self._prompts: dict[tuple[Seat, int], Prompt] = {}

    def play(self) -> None:
        """To the end of the game. Any exception is a fault in the rules."""
        self.start()
        for _ in range(MOST_MOVES):
            if self.game.stage is Stage.ENDED:
                return
            self.step()
        raise Broken(f"the game has not ended after {MOST_MOVES} moves")

    def start(self) -> None:
        if self.game.stage is Stage.LOBBY:
            self._move(None, lobby.start)

    def step(self) -> None:
        """One answer, one command, or the passing of a deadline."""
        game, chance = self.game, self._chance
        asked, deadline = self._next_question(), runner.next_deadline(game)
        self._now += chance.choice(THINKING)
        if deadline and (asked is None or deadline <= self._now or self._sleeps(asked)):
            self._now, self.doing = max(self._now, deadline), "reaching a deadline"
            self._move(None, lambda game: None)
            return
        if game.companion and (asked is None or chance.random() < INTERRUPTS):
            seat = chance.choice(game.seating)
            self.doing = f"{game.label(seat)} giving a command"
            self._attempt(seat, initiatives.at_a_table(chance, game, seat))
            return
        assert asked, "the invariants have found a question or a deadline"
        if self._orderer and holds_up_play(asked) and (typed := self._orderer.think(game, asked.seat)):
            self.doing = f"{game.label(asked.seat)} giving the orders {typed}"
            self._attempt(asked.seat, lambda game: standing.give(game, asked.seat, typed))
            self._answer(answers.find(self.game, asked.seat, asked.id))
            return
        seat = chance.choice(game.seating) if chance.random() < OUT_OF_TURN else asked.seat
        if not _has_begun(asked) and (command := initiatives.think_of(chance, game, seat)):
            self.doing = f"{game.label(seat)} giving a command"
            self._attempt(seat, command)
        else:
            self._answer(asked)

    def _sleeps(self, asked: Asked) -> bool:
        return asked.manner is Ask.SEALED and self._chance.random() < SLEEPS

    def _next_question(self) -> Asked | None:
        """A player who is at the table finishes what they began, and answers all that they can before they leave."""
        every, chance = (
            [asked for asked in runner.questions(self.game) if asked.seat in self.game.seating],
            self._chance,
        )
        if begun := [asked for asked in every if _has_begun(asked)]:
            return begun[0]
        for manner, share in ((Ask.NOTICE, TENDS_TO_OFFERS), (Ask.OFFER, RECONSIDERS)):
            if (optional := [asked for asked in every if asked.manner is manner]) and chance.random() < share:
                return chance.choice(optional)
        awaited = [asked for asked in every if asked.manner.awaited]
        own = [asked for asked in awaited if asked.seat == self.tally.last]
        return chance.choice(own or awaited) if awaited else None

    def _prompt(self, asked: Asked) -> Prompt:
        if (asked.seat, asked.id) not in self._prompts:
            self.doing = f"asking {self.game.label(asked.seat)} at {type(asked.track.steps[-1]).__name__}"
            prompt = self._prompts[asked.seat, asked.id] = answers.prompt_of(self.game, asked)
            invariants.check_prompt(prompt)
        return self._prompts[asked.seat, asked.id]

    def _answer(self, asked: Asked) -> None:
        game, seat, prompt = self.game, asked.seat, self._prompt(asked)
        if self._chance.random() < LOOKS:
            self.doing = f"showing {game.label(seat)} the game and {prompt.text!r}"
            views.view(game, seat), views.question(game, asked), views.board(game)
        picks = players.choose(self._chance, prompt, Sight(game, seat))
        self.doing = f"{game.label(seat)} answering {picks} to {prompt.text!r}"
        self.tally.answered(seat, awaited=holds_up_play(asked))
        is_request = _has_begun(asked) and answers.CANCEL in prompt.exits
        try:
            seconds = self._move(seat, lambda game: answers.answer(game, seat, asked.id, picks))
        except Refused:
            # The last step of a command can be refused like the command itself. Any other answer that fits is legal.
            if not is_request:
                raise
            self.game = snapshots.load(self._saved)
            seconds = self._move(seat, lambda game: answers.answer(game, seat, asked.id, [answers.CANCEL.id]))
        if self._on_answer:
            self._on_answer(self.game, seconds)

    def _attempt(self, seat: Seat, command: Command) -> None:
        try:
            self._move(seat, command)
        except Refused:
            self.game = snapshots.load(self._saved)

    def _move(self, seat: Seat | None, command: Command) -> float:
        game = self.game
        if self.checks_itself and snapshots.save(game) != self._saved:
            raise Broken("loading the game, or only looking at it, has changed it")
        game.move = Move()
        # A frame that ends in this move, or a track that the end of the game clears, takes its records with it.
        tracks, earlier = game.all_tracks, list(frames.every(game))
        started = time.process_time()
        play = Play(game, seat, self._now, command)
        play.finish()
        _, fresh = play.stands, {(asked.seat, asked.id) for asked in play.newly_asked}
        seconds = time.process_time() - started
        later = (frame for track in (*tracks, *game.all_tracks) for frame in frames.on_track(track))
        self.tally.read({id(frame): frame for frame in (*earlier, *play.game.move.ended, *later)}.values())

        invariants.check_text(*(news.text for news in play.game.move.news), *play.game.move.replies)
        self._saved = snapshots.save(play.game)
        self.game, self._prompts = snapshots.load(self._saved), {}
        self.tally.look(self.game)
        if not self.checks_itself:
            return seconds
        invariants.check(self.game)
        for asked in runner.questions(self.game):
            if (asked.seat, asked.id) in fresh:
                self._prompt(asked)
        return seconds
