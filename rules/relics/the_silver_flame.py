"""The Silver Flame: one chance in ten of a point, against a home system."""

from rules import catalog
from rules.core import galaxy, objectives, points, units
from rules.core.rolls import Roll
from rules.core.thunders_edge.fracture import EnterFracture
from rules.core.trade.terms import TRADABLE_RELICS
from rules.core.units import Fate, Loss
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import CORE
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Seat, SystemId, Zone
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
        return [*(_purge(game, home.id) if home else ()), EnterFracture(self.seat)]


def _purge(game: Game, system: SystemId) -> Steps:
    owners = units.owners(units.at(game, system))
    return [*(Loss(units.at(game, system, owner), Fate.PURGED, relic.name) for owner in owners), PurgeSystem(system)]


class PurgeSystem(Step, tag="purge_system"):
    """The tile goes for good, with its planets' cards and attachments. Command tokens there are returned."""

    system: SystemId

    def run(self, game: Game) -> Steps:
        system = game.systems[self.system]
        here = galaxy.planets_in(game, system)
        ids, legends = {planet.id for planet in here}, {catalog.planets[planet.card].face for planet in here}
        for card in list(game.cards.values()):
            if card.id in legends or (card.zone is Zone.ATTACHED and card.at in ids):
                cards.put(game, card.id, Zone.PURGED)
        galaxy.remove(game, system)
        if system.tile:
            galaxy.mark_used(game, system.tile)
        return []
