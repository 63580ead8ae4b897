"""The moments of a combat at which abilities are used."""

from rules.core.tactical import retreat
from rules.core.tactical.combat import BeginRound, Combat, HitsTaken, RollDice
from rules.core.tactical.volleys import Kind
from rules.engine.abilities import Use
from rules.engine.records import Record
from rules.engine.state import Game, Unit


def of(game: Game, use: Use) -> Combat:
    """The combat whose start, round or roll a reaction answers."""
    record = Record.of(game, use.trigger)
    return Combat.of(game, record.combat if isinstance(record, (BeginRound, RollDice, HitsTaken)) else record.id)


def engaged(game: Game, use: Use, kind: Kind) -> Combat | None:
    """That combat, if it is of this kind and the user is still fighting in it."""
    fight = of(game, use)
    return fight if fight.kind is kind and fight.own(game, use.seat) and not fight.is_over(game) else None


def after_a_space_round(game: Game, use: Use) -> Combat | None:
    """For a reaction to `HitsTaken`. A retreat is part of the round, and leaves nobody to strike at."""
    fight = engaged(game, use, Kind.SPACE_COMBAT)
    leaving = fight and fight.retreating is not None and retreat.is_possible(game, fight.retreating, fight.system)
    return None if leaving else fight


def foes(game: Game, use: Use) -> list[Unit]:
    fight = of(game, use)
    return fight.forces(game, fight.opponents(use.seat)[0])
