"""The Yin Brotherhood."""

from rules.catalog.schema import FactionAbility
from rules.core import alliance_cards, facts, leaders, production, research, technology, unit_options, units
from rules.core.alliance_cards import TakeAllianceCard
from rules.core.objectives import Score
from rules.core.production import Extra, Order
from rules.core.research import Study, Waiver
from rules.core.units import Fate, Loss
from rules.engine import dice
from rules.engine.abilities import Use
from rules.engine.cards import Gain
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Zone
from rules.engine.steps import Question, Steps

INFANTRY = "infantry"
UNLOCK = "`/play` of {} unlocks it. Otherwise, unlock it with `/edit card unlock:`."

omar = Rule(leaders.KIND, "brother-omar", by_hand=UNLOCK.format("Indoctrination"))
omega = Rule(leaders.KIND, "brother-omar-codex3", by_hand=UNLOCK.format("a faction ability"))
leaders.unlocks_after(omar, Use, lambda game, seat, use: (use.seat, use.target) == (seat, "abilities:indoctrination"))
leaders.unlocks_after(omega, Use, lambda game, seat, use: (use.seat, use.kind) == (seat, FactionAbility.kind))
for _printing in (omar, omega):
    _printing.gives_owner(research.SATISFIED, Layer.ADD, ("biotic",))


@omar.modifies(production.EXTRAS, Layer.ADD)
def one_more_infantry_for_their_cost(game: Game, source: Source, order: Order) -> tuple[Extra, ...] | None:
    if source.owner != order.seat or INFANTRY not in order.models:
        return None
    times_paid = production.times_paid(game, units.Stock(order.seat, INFANTRY), order.models.count(INFANTRY))
    return (Extra(omar.name, (INFANTRY,), times_paid, free=True),)


@omega.modifies(research.WAIVERS, Layer.ADD)
def copy_for_an_infantry(game: Game, source: Source, study: Study) -> tuple[Waiver, ...] | None:
    seat = study.seat
    if source.owner != seat or not units.owned(game, seat, INFANTRY):
        return None
    others = (other for other in game.seating if facts.is_opponent(game, seat, other))
    known = any(technology.owns(game, other, study.face) for other in others)
    return (Waiver(omega.face, f"Return 1 infantry ({omega.name})", ReturnInfantry(seat)),) if known else None


class ReturnInfantry(Question, tag="return_infantry_for_research"):
    doing = "return an infantry"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        groups = units.grouped(units.owned(game, seat, INFANTRY))
        largest = sorted(groups, key=lambda key: -len(groups[key]))[:1]
        text = f"Which infantry do you return to your reinforcements, for {omega.name}?"
        return Prompt(text, unit_options.options(game, groups, placed=True), "units", suggested=largest)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        returned = units.picked(units.grouped(units.owned(game, seat, INFANTRY)), picks)
        where = unit_options.where(game, returned[0])
        game.tell(f"{game.name(seat)} returns 1 infantry {where}, to ignore prerequisites ({omega.name}).")
        return [Loss(returned, Fate.REMOVED, omega.name)]


ascendant = Rule("breakthroughs", "yin-ascendant")


def _ascend(game: Game, seat: Seat) -> Steps:
    unused = alliance_cards.in_box(game)
    if not unused:
        game.tell(f"No unused faction has an alliance card left, so {ascendant.name} gives nothing.")
        return []
    game.tell(f"**{ascendant.name}** draws an unused faction.")
    return [TakeAllianceCard(seat, dice.pick(game, unused, "a random alliance card"))]


@ascendant.itself(Timing.AFTER, Gain)
def ascend_at_once(game: Game, gain: Gain) -> Steps:
    return _ascend(game, gain.seat)


@ascendant.on(Timing.AFTER, Score)
def ascend_with_a_public_objective(game: Game, source: Source, score: Score) -> Steps:
    is_public = score.card in game.cards and game.cards[score.card].zone is Zone.PLAY
    return _ascend(game, score.seat) if source.owner == score.seat and is_public else []
