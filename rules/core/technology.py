"""Owning and researching technology."""

from rules import catalog
from rules.catalog.schema import Technology
from rules.core import decks
from rules.engine import cards
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat, Zone
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed

KIND = Technology.kind


def owns(game: Game, seat: Seat, face: str) -> bool:
    return cards.held_copy(game, seat, face) is not None


def give(game: Game, seat: Seat, face: str) -> None:
    cards.put(game, cards.spare_copy(game, face), Zone.PLAY, seat)


def give_starting(game: Game, seat: Seat) -> None:
    faction = game.players[seat].faction
    for id in catalog.factions[faction].start_technologies if faction else ():
        if not owns(game, seat, face := catalog.technologies.printing(id, game.sets).face):
            give(game, seat, face)


class Research(Record, tag="research"):
    """A player may research up to `most` of the technologies `among`, at no cost."""

    seat: Seat
    among: list[str]
    most: int

    def apply(self, game: Game) -> Steps:
        return [ChooseTechnologies(self.seat, self.id)]


class ChooseTechnologies(Question, tag="choose_technologies"):
    doing = "choose technologies"

    research: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        research = Research.of(game, self.research)
        options = [
            decks.card_option(face, "you already own it." if owns(game, seat, face) else None)
            for face in research.among
        ]
        text = f"Research up to {count(research.most, 'technology', 'technologies')} that you do not own."
        exits = [Option("none", "Research nothing")] if any(not option.why_not for option in options) else []
        return Prompt(text, options, "technologies", most=research.most, exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        faces = [pick for pick in picks if pick != "none"]
        for face in faces:
            give(game, seat, face)
        names = listed(f"**{catalog.faces[face].name}**" for face in faces) or "nothing"
        game.tell(f"🔬 {game.name(seat)} researches {names}.")
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"{game.name(self.seat)} has none of those technologies left to research.")
        return []
