"""Looking a card up: its facts, its summary and its rulings."""

from rules import catalog
from rules.catalog import manual, schema
from rules.catalog.schema import Entry
from rules.core import objectives, planets
from rules.core.agenda.motion import ELECTS
from rules.core.scenarios import SCENARIOS
from rules.engine import names
from rules.engine.rule import is_automated
from rules.engine.words import blockquote, listed, plain

MOST_SHOWN = 4
AUTOMATED = "The bot does all of this."


def look_up(typed: str, sets: tuple[str, ...]) -> list[Entry]:
    """The cards of that name, in the printings that these sets use if they use any."""
    if typed in catalog.faces:
        return [catalog.faces[typed]]
    by_name: dict[str, list[Entry]] = {}
    for entry in (*catalog.cards, *(each.layout for each in SCENARIOS.values())):
        by_name.setdefault(entry.label.rstrip(" Ω"), []).append(entry)
    named = {name: (name, *(getattr(each, "short", each.id) for each in found)) for name, found in by_name.items()}
    found = by_name[names.find(typed, named, "card")]
    found = [entry for entry in found if not isinstance(entry, (schema.Attachment, schema.Unit))] or found
    return ([entry for entry in found if entry in catalog.shelves[entry.kind].in_sets(sets)] or found)[:MOST_SHOWN]


def describe(entry: Entry) -> str:
    allies = manual.read(entry.kind, "_alliance") if entry.id == entry.scenario else ""
    return "\n".join(filter(None, [_card(entry), manual.read(entry.kind, entry.id), allies]))


def _card(entry: Entry) -> str:
    faction = [catalog.factions[entry.faction].short] if entry.faction else []
    heading = " · ".join(
        [
            "scenario" if entry.id == entry.scenario else entry.noun,
            *faction,
            *_facts(entry),
            catalog.SET_NAMES[entry.set],
        ]
    )
    text = f"**{plain(entry.name) if '_' in entry.name else entry.name}**\n{heading}{blockquote(_text(entry))}"
    if not entry.summary:
        return text
    if is_automated(entry):
        return f"{text}\n-# {AUTOMATED}"
    return f"{text}\n-# Not automated: resolve it by hand, with `/edit`."


def _text(entry: Entry) -> str:
    summary = entry.summary or ""
    match entry:
        case schema.StrategyCard():
            return f"Primary: {summary}\nSecondary: {entry.secondary}"
        case schema.Leader(unlock=str()):
            return f"Unlock: {entry.unlock}\n{summary}"
        case schema.Planet(legend=str()):
            return f"{entry.legend}: {summary}"
        case schema.Faction():
            abilities = (catalog.abilities[id] for id in entry.abilities)
            return "\n".join([*(f"{each.name}: {each.summary}" for each in abilities), *filter(None, [summary])])
    return summary


def _facts(entry: Entry) -> list[str]:
    match entry:
        case schema.Agenda():
            return ["law" if entry.law else "directive", ELECTS[entry.elects]]
        case schema.Objective():
            return [objectives.worth(entry)]
        case schema.Planet():
            return [planets.describe(planets.printed(entry.id))]
        case schema.Exploration():
            return [f"{entry.copies} in the {entry.deck} deck"]
        case schema.Leader():
            return list(filter(None, [entry.rank, entry.title, entry.power]))
        case schema.StrategyCard():
            return [f"initiative {entry.initiative}"]
        case schema.Faction():
            return [f"{entry.commodities} commodities"]
        case schema.Breakthrough() if entry.synergy:
            return [f"{listed(planets.COLOUR_NAMES[colour] for colour in entry.synergy)} synergy"]
        case schema.Technology():
            needs = listed(planets.COLOUR_NAMES[colour] for colour in entry.prerequisites)
            kind = [planets.COLOUR_NAMES[entry.colour]] if entry.colour else []
            unit = _facts(catalog.units[entry.unit]) if entry.unit else []
            return [*kind, f"needs {needs}" if needs else "no prerequisites", *unit]
        case schema.Unit():
            return [_unit(entry)]
    return []


def _unit(unit: schema.Unit) -> str:
    rolls = {
        "combat": unit.combat,
        "Bombardment": unit.bombardment,
        "Anti-Fighter Barrage": unit.barrage,
        "Space Cannon": unit.space_cannon,
    }
    numbers = {"move": unit.move, "capacity": unit.capacity, "Production": unit.production}
    parts = [] if unit.cost is None else [f"cost {unit.cost}" + f" for {unit.per_cost}" * (unit.per_cost > 1)]
    parts += [f"{name} {roll.hit}" + f" (×{roll.dice})" * (roll.dice > 1) for name, roll in rolls.items() if roll]
    parts += [f"{name} {number}" for name, number in numbers.items() if number]
    parts += ["Sustain Damage"] * unit.sustains + ["Planetary Shield"] * unit.shield
    return ", ".join(parts) or unit.model
