"""Buttons and menus. All that a click needs is in its custom id, so they work after any restart."""

import hashlib
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle

from rules.engine.words import shorten

PREFIX = "o"
MOST_CHOICES = 25
LABEL = 80  # characters on a button


@dataclass(frozen=True)
class Click:
    """What a control asks for. `number` is a prompt id, or for Undo, a count of the seat's moves."""

    verb: str
    game: int
    seat: int = 0
    number: int = 0
    arg: str = ""

    def __str__(self) -> str:
        return f"{PREFIX}:{self.verb}:{self.game}:{self.seat}:{self.number}:{self.arg}"

    @classmethod
    def parse(cls, custom_id: str) -> "Click | None":
        match custom_id.split(":", 5):
            case [prefix, verb, game, seat, number, arg] if prefix == PREFIX and (game + seat + number).isdecimal():
                return cls(verb, int(game), int(seat), int(number), arg)
        return None


def key(option: str) -> str:
    """A short, steady stand-in for an option's id, which may be too long for Discord."""
    return hashlib.sha256(option.encode()).hexdigest()[:12]


class Controls:
    """Rows of controls. Discord allows five rows, each of five buttons or one menu."""

    def __init__(self) -> None:
        self._rows: list[list[discord.ui.Item[Any]]] = []

    def buttons(self, *buttons: discord.ui.Button[Any]) -> None:
        self._rows += [list(buttons[start : start + 5]) for start in range(0, len(buttons), 5)]

    def menu(
        self, click: Click, placeholder: str, choices: list[discord.SelectOption], least: int = 1, most: int = 1
    ) -> None:
        if not choices:  # Discord would refuse the whole message
            return
        menu: discord.ui.Select[Any] = discord.ui.Select(
            custom_id=str(click),
            placeholder=shorten(placeholder, 150),
            options=choices,
            min_values=least,
            max_values=min(most, len(choices)),
            required=least > 0,  # discord.py would send True, which Discord's reference forbids with a least of 0
        )
        self._rows.append([menu])

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self._rows):
            for item in row:
                item.row = number
                view.add_item(item)
        view.stop()  # so that discord.py never stores it: every click goes to the one router
        return view


def _label(text: str, most: int) -> str:
    return shorten(" ".join(text.split()), most) or "…"


def button(label: str, click: Click, style: ButtonStyle = ButtonStyle.secondary) -> discord.ui.Button[Any]:
    return discord.ui.Button(label=_label(label, LABEL), custom_id=str(click), style=style)


def choice(label: str, value: str, detail: str = "", *, chosen: bool = False) -> discord.SelectOption:
    description = shorten(" ".join(detail.split()), 100) or None
    return discord.SelectOption(label=_label(label, 100), value=value, description=description, default=chosen)


def my_move(game: int) -> discord.ui.Button[Any]:
    return button("My move", Click("todo", game), ButtonStyle.primary)
