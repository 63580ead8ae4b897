"""Inheritance Systems, and Cybernetic Enhancements in both printings."""

from itertools import combinations

from rules.core import faction_notes, goods, tokens, turns
from rules.core.effects import commands
from rules.core.goods import GOODS, Payment
from rules.core.prerequisites import WAIVERS, Study, Waiver
from rules.core.tokens import GainTokens
from rules.engine import hooks
from rules.engine.abilities import Exhaust, Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Lasting, Picks, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import count, listed

PRICE = 2  # resources

inheritance = Rule("technologies", "inheritance-systems")


def _payments(game: Game, seat: Seat) -> list[tuple[Picks, str]]:
    """Each way to pay with nothing to spare, and its words. Those that waste least come first."""
    funds = [(each.id, each.name, each.resources) for each in goods.ready_funds(game, seat) if each.resources]
    funds += [(GOODS, "a trade good", goods.GOOD_WORTH(game, seat))] * min(PRICE, goods.purse(game, seat))
    ways = [[each] for each in funds if each[2] >= PRICE]
    ways += map(list, combinations((each for each in funds if each[2] < PRICE), PRICE))
    found = {}
    for way in sorted(ways, key=lambda way: sum(worth for *_, worth in way)):
        ids = tuple(id for id, *_ in way)
        found[ids] = count(PRICE, "trade good") if ids.count(GOODS) > 1 else listed(name for _, name, _ in way)
    return [(list(ids), words) for ids, words in found.items()]


@inheritance.modifies(WAIVERS, Layer.ADD)
def inherit(game: Game, source: Source, study: Study) -> tuple[Waiver, ...] | None:
    """Its price is paid apart from the research's, so each way of paying it is a waiver of its own."""
    if study.seat != source.owner or source.card is None or source.card.exhausted:
        return None
    return tuple(
        Waiver(
            "/".join([inheritance.face, *picks]),
            f"{inheritance.name} with {words}",
            Inherit(study.seat, source.card.id, picks),
            tuple(picks),
        )
        for picks, words in _payments(game, study.seat)
    )


class Inherit(Step, tag="inheritance_systems"):
    seat: Seat
    card: CardId
    picks: Picks

    def run(self, game: Game) -> Steps:
        if self.card not in game.cards:
            return []
        game.cards[self.card].exhausted = True
        game.tell(f"{game.name(self.seat)} exhausts **{inheritance.name}** to ignore all prerequisites.")
        # An edit may have taken the trade goods while the research was being paid for.
        held = min(self.picks.count(GOODS), goods.purse(game, self.seat))
        picks = [*(pick for pick in self.picks if pick != GOODS), *[GOODS] * held]
        return [Payment(self.seat, picks, inheritance.name), Exhaust(self.seat, self.card)]


note = Rule("promissory-notes", "cybernetic-enhancements")
enhanced = Rule(CORE, "cybernetic-enhancements-played", name=note.name)  # it cannot be played twice in one turn


def _is_start_of_own_turn(game: Game, use: Use) -> bool:
    if game.active != use.seat or not faction_notes.is_turn_starting(game) or hooks.has(game, use.seat, enhanced.face):
        return False
    return game.players[faction_notes.lender(game, note)].strategy > 0


@faction_notes.at_start_of_turn(note, _is_start_of_own_turn)
def siphon_a_token(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(enhanced.face, use.seat, turns.FRAME))
    faction_notes.take_strategy_token(game, note)
    commands.add_to_pool(game, use.seat, "strategy", 1, note.name)
    faction_notes.give_back(game, note)


omega = Rule("promissory-notes", "cybernetic-enhancements-codex1")


@omega.action(
    f"Play {omega.name} for 1 more",
    menu=tokens.MENU,
    aside=True,
    when=lambda game, use: faction_notes.could_play(game, omega, use.seat),
    says=lambda game, use: f"plays **{omega.name}**.",
)
def gain_one_more(game: Game, use: Use) -> None:
    gains = (step for step in reversed(game.track.steps) if isinstance(step, GainTokens) and step.seat == use.seat)
    if gain := next(gains, None):
        gain.number += 1
    faction_notes.give_back(game, omega)
