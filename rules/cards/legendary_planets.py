"""The ability cards of legendary planets."""

from dataclasses import replace

from rules import catalog
from rules.core import (
    action_cards,
    assimilation,
    decks,
    facts,
    goods,
    notices,
    planets,
    points,
    strategy,
    technology,
    turns,
    unit_options,
    units,
)
from rules.core.control import GainControl
from rules.core.effects import ending, placing, targets, wealth
from rules.core.goods import GainGoods
from rules.core.objectives import DrawSecrets
from rules.core.thunders_edge import expedition
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.core.tokens import GainTokens
from rules.engine import cards, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Planet, Zone
from rules.engine.steps import Steps
from rules.engine.words import blockquote, listed


def _legend(planet: str) -> Rule:
    return Rule("planets", planet, name=catalog.planets[planet].legend or "")


council, song, brain = _legend("mecatol-rex-te"), _legend("styx"), _legend("thunders-edge")


def _secrets(game: Game, use: Use) -> Prompt:
    text = "Which secret objective do you discard, to draw another?"
    nothing = "You have no unscored secret objective to discard."
    return Prompt(text, expedition.secret_options(game, use.seat), "secret", confirm=True, nothing=nothing)


@council.action(
    f"Exhaust {council.name} to swap a secret objective",
    menu=turns.END_OF_TURN,
    anytime=True,
    when=lambda game, use: turns.is_ending_turn(game, use.seat) and ending.is_unused(game, use),
    targets=_secrets,
    exhausts=council.face,
    says=lambda game, use: f"exhausts **{council.name}**.",
)
def swap_a_secret(game: Game, use: Use) -> Steps:
    ending.mark_used(game, use)
    expedition.discard_secret(game, use.seat, use.target)
    return [DrawSecrets(use.seat)]


song.gives_owner(points.POINTS, Layer.ADD, 1)


def _is_about(game: Game, source: Source, taken: GainControl) -> bool:
    planet = game.planets.get(taken.planet)  # it may have been purged while it was being explored
    return planet is not None and catalog.planets[planet.card].face == source.face


@song.on(Timing.AFTER, GainControl)
def announce_the_point(game: Game, source: Source, taken: GainControl) -> None:
    if _is_about(game, source, taken):
        concerned = (seat for seat in (taken.seat, taken.previous) if seat is not None)
        totals = ", ".join(f"{game.name(seat)} has {points.POINTS(game, seat)}" for seat in concerned)
        game.tell(f"**{song.name}** is worth 1 point to its holder: {totals}.")


@brain.on(Timing.AFTER, GainControl)
def give_a_breakthrough(game: Game, source: Source, taken: GainControl) -> Steps:
    return [GainBreakthrough(taken.seat)] if _is_about(game, source, taken) else []


@brain.action(
    f"Exhaust {brain.name} for another action",
    menu=turns.END_OF_TURN,
    anytime=True,
    when=lambda game, use: turns.is_ending_turn(game, use.seat) and not game.players[use.seat].passed,
    barred=lambda game, use: None if ending.is_unused(game, use) else "You have used it in this turn already.",
    exhausts=brain.face,
    says=lambda game, use: f"exhausts **{brain.name}** to take another action.",
)
def act_again(game: Game, use: Use) -> None:
    ending.mark_used(game, use)
    turns.grant_action(game, use.seat)


def _no_planet(game: Game, use: Use) -> str | None:
    able = any(planets.holds_units(game, planet) for planet in facts.planets_for_abilities(game, use.seat))
    return None if able else "None of your planets can hold a unit."


def _no_ships(game: Game, use: Use) -> str | None:
    return None if placing.fleets_of(game, use.seat) else "You have no ship on the board."


atrament, academy, vault, exterrix = _legend("primor"), _legend("mirage"), _legend("hopes-end"), _legend("mallice")


@ending.at_end_of_turn(atrament, "place 2 infantry", barred=_no_planet)
def raise_infantry(game: Game, use: Use) -> Steps:
    return [placing.on_own_planet(game, use.seat, "infantry", 2, atrament.name, up_to=True)]


@ending.at_end_of_turn(academy, "place 2 fighters", barred=_no_ships)
def train_pilots(game: Game, use: Use) -> Steps:
    return [placing.with_own_ships(game, use.seat, "fighter", 2, academy.name, up_to=True)]


def _arms(game: Game, use: Use) -> Prompt:
    why_not = _no_planet(game, use) if placing.has_piece(game, use.seat, "mech") else "you have no mech to place."
    options = [Option("mech", "Place a mech", why_not=why_not), Option("card", "Draw an action card")]
    return Prompt("Which do you take?", options, "reward", suggested=["card"], confirm=True)


@ending.at_end_of_turn(vault, "a mech or an action card", targets=_arms)
def open_the_vault(game: Game, use: Use) -> Steps:
    if use.target == "card":
        return action_cards.draw(use.seat, 1)
    return [placing.on_own_planet(game, use.seat, "mech", 1, vault.name)]


def _profits(game: Game, use: Use) -> Prompt:
    held = game.players[use.seat].commodities
    convert = Option("convert", f"Convert all commodities ({held})", why_not=None if held else "you have none.")
    options = [Option("gain", "Gain 2 trade goods"), convert]
    return Prompt("Which do you take?", options, "reward", suggested=["convert" if held > 2 else "gain"])


@ending.at_end_of_turn(exterrix, "take trade goods", targets=_profits)
def do_business(game: Game, use: Use) -> Steps:
    if use.target == "gain":
        return [GainGoods(use.seat, 2, exterrix.name)]
    wealth.convert(game, use.seat, game.players[use.seat].commodities, exterrix.name)
    return []


acropolis = _legend("emelpar")


def _exhausted_components(game: Game, use: Use) -> Prompt:
    """Another player's will do too. The user's own come first."""
    found = [(p.controller, planets.option(game, p)) for p in game.planets.values() if p.exhausted]
    found += [
        (card.holder, Option(card.id, hooks.NAMES.get(card.face, card.name)))
        for card in game.cards.values()
        if card.exhausted and card.zone in (Zone.PLAY, Zone.ATTACHED)
        if card.id != use.card and card.entry.kind != strategy.KIND
    ]
    own = [replace(option, group="Yours") for holder, option in found if holder == use.seat]
    others = [
        replace(option, label=f"{option.label} ({planets.short_name(game, holder)})", group="Other players'")
        for holder, option in found
        if holder is not None and holder != use.seat
    ]
    text, suggested = "What do you ready?", [option.id for option in own[:1]]
    return Prompt(text, own + others, "target", suggested=suggested, confirm=True, nothing="Nothing is exhausted.")


@ending.at_end_of_turn(acropolis, "ready a component", targets=_exhausted_components)
def ready_a_component(game: Game, use: Use) -> None:
    if use.target in game.planets or use.target in game.cards:
        name = goods.turn(game, use.target, exhausted=False)
        game.tell(f"{hooks.NAMES.get(use.target, name)} is readied.")


maxis = _legend("faunus")


def _unguarded(game: Game, use: Use) -> Prompt:
    manned = {unit.planet for unit in game.units.values()}

    def why_not(planet: Planet) -> str | None:
        seen = planets.view(game, planet)
        reasons = {
            "it is a home planet.": planets.is_home(game, planet),
            "it is legendary.": seen.legendary,
            "a space station is not a planet.": seen.station,
            "it has units on it.": planet.id in manned,
            "it has an attachment.": any(c.at == planet.id and c.zone is Zone.ATTACHED for c in game.cards.values()),
            "the custodians are there.": game.custodians and planet.id == game.mecatol,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    among = (planet for planet in planets.by_name(game) if planet.controller != use.seat)
    return targets.planet(game, "Which planet do you take?", among, "No planet is open to it.", why_not)


@ending.on_passing(maxis, "take an empty planet", targets=_unguarded)
def annex(game: Game, use: Use) -> Steps:
    return [GainControl(use.seat, use.target)] if use.target in game.planets else []


aurex = _legend("industrex")


def _upgraded_ships(game: Game, use: Use) -> Prompt:
    owned = (assimilation.counts_as(game, card) for card in cards.held(game, use.seat, technology.KIND))
    upgraded = set(map(assimilation.upgraded_model, owned))
    able = {model: 1 for model in units.SHIPS if model in upgraded and placing.has_piece(game, use.seat, model)}
    nothing = "You own no upgrade for a ship that you could place."
    options = unit_options.of_models(able)
    return Prompt("Which ship do you place?", options, "ship", suggested=list(able)[:1], nothing=nothing)


@ending.on_passing(aurex, "place an upgraded ship", targets=_upgraded_ships, barred=_no_ships)
def build_a_ship(game: Game, use: Use) -> Steps:
    return [placing.with_own_ships(game, use.seat, use.target, 1, aurex.name)]


def scavenge(game: Game, source: Source, passing: turns.Pass) -> Steps:
    if source.owner != passing.seat or source.card is None or source.card.exhausted:
        return []
    source.card.exhausted = True
    game.tell(f"{game.name(passing.seat)} exhausts **{hooks.NAMES[source.face]}**.")
    return [*action_cards.draw(passing.seat, 1), GainTokens(passing.seat, 1)]


for _id in ("ordinian", "ordinian-codex4"):
    _legend(_id).on(Timing.AFTER, turns.Pass)(scavenge)


GARBOZIA = "garbozia"
salvage_yard = _legend(GARBOZIA)


def _discards(game: Game, use: Use) -> Prompt:
    options = decks.card_options(id for ids in action_cards.discard_pile(game).values() for id in ids)
    nothing = "The discard pile is empty."
    return Prompt("Which action card do you salvage?", options, "card", confirm=True, nothing=nothing)


@ending.on_passing(salvage_yard, "salvage an action card", targets=_discards)
def salvage(game: Game, use: Use) -> None:
    card = game.cards.get(use.target)
    if card and card.zone is Zone.DISCARD and GARBOZIA in game.planets:
        action_cards.store(game, use.seat, card.id, GARBOZIA)
        game.tell(f"**{card.name}** now lies face up on {salvage_yard.name}.{blockquote(card.entry.summary)}")


@salvage_yard.modifies(notices.LINES, Layer.ADD)
def show_the_salvage(game: Game, source: Source, _: None) -> tuple[str, ...] | None:
    names = listed(card.name for card in cards.within(game, action_cards.KIND, Zone.HAND) if card.at == GARBOZIA)
    return (f"On {salvage_yard.name}: {names}",) if names else None
