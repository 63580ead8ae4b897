"""The other relics: what the bot keeps of each, and what it leaves to the table."""

from rules import catalog
from rules.core import planets, points, relics
from rules.core.control import GainControl
from rules.core.exploration import ChoosePlanet
from rules.core.objectives import SECRET_LIMIT, DrawSecrets
from rules.core.rolls import Roll
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.cards import Gain, Lose
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Planet, Zone
from rules.engine.steps import Steps
from rules.engine.words import blockquote


def _by_hand(id: str, *, purges: bool) -> Rule:
    """A relic of which the bot pays the cost, and the table resolves the effect."""
    rule = Rule(relics.KIND, id, by_hand=f"The bot {'purges' if purges else 'exhausts'} it; the rest is by hand.")

    is_action = catalog.relics[id].is_action

    def remind(game: Game, use: Use) -> None:
        game.tell(f"Resolve it by hand.{blockquote(catalog.relics[id].summary)}")

    if purges:
        rule.action(f"Purge {rule.name}", purges=True, anytime=not is_action)(remind)
    else:
        rule.action(f"Exhaust {rule.name}", exhausts=rule.face, anytime=not is_action)(remind)
    return rule


for _id in ("dominus-orb", "maw-of-worlds", "the-codex"):
    _by_hand(_id, purges=True)
for _id in ("jr-xs455-o", "scepter-of-emelpar", "the-prophets-tears", "the-triad"):
    _by_hand(_id, purges=False)

core = _by_hand("dynamis-core", purges=True)


@core.itself(Timing.AFTER, Lose)
def lower_the_cap(game: Game, loss: Lose) -> None:
    game.tell(f"{game.name(loss.seat)}'s commodity value falls by 2; they return any commodities above it.")


shard = Rule(relics.KIND, "shard-of-the-throne", by_hand="In a companion game, `/relic give` passes it on.")


@shard.on(Timing.AFTER, GainControl)
def pass_to_the_conqueror(game: Game, source: Source, taken: GainControl) -> Steps:
    planet = game.planets[taken.planet]
    home = (
        planet.system is not None
        and game.systems[planet.system].home
        and game.systems[planet.system].owner == source.owner
    )
    if source.owner is None or taken.previous != source.owner or not (home or planets.view(game, planet).legendary):
        return []
    game.tell(f"**{shard.name}** passes to {game.name(taken.seat)}.")
    return [Lose(source.owner, shard.face), Gain(taken.seat, shard.face)]


shard.gives_owner(points.POINTS, Layer.ADD, 1)


@shard.itself(Timing.AFTER, Lose)
def lose_the_point(game: Game, loss: Lose) -> None:
    game.tell(f"{game.name(loss.seat)} loses the Shard's point, and has {points.POINTS(game, loss.seat)}.")


obsidian = Rule(relics.KIND, "the-obsidian")


@obsidian.itself(Timing.AFTER, Gain)
def draw_a_secret(game: Game, gain: Gain) -> Steps:
    return [DrawSecrets(gain.seat)]


obsidian.gives_owner(SECRET_LIMIT, Layer.ADD, 1)


crown = Rule(relics.KIND, "the-crown-of-emphidia", by_hand="Its timing is on the player's word.")


@crown.action("Exhaust the Crown to explore a planet", "explore", exhausts=crown.face, anytime=True)
def explore_again(game: Game, use: Use) -> Steps:
    return [ChoosePlanet(use.seat)]


def _holds_the_tomb(game: Game, use: Use) -> Prompt:
    text = "Is it the end of the status phase, and do you control the planet with the Tomb of Emphidia?"
    return Prompt(text, [Option("yes", "Yes: purge it for 1 point")], "confirm", confirm=True)


@crown.action("Purge the Crown for 1 point", "score", targets=_holds_the_tomb, purges=True, anytime=True)
def score_the_tomb(game: Game, use: Use) -> None:
    points.award(game, use.seat, 1, crown.name)


forge = Rule(relics.KIND, "nano-forge", by_hand="If its planet changes hands, use `/relic give`.")


def _forgeable(game: Game, use: Use) -> Prompt:
    def why_not(planet: Planet) -> str | None:
        seen = planets.view(game, planet)
        if not game.companion and planet.controller != use.seat:
            return "you do not control it."
        if planets.is_home(game, planet) or seen.legendary or seen.station:
            return "it must be a planet that is neither home nor legendary."
        return None

    options = [planets.option(game, planet, why_not(planet)) for planet in planets.by_name(game)]
    return Prompt("To which planet of yours do you attach Nano-Forge?", options, "planet", confirm=True)


@forge.action(
    "Attach Nano-Forge to a planet",
    when=lambda game, use: use.card in game.cards and game.cards[use.card or ""].zone is Zone.PLAY,
    targets=_forgeable,
    says=lambda game, use: f"attaches **Nano-Forge** to {planets.name(game, planets.every(game)[use.target])}.",
)
def attach(game: Game, use: Use) -> None:
    cards.put(game, forge.face, Zone.ATTACHED, use.seat, at=use.target)


@forge.itself(Timing.WHEN, Lose)
def unforge(game: Game, loss: Lose) -> None:
    if loss.zone and (planet := planets.every(game).get(game.cards[loss.card].at)):
        game.tell(f"{planets.name(game, planet)} loses 2 resources and 2 influence, and is no longer legendary.")


heart = Rule(
    relics.KIND, "heart-of-ixth", by_hand="It is offered for single rolls; for any other die, the bot only exhausts it."
)
heart.action("Exhaust Heart of Ixth for a die rolled by hand", exhausts=heart.face, anytime=True)(
    lambda game, use: None
)


def _shifts(game: Game, use: Use) -> Prompt:
    result = Roll.of(game, use.trigger).result
    options = [Option(str(to), f"Make it {to}") for to in (result - 1, result + 1) if 1 <= to <= 10]
    return Prompt("You may exhaust **Heart of Ixth** to move it by 1.", options, "heart")


@heart.reaction(Timing.AFTER, Roll, "Shift the die", targets=_shifts, exhausts=heart.face)
def shift(game: Game, use: Use) -> None:
    Roll.of(game, use.trigger).result = int(use.target)
    game.tell(f"The roll is now **{use.target}**.")
