"""Black Ops and Malevolency."""

from dataclasses import replace

from rules.core import adjacency, faction_notes, goods, notes
from rules.core.agenda.enacting import Enact
from rules.core.effects.commands import ReturnTokens
from rules.core.goods import GainGoods, Spend
from rules.core.phases import EndPhase
from rules.core.tactical.action import EndTacticalAction
from rules.core.tokens import GainTokens
from rules.core.trade.exchange import Transaction
from rules.core.turns import BeginTurn
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt, player_options
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase, Seat, Zone
from rules.engine.steps import Step, Steps
from rules.factions.firmament.plotting import LayPlot

FEE = 2  # command tokens, and as many trade goods

black_ops = Rule(notes.KIND, "black-ops")
notes.FACE_UP_ON_RECEIPT.add(black_ops.face)


def resolve_on_receipt(game: Game, source: Source, _: Record) -> Steps:
    seat, owner = source.owner, notes.owner_of(game, black_ops.face)
    if seat is None or owner is None or seat == owner:
        return []
    cards.put(game, black_ops.face, Zone.PURGED)
    game.tell(f"{game.name(seat)} has received **{black_ops.name}**, which resolves and is purged.")
    return [LayPlot(owner, seat, optional=True), GainTokens(seat, FEE), GainGoods(seat, FEE, black_ops.name)]


# A note changes hands in a deal, by a card or by an agenda. One that an edit has moved waits for the next turn.
for _kind in (Transaction, Use, Enact, BeginTurn):
    black_ops.on(Timing.AFTER, _kind)(resolve_on_receipt)

malevolency = Rule(notes.KIND, "malevolency")
curse = Rule.always("malevolency-curse", malevolency.name)  # it works from a hand


def _can_pass_it_on(game: Game, use: Use) -> bool:
    if EndTacticalAction.of(game, use.trigger).seat != use.seat or not notes.could_hold(
        game, use.seat, malevolency.face
    ):
        return False
    return goods.seems_available(game, use.seat, "influence") > 0 and bool(_neighbours(game, use.seat))


def _neighbours(game: Game, seat: Seat) -> list[Seat]:
    near = adjacency.neighbours(game, seat)
    return [other for other in game.seating if other in near]


def _victims(game: Game, use: Use) -> Prompt:
    options = [
        replace(each, label=f"Give it to {each.label} for 1 influence", aliases=(each.label, *each.aliases))
        for each in player_options(game, _neighbours(game, use.seat))
    ]
    return faction_notes.offer(malevolency, options)


@malevolency.reaction(
    Timing.AFTER,
    EndTacticalAction,
    malevolency.name,
    when=_can_pass_it_on,
    targets=_victims,
    could_hold=lambda game, seat: notes.could_hold(game, seat, malevolency.face),
    says=lambda game, use: "",
    hidden=True,
)
def pass_it_on(game: Game, use: Use) -> Steps:
    return [Spend(use.seat, 1, "influence", malevolency.name, [PassOn(use.seat, int(use.target))], [])]


def _seen_with(game: Game, seat: Seat) -> None:
    game.memory(notes.Travels).reached[malevolency.face] = [seat]


class PassOn(Step, tag="pass_malevolency"):
    seat: Seat
    to: Seat

    def run(self, game: Game) -> Steps:
        if notes.in_hand(game, self.seat, malevolency.face) and self.to in game.seating:
            cards.put(game, malevolency.face, Zone.HAND, self.to)
            _seen_with(game, self.to)
            game.tell(f"{game.name(self.seat)} gives **{malevolency.name}** to {game.name(self.to)}.")
        return []


@curse.on(Timing.AFTER, EndPhase)
def wither_the_fleet(game: Game, source: Source, end: EndPhase) -> Steps:
    card = game.cards.get(malevolency.face)
    if end.phase is not Phase.STATUS or not card or card.holder is None or card.holder == notes.owner(game, card):
        return []
    if not game.players[card.holder].fleet:
        return []
    game.expose("a card from a hand")
    _seen_with(game, card.holder)
    return [ReturnTokens(card.holder, 1, malevolency.name, ("fleet",))]
