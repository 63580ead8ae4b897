"""The Crown of Thalnos: reroll combat dice at +1, and lose each unit that rerolls in vain."""

from rules.core import relics
from rules.core.tactical import gambles
from rules.engine.rule import Rule

relic = Rule("relics", "the-crown-of-thalnos")
relics.left_to_the_table(relic)
gambles.grant(relic, bonus=1)
