"""Nano-Forge: make a planet richer, and legendary. The attachment's numbers are in the catalogue."""

from rules.core import facts, planets
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.cards import Lose
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Planet, Zone

relic = Rule("relics", "nano-forge")


def _forgeable(game: Game, use: Use) -> Prompt:
    mine = facts.planets_for_abilities(game, use.seat)

    def why_not(planet: Planet) -> str | None:
        seen = planets.view(game, planet)
        if planets.is_home(game, planet) or seen.legendary or seen.station:
            return "it must be a planet that is neither home nor legendary."
        return None if game.companion or planet in mine else "you do not control it."

    options = [planets.option(game, planet, why_not(planet)) for planet in planets.by_name(game)]
    nothing = "You control no planet that is neither home nor legendary."
    return Prompt(
        "To which planet of yours do you attach Nano-Forge?", options, "planet", confirm=True, nothing=nothing
    )


@relic.action(
    "Attach Nano-Forge to a planet",
    when=lambda game, use: use.card in game.cards and game.cards[use.card or ""].zone is Zone.PLAY,
    targets=_forgeable,
    says=lambda game, use: f"attaches **Nano-Forge** to {planets.name(game, planets.every(game)[use.target])}.",
)
def attach(game: Game, use: Use) -> None:
    holder = use.seat if game.companion else game.planets[use.target].controller
    cards.put(game, relic.face, Zone.ATTACHED, holder, at=use.target)


@relic.itself(Timing.WHEN, Lose)
def unforge(game: Game, loss: Lose) -> None:
    if loss.zone and (planet := planets.every(game).get(game.cards[loss.card].at)):
        game.tell(f"{planets.name(game, planet)} loses 2 resources and 2 influence, and is no longer legendary.")
