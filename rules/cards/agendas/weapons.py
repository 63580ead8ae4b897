"""Laws on fighters, war suns and combat dice."""

from functools import cache

from msgspec.structs import replace

from rules import catalog
from rules.cards.agendas.outcomes import AgendaRule, each_player
from rules.catalog.schema import Unit as Stats
from rules.core import action_cards, prerequisites, technology, units
from rules.core.agenda.enacting import Enact, repeal
from rules.core.prerequisites import Study, Waiver
from rules.core.production import Production
from rules.core.tactical import gambles
from rules.core.tactical.volleys import ROLL_BONUS, Roller
from rules.engine import cards
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps

gambles.grant(AgendaRule("the-crown-of-thalnos"), bonus=0, strict=True)

prophecy = AgendaRule("prophecy-of-ixth")


@prophecy.modifies(ROLL_BONUS, Layer.ADD)
def inspire_the_fighters(game: Game, source: Source, roller: Roller) -> int | None:
    return 1 if (roller.seat, roller.model) == (source.owner, "fighter") and roller.kind.is_combat else None


@prophecy.on(Timing.AFTER, Production)
def demand_fighters(game: Game, source: Source, production: Production) -> None:
    models = [model for model, _ in production.orders]
    if production.seat == source.owner and models and not production.granted and models.count("fighter") < 2:
        repeal(game, prophecy.face)


schematics = AgendaRule("publicize-weapon-schematics", board=True)
WAR_SUN = "war-sun"


@cache
def _frail(war_sun: Stats) -> Stats:
    return replace(war_sun, sustains=False)


units.AMENDMENTS.setdefault(WAR_SUN, []).append(units.Amendment(schematics.face, _frail))


def _is_war_sun(id: str) -> bool:
    unit = catalog.technologies[id].unit
    return unit is not None and catalog.units[unit].model == WAR_SUN


def _has_the_plans(game: Game, seat: Seat) -> bool:
    return any(_is_war_sun(each.id) for each in technology.owned(game, seat))


class CopySchematics(Step, tag="copy_schematics"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        game.tell(f"{game.name(self.seat)} ignores the prerequisites ({schematics.name}).")
        return []


@schematics.modifies(prerequisites.WAIVERS, Layer.ADD)
def share_the_plans(game: Game, source: Source, study: Study) -> tuple[Waiver, ...] | None:
    if not _is_war_sun(cards.id_of(study.face)) or not any(_has_the_plans(game, seat) for seat in game.seating):
        return None
    return (Waiver("schematics", f"Ignore them, by {schematics.name}", CopySchematics(study.seat)),)


@schematics.on_against
def punish_the_builders(game: Game, enact: Enact) -> Steps:
    builders = (seat for seat in each_player(game) if _has_the_plans(game, seat))
    return [step for seat in builders for step in action_cards.discard_hand(game, seat)]
