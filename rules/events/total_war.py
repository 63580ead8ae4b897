"""Total War: destroyed units pay commodities onto home planets, where they can be looted or spent on points."""

from collections import Counter
from collections.abc import Iterator

from rules import catalog
from rules.core import bookkeeping, counters, facts, galaxy, notices, planets, points, preparation, units
from rules.core.control import GainControl
from rules.core.edits.applying import headline
from rules.core.preparation import Moment
from rules.core.purging import PurgePlanet
from rules.core.trade.terms import commodities
from rules.core.units import Fate, Loss
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.pictures import Marker
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Memory, Picks, Planet, PlanetId, Seat, Unit
from rules.engine.steps import Question, Steps

ID = "total-war"
event = Rule("galactic-events", ID)

PRICE = 10  # of a victory point
USUAL_COSTS = {"flagship": 8, "mech": 2}  # for the neutral units that have no generic card
STRONGEST = "strongest"


class WarChests(Memory, tag="total_war"):
    piles: dict[str, int] = {}  # by planet; in a companion game, by seat, for all of that player's home system
    chosen: dict[Seat, PlanetId] = {}  # where each player wants theirs put
    stranded: dict[PlanetId, Seat] = {}  # loot that waits until its taker has a home planet again


def _pile(game: Game, place: str) -> int:
    return game.recall(WarChests).piles.get(place, 0)


def _add(game: Game, place: str, amount: int) -> int:
    """Gives the new total."""
    piles = game.memory(WarChests).piles
    if total := piles.pop(place, 0) + amount:
        piles[place] = total
    return total


def _name(game: Game, planet: PlanetId) -> str:
    return planets.name(game, game.planets[planet])


def _home_planets(game: Game, seat: Seat) -> list[Planet]:
    home = galaxy.home_of(game, seat)
    return [planet for planet in facts.planets_for_abilities(game, seat) if home and planet.system == home.id]


def _store(game: Game, seat: Seat) -> PlanetId | None:
    """A standing choice stands in for a question, which would hold up every round of every combat."""
    chosen = game.recall(WarChests).chosen.get(seat)

    def merit(planet: Planet) -> tuple[bool, bool, int]:
        return planet.id == chosen, planet.controller == seat, len(units.ground_forces(game, planet.id, seat))

    best = max(_home_planets(game, seat), key=merit, default=None)
    return best.id if best else None


def _worth(game: Game, unit: Unit) -> int:
    """Infantry and fighters, which come two for their cost, are worth 1 each whatever that cost is."""
    if unit.model in units.UNLIMITED:
        return 1
    if unit.owner != NEUTRAL:
        return units.stats(game, unit.owner, unit.model).cost or 0
    return USUAL_COSTS.get(unit.model) or units.lineup(None, game.sets)[unit.model][0].cost or 0


@event.on(Timing.AFTER, Loss)
def pay_for_destruction(game: Game, source: Source, loss: Loss) -> None:
    seat = loss.by
    if game.companion or seat is None or seat not in game.seating or loss.fate is not Fate.DESTROYED:
        return
    amount = sum(_worth(game, unit) for unit in loss.units if facts.is_opponent(game, seat, unit.owner))
    if not amount:
        return
    store = _store(game, seat)
    if store is None:
        game.tell(f"⚔️ Total War pays {game.name(seat)} nothing: they control no planet in their home system.")
        return
    is_first = not any(_pile(game, planet.id) for planet in _home_planets(game, seat))
    total = _add(game, store, amount)
    game.tell(f"⚔️ {game.name(seat)} puts {commodities(amount)} on {_name(game, store)}, now {total} (Total War).")
    if is_first and _home_planets(game, seat)[1:] and seat not in game.recall(WarChests).chosen:
        game.tell("-# They go to the best-guarded home planet, unless its owner picks another with `/act`.")


@event.on(Timing.AFTER, GainControl)
def loot(game: Game, source: Source, gain: GainControl) -> Steps:
    planet, seat = game.planets.get(gain.planet), gain.seat
    if planet is None:
        return []
    stranded = game.memory(WarChests).stranded
    stranded.pop(planet.id, None)
    taken = [id for id, taker in stranded.items() if taker == seat and _home_planets(game, seat)]
    if _pile(game, planet.id) and (planets.is_home(game, planet) or ID in game.settings.wordings):
        taken.append(planet.id)
    return [CarryHome(seat, id) for id in taken]


class CarryHome(Question, tag="total_war_loot"):
    """Only the second wording leaves a choice."""

    doing = "decide on looted commodities"
    needed = True

    planet: PlanetId

    def run(self, game: Game) -> Steps | None:
        stranded, planet = game.memory(WarChests).stranded, game.planets.get(self.planet)
        stranded.pop(self.planet, None)
        if planet is None or planet.controller != self.seat or not _pile(game, planet.id):
            return []
        if not _home_planets(game, self.seat):
            stranded[planet.id] = self.seat
            game.tell(
                f"⚔️ The commodities on {_name(game, planet.id)} stay there, and cannot be spent, until "
                f"{game.name(self.seat)} controls a planet in their own home system."
            )
            return []
        return super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        store, optional = _store(game, seat) or "", ID in game.settings.wordings
        among = [planet.id for planet in _home_planets(game, seat)] if optional else [store]
        options = [Option(id, f"Move them to {_name(game, id)}") for id in among if id != self.planet]
        text = f"**Total War**: {_name(game, self.planet)} holds {commodities(_pile(game, self.planet))}."
        exits = [Option("leave", "Leave them there", aliases=("no",))] if optional and options else []
        return Prompt(text, options, "loot", suggested=["leave" if store == self.planet else store], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        amount, origin = _pile(game, self.planet), _name(game, self.planet)
        if picks == ["leave"]:
            game.tell(f"⚔️ {game.name(seat)} leaves {commodities(amount)} on {origin}.")
            return []
        _add(game, self.planet, -amount)
        total = _add(game, picks[0], amount)
        game.tell(
            f"⚔️ {game.name(seat)} moves {commodities(amount)} from {origin} to {_name(game, picks[0])}, now {total}."
        )
        return []


@event.on(Timing.AFTER, PurgePlanet)
def lose_with_the_planet(game: Game, source: Source, purge: PurgePlanet) -> None:
    if amount := _pile(game, purge.planet):
        _add(game, purge.planet, -amount)
        game.tell(f"⚔️ The planet takes {commodities(amount)} with it.")


def _spendable(game: Game, seat: Seat) -> dict[str, int]:
    places = [str(seat)] if game.companion else [planet.id for planet in _home_planets(game, seat)]
    return {place: _pile(game, place) for place in places if _pile(game, place)}


def _affordable(game: Game, use: Use) -> Prompt:
    have = sum(_spendable(game, use.seat).values())
    short = f"That takes {PRICE} commodities on your planets in your home system, and you have {have}."
    short += " If my count is wrong, `/act` corrects it." * game.companion
    return Prompt("", [Option("point", "Gain 1 point")] * (have >= PRICE), nothing=short)


@event.action(f"Total War: discard {PRICE} commodities for a point", "point", targets=_affordable, says=lambda *_: "")
def buy_a_point(game: Game, use: Use) -> Steps:
    return [Discard(use.seat)]


class Discard(Question, tag="total_war_discard"):
    doing = "discard commodities"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        piles, store = _spendable(game, seat), _store(game, seat)
        options = [
            Option(place, "At home" if game.companion else _name(game, place), f"It holds {n}", most=min(n, PRICE))
            for place, n in sorted(piles.items(), key=lambda pile: pile[0] == store)
        ]
        exposed_first = [option.id for option in options for _ in range(option.most)][:PRICE]
        text = f"From which planets do you discard the {PRICE} commodities?"
        return Prompt(text, options, "commodities", PRICE, PRICE, exposed_first)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for place, number in Counter(picks).items():
            _add(game, place, -number)
        left, gained = sum(_spendable(game, seat).values()), points.add(game, seat, 1, event.name)
        game.tell(f"⚔️ {game.name(seat)} discards {PRICE} commodities from home, leaving {left}: {gained} (Total War).")
        return []


def _stores(game: Game, use: Use) -> Prompt:
    options = [planets.option(game, planet) for planet in _home_planets(game, use.seat)]
    options.append(Option(STRONGEST, "Whichever has most ground forces"))
    return Prompt("On which home planet do your Total War commodities go from now on?", options, "planet")


@bookkeeping.action(
    event,
    "Total War: choose where commodities go",
    "store",
    when=lambda game, use: not game.companion and len(_home_planets(game, use.seat)) > 1,
    targets=_stores,
    says=lambda game, use: (
        "will put their Total War commodities on "
        + ("their best-guarded home planet." if use.target == STRONGEST else f"{_name(game, use.target)}.")
    ),
)
def choose_a_store(game: Game, use: Use) -> None:
    game.memory(WarChests).chosen[use.seat] = use.target


@event.modifies(planets.MARKERS, Layer.ADD)
def mark_commodities(game: Game, source: Source, planet: Planet) -> tuple[Marker, ...] | None:
    return (Marker("commodities", amount),) if (amount := _pile(game, planet.id)) else None


@notices.shows(event)
def list_commodities(game: Game) -> Iterator[str]:
    if game.companion:
        piles = [f"{game.name(seat)} {n}" for seat in game.seating if (n := _pile(game, str(seat)))]
    else:
        held = (game.planets[id] for id in sorted(game.recall(WarChests).piles) if id in game.planets)
        piles = [
            f"{_pile(game, each.id)} on {planets.name(game, each)}"
            + ("" if each.controller is None else f", held by {game.name(each.controller)}")
            for each in held
        ]
    if piles:
        yield f"Total War commodities: {' · '.join(piles)}."


@preparation.at(event, Moment.START)
def explain_at_a_table(game: Game) -> None:
    if game.companion:
        game.tell(
            "⚔️ **Total War**: I count the commodities in each home system. Use `/act` when you destroy units, "
            f"loot a planet or trade {PRICE} for a point, or to set a count that your game already has."
        )


@bookkeeping.action(event, "Total War: I destroyed units", "table-destroyed", when=bookkeeping.at_a_table)
def report_destruction(game: Game, use: Use) -> Steps:
    return [ReportCost(use.seat)]


class ReportCost(Question, tag="total_war_cost"):
    doing = "say what they destroyed"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text = (
            "What is the total cost of the other players' units that you destroyed? Count 1 for each infantry or "
            "fighter, and nothing for a structure. You must control a planet in your home system."
        )
        return counters.prompt(text, 1)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        total = _add(game, str(seat), int(picks[0]))
        game.tell(
            f"⚔️ {game.name(seat)} puts {commodities(int(picks[0]))} in their home system, now {total} (Total War)."
        )
        return []


def _victims(game: Game, use: Use) -> Prompt:
    rich = (seat for seat in game.seating if seat != use.seat and _pile(game, str(seat)))
    nothing = "By my count, no other player has commodities in their home system."
    return Prompt("Whose home planet did you take?", player_options(game, rich), "player", nothing=nothing)


@bookkeeping.action(
    event, "Total War: I looted a planet", "table-looted", when=bookkeeping.at_a_table, targets=_victims
)
def report_loot(game: Game, use: Use) -> Steps:
    return [ReportLoot(use.seat, int(use.target))]


class ReportLoot(Question, tag="total_war_looted"):
    doing = "say what they looted"

    victim: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        have = _pile(game, str(self.victim))
        text = f"{game.name(self.victim)} has {commodities(have)} at home. How many do you move to your home system?"
        return counters.prompt(text, 1, have, suggested=have)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        left, total = _add(game, str(self.victim), -int(picks[0])), _add(game, str(seat), int(picks[0]))
        game.tell(
            f"⚔️ {game.name(seat)} loots {commodities(int(picks[0]))} from {game.name(self.victim)}, leaving {left}, "
            f"and now has {total}."
        )
        return []


def _places(game: Game, use: Use) -> Prompt:
    if game.companion:
        return Prompt("Whose count do you set?", player_options(game, game.seating), "player")
    homes = (p for p in planets.by_name(game) if planets.is_home(game, p) and not catalog.planets[p.card].station)
    options = [planets.option(game, planet) for planet in homes]
    return Prompt("On which planet do you set the commodities by hand?", options, "planet", confirm=True)


@bookkeeping.action(event, "Total War: correct a count by hand", "correct", targets=_places)
def correct_a_count(game: Game, use: Use) -> Steps:
    return [SetCount(use.seat, use.target)]


class SetCount(Question, tag="total_war_count"):
    doing = "correct a count"

    place: str

    def _where(self, game: Game) -> str:
        if game.companion:
            return f"in the home system of {game.name(int(self.place))}"
        return f"on {_name(game, self.place)}"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if not game.companion and self.place not in game.planets:
            return Prompt("", [])
        now = _pile(game, self.place)
        text = f"I count {commodities(now)} {self._where(game)}. How many should there be?"
        return counters.prompt(text, suggested=now)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        was = _pile(game, self.place)
        _add(game, self.place, int(picks[0]) - was)
        does = f"changes the Total War commodities {self._where(game)} from {was} to {int(picks[0])}"
        game.tell(headline(game, seat, seat, does))
        return []
