"""Ground forces that fight one space combat as ships."""

from collections.abc import Callable, Iterable

from rules.catalog.schema import Unit as Stats
from rules.core import units
from rules.core.tactical import combat
from rules.core.tactical.combat import EndCombat
from rules.core.tactical.transit import Move
from rules.engine import hooks
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Seat, Unit


class CombatRefit:
    """It outlasts the card that began it, and ends with the combat however that ends."""

    def __init__(self, card: Rule, numbers: Callable[[Stats], Stats]) -> None:
        self._face = card.face
        self._effect = Rule(hooks.CORE, f"refit-{card.face.partition(':')[2]}", name=card.name)
        self._numbers = numbers
        units.REFITS[card.face] = self._stats
        self._effect.on(Timing.AFTER, EndCombat)(self.revert_after_combat)
        self._effect.on(Timing.AFTER, Move)(self.revert_after_retreat)

    def begin(self, game: Game, seat: Seat, chosen: Iterable[Unit]) -> None:
        self._revert(game, seat)
        game.lasting.append(Lasting(self._effect.face, seat, combat.FRAME))
        for unit in chosen:
            unit.refit = self._face

    def revert_after_combat(self, game: Game, source: Source, _: EndCombat) -> None:
        self._revert(game, source.owner)

    def revert_after_retreat(self, game: Game, source: Source, move: Move) -> None:
        """Those left on planets do not fight on without their fleet."""
        fight = combat.current(game)
        left = fight.own(game, move.seat) if fight else []
        if move.retreat and move.seat == source.owner and not any(units.of(game, unit).move for unit in left):
            self._revert(game, move.seat)

    def _stats(self, game: Game, unit: Unit, card: Stats) -> Stats:
        lasts = any(effect.face == self._effect.face and effect.owner == unit.owner for effect in game.lasting)
        return self._numbers(card) if lasts else card

    def _revert(self, game: Game, seat: Seat | None) -> None:
        for unit in game.units.values():
            if unit.owner == seat and unit.refit == self._face:
                unit.refit = ""
