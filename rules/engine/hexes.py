"""Unbounded hex coordinates. Hexes are flat-topped; a ring starts due north and runs clockwise."""

from functools import cache
from typing import NamedTuple


class Hex(NamedTuple):
    """Axial coordinates: `q` grows to the south-east and `r` to the south."""

    q: int
    r: int

    @classmethod
    def at(cls, index: int) -> "Hex":
        """The space at this index of a map string; 0 is the centre."""
        ring = 0
        while index > 3 * ring * (ring + 1):
            ring += 1
        return _ring(ring)[index - _first_index(ring)]

    @classmethod
    def labelled(cls, label: str) -> "Hex | None":
        """The space that players call `label`, if there is one."""
        if not (label.isascii() and label.isdigit() and len(label) <= 5):
            return None
        ring, place = divmod(int(label), 1000 if len(label) == 5 else 100)
        if ring == place == 0:
            return CENTRE
        return _ring(ring)[place - 1] if 1 <= place <= 6 * ring else None

    @property
    def ring(self) -> int:
        return max(abs(self.q), abs(self.r), abs(self.q + self.r))

    @property
    def index_in_string(self) -> int:
        return _first_index(self.ring) + _ring(self.ring).index(self)

    @property
    def label(self) -> str:
        """The ring, then the place in it: 301 is the top of ring 3, and 000 the centre."""
        if self == CENTRE:
            return "000"
        digits = 2 if 6 * self.ring < 100 else 3
        return f"{self.ring}{_ring(self.ring).index(self) + 1:0{digits}}"

    def neighbours(self) -> list["Hex"]:
        """The six touching spaces, by edge: north first, then clockwise."""
        return [Hex(self.q + q, self.r + r) for q, r in _EDGES]


CENTRE = Hex(0, 0)
_EDGES = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def _first_index(ring: int) -> int:
    return 3 * ring * (ring - 1) + 1 if ring else 0


@cache
def _ring(ring: int) -> list[Hex]:
    spaces, here = [], Hex(0, -ring)
    for edge in (2, 3, 4, 5, 0, 1):
        for _ in range(ring):
            spaces.append(here)
            here = here.neighbours()[edge]
    return spaces or [CENTRE]
