"""Command tokens that a card gives, takes or puts on the board."""

from collections import Counter

from rules.core import galaxy, tokens
from rules.core.tokens import POOLS, PlaceToken
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat, System
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed


def add_to_pool(game: Game, seat: Seat, pool: str, number: int, reason: str) -> None:
    """From the reinforcements, as far as those go and the pool has room."""
    player, number = game.players[seat], min(number, tokens.reinforcements(game, seat))
    if pool == "fleet":
        number = max(0, min(number, tokens.FLEET_LIMIT(game, seat) - player.fleet))
    setattr(player, pool, getattr(player, pool) + number)
    game.recheck()
    game.tell(f"{game.name(seat)} adds {count(number, 'token')} to their {pool} pool ({reason}).")


def mark(game: Game, seat: Seat, system: System, reason: str) -> Steps:
    """The player must put a token in that system, unless one of theirs is there."""
    if seat in system.tokens:
        return []
    game.tell(f"{game.name(seat)} has a command token placed in {galaxy.name(game, system)} ({reason}).")
    return [PlaceToken(seat, system.id)]


def lift(game: Game, seat: Seat, system: System, reason: str) -> None:
    """The player's token in that system returns to their reinforcements."""
    if seat in system.tokens:
        system.tokens.remove(seat)
        game.tell(f"{game.name(seat)} takes their token off {galaxy.name(game, system)} ({reason}).")


class ReturnTokens(Question, tag="return_tokens"):
    """Tokens go from these pools to the reinforcements, as far as the pools go."""

    doing = "give up command tokens"
    needed = True

    number: int
    reason: str
    pools: tuple[str, ...] = POOLS

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        held = {pool: number for pool in self.pools if (number := getattr(game.players[seat], pool))}
        number, left, suggested = min(self.number, sum(held.values())), Counter(held), Picks()
        for _ in range(number):  # the fleet pool last, since ships may go with it
            suggested.append(max(+left, key=lambda pool: (pool != "fleet", left[pool])))
            left[suggested[-1]] -= 1
        options = [Option(pool, pool.capitalize(), most=min(most, number)) for pool, most in held.items() if number]
        has = tokens.describe(tokens.sheet(game, seat))
        text = f"**{self.reason}**: give up {count(number, 'command token')}. You have {has}."
        return Prompt(text, options, "pools", number, number, suggested)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        steps = [step for each in Counter(picks).items() for step in tokens.take_from(game, seat, *each)]
        lost = listed(count(number, f"{pool} token") for pool, number in Counter(picks).items())
        game.tell(f"{game.name(seat)} gives up {lost} ({self.reason}).")
        return steps
