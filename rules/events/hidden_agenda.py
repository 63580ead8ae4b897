"""Hidden Agenda: a silent agenda phase with no transactions, and votes that only the speaker sees."""

from rules.core.agenda.motion import SECRET_VOTE
from rules.core.agenda.sitting import MAY_TALK, Adjourn, Convene, is_sitting
from rules.core.trade.timing import MAY_TRANSACT
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game

event = Rule("galactic-events", "hidden-agenda")

event.forbids(MAY_TALK, lambda game, source, seat: is_sitting(game) and (seat is None or seat != game.speaker))
event.forbids(MAY_TRANSACT, lambda game, source, pair: is_sitting(game))


@event.modifies(SECRET_VOTE, Layer.SET)
def votes_are_secret(game: Game, source: Source, _: None) -> bool:
    return True


@event.on(Timing.AFTER, Convene)
def announce_silence(game: Game, source: Source, _: Convene) -> None:
    game.tell(
        "🤫 Silence! Under Hidden Agenda only the speaker may talk until this phase ends. Others may declare "
        "action cards and abilities, and nobody may trade. Leave your planet cards unturned: your ballot counts "
        "what you have spent."
    )


@event.on(Timing.AFTER, Adjourn)
def lift_silence(game: Game, source: Source, _: Adjourn) -> None:
    game.tell("Everyone may talk again.")
