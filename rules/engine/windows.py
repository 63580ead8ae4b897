"""Timing windows: compulsory abilities, then optional ones that are face up, then cards from hands."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import methodcaller

from rules.engine import dice, index, order, orders
from rules.engine.hooks import NAMES, Source, sources
from rules.engine.move import Undecided, Unforeseeable
from rules.engine.plans import CHANGE, Together, plan_of
from rules.engine.prompts import Option, Prompt
from rules.engine.records import HIDDEN_REACTIONS, OWN_TRIGGERS, REACTIONS, TRIGGERS, Moment, Reaction, Record, Timing
from rules.engine.runner import Script
from rules.engine.state import Card, Game, Picks, Plan, Planned, Seat, Zone
from rules.engine.steps import Ask, Question, Step, Steps
from rules.engine.words import listed

PASS = Option("pass", "Pass", aliases=("pass", "no", "none", "keep", "decline"))
QUICK, USUAL, SEALED = "quick", "usual", "sealed"
AUTO_PASS = range(60, 20 * 60)  # seconds; about as long as a player who is awake takes to answer

Offer = tuple[Reaction, Source, Prompt]


class Window(Step, tag="window"):
    """Offers go round one ability at a time, until everyone has passed since the last was used."""

    record: int
    timing: Timing
    fired: list[str] = []
    passed: list[Seat] = []
    last: Seat | None = None
    hands_asked: bool = False
    # Who is asked about which cards. Finding that is slow, and a step that waits is run again after every move.
    asked: Seat | None = None
    about: str = ""

    def run(self, game: Game) -> Steps | None:
        record = Record.of(game, self.record)
        if not record.stands(game):
            return []
        moment, self.asked, self.about = (type(record), self.timing), None, ""
        own = OWN_TRIGGERS[moment].get(record.about(game) or "") if moment in OWN_TRIGGERS else None
        if own and "own" not in self.fired:
            self.fired.append("own")
            return [*(own(game, record) or ()), self]
        triggers = TRIGGERS.get(moment, {})
        for source in sources(game, triggers):
            if source.key not in self.fired:
                self.fired.append(source.key)
                return [*(triggers[source.face](game, source, record) or ()), self]
        reactions = REACTIONS.get(moment, {})
        in_play = sources(game, reactions)
        for seat in order.timing(game, self.last) if in_play else ():
            if seat not in self.passed and (offers := list(self._offers(game, seat, reactions, in_play))):
                self.asked, self.about = seat, listed(NAMES[source.face] for _, source, _ in offers)
                return None
        return self._ask_hands(game) if moment in HIDDEN_REACTIONS else []

    def moment(self, game: Game) -> Moment:
        return type(Record.of(game, self.record)), self.timing

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return {} if self.asked is None else {self.asked: Ask.OPEN}

    def task(self, game: Game) -> str:
        return f"decide on {self.about}"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return self.offering(game, list(self.face_up(game, seat)))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [PASS.id]:
            game.tell(f"{game.name(seat)} does not use {self.about}.")
            self.passed.append(seat)
            return [self]
        return [*self.use(seat, list(self.face_up(game, seat)), picks[0]), self]

    def skip(self, game: Game) -> Steps:
        self.passed += self.asks(game)
        return [self]

    def offering(self, game: Game, offers: list[Offer]) -> Prompt:
        options = [
            replace(option, id=f"{reaction.id} {option.id}")
            for reaction, _, offer in offers
            for option in (*offer.options, *offer.left_out)
        ]
        texts = [offer.text for *_, offer in offers] or ["You have nothing to play, but nobody else knows that."]
        copies = (source for _, source, _ in offers if source.card and source.card.face != source.face)
        texts += [f"-# Your {each.card.name} stands in for {NAMES[each.face]}." for each in copies if each.card]
        text = "\n".join(filter(None, [Record.of(game, self.record).describe(game), *texts]))
        only = offers[0][2] if len(offers) == 1 else Prompt("", [])
        label = only.exits[0].label if only.exits else PASS.label
        topic, *others = {offer.topic for *_, offer in offers} or {""}
        return Prompt(text, options, topic if topic and not others else "reaction", exits=[replace(PASS, label=label)])

    def use(self, seat: Seat, offers: list[Offer], pick: str) -> Steps:
        id, _, target = pick.partition(" ")
        reaction, source, _ = next(
            o for o in offers if o[0].id == id and any(each.id == target for each in o[2].options)
        )
        self.fired.append(f"{id}/{source.key}")
        self.passed, self.last, self.hands_asked = [], seat, False
        return reaction.begin(source, seat, self.record, target)

    def in_hand(self, game: Game, seat: Seat) -> list[Offer]:
        reactions = HIDDEN_REACTIONS.get(self.moment(game), {})
        held = (Source(card.face, seat, card) for card in _in_hands(game, reactions) if card.holder == seat)
        offers = self._offers(game, seat, reactions, held)
        return list({(offer[0].id, *(each.id for each in offer[2].options)): offer for offer in offers}.values())

    def face_up(self, game: Game, seat: Seat) -> Iterator[Offer]:
        reactions = REACTIONS.get(self.moment(game), {})
        return self._offers(game, seat, reactions, sources(game, reactions))

    def _offers(
        self, game: Game, seat: Seat, reactions: dict[str, Reaction], among: Iterable[Source]
    ) -> Iterator[Offer]:
        for source in among:
            reaction = reactions[source.face]
            if source.owner in (seat, None) and f"{reaction.id}/{source.key}" not in self.fired:
                offer = reaction.offer(game, source, seat, self.record)
                if offer and offer.options:
                    yield reaction, source, offer

    def _ask_hands(self, game: Game) -> Steps:
        reactions = {} if game.companion or self.hands_asked else HIDDEN_REACTIONS.get(self.moment(game), {})
        setting, now = game.settings.reactions, game.room.now
        is_quick = setting == QUICK or (setting == USUAL and not any(each.sealed for each in reactions.values()))
        # Most windows end here. A rehearsal must go on, since where it stops may depend on public facts only.
        if is_quick and not game.move.rehearsal and not self._is_held(game, reactions):
            return []
        possible = {
            seat: found
            for seat in (order.timing(game, self.last) if reactions else ())
            if not game.has_caretaker(seat)  # even a short pause for them would show what they hold
            if (found := [face for face, each in reactions.items() if each.possible(game, seat, self.record)])
        }
        if not possible:
            return []
        if game.move.rehearsal:
            raise Undecided
        self.hands_asked = True
        among = (reactions[face] for faces in possible.values() for face in faces)
        sealed = setting == SEALED or (setting == USUAL and any(each.sealed for each in among))
        holders = [seat for seat in possible if self._would_react(game, seat)]
        waived = [seat for seat, faces in possible.items() if sealed and _waives(game, seat, faces)]
        if (not sealed and not holders) or (setting == USUAL and len(waived) == len(possible)):
            return []
        answering = (game.active, *game.room.always_ask)  # the table can see that the active player is at play
        idle = {
            seat: now + dice.unseen(game, AUTO_PASS, f"{game.room.serials}/{game.ids}/{seat}")
            for seat in possible
            if seat in waived or (sealed and setting == USUAL and seat not in (*holders, *answering))
        }
        closes = now + game.settings.reaction_hours * 3600
        if sealed:
            game.expose("a sealed reaction window")
        game.tell(f"⏳ Play pauses for reactions, until {game.when(closes)} at the latest.", knock=tuple(possible))
        return [Reactions(list(possible) if sealed else holders, idle, closes), self]

    def _is_held(self, game: Game, reactions: dict[str, Reaction]) -> bool:
        holders = dict.fromkeys(card.holder for card in _in_hands(game, reactions))
        return any(seat is not None and self.in_hand(game, seat) for seat in holders)

    def _would_react(self, game: Game, seat: Seat) -> bool:
        return not _waives(game, seat, [source.face for _, source, _ in self.in_hand(game, seat)])


def _in_hands(game: Game, reactions: dict[str, Reaction]) -> list[Card]:
    return [card for card in index.with_faces(game, tuple(reactions)) if card.zone is Zone.HAND]


def _waives(game: Game, seat: Seat, faces: list[str]) -> bool:
    """Whether the player's orders keep all of these back."""
    return all(orders.standing(game, seat, methodcaller("keeps_back", face)) for face in faces)


class Reactions(Together, tag="reactions"):
    """Asks hands all at once. `idle` are passed for, each at a time of their own, without being told."""

    doing = "react"
    manner = Ask.SEALED
    may_wait = False
    alone = True

    among: list[Seat]
    idle: dict[Seat, int]
    closes: int

    def seats(self, game: Game) -> list[Seat]:
        return self.among

    def part(self, game: Game, seat: Seat) -> Steps:
        return [React(seat)]

    def asks(self, game: Game) -> dict[Seat, Ask]:
        return super().asks(game) | dict.fromkeys(self.idle, Ask.OFFER)

    def unnamed(self, game: Game) -> str:
        return "reactions"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        """A part is one question, after which a card is shown, so there is nothing to rehearse."""
        if plan_of(game, seat).cast:
            text = "✅ Your answer is in. You can change it until the window closes."
            return Prompt(text, [], CHANGE.id, exits=[CHANGE])
        return React(seat).prompt(game, seat)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> None:
        if game.move.rehearsal and picks not in ([PASS.id], [CHANGE.id]):
            raise Unforeseeable
        plan = Plan() if picks == [CHANGE.id] else Plan([Planned("reaction", picks)], cast=True)
        game.room.plans.setdefault(game.track.serial, {})[seat] = plan

    def deadline(self, game: Game) -> int:
        pending = [self.idle.get(seat, self.closes) for seat in self.among if not plan_of(game, seat).cast]
        return min(max(pending, default=0), self.closes)

    def run(self, game: Game) -> Steps | None:
        return self.skip(game) if game.room.now >= self.deadline(game) else None

    def delay(self, seconds: int) -> None:
        self.closes, self.idle = self.closes + seconds, {seat: at + seconds for seat, at in self.idle.items()}

    def skip(self, game: Game) -> Steps:
        steps = super().skip(game)
        game.expose("the answers in a reaction window")
        return steps


class React(Question, tag="react"):
    """One player's answer to the window beneath. A card that an earlier one has made moot stays in hand, unseen."""

    doing = "react"
    manner = Ask.PRIVATE

    def run(self, game: Game) -> Steps:
        window = _beneath(game)
        if not Record.of(game, window.record).stands(game):
            return []
        # Asking now would show who holds a card, so a plan that no longer fits is a pass.
        script = next(step for step in reversed(game.track.steps) if isinstance(step, Script))
        planned = script.answers.pop(0).picks if script.answers else [PASS.id]
        return [] if self.prompt(game, self.seat).objection(planned) else self.answer(game, self.seat, planned)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return _beneath(game).offering(game, _beneath(game).in_hand(game, seat))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        window = _beneath(game)
        if picks == [PASS.id]:
            return []
        game.move.parties.add(seat)
        return window.use(seat, window.in_hand(game, seat), picks[0])


def _beneath(game: Game) -> Window:
    return next(step for step in reversed(game.track.steps) if isinstance(step, Window))
