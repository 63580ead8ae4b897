"""Standing orders."""

from discord import app_commands

from cogs import replies
from cogs.client import Cog, Interaction
from cogs.completion import in_game, several, several_from_game
from cogs.gate import Text
from rules.commands import standing
from rules.commands.standing import defence as defences
from rules.commands.standing import menu, reactions, scores, strategy_cards
from rules.commands.standing import votes as voting


class Orders(Cog):
    @app_commands.command()
    @in_game(
        vote=lambda game, seat: [each for each in voting.options(game, seat) if not each.why_not],
        clear=lambda game, seat: [menu.EVERY, *menu.given(game, seat)],
        **dict.fromkeys(("always", "never", "ask"), reactions.options),
    )
    @app_commands.autocomplete(
        **dict.fromkeys(
            ("strategy", "follow", "follow_as_suggested", "decline"), several_from_game(strategy_cards.options)
        ),
        score=several_from_game(scores.options),
        defence=several([defences.EVERYTHING, *defences.DUTIES, defences.OFF]),
        wake_before=several([*defences.LOSSES, defences.NEVER]),
    )
    @app_commands.rename(pass_next="pass")
    async def orders(
        self,
        interaction: Interaction,
        pass_next: bool | None = None,
        end_turns: bool | None = None,
        strategy: Text | None = None,
        follow: Text | None = None,
        follow_as_suggested: Text | None = None,
        decline: Text | None = None,
        vote: Text | None = None,
        votes: app_commands.Range[int, 1, 200] | None = None,
        score: Text | None = None,
        no_reactions: bool | None = None,
        always_ask: bool | None = None,
        defence: Text | None = None,
        wake_before: Text | None = None,
        always: Text | None = None,
        never: Text | None = None,
        ask: Text | None = None,
        clear: Text | None = None,
        game: Text | None = None,
    ) -> None:
        """Give me private standing orders. With no option, see them and set them by buttons.

        Args:
            pass_next: Pass on my next turn
            end_turns: End my turn rather than call me back only for that
            strategy: The strategy cards to pick, best first, split by commas
            follow: The strategy cards to follow this round
            follow_as_suggested: The same, taking each suggestion and buying every token that I can afford
            decline: The strategy cards not to follow this round, or all
            vote: An outcome of the agenda that is revealed, or abstain
            votes: How many votes; by default, all that I have
            score: The objectives to score in the status phase, or best, or nothing
            no_reactions: Play no reactions from my hand this round
            always_ask: Ask me in every sealed window, even when I have nothing to play
            defence: When I am attacked: cannon, hits, stay, or all, or off
            wake_before: The units that a defence order may not lose, such as flagship, war sun
            always: An optional ability to use whenever I can
            never: An optional ability not to use, or a card such as Sabotage not to play this round
            ask: An ability or card to be asked about again
            clear: An order to take back, or all
        """
        typed = standing.Typed(
            pass_next, end_turns, strategy, follow, follow_as_suggested, decline, vote, votes, score,
            no_reactions, always_ask, defence, wake_before, always, never, ask, clear,
        )  # fmt: skip
        await replies.play(interaction, game, lambda g, seat: standing.give(g, seat, typed))
