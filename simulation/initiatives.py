"""What a player does unasked, through the same commands as anyone at a table. The rules may refuse any of it."""

from random import Random

from rules.commands import cardplay, completion, playing, trading
from rules.commands.moves import Command
from rules.core import adjacency, notes, relics
from rules.engine import cards
from rules.engine.state import Game, Seat, Zone

PLAYS_A_CARD = 0.04
OPENS_ACTIONS = 0.005
TRADES = 0.025
DRAFTS = 0.5  # rather than typing the terms


def think_of(chance: Random, game: Game, seat: Seat) -> Command | None:
    """Usually nothing."""
    if not game.round or game.companion:
        return None
    if chance.random() < PLAYS_A_CARD and (held := cardplay.playable(game, seat)):
        action_cards = [option for option in held if option.id.startswith("action-cards:")]
        name = chance.choice(action_cards * 3 + held).label
        return lambda game: cardplay.play(game, seat, name)
    if chance.random() < OPENS_ACTIONS:
        return lambda game: playing.act(game, seat)
    return _offer(chance, game, seat) if chance.random() < TRADES else None


def at_a_table(chance: Random, game: Game, seat: Seat) -> Command:
    """A companion game asks nothing until somebody gives a command."""
    speaker = chance.choice(game.seating)
    scorable = [each.label for each in completion.scorable(game, seat) if not each.why_not]
    objective = chance.choice(scorable or ["none"])
    commands: list[Command] = [
        *[lambda game: playing.reveal_agenda(game, seat, speaker=speaker)] * 3,
        *[lambda game: playing.next_phase(game, seat)] * 2,
        lambda game: playing.act(game, seat),
        lambda game: playing.draw_secret(game, seat),
        lambda game: playing.gain_relic(game, seat, free=True),
        lambda game: playing.reveal_objective(game, seat),
        lambda game: playing.score_objective(game, seat, objective),
    ]
    return chance.choice(commands)


def _offer(chance: Random, game: Game, seat: Seat) -> Command:
    """Mostly to a neighbour. A deal with anyone else has to wait for the agenda phase."""
    other = chance.choice([*adjacency.neighbours(game, seat) * 6, *game.clockwise(seat)[1:]])
    if chance.random() < DRAFTS:
        return lambda game: trading.trade(game, seat, other)
    own = [notes.title(game, card.id) for card in cards.held(game, seat, notes.KIND, Zone.HAND)]
    give = chance.choice([*_on_show(game, seat), *chance.sample(own, min(2, len(own)))])
    get = chance.choice([*_on_show(game, other), "ceasefire", "trade agreement"])
    return lambda game: trading.trade(game, seat, other, give, get)


def _on_show(game: Game, seat: Seat) -> list[str]:
    """What anyone can see that a player has to offer, as it would be typed."""
    player = game.players[seat]
    fragments = [f"1 {kind} fragment" for kind, number in relics.fragments(game, seat).items() if number]
    return ["1 debt", *["1 tg"] * bool(player.goods), *["all commodities"] * 3 * bool(player.commodities), *fragments]
