"""`/objective`."""

from discord import app_commands

from cogs import replies, texts
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from rules.commands import completion, playing
from rules.core import views


class Objectives(Cog):
    group = app_commands.Group(name="objective", description="Reveal and score objectives")

    @group.command()
    @in_game(objective=completion.unrevealed)
    async def reveal(self, interaction: Interaction, objective: str | None = None, game: str | None = None) -> None:
        """Reveal the next public objective.

        Args:
            objective: The card that you turned up, if the decks are at your table
        """
        await replies.play(interaction, game, lambda g, seat: playing.reveal_objective(g, seat, objective))

    @group.command()
    @in_game(objective=completion.scorable)
    async def score(self, interaction: Interaction, objective: str, game: str | None = None) -> None:
        """Score a public or secret objective.

        Args:
            objective: Which objective
        """
        await replies.play(interaction, game, lambda g, seat: playing.score_objective(g, seat, objective))

    @group.command()
    @in_game()
    async def draw(self, interaction: Interaction, game: str | None = None) -> None:
        """Draw a secret objective, as with Imperial."""
        await replies.play(interaction, game, playing.draw_secret)

    @group.command(name="list")
    @in_game()
    async def list_(self, interaction: Interaction, game: str | None = None) -> None:
        """See the objectives, and where everyone's points come from."""
        played = (await replies.look(interaction, game)).game
        await replies.show(interaction, texts.objectives(views.view(played, None), views.progress(played, None)))
