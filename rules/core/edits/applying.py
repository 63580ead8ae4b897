"""Making an edit, and offering its reversal to the players concerned."""

from msgspec.structs import replace

from rules.core import action_cards, consent, units
from rules.core.edits import checks
from rules.core.edits.patch import Patch
from rules.core.units import Fate, Loss
from rules.engine import frames, runner
from rules.engine.prompts import Option, Prompt
from rules.engine.runner import Fork
from rules.engine.state import Game, Picks, Seat, Track, Zone
from rules.engine.steps import Ask, Question, Step, Steps, give_up

MOST_OFFERS = 5  # Revert offers kept for each player
CHANGED = "The table has changed since, so that edit no longer fits."
DRAWS = "What is drawn cannot be unseen."


def headline(game: Game, editor: Seat, subject: Seat, does: str) -> str:
    """`does` is what the subject does, in the present tense: `gains 2 trade goods`."""
    whose = "" if subject == editor else f" (edited by {game.name(editor)})"
    return f"✏️ By hand, {game.name(subject)} {does}{whose}."


def ask_first(game: Game, editor: Seat, subject: Seat, does: str, why: str, then: Steps, *needed: Seat) -> None:
    """What is agreed to runs on a track of the game, so that undo covers any question that it leads to."""
    request = f"make this edit:\n> {game.name(subject)} {does}.\n{why}"
    consent.ask(game, editor, request, [Fork(editor, then)], [seat for seat in dict.fromkeys(needed) if seat != editor])


class Edit(Step, tag="edit"):
    """`does` is public. `expects` is the table that the edit was made for, which may have changed while it waited."""

    seat: Seat
    subject: Seat
    does: str
    patch: Patch
    expects: Patch | None = None
    destroys: bool = False  # units that it takes away are destroyed, which cards can react to
    reverts: bool = False

    def submit(self, game: Game) -> Steps:
        """The steps that make the edit now, or none if the others must agree first."""
        if why := checks.secret_shown(game, self.seat, self.patch):
            ask_first(game, self.seat, self.subject, self.does, why, [self])
            return []
        return [self]

    def run(self, game: Game) -> Steps:
        if objection := self._objection(game):
            return give_up(game, self.seat, objection)
        back = self.patch.reverse(game)
        self._expose(game, back)
        line = headline(game, self.seat, self.subject, self.does)
        game.tell(f"↩️ {game.name(self.subject)} {self.does}." if self.reverts else line)
        losses = self._losses(game)
        (replace(self.patch, units={}) if losses else self.patch).apply(game)
        for track in _menus(game) if None in (*self.patch.systems.values(), *self.patch.planets.values()) else ():
            frames.drop(track)
        concerned = (
            () if self.reverts else sorted((self.patch.seats() | back.seats()) & set(game.seating) - {self.seat})
        )
        offers = [
            Offer(OfferRevert(owner, self.seat, self.subject, self.does, self.patch, back)) for owner in concerned
        ]
        return [*losses, *offers, *self._tell_hands(game, back)]

    def _objection(self, game: Game) -> str | None:
        if self.expects and not self.expects.stands(game):
            return CHANGED
        for id in self.patch.cards:
            card = game.cards.get(id)
            if card and card.zone is Zone.DRAWN:
                return "That card is being resolved. Finish that, or `/edit skip`, first."
            if self.expects and id in self.expects.cards and self.expects.cards[id] != card:
                return CHANGED
        pending = (t for t in game.tracks if t is not game.track and frames.holds_up(t) and not _offer_on(t))
        return checks.objection(game, self.patch, pending)

    def _expose(self, game: Game, back: Patch) -> None:
        for id, card in self.patch.cards.items():
            was = back.cards[id]
            if was and was.seen_by is not None and card and (card.seen_by is None or card.holder != was.holder):
                game.expose("a hidden card")

    def _losses(self, game: Game) -> Steps:
        lost = [game.units[id] for id in self.patch.units] if self.destroys else []
        return [
            Loss(
                [u for u in lost if u.owner == owner], Fate.DESTROYED, "edit", self.seat if owner != self.seat else None
            )
            for owner in units.owners(lost)
        ]

    def _tell_hands(self, game: Game, back: Patch) -> Steps:
        fuller = set()
        for patch, words in ((back, "has left"), (self.patch, "is now in")):
            for card in patch.cards.values():
                if card and card.zone is Zone.HAND and card.holder is not None:
                    game.tell(f"**{card.name}** {words} your hand.", card.holder)
                    if patch is self.patch and card.entry.kind == action_cards.KIND:
                        fuller.add(card.holder)
        return [Fork(seat, [action_cards.KeepToHandLimit(seat)]) for seat in sorted(fuller)]


def _menus(game: Game) -> list[Track]:
    """Menus that players have merely opened. They may list a place that is gone."""
    return [t for t in game.tracks if t is not game.track and t.steps and not frames.holds_up(t) and not game.companion]


def _offer_on(track: Track) -> "OfferRevert | None":
    return top if track.steps and isinstance(top := track.steps[-1], OfferRevert) else None


class OfferRevert(Question, tag="offer_revert"):
    doing = "check an edit that concerns you"
    manner = Ask.NOTICE

    editor: Seat
    subject: Seat
    does: str
    patch: Patch
    back: Patch

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option("revert", "Revert"), Option("keep", "That's right")]
        line = headline(game, self.editor, self.subject, self.does)
        return Prompt(line, options if self._stands(game) else [], "revert")

    def _stands(self, game: Game) -> bool:
        """As far as this player can tell: an offer that lapsed when a hidden card moved would give that away."""
        for id, card in self.patch.cards.items():
            was_known = card is not None and checks.knows(card, self.seat)
            if game.cards.get(id) != card and (was_known or not checks.is_hidden(game, self.seat, id)):
                return False
        return self.patch.stands(game)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["keep"]:
            game.reply(seat, "The edit stands.")
            return []
        who = "" if self.subject in (seat, self.editor) else f"{game.name(self.subject)} "
        does = f"reverts {game.name(self.editor)}'s edit: “{who}{self.does}”"
        return Edit(seat, seat, does, self.back, self.patch, reverts=True).submit(game)


class Offer(Step, tag="offer_to_revert"):
    """Opens an offer beside the game, in place of the player's oldest if they have many."""

    offer: OfferRevert

    def run(self, game: Game) -> Steps:
        theirs = [track for track in game.tracks if (offer := _offer_on(track)) and offer.seat == self.offer.seat]
        for track in theirs[: 1 - MOST_OFFERS]:
            runner.replace_top(track, [])
        runner.open_track(game, None, [self.offer])
        return []
