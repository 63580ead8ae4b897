"""The Barony of Letnev."""

from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from rules.core import faction_notes, facts, galaxy, goods, leaders, limits, notices, unit_options, units
from rules.core.effects import favours, fighting, placing
from rules.core.goods import GOODS, GainGoods, Payment, Spend
from rules.core.phases import EndRound
from rules.core.tactical import bombardment, cannon, combat, hits, rerolls, routes
from rules.core.tactical.combat import BeginRound, Combat, RollDice
from rules.core.tactical.hits import Sustain
from rules.core.tactical.movement import ChooseShips
from rules.core.tactical.routes import RIFT, Terrain
from rules.core.tactical.transit import Leg, Move
from rules.core.tactical.volleys import EXTRA_DICE, ROLL_BONUS, Kind, Roller, Shot, Volley
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import Game, Lasting, Picks, Seat, SystemId, Unit, Zone
from rules.engine.steps import Question, Steps
from rules.engine.windows import PASS
from rules.engine.words import count, listed

MUNITIONS_COST = 2  # trade goods
DEPLOY_COST = 2
THEIRS, MINE, BOTH, CHOSEN = "theirs", "mine", "both", "chosen"

Rule("abilities", "armada").gives_owner(limits.FLEET_SIZE, Layer.ADD, 2)
Rule("technologies", "l4-disruptors").forbids(cannon.MAY_BE_REPELLED, yours)
Rule("technologies", "non-euclidean-shielding").gives_owner(hits.SUSTAIN_CANCELS, Layer.SET, 2)

munitions = Rule("abilities", "munitions-reserves")
rearmed = Rule(CORE, "rerolls-this-round", name="a reroll")  # its target is the name of the card that gave it
choosy = Rule(CORE, "chosen-rerolls-this-round", name="a reroll")  # the same, for a player who picks the dice


def _fights_in_space(game: Game, use: Use) -> bool:
    return fighting.engaged(game, use, Kind.SPACE_COMBAT) is not None


def _ways_to_reroll(card: Rule, *aliases: str) -> list[Option]:
    """Nearly everyone wants their misses rerolled, which needs no second question."""
    return [
        Option(MINE, f"{card.name}: reroll your misses", aliases=(card.name, *aliases)),
        Option(CHOSEN, f"{card.name}: choose the dice", "You are asked after the roll", aliases=("choose",)),
    ]


def _rearm(game: Game, use: Use, card: Rule) -> None:
    game.lasting.append(Lasting((choosy if use.target == CHOSEN else rearmed).face, use.seat, combat.ROUND, card.name))


def _reserves(game: Game, use: Use) -> Prompt:
    text = f"Spend {MUNITIONS_COST} trade goods on **{munitions.name}**, to reroll dice in this round?"
    return Prompt(text, _ways_to_reroll(munitions, "munitions"), suggested=[MINE])


@munitions.reaction(
    Timing.AFTER,
    BeginRound,
    munitions.name,
    when=lambda game, use: goods.purse(game, use.seat) >= MUNITIONS_COST and _fights_in_space(game, use),
    targets=_reserves,
    says=lambda game, use: "",
)
def open_the_reserves(game: Game, use: Use) -> Steps:
    _rearm(game, use, munitions)
    return [Payment(use.seat, [GOODS] * MUNITIONS_COST, f"**{munitions.name}**")]


@rearmed.on(Timing.AFTER, Volley)
@choosy.on(Timing.AFTER, Volley)
def reroll_the_dice(game: Game, source: Source, volley: Volley) -> Steps:
    if volley.seat != source.owner or volley.kind is not Kind.SPACE_COMBAT:
        return []
    if source.face == choosy.face:
        return [rerolls.ChooseDice(volley.seat, volley.id, source.target)]
    return rerolls.reroll(volley, rerolls.misses(volley), source.target)


funding = Rule("promissory-notes", "war-funding")


@faction_notes.reaction(
    funding,
    Timing.AFTER,
    BeginRound,
    _fights_in_space,
    lambda game, use: faction_notes.offer(funding, _ways_to_reroll(funding)),
)
def call_in_the_loan(game: Game, use: Use) -> None:
    lender = faction_notes.lender(game, funding)
    if lost := min(MUNITIONS_COST, game.players[lender].goods):
        game.players[lender].goods -= lost
        game.tell(f"{game.name(lender)} loses {count(lost, 'trade good')}.")
    _rearm(game, use, funding)
    faction_notes.give_back(game, funding)


funding_omega = Rule("promissory-notes", "war-funding-codex1")


def _rerolls(game: Game, use: Use) -> dict[str, Steps]:
    fight, name = fighting.of(game, use), funding_omega.name
    found = {THEIRS: Steps(), MINE: Steps(), CHOSEN: Steps()}
    for volley in (Volley.of(game, id) for id in fight.volleys):
        if volley.seat == use.seat:
            found[MINE] += rerolls.reroll(volley, rerolls.misses(volley), name)
            found[CHOSEN].append(rerolls.ChooseDice(use.seat, volley.id, name))
        elif volley.seat in fight.opponents(use.seat):
            found[THEIRS] += rerolls.reroll(volley, rerolls.every_die(volley), name)
    pairs = ((BOTH, MINE), (THEIRS + CHOSEN, CHOSEN))
    both = {way: found[THEIRS] + found[own] for way, own in pairs if found[THEIRS] and found[own]}
    return {way: steps for way, steps in (both | found).items() if steps}


def _whose_dice(game: Game, use: Use) -> Prompt:
    labels = {
        BOTH: "Reroll both: their dice and each miss of yours",
        THEIRS: "Reroll all their dice",
        MINE: "Reroll your misses",
        CHOSEN: "Choose dice of yours",
        THEIRS + CHOSEN: "Reroll theirs, then pick from yours",
    }
    ways = _rerolls(game, use)
    return faction_notes.offer(funding_omega, [Option(way, label) for way, label in labels.items() if way in ways])


@faction_notes.reaction(funding_omega, Timing.AFTER, RollDice, _fights_in_space, _whose_dice)
def roll_again(game: Game, use: Use) -> Steps:
    faction_notes.give_back(game, funding_omega)
    return _rerolls(game, use).get(use.target, [])


secundus = Rule("units", "arc-secundus")


@secundus.modifies(bombardment.IGNORES_SHIELDS, Layer.SET)
def strip_the_shields(game: Game, source: Source, seat: Seat) -> bool | None:
    """The unit's own card does this too, but a flagship that copies its text has only this."""
    flagships = units.owned(game, seat, "flagship") if seat == source.owner else []
    return any(ship.system == game.active_system for ship in flagships) or None


@secundus.on(Timing.AFTER, BeginRound)
def repair_itself(game: Game, source: Source, begun: BeginRound) -> None:
    fight = Combat.of(game, begun.combat)
    for ship in [] if source.owner is None or fight.planet else fight.own(game, source.owner):
        if ship.model == "flagship" and ship.damaged:
            ship.damaged = False
            game.tell(f"🔧 {game.name(ship.owner)} repairs their flagship ({secundus.name}).")


reaper = Rule("units", "dunlain-reaper")


def _recruit(game: Game, use: Use) -> Unit | None:
    fight = fighting.engaged(game, use, Kind.GROUND_COMBAT)
    if (
        not fight
        or not units.abilities_work(game, fight.system, use.seat)
        or not units.reinforcements(game, use.seat, "mech")
    ):
        return None
    return next((unit for unit in fight.own(game, use.seat) if unit.model == "infantry"), None)


@reaper.reaction(
    Timing.AFTER,
    BeginRound,
    f"Deploy a mech in place of an infantry for {DEPLOY_COST} resources",
    when=lambda game, use: bool(_recruit(game, use)) and goods.available(game, use.seat, "resources") >= DEPLOY_COST,
    says=lambda game, use: "",
)
def deploy_a_reaper(game: Game, use: Use) -> Steps:
    unit = _recruit(game, use)
    swap: Steps = [placing.Replace(unit.id, use.seat, "mech", reaper.name)] if unit else []
    return [Spend(use.seat, DEPLOY_COST, "resources", f"a {reaper.name}", swap, [])] if swap else []


viscount = Rule(leaders.KIND, "viscount-unlenn")
favours.offered_ahead(viscount, neutrals=True)
favoured = Rule(CORE, "viscounts-die", name=viscount.name)


def _fleets(game: Game, use: Use) -> Prompt:
    fight = fighting.of(game, use)
    owners = [] if fight.planet or fight.is_over(game) else [seat for seat in fight.seats if fight.own(game, seat)]
    if not any(favours.extends_to(game, viscount, use.seat, seat) for seat in owners):
        return Prompt("", [])
    own = [str(seat) for seat in facts.side(game, use.seat) if seat in owners]
    options = [Option(str(seat), f"Extra die for {game.label(seat)}", aliases=(game.label(seat),)) for seat in owners]
    text = f"Exhaust **{viscount.name}** to give a player's best ship 1 more die this round?"
    return Prompt(text, options, suggested=own[:1] or [PASS.id])


@viscount.reaction(Timing.AFTER, BeginRound, viscount.name, targets=_fleets, exhausts=viscount.face)
def favour_a_ship(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(favoured.face, int(use.target), combat.ROUND))
    game.tell(f"A ship of {game.name(int(use.target))} rolls 1 more die this round.")


@favoured.modifies(EXTRA_DICE, Layer.ADD)
def one_more_die(game: Game, source: Source, roller: Roller) -> int | None:
    return 1 if roller.seat == source.owner and roller.kind is Kind.SPACE_COMBAT else None


commander = Rule(leaders.KIND, "rear-admiral-farran")


def has_five_ships_together(game: Game, seat: Seat) -> bool:
    """Ships over the fleet pool are removed before they can count."""
    fleets = Counter(u.system for u in units.owned(game, seat) if u.model != "fighter" and units.is_ship(game, u))
    overs = (limits.excess(game, seat, system) for system, ships in fleets.items() if ships >= 5)
    return any(over is None or over.rule != "fleet pool" for over in overs)


leaders.unlocks_when(commander, has_five_ships_together)


@commander.on(Timing.AFTER, Sustain)
def profit_from_damage(game: Game, source: Source, sustain: Sustain) -> Steps:
    return [GainGoods(sustain.unit.owner, 1, commander.name)] if sustain.unit.owner == source.owner else []


darktalon = Rule(leaders.KIND, "darktalon-treilla")


def _affinity(seat: Seat) -> Lasting:
    return Lasting(darktalon.face, seat, until="game round")


@darktalon.action(
    f"{darktalon.name}: no fleet limit this round",
    when=lambda game, use: not game.companion and _affinity(use.seat) not in game.lasting,
)
def lift_the_limit(game: Game, use: Use) -> None:
    game.lasting.append(_affinity(use.seat))
    game.tell("For this round, they may have any number of ships in a system.")


@darktalon.modifies(limits.FLEET_SIZE, Layer.OVERRIDE)
def any_number_of_ships(game: Game, source: Source, seat: Seat) -> int | None:
    return limits.ANY_NUMBER if _affinity(seat) in game.lasting else None


@darktalon.on(Timing.AFTER, EndRound)
def purge_when_spent(game: Game, source: Source, _: EndRound) -> Steps:
    if source.owner is None or _affinity(source.owner) not in game.lasting:
        return []
    game.lasting.remove(_affinity(source.owner))
    game.tell(f"{game.name(source.owner)} purges **{darktalon.name}**.")
    return [cards.Lose(source.owner, darktalon.face, Zone.PURGED), limits.EnforceEverywhere(source.owner)]


@notices.shows(darktalon)
def show_the_affinity(game: Game) -> Iterator[str]:
    for seat in game.seating:
        if _affinity(seat) in game.lasting:
            yield f"{darktalon.name}: this round, {game.name(seat)} has no fleet limit."


gravleash = Rule("breakthroughs", "gravleash-maneuvers")


@gravleash.on(Timing.WHEN, Volley)
def steady_one_ship(game: Game, source: Source, volley: Volley) -> None:
    """The bonus goes to the ship that it adds the most hits to, on average."""
    fight = combat.current(game)
    if not fight or volley.seat != source.owner or volley.kind is not Kind.SPACE_COMBAT or not volley.shots:
        return
    bonus = len({ship.model for ship in fight.own(game, volley.seat)})

    def gain(shot: Shot) -> tuple[int, int]:
        needed = shot.hit - ROLL_BONUS(game, volley.roller(shot.model))
        return shot.dice // shot.units * min(bonus, needed - 1), -needed

    best = max(volley.shots, key=gain)
    leashed = structs.replace(best, units=1, dice=best.dice // best.units, edge=(gravleash.name, bonus))
    best.units, best.dice = best.units - 1, best.dice - leashed.dice
    volley.shots = [leashed, *(shot for shot in volley.shots if shot.units)]


def _leaders(terrain: Terrain, system: SystemId) -> list[Unit]:
    """The ships that could leave that system under their own power."""
    afloat = (unit for unit in units.at(terrain.game, system, terrain.seat) if units.sails(terrain.game, unit))
    return [ship for ship in afloat if terrain.own_move(ship) and system not in terrain.locks(ship)]


def _best_pace(terrain: Terrain, ship: Unit) -> int:
    """What a ship could do with the fastest company and every boost. `KeepPace` holds the player to that."""
    if not (own := terrain.own_move(ship)):
        return 0
    company = [] if ship.model == "fighter" else _leaders(terrain, ship.system)
    return max([own, *map(terrain.own_move, company)]) + len(routes.BOOSTS(terrain.game, terrain.seat))


gravleash.gives_owner(routes.PACE, Layer.SET, _best_pace)


@gravleash.on(Timing.BEFORE, Move)
def check_the_pace(game: Game, source: Source, move: Move) -> Steps:
    return [KeepPace(move.seat, move.id)] if move.seat == source.owner and not move.retreat else []


def _length(terrain: Terrain, leg: Leg) -> int:
    """The move value that a leg calls for."""
    rifts = sum(RIFT in terrain.anomalies.get(system, ()) for system in leg.path[:-1])
    return len(leg.path) - 1 - (min(rifts, 1) if "te" in terrain.game.sets else rifts) - leg.strained


def _shortfalls(terrain: Terrain, move: Move) -> dict[SystemId, int]:
    """The boosts that the ships from each system need. One boost serves them all, but for fighters."""
    game, found = terrain.game, {}
    for origin in dict.fromkeys(leg.path[0] for leg in move.legs):
        pace = longest = boosts = 0
        for leg in (leg for leg in move.legs if leg.path[0] == origin):
            length = _length(terrain, leg)
            for unit in (game.units[id] for id in (*leg.ships, *(leg.cargo or ())) if id in game.units):
                own = terrain.own_move(unit) if unit.system == origin else 0
                if unit.id in leg.ships and unit.model == "fighter":
                    boosts, own = boosts + max(0, length - own), max(own, length)
                elif unit.id in leg.ships:
                    longest = max(longest, length)
                pace = max(pace, own)
        found[origin] = boosts + max(0, longest - pace)
    return found


class KeepPace(Question, tag="gravleash_pace"):
    """It is asked only if the ships that were named rely on a faster one that was not, or on a boost with a cost."""

    doing = "move"
    needed = True

    move: int

    def _boosts(self, game: Game) -> tuple[int, list[routes.Boost]]:
        """How many the move needs, and those that there are."""
        needed = sum(_shortfalls(Terrain(game, self.seat), Move.of(game, self.move)).values())
        return needed, sorted(routes.BOOSTS(game, self.seat), key=lambda boost: boost.costly)

    def _escorts(self, game: Game) -> dict[str, tuple[Unit, Leg]]:
        """The ships that would quicken the rest by going too, each with the leg that it would take."""
        terrain, move, found = Terrain(game, self.seat), Move.of(game, self.move), {}
        going = {id for leg in move.legs for id in (*leg.ships, *(leg.cargo or ()))} | Move.arrivals(game)
        for origin, short in _shortfalls(terrain, move).items():
            shortest = min((leg for leg in move.legs if leg.path[0] == origin), key=lambda leg: _length(terrain, leg))
            for ship in (ship for ship in _leaders(terrain, origin) if short and ship.id not in going):
                leg = structs.replace(shortest, ships=[ship.id], cargo=[])
                if _shortfalls(terrain, structs.replace(move, legs=[*move.legs, leg]))[origin] < short:
                    found[f"{ship.model}/{origin}"] = ship, leg
        return found

    def run(self, game: Game) -> Steps | None:
        needed, boosts = self._boosts(game)
        if needed <= len(boosts) and not (any(boost.costly for boost in boosts[:needed]) and self._escorts(game)):
            return self.answer(game, self.seat, [gravleash.face])
        return super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        needed, boosts = self._boosts(game)
        options = [
            Option(id, f"Take 1 {units.name(ship.model)} {unit_options.where(game, ship)}", aliases=(ship.model,))
            for id, (ship, _) in self._escorts(game).items()
        ]
        if needed <= len(boosts):
            options.append(Option(gravleash.face, f"Use {listed(boost.name for boost in boosts[:needed])}"))
        slow = (id for id, short in _shortfalls(Terrain(game, seat), Move.of(game, self.move)).items() if short)
        origins = listed(galaxy.name(game, game.systems[id]) for id in slow)
        text = f"**{gravleash.name}**: your ships from {origins} get there only at the pace of a faster one."
        return Prompt(text, options, "pace", suggested=[(options or [BACK])[0].id], exits=[BACK], confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        move = Move.of(game, self.move)
        if picks == [BACK.id]:
            return self.lapse(game, "")
        if picks == [gravleash.face]:
            needed, boosts = self._boosts(game)
            move.boosts = [boost.name for boost in boosts[:needed]]
            return []
        move.legs.append(self._escorts(game)[picks[0]][1])
        return [self]

    def lapse(self, game: Game, why: str) -> Steps:
        move = Move.of(game, self.move)
        move.cancelled = True
        return [ChooseShips(self.seat, move.system)]
