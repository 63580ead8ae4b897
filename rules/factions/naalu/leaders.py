"""The Naalu's leaders, in each printing."""

from dataclasses import replace

from rules.core import action_cards, adjacency, facts, galaxy, leaders, notes, peeking, turns, units
from rules.core.agenda import motion
from rules.core.agenda.motion import Motion
from rules.core.decks import AGENDAS
from rules.core.effects import aims, commands, favours, targets
from rules.core.extortion import YieldNotes
from rules.core.phases import EndPhase
from rules.core.production import EXTRAS, Extra, Order, times_paid
from rules.core.tactical.action import ChooseSystem
from rules.core.tactical.joint import Activation
from rules.core.tokens import TokenPlaced
from rules.core.turns import EndTurn, Turns
from rules.engine import cards, dice
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.plans import Together
from rules.engine.prompts import BACK, DECLINE, Option, Prompt, player_options
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Card, CardId, Game, Phase, Picks, Seat, Zone
from rules.engine.steps import Ask, Question, Step, Steps
from rules.engine.windows import PASS, SEALED

seer = Rule(leaders.KIND, "zeu")


def _top_agenda(game: Game) -> Card | None:
    """The deck has no order, so a card is fixed on top as it is first seen."""
    top = AGENDAS.draw(game)
    return (game.cards.get(top) or cards.put(game, top, Zone.TOP)) if top else None


@seer.reaction(Timing.AFTER, Motion, f"Exhaust {seer.name} to see the next agenda", exhausts=seer.face)
def see_ahead(game: Game, use: Use) -> Steps:
    top = _top_agenda(game)
    peeking.look(game, use.seat, "On top of the agenda deck", [top] if top else [])
    return [ShowAgenda(use.seat, top.id)] if top else []


class ShowAgenda(Question, tag="show_next_agenda"):
    doing = "show the next agenda to someone or not"

    card: CardId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = player_options(game, game.clockwise(seat)[1:]) if self.card in game.cards else []
        text = "Do you show that agenda to another player?"
        return Prompt(text, options, "player", suggested=[DECLINE.id], exits=[DECLINE] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [DECLINE.id]:
            game.tell(f"{game.name(seat)} shows it to {game.name(int(picks[0]))}.")
            peeking.look(game, int(picks[0]), "On top of the agenda deck", [game.cards[self.card]])
        return []


marshal = Rule(leaders.KIND, "zeu-codex3")


def _anyone(game: Game, use: Use) -> Prompt:
    text = "Who may take a tactical action in a non-home system, with no token?"
    return targets.player(game, text, game.clockwise(use.seat), "")


@marshal.action(
    f"{marshal.name}: a tactical action with no token",
    when=lambda game, use: not game.companion,
    targets=_anyone,
    exhausts=marshal.face,
    says=lambda game, use: f"exhausts **{marshal.name}**{aims.player(game, use)}.",
)
def lend_an_action(game: Game, use: Use) -> Steps:
    seat = int(use.target)
    if seat not in game.seating:
        return []
    game.active = seat
    return [Sortie(seat, free=True, lender=use.seat), *[MakeActive(use.seat)] * (seat != use.seat)]


class Sortie(ChooseSystem, tag="zeu_sortie", kw_only=True):
    doing = "take a tactical action or not"

    lender: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        usual = super().prompt(game, seat)
        barred = {id: "it already has your command token." for id, each in game.systems.items() if seat in each.tokens}
        barred |= {id: "it is a home system." for id, each in game.systems.items() if each.home}
        closed = {game.systems[id].hex for id in barred}
        return replace(
            usual,
            text=f"**{marshal.name}** lets you take a tactical action, with no token. {usual.text}",
            options=[
                replace(each, why_not=each.why_not or barred.get(each.id)) for each in (*usual.options, *usual.left_out)
            ],
            marks=tuple(hex for hex in usual.marks if hex not in closed),
            shortcuts=[each for each in usual.shortcuts if each.id not in barred],
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [BACK.id] and seat != self.lender:
            turns.follow_action(game, [MakeActive(seat), AfterSortie(seat), MakeActive(self.lender)])
        return super().answer(game, seat, picks)


class AfterSortie(EndTurn, tag="zeu_after_sortie"):
    """It is asked only of one who could act again, unless the table seals every window against what that gives away."""

    doing = "finish their action"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        done, *others = super().prompt(game, seat).options
        unseen = game.settings.reactions == SEALED and bool(action_cards.hand(game, seat))
        options = [replace(done, label="Take no further action"), *others]
        text = f"Your action from **{marshal.name}** is over. Anything else?"
        return Prompt(text, options, "end", suggested=[done.id], confirm=unseen)


class MakeActive(Step, tag="make_active"):
    """Whatever would have ended the other player's turn has ended only their tactical action."""

    cleans_up = True

    seat: Seat

    def run(self, game: Game) -> Steps:
        game.active, game.recall(Turns).closing = self.seat, False
        return []


recaller = Rule(leaders.KIND, "zeu-te")
favours.offered_ahead(recaller)


def _placement(game: Game, use: Use) -> Activation | TokenPlaced:
    record = Record.of(game, use.trigger)
    assert isinstance(record, Activation | TokenPlaced)
    return record


def _the_token(game: Game, use: Use) -> Prompt:
    placed = _placement(game, use)
    tokenless = isinstance(placed, Activation) and (placed.free or placed.repeated)
    if tokenless or placed.system not in game.systems or placed.seat not in game.systems[placed.system].tokens:
        return Prompt("", [])
    if isinstance(placed, Activation) and not favours.extends_to(game, recaller, use.seat, placed.seat):
        return Prompt("", [])
    favour = isinstance(placed, TokenPlaced) and facts.is_opponent(game, use.seat, placed.seat)
    text, option = f"Exhaust **{recaller.name}** to return that token?", Option("", f"Exhaust {recaller.name}")
    return Prompt(text, [option], suggested=[PASS.id] * favour)


@recaller.reaction(Timing.AFTER, Activation, recaller.name, targets=_the_token, exhausts=recaller.face)
@recaller.reaction(Timing.AFTER, TokenPlaced, recaller.name, "placed", targets=_the_token, exhausts=recaller.face)
def return_the_token(game: Game, use: Use) -> None:
    placed = _placement(game, use)
    if system := game.systems.get(placed.system):
        commands.lift(game, placed.seat, system, recaller.name)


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
    return any(u.system in near and units.is_ground_force(game, u) for u in units.owned(game, seat))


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
    _top_agenda(game)
    if (undealt := AGENDAS.undealt(game)) and not AGENDAS.within(game, Zone.BOTTOM):
        cards.put(game, dice.pick(game, undealt, f"a card from {AGENDAS.name}"), Zone.BOTTOM)
    known = [*reversed(AGENDAS.within(game, Zone.TOP)), *AGENDAS.within(game, Zone.BOTTOM)]
    peeking.look(game, use.seat, "On top of the agenda deck", known[:1])
    peeking.look(game, use.seat, "At the bottom of the agenda deck", known[-1:])


oracle = Rule(leaders.KIND, "the-oracle")


@oracle.reaction(
    Timing.AFTER,
    EndPhase,
    f"Purge {oracle.name}: everyone gives you a promissory note",
    when=lambda game, use: EndPhase.of(game, use.trigger).phase is Phase.STATUS,
    purges=True,
)
def demand_tribute(game: Game, use: Use) -> Steps:
    return [Tribute(use.seat)]


class Tribute(Together, tag="oracle_tribute"):
    doing = "give up a promissory note"
    manner = Ask.PRIVATE
    may_wait = False

    to: Seat

    def seats(self, game: Game) -> list[Seat]:
        return [seat for seat in targets.opponents(game, self.to) if notes.hand(game, seat)]

    def part(self, game: Game, seat: Seat) -> Steps:
        return [YieldNotes(seat, self.to, 1, oracle.name)]
