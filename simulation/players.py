"""A seeded player. Every answer that fits has some chance, but the likely ones expand, fight, build and score."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from rules.catalog.schema import Event
from rules.core import units
from rules.engine.abilities import ABILITIES
from rules.engine.answers import CANCEL
from rules.engine.plans import WAIT
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.state import Picks
from simulation.sight import Sight

SECOND_THOUGHTS = 0.03  # Back, Cancel, or wait and see
WHIM = 0.04  # any answer at all
TAKES_SUGGESTION = 0.85
DECLINES = 0.12

# How often each is chosen, against 1 for whatever is not listed.
TURNS = {"tactical": 8.0, "component": 1.0, "pass": 0.3}
STRATEGY_CARDS = {"leadership": 3.0, "technology": 3.0, "imperial": 3.0, "trade": 2.0, "warfare": 1.5}
PURCHASES = {"infantry": 4.0, "carrier": 2.5, "cruiser": 2.5, "dreadnought": 2.0, "flagship": 2.0, "war-sun": 3.0}

_CORRECTIONS = {id for id, each in ABILITIES.items() if each.bookkeeping}

Habit = Callable[[Random, Prompt, Sight], Picks | None]


def choose(chance: Random, prompt: Prompt, sight: Sight) -> Picks:
    """An answer that fits. A topic with no habit, or a habit that no longer suits its prompt, falls back on chance."""
    prompt = _without_corrections(prompt)
    retreats = [way for way in prompt.exits if way.id in (BACK.id, WAIT.id, CANCEL.id)]
    if retreats and chance.random() < SECOND_THOUGHTS:
        return [chance.choice(retreats).id]
    if chance.random() >= WHIM:
        picks = HABITS.get(prompt.topic, _suggestion)(chance, prompt, sight)
        if picks and not prompt.objection(picks):
            return picks
    declines = [way for way in prompt.exits if way not in retreats]
    if declines and chance.random() < DECLINES:
        return [chance.choice(declines).id]
    picks = at_random(chance, prompt)
    if picks is None and not prompt.exits:
        raise ValueError(f"No options add up to between {prompt.least} and {prompt.most} in {prompt.text!r}")
    return [chance.choice(declines or retreats).id] if picks is None else picks


def _without_corrections(prompt: Prompt) -> Prompt:
    """Setting a card's tokens by hand is an edit, and would fill a game with states that play cannot reach."""
    if not any(option.id in _CORRECTIONS for option in prompt.options):
        return prompt
    kept = [option for option in prompt.options if option.id not in _CORRECTIONS]
    return replace(prompt, options=kept) if kept or prompt.exits else prompt


def at_random(chance: Random, prompt: Prompt) -> Picks | None:
    """Options whose weights come to a total within the bounds, if there are any such."""
    pool = [option for option in prompt.options for _ in range(min(option.most, max(1, prompt.most)))]
    chance.shuffle(pool)
    ways: dict[int, Picks] = {0: []}
    for option in pool:
        for total, picks in list(ways.items()):
            if total + option.weight <= prompt.most:
                ways.setdefault(total + option.weight, [*picks, option.id])
    totals = [total for total in ways if total >= prompt.least]
    return ways[chance.choice(totals)] if totals and pool else None


def _weighted(chance: Random, options: Sequence[Option], weight: Callable[[str], float]) -> Picks | None:
    return [chance.choices(options, [weight(option.id) for option in options])[0].id] if options else None


def _suggestion(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    return prompt.suggested if chance.random() < TAKES_SUGGESTION else None


def _always(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    return prompt.suggested or at_random(chance, prompt)


def _turn(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    more_to_do = any(option.id == "tactical" for option in prompt.options)
    leaning = TURNS if more_to_do else TURNS | {"pass": 3.0}
    leaning = leaning | ({"component": 8.0} if sight.has_event_action else {})
    return _weighted(chance, prompt.options, lambda id: leaning.get(id, 4.0))


def _action(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    return _weighted(chance, prompt.options, lambda id: 6 if id.startswith(Event.kind) else 1)


def _technology(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    """Towards whatever an event's action exhausts."""
    return _weighted(chance, prompt.options, sight.use_of_technology)


def _planet(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    """A choice with no suggestion is mostly of a target."""
    return _suggestion(chance, prompt, sight) or _weighted(chance, prompt.options, sight.prize)


def strategy_weight(sight: Sight) -> Callable[[str], float]:
    leaning = STRATEGY_CARDS | ({"construction": 20.0} if sight.is_rich else {})
    return lambda id: leaning.get(id.partition(":")[2].partition("-")[0], 1)


def _strategy_card(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    return _weighted(chance, prompt.options, strategy_weight(sight))


def _structure(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    """Near the centre, where it will be fought over."""
    return _weighted(chance, prompt.options, lambda id: 4.0 ** -sight.ring(id.partition("/")[2]))


def _system(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    best = max(prompt.options, key=lambda option: sight.appeal(option.id) + chance.random(), default=None)
    return [best.id] if best else None


def _model(option: Option) -> str:
    return option.id.partition("/")[0]


def _ships(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    """A carrier first, then whatever the fleet pool has room for. A second carrier is often kept for elsewhere."""
    fleet = [option for option in prompt.options for _ in range(option.most)]
    chance.shuffle(fleet)
    fleet.sort(key=lambda option: _model(option) != "carrier")
    going = fleet[:1] + [each for each in fleet[1:] if chance.random() < (0.3 if _model(each) == "carrier" else 0.75)]
    return [option.id for option in going[: max(1, sight.fleet_room)]]


def _production(chance: Random, prompt: Prompt, sight: Sight) -> Picks | None:
    picks, purse, room = Picks(), sight.resources, sight.fleet_room
    wanted = [option for option in prompt.options if _model(option) in units.MODELS]
    while wanted and len(picks) < prompt.most:
        option = chance.choices(wanted, [PURCHASES.get(_model(each), 1) for each in wanted])[0]
        cost, number = sight.price(_model(option))
        number = min(number, option.most - picks.count(option.id), prompt.most - len(picks))
        takes_room = _model(option) in units.SHIPS[:-1]
        if cost > purse or not number or (takes_room and room <= 0):
            wanted.remove(option)
            continue
        picks, purse, room = picks + [option.id] * number, purse - cost, room - takes_room
    return picks


def _leaning(**weights: float) -> Habit:
    return lambda chance, prompt, sight: _weighted(chance, prompt.options, lambda id: weights.get(id, 1))


HABITS: dict[str, Habit] = {
    "turn": _turn,
    "strategy": _strategy_card,
    "system": _system,
    "action": _action,
    "technology": _technology,
    "planet": _planet,
    "structure": _structure,
    "ships": _ships,
    "production": _production,
    "follow": _leaning(follow=2),
    "trade": _leaning(send=4, swap=8),
    "offer": _leaning(accept=6, counter=0.5),
    "objective": _always,
    "payment": _always,
    "custodians": _always,
    "tokens": _always,
    "buy": lambda chance, prompt, sight: at_random(chance, prompt),
}
