"""Fleet Logistics: two actions a turn."""

from rules.core import technology, turns
from rules.engine.abilities import Use
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory

card = Rule(technology.KIND, "fleet-logistics")


class Used(Memory, tag="fleet_logistics"):
    turn: int = 0


def _has_one_left(game: Game, use: Use) -> bool:
    return (
        turns.has_just_acted(game, use.seat)
        and turns.is_a_turn(game)
        and game.recall(Used).turn != turns.current_id(game)
    )


@card.action(
    f"Take a second action, with {card.name}",
    menu=turns.AFTER_ACTION,
    anytime=True,
    when=_has_one_left,
    says=lambda game, use: f"takes a second action, with **{card.name}**.",
)
def act_again(game: Game, use: Use) -> None:
    game.memory(Used).turn = turns.current_id(game)
    turns.grant_action(game, use.seat)
