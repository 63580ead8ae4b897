"""The two technologies and the breakthrough, on both their sides."""

from collections.abc import Iterator

from rules.core import adjacency, bookkeeping, counters, facts, galaxy, notices, planets, research, technology, units
from rules.core.effects import losing, placing
from rules.core.goods import GainGoods
from rules.core.phases import BeginPhase
from rules.core.strategy import StrategicAction
from rules.core.structures import Placement
from rules.core.tactical.combat import Combat, EndCombat
from rules.core.technology import GainTechnology
from rules.core.thunders_edge import fracture
from rules.core.thunders_edge.fracture import EnterFracture
from rules.core.turns import BeginTurn
from rules.engine.abilities import Use
from rules.engine.cards import Gain
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Phase, Picks, Seat, System, SystemId, Unit
from rules.engine.steps import Question, Steps
from rules.engine.words import count
from rules.factions.firmament.plotting import puppets

MOST_SOWN = 3


def _is_status_phase(game: Game, use: Use) -> bool:
    return BeginPhase.of(game, use.trigger).phase is Phase.STATUS


def _in_or_beside(game: Game, seat: Seat, among: list[Unit]) -> set[SystemId]:
    links = adjacency.links(game, seat)
    return {id for system in {unit.system for unit in among} for id in (system, *links[system])}


parasite = Rule(technology.KIND, "neural-parasite-firmament")


def _hosts(game: Game, use: Use) -> Prompt:
    home = None if game.companion else galaxy.home_of(game, use.seat)
    own = (each for each in facts.planets_for_abilities(game, use.seat) if home and each.system == home.id)
    options = [
        Option(planet.id, f"1 infantry on {planets.name(game, planet)}")
        for planet in own
        if not placing.no_room(game, use.seat, "infantry", planet)
    ]
    text = f"**{parasite.name}**: place 1 infantry in your home system?"
    return Prompt(text, options, suggested=[option.id for option in options[:1]])


@parasite.reaction(Timing.AFTER, BeginPhase, parasite.name, when=_is_status_phase, targets=_hosts)
def breed(game: Game, use: Use) -> Steps:
    return [Placement(use.seat, "infantry", use.target)]


hatched = Rule(technology.KIND, "neural-parasite-obsidian")


@hatched.on(Timing.AFTER, BeginTurn)
def feed(game: Game, source: Source, turn: BeginTurn) -> Steps:
    if turn.seat != source.owner:
        return []
    near = _in_or_beside(game, turn.seat, units.owned(game, turn.seat, "infantry"))
    infantry = (unit for unit in game.units.values() if unit.model == "infantry" and unit.system in near)
    prey = [unit for unit in infantry if facts.is_opponent(game, turn.seat, unit.owner)]
    return [losing.choose(turn.seat, prey, 1, hatched.name, turn.seat)] if prey else []


splitter = Rule(technology.KIND, "planesplitter-firmament")


@splitter.itself(Timing.AFTER, GainTechnology)
def split_the_planes(game: Game, gain: GainTechnology) -> Steps:
    if game.companion:
        game.tell(f"-# Put The Fracture into play at the table ({splitter.name}).")
    return [] if game.companion else [EnterFracture(gain.seat)]


shifter = Rule(technology.KIND, "planesplitter-obsidian")
research.ONLY_GAINED.update((hatched.face, shifter.face))


def _destinations(game: Game, seat: Seat) -> list[System]:
    near = _in_or_beside(game, seat, units.owned(game, seat))
    return [
        each for each in galaxy.systems(game) if each.id in near and not each.ingress and not fracture.is_part(each)
    ]


def _ingresses(game: Game, use: Use) -> Prompt:
    ways = (
        [each for each in galaxy.systems(game) if each.ingress]
        if StrategicAction.of(game, use.trigger).seat == use.seat
        else []
    )
    options = [galaxy.option(game, each) for each in ways] if ways and _destinations(game, use.seat) else []
    return Prompt(f"**{shifter.name}**: move the ingress token out of which system?", options)


@shifter.reaction(Timing.WHEN, StrategicAction, shifter.name, targets=_ingresses, says=lambda game, use: "")
def shift_an_ingress(game: Game, use: Use) -> Steps:
    return [MoveIngress(use.seat, use.target)]


class MoveIngress(Question, tag="move_ingress"):
    doing = "move an ingress token"

    origin: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        among = _destinations(game, seat) if self.origin in game.systems and game.systems[self.origin].ingress else []
        options, marks = [galaxy.option(game, each) for each in among], tuple(each.hex for each in among if each.hex)
        exits = [DECLINE] * bool(among)
        return Prompt(
            "Where does the ingress go?", options, "ingress", suggested=[DECLINE.id], exits=exits, marks=marks
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [DECLINE.id]:
            old, new = game.systems[self.origin], game.systems[picks[0]]
            old.ingress, new.ingress = False, True
            way = f"from {galaxy.name(game, old)} to {galaxy.name(game, new)}"
            game.tell(f"🌌 {game.name(seat)} moves an ingress {way} ({shifter.name}).")
        return []


sowing = Rule("breakthroughs", "the-sowing")
reaping = Rule("breakthroughs", "the-reaping")


class Sown(Memory, tag="the_sowing"):
    goods: int = 0  # they stay on the card when it is turned over


def _sow(game: Game, seat: Seat, number: int) -> None:
    game.players[seat].goods -= number
    game.memory(Sown).goods += number
    game.recheck()
    game.tell(f"{game.name(seat)} puts {count(number, 'trade good')} on **{sowing.name}**.")


@sowing.itself(Timing.AFTER, Gain)
def offer_to_sow(game: Game, gain: Gain) -> Steps:
    return [Sow(gain.seat)]


class Sow(Question, tag="sow"):
    doing = "put trade goods on The Sowing"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        have = game.players[seat].goods
        text = f"**{sowing.name}**: how many of your trade goods do you put on it? You have {have}."
        return counters.prompt(text, most=min(MOST_SOWN, have), suggested=0) if have else Prompt("", [])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        _sow(game, seat, int(picks[0]))
        return []


def _seeds(game: Game, use: Use) -> Prompt:
    have = game.players[use.seat].goods
    options = [Option(str(n), f"Sow {count(n, 'trade good')}") for n in range(1, min(MOST_SOWN, have) + 1)]
    text = f"**{sowing.name}** holds {count(game.recall(Sown).goods, 'trade good')}. Add some of your {have}?"
    return Prompt(text, options, suggested=[option.id for option in options[-1:]])


@sowing.reaction(
    Timing.AFTER, BeginPhase, sowing.name, when=_is_status_phase, targets=_seeds, says=lambda game, use: ""
)
def sow_again(game: Game, use: Use) -> None:
    _sow(game, use.seat, min(int(use.target), game.players[use.seat].goods))


@reaping.on(Timing.AFTER, EndCombat)
def grow(game: Game, source: Source, end: EndCombat) -> None:
    if source.owner is None or source.owner not in end.winners:
        return
    if set(Combat.of(game, end.combat).opponents(source.owner)) & set(puppets(game, source.owner)):
        game.memory(Sown).goods += 1
        game.tell(f"1 trade good goes on **{reaping.name}**, which holds {game.recall(Sown).goods}.")


@reaping.on(Timing.AFTER, BeginPhase)
def reap(game: Game, source: Source, begin: BeginPhase) -> Steps:
    if begin.phase is not Phase.STATUS or source.owner is None or not (number := game.recall(Sown).goods):
        return []
    game.forget(Sown)
    return [
        GainGoods(source.owner, number, f"off {reaping.name}", supply=False),
        GainGoods(source.owner, number, reaping.name),
    ]


def _keeps_goods(rule: Rule) -> None:
    def lines(game: Game) -> Iterator[str]:
        if goods := game.recall(Sown).goods:
            yield f"{rule.name} holds {count(goods, 'trade good')}."

    notices.shows(rule)(lines)

    @rule.modifies(planets.KEY_NOTES, Layer.ADD)
    def note_the_goods(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
        goods = game.recall(Sown).goods
        return (f"{count(goods, 'trade good')} on {rule.name}",) if goods and seat == source.owner else None

    def how_many(game: Game, use: Use) -> Prompt:
        return counters.prompt(f"How many trade goods are on {rule.name}?", suggested=game.recall(Sown).goods)

    @bookkeeping.action(rule, f"Correct the trade goods on {rule.name}", "correct", targets=how_many)
    def correct(game: Game, use: Use) -> None:
        game.memory(Sown).goods = int(use.target)
        game.tell(f"✏️ {game.name(use.seat)} says that {rule.name} holds {count(int(use.target), 'trade good')}.")


_keeps_goods(sowing)
_keeps_goods(reaping)
