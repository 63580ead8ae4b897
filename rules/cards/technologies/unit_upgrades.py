"""The generic unit upgrades. Most are only numbers, which the core reads from the unit's card."""

from rules.core import revival
from rules.engine.rule import Rule

for _id in ("war-sun", "fighter-ii", "pds-ii", "space-dock-ii", "infantry-ii"):
    Rule("technologies", _id)
for _id in ("war-sun", "fighter-ii", "pds-ii", "space-dock-i", "space-dock-ii"):
    Rule("units", _id)

revival.SURVIVES_ON[Rule("units", "infantry-ii").face] = 6
