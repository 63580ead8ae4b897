"""Action cards that answer another card or an agenda."""

from rules.core import action_cards, facts, notes
from rules.core.action_cards import KIND, MAY_SABOTAGE, copies_played, discard_played
from rules.core.agenda.motion import Motion
from rules.core.effects import aims, targets
from rules.core.extortion import YieldNotes
from rules.engine import cards
from rules.engine.abilities import MAY_USE, Use
from rules.engine.prompts import Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import count

sabotage = Rule(KIND, "sabotage")
TAKES_THE_CARD = sabotage.declares("takes-the-card", False)


def _can_sabotage(game: Game, use: Use) -> bool:
    played = Use.of(game, use.trigger)
    if played.card is None or not facts.is_opponent(game, use.seat, played.seat) or not MAY_SABOTAGE(game, played):
        return False
    is_fair_game = cards.entry_of(played.card).kind == KIND and cards.face_of(played.card) != sabotage.face
    return is_fair_game and not action_cards.is_over_limit(game, use.seat)


@sabotage.reaction(Timing.WHEN, Use, "Play Sabotage", when=_can_sabotage, pays=discard_played, hidden=True, sealed=True)
def cancel(game: Game, use: Use) -> None:
    played = Use.of(game, use.trigger)
    played.cancelled, card = True, played.card or ""
    name = cards.entry_of(card).name
    if not TAKES_THE_CARD(game, None) or card not in game.cards or game.cards[card].zone is not Zone.DISCARD:
        game.tell(f"**{name}** is cancelled.")
        return
    cards.put(game, card, Zone.HAND, use.seat)
    game.tell(f"**{name}** is cancelled, and {game.name(use.seat)} takes it.")
    if played.trigger:
        game.lasting.append(Lasting(sabotage.face, use.seat, "phase", f"{card} {played.trigger}"))


# A card that was taken cannot be played in the window that it was cancelled in.
sabotage.forbids(MAY_USE, lambda game, source, use: source.target == f"{use.card} {use.trigger}")


pressure = Rule(KIND, "diplomatic-pressure")
NOTES_TAKEN = pressure.declares("notes", 1)


def _pressable(game: Game, use: Use) -> list[Seat]:
    pressed = [each.target for each in copies_played(game, use)]
    others = (seat for seat in game.clockwise(use.seat) if facts.is_opponent(game, use.seat, seat))
    return [seat for seat in others if str(seat) not in pressed and notes.hand(game, seat)]


def _whom_to_press(game: Game, use: Use) -> Prompt:
    taken = count(NOTES_TAKEN(game, None), "promissory note")
    text = f"With **{pressure.name}** another player must give you {taken} of their choice."
    return targets.named(pressure.name, Prompt(text, player_options(game, _pressable(game, use))))


@action_cards.played(
    pressure,
    Timing.WHEN,
    Motion,
    lambda game, use: bool(_pressable(game, use)),
    _whom_to_press,
    aim=aims.player,
    repeats=True,
    sealed=True,
)
def press(game: Game, use: Use) -> Steps:
    return [YieldNotes(int(use.target), use.seat, NOTES_TAKEN(game, None), pressure.name)]
