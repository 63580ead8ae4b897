"""A space or ground combat, and the moments in it that cards react to. `combat_rounds` puts them in order."""

from rules.core import facts, galaxy, limits, odds, planets, unit_options, units
from rules.core.effects import losing
from rules.core.tactical import retreat, volleys
from rules.core.tactical.hits import MAY_SUSTAIN, SUSTAIN_CANCELS, Sustain
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller, Volley
from rules.core.units import Fate
from rules.engine import frames
from rules.engine.hooks import Layer, Source, Value
from rules.engine.records import Record
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Steps
from rules.engine.words import listed

FRAME, ROUND = "combat", "round"

NEBULA_COVER: Value[None, int] = Value(lambda game, _: 1)  # on the defender's combat rolls
FURTHER_HITS: Value[Volley, int] = Value(lambda game, volley: 0)  # on a combat roll, once all rerolls are made

nebula = Rule.always("nebula", "nebula")


class Combat(Record, tag="combat"):
    """A combat starts. Each side is a set of owners, of whom the first decides for it."""

    attackers: list[Seat]
    defenders: list[Seat]
    system: SystemId
    planet: PlanetId | None = None
    round: int = 0
    began: int = 0  # the id of the record that began this round, or 0 in the first
    would_retreat: list[Seat] = []
    retreating: Seat | None = None
    volleys: list[int] = []  # of the latest roll
    drawn: bool = False  # a card has ended it, and nobody wins

    @property
    def kind(self) -> Kind:
        return Kind.GROUND_COMBAT if self.planet else Kind.SPACE_COMBAT

    @property
    def leaders(self) -> list[Seat]:
        return [self.attackers[0], self.defenders[0]]

    @property
    def seats(self) -> list[Seat]:
        return [*self.attackers, *self.defenders]

    def side(self, seat: Seat) -> list[Seat]:
        return self.attackers if seat in self.attackers else self.defenders

    def opponents(self, seat: Seat) -> list[Seat]:
        return self.defenders if seat in self.attackers else self.attackers

    def forces(self, game: Game, seat: Seat) -> list[Unit]:
        """All that fights on the player's side."""
        return volleys.taking_part(game, self.side(seat), self.kind, self.system, self.planet)

    def own(self, game: Game, seat: Seat) -> list[Unit]:
        """The player's own units in it, which for an onlooker is none."""
        return volleys.taking_part(game, [seat] * (seat in self.seats), self.kind, self.system, self.planet)

    def sustained(self, game: Game) -> set[int]:
        """The units that have used Sustain Damage in this round."""
        records = frames.recorded_anywhere(game, Sustain)
        return {each.unit.id for each in records if each.id > (self.began or self.id)}

    def sacrifice(self, game: Game, among: list[Unit], number: int, reason: str, by: Seat) -> Steps:
        """A side must choose and destroy that many of these units of theirs. Neutral units go in their usual order."""
        chooser = next((seat for seat in self.seats if seat in units.owners(among)), None)
        if chooser is None or not number:
            return []
        if chooser == NEUTRAL:
            lost = sorted(among, key=lambda unit: units.of(game, unit).loss_order or 99)[:number]
            return losing.destroy(game, lost, reason, by)
        return [losing.choose(chooser, among, number, reason, by)]

    def keep_to_limits(self, game: Game) -> Steps:
        """An ally who took no part may have had ground forces aboard."""
        owners = dict.fromkeys(each for seat in self.seats for each in facts.side(game, seat))
        return [] if self.planet else [limits.Enforce(seat, self.system) for seat in owners]

    def is_over(self, game: Game) -> bool:
        return self.drawn or not all(self.forces(game, seat) for seat in self.leaders)

    def title(self, game: Game, seat: Seat) -> str:
        return " with ".join(map(game.name, self.side(seat)))

    def describe(self, game: Game) -> str:
        return f"A {self.kind} starts {self.where(game)}."

    def where(self, game: Game) -> str:
        if self.planet:
            return f"on {planets.name(game, game.planets[self.planet])}"
        return f"in {galaxy.name(game, game.systems[self.system])}"

    def fighters(self, game: Game, seat: Seat) -> list[odds.Fighter]:
        """A side as the odds see it."""
        found, working = [], units.abilities_work(game, self.system)
        changes = {}
        for unit in self.forces(game, seat):
            stats, roller = units.of(game, unit), Roller(unit.owner, self.kind, self.system, unit.model, self.planet)
            if roller not in changes:
                changes[roller] = ROLL_BONUS(game, roller), volleys.DICE_EACH(game, roller)
            bonus, more = changes[roller]
            hit, dice = (
                (stats.combat.hit - bonus, stats.combat.dice + more + unit.galvanized) if stats.combat else (11, 0)
            )
            sustains = working and stats.sustains and not unit.damaged and MAY_SUSTAIN(game, unit)
            found.append(
                odds.Fighter(
                    unit.model, hit, dice, sustains, stats.barrage and volleys.printed(game, unit, Kind.BARRAGE)
                )
            )
        return found

    def apply(self, game: Game) -> Steps:
        sides = (
            f"{self.title(game, seat)} {verb} with {unit_options.condition(self.forces(game, seat))}"
            for seat, verb in zip(self.leaders, ("attacks", "defends"), strict=True)
        )
        game.tell(f"⚔️ **{self.kind.capitalize()}** {self.where(game)}: {'; '.join(sides)}.")
        for seat in () if self.planet else self.seats:
            if idle := [ship for ship in units.ships(game, self.system, seat) if ship not in self.own(game, seat)]:
                why = listed(each.by for each in volleys.SIDELINED.working(game, Roller(seat, self.kind, self.system)))
                game.tell(f"{game.name(seat)} has {units.describe(idle)} sitting this out ({why}).")
        small = all(len(self.forces(game, seat)) <= odds.MOST_UNITS for seat in self.leaders)
        rollers = (Roller(seat, self.kind, self.system, planet=self.planet) for seat in self.seats)
        if not game.move.rehearsal and small and all(_is_plain(game, each) for each in rollers):
            chances = odds.odds(*(self.fighters(game, seat) for seat in self.leaders), barrage=not self.planet)
            game.tell(f"-# {odds.describe(chances, *map(game.name, self.leaders))}")
        return []


def _is_plain(game: Game, roller: Roller) -> bool:
    """Whether the odds know how this player's hits are made and taken."""
    return volleys.HITS_A_DIE(game, roller) == SUSTAIN_CANCELS(game, roller.seat) == 1


@nebula.modifies(ROLL_BONUS, Layer.ADD)
def cover_for_the_defender(game: Game, source: Source, roller: Roller) -> int | None:
    sheltered = roller.kind is Kind.SPACE_COMBAT and "nebula" in galaxy.anomalies(game.systems[roller.system])
    if not sheltered:
        return None
    under_way = current(game)  # a card can make another player the attacker
    attacks = roller.seat in under_way.attackers if under_way else game.active in facts.side(game, roller.seat)
    return None if attacks else NEBULA_COVER(game, None)


class BeginRound(Record, tag="begin_combat_round"):
    """A round starts, the first one before any barrage. An effect for the round lasts until `ROUND`."""

    combat: int

    def describe(self, game: Game) -> str:
        combat = Combat.of(game, self.combat)
        return f"Round {combat.round + 1} of the {combat.kind} {combat.where(game)} is starting."

    def apply(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        combat.began = self.id if combat.round else 0
        return []


def roll_volleys(game: Game, combat: Combat, kind: Kind) -> list[Volley]:
    found = []
    for seat in combat.seats:
        shots = volleys.shots(game, combat.own(game, seat), kind)
        roller = Roller(seat, kind, combat.system, planet=combat.planet)
        if shots and kind.is_combat and (barred := volleys.MAY_ROLL.forbidden_by(game, roller)):
            game.tell(f"{game.name(seat)} rolls no dice this round ({barred}).")
            continue
        if kind is Kind.BARRAGE and units.abilities_work(game, combat.system):
            shots += volleys.EXTRA_SHOTS(game, roller)
        found += [Volley(seat, kind, combat.system, combat.planet, shots).numbered(game)] if shots else []
    combat.volleys = [volley.id for volley in found]
    return found


class RollDice(Record, tag="roll_combat_dice"):
    """Everyone rolls for the round. If it is run again, only the later dice count."""

    combat: int

    def describe(self, game: Game) -> str:
        return "\n".join(Volley.of(game, id).describe(game) for id in Combat.of(game, self.combat).volleys)

    def apply(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        return [*roll_volleys(game, combat, combat.kind)]


class HitsTaken(Record, tag="combat_hits_taken"):
    """Both sides have assigned a round's hits, if there were any. A retreat is still to come."""

    combat: int


class RetreatStep(Record, tag="retreat_step"):
    """What the players chose ahead is announced. A `before` hook may still change `Combat.would_retreat`."""

    combat: int

    def describe(self, game: Game) -> str:
        return f"Retreats are about to be announced for round {Combat.of(game, self.combat).round}."

    def apply(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        # The defender announces first, and then the attacker may not.
        willing = (seat for seat in reversed(combat.leaders) if seat in combat.would_retreat)
        combat.retreating = next((seat for seat in willing if retreat.is_possible(game, seat, combat.system)), None)
        combat.would_retreat = []
        return [] if combat.retreating is None else [AnnounceRetreat(combat.retreating, self.combat)]


class AnnounceRetreat(Record, tag="announce_retreat"):
    seat: Seat
    combat: int

    def describe(self, game: Game) -> str:
        return f"{Combat.of(game, self.combat).title(game, self.seat)} announces a retreat."

    def apply(self, game: Game) -> Steps:
        game.tell(self.describe(game))
        return []


class EndCombat(Record, tag="end_combat"):
    """`winners` are set when it applies: one player, two allies, or for a draw nobody."""

    combat: int
    winners: list[Seat] = []

    def describe(self, game: Game) -> str:
        combat = Combat.of(game, self.combat)
        return f"The {combat.kind} {combat.where(game)} is over."

    def apply(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        frames.expire(game, ROUND)
        standing = next((seat for seat in combat.leaders if combat.forces(game, seat)), None)
        if combat.drawn or standing is None:
            game.tell(
                "The combat ends in a draw." if combat.drawn else "Both sides are wiped out: the combat is a draw."
            )
        else:
            self.winners, left = combat.side(standing), unit_options.condition(combat.forces(game, standing))
            game.tell(f"🏅 {combat.title(game, standing)} wins the {combat.kind}, with {left} left.")
        if combat.planet:
            return []
        beaten = [seat for seat in combat.seats if standing is None or seat not in combat.side(standing)]
        beaten = [] if combat.drawn else beaten
        stranded = [ship for seat in beaten for ship in units.ships(game, combat.system, seat)]  # they sat it out
        if stranded:
            game.tell(f"With no fleet left beside them, {units.describe(stranded)} must be removed.")
        return [*units.losses(stranded, Fate.REMOVED, "defeat"), *combat.keep_to_limits(game)]


def current(game: Game) -> Combat | None:
    frame = frames.find(game, FRAME)
    return next(frames.recorded(frame, Combat), None)
