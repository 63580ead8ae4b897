"""Playing a faction's promissory note from a hand. There is one copy, so its face is its id."""

from collections.abc import Callable

from rules.core import facts, notes, turns, units
from rules.core.strategy import StrategicAction
from rules.core.tactical.joint import Activation
from rules.engine import cards, frames
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Effect, Rule
from rules.engine.state import Game, Seat, Zone
from rules.engine.words import blockquote


def lender(game: Game, rule: Rule) -> Seat:
    """Whose note it is. Only for one that is in the game."""
    owner = notes.owner_of(game, rule.face)
    assert owner is not None
    return owner


def could_play(game: Game, rule: Rule, seat: Seat) -> bool:
    """By public facts. Neither its owner nor their ally can resolve a note."""
    owner = notes.owner_of(game, rule.face)
    return owner is not None and facts.is_opponent(game, seat, owner) and notes.could_hold(game, seat, rule.face)


def can_lay(game: Game, rule: Rule, seat: Seat) -> bool:
    """Whether the player really holds it, and may play it. That is no public fact."""
    return notes.in_hand(game, seat, rule.face) and could_play(game, rule, seat)


def is_turn_starting(game: Game) -> bool:
    """The start of a turn lasts until its first action, so a note that is bought then can still be played."""
    turn = frames.find(game, turns.FRAME)
    if turn is None or game.acted or not turns.is_a_turn(game):
        return False
    done = turn.records.values()
    return not any(isinstance(r, (Activation, StrategicAction)) or (isinstance(r, Use) and r.is_action) for r in done)


def offer(rule: Rule, options: list[Option]) -> Prompt:
    return Prompt(f"You hold **{rule.name}**.{blockquote(cards.entry_of(rule.face).summary)}", options)


def reaction(
    rule: Rule,
    timing: Timing,
    kind: type[Record],
    when: Callable[[Game, Use], bool],
    targets: Callable[[Game, Use], Prompt] | None = None,
    *,
    sealed: bool = False,
) -> Callable[[Effect], Effect]:
    """`when` may read public facts only."""
    label = f"Play {rule.name}"
    return rule.reaction(
        timing,
        kind,
        label,
        when=lambda game, use: could_play(game, rule, use.seat) and when(game, use),
        targets=targets or (lambda game, use: offer(rule, [Option("", label)])),
        says=lambda game, use: f"plays **{rule.name}**.",
        could_hold=lambda game, seat: could_play(game, rule, seat),
        hidden=True,
        sealed=sealed,
    )


def at_start_of_turn(rule: Rule, when: Callable[[Game, Use], bool]) -> Callable[[Effect], Effect]:
    """It is offered as a turn begins, and is an action at any time while `when` holds: see `is_turn_starting`."""

    def register(effect: Effect) -> Effect:
        return rule.action(
            f"Play {rule.name}",
            anytime=True,
            when=lambda game, use: could_play(game, rule, use.seat) and when(game, use),
            says=lambda game, use: f"plays **{rule.name}**.",
        )(reaction(rule, Timing.AFTER, turns.BeginTurn, when)(effect))

    return register


def give_back(game: Game, rule: Rule) -> None:
    notes.send_home(game, game.cards[rule.face])
    game.tell(f"**{rule.name}** returns to {game.name(lender(game, rule))}.")


def take_strategy_token(game: Game, rule: Rule) -> None:
    """The token is removed and not spent, so nothing can stand in for it."""
    seat = lender(game, rule)
    if game.players[seat].strategy:
        game.players[seat].strategy -= 1
        game.tell(f"{game.name(seat)} loses a strategy token, and has {game.players[seat].strategy}.")


def laid_as_an_action(rule: Rule) -> None:
    """An action puts the note face up. It returns when its holder activates a system that has its owner's units."""

    def in_hand(game: Game, use: Use) -> bool:
        return can_lay(game, rule, use.seat)

    @rule.action(f"Play {rule.name}", when=in_hand, says=lambda game, use: f"lays **{rule.name}** face up.")
    def lay(game: Game, use: Use) -> None:
        cards.put(game, rule.face, Zone.PLAY, use.seat)

    @rule.on(Timing.AFTER, Activation)
    def go_home(game: Game, source: Source, activation: Activation) -> None:
        owner = notes.owner_of(game, rule.face)
        if source.owner == activation.seat and owner is not None and units.at(game, activation.system, owner):
            give_back(game, rule)
