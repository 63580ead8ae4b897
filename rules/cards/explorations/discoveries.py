"""Exploration cards that change the map, draw from another deck or are kept."""

from itertools import pairwise

from rules import catalog
from rules.core import adjacency, facts, galaxy, relics, research
from rules.core.control import GainControl
from rules.core.exploration import Find
from rules.core.objectives import DrawSecrets
from rules.core.tactical import combat
from rules.core.tactical.transit import Move
from rules.core.thunders_edge import scars
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat, SystemId, Zone
from rules.engine.steps import Question, Steps

KIND = "explorations"

for _fragment in relics.FRAGMENTS.values():
    Rule(KIND, _fragment.id)  # its action is the core's purge for a relic

Rule(KIND, "dead-world").itself(Timing.AFTER, Find)(lambda game, find: relics.gain(game, find.seat))
Rule(KIND, "derelict-vessel").itself(Timing.AFTER, Find)(lambda game, find: [DrawSecrets(find.seat)])


def open_gamma(game: Game, find: Find) -> Steps:
    if find.system:
        scars.place_wormhole(game, game.systems[find.system], "gamma")
    return []


for _id in ("gamma-wormhole", "gamma-relay"):
    Rule(KIND, _id).itself(Timing.AFTER, Find)(open_gamma)

storm = Rule(KIND, "ion-storm")
OTHER_SIDE = {"alpha": "beta", "beta": "alpha"}


class IonStorm(Memory, tag="ion_storm"):
    system: SystemId = ""
    side: str = ""


@storm.itself(Timing.AFTER, Find)
def raise_the_storm(game: Game, find: Find) -> Steps:
    if game.companion or not find.system:
        return []
    choice = ChooseSide(find.seat, find.system)
    # A scar discards the token whichever side is up, so there is nothing to ask.
    return choice.skip(game) if scars.is_scar(game, game.systems[find.system]) else [choice]


class ChooseSide(Question, tag="ion_storm_side"):
    doing = "place the ion storm"
    needed = True

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [Option(side, side.capitalize()) for side in OTHER_SIDE if self.system in game.systems]
        return Prompt("Which wormhole does the ion storm show first?", options, "wormhole", suggested=["alpha"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        system = game.systems[self.system]
        cards.put(game, storm.face, Zone.PLAY)
        scars.place_wormhole(game, system, picks[0])
        if not scars.is_scar(game, system):
            token = game.memory(IonStorm)
            token.system, token.side = system.id, picks[0]
            game.tell(f"The ion storm in {galaxy.name(game, system)} shows its {token.side} wormhole.")
        return []


def _is_by_card(game: Game, move: Move) -> bool:
    """Whether it is neither the movement of a tactical action nor a retreat."""
    if move.retreat:
        return (fight := combat.current(game)) is None or fight.drawn
    return move.direct or game.active not in facts.side(game, move.seat)


@storm.on(Timing.AFTER, Move)
def flip_the_storm(game: Game, source: Source, move: Move) -> None:
    """Ships are taken to have used it only where they had no other way."""
    token = game.recall(IonStorm)
    system = game.systems.get(token.system)
    if system is None or token.side not in system.wormholes or galaxy.wormholes(system).count(token.side) > 1:
        return
    if _is_by_card(game, move):
        return
    links = adjacency.links(game, move.seat)
    hops = (hop for leg in move.legs for hop in pairwise(leg.path) if system.id in hop)
    # A player for whom alpha leads to beta uses the storm under either name, if the system has no other.
    alone = OTHER_SIDE[token.side] not in galaxy.wormholes(system)
    ways = (links.get(here, {}).get(there, ()) for here, there in hops)
    if any(way == (token.side,) or (alone and way and OTHER_SIDE.keys() >= set(way)) for way in ways):
        system.wormholes.remove(token.side)
        side = game.memory(IonStorm).side = OTHER_SIDE[token.side]
        system.wormholes.append(side)
        game.tell(f"The ion storm in {galaxy.name(game, system)} flips to its {side} wormhole.")


@Rule(KIND, "mirage").itself(Timing.AFTER, Find)
def place_mirage(game: Game, find: Find) -> Steps:
    card, system = catalog.explorations[cards.id_of(find.card)], game.systems.get(find.system or "")
    if system is None or card.planet is None:
        return []
    planet = galaxy.add_planet(game, card.planet, system)
    return [] if game.companion else [GainControl(find.seat, planet.id, readied=True)]


device = Rule(KIND, "enigmatic-device")
DEVICE_COST = 6


def _cannot_research(game: Game, use: Use) -> str | None:
    if game.companion or research.is_possible(game, use.seat, DEVICE_COST):
        return None
    return f"You need {DEVICE_COST} resources, and a technology that you can research."


@device.action("Purge Enigmatic Device to research", purges=True, barred=_cannot_research)
def study_the_device(game: Game, use: Use) -> Steps:
    if game.companion:
        game.tell(f"At the table, they spend {DEVICE_COST} resources and research 1 technology.")
        return []
    return [research.ChooseResearch(use.seat, DEVICE_COST, optional=False)]
