"""The Nekro's leaders."""

from dataclasses import replace

from rules.core import (
    action_cards,
    assimilation,
    decks,
    facts,
    leaders,
    planets,
    purging,
    technology,
    tokens,
    turns,
    units,
)
from rules.core.goods import GainGoods
from rules.core.technology import GainTechnology, Learn
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Phase, Picks, Seat
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import listed
from rules.factions.nekro.assimilators import ASSIMILATORS, NOTHING

malleon = Rule("leaders", "nekro-malleon")


def _customers(game: Game, use: Use) -> Prompt:
    able = (s for s in game.clockwise(use.seat) if any(tokens.sheet(game, s)) or action_cards.hand(game, s))
    text = "Who may give up an action card or a command token for 2 trade goods?"
    options = player_options(game, able)
    return Prompt(text, options, "player", suggested=[option.id for option in options[:1]])


@malleon.action(
    "Nekro Malleon: 2 trade goods for a card or token",
    menu=turns.END_OF_TURN,
    anytime=True,
    when=lambda game, use: not game.companion and game.phase is Phase.ACTION,
    barred=turns.mid_ability,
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
        options = decks.card_options(each.face for each in technology.deck(game, seat) if each.colour in self.colours)
        colours = listed((planets.COLOUR_NAMES[colour] for colour in dict.fromkeys(self.colours)), "or")
        text = f"Which {colours} technology do you gain? It needs no prerequisites."
        return Prompt(text, options, "technology", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Learn(seat, picks[0])]
