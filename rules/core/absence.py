"""Players who keep the game waiting: nudges, pauses, and the vote that gives a silent seat to someone else."""

from rules.engine import clock, frames, runner
from rules.engine.clock import HOUR
from rules.engine.errors import Refused
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Absence, Game, Picks, Seat, Stage
from rules.engine.steps import Ask, Step, Steps
from rules.engine.words import count, listed

SILENT_HOURS = 72
BETWEEN_NUDGES = HOUR
CARETAKER, REPLACEMENT = "caretaker", "replacement"
PAUSED = "This game is paused. Its creator, or a member with Manage Server, can `/game resume` it."


def of(game: Game, seat: Seat) -> Absence:
    """Only to read."""
    return game.room.absences.get(seat) or Absence()


def is_silent(game: Game, seat: Seat) -> bool:
    return of(game, seat).seconds >= SILENT_HOURS * HOUR


def vacant(game: Game) -> list[Seat]:
    return [seat for seat in game.seating if of(game, seat).vacant]


def come_back(game: Game, seat: Seat) -> None:
    absence = game.room.absences.pop(seat, Absence())
    if absence.caretaker or absence.vacant:
        game.tell(f"👋 {game.name(seat)} is back, and keeps their seat.")


def nudge(game: Game, by: Seat | None) -> str:
    """Mark whoever is awaited to be told, and give a reply. It and each refusal depend on public facts only."""
    room = game.room
    if room.nudged_at is not None and room.now < room.nudged_at + BETWEEN_NUDGES:
        again = game.when(room.nudged_at + BETWEEN_NUDGES, "R")
        raise Refused(f"This game was nudged less than an hour ago. It can be nudged again {again}.")
    named = [game.name(seat) for seat in clock.openly_awaited(game) if seat != by and not game.has_caretaker(seat)]
    if any(step.unnamed(game) for _, step in runner.waiting(game)):
        named.append("whoever is still deciding on a reaction")
    if not named:
        mine = by in clock.openly_awaited(game)
        raise Refused(f"The game is {'waiting only for you: see `/todo`' if mine else 'not waiting for anyone'}.")
    room.nudged_at = room.now
    for seat, waits in room.waits.items():
        for wait in waits.values() if seat != by else ():
            wait.nudged = True
    return f"🔔 I will nudge {listed(named)}, as soon as their quiet hours allow."


def propose(game: Game, seat: Seat, absent: Seat, to: str) -> None:
    name, absence = game.name(absent), of(game, absent)
    if absent == seat:
        raise Refused("You cannot vacate your own seat. The game's creator can hand it on with `/game replace`.")
    if not is_silent(game, absent):
        waited = count(absence.seconds // HOUR, "hour")
        raise Refused(f"Play has waited {waited} for {name} since they last acted, and it must be {SILENT_HOURS}.")
    if absence.caretaker if to == CARETAKER else absence.vacant:
        raise Refused(f"The seat of {name} {'has a caretaker' if to == CARETAKER else 'is open'} already.")
    if any(isinstance(step, Vacate) and step.absent == absent for _, step in runner.waiting(game)):
        raise Refused("There is already a vote on that seat. `/todo` opens it.")
    vote = Vacate(absent, to, [seat])
    game.tell(f"✋ {game.name(seat)} asks to {vote.motion(game)}. A majority of the others must agree.")
    game.move.origin = runner.open_track(game, None, [vote], aside=True)


class Vacate(Step, tag="vacate"):
    """Those who are silent themselves are not counted, or two absences could stop a game for good."""

    doing = "vote on a silent player's seat"

    absent: Seat
    to: str
    agreed: list[Seat]
    refused: list[Seat] = []

    def motion(self, game: Game) -> str:
        seat = f"the seat of {game.name(self.absent)}"
        return f"give {seat} to a caretaker" if self.to == CARETAKER else f"open {seat} to a replacement"

    def _undecided(self, game: Game) -> list[Seat]:
        return [s for s in game.seating if s not in (*self.agreed, *self.refused) and not is_silent(game, s)]

    def run(self, game: Game) -> Steps | None:
        if not is_silent(game, self.absent):
            game.tell(f"The seat of {game.name(self.absent)} is no longer silent, so the vote on it has lapsed.")
            return []
        lead, undecided = len(self.agreed) - len(self.refused), len(self._undecided(game))
        if lead > undecided:
            self._carry(game)
        elif lead + undecided <= 0:
            game.tell(f"There is no majority to {self.motion(game)}, so nothing changes.")
        else:
            return None
        return []

    def _carry(self, game: Game) -> None:
        absence, name = game.room.absences[self.absent], game.name(self.absent)
        if self.to == CARETAKER:
            absence.caretaker = True
            game.tell(f"🧹 A caretaker plays for {name} until they press **My move**.")
        else:
            absence.vacant = True
            game.tell(f"🪑 The seat of {name} is open: anyone can take it with `/game join`.")

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return dict.fromkeys(self._undecided(game), Ask.OPEN)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        then = (
            "It passes, abstains and takes the suggested hits until they return."
            if self.to == CARETAKER
            else "Whoever takes it first keeps it, cards and all."
        )
        text = f"{game.name(self.agreed[0])} asks to {self.motion(game)}. {then}\nDo you agree?"
        return Prompt(text, [Option("yes", "Agree"), Option("no", "Refuse")], "consent")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> None:
        (self.agreed if picks == ["yes"] else self.refused).append(seat)
        game.reply(seat, "You agree." if picks == ["yes"] else "You refuse.")


def lines(game: Game) -> list[str]:
    """What anyone may know of the game's clock and its absent players, for the status message."""
    if game.stage is not Stage.PLAYING:
        return []
    found = [f"⏸️ {PAUSED}"] * game.room.paused
    for track in () if game.room.paused else game.tracks:
        if frames.waiting_for(game, track) and (at := clock.deadline(game, track)):
            found.append(f"⏰ Deadline: {game.when(at)}")
    found += [f"🧹 A caretaker plays for {game.name(seat)}." for seat in game.seating if game.has_caretaker(seat)]
    found += [f"🪑 The seat of {game.name(seat)} is open: `/game join` takes it." for seat in vacant(game)]
    return list(dict.fromkeys(found))
