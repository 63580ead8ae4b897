"""The Liberation of Ordinian, stopped at the first turn."""

from rules.core import alliance_cards, points
from rules.engine import cards
from rules.engine.state import Zone
from tests.support.board import Board
from tests.support.table import Table

CAST = ("sol", "nekro", "xxcha", "nomad", "creuss", "naaz-rokha")


class Liberation(Board):
    """`first` takes the first turn. With `bare`, no unit is on the board, and leaders and technologies are out of it.

    Ordinian is 000. 103 and 105 are empty, 101 is Thibah, 104 is Vorhal, and 203 is empty and beside 102.
    """

    def __init__(self, first="sol", bare=True, **choices):
        Table.__init__(
            self, *CAST, mode="full", scenario="liberation", reactions="quick", **{"sets": "pok, codices", **choices}
        )
        self.play_until("strategy")
        for card in list(cards.within(self.game, "objectives", Zone.HAND)):
            cards.to_deck(self.game, card.id)
        if bare:
            self.game.units = {}
            self.place(self.nekro, "infantry", "Mordai")  # planets alone keep the others in the game
            self.drop(*(card.id for card in self.game.cards.values() if card.entry.kind == "technologies"))
            self.drop(*(card.id for card in cards.within(self.game, "leaders", Zone.PLAY)))
            self.game.forget(alliance_cards.Held)
        rest = iter(("diplomacy", "politics", "construction", "trade", "warfare"))
        while self.awaited[0].asked.topic == "strategy":
            player = self.awaited[0]
            player.chooses("leadership" if player is getattr(self, first) else next(rest))
        self.play_until("turn")

    def drop(self, *ids):
        for id in ids:
            cards.to_deck(self.game, id)

    def give(self, player, face):
        return cards.put(self.game, face, Zone.PLAY, player.seat)

    def score(self, player, number):
        self.move(None, lambda game: points.award(game, player.seat, number, "a test"))

    @property
    def topics(self):
        return {self.game.players[each.seat].faction: each.asked.topic for each in self.awaited}
