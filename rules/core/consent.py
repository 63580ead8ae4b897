"""Asking the other players before something that would take back their choices or show a secret."""

from rules.engine import runner
from rules.engine.errors import Refused
from rules.engine.prompts import Option, Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Ask, Step, Steps
from rules.engine.words import listed

PATIENCE = 24 * 60 * 60  # seconds, after which a majority stands in for anyone silent


class Consent(Step, tag="consent"):
    """Needs everyone in `needed` and at least one other player. One refusal ends it."""

    doing = "agree or refuse"

    seat: Seat
    request: str  # public; it follows "asks to"
    then: list[AnyStep]
    needed: list[Seat]
    since: int
    agreed: list[Seat] = []

    def run(self, game: Game) -> Steps | None:
        majority = 2 * (len(self.agreed) + 1) > len(game.seating) and game.room.now >= self.since + PATIENCE
        if self.agreed and (majority or set(self.needed) <= set(self.agreed)):
            game.tell(f"{listed(game.name(seat) for seat in self.agreed)} agreed.")
            return self.then
        return None

    def deadline(self, game: Game) -> int | None:
        return self.since + PATIENCE if game.room.now < self.since + PATIENCE else None

    def asks(self, game: Game) -> dict[Seat, Ask]:
        others = (seat for seat in game.seating if seat != self.seat and seat not in self.agreed)
        asked = {seat: Ask.OPEN if seat in self.needed or not self.needed else Ask.OFFER for seat in others}
        return asked | {self.seat: Ask.OFFER}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if seat == self.seat:
            return Prompt(f"You have asked to {self.request}", [], exits=[Option("no", "Withdraw the request")])
        text = f"{game.name(self.seat)} asks to {self.request}\nDo you agree?"
        return Prompt(text, [Option("yes", "Agree"), Option("no", "Refuse")], "consent")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps | None:
        if picks == ["yes"]:
            self.agreed.append(seat)
            game.reply(seat, "You agree.")
            return None
        whose = "withdraws their" if seat == self.seat else f"refuses {game.name(self.seat)}'s"
        game.tell(f"{game.name(seat)} {whose} request, so nothing changes.")
        return []


def ask(game: Game, seat: Seat, request: str, then: Steps, needed: list[Seat] | None = None) -> None:
    if any(isinstance(step, Consent) and step.seat == seat for _, step in runner.waiting(game)):
        raise Refused("You already have a request open. Wait for its answer, or withdraw it with `/todo`.")
    who = listed(game.name(other) for other in needed or ()) or "One other player"
    game.tell(f"✋ {game.name(seat)} asks to {request}\n{who} must agree; after 24 hours a majority is enough.")
    step = Consent(seat, request, then, needed or [], game.room.now)
    game.move.origin = runner.open_track(game, None, [step], aside=True)
