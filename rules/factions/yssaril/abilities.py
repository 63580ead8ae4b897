"""The Yssaril's abilities, units, technologies, promissory note and breakthrough."""

from collections.abc import Iterator

from rules.core import action_cards, faction_notes, facts, notes, notices, peeking, planets, status, turns, units
from rules.core.action_cards import Discard, DrawActionCards, KeepToHandLimit, Owed
from rules.core.agenda.sitting import is_sitting
from rules.core.effects import aims, targets
from rules.core.structures import Placement
from rules.core.tactical import routes
from rules.core.trade import channels
from rules.core.turns import BeginTurn
from rules.engine import frames
from rules.engine.abilities import MAY_USE, Use
from rules.engine.hooks import NAMES, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Memory, Phase, Seat
from rules.engine.steps import Step, Steps

UNTIL_USED = "deepgloom"  # no frame is of this kind

Rule("abilities", "crafty").gives_owner(action_cards.HAND_LIMIT, Layer.OVERRIDE, 999)

stall = Rule("abilities", "stall-tactics")


@stall.action(stall.name, when=lambda game, use: not game.companion, targets=targets.own_action_card)
def play_for_time(game: Game, use: Use) -> Steps:
    held = [card.id for card in action_cards.hand(game, use.seat) if card.id == use.target]
    return [*[Discard(use.seat, held)] * bool(held), *_use_up_leave(game, stall, use.seat)]


scheming = Rule("abilities", "scheming")


@scheming.on(Timing.WHEN, DrawActionCards)
def draw_one_more(game: Game, source: Source, draw: DrawActionCards) -> None:
    if draw.seat == source.owner and draw.number:
        draw.number += 1
        owed = game.memory(Owed).by
        owed[draw.seat] = owed.get(draw.seat, 0) + 1
        game.tell(f"{game.name(draw.seat)} will draw 1 more action card, and discard 1 ({scheming.name}).")


@scheming.on(Timing.AFTER, DrawActionCards)
def discard_one(game: Game, source: Source, draw: DrawActionCards) -> Steps:
    """In the status phase the discard is asked along with the command tokens, which saves a wait."""
    if draw.seat != source.owner or not draw.number:
        return []
    deferred = game.phase is Phase.STATUS and any(isinstance(step, status.Regroup) for step in game.track.steps)
    return [*[KeepToHandLimit(draw.seat)] * (not deferred), *_use_up_leave(game, scheming, draw.seat)]


deepgloom = Rule("breakthroughs", "deepgloom-executable")


def _leave(rule_face: str, guest: Seat, host: Seat) -> Lasting:
    """It gives the guest that ability, for one use."""
    return Lasting(rule_face, guest, UNTIL_USED, str(host))


def _leaves(game: Game, use: Use) -> Prompt:
    options = [
        Option(
            f"{rule.face} {seat}",
            f"{'Withdraw' if _leave(rule.face, seat, use.seat) in game.lasting else 'Allow'} {rule.name}: "
            f"{game.label(seat)}",
        )
        for seat in targets.opponents(game, use.seat)
        for rule in (stall, scheming)
    ]
    text = "Who may use an ability of yours, once? When they do, you may make a transaction with them."
    return Prompt(text, options, "target", confirm=True)


@deepgloom.action(
    f"{deepgloom.name}: lend {stall.name} or {scheming.name}",
    anytime=True,
    when=lambda game, use: not game.companion,
    targets=_leaves,
    says=lambda game, use: "",
)
def give_leave(game: Game, use: Use) -> None:
    face, guest = use.target.split()
    leave, host, name = _leave(face, int(guest), use.seat), game.name(use.seat), game.name(int(guest))
    if leave in game.lasting:
        game.lasting.remove(leave)
        game.tell(f"{host} no longer lets {name} use **{NAMES[face]}**.")
    else:
        game.lasting.append(leave)
        game.tell(f"{host} lets {name} use **{NAMES[face]}** once ({deepgloom.name}).")


def _use_up_leave(game: Game, rule: Rule, seat: Seat) -> Steps:
    leave = next((e for e in game.lasting if (e.face, e.owner, e.until) == (rule.face, seat, UNTIL_USED)), None)
    if leave is None:
        return []
    game.lasting.remove(leave)
    return [Bargain(int(leave.target), seat)]


class Bargain(Step, tag="deepgloom_transaction"):
    seat: Seat
    guest: Seat

    def run(self, game: Game) -> Steps:
        """In the agenda phase it is the one transaction that they could make anyway."""
        return [] if is_sitting(game) or self.seat not in game.seating else channels.offer(game, self.seat, self.guest)


@notices.shows(deepgloom)
def who_has_leave(game: Game) -> Iterator[str]:
    for each in game.lasting:
        if each.until == UNTIL_USED and each.owner is not None:
            yield f"{game.name(each.owner)} may use {NAMES[each.face]} once."


Rule("units", "ysia-yssrila").modifies(routes.PASSES_TO, Layer.ADD, "pass other ships")(
    lambda game, source, ship: tuple(game.systems) if ship.model == "flagship" and ship.owner == source.owner else None
)

blackshade = Rule("units", "blackshade-infiltrator")


def _can_deploy(game: Game, use: Use) -> bool:
    stalled = Use.of(game, use.trigger)
    is_own = stalled.seat == use.seat and stalled.ability.startswith(f"{stall.face}/")
    return is_own and units.reinforcements(game, use.seat, "mech") > 0


def _hideouts(game: Game, use: Use) -> Prompt:
    sites = (
        p
        for p in facts.planets_for_units(game, use.seat)
        if p.system and units.abilities_work(game, p.system, use.seat)
    )
    options = [planets.option(game, planet) for planet in sites]
    prompt = Prompt(f"You may deploy a **{blackshade.name}**.", options, suggested=[each.id for each in options[:1]])
    return targets.named("Mech", prompt)


@blackshade.reaction(Timing.AFTER, Use, blackshade.name, when=_can_deploy, targets=_hideouts, says=lambda *_: "")
def deploy_a_mech(game: Game, use: Use) -> Steps:
    return [Placement(use.seat, "mech", use.target)]


mageon = Rule("technologies", "mageon-implants")


def _victims(game: Game, use: Use) -> Prompt:
    return targets.action_card_holder(game, "Whose action cards do you look at, to take 1?", use.seat)


@mageon.action(
    f"{mageon.name}: take an action card",
    when=lambda game, use: not game.companion,
    targets=_victims,
    exhausts=mageon.face,
    says=lambda game, use: f"exhausts **{mageon.name}**{aims.player(game, use)}.",
)
def read_their_mind(game: Game, use: Use) -> Steps:
    return peeking.rob(game, use.seat, int(use.target))


def _turn(game: Game) -> BeginTurn | None:
    """Another player may be active within it."""
    frame = frames.find(game, turns.FRAME)
    return next(frames.recorded(frame, BeginTurn), None)


def _has_passed(game: Game, source: Source, use: Use) -> bool:
    if source.owner is None or not game.players[use.seat].passed or use.kind != action_cards.KIND:
        return False
    return (turn := _turn(game)) is not None and turn.seat == source.owner


Rule("technologies", "transparasteel-plating").forbids(MAY_USE, _has_passed)

net = Rule(notes.KIND, "spy-net")


class Spied(Memory, tag="spy_net"):
    turn: int = 0  # the record that began the last turn in which it was played


def _is_start_of_own_turn(game: Game, use: Use) -> bool:
    turn = _turn(game)
    if not turn or turn.seat != use.seat or turn.id == game.recall(Spied).turn:
        return False
    return faction_notes.is_turn_starting(game) and bool(action_cards.hand(game, faction_notes.lender(game, net)))


# A note that is traded for as the turn starts has missed the window, and can be played until its holder acts.
@faction_notes.at_start_of_turn(net, _is_start_of_own_turn)
def cast_the_net(game: Game, use: Use) -> Steps:
    game.memory(Spied).turn = turn.id if (turn := _turn(game)) else 0
    faction_notes.give_back(game, net)
    return peeking.rob(game, use.seat, faction_notes.lender(game, net))
