"""The Nekro Virus."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from msgspec import structs

from rules import catalog
from rules.catalog.schema import Technology
from rules.catalog.schema import Unit as Stats
from rules.core import (
    action_cards,
    assimilation,
    decks,
    facts,
    leaders,
    limits,
    notes,
    notices,
    planets,
    purging,
    research,
    technology,
    tokens,
    turns,
    unit_options,
    units,
)
from rules.core.agenda import predictions, revealing
from rules.core.agenda.enacting import Enact, name_voters
from rules.core.agenda.motion import MAY_VOTE, Motion
from rules.core.agenda.sitting import Convene, is_sitting
from rules.core.assimilation import MAY_ASSIMILATE, Assimilated, Token
from rules.core.goods import GainGoods
from rules.core.refits import CombatRefit
from rules.core.research import MAY_RESEARCH
from rules.core.tactical import combat
from rules.core.tactical.combat import BeginRound, Combat, EndCombat, RollDice
from rules.core.tactical.joint import Activation
from rules.core.tactical.volleys import ROLL_BONUS, Roller
from rules.core.technology import GainTechnology, Research
from rules.core.tokens import GainTokens
from rules.core.units import Fate, Loss
from rules.engine import cards, frames, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import NEUTRAL, Card, CardId, Game, Memory, Phase, Picks, Seat, Unit, Zone
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import blockquote, listed, plain

NOTHING = Option("nothing", "Take nothing", aliases=("none", "nothing", "no", "pass"))
GAIN, COPY, SHEET = "gain", "copy", "sheet"

ASSIMILATORS = [Rule("technologies", f"valefar-assimilator-{letter}") for letter in "xy"]
assimilator_z = Rule("breakthroughs", "valefar-assimilator-z")
Z_TOKENS = 7


def _assimilators(game: Game, seat: Seat) -> list[Card]:
    held = (cards.held_copy(game, seat, rule.face) for rule in ASSIMILATORS)
    return [card for card in held if card]


def _letter(card: Card) -> str:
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
    for each in research.owned(game, victim):
        option = replace(decks.card_option(each.face), id=f"{GAIN} {each.face}")
        if not each.faction and not technology.owns(game, seat, each.face):
            yield option
        for card in _able_to_copy(game, seat, each) if each.faction else ():
            lost = assimilation.copied(game, card)
            label = f"{each.name}, with {_letter(card)}" + (f" (in place of {lost.name})" if lost else "")
            id = f"{COPY} {each.face} {victim} {card.id}"
            names = (each.name, f"{each.name} with {_letter(card)}")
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
        game.tell(f"🔬 {who} puts the {_letter(card)} token on **{entry.name}**, with {ability}.{text}")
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


singularity = Rule("abilities", "technological-singularity")
antivirus = Rule("promissory-notes", "antivirus")


@notices.shows(singularity)
def what_is_assimilated(game: Game) -> Iterator[str]:
    for seat in game.seating:
        texts = ((card, assimilation.copied(game, card)) for card in cards.held(game, seat, technology.KIND))
        parts = [f"{text.name} ({_letter(card)})" for card, text in texts if text]
        sheets = game.recall(Assimilated).sheets.get(seat, ())
        if parts := parts + [f"{assimilation.flagship_of(game, victim).name} (Z)" for victim in sheets]:
            yield f"{game.name(seat)} has assimilated {listed(parts)}."


class Singularity(Memory, tag="technological_singularity"):
    combat: int = 0
    victims: list[Seat] = []  # who have lost a unit since the ability was last offered
    used: bool = False


@singularity.on(Timing.AFTER, Loss)
def note_the_victim(game: Game, source: Source, loss: Loss) -> None:
    fight = combat.current(game)
    if not fight or source.owner is None or source.owner not in fight.seats or loss.fate is not Fate.DESTROYED:
        return
    if game.recall(Singularity).combat != fight.id:
        game.forget(Singularity)
    memory = game.memory(Singularity)
    foes = (owner for owner in units.owners(loss.units) if owner in fight.opponents(source.owner) and owner != NEUTRAL)
    memory.combat, memory.victims = fight.id, list(dict.fromkeys([*memory.victims, *foes]))


def take_the_spoils(game: Game, source: Source, _: Record) -> Steps:
    """It waits until both sides have taken their hits, as they take them at the same time."""
    memory, fight = game.recall(Singularity), combat.current(game)
    if source.owner is None or fight is None or memory.combat != fight.id or memory.used:
        return []
    victims = [seat for seat in memory.victims if not hooks.has(game, seat, antivirus.face)]
    game.memory(Singularity).victims = []
    return [Assimilate(source.owner, victims, singularity.face)] if victims else []


for _moment in (BeginRound, RollDice, EndCombat):
    singularity.on(Timing.BEFORE, _moment)(take_the_spoils)


def _is_fighting(game: Game, use: Use) -> bool:
    is_own = notes.owner_of(game, antivirus.face) in facts.side(game, use.seat)
    return not is_own and use.seat in Combat.of(game, use.trigger).seats


@antivirus.reaction(
    Timing.AFTER,
    Combat,
    "Play Antivirus",
    when=_is_fighting,
    hidden=True,
    could_hold=lambda game, seat: notes.could_hold(game, seat, antivirus.face),
    says=lambda game, use: f"plays **{antivirus.name}**: Technological Singularity cannot be used against them.",
)
def immunise(game: Game, use: Use) -> None:
    cards.put(game, antivirus.face, Zone.PLAY, use.seat)


@antivirus.on(Timing.AFTER, Activation)
def lose_immunity(game: Game, source: Source, activation: Activation) -> None:
    nekro = notes.owner_of(game, antivirus.face)
    if (
        source.card
        and activation.seat == source.owner
        and nekro is not None
        and units.at(game, activation.system, nekro)
    ):
        notes.send_home(game, source.card)
        game.tell(f"{game.name(activation.seat)} returns **{antivirus.name}**.")


propagation = Rule("abilities", "propagation")
propagation.forbids(MAY_RESEARCH, yours)


@propagation.on(Timing.WHEN, Research)
def tokens_instead(game: Game, source: Source, research: Research) -> Steps:
    if source.owner != research.seat:
        return []
    research.cancelled = True
    game.tell(f"{game.name(research.seat)} gains {3 * research.most} command tokens instead of researching.")
    return [] if game.companion else [GainTokens(research.seat, 3 * research.most)]


threat = Rule("abilities", "galactic-threat")
threat.forbids(MAY_VOTE, yours)


class Prediction(Memory, tag="galactic_threat"):
    made: bool = False  # in this phase


@threat.on(Timing.AFTER, Convene)
def may_predict_again(game: Game, source: Source, _: Convene) -> None:
    game.forget(Prediction)


def _outcomes(game: Game, use: Use) -> Prompt:
    return predictions.choices(game, f"Which outcome of **{revealing.under_vote(game).name}** do you predict?")


def _says(game: Game, use: Use) -> str:
    return f"predicts **{plain(predictions.label(game, use.target))}**, with Galactic Threat."


def _may_predict(game: Game, use: Use) -> bool:
    return is_sitting(game) and revealing.before_votes(game, use) and not game.recall(Prediction).made


@threat.on(Timing.AFTER, Motion)
def invite(game: Game, source: Source, motion: Motion) -> None:
    if game.companion and is_sitting(game) and source.owner is not None and not game.recall(Prediction).made:
        game.tell(f"{game.name(source.owner)} may predict the outcome before the votes, with **Cards and abilities**.")


# A table says its predictions aloud, so there the ballots do not wait for one.
@threat.action(
    "Predict the outcome",
    menu=revealing.MENU,
    anytime=True,
    when=lambda game, use: game.companion and _may_predict(game, use),
    targets=_outcomes,
    says=_says,
)
@threat.reaction(
    Timing.AFTER,
    Motion,
    "Predict the outcome",
    when=lambda game, use: not game.companion and _may_predict(game, use),
    targets=_outcomes,
    says=_says,
)
def predict(game: Game, use: Use) -> None:
    game.memory(Prediction).made = True
    predictions.declare(game, use)


@predictions.pays(threat, forfeits_vote=False)
def reward(game: Game, seat: Seat, enact: Enact) -> Steps:
    game.tell(f"{game.name(seat)} gains a technology of a player who voted that way.")
    voters = [voter for voter in name_voters(game, enact, enact.outcome) if voter != seat]
    return [] if game.companion else [Assimilate(seat, voters, threat.face, must=True)]


alastor = Rule("units", "the-alastor")


@cache
def _as_a_ship(card: Stats) -> Stats:
    return structs.replace(card, domain=(*card.domain, "ship"))


boarders = CombatRefit(alastor, _as_a_ship)


@alastor.on(Timing.WHEN, Combat)
def call_up_ground_forces(game: Game, source: Source, fight: Combat) -> Steps:
    if source.owner is None or not any(ship.model == "flagship" for ship in fight.own(game, source.owner)):
        return []
    return [CallUp(source.owner, fight.id)]


class CallUp(Question, tag="the_alastor"):
    """Those in the space area share the fleet's fate anyway, so there is a choice only if some are on planets."""

    doing = "choose ground forces for The Alastor"
    needed = True

    combat: int

    def _troops(self, game: Game) -> list[Unit]:
        here = units.at(game, Combat.of(game, self.combat).system, self.seat)
        return [unit for unit in here if "ground-force" in units.of(game, unit).domain]

    def run(self, game: Game) -> Steps | None:
        troops = self._troops(game)
        return super().run(game) if any(unit.planet for unit in troops) else self._enlist(game, troops)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        troops = self._troops(game)
        groups = units.grouped(troops)
        text = f"A space combat starts. With **{alastor.name}**, which ground forces fight in it as ships?"
        options, nobody = unit_options.options(game, groups, placed=True), replace(NOTHING, label="None of them")
        return Prompt(text, options, "boarders", 1, len(troops), unit_options.keys(groups, troops), [nobody])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return (
            [] if picks == [NOTHING.id] else self._enlist(game, units.picked(units.grouped(self._troops(game)), picks))
        )

    def _enlist(self, game: Game, chosen: list[Unit]) -> Steps:
        if chosen:
            boarders.begin(game, self.seat, chosen)
            game.tell(f"With **{alastor.name}**, {game.name(self.seat)} adds {units.describe(chosen)} to the combat.")
        return []


mordred = Rule("units", "mordred")


@mordred.modifies(ROLL_BONUS, Layer.ADD)
def know_the_enemy(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or roller.model != "mech" or not roller.kind.is_combat:
        return None
    foes = fight.opponents(roller.seat) if (fight := combat.current(game)) else []
    return 2 if any(token.victim in foes for token in assimilation.tokens(game, roller.seat)) else None


malleon = Rule("leaders", "nekro-malleon")


def _is_between_abilities(game: Game, use: Use) -> bool:
    resolving = any(frame.kind == "action" for frame in frames.every(game))
    return not game.companion and game.phase is Phase.ACTION and not resolving


def _customers(game: Game, use: Use) -> Prompt:
    able = (s for s in game.clockwise(use.seat) if any(tokens.sheet(game, s)) or action_cards.hand(game, s))
    text = "Who may give up an action card or a command token for 2 trade goods?"
    options = player_options(game, able)
    return Prompt(text, options, "player", suggested=[option.id for option in options[:1]])


@malleon.action(
    "Nekro Malleon: 2 trade goods for a card or token",
    menu=turns.END_OF_TURN,
    anytime=True,
    when=_is_between_abilities,
    targets=_customers,
    exhausts=malleon.face,
    says=lambda game, use: f"exhausts **{malleon.name}** for {game.name(int(use.target))}.",
)
def offer_a_bargain(game: Game, use: Use) -> Steps:
    return [Bargain(int(use.target))]


class Bargain(Question, tag="nekro_malleon"):
    doing = "answer Nekro Malleon"
    manner = Ask.PRIVATE

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        pools = dict(zip(tokens.POOLS, tokens.sheet(game, seat), strict=True))
        able = (
            pool for pool, number in pools.items() if number or (pool == "strategy" and tokens.has_strategy(game, seat))
        )
        options = [Option(pool, f"A {pool} token", f"You have {pools[pool]}", aliases=(pool,)) for pool in able]
        options += decks.card_options(card.id for card in action_cards.hand(game, seat))
        text = f"**{malleon.name}**: what do you give up for 2 trade goods?"
        return Prompt(text, options, "bargain", suggested=[NOTHING.id], exits=[replace(NOTHING, label="Nothing")])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        pick, gain = picks[0], GainGoods(seat, 2, malleon.name)
        if pick == NOTHING.id:
            game.tell(f"{game.name(seat)} gives up nothing.")
            return []
        if pick not in tokens.POOLS:
            return [action_cards.Discard(seat, picks), gain]
        game.tell(f"{game.name(seat)} spends a {pick} token.")
        paid = [tokens.SpendStrategy(seat)] if pick == "strategy" else tokens.take_from(game, seat, pick)
        return [*paid, gain]


acidos = Rule("leaders", "nekro-acidos")


def _owns_three(game: Game, seat: Seat) -> bool:
    idle = [rule.face for rule in ASSIMILATORS]
    held = cards.held(game, seat, technology.KIND)
    return sum(assimilation.counts_as(game, card).face not in idle for card in held) >= 3


leaders.unlocks_when(acidos, _owns_three)


class Foreseen(Memory, tag="nekro_acidos"):
    """The latest gain that began with the commander in play. The one that unlocks it draws no card."""

    gain: int = 0


@acidos.on(Timing.BEFORE, GainTechnology)
def foresee(game: Game, source: Source, gain: GainTechnology) -> None:
    if gain.seat == source.owner and not game.companion and not gain.replacing:
        game.memory(Foreseen).gain = gain.id


@acidos.on(Timing.AFTER, GainTechnology)
def draw_for_a_technology(game: Game, source: Source, gain: GainTechnology) -> Steps:
    if gain.seat != source.owner or game.recall(Foreseen).gain != gain.id:
        return []
    game.tell(f"{game.name(gain.seat)} uses **{acidos.name}**.")
    return action_cards.draw(gain.seat, 1)


flayesh = Rule("leaders", "unit-dsgn-flayesh")


def _specialised_planets(game: Game, use: Use) -> Prompt:
    occupied = {unit.system for unit in units.owned(game, use.seat)}
    options = [
        planets.option(game, planet, None if planet.system in occupied else "you have no unit in its system.")
        for planet in planets.by_name(game)
        if planets.view(game, planet).specialties
    ]
    nothing = "No system with your units has a planet with a technology specialty."
    return Prompt("Which planet do you devour?", options, "planet", confirm=True, nothing=nothing)


@flayesh.action(
    "UNIT.DSGN.FLAYESH: devour a planet",
    when=lambda game, use: not game.companion,
    targets=_specialised_planets,
    purges=True,
)
def polymorphic_algorithm(game: Game, use: Use) -> Steps:
    planet = game.planets[use.target]
    seen = planets.view(game, planet)
    doomed = (unit for unit in units.on(game, planet.id) if facts.is_opponent(game, use.seat, unit.owner))
    return [
        *purging.destroy(game, doomed, flayesh.name, use.seat),
        GainGoods(use.seat, seen.resources + seen.influence, planets.name(game, planet)),
        Devour(use.seat, list(seen.specialties)),
    ]


class Devour(Question, tag="polymorphic_algorithm"):
    doing = "choose a technology"
    needed = True

    colours: list[str]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = decks.card_options(each.face for each in research.deck(game, seat) if each.colour in self.colours)
        colours = listed((planets.COLOUR_NAMES[colour] for colour in dict.fromkeys(self.colours)), "or")
        text = f"Which {colours} technology do you gain? It needs no prerequisites."
        return Prompt(text, options, "technology", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.tell(f"🔬 {game.name(seat)} gains **{catalog.faces[picks[0]].name}**.")
        return [GainTechnology(seat, picks[0])]
