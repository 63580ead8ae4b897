"""Action cards whose action brings a technology."""

from rules.core import action_cards, adjacency, decks, research, technology
from rules.core.action_cards import KIND
from rules.core.effects import wealth
from rules.core.goods import GOODS, Payment, Spend
from rules.core.research import ChooseResearch
from rules.core.technology import Learn
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.prompts import Prompt
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps

focused = Rule(KIND, "focused-research")
GRANT = 4


def _cannot_focus(game: Game, use: Use) -> str | None:
    return wealth.lacks_goods(game, use.seat, GRANT) or (
        None if research.is_possible(game, use.seat, 0) else "There is nothing that you can research."
    )


@action_cards.action(focused, useless=_cannot_focus)
def focus(game: Game, use: Use) -> Steps:
    if _cannot_focus(game, use):
        return []
    return [Payment(use.seat, [GOODS] * GRANT, focused.name), ChooseResearch(use.seat)]


def _returnable(game: Game, use: Use) -> Prompt:
    options = decks.card_options(
        each.face for each in technology.owned(game, use.seat) if not (each.faction or each.unit)
    )
    text = "Which technology do you give up? It will not count as a prerequisite for the one that you research."
    nothing = "You own no technology but unit upgrades and faction technologies."
    return Prompt(text, options, "target", confirm=True, nothing=nothing)


@action_cards.action(
    Rule(KIND, "divert-funding"),
    _returnable,
    aim=lambda game, use: f" to give up **{cards.entry_of(use.target).name}**",
)
def divert(game: Game, use: Use) -> Steps:
    card = cards.own_copy(use.target, use.seat)
    return [cards.Lose(use.seat, card), ChooseResearch(use.seat, given_up=use.target)] if card in game.cards else []


plagiarize = Rule(KIND, "plagiarize")
BRIBE = 5


def _copiable(game: Game, use: Use) -> Prompt:
    theirs = {each.face for seat in adjacency.neighbours(game, use.seat) for each in technology.owned(game, seat)}
    faces = (each.face for each in technology.deck(game, use.seat) if each.face in theirs and not each.faction)
    text = f"Which of your neighbours' technologies do you gain, for {BRIBE} influence?"
    nothing = "No neighbour owns a non-faction technology that you could gain."
    return Prompt(text, decks.card_options(faces), "target", confirm=True, nothing=nothing)


@action_cards.action(
    plagiarize,
    _copiable,
    aim=lambda game, use: f" to copy **{cards.entry_of(use.target).name}**",
    useless=lambda game, use: wealth.lacks(game, use.seat, BRIBE, "influence"),
)
def copy(game: Game, use: Use) -> Steps:
    if _copiable(game, use).objection(use.picks):
        return []
    return [Spend(use.seat, BRIBE, "influence", plagiarize.name, [Learn(use.seat, use.target)])]
