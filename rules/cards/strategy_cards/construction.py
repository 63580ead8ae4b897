"""The Construction strategy card, in each set's printing."""

from rules import catalog
from rules.core import production, shipyards, structures, units
from rules.core.strategy import FOLLOWS_FREE, PlaceSpentToken, Strategy, register
from rules.engine.prompts import Option, Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps

NONE = Option("none", "Place nothing", aliases=("none", "no", "nothing"))
NO_SITE = "they have nowhere to place a structure"


class Construct(Question, tag="construct"):
    """`marks` puts the spent strategy token in the system."""

    doing = "place a structure"

    first: list[AnyStep] = []
    pds_only: bool = False
    marks: bool = False
    or_produce: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = structures.options(game, seat, ("pds",) if self.pds_only else units.STRUCTURES, marks=self.marks)
        options += [production.dock_option(game, dock) for dock in shipyards.docks(game, seat) if self.or_produce]
        what = "a PDS" if self.pds_only else "a structure" + ", or produce at a space dock" * self.or_produce
        text = f"Place {what}.{' Your strategy token goes into that system.' * self.marks}"
        return Prompt(text, options, "structure", exits=[NONE] * any(not option.why_not for option in options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE.id]:
            return []
        if picks[0].startswith(production.DOCK):
            return production.at_dock(game, picks[0], self.first)
        system = game.planets[picks[0].partition("/")[2]].system
        token = [PlaceSpentToken(seat, system)] if self.marks and system else []
        return [*self.first, *token, *structures.build(game, seat, picks[0])]


def _can_build(game: Game, seat: Seat) -> bool:
    return any(not option.why_not for option in structures.options(game, seat))


def _spends_a_token(game: Game, seat: Seat) -> bool:
    """One who follows for free has no token to place."""
    face = catalog.strategy_cards.printing("construction", game.sets).face
    return not FOLLOWS_FREE(game, (seat, face))


register(
    Strategy(
        lambda game, seat: [Construct(seat), Construct(seat, pds_only=True)],
        lambda game, seat, token: [Construct(seat, token, marks=_spends_a_token(game, seat))],
        _can_build,
        NO_SITE,
    ),
    "construction",
    "construction-pok",
)
register(
    Strategy(
        lambda game, seat: [Construct(seat, or_produce=True), Construct(seat)],
        lambda game, seat, token: [Construct(seat, token)],
        _can_build,
        NO_SITE,
    ),
    "construction-te",
)
