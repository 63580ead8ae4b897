"""Setting things by hand: in the open, logged, and with a way back for the player concerned."""

from msgspec.structs import replace

from rules.core import consent, decks
from rules.core.agenda import motion
from rules.engine import cards, frames, runner
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Card, CardId, Data, Game, Picks, Points, Seat, Zone
from rules.engine.steps import Ask, Question, Step, Steps, give_up

MOST_OFFERS = 5  # Revert offers kept for each player


class Patch(Data):
    """A change that can be turned round. A card set to None goes back to its deck."""

    cards: dict[CardId, Card | None] = {}
    credit: list[Points] = []
    debit: list[Points] = []
    speaker: Seat | None = None

    def apply(self, game: Game) -> "Patch":
        """Make the change, and give the one that takes it back."""
        debit = [line for line in self.debit if line in game.ledger]
        back = Patch({id: game.cards.get(id) for id in self.cards}, debit, self.credit)
        for id, card in self.cards.items():
            if card:
                game.cards[id] = replace(card)
            else:
                cards.to_deck(game, id)
        for line in debit:
            game.ledger.remove(line)
        game.ledger += self.credit
        if self.speaker is not None:
            back.speaker, game.speaker = game.speaker, self.speaker
        return back

    def stands(self, game: Game) -> bool:
        """Whether everything is still as this change left it."""
        return (
            all(game.cards.get(id) == card for id, card in self.cards.items())
            and all(line in game.ledger for line in self.credit)
            and self.speaker in (None, game.speaker)
        )

    def seats(self) -> set[Seat]:
        holders = (card.holder for card in self.cards.values() if card)
        lines = (line.seat for line in (*self.credit, *self.debit))
        return {seat for seat in (*holders, *lines, self.speaker) if seat is not None}


def edit(game: Game, seat: Seat, text: str, patch: Patch, *, from_hand: Seat | None = None) -> Steps:
    """`text` is public, and starts with a verb in its plain form: `give Sol the speaker token`."""
    step = Edit(seat, text, patch, from_hand)
    if shows := _shows_a_secret(game, seat, patch):
        consent.ask(game, seat, f"{text}, by hand. {shows}", [step])
        return []
    return [step]


def _shows_a_secret(game: Game, seat: Seat, patch: Patch) -> str | None:
    """The answer depends only on what the editor already knows."""
    vote = motion.current(game)
    if patch.speaker not in (None, game.speaker) and vote and vote.secret:
        return "The new speaker would see the secret ballots."
    for id in patch.cards:
        deck, card = decks.deck_of(cards.entry_of(id)), game.cards.get(id)
        if deck is None or (card and cards.visible(card, seat)):
            continue
        hidden = any(not cards.visible(game.cards[other], seat) for other in deck.cards(game) if other in game.cards)
        if hidden or (deck is decks.SECRETS and deck.is_bots(game)):
            return f"That could show where a hidden card of {deck.name} is."
    return None


class Edit(Step, tag="edit"):
    seat: Seat
    text: str
    patch: Patch
    from_hand: Seat | None = None  # the cards must be in this player's hand

    def run(self, game: Game) -> Steps:
        for id in self.patch.cards:
            card = game.cards.get(id)
            if card and card.zone is Zone.DRAWN:
                return give_up(game, self.seat, "That card is being resolved. Finish that, or `/edit skip`, first.")
            if self.from_hand is not None and not (card and card.zone is Zone.HAND and card.holder == self.from_hand):
                return give_up(game, self.seat, f"{game.name(self.from_hand)} does not hold that card.")
        back = self.patch.apply(game)
        game.tell(f"✏️ By hand, {game.name(self.seat)} had me {self.text}.")
        for patch, words in ((self.patch, "is now in"), (back, "has left")):
            for card in patch.cards.values():
                if card and card.zone is Zone.HAND and card.holder is not None:
                    game.tell(f"**{card.name}** {words} your hand.", card.holder)
        for owner in sorted((self.patch.seats() | back.seats()) - {self.seat}):
            _make_room(game, owner)
            runner.open_track(game, None, [OfferRevert(owner, self.seat, self.text, self.patch, back)])
        return []


def _make_room(game: Game, seat: Seat) -> None:
    tops = [(track, track.steps[-1]) for track in game.tracks if track.steps]
    offers = [track for track, step in tops if isinstance(step, OfferRevert) and step.seat == seat]
    for track in offers[: 1 - MOST_OFFERS]:
        runner.replace_top(track, [])


class OfferRevert(Question, tag="offer_revert"):
    doing = "check an edit that concerns you"
    manner = Ask.NOTICE

    editor: Seat
    text: str
    patch: Patch
    back: Patch

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option("revert", "Revert"), Option("keep", "That's right")] if self.patch.stands(game) else []
        return Prompt(f"✏️ By hand, {game.name(self.editor)} had me {self.text}.", options, "revert")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["keep"]:
            game.move.replies.append("The edit stands.")
        elif self.back.speaker is not None:
            return edit(game, seat, f"give the speaker token back to {game.name(self.back.speaker)}", self.back)
        else:
            self.back.apply(game)
            game.tell(f"↩️ {game.name(seat)} reverts {game.name(self.editor)}'s edit to {self.text}.")
        return []


class Skip(Question, tag="skip"):
    """Moves on from a question without its answer."""

    doing = "skip a step"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option(str(track.serial), f"Stop waiting for {waiting}")
            for track in game.tracks
            if track is not game.track and frames.holds_up(track)
            if (waiting := frames.waiting_for(game, track, game.label))
        ]
        return Prompt("Which step do you skip?", options, "step", nothing="The game is not waiting for anything.")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        mine = game.track
        track = next(track for track in game.tracks if str(track.serial) == picks[0])
        game.tell(f"✏️ By hand, {game.name(seat)} had me stop waiting for {frames.waiting_for(game, track)}.")
        game.move.track = track
        if track.committed or track.owner is None:
            runner.replace_top(track, track.steps[-1].skip(game))
        else:
            frames.drop(track)
        game.move.track = mine
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        return give_up(game, self.seat, why)
