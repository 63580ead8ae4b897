"""The Naalu Collective."""

from rules.core import adjacency, galaxy, leaders, limits, notes, peeking, units
from rules.core.agenda import motion
from rules.core.decks import AGENDAS
from rules.core.production import EXTRAS, Extra, Order, times_paid
from rules.engine import cards, dice
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, Zone

Rule("technologies", "hybrid-crystal-fighter-ii")
Rule("units", "hybrid-crystal-fighter-ii").gives_owner(limits.FIGHTERS_A_SHIP, Layer.SET, 2)

first_commander = Rule(leaders.KIND, "maban")
leaders.unlocks_when(first_commander, lambda game, seat: len(units.owned(game, seat, "fighter")) >= 12)


@first_commander.modifies(EXTRAS, Layer.ADD)
def one_more_for_each_purchase(game: Game, source: Source, order: Order) -> tuple[Extra, ...] | None:
    if order.seat != source.owner or "fighter" not in order.models:
        return None
    purchases = times_paid(game, units.Stock(order.seat, "fighter"), order.models.count("fighter"))
    return (Extra(first_commander.name, ("fighter",), purchases, free=True),)


commander = Rule(leaders.KIND, "maban-codex3")


def has_troops_near_mecatol(game: Game, seat: Seat) -> bool:
    centre = galaxy.mecatol_system(game)
    near = [centre, *adjacency.adjacent(game, centre, seat)] if centre else []
    return any(u.system in near and "ground-force" in units.of(game, u).domain for u in units.owned(game, seat))


leaders.unlocks_when(commander, has_troops_near_mecatol)


def _has_neighbours(game: Game, use: Use) -> bool:
    return not game.companion and bool(adjacency.neighbours(game, use.seat))


@commander.action(
    "M'aban: look at your neighbours' promissory notes",
    "notes",
    anytime=True,
    when=_has_neighbours,
    says=lambda game, use: f"looks at their neighbours' promissory notes, with **{commander.name}**.",
)
def look_at_notes(game: Game, use: Use) -> None:
    for other in adjacency.neighbours(game, use.seat):
        peeking.look(game, use.seat, f"In the hand of {game.name(other)}", notes.hand(game, other))


def _deck_is_at_rest(game: Game, use: Use) -> bool:
    """Agendas that are taken up outside a vote are being arranged, as by Politics."""
    return not game.companion and (motion.current(game) is not None or not AGENDAS.within(game, Zone.DRAWN))


@commander.action(
    "M'aban: look at the top and bottom agendas",
    "agendas",
    anytime=True,
    when=_deck_is_at_rest,
    says=lambda game, use: f"looks at the top and bottom of the agenda deck, with **{commander.name}**.",
)
def look_at_agendas(game: Game, use: Use) -> None:
    """The deck has no order, so a card is fixed at each end as it is first seen."""
    top = AGENDAS.draw(game)
    if top and top not in game.cards:
        cards.put(game, top, Zone.TOP)
    if (undealt := AGENDAS.undealt(game)) and not AGENDAS.within(game, Zone.BOTTOM):
        cards.put(game, dice.pick(game, undealt, f"a card from {AGENDAS.name}"), Zone.BOTTOM)
    known = [*reversed(AGENDAS.within(game, Zone.TOP)), *AGENDAS.within(game, Zone.BOTTOM)]
    peeking.look(game, use.seat, "On top of the agenda deck", known[:1])
    peeking.look(game, use.seat, "At the bottom of the agenda deck", known[-1:])
