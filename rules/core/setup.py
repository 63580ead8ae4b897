"""Setting up a full game."""

from collections import Counter
from dataclasses import replace

from rules import catalog
from rules.catalog.schema import Faction
from rules.core import (
    control,
    decks,
    galaxy,
    goods,
    leaders,
    map_setup,
    notes,
    objectives,
    planets,
    preparation,
    technology,
    unit_options,
    units,
)
from rules.core.objectives import DealSecrets, ReturnSecrets
from rules.core.preparation import Moment
from rules.core.research import ChooseResearch
from rules.core.rounds import Round
from rules.engine import dice, hooks, runner
from rules.engine.errors import Refused
from rules.engine.frames import Enter
from rules.engine.hooks import Value
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Phase, Picks, Planet, Seat, Unit
from rules.engine.steps import Ask, Question, Step, Steps
from rules.engine.words import count, listed

STARTING_POOLS = (3, 3, 2)

FIRST_SPEAKER: Value[None, Seat | None] = Value(lambda game, _: None)  # None leaves it to the dice


def faction_of(game: Game, seat: Seat) -> Faction:
    return catalog.factions[game.players[seat].faction or ""]


def assign_factions(game: Game, playable: list[Faction]) -> None:
    """Whoever has picked none gets one at random. A faction that borrows a home needs one that nobody is using."""
    map_setup.check(game)
    kept = map_setup.kept_tiles(game)
    lenders = {
        each.borrows for seat in game.seating if game.players[seat].faction for each in faction_of(game, seat).variants
    }
    for player in (player for player in game.players.values() if player.faction is None):
        free = [
            each.id
            for each in playable
            if game.playing(each.id) is None
            and not each.variants
            and each.id not in lenders
            and kept.isdisjoint((each.home, each.gate))
        ]
        player.faction = dice.pick(game, free, "a random faction")
    for seat, player in game.players.items():
        if variants := faction_of(game, seat).variants:
            free = [
                each.id
                for each in variants
                if game.playing(each.borrows) is None and each.home not in kept and player.variant in (None, each.id)
            ]
            if not free:
                raise Refused(
                    f"{faction_of(game, seat).name} must borrow the home of a faction that nobody is playing."
                )
            player.variant = dice.pick(game, free, "a random home") if free[1:] else free[0]


def begin(game: Game, asker: Seat) -> None:
    game.phase, game.speaker = Phase.SETUP, FIRST_SPEAKER(game, None)
    if game.speaker is None:
        game.speaker = dice.pick(game, game.seating, "the first speaker")
    game.tell(f"🗣️ {game.name(game.speaker)} is the first speaker.")
    rules = hooks.table_rules(game)
    rules += [face for player in game.players.values() for face in hooks.faction_abilities(player.faction, game.sets)]
    steps = [
        *preparation.steps(rules, Moment.GALAXY),
        LayOut(asker),
        Muster(),
        *preparation.steps(rules, Moment.BOARD),
        StartingChoices(),
        CopyTechnologies(),
        *preparation.steps(rules, Moment.TECHNOLOGY),
        objectives.reveal_next(game.speaker, number=2),
        *preparation.steps(rules, Moment.OBJECTIVES, Moment.LEADERS, Moment.END, Moment.AFTER, Moment.START),
    ]
    track = game.move.origin = runner.open_track(game, None, [Enter("phase", steps), Round()])
    track.main = True


class LayOut(Step, tag="lay_out_galaxy"):
    asker: Seat

    def run(self, game: Game) -> Steps:
        return map_setup.lay_out(game, self.asker)


class Muster(Step, tag="muster"):
    """Everything that needs no choice. Ground forces and structures start on the home planet richest in resources."""

    def run(self, game: Game) -> Steps:
        game.custodians = game.mecatol is not None
        for seat in game.seating:
            player, home = game.players[seat], galaxy.home_of(game, seat)
            assert home
            player.tactic, player.fleet, player.strategy = STARTING_POOLS
            own = galaxy.planets_in(game, home)
            for planet in own:
                control.set_controller(game, planet, seat)
            capital = max(own, key=lambda each: (planets.holds_units(game, each), goods.worth(game, each, "resources")))
            for model, number in faction_of(game, seat).start_units.items():
                units.add(game, seat, model, home.id, None if units.floats(game, seat, model) else capital.id, number)
            notes.deal(game, seat)
            leaders.deal(game, seat)
        return [DealSecrets(seat, 2) for seat in game.clockwise(game.speaker)]


class StartingChoices(Together, tag="starting_choices"):
    doing = "make their starting choices"
    manner = Ask.PRIVATE
    may_wait = False

    def seats(self, game: Game) -> list[Seat]:
        return game.clockwise(game.speaker)

    def part(self, game: Game, seat: Seat) -> Steps:
        faction = faction_of(game, seat)
        researches: Steps = [ChooseResearch(seat) for _ in range(faction.start_picks * faction.start_researches)]
        return [
            ReturnSecrets(seat, keep=1),
            *researches,
            *([StartingTechnologies(seat)] if faction.start_options else []),
            SpreadUnits(seat),
        ]


def _home_planets(game: Game, seat: Seat) -> list[Planet]:
    return [planet for planet in planets.controlled(game, seat) if planets.holds_units(game, planet)]


def _garrison(game: Game, seat: Seat) -> list[Unit]:
    return [unit for unit in game.units.values() if unit.owner == seat and unit.planet]


class SpreadUnits(Question, tag="spread_starting_units"):
    doing = "place their starting units"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        garrison = _garrison(game, seat)
        if not garrison or not _home_planets(game, seat)[1:]:
            return Prompt("", [])
        text = f"You start with {units.describe(garrison)} {unit_options.where(game, garrison[0])}."
        options = [Option("keep", "Keep them there"), Option("spread", "Spread them over my planets")]
        return Prompt(text, options, "spread", suggested=["keep"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        models = {unit.model for unit in _garrison(game, seat)}
        return [PlaceStartingUnits(seat, model) for model in units.MODELS if model in models and picks == ["spread"]]


class PlaceStartingUnits(Question, tag="place_starting_units"):
    doing = "place their starting units"

    model: str

    def _units(self, game: Game) -> list[Unit]:
        return [unit for unit in _garrison(game, self.seat) if unit.model == self.model]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        placed = self._units(game)
        options = [
            replace(planets.option(game, each), most=len(placed)) for each in _home_planets(game, seat) if placed
        ]
        return Prompt(f"Where do you put your {units.describe(placed)}?", options, "planets", len(placed), len(placed))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for unit, pick in zip(self._units(game), picks, strict=True):
            unit.planet, unit.system = pick, game.planets[pick].system or unit.system
        shares = (
            f"{units.describe([self.model] * number)} on {planets.name(game, game.planets[id])}"
            for id, number in Counter(picks).items()
        )
        game.tell(f"{game.name(seat)} starts with {listed(shares)}.")
        return []


class CopyTechnologies(Step, tag="copy_technologies"):
    """A faction that starts with technologies of other players chooses after them."""

    def run(self, game: Game) -> Steps:
        factions = ((seat, faction_of(game, seat)) for seat in game.seating)
        return [
            StartingTechnologies(s)
            for s, f in factions
            if f.start_picks and not f.start_options and not f.start_researches
        ]


class StartingTechnologies(Question, tag="starting_technologies"):
    doing = "choose starting technologies"
    needed = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        faction = faction_of(game, seat)
        listed_ones = [catalog.technologies.printing(id, game.sets) for id in faction.start_options]
        others = (each for other in game.seating for each in technology.owned(game, other) if not each.faction)
        possible = technology.deck(game, seat)
        options = decks.card_options(dict.fromkeys(each.face for each in listed_ones or others if each in possible))
        number = min(faction.start_picks, len(options))
        text = f"Choose {count(number, 'starting technology', 'starting technologies')}."
        return Prompt(text, options, "technologies", number, number, [option.id for option in options[:number]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for face in picks:
            technology.give(game, seat, face)
        game.tell(f"{game.name(seat)} starts with {listed(catalog.faces[face].name for face in picks)}.")
        return []
