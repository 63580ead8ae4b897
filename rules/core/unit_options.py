"""Units as the options of a prompt."""

from collections.abc import Iterable, Mapping

from rules.core import galaxy, planets, units
from rules.core.fleets import NICKNAMES
from rules.core.odds import LOSS_ORDER
from rules.engine.prompts import Option
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.words import listed, sentence

_NICKNAMES: dict[str, tuple[str, ...]] = {str(model): known for model, known in NICKNAMES.items()}


def aliases(model: str) -> tuple[str, ...]:
    return (units.name(model), units.name(model, 2), *_NICKNAMES.get(model, ()))


def where(game: Game, unit: Unit) -> str:
    if unit.planet:
        return f"on {planets.name(game, game.planets[unit.planet])}"
    return f"in {galaxy.name(game, game.systems[unit.system])}"


def options(
    game: Game, groups: Mapping[str, list[Unit]], *, placed: bool = False, own: Seat | None = None
) -> list[Option]:
    """One option for each group. `placed` says where the units are. Those that are not `own` say whose they are."""
    found = []
    for key, (unit, *rest) in groups.items():
        state = "damaged " * unit.damaged + "galvanized " * unit.galvanized
        label = sentence(f"{state}{units.name(unit.model)}")
        place = f" {where(game, unit)}" if placed else ""
        # A system's full name can hold a comma, which would split a typed answer, so its position does too.
        hex = game.systems[unit.system].hex if placed and not unit.planet else None
        places = dict.fromkeys(["", place, *([f" in {hex.label}", f" from {hex.label}"] if hex else [])])
        names = tuple(f"{state}{name}{each}" for each in places for name in aliases(unit.model))
        if own not in (None, unit.owner):
            whose = planets.short_name(game, unit.owner)
            label, names = f"{whose} {label.lower()}", tuple(f"{whose} {name}" for name in names)
        found.append(Option(key, label + place, most=1 + len(rest), aliases=names))
    return found


def of_models(numbers: Mapping[str, int]) -> list[Option]:
    """One option for each model, up to that many, where the bot has no units to point at."""
    return [
        Option(model, sentence(units.name(model)), most=number, aliases=aliases(model))
        for model, number in numbers.items()
        if number
    ]


def condition(forces: list[Unit]) -> str:
    """Such as `2 dreadnoughts (1 damaged) and 1 fighter`."""
    parts = []
    for model in units.MODELS:
        if alike := [unit for unit in forces if unit.model == model]:
            states = {"damaged": sum(u.damaged for u in alike), "galvanized": sum(u.galvanized for u in alike)}
            note = ", ".join(f"{n} {state}" if alike[1:] else state for state, n in states.items() if n)
            parts.append(units.describe(alike) + f" ({note})" * bool(note))
    return listed(parts) or "nothing"


def expendable(unit: Unit) -> tuple[int, bool, bool]:
    """Sorts the unit that its owner would miss least first."""
    place = LOSS_ORDER.index(unit.model) if unit.model in LOSS_ORDER else len(LOSS_ORDER)
    return place, unit.galvanized, not unit.damaged


def keys(groups: Mapping[str, list[Unit]], chosen: Iterable[Unit]) -> Picks:
    key_of = {unit.id: key for key, group in groups.items() for unit in group}
    return [key_of[unit.id] for unit in chosen]
