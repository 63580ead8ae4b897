"""The Naalu's abilities, promissory note, Neuroglaive and breakthrough."""

from collections.abc import Iterator

from rules.core import faction_notes, facts, galaxy, notes, notices, planets, strategy, units
from rules.core.effects import commands, losing, shifting, targets
from rules.core.extortion import YieldNotes
from rules.core.phases import EndPhase
from rules.core.tactical.action import ShipsMoved
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import Terrain
from rules.core.tokens import PlaceToken
from rules.engine import cards, order
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.order import Precedence
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase, Seat, Zone
from rules.engine.steps import Steps

telepathic = Rule("abilities", "telepathic")


def _take_the_zero(game: Game, seat: Seat) -> None:
    token = game.memory(Precedence)
    token.seat, token.round = seat, game.round
    game.tell(f"{game.name(seat)} has the 0 token, and is first in initiative order.")


@telepathic.on(Timing.AFTER, EndPhase)
def go_first(game: Game, source: Source, end: EndPhase) -> None:
    if end.phase is Phase.STRATEGY and source.owner is not None:
        _take_the_zero(game, source.owner)


@notices.shows(telepathic)
def who_goes_first(game: Game) -> Iterator[str]:
    if (seat := order.first(game)) is not None:
        yield f"{game.name(seat)} has the 0 token."


@telepathic.modifies(planets.KEY_NOTES, Layer.ADD)
@telepathic.modifies(notices.ON_SHEET, Layer.ADD)
def show_the_zero(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    return ("first in initiative (0 token)",) if order.first(game) == seat else None


gift = Rule(notes.KIND, "gift-of-prescience")


@faction_notes.reaction(
    gift, Timing.AFTER, EndPhase, lambda game, use: EndPhase.of(game, use.trigger).phase is Phase.STRATEGY
)
def borrow_the_zero(game: Game, use: Use) -> None:
    cards.put(game, gift.face, Zone.PLAY, use.seat)
    _take_the_zero(game, use.seat)


@gift.on(Timing.AFTER, EndPhase)
def return_the_gift(game: Game, source: Source, end: EndPhase) -> None:
    if end.phase is Phase.STATUS:
        faction_notes.give_back(game, gift)


foresight = Rule("abilities", "foresight")


def _is_approached(game: Game, use: Use) -> bool:
    """The token is placed and not spent, so nothing can stand in for it."""
    moved = ShipsMoved.of(game, use.trigger)
    hostile = facts.is_opponent(game, use.seat, moved.seat) and units.ships(game, moved.system, use.seat)
    return bool(hostile and game.players[use.seat].strategy)


def _refuges(game: Game, use: Use) -> Prompt:
    terrain, options = Terrain(game, use.seat), []
    for system in (game.systems[id] for id in terrain.links[ShipsMoved.of(game, use.trigger).system]):
        taken = "another player has ships there." if facts.has_opposing_ships(game, use.seat, system) else None
        options.append(galaxy.option(game, system, shifting.barrier(terrain, system.id) or taken))
    text = f"With **{foresight.name}** you may put a strategy token in an adjacent system, and move your ships there."
    return targets.named(foresight.name, Prompt(text, options), "to")


@foresight.reaction(Timing.AFTER, ShipsMoved, foresight.name, when=_is_approached, targets=_refuges)
def slip_away(game: Game, use: Use) -> Steps:
    player, system = game.players[use.seat], game.systems.get(use.target)
    if system is None or not player.strategy:
        return []
    player.strategy -= 1
    galaxy.enter(system)
    game.tell(f"{game.name(use.seat)} gives up a strategy token to mark {galaxy.name(game, system)}.")
    shift = shifting.Shift(use.seat, ShipsMoved.of(game, use.trigger).system, system.id)
    return [PlaceToken(use.seat, system.id), shift, *losing.keep_to_limits(game, [use.seat])]


neuroglaive = Rule("technologies", "neuroglaive")


@neuroglaive.on(Timing.AFTER, Activation)
def sap_the_intruder(game: Game, source: Source, activation: Activation) -> Steps:
    seat = source.owner
    if seat is None or not facts.is_opponent(game, seat, activation.seat):
        return []
    loss = commands.ReturnTokens(activation.seat, 1, neuroglaive.name, ("fleet",))
    return [loss] if units.ships(game, activation.system, seat) else []


mindsieve = Rule("breakthroughs", "mindsieve")


def _has_a_note_to_give(game: Game, use: Use) -> bool:
    action = strategy.under_way(game)
    if action is None or not facts.is_opponent(game, use.seat, action.seat):
        return False
    return bool(notes.givable(game, use.seat, action.seat))


@mindsieve.action(
    f"Follow with {mindsieve.name}: give a promissory note", menu=strategy.FARES, aside=True, when=_has_a_note_to_give
)
def pay_with_a_note(game: Game, use: Use) -> Steps:
    action = strategy.under_way(game)
    return [YieldNotes(use.seat, action.seat, 1, mindsieve.name)] if action else []
