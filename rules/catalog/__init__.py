"""The facts of every official component, checked as they load."""

from rules.catalog import schema
from rules.catalog.loader import Shelf, check
from rules.catalog.schema import Entry

abilities = Shelf(schema.FactionAbility)
action_cards = Shelf(schema.ActionCard)
agendas = Shelf(schema.Agenda)
attachments = Shelf(schema.Attachment)
breakthroughs = Shelf(schema.Breakthrough)
events = Shelf(schema.Event)
explorations = Shelf(schema.Exploration)
factions = Shelf(schema.Faction)
layouts = Shelf(schema.Layout)
leaders = Shelf(schema.Leader)
notes = Shelf(schema.Note)
objectives = Shelf(schema.Objective)
planets = Shelf(schema.Planet)
plots = Shelf(schema.Plot)
relics = Shelf(schema.Relic)
strategy_cards = Shelf(schema.StrategyCard)
technologies = Shelf(schema.Technology)
tiles = Shelf(schema.Tile)
units = Shelf(schema.Unit)

# In the order that settles a shared name: a relic before the agenda, a card before its attachment.
_ALL: tuple[Shelf[Entry], ...] = (
    events, relics, agendas, objectives, explorations, action_cards, technologies, units, leaders, abilities,
    notes, breakthroughs, plots, strategy_cards, factions, planets, attachments, tiles, layouts,
)  # fmt: skip
shelves = {next(iter(shelf.values())).kind: shelf for shelf in _ALL}
check(shelves)

faces = {entry.face: entry for shelf in _ALL for entry in shelf.values()}
cards = [entry for entry in faces.values() if entry.kind not in ("tiles", "layouts")]

SET_NAMES = {
    "base": "Base game",
    "pok": "Prophecy of Kings",
    "codex1": "Codex I",
    "codex2": "Codex II",
    "codex3": "Codex III",
    "codex4": "Codex IV",
    "te": "Thunder's Edge",
}
