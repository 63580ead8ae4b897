"""Supercharge, the Visz el Vir and the Eidolon in its three forms."""

from dataclasses import replace

from rules import catalog
from rules.core import turns, unit_options, units
from rules.core.effects import fighting, habits
from rules.core.refits import CombatRefit
from rules.core.tactical import combat
from rules.core.tactical.combat import BeginRound, Combat
from rules.core.tactical.volleys import DICE_EACH, ROLL_BONUS, SIDELINED, Roller
from rules.core.units import WITHHELD, Fate, Loss, Stock
from rules.engine import frames, hooks, runner
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Unit
from rules.engine.steps import Steps
from rules.factions.naaz_rokha.abilities import MECH

supercharge = Rule("technologies", "supercharge")
charged = Rule(hooks.CORE, "supercharged", name=supercharge.name)


@supercharge.reaction(
    Timing.AFTER,
    BeginRound,
    "Supercharge: +1 this round",
    when=lambda game, use: bool(fighting.of(game, use).own(game, use.seat)),
    exhausts=supercharge.face,
)
def charge(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(charged.face, use.seat, combat.ROUND))


@charged.modifies(ROLL_BONUS, Layer.ADD)
def one_better(game: Game, source: Source, roller: Roller) -> int | None:
    return 1 if roller.seat == source.owner and roller.kind.is_combat else None


visz_el_vir = Rule("units", "visz-el-vir")


@visz_el_vir.modifies(DICE_EACH, Layer.ADD)
def another_die_for_each_mech(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or roller.model != MECH or not roller.kind.is_combat:
        return None
    return 1 if any(ship.system == roller.system for ship in units.owned(game, roller.seat, "flagship")) else None


eidolon = Rule("units", "eidolon")
z_grav = CombatRefit(Rule("units", "z-grav-eidolon"), lambda card: catalog.units["z-grav-eidolon"])


@eidolon.on(Timing.WHEN, Combat)
def take_flight(game: Game, source: Source, fight: Combat) -> None:
    if source.owner is None or fight.planet or source.owner not in fight.seats:
        return
    if afloat := [u for u in units.at(game, fight.system, source.owner) if u.model == MECH and not u.planet]:
        z_grav.begin(game, source.owner, afloat)
        game.tell(f"{game.name(source.owner)} turns {units.describe(afloat)} to the **Z-Grav Eidolon** side.")


synergy = Rule("breakthroughs", "absolute-synergy")
habits.costly(synergy)
maximum = Rule("units", "eidolon-maximum")
MAXIMUM = catalog.units["eidolon-maximum"]
units.REFITS[maximum.face] = lambda game, unit, card: MAXIMUM


def _candidates(game: Game, use: Use) -> list[Unit]:
    """The mechs that could be the one to stay. As a combat starts, it must be one that takes part."""
    mechs = units.owned(game, use.seat, MECH)
    if len(mechs) != MAXIMUM.pieces or len({mech.system for mech in mechs}) > 1:
        return []
    if not use.trigger:
        return [] if frames.find(game, combat.FRAME) else mechs
    fight = Combat.of(game, use.trigger)
    there = [mech for mech in mechs if mech.system == fight.system and fight.planet in (None, mech.planet)]
    return there if use.seat in fight.seats else []


def _who_stays(game: Game, use: Use) -> Prompt:
    options = unit_options.options(game, units.grouped(_candidates(game, use)), placed=True)
    text = f"**{synergy.name}**: return 3 mechs, and which becomes the {maximum.name}?"
    return Prompt(text, [replace(option, most=1) for option in options], "mech")


def _may_combine(game: Game, use: Use) -> bool:
    return bool(_candidates(game, use))


COMBINE = "Combine 4 mechs into the Eidolon Maximum"


@synergy.action(COMBINE, menu=turns.END_OF_TURN, anytime=True, when=_may_combine, targets=_who_stays)
@synergy.reaction(Timing.BEFORE, Combat, COMBINE, when=_may_combine, targets=_who_stays)
def combine(game: Game, use: Use) -> Steps:
    mechs = units.owned(game, use.seat, MECH)
    kept = units.grouped(mechs)[use.target][0]
    kept.refit, game.players[use.seat].unit_cards[MECH] = maximum.face, MAXIMUM.id
    game.tell(
        f"{game.name(use.seat)} returns 3 mechs, and has the **{maximum.name}** {unit_options.where(game, kept)}."
    )
    return [Loss([mech for mech in mechs if mech is not kept], Fate.REMOVED, synergy.name)]


@synergy.modifies(WITHHELD, Layer.ADD)
def no_other_mech(game: Game, source: Source, stock: Stock) -> int | None:
    """It hangs on the breakthrough, so that it holds even while the unit's text is blank."""
    combined = stock == (source.owner, MECH) and game.players[stock.seat].unit_cards.get(MECH) == MAXIMUM.id
    return MAXIMUM.pieces - 1 if combined else None


@maximum.modifies(SIDELINED, Layer.ADD)
def immune_to_unit_abilities(game: Game, source: Source, roller: Roller) -> tuple[str, ...] | None:
    return (MECH,) if roller.seat == source.owner and not roller.kind.is_combat else None


@maximum.on(Timing.WHEN, BeginRound)
def repair_itself(game: Game, source: Source, begun: BeginRound) -> None:
    for unit in Combat.of(game, begun.combat).own(game, source.owner) if source.owner is not None else ():
        if unit.refit == maximum.face and unit.damaged:
            unit.damaged = False
            game.tell(f"The **{maximum.name}** is repaired.")


def _turn_the_card_back(game: Game) -> None:
    """However the unit left the board, by an edit too. One that another card refitted for a while is restored."""
    for seat in [seat for seat, player in game.players.items() if player.unit_cards.get(MECH) == MAXIMUM.id]:
        mechs = units.owned(game, seat, MECH)
        if not mechs:
            del game.players[seat].unit_cards[MECH]
            game.tell(f"The {maximum.name} is gone, so {game.name(seat)} turns **{synergy.name}** face up again.")
        elif len(mechs) == 1:
            mechs[0].refit = mechs[0].refit or maximum.face


runner.CHECKS.append(_turn_the_card_back)
