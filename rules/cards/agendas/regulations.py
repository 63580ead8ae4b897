"""Laws that set or lift a limit for everyone."""

from rules.cards.agendas.outcomes import AgendaRule, each_player
from rules.core import action_cards, facts, production, structures, tokens, units
from rules.core.action_cards import Discard
from rules.core.agenda.enacting import Enact
from rules.core.effects import commands, everyone, losing
from rules.core.effects.commands import ReturnTokens
from rules.core.phases import EndPhase
from rules.core.structures import Placement
from rules.core.tokens import PayFromSheet
from rules.core.turns import TurnOver
from rules.core.units import Fate
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Seat, Zone
from rules.engine.steps import Step, Steps

MOST_CARDS, MOST_IN_FLEET = 3, 4

conscription = AgendaRule("regulated-conscription")
conscription.modifies(production.PER_COST, Layer.SET, "one for its cost")(
    lambda game, source, stock: 1 if stock.model in ("fighter", "infantry") else None
)

sanctions = AgendaRule("executive-sanctions", board=True)
sanctions.modifies(action_cards.HAND_LIMIT, Layer.SET, "hand limit")(lambda game, source, seat: MOST_CARDS)


@sanctions.on_against
def discard_at_random(game: Game, enact: Enact) -> Steps:
    return [Discard(seat, [card.id]) for seat in each_player(game) if (card := action_cards.at_random(game, seat))]


fleets = AgendaRule("fleet-regulations", board=True)
fleets.modifies(tokens.FLEET_LIMIT, Layer.SET, "fleet limit")(lambda game, source, seat: MOST_IN_FLEET)


@fleets.on_for
def cap_the_fleets(game: Game, enact: Enact) -> Steps:
    over = {seat: game.players[seat].fleet - MOST_IN_FLEET for seat in each_player(game)}
    return everyone.each(
        (seat for seat, number in over.items() if number > 0),
        lambda seat: [ReturnTokens(seat, over[seat], fleets.name, ("fleet",))],
        "remove ships that are over their fleet pool",
    )


@fleets.on_against
def grow_the_fleets(game: Game, enact: Enact) -> Steps:
    return everyone.each(each_player(game), lambda seat: [AddToFleet(seat)], "move a token to their fleet pool")


class AddToFleet(PayFromSheet, tag="add_to_fleet"):
    """The token is placed and not gained, so it comes off the sheet if it must."""

    def run(self, game: Game) -> Steps | None:
        if not tokens.reinforcements(game, self.seat):
            return super().run(game)
        commands.add_to_pool(game, self.seat, "fleet", 1, fleets.name)
        return []

    def which(self, game: Game) -> str:
        return "the token for your fleet pool"

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        super().answer(game, seat, picks)  # the fleet pool ends up no smaller, so no ship is lost
        return [self]


defense = AgendaRule("homeland-defense-act", board=True)
defense.modifies(structures.LIMIT, Layer.SET, "any number of PDS")(
    lambda game, source, model: 99 if model == "pds" else None
)
# A law can leave play in many ways, so this stays behind to notice that it has.
watch = Rule(CORE, "end-of-homeland-defense", name=defense.name)
WATCHING = "homeland-defense"


def _start_watching(game: Game) -> None:
    frames.expire(game, WATCHING)
    game.lasting.append(Lasting(watch.face, None, WATCHING))


@defense.on_for
def lift_the_limit(game: Game, enact: Enact) -> None:
    _start_watching(game)


def keep_watch(game: Game, source: Source, record: Record) -> None:
    """An edit puts the law in play without enacting it."""
    _start_watching(game)


defense.on(Timing.AFTER, Placement)(keep_watch)
defense.on(Timing.AFTER, TurnOver)(keep_watch)
defense.on(Timing.WHEN, Use)(keep_watch)
defense.on(Timing.WHEN, Enact)(keep_watch)


@defense.on_against
def destroy_a_pds(game: Game, enact: Enact) -> Steps:
    def part(seat: Seat) -> Steps:
        return [losing.choose(seat, units.owned(game, seat, "pds"), 1, defense.name)]

    return [RestoreLimit(), *everyone.each(each_player(game), part, "destroy a PDS")]


def notice_repeal(game: Game, source: Source, record: Record) -> Steps:
    law = game.cards.get(defense.face)
    return [] if law and law.zone is Zone.PLAY else [RestoreLimit()]


for _moment in (Use, Enact, TurnOver, EndPhase):
    watch.on(Timing.AFTER, _moment)(notice_repeal)


class RestoreLimit(Step, tag="restore_pds_limit"):
    """Allies share a planet's limit, so its controller chooses for both."""

    def run(self, game: Game) -> Steps:
        if not any(effect.face == watch.face for effect in game.lasting):
            return []
        frames.expire(game, WATCHING)
        most, reason = structures.LIMIT(game, "pds"), f"{defense.name} is no longer law"
        parts: dict[Seat, list[Step]] = {}
        for planet in game.planets.values():
            there = [unit for unit in units.on(game, planet.id) if unit.model == "pds"]
            for owner in facts.one_of_each_side(game, units.owners(there)):
                side = facts.side(game, owner)
                if (theirs := [unit.id for unit in there if unit.owner in side])[most:]:
                    seat = planet.controller if planet.controller is not None and planet.controller in side else owner
                    choice = losing.ChooseLosses(seat, theirs, len(theirs) - most, reason, fate=Fate.REMOVED)
                    parts.setdefault(seat, []).append(choice)
        seats = [seat for seat in each_player(game) if seat in parts]
        return everyone.each(seats, parts.__getitem__, "remove PDS") if seats else []
