"""Scepter of Emelpar: spend a token from the reinforcements in place of a strategy token."""

from rules.core import relics, tokens
from rules.core.tokens import STANDS_IN, SpendStrategy
from rules.engine.abilities import ABILITIES, Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat
from rules.engine.steps import Steps

relic = Rule("relics", "scepter-of-emelpar")
relics.left_to_the_table(relic, exhausts=True)


def _can_pay(game: Game, seat: Seat) -> bool:
    on_sheet = game.players[seat].tactic or tokens.own_in(game, seat, "fleet")
    return not game.companion and bool(tokens.reinforcements(game, seat) or on_sheet)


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
        return [tokens.PayFromSheet(use.seat, pools=("tactic", "fleet"))]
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
