"""The Silver Flame: one chance in ten of a point, against a home system."""

from rules.core import galaxy, objectives, points, units
from rules.core.purging import PurgePlanet
from rules.core.rolls import Roll
from rules.core.thunders_edge.fracture import EnterFracture
from rules.core.trade.terms import TRADABLE_RELICS
from rules.core.units import Fate, Loss, Stock
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Memory, Seat, System, SystemId
from rules.engine.steps import Step, Steps

relic = Rule("relics", "the-silver-flame")
burnt = Rule(CORE, "burnt-by-the-silver-flame", name=relic.name)  # it outlasts the card

TRADABLE_RELICS.add(relic.face)
burnt.forbids(objectives.MAY_SCORE_PUBLIC, yours)


@relic.action("Purge The Silver Flame and roll", purges=True)
def gamble(game: Game, use: Use) -> Steps:
    roll = Roll(use.seat, "The Silver Flame (10 wins a point)").numbered(game)
    return [roll, Burn(use.seat, roll.id)]


class Burn(Step, tag="silver_flame"):
    seat: Seat
    roll: int

    def run(self, game: Game) -> Steps:
        if Roll.of(game, self.roll).result == 10:
            points.award(game, self.seat, 1, relic.name)
            return []
        said = (
            f"🔥 {game.name(self.seat)}'s home system is purged with every unit in it, and they can score no more "
            "public objectives."
        )
        if game.companion:
            game.tell(f"{said} The Fracture enters play.")
            return []
        game.tell(said)
        game.lasting.append(Lasting(burnt.face, self.seat, until="game"))
        home = galaxy.home_of(game, self.seat)
        return [*(_purge(game, self.seat, home) if home else ()), OpenFracture(self.seat)]


def _purge(game: Game, seat: Seat, home: System) -> Steps:
    """The units go first, since they are purged and a planet's purging would destroy them."""
    return [
        *units.losses(units.at(game, home.id), Fate.PURGED, relic.name),
        *(PurgePlanet(planet.id, relic.name, by=seat) for planet in galaxy.planets_in(game, home)),
        PurgeSystem(home.id),
    ]


class Ashes(Memory, tag="silver_flame_ashes"):
    """The owner and model of each purged piece."""

    pieces: list[tuple[Seat, str]] = []


@burnt.on(Timing.AFTER, Loss)
def note_the_purged_pieces(game: Game, source: Source, loss: Loss) -> None:
    if loss.fate is Fate.PURGED and loss.cause == relic.name:
        game.memory(Ashes).pieces += [(unit.owner, unit.model) for unit in loss.units]


@burnt.modifies(units.WITHHELD, Layer.ADD)
def keep_them_out_of_reinforcements(game: Game, source: Source, stock: Stock) -> int | None:
    return game.recall(Ashes).pieces.count(stock) or None


class PurgeSystem(Step, tag="purge_system"):
    """The tile goes for good. Command tokens there are returned."""

    system: SystemId

    def run(self, game: Game) -> Steps:
        system = game.systems[self.system]
        for planet in game.purged.values():
            planet.system = None if planet.system == system.id else planet.system
        galaxy.remove(game, system)
        if system.tile:
            galaxy.mark_used(game, system.tile)
        return []


class OpenFracture(Step, tag="silver_flame_fracture"):
    """If losing their home has eliminated the player, the speaker places the ingresses."""

    seat: Seat

    def run(self, game: Game) -> Steps:
        return [EnterFracture(self.seat if self.seat in game.seating else game.clockwise(game.speaker)[0])]
