"""Assimilator tokens, which give one player the text of another's faction technology or flagship."""

from collections.abc import Collection, Iterator

from rules import catalog
from rules.catalog.schema import Technology
from rules.catalog.schema import Unit as Stats
from rules.core import units
from rules.engine import cards, hooks
from rules.engine.hooks import Permission, Source
from rules.engine.state import Card, CardId, Data, Game, Memory, Seat, Zone

MAY_ASSIMILATE: Permission[Seat] = Permission()  # whether a token may go on this player's components
MAY_COPY: Permission[str] = Permission()  # whether a token may go on the technology with this face


class Token(Data):
    face: str
    victim: Seat


class Assimilated(Memory, tag="assimilated"):
    """A token stays where it is even if the victim loses the technology or leaves the game."""

    technologies: dict[CardId, Token] = {}  # by the card that copies it
    sheets: dict[Seat, list[Seat]] = {}  # for each player, those whose flagship's text they have


def tokens(game: Game, seat: Seat) -> list[Token]:
    """The player's tokens that lie on technologies."""
    return [token for card, token in _copying(game) if card.holder == seat]


def copied(game: Game, card: Card) -> Technology | None:
    token = game.recall(Assimilated).technologies.get(card.id)
    return catalog.technologies[cards.id_of(token.face)] if token else None


def counts_as(game: Game, card: Card) -> Technology:
    """A card that copies a technology has its colour or unit type too."""
    return copied(game, card) or catalog.technologies[card.entry.id]


def upgraded_model(technology: Technology | None) -> str | None:
    return catalog.units[technology.unit].model if technology and technology.unit else None


def copy(game: Game, card: Card, token: Token) -> None:
    """The card keeps its own readied or exhausted state."""
    assert card.holder is not None
    covers = game.players[card.holder].unit_cards
    covers.pop(upgraded_model(copied(game, card)) or "", None)
    game.memory(Assimilated).technologies[card.id] = token
    if unit := counts_as(game, card).unit:
        covers[catalog.units[unit].model] = unit
    game.recheck()


def flagship_of(game: Game, seat: Seat) -> Stats:
    """As printed on their faction sheet."""
    return units.lineup(game.players[seat].faction, game.sets)["flagship"][0]


def _copying(game: Game) -> Iterator[tuple[Card, Token]]:
    for id, token in game.recall(Assimilated).technologies.items():
        if (card := game.cards.get(id)) and card.zone is Zone.PLAY:
            yield card, token


def _copied_technologies(game: Game, wanted: Collection[str]) -> Iterator[Source]:
    return (Source(token.face, card.holder, card) for card, token in _copying(game))


def _copied_flagships(game: Game, wanted: Collection[str]) -> Iterator[Source]:
    for seat, victims in game.recall(Assimilated).sheets.items():
        for victim in victims if seat in game.seating else ():
            yield Source(flagship_of(game, victim).face, seat)


hooks.GRANTS[Technology.kind].append(hooks.Grant(_copied_technologies, Assimilated))
hooks.GRANTS[Stats.kind].append(hooks.Grant(_copied_flagships, Assimilated))
