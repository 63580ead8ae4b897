"""Entropic scars: they swallow wormhole tokens, and teach faction technologies."""

from rules.catalog.schema import Technology
from rules.core import decks, galaxy, technology, tokens, units
from rules.core.phases import BeginPhase
from rules.core.thunders_edge.timing import in_force
from rules.engine import cards, order
from rules.engine.hooks import Source
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase, Picks, Seat, System, SystemId
from rules.engine.steps import Question, Steps
from rules.engine.words import count

DECLINE = Option("nothing", "Gain nothing", aliases=("none", "nothing", "no"))

rule = Rule.always("scars", "Entropic scars")


def is_scar(game: Game, system: System) -> bool:
    return in_force(game) and "entropic-scar" in galaxy.anomalies(system)


def place_wormhole(game: Game, system: System, kind: str) -> None:
    """The way that any wormhole token reaches the board."""
    if is_scar(game, system):
        game.tell(f"The wormhole token is discarded, since {galaxy.name(game, system)} cannot hold one.")
    else:
        system.wormholes.append(kind)


def _occupied(game: Game, seat: Seat) -> list[SystemId]:
    return [id for id, system in game.systems.items() if is_scar(game, system) and units.ships(game, id, seat)]


def _on_offer(game: Game, seat: Seat) -> list[Technology]:
    return [each for each in technology.deck(game, seat) if each.faction] if tokens.has_strategy(game, seat) else []


@rule.on(Timing.AFTER, BeginPhase)
def as_the_status_phase_starts(game: Game, source: Source, begun: BeginPhase) -> Steps:
    return [StudyScars()] if begun.phase is Phase.STATUS and in_force(game) else []


class StudyScars(Together, tag="study_scars"):
    doing = "use an entropic scar or not"

    def seats(self, game: Game) -> list[Seat]:
        return [seat for seat in order.initiative(game) if _occupied(game, seat) and _on_offer(game, seat)]

    def part(self, game: Game, seat: Seat) -> Steps:
        return [StudyScar(seat, system) for system in _occupied(game, seat)]


class StudyScar(Question, tag="study_scar"):
    """The technology is gained, not researched, so it has no prerequisites."""

    doing = "use an entropic scar or not"

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.system not in _occupied(game, seat):
            return Prompt("", [])
        options = decks.card_options(each.face for each in _on_offer(game, seat))
        text = (
            f"You have ships in {galaxy.name(game, game.systems[self.system])}. Spend a strategy token to gain a "
            f"faction technology? You have {count(game.players[seat].strategy, 'strategy token')}."
        )
        return Prompt(text, options, "technology", exits=[DECLINE] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            return []
        name = cards.entry_of(picks[0]).name
        game.tell(f"🔬 {game.name(seat)} spends a strategy token in an entropic scar, and gains **{name}**.")
        return [tokens.SpendStrategy(seat), technology.GainTechnology(seat, picks[0])]
