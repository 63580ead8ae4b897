"""Mercenaries for Hire: the alliance cards of absent factions are for sale, from the top of a face-up deck.

The deck is the alliance cards that are still in the box. It has no order: the dice pick each new top card.
"""

from collections.abc import Iterator

from rules import catalog
from rules.catalog.schema import Event
from rules.core import alliance_cards, bookkeeping, decks, notices, preparation
from rules.core.alliance_cards import TakeAllianceCard
from rules.core.goods import GOODS, Payment, purse
from rules.core.preparation import Moment
from rules.engine import dice
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed

PRICE = 3
NO_OTHERS = Option("none", "None of these")

event = Rule(Event.kind, "mercenaries-for-hire")


class Deck(Memory, tag="mercenary_deck"):
    keeper: str = ""  # the bot or the table, once that is settled
    top: str = ""


def _top(game: Game) -> str | None:
    top = game.recall(Deck).top
    return top if top in alliance_cards.in_box(game) else None


def _turn_up(game: Game) -> None:
    """Whenever the bot's deck has no card on top."""
    if game.recall(Deck).keeper != decks.BOT or _top(game):
        return
    left = alliance_cards.in_box(game)
    top = game.memory(Deck).top = dice.pick(game, left, "the next mercenary") if left else ""
    offer = f"For hire, at {PRICE} trade goods: the {alliance_cards.describe(game, top)}" if top else ""
    game.tell(f"🪖 {offer or 'The mercenary deck is empty.'}")


@preparation.at(event, Moment.START)
def shuffle_the_deck(game: Game) -> None:
    if game.companion:
        game.tell(
            f"🪖 **{event.name}**: the alliance cards of absent factions form a face-up deck. "
            "Set it up with `/act`, to have me deal it or to keep it at your table."
        )
    else:
        game.memory(Deck).keeper = decks.BOT
        _turn_up(game)


@event.on(Timing.AFTER, TakeAllianceCard)
def turn_up_the_next(game: Game, source: Source, _: TakeAllianceCard) -> None:
    _turn_up(game)


def _for_hire(game: Game, use: Use) -> Prompt:
    text = f"Do you pay {PRICE} trade goods for the top mercenary?"
    goods, among = purse(game, use.seat), list(filter(None, [_top(game)]))
    if game.recall(Deck).keeper == decks.TABLE:
        text, among = f"Pay {PRICE} trade goods and take the top mercenary. Which is it?", alliance_cards.in_box(game)
    if among and not game.companion and goods < PRICE:
        return Prompt(text, [], nothing=f"A mercenary costs {PRICE} trade goods, and you have {goods}.")
    options = [alliance_cards.option(game, faction) for faction in among]
    suggested = [] if among[1:] else among
    return Prompt(text, options, "mercenary", suggested=suggested, confirm=True, nothing="The mercenary deck is empty.")


def _is_unready(game: Game) -> bool:
    """In a companion game, the deck may not have been set up yet, or a later deal may have taken the top card."""
    keeper = game.recall(Deck).keeper
    return not keeper or (keeper == decks.BOT and not _top(game) and bool(alliance_cards.in_box(game)))


@event.action(
    f"Hire a mercenary ({PRICE} trade goods)",
    "hire",
    when=lambda game, use: not _is_unready(game),
    targets=_for_hire,
    says=lambda game, use: f"pays {PRICE} trade goods for a mercenary." * game.companion,
)
def hire_a_mercenary(game: Game, use: Use) -> Steps:
    payment: Steps = [] if game.companion else [Payment(use.seat, [GOODS] * PRICE, "a mercenary")]
    return [*payment, TakeAllianceCard(use.seat, use.target)]


@bookkeeping.action(
    event, "Set up the mercenary deck", "set-up", when=lambda game, use: game.companion and _is_unready(game)
)
def set_up_late(game: Game, use: Use) -> Steps:
    _turn_up(game)
    return [WhoKeepsMercenaries(use.seat)]


class WhoKeepsMercenaries(Question, tag="who_keeps_mercenaries"):
    doing = "say who keeps the mercenary deck"
    anyone = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option(decks.BOT, "The bot deals", "I shuffle, and show the top card"),
            Option(decks.TABLE, "We keep it at the table", "Shuffled already, perhaps. You name each card hired"),
        ]
        text = f"**{event.name}**: the alliance cards of absent factions form a face-up deck. Who keeps it?"
        return Prompt(text, [] if game.recall(Deck).keeper else options, "decks")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [decks.BOT]:
            return [LeaveOutFactions(seat)]
        game.memory(Deck).keeper = decks.TABLE
        game.tell("The mercenary deck is kept at the table. Record each hire, past or new, with `/act`.")
        return []


class LeaveOutFactions(Question, tag="leave_out_factions"):
    """The deck must not hold the faction of a player who has not named theirs."""

    doing = "name the factions in play"
    anyone = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        unknown = [each for each in game.seating if game.players[each].faction is None]
        factions = (catalog.factions[id] for id in alliance_cards.in_box(game) if unknown)
        options = bookkeeping.faction_options(factions)
        text = f"Which factions are played by {listed(map(game.name, unknown))}? They stay out of the mercenary deck."
        return Prompt(text, options, "factions", most=len(unknown), exits=[NO_OTHERS] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for faction in (catalog.factions[id] for id in picks if id != NO_OTHERS.id):
            for side in filter(None, (faction.id, faction.becomes, faction.becomes_from)):
                alliance_cards.give(game, side, *alliance_cards.holders(game, side))
        return self.lapse(game, "")

    def lapse(self, game: Game, why: str) -> Steps:
        deck = game.memory(Deck)
        deck.keeper = deck.keeper or decks.BOT
        _turn_up(game)
        return []


@notices.shows(event)
def top_of_the_deck(game: Game) -> Iterator[str]:
    if top := _top(game):
        left = count(len(alliance_cards.in_box(game)), "card")
        yield f"Mercenary for hire ({PRICE} trade goods): {alliance_cards.title(game, top)}, top of {left}."
    elif game.companion and _is_unready(game):
        yield "No mercenary is on offer yet: set up the deck with `/act`."
