"""The Council's abilities, and its rider."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core import action_cards, faction_notes, goods, notes, notices, points, tokens, turns
from rules.core.agenda import motion as motions
from rules.core.agenda import predictions
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import Motion
from rules.core.effects import everyone, losing, targets
from rules.core.effects.commands import ReturnTokens
from rules.core.goods import GOODS, GainGoods, Payment, Replenish, Spend
from rules.core.phases import BeginPhase
from rules.core.turns import BeginTurn, TurnOver
from rules.engine import hooks
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Memory, Phase, Seat, Zone
from rules.engine.steps import Step, Steps
from rules.engine.words import plain

# Set-up reads the borrowed home, the hero and the starting technologies from the catalogue.
Rule("factions", "council-keleres")
Rule("abilities", "the-tribunii")
Rule("abilities", "the-tribunii-te")

patronage = Rule("abilities", "council-patronage")


@patronage.on(Timing.AFTER, BeginPhase)
def draw_the_stipend(game: Game, source: Source, begin: BeginPhase) -> Steps:
    if begin.phase is not Phase.STRATEGY or source.owner is None or game.companion:
        return []
    return [Replenish(source.owner), GainGoods(source.owner, 1, patronage.name)]


order, order_te = Rule("abilities", "laws-order"), Rule("abilities", "laws-order-te")
lawless = Rule(CORE, "laws-are-blank", name=order.name)
hooks.BLANKS[lawless.face] = motions.KIND
CENSURE, COMMODITY = "agendas:political-censure", "commodity"


def _censured(game: Game) -> Seat | None:
    law = game.cards.get(CENSURE)
    return law.holder if law and law.zone is Zone.PLAY else None


class SuspendLaws(Step, tag="suspend_laws"):
    """The effect's target is whoever holds Political Censure, whose point outlasts its text."""

    seat: Seat

    def run(self, game: Game) -> Steps:
        censured = _censured(game)
        game.lasting.append(Lasting(lawless.face, self.seat, turns.FRAME, "" if censured is None else str(censured)))
        game.tell(f"⚖️ Every law is blank for the rest of this turn ({order.name}).")
        return []


def _has_laws_to_blank(game: Game, use: Use) -> bool:
    in_force = any(not hooks.is_blank(game, law.face) for law in motions.laws(game))
    return in_force and not game.companion and faction_notes.is_turn_starting(game)


@order.action(
    f"{order.name}: blank the laws for 1 influence",
    menu=turns.START_OF_TURN,
    aside=True,
    when=lambda game, use: _has_laws_to_blank(game, use) and goods.available(game, use.seat, "influence") > 0,
    says=lambda game, use: "",
)
def pay_influence(game: Game, use: Use) -> Steps:
    return [Spend(use.seat, 1, "influence", order.name, [SuspendLaws(use.seat)], [])]


def _fees(game: Game, use: Use) -> Prompt:
    player = game.players[use.seat]
    means = ((COMMODITY, "commodity", player.commodities), (GOODS, "trade good", player.goods))
    options = [Option(id, f"Blank the laws for 1 {name}", aliases=(name,)) for id, name, held in means if held]
    text, nothing = f"**{order.name}** would blank every law for this turn.", "You have nothing to pay with."
    return Prompt(text, options, suggested=[option.id for option in options[:1]], nothing=nothing)


def _on_anothers_turn(game: Game, use: Use) -> bool:
    return game.active != use.seat and _has_laws_to_blank(game, use)


class Watched(Memory, tag="laws_order_watched"):
    seats: list[Seat] = []  # those whose turns wait for a decision


def _is_watched(game: Game, use: Use) -> bool:
    return game.active in game.recall(Watched).seats and _on_anothers_turn(game, use)


def _whose_turns(game: Game, use: Use) -> Prompt:
    watched = game.recall(Watched).seats
    options = [
        replace(each, detail="Stop asking me" if int(each.id) in watched else "Ask me")
        for each in player_options(game, [seat for seat in game.seating if seat != use.seat])
    ]
    return Prompt(f"As whose turns start do I ask you about **{order.name}**?", options, "player", confirm=True)


@order_te.action(
    f"{order.name}: whose turns to ask about",
    "watch",
    anytime=True,
    opts_in=True,
    says=lambda game, use: "",
    when=lambda game, use: not game.companion,
    targets=_whose_turns,
)
def watch_a_player(game: Game, use: Use) -> None:
    watched, seat = game.memory(Watched), int(use.target)
    watched.seats = sorted({*watched.seats} ^ {seat})
    will = "will" if seat in watched.seats else "will no longer"
    game.tell(f"{game.name(use.seat)} {will} be asked about {order.name} as the turns of {game.name(seat)} start.")


# On a turn that does not wait for it, it can still be used until the action is taken.
@order_te.reaction(Timing.AFTER, BeginTurn, order.name, when=_is_watched, targets=_fees)
@order_te.action(f"{order.name}: blank the laws", anytime=True, when=_on_anothers_turn, targets=_fees)
@order_te.action(
    f"{order.name}: blank the laws",
    "own",
    menu=turns.START_OF_TURN,
    aside=True,
    when=_has_laws_to_blank,
    targets=_fees,
)
def pay_a_good(game: Game, use: Use) -> Steps:
    if use.target == GOODS:
        return [Payment(use.seat, [GOODS], order.name), SuspendLaws(use.seat)]
    game.players[use.seat].commodities -= 1
    game.tell(f"💰 {game.name(use.seat)} pays for {order.name} with 1 commodity.")
    return [SuspendLaws(use.seat)]


@lawless.modifies(points.POINTS, Layer.ADD)
def censure_keeps_its_point(game: Game, source: Source, seat: Seat) -> int | None:
    return 1 if _censured(game) == seat else None


@lawless.on(Timing.AFTER, Use)
def a_blank_censure_takes_no_point_with_it(game: Game, source: Source, use: Use) -> None:
    if source.target and _censured(game) is None:
        next(each for each in game.lasting if each.face == lawless.face).target = ""
        points.award(game, int(source.target), 1, "Political Censure, discarded while blank")


@lawless.on(Timing.AFTER, TurnOver)
def restore_the_laws(game: Game, source: Source, over: TurnOver) -> Steps:
    """Limits that they set hold again at once."""
    game.lasting = [each for each in game.lasting if each.face != lawless.face]
    game.recheck()
    beyond = {seat: game.players[seat].fleet - tokens.FLEET_LIMIT(game, seat) for seat in game.seating}
    seats = [seat for seat, number in beyond.items() if number > 0]

    def part(seat: Seat) -> Steps:
        return [ReturnTokens(seat, beyond[seat], "the laws are back in force", ("fleet",))]

    returns = everyone.each(seats, part, "remove ships that are over their fleet pool") if seats else []
    return [*returns, *losing.keep_to_limits(game, game.seating)]


@notices.shows(lawless)
def show(game: Game) -> Iterator[str]:
    yield f"Every law is blank for this turn ({order.name})."


rider = Rule(notes.KIND, "keleres-rider")


def _is_unplayed(game: Game, use: Use) -> bool:
    """The note goes home as it is played, and cannot be sold again for the same agenda."""
    return all(each.face != rider.face for each in Motion.of(game, use.trigger).predictions)


def _rider_predictions(game: Game, use: Use) -> Prompt:
    text = f"With **{rider.name}** you give up your vote. Predict the outcome, for an action card and 2 trade goods."
    return targets.named(rider.name, predictions.choices(game, text))


@faction_notes.reaction(rider, Timing.AFTER, Motion, _is_unplayed, _rider_predictions, sealed=True)
def ride(game: Game, use: Use) -> None:
    game.tell(f"{game.name(use.seat)} predicts **{plain(predictions.label(game, use.target))}**.")
    predictions.declare(game, use)
    faction_notes.give_back(game, rider)


@predictions.pays(rider)
def reward(game: Game, seat: Seat, enact: Enact) -> Steps:
    return [*action_cards.draw(seat, 1), GainGoods(seat, 2, rider.name)]
