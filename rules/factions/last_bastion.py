"""Last Bastion."""

from rules.core import leaders
from rules.core.action_cards import MAY_SABOTAGE
from rules.core.assimilation import MAY_ASSIMILATE
from rules.engine.rule import Rule, yours

commander = Rule(leaders.KIND, "nip-and-tuck", by_hand="Unlock it with `/edit card unlock:`.")
commander.forbids(MAY_SABOTAGE, lambda game, source, played: played.seat == source.owner)
commander.forbids(MAY_ASSIMILATE, yours)
