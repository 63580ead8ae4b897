"""The Council Keleres."""

from rules import catalog
from rules.catalog.schema import ActionCard
from rules.core import adjacency, control, galaxy, leaders, planets
from rules.core.goods import GOODS, Payment
from rules.core.thunders_edge import timing
from rules.core.turns import EndTurn
from rules.engine.abilities import Use
from rules.engine.cards import Gain
from rules.engine.hooks import Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import blockquote

CUSTODIA = catalog.planets["custodia-vigilia"]

suffi = Rule(leaders.KIND, "suffi-an-commander")
unlocking = Rule.always("unlock-suffi-an", suffi.name)  # a locked card offers nothing itself


class UnlockedBy(Memory, tag="suffi_an_unlocked_by"):
    action: int = 0  # it earns no additional action


@suffi.on(Timing.AFTER, Use)
def another_action_after_a_component(game: Game, source: Source, use: Use) -> None:
    if source.owner != use.seat or not use.is_action or use.id == game.recall(UnlockedBy).action:
        return
    pending = (step for track in game.tracks if track.main for step in track.steps)
    if any(isinstance(step, EndTurn) and step.seat == use.seat for step in pending):
        timing.grant_action(game, use.seat)
        game.tell(f"{game.name(use.seat)} may take another action ({suffi.name}).")


def _may_unlock(game: Game, use: Use) -> bool:
    card = game.cards.get(suffi.face)
    if not card or card.zone is not Zone.LOCKED or card.holder != use.seat or not game.players[use.seat].goods:
        return False
    played = Use.of(game, use.trigger)
    return played.seat == use.seat and played.is_action and played.kind == ActionCard.kind


@unlocking.reaction(Timing.AFTER, Use, f"Spend 1 trade good to unlock {suffi.name}", when=_may_unlock)
def pay_to_unlock(game: Game, use: Use) -> Steps:
    game.memory(UnlockedBy).action = use.trigger
    leaders.unlock(game, game.cards[suffi.face])
    return [Payment(use.seat, [GOODS], suffi.name)]


iihq = Rule("breakthroughs", "iihq-modernization")


@iihq.itself(Timing.AFTER, Gain)
def gain_custodia_vigilia(game: Game, gain: Gain) -> None:
    if game.companion or CUSTODIA.id in game.purged:
        return
    planet = game.planets.get(CUSTODIA.id) or galaxy.add_planet(game, CUSTODIA.id, None)
    control.set_controller(game, planet, gain.seat)
    planet.exhausted = True
    game.tell(
        f"🪐 {game.name(gain.seat)} gains **{CUSTODIA.name}** ({planets.describe(planets.view(game, planet))}), "
        f"exhausted, and with it **{CUSTODIA.legend}**.{blockquote(CUSTODIA.summary)}"
    )


@iihq.modifies(adjacency.ALSO_NEIGHBOURS, Layer.ADD)
def all_around_mecatol_rex(game: Game, source: Source, seat: Seat) -> tuple[Seat, ...] | None:
    if source.owner != seat or (mecatol := galaxy.mecatol_system(game)) is None:
        return None
    near = {mecatol, *adjacency.adjacent(game, mecatol, seat)}
    return tuple(other for other in game.seating if not near.isdisjoint(adjacency.presence(game, other)))
