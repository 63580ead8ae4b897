"""Last Bastion, and the galvanize tokens that it hands out. The core gives a galvanized unit its extra die."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules import catalog
from rules.core import (
    bookkeeping,
    faction_notes,
    facts,
    galaxy,
    goods,
    leaders,
    notices,
    planets,
    unit_options,
    units,
)
from rules.core.action_cards import MAY_SABOTAGE
from rules.core.assimilation import MAY_ASSIMILATE
from rules.core.control import GainControl
from rules.core.effects import favours, losing, placing, wealth
from rules.core.exploration import Explore
from rules.core.production import Production
from rules.core.rolls import Roll
from rules.core.tactical import combat, salvos
from rules.core.tactical.combat import BeginRound, Combat, EndCombat
from rules.core.tactical.hits import Hits
from rules.core.tactical.transit import Move
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller, Shot, Volley
from rules.core.units import Fate, Loss
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import NEUTRAL, Game, Memory, Picks, Planet, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import PASS
from rules.engine.words import count

FACTION = "last-bastion"
HELIOS = {"4x41c-helios-v1": 1, "4x41c-helios-v2": 2}  # the resources that each adds to its planet
HEIRS = 3  # infantry that a galvanized mech's loss galvanizes
TO_UNLOCK = 3  # galvanized units
PROXIMA_HITS_ON, PROXIMA_DICE = 8, 3

Rule("factions", FACTION)


class Done(Memory, tag="last_bastion_done"):
    """The last record for which each ability has been resolved, as each can be in either of two ways."""

    liberated: int = 0
    standard: int = 0


tokens = Rule("abilities", "galvanize")


def _galvanized(game: Game) -> list[Unit]:
    return [unit for unit in game.units.values() if unit.galvanized]


def _plain(among: Iterable[Unit]) -> list[Unit]:
    """Those that could be galvanized, the best first. One that rolls no dice comes last."""
    able = sorted((unit for unit in among if not unit.galvanized), key=unit_options.expendable, reverse=True)
    return sorted(able, key=lambda unit: unit.model in units.STRUCTURES)


def _galvanize(game: Game, chosen: Iterable[Unit], reason: str) -> None:
    for alike in units.grouped(chosen).values():
        for unit in alike:
            unit.galvanized = True
        where = unit_options.where(game, alike[0])
        game.tell(f"✨ {game.name(alike[0].owner)} galvanizes {units.describe(alike)} {where} ({reason}).")
    game.recheck()


def _options(game: Game, seat: Seat, among: list[Unit], verb: str = "Galvanize") -> list[Option]:
    """One for each kind of unit, in the order given, with a unit's id as its own."""
    groups = units.grouped(among)
    scattered = len({(unit.system, unit.planet) for unit in among}) > 1
    options = unit_options.options(game, groups, placed=scattered, own=seat)
    options.sort(key=lambda option: among.index(groups[option.id][0]))
    return [
        Option(str(groups[each.id][0].id), f"{verb}: {each.label}", aliases=(each.label, *each.aliases))
        for each in options
    ]


def _offer(text: str, options: list[Option]) -> Prompt:
    return Prompt(text, options, suggested=[option.id for option in options[:1]])


def _galvanize_target(game: Game, use: Use, reason: str) -> None:
    _galvanize(game, _plain(filter(None, [game.units.get(int(use.target))])), reason)


@notices.shows(tokens)
def show_galvanized_units(game: Game) -> Iterator[str]:
    marked = _galvanized(game)
    each = (f"{units.describe(u for u in marked if u.owner == s)} of {game.name(s)}" for s in units.owners(marked))
    if marked:
        yield f"Galvanized: {'; '.join(each)}."


def _correctable(game: Game, use: Use) -> Prompt:
    on, off = _galvanized(game), _plain(unit for unit in game.units.values() if unit.owner != NEUTRAL)
    off.sort(key=lambda unit: unit.owner != use.seat)
    options = [*_options(game, use.seat, on, "Remove"), *_options(game, use.seat, off, "Add")]
    return Prompt("Which unit gains or loses a galvanize token?", options, "unit", confirm=True)


@bookkeeping.action(
    tokens, "Correct a galvanize token", "correct", when=lambda game, use: not game.companion, targets=_correctable
)
def correct_a_token(game: Game, use: Use) -> None:
    if unit := game.units.get(int(use.target)):
        unit.galvanized = not unit.galvanized
        game.recheck()
        game.tell(
            f"✏️ {game.name(use.seat)} corrects the board: 1 {units.name(unit.model)} of {game.name(unit.owner)} "
            f"{unit_options.where(game, unit)} is {'now' if unit.galvanized else 'no longer'} galvanized."
        )


liberate = Rule("abilities", "liberate")


def _is_unliberated(game: Game, seat: Seat | None, gain: GainControl) -> bool:
    planet = game.planets.get(gain.planet)
    if game.companion or not planet or not planet.system or catalog.planets[planet.card].station:
        return False
    return gain.seat == seat == planet.controller and game.recall(Done).liberated != gain.id


def _liberate(game: Game, gain: GainControl) -> Steps:
    game.memory(Done).liberated, planet = gain.id, game.planets[gain.planet]
    infantry = sum(unit.model == "infantry" for unit in units.on(game, planet.id, gain.seat))
    if infantry >= goods.worth(game, planet, "resources"):
        wealth.turn(game, [planet], liberate.name, exhausted=False)
        return []
    steps = placing.on_each(game, gain.seat, "infantry", [planet])
    if steps:
        game.tell(f"{game.name(gain.seat)} uses **{liberate.name}**.")
    return steps


@liberate.on(Timing.AFTER, GainControl)
def liberate_the_planet(game: Game, source: Source, gain: GainControl) -> Steps:
    return _liberate(game, gain) if _is_unliberated(game, source.owner, gain) else []


def _being_taken(game: Game, use: Use) -> GainControl | None:
    planet = Explore.of(game, use.trigger).planet
    gains = (each for frame in frames.every(game) for each in frame.records.values() if isinstance(each, GainControl))
    waiting = (each for each in gains if each.planet == planet and each.id > game.recall(Done).liberated)
    return next((each for each in waiting if not each.cancelled and _is_unliberated(game, use.seat, each)), None)


def _before_or_after(game: Game, use: Use) -> Prompt:
    text = f"Resolve **{liberate.name}** before you explore, or after, with the planet as the card leaves it?"
    options = [Option("", "Liberate first")] * bool(_being_taken(game, use))
    return Prompt(text, options, "liberate", exits=[Option("explore", "Explore first")])


@liberate.reaction(Timing.BEFORE, Explore, "Liberate first", targets=_before_or_after, says=lambda game, use: "")
def liberate_first(game: Game, use: Use) -> Steps:
    gain = _being_taken(game, use)
    return _liberate(game, gain) if gain else []


phoenix = Rule("abilities", "phoenix-standard")


def _veterans(game: Game, seat: Seat, end: int) -> list[Unit]:
    """The player's units that have come through the combat ungalvanized, those that retreated included."""
    fight, frame = Combat.of(game, EndCombat.of(game, end).combat), frames.find(game, combat.FRAME)
    moves = (each for each in (frame.records.values() if frame else ()) if isinstance(each, Move) and each.retreat)
    fled = (game.units[id] for move in moves for id in move.arrived if id in game.units)
    return _plain(
        [*fight.own(game, seat), *(unit for unit in fled if unit.owner == seat and units.is_ship(game, unit))]
    )


@phoenix.on(Timing.AFTER, EndCombat)
def honour_the_only_choice(game: Game, source: Source, end: EndCombat) -> None:
    veterans = [] if source.owner is None else _veterans(game, source.owner, end.id)
    if len(units.grouped(veterans)) == 1:
        game.memory(Done).standard = end.id
        _galvanize(game, veterans[:1], phoenix.name)


def _whom_to_honour(game: Game, use: Use) -> Prompt:
    veterans = [] if game.recall(Done).standard == use.trigger else _veterans(game, use.seat, use.trigger)
    return _offer(f"**{phoenix.name}**: galvanize 1 unit that fought.", _options(game, use.seat, veterans))


@phoenix.reaction(Timing.AFTER, EndCombat, phoenix.name, targets=_whom_to_honour, says=lambda game, use: "")
def honour_a_veteran(game: Game, use: Use) -> None:
    _galvanize_target(game, use, phoenix.name)


standard = Rule("promissory-notes", "raise-the-standard")


@faction_notes.reaction(
    standard,
    Timing.AFTER,
    EndCombat,
    lambda game, use: bool(_veterans(game, use.seat, use.trigger)),
    lambda game, use: faction_notes.offer(standard, _options(game, use.seat, _veterans(game, use.seat, use.trigger))),
)
def raise_the_standard(game: Game, use: Use) -> None:
    _galvanize_target(game, use, standard.name)
    faction_notes.give_back(game, standard)


egeiro = Rule("units", "the-egeiro")


@egeiro.modifies(ROLL_BONUS, Layer.ADD)
def fight_for_the_liberated(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or roller.model != "flagship" or not roller.kind.is_combat:
        return None
    held = {planet.system for planet in facts.planets_for_abilities(game, roller.seat)}
    return sum(not game.systems[system].home for system in held if system) or None


def _destroyed(loss: Loss) -> list[Unit]:
    return loss.units if loss.fate is Fate.DESTROYED else []


valiance = Rule("units", "a3-valiance")


@valiance.on(Timing.AFTER, Loss)
def pass_on_the_token(game: Game, source: Source, loss: Loss) -> Steps:
    mechs = (unit for unit in _destroyed(loss) if unit.owner == source.owner and unit.model == "mech")
    fallen = Counter((mech.owner, mech.system) for mech in mechs if mech.galvanized)
    return [ChooseHeirs(seat, system, HEIRS * number) for (seat, system), number in fallen.items()]


class ChooseHeirs(Question, tag="choose_heirs"):
    doing = "galvanize infantry"
    needed = True

    system: SystemId
    number: int

    def _infantry(self, game: Game) -> list[Unit]:
        return _plain(unit for unit in units.at(game, self.system, self.seat) if unit.model == "infantry")

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        infantry = self._infantry(game)
        groups, number = units.grouped(infantry), min(self.number, len(infantry))
        options, suggested = unit_options.options(game, groups, placed=True), unit_options.keys(groups, infantry)
        text = f"**{valiance.name}**: galvanize {number} infantry."
        return Prompt(text, options, "units", number, number, suggested[:number])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        _galvanize(game, units.picked(units.grouped(self._infantry(game)), picks), valiance.name)
        return []


for _id in HELIOS:
    Rule("units", _id)
Rule("technologies", "4x41c-helios-v2")


def _helios_resources(game: Game, planet: Planet) -> int:
    more = 0
    for seat, player in game.players.items():
        if player.faction == FACTION or "space-dock" in player.unit_cards:
            docks = sum(unit.model == "space-dock" for unit in units.on(game, planet.id, seat))
            more += docks and docks * HELIOS.get(units.stats(game, seat, "space-dock").id, 0)
    return more


planets.ENRICHMENTS.append(_helios_resources)

proxima = Rule("technologies", "proxima-targeting-vi")


@proxima.on(Timing.AFTER, Hits)
def shelter_the_ground_forces(game: Game, source: Source, hits: Hits) -> None:
    if hits.kind is not Kind.BOMBARDMENT or not hits.planet or source.owner not in units.owners(hits.targets(game)):
        return
    if cancelled := min(hits.number, sum(unit.galvanized for unit in units.on(game, hits.planet, source.owner))):
        hits.number -= cancelled
        game.tell(f"🛡️ **{proxima.name}** cancels {count(cancelled, 'hit')} on {game.name(hits.seat)}.")


def _fight(game: Game, use: Use) -> Combat:
    return Combat.of(game, BeginRound.of(game, use.trigger).combat)


def _can_call_a_strike(game: Game, use: Use) -> bool:
    fight = _fight(game, use)
    fighting = bool(fight.planet and fight.own(game, use.seat)) and not fight.is_over(game)
    return fighting and units.abilities_work(game, fight.system)


def _both_sides(game: Game, use: Use) -> Prompt:
    """It is suggested only when a galvanized unit would shelter the player's own ground forces."""
    sheltered = any(unit.galvanized for unit in units.on(game, _fight(game, use).planet or "", use.seat))
    return Prompt("", [Option("", f"{proxima.name}: bombard both sides")], suggested=["" if sheltered else PASS.id])


@proxima.reaction(Timing.AFTER, BeginRound, proxima.name, when=_can_call_a_strike, targets=_both_sides)
def call_a_strike(game: Game, use: Use) -> Steps:
    fight = _fight(game, use)
    return [Strike(use.seat, fight.id, victim) for victim in (fight.opponents(use.seat)[0], use.seat)]


class Strike(Step, tag="proxima_strike"):
    """Each is a roll of its own, so that whatever changes the first changes the second alike."""

    seat: Seat
    combat: int
    against: Seat

    def run(self, game: Game) -> Steps:
        fight, shot = Combat.of(game, self.combat), Shot(proxima.name, 1, PROXIMA_HITS_ON, PROXIMA_DICE)
        game.tell(f"The strike falls on the ground forces of {game.name(self.against)}.")
        volley = Volley(self.seat, Kind.BOMBARDMENT, fight.system, fight.planet, [shot])
        return [*salvos.aim(game, volley, self.against), salvos.Pool()]


briar = Rule(leaders.KIND, "dame-briar")
favours.offered_ahead(briar)


def _survivors(game: Game, use: Use) -> Prompt:
    lost = _destroyed(Loss.of(game, use.trigger))
    owner = lost[0].owner if lost else NEUTRAL
    if owner == NEUTRAL or not favours.extends_to(game, briar, use.seat, owner):
        return Prompt("", [])
    systems = {unit.system for unit in lost}
    among = _plain(unit for unit in units.owned(game, owner) if unit.system in systems)
    best = favours.suggestion(game, use, owner, [str(unit.id) for unit in among[:1] if unit.model != "space-dock"])
    text = f"Exhaust **{briar.name}** to galvanize another unit there?"
    return Prompt(text, _options(game, use.seat, among), suggested=best)


@briar.reaction(Timing.AFTER, Loss, briar.name, targets=_survivors, exhausts=briar.face)
def steel_a_survivor(game: Game, use: Use) -> None:
    _galvanize_target(game, use, briar.name)


commander = Rule(leaders.KIND, "nip-and-tuck")
leaders.unlocks_when(commander, lambda game, seat: len(_galvanized(game)) >= TO_UNLOCK)
commander.forbids(MAY_SABOTAGE, lambda game, source, played: played.seat == source.owner)
commander.forbids(MAY_ASSIMILATE, yours)

apollo = Rule(leaders.KIND, "lyra-keen")


def _foes(game: Game, seat: Seat, system: SystemId) -> list[Unit]:
    return [unit for unit in units.at(game, system) if facts.is_opponent(game, seat, unit.owner)]


def _martyrs(game: Game, use: Use) -> Prompt:
    """In each system, the lost unit with the best combat value."""
    best: dict[SystemId, int] = {}
    for unit in _destroyed(Loss.of(game, use.trigger)):
        if unit.galvanized and unit.owner == use.seat and (roll := units.of(game, unit).combat):
            best[unit.system] = min(roll.hit, best.get(unit.system, roll.hit))
    options = [
        Option(f"{system}/{hit}", f"{apollo.name} in {galaxy.name(game, game.systems[system])}", detail)
        for system, hit in best.items()
        if (foes := _foes(game, use.seat, system))
        for detail in [f"Each of {units.describe(foes)} is destroyed on {hit} or more"]
    ]
    return Prompt(f"Purge **{apollo.name}** to roll against every other player's unit in the system?", options)


@apollo.reaction(Timing.AFTER, Loss, apollo.name, targets=_martyrs, purges=True)
def avenge(game: Game, use: Use) -> Steps:
    system, hit = use.target.split("/")
    rolls = {
        unit.id: Roll(use.seat, f"{units.describe([unit])} of {game.name(unit.owner)}", quiet=True).numbered(game)
        for unit in _foes(game, use.seat, system)
    }
    return [*rolls.values(), Vengeance(use.seat, int(hit), {id: roll.id for id, roll in rolls.items()})]


class Vengeance(Step, tag="apollo_vengeance"):
    seat: Seat
    hit: int
    rolls: dict[int, int]  # by unit

    def run(self, game: Game) -> Steps:
        results = {id: Roll.of(game, roll).result for id, roll in self.rolls.items() if id in game.units}
        groups, parts = units.grouped(game.units[id] for id in results), []
        for option in unit_options.options(game, groups, own=self.seat):
            faces = (f"**{n}**" if (n := results[unit.id]) >= self.hit else str(n) for unit in groups[option.id])
            parts.append(f"{option.label}: {' '.join(faces)}")
        game.tell(f"🎲 {game.name(self.seat)}, {apollo.name} on {self.hit}: {' · '.join(parts) or 'no dice'}")
        return losing.destroy(
            game, [game.units[id] for id, n in results.items() if n >= self.hit], apollo.name, self.seat
        )


icon = Rule("breakthroughs", "the-icon")


def _new_ships(game: Game, use: Use) -> list[Unit]:
    made = (game.units[id] for id in Production.of(game, use.trigger).made if id in game.units)
    return [unit for unit in made if unit.owner == use.seat and unit.model in units.SHIPS]


def _beacons(game: Game, use: Use) -> Prompt:
    ships = _new_ships(game, use)
    held = {unit.system for unit in units.owned(game, use.seat, *units.GROUND_FORCES)} if ships else ()
    options = [
        galaxy.option(game, system)
        for system in galaxy.systems(game)
        if system.id in held and use.seat in system.tokens and system.id != ships[0].system
        if not facts.has_opposing_ships(game, use.seat, system)
    ]
    return Prompt(f"Exhaust **{icon.name}** to place the new {units.describe(ships)} in another system?", options)


@icon.reaction(Timing.AFTER, Production, icon.name, targets=_beacons, exhausts=icon.face)
def launch_elsewhere(game: Game, use: Use) -> None:
    """Fleet pool and capacity are checked once the production is over, and so only where the ships end up."""
    if (system := game.systems.get(use.target)) and (ships := _new_ships(game, use)):
        for ship in ships:
            ship.system = system.id
        game.recheck()
        game.tell(f"{game.name(use.seat)} places {units.describe(ships)} in {galaxy.name(game, system)} instead.")
