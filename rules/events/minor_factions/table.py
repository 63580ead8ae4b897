"""Minor Factions in a companion game."""

from rules import catalog
from rules.core import alliance_cards, bookkeeping, galaxy, map_homes
from rules.core.map_homes import Home
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count
from rules.events.minor_factions.dealing import (
    Minors,
    PlaceMinors,
    contents,
    deal_minors,
    enlist,
    event,
    gain_traits,
    planets_of,
    short,
    taken_factions,
    undealt,
    unplayed_homes,
)
from rules.events.minor_factions.rewards import take_card


def _is_undealt(game: Game, use: Use) -> bool:
    return game.companion and undealt(game) > 0


@bookkeeping.action(event, "Deal the minor factions", "deal", when=_is_undealt)
def deal_at_the_table(game: Game, use: Use) -> Steps:
    return [NamePlayedFactions(use.seat), PlaceMinors()]


class NamePlayedFactions(Question, tag="name_played_factions"):
    doing = "say which factions are being played"

    def _unknown(self, game: Game) -> int:
        return sum(player.faction is None for player in game.players.values())

    def run(self, game: Game) -> Steps | None:
        return super().run(game) if self._unknown(game) and undealt(game) else self.answer(game, self.seat, [])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        number = self._unknown(game)
        text = f"I do not know the faction of {count(number, 'player')}. Name {count(number, 'faction')} to leave out."
        return Prompt(text, bookkeeping.faction_options(unplayed_homes(game)), "factions", number, number)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        deal_minors(game, picks)
        return []


@bookkeeping.action(event, "Name the minor factions on our table", "name", when=_is_undealt)
def name_at_the_table(game: Game, use: Use) -> Steps:
    return [NameMinors(use.seat), PlaceMinors()]


class NameMinors(Question, tag="name_minor_factions"):
    doing = "name the minor factions"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = bookkeeping.faction_options(unplayed_homes(game)) if undealt(game) else []
        return Prompt("Which minor factions are on your table?", options, "factions", 1, undealt(game), confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [NameHome(seat, id) for id in sorted(picks, key=lambda id: bool(catalog.factions[id].variants))]


class NameHome(Question, tag="name_minor_home"):
    doing = NameMinors.doing

    faction: str

    def _homes(self, game: Game) -> list[Home]:
        return map_homes.possible(game, catalog.factions[self.faction], taken_factions(game)) if undealt(game) else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option(home.tile, galaxy.describe_tile(catalog.tiles[home.tile])) for home in self._homes(game)]
        return Prompt(f"Which home does the minor faction {short(self.faction)} have?", options, "home")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        minor = enlist(game, next(home for home in self._homes(game) if home.tile == picks[0]))
        # The event may have been added to a game whose map has the tile already.
        minor.system = next((system.id for system in game.systems.values() if system.tile == minor.tile), None)
        for planet in planets_of(game, minor):
            gain_traits(planet)
        game.tell(
            f"🏴 {game.name(seat)} says that **{short(minor.faction)}** is a minor faction ({contents(minor.tile)})."
        )
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell(f"No home is left for {short(self.faction)} as a minor faction.", self.seat)
        return []


def _cards_to_take(game: Game, use: Use) -> Prompt:
    mine = alliance_cards.of(game, use.seat)
    options = [
        Option(m.faction, short(m.faction), contents(m.tile), why_not="you have its card." * (m.faction in mine))
        for m in game.recall(Minors).dealt
    ]
    text = "Of which minor faction do you control every planet?"
    nothing = "There is no card for you to take. The minor factions are dealt or named with `/act`."
    return Prompt(text, options, "faction", confirm=True, nothing=nothing)


@bookkeeping.action(
    event,
    "Take a minor faction's alliance card",
    "take",
    when=lambda game, use: game.companion and "pok" in game.sets,
    targets=_cards_to_take,
)
def claim_a_card_at_the_table(game: Game, use: Use) -> None:
    take_card(game, use.seat, use.target)
