"""Space Cannon: against ships in the active system, and against ground forces as they land."""

from rules.core import adjacency, facts, galaxy, planets, units
from rules.core.tactical import joint, volleys
from rules.core.tactical.hits import Strike
from rules.core.tactical.volleys import Kind, Roller, Shot, Volley
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.state import NEUTRAL, Game, Picks, PlanetId, Seat, SystemId
from rules.engine.steps import Question, Steps

HOLD = Option("hold", "Hold fire", aliases=("no", "hold"))


def guns(game: Game, seat: Seat, system: SystemId, planet: PlanetId | None) -> list[Shot]:
    """The player's dice against that planet's invaders, or with no planet, against that system."""
    if not units.abilities_work(game, system):
        return []
    if planet:
        firing, hosts = units.on(game, planet, seat), [game.planets[planet]]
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
        Shot(each.name, 1, each.space_cannon.hit, each.space_cannon.dice) for each in attached if each.space_cannon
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
    return facts.one_of_each_side(game, (owner for owner in among if facts.is_opponent(game, seat, owner)))


class SpaceCannon(Together, tag="space_cannon"):
    doing = "fire Space Cannon or hold"

    active: Seat
    system: SystemId
    planet: PlanetId | None = None

    def order(self, game: Game) -> list[Seat]:
        invaders = facts.side(game, self.active) if self.planet else []
        shooters = [seat for seat in (*game.clockwise(self.active), NEUTRAL) if seat not in invaders]
        present = units.owners(units.at(game, self.system))
        return [
            seat
            for seat in shooters
            if present and targets(game, seat, self.active, self.system, self.planet)
            if guns(game, seat, self.system, self.planet)
            if not joint.stands_by(game, seat, self.active, self.system) or guns(game, self.active, self.system, None)
        ]

    def seats(self, game: Game) -> list[Seat]:
        return [seat for seat in self.order(game) if seat != NEUTRAL]

    def part(self, game: Game, seat: Seat) -> Steps:
        return [Fire(seat, self.active, self.system, self.planet)]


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
        return Prompt(text, options, "cannon", suggested=[o.id for o in options[:1]], exits=[HOLD] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [HOLD.id]:
            game.tell(f"{game.name(seat)} holds fire.")
            return []
        kind = Kind.CANNON_DEFENSE if self.planet else Kind.CANNON_OFFENSE
        volley = Volley(seat, kind, self.system, self.planet, guns(game, seat, self.system, self.planet)).numbered(game)
        return [volley, Strike(volley.id, int(picks[0]))]
