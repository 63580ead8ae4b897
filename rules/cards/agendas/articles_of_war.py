"""Articles of War: mechs keep only Sustain Damage."""

from functools import cache

from msgspec.structs import replace

from rules.cards.agendas.outcomes import AgendaRule, voted
from rules.catalog.schema import Unit as Stats
from rules.core import units
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import AGAINST, FOR
from rules.core.goods import GainGoods
from rules.engine.state import Game
from rules.engine.steps import Steps

law = AgendaRule("articles-of-war", board=True, names={AGAINST: FOR})


@cache
def _disarmed(mech: Stats) -> Stats:
    unarmed = replace(mech, bombardment=None, barrage=None, space_cannon=None, cannon_reaches=False)
    return replace(unarmed, shield=False, breaks_shields=False, production=0, production_over_resources=None)


units.AMENDMENTS.setdefault("mech", []).append(units.Amendment(law.face, _disarmed, blanks=True))


@law.on_against
def compensate(game: Game, enact: Enact) -> Steps:
    return [GainGoods(seat, 3, law.name) for seat in voted(game, enact, FOR)]
