"""The victory point ledger, and the end of the game."""

from rules.core import facts, history
from rules.engine import order, runner
from rules.engine.hooks import Value
from rules.engine.pictures import Picture
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import CardId, Game, Memory, Picks, Points, Seat, Stage
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed

POINTS: Value[Seat, int] = Value(lambda game, seat: sum(line.amount for line in game.ledger if line.seat == seat))
WINNERS: Value[None, list[Seat]] = Value(
    lambda game, _: [seat for seat in game.seating if POINTS(game, seat) >= game.settings.points]
)
STANDING: Value[Seat, int] = Value(POINTS)  # what is compared when the game ends with nobody at the target
# Reaching the target only sets `Target.reached`, and the card that says so ends the game itself.
WIN_WAITS: Value[None, bool] = Value(lambda game, _: False)


class Target(Memory, tag="target_reached"):
    reached: bool = False  # it stays so if the points are lost again


class ImperialPoint(Record, tag="imperial_point"):
    """The point that Imperial gives for controlling Mecatol Rex."""

    seat: Seat

    def apply(self, game: Game) -> Steps:
        award(game, self.seat, 1, "Imperial")
        return []


def sources(game: Game, seat: Seat) -> list[tuple[str, int]]:
    """Where a player's points come from: the ledger, then whatever is worth points while it is held."""
    lines = [(line.reason, line.amount) for line in game.ledger if line.seat == seat]
    return lines + [(change.by, change.amount) for change in POINTS.working(game, seat)]


def add(game: Game, seat: Seat, amount: int, reason: str, objective: CardId | None = None) -> str:
    """Change a player's points, never to below 0. Gives the words for it, such as `+1 point, now 4`."""
    amount = max(amount, -POINTS(game, seat))
    if amount:
        game.ledger.append(Points(seat, amount, reason, objective))
        game.recheck()
    return f"{'−' if amount < 0 else '+'}{count(abs(amount), 'point')}, now {POINTS(game, seat)}"


def award(game: Game, seat: Seat, amount: int, reason: str) -> None:
    game.tell(f"{game.name(seat)}: {add(game, seat, amount, reason)} ({reason}).")


def close_round(game: Game) -> None:
    history.close_round(game, {seat: POINTS(game, seat) for seat in game.seating})


def chart(game: Game) -> Picture:
    return history.chart(game, {seat: sources(game, seat) for seat in game.seating})


def leading(game: Game, *, most: bool = True) -> list[Seat]:
    best = (max if most else min)(POINTS(game, seat) for seat in game.seating)
    return [seat for seat in game.seating if POINTS(game, seat) == best]


def best_placed(game: Game) -> list[Seat]:
    best = max(STANDING(game, seat) for seat in game.seating)
    return [seat for seat in game.seating if STANDING(game, seat) == best]


class Declined(Memory, tag="declined_wins"):
    """The total at which each player's win was put off, so that it is not offered again."""

    at: dict[Seat, int] = {}


def _unconfirmed(game: Game) -> list[Seat]:
    return [seat for seat in WINNERS(game, None) if game.recall(Declined).at.get(seat) != POINTS(game, seat)]


def offer_win(game: Game) -> bool:
    """A companion game's count may be wrong, so a win is confirmed and never imposed."""
    if not game.companion or game.stage is not Stage.PLAYING or WIN_WAITS(game, None):
        return False
    if any(isinstance(step, ConfirmWin) for _, step in runner.waiting(game)) or not (winners := _unconfirmed(game)):
        return False
    names = listed(game.name(seat) for seat in winners)
    game.tell(f"🏁 By my count {names} reached {game.settings.points} points. Any player can confirm the win.")
    runner.open_track(game, None, [ConfirmWin(winners[0])])
    return True


def _check_for_win(game: Game) -> None:
    if not (winners := WINNERS(game, None)):
        return
    if not WIN_WAITS(game, None):
        if not game.companion:
            end_game(game, facts.side(game, first_of(game, winners)))
    elif not game.recall(Target).reached:
        game.memory(Target).reached = True
        names, card = listed(game.name(seat) for seat in winners), WIN_WAITS.working(game, None)[-1].by
        game.tell(
            f"🏁 {names} reached {game.settings.points} points. Under {card}, the game ends with the status phase."
        )


def _keep_from_below_zero(game: Game) -> None:
    """A point may be lost from the ledger while it is held on a card, and then the card be lost too."""
    for seat in sorted({line.seat for line in game.ledger if line.amount < 0}):
        if (total := POINTS(game, seat)) < 0:
            game.ledger.append(Points(seat, -total, "Points never fall below 0"))


runner.CHECKS.extend((_keep_from_below_zero, _check_for_win))


def first_of(game: Game, seats: list[Seat]) -> Seat:
    """Who wins among players who are level."""
    return next(seat for seat in order.initiative(game) if seat in seats)


class ConfirmWin(Question, tag="confirm_win"):
    doing = "confirm the win"
    anyone = True

    out_of_objectives: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        seats = best_placed(game) if self.out_of_objectives else _unconfirmed(game)
        options = [Option(str(each), f"{game.label(each)} wins", count(POINTS(game, each), "point")) for each in seats]
        tie = " Of those who are level, the first in initiative order wins." if seats[1:] else ""
        text = f"Is the game over?{tie} Ending it cannot be undone."
        return Prompt(text, options, "winner", exits=[Option("later", "Not yet")] if seats else [])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != ["later"]:
            end_game(game, facts.side(game, int(picks[0])))
            return []
        game.tell(f"{game.name(seat)} says that the game is not over yet.")
        return self.skip(game)

    def skip(self, game: Game) -> Steps:
        game.memory(Declined).at = {seat: POINTS(game, seat) for seat in WINNERS(game, None)}
        return []


def end_game(game: Game, winners: list[Seat]) -> None:
    game.expose("the end of the game")
    started, game.stage, game.winners = game.stage is Stage.PLAYING, Stage.ENDED, winners
    if not started:
        game.tell("The lobby is closed.")
        return
    ranked = sorted(game.seating, key=lambda seat: -POINTS(game, seat))
    names = listed(game.name(seat) for seat in winners)
    game.tell(f"🏆 **{names} {'win' if winners[1:] else 'wins'} the game.**" if winners else "**The game is over.**")
    close_round(game)
    game.tell(
        "Final points: " + ", ".join(f"{game.name(seat)} {POINTS(game, seat)}" for seat in ranked) + ".",
        picture=chart(game),
    )
    game.tell(f"-# The dice seed was `{game.room.seed.hex()}`. Its SHA-256 is the fingerprint posted at the start.")
    if game.room.seal:
        game.tell(f"-# Dice seal: `{game.room.seal}`. `/game export` has every roll and draw.")
