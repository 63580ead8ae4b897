"""The Titans' leaders, and their promissory note."""

from rules.core import faction_notes, facts, leaders, notes, planets, units
from rules.core.effects import favours, targets
from rules.core.goods import GainGoods
from rules.core.production import DISCOUNT, MENU, Production
from rules.core.tactical.hits import Hits
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Planet, Seat, Zone
from rules.engine.steps import Steps

agent = Rule(leaders.KIND, "tellurian")
favours.offered_ahead(agent, neutrals=True)


def _would_hurt(game: Game, use: Use) -> bool:
    hits = Hits.of(game, use.trigger)
    return favours.extends_to(game, agent, use.seat, hits.seat) and bool(hits.standing(game) and hits.targets(game))


def _one_hit(game: Game, use: Use) -> Prompt:
    """It is suggested only if it would save a unit."""
    hits = Hits.of(game, use.trigger)
    saves = 0 < hits.standing(game) - hits.cover(game) <= len(hits.targets(game))
    best = favours.suggestion(game, use, hits.seat, [""] * saves)
    return Prompt("", [Option("", f"{agent.name}: cancel 1 hit")], suggested=best)


@agent.reaction(Timing.AFTER, Hits, agent.name, when=_would_hurt, targets=_one_hit, exhausts=agent.face)
def cancel_a_hit(game: Game, use: Use) -> None:
    hits = Hits.of(game, use.trigger)
    hits.number = max(0, hits.number - 1)
    game.tell(f"1 hit on {game.name(hits.seat)} is cancelled.")


commander = Rule(leaders.KIND, "tungstantus")
SPENT = "spent"  # the target of the lasting effect that stands for a trade good which is spent as it is gained


def has_five_structures(game: Game, seat: Seat) -> bool:
    return sum("structure" in units.of(game, unit).domain for unit in units.owned(game, seat)) >= 5


leaders.unlocks_when(commander, has_five_structures)


def _advance(seat: Seat) -> Lasting:
    return Lasting(commander.face, seat, MENU, SPENT)


# The trade good needs a unit to be produced, so one that pays for that unit is a discount until then.
@commander.action(
    "Spend Tungstantus's trade good on this",
    menu=MENU,
    aside=True,
    when=lambda game, use: _advance(use.seat) not in game.lasting,
    says=lambda game, use: f"puts the trade good from **{commander.name}** towards this production.",
)
def spend_it_at_once(game: Game, use: Use) -> None:
    game.lasting.append(_advance(use.seat))


@commander.modifies(DISCOUNT, Layer.ADD)
def paid_in_advance(game: Game, source: Source, seat: Seat) -> int | None:
    return 1 if source.owner == seat and source.target == SPENT else None


@commander.on(Timing.WHEN, Production)
def profit_from_production(game: Game, source: Source, production: Production) -> Steps:
    seat = production.seat
    due = seat == source.owner and production.orders and not production.granted and _advance(seat) not in game.lasting
    return [GainGoods(seat, 1, commander.name)] if due else []


# The numbers of the two attachments, and Geoform's Space Cannon, are in the catalogue.
hero = Rule(leaders.KIND, "ul-the-progenitor")
ELYSIUM = "elysium"


def _can_geoform(game: Game, use: Use) -> bool:
    card = game.cards.get(hero.face)
    return card is not None and card.zone is Zone.PLAY and ELYSIUM in planets.every(game)


@hero.action("Geoform Elysium", when=_can_geoform, says=lambda game, use: f"attaches **{hero.name}** to Elysium.")
def geoform(game: Game, use: Use) -> None:
    if planet := planets.every(game).get(ELYSIUM):
        planet.exhausted = False
        cards.put(game, hero.face, Zone.ATTACHED, planet.controller, at=planet.id)
        game.tell("Elysium is readied, and has Space Cannon 5 (x3).")
        planets.announce(game, planet.id)


note = Rule(notes.KIND, "terraform")


def _terraformable(game: Game, use: Use) -> Prompt:
    def why_not(planet: Planet) -> str | None:
        barred = planets.is_home(game, planet) or planets.is_mecatol(game, planet)
        return "neither a home planet nor Mecatol Rex can be terraformed." if barred else None

    mine, nothing = facts.planets_for_abilities(game, use.seat), "You control no planet that can be terraformed."
    return targets.planet(game, "To which planet do you attach **Terraform**?", mine, nothing, why_not)


@note.action(
    "Play Terraform",
    when=lambda game, use: faction_notes.could_play(game, note, use.seat),
    targets=_terraformable,
    says=lambda game, use: f"plays **{note.name}** on {planets.name(game, game.planets[use.target])}.",
)
def terraform(game: Game, use: Use) -> None:
    if planet := game.planets.get(use.target):
        cards.put(game, note.face, Zone.ATTACHED, planet.controller, at=planet.id)
        planets.announce(game, planet.id)
