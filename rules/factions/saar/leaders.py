"""The Saar's agent, hero and breakthrough."""

from dataclasses import replace

from rules.core import adjacency, facts, galaxy, goods, leaders, planets, unit_options, units
from rules.core.effects import aims, favours, losing, targets
from rules.core.goods import Spend
from rules.core.rolls import Roll
from rules.core.tactical import joint, movement
from rules.core.tactical.hits import AimHit
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import HASTENED, MAY_MOVE, Terrain
from rules.core.tactical.volleys import Kind
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Planet, PlanetId, Seat, System, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count
from rules.factions.saar.clan import asteroid_lairs

mendosa = Rule(leaders.KIND, "captain-mendosa")
haste = Rule(CORE, "mendosas-haste", name=mendosa.name)
favours.offered_ahead(mendosa)


def _fastest(game: Game) -> int:
    return max((units.of(game, unit).move for unit in game.units.values() if units.is_ship(game, unit)), default=0)


def _laggards(game: Game, use: Use) -> dict[str, list[Unit]]:
    """The ships that it would bring there, or bring by a way that is safer, cheaper or past more cargo."""
    activation, fastest = Activation.of(game, use.trigger), _fastest(game)
    if not MAY_MOVE(game, activation.seat):
        return {}
    terrain, found = Terrain(game, activation.seat), {}
    for key, group in units.grouped(u for u in units.owned(game, activation.seat) if units.sails(game, u)).items():
        ship = group[0]
        if ship.system in terrain.locks(ship) or ship.id in terrain.hastened:
            continue
        cargo = movement.loadable(game, terrain, ship, []) if movement.room_aboard(game, ship) else []
        stops = {unit.system for unit in cargo}
        before = terrain.choices(ship, activation.system, stops)
        terrain.hastened[ship.id] = max(fastest, units.of(game, ship).move)
        after = terrain.choices(ship, activation.system, stops)
        if ship.system == activation.system:  # leaving and returning is only for cargo
            after = [route for route in after if route.stops - {ship.system}]
        if any(not any(old.beats(new) for old in before) for new in after):
            found[key] = group
    return found


def _ships_to_hasten(game: Game, use: Use) -> Prompt:
    options = [replace(each, most=1) for each in unit_options.options(game, _laggards(game, use), placed=True)]
    text = f"**{mendosa.name}** would give 1 of their ships a move value of {_fastest(game)}."
    mover = Activation.of(game, use.trigger).seat
    text = text.replace("their", "your") if mover == use.seat else text
    best = favours.suggestion(game, use, mover, [each.id for each in options[:1]])
    return targets.named(mendosa.name, Prompt(text, options, suggested=best))


def _is_wanted(game: Game, use: Use) -> bool:
    return favours.extends_to(game, mendosa, use.seat, Activation.of(game, use.trigger).seat)


@mendosa.reaction(
    Timing.AFTER, Activation, mendosa.name, when=_is_wanted, targets=_ships_to_hasten, exhausts=mendosa.face
)
def hasten(game: Game, use: Use) -> None:
    for ship in _laggards(game, use).get(use.target, [])[:1]:
        move = max(_fastest(game), units.of(game, ship).move)
        game.lasting.append(Lasting(haste.face, ship.owner, joint.FRAME, f"{ship.id} {move}"))
        which = f"The {units.name(ship.model)} of {game.name(ship.owner)} {unit_options.where(game, ship)}"
        game.tell(f"{which} has a move value of {move} in this action.")


@haste.modifies(HASTENED, Layer.ADD)
def keep_pace(game: Game, source: Source, seat: Seat) -> tuple[tuple[int, int]] | None:
    ship, move = map(int, source.target.split())
    return ((ship, move),) if seat == source.owner else None


hero = Rule(leaders.KIND, "gurno-aggero")


def _small_fry(game: Game, seat: Seat, system: str) -> list[Unit]:
    here = (unit for unit in units.at(game, system) if unit.model in ("infantry", "fighter"))
    return [unit for unit in here if facts.is_opponent(game, seat, unit.owner)]


def _beside_docks(game: Game, use: Use) -> Prompt:
    def why_not(system: System) -> str | None:
        return None if _small_fry(game, use.seat, system.id) else "no other player has infantry or fighters there."

    links = adjacency.links(game, use.seat)
    docks = {dock.system for dock in units.owned(game, use.seat, "space-dock")}
    near = {id for dock in docks for id in links[dock] if id != dock}
    among = (system for system in galaxy.systems(game) if system.id in near)
    nothing = "No other player has infantry or fighters in a system adjacent to one of your space docks."
    return targets.system(
        game, "Where do you destroy all other players' infantry and fighters?", among, nothing, why_not
    )


@hero.action("Armageddon Relay", when=lambda game, use: not game.companion, targets=_beside_docks, purges=True)
def armageddon(game: Game, use: Use) -> Steps:
    return losing.destroy(game, _small_fry(game, use.seat, use.target), hero.name, use.seat)


barrage = Rule("breakthroughs", "deorbit-barrage")
RANGE, HITS_ON = 2, 4


def _garrison(game: Game, seat: Seat, planet: PlanetId) -> list[Unit]:
    return [unit for unit in units.ground_forces(game, planet) if facts.is_opponent(game, seat, unit.owner)]


def _in_range(game: Game, use: Use) -> Prompt:
    def why_not(planet: Planet) -> str | None:
        return None if _garrison(game, use.seat, planet.id) else "no other player has ground forces there."

    if not goods.available(game, use.seat, "resources"):
        return Prompt("", [], nothing="You have no resources to spend.")
    near, links = set(asteroid_lairs(game, use.seat)), adjacency.links(game, use.seat)
    for _ in range(RANGE):
        near |= {there for here in near for there in links[here]}
    among = (planet for planet in planets.by_name(game) if planet.system in near)
    nothing = f"No other player has ground forces within {RANGE} systems of an asteroid field that holds your ships."
    return targets.planet(game, "Which planet do you bring asteroids down on?", among, nothing, why_not)


@barrage.action(
    barrage.name,
    when=lambda game, use: not game.companion,
    targets=_in_range,
    exhausts=barrage.face,
    says=lambda game, use: f"exhausts **{barrage.name}**{aims.planet(game, use)}.",
)
def deorbit(game: Game, use: Use) -> Steps:
    return [BuyAsteroids(use.seat, use.target)]


class BuyAsteroids(Question, tag="deorbit_barrage"):
    doing = "choose how many dice to buy"
    needed = True

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        purse = goods.available(game, seat, "resources")
        options = [Option(str(n), count(n, "resource"), aliases=(str(n),)) for n in range(1, purse + 1)]
        text = f"How many resources do you spend? Each buys 1 die, which hits on {HITS_ON}."
        likely = max(1, 2 * len(_garrison(game, seat, self.planet)))
        return Prompt(text, options, "amount", suggested=[str(min(likely, purse))])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        rolls = [Roll(seat, barrage.name, quiet=True).numbered(game) for _ in range(int(picks[0]))]
        then = [*rolls, Impact(seat, self.planet, [roll.id for roll in rolls])]
        return [Spend(seat, len(rolls), "resources", barrage.name, [*then], [self])]


class Impact(Step, tag="deorbit_impact"):
    seat: Seat
    planet: PlanetId
    rolls: list[int]

    def run(self, game: Game) -> Steps:
        results = [Roll.of(game, id).result for id in self.rolls]
        hits = sum(result >= HITS_ON for result in results)
        faces = " ".join(f"**{result}**" if result >= HITS_ON else str(result) for result in results)
        game.tell(f"🎲 {game.name(self.seat)}, {barrage.name} on {HITS_ON}: {faces} → **{count(hits, 'hit')}**")
        among = [unit.id for unit in _garrison(game, self.seat, self.planet)]
        return [AimHit(self.seat, among, Kind.STRIKE, barrage.name) for _ in range(hits)]
