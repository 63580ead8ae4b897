"""The Rebellion's leaders, and the Unknown commander of the Liberation of Ordinian, who has the same ability."""

from rules.core import facts, leaders, units
from rules.core.effects import storing, transposing
from rules.core.goods import GainOrConvert
from rules.core.tactical.combat import Combat, EndCombat
from rules.engine import hooks
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.runner import Fork
from rules.engine.state import NEUTRAL, Game, Seat
from rules.engine.steps import Steps
from rules.factions.crimson.breaches import Tear

transposing.lets_a_player_swap(Rule(leaders.KIND, "ahk-ravin"))
storing.stores_ships(Rule(leaders.KIND, "homesick-phantom"))

commander = Rule(leaders.KIND, "ahk-siever")
wistful_soul = Rule(leaders.KIND, "unknown-wistful-soul")


def has_fought_a_player(game: Game, seat: Seat, end: EndCombat) -> bool:
    combat = Combat.of(game, end.combat)
    return seat in combat.seats and NEUTRAL not in combat.seats


def breaches_anothers_system(game: Game, seat: Seat, tear: Tear) -> bool:
    present = units.owners(units.at(game, tear.breach.system))
    return tear.seat == seat and any(facts.is_opponent(game, seat, owner) for owner in present)


leaders.unlocks_after(commander, Tear, breaches_anothers_system)
leaders.unlocks_after(wistful_soul, EndCombat, has_fought_a_player)


@commander.on(Timing.AFTER, EndCombat)
@wistful_soul.on(Timing.AFTER, EndCombat)
def profit_from_any_combat(game: Game, source: Source, end: EndCombat) -> Steps:
    seat = source.owner
    if seat is None or (source.face == wistful_soul.face and hooks.has(game, seat, commander.face)):
        return []  # having an ability twice gives it once
    choice = GainOrConvert(seat, hooks.NAMES[source.face])
    # Another player's action does not wait for a choice that cannot change it.
    return [choice if seat == game.active or choice.prompt(game, seat).forced else Fork(seat, [choice])]
