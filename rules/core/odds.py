"""The odds of a battle, calculated and not sampled.

Each side sustains damage whenever it can, then loses units in `LOSS_ORDER`, and nobody retreats. So two numbers say
all there is to know about a side, and a battle is a walk over pairs of those that never comes back on itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from rules.catalog.schema import Dice, Unit
from rules.core.fleets import Squad, find_unit
from rules.engine import bounds
from rules.engine.errors import Refused
from rules.engine.words import quoted

# Fighters must come first, because a barrage takes them from the front. A PDS is here for those that are ground forces.
LOSS_ORDER: tuple[str, ...] = (
    "fighter", "infantry", "destroyer", "cruiser", "carrier", "mech", "pds", "dreadnought", "flagship", "war-sun",
)  # fmt: skip
MOST_UNITS = bounds.MOST_IN_BATTLE
NEGLIGIBLE = 1e-11  # following rarer turns of a battle is slow, and moves a result by about a millionth at most

Hits = list[float]  # the chance of no hit, of one, of two ...


class Fighter(Struct, frozen=True):
    """Any unit in a combat. `hit` includes its modifiers, and a damaged unit no longer `sustains`."""

    model: str
    hit: int
    dice: int
    sustains: bool
    barrage: Dice | None


@dataclass(frozen=True, eq=False)
class Odds(Mapping[str, float]):
    """Three chances that add up to 1, as attributes or by key. In a draw, both sides are wiped out."""

    attacker_wins: float
    draw: float
    defender_wins: float

    def __getitem__(self, key: str) -> float:
        chance: float = vars(self)[key]
        return chance

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))


def odds(attackers: Sequence[Fighter], defenders: Sequence[Fighter], *, barrage: bool) -> Odds:
    """The odds of a combat that is about to start.

    If it comes to where nobody can hit, the attacker has to leave, so that counts for the defender.
    """
    attacker, defender = _Side(attackers), _Side(defenders)
    standings = {(attacker.whole, defender.whole): 1.0}
    return _fight(attacker, defender, _barrage(attacker, defender, standings) if barrage else standings)


def battle_odds(
    attacker: Mapping[str, int], defender: Mapping[str, int], place: str = "space", nebula: bool = False
) -> Odds:
    """The chances that `attacker_wins`, that `defender_wins`, and of a `draw`, in which both are wiped out.

    A side maps units to counts, such as `{"dreadnought": 2, "fighter-ii": 3, "pds": 1}`, and has at most 50 units,
    16 of them with Sustain Damage. `place` is "space" (space cannon, barrage, combat) or "ground" (bombardment, space
    cannon, combat). A nebula helps the defender's ships. Only the units' printed values count. Bad input is `Refused`.
    """
    if not isinstance(nebula, bool):
        raise Refused(f"nebula must be true or false, not {quoted(str(nebula))}.")
    return battle(_squads(attacker, "attacker"), _squads(defender, "defender"), place, nebula)


def battle(attacker: Sequence[Squad], defender: Sequence[Squad], place: str, nebula: bool) -> Odds:
    """`battle_odds`, for units that have been looked up."""
    if place not in ("space", "ground"):
        raise Refused(f"The place must be space or ground, not {quoted(str(place))}.")
    _check(attacker, "attacker")
    _check(defender, "defender")
    if not any(fights(squad.unit, place) for squad in [*attacker, *defender]):
        missing = "ships to fight in space" if place == "space" else "ground forces to fight on the ground"
        raise Refused(f"Neither side has {missing}.")
    return _in_space(attacker, defender, nebula) if place == "space" else _on_the_ground(attacker, defender)


def fights(unit: Unit, place: str) -> bool:
    return ("ship" if place == "space" else "ground-force") in unit.domain


def describe(odds: Odds, attacker_name: str, defender_name: str) -> str:
    """One line, such as "Sol 62% · Hacan 31% · draw 7%"."""
    chances = ((attacker_name, odds.attacker_wins), (defender_name, odds.defender_wins), ("draw", odds.draw))
    return " · ".join(f"{name} {_percent(chance)}" for name, chance in chances)


def _percent(chance: float) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _squads(side: Mapping[str, int], who: str) -> list[Squad]:
    if not isinstance(side, Mapping):
        raise Refused(f"The {who} must map units to counts, such as {{'cruiser': 2}}.")
    for name, count in side.items():
        if not isinstance(count, int) or isinstance(count, bool) or count < 0:
            what = f"The {who}'s count of {quoted(str(name))}"
            raise Refused(f"{what} must be a whole number, 0 or more, not {quoted(repr(count))}.")
    squads = [Squad(find_unit(str(name)), count) for name, count in side.items()]
    return [squad for squad in squads if squad.count]


def _check(side: Sequence[Squad], who: str) -> None:
    if sum(squad.count for squad in side) > MOST_UNITS:
        raise Refused(f"The {who} has too many units. The most is {MOST_UNITS} a side.")
    if sum(squad.count for squad in side if squad.unit.sustains) > bounds.MOST_SUSTAINS:
        raise Refused(f"The {who} has too many units with Sustain Damage. The most is {bounds.MOST_SUSTAINS} a side.")
    units = {squad.unit.id: squad.unit for squad in side}
    for unit in units.values():
        if unit.upgrades in units:
            raise Refused(f"The {who} has both {units[unit.upgrades].name} and {unit.name}. An upgrade replaces all.")


class _Strength(NamedTuple):
    """What is left of a side. Every hit makes it sort lower."""

    units: int
    sustains: int

    def after(self, hits: int) -> "_Strength":
        return _Strength(max(self.units - max(hits - self.sustains, 0), 0), max(self.sustains - hits, 0))

    def under(self, hits: Hits) -> "list[tuple[_Strength, float]]":
        """What a roll may leave of it, with the chance of each."""
        return [(self.after(number), chance) for number, chance in enumerate(_capped(hits, sum(self)))]


_Standings = dict[tuple[_Strength, _Strength], float]  # the attacker's and the defender's, with their chance


class _Side:
    """`combat` and `barrage` are what the side rolls, by the number of units that it has left."""

    def __init__(self, fighters: Iterable[Fighter]) -> None:
        self.fighters = sorted(fighters, key=_lateness, reverse=True)
        self.whole = _Strength(len(self.fighters), sum(each.sustains for each in self.fighters))
        self.combat = list(accumulate((Dice(each.hit, each.dice) for each in self.fighters), _add, initial=[1.0]))
        self.barrage = list(accumulate((each.barrage for each in self.fighters), _add, initial=[1.0]))

    def under_barrage(self, strength: _Strength, hits: Hits) -> list[tuple[_Strength, float]]:
        targets = sum(each.model == "fighter" for each in self.fighters[: strength.units])
        outcomes = []
        for lost, chance in enumerate(_capped(hits, targets)):
            left = self.fighters[: strength.units - lost]
            outcomes.append((_Strength(len(left), min(strength.sustains, sum(f.sustains for f in left))), chance))
        return outcomes


def _lateness(fighter: Fighter) -> tuple[int, float, bool]:
    """Among units of one model, the weakest is lost first."""
    rank = LOSS_ORDER.index(fighter.model) if fighter.model in LOSS_ORDER else len(LOSS_ORDER)
    return rank, fighter.dice * _chance(fighter.hit), fighter.sustains


def _chance(hit: int) -> float:
    return min(max(11 - hit, 0), 10) / 10


def _add(hits: Hits, dice: Dice | None) -> Hits:
    """The roll with these dice added to it."""
    if dice and (chance := _chance(dice.hit)):
        for _ in range(dice.dice):
            hits = [same * (1 - chance) + fewer * chance for same, fewer in zip([*hits, 0], [0, *hits], strict=True)]
    return hits


def _roll(dice: Iterable[Dice | None]) -> Hits:
    hits = [1.0]
    for each in dice:
        hits = _add(hits, each)
    return hits


def _capped(hits: Hits, most: int) -> Hits:
    return [*hits[:most], sum(hits[most:])] if len(hits) > most else hits


def _each(side: Sequence[Squad]) -> list[Unit]:
    return [squad.unit for squad in side for _ in range(squad.count)]


def _fighters(side: Sequence[Squad], place: str, bonus: int = 0) -> list[tuple[Fighter, Unit]]:
    """The units that take part, last lost first."""
    fighters = [
        (Fighter(unit.model, combat.hit - bonus, combat.dice, unit.sustains and not squad.damaged, unit.barrage), unit)
        for squad in side
        if fights(unit := squad.unit, place) and (combat := unit.combat)
        for _ in range(squad.count)
    ]
    return sorted(fighters, key=lambda pair: _lateness(pair[0]), reverse=True)


def _in_space(attackers: Sequence[Squad], defenders: Sequence[Squad], nebula: bool) -> Odds:
    attacker = _Side(fighter for fighter, _ in _fighters(attackers, "space"))
    defender = _Side(fighter for fighter, _ in _fighters(defenders, "space", bonus=nebula))
    attacker_left = attacker.whole.under(_roll(unit.space_cannon for unit in _each(defenders)))
    defender_left = defender.whole.under(_roll(unit.space_cannon for unit in _each(attackers)))
    standings = {(ours, theirs): p * q for ours, p in attacker_left for theirs, q in defender_left}
    return _fight(attacker, defender, _barrage(attacker, defender, standings))


def _on_the_ground(attackers: Sequence[Squad], defenders: Sequence[Squad]) -> Odds:
    garrison = _fighters(defenders, "ground")
    attacker = _Side(fighter for fighter, _ in _fighters(attackers, "ground"))
    defender = _Side(fighter for fighter, _ in garrison)
    has_war_sun = any(squad.unit.model == "war-sun" for squad in attackers)
    shielded = any(squad.unit.shield for squad in defenders) and not has_war_sun
    structures = [unit for unit in _each(defenders) if unit.domain == ("structure",)]
    standings: _Standings = {}
    for theirs, q in defender.whole.under(_roll(unit.bombardment for unit in _each(attackers) if not shielded)):
        survivors = (unit for _, unit in garrison[: theirs.units])
        for ours, p in attacker.whole.under(_roll(unit.space_cannon for unit in [*structures, *survivors])):
            standings[ours, theirs] = p * q
    return _fight(attacker, defender, standings)


def _barrage(attacker: _Side, defender: _Side, before: _Standings) -> _Standings:
    after: _Standings = defaultdict(float)
    for (ours, theirs), chance in before.items():
        if not (ours.units and theirs.units):  # no combat, so no barrage
            after[ours, theirs] += chance
            continue
        defender_left = defender.under_barrage(theirs, attacker.barrage[ours.units])
        for our_rest, p in attacker.under_barrage(ours, defender.barrage[theirs.units]):
            for their_rest, q in defender_left:
                after[our_rest, their_rest] += chance * p * q
    return after


def _fight(attacker: _Side, defender: _Side, start: _Standings) -> Odds:
    """Pass each standing's chance on to those that its next round can lead to, strongest first.

    The chances are a table, with a row for each strength of the attacker and a column for each of the defender.
    """
    our_paths, their_paths = _paths(ours for ours, _ in start), _paths(theirs for _, theirs in start)
    table = [[0.0] * len(their_paths) for _ in our_paths]
    for (ours, theirs), chance in start.items():
        table[our_paths[ours][0]][their_paths[theirs][0]] = chance
    # Damage costs no dice, so columns that differ only in it hit back alike and can be passed on together.
    alike = [(units, [their_paths[each] for each in group]) for units, group in groupby(their_paths, itemgetter(0))]
    stalemate = 0.0
    for (ours, our_path), row in zip(our_paths.items(), table[:-1], strict=False):
        for units, paths in alike[:-1]:
            dealt, taken = attacker.combat[ours.units], _capped(defender.combat[units], sum(ours))
            if len(dealt) == len(taken) == 1:
                stalemate += sum(row[path[0]] for path in paths)
                continue
            struck = _strike(row, paths, dealt, unanswered=taken[0])
            for below, p in zip(our_path[1:], taken[1:], strict=False):
                next_row = table[below]
                for column, chance in struck:
                    if (share := chance * p) < NEGLIGIBLE:
                        break
                    next_row[column] += share
    won, drawn, lost = sum(row[-1] for row in table[:-1]), table[-1][-1], sum(table[-1][:-1]) + stalemate
    total = won + drawn + lost
    return Odds(won / total, drawn / total, lost / total)


def _paths(starts: Iterable[_Strength]) -> dict[_Strength, list[int]]:
    """Each strength that a side can come to, strongest first, with its place in that order after 0, 1, 2 ... hits."""
    reached = sorted({start.after(hits) for start in set(starts) for hits in range(sum(start) + 1)}, reverse=True)
    places = {strength: place for place, strength in enumerate(reached)}
    return {strength: [places[strength.after(hits)] for hits in range(sum(strength) + 1)] for strength in reached}


def _strike(row: list[float], paths: list[list[int]], dealt: Hits, unanswered: float) -> list[tuple[int, float]]:
    """The columns that the attacker's roll leads to, likeliest first.

    The part of each chance that goes `unanswered`, because the defender misses, is added to this same row.
    """
    struck: dict[int, float] = defaultdict(float)
    for path in paths:
        if row[path[0]] < NEGLIGIBLE:
            continue
        # A round in which both miss is fought again, as often as it takes: a geometric series.
        chance = row[path[0]] / (1 - dealt[0] * unanswered)
        for column, q in zip(path, _capped(dealt, len(path) - 1), strict=False):
            struck[column] += chance * q
            row[column] += chance * q * unanswered
    return sorted(struck.items(), key=itemgetter(1), reverse=True)
