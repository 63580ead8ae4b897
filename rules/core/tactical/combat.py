"""Space and ground combat, round by round."""

from rules.core import facts, galaxy, limits, odds, planets, unit_options, units
from rules.core.effects import losing
from rules.core.tactical import retreat, volleys
from rules.core.tactical.hits import MAY_SUSTAIN, SUSTAIN_CANCELS, AssignHits, Hits, Sustain, TakeHits
from rules.core.tactical.volleys import EXTRA_DICE, ROLL_BONUS, Kind, Roller, Volley
from rules.core.units import Fate
from rules.engine import frames, order
from rules.engine.abilities import Use
from rules.engine.frames import Enter
from rules.engine.hooks import Layer, Source, Value
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Picks, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

FRAME, ROUND = "combat", "round"
RETREAT = Option("retreat", "Take the suggestion and announce a retreat", aliases=("retreat",))
RETREAT_OTHERWISE = Option("otherwise", "Announce a retreat, with other hits", aliases=("other hits",))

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
        records = (record for frame in frames.every(game) for record in frame.records.values())
        return {each.unit.id for each in records if isinstance(each, Sustain) and each.id > (self.began or self.id)}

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


def fight(game: Game, attacker: Seat, defender: Seat, system: SystemId, planet: PlanetId | None = None) -> Step:
    """Each side is joined by an ally who has units there."""
    present = units.owners(units.ground_forces(game, planet) if planet else units.ships(game, system))
    sides = ([seat for seat in facts.side(game, each) if seat in present] for each in (attacker, defender))
    combat = Combat(next(sides), next(sides), system, planet).numbered(game)
    barrage = [] if planet else [Barrage(combat.id)]
    return Enter(FRAME, [combat, OpenRound(combat.id), *barrage, Brace(combat.id), NextRound(combat.id, begun=True)])


class OpenRound(Step, tag="open_combat_round"):
    combat: int

    def run(self, game: Game) -> Steps:
        return [] if Combat.of(game, self.combat).is_over(game) else [BeginRound(self.combat)]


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


def _roll(game: Game, combat: Combat, kind: Kind) -> list[Volley]:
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


class Barrage(Step, tag="barrage"):
    combat: int

    def run(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        return [] if combat.is_over(game) else [*_roll(game, combat, Kind.BARRAGE), Exchange(self.combat, barrage=True)]


class RollDice(Record, tag="roll_combat_dice"):
    """Everyone rolls for the round. If it is run again, only the later dice count."""

    combat: int

    def describe(self, game: Game) -> str:
        return "\n".join(Volley.of(game, id).describe(game) for id in Combat.of(game, self.combat).volleys)

    def apply(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        return [*_roll(game, combat, combat.kind)]


class Exchange(Step, tag="exchange"):
    """Both sides have rolled, so ships that are lost now have already fired."""

    combat: int
    barrage: bool = False

    def run(self, game: Game) -> Steps:
        combat, hits = Combat.of(game, self.combat), []
        rolled = [Volley.of(game, id) for id in combat.volleys]
        for volley, changes in [(each, FURTHER_HITS.working(game, each)) for each in rolled if not self.barrage]:
            for change in changes:
                volley.further += change.amount
                game.tell(f"{game.name(volley.seat)} produces {count(change.amount, 'more hit')} ({change.by}).")
        for side in (combat.attackers, combat.defenders):
            if side[1:] and not combat.own(game, side[0]):  # an ally with nothing left no longer decides
                side.reverse()
        for victim in combat.leaders:
            # Allies pool their hits, and whoever rolled more of them is credited.
            theirs = [each for each in rolled if each.hits and each.seat in combat.opponents(victim)]
            if theirs[1:]:
                theirs.sort(
                    key=lambda each: (-each.hits, each.seat != game.active, order.initiative(game).index(each.seat))
                )
            for any_ship in (False, True):
                if alike := [each for each in theirs if each.any_ship == any_ship]:
                    hits.append(Hits.of_volley(game, alike[0], victim))
                    hits[-1].number = sum(each.hits for each in alike)
        if self.barrage:
            return [*hits, *(TakeHits([each.id]) for each in hits)]
        return [*hits, SettleRound(self.combat, {each.seat: each.id for each in hits})]


class SettleRound(Step, tag="settle_combat_round"):
    """If anyone has a choice of hits, the next round's retreats are asked in the same wait."""

    combat: int
    hits: dict[Seat, int]

    def run(self, game: Game) -> Steps:
        taking: Steps = [TakeHits(list(self.hits.values())), HitsTaken(self.combat)]
        if any(AssignHits(*each).is_choice(game) for each in self.hits.items()):
            return [Brace(self.combat, self.hits), *taking, Reconsider(self.combat, game.ids)]
        return [*taking, Brace(self.combat)]


class HitsTaken(Record, tag="combat_hits_taken"):
    """Both sides have assigned a round's hits, if there were any. A retreat is still to come."""

    combat: int


class Reconsider(Step, tag="reconsider_stance"):
    """Retreats were chosen ahead, so they are asked again if a card has been played since."""

    combat: int
    since: int

    def run(self, game: Game) -> Steps:
        later = (record for id, record in frames.innermost(game).records.items() if id > self.since)
        if not any(isinstance(each, Use) and not each.cancelled for each in later):
            return []
        Combat.of(game, self.combat).would_retreat = []
        return [Brace(self.combat)]


class Brace(Together, tag="brace"):
    """Both sides at once: choose how to take this round's hits, and whether to retreat in the next."""

    doing = "fight"

    combat: int
    hits: dict[Seat, int] = {}

    def order(self, game: Game) -> list[Seat]:
        return Combat.of(game, self.combat).leaders

    def seats(self, game: Game) -> list[Seat]:
        return [seat for seat in self.order(game) if self.part(game, seat)]

    def part(self, game: Game, seat: Seat) -> Steps:
        hits, may_retreat = self.hits.get(seat, 0), self._may_retreat(game, seat)
        if hits and AssignHits(seat, hits).is_choice(game):
            return [HitsOrRetreat(seat, hits, self.combat) if may_retreat else AssignHits(seat, hits)]
        return [ChooseStance(seat, self.combat, hits)] if may_retreat else []

    def summary(self, planned: Game, seat: Seat, cast: bool) -> str:
        hits = Hits.of(planned, self.hits[seat]) if seat in self.hits else None
        leaves = "\n> Announce a retreat" * (seat in Combat.of(planned, self.combat).would_retreat)
        return super().summary(planned, seat, cast) + (hits.in_words(planned, hits.plan) if hits else "") + leaves

    def _may_retreat(self, game: Game, seat: Seat) -> bool:
        combat = Combat.of(game, self.combat)
        if seat == NEUTRAL or combat.planet or combat.retreating is not None or combat.is_over(game):
            return False
        ending = any(Hits.of(game, id).wipes_out(game) for id in self.hits.values())
        return not ending and retreat.is_possible(game, seat, combat.system)


class HitsOrRetreat(AssignHits, tag="hits_or_retreat"):
    """Any choice of hits means fighting on. The ways out announce a retreat for the next round."""

    combat: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = super().prompt(game, seat)
        prompt.text += (
            f" You fight on, unless you announce a retreat for round {Combat.of(game, self.combat).round + 1}."
        )
        return prompt.with_exits([RETREAT, RETREAT_OTHERWISE] if prompt.options else [])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks not in ([RETREAT.id], [RETREAT_OTHERWISE.id]):
            return super().answer(game, seat, picks)
        Combat.of(game, self.combat).would_retreat.append(seat)
        if picks == [RETREAT_OTHERWISE.id]:
            return [AssignHits(seat, self.hits)]
        return super().answer(game, seat, self.prompt(game, seat).suggested)


class ChooseStance(Question, tag="choose_stance"):
    """`hits` are yet to be taken, and leave the player no choice."""

    doing = "fight"

    combat: int
    hits: int = 0

    def run(self, game: Game) -> Steps | None:
        return [] if Combat.of(game, self.combat).is_over(game) else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        combat = Combat.of(game, self.combat)
        why_not = retreat.why_not(game, seat, combat.system)
        options = [
            Option("fight", "Fight"),
            Option("retreat", "Announce a retreat", "You leave after this round's hits", why_not=why_not),
        ]
        # Only their own forces are shown: a player who answers ahead cannot know what the other side will lose.
        due = Hits.of(game, self.hits).standing(game) if self.hits else 0
        text = (
            f"Round {combat.round + 1} of the {combat.kind} {combat.where(game)}. "
            f"You have {unit_options.condition(combat.forces(game, seat))}"
            + f", less {count(due, 'hit')} from the last round"
            * bool(due)
        )
        return Prompt(f"{text}.", options, "stance", suggested=["fight"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["retreat"]:
            Combat.of(game, self.combat).would_retreat.append(seat)
        return []


class NextRound(Step, tag="next_combat_round"):
    combat: int
    begun: bool = False  # the round has had its start

    def run(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        if combat.is_over(game):
            # Until the combat's frame ends, what a card places is not held to capacity.
            return [EndCombat(self.combat), *combat.keep_to_limits(game)]
        if combat.retreating is not None:
            seat, combat.retreating = combat.retreating, None
            return [retreat.Retreat(seat, combat.system), self]
        if not self.begun:
            return [BeginRound(self.combat), NextRound(self.combat, begun=True)]
        if not any(_can_hit(game, combat, seat) for seat in combat.leaders):
            return _break_off(game, combat, self)
        combat.round += 1
        game.tell(f"**Round {combat.round}**")
        retreats = [] if combat.planet else [RetreatStep(self.combat)]
        return [*retreats, FightRound(self.combat), NextRound(self.combat)]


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


class FightRound(Step, tag="fight_combat_round"):
    combat: int

    def run(self, game: Game) -> Steps:
        over = Combat.of(game, self.combat).is_over(game)
        return [] if over else [Enter(ROUND, [RollDice(self.combat)]), Exchange(self.combat)]


def _can_hit(game: Game, combat: Combat, seat: Seat) -> bool:
    extra = EXTRA_DICE(game, Roller(seat, combat.kind, combat.system))
    return any(fighter.dice + extra > 0 and fighter.hit <= 10 for fighter in combat.fighters(game, seat))


def _break_off(game: Game, combat: Combat, again: Step) -> Steps:
    attacker = combat.attackers[0]
    if not combat.planet and retreat.is_possible(game, attacker, combat.system):
        game.tell("Neither side can hit, so the attacker must retreat.")
        return [retreat.Retreat(attacker, combat.system), again]
    game.tell("Neither side can hit and the attacker cannot retreat, so their units are lost.")
    return [*units.losses(combat.forces(game, attacker), Fate.DESTROYED, "stalemate"), again]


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
    return next((record for record in frame.records.values() if isinstance(record, Combat)), None) if frame else None
