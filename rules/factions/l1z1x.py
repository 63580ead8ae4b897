"""The L1Z1X Mindnet."""

from rules.core import leaders, units
from rules.core.tactical.bombardment import IGNORES_SHIELDS
from rules.engine.hooks import Layer
from rules.engine.rule import Rule

commander = Rule(leaders.KIND, "2ram")
leaders.unlocks_when(commander, lambda game, seat: len(units.owned(game, seat, "dreadnought")) >= 4)
commander.gives_owner(IGNORES_SHIELDS, Layer.SET, True)
