"""Stellar Atomics: one strike on a planet, at the price of your voice in the agenda phase."""

from collections.abc import Iterator
from dataclasses import replace

from rules import catalog
from rules.core import bookkeeping, facts, notices, planets, preparation, purging, units
from rules.core.agenda.motion import MAY_VOTE
from rules.core.agenda.sitting import is_sitting
from rules.core.edits.applying import headline
from rules.core.preparation import Moment
from rules.engine.abilities import MAY_USE, Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Planet, Seat
from rules.engine.steps import Steps
from rules.engine.words import listed

event = Rule("galactic-events", "stellar-atomics")

PRICE = "can no longer vote or play action cards in the agenda phase"


class Fired(Memory, tag="stellar_atomics"):
    """Those whose control token has left the card."""

    seats: list[Seat] = []


def _is_armed(game: Game, seat: Seat) -> bool:
    return seat not in game.recall(Fired).seats


@preparation.at(event, Moment.BOARD)
def arm_everyone(game: Game) -> None:
    how = " Use `/act` to strike, or to tell me of a token that is already gone." * game.companion
    game.tell(f"☢️ Each player puts a control token on **Stellar Atomics**.{how}")


@event.modifies(planets.KEY_NOTES, Layer.ADD)
def note_the_token(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    return ("atomics token",) if _is_armed(game, seat) else None


@notices.shows(event)
def list_tokens(game: Game) -> Iterator[str]:
    armed = listed(game.name(seat) for seat in game.seating if _is_armed(game, seat))
    yield f"Tokens on Stellar Atomics: {armed or 'none'}."


@event.modifies(MAY_VOTE, Layer.FORBID)
def bar_from_voting(game: Game, source: Source, seat: Seat) -> bool | None:
    return False if is_sitting(game) and not _is_armed(game, seat) else None


@event.modifies(MAY_USE, Layer.FORBID)
def bar_action_cards(game: Game, source: Source, use: Use) -> bool | None:
    return False if is_sitting(game) and not _is_armed(game, use.seat) and use.kind == "action-cards" else None


def _target(game: Game, planet: Planet) -> Option:
    there = units.on(game, planet.id)
    forces = (
        f"{planets.short_name(game, owner)}: {units.describe(unit for unit in there if unit.owner == owner)}"
        for owner in units.owners(there)
    )
    why_not = "it is a home planet." if planets.is_home(game, planet) else None
    why_not = "a space station is not a planet." if catalog.planets[planet.card].station else why_not
    return replace(planets.option(game, planet, why_not), detail="; ".join(forces) or "No units")


def _targets(game: Game, use: Use) -> Prompt:
    if not _is_armed(game, use.seat):
        return Prompt("", [], nothing="You have already given up your token on Stellar Atomics.")
    text = f"The strike destroys every ground force and structure on a non-home planet. After it, you {PRICE}."
    if game.companion:
        return Prompt(text, [Option("table", "Strike", aliases=("yes",))], "planet", confirm=True)

    def damage(planet: Planet) -> int:
        return sum(1 if facts.is_opponent(game, use.seat, unit.owner) else -1 for unit in units.on(game, planet.id))

    ranked = sorted((planet for planet in planets.by_name(game) if planet.system), key=damage, reverse=True)
    prompt = Prompt(f"{text} Which planet?", [_target(game, planet) for planet in ranked], "planet", confirm=True)
    prompt.suggested = [option.id for option in prompt.options[:1]]
    return prompt


def _discard_token(game: Game, use: Use) -> None:
    game.memory(Fired).seats.append(use.seat)


def _announce(game: Game, use: Use) -> str:
    where = "a planet" if game.companion else f"**{planets.name(game, game.planets[use.target])}**"
    return f"gives up their token on **Stellar Atomics** to strike {where}, and {PRICE}."


@event.action("Stellar Atomics: strike a planet", "strike", targets=_targets, pays=_discard_token, says=_announce)
def strike(game: Game, use: Use) -> Steps:
    if game.companion:
        game.tell("-# Destroy every ground force and structure there. The planet does not change hands.")
        return []
    return purging.clear(game, game.planets[use.target], event.name, use.seat)


def _tokens(game: Game, use: Use) -> Prompt:
    options = [
        replace(option, detail="Take it off" if _is_armed(game, int(option.id)) else "Put it back")
        for option in player_options(game, game.seating)
    ]
    return Prompt("Whose token do I have wrong? It comes off the card, or goes back on.", options, "player")


@bookkeeping.action(
    event, "Stellar Atomics: correct a token by hand", "table-correct", when=bookkeeping.at_a_table, targets=_tokens
)
def correct_a_token(game: Game, use: Use) -> None:
    seat, fired = int(use.target), game.memory(Fired)
    fired.seats = sorted({*fired.seats} ^ {seat})
    game.tell(headline(game, use.seat, seat, f"has {'a' if _is_armed(game, seat) else 'no'} token on Stellar Atomics"))
