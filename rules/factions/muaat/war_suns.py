"""War suns: their cards, the note that lends one, and their moves."""

from rules import catalog
from rules.core import faction_notes, technology, units
from rules.core.effects import commands
from rules.core.tactical.transit import Arrival, Leg, Move
from rules.core.technology import GainTechnology
from rules.engine.abilities import Use
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, System
from rules.engine.steps import Steps

WAR_SUN = "war-sun"

# The core reads their one ability, against Planetary Shield, from the unit's card.
Rule("units", "prototype-war-sun-i")
Rule("units", "prototype-war-sun-ii")
Rule("technologies", "prototype-war-sun-ii")


def _move(game: Game, use: Use) -> Move:
    return Move.of(game, Arrival.of(game, use.trigger).move)


def destination(game: Game, use: Use) -> System:
    return game.systems[_move(game, use).system]


def war_sun_legs(game: Game, use: Use) -> list[Leg]:
    """The legs by which the player has just brought a war sun of their own to its destination."""
    move = _move(game, use)
    arrived = {unit.id for unit in units.owned(game, use.seat, WAR_SUN) if unit.id in move.arrived}
    own = move.seat == use.seat and not move.forced
    return [leg for leg in move.legs if own and not arrived.isdisjoint(leg.ships)]


fires = Rule("promissory-notes", "fires-of-the-gashlai")


def _war_sun_technology(game: Game, seat: Seat) -> str:
    first, upgrade = units.lineup(game.players[seat].faction, game.sets)[WAR_SUN]
    return catalog.technologies.printing((upgrade or first).technology or WAR_SUN, game.sets).face


def _cannot_kindle(game: Game, use: Use) -> str | None:
    lender = faction_notes.lender(game, fires)
    if technology.owns(game, use.seat, _war_sun_technology(game, use.seat)):
        return "You already own your war sun technology."
    return None if game.players[lender].fleet else f"{game.name(lender)} has no token in their fleet pool."


@fires.action(
    f"Play {fires.name}",
    when=lambda game, use: not game.companion and faction_notes.could_play(game, fires, use.seat),
    barred=_cannot_kindle,
    says=lambda game, use: f"plays **{fires.name}**.",
)
def kindle(game: Game, use: Use) -> Steps:
    lender, face = faction_notes.lender(game, fires), _war_sun_technology(game, use.seat)
    game.tell(f"🔬 {game.name(use.seat)} gains **{catalog.faces[face].name}**.")
    faction_notes.give_back(game, fires)
    return [commands.ReturnTokens(lender, 1, fires.name, ("fleet",)), GainTechnology(use.seat, face)]
