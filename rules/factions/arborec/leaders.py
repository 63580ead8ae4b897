"""The Arborec's leaders."""

from collections import Counter
from dataclasses import replace

from rules.core import facts, galaxy, goods, leaders, planets, production, shipyards, unit_options, units
from rules.core.effects import placing
from rules.core.effects.placing import Replace
from rules.core.production import Produce, Production
from rules.core.recalling import Recall
from rules.core.shipyards import Yard
from rules.core.tactical.joint import Activation
from rules.core.units import Stock
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import DECLINE, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Lasting, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.factions.arborec.growth import DONE

commander = Rule(leaders.KIND, "dirzuga-rophal")


def has_twelve_garrisoned(game: Game, seat: Seat) -> bool:
    return sum(len(units.ground_forces(game, planet.id, seat)) for planet in planets.controlled(game, seat)) >= 12


leaders.unlocks_when(commander, has_twelve_garrisoned)


def _one_unit(game: Game, use: Use) -> Produce:
    return Produce(use.seat, Activation.of(game, use.trigger).system, allowance=1)


def _can_produce(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    return (
        facts.is_opponent(game, use.seat, activation.seat)
        and bool(shipyards.producers(game, use.seat, activation.system))
        and bool(_one_unit(game, use).prompt(game, use.seat).options)
    )


@commander.reaction(Timing.AFTER, Activation, "Produce 1 unit there (Dirzuga Rophal)", when=_can_produce)
def produce_a_defender(game: Game, use: Use) -> Steps:
    return [_one_unit(game, use)]


agent = Rule(leaders.KIND, "letani-ospha")
DEARER_BY = 2


def _replacements(game: Game, ship: Unit) -> list[str]:
    """The dearest first. Another of the same model is worth having only in place of a damaged one."""
    seat, found = ship.owner, []
    most = (units.of(game, ship).cost or 0) + DEARER_BY
    for model in (each for each in units.SHIPS if each in units.lineup(game.players[seat].faction, game.sets)):
        stats = units.stats(game, seat, model)
        fits = stats.cost is not None and stats.cost <= most and units.has_technology_for(game, seat, stats)
        is_like = model == ship.model
        if fits and (
            ship.damaged and units.reinforcements(game, seat, model)
            if is_like
            else placing.has_piece(game, seat, model)
        ):
            found.append(model)
    return sorted(found, key=lambda model: -(units.stats(game, seat, model).cost or 0))


def _hosts(game: Game) -> dict[str, list[Unit]]:
    ships = (unit for unit in game.units.values() if unit.owner != NEUTRAL and unit.model != "fighter")
    return dict(units.grouped(unit for unit in ships if units.is_ship(game, unit)))


def _ships(game: Game, use: Use) -> Prompt:
    options = [replace(each, most=1) for each in unit_options.options(game, _hosts(game), placed=True, own=use.seat)]
    text = f"Which ship may its owner replace with one that costs up to {DEARER_BY} more?"
    return Prompt(text, options, "ship", confirm=True, nothing="No player has a ship other than fighters.")


@agent.action(agent.name, when=lambda game, use: not game.companion, targets=_ships, exhausts=agent.face)
def graft(game: Game, use: Use) -> Steps:
    return [Graft(ship.owner, ship.id) for ship in _hosts(game).get(use.target, [])[:1]]


class Graft(Question, tag="letani_ospha"):
    doing = "replace a ship or not"

    ship: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if (ship := game.units.get(self.ship)) is None:
            return Prompt("", [])
        models = _replacements(game, ship)
        spare = [model for model in models if units.reinforcements(game, seat, model)]
        options = [
            replace(each, detail="" if each.id in spare else "You would take one off the board")
            for each in unit_options.of_models(dict.fromkeys(models, 1))
        ]
        better = [m for m in spare if (units.stats(game, seat, m).cost or 0) > (units.of(game, ship).cost or 0)]
        text = f"**{agent.name}**: what replaces your {units.name(ship.model)} {unit_options.where(game, ship)}?"
        return Prompt(text, options, "ship", suggested=better[:1] or [DECLINE.id], exits=[DECLINE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            game.tell(f"{game.name(seat)} keeps their ship.")
            return []
        recall = [] if units.reinforcements(game, seat, picks[0]) else [Recall(seat, picks[0], 1)]
        return [*recall, Replace(self.ship, seat, picks[0], agent.name)]


hero = Rule(leaders.KIND, "letani-miasmiala")
change = Rule(CORE, "emitters-change", name="paid already")


def _seedbeds(game: Game, seat: Seat) -> list[SystemId]:
    held = {unit.system for unit in units.owned(game, seat) if units.is_ground_force(game, unit)}
    return [system.id for system in galaxy.systems(game) if system.id in held]


def _any_number(seat: Seat, system: SystemId) -> Produce:
    return production.by_card(seat, system, hero.name, number=production.ANY_NUMBER)


def _is_barren(game: Game, use: Use) -> str | None:
    able = any(_any_number(use.seat, system).is_possible(game) for system in _seedbeds(game, use.seat))
    return None if able else "You can produce nothing in a system that has your ground forces."


@hero.action("Ultrasonic Emitter", when=lambda game, use: not game.companion, barred=_is_barren, purges=True)
def overgrow(game: Game, use: Use) -> Steps:
    return [Overgrow(use.seat, _seedbeds(game, use.seat))]


class Overgrow(Question, tag="ultrasonic_emitter"):
    doing = "produce"

    among: list[SystemId]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        able = (game.systems[id] for id in self.among if _any_number(seat, id).is_possible(game))
        options = [galaxy.option(game, system) for system in able]
        text = f"**{hero.name}**: in which system do you produce next?"
        return Prompt(text, options, "target", suggested=[DONE.id], exits=[DONE] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DONE.id]:
            return self.skip(game)
        purse = goods.available(game, seat, "resources") + _change(game, seat)
        return [_any_number(seat, picks[0]), KeepChange(seat, purse, game.ids), self]

    def skip(self, game: Game) -> Steps:
        frames.expire(game, change.face)
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        return self.skip(game)


def _change(game: Game, seat: Seat) -> int:
    return sum(int(each.target) for each in game.lasting if (each.face, each.owner) == (change.face, seat))


class KeepChange(Step, tag="keep_change"):
    """The hero's systems share one bill, so what a planet overpays for one counts towards the next."""

    seat: Seat
    purse: int  # before this system's units
    since: int

    def run(self, game: Game) -> Steps:
        later = frames.recorded_since(game, self.since, Production)
        made = Counter(model for each in later for model, _ in each.orders)
        stocks = ((Stock(self.seat, model), number) for model, number in made.items())
        cost = sum(production.times_paid(game, stock, n) * production.COST(game, stock) for stock, n in stocks)
        left = self.purse - cost - goods.available(game, self.seat, "resources")
        frames.expire(game, change.face)
        game.lasting += [Lasting(change.face, self.seat, change.face, str(left))] * (left > 0)
        return []


@change.modifies(production.LOCAL_DISCOUNT, Layer.ADD)
def paid_already(game: Game, source: Source, yard: Yard) -> int | None:
    return int(source.target) if yard.seat == source.owner else None
