"""Action cards that add an action, or take away or steer a turn."""

from rules.core import action_cards, facts, objectives, peeking, strategy, turns
from rules.core.action_cards import KIND
from rules.core.strategy import StrategicAction
from rules.core.tactical.joint import Activation
from rules.core.turns import BeginTurn, CutShort, TurnOver, Turns
from rules.engine import cards
from rules.engine.abilities import ABILITIES, Use
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import count


@action_cards.played(
    Rule(KIND, "coup-detat"),
    Timing.WHEN,
    StrategicAction,
    lambda game, use: facts.is_opponent(game, use.seat, StrategicAction.of(game, use.trigger).seat),
    lambda game, use: "end their turn, with the strategy card unused",
)
def coup(game: Game, use: Use) -> Steps:
    action = StrategicAction.of(game, use.trigger)
    action.cancelled = True
    game.tell(f"The turn of {game.name(action.seat)} ends, and **{cards.entry_of(action.card).name}** stays ready.")
    return [CutShort()]


plan = Rule(KIND, "master-plan")


@plan.action(
    f"Play {plan.name} for another action",
    menu=turns.AFTER_ACTION,
    anytime=True,
    when=lambda game, use: turns.has_just_acted(game, use.seat) and not action_cards.is_over_limit(game, use.seat),
    pays=action_cards.discard_played,
    says=lambda game, use: f"plays **{plan.name}** for another action.",
)
def act_again(game: Game, use: Use) -> None:
    turns.grant_action(game, use.seat)


@action_cards.played(
    Rule(KIND, "crisis"),
    Timing.AFTER,
    TurnOver,
    lambda game, use: sum(not game.players[seat].passed for seat in game.seating) >= 2,
    lambda game, use: f"skip the turn of {game.name(turns.up_next(game))}",
)
def crisis(game: Game, use: Use) -> None:
    game.memory(Turns).skips += 1


@action_cards.played(
    Rule(KIND, "puppets-on-a-string"),
    Timing.AFTER,
    TurnOver,
    lambda game, use: game.players[use.seat].passed,
    lambda game, use: "let you perform an action, though you have passed",
)
def puppets(game: Game, use: Use) -> None:
    game.memory(Turns).interludes.append(use.seat)


duress = Rule(KIND, "extreme-duress")
PENALTY = "discard all action cards, hand over all trade goods and show all secret objectives"


def _is_stalling(game: Game, use: Use) -> bool:
    seat = BeginTurn.of(game, use.trigger).seat
    return facts.is_opponent(game, use.seat, seat) and not all(card.exhausted for card in strategy.held(game, seat))


@action_cards.played(
    duress,
    Timing.AFTER,
    BeginTurn,
    _is_stalling,
    lambda game, use: f"make them play a strategy card now, or else {PENALTY}",
    aim=lambda game, use: f" on {game.name(BeginTurn.of(game, use.trigger).seat)}",
)
def threaten(game: Game, use: Use) -> None:
    seat = BeginTurn.of(game, use.trigger).seat
    game.lasting.append(Lasting(duress.face, use.seat, "phase", str(seat)))
    game.tell(f"Unless their next action is a strategic one, {game.name(seat)} must {PENALTY}.")


@duress.modifies(turns.WARNINGS, Layer.ADD)
def warn(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    return (f"{duress.name}: play a strategy card, or you {PENALTY}.",) if source.target == str(seat) else None


def _is_answered(game: Game, source: Source, seat: Seat) -> bool:
    """The threat ends with its target's next action."""
    if source.target == str(seat):
        game.lasting.remove(Lasting(duress.face, source.owner, "phase", source.target))
    return source.target == str(seat)


@duress.on(Timing.WHEN, StrategicAction)
def comply(game: Game, source: Source, action: StrategicAction) -> None:
    _is_answered(game, source, action.seat)


@duress.on(Timing.BEFORE, Activation)
def defy_with_a_tactical_action(game: Game, source: Source, activation: Activation) -> Steps:
    return [] if activation.free else _punish(game, source, activation.seat)


@duress.on(Timing.WHEN, Use)
def defy_with_a_component(game: Game, source: Source, use: Use) -> Steps:
    if not use.is_action or source.target != str(use.seat):
        return []
    could_pay = not _hindrance(game, use)
    discards = _punish(game, source, use.seat)
    if could_pay and _hindrance(game, use):
        use.cancelled = True
        game.tell(f"{game.name(use.seat)} can no longer pay for that action, and takes another.")
    return discards


def _hindrance(game: Game, use: Use) -> str | None:
    ability = ABILITIES[use.ability]
    barred = ability.barred(game, use) if ability.barred else None
    return barred or ability.objection(game, use)


def _punish(game: Game, source: Source, seat: Seat) -> Steps:
    if not _is_answered(game, source, seat) or (captor := source.owner) is None:
        return []
    goods, game.players[seat].goods = game.players[seat].goods, 0
    game.players[captor].goods += goods
    game.recheck()
    takes = f"takes {count(goods, 'trade good')} and " if goods else ""
    game.tell(f"{game.name(seat)} defies **{duress.name}**: {game.name(captor)} {takes}sees their secret objectives.")
    secrets = cards.held(game, seat, objectives.KIND, Zone.HAND)
    peeking.look(game, captor, f"Among the secret objectives of {game.name(seat)}", secrets)
    return action_cards.discard_hand(game, seat)
