"""What to suggest as a player types an edit: public facts, and their own hand."""

from rules import catalog
from rules.commands.completion import entries
from rules.commands.editing import forces, hidden, holdings, places, sheets
from rules.core import galaxy, units
from rules.core.tokens import POOLS
from rules.engine.prompts import Option
from rules.engine.state import Game, Seat, Zone


def _phrases(*labels: str) -> list[Option]:
    return [Option(label, label) for label in labels]


def technologies(game: Game, seat: Seat | None) -> list[Option]:
    return entries(catalog.technologies.in_sets(game.sets))


def attachments(game: Game, seat: Seat | None) -> list[Option]:
    return entries(places.attachable(game.sets))


def any_card(game: Game, seat: Seat | None) -> list[Option]:
    return [*(Option(key, known[0]) for key, known in hidden.named(game).items()), *entries(holdings.holdable(game))]


def face_up(game: Game, seat: Seat | None) -> list[Option]:
    """The player's own cards first."""
    seats = sorted(game.seating, key=lambda each: each != seat)
    held = [option for each in seats for option in entries(card.entry for card in holdings.face_up(game, each))]
    return held or entries(holdings.holdable(game))


def held(game: Game, seat: Seat | None) -> list[Option]:
    hand = (card.entry for card in game.cards.values() if card.zone is Zone.HAND and card.holder == seat)
    every = any_card(game, seat)
    return [
        *(each for each in every if each.id.startswith(hidden.RANDOM)),
        *entries(hand),
        *face_up(game, seat),
        *every,
    ]


def locked(game: Game, seat: Seat | None) -> list[Option]:
    waiting = (card.entry for card in game.cards.values() if card.zone is Zone.LOCKED)
    return [*_phrases("commander", "hero"), *entries(waiting)]


def card_sources(game: Game, seat: Seat | None) -> list[Option]:
    return hidden.sources(game)


def draws(game: Game, seat: Seat | None) -> list[Option]:
    return _phrases("1 action card", "2 action cards", "3 action cards", "1 secret objective")


def where(game: Game, seat: Seat | None) -> list[Option]:
    """The active system first, then where the player has units."""
    mine = {unit.system for unit in game.units.values() if unit.owner == seat}

    def remoteness(option: Option) -> tuple[bool, bool]:
        system = game.planets[option.id].system if option.id in game.planets else option.id
        return system != game.active_system, system not in mine

    return sorted(forces.place_options(game), key=remoteness)


def planets(game: Game, seat: Seat | None) -> list[Option]:
    mine = {planet.id for planet in game.planets.values() if planet.controller == seat}
    return sorted(places.planet_options(game), key=lambda option: option.id not in mine)


def fleet(game: Game, seat: Seat | None) -> list[Option]:
    return _phrases(*(f"1 {units.name(model)}" for model in reversed(units.MODELS)), "all")


def goods(game: Game, seat: Seat | None) -> list[Option]:
    return _phrases("1 trade good", "2 trade goods", "3 trade goods", "1 commodity", "2 commodities")


def tokens(game: Game, seat: Seat | None) -> list[Option]:
    systems = sorted(galaxy.systems(game), key=lambda system: seat not in system.tokens)
    return [*_phrases(*(f"1 {pool}" for pool in POOLS)), *(galaxy.option(game, system) for system in systems)]


def system_tokens(game: Game, seat: Seat | None) -> list[Option]:
    return places.TOKENS


def bonuses(game: Game, seat: Seat | None) -> list[Option]:
    return sheets.bonus_options(game)
