"""The expedition: six slices, each with its price, and then the planet Thunder's Edge."""

from collections import Counter

from rules import catalog
from rules.core import action_cards, decks, galaxy, goods, objectives, planets, scoring, turns, units
from rules.core.control import GainControl
from rules.core.goods import GOODS, Payment, Spend, purse
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.core.thunders_edge.fracture import THUNDERS_EDGE
from rules.core.thunders_edge.timing import in_force
from rules.core.turns import is_ending_turn
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.prompts import BACK, Option, Prompt, player_options
from rules.engine.records import Record
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Memory, Picks, Planet, PlanetId, Seat, System
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import count

SPENT, GOODS_SPENT, CARDS_DISCARDED = 5, 3, 2
SLICES = {
    "resources": f"{SPENT} resources",
    "influence": f"{SPENT} influence",
    "goods": f"{GOODS_SPENT} trade goods",
    "cards": f"{CARDS_DISCARDED} action cards",
    "secret": "a secret objective",
    "specialty": "a specialty planet",
}
PURPOSE = "the expedition"

rule = Rule.always("expedition", "The expedition")


class Expedition(Memory, tag="expedition"):
    claimed: dict[str, Seat] = {}
    turn: int = 0  # the frame of the last turn in which a slice was claimed


def describe(game: Game) -> str:
    claimed = game.recall(Expedition).claimed
    if len(claimed) == len(SLICES):
        return "**The expedition** is complete."
    taken = "".join(f" {game.name(seat)} claimed {SLICES[id]}." for id, seat in claimed.items())
    left = ", ".join(price for id, price in SLICES.items() if id not in claimed)
    return f"**The expedition** has slices left for: {left}.{taken}"


def _specialists(game: Game, seat: Seat) -> list[Planet]:
    return [planet for planet in goods.ready_planets(game, seat) if planets.view(game, planet).specialties]


def _slices(game: Game, use: Use) -> Prompt:
    """Only the sizes of hands are read, and those are public."""
    seat, claimed = use.seat, game.recall(Expedition).claimed
    means = {
        "resources": (goods.available(game, seat, "resources"), SPENT),
        "influence": (goods.available(game, seat, "influence"), SPENT),
        "goods": (purse(game, seat), GOODS_SPENT),
        "cards": (len(action_cards.hand(game, seat)), CARDS_DISCARDED),
        "secret": (len(scoring.secrets(game, seat)), 1),
        "specialty": (len(_specialists(game, seat)), 1),
    }
    verbs = {"cards": "Discard", "secret": "Discard", "specialty": "Exhaust"}
    options = []
    for id, price in SLICES.items():
        have, needed = means[id]
        why_not = None if have >= needed else f"you have {f'only {have}' if have else 'none'} to pay with."
        if id in claimed:
            why_not = f"{game.name(claimed[id])} has claimed that slice."
        options.append(Option(id, f"{verbs.get(id, 'Spend')} {price}", aliases=(id, price), why_not=why_not))
    text = "Which slice of the expedition do you claim? Your first gives you your breakthrough."
    return Prompt(text, options, "slice", confirm=True, nothing="You cannot pay for any slice that is free.")


def _may_claim(game: Game, use: Use) -> bool:
    if not in_force(game) or not is_ending_turn(game, use.seat):
        return False
    expedition = game.recall(Expedition)
    return len(expedition.claimed) < len(SLICES) and expedition.turn != turns.current_id(game)


@rule.action("Claim an expedition slice", menu=turns.END_OF_TURN, anytime=True, when=_may_claim, targets=_slices)
def pay_for_a_slice(game: Game, use: Use) -> Steps:
    seat, claim = use.seat, ClaimSlice(use.seat, use.target)
    match use.target:
        case "resources" | "influence" as currency:
            return [Spend(seat, SPENT, currency, PURPOSE, [claim], back=[])]
        case "goods":
            return [Payment(seat, [GOODS] * GOODS_SPENT, PURPOSE), claim]
        case "cards":
            return [PayWithCards(seat)]
        case "secret":
            return [PayWithSecret(seat)]
        case _:
            return [PayWithSpecialty(seat)]


class PayWithCards(Question, tag="expedition_cards"):
    doing = "pay for the expedition"
    manner = Ask.PRIVATE

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = action_cards.options(action_cards.hand(game, seat))
        text = f"Which {CARDS_DISCARDED} action cards do you discard for {PURPOSE}?"
        suggested = [option.id for option in options] if len(options) == CARDS_DISCARDED else []
        return Prompt(text, options, "cards", CARDS_DISCARDED, CARDS_DISCARDED, suggested, [BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == [BACK.id] else [action_cards.Discard(seat, picks), ClaimSlice(seat, "cards")]


def secret_options(game: Game, seat: Seat) -> list[Option]:
    return decks.card_options(card.id for card in scoring.secrets(game, seat))


def discard_secret(game: Game, seat: Seat, id: CardId) -> None:
    """A secret objective is discarded unseen, into its deck."""
    cards.to_deck(game, id)
    game.tell(f"{game.name(seat)} shuffles a secret objective back into the deck.")
    game.reply(seat, f"You discard {objectives.entry(id).name}.")


class PayWithSecret(Question, tag="expedition_secret"):
    doing = "pay for the expedition"
    manner = Ask.PRIVATE

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        text = f"Which secret objective do you discard for {PURPOSE}? Nobody else sees it."
        return Prompt(text, secret_options(game, seat), "secret", exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return []
        discard_secret(game, seat, picks[0])
        return [ClaimSlice(seat, "secret")]


class PayWithSpecialty(Question, tag="expedition_specialty"):
    doing = "pay for the expedition"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [planets.option(game, planet) for planet in _specialists(game, seat)]
        text = f"Which planet with a specialty do you exhaust for {PURPOSE}?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]], exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [] if picks == [BACK.id] else [Payment(seat, picks, PURPOSE), ClaimSlice(seat, "specialty")]


class ClaimSlice(Record, tag="claim_slice"):
    seat: Seat
    slice: str

    def apply(self, game: Game) -> Steps:
        expedition = game.memory(Expedition)
        expedition.claimed[self.slice], expedition.turn = self.seat, turns.current_id(game)
        left = len(SLICES) - len(expedition.claimed)
        rest = f"{count(left, 'slice')} left" if left else "the last one"
        game.tell(f"🧭 {game.name(self.seat)} claims the expedition slice for {SLICES[self.slice]} ({rest}).")
        return [GainBreakthrough(self.seat), *([] if left else [PlaceThundersEdge(self.seat)])]


def _why_not_here(game: Game, system: System) -> str | None:
    tile = galaxy.tile_of(system)
    if fracture.is_part(system):
        return "it is in the Fracture."
    if any(not catalog.planets[planet.card].station for planet in galaxy.planets_in(game, system)):
        return "it has a planet."
    if "supernova" in galaxy.anomalies(system):
        return "it has a supernova."
    return "it has a printed wormhole." if tile and tile.wormholes else None


class PlaceThundersEdge(Question, tag="place_thunders_edge"):
    doing = "place Thunder's Edge"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [galaxy.option(game, system, _why_not_here(game, system)) for system in galaxy.systems(game)]
        legal = [option.id for option in options if not option.why_not]
        marks = tuple(hex for id in legal if (hex := game.systems[id].hex))
        text = "Where does the planet Thunder's Edge go? Whoever claimed the most slices will control it."
        return Prompt(text, options, "system", suggested=legal[:1], marks=marks)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        system = game.systems[picks[0]]
        game.tell(f"{game.name(seat)} places the planet **Thunder's Edge** in {galaxy.name(game, system)}.")
        return [SettleThundersEdge(seat, galaxy.add_planet(game, THUNDERS_EDGE, system).id)]

    def lapse(self, game: Game, why: str) -> Steps:
        game.tell("No system can take the planet Thunder's Edge, so it is not placed.")
        return []


def _shares(game: Game) -> Counter[Seat]:
    return Counter(seat for seat in game.recall(Expedition).claimed.values() if seat in game.seating)


class SettleThundersEdge(Question, tag="settle_thunders_edge"):
    doing = "choose who takes Thunder's Edge"
    needed = True

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        shares = _shares(game)
        most = [each for each in game.clockwise(seat) if shares[each] == max(shares.values())]
        options = player_options(game, most) if self.planet in game.planets else []
        text = "These players are level on slices. Who takes Thunder's Edge?"
        return Prompt(text, options, "player", suggested=[str(most[0])])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        settler, planet = int(picks[0]), game.planets[self.planet]
        number = _shares(game)[settler]
        units.add(game, settler, "infantry", planet.system or "", planet.id, number)
        game.tell(f"{game.name(settler)} claimed {count(number, 'slice')}, and lands as many infantry there.")
        return [GainControl(settler, planet.id)]
