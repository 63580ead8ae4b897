"""Owning and researching technology."""

from functools import cache

from rules import catalog
from rules.catalog.schema import Technology
from rules.core import decks, units
from rules.engine import cards
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

KIND = Technology.kind


def owns(game: Game, seat: Seat, face: str) -> bool:
    card = game.cards.get(cards.own_copy(face, seat))
    return card is not None and card.zone is not Zone.PURGED


def in_deck(game: Game, seat: Seat, face: str) -> bool:
    """Whether the player's copy is neither owned nor purged."""
    return cards.own_copy(face, seat) not in game.cards


def owned(game: Game, seat: Seat) -> list[Technology]:
    return [catalog.technologies[card.entry.id] for card in cards.held(game, seat, KIND)]


@cache
def faction_deck(faction: str | None, sets: tuple[str, ...]) -> list[Technology]:
    usable = {unit.id for pair in units.lineup(faction, sets).values() for unit in pair if unit}
    return [
        each
        for each in catalog.technologies.in_sets(sets)
        if each.faction in (None, faction) and (each.unit in usable if each.unit else each.colour)
    ]


def deck(game: Game, seat: Seat) -> list[Technology]:
    """The technologies that a player could come to own. A faction's own unit upgrade replaces the generic one."""
    every = faction_deck(game.players[seat].faction, game.sets)
    return [each for each in every if in_deck(game, seat, each.face)]


def why_not_gain(game: Game, seat: Seat, face: str) -> str | None:
    return None if in_deck(game, seat, face) else "you already own it." if owns(game, seat, face) else "it is purged."


def give(game: Game, seat: Seat, face: str) -> None:
    cards.put(game, cards.own_copy(face, seat), Zone.PLAY, seat)


def starting(game: Game, seat: Seat) -> list[str]:
    faction = game.players[seat].faction
    ids = catalog.factions[faction].start_technologies if faction else ()
    return [catalog.technologies.printing(id, game.sets).face for id in ids]


def give_starting(game: Game, seat: Seat) -> None:
    for face in starting(game, seat):
        give(game, seat, face)


class GainTechnology(Record, tag="gain_technology"):
    """Once play has begun, every technology comes this way, researched or not. The caller announces it."""

    seat: Seat
    face: str
    replacing: bool = False  # it takes another's place, which is not gaining one to a card that rewards that

    def about(self, game: Game) -> str:
        return self.face

    def apply(self, game: Game) -> Steps:
        self.cancelled = not in_deck(game, self.seat, self.face)
        if not self.cancelled:
            give(game, self.seat, self.face)
        return []


class Learn(Step, tag="learn_technology"):
    """Announces a technology that is gained without research, and gives it."""

    seat: Seat
    face: str
    reason: str = ""

    def run(self, game: Game) -> Steps:
        why = f" ({self.reason})" * bool(self.reason)
        game.tell(f"🔬 {game.name(self.seat)} gains **{catalog.faces[self.face].name}**{why}.")
        return [GainTechnology(self.seat, self.face)]


class Research(Record, tag="research"):
    """A player may research up to `most` of the technologies `among`, at no cost. They may have `chosen` already."""

    seat: Seat
    among: list[str]
    most: int
    chosen: list[str] | None = None
    faces: list[str] = []  # those that they took in the end

    def apply(self, game: Game) -> Steps:
        choice = ChooseTechnologies(self.seat, self.id)
        return [choice] if self.chosen is None else choice.answer(game, self.seat, self.chosen)


class ChooseTechnologies(Question, tag="choose_technologies"):
    doing = "choose technologies"

    research: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        research = Research.of(game, self.research)
        options = [decks.card_option(face, why_not_gain(game, seat, face)) for face in research.among]
        text = f"Research up to {count(research.most, 'technology', 'technologies')} that you do not own."
        exits = [Option("none", "Research nothing")] if any(not option.why_not for option in options) else []
        return Prompt(text, options, "technologies", most=research.most, exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        faces = [pick for pick in picks if pick != "none"]
        Research.of(game, self.research).faces = faces
        names = listed(f"**{catalog.faces[face].name}**" for face in faces) or "nothing"
        game.tell(f"🔬 {game.name(seat)} researches {names}.")
        return [GainTechnology(seat, face) for face in faces]

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"{game.name(self.seat)} has none of those technologies left to research.")
        return []
