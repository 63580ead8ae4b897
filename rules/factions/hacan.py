"""The Emirates of Hacan."""

from dataclasses import replace

from rules.core import (
    action_cards,
    faction_notes,
    facts,
    goods,
    leaders,
    planets,
    production,
    strategy,
    tokens,
    turns,
    units,
)
from rules.core.agenda.motion import VOTES_A_GOOD
from rules.core.control import GainControl
from rules.core.effects import commands, losing, placing, relocating, swapping, targets, wealth
from rules.core.goods import GOODS, GainGoods, Payment, Replenish
from rules.core.phases import EndPhase
from rules.core.production import Production
from rules.core.rolls import Roll
from rules.core.tactical import combat, rerolls
from rules.core.tactical.rerolls import Die, Nudge
from rules.core.tactical.routes import RIFT, Terrain
from rules.core.tactical.transit import HIGHEST_LOST
from rules.core.tactical.volleys import Kind, Volley
from rules.core.tokens import SpendStrategy
from rules.core.trade.exchange import Transaction
from rules.core.trade.terms import ALSO_TRADED, PLANETS_ANY_TIME, TRADABLE_PLANETS, Deal
from rules.core.trade.timing import IN_REACH, Pair
from rules.core.units import Fate, Stock
from rules.engine import cards, frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Phase, Picks, Planet, PlanetId, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count

SWAP_PRICE = 3  # trade goods
BULK_ORDER = 3  # ships
NO_TOKEN = "Your strategy pool is empty."

masters = Rule("abilities", "masters-of-trade")


@masters.modifies(strategy.FOLLOWS_FREE, Layer.SET)
def follow_trade_for_free(game: Game, source: Source, asked: tuple[Seat, str]) -> bool | None:
    return True if asked[0] == source.owner and cards.id_of(asked[1]) == "trade" else None


def reach_everyone(game: Game, source: Source, pair: Pair) -> bool | None:
    return True if source.owner in pair else None


Rule("abilities", "guild-ships").modifies(IN_REACH, Layer.SET)(reach_everyone)
convoys = Rule("promissory-notes", "trade-convoys")
convoys.modifies(IN_REACH, Layer.SET)(reach_everyone)
faction_notes.laid_as_an_action(convoys)

arbiters = Rule("abilities", "arbiters")


@arbiters.modifies(ALSO_TRADED, Layer.ADD)
def trade_action_cards(game: Game, source: Source, deal: Deal) -> tuple[str, ...] | None:
    return (action_cards.KIND,) if source.owner in deal.pair else None


biomes = Rule("technologies", "production-biomes")


def _beneficiaries(game: Game, use: Use) -> Prompt:
    text = "You gain 4 trade goods for a strategy token. Who gains 2?"
    return targets.player(game, text, targets.opponents(game, use.seat), "There is no other player.")


@biomes.action(
    biomes.name,
    when=lambda game, use: not game.companion,
    barred=lambda game, use: None if tokens.has_strategy(game, use.seat) else NO_TOKEN,
    targets=_beneficiaries,
    exhausts=biomes.face,
    says=lambda game, use: f"exhausts **{biomes.name}** and spends a strategy token.",
)
def harvest(game: Game, use: Use) -> Steps:
    return [SpendStrategy(use.seat), GainGoods(use.seat, 4, biomes.name), GainGoods(int(use.target), 2, biomes.name)]


datahub = Rule("technologies", "quantum-datahub-node")


def _can_buy_a_card(game: Game, use: Use) -> bool:
    if game.companion or EndPhase.of(game, use.trigger).phase is not Phase.STRATEGY:
        return False
    return tokens.has_strategy(game, use.seat) and game.players[use.seat].goods >= SWAP_PRICE


def _swaps(game: Game, use: Use) -> Prompt:
    text = (
        f"**{datahub.name}** can swap a strategy card, for a strategy token and {SWAP_PRICE} trade goods to its holder."
    )
    return Prompt(text, swapping.options(game, use.seat, targets.opponents(game, use.seat)))


@datahub.reaction(
    Timing.WHEN,
    EndPhase,
    "Swap strategy cards",
    when=_can_buy_a_card,
    targets=_swaps,
    says=lambda game, use: f"spends a strategy token on **{datahub.name}**.",
)
def buy_a_card(game: Game, use: Use) -> Steps:
    if (other := swapping.swap(game, use.seat, use.target)) is None:
        return []
    paid = min(SWAP_PRICE, game.players[use.seat].goods)
    game.players[use.seat].goods -= paid
    return [SpendStrategy(use.seat), GainGoods(other, paid, f"from {game.name(use.seat)}", supply=False)]


wrath = Rule("units", "wrath-of-kenara")


def _near_misses(game: Game, use: Use) -> list[Die]:
    """Those that the player could pay to turn into hits."""
    volley = Volley.of(game, use.trigger)
    if volley.seat != use.seat or volley.kind not in (Kind.SPACE_COMBAT, Kind.BARRAGE):
        return []
    if not any(ship.system == volley.system for ship in units.owned(game, use.seat, "flagship")):
        return []
    return [die for die in rerolls.misses(volley) if rerolls.margin(volley, die) == -1][: goods.purse(game, use.seat)]


def _bribes(game: Game, use: Use) -> Prompt:
    most = len(_near_misses(game, use))
    options = [Option(str(n), f"Spend {count(n, 'trade good')}", aliases=(str(n),)) for n in range(1, most + 1)]
    text = f"With the **{wrath.name}**, each trade good turns a die that missed by 1 into a hit."
    return Prompt(text, options, suggested=[str(most)])


@wrath.reaction(Timing.AFTER, Volley, wrath.name, targets=_bribes, says=lambda game, use: "")
def buy_hits(game: Game, use: Use) -> Steps:
    bought = _near_misses(game, use)[: int(use.target)]
    payment = Payment(use.seat, [GOODS] * len(bought), "better dice")
    return [payment, Nudge(use.trigger, bought, wrath.name)] if bought else []


pride = Rule("units", "pride-of-kenara")


def _havens(game: Game, seat: Seat, leaving: list[PlanetId]) -> list[Planet]:
    return [planet for planet in facts.planets_for_units(game, seat) if planet.id not in leaving]


@pride.modifies(TRADABLE_PLANETS, Layer.ADD)
@pride.modifies(PLANETS_ANY_TIME, Layer.ADD)
def put_up_for_sale(game: Game, source: Source, seat: Seat) -> tuple[PlanetId, ...] | None:
    if seat != source.owner or combat.current(game):
        return None
    held = dict.fromkeys(mech.planet for mech in units.owned(game, seat, "mech"))
    return tuple(id for id in held if id and game.planets[id].controller == seat and _havens(game, seat, [id])) or None


@pride.on(Timing.BEFORE, GainControl)
def move_out(game: Game, source: Source, gain: GainControl) -> Steps:
    sides = (side for each in frames.recorded(frames.innermost(game), Transaction) for side in each.deal.sides)
    return [
        MoveOut(giver, gain.planet, side.planets)
        for giver, receiver, side in sides
        if (giver, receiver) == (source.owner, gain.seat) and gain.planet in side.planets
    ]


class MoveOut(Question, tag="pride_of_kenara"):
    """Units with nowhere to go, and structures for which there is no room, are removed."""

    doing = "move units off a planet that they have traded"
    needed = True

    planet: PlanetId
    traded: list[PlanetId]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        going = units.on(game, self.planet, seat)
        options = [planets.option(game, each) for each in _havens(game, seat, self.traded) if going]
        text = f"**{pride.name}**: to which planet do you move {units.describe(going)}?"
        return Prompt(text, options, "planet", suggested=[each.id for each in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        terrain = Terrain(game, seat)
        rolls = {
            unit.id: Roll(seat, f"1 {units.name(unit.model)} leaving a gravity rift").numbered(game)
            for unit in units.on(game, self.planet, seat)
            if terrain.hinders(unit.system, RIFT)
        }
        return [*rolls.values(), Resettle(seat, self.planet, picks[0], {id: roll.id for id, roll in rolls.items()})]

    def lapse(self, game: Game, why: str) -> Steps:
        return losing.destroy(game, units.on(game, self.planet, self.seat), pride.name, fate=Fate.REMOVED)


class Resettle(Step, tag="resettle_units"):
    """A card may change a rift's die before the units move."""

    seat: Seat
    planet: PlanetId
    haven: PlanetId
    rolls: dict[int, int]  # by unit

    def run(self, game: Game) -> Steps:
        haven, going, lost = game.planets.get(self.haven), units.on(game, self.planet, self.seat), []
        if haven is None:
            return []
        for unit in going:
            falls = unit.id in self.rolls and Roll.of(game, self.rolls[unit.id]).result <= HIGHEST_LOST
            if falls or placing.no_room(game, self.seat, unit.model, haven):
                lost.append(unit)
            elif haven.system:
                unit.system, unit.planet = haven.system, haven.id
        relocating.to_planet(game, [unit for unit in going if unit not in lost], haven, pride.name)
        return losing.destroy(game, lost, pride.name, fate=Fate.REMOVED)


carth = Rule("leaders", "carth-of-golden-sands")


def _customers(game: Game, use: Use) -> Prompt:
    full = None if goods.commodity_room(game, use.seat, 1) else "your commodities are full."
    others = player_options(game, targets.opponents(game, use.seat))
    options = [
        Option(str(use.seat), "Gain 2 commodities", aliases=("me", "myself"), why_not=full),
        *(replace(each, label=f"Replenish {each.label}", aliases=(each.label, *each.aliases)) for each in others),
    ]
    return Prompt(f"Who gets commodities from **{carth.name}**?", options, "player", confirm=True)


@carth.action(
    f"{carth.name}: commodities",
    anytime=True,
    when=lambda game, use: not game.companion and game.phase is Phase.ACTION,
    barred=turns.mid_ability,
    targets=_customers,
    exhausts=carth.face,
)
def supply_commodities(game: Game, use: Use) -> Steps:
    if int(use.target) != use.seat:
        return [Replenish(int(use.target))]
    return wealth.gain_commodities(game, use.seat, 2, carth.name)


gila = Rule("leaders", "gila-the-silvertongue")
leaders.unlocks_when(gila, lambda game, seat: game.players[seat].goods >= 10)
gila.gives_owner(VOTES_A_GOOD, Layer.SET, 2)


harrugh = Rule("leaders", "harrugh-gefhara")
securities = Rule(CORE, "galactic-securities-net", name=harrugh.name)


@harrugh.action(f"{harrugh.name}: produce for free", menu=production.MENU, aside=True, purges=True)
def underwrite(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(securities.face, use.seat, production.MENU))


@securities.modifies(production.COST, Layer.OVERRIDE)
def cost_nothing(game: Game, source: Source, stock: Stock) -> int | None:
    return 0 if stock.seat == source.owner else None


factories = Rule("breakthroughs", "auto-factories")


@factories.on(Timing.AFTER, Production)
def enlarge_the_fleet(game: Game, source: Source, built: Production) -> None:
    made = (game.units[id].model for id in built.made if id in game.units)
    if built.seat == source.owner and sum(model in units.SHIPS and model != "fighter" for model in made) >= BULK_ORDER:
        commands.add_to_pool(game, built.seat, "fleet", 1, factories.name)
