"""The Emirates of Hacan."""

from rules.core import leaders
from rules.core.agenda.motion import VOTES_A_GOOD
from rules.engine.hooks import Layer
from rules.engine.rule import Rule

gila = Rule("leaders", "gila-the-silvertongue")
leaders.unlocks_when(gila, lambda game, seat: game.players[seat].goods >= 10)
gila.gives_owner(VOTES_A_GOOD, Layer.SET, 2)
