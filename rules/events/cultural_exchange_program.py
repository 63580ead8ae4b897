"""Cultural Exchange Program: the factions' leaders are dealt out at random, with the commanders unlocked."""

from collections.abc import Iterator

from rules import catalog
from rules.catalog.schema import Event
from rules.core import bookkeeping, leaders, notices, preparation, relics
from rules.core.preparation import Moment
from rules.engine import cards, dice
from rules.engine.abilities import Use
from rules.engine.cards import Gain
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat, Zone
from rules.engine.steps import Question, Steps
from rules.engine.words import blockquote, listed

FIRMAMENT = ("firmament", "obsidian")
RELIC = catalog.relics["the-obsidian"]
DEAL = Option("deal", "Deal them now")
DONE = Option("done", "We have dealt them already", aliases=("already", "done"))
NOBODY = Option("nobody", "Nobody")

event = Rule(Event.kind, "cultural-exchange-program")


class Exchange(Memory, tag="cultural_exchange"):
    settled: bool = False
    sources: dict[Seat, Seat] = {}  # for each player, whose leaders they were dealt


def _firmament(game: Game) -> Seat | None:
    return next((seat for seat in game.seating if game.players[seat].faction in FIRMAMENT), None)


@preparation.at(event, Moment.LEADERS)
def exchange_leaders(game: Game) -> Steps:
    if game.companion:
        game.tell(f"🎭 **{event.name}**: anyone can have me deal out the leaders, or say that it is done, with `/act`.")
        return []
    return _deal(game, _firmament(game))


def _deal(game: Game, firmament: Seat | None) -> Steps:
    seats = [seat for seat in game.seating if seat != firmament]
    sources = dict(zip(seats, dice.sample(game, seats, len(seats), "the deal of leaders"), strict=True))
    exchange = game.memory(Exchange)
    exchange.settled, exchange.sources = True, sources
    # A leader that two allies share belongs to no faction, and stays where it is.
    sets = {
        seat: [card for card in cards.held(game, seat, leaders.KIND, Zone.PLAY, Zone.LOCKED) if card.entry.faction]
        for seat in seats
    }
    game.tell(f"🎭 **{event.name}** deals out the leaders, for the whole game.")
    for seat, source in sources.items():
        for card in sets[source]:
            card.holder = seat
        takes = "keeps their own leaders" if source == seat else f"takes the leaders of {game.name(source)}"
        names = listed(card.name for card in sets[source])
        game.tell(f"{game.name(seat)} {takes}{f': {names}' if names else ''}.")
    for seat in seats:
        for commander in leaders.of_rank(game, seat, "commander", Zone.LOCKED):
            leaders.unlock(game, commander)
    if game.companion:
        game.tell("Pass the cards over. Each of those players then unlocks the commander that they now hold.")
    if firmament is None or RELIC.face in game.cards:
        return []
    game.tell(f"🏺 {game.name(firmament)} stays out, and starts with **{RELIC.name}**.{blockquote(RELIC.summary)}")
    return [Gain(firmament, RELIC.face)]


@bookkeeping.action(
    event,
    "Cultural Exchange Program: deal the leaders",
    "deal",
    when=lambda game, use: game.companion and not game.recall(Exchange).settled,
)
def deal_late(game: Game, use: Use) -> Steps:
    return [OfferDeal(use.seat)]


class OfferDeal(Question, tag="offer_leader_deal"):
    """A companion game may have begun long before the bot was told of it."""

    doing = "say whether to deal the leaders"
    anyone = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text = f"**{event.name}**: as set-up ends, each player is dealt one faction's leaders. Shall I deal them?"
        return Prompt(text, [] if game.recall(Exchange).settled else [DEAL, DONE], "deal")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.memory(Exchange).settled = picks == [DONE.id]
        if picks == [DONE.id]:
            game.tell(f"{game.name(seat)} says that the leaders were dealt at the table.")
        return [NameFirmament(seat, deals=picks == [DEAL.id])]


class NameFirmament(Question, tag="name_firmament"):
    doing = "say who plays the Firmament"
    anyone = True

    deals: bool

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        known = _firmament(game)
        unknown = [each for each in game.seating if game.players[each].faction is None and "te" in game.sets]
        options = [NOBODY, *player_options(game, unknown)] if known is None else player_options(game, [known])
        text = f"Who plays the Firmament? They keep their leaders, and start with the relic {RELIC.name}."
        return Prompt(text, [] if self.deals and game.recall(Exchange).settled else options, "player")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        firmament = None if picks == [NOBODY.id] else int(picks[0])
        if self.deals:
            return _deal(game, firmament)
        if firmament is not None and RELIC.face not in game.cards:
            relics.claim(game, firmament, RELIC.face)
        return []


@notices.shows(event)
def who_has_whose_leaders(game: Game) -> Iterator[str]:
    sources = game.recall(Exchange).sources
    moved = [seat for seat in game.seating if sources.get(seat, seat) != seat]
    if moved:
        yield (
            "Leaders: "
            + "; ".join(f"{game.name(seat)} has those of {game.name(sources[seat])}" for seat in moved)
            + "."
        )
