"""Edits to hidden cards. Which card is meant is settled only once the edit is allowed, so asking gives nothing away."""

from rules.core import action_cards, notes
from rules.core.edits.applying import Edit, headline
from rules.core.edits.patch import Patch
from rules.core.objectives import DealSecrets, ReturnSecrets
from rules.engine import cards, dice
from rules.engine.state import Card, CardId, Game, Seat, Zone
from rules.engine.steps import Step, Steps, give_up


class Transfer(Step, tag="edit_hand"):
    """Moves the first of `among` that is at the source, or with none named, a random card of `kind` from a hand.

    The source is `holder`'s hand and play area; else the zone `pile`; else the deck, or for a note, wherever it is.
    The card goes to `to`: the subject's hand, the purged cards, or with None, wherever such a card is discarded.
    """

    seat: Seat
    subject: Seat
    does: str
    kind: str
    among: list[CardId]
    to: Zone | None
    holder: Seat | None = None
    pile: Zone | None = None

    def found(self, game: Game) -> list[CardId]:
        if not self.among:
            return [card.id for card in cards.held(game, self.holder or 0, self.kind, Zone.HAND) if not card.at]
        return [id for id in self.among if self._is_at_source(game.cards.get(id))]

    def _is_at_source(self, card: Card | None) -> bool:
        if self.holder is not None:
            return card is not None and card.holder == self.holder and card.zone is not Zone.SCORED
        if self.pile:
            return card is not None and card.zone is self.pile
        return card is None or card.zone in (Zone.TOP, Zone.BOTTOM) or self.kind == notes.KIND

    def missing(self, game: Game) -> str:
        if self.holder is not None:
            return f"{game.name(self.holder)} holds no such card."
        if self.pile:
            return "That card is not in the discard pile."
        return "That card is not in its deck. If a player holds it, name them with `source`."

    def run(self, game: Game) -> Steps:
        found = self.found(game)
        if not found:
            return give_up(game, self.seat, self.missing(game))
        id = found[0] if self.among else dice.pick(game, found, "a random card from a hand")
        if id not in game.cards:
            game.expose("a card from a deck")
        card = self._placed(game, id)
        if self.kind == notes.KIND and self.to is Zone.HAND and card and card.zone is Zone.HAND:
            self._leave_trail(game)
        shown = f": **{card.name}**" if card and card.seen_by is None else ""
        return [Edit(self.seat, self.subject, self.does + shown, Patch({id: card}))]

    def _leave_trail(self, game: Game) -> None:
        """For all that the table knows, it was any note that the giver could have had."""
        reached = game.memory(notes.Travels).reached
        for note in cards.within(game, notes.KIND, Zone.HAND):
            if self.holder is None or notes.could_hold(game, self.holder, note.id):
                reached[note.id] = sorted({*reached.get(note.id, ()), self.subject})

    def _placed(self, game: Game, id: CardId) -> Card | None:
        was = game.cards.get(id) or Card(id, Zone.HAND)
        owner = notes.owner(game, was) if self.kind == notes.KIND else None
        holder = self.subject if self.to is Zone.HAND else owner
        if self.to is Zone.PURGED or (holder is None and self.kind == notes.KIND):
            return Card(id, Zone.PURGED)
        if holder is None:
            return Card(id, Zone.DISCARD) if self.kind == action_cards.KIND else None
        if notes.goes_face_up(game, id, holder):
            return Card(id, Zone.PLAY, holder)
        return Card(id, Zone.HAND, holder, seen_by=sorted({*(was.seen_by or ()), holder}))


class Deal(Step, tag="edit_draw"):
    seat: Seat
    subject: Seat
    does: str
    kind: str
    number: int

    def run(self, game: Game) -> Steps:
        if self.subject not in game.seating:
            return []
        game.tell(headline(game, self.seat, self.subject, self.does))
        if self.kind == action_cards.KIND:
            return action_cards.draw(self.subject, self.number)
        return [DealSecrets(self.subject, self.number), ReturnSecrets(self.subject)]
