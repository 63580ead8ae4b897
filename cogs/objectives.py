"""`/objective`."""

from discord import app_commands

from cogs import replies, texts
from cogs.client import Cog, Interaction
from cogs.completion import in_game
from cogs.desk import Message
from cogs.gate import Text
from rules.commands import completion, playing
from rules.core import panels, views
from rules.engine.state import Stage


class Objectives(Cog):
    group = app_commands.Group(name="objective", description="Reveal and score objectives")

    @group.command()
    @in_game(objective=completion.unrevealed)
    async def reveal(self, interaction: Interaction, objective: Text | None = None, game: Text | None = None) -> None:
        """Reveal the next public objective.

        Args:
            objective: The card that you turned up, if the decks are at your table
        """
        await replies.play(interaction, game, lambda g, seat: playing.reveal_objective(g, seat, objective))

    @group.command()
    @in_game(objective=completion.scorable)
    async def score(self, interaction: Interaction, objective: Text, game: Text | None = None) -> None:
        """Score a public or secret objective.

        Args:
            objective: Which objective
        """
        await replies.play(interaction, game, lambda g, seat: playing.score_objective(g, seat, objective))

    @group.command()
    @in_game()
    async def draw(self, interaction: Interaction, game: Text | None = None) -> None:
        """In a companion game, draw a secret objective, as with Imperial."""
        await replies.play(interaction, game, playing.draw_secret)

    @group.command(name="list")
    @in_game()
    async def list_(self, interaction: Interaction, game: Text | None = None) -> None:
        """See the score board: the objectives, and where everyone's points come from."""
        played = (await replies.look(interaction, game)).game
        view = views.view(played, None)
        board = None if view.stage is Stage.LOBBY else panels.score_board(view, views.race(played))
        await replies.show(interaction, Message(texts.objectives(view, views.progress(played, None)), picture=board))
