"""Pairs of moves that only their players may tell apart. A twin cannot show these: it makes the same move."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

from rules.cards.strategy_cards.politics import StackAgendas
from rules.commands import trading
from rules.commands.moves import Command
from rules.commands.standing import Typed, give
from rules.core.objectives import ReturnSecrets
from rules.core.peeking import Rob
from rules.core.trade import offers
from rules.engine import answers, runner
from rules.engine.runner import Asked
from rules.engine.state import Game, Picks, Seat
from rules.factions.firmament.plotting import LayPlot

ANSWERS, DEALINGS = "private answers", "private moves"


@dataclass(frozen=True)
class Choice:
    kind: str
    seats: tuple[Seat, ...]  # who may know; the first makes the move
    one: Command
    other: Command = lambda game: None


def _answering(asked: Asked, picks: Picks) -> Command:
    return partial(answers.answer, seat=asked.seat, id=asked.id, picks=picks)


def of_a_card(game: Game, chance: Random) -> Iterator[Choice]:
    """Which secret goes back, which plot is laid, which card is taken, and which agenda goes where."""
    for asked in runner.questions(game):
        step = asked.track.steps[-1]
        if not isinstance(step, ReturnSecrets | LayPlot | Rob | StackAgendas):
            continue
        prompt = answers.prompt_of(game, asked)
        ids = [option.id for option in prompt.options]
        if isinstance(step, StackAgendas):  # how many go on top is public
            on_top = chance.choice(ids).split()[0]
            ids = [id for id in ids if id.split()[0] == on_top]
        if prompt.most == 1 and ids[1:]:
            seats = (asked.seat, step.victim) if isinstance(step, Rob) else (asked.seat,)
            one, other = chance.sample(ids, 2)
            yield Choice(ANSWERS, seats, _answering(asked, [one]), _answering(asked, [other]))


def beside_the_game(game: Game, chance: Random) -> Choice:
    """Refusing an offer, or giving an order, against doing nothing. Of a new offer, only the terms are secret."""
    for asked in runner.questions(game):
        step = asked.track.steps[-1]
        if isinstance(step, offers.Offer) and chance.random() < 0.5:
            is_bound = step.accepted or asked.seat == step.deal.seat
            pick = offers.WITHDRAW if is_bound else chance.choice([offers.DECLINE, offers.COUNTER])
            return Choice(DEALINGS, (asked.seat, step.deal.partner(asked.seat)), _answering(asked, [pick]))
    seat, other = chance.sample(game.seating, 2)
    if game.companion or chance.random() < 0.5:
        return Choice(DEALINGS, (seat,), partial(give, seat=seat, typed=Typed(always_ask=True)))
    offer = partial(trading.trade, seat=seat, other=other)
    return Choice(DEALINGS, (seat, other), partial(offer, give="1 debt"), partial(offer, get="2 debt"))
