"""Monuments to the Ages: bought in place of a structure, a monument grows into points for whoever holds its planet."""

from collections.abc import Iterator

from rules.core import bookkeeping, counters, facts, notices, planets, points, preparation, units
from rules.core.control import GainControl
from rules.core.edits.applying import headline
from rules.core.goods import deduct, purse
from rules.core.phases import BeginPhase
from rules.core.preparation import Moment
from rules.core.purging import PurgePlanet
from rules.core.structures import Placement
from rules.core.trade.terms import commodities
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Marker
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Data, Game, Memory, Phase, Picks, Planet, PlanetId, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count

event = Rule("galactic-events", "monuments-to-the-ages")

COST = 5  # trade goods
MOST = 3
A_POINT = 3  # commodities
MOST_BY_HAND = 20  # commodities; a game has fewer rounds
TERMS = f"It gains a commodity each status phase, and every {A_POINT} are worth a point to its planet's controller."


class Monument(Data):
    id: str
    planet: PlanetId
    commodities: int = 0
    holder: Seat | None = None  # in a companion game, which does not know who controls planets


class Monuments(Memory, tag="monuments"):
    built: list[Monument] = []


def _standing(game: Game, planet: PlanetId | None = None) -> list[Monument]:
    """A planet may also leave the game with its whole tile."""
    built = (each for each in game.recall(Monuments).built if planet in (None, each.planet))
    return [each for each in built if each.planet in game.planets or each.planet in planets.every(game)]


def _holder(game: Game, monument: Monument) -> Seat | None:
    return monument.holder if game.companion else game.planets[monument.planet].controller


def _site(game: Game, planet: PlanetId) -> str:
    return planets.name(game, planets.every(game)[planet])


def _describe(game: Game, monument: Monument) -> str:
    holder, worth = _holder(game, monument), count(monument.commodities // A_POINT, "point")
    whose = "nobody" if holder is None else game.name(holder)
    return f"{_site(game, monument.planet)}: {commodities(monument.commodities)}, worth {worth} to {whose}"


def _option(game: Game, monument: Monument) -> Option:
    site = _site(game, monument.planet)
    return Option(monument.id, f"{site} ({commodities(monument.commodities)})", aliases=(site,))


def _remove(game: Game, ids: Picks) -> None:
    game.memory(Monuments).built = [each for each in _standing(game) if each.id not in ids]
    game.recheck()


def _hand_over(game: Game, seat: Seat, planet: PlanetId) -> None:
    for monument in _standing(game, planet) if game.companion else ():
        monument.holder = seat
        game.recheck()


def _why_not_build(game: Game, seat: Seat) -> str | None:
    if len(_standing(game)) >= MOST:
        return f"There are {MOST} monuments already, which is the limit."
    if not game.companion and purse(game, seat) < COST:
        return f"A monument costs {COST} trade goods."
    return None


def _is_site(game: Game, planet: Planet) -> bool:
    return not planets.is_home(game, planet) and planets.holds_units(game, planet)


def _build(game: Game, seat: Seat, planet: PlanetId) -> str:
    """Gives the words for it."""
    deduct(game, seat, 0 if game.companion else COST)
    game.memory(Monuments).built = [*_standing(game), Monument(f"monument-{game.new_id()}", planet)]
    _hand_over(game, seat, planet)
    return f"pays {COST} trade goods to build a monument on **{_site(game, planet)}**"


def _can_replace(game: Game, use: Use) -> bool:
    placement = Placement.of(game, use.trigger)
    if placement.seat != use.seat or placement.model not in units.STRUCTURES or not placement.number:
        return False
    planet = game.planets.get(placement.planet)
    return planet is not None and _is_site(game, planet) and not _why_not_build(game, use.seat)


def _instead(game: Game, use: Use) -> Prompt:
    model = units.name(Placement.of(game, use.trigger).model)
    text = f"Pay {COST} of your {purse(game, use.seat)} trade goods to build a monument instead? {TERMS}"
    build = Option("monument", "Build a monument", aliases=("yes",))
    return Prompt(text, [build], "monument", exits=[Option("no", f"Place the {model}")])


@event.reaction(
    Timing.WHEN, Placement, "Build a monument", "build", when=_can_replace, targets=_instead, says=lambda *_: ""
)
def build_instead(game: Game, use: Use) -> None:
    placement = Placement.of(game, use.trigger)
    placement.number -= 1
    placement.cancelled = not placement.number
    built = _build(game, use.seat, placement.planet)
    game.tell(f"🗿 {game.name(use.seat)} {built}, in place of a {units.name(placement.model)}.")


@event.on(Timing.AFTER, BeginPhase)
def gain_commodities(game: Game, source: Source, begin: BeginPhase) -> None:
    if begin.phase is Phase.STATUS and (standing := _standing(game)):
        for monument in standing:
            monument.commodities += 1
        game.tell("🗿 Each monument gains a commodity." + "".join(f"\n- {_describe(game, each)}" for each in standing))
        game.recheck()


@event.modifies(points.POINTS, Layer.ADD)
def worth_points(game: Game, source: Source, seat: Seat) -> int | None:
    return sum(each.commodities // A_POINT for each in _standing(game) if _holder(game, each) == seat) or None


# Asked just before the planet changes hands, since a monument's points could otherwise end the game first.
@event.on(Timing.WHEN, GainControl)
def offer_destruction(game: Game, source: Source, gain: GainControl) -> Steps:
    changes_hands = any(_holder(game, each) != gain.seat for each in _standing(game, gain.planet))
    return [Topple(gain.seat, gain.planet)] if changes_hands else []


class Topple(Question, tag="topple_monuments"):
    doing = "keep or destroy a monument"
    needed = True

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        here = _standing(game, self.planet)
        if not here:
            return Prompt("", [])
        options = [
            Option(each.id, f"Destroy the monument with {commodities(each.commodities)}", aliases=(str(n),))
            for n, each in enumerate(here, 1)
        ]
        worth = count(sum(each.commodities // A_POINT for each in here), "point")
        text = f"You take {_site(game, self.planet)}, with {count(len(here), 'monument')} worth {worth} to you."
        keep = Option("keep", "Keep them" if here[1:] else "Keep it", aliases=("no",))
        return Prompt(text, options, "monuments", most=len(here), suggested=[keep.id], exits=[keep])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        site = _site(game, self.planet)
        if picks != ["keep"]:
            _remove(game, picks)
            game.tell(f"🗿 {game.name(seat)} destroys {count(len(picks), 'monument')} on {site}.")
        if kept := _standing(game, self.planet):
            worth = count(sum(each.commodities // A_POINT for each in kept), "point")
            game.tell(f"🗿 {game.name(seat)} takes over {count(len(kept), 'monument')} on {site}, worth {worth}.")
        _hand_over(game, seat, self.planet)
        return []


@event.on(Timing.AFTER, PurgePlanet)
def fall_with_the_planet(game: Game, source: Source, purge: PurgePlanet) -> None:
    if fallen := [each.id for each in game.recall(Monuments).built if each.planet == purge.planet]:
        _remove(game, fallen)
        game.tell(f"🗿 The planet takes {count(len(fallen), 'monument')} with it.")


@event.modifies(planets.MARKERS, Layer.ADD)
def mark_monuments(game: Game, source: Source, planet: Planet) -> tuple[Marker, ...] | None:
    here = (each for each in game.recall(Monuments).built if each.planet == planet.id)
    return tuple(Marker("monument", each.commodities) for each in here) or None


@notices.shows(event)
def list_monuments(game: Game) -> Iterator[str]:
    if standing := _standing(game):
        yield f"Monuments ({len(standing)} of {MOST}): {' · '.join(_describe(game, each) for each in standing)}."


@preparation.at(event, Moment.START)
def explain_at_a_table(game: Game) -> None:
    if game.companion:
        game.tell(
            "🗿 **Monuments to the Ages**: use `/act` to build one, to take its planet or to correct it. I count "
            "their points, and add their commodities when `/phase next` begins a status phase."
        )


def _sites(game: Game, use: Use) -> Prompt:
    if why_not := _why_not_build(game, use.seat):
        return Prompt("", [], nothing=why_not)
    among = planets.by_name(game) if game.companion else facts.planets_for_abilities(game, use.seat)
    options = [
        planets.option(game, planet, None if _is_site(game, planet) else "no monument can stand there.")
        for planet in among
        if planet.system or game.companion
    ]
    text = f"On which non-home planet would you place a structure? A monument there costs {COST} trade goods instead."
    return Prompt(text, options, "planet", confirm=True, nothing="You control no non-home planet.")


# In a full game this is an edit, for a structure that comes from a card which the players resolve themselves.
@bookkeeping.action(event, "Monuments: build one by hand", "by-hand", targets=_sites)
def build_by_hand(game: Game, use: Use) -> None:
    game.tell(headline(game, use.seat, use.seat, f"{_build(game, use.seat, use.target)}, in place of a structure"))


def _held_by_others(game: Game, use: Use) -> Prompt:
    sites = dict.fromkeys(each.planet for each in _standing(game) if each.holder != use.seat)
    options = [Option(planet, _site(game, planet)) for planet in sites]
    return Prompt("Which planet did you take?", options, "planet", nothing="No other player holds a monument.")


@bookkeeping.action(
    event, "Monuments: I took a planet with one", "table-took", when=bookkeeping.at_a_table, targets=_held_by_others
)
def report_conquest(game: Game, use: Use) -> Steps:
    return [Topple(use.seat, use.target)]


@bookkeeping.action(
    event,
    "Monuments: correct one by hand",
    "correct",
    when=lambda game, use: bool(_standing(game)),
    targets=lambda game, use: Prompt("Which monument?", [_option(game, each) for each in _standing(game)], "monument"),
)
def correct_a_monument(game: Game, use: Use) -> Steps:
    return [Correct(use.seat, use.target)]


class Correct(Question, tag="correct_monument"):
    doing = "correct a monument"

    monument: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        for each in (each for each in _standing(game) if each.id == self.monument):
            text = f"The monument on {_describe(game, each)}. How many commodities should it have?"
            asked = counters.prompt(text, most=MOST_BY_HAND, suggested=each.commodities)
            return asked.with_exits([Option("remove", "Remove the monument")])
        return Prompt("", [])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        monument = next(each for each in _standing(game) if each.id == self.monument)
        which = f"the monument on {_site(game, monument.planet)}"
        if picks == ["remove"]:
            _remove(game, [monument.id])
            does = f"removes {which}"
        else:
            does = f"changes the commodities of {which} from {monument.commodities} to {picks[0]}"
            monument.commodities = int(picks[0])
            game.recheck()
        game.tell(headline(game, seat, seat, does))
        return []
