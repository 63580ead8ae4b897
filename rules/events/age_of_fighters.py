"""Age of Fighters: everyone's fighters fly by themselves and carry troops, and other ships are lost for good."""

from collections import Counter
from collections.abc import Iterator

from rules import catalog
from rules.core import bookkeeping, limits, notices, planets, preparation, technology, unit_options, units
from rules.core.capture import Capture
from rules.core.preparation import Moment
from rules.core.units import Fate, Loss, Stock
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import NEUTRAL, Game, Memory, Picks, Seat
from rules.engine.steps import Question, Steps

event = Rule("galactic-events", "age-of-fighters")

PURGEABLE = tuple(model for model in units.SHIPS if model != "fighter")


class Wrecks(Memory, tag="purged_ships"):
    """The model of each piece that a player has lost for good."""

    of: dict[Seat, list[str]] = {}


def _purged(game: Game, seat: Seat) -> list[str]:
    return game.recall(Wrecks).of.get(seat, [])


@preparation.at(event, Moment.TECHNOLOGY)
def upgrade_fighters(game: Game) -> None:
    for seat in game.seating:
        faction = game.players[seat].faction
        if faction and (upgrade := units.lineup(faction, game.sets)["fighter"][1]):
            technology.give(game, seat, catalog.technologies[upgrade.technology or ""].face)
    game.tell(
        f"**{event.name}**: everyone starts with Fighter II, or as the Naalu, Hybrid Crystal Fighter II. A fighter "
        "that counts against the fleet pool can carry 1 ground force. Any other ship is purged when it is destroyed."
        + " Tell me of those with `/act`, and `/status` keeps the count."
        * game.companion
    )


@event.modifies(limits.FIGHTER_CAPACITY, Layer.SET)
def fighters_carry_troops(game: Game, source: Source, seat: Seat) -> int | None:
    return 1 if units.stats(game, seat, "fighter").move else None


def _purge(game: Game, seat: Seat, models: list[str]) -> None:
    game.memory(Wrecks).of.setdefault(seat, []).extend(models)
    game.tell(f"{game.name(seat)} purges {units.describe(models)} for good ({event.name}).")


@event.on(Timing.AFTER, Loss)
def purge_wrecks(game: Game, source: Source, loss: Loss) -> None:
    ships = [unit for unit in loss.units if unit.model not in units.UNLIMITED and units.is_ship(game, unit)]
    if loss.fate is Fate.DESTROYED and ships and ships[0].owner != NEUTRAL:
        _purge(game, ships[0].owner, [ship.model for ship in ships])


@event.on(Timing.WHEN, Capture)
def write_off_captives(game: Game, source: Source, taken: Capture) -> None:
    """They serve their captor as usual, but are counted among the purged and never come back."""
    taken.written_off += [unit.id for unit in taken.lost if taken.destroyed and units.is_ship(game, unit)]


@event.modifies(units.WITHHELD, Layer.ADD)
def withhold_wrecks(game: Game, source: Source, stock: Stock) -> int | None:
    return _purged(game, stock.seat).count(stock.model) or None


@event.modifies(planets.KEY_NOTES, Layer.ADD)
def note_wrecks(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    return (f"{units.describe(models)} purged",) if (models := _purged(game, seat)) else None


@notices.shows(event)
def list_wrecks(game: Game) -> Iterator[str]:
    lost = [f"{game.name(seat)} {units.describe(models)}" for seat in game.seating if (models := _purged(game, seat))]
    if lost:
        yield f"Purged ships: {'; '.join(lost)}"


@bookkeeping.action(
    event,
    "Purge your destroyed ships",
    "table-purge",
    when=bookkeeping.at_a_table,
)
def report_wrecks(game: Game, use: Use) -> Steps:
    return [CountWrecks(use.seat)]


@bookkeeping.action(
    event,
    "Take back ships purged by mistake",
    "table-restore",
    when=lambda game, use: game.companion and bool(_purged(game, use.seat)),
)
def retract_wrecks(game: Game, use: Use) -> Steps:
    return [CountWrecks(use.seat, retracts=True)]


class CountWrecks(Question, tag="count_purged_ships"):
    doing = "say which ships are purged"

    retracts: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        left = {model: units.reinforcements(game, seat, model) for model in PURGEABLE}
        options = unit_options.of_models(Counter(_purged(game, seat)) if self.retracts else left)
        text = "Which ships are not purged after all?" if self.retracts else "Which of your ships were destroyed?"
        return Prompt(text, options, "ships", 1, sum(option.most for option in options), confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if self.retracts:
            game.memory(Wrecks).of[seat] = list((Counter(_purged(game, seat)) - Counter(picks)).elements())
            game.tell(f"{game.name(seat)} takes back {units.describe(picks)}, purged by mistake.")
        else:
            _purge(game, seat, picks)
        return []
