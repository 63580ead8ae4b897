"""Elimination: a player with no ground force, no Production and no planet leaves the game."""

from rules import catalog
from rules.core import control, facts, notes, objectives, phases, planets, points, shipyards, strategy, units
from rules.core.limits import CountPieces
from rules.engine import cards
from rules.engine.hooks import Value
from rules.engine.records import Record
from rules.engine.state import Game, Seat, Zone
from rules.engine.steps import Step, Steps

DISCARDED = ("action-cards", "agendas", "explorations")


FORFEITS: Value[Seat, bool] = Value(lambda game, seat: False)  # a card puts them out, whatever they still hold


def _holds_a_planet(game: Game, seat: Seat) -> bool:
    return any(p.controller == seat and not catalog.planets[p.card].station for p in game.planets.values())


def is_out(game: Game, seat: Seat) -> bool:
    if any(_holds_a_planet(game, ally) for ally in facts.side(game, seat)[1:]):
        return False
    if FORFEITS(game, seat):
        return True
    if _holds_a_planet(game, seat):
        return False
    mine = units.owned(game, seat)
    if any(shipyards.SPACE_PRODUCTION(game, shipyards.Yard(seat, id)) for id in {unit.system for unit in mine}):
        return False
    return not any(units.is_ground_force(game, u) or shipyards.production_value(game, u) for u in mine)


class Eliminations(Step, tag="eliminations"):
    """After each action and each phase. Pieces are counted at the same moments."""

    cleans_up = True

    def run(self, game: Game) -> Steps:
        return [*(Elimination(seat) for seat in game.seating if is_out(game, seat)), CountPieces()]


class Elimination(Record, tag="elimination"):
    seat: Seat

    def apply(self, game: Game) -> Steps:
        if self.seat not in game.seating:
            self.cancelled = True
            return []
        seat, left = self.seat, game.clockwise(self.seat)[1:]
        game.tell(f"☠️ **{game.name(seat)} is eliminated.**")
        game.seating.remove(seat)
        game.units = {id: unit for id, unit in game.units.items() if unit.owner != seat}
        for system in game.systems.values():
            system.tokens = [owner for owner in system.tokens if owner != seat]
        for planet in planets.controlled(game, seat):
            control.set_controller(game, planet, None)
        player = game.players[seat]
        player.goods = player.commodities = player.tactic = player.fleet = player.strategy = 0
        game.recheck()
        self._return_cards(game)
        if len(left) <= 1:
            points.end_game(game, left)
        elif game.speaker == seat:
            phases.give_speaker(game, left[0])
        return []

    def _return_cards(self, game: Game) -> None:
        for card in list(game.cards.values()):
            kind = card.entry.kind
            if card.zone is Zone.ATTACHED:
                card.holder = None if card.holder == self.seat else card.holder
            elif kind == notes.KIND and self.seat in (card.holder, notes.owner(game, card)):
                notes.send_home(game, card)
            elif card.holder != self.seat:
                continue
            elif kind in (objectives.KIND, strategy.KIND):
                cards.to_deck(game, card.id)
            else:
                cards.put(game, card.id, Zone.DISCARD if kind in DISCARDED else Zone.PURGED)
        game.ledger = [line for line in game.ledger if line.seat != self.seat]
