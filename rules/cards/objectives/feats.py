"""Objectives of the action and agenda phases."""

from collections.abc import Callable, Iterable, Sequence

from rules.core import elimination, facts, galaxy, notes, planets, points, scoring, units
from rules.core.agenda import motion as motions
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import Motion
from rules.core.control import GainControl
from rules.core.feats import feat
from rules.core.phases import BeginPhase
from rules.core.tactical import combat, joint
from rules.core.tactical.combat import Combat, EndCombat
from rules.core.tactical.hits import Hits, TakeHits
from rules.core.tactical.joint import Activation
from rules.core.tactical.volleys import Kind
from rules.core.turns import Pass
from rules.core.units import GROUND_FORCES, SHIPS, Fate, Loss
from rules.engine import cards, frames
from rules.engine.hooks import Source
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Seat
from rules.engine.windows import Window

NON_FIGHTERS = tuple(model for model in SHIPS if model != "fighter")
ROLLS = frozenset(Kind)

Victory = Callable[[Game, Combat, Seat], bool]


def _destroyer(game: Game, loss: Loss, models: Sequence[str]) -> list[Seat]:
    """Whoever destroyed another's unit of one of these models. Neutral units count."""
    if loss.by is None or loss.fate is not Fate.DESTROYED:
        return []
    return [loss.by] * any(u.model in models and facts.is_opponent(game, loss.by, u.owner) for u in loss.units)


@feat("destroy-their-greatest-ship", Loss)
def destroy_their_greatest_ship(game: Game, loss: Loss) -> list[Seat]:
    return _destroyer(game, loss, ("war-sun", "flagship"))


def _is_under_way(game: Game, roll: Kind) -> bool:
    """Whether the hits of such a roll are being taken, or cards are answering the losses."""
    for step in (step for track in game.all_tracks for step in track.steps):
        if isinstance(step, TakeHits) and any(Hits.of(game, id).kind is roll for id in step.hits):
            return True
        if isinstance(step, Window) and isinstance(loss := Record.of(game, step.record), Loss) and loss.cause == roll:
            return True
    return False


def _destroy_the_last(
    id: str, models: Sequence[str], roll: Kind, *, in_combat: bool = True, by_any_means: bool = False
) -> None:
    """`by_any_means` counts whatever destroys them during that roll's step, such as Direct Hit."""

    @feat(id, Loss)
    def judge(game: Game, loss: Loss) -> list[Seat]:
        if not loss.units or (not in_combat and combat.current(game)):
            return []
        if loss.cause != roll and not (by_any_means and loss.cause not in ROLLS and _is_under_way(game, roll)):
            return []
        lost = loss.units[0]
        left = (unit for unit in units.at(game, lost.system, lost.owner) if unit.planet == lost.planet)
        also = ["pds"] * (roll is Kind.BOMBARDMENT and "ground-force" in units.stats(game, lost.owner, "pds").domain)
        among = (*models, *also)
        return [] if any(unit.model in among for unit in left) else _destroyer(game, loss, among)


_destroy_the_last("make-an-example-of-their-world", GROUND_FORCES, Kind.BOMBARDMENT)
_destroy_the_last("make-an-example-of-their-world-codex3", GROUND_FORCES, Kind.BOMBARDMENT, in_combat=False)
_destroy_the_last("turn-their-fleets-to-dust", SHIPS, Kind.CANNON_OFFENSE)
_destroy_the_last("turn-their-fleets-to-dust-codex3", NON_FIGHTERS, Kind.CANNON_OFFENSE, by_any_means=True)
_destroy_the_last("fight-with-precision", ("fighter",), Kind.BARRAGE)
_destroy_the_last("fight-with-precision-codex3", ("fighter",), Kind.BARRAGE, by_any_means=True)


def _win(id: str) -> Callable[[Victory], Victory]:
    def register(counts: Victory) -> Victory:
        @feat(id, EndCombat)
        def judge(game: Game, end: EndCombat) -> list[Seat]:
            return [winner for winner in end.winners if counts(game, Combat.of(game, end.combat), winner)]

        return counts

    return register


def _beaten(fight: Combat, winner: Seat) -> set[Seat]:
    return set(fight.opponents(winner))


@_win("spark-a-rebellion")
def spark_a_rebellion(game: Game, fight: Combat, winner: Seat) -> bool:
    return not _beaten(fight, winner).isdisjoint(points.leading(game))


@_win("brave-the-void")
def brave_the_void(game: Game, fight: Combat, winner: Seat) -> bool:
    return fight.system in galaxy.all_anomalies(game)


@_win("darken-the-skies")
def darken_the_skies(game: Game, fight: Combat, winner: Seat) -> bool:
    return scoring.is_rival_home(game, winner, game.systems[fight.system])


@_win("unveil-flagship")
def unveil_flagship(game: Game, fight: Combat, winner: Seat) -> bool:
    frame = frames.find(game, combat.FRAME)
    losses = frames.recorded(frame, Loss)
    if fight.planet or any((u.owner, u.model) == (winner, "flagship") for loss in losses for u in loss.units):
        return False
    return any(ship.model == "flagship" for ship in units.ships(game, fight.system, winner))


class Friends(Memory, tag="friends_at_activation"):
    """Whose notes the active player had face up as their tactical action began. Activating may send some home."""

    seats: list[Seat] = []
    of_ally: list[Seat] = []  # the same for an ally who has joined the action


@Rule.always("friends", "Promissory notes in play").on(Timing.BEFORE, Activation)
def note_friends(game: Game, source: Source, activation: Activation) -> None:
    owners = (notes.owner(game, card) for card in cards.held(game, activation.seat, notes.KIND))
    friends, seats = game.memory(Friends), [owner for owner in owners if owner is not None]
    friends.seats, friends.of_ally = (friends.seats, seats) if activation.joins else (seats, [])


@_win("betray-a-friend")
def betray_a_friend(game: Game, fight: Combat, winner: Seat) -> bool:
    if game.active not in facts.side(game, winner) or frames.find(game, joint.FRAME) is None:
        return False
    friends = game.recall(Friends)
    return not _beaten(fight, winner).isdisjoint(friends.seats if winner == game.active else friends.of_ally)


@feat("demonstrate-your-power", EndCombat)
def demonstrate_your_power(game: Game, end: EndCombat) -> Iterable[Seat]:
    fight = Combat.of(game, end.combat)
    for seat in () if fight.planet else (*fight.attackers, *fight.defenders):
        if sum(ship.model != "fighter" for ship in units.ships(game, fight.system, seat)) >= 3:
            yield seat


@feat("become-a-martyr", GainControl)
def become_a_martyr(game: Game, gain: GainControl) -> list[Seat]:
    planet, loser = game.planets.get(gain.planet), gain.previous
    if planet is None or loser is None or loser == gain.seat:
        return []
    if not scoring.is_planet(planet) or not planets.is_home(game, planet):
        return []
    return [] if elimination.is_out(game, loser) else [loser]


@feat("prove-endurance", Pass)
def prove_endurance(game: Game, passing: Pass) -> list[Seat]:
    return [passing.seat] * all(game.players[seat].passed for seat in game.seating)


@feat("dictate-policy", BeginPhase, Enact)
def dictate_policy(game: Game, record: Record) -> list[Seat]:
    return game.seating if len(motions.laws(game)) >= 3 else []


# It is scored before the agenda resolves, which may take the planet away or deal this very card.
@feat("drive-the-debate", Enact, timing=Timing.WHEN)
def drive_the_debate(game: Game, enact: Enact) -> list[Seat]:
    elects = Motion.of(game, enact.motion).agenda.elects
    if elects == "player":
        return [int(enact.outcome)]
    elected = game.planets.get(enact.outcome) if elects.endswith("planet") else None
    return [seat for seat in game.seating if elected and elected in scoring.planets_of(game, seat, "drive-the-debate")]
