"""The Yin Brotherhood: leaders and breakthrough."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from rules import catalog
from rules.catalog.schema import FactionAbility
from rules.core import (
    alliance_cards,
    facts,
    galaxy,
    leaders,
    limits,
    planets,
    prerequisites,
    production,
    technology,
    unit_options,
    units,
)
from rules.core.alliance_cards import TakeAllianceCard
from rules.core.effects import favours, wealth
from rules.core.effects.placing import Deploy
from rules.core.objectives import Score
from rules.core.prerequisites import Study, Waiver
from rules.core.production import Extra, Order
from rules.core.structures import Placement
from rules.core.tactical import cannon, combat
from rules.core.tactical.assault import Assault, Committed
from rules.core.units import Fate, Loss
from rules.engine import dice
from rules.engine.abilities import ABILITIES, Use
from rules.engine.cards import Gain
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Phase, Picks, Planet, PlanetId, Seat, SystemId, Unit, Zone
from rules.engine.steps import Question, Steps
from rules.engine.windows import PASS
from rules.engine.words import listed

INFANTRY = "infantry"
NOTHING = Option("nothing", "Ready none", aliases=("none", "nothing"))


def _milor(id: str, counts: Callable[[Game, Unit], bool], *, up_to: bool = False) -> None:
    agent = Rule(leaders.KIND, id)
    favours.offered_ahead(agent)

    def places(game: Game, use: Use) -> Prompt:
        loss, found = Loss.of(game, use.trigger), dict[str, str]()
        for unit in loss.units if loss.fate is Fate.DESTROYED else ():
            served = unit.owner in game.seating and favours.extends_to(game, agent, use.seat, unit.owner)
            if served and unit.system in game.systems and counts(game, unit):
                if units.is_ship(game, unit):
                    found[f"fighter {unit.system}"] = f"2 fighters in {galaxy.name(game, game.systems[unit.system])}"
                if unit.planet in game.planets and units.is_ground_force(game, unit):
                    found[f"{INFANTRY} {unit.planet}"] = f"2 infantry {unit_options.where(game, unit)}"
        options = [Option(key, f"{agent.name}: {what}", aliases=(what,)) for key, what in found.items()]
        own = options and not facts.is_opponent(game, use.seat, loss.units[0].owner)
        if up_to and own and loss.units[0].owner == use.seat:  # anyone else is asked how many they want
            options += [
                Option(f"{key} 1", f"Only 1 fighter{what.removeprefix('2 fighters')}") for key, what in found.items()
            ]
        text = f"Exhaust **{agent.name}** to let them place new units?"
        return Prompt(text, options, suggested=[options[0].id if own else PASS.id])

    @agent.reaction(Timing.AFTER, Loss, agent.name, targets=places, exhausts=agent.face)
    def raise_the_fallen(game: Game, use: Use) -> Steps:
        (model, where, *fewer), owner = use.target.split(), Loss.of(game, use.trigger).units[0].owner
        asked = owner != use.seat  # the new units could prolong a lost fight
        deploy = Deploy(owner, model, 1 if fewer else 2, agent.name, optional=asked, up_to=up_to and asked)
        deploy.planets, deploy.systems = ([where], []) if model == INFANTRY else ([], [where])
        return [deploy]


def _fell_in_combat(game: Game, unit: Unit) -> bool:
    fight = combat.current(game)
    return fight is not None and fight.system == unit.system


_milor("brother-milor", lambda game, unit: unit.model in ("destroyer", "cruiser"), up_to=True)
_milor("brother-milor-codex3", lambda game, unit: game.phase is Phase.ACTION)
_milor("brother-milor-te", _fell_in_combat)

dannel = Rule(leaders.KIND, "dannel-of-the-tenth")


@dannel.action(
    f"{dannel.name}: ready planets or double infantry", when=lambda game, use: not game.companion, purges=True
)
def overdrive(game: Game, use: Use) -> Steps:
    return [Overdrive(use.seat)]


class Overdrive(Question, tag="spinner_overdrive"):
    """Only an exhausted planet with infantry on it is a choice."""

    doing = "ready planets or double infantry"
    needed = True

    def _garrisons(self, game: Game) -> Counter[PlanetId]:
        return Counter(unit.planet for unit in units.owned(game, self.seat, INFANTRY) if unit.planet)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        garrisons = self._garrisons(game)
        options = [
            replace(planets.option(game, planet), detail=f"Or else it gains {garrisons[planet.id]} infantry")
            for planet in planets.controlled(game, seat)
            if planet.exhausted and garrisons[planet.id]
        ]
        text = f"**{dannel.name}**: which planets do you ready? On all the others, your infantry are doubled."
        return Prompt(text, options, "planets", 1, len(options), [NOTHING.id], [NOTHING] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        garrisons = self._garrisons(game)
        held = (planet for planet in planets.controlled(game, seat) if not catalog.planets[planet.card].station)
        wealth.turn(game, (p for p in held if p.id in picks or not garrisons[p.id]), dannel.name, exhausted=False)
        return [Placement(seat, INFANTRY, id, number) for id, number in garrisons.items() if id not in picks]

    def lapse(self, game: Game, why: str) -> Steps:
        return self.answer(game, self.seat, [])


dannel_omega = Rule(leaders.KIND, "dannel-of-the-tenth-codex3")
disseminated = Rule(CORE, "quantum-dissemination", name=dannel_omega.name)
disseminated.forbids(cannon.MAY_BE_REPELLED, yours)


def _is_closed(game: Game, planet: Planet) -> str | None:
    if planets.is_home(game, planet):
        return "it is in a home system."
    if game.custodians and planet.id == game.mecatol:
        return "the custodians are there."
    return None if planets.holds_units(game, planet) else "no unit can be placed there."


def _beachheads(game: Game, use: Use) -> Prompt:
    on_board = (planet for planet in game.planets.values() if planet.system)
    options = [replace(planets.option(game, planet, _is_closed(game, planet)), most=3) for planet in on_board]
    return Prompt("Commit up to 3 infantry. Name a planet once for each.", options, "planets", 1, 3, confirm=True)


@dannel_omega.action(
    f"{dannel_omega.name}: commit 3 infantry anywhere",
    when=lambda game, use: not game.companion,
    targets=_beachheads,
    purges=True,
)
def disseminate(game: Game, use: Use) -> Steps:
    seat, landings, said = use.seat, dict[SystemId, dict[PlanetId, list[int]]](), []
    for id, number in Counter(use.picks).items():
        if (planet := game.planets.get(id)) and planet.system:
            landings.setdefault(planet.system, {})[id] = units.add(game, seat, INFANTRY, planet.system, id, number)
            said.append(f"{number} infantry on {planets.name(game, planet)}")
    game.tell(f"{game.name(seat)} lands {listed(said) or 'nothing'}.")
    game.lasting.append(Lasting(disseminated.face, seat, "action"))
    commits = [Committed(seat, system, landed).numbered(game) for system, landed in landings.items()]
    return [*commits, *(Assault(seat, each.system, each.id) for each in commits), limits.EnforceEverywhere(seat)]


omar, omega = Rule(leaders.KIND, "brother-omar"), Rule(leaders.KIND, "brother-omar-codex3")
leaders.unlocks_after(
    omar, Use, lambda game, seat, use: use.seat == seat and ABILITIES[use.ability].face == "abilities:indoctrination"
)
leaders.unlocks_after(omega, Use, lambda game, seat, use: (use.seat, use.kind) == (seat, FactionAbility.kind))
for _printing in (omar, omega):
    _printing.gives_owner(prerequisites.SATISFIED, Layer.ADD, ("biotic",))


@omar.modifies(production.EXTRAS, Layer.ADD)
def one_more_infantry_for_their_cost(game: Game, source: Source, order: Order) -> tuple[Extra, ...] | None:
    if source.owner != order.seat or INFANTRY not in order.models:
        return None
    times_paid = production.times_paid(game, units.Stock(order.seat, INFANTRY), order.models.count(INFANTRY))
    return (Extra(omar.name, (INFANTRY,), times_paid, free=True),)


@omega.modifies(prerequisites.WAIVERS, Layer.ADD)
def copy_for_an_infantry(game: Game, source: Source, study: Study) -> tuple[Waiver, ...] | None:
    seat = study.seat
    if source.owner != seat or not units.owned(game, seat, INFANTRY):
        return None
    others = (other for other in game.seating if facts.is_opponent(game, seat, other))
    known = any(technology.owns(game, other, study.face) for other in others)
    return (Waiver(omega.face, f"Return 1 infantry ({omega.name})", ReturnInfantry(seat)),) if known else None


class ReturnInfantry(Question, tag="return_infantry_for_research"):
    doing = "return an infantry"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        groups = units.grouped(units.owned(game, seat, INFANTRY))
        largest = sorted(groups, key=lambda key: -len(groups[key]))[:1]
        text = f"Which infantry do you return to your reinforcements, for {omega.name}?"
        return Prompt(text, unit_options.options(game, groups, placed=True), "units", suggested=largest)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        returned = units.picked(units.grouped(units.owned(game, seat, INFANTRY)), picks)
        where = unit_options.where(game, returned[0])
        game.tell(f"{game.name(seat)} returns 1 infantry {where}, to ignore prerequisites ({omega.name}).")
        return [Loss(returned, Fate.REMOVED, omega.name)]


ascendant = Rule("breakthroughs", "yin-ascendant")


def _ascend(game: Game, seat: Seat) -> Steps:
    unused = alliance_cards.in_box(game)
    if not unused:
        game.tell(f"No unused faction has an alliance card left, so {ascendant.name} gives nothing.")
        return []
    game.tell(f"**{ascendant.name}** draws an unused faction.")
    return [TakeAllianceCard(seat, dice.pick(game, unused, "a random alliance card"))]


@ascendant.itself(Timing.AFTER, Gain)
def ascend_at_once(game: Game, gain: Gain) -> Steps:
    return _ascend(game, gain.seat)


@ascendant.on(Timing.AFTER, Score)
def ascend_with_a_public_objective(game: Game, source: Source, score: Score) -> Steps:
    is_public = score.card in game.cards and game.cards[score.card].zone is Zone.PLAY
    return _ascend(game, score.seat) if source.owner == score.seat and is_public else []
