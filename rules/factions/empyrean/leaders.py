"""The agent, the commander and the hero."""

from rules import catalog
from rules.core import adjacency, exploration, facts, galaxy, leaders, tokens, units
from rules.core.effects import favours, passage
from rules.core.tactical.transit import Arrival, Move
from rules.core.tokens import GainTokens
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, System, SystemId
from rules.engine.steps import Steps
from rules.engine.words import count


def _is_planetless(game: Game, system: System) -> bool:
    return all(catalog.planets[planet.card].station for planet in galaxy.planets_in(game, system))


acamar = Rule(leaders.KIND, "acamar")
favours.offered_ahead(acamar)


def _voyagers(game: Game, use: Use) -> Prompt:
    options = [
        Option(str(seat), f"{acamar.name}: a command token for {game.label(seat)}", aliases=(game.label(seat),))
        for seat, id in passage.movers(game, Record.of(game, use.trigger))
        if favours.extends_to(game, acamar, use.seat, seat)
        if id in game.systems and _is_planetless(game, game.systems[id]) and tokens.reinforcements(game, seat)
    ]
    best = favours.suggestion(game, use, int(options[0].id), [options[0].id]) if options else []
    return Prompt(f"Ships have entered a system with no planet. Exhaust **{acamar.name}**?", options, suggested=best)


def grant_a_token(game: Game, use: Use) -> Steps:
    return [GainTokens(int(use.target), 1)]


for _kind in passage.MOVES:
    acamar.reaction(Timing.AFTER, _kind, acamar.name, _kind.__name__.lower(), targets=_voyagers, exhausts=acamar.face)(
        grant_a_token
    )


commander = Rule(leaders.KIND, "xuange")


def neighbours_everyone(game: Game, seat: Seat) -> bool:
    others = [other for other in game.seating if facts.is_opponent(game, seat, other)]
    return bool(game.systems) and all(adjacency.neighbours(game, seat, [other]) for other in others)


leaders.unlocks_when(commander, neighbours_everyone)


@commander.on(Timing.WHEN, Arrival)
def take_the_token_back(game: Game, source: Source, arrival: Arrival) -> None:
    """The rifts are rolled by now, but the ships have yet to arrive, so a move that unlocks Xuange is missed."""
    move, seat = Move.of(game, arrival.move), source.owner
    system = game.systems[move.system]
    if seat is None or seat not in system.tokens or not facts.is_opponent(game, seat, passage.mover(game, move)):
        return
    coming = (game.units[id] for leg in move.legs for id in leg.ships if id in game.units and id not in move.lost_at)
    if any(units.is_ship(game, unit) for unit in coming):
        system.tokens.remove(seat)
        game.tell(
            f"{game.name(seat)} takes their command token back from {galaxy.name(game, system)} ({commander.name})."
        )


procyon = Rule(leaders.KIND, "conservator-procyon")


@procyon.action(
    f"{procyon.name}: renew and explore the frontier", when=lambda game, use: not game.companion, purges=True
)
def multiverse_shift(game: Game, use: Use) -> Steps:
    bare = [system for system in galaxy.systems(game) if not system.frontier and _is_planetless(game, system)]
    for system in bare:
        system.frontier = True
    game.tell(f"{game.name(use.seat)} places {count(len(bare), 'frontier token')}.")
    reached = [each.id for each in galaxy.systems(game) if each.frontier and units.ships(game, each.id, use.seat)]
    return [ExploreNext(use.seat, reached)]


class ExploreNext(exploration.AsksToExplore, tag="multiverse_shift"):
    doing = "explore"
    needed = True

    left: list[SystemId]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        there = (game.systems[id] for id in self.left if id in game.systems)
        options = [galaxy.option(game, system) for system in there if system.frontier]
        text = f"**{procyon.name}**: which frontier token do you explore next?"
        return Prompt(text, options, "target", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        self.left.remove(picks[0])
        return [*exploration.explore_frontier(game, seat, picks[0]), self]
