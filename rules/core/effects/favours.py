"""Agents that can serve any player. So that others need not wait, a holder is asked only about those they name."""

from rules.core import facts, units
from rules.core.effects import targets
from rules.engine.abilities import Use
from rules.engine.hooks import CORE
from rules.engine.prompts import Option, Prompt
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Lasting, Phase, Picks, Seat
from rules.engine.windows import PASS

promise = Rule(CORE, "agent-on-offer", name="an agent on offer")


def _promise(agent: Rule, holder: Seat, other: Seat) -> Lasting:
    return Lasting(promise.face, holder, "phase", f"{agent.face} {other}")


def extends_to(game: Game, agent: Rule, holder: Seat, other: Seat) -> bool:
    """Whether the holder is asked about using the agent for that player."""
    is_own = not facts.is_opponent(game, holder, other)
    return is_own or game.phase is not Phase.ACTION or _promise(agent, holder, other) in game.lasting


def suggestion(game: Game, use: Use, helped: Seat, best: Picks) -> Picks:
    """An order to always use the card spends it only on its holder's side, and only if there is a `best`."""
    return best if best and not facts.is_opponent(game, use.seat, helped) else [PASS.id]


def offered_ahead(agent: Rule, *, neutrals: bool = False) -> None:
    """Lets the holder name a player for the rest of the action phase. It costs nothing and binds nobody.

    With `neutrals`, the agent serves a unit and not a player, so the neutral units may be named too.
    """

    def others(game: Game, use: Use) -> Prompt:
        unnamed = (seat for seat in game.seating if not extends_to(game, agent, use.seat, seat))
        text = f"For whom might you use **{agent.name}** in this phase? You will be asked at each chance."
        prompt = targets.player(game, text, unnamed, "You are already asked about every player.")
        if neutrals and units.owned(game, NEUTRAL) and not extends_to(game, agent, use.seat, NEUTRAL):
            prompt.options = [*prompt.options, Option(str(NEUTRAL), "Neutral units", aliases=("neutral",))]
        return prompt

    @agent.action(
        f"{agent.name}: offer to another player",
        "offer",
        anytime=True,
        opts_in=True,
        when=lambda game, use: not game.companion and game.phase is Phase.ACTION,
        targets=others,
        says=lambda game, use: f"will be asked in this phase about **{agent.name}** for {game.name(int(use.target))}.",
    )
    def name_a_player(game: Game, use: Use) -> None:
        game.lasting.append(_promise(agent, use.seat, int(use.target)))
