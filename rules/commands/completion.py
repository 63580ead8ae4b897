"""What to suggest as a player types. Suggestions come from their own prompts, or from facts that are public."""

from collections.abc import Callable, Iterable

from rules import catalog
from rules.catalog.schema import Entry
from rules.commands import options
from rules.core import decks, galaxy, objectives, planets, relics, shipyards
from rules.core.agenda import motion
from rules.core.tactical.action import ChooseSystem
from rules.engine import answers, cards, snapshots
from rules.engine.abilities import ChooseAction
from rules.engine.errors import Refused
from rules.engine.move import Unforeseeable
from rules.engine.prompts import Option
from rules.engine.state import Game, Seat

Suggester = Callable[[Game, Seat | None], Iterable[Option]]


def entries(found: Iterable[Entry]) -> list[Option]:
    return sorted((Option(each.face, each.name, aliases=(each.id,)) for each in found), key=lambda each: each.label)


def from_prompt(command: Callable[[Game, Seat], object], *topics: str) -> Suggester:
    """The options of the prompt on these topics that the command would lead to."""

    def suggest(game: Game, seat: Seat | None) -> Iterable[Option]:
        if seat is None:
            return []
        copy = snapshots.scratch(game)
        try:
            command(copy, seat)
        except (Refused, Unforeseeable):
            return []
        asked = answers.on_topic(copy, seat, *topics) if topics else next(iter(answers.open_to(copy, seat)), None)
        prompt = answers.prompt_of(copy, asked) if asked else None
        return [*prompt.options, *(way for way in prompt.exits if way is not answers.CANCEL)] if prompt else []

    return suggest


def from_decks(*among: decks.Deck) -> Suggester:
    """Every card of these decks, wherever it is."""
    return lambda game, seat: entries(entry for deck in among for entry in deck.entries(game.sets))


def factions(game: Game, seat: Seat | None) -> list[Option]:
    return options.faction_names(options.playable_factions(game.sets, game.settings.scenario, game.settings.bans))


def own_relics(game: Game, seat: Seat | None) -> list[Option]:
    held = [] if seat is None else [card.entry for card in relics.held(game, seat)]
    return [*entries(held), *entries(map(cards.entry_of, relics.unaccounted(game)))]


def own_fragments(game: Game, seat: Seat | None) -> list[Option]:
    held = {} if seat is None else relics.fragments(game, seat)
    return [Option("", f"1 {kind} fragment") for kind in sorted(relics.TYPES, key=lambda kind: kind not in held)]


def payments(game: Game, seat: Seat | None) -> Iterable[Option]:
    def ask(game: Game, seat: Seat) -> None:
        answers.begin(game, seat, [ChooseAction(seat, relics.MENU, relics.rule.face)])

    return from_prompt(ask, "fragments")(game, seat)


def frontiers(game: Game, seat: Seat | None) -> list[Option]:
    if not game.systems:
        return [Option("", "On our table")]
    return [galaxy.option(game, system) for system in galaxy.systems(game) if system.frontier]


def scorable(game: Game, seat: Seat | None) -> Iterable[Option]:
    if not game.companion:
        return from_prompt(lambda game, seat: None, "objective")(game, seat)
    return [] if seat is None else objectives.ChooseObjective(seat).prompt(game, seat).options


def unrevealed(game: Game, seat: Seat | None) -> list[Option]:
    public = {card.face for card in objectives.public(game)}
    return [option for option in from_decks(decks.STAGE_1, decks.STAGE_2)(game, seat) if option.id not in public]


def outcomes(game: Game, seat: Seat | None) -> list[Option]:
    vote = motion.current(game)
    legal = [option for option in motion.outcomes(game, vote) if not option.why_not] if vote else []
    return [*legal, Option("abstain", "Abstain")] if legal else []


def laws(game: Game, seat: Seat | None) -> list[Option]:
    return entries(agenda for agenda in catalog.agendas.in_sets(game.sets) if agenda.law)


def laws_in_play(game: Game, seat: Seat | None) -> list[Option]:
    return entries(law.entry for law in motion.laws(game))


def systems(game: Game, seat: Seat | None) -> list[Option]:
    return [galaxy.option(game, system) for system in galaxy.systems(game)]


def destinations(game: Game, seat: Seat | None) -> Iterable[Option]:
    """Those within reach come first."""
    if seat not in game.seating or game.companion:
        return systems(game, seat)
    return ChooseSystem(seat).prompt(game, seat).options


def yards(game: Game, seat: Seat | None) -> list[Option]:
    every = systems(game, seat)
    return [each for each in every if seat is not None and shipyards.can_produce(game, seat, each.id)] or every


def all_planets(game: Game, seat: Seat | None) -> list[Option]:
    return [planets.option(game, planet) for planet in planets.by_name(game)]
