"""The Naaz-Rokha's leaders."""

from rules import catalog
from rules.core import control, decks, facts, leaders, planets, relics, strategy, tokens, turns, units
from rules.core.control import GainControl
from rules.core.exploration import OFFERED_BY, AsksToExplore, ChooseTrait
from rules.core.strategy import STRATEGIES
from rules.core.turns import TurnOver, is_ending_turn
from rules.engine import hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Planet, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed
from rules.factions.naaz_rokha.abilities import MECH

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


class Survey(AsksToExplore, tag="garv_and_gunn"):
    doing = "explore a planet"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [planets.option(game, planet) for planet in _explorable(game, seat)]
        exits = [Option("none", "Explore nothing", aliases=("none", "no"))] * bool(options)
        text = f"**{garv_and_gunn.name}**: which planet do you explore?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == ["none"] else [ChooseTrait(seat, picks[0])]


dart_and_tai = Rule("leaders", "dart-and-tai")
OFFERED_BY.add(dart_and_tai.face)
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
