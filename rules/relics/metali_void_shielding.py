"""Metali Void Shielding: each time you are hit, one ship without Sustain Damage may use it."""

from rules.core import relics, unit_options, units
from rules.core.tactical.hits import MAY_SUSTAIN, Hits, Sustain
from rules.engine.abilities import Use
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Unit
from rules.engine.steps import Steps

relic = Rule("relics", "metali-void-shielding")
relics.left_to_the_table(relic)


def _shieldable(game: Game, use: Use) -> dict[str, Unit]:
    """One ship of each model. Those with Sustain Damage of their own use it as the hits are assigned."""
    hits = Hits.of(game, use.trigger)
    if not hits.standing(game) or not units.abilities_work(game, hits.system, use.seat):
        return {}
    mine = (
        unit
        for unit in hits.targets(game)
        if unit.owner == use.seat and units.is_ship(game, unit) and MAY_SUSTAIN(game, unit)
    )
    able = (ship for ship in mine if ship.model != "fighter" and not ship.damaged and not units.of(game, ship).sustains)
    return {ship.model: ship for ship in sorted(able, key=unit_options.expendable)}


def _ships(game: Game, use: Use) -> Prompt:
    options = [
        Option(model, f"Sustain on {units.name(model)}", aliases=tuple(unit_options.aliases(model)))
        for model in _shieldable(game, use)
    ]
    return Prompt("With **Metali Void Shielding**, one of these ships may cancel a hit.", options, "shielding")


@relic.reaction(
    Timing.AFTER,
    Hits,
    "Sustain damage",
    targets=_ships,
    says=lambda game, use: f"sustains damage on 1 {units.name(use.target)}, with **{relic.name}**.",
)
def sustain(game: Game, use: Use) -> Steps:
    return [Sustain(_shieldable(game, use)[use.target], use.trigger)]
