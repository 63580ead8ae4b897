"""The status phase."""

from rules.core import objectives, planets, strategy
from rules.core.action_cards import DrawActionCards, KeepToHandLimit
from rules.core.scoring import StatusScoring
from rules.core.tokens import GainTokens
from rules.engine import order
from rules.engine.hooks import Value
from rules.engine.plans import Together
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import listed

CARDS_DRAWN: Value[Seat, int] = Value(lambda game, seat: 1)
TOKENS_GAINED: Value[Seat, int] = Value(lambda game, seat: 2)


class StatusPhase(Step, tag="status_phase"):
    def run(self, game: Game) -> Steps:
        return [
            StatusScoring(),
            *([] if objectives.ALL_AT_ONCE(game, None) else [objectives.reveal_next(game.speaker or 0)]),
            *(DrawActionCards(seat, CARDS_DRAWN(game, seat)) for seat in order.initiative(game)),
            ClearTokens(),
            Regroup(),
            ReadyCards(),
            strategy.ReturnStrategy(),
            RepairAndReturn(),
        ]


class ClearTokens(Step, tag="clear_tokens"):
    def run(self, game: Game) -> Steps:
        for system in game.systems.values():
            system.tokens = []
        return []


class Regroup(Together, tag="status_tokens"):
    """Discarding down to the hand limit is asked along with the tokens, which saves a wait."""

    doing = "gain and redistribute command tokens"

    def seats(self, game: Game) -> list[Seat]:
        return order.initiative(game)

    def part(self, game: Game, seat: Seat) -> Steps:
        return [GainTokens(seat, TOKENS_GAINED(game, seat), redistribute=True), KeepToHandLimit(seat)]


class ReadyCards(Step, tag="ready_cards"):
    def run(self, game: Game) -> Steps:
        exhausted = [card for card in game.cards.values() if card.exhausted]
        for card in exhausted:
            card.exhausted = False
        for planet in game.planets.values():
            planet.exhausted = False
        names = listed(dict.fromkeys(card.name for card in exhausted)) if game.companion else ""
        game.tell(f"Every card is readied{f', {names} included' if names else ''}.")
        return []


class RepairAndReturn(Step, tag="repair_and_return"):
    def run(self, game: Game) -> Steps:
        for unit in game.units.values():
            unit.damaged = False
        for player in game.players.values():
            player.passed = False
        picture = planets.picture(game, f"The galaxy after round {game.round}")
        game.tell("Units are repaired, and strategy cards are returned.", picture=picture)
        return []
