"""The Mentak Coalition."""

from collections import Counter

from rules import catalog
from rules.core import action_cards, adjacency, faction_notes, facts, goods, leaders, notes, production, units
from rules.core.effects import fighting, habits
from rules.core.effects.placing import Deploy
from rules.core.extortion import YieldNotes
from rules.core.goods import GainGoods
from rules.core.rolls import Roll
from rules.core.tactical import combat, hits
from rules.core.tactical.combat import BeginRound, Combat, EndCombat
from rules.core.tactical.hits import MAY_SUSTAIN, Hits
from rules.core.tactical.routes import PASSES_TO
from rules.core.tactical.volleys import Kind
from rules.core.trade.exchange import Transaction
from rules.core.units import SHIPS, Fate, Loss
from rules.engine import frames, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Permission, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Seat, SystemId, Unit
from rules.engine.steps import Step, Steps
from rules.engine.windows import PASS
from rules.engine.words import count

AMBUSHERS = 2
WORTH_PILLAGING = 3  # trade goods
TRADE_GOOD, COMMODITY = "good", "commodity"

ambush = Rule("abilities", "ambush")


def _ambushers(game: Game, use: Use) -> list[tuple[int, str]]:
    """The best two, each as its combat value and its model."""
    fight = fighting.engaged(game, use, Kind.SPACE_COMBAT)
    own = fight.own(game, use.seat) if fight and not fight.round else []
    light = (units.of(game, ship) for ship in own if ship.model in ("cruiser", "destroyer"))
    return sorted((stats.combat.hit, str(stats.model)) for stats in light if stats.combat)[:AMBUSHERS]


def _ambushes(game: Game, use: Use) -> Prompt:
    ships = [model for _, model in _ambushers(game, use)]
    options = [Option("all", f"{ambush.name} with {units.describe(ships)}", aliases=("yes", ambush.name))] * bool(ships)
    options += [Option("one", f"Roll for only {units.describe(ships[:1])}", aliases=("one",))] * bool(ships[1:])
    return Prompt("", options, "ambush", suggested=["all"])


def _could_set_off_the_van_hauge(game: Game, use: Use) -> bool:
    flagships = (ship for ship in fighting.foes(game, use) if ship.model == "flagship")
    return any(hooks.has(game, ship.owner, "units:van-hauge") for ship in flagships)


habits.risky(ambush, _could_set_off_the_van_hauge)


# A defender's comes after the attacker's abilities for the start of the combat, and before their own Assault Cannon.
@ambush.reaction(
    Timing.AFTER,
    Combat,
    ambush.name,
    when=lambda game, use: use.seat in fighting.of(game, use).attackers,
    targets=_ambushes,
    says=lambda game, use: "",
)
@ambush.reaction(
    Timing.WHEN,
    BeginRound,
    ambush.name,
    "defend",
    when=lambda game, use: use.seat in fighting.of(game, use).defenders,
    targets=_ambushes,
    says=lambda game, use: "",
)
def spring_the_trap(game: Game, use: Use) -> Steps:
    fight, seat, ships = fighting.of(game, use), use.seat, _ambushers(game, use)[: 1 if use.target == "one" else None]
    rolls = [
        Roll(seat, f"their {model}'s {ambush.name} ({hit} or more hits)", quiet=True).numbered(game)
        for hit, model in ships
    ]
    return [*rolls, CountAmbush(seat, fight.id, ships, [roll.id for roll in rolls])]


class CountAmbush(Step, tag="count_ambush"):
    """A card may change a die before the hits are counted."""

    seat: Seat
    combat: int
    ships: list[tuple[int, str]]
    rolls: list[int]

    def run(self, game: Game) -> Steps:
        fight, seat = Combat.of(game, self.combat), self.seat
        results = (Roll.of(game, id).result for id in self.rolls)
        rolled = [(model, hit, result) for (hit, model), result in zip(self.ships, results, strict=True)]
        number = sum(result >= hit for _, hit, result in rolled)
        shown = " · ".join(f"{model} on {hit}: {f'**{n}**' if n >= hit else n}" for model, hit, n in rolled)
        game.tell(f"🎲 {game.name(seat)}, {ambush.name}: {shown} → **{count(number, 'hit')}**")
        return hits.inflict(game, Hits(fight.opponents(seat)[0], seat, fight.kind, fight.system, None, number))


pillage = Rule("abilities", "pillage")
MAY_BE_PILLAGED: Permission[Seat] = Permission()


class Windfall(Record, tag="windfall"):
    """One chance for `raider` to pillage `seat`. A transaction gives one for each of its players."""

    seat: Seat
    raider: Seat

    def describe(self, game: Game) -> str:
        player = game.players[self.seat]
        commodities = count(player.commodities, "commodity", "commodities")
        return f"{game.name(self.seat)} has {count(player.goods, 'trade good')} and {commodities}."


def _windfalls(game: Game, raider: Seat | None, *seats: Seat) -> Steps:
    rich = [seat for seat in seats if seat != raider and game.players[seat].goods >= WORTH_PILLAGING]
    if raider is None or not rich or game.companion:
        return []
    near = adjacency.neighbours(game, raider)
    return [Windfall(seat, raider) for seat in rich if seat in near and MAY_BE_PILLAGED(game, seat)]


@pillage.on(Timing.AFTER, GainGoods)
def notice_a_gain(game: Game, source: Source, gain: GainGoods) -> Steps:
    return _windfalls(game, source.owner, gain.seat) if gain.amount else []


@pillage.on(Timing.AFTER, Transaction)
def notice_a_deal(game: Game, source: Source, transaction: Transaction) -> Steps:
    return _windfalls(game, source.owner, *transaction.deal.pair) if transaction.deal.tangible else []


def _loot(game: Game, use: Use) -> Prompt:
    windfall = Windfall.of(game, use.trigger)
    victim = game.players[windfall.seat]
    if windfall.raider != use.seat or victim.goods < WORTH_PILLAGING:
        return Prompt("", [])
    options = [Option(TRADE_GOOD, "Pillage a trade good", aliases=("tg", "trade good"))]
    options += [Option(COMMODITY, "Pillage a commodity", aliases=("commodity",))] * bool(victim.commodities)
    hostile = facts.is_opponent(game, use.seat, windfall.seat)
    return Prompt("", options, "pillage", suggested=[TRADE_GOOD if hostile else PASS.id])


@pillage.reaction(Timing.AFTER, Windfall, pillage.name, targets=_loot, says=lambda game, use: "")
def plunder(game: Game, use: Use) -> Steps:
    seat = Windfall.of(game, use.trigger).seat
    victim = game.players[seat]
    if use.target == COMMODITY and victim.commodities:
        victim.commodities, what = victim.commodities - 1, "commodity"
    elif victim.goods:
        victim.goods, what = victim.goods - 1, "trade good"
    else:
        return []
    game.players[use.seat].goods += 1
    game.recheck()
    has = count(game.players[use.seat].goods, "trade good")
    game.tell(f"{game.name(use.seat)} takes 1 {what} from {game.name(seat)} (**{pillage.name}**), and has {has}.")
    return []


protection = Rule("promissory-notes", "promise-of-protection")
protection.forbids(MAY_BE_PILLAGED, yours)
faction_notes.laid_as_an_action(protection)

suffi = Rule("leaders", "suffi-an")


def _pillaged(game: Game, use: Use) -> Seat | None:
    used = Use.of(game, use.trigger)
    victim = Windfall.of(game, used.trigger).seat if used.ability == f"{pillage.face}/react" else None
    return victim if victim is not None and facts.is_opponent(game, use.seat, victim) else None


@suffi.reaction(
    Timing.AFTER,
    Use,
    f"{suffi.name}: you and they each draw an action card",
    when=lambda game, use: _pillaged(game, use) is not None,
    exhausts=suffi.face,
)
def make_amends(game: Game, use: Use) -> Steps:
    both = (seat for seat in (use.seat, _pillaged(game, use)) if seat is not None)
    return [step for seat in both for step in action_cards.draw(seat, 1)]


Rule("technologies", "mirror-computing").gives_owner(goods.GOOD_WORTH, Layer.SET, 2)

salvage = Rule("technologies", "salvage-operations")


def _wrecks(loss: Loss, system: SystemId) -> list[str]:
    destroyed = loss.units if loss.fate is Fate.DESTROYED and not loss.cancelled else []
    return [unit.model for unit in destroyed if unit.model in SHIPS and unit.system == system]


@salvage.on(Timing.AFTER, EndCombat)
def strip_the_wrecks(game: Game, source: Source, end: EndCombat) -> Steps:
    fight, seat = Combat.of(game, end.combat), source.owner
    if fight.planet or not end.winners or seat is None or seat not in fight.seats:
        return []
    losses = frames.recorded(frames.innermost(game), Loss)
    wrecked = {model for loss in losses for model in _wrecks(loss, fight.system)}
    gain = GainGoods(seat, 1, salvage.name)
    if seat not in end.winners or not wrecked:
        return [gain]
    if not hooks.has(game, seat, commander.face):
        game.lasting.append(Lasting(too_late.face, seat, combat.FRAME))
    return [gain, production.by_card(seat, fight.system, salvage.name, models=[m for m in SHIPS if m in wrecked])]


def _holds_back(game: Game, source: Source, unit: Unit, model: str, among: list[Unit]) -> bool:
    seat = source.owner
    there = any(each.owner == seat and each.model == model for each in among)
    return there and seat is not None and facts.is_opponent(game, seat, unit.owner)


def faces_the_flagship(game: Game, source: Source, unit: Unit) -> bool:
    return units.is_ship(game, unit) and _holds_back(game, source, unit, "flagship", units.at(game, unit.system))


def faces_a_mech(game: Game, source: Source, unit: Unit) -> bool:
    landed = units.ground_forces(game, unit.planet) if unit.planet else []
    return unit in landed and _holds_back(game, source, unit, "mech", landed)


Rule("units", "fourth-moon").forbids(MAY_SUSTAIN, faces_the_flagship)
Rule("units", "moll-terminus").forbids(MAY_SUSTAIN, faces_a_mech)


commander = Rule(leaders.KIND, "sula-mentarion")
leaders.unlocks_when(commander, lambda game, seat: len(units.owned(game, seat, "cruiser")) >= 4)
too_late = Rule(CORE, "unlocked-by-salvage", name=commander.name)  # a cruiser salvaged from this very win is too late


def _has_won_in_space(game: Game, use: Use) -> bool:
    end = EndCombat.of(game, use.trigger)
    in_time = Lasting(too_late.face, use.seat, combat.FRAME) not in game.lasting
    return in_time and use.seat in end.winners and not Combat.of(game, end.combat).planet


def _losers(game: Game, use: Use) -> Prompt:
    beaten = Combat.of(game, EndCombat.of(game, use.trigger).combat).opponents(use.seat)
    options = [Option(str(seat), f"Demand a note from {game.label(seat)}") for seat in beaten if notes.hand(game, seat)]
    return Prompt(f"**{commander.name}** can make the loser give you a promissory note of their choice.", options)


@commander.reaction(Timing.AFTER, EndCombat, "Demand a promissory note", when=_has_won_in_space, targets=_losers)
def demand_a_note(game: Game, use: Use) -> Steps:
    return [YieldNotes(int(use.target), use.seat, 1, commander.name)]


ipswitch = Rule(leaders.KIND, "ipswitch-loose-cannon")
sleeper_cell = Rule(CORE, "sleeper-cell", name="Sleeper Cell")


def _fights_in_space(game: Game, use: Use) -> bool:
    fight = Combat.of(game, use.trigger)
    return not fight.planet and use.seat in fight.seats


# This window comes before Ambush, whose kills then count.
@ipswitch.reaction(
    Timing.WHEN, Combat, f"Purge {ipswitch.name}: copy the ships that they lose", when=_fights_in_space, purges=True
)
def wake_the_cell(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(sleeper_cell.face, use.seat, combat.FRAME, Combat.of(game, use.trigger).system))


@sleeper_cell.on(Timing.AFTER, Loss)
def copy_the_wrecks(game: Game, source: Source, loss: Loss) -> Steps:
    seat = source.owner
    if seat is None or not loss.units or not facts.is_opponent(game, seat, loss.units[0].owner):
        return []
    return [
        Deploy(seat, model, number, sleeper_cell.name, systems=[source.target])
        for model, number in Counter(_wrecks(loss, source.target)).items()
        if units.has_technology_for(game, seat, units.stats(game, seat, model))
    ]


# The Corsair is the back of this card, so its text works through it.
grace, corsair = Rule("breakthroughs", "the-tables-grace"), Rule("units", "corsair")
units.COVERS["cruiser-ii"] = (grace.face, catalog.units["corsair"])


@grace.modifies(PASSES_TO, Layer.ADD)
def slip_through_to_a_fleet(game: Game, source: Source, ship: Unit) -> tuple[SystemId, ...] | None:
    if ship.owner != source.owner or ship.model != "cruiser" or units.of(game, ship).face != corsair.face:
        return None
    large = (unit for unit in game.units.values() if unit.model != "fighter" and units.is_ship(game, unit))
    return tuple(dict.fromkeys(unit.system for unit in large if facts.is_opponent(game, ship.owner, unit.owner)))
