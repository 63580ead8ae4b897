"""Leaders: an agent from the start, and a commander and a hero to unlock."""

from collections.abc import Callable
from typing import TypeVar

from rules import catalog
from rules.catalog.schema import Leader
from rules.engine import cards, runner
from rules.engine.hooks import Source
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Card, Game, Seat, Zone

KIND = Leader.kind
OBJECTIVES_FOR_A_HERO = 3

R = TypeVar("R", bound=Record)
Condition = Callable[[Game, Seat], bool]
_CONDITIONS: dict[str, Condition] = {}  # by face


def deal(game: Game, seat: Seat) -> None:
    player = game.players[seat]
    faction = catalog.factions[player.faction or ""]
    others = {each.hero for each in faction.variants if each.id != player.variant}
    for leader in (catalog.leaders.printing(id, game.sets) for id in faction.leaders if id not in others):
        if "pok" in game.sets and leader in catalog.leaders.in_sets(game.sets):
            cards.put(game, leader.face, Zone.PLAY if leader.rank == "agent" else Zone.LOCKED, seat)


def rank(card: Card) -> str:
    return catalog.leaders[card.entry.id].rank


def unlock(game: Game, card: Card) -> None:
    card.zone = Zone.PLAY
    game.recheck()
    game.tell(f"🔓 {game.name(card.holder or 0)} unlocks their {rank(card)}, **{card.name}**.")


def of_rank(game: Game, seat: Seat, wanted: str, *zones: Zone) -> list[Card]:
    """The player's leaders of one rank: locked or not, unless zones are given."""
    return [card for card in cards.held(game, seat, KIND, *zones or (Zone.PLAY, Zone.LOCKED)) if rank(card) == wanted]


def unlocks_when(rule: Rule, condition: Condition) -> None:
    """The leader unlocks as soon as this holds for its holder. A hero with no condition takes three objectives."""
    _CONDITIONS[rule.face] = condition


def unlocks_after(rule: Rule, kind: type[R], deed: Callable[[Game, Seat, R], bool]) -> None:
    """The leader unlocks on a record in which its holder did the deed, in time to answer that record."""
    watcher = Rule.always(f"unlock-{cards.id_of(rule.face)}-{kind.__struct_config__.tag}", rule.name)

    @watcher.on(Timing.AFTER, kind)
    def watch(game: Game, source: Source, record: R) -> None:
        card = game.cards.get(rule.face)
        if card and card.zone is Zone.LOCKED and card.holder is not None and deed(game, card.holder, record):
            unlock(game, card)


def _has_earned_a_hero(game: Game, seat: Seat) -> bool:
    return sum(line.seat == seat for line in game.ledger if line.objective) >= OBJECTIVES_FOR_A_HERO


def _unlock_leaders(game: Game) -> None:
    for card in () if game.companion else [card for card in game.cards.values() if card.zone is Zone.LOCKED]:
        condition = _CONDITIONS.get(card.id) or (_has_earned_a_hero if rank(card) == "hero" else None)
        if condition and card.holder is not None and condition(game, card.holder):
            unlock(game, card)


runner.CHECKS.append(_unlock_leaders)
