"""Directives about trade goods, command tokens and action cards."""

from rules.cards.agendas.outcomes import AgendaRule, each_player, elected, enacts, voted
from rules.core import action_cards, tokens
from rules.core.action_cards import DrawActionCards
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import AGAINST, FOR
from rules.core.effects.commands import ReturnTokens
from rules.core.effects.everyone import each
from rules.core.goods import GainGoods
from rules.engine.state import Game
from rules.engine.steps import Steps
from rules.engine.words import count

STANDARD_SHEET = {"fleet": 3, "tactic": 3, "strategy": 2}  # filled in this order, should tokens run short


@enacts("economic-equality", board=True)
def economic_equality(game: Game, enact: Enact) -> Steps:
    for seat in each_player(game):
        player = game.players[seat]
        if player.goods:
            game.tell(f"{game.name(seat)} returns {count(player.goods, 'trade good')} to the supply.")
        player.goods = 0
    return [GainGoods(seat, 5, "Economic Equality") for seat in each_player(game) if enact.outcome == FOR]


@enacts("clandestine-operations", board=True)
def clandestine_operations(game: Game, enact: Enact) -> Steps:
    number, pools = (2, tokens.POOLS) if enact.outcome == FOR else (1, ("fleet",))
    what = "give up command tokens" if enact.outcome == FOR else "fit their fleets to their fleet pool"
    return each(each_player(game), lambda seat: [ReturnTokens(seat, number, "Clandestine Operations", pools)], what)


@enacts("armed-forces-standardization", board=True)
def armed_forces_standardization(game: Game, enact: Enact) -> Steps:
    seat = elected(enact)
    left, fleet = tokens.reinforcements(game, seat) + sum(tokens.sheet(game, seat)), game.players[seat].fleet
    for pool, number in STANDARD_SHEET.items():
        setattr(game.players[seat], pool, min(number, left))
        left = max(0, left - number)
    game.tell(f"{game.name(seat)} now has {tokens.describe(tokens.sheet(game, seat))}.")
    return [tokens.ShrinkFleet(seat, max(0, fleet - game.players[seat].fleet))]


measures = AgendaRule("unconventional-measures", board=True, names={FOR: FOR, AGAINST: FOR})


@measures.on_for
def reward_supporters(game: Game, enact: Enact) -> Steps:
    return [DrawActionCards(seat, 2) for seat in voted(game, enact, FOR)]


@measures.on_against
def punish_supporters(game: Game, enact: Enact) -> Steps:
    return [step for seat in voted(game, enact, FOR) for step in action_cards.discard_hand(game, seat)]
