"""Setting the scenario up, over and above a normal game."""

from rules import catalog
from rules.core import alliance_cards, control, leaders, preparation, setup, technology, units
from rules.core.preparation import Moment
from rules.engine import cards
from rules.engine.hooks import Layer, Source
from rules.engine.state import Game, Seat, Zone
from rules.engine.words import listed, plain
from rules.scenarios import alliance
from rules.scenarios.liberation import objective, orlando
from rules.scenarios.liberation.cast import CREUSS, NAAZ_ROKHA, NEKRO, NOMAD, ORDINIAN, SOL, XXCHA, scenario, seat_of

NEKRO_FLEET = {"dreadnought": 2, "carrier": 2, "fighter": 4}
NEKRO_INFANTRY = 4
NEKRO_TECHNOLOGIES = ("null-reference", "error-error")
ASSIMILATORS = ("valefar-assimilator-x", "valefar-assimilator-y")
CREUSS_AT_THE_GATE = {"cruiser": 1, "carrier": 1, "infantry": 2}
UNKNOWN = {"agent": "unknown-forlorn-shadow", "commander": "unknown-wistful-soul", "hero": "unknown-wayward-riftwalker"}
RELICS = {NOMAD: "neuraloop", NAAZ_ROKHA: "circlet-of-the-void"}


@scenario.modifies(setup.FIRST_SPEAKER, Layer.SET)
def nekro_speaks_first(game: Game, source: Source, _: None) -> Seat:
    return seat_of(game, NEKRO)


@scenario.modifies(alliance_cards.COMMANDER, Layer.SET)
def creuss_has_another_commander(game: Game, source: Source, faction: str) -> str | None:
    return catalog.leaders[UNKNOWN["commander"]].face if faction == CREUSS else None


@preparation.at(scenario, Moment.BOARD)
def hand_out_the_extras(game: Game) -> None:
    game.mecatol, game.custodians = ORDINIAN, False
    game.tell("Whatever names Mecatol Rex means **Ordinian**. There are no custodians, so every round has its agendas.")
    alliance.form(game, seat_of(game, SOL), seat_of(game, XXCHA))
    cards.put(game, orlando.hero.face, Zone.LOCKED, seat_of(game, SOL))
    _entrench_nekro(game, seat_of(game, NEKRO))
    _disguise_creuss(game, seat_of(game, CREUSS))
    for faction, id in RELICS.items():
        relic = cards.put(game, catalog.relics[id].face, Zone.PLAY, seat_of(game, faction))
        game.tell(f"🏺 {game.name(seat_of(game, faction))} starts with **{relic.name}**.")


def _entrench_nekro(game: Game, seat: Seat) -> None:
    planet = game.planets[ORDINIAN]
    control.set_controller(game, planet, seat)
    game.players[seat].fleet += 1
    ids = units.add(game, seat, "infantry", planet.system or "", planet.id, NEKRO_INFANTRY)
    for model, number in NEKRO_FLEET.items():
        ids += units.add(game, seat, model, planet.system or "", None, number)
    for id in ASSIMILATORS:
        cards.to_deck(game, cards.own_copy(catalog.technologies[id].face, seat))
    for id in NEKRO_TECHNOLOGIES:
        technology.give(game, seat, catalog.technologies[id].face)
    names = listed(plain(catalog.technologies[id].name) for id in NEKRO_TECHNOLOGIES)
    game.tell(
        f"{game.name(seat)} holds Ordinian with {units.describe(game.units[id] for id in ids)}, and has 1 more fleet "
        f"token. In place of assimilators they own {names}."
    )


def _disguise_creuss(game: Game, seat: Seat) -> None:
    for card in cards.held(game, seat, leaders.KIND, Zone.PLAY, Zone.LOCKED):
        cards.to_deck(game, card.id)
    for rank, id in UNKNOWN.items():
        cards.put(game, catalog.leaders[id].face, Zone.PLAY if rank == "agent" else Zone.LOCKED, seat)
    gate = next(system for system in game.systems.values() if system.owner == seat and not system.home)
    for model, number in CREUSS_AT_THE_GATE.items():
        units.add(game, seat, model, gate.id, None, number)
    game.tell(
        f"{game.name(seat)} has the three Unknown leaders, and {units.describe(units.at(game, gate.id))} at the Gate."
    )


@preparation.at(scenario, Moment.OBJECTIVES)
def lay_out_the_objective(game: Game) -> None:
    objective.put_in_play(game, objective.LIBERATE)
