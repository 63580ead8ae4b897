"""The action phase: one action a turn, in initiative order, until everyone has passed."""

from rules import catalog
from rules.core import by_hand, strategy
from rules.core.elimination import Eliminations
from rules.core.strategy import StrategicAction
from rules.core.tactical.action import ChooseSystem
from rules.core.tactical.joint import Activation
from rules.engine import abilities, frames, order
from rules.engine.abilities import Use
from rules.engine.frames import Enter
from rules.engine.hooks import faction_abilities
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Record
from rules.engine.state import Game, Picks, Seat, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed

FRAME = "turn"
START_OF_TURN = "start-of-turn"
END_OF_TURN = "end-of-turn"  # the menu of abilities that are used then


class NextTurn(Step, tag="next_turn"):
    """`had` are those who have had a turn in this lap of the initiative order."""

    had: list[Seat] = []

    def run(self, game: Game) -> Steps:
        playing = [seat for seat in order.initiative(game) if not game.players[seat].passed]
        game.active, game.acted = None, False
        if not playing:
            return []
        seat = next((seat for seat in playing if seat not in self.had), playing[0])
        game.active = seat
        turn = Enter(FRAME, [BeginTurn(seat), TakeTurn(seat), Eliminations(), EndTurn(seat), TurnOver(seat)])
        return [turn, NextTurn([seat] if seat in self.had else [*self.had, seat])]


class BeginTurn(Record, tag="begin_turn"):
    seat: Seat

    def describe(self, game: Game) -> str:
        return f"The turn of {game.name(self.seat)} is starting."


class TurnOver(Record, tag="turn_over"):
    cleans_up = True

    seat: Seat
    system: SystemId | None = None  # the last that they activated in it

    def describe(self, game: Game) -> str:
        return f"The turn of {game.name(self.seat)} is ending."

    def apply(self, game: Game) -> Steps:
        activated = (each for each in frames.innermost(game).records.values() if isinstance(each, Activation))
        self.system = next((each.system for each in reversed(list(activated))), None)
        return []


def component_actions(game: Game, seat: Seat) -> dict[str, tuple[Option, Use]]:
    """The actions that the bot resolves, and then those that are played by hand."""
    found = {
        use.ability: (abilities.option(game, use), use) for _, use in abilities.actions(game, seat) if use.is_action
    }
    for card in by_hand.usable(game, seat):
        if card.entry.is_action:
            option = Option(card.face, card.name, card.entry.summary or "", why_not=by_hand.why_not(game, card))
            found[card.face] = option, by_hand.use_of(seat, card.id)
    for face in faction_abilities(game.players[seat].faction, game.sets):
        if (entry := catalog.faces[face]).is_action and not by_hand.is_offered(face):
            found[face] = Option(face, entry.name, entry.summary or ""), by_hand.use_of(seat, face)
    return found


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
        text = f"**Your turn.** You have {count(player.tactic, 'tactic token')}."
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
        game.players[self.seat].passed = game.acted = True
        game.tell(f"⏭️ {game.name(self.seat)} passes.")
        return []


class EndTurn(Question, tag="end_turn"):
    """The last chance to trade, or to resolve a card by hand. One who has passed is asked only if there is more."""

    doing = "end their turn"

    def _uses(self, game: Game) -> list[Use]:
        return [use for _, use in abilities.actions(game, self.seat, END_OF_TURN)]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [
            Option("end", "End turn", aliases=("end", "done")),
            *(abilities.option(game, use) for use in self._uses(game)),
        ]
        text = "Anything else? You can still `/trade`, or `/play` a card."
        return Prompt(text, options, "end", suggested=["end"], confirm=not game.players[seat].passed)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["end"]:
            return []
        use = next(use for use in self._uses(game) if use.ability == picks[0])
        return [*abilities.start(use), self]
