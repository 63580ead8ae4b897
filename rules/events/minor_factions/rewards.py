"""Who holds the alliance card of each minor faction, and how the minors are shown."""

from collections.abc import Iterator

from rules import catalog
from rules.core import alliance_cards, notices, planets
from rules.core.control import GainControl
from rules.core.purging import PurgePlanet
from rules.core.turns import TurnOver
from rules.engine.hooks import Layer, Source
from rules.engine.records import Record, Timing
from rules.engine.state import Game, Planet, Seat, System
from rules.engine.words import listed
from rules.events.minor_factions.dealing import Minor, Minors, event, planets_of, short, stands, undealt


def take_card(game: Game, seat: Seat, faction: str) -> None:
    losers = listed(map(game.name, alliance_cards.holders(game, faction)))
    alliance_cards.give(game, faction, seat)
    game.tell(
        f"🤝 {game.name(seat)} holds every planet of a minor faction, and takes{f' from {losers}' if losers else ''} "
        f"the {alliance_cards.describe(game, faction)}"
    )


def award_alliance_cards(game: Game, source: Source, record: Record) -> None:
    """A purge costs nobody a card. After one, only a conquest there takes it from its holder."""
    for minor in game.recall(Minors).dealt if "pok" in game.sets and not game.companion else ():
        left, holders = planets_of(game, minor), alliance_cards.holders(game, minor.faction)
        conquered = isinstance(record, GainControl) and any(planet.id == record.planet for planet in left)
        kept = holders and not conquered and any(gone.system == minor.system for gone in game.purged.values())
        ruler, *others = {planet.controller for planet in left} or {None}
        if ruler is not None and not others and ruler not in holders and not kept:
            take_card(game, ruler, minor.faction)


event.on(Timing.AFTER, GainControl)(award_alliance_cards)
event.on(Timing.AFTER, PurgePlanet)(award_alliance_cards)
event.on(Timing.BEFORE, TurnOver)(award_alliance_cards)  # for planets that changed hands by an edit


@notices.shows(event)
def list_minor_factions(game: Game) -> Iterator[str]:
    if dealt := game.recall(Minors).dealt:
        yield f"**Minor factions**: {listed(f'{short(minor.faction)}{_position(game, minor)}' for minor in dealt)}."
    if game.companion and undealt(game):
        yield f"**Minor Factions**: {undealt(game)} are yet to be dealt or named, with `/act`."


@event.modifies(planets.TITLE, Layer.SET)
def label_minor_systems(game: Game, source: Source, system: System) -> str | None:
    here = (minor for minor in game.recall(Minors).dealt if minor.system == system.id and stands(game, minor))
    return next((f"Minor {short(minor.faction)}" for minor in here), None)


def _position(game: Game, minor: Minor) -> str:
    gate = catalog.factions[minor.faction].gate
    system = next((s for s in game.systems.values() if (s.tile == gate if gate else s.id == minor.system)), None)
    return f" ({system.hex.label})" if system and system.hex else ""


@event.modifies(planets.PRINTED_HOME, Layer.SET)
def minor_planets_are_no_homes(game: Game, source: Source, planet: Planet) -> bool | None:
    return False if any(planet.card in catalog.tiles[m.tile].planets for m in game.recall(Minors).dealt) else None
