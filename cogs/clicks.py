"""Routes every button, menu and modal by its custom id."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs import archive, looking, prompts, replies
from cogs.client import Cog, Interaction
from cogs.controls import Click
from cogs.game import end, join, leave
from rules.commands import lobby, moves, playing
from rules.commands.lobby import Choices
from rules.engine import answers, bounds
from rules.engine.errors import Refused, Stale
from rules.engine.state import Game, Seat

TYPED = "typed"
GATHERING = {"basket", "add", "clear"}
IN_PLACE = {"pick", "menu", "accept", "done", "page", "undo", TYPED, *GATHERING}


class Clicks(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.error(_command_failed)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        click = Click.parse(data.get("custom_id", ""))
        if click is None or not await self.bot.pace.admits(interaction):
            return
        try:
            if click.verb == "type":  # a modal must be the first response
                await interaction.response.send_modal(_modal(click))
                return
            await replies.acknowledge(interaction, in_place=click.verb in IN_PLACE)
            values = data.get("values") or [each["component"]["value"] for each in data.get("components", [])]
            await (_on_desk if click.verb in IN_PLACE else _on_table)(interaction, click, values)
        except Exception as error:
            await replies.explain(interaction, error)


async def _command_failed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        await replies.explain(interaction, error.original)
    elif isinstance(error, app_commands.NoPrivateMessage):
        await replies.explain(
            interaction, Refused("That command works only in a server. Use it in the game's channel.")
        )
    else:  # Discord still has an older version's commands, or sent an option that could not be read
        await replies.explain(interaction, Refused("I could not read that command. Type it again from the list."))


def _modal(click: Click) -> discord.ui.Modal:
    modal = discord.ui.Modal(title="Your answer", custom_id=str(Click(TYPED, click.game, click.seat, click.number)))
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="text", max_length=bounds.LONGEST_TEXT)
    modal.add_item(discord.ui.Label(text="A name or a number", component=box))
    modal.stop()
    return modal


async def _on_table(interaction: Interaction, click: Click, values: list[str]) -> None:
    """A control that everyone shares. It acts for whoever clicks, and answers them in a new private message."""
    referee, user = interaction.client.referee, replies.person(interaction.user)

    async def set_events() -> None:
        choices = Choices(events=",".join(values))
        await replies.manage(interaction, click.game, lambda game: _choose_events(game, choices))
        await replies.show(interaction, "✅ The events are set.")

    async def start() -> None:
        await replies.report(interaction, await replies.manage(interaction, click.game, lobby.start))

    async def look() -> None:
        table = await referee.look(click.game)
        if click.verb == "todo":
            await replies.show_todo(interaction, table)
        elif click.verb == "map":
            await replies.show(interaction, looking.galaxy(table, None))
        else:
            await replies.show(interaction, looking.hand(table, user.id))

    handlers: dict[str, Callable[[], Awaitable[None]]] = {
        "join": lambda: join(interaction, click.game),
        "faction": lambda: join(interaction, click.game, faction=values[0]),
        "colour": lambda: join(interaction, click.game, colour=values[0]),
        "leave": lambda: leave(interaction, click.game),
        "end": lambda: end(interaction, click.game, click.number or None),
        "delete": lambda: archive.delete(interaction, click.game),
        "events": set_events,
        "start": start,
        "act": lambda: replies.play(
            interaction, click.game, lambda game, seat: playing.act(game, seat, menu=click.arg)
        ),
        **dict.fromkeys(("todo", "map", "hand"), look),
    }
    if click.verb != "delete":  # a manager deletes from any channel of the server
        await replies.must_belong(interaction, click.game)
    await handlers[click.verb]()


def _choose_events(game: Game, choices: Choices) -> None:
    lobby.must_be_open(game)
    lobby.configure(game, choices)


async def _on_desk(interaction: Interaction, click: Click, values: list[str]) -> None:
    """A control of one seat's own. If it no longer applies, nothing changes and the current question is shown."""
    referee, user = interaction.client.referee, interaction.user.id

    def own_seat(game: Game) -> Seat:
        if moves.seated(game, user) != click.seat:
            raise Refused("That button is another player's.")
        return click.seat

    try:
        if click.verb == "page":
            table = await referee.look(click.game)
            asked = answers.find(table.game, own_seat(table.game), click.number)
            await replies.show_desk(interaction, table, [], asked, int(click.arg))
        elif click.verb == "undo":
            own_seat((await referee.look(click.game)).game)
            await replies.report(interaction, await referee.undo(click.game, user, click.number))
        else:
            table = await referee.move(click.game, user, lambda game: _answer(game, own_seat(game), click, values))
            if click.verb in GATHERING:
                asked, page = answers.find(table.game, click.seat, click.number), 0
                if click.verb == "basket":
                    page = int(click.arg) // prompts.menus_a_page(answers.prompt_of(table.game, asked))
                await replies.show_desk(interaction, table, [], asked, page)
            else:
                await replies.report(interaction, table)
    except Refused as refusal:
        await replies.must_belong(interaction, click.game)
        table = await referee.look(click.game)
        if not isinstance(refusal, Stale) and table.game.seat_of(user) == click.seat:
            answers.focus(table.game, click.seat, click.number)
        await replies.show_todo(interaction, table, f"⚠️ {refusal}")


def _answer(game: Game, seat: Seat, click: Click, values: list[str]) -> None:
    if click.verb == TYPED:
        playing.answer(game, seat, values[0], click.number)
        return
    prompt = answers.prompt_of(game, answers.find(game, seat, click.number))
    basket = answers.basket(game, seat, click.number)
    chosen = prompts.picks_for(prompt, values or [click.arg] * (click.verb in ("pick", "add")))
    if click.verb == "basket":
        shown = {pick for menu in prompts.menus(prompt)[int(click.arg) :][:1] for line in menu for pick in line.picks}
        basket[:] = [pick for pick in basket if pick not in shown] + chosen
    elif click.verb in GATHERING:
        basket[:] = basket + chosen if click.verb == "add" else []
    else:
        picks = {"accept": prompt.suggested, "done": basket}.get(click.verb, chosen)
        answers.answer(game, seat, click.number, picks, prompt)
