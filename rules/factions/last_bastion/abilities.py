"""Galvanize, Liberate, Phoenix Standard and Raise the Standard."""

from collections.abc import Iterable, Iterator

from rules import catalog
from rules.core import bookkeeping, faction_notes, goods, notices, unit_options, units
from rules.core.control import GainControl
from rules.core.effects import placing, wealth
from rules.core.exploration import Explore
from rules.core.tactical import combat
from rules.core.tactical.combat import Combat, EndCombat
from rules.core.tactical.transit import Move
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Memory, Seat, Unit
from rules.engine.steps import Steps

FACTION = "last-bastion"
Rule("factions", FACTION)


class Done(Memory, tag="last_bastion_done"):
    """The last record for which each ability has been resolved, as each can be in either of two ways."""

    liberated: int = 0
    standard: int = 0


tokens = Rule("abilities", "galvanize")


def galvanized_units(game: Game) -> list[Unit]:
    return [unit for unit in game.units.values() if unit.galvanized]


def ungalvanized(among: Iterable[Unit]) -> list[Unit]:
    """Those that could be galvanized, the best first. One that rolls no dice comes last."""
    able = sorted((unit for unit in among if not unit.galvanized), key=unit_options.expendable, reverse=True)
    return sorted(able, key=lambda unit: unit.model in units.STRUCTURES)


def galvanize(game: Game, chosen: Iterable[Unit], reason: str) -> None:
    for alike in units.grouped(chosen).values():
        for unit in alike:
            unit.galvanized = True
        where = unit_options.where(game, alike[0])
        game.tell(f"✨ {game.name(alike[0].owner)} galvanizes {units.describe(alike)} {where} ({reason}).")
    game.recheck()


def galvanize_options(game: Game, seat: Seat, among: list[Unit], verb: str = "Galvanize") -> list[Option]:
    """One for each kind of unit, in the order given, with a unit's id as its own."""
    groups = units.grouped(among)
    scattered = len({(unit.system, unit.planet) for unit in among}) > 1
    options = unit_options.options(game, groups, placed=scattered, own=seat)
    options.sort(key=lambda option: among.index(groups[option.id][0]))
    return [
        Option(str(groups[each.id][0].id), f"{verb}: {each.label}", aliases=(each.label, *each.aliases))
        for each in options
    ]


def _offer(text: str, options: list[Option]) -> Prompt:
    return Prompt(text, options, suggested=[option.id for option in options[:1]])


def galvanize_target(game: Game, use: Use, reason: str) -> None:
    galvanize(game, ungalvanized(filter(None, [game.units.get(int(use.target))])), reason)


@notices.shows(tokens)
def show_galvanized_units(game: Game) -> Iterator[str]:
    marked = galvanized_units(game)
    each = (f"{units.describe(u for u in marked if u.owner == s)} of {game.name(s)}" for s in units.owners(marked))
    if marked:
        yield f"Galvanized: {'; '.join(each)}."


def _correctable(game: Game, use: Use) -> Prompt:
    on, off = galvanized_units(game), ungalvanized(unit for unit in game.units.values() if unit.owner != NEUTRAL)
    off.sort(key=lambda unit: unit.owner != use.seat)
    options = [*galvanize_options(game, use.seat, on, "Remove"), *galvanize_options(game, use.seat, off, "Add")]
    return Prompt("Which unit gains or loses a galvanize token?", options, "unit", confirm=True)


@bookkeeping.action(
    tokens, "Correct a galvanize token", "correct", when=lambda game, use: not game.companion, targets=_correctable
)
def correct_a_token(game: Game, use: Use) -> None:
    if unit := game.units.get(int(use.target)):
        unit.galvanized = not unit.galvanized
        game.recheck()
        game.tell(
            f"✏️ {game.name(use.seat)} corrects the board: 1 {units.name(unit.model)} of {game.name(unit.owner)} "
            f"{unit_options.where(game, unit)} is {'now' if unit.galvanized else 'no longer'} galvanized."
        )


liberate = Rule("abilities", "liberate")


def _is_unliberated(game: Game, seat: Seat | None, gain: GainControl) -> bool:
    planet = game.planets.get(gain.planet)
    if game.companion or not planet or not planet.system or catalog.planets[planet.card].station:
        return False
    return gain.seat == seat == planet.controller and game.recall(Done).liberated != gain.id


def _liberate(game: Game, gain: GainControl) -> Steps:
    game.memory(Done).liberated, planet = gain.id, game.planets[gain.planet]
    infantry = sum(unit.model == "infantry" for unit in units.on(game, planet.id, gain.seat))
    if infantry >= goods.worth(game, planet, "resources"):
        wealth.turn(game, [planet], liberate.name, exhausted=False)
        return []
    steps = placing.on_each(game, gain.seat, "infantry", [planet])
    if steps:
        game.tell(f"{game.name(gain.seat)} uses **{liberate.name}**.")
    return steps


@liberate.on(Timing.AFTER, GainControl)
def liberate_the_planet(game: Game, source: Source, gain: GainControl) -> Steps:
    return _liberate(game, gain) if _is_unliberated(game, source.owner, gain) else []


def _being_taken(game: Game, use: Use) -> GainControl | None:
    planet = Explore.of(game, use.trigger).planet
    gains = frames.recorded_anywhere(game, GainControl)
    waiting = (each for each in gains if each.planet == planet and each.id > game.recall(Done).liberated)
    return next((each for each in waiting if not each.cancelled and _is_unliberated(game, use.seat, each)), None)


def _before_or_after(game: Game, use: Use) -> Prompt:
    text = f"Resolve **{liberate.name}** before you explore, or after, with the planet as the card leaves it?"
    options = [Option("", "Liberate first")] * bool(_being_taken(game, use))
    return Prompt(text, options, "liberate", exits=[Option("explore", "Explore first")])


@liberate.reaction(Timing.BEFORE, Explore, "Liberate first", targets=_before_or_after, says=lambda game, use: "")
def liberate_first(game: Game, use: Use) -> Steps:
    gain = _being_taken(game, use)
    return _liberate(game, gain) if gain else []


phoenix = Rule("abilities", "phoenix-standard")


def _veterans(game: Game, seat: Seat, end: int) -> list[Unit]:
    """The player's units that have come through the combat ungalvanized, those that retreated included."""
    fight, frame = Combat.of(game, EndCombat.of(game, end).combat), frames.find(game, combat.FRAME)
    moves = (each for each in frames.recorded(frame, Move) if each.retreat)
    fled = (game.units[id] for move in moves for id in move.arrived if id in game.units)
    return ungalvanized(
        [*fight.own(game, seat), *(unit for unit in fled if unit.owner == seat and units.is_ship(game, unit))]
    )


@phoenix.on(Timing.AFTER, EndCombat)
def honour_the_only_choice(game: Game, source: Source, end: EndCombat) -> None:
    veterans = [] if source.owner is None else _veterans(game, source.owner, end.id)
    if len(units.grouped(veterans)) == 1:
        game.memory(Done).standard = end.id
        galvanize(game, veterans[:1], phoenix.name)


def _whom_to_honour(game: Game, use: Use) -> Prompt:
    veterans = [] if game.recall(Done).standard == use.trigger else _veterans(game, use.seat, use.trigger)
    return _offer(f"**{phoenix.name}**: galvanize 1 unit that fought.", galvanize_options(game, use.seat, veterans))


@phoenix.reaction(Timing.AFTER, EndCombat, phoenix.name, targets=_whom_to_honour, says=lambda game, use: "")
def honour_a_veteran(game: Game, use: Use) -> None:
    galvanize_target(game, use, phoenix.name)


standard = Rule("promissory-notes", "raise-the-standard")


@faction_notes.reaction(
    standard,
    Timing.AFTER,
    EndCombat,
    lambda game, use: bool(_veterans(game, use.seat, use.trigger)),
    lambda game, use: faction_notes.offer(
        standard, galvanize_options(game, use.seat, _veterans(game, use.seat, use.trigger))
    ),
)
def raise_the_standard(game: Game, use: Use) -> None:
    galvanize_target(game, use, standard.name)
    faction_notes.give_back(game, standard)
