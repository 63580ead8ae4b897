"""The Naaz-Rokha Alliance."""

from dataclasses import replace
from functools import partial

from rules import catalog
from rules.core import (
    control,
    decks,
    facts,
    leaders,
    notes,
    planets,
    relics,
    strategy,
    tokens,
    turns,
    unit_options,
    units,
)
from rules.core.control import GainControl
from rules.core.exploration import ChooseTrait, Explore
from rules.core.refits import CombatRefit
from rules.core.strategy import STRATEGIES
from rules.core.tactical import combat
from rules.core.tactical.combat import BeginRound, Combat
from rules.core.tactical.volleys import DICE_EACH, ROLL_BONUS, SIDELINED, Roller
from rules.core.tokens import GainTokens
from rules.core.turns import TurnOver, is_ending_turn
from rules.core.units import WITHHELD, Fate, Loss, Stock
from rules.engine import cards, frames, hooks, runner
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Planet, Seat, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed

FACTION = "naaz-rokha-alliance"
MECH = "mech"


def _two_fragments(face: str, game: Game, use: Use) -> Prompt:
    return relics.payment_prompt(game, use, 2, matching=relics.MUST_MATCH(game, face))


fabrication = Rule("abilities", "fabrication")
# A player who has not told the bot their faction might be Naaz-Rokha.
fabrication.assumed(
    lambda game, seat: "pok" in game.sets and game.players[seat].faction is None and game.playing(FACTION) is None
)
fabrication.action(
    "Fabrication (Naaz-Rokha): 2 fragments",
    "relic",
    menu=relics.MENU,
    targets=partial(_two_fragments, fabrication.face),
    says=lambda game, use: f"purges {relics.paid(use)}, with Fabrication.",
    holds=decks.RELICS.name,
)(relics.buy_relic)


@fabrication.action(
    "Fabrication (Naaz-Rokha): 1 fragment for a command token",
    "token",
    targets=lambda game, use: relics.payment_prompt(game, use, 1),
    says=lambda game, use: f"purges {relics.paid(use)}, with Fabrication, for 1 command token.",
)
def make_a_token(game: Game, use: Use) -> Steps:
    relics.purge_fragments(game, use)
    return [] if game.companion else [GainTokens(use.seat, 1)]


forgery = Rule("promissory-notes", "black-market-forgery")


@forgery.assumed
def may_hold_the_note(game: Game, seat: Seat) -> bool:
    """Nobody can play their own note, and a player whose faction is not known might be its owner."""
    owner = game.playing(FACTION)
    unknown = any(game.players[other].faction is None for other in game.seating if other != seat)
    return owner != seat and (owner is not None or (unknown and "pok" in game.sets))


def _forgeable(game: Game, use: Use) -> Prompt:
    prompt = _two_fragments(forgery.face, game, use)
    if game.companion:
        prompt.text, prompt.confirm = f"You need the Black Market Forgery note in hand. {prompt.text}", True
    return prompt


@forgery.action(
    "Black Market Forgery (note): 2 fragments",
    menu=relics.MENU,
    when=lambda game, use: game.playing(FACTION) != use.seat,
    targets=_forgeable,
    says=lambda game, use: f"plays Black Market Forgery, purging {relics.paid(use)}. The note returns to Naaz-Rokha.",
    holds=decks.RELICS.name,
)
def forge(game: Game, use: Use) -> Steps:
    if game.companion:
        cards.to_deck(game, forgery.face)
    else:
        notes.send_home(game, game.cards[forgery.face])
    return relics.buy_relic(game, use)


suns = Rule("abilities", "distant-suns")


@suns.on(Timing.WHEN, Explore)
def draw_one_more(game: Game, source: Source, explore: Explore) -> Steps:
    if explore.seat != source.owner or not explore.planet or explore.named:
        return []
    if game.companion:
        keeper = decks.settle_keeper(game, explore.seat, decks.EXPLORATION[explore.deck])
        return [*keeper, AskForMech(explore.seat, explore.id)]
    explore.draws += any(unit.model == MECH for unit in units.on(game, explore.planet, explore.seat))
    return []


class AskForMech(Question, tag="distant_suns"):
    """A table that keeps the deck draws both cards itself, and names the one that is resolved."""

    doing = "explore"

    explore: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        is_bots = decks.EXPLORATION[Explore.of(game, self.explore).deck].is_bots(game)
        options = [Option("yes", "Yes, draw 2"), Option("no", "No, draw 1")] * is_bots
        return Prompt(f"**{suns.name}**: is a mech of yours on that planet?", options, "mech", suggested=["no"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        Explore.of(game, self.explore).draws += picks == ["yes"]
        return []


arcologies = Rule("technologies", "pre-fab-arcologies")


@arcologies.on(Timing.AFTER, Explore)
def ready_the_planet(game: Game, source: Source, explore: Explore) -> None:
    planet = game.planets.get(explore.planet or "")
    if explore.seat == source.owner and planet and planet.exhausted:
        planet.exhausted = False
        game.tell(f"{game.name(explore.seat)} readies {planets.name(game, planet)}, with **{arcologies.name}**.")


supercharge = Rule("technologies", "supercharge")
charged = Rule(hooks.CORE, "supercharged", name=supercharge.name)


@supercharge.reaction(
    Timing.AFTER,
    BeginRound,
    "Supercharge: +1 this round",
    when=lambda game, use: bool(Combat.of(game, BeginRound.of(game, use.trigger).combat).own(game, use.seat)),
    exhausts=supercharge.face,
)
def charge(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(charged.face, use.seat, combat.ROUND))


@charged.modifies(ROLL_BONUS, Layer.ADD)
def one_better(game: Game, source: Source, roller: Roller) -> int | None:
    return 1 if roller.seat == source.owner and roller.kind.is_combat else None


visz_el_vir = Rule("units", "visz-el-vir")


@visz_el_vir.modifies(DICE_EACH, Layer.ADD)
def another_die_for_each_mech(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or roller.model != MECH or not roller.kind.is_combat:
        return None
    return 1 if any(ship.system == roller.system for ship in units.owned(game, roller.seat, "flagship")) else None


eidolon = Rule("units", "eidolon")
z_grav = CombatRefit(Rule("units", "z-grav-eidolon"), lambda card: catalog.units["z-grav-eidolon"])


@eidolon.on(Timing.WHEN, Combat)
def take_flight(game: Game, source: Source, fight: Combat) -> None:
    if source.owner is None or fight.planet or source.owner not in fight.seats:
        return
    if afloat := [u for u in units.at(game, fight.system, source.owner) if u.model == MECH and not u.planet]:
        z_grav.begin(game, source.owner, afloat)
        game.tell(f"{game.name(source.owner)} turns {units.describe(afloat)} to the **Z-Grav Eidolon** side.")


synergy = Rule("breakthroughs", "absolute-synergy")
maximum = Rule("units", "eidolon-maximum")
MAXIMUM = catalog.units["eidolon-maximum"]
units.REFITS[maximum.face] = lambda game, unit, card: MAXIMUM


def _candidates(game: Game, use: Use) -> list[Unit]:
    """The mechs that could be the one to stay. As a combat starts, it must be one that takes part."""
    mechs = units.owned(game, use.seat, MECH)
    if len(mechs) != MAXIMUM.pieces or len({mech.system for mech in mechs}) > 1:
        return []
    if not use.trigger:
        return [] if frames.find(game, combat.FRAME) else mechs
    fight = Combat.of(game, use.trigger)
    there = [mech for mech in mechs if mech.system == fight.system and fight.planet in (None, mech.planet)]
    return there if use.seat in fight.seats else []


def _who_stays(game: Game, use: Use) -> Prompt:
    options = unit_options.options(game, units.grouped(_candidates(game, use)), placed=True)
    text = f"**{synergy.name}**: return 3 mechs, and which becomes the {maximum.name}?"
    return Prompt(text, [replace(option, most=1) for option in options], "mech")


def _may_combine(game: Game, use: Use) -> bool:
    return bool(_candidates(game, use))


COMBINE = "Combine 4 mechs into the Eidolon Maximum"


@synergy.action(COMBINE, menu=turns.END_OF_TURN, anytime=True, when=_may_combine, targets=_who_stays)
@synergy.reaction(Timing.BEFORE, Combat, COMBINE, when=_may_combine, targets=_who_stays)
def combine(game: Game, use: Use) -> Steps:
    mechs = units.owned(game, use.seat, MECH)
    kept = units.grouped(mechs)[use.target][0]
    kept.refit, game.players[use.seat].unit_cards[MECH] = maximum.face, MAXIMUM.id
    game.tell(
        f"{game.name(use.seat)} returns 3 mechs, and has the **{maximum.name}** {unit_options.where(game, kept)}."
    )
    return [Loss([mech for mech in mechs if mech is not kept], Fate.REMOVED, synergy.name)]


@synergy.modifies(WITHHELD, Layer.ADD)
def no_other_mech(game: Game, source: Source, stock: Stock) -> int | None:
    """It hangs on the breakthrough, so that it holds even while the unit's text is blank."""
    combined = stock == (source.owner, MECH) and game.players[stock.seat].unit_cards.get(MECH) == MAXIMUM.id
    return MAXIMUM.pieces - 1 if combined else None


@maximum.modifies(SIDELINED, Layer.ADD)
def immune_to_unit_abilities(game: Game, source: Source, roller: Roller) -> tuple[str, ...] | None:
    return (MECH,) if roller.seat == source.owner and not roller.kind.is_combat else None


@maximum.on(Timing.WHEN, BeginRound)
def repair_itself(game: Game, source: Source, begun: BeginRound) -> None:
    for unit in Combat.of(game, begun.combat).own(game, source.owner) if source.owner is not None else ():
        if unit.refit == maximum.face and unit.damaged:
            unit.damaged = False
            game.tell(f"The **{maximum.name}** is repaired.")


def _turn_the_card_back(game: Game) -> None:
    """However the unit left the board, by an edit too. One that another card refitted for a while is restored."""
    for seat in [seat for seat, player in game.players.items() if player.unit_cards.get(MECH) == MAXIMUM.id]:
        mechs = units.owned(game, seat, MECH)
        if not mechs:
            del game.players[seat].unit_cards[MECH]
            game.tell(f"The {maximum.name} is gone, so {game.name(seat)} turns **{synergy.name}** face up again.")
        elif len(mechs) == 1:
            mechs[0].refit = mechs[0].refit or maximum.face


runner.CHECKS.append(_turn_the_card_back)

garv_and_gunn = Rule("leaders", "garv-and-gunn")
promised = Rule(hooks.CORE, "garv-and-gunn-promise", name=garv_and_gunn.name)
KEPT = "kept"  # the target of a promise that was kept at once


def _explorable(game: Game, seat: Seat) -> list[Planet]:
    return [planet for planet in facts.planets_for_abilities(game, seat) if control.is_explorable(game, planet)]


def _may_survey(game: Game, use: Use) -> bool:
    """A turn ends once, so readying the agent does not let it work again."""
    seat = None if game.companion else game.active
    return seat is not None and not hooks.has(game, seat, promised.face) and bool(_explorable(game, seat))


@garv_and_gunn.action(
    "Garv and Gunn: explore a planet as this turn ends",
    menu=turns.END_OF_TURN,
    anytime=True,
    when=_may_survey,
    exhausts=garv_and_gunn.face,
)
def send_surveyors(game: Game, use: Use) -> Steps:
    """Used earlier in a turn, it waits for the end, so that no turn has to wait for the agent's holder."""
    assert game.active is not None
    at_once = is_ending_turn(game, game.active)
    game.lasting.append(Lasting(promised.face, game.active, turns.FRAME, KEPT if at_once else ""))
    if at_once:
        return [Survey(game.active)]
    game.tell(f"{game.name(game.active)} may explore one of their planets when their turn ends.")
    return []


@promised.on(Timing.AFTER, TurnOver)
def survey_as_promised(game: Game, source: Source, over: TurnOver) -> Steps:
    return [] if source.target == KEPT else [Survey(over.seat)]


class Survey(Question, tag="garv_and_gunn"):
    doing = "explore a planet"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [planets.option(game, planet) for planet in _explorable(game, seat)]
        exits = [Option("none", "Explore nothing", aliases=("none", "no"))] * bool(options)
        text = f"**{garv_and_gunn.name}**: which planet do you explore?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == ["none"] else [ChooseTrait(seat, picks[0])]


dart_and_tai = Rule("leaders", "dart-and-tai")
leaders.unlocks_when(dart_and_tai, lambda game, seat: len({u.system for u in units.owned(game, seat, MECH)}) >= 3)


def _was_anothers(game: Game, use: Use) -> bool:
    gain = GainControl.of(game, use.trigger)
    if game.companion or gain.seat != use.seat or gain.previous is None or gain.planet not in game.planets:
        return False
    return facts.is_opponent(game, gain.seat, gain.previous) and control.is_explorable(game, game.planets[gain.planet])


def _the_conquest(game: Game, use: Use) -> Prompt:
    planet = game.planets[GainControl.of(game, use.trigger).planet]
    option = Option(planet.id, f"Explore {planets.name(game, planet)}", aliases=("yes", "explore"))
    return Prompt(f"**{dart_and_tai.name}** lets you explore the planet that you took.", [option])


@dart_and_tai.reaction(Timing.AFTER, GainControl, "Explore it", when=_was_anothers, targets=_the_conquest)
def explore_the_conquest(game: Game, use: Use) -> Steps:
    return [ChooseTrait(use.seat, use.target)]


hesh_and_prit = Rule("leaders", "hesh-and-prit")
SECONDARIES = 2


@hesh_and_prit.action(
    "Hesh and Prit: a relic and 2 secondary abilities",
    when=lambda game, use: not game.companion,
    purges=True,
    holds=decks.RELICS.name,
)
def perfect_synthesis(game: Game, use: Use) -> Steps:
    return [*relics.gain(game, use.seat), ChooseSecondaries(use.seat)]


class ChooseSecondaries(Question, tag="perfect_synthesis"):
    """Both are chosen before either is resolved. One that is out of reach now may be paid for by the first."""

    doing = "choose secondary abilities"

    chosen: list[str] = []

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = []
        for card in strategy.in_game(game):
            why_not = "it is exhausted." if card.face in game.cards and game.cards[card.face].exhausted else None
            why_not = "you have chosen it already." if card.face in self.chosen else why_not
            names = (card.name, str(card.initiative))
            options.append(Option(card.face, strategy.title(card.face), card.secondary, aliases=names, why_not=why_not))
        text = f"Whose secondary ability do you resolve {'second' if self.chosen else 'first'}?"
        return Prompt(text, options, "secondary", exits=[Option("none", "No more" if self.chosen else "None")])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        self.chosen = [*self.chosen, *(pick for pick in picks if pick != "none")]
        return self.skip(game) if picks == ["none"] or len(self.chosen) == SECONDARIES else [self]

    def skip(self, game: Game) -> Steps:
        if names := listed(f"**{catalog.faces[face].name}**" for face in self.chosen):
            game.tell(f"{game.name(self.seat)} chooses {names}.")
        return [Synthesis(self.seat, face) for face in self.chosen]


class Synthesis(Record, tag="synthesised_secondary"):
    seat: Seat
    card: str
    resolved: bool = False

    def apply(self, game: Game) -> Steps:
        card = STRATEGIES[self.card]
        lacks = "" if card.can_follow(game, self.seat) else card.lacks
        if lacks:
            game.tell(f"{game.name(self.seat)} cannot resolve {catalog.faces[self.card].name}: {lacks}.")
            return []
        return [*card.secondary(game, self.seat, [PayFromReinforcements(self.seat, self.id)]), Conclude(self.id)]


class PayFromReinforcements(Step, tag="pay_from_reinforcements"):
    """A token that is spent goes back to the reinforcements, so only a player with none there gives one up."""

    seat: Seat
    synthesis: int

    def run(self, game: Game) -> Steps:
        synthesis = Synthesis.of(game, self.synthesis)
        synthesis.resolved = True
        free = tokens.reinforcements(game, self.seat) or not STRATEGIES[synthesis.card].costs_token
        return [] if free else [tokens.PayFromSheet(self.seat)]


class Conclude(Step, tag="conclude_synthesis"):
    synthesis: int

    def run(self, game: Game) -> Steps:
        synthesis = Synthesis.of(game, self.synthesis)
        return [strategy.Resolved(synthesis.seat, synthesis.card)] if synthesis.resolved else []
