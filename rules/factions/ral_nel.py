"""The Ral Nel Consortium."""

from rules.core import leaders, unit_options, units
from rules.core.tactical.combat import AnnounceRetreat, Combat
from rules.core.tactical.retreat import Retreat
from rules.core.turns import Pass
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Question, Steps

MOST_SHIPS = 2
NONE = Option("nothing", "None yet", aliases=("none", "nothing"))

commander = Rule(leaders.KIND, "watchful-ojz")


def passes_last(game: Game, seat: Seat, passing: Pass) -> bool:
    return passing.seat == seat and all(game.players[each].passed for each in game.seating)


leaders.unlocks_after(commander, Pass, passes_last)


@commander.on(Timing.AFTER, AnnounceRetreat)
def slip_away_first(game: Game, source: Source, announced: AnnounceRetreat) -> Steps:
    combat, seat = Combat.of(game, announced.combat), source.owner
    return [SlipAway(seat, combat.system)] if seat is not None and seat in combat.side(announced.seat) else []


class SlipAway(Question, tag="watchful_ojz"):
    doing = "retreat"

    system: SystemId

    def _ships(self, game: Game) -> list[Unit]:
        return [ship for ship in units.ships(game, self.system, self.seat) if units.of(game, ship).move]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        ships = self._ships(game)
        groups, best = units.grouped(ships), sorted(ships, key=unit_options.expendable)[-MOST_SHIPS:]
        text = (
            f"**{commander.name}**: which ships, up to {MOST_SHIPS}, retreat at once, before any dice? "
            "They may go to any adjacent system that is free of other players' ships."
        )
        options = unit_options.options(game, groups)
        return Prompt(text, options, "ships", 1, MOST_SHIPS, unit_options.keys(groups, best), [NONE] * bool(ships))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE.id]:
            return []
        game.tell(f"{game.name(seat)} uses **{commander.name}**.")
        going = units.picked(units.grouped(self._ships(game)), picks)
        return [Retreat(seat, self.system, anywhere=True, only=[ship.id for ship in going])]
