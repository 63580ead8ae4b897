"""Leaders: an agent from the start, and a commander and a hero to unlock."""

from rules import catalog
from rules.catalog.schema import Leader
from rules.engine import cards, runner
from rules.engine.state import Card, Game, Seat, Zone

KIND = Leader.kind
OBJECTIVES_FOR_A_HERO = 3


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
    game.tell(f"🔓 {game.name(card.holder or 0)} unlocks their {rank(card)}, **{card.name}**.")


def _unlock_heroes(game: Game) -> None:
    scorers = [line.seat for line in game.ledger if line.objective]
    for card in list(cards.within(game, KIND, Zone.LOCKED)) if len(scorers) >= OBJECTIVES_FOR_A_HERO else ():
        if scorers.count(card.holder or 0) >= OBJECTIVES_FOR_A_HERO and rank(card) == "hero":
            unlock(game, card)


runner.CHECKS.append(_unlock_heroes)
