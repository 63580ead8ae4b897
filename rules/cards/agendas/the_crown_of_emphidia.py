"""The Crown of Emphidia, the law. Its point is lost to a conqueror only, and outlasts a repeal."""

from rules.cards.agendas.outcomes import AgendaRule, elected
from rules.core import facts, galaxy, points
from rules.core.agenda.enacting import Enact
from rules.core.control import GainControl
from rules.engine import cards
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.state import Game, Zone

law = AgendaRule("the-crown-of-emphidia")


@law.on_elected
def crown(game: Game, enact: Enact) -> None:
    points.award(game, elected(enact), 1, law.name)
    if game.companion:
        game.tell("-# If it changes hands, use `/edit law` and `/edit points`.")


@law.on(Timing.AFTER, GainControl)
def pass_to_the_conqueror(game: Game, source: Source, gain: GainControl) -> None:
    owner, planet = source.owner, game.planets.get(gain.planet)
    home = game.systems.get(planet.system or "") if planet else None
    if owner is None or not (home and home.home and home.owner == owner and facts.is_opponent(game, owner, gain.seat)):
        return
    if owner not in (gain.previous, *(each.controller for each in galaxy.planets_in(game, home))):
        return  # an owner with nothing left at home cannot lose it
    cards.put(game, law.face, Zone.PLAY, gain.seat)
    game.tell(f"**{law.name}** passes to {game.name(gain.seat)}.")
    points.award(game, gain.seat, 1, law.name)
    points.award(game, owner, -1, law.name)
