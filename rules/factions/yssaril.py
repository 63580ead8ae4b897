"""The Yssaril Tribes."""

from rules.catalog.schema import FactionAbility
from rules.core import action_cards, facts, leaders, notes, objectives, peeking, units
from rules.core.tactical.joint import Activation
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Zone

HANDS = {action_cards.KIND: "action cards", notes.KIND: "promissory notes", objectives.KIND: "secret objectives"}

Rule(FactionAbility.kind, "crafty").gives_owner(action_cards.HAND_LIMIT, Layer.OVERRIDE, 999)

commander = Rule(leaders.KIND, "so-ata")
leaders.unlocks_when(commander, lambda game, seat: len(action_cards.hand(game, seat)) >= 7)


def _is_intruded_on(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    return facts.is_opponent(game, use.seat, activation.seat) and bool(units.at(game, activation.system, use.seat))


def _hands(game: Game, use: Use) -> Prompt:
    seat = Activation.of(game, use.trigger).seat
    options = [Option(kind, f"Their {name}") for kind, name in HANDS.items() if cards.held(game, seat, kind, Zone.HAND)]
    return Prompt(f"**{commander.name}** lets you look at one kind of card in their hand.", options)


def _says(game: Game, use: Use) -> str:
    whose = game.name(Activation.of(game, use.trigger).seat)
    return f"looks at the {HANDS[use.target]} of {whose}, with **{commander.name}**."


@commander.reaction(Timing.AFTER, Activation, "Look at their cards", when=_is_intruded_on, targets=_hands, says=_says)
def spy_on_the_intruder(game: Game, use: Use) -> None:
    seat = Activation.of(game, use.trigger).seat
    peeking.look(game, use.seat, f"In the hand of {game.name(seat)}", cards.held(game, seat, use.target, Zone.HAND))
