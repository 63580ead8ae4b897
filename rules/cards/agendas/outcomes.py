"""How an agenda says what each of its outcomes does."""

from collections.abc import Callable, Iterable, Mapping

from rules.core import goods, planets
from rules.core.agenda.enacting import Enact, name_voters
from rules.core.agenda.motion import AGAINST, FOR, KIND, Motion
from rules.core.phases import BeginPhase
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.rule import OwnTrigger, Rule
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Memory, Phase, Planet, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import listed

Outcome = OwnTrigger[Enact]
ELECTED = ""  # stands for whatever was elected


class AgendaRule(Rule):
    """A law's lasting effect is hooked as any card's is. What happens once goes under its outcome.

    `board`: a companion game leaves its outcomes to the table. `names`: by outcome, whose voters are named.
    """

    def __init__(self, id: str, *, board: bool = False, names: Mapping[str, str] | None = None) -> None:
        super().__init__(KIND, id)
        self._board, self._names = board, names or {}
        self._effects: dict[str, Outcome] = {}
        if board or names:
            self.itself(Timing.AFTER, Enact)(self._resolve)

    def on_for(self, effect: Outcome) -> Outcome:
        return self._does(FOR, effect)

    def on_against(self, effect: Outcome) -> Outcome:
        return self._does(AGAINST, effect)

    def on_elected(self, effect: Outcome) -> Outcome:
        """Also for a card whose For and Against share one function."""
        return self._does(ELECTED, effect)

    def _does(self, outcome: str, effect: Outcome) -> Outcome:
        if not (self._board or self._names or self._effects):
            self.itself(Timing.AFTER, Enact)(self._resolve)
        self._effects[outcome] = effect
        return effect

    def _resolve(self, game: Game, enact: Enact) -> Steps | None:
        if enact.outcome in self._names:
            name_voters(game, enact, self._names[enact.outcome])
        motion = Motion.of(game, enact.motion)
        if self._board and game.companion:
            if f"{enact.label}: Nothing happens." not in (motion.agenda.summary or ""):
                left_to_table(game)
            return None
        effect = self._effects.get(enact.outcome) or self._effects.get(ELECTED)
        return effect(game, enact) if effect else None


def enacts(id: str, *, board: bool = False) -> Callable[[Outcome], Outcome]:
    """For an agenda that is one function."""
    return AgendaRule(id, board=board).on_elected


def left_to_table(game: Game, what: str = "Resolve that") -> bool:
    """Whether there is no board, in which case the players are told to do this part themselves."""
    if game.companion:
        game.tell(f"-# {what} at the table.")
    return game.companion


def title(game: Game, enact: Enact) -> str:
    return Motion.of(game, enact.motion).agenda.name


def elected(enact: Enact) -> Seat:
    return int(enact.outcome)


def each_player(game: Game) -> list[Seat]:
    """An outcome reaches the players in speaker order."""
    return game.clockwise(game.speaker)


def voted(game: Game, enact: Enact, outcome: str) -> list[Seat]:
    """In speaker order. The card's `names` must make them public."""
    voters = Motion.of(game, enact.motion).voters_for(outcome)
    return [seat for seat in each_player(game) if seat in voters]


class Postponed(Memory, tag="postponed_outcomes"):
    steps: list[AnyStep] = []


def next_strategy_phase(game: Game, steps: Iterable[Step], *, first: bool = False) -> None:
    """Keep these for the start of the next strategy phase."""
    postponed = game.memory(Postponed)
    postponed.steps = [*steps, *postponed.steps] if first else [*postponed.steps, *steps]


@Rule.always("postponed-outcomes", "An earlier agenda").on(Timing.AFTER, BeginPhase)
def catch_up(game: Game, source: Source, begin: BeginPhase) -> Steps:
    if begin.phase is not Phase.STRATEGY or not game.recall(Postponed).steps:
        return []
    postponed = game.memory(Postponed)
    steps, postponed.steps = postponed.steps, []
    return [*steps]


class ExhaustPlanets(Step, tag="exhaust_planets_of_a_kind"):
    """`kind` is a trait, `specialty`, or `home` for those in the player's own home system."""

    seat: Seat
    kind: str
    reason: str

    def run(self, game: Game) -> Steps:
        ready = [planet for planet in goods.ready_planets(game, self.seat) if self._fits(game, planet)]
        if names := [goods.turn(game, planet.id, exhausted=True) for planet in ready]:
            game.tell(f"{game.name(self.seat)} exhausts {listed(names)} ({self.reason}).")
        return []

    def _fits(self, game: Game, planet: Planet) -> bool:
        if self.kind == "home":
            return planet.system is not None and game.systems[planet.system].owner == self.seat
        seen = planets.view(game, planet)
        return bool(seen.specialties) if self.kind == "specialty" else self.kind in seen.traits


def exhaust_next_round(game: Game, enact: Enact, seats: Iterable[Seat], kind: str) -> None:
    next_strategy_phase(game, (ExhaustPlanets(seat, kind, title(game, enact)) for seat in seats))
