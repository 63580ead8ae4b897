"""Carrying out a deal that both players have agreed to."""

from msgspec.structs import replace

from rules.core import capture, facts, goods, notes, objectives, points, relics
from rules.core.control import GainControl
from rules.core.strategy import StrategicAction
from rules.core.technology import GainTechnology
from rules.core.trade import debts, replenishing, terms, timing
from rules.core.trade.terms import Deal
from rules.engine import cards, runner
from rules.engine.abilities import ABILITIES
from rules.engine.cards import ExhaustQuietly, Gain, Lose
from rules.engine.frames import PLAY, Enter
from rules.engine.hooks import Source
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Memory, Seat, Zone
from rules.engine.steps import Step, Steps
from rules.engine.words import count, listed

BARRIER = "a deal that was carried out"

rule = Rule.always("transactions", "Transactions")


class Fees(Memory, tag="replenish_fees"):
    """The rest of each deal whose replenish has been granted, until the strategy card is resolved."""

    due: list[Deal] = []


def waits_for(game: Game, deal: Deal) -> str | None:
    """Why the deal cannot be carried out yet, by public facts. Debts alone are no transaction, and need not wait."""
    if deal.replenisher and not replenishing.under_way(game, deal.replenisher[0]):
        return f"{game.name(deal.replenisher[0])} has not played Trade yet."
    return timing.why_not_now(game, deal.pair) if deal.tangible else None


def carry_out(game: Game, deal: Deal) -> None:
    """The deal must have nothing to wait for, and no shortfall."""
    game.expose(BARRIER)
    if deal.tangible:
        timing.use_occasion(game, deal.pair)
    if deal.replenisher and (action := replenishing.under_way(game, deal.replenisher[0])):
        giver, receiver = deal.replenisher
        action.free += [receiver] * (receiver not in action.free)
        game.tell(f"🤝 {game.name(giver)} lets {game.name(receiver)} replenish without a token, as they agreed.")
        rest = replace(deal, gives=replace(deal.gives, replenish=False), gets=replace(deal.gets, replenish=False))
        game.memory(Fees).due += [] if rest.empty else [rest]
    else:
        # Not on the offer's own track, which undo leaves alone. The round waits for any card that answers it.
        runner.open_track(game, None, [Enter("transaction", [Transaction(deal)], PLAY, shared=True)])


@rule.on(Timing.AFTER, StrategicAction)
def collect_fees(game: Game, source: Source, action: StrategicAction) -> Steps:
    due = game.recall(Fees).due
    game.forget(Fees)
    return [Transaction(deal, is_fee=True) for deal in due]


class Transaction(Record, tag="transaction"):
    """Both sides change hands at once. A fee that can no longer be paid becomes a debt."""

    deal: Deal
    is_fee: bool = False

    def describe(self, game: Game) -> str:
        return f"{game.name(self.deal.seat)} and {game.name(self.deal.other)} transact."

    def apply(self, game: Game) -> Steps:
        deal, steps = self.deal, list[Step]()
        before = debts.between(game, *deal.pair)
        if why_not := terms.shortfall(game, deal, deal.pair):
            self.cancelled = True
            game.tell(f"Your deal cannot be carried out: {why_not}{terms.describe(game, deal)}", *deal.pair)
            for giver, receiver, side in deal.sides if self.is_fee else ():
                debts.add(game, giver, receiver, side.goods + side.commodities + side.debt)
        else:
            steps = _swap(game, deal)
            game.move.parties.update(deal.pair)
            moved = ((giver, receiver, id) for giver, receiver, side in deal.sides for id in side.relics)
            steps += [step for giver, receiver, id in moved for step in _pass_relic(game, id, giver, receiver)]
            steps += [objectives.ReturnSecrets(to) for _, to, side in deal.sides if side.from_hand(objectives.KIND)]
            steps += [GainTechnology(receiver, face) for _, receiver, side in deal.sides for face in side.technologies]
            steps += [GainControl(receiver, id) for _, receiver, side in deal.sides for id in side.planets]
        if (after := debts.between(game, *deal.pair)) != before:
            game.tell(f"🧾 {after or f'{game.name(deal.seat)} and {game.name(deal.other)} owe each other nothing.'}")
        return steps


def _pass_relic(game: Game, id: CardId, giver: Seat, receiver: Seat) -> Steps:
    return [Lose(giver, id), Gain(receiver, id), *[ExhaustQuietly(id)] * game.cards[id].exhausted]


def _copies(game: Game, seat: Seat, faces: list[str]) -> list[CardId]:
    held = [card for card in game.cards.values() if card.zone is Zone.HAND and card.holder == seat]
    return [id for face in dict.fromkeys(faces) for id in [c.id for c in held if c.face == face][: faces.count(face)]]


def _swap(game: Game, deal: Deal) -> Steps:
    steps: Steps = []
    for giver, _, side in deal.sides:
        for id in _copies(game, giver, [side.plays]) if side.plays else ():
            use = terms.opener(giver, id)
            ABILITIES[use.ability].resolve(game, use)
    for id, receiver in [(id, to) for giver, to, side in deal.sides for id in _copies(game, giver, side.hand)]:
        cards.put(game, id, Zone.HAND, receiver)
    scores = {seat: points.POINTS(game, seat) for seat in deal.pair}
    fragments = [
        (card.id, receiver)
        for giver, receiver, side in deal.sides
        for kind, number in side.fragments.items()
        for card in relics.fragment_cards(game, giver, kind)[:number]
    ]
    for id, receiver in fragments:
        cards.put(game, id, Zone.PLAY, receiver)
    notes.hand_over(game, [(id, giver, receiver) for giver, receiver, side in deal.sides for id in side.notes])
    for giver, _, side in deal.sides:
        game.players[giver].goods -= side.goods
        game.players[giver].commodities -= side.commodities
    for giver, receiver, side in deal.sides:
        if facts.is_opponent(game, giver, receiver):
            game.players[receiver].goods += side.goods + side.commodities
        else:  # an ally's commodities stay commodities
            game.players[receiver].goods += side.goods
            kept = goods.commodity_room(game, receiver, side.commodities)
            game.players[receiver].commodities += kept
            steps += goods.gained_commodities(receiver, kept)
        freed = (capture.piece(receiver, model).key for model, number in side.captives.items() for _ in range(number))
        capture.release(game, giver, freed, willingly=True)
        if side.debt or side.forgiven:
            debts.add(game, giver, receiver, side.debt + side.forgiven)
        if things := terms.handed_over(game, side, receiver, public=True):
            game.tell(f"🤝 {game.name(giver)} gives {game.name(receiver)} {listed(things)}.")
    for seat, score in scores.items():
        if (now := points.POINTS(game, seat)) != score:
            game.tell(f"{game.name(seat)} now has {count(now, 'point')}.")
    if any(side.notes or side.hand for *_, side in deal.sides):
        game.tell(f"Your deal is done.{terms.describe(game, deal)}", *deal.pair)
    game.recheck()
    return steps
