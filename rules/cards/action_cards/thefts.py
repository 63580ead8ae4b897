"""Action cards that take another player's cards, or open a deal to more of them."""

from rules.core import action_cards, adjacency, decks, facts, objectives, peeking, planets, relics
from rules.core.action_cards import KIND, Discarded
from rules.core.effects import aims, targets
from rules.core.trade import terms
from rules.core.trade.exchange import Transaction
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import listed


def _spied_on(game: Game, use: Use) -> Prompt:
    return targets.action_card_holder(game, "Who gives you an action card at random?", use.seat)


@action_cards.action(Rule(KIND, "spy"), _spied_on, aim=aims.player)
def spy(game: Game, use: Use) -> None:
    if card := action_cards.at_random(game, int(use.target)):
        action_cards.take(game, use.seat, card)


def _artifacts(game: Game, use: Use) -> Prompt:
    options = [
        Option(f"{seat}/{kind}", f"{kind.capitalize()} fragment from {planets.short_name(game, seat)}")
        for seat in adjacency.neighbours(game, use.seat)
        for kind in relics.fragments(game, seat)
    ]
    return Prompt("Which do you seize?", options, "target", confirm=True, nothing="No neighbour has a relic fragment.")


def _seized(game: Game, use: Use) -> str:
    seat, kind = use.target.split("/")
    return f" on {game.name(int(seat))}, for {relics.describe_fragments({kind: 1})}"


@action_cards.action(Rule(KIND, "seize-artifact"), _artifacts, aim=_seized)
def seize(game: Game, use: Use) -> None:
    seat, kind = use.target.split("/")
    for card in relics.fragment_cards(game, int(seat), kind)[:1]:
        cards.put(game, card.id, Zone.PLAY, use.seat)
        game.tell(f"{game.name(int(seat))} gives {game.name(use.seat)} {relics.describe_fragments({kind: 1})}.")


engineer = Rule(KIND, "reverse-engineer")


def _salvage(game: Game, use: Use) -> list[CardId]:
    discarded = Discarded.of(game, use.trigger)
    if not facts.is_opponent(game, use.seat, discarded.seat):
        return []
    lying = (game.cards[id] for id in discarded.cards if id in game.cards)
    return [card.id for card in lying if card.zone is Zone.DISCARD and card.entry.is_action]


def _what_to_salvage(game: Game, use: Use) -> Prompt:
    text = f"With **{engineer.name}** you take it from the discard pile."
    return targets.named(engineer.name, Prompt(text, decks.card_options(_salvage(game, use))))


@action_cards.played(
    engineer,
    Timing.AFTER,
    Discarded,
    lambda game, use: bool(_salvage(game, use)),
    _what_to_salvage,
    aim=lambda game, use: f" on **{cards.entry_of(use.target).name}**",
)
def reverse_engineer(game: Game, use: Use) -> None:
    if use.target in _salvage(game, use):
        card = cards.put(game, use.target, Zone.HAND, use.seat)
        game.tell(f"{game.name(use.seat)} takes **{card.name}** from the discard pile.")


ambush = Rule(KIND, "lie-in-wait")


def _traders(game: Game, use: Use) -> tuple[Seat, Seat]:
    return Transaction.of(game, use.trigger).deal.pair


def _can_ambush(game: Game, use: Use) -> bool:
    deal = Transaction.of(game, use.trigger).deal
    if use.seat in deal.pair or not deal.tangible or not any(action_cards.hand(game, seat) for seat in deal.pair):
        return False
    return set(deal.pair) <= set(adjacency.neighbours(game, use.seat))


@action_cards.played(
    ambush,
    Timing.AFTER,
    Transaction,
    _can_ambush,
    lambda game, use: "show you both their hands of action cards, to take 1 from each",
    aim=lambda game, use: f" on {listed(map(game.name, _traders(game, use)))}",
)
def lie_in_wait(game: Game, use: Use) -> Steps:
    traders = [seat for seat in _traders(game, use) if seat in game.seating]
    for seat in traders:
        peeking.look(game, use.seat, f"In the hand of {game.name(seat)}", action_cards.hand(game, seat))
    return [peeking.Rob(use.seat, seat) for seat in traders]


dealings = Rule(KIND, "black-market-dealings")
terms.OPENERS[dealings.face] = (relics.KIND, KIND, objectives.KIND)


@dealings.action(f"Play {dealings.name}", menu=terms.MENU, aside=True)
def open_the_market(game: Game, use: Use) -> None:
    """The deal plays it as it is carried out, with no window in which to cancel it."""
    action_cards.discard_played(game, use)
    game.tell(f"{game.name(use.seat)} plays **{dealings.name}**.")
