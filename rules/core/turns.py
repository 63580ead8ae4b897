"""The action phase: one action a turn, in initiative order, until everyone has passed."""

from rules.catalog.schema import Leader
from rules.core import strategy
from rules.core.elimination import Eliminations
from rules.core.strategy import StrategicAction
from rules.core.tactical.action import ChooseSystem
from rules.core.tactical.joint import Activation
from rules.engine import abilities, frames, order
from rules.engine.abilities import ABILITIES, Use
from rules.engine.frames import Enter, Frame
from rules.engine.hooks import Source, Value
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat, SystemId, Track
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import Reactions, Window
from rules.engine.words import count, listed

FRAME = "turn"
# The menus of abilities that are used then.
START_OF_TURN, AFTER_ACTION, END_OF_TURN = "start-of-turn", "after-action", "end-of-turn"
NO_MORE = Option("nothing", "Take no further action", aliases=("none", "nothing"))

WARNINGS: Value[Seat, tuple[str, ...]] = Value(lambda game, seat: ())  # for a player who is choosing their action

rule = Rule.always("turns", "Turns")


class Turns(Memory, tag="turns"):
    closing: bool = False  # the turn has come to its end, so the moment after its action is gone
    skips: int = 0
    interludes: list[Seat] = []  # who performs an action before the next turn


class NextTurn(Step, tag="next_turn"):
    """`had` are those who have had a turn in this lap of the initiative order."""

    had: list[Seat] = []

    def whose(self, game: Game) -> Seat | None:
        playing = [seat for seat in order.initiative(game) if not game.players[seat].passed]
        return next((seat for seat in playing if seat not in self.had), playing[0] if playing else None)

    def run(self, game: Game) -> Steps:
        game.active, game.acted = None, False
        due = game.recall(Turns)
        due.closing = False
        if due.interludes:
            game.active = actor = due.interludes.pop(0)
            return [Enter(FRAME, [AnotherAction(actor), EndTurn(actor)]), self]
        if (seat := self.whose(game)) is None:
            due.skips = 0
            return []
        following = NextTurn([seat] if seat in self.had else [*self.had, seat])
        if due.skips:
            due.skips -= 1
            game.tell(f"⏭️ The turn of {game.name(seat)} is skipped.")
            return [following]
        game.active = seat
        turn = Enter(FRAME, [BeginTurn(seat), TakeTurn(seat), Eliminations(), EndTurn(seat), TurnOver(seat)])
        return [turn, following]


def up_next(game: Game) -> Seat:
    """Whose turn follows this one. Somebody must have yet to pass."""
    seat = next(step for step in _round(game).steps if isinstance(step, NextTurn)).whose(game)
    assert seat is not None
    return seat


class BeginTurn(Record, tag="begin_turn"):
    seat: Seat

    def describe(self, game: Game) -> str:
        return f"The turn of {game.name(self.seat)} is starting."

    def apply(self, game: Game) -> Steps:
        game.recall(Turns).closing = False
        return []


def current_id(game: Game) -> int:
    """Tells this turn from any other, for what may be done once in each. Between turns it is 0."""
    frame = frames.find(game, FRAME)
    return frame.id if frame else 0


def is_a_turn(game: Game) -> bool:
    """An action that is performed between turns, or in another player's, does not make it the active player's turn."""
    turn = frames.find(game, FRAME)
    return turn is not None and any(
        isinstance(each, BeginTurn) and each.seat == game.active for each in turn.records.values()
    )


class CutShort(Step, tag="cut_turn_short"):
    """An effect ends the turn: no further action follows. Whoever calls it stops the action itself."""

    def run(self, game: Game) -> Steps:
        game.acted, game.memory(Turns).closing = True, is_a_turn(game)
        return []


class TurnOver(Record, tag="turn_over"):
    cleans_up = True

    seat: Seat
    system: SystemId | None = None  # the last that they activated in it

    def describe(self, game: Game) -> str:
        return f"The turn of {game.name(self.seat)} is ending."

    def apply(self, game: Game) -> Steps:
        activated = frames.recorded(frames.innermost(game), Activation)
        self.system = next((each.system for each in reversed(list(activated))), None)
        return []


def component_actions(game: Game, seat: Seat) -> dict[str, tuple[Option, Use]]:
    return {
        use.ability: (abilities.option(game, use), use) for _, use in abilities.actions(game, seat) if use.is_action
    }


def _warnings(game: Game, seat: Seat) -> str:
    return "".join(f"\n⚠️ {warning}" for warning in WARNINGS(game, seat))


class TakeTurn(Question, tag="take_turn"):
    """It stays until the action is taken, so that one which is cancelled or abandoned is not lost."""

    doing = "take their turn"

    def run(self, game: Game) -> Steps | None:
        return [] if game.acted or self.seat not in game.seating else None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        player, held = game.players[seat], strategy.held(game, seat)
        unused = listed(card.name for card in held if not card.exhausted)
        options = [
            Option(
                "tactical",
                "Tactical action",
                aliases=("activate", "move"),
                why_not=None if player.tactic else "your tactic pool is empty.",
            ),
            *(Option(card.face, card.name, why_not="you have used it." if card.exhausted else None) for card in held),
            Option("component", "Component action", aliases=("card",)),
            Option("pass", "Pass", why_not=f"you must use {unused} first." if unused else None),
        ]
        text = f"**Your turn.** You have {count(player.tactic, 'tactic token')}.{_warnings(game, seat)}"
        return Prompt(text, options, "turn", exits=abilities.asides(game, seat, START_OF_TURN), confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if aside := abilities.step_aside(game, seat, START_OF_TURN, picks):
            return [*aside, self]
        steps: dict[str, Step] = {
            "tactical": ChooseSystem(seat),
            "component": ChooseComponent(seat),
            "pass": Pass(seat),
        }
        return [steps.get(picks[0]) or StrategicAction(seat, picks[0]), self]

    def skip(self, game: Game) -> Steps:
        """The player passes, and forfeits any strategy card that they have not used."""
        return [Pass(self.seat)]


class ChooseComponent(Question, tag="choose_component"):
    doing = "take their turn"

    def run(self, game: Game) -> Steps | None:
        return [] if game.acted else None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [option for option, _ in component_actions(game, seat).values()]
        legal = any(not option.why_not for option in options)
        text = "Which component action do you take?" if legal else "You have no component action that you can take."
        return Prompt(text, options, "action", exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == [BACK.id] else abilities.start(component_actions(game, seat)[picks[0]][1])


class Pass(Record, tag="pass"):
    seat: Seat

    def apply(self, game: Game) -> Steps:
        game.players[self.seat].passed = game.acted = game.memory(Turns).closing = True
        game.tell(f"⏭️ {game.name(self.seat)} passes.")
        return []


class EndTurn(Question, tag="end_turn"):
    """The last chance to trade, or to play a card. One who has passed is asked only if there is more."""

    doing = "end their turn"

    def _uses(self, game: Game) -> list[Use]:
        menus = (AFTER_ACTION, END_OF_TURN) if is_a_turn(game) else (AFTER_ACTION,)
        return [use for menu in menus for _, use in abilities.actions(game, self.seat, menu)]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option("end", "End turn", aliases=("end", "done")),
            *(abilities.option(game, use) for use in self._uses(game)),
        ]
        text = "Anything else? You can still `/trade`, or `/play` a card."
        just_passed = game.players[seat].passed and game.recall(Turns).closing
        return Prompt(text, options, "end", suggested=["end"], confirm=not just_passed)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["end"]:
            return []
        use = next(use for use in self._uses(game) if use.ability == picks[0])
        return [*abilities.start(use), self]


def _round(game: Game) -> Track:
    return next(track for track in game.tracks if track.main)


def _action_is_over(game: Game, seat: Seat) -> bool:
    """Whether the player's action is over, and nothing else is half done. `/act` can ask at any moment."""
    if game.companion or game.active != seat or not game.acted:
        return False
    track = _round(game)
    if track is not game.move.track:
        return isinstance(track.steps[-1], EndTurn)
    return not any(isinstance(step, TakeTurn) for step in track.steps)


def _is_resolving(steps: Steps) -> bool:
    """Whether an ability is half done. A pause for reactions or for followers comes between two abilities."""
    if any(isinstance(step, Frame) and step.kind in ("action", "exploration") for step in steps):
        return True
    if any(isinstance(step, strategy.OfferSecondary | strategy.NoteDeclined) for step in steps):
        return True  # these come after a primary and a secondary ability
    beneath = steps[: -2 if steps and isinstance(steps[-1], Reactions) else -1]
    return any(isinstance(step, Window) and step.fired for step in beneath)


def mid_ability(game: Game, use: Use) -> str | None:
    """Bars what may be used at any time in the action phase from cutting into another ability."""
    busy = any(_is_resolving(list(track.steps)) for track in game.tracks if track is not game.move.track)
    return "That must wait until the card or ability in progress is resolved." if busy else None


def is_ending_turn(game: Game, seat: Seat) -> bool:
    return _action_is_over(game, seat) and is_a_turn(game)


def has_just_acted(game: Game, seat: Seat) -> bool:
    """Whether it is the moment after the player's action, at which a card may give them another."""
    return _action_is_over(game, seat) and not game.recall(Turns).closing


@rule.on(Timing.AFTER, Use)
def come_to_the_end(game: Game, source: Source, use: Use) -> None:
    """Agents are listed at the end of a turn for convenience, and are not bound to it."""
    if ABILITIES[use.ability].menu == END_OF_TURN and use.kind != Leader.kind and is_ending_turn(game, use.seat):
        game.memory(Turns).closing = True


def grant_action(game: Game, seat: Seat) -> None:
    """Put one more action before the end of this turn. It is part of the round, even if granted from beside it."""
    track = _round(game)
    end = max(place for place, step in enumerate(track.steps) if isinstance(step, EndTurn) and step.seat == seat)
    track.steps.insert(end + 1, AnotherAction(seat))
    track.serial = 0


def follow_action(game: Game, steps: Steps) -> None:
    """Put steps straight after the action that is under way, even if it is taken from beside the round."""
    track = _round(game)
    place = max(place for place, step in enumerate(track.steps) if isinstance(step, TakeTurn))
    track.steps[place:place] = reversed(steps)


class AnotherAction(Step, tag="another_action"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        game.acted = game.recall(Turns).closing = False
        return [TakeAnotherAction(self.seat), Eliminations()]


class TakeAnotherAction(TakeTurn, tag="take_another_action"):
    """Passing is not an action, so it is not on offer."""

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        usual = super().prompt(game, seat)
        options = [option for option in (*usual.options, *usual.left_out) if option.id != "pass"]
        return Prompt(f"**You may take another action.**{_warnings(game, seat)}", options, usual.topic, exits=[NO_MORE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return self.skip(game) if picks == [NO_MORE.id] else super().answer(game, seat, picks)

    def skip(self, game: Game) -> Steps:
        game.acted = game.memory(Turns).closing = True
        game.tell(f"{game.name(self.seat)} takes no further action.")
        return []
