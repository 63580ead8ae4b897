"""What a scenario asks of its lobby. The rest of it is a rule like any other, under its layout's id."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules import catalog
from rules.catalog.schema import Layout
from rules.engine.state import Game


@dataclass(frozen=True)
class Scenario:
    id: str
    nicknames: tuple[str, ...]
    colours: Mapping[str, str]  # that a faction must play
    barred_events: Mapping[str, str]  # each with the reason

    @property
    def layout(self) -> Layout:
        return catalog.layouts[self.id]

    @property
    def name(self) -> str:
        return self.layout.name

    @property
    def map(self) -> str:
        return f"{{{self.layout.centre}}} {self.layout.template}"


SCENARIOS: dict[str, Scenario] = {}


def of(game: Game) -> Scenario | None:
    return SCENARIOS.get(game.settings.scenario)
