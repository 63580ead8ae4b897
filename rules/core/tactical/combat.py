"""Space and ground combat, round by round."""

from rules.core import galaxy, limits, odds, planets, unit_options, units
from rules.core.tactical import retreat, volleys
from rules.core.tactical.hits import AssignHits, Hits
from rules.core.tactical.volleys import EXTRA_DICE, ROLL_BONUS, Kind, Roller, Volley
from rules.core.units import Fate, Loss
from rules.engine import cards, frames
from rules.engine.frames import Enter
from rules.engine.hooks import Layer, Source
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Picks, PlanetId, Seat, SystemId, Unit, Zone
from rules.engine.steps import Question, Step, Steps

FRAME, ROUND = "combat", "round"

nebula = Rule.always("nebula", "nebula")


class Combat(Record, tag="combat"):
    """A combat starts. Each side is a set of owners, of whom the first decides for it."""

    attackers: list[Seat]
    defenders: list[Seat]
    system: SystemId
    planet: PlanetId | None = None
    round: int = 0
    would_retreat: list[Seat] = []
    retreating: Seat | None = None

    @property
    def kind(self) -> Kind:
        return Kind.GROUND_COMBAT if self.planet else Kind.SPACE_COMBAT

    @property
    def leaders(self) -> list[Seat]:
        return [self.attackers[0], self.defenders[0]]

    def forces(self, game: Game, seat: Seat) -> list[Unit]:
        side = self.attackers if seat in self.attackers else self.defenders
        present = units.ground_forces(game, self.planet) if self.planet else units.ships(game, self.system)
        return [unit for unit in present if unit.owner in side]

    def is_over(self, game: Game) -> bool:
        return not all(self.forces(game, seat) for seat in self.leaders)

    def where(self, game: Game) -> str:
        if self.planet:
            return f"on {planets.name(game, game.planets[self.planet])}"
        return f"in {galaxy.name(game, game.systems[self.system])}"

    def fighters(self, game: Game, seat: Seat) -> list[odds.Fighter]:
        """A side as the odds see it."""
        found, working = [], units.abilities_work(game, self.system)
        bonus = {}
        for unit in self.forces(game, seat):
            stats = units.of(game, unit)
            if unit.model not in bonus:
                bonus[unit.model] = ROLL_BONUS(game, Roller(unit.owner, self.kind, self.system, unit.model))
            hit, dice = (stats.combat.hit - bonus[unit.model], stats.combat.dice) if stats.combat else (11, 0)
            sustains = working and stats.sustains and not unit.damaged
            found.append(odds.Fighter(unit.model, hit, dice, sustains, stats.barrage if working else None))
        return found

    def apply(self, game: Game) -> Steps:
        sides = (
            f"{game.name(seat)} {verb} with {unit_options.condition(self.forces(game, seat))}"
            for seat, verb in zip(self.leaders, ("attacks", "defends"), strict=True)
        )
        game.tell(f"⚔️ **{self.kind.capitalize()}** {self.where(game)}: {'; '.join(sides)}.")
        if not game.move.rehearsal and all(len(self.forces(game, seat)) <= odds.MOST_UNITS for seat in self.leaders):
            chances = odds.odds(*(self.fighters(game, seat) for seat in self.leaders), barrage=not self.planet)
            game.tell(f"-# {odds.describe(chances, *map(game.name, self.leaders))}")
        return []


@nebula.modifies(ROLL_BONUS, Layer.ADD)
def cover_for_the_defender(game: Game, source: Source, roller: Roller) -> int | None:
    sheltered = roller.kind is Kind.SPACE_COMBAT and "nebula" in galaxy.anomalies(game.systems[roller.system])
    return 1 if sheltered and roller.seat != game.active else None


def fight(game: Game, attacker: Seat, defender: Seat, system: SystemId, planet: PlanetId | None = None) -> Step:
    combat = Combat([attacker], [defender], system, planet).numbered(game)
    barrage = [] if planet else [Barrage(combat.id)]
    return Enter(FRAME, [combat, *barrage, Brace(combat.id), NextRound(combat.id)])


def _roll(game: Game, combat: Combat, kind: Kind) -> list[Volley]:
    rolls = ((seat, volleys.shots(game, combat.forces(game, seat), kind)) for seat in combat.leaders)
    return [Volley(seat, kind, combat.system, combat.planet, shots).numbered(game) for seat, shots in rolls if shots]


class Barrage(Step, tag="barrage"):
    combat: int

    def run(self, game: Game) -> Steps:
        rolls = _roll(game, Combat.of(game, self.combat), Kind.BARRAGE)
        return [*rolls, Exchange(self.combat, [roll.id for roll in rolls], barrage=True)]


class Exchange(Step, tag="exchange"):
    """Both sides have rolled, so ships that are lost now have already fired."""

    combat: int
    volleys: list[int]
    barrage: bool = False

    def run(self, game: Game) -> Steps:
        attacker, defender = Combat.of(game, self.combat).leaders
        rolled = (Volley.of(game, id) for id in reversed(self.volleys))
        hits = [
            Hits.of_volley(game, each, attacker if each.seat == defender else defender) for each in rolled if each.hits
        ]
        if self.barrage:
            return [*hits, *(AssignHits(each.seat, each.id) for each in hits)]
        return [*hits, Brace(self.combat, {each.seat: each.id for each in hits})]


class Brace(Together, tag="brace"):
    """Both sides at once: take this round's hits, and say whether they will retreat in the next."""

    doing = "fight"

    combat: int
    hits: dict[Seat, int] = {}

    def order(self, game: Game) -> list[Seat]:
        return Combat.of(game, self.combat).leaders

    def seats(self, game: Game) -> list[Seat]:
        def chooses(seat: Seat) -> bool:
            has_hits = seat in self.hits and AssignHits(seat, self.hits[seat]).is_choice(game)
            return has_hits or self._takes_stance(game, seat)

        return [seat for seat in self.order(game) if seat != NEUTRAL and chooses(seat)]

    def part(self, game: Game, seat: Seat) -> Steps:
        hits: Steps = [AssignHits(seat, self.hits[seat])] if seat in self.hits else []
        return [*hits, *([ChooseStance(seat, self.combat)] if self._takes_stance(game, seat) else [])]

    def _takes_stance(self, game: Game, seat: Seat) -> bool:
        combat = Combat.of(game, self.combat)
        if seat == NEUTRAL or combat.retreating is not None or combat.is_over(game):
            return False
        if any(Hits.of(game, id).wipes_out(game) for id in self.hits.values()):
            return False
        # Before the first roll, a player with action cards gets the chance to play them.
        has_cards = not combat.round and bool(cards.held(game, seat, "action-cards", Zone.HAND))
        return has_cards or (not combat.planet and retreat.is_possible(game, seat, combat.system))


class ChooseStance(Question, tag="choose_stance"):
    doing = "fight"

    combat: int

    def run(self, game: Game) -> Steps | None:
        return [] if Combat.of(game, self.combat).is_over(game) else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        combat = Combat.of(game, self.combat)
        grounded = "there is no retreat from a ground combat."
        why_not = grounded if combat.planet else retreat.why_not(game, seat, combat.system)
        options = [
            Option("fight", "Fight"),
            Option("retreat", "Announce a retreat", "You leave after this round's hits", why_not=why_not),
        ]
        # Only their own forces are shown: a player who answers ahead cannot know what the other side will lose.
        text = (
            f"Round {combat.round + 1} of the {combat.kind} {combat.where(game)}. "
            f"You have {unit_options.condition(combat.forces(game, seat))}. Play any cards first, with `/play`."
        )
        return Prompt(text, options, "stance", suggested=["fight"], confirm=not combat.round)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["retreat"]:
            Combat.of(game, self.combat).would_retreat.append(seat)
        return []


class NextRound(Step, tag="next_combat_round"):
    combat: int

    def run(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        if combat.is_over(game):
            return [EndCombat(self.combat)]
        if combat.retreating is not None:
            seat, combat.retreating = combat.retreating, None
            return [retreat.Retreat(seat, combat.system), self]
        if not any(_can_hit(game, combat, seat) for seat in combat.leaders):
            return _break_off(game, combat, self)
        combat.round += 1
        game.tell(f"**Round {combat.round}**")
        # The defender announces first, and then the attacker may not.
        willing = (seat for seat in reversed(combat.leaders) if seat in combat.would_retreat)
        combat.retreating = next((seat for seat in willing if retreat.is_possible(game, seat, combat.system)), None)
        combat.would_retreat = []
        if combat.retreating is not None:
            game.tell(f"{game.name(combat.retreating)} announces a retreat.")
        rolls = _roll(game, combat, combat.kind)
        return [Enter(ROUND, [*rolls]), Exchange(self.combat, [roll.id for roll in rolls]), self]


def _can_hit(game: Game, combat: Combat, seat: Seat) -> bool:
    extra = EXTRA_DICE(game, Roller(seat, combat.kind, combat.system))
    return any(fighter.dice + extra > 0 and fighter.hit <= 10 for fighter in combat.fighters(game, seat))


def _break_off(game: Game, combat: Combat, again: Step) -> Steps:
    attacker = combat.attackers[0]
    if not combat.planet and retreat.is_possible(game, attacker, combat.system):
        game.tell("Neither side can hit, so the attacker must retreat.")
        return [retreat.Retreat(attacker, combat.system), again]
    game.tell("Neither side can hit and the attacker cannot retreat, so their units are lost.")
    return [Loss(combat.forces(game, attacker), Fate.DESTROYED, "stalemate"), again]


class EndCombat(Record, tag="end_combat"):
    """`winner` is set when it applies, and stays None for a draw."""

    combat: int
    winner: Seat | None = None

    def apply(self, game: Game) -> Steps:
        combat = Combat.of(game, self.combat)
        self.winner = next((seat for seat in combat.leaders if combat.forces(game, seat)), None)
        if self.winner is None:
            game.tell("Both sides are wiped out: the combat is a draw.")
        else:
            left = unit_options.condition(combat.forces(game, self.winner))
            game.tell(f"🏅 {game.name(self.winner)} wins the {combat.kind}, with {left} left.")
        return [] if combat.planet else [limits.Enforce(seat, combat.system) for seat in combat.leaders]


def current(game: Game) -> Combat | None:
    frame = frames.find(game, FRAME)
    return next((record for record in frame.records.values() if isinstance(record, Combat)), None) if frame else None
