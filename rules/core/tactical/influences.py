"""The face-up abilities in a game that could change a battle, which printed odds leave out."""

from functools import cache

from rules import catalog
from rules.core import units
from rules.core.tactical import bombardment, cannon, combat, hits, rerolls, volleys
from rules.engine import hooks
from rules.engine.abilities import ACTIONS
from rules.engine.hooks import Value
from rules.engine.records import REACTIONS, TRIGGERS
from rules.engine.state import Game, Seat


@cache
def _faces() -> dict[str, None]:
    """Whatever hooks into a battle's own values, records and questions, before its result is known."""
    modules = (bombardment, cannon, combat, hits, rerolls, volleys)
    parts = [part for module in modules for part in vars(module).values()]
    names = {module.__name__ for module in modules}
    faces = [face for part in parts if isinstance(part, Value) for face in part.modifiers]
    for record, timing in (*TRIGGERS, *REACTIONS):
        if record.__module__ in names and record is not combat.EndCombat:
            faces += [*TRIGGERS.get((record, timing), ()), *REACTIONS.get((record, timing), ())]
    faces += [face for face, actions in ACTIONS.items() if any(action.menu == cannon.MENU for action in actions)]
    faces += [each.card for amendments in units.AMENDMENTS.values() for each in amendments]
    return dict.fromkeys(face for face in faces if face in catalog.faces)


def in_play(game: Game) -> dict[Seat | None, list[str]]:
    """Their names, by owner. Events and laws have none."""
    found: dict[Seat | None, set[str]] = {}
    for source in hooks.sources(game, _faces()):
        found.setdefault(source.owner, set()).add(hooks.NAMES.get(source.face) or catalog.faces[source.face].label)
    return {owner: sorted(found[owner]) for owner in (None, *game.seating) if owner in found}
