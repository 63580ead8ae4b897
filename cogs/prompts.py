"""The one renderer of prompts: any question becomes buttons and menus, however many options it has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil
from typing import Any

import discord
from discord import ButtonStyle

from cogs.controls import LABEL, MOST_CHOICES, Click, Controls, button, choice, key
from rules.core.views import PromptView
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Picks
from rules.engine.words import count, listed, plain, shorten

MOST_BUTTONS = 8
MOST_EXPLAINED_BUTTONS = 3
ROWS = 4  # of Discord's five
MOST_EXTRAS = 2  # buttons such as Done and More, which share the exits' rows
MOST_EXIT_BUTTONS = 8  # any more go in a menu
SHORT_SPAN = 24  # characters that a phone shows beside a heading
FINAL = "🔒"


@dataclass(frozen=True)
class Line:
    """One line of a menu, and the picks that it stands for."""

    value: str
    label: str
    detail: str
    picks: tuple[str, ...]
    group: str = ""


def is_number(prompt: Prompt) -> bool:
    return len(prompt.options) == 1 and min(prompt.most, prompt.options[0].most) > 1 and prompt.options[0].weight == 1


def is_single(prompt: Prompt) -> bool:
    """Whether one line is a whole answer."""
    return prompt.most == 1 or is_number(prompt)


def lines(prompt: Prompt) -> list[Line]:
    if is_number(prompt):
        only = prompt.options[0]
        numbers = range(prompt.least, min(prompt.most, only.most) + 1)
        labels = {n: count(n, only.label) if only.label.islower() else f"{n} × {only.label}" for n in numbers}
        return [Line(key(f"{only.id}*{n}"), label, "", (only.id,) * n) for n, label in labels.items()]
    return [
        Line(
            key(f"{option.id}\n{copy}" if copy else option.id),
            option.label + f" #{copy + 1}" * (min(option.most, prompt.most) > 1),
            option.detail,
            (option.id,),
            option.group,
        )
        for option in prompt.options
        for copy in range(min(option.most, max(1, prompt.most)))
    ]


def menus(prompt: Prompt) -> list[list[Line]]:
    """A list that is too long for one menu is split by its headings too."""
    every = lines(prompt)
    parts = [list(part) for _, part in groupby(every, lambda line: line.group)] if every[MOST_CHOICES:] else [every]
    return [part[start : start + MOST_CHOICES] for part in parts for start in range(0, len(part), MOST_CHOICES)]


def picks_for(prompt: Prompt, values: list[str]) -> Picks:
    """The picks that these buttons or menu lines stand for. One that is gone gives a pick that fits nothing."""
    known = {line.value: line.picks for line in lines(prompt)} | {key(way.id): (way.id,) for way in prompt.exits}
    known |= {key(option.id): (option.id,) for option in prompt.left_out}
    return [pick for value in values for pick in known.get(value, ("gone",))]


def uses_basket(prompt: Prompt) -> bool:
    """Whether the picks need gathering, because they do not fit one menu."""
    return not is_single(prompt) and len(lines(prompt)) > MOST_CHOICES


def _option_rows(prompt: Prompt) -> int:
    """The rows that the exits leave."""
    return ROWS - (1 if MOST_EXTRAS + len(prompt.exits) <= 5 else 2)


def _shortcuts(prompt: Prompt) -> Sequence[Option]:
    """As many as leave a row for a menu."""
    return prompt.shortcuts[: 5 * (_option_rows(prompt) - 1)]


def menus_a_page(prompt: Prompt) -> int:
    return 1 if is_number(prompt) else _option_rows(prompt) - ceil(len(_shortcuts(prompt)) / 5)


class Question:
    """A prompt's text and controls. The last row is left for the caller's tools."""

    def __init__(self, game: int, asked: PromptView, page: int = 0) -> None:
        self._asked, self._prompt = asked, asked.prompt
        self._click = Click("pick", game, asked.seat, asked.id)
        self._notes: list[str] = []
        self._extra: list[discord.ui.Button[Any]] = []
        self.controls = Controls()
        options, exits = self._prompt.options, self._prompt.exits
        self._pages = max(1, ceil(len(exits) / MOST_CHOICES))
        self.typeable = len(lines(self._prompt)) > MOST_BUTTONS
        few = MOST_EXPLAINED_BUTTONS if any(option.detail for option in options) else MOST_BUTTONS
        if self._prompt.most == 1 and len(options) <= few:
            self._notes += [f"-# {plain(each.label)}: {_one_line(each.detail)}" for each in options if each.detail]
            self.controls.buttons(*(self._button(option, prominent=True) for option in options))
        elif options:
            self._add_gathering()
            if uses_basket(self._prompt) and len(options) <= 5 * _option_rows(self._prompt):
                self._add_counters()
            else:
                self._add_menus(page)
        if self._pages > 1:
            page %= self._pages
            more = f"More ({page + 1}/{self._pages})"
            self._extra.append(self._verb(more, "page", ButtonStyle.secondary, str(page + 1)))
        if exits[MOST_EXIT_BUTTONS:]:
            self._add_exit_menu(page)
            self.controls.buttons(*self._extra)
        else:
            self.controls.buttons(*self._extra, *map(self._button, exits))

    @property
    def text(self) -> str:
        final = [f"-# {FINAL} marks a step that you cannot take back by yourself."]
        return "\n".join([self._prompt.text, *self._notes, *(final if self._asked.final else [])])

    def _verb(self, label: str, verb: str, style: ButtonStyle, arg: str = "") -> discord.ui.Button[Any]:
        return button(label, replace(self._click, verb=verb, arg=arg), style)

    def _button(self, option: Option, *, prominent: bool = False) -> discord.ui.Button[Any]:
        suggested = self._prompt.suggested
        stands_out = suggested == [option.id] or (prominent and not suggested)
        style = ButtonStyle.primary if stands_out else ButtonStyle.secondary
        return self._verb(self._label(option), "pick", style, key(option.id))

    def _label(self, option: Option) -> str:
        return f"{shorten(option.label, LABEL - 2)} {FINAL}" if option.id in self._asked.final else option.label

    def _add_exit_menu(self, page: int) -> None:
        exits = self._prompt.exits
        start = page % ceil(len(exits) / MOST_CHOICES) * MOST_CHOICES
        choices = [choice(self._label(way), key(way.id), way.detail) for way in exits[start : start + MOST_CHOICES]]
        self.controls.menu(replace(self._click, verb="menu", arg="exits"), "Or instead", choices)

    def _add_gathering(self) -> None:
        prompt, basket = self._prompt, self._asked.basket
        lock = f" {FINAL}" * (prompt.options[0].id in self._asked.final)
        if basket:
            self._notes.append(f"Chosen so far: **{self._names(basket)}**.")
            self._extra.append(self._verb(f"Done{lock}", "done", ButtonStyle.success))
        elif suggestion := self._names(prompt.suggested):
            self._notes.append(f"Suggested: **{suggestion}**.")
            self._extra.append(self._verb(f"Take the suggestion{lock}", "accept", ButtonStyle.primary))

    def _add_counters(self) -> None:
        """A button for each option, which adds one of it."""
        basket, options = self._asked.basket, self._prompt.options
        spare = (option for option in options if basket.count(option.id) < option.most)
        self.controls.buttons(
            *(self._verb(f"+ {each.label}", "add", ButtonStyle.secondary, key(each.id)) for each in spare)
        )
        if basket:
            self._extra.append(self._verb("Start again", "clear", ButtonStyle.secondary))

    def _add_menus(self, page: int) -> None:
        prompt, every = self._prompt, menus(self._prompt)
        self.controls.buttons(*(self._button(option, prominent=True) for option in _shortcuts(prompt)))
        per_page = menus_a_page(prompt)
        pages = ceil(len(every) / per_page)
        self._pages = max(self._pages, pages)
        page = page % self._pages % pages
        in_basket = Counter(self._asked.basket if uses_basket(prompt) else ())
        for number, menu in enumerate(every):
            choices = []
            for line in menu:
                chosen = in_basket[line.picks[0]] > 0 if line.picks else False
                in_basket.subtract(line.picks if chosen else ())
                choices.append(choice(line.label, line.value, line.detail, chosen=chosen))
            if number // per_page == page:
                self._add_menu(number, choices, _span(menu) if every[1:] else "")

    def _add_menu(self, number: int, choices: list[discord.SelectOption], span: str) -> None:
        prompt = self._prompt
        click = replace(self._click, verb="basket" if uses_basket(prompt) else "menu", arg=str(number))
        lock = f"{FINAL} " * (prompt.options[0].id in self._asked.final and not uses_basket(prompt))
        if uses_basket(prompt):
            self.controls.menu(click, span, choices, 0, len(choices))
        elif is_single(prompt):
            self.controls.menu(click, lock + (span or "Choose"), choices)
        elif any(option.weight != 1 for option in prompt.options):
            self.controls.menu(click, f"{lock}Choose as many as you need", choices, 1, len(choices))
        else:
            wanted = prompt.least if prompt.least == prompt.most else f"up to {min(prompt.most, len(choices))}"
            self.controls.menu(click, f"{lock}Choose {wanted}", choices, prompt.least, prompt.most)

    def _names(self, picks: Picks) -> str:
        labels = {option.id: plain(option.label) for option in self._prompt.options}
        taken = Counter(pick for pick in picks if pick in labels)
        return listed(f"{number} × {labels[id]}" if number > 1 else labels[id] for id, number in taken.items())


def _span(menu: list[Line]) -> str:
    first, last = (line.label.partition(" (")[0] for line in (menu[0], menu[-1]))
    span, group = first if first == last else f"{first} … {last}", menu[0].group
    return span if not group else f"{group}: {span}" if len(span) <= SHORT_SPAN else group


def _one_line(text: str) -> str:
    return " ".join(text.split())
