"""Every question to a player, in one shape. Any answer that fits a prompt is legal."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.pictures import Picture
from rules.engine.state import Game, Picks, Seat
from rules.engine.words import plain, quoted


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    detail: str = ""
    most: int = 1
    weight: int = 1
    aliases: tuple[str, ...] = ()
    group: str = ""  # a heading for a long list
    why_not: str | None = None  # the rule that leaves it out


BACK = Option("back", "Back")
DECLINE = Option("decline", "No thanks", aliases=("no", "none", "pass", "decline"))


@dataclass
class Prompt:
    """An answer is either options whose weights total `least` to `most`, or one of the `exits` alone."""

    text: str
    options: Sequence[Option]
    topic: str = ""  # the name of a command's option that answers it
    least: int = 1
    most: int = 1
    suggested: Picks = field(default_factory=list)
    exits: Sequence[Option] = ()
    confirm: bool = False  # ask even if there is only one answer
    picture: Picture | None = None
    marks: tuple[Hex, ...] = ()  # show the galaxy with these systems marked
    nothing: str = "There is nothing to choose from."  # why, if no answer is possible
    shortcuts: Sequence[Option] = ()  # the likeliest options of a long list, best first, with labels for buttons
    left_out: list[Option] = field(init=False)

    def __post_init__(self) -> None:
        self.left_out = [option for option in self.options if option.why_not]
        self.options = [option for option in self.options if not option.why_not]

    @property
    def available(self) -> int:
        return sum(option.most * option.weight for option in self.options)

    @property
    def impossible(self) -> bool:
        return not self.exits and (not self.options or self.available < self.least)

    @property
    def forced(self) -> Picks | None:
        """The only answer, if there is just one and it needs no confirming."""
        if self.confirm or self.exits or not self.options:
            return None
        if self.available == self.least:
            return [option.id for option in self.options for _ in range(option.most)]
        only = self.options[0]
        if len(self.options) == 1 and self.least == self.most and only.weight == 1:
            return [only.id] * self.least
        return None

    def with_exits(self, exits: Sequence[Option]) -> "Prompt":
        return replace(self, options=[*self.options, *self.left_out], exits=exits)

    def objection(self, picks: Picks) -> str | None:
        """Why `picks` is no answer to this prompt, if it is not."""
        if len(picks) == 1 and any(picks[0] == way.id for way in self.exits):
            return None
        by_id = {option.id: option for option in (*self.options, *self.left_out)}
        total = 0
        for id, taken in Counter(picks).items():
            option = by_id.get(id)
            if option is None:
                return "That choice is no longer on offer."
            if option.why_not:
                return f"{plain(option.label)}: {option.why_not}"
            if taken > option.most:
                return f"{plain(option.label)}: at most {option.most}."
            total += taken * option.weight
        if self.least <= total <= self.most:
            return None
        wanted = self.least if self.least == self.most else f"{self.least} to {self.most}"
        if total < self.least and self.most == self.available:
            wanted = f"at least {self.least}"
        return f"That comes to {total}, and it must be {wanted}."

    def read(self, typed: str) -> Picks:
        """The picks that a typed answer means: a name, or several split by commas, each with a number."""
        every = (*self.options, *self.exits, *self.left_out)
        typed = typed.strip()
        if len(self.options) == 1 and self.most > 1 and re.fullmatch(r"[0-9]{1,4}", typed):
            return [self.options[0].id] * int(typed)
        named = {option.id: (option.label, *option.aliases) for option in every}
        if typed in named:
            return [typed]
        if self.suggested and names.words(typed) in (("ok",), ("suggested",), ("accept",)):
            return self.suggested
        exact = {names.words(name) for known in named.values() for name in known}
        if self.most == 1:
            several = re.fullmatch(r"([2-9]|[1-9][0-9]) *[x×]? +(\D.*)", typed)
            # Unless the number is part of a name, it is a count, and not the start of a position such as 201.
            if several and not any(several[1] in name for name in exact):
                return [self._find(several[2], named)] * int(several[1])
            return [self._find(typed if names.words(typed) in exact else re.sub(r"^1 +(?=\w\D)", "", typed), named)]
        picks: Picks = []
        for part in filter(str.strip, re.split(r"[,;+\n]|\band(?= +[0-9])", typed)):
            counted = None if names.words(part) in exact else re.fullmatch(r"\s*([0-9]{1,3})\s*[x×]?\s+(.+)", part)
            picks += [self._find(counted[2], named)] * int(counted[1]) if counted else [self._find(part, named)]
        if not picks:
            raise Refused(f"{quoted(typed)} names none of the choices.")
        return picks

    def _find(self, typed: str, named: dict[str, tuple[str, ...]]) -> str:
        # A few letters mean the legal option that they fit, even if they also fit one that is left out.
        barred = {option.id for option in self.left_out}
        legal = [id for id in names.matches(typed, named) if id not in barred]
        return legal[0] if len(legal) == 1 else names.find(typed, named, "choice here")


def player_options(game: Game, seats: Iterable[Seat]) -> list[Option]:
    """One option for each of these players, with the seat as its id."""
    return [
        Option(
            str(seat),
            game.label(seat),
            aliases=(person.name, f"<@{person.id}>", player.faction or "", player.colour or ""),
        )
        for seat in seats
        for person, player in [(game.room.people[seat], game.players[seat])]
    ]
