"""Technologies that work in a combat."""

from collections import Counter
from dataclasses import replace

from rules.core import facts, unit_options, units
from rules.core.effects import fighting
from rules.core.effects.placing import Launch
from rules.core.structures import Placement
from rules.core.tactical import bombardment, combat
from rules.core.tactical.combat import BeginRound, Combat, EndCombat, HitsTaken
from rules.core.tactical.hits import AimHit
from rules.core.tactical.joint import Activation
from rules.core.tactical.volleys import MAY_ROLL
from rules.core.technology import KIND
from rules.engine import hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Seat, Unit
from rules.engine.steps import Question, Steps

assault = Rule(KIND, "assault-cannon")


def _capital(ships: list[Unit]) -> list[Unit]:
    return [ship for ship in ships if ship.model != "fighter"]


def _open_fire(game: Game, seat: Seat | None, fight: Combat, side: list[Seat]) -> Steps:
    if seat is None or seat not in side or fight.round or fight.planet:
        return []
    victims = _capital(fight.forces(game, fight.opponents(seat)[0]))
    if len(_capital(units.ships(game, fight.system, seat))) < 3:
        return []
    return fight.sacrifice(game, victims, 1, assault.name, seat)


@assault.on(Timing.WHEN, BeginRound)
def fire_first(game: Game, source: Source, begun: BeginRound) -> Steps:
    fight = Combat.of(game, begun.combat)
    return _open_fire(game, source.owner, fight, fight.attackers)


@assault.on(Timing.AFTER, BeginRound)
def fire_back(game: Game, source: Source, begun: BeginRound) -> Steps:
    fight = Combat.of(game, begun.combat)
    return _open_fire(game, source.owner, fight, fight.defenders)


dacxive = Rule(KIND, "dacxive-animators")


@dacxive.on(Timing.AFTER, EndCombat)
def raise_the_dead(game: Game, source: Source, end: EndCombat) -> Steps:
    planet = Combat.of(game, end.combat).planet
    if planet is None or source.owner is None or source.owner not in end.winners:
        return []
    game.tell(f"{game.name(source.owner)} uses **{dacxive.name}**.")
    return [Placement(source.owner, "infantry", planet)]


duranium = Rule(KIND, "duranium-armor")


@duranium.on(Timing.AFTER, HitsTaken)
def patch_up(game: Game, source: Source, taken: HitsTaken) -> Steps:
    return [] if source.owner is None else [Repair(source.owner, taken.combat)]


class Repair(Question, tag="duranium_armor"):
    doing = "choose a unit to repair"
    needed = True

    combat: int

    def _groups(self, game: Game) -> dict[str, list[Unit]]:
        fight = Combat.of(game, self.combat)
        fresh = fight.sustained(game)
        return dict(units.grouped(unit for unit in fight.own(game, self.seat) if unit.damaged and unit.id not in fresh))

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [replace(option, most=1) for option in unit_options.options(game, self._groups(game))]
        text = f"**{duranium.name}**: which unit do you repair?"
        return Prompt(text, options, "repair", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        unit = self._groups(game)[picks[0]][0]
        unit.damaged = False
        game.tell(f"🔧 {game.name(seat)} repairs 1 {units.name(unit.model)} ({duranium.name}).")
        return []


magen = Rule(KIND, "magen-defense-grid")
grid = Rule(hooks.CORE, "magen-grid-raised", name=magen.name)
grid.forbids(MAY_ROLL, lambda game, source, roller: roller.seat not in facts.side(game, int(source.target)))


def _is_shielded(game: Game, use: Use) -> bool:
    fight = fighting.of(game, use)
    if not fight.planet or use.seat not in fight.seats or fight.is_over(game):
        return False
    enemies = (unit for unit in units.at(game, fight.system) if facts.is_opponent(game, use.seat, unit.owner))
    if not units.abilities_work(game, fight.system) or any(units.of(game, unit).breaks_shields for unit in enemies):
        return False
    return any(bombardment.has_shield(game, unit) for unit in units.on(game, fight.planet, use.seat))


@magen.reaction(
    Timing.AFTER, BeginRound, f"Exhaust {magen.name}: they roll no dice", when=_is_shielded, exhausts=magen.face
)
def raise_the_grid(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(grid.face, use.seat, combat.ROUND, str(use.seat)))


def _structures(game: Game, among: list[Unit]) -> list[Unit]:
    return [unit for unit in among if "structure" in units.of(game, unit).domain]


def _strikes_first(id: str, *, optional: bool) -> Rule:
    card = Rule(KIND, id)

    @card.on(Timing.AFTER, Combat)
    def strike(game: Game, source: Source, fight: Combat) -> Steps:
        seat = source.owner
        if seat is None or seat not in fight.seats or not fight.planet or fight.is_over(game):
            return []
        if not _structures(game, units.on(game, fight.planet, seat)):
            return []
        victims = [unit.id for unit in fight.forces(game, fight.opponents(seat)[0])]
        return [AimHit(seat, victims, fight.kind, card.name, optional)]

    return card


_strikes_first("magen-defense-grid-codex1", optional=True)
omega = _strikes_first("magen-defense-grid-codex4", optional=False)


@omega.on(Timing.AFTER, Activation)
def man_the_structures(game: Game, source: Source, activation: Activation) -> Steps:
    seat = source.owner
    if seat is None or activation.joins:
        return []
    places = Counter(unit.planet for unit in _structures(game, units.at(game, activation.system, seat)))
    if places:
        game.tell(f"{game.name(seat)} uses **{omega.name}**.")
    return [
        Placement(seat, "infantry", planet, number) if planet else Launch(seat, "infantry", activation.system, number)
        for planet, number in places.items()
    ]
