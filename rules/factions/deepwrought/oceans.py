"""Coexisting by choice, the oceans that it brings, and the units that make use of it."""

from collections.abc import Iterator

from rules import catalog
from rules.core import (
    bookkeeping,
    facts,
    galaxy,
    goods,
    notices,
    planets,
    technology,
    unit_options,
    units,
)
from rules.core.control import GainControl
from rules.core.effects import relocating, targets
from rules.core.goods import Funds, GainGoods
from rules.core.phases import BeginPhase
from rules.core.tactical import routes
from rules.core.tactical.assault import Committed
from rules.core.tactical.joint import Activation
from rules.core.tactical.transit import Arrival
from rules.core.thunders_edge import coexistence
from rules.core.thunders_edge.coexistence import Coexist
from rules.core.turns import BeginTurn
from rules.core.units import Loss
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import (
    Card,
    Game,
    Phase,
    Picks,
    Planet,
    PlanetId,
    Seat,
    SystemId,
    Unit,
    Zone,
)
from rules.engine.steps import Question, Steps
from rules.engine.windows import PASS
from rules.engine.words import listed

OCEANS = [card.face for card in catalog.planets.values() if card.ocean]
ALL = "all"
FIGHT = Option("nothing", "None of them", aliases=("none", "nothing", "no"))
STAY = Option("nothing", "They all stay", aliases=("none", "nothing", "no", "stay"))

Rule("factions", "deepwrought-scholarate")  # set-up offers the two researches
team = Rule("abilities", "research-team")


def _shareable(game: Game, seat: Seat, committed: int) -> list[Planet]:
    landings = Committed.of(game, committed).landings
    fronts = (game.planets[id] for id, ids in landings.items() if ids and id in game.planets)
    return [planet for planet in fronts if not coexistence.why_not(game, seat, planet)]


def _fronts(game: Game, use: Use) -> Prompt:
    among = _shareable(game, use.seat, use.trigger)
    options = [Option(each.id, f"Coexist on {planets.name(game, each)}") for each in among]
    options += [Option(ALL, "Coexist on all of them", aliases=("all",))] * bool(among[1:])
    own = listed(planets.name(game, each) for each in among if each.controller == use.seat)
    text = f"To coexist on {own}, you must hand it over." if own else ""
    return Prompt(text, options, suggested=[PASS.id] if own else [option.id for option in options[-1:]])


@team.reaction(Timing.AFTER, Committed, "Coexist", targets=_fronts)
def settle_in(game: Game, use: Use) -> Steps:
    among = _shareable(game, use.seat, use.trigger)
    if use.target == ALL:
        return [Coexist(use.seat, planet.id) for planet in among]
    return [Coexist(use.seat, use.target), *[SettleElsewhere(use.seat, use.trigger)] * bool(among[2:])]


class SettleElsewhere(Question, tag="research_team_elsewhere"):
    doing = "fight or coexist"

    committed: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [planets.option(game, planet) for planet in _shareable(game, seat, self.committed)]
        exits = [FIGHT] * bool(options)
        return Prompt("Where else do you coexist?", options, "planets", 1, len(options), [FIGHT.id], exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Coexist(seat, id) for id in picks if id != FIGHT.id]


oceanbound = Rule("abilities", "oceanbound")


def in_play(game: Game, seat: Seat | None = None) -> list[Card]:
    found = (game.cards[face] for face in OCEANS if face in game.cards)
    return [card for card in found if card.zone is Zone.PLAY and seat in (None, card.holder)]


def _outposts(game: Game, seat: Seat) -> list[Planet]:
    return [each for each in game.planets.values() if seat in each.coexisting and units.on(game, each.id, seat)]


def _gain(game: Game, seat: Seat) -> None:
    """With all five in play, one that is exhausted stays so."""
    if face := next((face for face in OCEANS if face not in game.cards), None):
        game.tell(f"🌊 {game.name(seat)} gains the ocean **{cards.put(game, face, Zone.PLAY, seat).name}**, readied.")


@oceanbound.on(Timing.AFTER, Coexist)
def gain_an_ocean(game: Game, source: Source, begun: Coexist) -> None:
    if begun.seat == source.owner:
        _gain(game, begun.seat)
        discard_the_surplus(game, source, begun)


def discard_the_surplus(game: Game, source: Source, record: Record) -> None:
    """The oceans are all alike, so those that are exhausted go first."""
    if source.owner is None or not (held := in_play(game, source.owner)):
        return
    for card in sorted(held, key=lambda card: card.exhausted)[len(_outposts(game, source.owner)) :]:
        cards.to_deck(game, card.id)
        game.tell(f"{game.name(source.owner)} discards the ocean {card.name}.")


# The start of a turn catches whatever an edit has done.
for _kind in (Arrival, Loss, GainControl, Use, BeginTurn):
    oceanbound.on(Timing.AFTER, _kind)(discard_the_surplus)


@oceanbound.modifies(goods.SPENDABLE_CARDS, Layer.ADD)
def pay_like_planets(game: Game, source: Source, seat: Seat) -> tuple[Funds, ...] | None:
    held = ((card, catalog.planets[card.entry.id]) for card in in_play(game, seat))
    found = (
        Funds(
            card.id,
            card.name,
            each.resources,
            each.influence,
            card.exhausted,
            f"{each.resources}/{each.influence}, ocean",
        )
        for card, each in held
    )
    return tuple(found) or None


@notices.shows(oceanbound)
def list_the_oceans(game: Game) -> Iterator[str]:
    if held := in_play(game):
        yield f"Oceans: {len(held)} in play, {sum(not card.exhausted for card in held)} of them ready."


@bookkeeping.correction(
    oceanbound,
    "Take an ocean that is missing",
    "correct",
    "takes an ocean that was missing",
    when=lambda game, use: len(in_play(game, use.seat)) < min(len(OCEANS), len(_outposts(game, use.seat))),
)
def take_a_missing_ocean(game: Game, use: Use) -> None:
    _gain(game, use.seat)


mining = Rule(technology.KIND, "hydrothermal-mining")


@mining.on(Timing.AFTER, BeginPhase)
def mine_the_vents(game: Game, source: Source, begun: BeginPhase) -> Steps:
    due = len(in_play(game)) if begun.phase is Phase.STATUS else 0
    return [GainGoods(source.owner, due, mining.name)] if due and source.owner is not None else []


luminous = Rule("units", "dws-luminous")


@luminous.modifies(routes.WAYPOINTS, Layer.ADD)
def follow_the_lights(game: Game, source: Source, ship: Unit) -> tuple[SystemId, ...] | None:
    if ship.owner != source.owner:
        return None
    return tuple(sorted({unit.system for unit in units.owned(game, ship.owner) if unit.id != ship.id}))


eanautic = Rule("units", "eanautic")


def _alarmed(game: Game, use: Use) -> list[Planet]:
    activation = Activation.of(game, use.trigger)
    if not facts.is_opponent(game, use.seat, activation.seat):
        return []
    here = (planet for planet in _outposts(game, use.seat) if planet.system == activation.system)
    return [each for each in here if any(unit.model == "mech" for unit in units.on(game, each.id, use.seat))]


def _havens(game: Game, use: Use) -> Prompt:
    home = galaxy.home_of(game, use.seat)
    own = (each for each in facts.planets_for_abilities(game, use.seat) if home and each.system == home.id)
    options = [planets.option(game, each) for each in own if planets.holds_units(game, each)]
    return targets.named(eanautic.name, Prompt("Your coexisting mechs may go home, with infantry.", options), "to")


@eanautic.reaction(
    Timing.AFTER, Activation, "Send mechs home", when=lambda game, use: bool(_alarmed(game, use)), targets=_havens
)
def swim_home(game: Game, use: Use) -> Steps:
    alarmed = _alarmed(game, use)
    return [Withdraw(use.seat, planet.id, use.target, optional=len(alarmed) > 1) for planet in alarmed]


class Withdraw(Question, tag="eanautic"):
    doing = "send ground forces home"
    needed = True

    planet: PlanetId
    home: PlanetId
    optional: bool

    def _forces(self, game: Game) -> list[Unit]:
        there = [unit for unit in units.on(game, self.planet, self.seat) if unit.model in units.GROUND_FORCES]
        return there if self.home in game.planets and any(unit.model == "mech" for unit in there) else []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if not (forces := self._forces(game)):
            return Prompt("", [])
        groups = units.grouped(forces)
        text = f"Which of your units {unit_options.where(game, forces[0])} go home? At least 1 mech goes with them."
        suggested, exits = unit_options.keys(groups, forces), [STAY] * self.optional
        return Prompt(text, unit_options.options(game, groups), "units", 1, len(forces), suggested, exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [STAY.id]:
            going = units.picked(units.grouped(self._forces(game)), picks)
            if all(unit.model != "mech" for unit in going):
                going.append(next(unit for unit in self._forces(game) if unit.model == "mech"))
            relocating.to_planet(game, going, game.planets[self.home], eanautic.name)
        return []
