"""The Mahact's leaders."""

from rules.core import adjacency, facts, galaxy, leaders, notes, strategy, tokens, units
from rules.core.effects import commands, losing, shifting
from rules.core.tactical import combat_rounds, joint, retreat
from rules.core.tactical.action import MAY_REACTIVATE, Deactivate
from rules.core.tactical.joint import Activation
from rules.core.tactical.routes import Terrain
from rules.core.turns import CutShort
from rules.engine.abilities import Use
from rules.engine.frames import Abandon, Enter
from rules.engine.hooks import CORE, Layer, Source, sources
from rules.engine.prompts import Option, Prompt
from rules.engine.records import TRIGGERS, Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Seat, System, SystemId
from rules.engine.steps import Question, Step, Steps

BENEDICTION = "benediction"  # the frame

agent = Rule(leaders.KIND, "jae-mir-kan")


def _can_borrow_a_token(game: Game, use: Use) -> bool:
    action = strategy.under_way(game)
    return action is not None and action.seat != use.seat and bool(tokens.on_board(game, action.seat))


@agent.action(
    f"Follow with {agent.name}: use a token of theirs",
    menu=strategy.FARES,
    aside=True,
    when=_can_borrow_a_token,
    exhausts=agent.face,
)
def pay_with_their_token(game: Game, use: Use) -> Steps:
    action = strategy.under_way(game)
    assert action
    action.paid_with[use.seat] = action.seat
    return [LiftToken(use.seat, action.seat)]


class LiftToken(Question, tag="jae_mir_kan_lift"):
    doing = "take a command token off the board"
    needed = True

    owner: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = [galaxy.option(game, system) for system in tokens.on_board(game, self.owner)]
        text = f"From which system do you take the token of {game.name(self.owner)}?"
        return Prompt(text, options, "target", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        commands.lift(game, self.owner, game.systems[picks[0]], agent.name)
        return []


commander = Rule(leaders.KIND, "il-na-viroset")
leaders.unlocks_when(commander, lambda game, seat: len(tokens.foreign(game, seat)) >= 2)
commander.gives_owner(MAY_REACTIVATE, Layer.SET, True)


@commander.on(Timing.BEFORE, Activation)
def return_both_tokens(game: Game, source: Source, activation: Activation) -> Steps:
    """The turn ends before anything can answer the activation, so the record is cancelled."""
    seat, system = activation.seat, game.systems[activation.system]
    if seat != source.owner or activation.free or seat not in system.tokens:
        return []
    activation.cancelled = game.acted = True
    game.players[seat].tactic -= 1
    system.tokens.remove(seat)
    game.tell(
        f"📍 {activation.describe(game)} With **{commander.name}**, both command tokens return to their "
        "reinforcements, and their turn ends."
    )
    return [*_return_notes(game, activation), CutShort(), Abandon(joint.FRAME)]


def _return_notes(game: Game, activation: Activation) -> Steps:
    """A promissory note that this activation sends home still goes."""
    every = TRIGGERS[Activation, Timing.AFTER]
    returns = {face: hook for face, hook in every.items() if face.startswith(f"{notes.KIND}:")}
    held = [each for each in sources(game, returns) if each.owner == activation.seat]
    return [step for each in held for step in returns[each.face](game, each, activation) or ()]


hero = Rule(leaders.KIND, "airo-shir-aur")
cornered = Rule(CORE, BENEDICTION, name="Benediction")
cornered.forbids(retreat.MAY_RETREAT, lambda game, source, seat: True)


def _fleet_owner(game: Game, system: SystemId) -> Seat | None:
    return next(iter(units.owners(units.ships(game, system))), None)


def _clashes(game: Game, use: Use) -> Prompt:
    """Adjacency is as the hero's player has it, and anomalies are as the ships' owner finds them."""
    links, options, terrains = adjacency.links(game, use.seat, moving=True), [], dict[Seat, Terrain]()
    fleets = {unit.system: unit.owner for unit in game.units.values() if units.is_ship(game, unit)}

    def named(system: System) -> str:
        return system.hex.label if system.hex else galaxy.name(game, system)

    for origin, owner in fleets.items():
        for there in (id for id in links[origin] if id in fleets and facts.is_opponent(game, owner, fleets[id])):
            terrain = terrains[owner] = terrains.get(owner) or Terrain(game, owner)
            way = f"{named(game.systems[origin])} to {named(game.systems[there])}"
            detail, why_not = (
                f"{game.label(owner)} attacks {game.label(fleets[there])}",
                shifting.barrier(terrain, there),
            )
            options.append(Option(f"{origin} {there}", way, detail, group=game.label(owner), why_not=why_not))
    nothing = "No fleet can be moved into a different player's."
    return Prompt("Which fleet moves, and into which other?", options, "target", confirm=True, nothing=nothing)


@hero.action(
    f"{hero.name}: send one fleet into another",
    when=lambda game, use: not game.companion,
    targets=_clashes,
    purges=True,
)
def give_benediction(game: Game, use: Use) -> Steps:
    origin, there = use.target.split()
    if (attacker := _fleet_owner(game, origin)) is None or there not in game.systems:
        return []
    owners = facts.side(game, attacker)
    game.active_system = there
    game.lasting.append(Lasting(cornered.face, use.seat, BENEDICTION))
    moves = (shifting.Shift(owner, origin, there, whole=True, forced=owner != use.seat) for owner in owners)
    return [Enter(BENEDICTION, [*moves, *losing.keep_to_limits(game, owners), Clash(attacker, there)]), Deactivate()]


class Clash(Step, tag="benediction_combat"):
    attacker: Seat
    system: SystemId

    def run(self, game: Game) -> Steps:
        present = units.owners(units.ships(game, self.system))
        foe = next((owner for owner in present if facts.is_opponent(game, self.attacker, owner)), None)
        if foe is None or set(facts.side(game, self.attacker)).isdisjoint(present):
            return []
        galaxy.enter(game.systems[self.system])
        return [combat_rounds.fight(game, self.attacker, foe, self.system)]
