"""Bombardment and Space Cannon from the roll to the hits. Allies both roll before any hit is assigned."""

from rules.core import facts, limits
from rules.core.tactical.hits import Hits, TakeHits
from rules.core.tactical.volleys import Kind, Roller, Volley
from rules.engine import frames, order
from rules.engine.records import Record
from rules.engine.state import Game, Seat
from rules.engine.steps import Step, Steps


class Salvo(Record, tag="salvo"):
    """Whom the volley that follows is aimed at."""

    volley: int
    against: Seat
    spares_fighters: bool = False  # for as long as another ship can take its hits
    struck: bool = False


def aim(game: Game, volley: Volley, against: Seat, *, spares_fighters: bool = False) -> Steps:
    """The steps that roll. A `Pool` must follow them."""
    return [Salvo(volley.numbered(game).id, against, spares_fighters), volley]


def _in_flight(game: Game) -> list[Salvo]:
    return [each for each in frames.recorded(frames.innermost(game), Salvo) if not each.struck]


def target(game: Game, roller: Roller) -> Seat | None:
    """Whom this player is rolling against now."""
    records = frames.recorded_anywhere(game, Salvo)
    flying = [each for each in records if not each.struck]
    return next((each.against for each in flying[::-1] if Volley.of(game, each.volley).seat == roller.seat), None)


class Pool(Step, tag="pool_hits"):
    """What has been rolled at one target makes one set of hits. Whoever rolled more of them is credited."""

    def run(self, game: Game) -> Steps:
        pools, steps = dict[object, list[Salvo]](), Steps()
        for salvo in sorted(_in_flight(game), key=lambda salvo: not salvo.spares_fighters):
            salvo.struck, volley = True, Volley.of(game, salvo.volley)
            if volley.hits:
                key = (volley.planet, min(facts.side(game, salvo.against)), salvo.spares_fighters)
                pools.setdefault(key, []).append(salvo)
        for salvos in pools.values():
            rolled = [Volley.of(game, each.volley) for each in salvos]
            if rolled[1:]:
                rolled.sort(key=lambda v: (-v.hits, v.seat != game.active, order.initiative(game).index(v.seat)))
            hits = Hits.of_volley(game, rolled[0], salvos[0].against)
            hits.number = sum(each.hits for each in rolled)
            steps += [hits, *[SpareFighters(hits.id)] * salvos[0].spares_fighters, TakeHits([hits.id])]
            if hits.kind is Kind.CANNON_OFFENSE:
                steps += [limits.Enforce(seat, hits.system) for seat in facts.side(game, hits.seat)]
        return steps


class SpareFighters(Step, tag="spare_fighters"):
    """It runs once cards have cancelled what they will. Fighters take only what no other ship can."""

    hits: int

    def run(self, game: Game) -> Steps:
        hits = Hits.of(game, self.hits)
        targets = hits.targets(game)
        larger, fighters = ([u.id for u in targets if (u.model == "fighter") == small] for small in (False, True))
        surplus = hits.standing(game) - len(larger) - hits.cover(game)
        hits.only = larger + fighters[: max(0, surplus)]
        return []
