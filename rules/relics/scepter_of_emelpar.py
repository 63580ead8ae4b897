"""Scepter of Emelpar: spend a token from the reinforcements in place of a strategy token."""

from rules.core import limits, relics, tokens
from rules.core.tokens import STANDS_IN, SpendStrategy
from rules.engine.abilities import ABILITIES, Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps

relic = Rule("relics", "scepter-of-emelpar")
relics.left_to_the_table(relic, exhausts=True)


def _other_pools(game: Game, seat: Seat) -> dict[str, int]:
    player = game.players[seat]
    return {pool: number for pool, number in (("tactic", player.tactic), ("fleet", player.fleet)) if number}


def _can_pay(game: Game, seat: Seat) -> bool:
    return not game.companion and bool(tokens.reinforcements(game, seat) or _other_pools(game, seat))


def _invitation(game: Game, use: Use) -> Prompt:
    where = "reinforcements" if tokens.reinforcements(game, use.seat) else "sheet, as your reinforcements are empty"
    text = f"You may exhaust **Scepter of Emelpar** to spend one from elsewhere: your {where}."
    return Prompt(text, [Option("exhaust", "Exhaust the Scepter", aliases=("yes",))], "scepter")


@relic.reaction(
    Timing.WHEN,
    SpendStrategy,
    "Exhaust the Scepter",
    when=lambda game, use: SpendStrategy.of(game, use.trigger).seat == use.seat and _can_pay(game, use.seat),
    targets=_invitation,
    exhausts=relic.face,
)
def stand_in(game: Game, use: Use) -> Steps:
    SpendStrategy.of(game, use.trigger).cancelled = True
    if not tokens.reinforcements(game, use.seat):
        return [PayFromSheet(use.seat)]
    game.tell("The token comes from their reinforcements instead.")
    return []


@relic.modifies(STANDS_IN, Layer.SET)
def is_ready_to_stand_in(game: Game, source: Source, seat: Seat) -> bool | None:
    ready = source.owner == seat and source.card and not source.card.exhausted
    return True if ready and _can_pay(game, seat) else None


@relic.on(Timing.WHEN, SpendStrategy)
def pay_for_an_empty_pool(game: Game, source: Source, spending: SpendStrategy) -> Steps:
    """The player has committed to a cost that only the Scepter can meet."""
    if game.players[spending.seat].strategy or not is_ready_to_stand_in(game, source, spending.seat):
        return []
    return ABILITIES[f"{relic.face}/react"].begin(source, spending.seat, spending.id, "exhaust")


class PayFromSheet(Question, tag="scepter_from_sheet"):
    doing = "give up a command token"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option(pool, f"{pool.capitalize()} ({number})") for pool, number in _other_pools(game, seat).items()]
        text = "Your reinforcements are empty, so the Scepter's token comes off your sheet. From which pool?"
        return Prompt(text, options, "pool", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        player = game.players[seat]
        setattr(player, picks[0], getattr(player, picks[0]) - 1)
        game.tell(f"{game.name(seat)} has no token in reinforcements, and spends one from their {picks[0]} pool.")
        return [limits.EnforceEverywhere(seat)] if picks == ["fleet"] else []
