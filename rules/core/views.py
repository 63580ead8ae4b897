"""The one exit for information. A view is built by adding what its viewer may know; `None` is a spectator."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from rules import catalog
from rules.core import (
    absence,
    action_cards,
    capture,
    decks,
    galaxy,
    goods,
    map_building,
    map_setup,
    notes,
    notices,
    objectives,
    planets,
    points,
    relics,
    scoring,
    strategy,
    technology,
    thunders_edge,
    tokens,
    units,
)
from rules.core.agenda import enacting, motion, sitting
from rules.core.trade import debts, offers, terms
from rules.engine import answers, cards, dice, frames
from rules.engine.errors import Refused
from rules.engine.pictures import Picture, Progress
from rules.engine.prompts import BACK, Prompt
from rules.engine.runner import Asked
from rules.engine.state import Card, Game, Mode, Phase, Picks, Seat, Stage, Zone
from rules.engine.words import count, listed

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
class Sheet:
    """What a player has in a full game."""

    goods: int
    commodities: int
    commodity_value: int
    pools: tokens.Sheet
    strategy_cards: list[CardView]
    passed: bool
    planets: list[CardView]
    resources: int  # of their ready planets
    influence: int
    units: dict[str, int]  # on the board, by model
    captives: list[tuple[str, str]]  # each kind's model and words
    action_card_count: int
    note_count: int
    hand: list[CardView]  # action cards and promissory notes, if the viewer may see them
    offers: list[str]  # likewise
    tiles: list[str]  # likewise, while the galaxy is built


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
    face_down: list[CardView]  # the faces of those among them that lie face down, if the viewer may see them
    scored_secrets: list[CardView]
    secret_count: int
    secrets: list[CardView]  # those that the viewer may see
    sheet: Sheet | None


@dataclass(frozen=True)
class View:
    viewer: Seat | None
    name: str
    creator: int
    mode: Mode
    stage: Stage
    sets: tuple[str, ...]
    events: list[str]
    reworded: list[str]  # events that are played by their second wording
    scenario: str
    bans: list[str]
    target: int
    size: int | None
    decks: dict[str, str]
    round: int
    phase: str
    reactions: str
    deadline_hours: int
    clock: list[str]  # a pause, deadlines and absent players, a line each
    eliminated: list[str]
    notes: list[str]  # other public facts, a line each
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
    picture: Picture | None
    final: frozenset[str]  # the options that lead to a roll, draw or reveal


def view(game: Game, viewer: Seat | None) -> View:
    vote = motion.current(game)
    is_sitting = viewer is not None and sitting.is_sitting(game)
    return View(
        viewer=viewer,
        name=game.settings.name,
        creator=game.room.creator.id,
        mode=game.settings.mode,
        stage=game.stage,
        sets=game.sets,
        events=list(game.events),
        reworded=list(game.settings.wordings),
        scenario=game.settings.scenario,
        bans=list(game.settings.bans),
        target=game.settings.points,
        size=game.settings.players,
        decks=dict(game.settings.decks),
        round=game.round,
        phase=_phase(game),
        reactions=f"{game.settings.reactions}, {count(game.settings.reaction_hours, 'hour')} at most",
        deadline_hours=game.settings.deadline_hours,
        clock=absence.lines(game),
        eliminated=[game.name(seat) for seat in game.players if seat not in game.seating],
        notes=[*(() if game.companion else _notes(game)), *(() if game.stage is Stage.LOBBY else notices.lines(game))],
        players=[_player(game, seat, viewer) for seat in game.seating],
        winners=[game.name(seat) for seat in game.winners],
        objectives=[_objective(game, card) for card in objectives.public(game)],
        laws=[_card(law, enacting.concerns(game, law)) for law in motion.laws(game)],
        agenda=_card(game.cards[vote.card]) if vote and vote.card in game.cards else None,
        waiting=waiting(game),
        relics_left=len(decks.RELICS.undealt(game)) if decks.RELICS.is_bots(game) else None,
        purged_relics=[_card(card) for card in cards.within(game, relics.KIND, Zone.PURGED)],
        map=str(galaxy.map_string(game)) if game.systems else game.settings.map,
        fingerprint=dice.fingerprint(game.room.seed),
        votes_spent=game.recall(sitting.Sitting).spent.get(viewer or 0, 0) if is_sitting else None,
    )


def board(game: Game) -> Picture | None:
    shown = map_setup.preview(game) if game.stage is Stage.LOBBY else game
    return planets.picture(shown, f"The galaxy of {game.settings.name}") if shown.systems else None


def close_up(game: Game, typed: str) -> tuple[str, Picture]:
    """The system that a player names, in words and as a picture."""
    if not game.systems:
        raise Refused(NO_MAP)
    choices = Prompt("", [galaxy.option(game, system) for system in galaxy.systems(game)])
    system = game.systems[choices.read(typed)[0]]
    here, name = units.at(game, system.id), galaxy.name(game, system)

    def forces(planet: str | None) -> str:
        present = [unit for unit in here if unit.planet == planet]
        each = ((owner, [unit for unit in present if unit.owner == owner]) for owner in units.owners(present))
        return "".join(f"\n- {game.name(owner)}: {units.describe(theirs)}" for owner, theirs in each)

    lines = [f"**{name}**{forces(None)}"]
    for planet in galaxy.planets_in(game, system):
        holder = "" if planet.controller is None else f", held by {game.name(planet.controller)}"
        for marker in planets.MARKERS(game, planet):
            pile = f"{'a monument on ' * (marker.kind == 'monument')}{terms.commodities(marker.count)}"
            holder += f", with {'a sleeper' if marker.kind == 'sleeper' else pile}"
        lines.append(
            f"{planets.name(game, planet)}: {planets.describe(planets.view(game, planet))}{holder}{forces(planet.id)}"
        )
    lines += [f"{name} has been purged." for name in planets.system_view(game, system).purged]
    lines += [f"Command tokens: {listed(map(game.name, system.tokens))}."] * bool(system.tokens)
    lines += [f"{sign.capitalize()}." for sign in planets.SIGNS(game, system)]
    lines += ["It has a frontier token."] * system.frontier
    return "\n".join(lines), planets.picture(game, name, close_up=planets.system_view(game, system))


def question(game: Game, asked: Asked) -> PromptView:
    """An open question as its own seat sees it."""
    prompt = answers.prompt_of(game, asked)
    ids, is_final = [option.id for option in prompt.options], partial(answers.is_final, game, asked, prompt)
    if prompt.most == 1 and len(ids) <= TRIED_ONE_BY_ONE:
        final = [id for id in ids if is_final([id])]
    else:
        sample = prompt.suggested or [o.id for o in prompt.options for _ in range(o.most)][: max(1, prompt.least)]
        final = ids if is_final(sample) else []
    final += [way.id for way in prompt.exits if way not in (answers.CANCEL, BACK) and is_final([way.id])]
    basket = game.room.baskets.get(asked.seat, {}).get(asked.id, [])
    picture = planets.picture(game, "The systems to choose from", prompt.marks) if prompt.marks else prompt.picture
    return PromptView(asked.id, asked.seat, prompt, basket, picture, frozenset(final))


def progress(game: Game, viewer: Seat | None) -> dict[str, str]:
    """For each public objective, how far each player is; for each of the viewer's secrets, how far they are."""
    found = {}
    for card in () if game.companion else objectives.public(game):
        left = (seat for seat in game.seating if seat not in objectives.scorers(game, card.id))
        steps = ((seat, scoring.progress(game, seat, card.id)) for seat in left)
        found[card.face] = " · ".join(f"{game.name(seat)} {how_far}" for seat, how_far in steps if how_far)
    for card in () if game.companion or viewer is None else scoring.secrets(game, viewer):
        found[card.face] = scoring.progress(game, viewer or 0, card.id)
    return found


def race(game: Game) -> dict[str, dict[Seat, Progress]]:
    """For each public objective, who has scored it and how near the others are."""

    def one(seat: Seat, card: Card) -> Progress:
        scored, goal = seat in objectives.scorers(game, card.id), scoring.GOALS.get(card.id)
        if scored or game.companion or goal is None:
            return Progress(scored)
        return Progress(False, min(goal.progress(game, seat), goal.needs), goal.needs)

    return {card.face: {seat: one(seat, card) for seat in game.seating} for card in objectives.public(game)}


def _phase(game: Game) -> str:
    if game.phase is Phase.AGENDA and not sitting.is_sitting(game):
        return "after the agenda phase"
    return "" if game.phase is None else game.phase + " phase" * (game.phase is not Phase.SETUP)


def _notes(game: Game) -> list[str]:
    waiting = game.recall(strategy.Unpicked).goods
    goods = ", ".join(f"{strategy.title(face)} +{number}" for face, number in sorted(waiting.items()))
    lines = [f"Trade goods on strategy cards: {goods}"] * bool(goods)
    lines += ["The custodians are on Mecatol Rex, so there is no agenda phase yet."] * game.custodians
    return [
        *lines,
        *thunders_edge.status_lines(game),
        *(debts.describe(game, each) for each in debts.outstanding(game)),
    ]


def _sheet(game: Game, seat: Seat, viewer: Seat | None) -> Sheet:
    player, mine = game.players[seat], viewer == seat
    hand, notes_held = action_cards.hand(game, seat), cards.held(game, seat, notes.KIND, Zone.HAND)
    # Planets spent on a secret ballot look ready to everyone but their owner.
    spent = game.recall(goods.Unseen).spent if mine else []
    held = [(planets.view(game, each), each.exhausted or each.id in spent) for each in planets.controlled(game, seat)]
    return Sheet(
        goods=player.goods,
        commodities=player.commodities,
        commodity_value=goods.COMMODITY_VALUE(game, seat),
        pools=tokens.sheet(game, seat),
        strategy_cards=[CardView(c.face, strategy.title(c.face), "", c.exhausted) for c in strategy.held(game, seat)],
        passed=player.passed,
        planets=[CardView("", f"{seen.name} {seen.resources}/{seen.influence}", "", used) for seen, used in held],
        resources=sum(seen.resources for seen, used in held if not used),
        influence=sum(seen.influence for seen, used in held if not used),
        units=Counter(unit.model for unit in units.owned(game, seat)),
        captives=capture.tally(game, capture.held(game, seat)),
        action_card_count=len(hand),
        note_count=len(notes_held),
        hand=[_card(card, _whose(game, card)) for card in (*hand, *notes_held)] if mine else [],
        offers=[terms.describe(game, offer.deal) for offer in offers.involving(game, seat)] if mine else [],
        tiles=[galaxy.describe_tile(catalog.tiles[id]) for id in map_building.hand(game, seat)] if mine else [],
    )


def _whose(game: Game, card: Card) -> str:
    if card.entry.kind == notes.KIND:
        owner = notes.owner(game, card)
        return "yours" if owner in (None, card.holder) else f"from {game.name(owner or 0)}"
    return "locked" * (card.zone is Zone.LOCKED)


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
    listed_apart = (relics.KIND, technology.KIND, motion.KIND, strategy.KIND)
    fragments = {card.face for card in relics.FRAGMENTS.values()}
    others = [
        card
        for card in game.cards.values()
        if card.holder == seat and card.zone in (Zone.PLAY, Zone.LOCKED) and card.entry.kind not in listed_apart
    ]
    laid = [(catalog.faces[face], note) for face, note in notices.FACE_DOWN(game, seat)]
    backs = [CardView("", f"Face-down {entry.noun}", "", note=note) for entry, note in laid]
    backs += [CardView("", name, "") for name in notices.ON_SHEET(game, seat)]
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
        other_cards=[_card(card, _whose(game, card)) for card in others if card.face not in fragments] + backs,
        face_down=[
            CardView(each.face, each.name, each.summary or "", note=note) for each, note in laid if viewer == seat
        ],
        scored_secrets=[_card(card) for card in cards.held(game, seat, objectives.KIND, Zone.SCORED)],
        secret_count=len(hand),
        secrets=[_card(card, f"{objectives.entry(card.id).phase} phase") for card in shown],
        sheet=None if game.companion or game.stage is Stage.LOBBY else _sheet(game, seat, viewer),
    )


def waiting(game: Game) -> list[str]:
    """What play waits for. A menu that a player has merely opened is nobody else's business."""
    return [text for track in game.all_tracks if frames.holds_up(track) and (text := frames.waiting_for(game, track))]
