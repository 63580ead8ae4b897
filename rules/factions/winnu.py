"""The Winnu."""

from dataclasses import replace

from rules.core import (
    faction_notes,
    facts,
    galaxy,
    goods,
    leaders,
    notes,
    planets,
    production,
    strategy,
    structures,
    turns,
    unit_options,
    units,
    wormholes,
)
from rules.core.control import GainControl
from rules.core.effects import placing, swapping, targets
from rules.core.effects.borrowing import why_not_secondary
from rules.core.phases import EndPhase
from rules.core.production import Production
from rules.core.strategy import STRATEGIES, Resolved, Secondaries, StrategicAction
from rules.core.tactical import combat, joint
from rules.core.tactical.action import BECKONING, EndTacticalAction
from rules.core.tactical.combat import Combat
from rules.core.tactical.invasion import TOLL
from rules.core.tactical.routes import BOOSTS, Boost
from rules.core.tactical.transit import Move
from rules.core.tactical.volleys import DICE_EACH, ROLL_BONUS, Kind, Roller
from rules.engine import cards, frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import DECLINE, Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Phase, Picks, PlanetId, Seat, System, SystemId, Zone
from rules.engine.steps import Question, Steps
from rules.engine.words import blockquote, listed

SUPPORT = "promissory-notes:support-for-the-throne"
REBATE = 2  # resources

Rule("factions", "winnu")  # set-up offers the choice of technology
Rule("abilities", "blood-ties").gives_owner(TOLL, Layer.SET, 0)


def _gained(game: Game, source: Source, end: EndTacticalAction) -> list[PlanetId]:
    """The planets that the card's owner took in their action, and still controls."""
    gains = frames.recorded(frames.innermost(game), GainControl)
    own = dict.fromkeys(gain.planet for gain in gains if gain.seat == end.seat == source.owner and not gain.cancelled)
    return [id for id in own if id in game.planets and game.planets[id].controller == end.seat]


class Reclaim(Question, tag="reclaim"):
    """A player may place up to `most` structures on a planet, each of a different kind."""

    doing = "place structures"
    needed = True

    planet: PlanetId
    most: int
    reason: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        every = structures.options(game, seat)
        here = [each for each in every if each.id.partition("/")[2] == self.planet]
        options = [
            replace(each, aliases=(*each.aliases, *unit_options.aliases(each.id.partition("/")[0]))) for each in here
        ]
        legal = [each for each in options if not each.why_not]
        spare = [each.id for each in legal if units.reinforcements(game, seat, each.id.partition("/")[0])]
        text = f"**{self.reason}**: which {'structures' if self.most > 1 else 'structure'} do you place?"
        return Prompt(
            text, options, "structure", 1, self.most, spare[: self.most] or [DECLINE.id], [DECLINE] * bool(legal)
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [step for pick in picks if pick != DECLINE.id for step in structures.build(game, seat, pick)]


reclamation = Rule("abilities", "reclamation")


@reclamation.on(Timing.AFTER, EndTacticalAction)
def fortify_mecatol(game: Game, source: Source, end: EndTacticalAction) -> Steps:
    return [Reclaim(end.seat, id, 2, reclamation.name) for id in _gained(game, source, end) if id == game.mecatol]


reclaimer = Rule("units", "reclaimer")


@reclaimer.on(Timing.AFTER, EndTacticalAction)
def fortify_new_planets(game: Game, source: Source, end: EndTacticalAction) -> Steps:
    there = ((id, unit) for id in _gained(game, source, end) for unit in units.on(game, id, end.seat))
    return [Reclaim(end.seat, id, 1, reclaimer.name) for id, unit in there if unit.model == "mech"]


corian = Rule("units", "salai-sai-corian")


@corian.modifies(DICE_EACH, Layer.ADD)
def a_die_for_each_ship(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or roller.model != "flagship" or roller.kind is not Kind.SPACE_COMBAT:
        return None
    fight, printed = combat.current(game), units.stats(game, roller.seat, "flagship").combat
    foes = fight.opponents(roller.seat) if fight else []
    ships = sum(ship.model != "fighter" for foe in foes for ship in units.ships(game, roller.system, foe))
    return ships - (printed.dice if printed else 0)  # a flagship that has copied this text has dice of its own


first_acquiescence = Rule(notes.KIND, "acquiescence")


def _swaps(game: Game, use: Use) -> Prompt:
    lender = faction_notes.lender(game, first_acquiescence)
    return faction_notes.offer(first_acquiescence, swapping.options(game, use.seat, [lender]))


def _picks_are_over(game: Game, use: Use) -> bool:
    return EndPhase.of(game, use.trigger).phase is Phase.STRATEGY


@faction_notes.reaction(first_acquiescence, Timing.WHEN, EndPhase, _picks_are_over, _swaps)
def swap_cards(game: Game, use: Use) -> None:
    swapping.swap(game, use.seat, use.target)
    faction_notes.give_back(game, first_acquiescence)


def _lets_them_follow(note: Rule) -> None:
    def costs_a_token(game: Game, use: Use) -> bool:
        action = StrategicAction.of(game, use.trigger)
        return action.seat == faction_notes.lender(game, note) and STRATEGIES[action.card].costs_token

    @faction_notes.reaction(note, Timing.WHEN, StrategicAction, costs_a_token)
    def acquiesce(game: Game, use: Use) -> None:
        game.lasting.append(Lasting(note.face, use.seat, turns.FRAME, StrategicAction.of(game, use.trigger).card))
        faction_notes.give_back(game, note)

    @note.modifies(strategy.FOLLOWS_FREE, Layer.SET)
    def follow_for_free(game: Game, source: Source, asked: tuple[Seat, str]) -> bool | None:
        return True if asked == (source.owner, source.target) else None


for _id in ("acquiescence-codex1", "acquiescence-te"):
    _lets_them_follow(Rule(notes.KIND, _id))

policy = Rule("technologies", "hegemonic-trade-policy")
revalued = Rule(CORE, "hegemonic-swap", name=policy.name)
planets.SWAPS.add(revalued.face)


def _uneven_planets(game: Game, use: Use) -> Prompt:
    own = facts.planets_for_abilities(game, use.seat)
    uneven = (each for each in own if goods.worth(game, each, "resources") != goods.worth(game, each, "influence"))
    return targets.planet(
        game, "Which planet's resources and influence change places?", uneven, "No planet would change."
    )


@policy.action(
    f"{policy.name}: swap a planet's values",
    menu=production.MENU,
    aside=True,
    targets=_uneven_planets,
    exhausts=policy.face,
)
def revalue(game: Game, use: Use) -> None:
    until = turns.FRAME if frames.find(game, turns.FRAME) else production.MENU
    game.lasting.append(Lasting(revalued.face, use.seat, until, use.target))
    planets.announce(game, use.target)


lazax = Rule("technologies", "lazax-gate-folding")
GATES = ("alpha", "beta")


@lazax.modifies(wormholes.CARRIED, Layer.ADD)
def fold_space(game: Game, source: Source, _: None) -> tuple[tuple[SystemId, str], ...] | None:
    seat = game.active if game.active_system else game.recall(joint.Planning).seat
    if seat is None or seat != source.owner or controls_mecatol(game, seat):
        return None
    return tuple((gate, kind) for kind in GATES) if (gate := galaxy.mecatol_system(game)) else None


@lazax.action(f"{lazax.name}: infantry on Mecatol Rex", when=lambda game, use: not game.companion, exhausts=lazax.face)
def garrison_mecatol(game: Game, use: Use) -> Steps:
    if not controls_mecatol(game, use.seat):
        game.tell("They do not control Mecatol Rex, so nothing is placed.")
        return []
    return placing.on_each(game, use.seat, "infantry", [game.planets[game.mecatol or ""]])


berekar = Rule(leaders.KIND, "berekar-berekon")
subsidy = Rule(CORE, "berekars-subsidy", name=berekar.name)
subsidy.gives_owner(production.DISCOUNT, Layer.ADD, REBATE)


@berekar.action(f"{berekar.name}: {REBATE} off", "own", menu=production.MENU, aside=True, exhausts=berekar.face)
def subsidise_own(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(subsidy.face, use.seat, production.MENU))


def _producers(game: Game, use: Use) -> Prompt:
    text = (
        f"Whose next use of Production in this phase costs {REBATE} less? For your own, it is offered as you produce."
    )
    return targets.player(game, text, game.clockwise(use.seat)[1:], "There is no other player.")


@berekar.action(
    f"{berekar.name}: {REBATE} off for another player",
    anytime=True,
    when=lambda game, use: not game.companion,
    targets=_producers,
    exhausts=berekar.face,
)
def subsidise_another(game: Game, use: Use) -> None:
    """It is given ahead, so that nobody's production has to wait for the agent's holder."""
    game.lasting.append(Lasting(subsidy.face, int(use.target), "phase"))
    game.tell(f"{game.name(int(use.target))} gets {REBATE} off their next use of Production in this phase.")


@subsidy.on(Timing.AFTER, Production)
def use_it_up(game: Game, source: Source, built: Production) -> None:
    if built.seat == source.owner and not built.granted:
        game.lasting = [each for each in game.lasting if (each.face, each.owner) != (subsidy.face, built.seat)]


commander = Rule(leaders.KIND, "rickar-rickani")


def controls_mecatol(game: Game, seat: Seat) -> bool:
    planet = game.planets.get(game.mecatol or "")
    return planet is not None and planet.controller == seat


def fights_at_mecatol(game: Game, seat: Seat, combat: Combat) -> bool:
    return seat in combat.seats and combat.system == galaxy.mecatol_system(game)


leaders.unlocks_when(commander, controls_mecatol)
leaders.unlocks_after(commander, Combat, fights_at_mecatol)


@commander.modifies(ROLL_BONUS, Layer.ADD)
def fight_for_the_birthright(game: Game, source: Source, roller: Roller) -> int | None:
    if roller.seat != source.owner or not roller.kind.is_combat:
        return None
    system = game.systems[roller.system]
    legendary = _is_legendary(game, system)
    at_home = system.home and system.owner == roller.seat
    return 2 if legendary or at_home or system.id == galaxy.mecatol_system(game) else None


mathis = Rule(leaders.KIND, "mathis-mathinus")


def _strategy_cards(game: Game, use: Use) -> Prompt:
    options = [Option(card.face, strategy.title(card.face), aliases=(card.name,)) for card in strategy.in_game(game)]
    return Prompt("Which card's primary ability do you resolve?", options, "strategy")


@mathis.action(
    f"{mathis.name}: any strategy card", when=lambda game, use: not game.companion, targets=_strategy_cards, purges=True
)
def set_the_seal(game: Game, use: Use) -> Steps:
    return [ImperialSeal(use.seat, use.target)]


class ImperialSeal(StrategicAction, tag="imperial_seal"):
    """It is no strategic action, so no card that answers one sees it."""

    def apply(self, game: Game) -> Steps:
        entry = cards.entry_of(self.card)
        game.tell(f"📣 {game.name(self.seat)} resolves **{entry.name}**.{blockquote(entry.summary)}")
        primary = STRATEGIES[self.card].primary(game, self.seat)
        return [*primary, Resolved(self.seat, self.card), ChooseFollowers(self.seat, self.id)]


class ChooseFollowers(Question, tag="imperial_seal_followers"):
    doing = "choose who may follow"
    needed = True

    action: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        action = StrategicAction.of(game, self.action)
        options = player_options(game, (other for other in game.clockwise(seat)[1:] if other not in action.free))
        text = f"Who may follow **{cards.entry_of(action.card).name}**, at its usual cost?"
        nobody = Option(DECLINE.id, "Nobody", aliases=DECLINE.aliases)
        return Prompt(text, options, "players", 1, len(options), [nobody.id], [nobody] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        card, chosen = StrategicAction.of(game, self.action).card, [int(pick) for pick in picks if pick != DECLINE.id]
        game.tell(f"{game.name(seat)} lets {listed(map(game.name, chosen)) or 'nobody else'} follow.")
        return [InvitedSecondaries(self.action, [s for s in chosen if not why_not_secondary(game, s, card)], chosen)]

    def lapse(self, game: Game, why: str) -> Steps:
        return [InvitedSecondaries(self.action, [], [])]


class InvitedSecondaries(Secondaries, tag="imperial_seal_secondaries"):
    invited: list[Seat]

    def order(self, game: Game) -> list[Seat]:
        free = StrategicAction.of(game, self.action).free
        return [seat for seat in super().order(game) if seat in (*self.invited, *free)]


imperator = Rule("breakthroughs", "imperator")


@imperator.modifies(ROLL_BONUS, Layer.ADD)
def punish_pretenders(game: Game, source: Source, roller: Roller) -> int | None:
    fight = combat.current(game) if roller.seat == source.owner and roller.kind.is_combat else None
    foes = fight.opponents(roller.seat) if fight else []
    return sum(card.face == SUPPORT for foe in foes for card in cards.held(game, foe, notes.KIND, Zone.PLAY)) or None


def _is_legendary(game: Game, system: System) -> bool:
    return any(planets.view(game, planet).legendary for planet in galaxy.planets_in(game, system))


@imperator.modifies(BOOSTS, Layer.ADD)
def hasten_to_a_legend(game: Game, source: Source, seat: Seat) -> tuple[Boost] | None:
    system = game.systems.get(game.active_system or "")
    if seat != source.owner or not system or not _is_legendary(game, system):
        return None
    action = frames.find(game, joint.FRAME)
    moves = frames.recorded(action, Move)
    return (
        None if any(move.seat == seat and imperator.name in move.boosts for move in moves) else (Boost(imperator.name),)
    )


@imperator.modifies(BECKONING, Layer.ADD)
def show_the_legends_in_reach(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    return tuple(id for id, each in game.systems.items() if _is_legendary(game, each)) if seat == source.owner else None
