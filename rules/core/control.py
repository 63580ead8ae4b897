"""Gaining control of planets, and sharing one."""

from rules import catalog
from rules.catalog.schema import Leader, Note, Relic
from rules.core import decks, galaxy, planets, units
from rules.core.exploration import ChooseTrait
from rules.engine import cards, runner
from rules.engine.records import Record
from rules.engine.state import NEUTRAL, Game, Planet, PlanetId, Seat, Zone
from rules.engine.steps import Steps


def set_controller(game: Game, planet: Planet, seat: Seat | None) -> None:
    """The planet card changes hands, and with it an attached relic, note or leader and its legendary card, as it is."""
    planet.controller = seat
    card = catalog.planets[planet.card]
    if card.legend and seat is None:
        cards.to_deck(game, card.face)
    elif card.legend:
        was_exhausted = card.face in game.cards and game.cards[card.face].exhausted
        cards.put(game, card.face, Zone.PLAY, seat).exhausted = was_exhausted
    for attached in [each for each in game.cards.values() if each.zone is Zone.ATTACHED and each.at == planet.id]:
        if isinstance(attached.entry, Relic | Note | Leader):
            attached.holder = seat
    for stored in [each for each in game.cards.values() if each.zone is Zone.HAND and each.at == planet.id]:
        if seat is None:
            cards.put(game, stored.id, Zone.DISCARD)
        stored.holder = seat
    if seat in planet.coexisting:
        planet.coexisting.remove(seat)
    if planet.system and seat is not None:
        galaxy.enter(game.systems[planet.system])
    game.recheck()


class GainControl(Record, tag="gain_control"):
    """`previous` is set when it applies. A planet that nobody controlled is explored."""

    seat: Seat
    planet: PlanetId
    previous: Seat | None = None
    readied: bool = False

    def stands(self, game: Game) -> bool:
        """Exploring and reactions pause play. Nothing answers the gain of a planet that has left the game meanwhile."""
        self.cancelled |= self.planet not in game.planets
        return not self.cancelled

    def apply(self, game: Game) -> Steps:
        planet = game.planets[self.planet]
        if planet.controller == self.seat:  # an earlier step has handed it over already
            self.cancelled = True
            return []
        self.previous, planet.exhausted = planet.controller, not self.readied
        set_controller(game, planet, self.seat)
        taken = "" if self.previous is None else f" from {game.name(self.previous)}"
        game.tell(f"🪐 {game.name(self.seat)} takes **{planets.name(game, planet)}**{taken}.")
        explores = self.previous is None and is_explorable(game, planet)
        return [ChooseTrait(self.seat, planet.id)] if explores else []


def is_explorable(game: Game, planet: Planet) -> bool:
    return bool(planets.view(game, planet).traits and decks.EXPLORATION["frontier"].cards(game))


def _end_coexistence(game: Game) -> Steps:
    """A player with no unit left stops coexisting, and the only one left on a planet controls it."""
    steps: Steps = []
    for planet in game.planets.values():
        if planet.coexisting:
            present = units.owners(units.on(game, planet.id))
            planet.coexisting = [seat for seat in planet.coexisting if seat in present]
            if present == planet.coexisting and len(present) == 1 and present != [NEUTRAL]:
                steps.append(GainControl(planet.coexisting.pop(), planet.id))
    return steps


runner.CHECKS.append(_end_coexistence)
