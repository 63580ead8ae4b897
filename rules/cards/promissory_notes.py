"""The five promissory notes that every player has."""

from collections.abc import Callable

from rules.core import leaders, notes, points, units
from rules.core.agenda import motion as motions
from rules.core.agenda.motion import MAY_VOTE, Motion
from rules.core.goods import COMMODITIES_CAPPED, GainGoods, Replenish
from rules.core.notes import KIND
from rules.core.tactical import joint
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import MAY_MOVE
from rules.core.trade.terms import commodities
from rules.engine import cards, runner
from rules.engine.abilities import MAY_USE, Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Effect, Rule, yours
from rules.engine.state import Card, CardId, Game, Lasting, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import blockquote, count


def _lender(game: Game, source: Source) -> Seat | None:
    """Whose note this is, if it lies face up before somebody else."""
    owner = notes.owner(game, source.card) if source.card else None
    return None if owner == source.owner else owner


def _returns_on_activation(game: Game, source: Source, activation: Activation) -> None:
    lender = _lender(game, source)
    seat = activation.seat
    if source.card and lender is not None and source.owner == seat and units.at(game, activation.system, lender):
        score = points.POINTS(game, seat)
        notes.send_home(game, source.card)
        left = points.POINTS(game, seat)
        lost = f", and now has {count(left, 'point')}" * (left != score)
        game.tell(f"{game.name(seat)} returns **{notes.title(game, source.card.id)}**{lost}.")


support = Rule(KIND, "support-for-the-throne")
notes.NICKNAMES[support.face] = ("support", "sott")
alliance = Rule(KIND, "alliance")
for _rule in (support, alliance):
    notes.FACE_UP_ON_RECEIPT.add(_rule.face)
    _rule.on(Timing.AFTER, Activation)(_returns_on_activation)


@support.modifies(points.POINTS, Layer.ADD)
def worth_a_point(game: Game, source: Source, seat: Seat) -> int | None:
    return 1 if source.owner == seat and _lender(game, source) is not None else None


@alliance.modifies(notes.LENT_COMMANDERS, Layer.ADD)
def share_the_commander(game: Game, source: Source, _: None) -> tuple[tuple[str, Seat], ...] | None:
    lender = _lender(game, source)
    if source.owner is None or lender is None:
        return None
    return tuple((card.face, source.owner) for card in leaders.of_rank(game, lender, "commander", Zone.PLAY))


def _played_from_hand(
    rule: Rule, timing: Timing, kind: type[Record], against: Callable[[Game, Use], list[Seat]], *, sealed: bool = False
) -> Callable[[Effect], Effect]:
    """A reaction that can be played when the note is one of `against`'s, who are found from public facts."""

    def playable(game: Game, seat: Seat, owners: list[Seat]) -> list[CardId]:
        ids = (cards.own_copy(rule.face, owner) for owner in owners if owner != seat)
        return [id for id in ids if notes.could_hold(game, seat, id)]

    def when(game: Game, use: Use) -> bool:
        ids = playable(game, use.seat, against(game, use))
        return use.card in ids if use.card else bool(ids)

    def targets(game: Game, use: Use) -> Prompt:
        title = notes.title(game, use.card or "")
        text = f"You hold **{title}**.{blockquote(cards.entry_of(rule.face).summary)}"
        return Prompt(text, [Option(use.card or "", f"Play {title}")])

    return rule.reaction(
        timing,
        kind,
        f"Play {rule.name}",
        when=when,
        targets=targets,
        says=lambda game, use: f"plays **{notes.title(game, use.target)}**.",
        could_hold=lambda game, seat: bool(playable(game, seat, game.seating)),
        hidden=True,
        sealed=sealed,
    )


def _played(game: Game, use: Use) -> tuple[Card, Seat]:
    """The note, and whose it is."""
    card = game.cards[use.target]
    owner = notes.owner(game, card)
    assert owner is not None
    return card, owner


def _is_bound(game: Game, source: Source, seat: Seat) -> bool:
    """The lasting effect binds the note's owner. The card itself, wherever it lies, binds nobody."""
    return source.card is None and yours(game, source, seat)


agreement = Rule(KIND, "trade-agreement")


@_played_from_hand(agreement, Timing.AFTER, Replenish, lambda game, use: [Replenish.of(game, use.trigger).seat])
def take_the_commodities(game: Game, use: Use) -> Steps:
    card, owner = _played(game, use)
    taken = game.players[owner].commodities
    if not COMMODITIES_CAPPED(game, owner):  # a stockpile is safe: only what was just gained is given
        taken = min(taken, Replenish.of(game, use.trigger).gained)
    game.players[owner].commodities -= taken
    notes.send_home(game, card)
    game.tell(f"{game.name(owner)} gives {game.name(use.seat)} {commodities(taken)}, and takes the note back.")
    return [GainGoods(use.seat, taken, agreement.name, supply=False)]


ceasefire = Rule(KIND, "ceasefire")
ceasefire.forbids(MAY_MOVE, _is_bound)
notes.NICKNAMES[ceasefire.face] = ("cf",)


def _intruder(game: Game, use: Use) -> list[Seat]:
    activation = Activation.of(game, use.trigger)
    return [activation.seat] if units.at(game, activation.system, use.seat) else []


@_played_from_hand(ceasefire, Timing.AFTER, Activation, _intruder)
def hold_them_off(game: Game, use: Use) -> None:
    card, owner = _played(game, use)
    game.lasting.append(Lasting(ceasefire.face, owner, joint.FRAME))
    notes.send_home(game, card)
    game.tell(f"The note returns to {game.name(owner)}.")


secret = Rule(KIND, "political-secret")
secret.forbids(MAY_VOTE, _is_bound)
secret.forbids(
    MAY_USE, lambda game, source, use: _is_bound(game, source, use.seat) and use.kind in ("action-cards", "abilities")
)


@_played_from_hand(secret, Timing.WHEN, Motion, lambda game, use: game.seating, sealed=True)
def silence(game: Game, use: Use) -> None:
    card, owner = _played(game, use)
    cards.put(game, card.id, Zone.PLAY, use.seat)
    game.lasting.append(Lasting(secret.face, owner, motions.FRAME))
    game.tell(f"{game.name(owner)} cannot vote, play action cards or use faction abilities on this agenda.")


def _return_spent_secrets(game: Game) -> None:
    """The note goes home only once its agenda is over, so it cannot be traded again before."""
    for seat in () if game.companion else game.seating:
        card = game.cards.get(cards.own_copy(secret.face, seat))
        if card and card.zone is Zone.PLAY and Lasting(secret.face, seat, motions.FRAME) not in game.lasting:
            notes.send_home(game, card)
            game.tell(f"**{secret.name}** returns to {game.name(seat)}.")


runner.CHECKS.append(_return_spent_secrets)
