"""Advent of the War Sun: everyone can build war suns, and the Muaat start with two."""

from rules import catalog
from rules.catalog.schema import Event
from rules.core import galaxy, leaders, preparation, units
from rules.core.preparation import Moment
from rules.core.technology import GainTechnology
from rules.engine import cards
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import listed

MUAAT = "embers-of-muaat"
WAR_SUN = "war-sun"  # the technology and the model

event = Rule(Event.kind, "advent-of-the-war-sun")


@preparation.at(event, Moment.END)
def hand_out_war_suns(game: Game) -> Steps:
    muaat, technology = game.playing(MUAAT), catalog.technologies.printing(WAR_SUN, game.sets)
    # In a companion game, a player who has named no faction might be the Muaat.
    others = [seat for seat in game.seating if seat != muaat and (muaat is not None or game.players[seat].faction)]
    if game.companion:
        _instruct(game, muaat, may_be_muaat=others != game.seating)
    else:
        game.tell(f"☀️ **{event.name}**: {listed(map(game.name, others))} gain the **{technology.name}** technology.")
        if muaat is not None:
            _compensate(game, muaat)
    return [GainTechnology(seat, technology.face) for seat in others]


def _compensate(game: Game, muaat: Seat) -> None:
    note = catalog.notes.printing("fires-of-the-gashlai", game.sets)
    cards.put(game, note.face, Zone.PURGED)
    if home := galaxy.home_of(game, muaat):
        units.add(game, muaat, WAR_SUN, home.id)
    game.tell(f"{game.name(muaat)} instead purges {note.name}, and adds a second war sun to their home system.")
    for commander in leaders.of_rank(game, muaat, "commander", Zone.LOCKED):
        leaders.unlock(game, commander)


def _instruct(game: Game, muaat: Seat | None, *, may_be_muaat: bool) -> None:
    game.tell(f"☀️ **{event.name}**: as set-up ends, each player takes their War Sun technology, but no unit.")
    if may_be_muaat:
        who = "A Muaat player" if muaat is None else game.name(muaat)
        unlocks = " unlocks their commander," * ("pok" in game.sets)
        game.tell(f"{who} instead purges Fires of the Gashlai,{unlocks} and adds a war sun to their home system.")
