"""The one exit for information. A view is built by adding what its viewer may know; `None` is a spectator."""

from dataclasses import dataclass

from rules.core import decks, galaxy, objectives, planets, points, relics, technology
from rules.core.agenda import enacting, motion, sitting
from rules.engine import answers, cards, dice, frames
from rules.engine.errors import Refused
from rules.engine.pictures import SystemView
from rules.engine.prompts import Prompt
from rules.engine.runner import Asked
from rules.engine.state import Card, Game, Mode, Phase, Picks, Seat, Stage, Zone
from rules.engine.words import listed

NO_MAP = "This game has no map. Its creator can give one with `/game settings map:`."
TRIED_ONE_BY_ONE = 8  # up to this many options, each is tried to see whether it can be undone


@dataclass(frozen=True)
class CardView:
    face: str
    name: str
    summary: str
    exhausted: bool = False
    note: str = ""


@dataclass(frozen=True)
class PlayerView:
    seat: Seat
    person: int
    name: str  # ready for a sentence
    label: str
    faction: str | None
    colour: str | None
    is_speaker: bool
    points: int
    point_sources: list[tuple[str, int]]
    relics: list[CardView]
    fragments: dict[str, int]
    technologies: list[CardView]
    other_cards: list[CardView]
    scored_secrets: list[CardView]
    secret_count: int
    secrets: list[CardView]  # those that the viewer may see


@dataclass(frozen=True)
class View:
    viewer: Seat | None
    name: str
    creator: int
    mode: Mode
    stage: Stage
    sets: tuple[str, ...]
    events: list[str]
    target: int
    size: int | None
    decks: dict[str, str]
    round: int
    phase: Phase | None
    players: list[PlayerView]
    winners: list[str]
    objectives: list[CardView]
    laws: list[CardView]
    agenda: CardView | None
    waiting: list[str]
    relics_left: int | None
    purged_relics: list[CardView]
    map: str
    fingerprint: str
    votes_spent: int | None  # the viewer's own

    @property
    def me(self) -> PlayerView | None:
        return next((player for player in self.players if player.seat == self.viewer), None)


@dataclass(frozen=True)
class PromptView:
    id: int
    seat: Seat
    prompt: Prompt
    basket: Picks
    final: frozenset[str]  # the options that lead to a roll, draw or reveal


def view(game: Game, viewer: Seat | None) -> View:
    vote = motion.current(game)
    in_session = viewer is not None and sitting.in_session(game)
    return View(
        viewer=viewer,
        name=game.settings.name,
        creator=game.room.creator.id,
        mode=game.settings.mode,
        stage=game.stage,
        sets=game.sets,
        events=list(game.events),
        target=game.settings.points,
        size=game.settings.players,
        decks=dict(game.settings.decks),
        round=game.round,
        phase=game.phase,
        players=[_player(game, seat, viewer) for seat in game.seating],
        winners=[game.name(seat) for seat in game.winners],
        objectives=[_objective(game, card) for card in objectives.public(game)],
        laws=[_card(law, enacting.concerns(game, law)) for law in motion.laws(game)],
        agenda=_card(game.cards[vote.card]) if vote and vote.card in game.cards else None,
        waiting=_waiting(game),
        relics_left=len(decks.RELICS.undealt(game)) if decks.RELICS.is_bots(game) else None,
        purged_relics=[_card(card) for card in cards.within(game, relics.KIND, Zone.PURGED)],
        map=str(galaxy.map_string(game)) if game.systems else game.settings.map,
        fingerprint=dice.fingerprint(game.room.seed),
        votes_spent=game.recall(sitting.Sitting).spent.get(viewer or 0, 0) if in_session else None,
    )


def board(game: Game) -> tuple[SystemView, ...]:
    return planets.board(game)


def close_up(game: Game, typed: str) -> tuple[str, SystemView]:
    """The system that a player names, in words and to draw."""
    if not game.systems:
        raise Refused(NO_MAP)
    choices = Prompt("", [galaxy.option(game, system) for system in galaxy.systems(game)])
    system = game.systems[choices.read(typed)[0]]
    seen = planets.system_view(game, system)
    lines = [f"**{galaxy.name(game, system)}**", *(f"{each.name}: {planets.describe(each)}" for each in seen.planets)]
    return "\n".join(lines + ["It has a frontier token."] * system.frontier), seen


def question(game: Game, asked: Asked) -> PromptView:
    """An open question as its own seat sees it."""
    prompt = answers.prompt_of(game, asked)
    ids = [option.id for option in prompt.options]
    if prompt.most == 1 and len(ids) <= TRIED_ONE_BY_ONE:
        final = [id for id in ids if answers.is_final(game, asked, [id])]
    else:
        sample = prompt.suggested or [o.id for o in prompt.options for _ in range(o.most)][: max(1, prompt.least)]
        final = ids if answers.is_final(game, asked, sample) else []
    final += [way.id for way in prompt.exits if way is not answers.CANCEL and answers.is_final(game, asked, [way.id])]
    basket = game.room.baskets.get(asked.seat, {}).get(asked.id, [])
    return PromptView(asked.id, asked.seat, prompt, basket, frozenset(final))


def _card(card: Card, note: str = "") -> CardView:
    return CardView(card.face, card.name, card.entry.summary or "", card.exhausted, note)


def _attached_to(game: Game, card: Card) -> str:
    planet = planets.every(game).get(card.at) if card.at else None
    return f"on {planets.name(game, planet)}" if planet else ""


def _objective(game: Game, card: Card) -> CardView:
    scorers = listed(game.name(seat) for seat in objectives.scorers(game, card.id))
    return _card(card, objectives.worth(objectives.entry(card.id)) + (f"; scored by {scorers}" if scorers else ""))


def _player(game: Game, seat: Seat, viewer: Seat | None) -> PlayerView:
    player = game.players[seat]
    hand = cards.held(game, seat, objectives.KIND, Zone.HAND)
    shown = hand if viewer == seat or (hand and objectives.SECRETS_SHOWN(game, seat)) else []
    listed_apart = (relics.KIND, technology.KIND, motion.KIND)
    fragments = {card.face for card in relics.FRAGMENTS.values()}
    others = [
        card
        for card in game.cards.values()
        if card.holder == seat and card.zone is Zone.PLAY and card.entry.kind not in listed_apart
    ]
    return PlayerView(
        seat=seat,
        person=game.room.people[seat].id,
        name=game.name(seat),
        label=game.label(seat),
        faction=player.faction,
        colour=player.colour,
        is_speaker=game.speaker == seat,
        points=points.POINTS(game, seat),
        point_sources=points.sources(game, seat),
        relics=[_card(card, _attached_to(game, card)) for card in relics.held(game, seat)],
        fragments=relics.fragments(game, seat),
        technologies=[_card(card) for card in cards.held(game, seat, technology.KIND)],
        other_cards=[_card(card) for card in others if card.face not in fragments],
        scored_secrets=[_card(card) for card in cards.held(game, seat, objectives.KIND, Zone.SCORED)],
        secret_count=len(hand),
        secrets=[_card(card, f"{objectives.entry(card.id).phase} phase") for card in shown],
    )


def _waiting(game: Game) -> list[str]:
    """What play waits for. A menu that a player has merely opened is nobody else's business."""
    return [text for track in game.all_tracks if frames.holds_up(track) and (text := frames.waiting_for(game, track))]
