"""The Yssaril's leaders."""

from collections.abc import Iterator
from functools import cache

from rules import catalog
from rules.core import action_cards, facts, leaders, notes, objectives, peeking, relics, units
from rules.core.action_cards import Discard
from rules.core.effects import targets
from rules.core.tactical.joint import Activation
from rules.engine import cards, dice, hooks
from rules.engine.abilities import ABILITIES, Use
from rules.engine.hooks import NAMES, Source
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Card, CardId, Game, Memory, Picks, Seat, Zone
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import blockquote, count

HANDS = {action_cards.KIND: "action cards", notes.KIND: "promissory notes", objectives.KIND: "secret objectives"}

DISCARDED = 3  # at random, for the hero

ssruu = Rule(leaders.KIND, "ssruu")


@cache
def _agents(wanted: frozenset[str]) -> list[str]:
    every = {each.face for each in catalog.leaders.values() if each.rank == "agent"} | relics.AGENTS
    return sorted(every & wanted - {ssruu.face})


def _copied_agents(game: Game, wanted: frozenset[str]) -> Iterator[Source]:
    """Each is a source with Ssruu for its card, so Ssruu is what an ability exhausts."""
    card = game.cards.get(ssruu.face)
    if card and card.zone is Zone.PLAY and (seat := card.holder) is not None:
        for face in _agents(wanted):
            agent = game.cards.get(face)
            holder = agent.holder if agent and agent.zone is Zone.PLAY else None
            if holder is not None and facts.is_opponent(game, seat, holder):
                yield Source(face, seat, card)


for _kind in (leaders.KIND, relics.KIND):
    hooks.GRANTS[_kind].append(hooks.Grant(_copied_agents, card=ssruu.face))


@ssruu.on(Timing.WHEN, Use)
def name_the_copy(game: Game, source: Source, use: Use) -> None:
    if use.card == ssruu.face and (ability := ABILITIES[use.ability]).exhausts:
        game.tell(f"-# It is {ssruu.name} that is exhausted, copying {NAMES[ability.face]}.")


commander = Rule(leaders.KIND, "so-ata")
leaders.unlocks_when(
    commander, lambda game, seat: len(action_cards.hand(game, seat)) >= 7 and not action_cards.is_over_limit(game, seat)
)


def _is_intruded_on(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    return facts.is_opponent(game, use.seat, activation.seat) and bool(units.at(game, activation.system, use.seat))


def _hands(game: Game, use: Use) -> Prompt:
    seat = Activation.of(game, use.trigger).seat
    options = [Option(kind, f"Their {name}") for kind, name in HANDS.items() if cards.held(game, seat, kind, Zone.HAND)]
    text = f"**{commander.name}** lets you look at one kind of card in their hand."
    return Prompt(text, options, suggested=[option.id for option in options[:1]])


def _says(game: Game, use: Use) -> str:
    whose = game.name(Activation.of(game, use.trigger).seat)
    return f"looks at the {HANDS[use.target]} of {whose}, with **{commander.name}**."


@commander.reaction(Timing.AFTER, Activation, "Look at their cards", when=_is_intruded_on, targets=_hands, says=_says)
def spy_on_the_intruder(game: Game, use: Use) -> None:
    seat = Activation.of(game, use.trigger).seat
    peeking.look(game, use.seat, f"In the hand of {game.name(seat)}", cards.held(game, seat, use.target, Zone.HAND))


kyver = Rule(leaders.KIND, "kyver-blade-and-key")


class Shown(Memory, tag="guild_of_spies"):
    cards: dict[Seat, CardId] = {}


def _marks(game: Game, seat: Seat) -> list[Seat]:
    return [other for other in targets.opponents(game, seat) if action_cards.hand(game, other)]


@kyver.action(
    f"{kyver.name}: everyone shows you an action card",
    when=lambda game, use: not game.companion,
    barred=lambda game, use: None if _marks(game, use.seat) else "No other player holds an action card.",
    purges=True,
)
def call_the_guild(game: Game, use: Use) -> Steps:
    game.forget(Shown)
    return [ShowCards(use.seat), *(Extort(use.seat, other) for other in _marks(game, use.seat))]


class ShowCards(Together, tag="show_action_cards"):
    doing = "show an action card"
    manner = Ask.PRIVATE
    may_wait = False

    to: Seat

    def seats(self, game: Game) -> list[Seat]:
        return _marks(game, self.to)

    def part(self, game: Game, seat: Seat) -> Steps:
        return [ShowCard(seat, self.to)]


class ShowCard(Question, tag="show_action_card"):
    doing = "show an action card"
    manner = Ask.PRIVATE
    needed = True

    to: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = action_cards.options(action_cards.hand(game, seat))
        text = (
            f"Which card do you show {game.name(self.to)}? They may take it, or have you discard {DISCARDED} at random."
        )
        return Prompt(text, options, "cards", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        peeking.look(game, self.to, f"In the hand of {game.name(seat)}", [game.cards[picks[0]]])
        game.memory(Shown).cards[seat] = picks[0]
        return []


class Extort(Question, tag="guild_verdict"):
    doing = "take action cards or have them discarded"
    manner = Ask.PRIVATE
    needed = True

    victim: Seat

    def _shown(self, game: Game) -> Card | None:
        id = game.recall(Shown).cards.get(self.victim)
        return next((card for card in action_cards.hand(game, self.victim) if card.id == id), None)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        if (card := self._shown(game)) is None:
            return Prompt("", [])
        held = len(action_cards.hand(game, self.victim))
        options = [
            Option("take", f"Take {card.name}"),
            Option("discard", f"Make them discard {min(held, DISCARDED)} at random", aliases=("discard",)),
            Option("spare", "Do neither", aliases=("neither", "none")),
        ]
        text = f"{game.name(self.victim)} holds {count(held, 'action card')}, and shows **{card.name}**."
        return Prompt(text + blockquote(card.entry.summary), options, "verdict", suggested=["take"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["discard"]:
            held = [card.id for card in action_cards.hand(game, self.victim)]
            return [Discard(self.victim, dice.sample(game, held, min(len(held), DISCARDED), "action cards at random"))]
        if picks == ["take"] and (card := self._shown(game)):
            action_cards.take(game, seat, card)
        else:
            game.tell(f"{game.name(seat)} leaves the hand of {game.name(self.victim)} alone.")
        return []
