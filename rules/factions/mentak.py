"""The Mentak Coalition."""

from rules.core import leaders, notes, points, units
from rules.core.tactical.combat import Combat, EndCombat
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import blockquote, count

commander = Rule(leaders.KIND, "sula-mentarion")
leaders.unlocks_when(commander, lambda game, seat: len(units.owned(game, seat, "cruiser")) >= 4)


def _has_won_in_space(game: Game, use: Use) -> bool:
    end = EndCombat.of(game, use.trigger)
    return use.seat in end.winners and not Combat.of(game, end.combat).planet


def _losers(game: Game, use: Use) -> Prompt:
    beaten = Combat.of(game, EndCombat.of(game, use.trigger).combat).opponents(use.seat)
    options = [Option(str(seat), f"Demand a note from {game.label(seat)}") for seat in beaten if notes.hand(game, seat)]
    return Prompt(f"**{commander.name}** can make the loser give you a promissory note of their choice.", options)


@commander.reaction(Timing.AFTER, EndCombat, "Demand a promissory note", when=_has_won_in_space, targets=_losers)
def demand_a_note(game: Game, use: Use) -> Steps:
    return [Surrender(int(use.target), use.seat)]


class Surrender(Question, tag="sula_mentarion"):
    doing = "give up a promissory note"
    manner = Ask.PRIVATE
    needed = True

    to: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        hand = notes.hand(game, seat)
        options = [Option(card.id, notes.title(game, card.id), card.entry.summary or "") for card in hand]
        mildest = sorted(hand, key=lambda card: notes.goes_face_up(game, card.id, self.to))[:1]
        text = f"**{commander.name}**: which promissory note do you give {game.name(self.to)}?"
        return Prompt(text, options, "note", suggested=[card.id for card in mildest])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.expose("a promissory note from a hand")
        title, score = f"**{notes.title(game, picks[0])}**", points.POINTS(game, self.to)
        notes.hand_over(game, [(picks[0], seat, self.to)])
        gives = f"{game.name(seat)} gives {game.name(self.to)}"
        if notes.is_hidden(game, picks[0]):
            game.tell(f"{gives} 1 promissory note.")
            game.tell(f"The note is {title}.{blockquote(cards.entry_of(picks[0]).summary)}", seat, self.to)
        else:
            game.tell(f"{gives} {title}.")
        if (now := points.POINTS(game, self.to)) != score:
            game.tell(f"{game.name(self.to)} now has {count(now, 'point')}.")
        return []
