"""The parts of a typed move: what goes from where, the destination, and what lands on which planet."""

import re
from dataclasses import dataclass, field

from rules.commands.playing import phrases
from rules.commands.playing.phrases import BREAK, FROM, IN, LAND, ON, PROBLEM, TO, UNITS, VIA, WITH, Phrase, Place
from rules.core import fleets
from rules.core.fleets import Squad
from rules.engine.state import Game, Seat, SystemId

NO_LANDING = re.compile(
    r"\b(land(ing)? (nothing|none)|(no|without) landing|(do not|don['’]?t) land|stay(ing)? in space)\b", re.IGNORECASE
)


@dataclass
class Party:
    """Units as they were typed, and the place named for them."""

    text: str
    place: Place | None = None


@dataclass
class TypedMove:
    going: list[tuple[Squad, Place | None]] = field(default_factory=list)
    targets: list[Place] = field(default_factory=list)
    via: list[SystemId] = field(default_factory=list)
    landings: list[Party] = field(default_factory=list)  # one with no text takes all that is left
    lands: bool = True
    problems: list[str] = field(default_factory=list)


def read(game: Game, seat: Seat, typed: str) -> TypedMove:
    """An origin is for the units before it, or if there are none, for those after it."""
    typed, stays = NO_LANDING.subn(";", typed)
    move, parties = TypedMove(lands=not stays), list[Party]()
    pending, latest = list[Party](), list[Party]()  # with no origin yet; and the units just named
    origin, leads, landing, arrived, before = None, False, False, False, Phrase(BREAK)
    for phrase in phrases.read(game, seat, typed):
        kind = phrase.kind
        if kind in (ON, IN, TO) and (landing or (kind == ON and arrived)):
            own = pending if landing else latest
            parties = [party for party in parties if not any(party is each for each in own)]
            move.landings += [Party(", ".join(party.text for party in own), phrase.place)] if phrase.place else []
            pending, landing = [], True
        elif kind == UNITS:
            aboard = before.kind == WITH and not pending  # "carrier from home with 2 inf"
            latest = [Party(phrase.text, origin if (leads or aboard) and not landing else None)]
            parties += latest * (not landing)
            pending += latest * (not latest[0].place)
        elif kind in (FROM, ON, IN):
            named = pending or (latest if before.kind == UNITS and not leads else [])
            for party in named:
                party.place = phrase.place
            origin, leads, pending = phrase.place, not named, []
        elif kind == LAND:
            pending, landing = [], True
        elif kind == PROBLEM:
            move.problems.append(phrase.text)
        elif kind == TO:
            move.targets += [phrase.place] if phrase.place else []
            arrived = True
        elif kind == VIA and phrase.place:
            move.via.append(phrase.place.system)
        before, latest = phrase, latest if kind == UNITS else []
    if landing and pending:
        move.landings.append(Party(", ".join(party.text for party in pending)))
    for party in parties:
        reading = fleets.read(party.text, on_board=True)
        move.going += [(squad, party.place) for squad in reading.squads]
        move.problems += reading.problems
    return move
