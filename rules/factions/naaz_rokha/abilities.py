"""Fragments and exploring: Fabrication, Black Market Forgery, Distant Suns and Pre-Fab Arcologies."""

from functools import partial

from rules.core import decks, notes, planets, relics, units
from rules.core.exploration import Explore
from rules.core.tokens import GainTokens
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps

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
