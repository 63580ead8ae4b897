"""Space Cannon: against ships in the active system, and against ground forces as they land."""

from rules.catalog.schema import Dice
from rules.core import adjacency, facts, galaxy, planets, units
from rules.core.tactical import joint, salvos, volleys
from rules.core.tactical.volleys import Kind, Roller, Shot, Volley
from rules.engine import abilities
from rules.engine.hooks import Permission, Value
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.state import NEUTRAL, Game, Picks, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps

HOLD = Option("hold", "Hold fire", aliases=("no", "hold"))
MENU = "space-cannon"  # of abilities that are used as a player is about to fire at ships

MAY_BE_FIRED_AT: Permission[Seat] = Permission()  # asked about the player's ships
MAY_BE_REPELLED: Permission[Seat] = Permission()  # asked about the player's invading ground forces
MUST_FIRE: Value[Seat, bool] = Value(lambda game, seat: False)  # at ships, having used a card to that end
SPARES_FIGHTERS: Value[Seat, bool] = Value(lambda game, seat: False)  # their hits go to other ships first
# The player's models that have lost Planetary Shield, and Space Cannon against invaders.
DISABLED: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())
# A unit's Space Cannon, printed or gained, for a card that fires it in the unit's place.
ARMAMENT: Value[Unit, Dice | None] = Value(lambda game, unit: units.of(game, unit).space_cannon)


def guns(game: Game, seat: Seat, system: SystemId, planet: PlanetId | None) -> list[Shot]:
    """The player's dice against that planet's invaders, or with no planet, against that system."""
    if not units.abilities_work(game, system):
        return []
    if planet:
        firing, hosts = units.on(game, planet, seat), [game.planets[planet]]
        if firing and (disabled := DISABLED(game, seat)):
            firing = [unit for unit in firing if unit.model not in disabled]
    else:
        armed = [
            u
            for u in game.units.values()
            if u.owner == seat and u.model != "infantry" and units.of(game, u).space_cannon
        ]
        far = [unit for unit in armed if unit.system != system and units.of(game, unit).cannon_reaches]
        near = adjacency.adjacent(game, system, seat) if far else []
        firing = [unit for unit in armed if unit.system == system] + [unit for unit in far if unit.system in near]
        hosts = galaxy.planets_in(game, game.systems[system])
    attached = (each for host in hosts if host.controller == seat for each in planets.attachments(game, host))
    extra = [
        Shot(each.name, 1, each.space_cannon.hit, each.space_cannon.dice)
        for each in attached
        if each.space_cannon and not units.is_silenced(game, seat, system)  # the planet fires as a unit would
    ]
    kind = Kind.CANNON_DEFENSE if planet else Kind.CANNON_OFFENSE
    return [
        *volleys.shots(game, firing, kind),
        *extra,
        *volleys.EXTRA_SHOTS(game, Roller(seat, kind, system, planet=planet)),
    ]


def targets(game: Game, seat: Seat, active: Seat, system: SystemId, planet: PlanetId | None) -> list[Seat]:
    """Everyone else can fire only at whoever takes the action. Allies are one target, as they share their hits."""
    present = units.owners(units.ground_forces(game, planet) if planet else units.ships(game, system))
    attackers = facts.side(game, active)
    among = (
        present
        if seat in attackers
        else [each for each in (attackers if planet else joint.actors(game, active)) if each in present]
    )
    foes = (owner for owner in among if facts.is_opponent(game, seat, owner))
    exposed = MAY_BE_REPELLED if planet else MAY_BE_FIRED_AT
    return facts.one_of_each_side(game, (owner for owner in foes if exposed(game, owner)))


class SpaceCannon(Together, tag="space_cannon"):
    doing = "fire Space Cannon or hold"

    active: Seat
    system: SystemId
    planet: PlanetId | None = None

    def order(self, game: Game) -> list[Seat]:
        invaders = facts.side(game, self.active) if self.planet else []
        seats = (*game.clockwise(self.active), NEUTRAL)
        by_side = dict.fromkeys(each for seat in seats for each in facts.side(game, seat))
        shooters = [seat for seat in by_side if seat in seats and seat not in invaders]
        present = units.owners(units.at(game, self.system))
        return [
            seat
            for seat in shooters
            if present and targets(game, seat, self.active, self.system, self.planet)
            if guns(game, seat, self.system, self.planet)
            if not joint.stands_by(game, seat, self.active, self.system) or guns(game, self.active, self.system, None)
        ]

    def seats(self, game: Game) -> list[Seat]:
        def chooses(seat: Seat) -> bool:
            bound = not self.planet and MUST_FIRE(game, seat)
            return not bound or not Fire(seat, self.active, self.system, None).prompt(game, seat).forced

        return [seat for seat in self.order(game) if seat != NEUTRAL and chooses(seat)]

    def part(self, game: Game, seat: Seat) -> Steps:
        allies = facts.side(game, seat)[1:]
        later = self.order(game) if allies else []
        ally_follows = seat in later and allies[0] in later[later.index(seat) :]
        return [Fire(seat, self.active, self.system, self.planet), *[salvos.Pool()] * (not ally_follows)]


class Fire(Question, tag="fire_space_cannon"):
    doing = "fire Space Cannon or hold"

    active: Seat
    system: SystemId
    planet: PlanetId | None

    def run(self, game: Game) -> Steps | None:
        if self.seat != NEUTRAL:
            return super().run(game)
        return [
            step for option in self.prompt(game, NEUTRAL).options for step in self.answer(game, NEUTRAL, [option.id])
        ]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        shots = guns(game, seat, self.system, self.planet)
        victims = targets(game, seat, self.active, self.system, self.planet) if shots else []
        where = (
            planets.name(game, game.planets[self.planet])
            if self.planet
            else galaxy.name(game, game.systems[self.system])
        )
        options = [Option(str(victim), f"Fire at {game.label(victim)}", aliases=("fire", "yes")) for victim in victims]
        at = "the invaders of" if self.planet else "ships in"
        text = f"You can fire Space Cannon at {at} {where}: {volleys.describe(shots)}."
        exits = [HOLD] * bool(options)
        if options and not self.planet and seat != NEUTRAL:
            exits = [*abilities.asides(game, seat, MENU), *exits * (not MUST_FIRE(game, seat))]
        return Prompt(text, options, "cannon", suggested=[o.id for o in options[:1]], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if seat != NEUTRAL and (aside := abilities.step_aside(game, seat, MENU, picks)):
            return [*aside, self]
        if picks == [HOLD.id]:
            game.tell(f"{game.name(seat)} holds fire.")
            return []
        kind = Kind.CANNON_DEFENSE if self.planet else Kind.CANNON_OFFENSE
        volley = Volley(seat, kind, self.system, self.planet, guns(game, seat, self.system, self.planet))
        return salvos.aim(game, volley, int(picks[0]), spares_fighters=not self.planet and SPARES_FIGHTERS(game, seat))
