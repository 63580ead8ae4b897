"""Reading a game's options as they are typed."""

import re
from collections.abc import Collection

from rules import catalog
from rules.catalog.schema import Event, Faction
from rules.core import decks, map_choices, map_homes
from rules.core.scenarios import SCENARIOS
from rules.engine import dice, names
from rules.engine.errors import Refused
from rules.engine.prompts import Option
from rules.engine.state import Game
from rules.engine.words import count, listed, plain

COLOURS = ("red", "blue", "green", "yellow", "purple", "black", "orange", "pink")
CODICES = ("codex1", "codex2", "codex3", "codex4")
ALL_SETS = tuple(catalog.SET_NAMES)

_SET_NAMES: dict[tuple[str, ...], tuple[str, ...]] = {
    **{(id,): (name, id) for id, name in catalog.SET_NAMES.items()},
    CODICES: ("Codices", "codex", "codexes", "all codices"),
    ALL_SETS: ("All", "everything", "all sets"),
}


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;+&\n]|\band\b", typed, flags=re.IGNORECASE) if part.strip()]


def read_sets(typed: str) -> tuple[str, ...]:
    """The base game is always in, and Thunder's Edge brings the codices that it reprints."""
    chosen = {"base"}
    for part in _parts(typed):
        for word in [part] if names.matches(part, _SET_NAMES) else part.split():
            chosen.update(names.find(word, _SET_NAMES, "set"))
    if "te" in chosen:
        chosen.update(CODICES)
    return tuple(id for id in ALL_SETS if id in chosen)


def read_scenario(typed: str) -> str:
    named = {each.id: (each.name, each.id, *each.nicknames) for each in SCENARIOS.values()}
    return names.find(typed, named | {"": ("none",)}, "scenario")


def why_not_event(event: Event, sets: tuple[str, ...], scenario: str) -> str | None:
    if missing := [catalog.SET_NAMES[id] for id in event.needs if id not in sets]:
        return f"{event.name} needs {listed(missing)}, which is not among this game's sets."
    if scenario and (reason := SCENARIOS[scenario].barred_events.get(event.id)):
        return f"{event.name} cannot be played in {SCENARIOS[scenario].name}, since {reason}."
    return None


def allowed_events(sets: tuple[str, ...], scenario: str = "") -> list[Event]:
    return [event for event in catalog.events.values() if not why_not_event(event, sets, scenario)]


def read_events(game: Game, typed: str) -> list[str]:
    """Names split by commas, `random`, `random 3`, `all` or `none`."""
    chosen: list[str] = []
    at_random, allowed = 0, [event.id for event in allowed_events(game.sets, game.settings.scenario)]
    for part in _parts(re.sub(r"(?i)wild\s*,\s*wild", "wild wild", typed)):
        if match := re.fullmatch(r"(?i)([0-9]{0,3})\s*random\s*([0-9]{0,3})", part):
            at_random += int(match[1] or match[2] or 1)
        elif names.words(part) == ("all",):
            chosen += allowed
        elif names.words(part) != ("none",):
            chosen.append(names.entry(part, catalog.events.values(), "Galactic Event").id)
    check_events(game, chosen)
    left = [id for id in allowed if id not in chosen]
    if at_random > len(left):
        raise Refused(f"These sets leave only {count(len(left), 'event')} to draw from.")
    return list(dict.fromkeys(chosen + dice.sample(game, left, at_random, "a random Galactic Event")))


def check_events(game: Game, events: list[str]) -> None:
    for id in events:
        if why_not := why_not_event(catalog.events[id], game.sets, game.settings.scenario):
            raise Refused(why_not)


def playable_factions(sets: tuple[str, ...], scenario: str = "", bans: Collection[str] = ()) -> list[Faction]:
    playable = [each for each in catalog.factions.in_sets(sets) if not each.becomes_from and each.id not in bans]
    playable = [each for each in playable if not scenario or each.id in catalog.layouts[scenario].factions]
    return sorted(playable, key=lambda faction: faction.short)


def faction_names(factions: list[Faction]) -> list[Option]:
    """These factions, and then each variant of them that can be named."""
    variants = (Option(each.id, each.id.replace("-", " ").title()) for faction in factions for each in faction.variants)
    return [*(Option(faction.id, faction.name, aliases=(faction.short,)) for faction in factions), *variants]


def read_faction(typed: str, sets: tuple[str, ...]) -> tuple[Faction, str | None]:
    """The faction, and which variant of it if one is named, as in `Keleres Argent`."""
    factions = playable_factions(ALL_SETS)
    variants = {names.words(each.id): (faction, each.id) for faction in factions for each in faction.variants}
    faction, variant = variants.get(names.words(typed)) or (names.entry(typed, factions, "faction"), None)
    if faction.set not in sets:
        raise Refused(f"{faction.name} needs {catalog.SET_NAMES[faction.set]}, which is not among this game's sets.")
    return faction, variant


def read_bans(typed: str) -> list[str]:
    """Factions split by commas, or `none`."""
    parts = (part for part in _parts(typed) if names.words(part) != ("none",))
    return list(dict.fromkeys(read_faction(part, ALL_SETS)[0].id for part in parts))


def check_bans(game: Game, players: int, *, dealing: bool = False) -> None:
    """Refuse bans that the table cannot play with. `dealing`: those who have picked no faction now get one."""
    settings = game.settings
    if not settings.bans:
        return
    for faction in (catalog.factions[id] for id in settings.bans):
        if (seat := game.playing(faction.id)) is not None:
            raise Refused(f"{faction.name} cannot be banned while {plain(game.room.people[seat].name)} is playing it.")
        if settings.scenario and faction.id in catalog.layouts[settings.scenario].factions:
            raise Refused(f"{faction.name} cannot be banned in {SCENARIOS[settings.scenario].name}, which needs it.")
    left = playable_factions(game.sets, bans=settings.bans)
    if dealing:  # a faction that borrows a home is never dealt, and nor is one that it may borrow from
        picked = [each for each in left if game.playing(each.id) is not None]
        lenders = {variant.borrows for each in picked for variant in each.variants}
        left = [each for each in left if each in picked or not (each.variants or each.id in lenders)]
    needed = map_homes.FACTIONS_NEEDED(game, players)
    if len(left) < needed:
        which = " that I can deal or that players have picked" * dealing
        raise Refused(f"The bans leave {count(len(left), 'faction')}{which}, and this game needs {needed}.")


def read_colour(typed: str) -> str:
    return names.find(typed, {colour: (colour,) for colour in COLOURS}, "colour")


def read_map(typed: str, companion: bool = True) -> str:
    """A map string or a preset; in a full game also `random` or `build`, with a layout or without."""
    return map_choices.read(typed, companion)


def read_decks(typed: str, group: str | None = None) -> dict[str, str]:
    keeper = names.find(typed, {decks.BOT: ("bot",), decks.TABLE: ("table",)}, "keeper of decks")
    return dict.fromkeys([group] if group else decks.GROUPS, keeper)
