"""The forms of `/edit`. An edit only records a fact: no ability fires because of it, unless it destroys units."""

from rules.commands.editing.forces import units
from rules.commands.editing.holdings import card, fragments, relic, tech
from rules.commands.editing.places import fracture, planet, tile
from rules.commands.editing.politics import law, objective, score, seating, speaker
from rules.commands.editing.sheets import bonus, goods, skip, tokens, turn

__all__ = [
    "bonus", "card", "fracture", "fragments", "goods", "law", "objective", "planet", "relic", "score", "seating",
    "skip", "speaker", "tech", "tile", "tokens", "turn", "units",
]  # fmt: skip
