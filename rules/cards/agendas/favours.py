"""Laws that their holder discards for a swap of strategy cards, or for another action."""

from rules.cards.agendas.outcomes import AgendaRule, left_to_table
from rules.core import tokens, turns
from rules.core.agenda.enacting import repeal
from rules.core.effects import commands, swapping, targets
from rules.core.phases import EndPhase
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.state import Game, Phase

arbiter, minister = AgendaRule("imperial-arbiter"), AgendaRule("minister-of-war")


def _discard(game: Game, use: Use) -> None:
    repeal(game, use.card or "")


def _swaps(game: Game, use: Use) -> Prompt:
    options = swapping.options(game, use.seat, targets.opponents(game, use.seat))
    return Prompt(f"You may discard **{arbiter.name}** to swap a strategy card with another player.", options)


@arbiter.reaction(
    Timing.WHEN,
    EndPhase,
    "Swap strategy cards",
    when=lambda game, use: EndPhase.of(game, use.trigger).phase is Phase.STRATEGY,
    targets=_swaps,
    pays=_discard,
    says=lambda game, use: "",
)
def swap(game: Game, use: Use) -> None:
    swapping.swap(game, use.seat, use.target)


def _tokens(game: Game, use: Use) -> Prompt:
    text = f"**{minister.name}**: which command token do you take back?"
    return targets.system(game, text, tokens.on_board(game, use.seat), "You have no command token on the board.")


@minister.action(
    f"Discard {minister.name}: take back a token, and act again",
    menu=turns.AFTER_ACTION,
    anytime=True,
    when=lambda game, use: turns.has_just_acted(game, use.seat),
    targets=_tokens,
    pays=_discard,
    says=lambda game, use: "",
)
def strike_again(game: Game, use: Use) -> None:
    if use.target in game.systems:
        commands.lift(game, use.seat, game.systems[use.target], minister.name)
    turns.grant_action(game, use.seat)


def use_at_the_table(game: Game, use: Use) -> None:
    left_to_table(game)


for _law in (arbiter, minister):
    _law.action(f"Discard {_law.name}", "table", anytime=True, when=lambda game, use: game.companion, pays=_discard)(
        use_at_the_table
    )
