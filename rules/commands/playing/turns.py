"""Acting, answering, phases and dice."""

from rules.commands.playing.common import only_at_a_table
from rules.core import companion
from rules.core.agenda import revealing
from rules.core.turns import component_actions
from rules.engine import abilities, answers, dice, names
from rules.engine.abilities import ChooseAction
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.prompts import Prompt
from rules.engine.state import Game, Phase, Seat
from rules.engine.words import count, plain

MOST_DICE = 50


def act(game: Game, seat: Seat, action: str | None = None, menu: str = "") -> None:
    """In a full game, on the player's turn, this is anything that their turn offers."""
    turn = None if menu else answers.on_topic(game, seat, "turn")
    if turn and action and _is_anytime(game, seat, action):
        begin(game, seat, [ChooseAction(seat)], action=action)
    elif turn and action:
        prompt = answers.prompt_of(game, turn)
        known = {option.id: (option.label, *option.aliases) for option in (*prompt.options, *prompt.left_out)}
        on_the_turn = names.matches(action, known)
        answers.answer_typed(game, seat, {"turn": action} if on_the_turn else {"turn": "component", "action": action})
    elif not turn:
        nothing = "No vote is open." if menu == revealing.MENU else "You have no action that I resolve."
        begin(game, seat, [ChooseAction(seat, menu, nothing=nothing)], action=action)


def _is_anytime(game: Game, seat: Seat, typed: str) -> bool:
    """Whether that names an ability which is no action, and nothing that the turn itself offers."""
    turn = answers.on_topic(game, seat, "turn")
    offered = answers.prompt_of(game, turn) if turn else Prompt("", [])
    others = [*offered.options, *offered.left_out, *(each for each, _ in component_actions(game, seat).values())]
    free = {use.ability: (ability.label,) for ability, use in abilities.actions(game, seat) if ability.anytime}
    known = {each.id: (each.label, *each.aliases) for each in others} | free
    found = names.matches(typed, known)
    return bool(found) and all(id in free for id in found)


def answer(game: Game, seat: Seat, typed: str, prompt: int | None = None) -> None:
    """Answer in words: the prompt given, or else the player's first."""
    theirs = answers.open_to(game, seat) if prompt is None else [answers.find(game, seat, prompt)]
    if not theirs:
        raise Refused("Nothing is being asked of you.")
    answers.answer(game, seat, theirs[0].id, answers.prompt_of(game, theirs[0]).read(typed))


def next_phase(game: Game, seat: Seat, to: Phase | None = None) -> None:
    only_at_a_table(game, "the phases follow by themselves. `/todo` shows what play is waiting for.")
    if to is None and answers.on_topic(game, seat, "status"):
        return  # the status phase is not finished: its question is shown again
    begin(game, seat, companion.next_phase(seat, to))


def roll(game: Game, seat: Seat, number: int = 1, hits_on: int | None = None, reason: str | None = None) -> None:
    if not 1 <= number <= MOST_DICE:
        raise Refused(f"Roll from 1 to {MOST_DICE} dice.")
    results = [dice.roll(game, "a die roll") for _ in range(number)]
    shown = ", ".join(f"**{result}**" if result >= (hits_on or 0) else str(result) for result in results)
    hits = f": {count(sum(result >= hits_on for result in results), 'hit')} on {hits_on}" if hits_on else ""
    game.tell(f"🎲 {game.name(seat)} rolls {shown}{f' ({plain(reason)})' if reason else ''}{hits}.")
