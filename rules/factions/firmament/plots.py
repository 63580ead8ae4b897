"""The five plots. Each works only once it is face up, and against every player whose token is on it."""

from rules import catalog
from rules.core import decks, goods, planets, strategy, technology, units
from rules.core.effects import losing
from rules.core.goods import CommoditiesGained, GainGoods, Spend
from rules.core.phases import BeginPhase
from rules.core.tactical import combat, salvos
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller
from rules.core.technology import GainTechnology, Learn
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.factions.firmament.plotting import Unveil, puppets

KIND = "plots"
EXTRACT_COST = 4  # resources


def _puppets(game: Game, source: Source) -> list[Seat]:
    return puppets(game, source.owner, source.face)


def _at_the_table(game: Game, rule: Rule) -> Steps:
    game.tell(f"-# Resolve **{rule.name}** at the table.")
    return []


enervate = Rule(KIND, "enervate")


@enervate.modifies(strategy.FOLLOWS_FREE, Layer.SET)
def follow_for_nothing(game: Game, source: Source, asked: tuple[Seat, str]) -> bool | None:
    seat, card = asked[0], game.cards.get(asked[1])
    return True if seat == source.owner and card and card.holder in _puppets(game, source) else None


@enervate.modifies(strategy.TAKES_PRIMARY, Layer.SET)
def lead_in_their_place(game: Game, source: Source, asked: tuple[Seat, str]) -> bool | None:
    """The primary ability of Leadership is its secondary and more, so there is nothing to ask."""
    return follow_for_nothing(game, source, asked) if cards.id_of(asked[1]) == "leadership" else None


siphon = Rule(KIND, "siphon")


@siphon.on(Timing.AFTER, CommoditiesGained)
def take_as_many(game: Game, source: Source, gained: CommoditiesGained) -> Steps:
    if source.owner is None or gained.seat not in _puppets(game, source):
        return []
    return [GainGoods(source.owner, gained.amount, siphon.name)]


seethe = Rule(KIND, "seethe")


@seethe.on(Timing.AFTER, Unveil)
def start_an_uprising(game: Game, source: Source, unveil: Unveil) -> Steps:
    if game.companion:
        return _at_the_table(game, seethe)
    return [Uprising(unveil.seat, puppet) for puppet in _puppets(game, source)]


class Uprising(Question, tag="seethe_uprising"):
    doing = "choose a planet for Seethe"
    needed = True

    puppet: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        theirs = (planet for planet in planets.controlled(game, self.puppet) if planet.system)
        among = [each for each in theirs if not planets.is_home(game, each) and not catalog.planets[each.card].station]
        among.sort(key=lambda planet: -len(units.on(game, planet.id, self.puppet)))
        options = [Option(p.id, planets.name(game, p), units.describe(units.on(game, p.id))) for p in among]
        text = f"**{seethe.name}**: on which planet of {game.name(self.puppet)} is every unit destroyed?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return losing.destroy(game, units.on(game, picks[0]), seethe.name, seat)


@seethe.on(Timing.AFTER, BeginPhase)
def bleed_them(game: Game, source: Source, begin: BeginPhase) -> Steps:
    seat = source.owner
    if begin.phase is not Phase.STATUS or seat is None:
        return []
    if game.companion:
        return _at_the_table(game, seethe)
    return [
        losing.choose(seat, units.owned(game, each, "infantry"), 1, seethe.name, seat)
        for each in _puppets(game, source)
    ]


assail = Rule(KIND, "assail")


@assail.modifies(ROLL_BONUS, Layer.ADD)
def strike_harder(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner:
        return None
    if roller.kind.is_combat or roller.kind is Kind.BARRAGE:
        fight = combat.current(game)
        against = fight.opponents(roller.seat) if fight else []
    else:
        aim = salvos.target(game, roller)
        against = [] if aim is None else [aim]
    return 1 if set(against) & set(_puppets(game, source)) else None


extract = Rule(KIND, "extract")


def _could_gain(game: Game, seat: Seat) -> set[str]:
    return {each.face for each in technology.deck(game, seat) if not each.faction}


@extract.on(Timing.AFTER, Unveil)
def take_a_technology(game: Game, source: Source, unveil: Unveil) -> Steps:
    if game.companion:
        return _at_the_table(game, extract)
    return [Extraction(unveil.seat, puppet) for puppet in _puppets(game, source)]


class Extraction(Question, tag="extraction"):
    doing = "choose a technology for Extract"
    needed = True

    puppet: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        wanted = _could_gain(game, seat)
        options = decks.card_options(each.face for each in technology.owned(game, self.puppet) if each.face in wanted)
        text = f"**{extract.name}**: which technology of {game.name(self.puppet)} do you gain?"
        return Prompt(text, options, "technology", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [Learn(seat, picks[0], extract.name)]


def _on_offer(game: Game, use: Use) -> Prompt:
    gain = GainTechnology.of(game, use.trigger)
    able = not game.companion and gain.seat in puppets(game, use.seat, extract.face)
    if not able or gain.face not in _could_gain(game, use.seat):
        return Prompt("", [])
    name = cards.entry_of(gain.face).name
    options = [Option(gain.face, f"Gain {name}")] * (goods.available(game, use.seat, "resources") >= EXTRACT_COST)
    return Prompt(f"**{extract.name}**: spend {EXTRACT_COST} resources to gain **{name}** too?", options)


@extract.reaction(Timing.AFTER, GainTechnology, extract.name, targets=_on_offer, says=lambda game, use: "")
def gain_it_too(game: Game, use: Use) -> Steps:
    name = cards.entry_of(use.target).name
    return [Spend(use.seat, EXTRACT_COST, "resources", name, [Learn(use.seat, use.target, extract.name)], [])]
