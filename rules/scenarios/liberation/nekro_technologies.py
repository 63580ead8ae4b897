"""The two technologies that Nekro has in place of its assimilators."""

from collections.abc import Callable
from dataclasses import replace

from rules.core import action_cards, galaxy, goods, production, shipyards, structures, units
from rules.core.effects import targets
from rules.core.units import Fate, Loss
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Unit
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count

null = Rule("technologies", "null-reference", name="NULL REFERENCE")


@null.on(Timing.AFTER, Loss)
def offer_to_rebuild(game: Game, source: Source, loss: Loss) -> Steps:
    ships = [unit.model for unit in loss.units if unit.owner == source.owner and unit.model in units.SHIPS]
    return [Rebuild(source.owner, ships)] if ships and source.owner is not None and loss.fate is Fate.DESTROYED else []


def _yard(game: Game, seat: Seat, models: list[str]) -> production.Produce | None:
    home = galaxy.home_of(game, seat)
    docks = [dock.id for dock in shipyards.docks(game, seat, home.id)] if home else []
    return production.Produce(seat, home.id, docks, allowance=1, models=models) if home and docks else None


def _choices(game: Game, seat: Seat, models: list[str]) -> list[Option]:
    yard = _yard(game, seat, models)
    return yard.choices(game, dict.fromkeys(models), 1, goods.available(game, seat, "resources")) if yard else []


class Rebuild(Question, tag="rebuild_ships"):
    """Each ship is a production of its own, so two fighters cost 2."""

    doing = "produce lost ships again or not"

    lost: list[str]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        choices, purse = _choices(game, seat, self.lost), goods.available(game, seat, "resources")
        options = [replace(each, most=self.lost.count(each.id.partition("/")[0])) for each in choices]
        text = (
            f"With **{null.name}** you may produce what you have just lost at your home space dock, paying for each "
            f"ship apart. You can spend {count(purse, 'resource')}."
        )
        exits = [production.NOTHING] * any(not each.why_not for each in options)
        return Prompt(text, options, "rebuild", 1, len(self.lost), exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [RebuildOne(seat, pick) for pick in picks if pick != production.NOTHING.id]


class RebuildOne(Step, tag="rebuild_ship"):
    """The ships before it may have used up the money."""

    seat: Seat
    pick: str

    def run(self, game: Game) -> Steps:
        model = self.pick.partition("/")[0]
        yard = _yard(game, self.seat, [model])
        if yard and any(not each.why_not for each in _choices(game, self.seat, [model])):
            return [production.AddExtras(self.seat, yard, [self.pick])]
        game.tell(f"{game.name(self.seat)} can no longer produce the {units.name(model)}.")
        return []


error = Rule("technologies", "error-error", name="ERROR ERROR")


def _exhausts(to: str) -> Callable[[Game, Use], str]:
    return lambda game, use: f"exhausts **{error.name}** to {to}."


def _sites(game: Game, use: Use) -> Prompt:
    options = structures.options(game, use.seat, ("pds",))
    return Prompt("Where does the PDS go?", options, "structure", nothing="You have nowhere to place a PDS.")


@error.action(f"{error.name}: place a PDS", "pds", exhausts=error.face, targets=_sites, says=_exhausts("place a PDS"))
def place_a_pds(game: Game, use: Use) -> Steps:
    return structures.build(game, use.seat, use.target)


def _damaged(game: Game, use: Use) -> list[Unit]:
    return [unit for unit in units.owned(game, use.seat) if unit.damaged]


@error.action(
    f"{error.name}: repair your units",
    "repair",
    exhausts=error.face,
    when=lambda game, use: bool(_damaged(game, use)),
    says=_exhausts("repair all their units"),
)
def repair(game: Game, use: Use) -> None:
    for unit in _damaged(game, use):
        unit.damaged = False


@error.action(
    f"{error.name}: swap an action card",
    "swap",
    exhausts=error.face,
    targets=targets.own_action_card,
    says=_exhausts("swap an action card"),
)
def swap_a_card(game: Game, use: Use) -> Steps:
    return [action_cards.Discard(use.seat, [use.target]), *action_cards.draw(use.seat, 1)]
