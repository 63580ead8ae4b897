"""What several kinds of order share: the surprises that end them, and the pages of their menu."""

from typing import ClassVar

from rules.core import facts, galaxy, objectives, units
from rules.core.phases import BeginPhase
from rules.core.tactical.joint import Activation
from rules.engine import index, names, orders
from rules.engine.abilities import Use
from rules.engine.errors import Refused
from rules.engine.hooks import Source
from rules.engine.orders import Order
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Phase, Picks, Seat, SystemId, Zone
from rules.engine.steps import Ask, Step, Steps

AT_A_TABLE = "that is played at your table in a companion game."
_PHASES = list(Phase)

rule = Rule.always("standing-orders", "Standing orders")


def _startle(game: Game, source: Source, record: Record) -> None:
    orders.review(game, record)


rule.on(Timing.BEFORE, Activation)(_startle)
rule.on(Timing.AFTER, Use)(_startle)


@rule.on(Timing.BEFORE, BeginPhase)
def _forget_spent(game: Game, source: Source, begun: BeginPhase) -> None:
    if begun.phase is Phase.ACTION:
        orders.forget_spent(game)


def is_present(game: Game, seat: Seat, system: SystemId) -> bool:
    held = any(planet.controller == seat for planet in galaxy.planets_in(game, game.systems[system]))
    return held or bool(units.at(game, system, seat))


def attack(game: Game, seat: Seat, record: Step) -> str | None:
    if not isinstance(record, Activation) or not facts.is_opponent(game, seat, record.seat):
        return None
    if not is_present(game, seat, record.system):
        return None
    return f"{game.name(record.seat)} has activated {galaxy.name(game, game.systems[record.system])}"


def hand(game: Game, seat: Seat) -> list[CardId]:
    return [card.id for card in game.cards.values() if card.holder == seat and card.zone is Zone.HAND]


def new_card(game: Game, seat: Seat, known: list[CardId]) -> str | None:
    """Any card at all, or the lapse would show what kind it was."""
    return None if index.ids_in(game, Zone.HAND, seat).issubset(known) else "you have a new card"


def revealed(game: Game) -> list[CardId]:
    return [card.id for card in objectives.public(game)]


def new_objective(game: Game, known: list[CardId]) -> str | None:
    new = index.ids_in(game, Zone.PLAY, None).difference(known)
    return "there is a new public objective" if any(id.startswith(objectives.KIND) for id in new) else None


def next_round_with(game: Game, phase: Phase) -> int:
    """The round in which that phase is under way, or next comes."""
    return game.round + (game.phase is Phase.SETUP or is_past(game, game.round, phase))


def is_past(game: Game, round: int, phase: Phase) -> bool:
    return (game.round, _PHASES.index(game.phase or Phase.SETUP)) > (round, _PHASES.index(phase))


def switch(game: Game, order: Order, on: bool) -> None:
    (orders.give if on else orders.withdraw)(game, order)


def toggle(id: str, label: str, on: bool, why_not: str | None = None) -> Option:
    return Option(id, f"{'✅ ' * on}{label}", aliases=(label,), why_not=why_not)


def parts(typed: str) -> list[str]:
    return [part.strip() for part in typed.split(",") if part.strip()] or [typed]


class Page(Step):
    """One screen of the menu. It lies beside the game, and nothing waits for it."""

    title: ClassVar[str]

    seat: Seat

    def why_not(self, game: Game) -> str | None:
        return AT_A_TABLE if game.companion else None

    def check(self, game: Game) -> None:
        if why_not := self.why_not(game):
            raise Refused(f"{self.title}: {why_not}")

    def ask(self, game: Game) -> Prompt:
        raise NotImplementedError

    def choose(self, game: Game, picks: Picks) -> Steps:
        """The pages that come next. With none, the one beneath does."""
        raise NotImplementedError

    def run(self, game: Game) -> Steps | None:
        return [] if self.seat not in game.seating or self.why_not(game) else None

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {self.seat: Ask.OFFER}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = self.ask(game)
        return prompt.with_exits([*prompt.exits, BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == [BACK.id] else self.choose(game, picks)


def read(typed: str, among: list[Option], what: str) -> Picks:
    """The options that a typed list names, each once."""
    known = {each.id: (each.label, *each.aliases) for each in among}
    return list(dict.fromkeys(names.find(part, known, what) for part in parts(typed)))
