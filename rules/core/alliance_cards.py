"""Alliance cards, each of which carries one faction's commander ability, and commanders that a note lends."""

from collections.abc import Iterator
from functools import cache

from rules import catalog
from rules.catalog.schema import Leader
from rules.core import notes, notices, planets
from rules.engine import hooks, index
from rules.engine.hooks import Layer, Source, Value
from rules.engine.prompts import Option
from rules.engine.records import Record
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import blockquote, listed


@cache
def _printed_commander(faction: str, sets: tuple[str, ...]) -> str:
    printings = (catalog.leaders.printing(id, sets) for id in catalog.factions[faction].leaders)
    return next(leader.face for leader in printings if leader.rank == "commander")


# The face, for a faction's id.
COMMANDER: Value[str, str] = Value(lambda game, faction: _printed_commander(faction, game.sets))


class Held(Memory, tag="alliance_cards"):
    """By faction, who has its card's ability. A card that is set aside for nobody has an empty list."""

    by: dict[str, list[Seat]] = {}
    faces: dict[str, str] = {}  # each card's commander, kept since every hook asks for it


def in_box(game: Game) -> list[str]:
    """The factions whose cards are neither in use nor set aside, and which are neither played nor banned."""
    out = {*game.settings.bans, *(player.faction for player in game.players.values())}
    every = catalog.factions.in_sets(game.sets) if "pok" in game.sets else ()
    absent = (each for each in every if out.isdisjoint(filter(None, (each.id, each.becomes, each.becomes_from))))
    return [each.id for each in absent if each.id not in game.recall(Held).by]


def holders(game: Game, faction: str) -> list[Seat]:
    return [seat for seat in game.recall(Held).by.get(faction, ()) if seat in game.seating]


def of(game: Game, seat: Seat) -> list[str]:
    return [faction for faction, seats in game.recall(Held).by.items() if seat in seats]


def give(game: Game, faction: str, *seats: Seat) -> None:
    """These players have the card from now on, in place of anyone who did. With none, it is set aside."""
    held = game.memory(Held)
    held.by[faction], held.faces[faction] = list(seats), COMMANDER(game, faction)
    game.recheck()


def title(game: Game, faction: str) -> str:
    return f"{catalog.factions[faction].short} alliance card ({catalog.faces[COMMANDER(game, faction)].name})"


def describe(game: Game, faction: str) -> str:
    """The card and its ability, to end a sentence such as "Sol takes the ..."."""
    return f"**{title(game, faction)}**.{blockquote(catalog.faces[COMMANDER(game, faction)].summary)}"


def option(game: Game, faction: str) -> Option:
    commander, short = catalog.faces[COMMANDER(game, faction)], catalog.factions[faction].short
    return Option(faction, title(game, faction), commander.summary or "", aliases=(short, commander.name, faction))


class TakeAllianceCard(Record, tag="take_alliance_card"):
    """A player gains a card in the open, from the box or from whoever had it."""

    seat: Seat
    faction: str

    def apply(self, game: Game) -> Steps:
        give(game, self.faction, self.seat)
        game.tell(f"🤝 {game.name(self.seat)} gains the {describe(game, self.faction)}")
        return []


@cache
def _commanders(among: frozenset[str]) -> frozenset[str]:
    return among & {leader.face for leader in catalog.leaders.values() if leader.rank == "commander"}


def _borrowed(game: Game, wanted: frozenset[str]) -> Iterator[Source]:
    """Having an ability twice gives it once."""
    if not (wanted := _commanders(wanted)):
        return
    held = game.recall(Held)
    found = [
        (face, seat) for faction, face in held.faces.items() if face in wanted for seat in held.by.get(faction, ())
    ]
    # A note lends only an unlocked commander, and most games are asked about none.
    if any(card.zone is Zone.PLAY for card in index.with_faces(game, wanted)):
        found += notes.LENT_COMMANDERS(game, None)
    for face, seat in dict.fromkeys(found):
        own = game.cards.get(face)
        if seat in game.seating and not (own and own.zone is Zone.PLAY and own.holder == seat):
            yield Source(face, seat)


hooks.GRANTS[Leader.kind].append(hooks.Grant(_borrowed))


rule = Rule.always("alliance-cards", "Alliance cards")


@rule.modifies(planets.KEY_NOTES, Layer.ADD)
def note_the_cards(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    held = listed(catalog.factions[faction].short for faction in of(game, seat))
    return (f"alliance cards of {held}",) if held else None


@notices.shows(rule)
def who_holds_what(game: Game) -> Iterator[str]:
    for seat in game.seating:
        if held := [title(game, faction) for faction in of(game, seat) if holders(game, faction) != game.seating]:
            yield f"{game.name(seat)} has the {listed(held)}."
