"""Agendas about technology."""

from rules import catalog
from rules.cards.agendas.outcomes import AgendaRule, each_player, elected, left_to_table, next_strategy_phase, voted
from rules.core import adjacency, galaxy, planets, technology, units, wormholes
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import AGAINST, chair
from rules.core.effects import losing
from rules.core.effects.commands import ReturnTokens
from rules.core.effects.everyone import each
from rules.core.effects.wealth import TurnPlanets
from rules.core.research import ChooseResearch
from rules.core.rolls import Roll
from rules.core.technology import GainTechnology, Research
from rules.engine import cards, frames
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count

ARTIFACT_WORKS = 6  # the least roll

revolution = AgendaRule("anti-intellectual-revolution", board=True)


@revolution.on(Timing.AFTER, Research)
def burn_a_ship(game: Game, source: Source, done: Research) -> Steps:
    ships = [unit for unit in units.owned(game, done.seat) if unit.model != "fighter" and units.is_ship(game, unit)]
    return [losing.choose(done.seat, ships, len(done.faces), revolution.name)] if ships and done.faces else []


@revolution.on_against
def unrest(game: Game, enact: Enact) -> None:
    # It goes first, so that a player may choose planets that another agenda is about to exhaust anyway.
    next_strategy_phase(game, [Unrest()], first=True)


class Unrest(Step, tag="exhaust_for_technologies"):
    def run(self, game: Game) -> Steps:
        def exhaust(seat: Seat) -> Steps:
            own = [planet.id for planet in planets.controlled(game, seat)]
            return [TurnPlanets(seat, own, len(technology.owned(game, seat)), revolution.name, exhausted=True)]

        return each(each_player(game), exhaust, "exhaust a planet for each technology")


wormhole = AgendaRule("wormhole-research", board=True, names={AGAINST: AGAINST})


@wormhole.on_for
def study_wormholes(game: Game, enact: Enact) -> Steps:
    there = units.owners(ship for system in wormholes.by_system(game) for ship in units.ships(game, system))
    seats = (seat for seat in each_player(game) if seat in there)
    return [*each(seats, lambda seat: [ChooseResearch(seat)], "research"), Collapse()]


class Collapse(Step, tag="collapse_wormholes"):
    def run(self, game: Game) -> Steps:
        systems = (system for system, kinds in wormholes.by_system(game).items() if {"alpha", "beta"} & set(kinds))
        return losing.destroy(game, [ship for system in systems for ship in units.ships(game, system)], wormhole.name)


@wormhole.on_against
def fine_objectors(game: Game, enact: Enact) -> Steps:
    seats = voted(game, enact, AGAINST)
    return each(seats, lambda seat: [ReturnTokens(seat, 1, wormhole.name)], "give up a command token")


artifact = AgendaRule("ixthian-artifact")


@artifact.on_for
def roll_for_artifact(game: Game, enact: Enact) -> Steps:
    roll = Roll(chair(game), "the Artifact (1–5 destroys, 6–10 researches)").numbered(game)
    return [roll, OpenArtifact(roll.id)]


class OpenArtifact(Step, tag="open_artifact"):
    roll: int

    def run(self, game: Game) -> Steps:
        works = Roll.of(game, self.roll).result >= ARTIFACT_WORKS
        if left_to_table(game, "Research the technologies" if works else "Destroy the units"):
            return []
        if works:
            return each(
                each_player(game), lambda seat: [ChooseResearch(seat), ResearchAgain(seat, self.roll)], "research"
            )
        mecatol = galaxy.mecatol_system(game)
        if mecatol is None:
            return []

        def blast(seat: Seat) -> Steps:
            near = (units.at(game, system, seat) for system in adjacency.adjacent(game, mecatol, seat))
            return [losing.choose(seat, there, 3, artifact.name) for there in near if there]

        centre = losing.destroy(game, units.at(game, mecatol), artifact.name)
        return [*centre, *each(each_player(game), blast, "choose units to lose")]


class ResearchAgain(Step, tag="research_again"):
    """A player who has just declined is not asked twice."""

    seat: Seat
    since: int

    def run(self, game: Game) -> Steps:
        later = frames.recorded_since(game, self.since, Research)
        researched = any(record.seat == self.seat for record in later)
        return [ChooseResearch(self.seat)] if researched else []


grant = AgendaRule("research-grant-reallocation", board=True)
grant.on_elected(lambda game, enact: [ChooseGrant(elected(enact))])


class ChooseGrant(Question, tag="choose_research_grant"):
    doing = "choose a technology"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        deck = sorted(technology.deck(game, seat), key=lambda card: len(card.prerequisites))
        options = [
            Option(
                card.face,
                card.name,
                f"{count(len(card.prerequisites), 'fleet token')}. {card.summary or 'Unit upgrade'}",
                aliases=(card.id,),
            )
            for card in deck
        ]
        text = (
            f"**{grant.name}**: gain any technology. Each of its prerequisites costs a token from your fleet pool, "
            f"which has {game.players[seat].fleet}."
        )
        return Prompt(text, options, "technology", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        card = catalog.technologies[cards.id_of(picks[0])]
        game.tell(f"🔬 {game.name(seat)} gains **{card.name}** ({grant.name}).")
        return [GainTechnology(seat, card.face), ReturnTokens(seat, len(card.prerequisites), grant.name, ("fleet",))]
