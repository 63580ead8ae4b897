"""Zealous Orthodoxy: the first to two secret objectives gains a point, and everyone gains their commander's ability."""

from collections.abc import Iterator

from rules import catalog
from rules.catalog.schema import Event
from rules.core import alliance_cards, bookkeeping, notices, objectives, points, preparation
from rules.core.objectives import Score
from rules.core.preparation import Moment
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.runner import Fork
from rules.engine.state import Game, Memory, Picks, Seat, Zone
from rules.engine.steps import Question, Steps

SECRETS = 2
NOTE = catalog.notes["alliance"]

event = Rule(Event.kind, "zealous-orthodoxy")


class Orthodoxy(Memory, tag="zealous_orthodoxy"):
    first: Seat | None = None
    faction: str = ""  # whose alliance card is on the event


@preparation.at(event, Moment.START)
def explain_the_race(game: Game) -> None:
    if game.companion:
        game.tell(
            f"**{event.name}** rewards the first player to score {SECRETS} secret objectives. "
            "I see those scored with `/objective score`. Otherwise, name that player with `/act`."
        )


def _has_enough(game: Game, seat: Seat) -> bool:
    return len(cards.held(game, seat, objectives.KIND, Zone.SCORED)) >= SECRETS


@event.on(Timing.AFTER, Score)
def reward_the_first(game: Game, source: Source, score: Score) -> Steps:
    return _reward(game, score.seat) if game.recall(Orthodoxy).first is None and _has_enough(game, score.seat) else []


def _reward(game: Game, seat: Seat) -> Steps:
    game.memory(Orthodoxy).first = seat
    total = points.add(game, seat, 1, event.name)
    game.tell(f"🕯️ **{event.name}**: {game.name(seat)} is the first with {SECRETS} secret objectives: {total}.")
    note = game.cards.get(cards.own_copy(NOTE.face, seat))
    if game.companion:
        game.tell(f"Purge their {NOTE.name} promissory note, whoever holds it.")
    elif note and note.zone is not Zone.PURGED:
        cards.put(game, note.id, Zone.PURGED)
        game.tell(f"Their {NOTE.name} promissory note is purged.")
    if faction := game.players[seat].faction:
        _share(game, faction)
        return []
    return [Fork(seat, [NameOrthodoxFaction(seat)])]


def _share(game: Game, faction: str) -> None:
    game.memory(Orthodoxy).faction = faction
    alliance_cards.give(game, faction, *game.seating)
    game.tell(f"From now on, every player has the ability of the {alliance_cards.describe(game, faction)}")


def _claimants(game: Game) -> list[Seat]:
    """In a full game, only an edit scores a secret unnoticed. A first player may yet have their faction to name."""
    orthodoxy = game.recall(Orthodoxy)
    if orthodoxy.first is not None:
        return [] if orthodoxy.faction else [orthodoxy.first]
    return [seat for seat in game.seating if game.companion or _has_enough(game, seat)]


def _candidates(game: Game, use: Use) -> Prompt:
    text = f"Who was the first to score {SECRETS} secret objectives? They gain 1 point."
    return Prompt(text, player_options(game, _claimants(game)), "player")


@bookkeeping.correction(
    event,
    "Zealous Orthodoxy: name the first with 2 secrets",
    "claim",
    "names the first player with 2 secret objectives",
    when=lambda game, use: bool(_claimants(game)),
    targets=_candidates,
)
def claim_on_their_word(game: Game, use: Use) -> Steps:
    seat = int(use.target)
    return _reward(game, seat) if game.recall(Orthodoxy).first is None else [NameOrthodoxFaction(seat)]


class NameOrthodoxFaction(Question, tag="name_orthodox_faction"):
    doing = "name their faction"
    anyone = True

    def run(self, game: Game) -> Steps | None:
        if game.recall(Orthodoxy).faction:
            return []
        told = game.players[self.seat].faction  # with `/game join`, meanwhile
        return self.answer(game, self.seat, [told]) if told else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        free = (each for each in catalog.factions.in_sets(game.sets) if game.playing(each.id) is None)
        text = f"Which faction does {game.name(self.seat)} play? Everyone gains the ability of its alliance card."
        return Prompt(text, bookkeeping.faction_options(free), "faction")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        _share(game, picks[0])
        return []


@notices.shows(event)
def the_shared_card(game: Game) -> Iterator[str]:
    orthodoxy = game.recall(Orthodoxy)
    if orthodoxy.first is not None:
        card = alliance_cards.title(game, orthodoxy.faction) if orthodoxy.faction else "alliance card of that faction"
        yield f"{event.name}: {game.name(orthodoxy.first)} was first. Everyone has the {card}."
