"""The flagship and the mech, on both their sides."""

from rules.core import facts, planets, units
from rules.core.control import GainControl
from rules.core.tactical import routes
from rules.core.tactical.action import BECKONING
from rules.core.tactical.assault import Committed
from rules.core.tactical.combat import HitsTaken
from rules.core.thunders_edge import coexistence
from rules.core.thunders_edge.coexistence import Coexist
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import DECLINE, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat, SystemId, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.windows import PASS
from rules.factions.firmament.plotting import Unveil, puppets

eye = Rule("units", "heavens-eye")


def _watched(game: Game, seat: Seat | None) -> set[SystemId]:
    """The systems that hold a unit of someone with a token on one of the player's plots."""
    marked = puppets(game, seat)
    return {unit.system for unit in game.units.values() if unit.owner in marked} if marked else set()


@eye.modifies(routes.SHIP_BONUS, Layer.ADD)
def close_in(game: Game, source: Source, ship: Unit) -> int | None:
    is_it = ship.owner == source.owner and ship.model == "flagship"
    return 1 if is_it and game.active_system in _watched(game, ship.owner) else None


@eye.modifies(BECKONING, Layer.ADD)
def look_further(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    if seat != source.owner or not units.owned(game, seat, "flagship"):
        return None
    return tuple(sorted(_watched(game, seat))) or None


@eye.on(Timing.AFTER, HitsTaken)
def mend_itself(game: Game, source: Source, taken: HitsTaken) -> None:
    if source.owner is None or game.active_system not in _watched(game, source.owner):
        return
    for ship in units.owned(game, source.owner, "flagship"):
        if ship.damaged:
            ship.damaged = False
            game.tell(f"🔧 {game.name(ship.owner)} repairs their flagship ({eye.name}).")


viper = Rule("units", "viper-ex-23")


def _lairs(game: Game, seat: Seat, among: list[PlanetId]) -> list[Planet]:
    held = {unit.planet for unit in units.owned(game, seat, "mech")}
    there = (game.planets[id] for id in among if id in held)
    return [planet for planet in there if not coexistence.why_not(game, seat, planet)]


def _where_to_hide(game: Game, seat: Seat, among: list[PlanetId]) -> Prompt:
    lairs = _lairs(game, seat, among)
    options = [Option(each.id, f"Coexist on {planets.name(game, each)}") for each in lairs]
    text = f"**{viper.name}**: your units may coexist instead of fighting. A planet of yours is given up."
    return Prompt(text, options, suggested=[each.id for each in lairs if each.controller != seat][:1] or [PASS.id])


def _landed_on(game: Game, use: Use) -> list[PlanetId]:
    return list(Committed.of(game, use.trigger).landings)


@viper.reaction(
    Timing.AFTER, Committed, viper.name, targets=lambda game, use: _where_to_hide(game, use.seat, _landed_on(game, use))
)
def go_to_ground(game: Game, use: Use) -> Steps:
    return [
        Coexist(use.seat, use.target),
        HideElsewhere(use.seat, [id for id in _landed_on(game, use) if id != use.target]),
    ]


class HideElsewhere(Question, tag="viper_hides_elsewhere"):
    """Each mech has the ability, so it can be used on every planet of one landing."""

    doing = "coexist or not"

    among: list[PlanetId]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = _where_to_hide(game, seat, self.among)
        return Prompt(
            prompt.text, prompt.options, "coexist", suggested=[DECLINE.id], exits=[DECLINE] * bool(prompt.options)
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            return []
        return [Coexist(seat, picks[0]), HideElsewhere(seat, [id for id in self.among if id not in picks])]


hollow = Rule("units", "viper-hollow")


@hollow.on(Timing.AFTER, Unveil)
def come_out_of_hiding(game: Game, source: Source, unveil: Unveil) -> Steps:
    held = (mech.planet for mech in units.owned(game, unveil.seat, "mech") if source.owner == unveil.seat)
    return [Usurp(unveil.seat, id) for id in dict.fromkeys(held) if id and unveil.seat in game.planets[id].coexisting]


class Usurp(Step, tag="viper_usurps"):
    seat: Seat
    planet: PlanetId

    def run(self, game: Game) -> Steps:
        planet = game.planets.get(self.planet)
        if planet is None or self.seat not in planet.coexisting:
            return []
        others = units.owners(
            unit for unit in units.on(game, planet.id) if facts.is_opponent(game, self.seat, unit.owner)
        )
        planet.coexisting += [owner for owner in others if owner not in planet.coexisting]
        game.tell(f"**{hollow.name}** seizes {planets.name(game, planet)}, where the other units now coexist.")
        return [GainControl(self.seat, planet.id)]
