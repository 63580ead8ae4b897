"""Command tokens: the three pools, the board and the reinforcements."""

from dataclasses import replace
from functools import lru_cache

from rules.core import galaxy, limits
from rules.engine import abilities
from rules.engine.hooks import Value
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Record
from rules.engine.state import Game, Memory, Phase, Picks, Seat, System, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

SUPPLY = 16
LIKELY = 25  # sheets that are listed apart, nearest to the suggestion
POOLS = ("tactic", "fleet", "strategy")
MENU = "status tokens"  # of abilities that are used as a player gains the tokens of the status phase
STAY_PUT = "gaining tokens does not let you move those that you have."
NOT_YOURS = "other players' tokens must stay in your fleet pool."
OWN = "own"
Sheet = tuple[int, int, int]

FLEET_LIMIT: Value[Seat, int] = Value(lambda game, seat: SUPPLY)  # tokens in the fleet pool
STANDS_IN: Value[Seat, bool] = Value(lambda game, seat: False)  # a card could pay a strategy token for the player


def sheet(game: Game, seat: Seat) -> Sheet:
    player = game.players[seat]
    return player.tactic, player.fleet, player.strategy


def describe(pools: Sheet) -> str:
    return " · ".join(f"{number} {pool}" for number, pool in zip(pools, POOLS, strict=True))


def on_board(game: Game, seat: Seat) -> list[System]:
    return [system for system in game.systems.values() if seat in system.tokens]


class Foreign(Memory, tag="foreign_tokens"):
    """For each player, those who have a token in their fleet pool. `Player.fleet` counts these too."""

    held: dict[Seat, list[Seat]] = {}


def foreign(game: Game, seat: Seat) -> list[Seat]:
    """Whose tokens are in this player's fleet pool, besides their own."""
    return game.recall(Foreign).held.get(seat, []) if seat in game.seating else []


def own_in(game: Game, seat: Seat, pool: str) -> int:
    number: int = getattr(game.players[seat], pool)
    return max(0, number - len(foreign(game, seat))) if pool == "fleet" else number


def in_use(game: Game, seat: Seat) -> int:
    """The player's tokens that are on any sheet or on the board."""
    pools = game.recall(Foreign).held.items()
    away = sum(seat in owners for holder, owners in pools if holder in game.seating)
    return sum(own_in(game, seat, pool) for pool in POOLS) + len(on_board(game, seat)) + away


def reinforcements(game: Game, seat: Seat) -> int:
    return max(0, SUPPLY - in_use(game, seat))


@lru_cache(maxsize=64)
def _sheets(total: int) -> list[tuple[Sheet, Option]]:
    """Every way to share out this many tokens."""
    ways = ((a, b, total - a - b) for a in range(total, -1, -1) for b in range(total - a, -1, -1))
    return [(way, Option("/".join(map(str, way)), describe(way), aliases=(" ".join(map(str, way)),))) for way in ways]


class GainTokens(Question, tag="gain_tokens"):
    """Gain tokens into any pools, as far as the reinforcements go, and perhaps redistribute them all."""

    doing = "place command tokens"
    needed = True

    number: int
    redistribute: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        now, gained = sheet(game, seat), min(self.number, reinforcements(game, seat))
        unaided = limits.FLEET_SIZE(game, seat) - now[1]  # ships that need no token
        largest, options = max(0, limits.largest_fleet(game, seat) - unaided), list[Option]()
        most = max(FLEET_LIMIT(game, seat), 0 if self.redistribute else now[1])  # an edit may have gone past the limit
        capped = f"{listed(each.by for each in FLEET_LIMIT.working(game, seat))} limits your fleet pool."
        fixed = min(now[1], len(foreign(game, seat)))
        wanted = (4, max(largest, min(now[1], 3)), 2)
        # With nothing gained, the player's own arrangement comes first.
        ways = sorted(_sheets(sum(now) + gained), key=lambda way: (way[0] != now, _regret(way[0], wanted, now)))
        for pools, option in ways:
            if not self.redistribute and any(map(int.__lt__, pools, now)):
                option = Option(option.id, option.label, aliases=option.aliases, why_not=STAY_PUT)
            elif pools[1] < fixed:
                option = Option(option.id, option.label, aliases=option.aliases, why_not=NOT_YOURS)
            elif pools[1] > most:
                option = Option(option.id, option.label, aliases=option.aliases, why_not=capped)
            elif pools[1] < largest:
                option = replace(option, detail="You would lose ships to your fleet pool")
            options.append(replace(option, group="Likely sheets" if len(options) < LIKELY else "Other sheets"))
        what = f"You gain {count(gained, 'command token')}" + (", and may redistribute" if self.redistribute else "")
        what = what if self.number else "You may redistribute your tokens"
        text = f"{what}. You have {describe(now)}. How many do you want in each pool?"
        suggested = [next(each.id for each in options if not each.why_not)]
        usual = self.redistribute and game.phase is Phase.STATUS and 0 < self.number < reinforcements(game, seat)
        exits = abilities.asides(game, seat, MENU) if usual else []
        return Prompt(text, options, "tokens", suggested=suggested, exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks[0] in abilities.ABILITIES:
            return [*abilities.step_aside(game, seat, MENU, picks), self]
        player, before = game.players[seat], sheet(game, seat)
        player.tactic, player.fleet, player.strategy = map(int, picks[0].split("/"))
        gained = sum(sheet(game, seat)) - sum(before)
        lost = " Their reinforcements are empty." if gained < self.number else ""
        if sheet(game, seat) != before or lost:
            verb = f"gains {count(gained, 'command token')}" if self.number else "redistributes"
            game.tell(f"{game.name(seat)} {verb}: {describe(sheet(game, seat))}.{lost}")
        shrunk: Steps = [limits.EnforceEverywhere(seat)] if player.fleet < before[1] else []
        return [*shrunk, *[Redistribute(seat)] * self.redistribute]


class Redistribute(Record, tag="redistribute"):
    """A player has had their chance to redistribute command tokens."""

    seat: Seat


def _regret(pools: Sheet, wanted: Sheet, now: Sheet) -> int:
    """For the suggestion: keep the fleets legal, then tactic tokens before strategy tokens."""
    tactic, fleet, strategy = pools
    return (
        100 * max(0, wanted[1] - fleet)
        + 2 * (tactic - wanted[0]) ** 2
        + 3 * (strategy - wanted[2]) ** 2
        + 6 * abs(fleet - now[1])
    )


def has_strategy(game: Game, seat: Seat) -> bool:
    """Whether the player could spend a strategy token."""
    return bool(game.players[seat].strategy) or STANDS_IN(game, seat)


class SpendStrategy(Record, tag="spend_strategy"):
    """A token is spent from the strategy pool. A card that pays another way cancels this. The caller announces it."""

    seat: Seat

    def describe(self, game: Game) -> str:
        return f"{game.name(self.seat)} is about to spend a strategy token."

    def apply(self, game: Game) -> Steps:
        player = game.players[self.seat]
        self.cancelled, player.strategy = not player.strategy, max(0, player.strategy - 1)
        return []


class PlaceToken(Step, tag="place_token"):
    """A token from the reinforcements, or with none there, from the sheet. A system holds one of each player's."""

    seat: Seat
    system: SystemId

    def run(self, game: Game) -> Steps:
        system = game.systems.get(self.system)
        if system is None or self.seat in system.tokens:
            return []
        if not reinforcements(game, self.seat):
            return [GiveUpToken(self.seat, self.system)]
        system.tokens.append(self.seat)
        return [TokenPlaced(self.seat, self.system)]


class TokenPlaced(Record, tag="token_placed"):
    """A command token has been put in a system, other than by activating it."""

    seat: Seat
    system: SystemId

    def describe(self, game: Game) -> str:
        return f"A command token of {game.name(self.seat)} is placed in {galaxy.name(game, game.systems[self.system])}."


def take_from(game: Game, seat: Seat, pool: str, number: int = 1, *, own: bool = False) -> Steps:
    """Tokens leave the sheet without being spent as strategy tokens. The caller announces it.

    Unless they must be the player's `own`, other players' tokens in the fleet pool will do.
    """
    player = game.players[seat]
    setattr(player, pool, getattr(player, pool) - number)
    return [ShrinkFleet(seat, 0 if own else number)] if pool == "fleet" else []


class ShrinkFleet(Question, tag="shrink_fleet"):
    """The fleet pool has lost tokens. The player says whose `lost` of them were; any others were their own first."""

    doing = "give up a command token"
    needed = True

    lost: int = 0

    def _due(self, game: Game) -> int:
        held = len(foreign(game, self.seat))
        return held and max(self.lost, held - game.players[self.seat].fleet)

    def run(self, game: Game) -> Steps | None:
        return super().run(game) if self._due(game) else [limits.EnforceEverywhere(self.seat)]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        others, number = player_options(game, foreign(game, seat)), self._due(game)
        own = min(number, game.players[seat].fleet + number - len(others))
        options = [Option(OWN, "Your own", aliases=(OWN, "mine"), most=own)] * bool(own) + others
        text = f"Your fleet pool loses {count(number, 'token')}. Whose?"
        suggested = ([OWN] * own + [each.id for each in others])[:number]
        return Prompt(text, options, "players", number, number, suggested)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for owner in (int(pick) for pick in picks if pick != OWN):
            game.memory(Foreign).held[seat].remove(owner)
            game.tell(f"{game.name(seat)} returns the command token of {game.name(owner)} to its reinforcements.")
        game.recheck()
        return [limits.EnforceEverywhere(seat)]


class PayFromSheet(Question, tag="pay_from_sheet", kw_only=True):
    """A token is due from reinforcements that are empty."""

    doing = "give up a command token"
    needed = True

    pools: tuple[str, ...] = POOLS

    def which(self, game: Game) -> str:
        return "the token"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        held = {pool: number for pool in self.pools if (number := own_in(game, seat, pool))}
        options = [Option(pool, f"{pool.capitalize()} ({number})") for pool, number in held.items()]
        text = f"Your reinforcements are empty, so {self.which(game)} comes off your sheet. From which pool?"
        return Prompt(text, options, "pool", suggested=sorted(held, key=lambda pool: -held[pool])[:1])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.tell(f"{game.name(seat)} has no token in reinforcements, and takes one from their {picks[0]} pool.")
        return take_from(game, seat, picks[0], own=True)


class GiveUpToken(PayFromSheet, tag="give_up_token"):
    system: SystemId

    def run(self, game: Game) -> Steps | None:
        system = game.systems.get(self.system)
        settled = system is None or self.seat in system.tokens or reinforcements(game, self.seat)
        return [PlaceToken(self.seat, self.system)] if settled else super().run(game)

    def which(self, game: Game) -> str:
        return f"the token for {galaxy.name(game, game.systems[self.system])}"

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.systems[self.system].tokens.append(seat)
        return [*super().answer(game, seat, picks), TokenPlaced(seat, self.system)]
