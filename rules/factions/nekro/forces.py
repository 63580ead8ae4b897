"""The Alastor and Mordred."""

from dataclasses import replace
from functools import cache

from msgspec import structs

from rules.catalog.schema import Unit as Stats
from rules.core import assimilation, unit_options, units
from rules.core.refits import CombatRefit
from rules.core.tactical import combat
from rules.core.tactical.combat import Combat
from rules.core.tactical.volleys import ROLL_BONUS, Roller
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.steps import Question, Steps
from rules.factions.nekro.assimilators import NOTHING

alastor = Rule("units", "the-alastor")


@cache
def _as_a_ship(card: Stats) -> Stats:
    return structs.replace(card, domain=(*card.domain, "ship"))


boarders = CombatRefit(alastor, _as_a_ship)


@alastor.on(Timing.WHEN, Combat)
def call_up_ground_forces(game: Game, source: Source, fight: Combat) -> Steps:
    if source.owner is None or not any(ship.model == "flagship" for ship in fight.own(game, source.owner)):
        return []
    return [CallUp(source.owner, fight.id)]


class CallUp(Question, tag="the_alastor"):
    """Those in the space area share the fleet's fate anyway, so there is a choice only if some are on planets."""

    doing = "choose ground forces for The Alastor"
    needed = True

    combat: int

    def _troops(self, game: Game) -> list[Unit]:
        here = units.at(game, Combat.of(game, self.combat).system, self.seat)
        return [unit for unit in here if units.is_ground_force(game, unit)]

    def run(self, game: Game) -> Steps | None:
        troops = self._troops(game)
        return super().run(game) if any(unit.planet for unit in troops) else self._enlist(game, troops)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        troops = self._troops(game)
        groups = units.grouped(troops)
        text = f"A space combat starts. With **{alastor.name}**, which ground forces fight in it as ships?"
        options, nobody = unit_options.options(game, groups, placed=True), replace(NOTHING, label="None of them")
        return Prompt(text, options, "boarders", 1, len(troops), unit_options.keys(groups, troops), [nobody])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return (
            [] if picks == [NOTHING.id] else self._enlist(game, units.picked(units.grouped(self._troops(game)), picks))
        )

    def _enlist(self, game: Game, chosen: list[Unit]) -> Steps:
        if chosen:
            boarders.begin(game, self.seat, chosen)
            game.tell(f"With **{alastor.name}**, {game.name(self.seat)} adds {units.describe(chosen)} to the combat.")
        return []


mordred = Rule("units", "mordred")


@mordred.modifies(ROLL_BONUS, Layer.ADD)
def know_the_enemy(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or roller.model != "mech" or not roller.kind.is_combat:
        return None
    foes = fight.opponents(roller.seat) if (fight := combat.current(game)) else []
    return 2 if any(token.victim in foes for token in assimilation.tokens(game, roller.seat)) else None
