"""Technologies that give cards and tokens, or get more out of planets."""

from rules.core import exploration, galaxy, goods, planets, prerequisites, status, technology, turns, units
from rules.core.control import is_explorable
from rules.core.effects import ending, targets
from rules.core.goods import GainGoods
from rules.core.tactical.joint import Activation
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase, Planet, Seat
from rules.engine.steps import Steps
from rules.engine.words import listed

KIND = technology.KIND

Rule(KIND, "neural-motivator").gives_owner(status.CARDS_DRAWN, Layer.ADD, 1)
Rule(KIND, "hyper-metabolism").gives_owner(status.TOKENS_GAINED, Layer.ADD, 1)


def _with_specialties(game: Game, seat: Seat, *, exhausted: bool) -> list[Planet]:
    own = (planet for planet in planets.controlled(game, seat) if planet.exhausted == exhausted)
    return [planet for planet in own if planets.view(game, planet).specialties]


stims = Rule(KIND, "bio-stims")


def _tired(game: Game, use: Use) -> Prompt:
    options = [planets.option(game, planet) for planet in _with_specialties(game, use.seat, exhausted=True)]
    others = (card for card in cards.held(game, use.seat, KIND) if card.exhausted and card.id != use.card)
    options += [Option(card.id, card.name) for card in others]
    nothing = "You have no exhausted technology, and no exhausted planet with a specialty."
    return Prompt("What do you ready?", options, "target", suggested=[o.id for o in options[:1]], nothing=nothing)


@ending.at_end_of_turn(stims, "ready a planet or technology", targets=_tired)
def stimulate(game: Game, use: Use) -> None:
    if use.target in game.planets or use.target in game.cards:
        game.tell(f"{goods.turn(game, use.target, exhausted=False)} is readied.")


psychoarchaeology = Rule(KIND, "psychoarchaeology")
psychoarchaeology.gives_owner(prerequisites.FREE_SPECIALTIES, Layer.SET, True)


def _sites(game: Game, use: Use) -> Prompt:
    ready = _with_specialties(game, use.seat, exhausted=False)
    options = [planets.option(game, planet) for planet in ready]
    if options[1:]:
        options.append(Option(" ".join(planet.id for planet in ready), "All of them", aliases=("all",)))
    nothing = "You have no ready planet with a specialty."
    return Prompt("Which planet do you exhaust for a trade good?", options, "planet", confirm=True, nothing=nothing)


def _exhaust_sites(game: Game, use: Use) -> None:
    for id in use.target.split():
        game.planets[id].exhausted = True


@psychoarchaeology.action(
    "Psychoarchaeology: exhaust a planet for a trade good",
    menu=turns.END_OF_TURN,
    anytime=True,
    when=lambda game, use: not game.companion and game.phase is Phase.ACTION,
    barred=turns.mid_ability,
    targets=_sites,
    pays=_exhaust_sites,
    says=lambda game, use: f"exhausts {listed(planets.name(game, game.planets[id]) for id in use.target.split())}.",
)
def dig(game: Game, use: Use) -> Steps:
    return [GainGoods(use.seat, 1, psychoarchaeology.name) for _ in use.target.split()]


scanlink = Rule(KIND, "scanlink-drone-network")
exploration.OFFERED_BY.add(scanlink.face)


def _scannable(game: Game, use: Use) -> Prompt:
    activation = Activation.of(game, use.trigger)
    system = game.systems.get(activation.system) if activation.seat == use.seat else None
    here = galaxy.planets_in(game, system) if system else []
    manned = (planet for planet in here if units.on(game, planet.id, use.seat) and is_explorable(game, planet))
    prompt = targets.planet(game, f"**{scanlink.name}** lets you explore a planet there.", manned, "")
    return targets.named("Scanlink", prompt)


@scanlink.reaction(Timing.AFTER, Activation, "Explore with Scanlink Drone Network", targets=_scannable)
def scan(game: Game, use: Use) -> Steps:
    return [exploration.ChooseTrait(use.seat, use.target)]
