"""Putting an edit together, and reading the words that its forms share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from rules.core import galaxy, planets
from rules.core.edits.applying import Edit
from rules.core.edits.patch import Patch
from rules.engine import names, snapshots
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.state import Card, CardId, Game, Phase, Planet, Seat, System, Zone
from rules.engine.words import listed

_AMOUNT = r"[-+−]?[0-9]{1,3}"


class Draft:
    """One edit: what its `subject` does, in words, and the change.

    Cards that the editor names go in `patch`. The rest is done to `table`, a copy, with the rules' own functions.
    """

    def __init__(self, game: Game, seat: Seat, subject: Seat | None = None) -> None:
        self.game, self.seat = game, seat
        self.subject = seat if subject is None else subject
        self.said: list[str] = []
        self.patch = Patch()

    @cached_property
    def table(self) -> Game:
        return snapshots.scratch(self.game)

    def move(
        self, said: str, ids: Iterable[CardId], zone: Zone | None, holder: Seat | None = None, at: str = ""
    ) -> None:
        self.said.append(said)
        seen_by = [holder] if zone is Zone.HAND and holder is not None else None
        self.patch.cards |= {id: Card(id, zone, holder, at, seen_by=seen_by) if zone else None for id in ids}

    def submit(self, *, destroys: bool = False) -> None:
        if not self.said:
            raise Refused("Say what to change, with `add`, `remove` or another option.")
        game, patch, expects = self.game, self.patch, None
        if "table" in vars(self):
            changes, game.ids = Patch.between(game, self.table), self.table.ids
            patch, expects = replace(changes, cards=changes.cards | patch.cards), changes.reverse(game)
        if steps := Edit(self.seat, self.subject, _joined(self.said), patch, expects, destroys).submit(game):
            begin(game, self.seat, steps)


def _joined(said: list[str]) -> str:
    """A verb that repeats is said once: `gains 1 trade good and 2 commodities`."""
    verbs = groupby(said, lambda each: each.partition(" ")[0])
    return listed(f"{verb} {listed(each.partition(' ')[2] for each in alike)}" for verb, alike in verbs)


def needs_full_game(game: Game, what: str) -> None:
    if game.companion:
        raise Refused(f"In a companion game I keep no {what}. Change that at your table.")


def needs_pieces(game: Game, what: str) -> None:
    """For what set-up deals out, and would overwrite."""
    needs_full_game(game, what)
    if game.phase is Phase.SETUP and not game.units:
        raise Refused("Nothing is dealt out until the galaxy is built.")


def pick(typed: str, options: Iterable[Option], what: str) -> str:
    named = {option.id: (option.label, *option.aliases) for option in options}
    return typed if typed in named else names.find(typed, named, what)


def find_planet(game: Game, typed: str) -> Planet:
    options = (planets.option(game, planet) for planet in planets.by_name(game))
    return planets.every(game)[pick(typed, options, "planet")]


def find_system(game: Game, typed: str) -> System:
    return game.systems[pick(typed, (galaxy.option(game, system) for system in galaxy.systems(game)), "system")]


def parts(typed: str | None) -> list[str]:
    """The items of a typed list. A comma in brackets, as in a system's name, splits nothing."""
    found = re.split(r"(?:[,;&]|\band\b)(?![^(]*\))", typed or "")
    return [part.strip() for part in found if part.strip()]


def counted(typed: str) -> tuple[int | None, str]:
    """The number before or after a name, and the name."""
    if match := re.fullmatch(rf"\s*({_AMOUNT})(?![0-9])\s*(?:[x×]\s)?(.*)", typed):
        return int(match[1].replace("−", "-")), match[2].strip()
    if match := re.fullmatch(rf"(.*?[^-+−0-9])({_AMOUNT})\s*", typed):
        return int(match[2].replace("−", "-")), match[1].strip()
    return None, re.sub(r"(?i)^\s*an?\s", "", typed).strip()


def amounts(typed: str, named: Mapping[str, Sequence[str]], what: str) -> list[tuple[str, int]]:
    """Reads `2 tactic 1 fleet`. A number by itself counts the first of `named`."""
    pieces = re.split(rf"(?<=[a-z])\s+(?={_AMOUNT}\s*[a-z])", typed.casefold())
    return [
        (names.find(name, named, what) if name else next(iter(named)), 1 if number is None else number)
        for number, name in map(counted, pieces)
    ]
