"""Action cards that give up a vote for a prediction."""

from collections.abc import Callable

from rules.core import action_cards, facts, galaxy, phases, points, tokens
from rules.core.action_cards import KIND
from rules.core.agenda import predictions
from rules.core.agenda.enacting import Enact, name_voters
from rules.core.agenda.motion import Motion
from rules.core.agenda.predictions import Reward
from rules.core.effects import commands, placing, targets
from rules.core.goods import GainGoods
from rules.core.research import ChooseResearch
from rules.core.tokens import GainTokens
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import plain


def rider(id: str, prize: str) -> Callable[[Reward], Reward]:
    card = Rule(KIND, id)

    def offer(game: Game, use: Use) -> Prompt:
        text = f"With **{card.name}** you give up your vote. Predict the outcome, and {prize}."
        return targets.named(card.name, predictions.choices(game, text))

    def aim(game: Game, use: Use) -> str:
        return f", predicting **{plain(predictions.label(game, use.target))}**"

    action_cards.played(card, Timing.AFTER, Motion, lambda game, use: True, offer, aim=aim, sealed=True)(
        predictions.declare
    )
    return predictions.pays(card)


@rider("construction-rider", "you place a space dock on a planet of yours")
def construction(game: Game, seat: Seat, enact: Enact) -> Steps:
    return [placing.on_own_planet(game, seat, "space-dock", 1, "Construction Rider")]


@rider("diplomacy-rider", "the others each put a command token in a system where you have a planet")
def diplomacy(game: Game, seat: Seat, enact: Enact) -> Steps:
    return [ChooseSanctuary(seat)]


class ChooseSanctuary(Question, tag="diplomacy_rider"):
    doing = "choose a system for Diplomacy Rider"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        mine = dict.fromkeys(planet.system for planet in facts.planets_for_abilities(game, seat))
        options = [galaxy.option(game, game.systems[id]) for id in mine if id]
        text = "**Diplomacy Rider**: in which system must every other player place a command token?"
        return Prompt(text, options, "system", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        system, others = game.systems[picks[0]], targets.opponents(game, seat)
        return [step for other in others for step in commands.mark(game, other, system, "Diplomacy Rider")]


@rider("imperial-rider", "you gain 1 point")
def imperial(game: Game, seat: Seat, enact: Enact) -> None:
    points.award(game, seat, 1, "Imperial Rider")


@rider("leadership-rider", "you gain 3 command tokens")
def leadership(game: Game, seat: Seat, enact: Enact) -> Steps:
    return [GainTokens(seat, 3)]


@rider("politics-rider", "you draw 3 action cards and become speaker")
def politics(game: Game, seat: Seat, enact: Enact) -> Steps:
    phases.give_speaker(game, seat)
    return action_cards.draw(seat, 3)


@rider("technology-rider", "you research a technology")
def technology(game: Game, seat: Seat, enact: Enact) -> Steps:
    return [ChooseResearch(seat)]


@rider("trade-rider", "you gain 5 trade goods")
def trade(game: Game, seat: Seat, enact: Enact) -> Steps:
    return [GainGoods(seat, 5, "Trade Rider")]


@rider("warfare-rider", "you add a dreadnought to one of your fleets")
def warfare(game: Game, seat: Seat, enact: Enact) -> Steps:
    return [placing.with_own_ships(game, seat, "dreadnought", 1, "Warfare Rider")]


@rider("sanction", "all who voted for it lose a fleet token")
def sanction(game: Game, seat: Seat, enact: Enact) -> Steps:
    voters, steps = name_voters(game, enact, enact.outcome), Steps()
    for voter in game.clockwise(game.speaker):
        if voter in voters and game.players[voter].fleet:
            game.tell(f"{game.name(voter)} gives up 1 fleet token (Sanction).")
            steps += tokens.take_from(game, voter, "fleet")
    return steps
