"""Nanomachines and Data Skimmer."""

from collections.abc import Iterator

from rules.core import action_cards, decks, facts, notices, technology, units
from rules.core.action_cards import Discarded, KeepToHandLimit
from rules.core.effects import placing, targets
from rules.core.elimination import Elimination
from rules.core.turns import Pass
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Card, CardId, Game, Phase, Picks, Seat, Zone
from rules.engine.steps import Question, Steps
from rules.engine.words import listed

nanomachines = Rule(technology.KIND, "nanomachines")


def _has_a_board(game: Game, use: Use) -> bool:
    return not game.companion


def _pds(game: Game, use: Use) -> placing.Deploy:
    return placing.on_own_planet(game, use.seat, "pds", 1, nanomachines.name)


@nanomachines.action(
    f"{nanomachines.name}: place a PDS",
    "build",
    when=_has_a_board,
    barred=lambda game, use: None if _pds(game, use).prompt(game, use.seat).options else "You can place no PDS.",
    exhausts=nanomachines.face,
)
def build(game: Game, use: Use) -> Steps:
    return [_pds(game, use)]


@nanomachines.action(f"{nanomachines.name}: repair your units", "repair", when=_has_a_board, exhausts=nanomachines.face)
def repair(game: Game, use: Use) -> None:
    damaged = [unit for unit in units.owned(game, use.seat) if unit.damaged]
    for unit in damaged:
        unit.damaged = False
    game.tell(f"{game.name(use.seat)} repairs {units.describe(damaged)}.")


@nanomachines.action(
    f"{nanomachines.name}: exchange an action card",
    "cycle",
    when=_has_a_board,
    targets=targets.own_action_card,
    exhausts=nanomachines.face,
)
def cycle(game: Game, use: Use) -> Steps:
    held = any(card.id == use.target for card in action_cards.hand(game, use.seat))
    return [action_cards.Discard(use.seat, [use.target]), *action_cards.draw(use.seat, 1)] if held else []


skimmer = Rule("breakthroughs", "data-skimmer")


def _skimmed(game: Game) -> list[Card]:
    return [card for card in cards.within(game, action_cards.KIND, Zone.LAID) if card.at == skimmer.face]


@skimmer.modifies(action_cards.CAUGHT_BY, Layer.SET)
def skim(game: Game, source: Source, seat: Seat) -> str | None:
    owner = source.owner
    if owner is None or game.companion or game.phase is not Phase.ACTION or game.players[owner].passed:
        return None
    return skimmer.face if facts.is_opponent(game, owner, seat) else None


@notices.shows(skimmer)
def list_the_catch(game: Game) -> Iterator[str]:
    if caught := _skimmed(game):
        yield f"On {skimmer.name}: {listed(card.name for card in caught)}"


@skimmer.on(Timing.AFTER, Pass)
def sift(game: Game, source: Source, passing: Pass) -> Steps:
    return [Sift(passing.seat)] if passing.seat == source.owner else []


def _discard_the_rest(game: Game) -> list[CardId]:
    return [cards.put(game, card.id, Zone.DISCARD).id for card in _skimmed(game)]


@skimmer.on(Timing.WHEN, Elimination)
def let_them_go(game: Game, source: Source, out: Elimination) -> None:
    if out.seat == source.owner:
        _discard_the_rest(game)


class Sift(Question, tag="data_skimmer"):
    doing = "take an action card"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = decks.card_options(card.id for card in _skimmed(game))
        text = f"**{skimmer.name}**: which action card do you take? The rest are discarded."
        return Prompt(text, options, "card", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        card = cards.put(game, picks[0], Zone.HAND, seat)
        rest = _discard_the_rest(game)
        game.tell(
            f"{game.name(seat)} takes **{card.name}** from {skimmer.name}{', and discards the rest' * bool(rest)}."
        )
        return [*[Discarded(seat, rest)] * bool(rest), KeepToHandLimit(seat)]
