"""The Cabal's agent, commander and hero."""

from rules.core import adjacency, capture, facts, goods, leaders, limits, unit_options, units
from rules.core.capture import Capture
from rules.core.effects import everyone
from rules.core.goods import Replenish
from rules.core.production import EXTRAS, Extra, Order
from rules.core.rolls import Roll
from rules.core.units import CARGO, Fate, Loss
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, Unit
from rules.engine.steps import Step, Steps
from rules.engine.windows import PASS
from rules.factions.cabal.rifts import rifts, torn

HIGHEST_CAPTURED = 3
NOTHING = "nothing"

agent = Rule(leaders.KIND, "the-stillness-of-stars")


def _tribute(game: Game, use: Use) -> Prompt:
    other = Replenish.of(game, use.trigger).seat
    if not facts.is_opponent(game, use.seat, other):
        return Prompt("", [])
    value, lineup = goods.COMMODITY_VALUE(game, other), units.lineup(game.players[other].faction, game.sets)
    cards = (units.stats(game, other, model) for model in capture.MODELS if model in lineup)
    costs = {card.model: card.cost for card in cards if card.cost and units.has_technology_for(game, other, card)}
    options = [
        Option(
            model,
            f"Capture {units.describe([model])}",
            aliases=unit_options.aliases(model),
            why_not=f"it costs {cost}, over their commodity value of {value}."
            if cost > value
            else capture.why_not(game, use.seat, other, model),
        )
        for model, cost in sorted(costs.items(), key=lambda each: -each[1])
    ]
    best = [option.id for option in options if not option.why_not][:1]
    if not best and game.players[other].commodities:
        options.append(Option(NOTHING, "Convert them and capture nothing"))
    text = f"Exhaust **{agent.name}** to turn their commodities into trade goods, and capture 1 unit of theirs?"
    return Prompt(text, options, suggested=best or [PASS.id])


@agent.reaction(Timing.AFTER, Replenish, agent.name, targets=_tribute, exhausts=agent.face)
def take_tribute(game: Game, use: Use) -> Steps:
    other = Replenish.of(game, use.trigger).seat
    player = game.players[other]
    if player.commodities:  # converted, and so not gained
        player.goods, player.commodities = player.goods + player.commodities, 0
        game.recheck()
        game.tell(f"{game.name(other)} turns their commodities into trade goods, and has {player.goods}.")
    return [] if use.target == NOTHING else [Capture(use.seat, agent.name, reserves=[(other, use.target)])]


commander = Rule(leaders.KIND, "that-which-molds-flesh")


def holds_three_rifts(game: Game, seat: Seat) -> bool:
    return len(rifts(game) & {unit.system for unit in units.owned(game, seat)}) >= 3


leaders.unlocks_when(commander, holds_three_rifts)


@commander.modifies(EXTRAS, Layer.ADD)
def two_outside_the_limit(game: Game, source: Source, order: Order) -> tuple[Extra, ...] | None:
    applies = order.seat == source.owner and not order.granted
    return (Extra(commander.name, ("fighter", "infantry"), 2),) if applies else None


hero = Rule(leaders.KIND, "it-feeds-on-carrion")
ANCHOR = "Dimensional Anchor"


def _prey(game: Game, seat: Seat) -> list[Unit]:
    """Neutral ships roll too, and those of a player who blockades a dock do not."""
    links, safe = adjacency.links(game, seat), capture.blockaders(game, seat)
    near = {id for system in torn(game) for id in (system, *links[system])}
    ships = (u for u in game.units.values() if u.system in near and u.model != "fighter" and units.is_ship(game, u))
    return [ship for ship in ships if facts.is_opponent(game, seat, ship.owner) and ship.owner not in safe]


@hero.action(
    f"{hero.name}: {ANCHOR}",
    when=lambda game, use: not game.companion,
    barred=lambda game, use: None if _prey(game, use.seat) else "No ship that you could capture is near a tear.",
    purges=True,
    says=lambda game, use: f"purges **{hero.name}** to use **{ANCHOR}**.",
)
def drop_anchor(game: Game, use: Use) -> Steps:
    rolls = {
        ship.id: Roll(ship.owner, f"their {units.name(ship.model)} (1–{HIGHEST_CAPTURED} is captured)", quiet=True)
        for ship in _prey(game, use.seat)
    }
    return [*rolls.values(), Haul(use.seat, {id: roll.numbered(game).id for id, roll in rolls.items()})]


class Haul(Step, tag="haul_in_ships"):
    seat: Seat
    rolls: dict[int, int]  # by ship

    def run(self, game: Game) -> Steps:
        results = {id: Roll.of(game, roll).result for id, roll in self.rolls.items() if id in game.units}
        caught = [game.units[id] for id, result in results.items() if result <= HIGHEST_CAPTURED]
        lines: dict[str, list[str]] = {}
        for ship, result in ((game.units[id], result) for id, result in results.items()):
            face = f"**{result}**" if ship in caught else str(result)
            where = f"{game.name(ship.owner)} {unit_options.where(game, ship)}"
            lines.setdefault(where, []).append(f"{units.name(ship.model)} {face}")
        for where, faces in lines.items():
            game.tell(f"🎲 {where}: {' · '.join(faces)}")
        if not caught:
            game.tell("Every ship escapes.")
            return []
        victims = [seat for seat in game.clockwise(self.seat) if seat in units.owners(caught)]
        return [
            *units.losses(caught, Fate.REMOVED, ANCHOR),
            Capture(self.seat, ANCHOR, caught),
            *everyone.each(victims, lambda seat: [limits.EnforceEverywhere(seat)], "remove what has no room"),
            HaulCargo(self.seat, game.ids),
        ]


class HaulCargo(Step, tag="haul_in_cargo"):
    """What has been removed since the ships were taken is captured too."""

    seat: Seat
    since: int

    def run(self, game: Game) -> Steps:
        later = frames.recorded_since(game, self.since, Loss)
        losses = (each for each in later if each.cause != ANCHOR)
        cargo = [unit for each in losses if each.fate is Fate.REMOVED for unit in each.units if unit.model in CARGO]
        return [Capture(self.seat, ANCHOR, cargo)] if cargo else []
