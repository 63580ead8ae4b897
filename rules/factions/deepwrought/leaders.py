"""The Deepwrought's leaders."""

from dataclasses import replace

from rules import catalog
from rules.core import decks, facts, leaders, notices, planets, prerequisites, research, technology, units
from rules.core.effects import everyone, targets
from rules.core.goods import GainOrConvert
from rules.core.prerequisites import Aid, Study
from rules.core.research import ChooseResearch, Rebate
from rules.core.structures import Placement
from rules.core.thunders_edge.coexistence import Coexist
from rules.engine import cards
from rules.engine.abilities import MAY_USE, Exhaust, Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Memory, Planet, PlanetId, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import listed
from rules.factions.deepwrought import oceans

aello = Rule(leaders.KIND, "aello")


@aello.modifies(research.REBATES, Layer.ADD)
def cheaper_research_for_others(game: Game, source: Source, seat: Seat) -> tuple[Rebate, ...] | None:
    """Each player who has the ability offers a discount of their own, and cannot refuse it."""
    owner = source.owner
    if owner is None or not facts.is_opponent(game, seat, owner):
        return None
    name, detail = f"{aello.name} of {game.label(owner)}", "They gain a commodity, or convert one"
    return (Rebate(f"{aello.face}/{owner}", name, detail, GainOrConvert(owner, aello.name)),)


leaders.unlocks_when(aello, lambda game, seat: bool(oceans.in_play(game, seat)))

carrina = Rule(leaders.KIND, "doctor-carrina")
WITHDRAW = Option("withdraw", "Withdraw the offer")


class Tutoring(Memory, tag="doctor_carrina"):
    """By the card that would be exhausted: who may ignore a prerequisite, and where the infantry would then go."""

    offers: dict[CardId, tuple[Seat, PlanetId]] = {}


def _can_host(game: Game, seat: Seat, student: Seat, planet: Planet) -> bool:
    if planet.controller != student or not planets.holds_units(game, planet) or planets.is_home(game, planet):
        return False
    return any(facts.is_opponent(game, seat, unit.owner) for unit in units.on(game, planet.id))


def _students(game: Game, use: Use) -> Prompt:
    options = [WITHDRAW] * (use.card in game.recall(Tutoring).offers)
    for seat in targets.opponents(game, use.seat):
        hosts = (each for each in planets.controlled(game, seat) if _can_host(game, use.seat, seat, each))
        options += [
            Option(f"{seat} {each.id}", f"{game.label(seat)}: infantry on {planets.name(game, each)}") for each in hosts
        ]
        options.append(Option(f"{seat} ", f"{game.label(seat)}: no infantry"))
    text = "Who may ignore 1 prerequisite, and where does your infantry go if they do? It is exhausted only then."
    return Prompt(text, options, "offer", confirm=True, nothing="There is no other player to help.")


def _describe(game: Game, card: CardId) -> str:
    student, id = game.recall(Tutoring).offers[card]
    price = f", for a coexisting infantry on {planets.name(game, game.planets[id])}" if id in game.planets else ""
    return f"{game.name(student)} may use **{cards.entry_of(card).name}** to ignore 1 prerequisite{price}."


@carrina.action(
    f"{carrina.name}: offer help with research",
    anytime=True,
    when=lambda game, use: not game.companion and use.card in game.cards and not game.cards[use.card or ""].exhausted,
    targets=_students,
    says=lambda game, use: "",
)
def offer_tuition(game: Game, use: Use) -> None:
    """It is given ahead, so that nobody's research has to wait for the agent's holder."""
    offers, card = game.memory(Tutoring).offers, use.card or ""
    if use.target == WITHDRAW.id:
        offers.pop(card, None)
        game.tell(f"{game.name(use.seat)} withdraws the offer of **{carrina.name}**.")
    else:
        student, _, planet = use.target.partition(" ")
        offers[card] = int(student), planet
        game.tell(_describe(game, card))


@carrina.modifies(notices.LINES, Layer.ADD)
def show_the_offer(game: Game, source: Source, _: None) -> tuple[str, ...] | None:
    offered = source.card and source.card.id in game.recall(Tutoring).offers
    return (_describe(game, source.card.id),) if offered and source.card else None


@carrina.modifies(prerequisites.AIDS, Layer.ADD)
def ignore_a_prerequisite(game: Game, source: Source, study: Study) -> tuple[Aid, ...] | None:
    card, seat = source.card, source.owner
    offer = game.recall(Tutoring).offers.get(card.id) if card and not card.exhausted else None
    if not card or seat is None or offer is None or offer[0] != study.seat or seat == study.seat:
        return None
    return (Aid(card.id),) if MAY_USE(game, Use(seat, f"{carrina.face}/use", card.id)) else None


@carrina.on(Timing.WHEN, Exhaust)
def send_a_scholar(game: Game, source: Source, used: Exhaust) -> Steps:
    seat, offers = source.owner, game.recall(Tutoring).offers
    if seat is None or not source.card or source.card.id != used.card or used.card not in offers:
        return []
    student, id = offers.pop(used.card)
    if used.seat != student:  # the card was exhausted for another agent's text
        return []
    used.seat = seat
    hosts = id in game.planets and _can_host(game, seat, student, game.planets[id])
    return [Placement(seat, "infantry", id), Coexist(seat, id)] if hosts else []


hero = Rule(leaders.KIND, "ta-zern-hero")


def _theories(game: Game, use: Use) -> Prompt:
    def option(face: str) -> Option:
        owners = listed(game.label(seat) for seat in game.seating if technology.owns(game, seat, face))
        return replace(decks.card_option(face), detail=f"Owned by {owners or 'nobody'}")

    among = (*technology.owned(game, use.seat), *technology.deck(game, use.seat))
    options = [option(each.face) for each in among if each.colour]
    return Prompt("Which technology is purged, for everyone?", options, "technology", confirm=True)


@hero.action(
    f"{hero.name}: purge a technology", when=lambda game, use: not game.companion, targets=_theories, purges=True
)
def collapse_the_wave_function(game: Game, use: Use) -> Steps:
    face, entry = use.target, catalog.faces[use.target]
    among = [use.seat] if entry.faction else [use.seat, *targets.opponents(game, use.seat)]
    owners = [seat for seat in among if technology.owns(game, seat, face)]
    for seat in (seat for seat in among if seat not in owners):
        cards.put(game, cards.own_copy(face, seat), Zone.PURGED)
    again = f" {listed(map(game.name, owners))} will research another technology." * bool(owners)
    game.tell(f"**{entry.name}** is purged from play and from the decks.{again}")
    lost = [cards.Lose(seat, cards.own_copy(face, seat), Zone.PURGED) for seat in owners]
    return [*lost, *everyone.each(owners, lambda seat: [ChooseResearch(seat, optional=False)], "research")]
