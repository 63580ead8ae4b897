"""Revealing and scoring objectives."""

from rules import catalog
from rules.catalog.schema import Objective
from rules.core import decks, facts, points
from rules.core.decks import DECKS, STAGE_1, STAGE_2, Draw
from rules.engine import cards
from rules.engine.errors import Refused
from rules.engine.frames import Enter
from rules.engine.hooks import Permission, Value
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Card, CardId, Game, Memory, Phase, Picks, Seat, Zone
from rules.engine.steps import Ask, Question, Step, Steps
from rules.engine.words import blockquote, count

KIND = Objective.kind
HELD = "an objective deck"
ROW = 5  # objectives of each stage that are laid out face down
DECK_NAMES = {"stage-1": "stage I", "stage-2": "stage II", "secret": "secret"}

SECRET_LIMIT: Value[Seat, int] = Value(lambda game, seat: 3)
MAY_SCORE_PUBLIC: Permission[Seat] = Permission()
NEEDS_HOME: Value[Seat, bool] = Value(lambda game, seat: True)  # to score a public objective
PUBLIC_LIMIT: Value[Seat, int] = Value(lambda game, seat: 1)  # scored in one status phase
ALL_AT_ONCE: Value[None, bool] = Value(lambda game, _: False)  # the first reveal turns up the row; status phases, none
SECRETS_SHOWN: Value[Seat, bool] = Value(lambda game, seat: False)
# Whether the player may score the secrets that others have scored, outside every limit.
SCORES_AGAIN: Value[Seat, bool] = Value(lambda game, seat: False)


def entry(id: CardId) -> Objective:
    return catalog.objectives[cards.id_of(id)]


def public(game: Game) -> list[Card]:
    """The public objectives, oldest first. Secrets made public are among them, `at` any card that keeps them so."""
    return list(cards.within(game, KIND, Zone.PLAY))


def scorers(game: Game, id: CardId) -> list[Seat]:
    return [line.seat for line in game.ledger if line.objective == id]


def open_again(game: Game, seat: Seat) -> list[Card]:
    """The secrets that other players have scored, if this player may score them too."""
    scored = cards.within(game, KIND, Zone.SCORED) if SCORES_AGAIN(game, seat) else ()
    return [card for card in scored if card.holder is not None and facts.is_opponent(game, seat, card.holder)]


def worth(objective: Objective) -> str:
    return f"{DECK_NAMES[objective.deck]}, {count(objective.points, 'point')}, {objective.phase} phase"


def show(game: Game, id: CardId) -> None:
    objective = entry(id)
    game.tell(f"🎯 Objective revealed: **{objective.name}** ({worth(objective)}){blockquote(objective.summary)}")


class Reveal(Record, tag="reveal_objective"):
    """An objective that is face up becomes public, unless something replaces it first."""

    card: CardId

    def describe(self, game: Game) -> str:
        objective = entry(self.card)
        return f"**{objective.name}** has been revealed ({worth(objective)}).{blockquote(objective.summary)}"

    def apply(self, game: Game) -> Steps:
        cards.put(game, self.card, Zone.PLAY)
        if game.companion and game.phase is Phase.STATUS:
            game.memory(Slots).revealed = True
        return []


def reveal_from_deck(game: Game, seat: Seat, deck: str) -> Steps:
    """Reveal a card from the undealt deck, leaving the face-down row alone."""
    draw = Draw(seat, deck).numbered(game)
    return [draw, ShowDrawn(draw.id)]


class ShowDrawn(Step, tag="show_drawn_objective"):
    draw: int

    def run(self, game: Game) -> Steps:
        card = Draw.of(game, self.draw).card
        if card is None:
            return []
        show(game, card)
        return [Reveal(card)]


class Row(Memory, tag="objective_row"):
    laid: bool = False


def reveal_next(seat: Seat, named: str | None = None, number: int = 1) -> Step:
    return Enter("reveal", [TurnUp(seat, named, number)], HELD)


class TurnUp(Question, tag="turn_up_objectives"):
    """Turns up the next `left` objectives of the row. All are shown before anyone reacts to the first."""

    doing = "name the objective revealed"
    anyone = True

    named: str | None = None
    left: int = 1
    shown: list[CardId] = []

    def run(self, game: Game) -> Steps | None:
        if self.named:
            game.settings.decks.setdefault(STAGE_1.group, decks.TABLE)
        if not self.left:
            return self.skip(game)
        if unsettled := decks.settle_keeper(game, self.seat, STAGE_1):
            return [*unsettled, self]
        if ALL_AT_ONCE(game, None) and not self.named and not self.shown:
            self.left = _still_face_down(game)
            if not self.left:
                game.tell("Every public objective is already face up.")
                return []
        if not STAGE_1.is_bots(game):
            return self.answer(game, self.seat, [self._checked(game, self.named)]) if self.named else None
        row = _row(game)
        if self.named:
            # The named card takes a place in the row, so that nobody learns whether it was there.
            stage = [card for card in row if entry(card.id).deck == entry(self.named).deck]
            if stage and self._checked(game, self.named) not in [card.id for card in stage]:
                cards.to_deck(game, stage[0].id)
            return self.answer(game, self.seat, [self._checked(game, self.named)])
        if not row:
            game.tell("No objective is left to reveal, so the game ends and the most points win.")
            if game.companion:
                return [points.ConfirmWin(self.seat, out_of_objectives=True)]
            points.end_game(game, facts.side(game, points.first_of(game, points.best_placed(game))))
            return []
        game.expose("a face-down objective")
        return self.answer(game, self.seat, [row[0].id])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [*decks.card_options(STAGE_1.undealt(game)), *decks.card_options(STAGE_2.undealt(game))]
        exits = [decks.NOTHING_DRAWN] if game.track.committed else []
        return Prompt("Turn up the next public objective. Which is it?", options, "revealed", exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [decks.NOTHING_DRAWN.id]:
            return self.skip(game)
        cards.hold(game, picks[0])
        show(game, picks[0])
        return [TurnUp(self.seat, None, self.left - 1, [*self.shown, picks[0]])]

    def skip(self, game: Game) -> Steps:
        return [Reveal(card) for card in self.shown]

    @staticmethod
    def _checked(game: Game, id: CardId) -> CardId:
        if id in game.cards and game.cards[id].zone is not Zone.LAID:
            raise Refused(f"{entry(id).name} has already been revealed.")
        return id


def _row(game: Game) -> list[Card]:
    """The face-down objectives, stage I first. They are laid out when first needed."""
    if not game.recall(Row).laid:
        game.memory(Row).laid = True
        for deck in (STAGE_1, STAGE_2):
            deck.lay(game, max(0, ROW - len(deck.within(game, Zone.PLAY))))
    return [*STAGE_1.within(game, Zone.LAID), *STAGE_2.within(game, Zone.LAID)]


def _still_face_down(game: Game) -> int:
    if STAGE_1.is_bots(game):
        return len(_row(game))
    return sum(max(0, ROW - len(deck.within(game, Zone.PLAY))) for deck in (STAGE_1, STAGE_2))


class Slots(Memory, tag="status_scoring"):
    """Who has used their one public and their one secret objective of this status phase."""

    public: list[Seat] = []
    secret: list[Seat] = []
    revealed: bool = False  # the phase has had its objective


def why_not_score(game: Game, seat: Seat, id: CardId) -> str | None:
    """The answer for a secret never depends on what another player holds."""
    objective, card = entry(id), game.cards.get(id)
    if seat in scorers(game, id):
        return "you have already scored it."
    if card and card.zone is Zone.DRAWN and card.seen_by is None:
        return "it is still being revealed, and may yet be replaced."
    if _is_public(game, id):
        if barred := MAY_SCORE_PUBLIC.forbidden_by(game, seat):
            return f"you can score no more public objectives ({barred})."
        if not card or card.zone is not Zone.PLAY:
            return "it has not been revealed." if DECKS[objective.deck].is_bots(game) else None
        if card.at and not any(keeper.id == card.at and keeper.at == id for keeper in game.cards.values()):
            return f"{cards.entry_of(card.at).name} no longer makes it public."
        homeless = facts.holds_home(game, seat) is False and NEEDS_HOME(game, seat)
        return "you must control every planet in your home system." if homeless else None
    if card and card.zone is Zone.SCORED:
        return None if card in open_again(game, seat) else "another player has scored it."
    if decks.SECRETS.is_bots(game) and not (card and card.zone is Zone.HAND and card.holder == seat):
        return "it is not in your hand."
    if len(cards.held(game, seat, KIND, Zone.SCORED)) >= SECRET_LIMIT(game, seat):
        return f"you have scored {SECRET_LIMIT(game, seat)} secret objectives, which is your limit."
    return None


def _is_public(game: Game, id: CardId) -> bool:
    return entry(id).deck != "secret" or (id in game.cards and game.cards[id].zone is Zone.PLAY)


class ChooseObjective(Question, tag="choose_objective"):
    doing = "score an objective"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        known = [card.id for card in (*public(game), *cards.held(game, seat, KIND, Zone.HAND))]
        every = [id for deck in (STAGE_1, STAGE_2, decks.SECRETS) for id in deck.cards(game)]
        options = [decks.card_option(id, why_not_score(game, seat, id)) for id in dict.fromkeys(known + every)]
        return Prompt("Which objective do you score?", options, "objective", exits=[Option("none", "None")])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == ["none"] else [CheckTiming(seat, picks[0])]


class CheckTiming(Question, tag="check_scoring_time"):
    """A companion game may not know the phase, or a card that allows more, so it asks rather than refuses."""

    doing = "score an objective"

    card: CardId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        objective, slot = entry(self.card), "public" if _is_public(game, self.card) else "secret"
        imperial = (game.phase, objective.phase, slot) == (Phase.ACTION, "status", "public")
        doubt, limit = "", PUBLIC_LIMIT(game, seat) if slot == "public" else 1
        again = game.cards.get(self.card) in open_again(game, seat)
        if game.phase in (Phase.ACTION, Phase.STATUS) and game.phase is not Phase(objective.phase) and not imperial:
            doubt = f"{objective.name} is scored in the {objective.phase} phase, and I have the {game.phase} phase."
        elif game.phase is Phase.STATUS and getattr(game.recall(Slots), slot).count(seat) >= limit and not again:
            doubt = f"You have already scored a {slot} objective in this status phase, and one is the limit."
        option = Option("score", "Score it anyway", why_not=why_not_score(game, seat, self.card))
        return Prompt(f"{doubt} Has play moved on, or does a card allow it?", [option], confirm=bool(doubt))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Score(seat, self.card)]


class Score(Record, tag="score_objective"):
    seat: Seat
    card: CardId

    def apply(self, game: Game) -> Steps:
        objective, is_public = entry(self.card), _is_public(game, self.card)
        if not is_public:
            game.expose("a secret objective")
            cards.put(game, self.card, Zone.SCORED, self.seat)
        elif self.card not in game.cards:  # revealed at the table before the bot was told
            cards.put(game, self.card, Zone.PLAY)
        if game.companion and game.phase is Phase.STATUS:
            slots = game.memory(Slots)
            (slots.public if is_public else slots.secret).append(self.seat)
        total = points.add(game, self.seat, objective.points, objective.name, self.card)
        what = f"**{objective.name}**" if is_public else f"the secret objective **{objective.name}**"
        home = " They vouch that they hold their home planets." if is_public and game.companion else ""
        game.tell(f"⭐ {game.name(self.seat)} scores {what}: {total}.{home}{blockquote(objective.summary)}")
        return []


class DrawSecrets(Record, tag="draw_secrets"):
    seat: Seat
    number: int = 1

    def apply(self, game: Game) -> Steps:
        ask = decks.settle_keeper(game, self.seat, decks.SECRETS)
        return [*ask, DealSecrets(self.seat, self.number), ReturnSecrets(self.seat)]


class DealSecrets(Step, tag="deal_secrets"):
    seat: Seat
    number: int

    def run(self, game: Game) -> Steps:
        name, wanted = game.name(self.seat), count(self.number, "secret objective")
        if not decks.SECRETS.is_bots(game):
            game.tell(f"{name} draws {wanted} at the table.")
            return []
        drawn = decks.SECRETS.deal(game, self.seat, self.number)
        game.tell(f"{name} draws {count(len(drawn), 'secret objective')}.")
        for card in drawn:
            game.tell(f"You drew **{card.name}** ({worth(entry(card.id))}).{blockquote(card.entry.summary)}", self.seat)
        return []


class ReturnSecrets(Question, tag="return_secrets"):
    """Brings a player down to their limit, which counts scored secrets too, or down to `keep`."""

    doing = "return a secret objective"
    manner = Ask.PRIVATE
    needed = True

    keep: int | None = None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        hand, scored = cards.held(game, seat, KIND, Zone.HAND), cards.held(game, seat, KIND, Zone.SCORED)
        limit = SECRET_LIMIT(game, seat) if self.keep is None else self.keep
        over = max(0, min(len(hand), len(hand) + len(scored) - limit))
        included = ", scored ones included" if scored else ""
        text = f"You may keep {count(limit, 'secret objective')}{included}. Which goes back into the deck?"
        options = [
            Option(card.id, f"Return {card.name}", card.entry.summary or "", aliases=(card.name,))
            for card in (hand if over else ())
        ]
        return Prompt(text, options, "secret", over, over, [option.id for option in options[:over]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for id in picks:
            cards.to_deck(game, id)
            game.reply(seat, f"You return {entry(id).name}.")
        game.tell(f"{game.name(seat)} shuffles {count(len(picks), 'secret objective')} back into the deck.")
        return []
