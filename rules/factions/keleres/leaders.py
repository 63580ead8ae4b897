"""The agent, the commander and the three heroes."""

from collections import Counter
from collections.abc import Iterator

from rules.catalog.schema import ActionCard
from rules.core import (
    action_cards,
    decks,
    facts,
    goods,
    leaders,
    notices,
    production,
    recalling,
    turns,
    unit_options,
    units,
)
from rules.core.agenda import motion as motions
from rules.core.agenda import predictions
from rules.core.agenda.enacting import Settled
from rules.core.agenda.motion import EXTRA_VOTES, Motion
from rules.core.effects import fighting, placing, targets
from rules.core.goods import GOODS, GainGoods, Payment
from rules.core.phases import EndRound
from rules.core.tactical.combat import BeginRound
from rules.core.tokens import GainTokens
from rules.core.turns import EndTurn
from rules.engine import cards, frames
from rules.engine.abilities import Use
from rules.engine.frames import Enter
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import DECLINE, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Memory, Picks, Seat, SystemId, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count, listed, plain

suffi = Rule(leaders.KIND, "suffi-an-commander")
unlocking = Rule.always("unlock-suffi-an", suffi.name)  # a locked card offers nothing itself


class UnlockedBy(Memory, tag="suffi_an_unlocked_by"):
    action: int = 0  # it earns no additional action


@suffi.on(Timing.AFTER, Use)
def another_action_after_a_component(game: Game, source: Source, use: Use) -> None:
    if source.owner != use.seat or not use.is_action or use.id == game.recall(UnlockedBy).action:
        return
    pending = (step for track in game.tracks if track.main for step in track.steps)
    if any(isinstance(step, EndTurn) and step.seat == use.seat for step in pending):
        turns.grant_action(game, use.seat)
        game.tell(f"{game.name(use.seat)} may take another action ({suffi.name}).")


def _may_unlock(game: Game, use: Use) -> bool:
    card = game.cards.get(suffi.face)
    if not card or card.zone is not Zone.LOCKED or card.holder != use.seat or not goods.purse(game, use.seat):
        return False
    played = Use.of(game, use.trigger)
    return played.seat == use.seat and played.is_action and played.kind == ActionCard.kind


@unlocking.reaction(Timing.AFTER, Use, f"Spend 1 trade good to unlock {suffi.name}", when=_may_unlock)
def pay_to_unlock(game: Game, use: Use) -> Steps:
    game.memory(UnlockedBy).action = use.trigger
    leaders.unlock(game, game.cards[suffi.face])
    return [Payment(use.seat, [GOODS], suffi.name)]


xander = Rule(leaders.KIND, "xander-alexin-victori-iii")
credit = Rule(CORE, "xanders-credit", name=xander.name)
credit.gives_owner(goods.SPENDS_COMMODITIES, Layer.SET, True)
UNTIL_SPENT = "xanders-credit"


def _lacks_commodities(game: Game, seat: Seat) -> str | None:
    if goods.SPENDS_COMMODITIES(game, seat):
        return "they can already spend their commodities."
    return None if game.players[seat].commodities else "they have no commodities."


def _spenders(game: Game, use: Use) -> Prompt:
    text, nobody = "Who may spend commodities in their next payment?", "Nobody has commodities to spend."
    return targets.player(game, text, game.clockwise(use.seat), nobody, lambda seat: _lacks_commodities(game, seat))


@xander.action(
    f"{xander.name}: spend commodities",
    "produce",
    menu=production.MENU,
    aside=True,
    when=lambda game, use: not _lacks_commodities(game, use.seat),
    exhausts=xander.face,
)
@xander.action(
    f"{xander.name}: let a player spend commodities",
    anytime=True,
    when=lambda game, use: not game.companion,
    targets=_spenders,
    exhausts=xander.face,
)
def extend_credit(game: Game, use: Use) -> None:
    seat = int(use.target or use.seat)
    game.lasting.append(Lasting(credit.face, seat, UNTIL_SPENT))
    game.tell(f"The next time that {game.name(seat)} pays with trade goods this round, their commodities count too.")


@credit.on(Timing.AFTER, Payment)
def is_good_once(game: Game, source: Source, payment: Payment) -> None:
    if payment.seat == source.owner and GOODS in payment.picks:
        frames.expire(game, UNTIL_SPENT, payment.seat)


credit.on(Timing.AFTER, EndRound)(lambda game, source, end: frames.expire(game, UNTIL_SPENT))


@notices.shows(credit)
def show_credit(game: Game) -> Iterator[str]:
    for effect in (each for each in game.lasting if each.face == credit.face):
        yield f"{game.name(effect.owner or 0)} may make one payment with commodities ({xander.name})."


harka = Rule(leaders.KIND, "harka-leeds")
FOUND = 3  # cards


@harka.action(f"{harka.name}: draw {FOUND} component actions", when=lambda game, use: not game.companion, purges=True)
def search_the_deck(game: Game, use: Use) -> Steps:
    return [Enter("search", [Sift(use.seat)]), action_cards.KeepToHandLimit(use.seat)]


class Sift(Step, tag="erwans_covenant"):
    """Whatever is still held when the frame ends goes back into the deck."""

    seat: Seat

    def run(self, game: Game) -> Steps:
        found, others = list[str](), list[str]()
        while len(found) < FOUND and (id := decks.ACTION_CARDS.draw(game)):
            if cards.hold(game, id).entry.is_action:
                found.append(f"**{cards.put(game, id, Zone.HAND, self.seat).name}**")
                game.cards[id].seen_by = sorted(game.players)
            else:
                others.append(cards.entry_of(id).name)
        back = f" Shuffled back: {listed(others)}." * bool(others)
        game.tell(f"{game.name(self.seat)} reveals and draws {listed(found) or 'nothing'}.{back}")
        return []


kuuasi = Rule(leaders.KIND, "kuuasi-aun-jalatai")
ESCORTS = 2


def _fights_over_own_planet(game: Game, use: Use) -> bool:
    fight = fighting.of(game, use)
    if fight.planet or use.seat not in fight.seats:
        return False
    return any(planet.system == fight.system for planet in facts.planets_for_abilities(game, use.seat))


@kuuasi.reaction(
    Timing.AFTER, BeginRound, f"{kuuasi.name}: bring in your flagship", when=_fights_over_own_planet, purges=True
)
def scramble(game: Game, use: Use) -> Steps:
    return [ChooseEscorts(use.seat, fighting.of(game, use).system)]


class ChooseEscorts(Question, tag="overwing_zeta"):
    doing = "place ships"
    needed = True

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        spare = {model: min(ESCORTS, units.reinforcements(game, seat, model)) for model in ("cruiser", "destroyer")}
        most = {model: min(ESCORTS, n + len(recalling.recallable(game, seat, model))) for model, n in spare.items()}
        text = f"**{kuuasi.name}**: which {ESCORTS} ships, at most, come with your flagship?"
        suggested = list(Counter(spare).elements())[:ESCORTS] or [DECLINE.id]
        return Prompt(text, unit_options.of_models(most), "units", 1, ESCORTS, suggested, [DECLINE])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        ships = Counter(["flagship", *(pick for pick in picks if pick != DECLINE.id)])
        return [placing.Deploy(seat, model, n, kuuasi.name, systems=[self.system]) for model, n in ships.items()]


odlynn = Rule(leaders.KIND, "odlynn-myrr")
archon = Rule(CORE, "operation-archon", name=odlynn.name)
VOTES = 6
archon.gives_owner(EXTRA_VOTES, Layer.ADD, VOTES)


def _archon_predictions(game: Game, use: Use) -> Prompt:
    text = f"Purge **{odlynn.name}** for {VOTES} extra votes and a prediction? All who do not follow it pay you."
    return targets.named(odlynn.name, predictions.choices(game, text))


@odlynn.reaction(
    Timing.AFTER,
    Motion,
    odlynn.name,
    when=lambda game, use: not game.companion,
    targets=_archon_predictions,
    purges=True,
    says=lambda game, use: f"purges **{odlynn.name}**, predicting **{plain(predictions.label(game, use.target))}**.",
)
def predict(game: Game, use: Use) -> None:
    predictions.declare(game, use)
    game.lasting.append(Lasting(archon.face, use.seat, motions.FRAME, use.target))


@archon.on(Timing.AFTER, Settled)
def collect_from_dissenters(game: Game, source: Source, settled: Settled) -> Steps:
    number = sum(ballot.outcome != source.target for ballot in settled.motion(game).ballots.values())
    if source.owner is None or not number:
        return []
    game.tell(f"🔮 {count(number, 'player')} did not vote as {game.name(source.owner)} predicted.")
    return [GainGoods(source.owner, number, odlynn.name), GainTokens(source.owner, number)]
