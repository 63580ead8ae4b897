"""Conventions of War Abandoned: deadlier bombardment, planets purged by X-89, and no life without a home."""

from collections.abc import Iterator

from rules import catalog
from rules.core import bookkeeping, elimination, galaxy, notices, planets, preparation, units
from rules.core.elimination import Elimination
from rules.core.preparation import Moment
from rules.core.purging import PurgePlanet
from rules.core.tactical.volleys import HITS_A_DIE, Kind, Roller
from rules.engine import hooks
from rules.engine.abilities import ABILITIES, Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.runner import Fork
from rules.engine.state import Game, Memory, Picks, Planet, Seat, SystemId
from rules.engine.steps import Question, Steps
from rules.engine.words import blockquote, listed

event = Rule("galactic-events", "conventions-of-war-abandoned")

X_89 = ("x-89-bacterial-weapon", "x-89-bacterial-weapon-codex1", "x-89-bacterial-weapon-codex4")
NOBODY = Option("nobody", "Eliminate nobody", aliases=("nobody", "no"))


class Homeless(Memory, tag="homes_purged"):
    seats: list[Seat] = []


@preparation.at(event, Moment.START)
def abandon_conventions(game: Game) -> None:
    share = "\nTell me of each purged planet with `/act`, and `/status` lists them." * game.companion
    game.tell(f"**{event.name}**:{blockquote(catalog.faces[event.face].summary)}{share}")


@event.modifies(HITS_A_DIE, Layer.MULTIPLY)
def triple_bombardment(game: Game, source: Source, roller: Roller) -> int | None:
    return 3 if roller.kind is Kind.BOMBARDMENT else None


def _planets(game: Game, text: str, in_range: set[SystemId] | None = None) -> Prompt:
    def why_not(planet: Planet) -> str | None:
        if catalog.planets[planet.card].station:
            return "it is a space station."
        return None if in_range is None or planet.system in in_range else "you have no unit with Bombardment there."

    options = [planets.option(game, planet, why_not(planet)) for planet in planets.by_name(game)]
    nothing = "No planet shares a system with a unit of yours that has Bombardment."
    return Prompt(text, options, "planet", confirm=True, nothing=nothing)


def _planets_in_range(game: Game, use: Use) -> Prompt:
    text = "Which planet do you purge, with every unit on it? Its system must hold a unit of yours with Bombardment."
    armed = {unit.system for unit in units.owned(game, use.seat) if units.of(game, unit).bombardment}
    return _planets(game, text, None if game.companion else armed)


def _is_their_printing(game: Game, use: Use) -> bool:
    """One who has no X-89 is shown the printing that they could research."""
    faces = (catalog.technologies[id].face for id in X_89)
    printed = catalog.technologies.printing(X_89[0], game.sets).face
    return ABILITIES[use.ability].exhausts == next((face for face in faces if hooks.has(game, use.seat, face)), printed)


def purge_a_planet(game: Game, use: Use) -> Steps:
    return [PurgePlanet(use.target, event.name, use.seat)]


for _id in X_89:
    event.action(
        "Purge a planet with X-89",
        _id,
        when=_is_their_printing,
        targets=_planets_in_range,
        exhausts=catalog.technologies[_id].face,
        says=lambda game, use: "exhausts X-89 Bacterial Weapon to purge a planet.",
    )(purge_a_planet)


@bookkeeping.action(
    event,
    "Record a planet that another card purged",
    "table-record",
    when=bookkeeping.at_a_table,
    targets=lambda game, use: _planets(game, "Which planet has been purged?"),
)
def record_a_purge(game: Game, use: Use) -> Steps:
    return [PurgePlanet(use.target, event.name)]


def _is_barren(game: Game, gone: Planet) -> bool:
    """Whether that was the last planet of its system. With no map, a planet's tile stands for its system."""

    def place(planet: Planet) -> str | None:
        return planet.system or catalog.planets[planet.card].tile

    beside = (planet for planet in planets.every(game).values() if place(planet) == place(gone))
    return all(catalog.planets[planet.card].station for planet in beside)


def _may_have_lived_on(game: Game, gone: Planet) -> list[Seat]:
    """With no map, whose home a planet is follows from their faction, if the bot has been told it."""
    card = catalog.planets[gone.card]
    if gone.system or not (card.home_of and card.tile):
        return []
    sides = {card.tile, catalog.tiles[card.tile].reverse} - {None}  # the table may have turned it over
    known = [seat for seat in game.seating if galaxy.home_tiles(game, seat)[0] in sides]
    return known or [seat for seat in game.seating if galaxy.home_tiles(game, seat)[0] is None]


@event.on(Timing.AFTER, PurgePlanet)
def eliminate_the_homeless(game: Game, source: Source, purge: PurgePlanet) -> Steps:
    gone, seat = game.purged[purge.planet], purge.home_of
    if not _is_barren(game, gone):
        return []
    if game.companion:
        among = _may_have_lived_on(game, gone) if seat is None else [seat]
        asked = among[0] if among and purge.by not in game.seating else purge.by
        return [Fork(asked, [ConfirmElimination(asked, among)])] if among and asked is not None else []
    if seat is None or seat not in game.seating or seat in game.recall(Homeless).seats:
        return []
    game.memory(Homeless).seats.append(seat)
    out = elimination.is_out(game, seat)
    spared = "" if out else " They stay in the game only while their ally controls a planet."
    game.tell(f"{game.name(seat)} has no home planet left ({event.name}).{spared}")
    return [Elimination(seat)] * out


@event.modifies(elimination.FORFEITS, Layer.SET)
def homeless_forfeit(game: Game, source: Source, seat: Seat) -> bool | None:
    return True if seat in game.recall(Homeless).seats else None


class ConfirmElimination(Question, tag="confirm_elimination"):
    doing = "confirm an elimination"
    anyone = True

    among: list[Seat]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = player_options(game, (each for each in self.among if each in game.seating))
        text = "That was the last planet of a home system, so its player is eliminated. Who is out?"
        return Prompt(text, options, "player", exits=[NOBODY] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NOBODY.id]:
            game.tell(f"{game.name(seat)} says that nobody is eliminated.")
            return []
        return [Elimination(int(picks[0]))]


@notices.shows(event)
def list_purged_planets(game: Game) -> Iterator[str]:
    # An edit may have put one back.
    if gone := listed(catalog.planets[each.card].name for each in game.purged.values() if each.id not in game.planets):
        yield f"Purged planets: {gone}"
