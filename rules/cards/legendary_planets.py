"""The ability cards of Mecatol Rex, Styx and Thunder's Edge."""

from rules import catalog
from rules.core import points, turns
from rules.core.control import GainControl
from rules.core.objectives import DrawSecrets
from rules.core.thunders_edge import expedition, timing
from rules.core.thunders_edge.breakthroughs import GainBreakthrough
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.steps import Steps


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
    when=lambda game, use: timing.is_ending_turn(game, use.seat),
    targets=_secrets,
    exhausts=council.face,
    says=lambda game, use: f"exhausts **{council.name}**.",
)
def swap_a_secret(game: Game, use: Use) -> Steps:
    expedition.discard_secret(game, use.seat, use.target)
    return [DrawSecrets(use.seat)]


song.gives_owner(points.POINTS, Layer.ADD, 1)


def _is_about(game: Game, source: Source, taken: GainControl) -> bool:
    return catalog.planets[game.planets[taken.planet].card].face == source.face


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
    when=lambda game, use: timing.is_ending_turn(game, use.seat) and not game.players[use.seat].passed,
    exhausts=brain.face,
    says=lambda game, use: f"exhausts **{brain.name}** to take another action.",
)
def act_again(game: Game, use: Use) -> None:
    timing.grant_action(game, use.seat)
