"""A player's private message: what has just happened, their next question, and the tools that go with it."""

from dataclasses import dataclass, field

from cogs.controls import Click, Controls, button
from cogs.prompts import Question
from referee.referee import Table
from rules.core import views
from rules.engine import answers
from rules.engine.pictures import Picture
from rules.engine.runner import Asked
from rules.engine.state import Seat, Stage
from rules.engine.words import plain


@dataclass
class Message:
    text: str
    controls: Controls = field(default_factory=Controls)
    picture: Picture | None = None


def heading(table: Table) -> str:
    """Names and links the game, for a message outside its channel."""
    return f"-# {plain(table.game.settings.name)} · <#{table.channel}>"


def lay(table: Table, seat: Seat | None, lines: list[str], asked: Asked | None, page: int = 0) -> Message:
    game = table.game
    if seat is None or game.stage is not Stage.PLAYING:
        return Message("\n".join(lines))
    tools = [
        button("Undo", Click("undo", table.id, seat, game.room.moves.get(seat, 0))),
        button("Map", Click("map", table.id)),
        button("Hand", Click("hand", table.id)),
    ]
    tools = tools if asked or seat in game.room.moves else tools[1:]
    message = Message("\n".join(lines))
    if asked:
        seen = views.question(game, asked)
        question = Question(table.id, seen, page)
        message = Message("\n".join([*lines, question.text]), question.controls, seen.picture)
        if question.typeable:
            tools.append(button("Type it", Click("type", table.id, seat, asked.id)))
    others = [each.id for each in answers.open_to(game, seat) if not asked or each.id != asked.id]
    if others:
        following = min((id for id in others if not asked or id > asked.id), default=min(others))
        tools.append(button(f"Other questions ({len(others)})", Click("page", table.id, seat, following, "0")))
    message.controls.buttons(*tools)
    return message


def current(table: Table, seat: Seat | None, *, any_open: bool) -> Asked | None:
    """The question to show: the one that the player is in the middle of, or else one that play waits for."""
    game = table.game
    first = None if seat is None else next(iter(answers.open_to(game, seat)), None)
    return first if first and (any_open or first.manner.awaited or first.track is game.move.origin) else None
