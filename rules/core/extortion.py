"""A card makes a player hand over promissory notes of their own choice."""

from rules.core import notes, points
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import count, listed


class YieldNotes(Question, tag="yield_notes"):
    doing = "give up promissory notes"
    manner = Ask.PRIVATE
    needed = True

    to: Seat
    number: int
    reason: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        # Those that would go face up, such as Support for the Throne, are suggested last.
        held = sorted(notes.givable(game, seat, self.to), key=lambda card: notes.goes_face_up(game, card.id, self.to))
        options = [
            Option(card.id, notes.title(game, card.id), card.entry.summary or "", aliases=(card.name,)) for card in held
        ]
        number = min(self.number, len(held))
        text = f"**{self.reason}**: give {game.name(self.to)} {count(number, 'promissory note')} from your hand."
        return Prompt(text, options, "notes", number, number, [card.id for card in held[:number]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.expose("a card from a hand")
        titles, score = {id: f"**{notes.title(game, id)}**" for id in picks}, points.POINTS(game, self.to)
        shown = [titles[id] for id in picks if notes.goes_face_up(game, id, self.to)]
        hidden, gives = len(picks) - len(shown), f"{game.name(seat)} gives {game.name(self.to)}"
        game.tell(f"{gives} {listed([*shown, *[count(hidden, 'promissory note')] * bool(hidden)])}.")
        if hidden:
            game.tell(f"{gives} {listed(titles.values())}.", seat, self.to)
        notes.hand_over(game, [(id, seat, self.to) for id in picks])
        if (now := points.POINTS(game, self.to)) != score:
            game.tell(f"{game.name(self.to)} now has {count(now, 'point')}.")
        return []
