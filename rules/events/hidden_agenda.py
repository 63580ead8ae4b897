"""Hidden Agenda: a silent agenda phase with no transactions, and votes that only the speaker sees."""

from collections.abc import Iterator

from rules.core import notices
from rules.core.agenda.motion import SECRET_VOTE
from rules.core.agenda.sitting import MAY_TALK, Adjourn, Convene, is_sitting
from rules.core.trade.timing import MAY_TRANSACT, Pair
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

event = Rule("galactic-events", "hidden-agenda")


@event.modifies(MAY_TALK, Layer.FORBID)
def only_the_speaker_talks(game: Game, source: Source, seat: Seat | None) -> bool | None:
    return False if is_sitting(game) and (seat is None or seat != game.speaker) else None


@event.modifies(MAY_TRANSACT, Layer.FORBID)
def nobody_trades(game: Game, source: Source, pair: Pair) -> bool | None:
    return False if is_sitting(game) else None


@event.modifies(SECRET_VOTE, Layer.SET)
def votes_are_secret(game: Game, source: Source, _: None) -> bool:
    return True


@event.on(Timing.AFTER, Convene)
def announce_silence(game: Game, source: Source, _: Convene) -> None:
    planets = (
        "Leave your planet cards unturned: your ballot counts what you have spent."
        if game.companion
        else "Planets spent on a secret ballot look ready to everyone else."
    )
    game.tell(
        "🤫 Silence! Under Hidden Agenda only the speaker may talk until this phase ends. Others may declare "
        f"action cards and abilities, and nobody may trade. {planets}"
    )


@notices.shows(event)
def show_the_silence(game: Game) -> Iterator[str]:
    if is_sitting(game):
        yield "Hidden Agenda: only the speaker may talk, and nobody may trade, until this phase ends."


@event.on(Timing.AFTER, Adjourn)
def lift_silence(game: Game, source: Source, _: Adjourn) -> None:
    game.tell("Everyone may talk again.")
