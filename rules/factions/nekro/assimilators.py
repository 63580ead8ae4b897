"""Taking another player's technology, or copying it with a Valefar Assimilator."""

from collections.abc import Iterator
from dataclasses import replace

from rules import catalog
from rules.catalog.schema import Technology
from rules.core import assimilation, decks, limits, planets, technology, unit_options, units
from rules.core.assimilation import MAY_ASSIMILATE, Assimilated, Token
from rules.core.tactical import combat
from rules.core.technology import GainTechnology
from rules.core.units import Fate, Loss
from rules.engine import cards, hooks
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.rule import Rule
from rules.engine.state import Card, CardId, Game, Memory, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import blockquote, listed

NOTHING = Option("nothing", "Take nothing", aliases=("none", "nothing", "no", "pass"))
GAIN, COPY, SHEET = "gain", "copy", "sheet"

ASSIMILATORS = [Rule("technologies", f"valefar-assimilator-{letter}") for letter in "xy"]
assimilator_z = Rule("breakthroughs", "valefar-assimilator-z")
Z_TOKENS = 7
singularity = Rule("abilities", "technological-singularity")


class Singularity(Memory, tag="technological_singularity"):
    combat: int = 0
    victims: list[Seat] = []  # who have lost a unit since the ability was last offered
    used: bool = False


def _assimilators(game: Game, seat: Seat) -> list[Card]:
    held = (cards.held_copy(game, seat, rule.face) for rule in ASSIMILATORS)
    return [card for card in held if card]


def token_letter(card: Card) -> str:
    return card.name[-1]


def _able_to_copy(game: Game, seat: Seat, wanted: Technology) -> list[Card]:
    """An upgrade takes the token of any other for the same unit. Otherwise a free token is used before one is moved."""
    held = [(card, assimilation.copied(game, card)) for card in _assimilators(game, seat)]
    if any(text == wanted for _, text in held):
        return []
    model = assimilation.upgraded_model(wanted)
    same = [card for card, text in held if model and assimilation.upgraded_model(text) == model]
    return same or [card for card, text in held if not text][:1] or [card for card, _ in held]


def _spoils(game: Game, seat: Seat, victim: Seat) -> Iterator[Option]:
    why_not = (barred := MAY_ASSIMILATE.forbidden_by(game, victim)) and f"{barred} keeps your tokens off."
    for each in technology.owned(game, victim):
        option = replace(decks.card_option(each.face), id=f"{GAIN} {each.face}")
        if not each.faction and not technology.owns(game, seat, each.face):
            yield option
        for card in _able_to_copy(game, seat, each) if each.faction else ():
            lost = assimilation.copied(game, card)
            label = f"{each.name}, with {token_letter(card)}" + (f" (in place of {lost.name})" if lost else "")
            id = f"{COPY} {each.face} {victim} {card.id}"
            names = (each.name, f"{each.name} with {token_letter(card)}")
            sealed = None if assimilation.MAY_COPY(game, each.face) else "no assimilator token can go on it."
            yield replace(option, id=id, label=label, aliases=names, why_not=why_not or sealed)
    sheets = game.recall(Assimilated).sheets.get(seat, [])
    if hooks.has(game, seat, assimilator_z.face) and victim not in sheets and len(sheets) < Z_TOKENS:
        flagship = assimilation.flagship_of(game, victim)
        if flagship.summary:
            label = f"The text of {flagship.name}, with Z"
            yield Option(f"{SHEET} {victim}", label, flagship.summary, aliases=(flagship.name,), why_not=why_not)


class Assimilate(Question, tag="assimilate"):
    """Gain a technology of one of `victims` by a faction ability, or place an assimilator token instead."""

    doing = "take a technology"
    needed = True

    victims: list[Seat]
    ability: str
    must: bool = False  # a technology that can be gained is not declined

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        every = (option for victim in self.victims for option in _spoils(game, seat, victim))
        whose = listed(map(game.name, self.victims), "or")
        text = f"**{catalog.faces[self.ability].name}**: what do you take from {whose}?"
        prompt = Prompt(text, list({option.id: option for option in every}.values()), "technology")
        gains = [option.id for option in prompt.options if option.id.startswith(GAIN)]
        if prompt.options and not (gains and (self.must or len(prompt.options) == 1)):
            prompt.exits = [NOTHING]
        prompt.suggested = gains[:1] or [option.id for option in prompt.options[:1]]
        return prompt

    def lapse(self, game: Game, why: str) -> Steps:
        if self.must:
            game.tell(f"There is no technology that {game.name(self.seat)} can take.")
        return []

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        how, *what = picks[0].split()
        who, ability = game.name(seat), catalog.faces[self.ability].name
        if how == NOTHING.id:
            game.tell(f"{who} does not use {ability}.")
            return []
        if self.ability == singularity.face:
            game.memory(Singularity).used = True
        if how == GAIN:
            game.tell(f"🔬 {who} gains **{catalog.faces[what[0]].name}**, with {ability}.")
            return [GainTechnology(seat, what[0])]
        if how == SHEET:
            flagship = assimilation.flagship_of(game, int(what[0]))
            gains = f"and their flagship gains the text of **{flagship.name}**.{blockquote(flagship.summary)}"
            game.tell(f"🔬 {who} puts a Z token on the sheet of {game.name(int(what[0]))}, with {ability}, {gains}")
            return [PlaceZToken(seat, int(what[0]))]
        card, entry = game.cards[what[2]], catalog.faces[what[0]]
        text = blockquote(entry.summary)
        game.tell(f"🔬 {who} puts the {token_letter(card)} token on **{entry.name}**, with {ability}.{text}")
        return [PlaceToken(seat, card.id, Token(entry.face, int(what[1])))]


class PlaceToken(Record, tag="place_assimilator_token"):
    seat: Seat
    card: CardId
    token: Token

    def about(self, game: Game) -> str:
        return cards.face_of(self.card)

    def apply(self, game: Game) -> Steps:
        assimilation.copy(game, game.cards[self.card], self.token)
        return _outgrown(game, self.seat)


class PlaceZToken(Record, tag="place_assimilator_z_token"):
    seat: Seat
    on: Seat

    def about(self, game: Game) -> str:
        return assimilator_z.face

    def apply(self, game: Game) -> Steps:
        game.memory(Assimilated).sheets.setdefault(self.seat, []).append(self.on)
        return []


def _outgrown(game: Game, seat: Seat) -> Steps:
    """What a player cannot keep once a token has left a unit upgrade. A combat checks capacity when it ends."""
    lost, steps = [], Steps()
    for unit in units.owned(game, seat):
        stats = units.of(game, unit)
        if unit.model == "space-dock" and not unit.planet and not stats.move:
            steps.append(GroundDock(seat, unit.id))
        elif not units.has_technology_for(game, seat, stats):
            lost.append(unit)
    if lost:
        game.tell(f"{game.name(seat)} removes {units.describe(lost)}, having lost the technology.")
    fight = combat.current(game)
    afloat = dict.fromkeys(unit.system for unit in units.owned(game, seat) if not unit.planet)
    over = [limits.Enforce(seat, system) for system in afloat if not fight or fight.planet or system != fight.system]
    return [*units.losses(lost, Fate.REMOVED, "assimilator"), *steps, *over]


class GroundDock(Question, tag="ground_dock"):
    doing = "land a space dock"
    needed = True

    dock: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        dock = game.units.get(self.dock)
        taken = {unit.planet for unit in units.owned(game, seat, "space-dock")}
        here = (p for p in planets.controlled(game, seat) if dock and p.system == dock.system and p.id not in taken)
        options = [planets.option(game, planet) for planet in here if planets.holds_units(game, planet)]
        text = "Your space dock can no longer stay in space. Which planet does it go to?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        dock = game.units[self.dock]
        dock.planet = picks[0]
        game.tell(f"{game.name(seat)} puts their space dock {unit_options.where(game, dock)}.")
        return []

    def lapse(self, game: Game, why: str) -> Steps:
        if not (dock := game.units.get(self.dock)):
            return []
        game.tell(f"{game.name(self.seat)} removes the space dock {unit_options.where(game, dock)}: it has no planet.")
        return [Loss([dock], Fate.REMOVED, "assimilator")]
