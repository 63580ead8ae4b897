"""The Nomad."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.catalog.schema import Unit as Stats
from rules.core import (
    faction_notes,
    facts,
    leaders,
    notices,
    objectives,
    planets,
    production,
    relics,
    unit_options,
    units,
)
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import Motion
from rules.core.agenda.sitting import is_sitting
from rules.core.effects import favours, habits
from rules.core.goods import GainGoods
from rules.core.phases import EndPhase, EndRound
from rules.core.tactical import combat, routes
from rules.core.tactical.combat import Combat, EndCombat, RollDice
from rules.core.tactical.hits import ESCORTS, Hits
from rules.core.tactical.volleys import Kind, Volley
from rules.core.trade import channels
from rules.core.turns import BeginTurn, TurnOver
from rules.core.units import Stock
from rules.engine import cards, runner
from rules.engine.abilities import Exhaust, Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Card, CardId, Game, Lasting, Memory, Picks, Planet, Seat, SystemId, Unit, Zone
from rules.engine.steps import Question, Steps
from rules.engine.windows import PASS, Window
from rules.engine.words import count

NONE = "none"

Rule("abilities", "the-company")  # the faction's entry lists all three agents, so they are dealt


def _is_agent(card: Card) -> bool:
    is_leader = card.id.startswith(f"{leaders.KIND}:")
    return card.zone is Zone.PLAY and (leaders.rank(card) == "agent" if is_leader else card.face in relics.AGENTS)


def _ready(game: Game, card: Card) -> None:
    card.exhausted = False
    game.recheck()
    game.tell(f"**{card.name}** is readied.")


sight = Rule("abilities", "future-sight")


@sight.on(Timing.AFTER, Enact)
def profit_from_foresight(game: Game, source: Source, enact: Enact) -> Steps:
    seat, motion = source.owner, Motion.of(game, enact.motion)
    if seat is None or not is_sitting(game):
        return []
    if enact.outcome not in (motion.vote_of(seat), *motion.predicted_by(seat)):
        return []
    if game.companion:
        game.tell(f"{game.name(seat)} gains 1 trade good ({sight.name}).")
        return []
    return [GainGoods(seat, 1, sight.name)]


def beside_the_mechs(game: Game, source: Source, ship: Unit) -> tuple[SystemId, ...] | None:
    if ship.model != "flagship" or ship.owner != source.owner:
        return None
    return tuple(dict.fromkeys(mech.system for mech in units.owned(game, ship.owner, "mech")))


Rule("technologies", "memoria-ii")
for _id in ("memoria", "memoria-ii"):
    Rule("units", _id).modifies(routes.SHIP_LINKS, Layer.ADD)(beside_the_mechs)


@Rule("units", "quantum-manipulator").modifies(ESCORTS, Layer.ADD)
def shield_the_ships(game: Game, source: Source, hits: Hits) -> tuple[Unit, ...] | None:
    targets = hits.targets(game) if hits.kind in (Kind.SPACE_COMBAT, Kind.BARRAGE) else []
    if source.owner not in units.owners(targets):
        return None
    afloat = (unit for unit in units.at(game, hits.system, source.owner) if not unit.planet and unit not in targets)
    mechs = tuple(unit for unit in afloat if unit.model == "mech" and not unit.damaged)
    # A barrage that will take every fighter regardless must not cost the mechs their armour too.
    return None if hits.kind is Kind.BARRAGE and hits.standing(game) - len(mechs) >= len(targets) else mechs


cavalry = Rule("promissory-notes", "the-cavalry")


class Mount(Memory, tag="the_cavalry"):
    ship: int = 0
    refit: str = ""  # what the ship had before


def _borrowed_from_the_flagship(game: Game, unit: Unit, card: Stats) -> Stats:
    earlier, flagship = game.recall(Mount).refit, units.stats(game, faction_notes.lender(game, cavalry), "flagship")
    card = units.REFITS[earlier](game, unit, card) if earlier else card
    return replace(card, sustains=True, combat=flagship.combat, barrage=flagship.barrage)


units.REFITS[cavalry.face] = _borrowed_from_the_flagship


def _mounts(game: Game, use: Use) -> list[Unit]:
    fight = Combat.of(game, use.trigger)
    if fight.planet or faction_notes.lender(game, cavalry) in fight.opponents(use.seat):
        return []
    return [ship for ship in fight.own(game, use.seat) if ship.model != "fighter"]


def _mount_options(game: Game, use: Use) -> Prompt:
    return faction_notes.offer(
        cavalry,
        [
            Option(each.id, f"{cavalry.name}: {each.label.lower()}", aliases=each.aliases)
            for each in unit_options.options(game, units.grouped(_mounts(game, use)))
        ],
    )


@faction_notes.reaction(cavalry, Timing.AFTER, Combat, lambda game, use: bool(_mounts(game, use)), _mount_options)
def send_in_the_cavalry(game: Game, use: Use) -> None:
    cards.put(game, cavalry.face, Zone.PLAY, use.seat)
    for ship in units.grouped(_mounts(game, use)).get(use.target, [])[:1]:
        mount = game.memory(Mount)
        mount.ship, mount.refit, ship.refit = ship.id, ship.refit, cavalry.face
        game.tell(f"For this combat their {units.name(ship.model)} fights as the Nomad's flagship does.")


@cavalry.on(Timing.BEFORE, EndCombat)
def dismount(game: Game, source: Source, _: EndCombat) -> None:
    mount = game.recall(Mount)
    if ship := game.units.get(mount.ship):
        ship.refit = mount.refit
    game.forget(Mount)
    faction_notes.give_back(game, cavalry)


suite = Rule("technologies", "temporal-command-suite")


def _spent_agent(game: Game, use: Use) -> Prompt:
    card = game.cards.get(Exhaust.of(game, use.trigger).card)
    if game.companion or card is None or not card.exhausted or not _is_agent(card):
        return Prompt("", [])
    best = favours.suggestion(game, use, use.seat if card.holder is None else card.holder, [card.id])
    text = f"Exhaust **{suite.name}** to ready **{card.name}**?"
    return Prompt(text, [Option(card.id, f"Ready {card.name}")], suggested=best)


@suite.reaction(Timing.AFTER, Exhaust, suite.name, targets=_spent_agent, exhausts=suite.face)
def ready_the_agent(game: Game, use: Use) -> Steps:
    card = game.cards[use.target]
    _ready(game, card)
    other = card.holder
    is_anothers = other is not None and facts.is_opponent(game, use.seat, other)
    return channels.offer(game, use.seat, other or 0) if is_anothers else []


paradox = Rule("breakthroughs", "thunders-paradox")


def _swaps(game: Game, use: Use) -> Prompt:
    agents = [] if game.companion else [card for card in game.cards.values() if _is_agent(card)]
    options = [
        Option(f"{own.id} {other.id}", f"Exhaust {own.name}, ready {other.name}")
        for own in agents
        if own.holder == use.seat and not own.exhausted
        for other in agents
        if other.exhausted
    ]
    own_side = any(card.exhausted and card.holder in facts.side(game, use.seat) for card in agents)
    text = f"With **{paradox.name}** you may exhaust an agent of yours to ready another."
    return Prompt(text, options, suggested=[PASS.id] * (not own_side))


@paradox.reaction(Timing.AFTER, BeginTurn, paradox.name, targets=_swaps)
def trade_places(game: Game, use: Use) -> Steps:
    own, other = (game.cards[id] for id in use.target.split())
    own.exhausted = True
    game.tell(f"{game.name(use.seat)} exhausts **{own.name}**.")
    _ready(game, other)
    return [Exhaust(use.seat, own.id)]


artuno = Rule("leaders", "artuno-the-betrayer")


class Hoard(Memory, tag="artuno"):
    goods: dict[CardId, int] = {}  # by the card that was exhausted, which may be one that copies this


def _windfall(game: Game, use: Use) -> Prompt:
    gain = GainGoods.of(game, use.trigger)
    if game.companion or gain.seat != use.seat or not gain.supply or gain.amount < 1:
        return Prompt("", [])
    text = f"Exhaust **{artuno.name}** to put {count(gain.amount, 'more trade good')} on it, for when it readies?"
    return Prompt(text, [Option("", f"Exhaust {artuno.name}")])


@artuno.reaction(Timing.AFTER, GainGoods, artuno.name, targets=_windfall, exhausts=artuno.face)
def hoard(game: Game, use: Use) -> None:
    amount = game.memory(Hoard).goods[use.card or artuno.face] = GainGoods.of(game, use.trigger).amount
    game.tell(f"{game.name(use.seat)} puts {count(amount, 'trade good')} on it.")


def _pay_out_hoards(game: Game) -> Steps:
    """A standing condition, since many things ready a card."""
    hoards, steps = game.recall(Hoard).goods, Steps()
    for id in list(hoards):
        card = game.cards.get(id)
        if card is None or card.holder is None:
            del hoards[id]
        elif not card.exhausted:
            steps.append(GainGoods(card.holder, hoards.pop(id), f"from {card.name}", supply=False))
    return steps


runner.CHECKS.append(_pay_out_hoards)


@artuno.on(Timing.BEFORE, EndPhase)
def collect_after_readying(game: Game, source: Source, _: EndPhase) -> Steps:
    return _pay_out_hoards(game)


@notices.shows(artuno)
def show_the_hoard(game: Game) -> Iterator[str]:
    for id, amount in game.recall(Hoard).goods.items():
        yield f"{cards.entry_of(id).name} holds {count(amount, 'trade good')}."


mercer = Rule("leaders", "field-marshal-mercer")
favours.offered_ahead(mercer)


def _garrisons(game: Game, seat: Seat, system: SystemId | None) -> list[Planet]:
    return [planet for planet in facts.planets_for_units(game, seat) if planet.system == system] if system else []


def _transferable(game: Game, seat: Seat, system: SystemId | None) -> list[Unit]:
    """The ground forces that have somewhere else to go."""
    places = [planet.id for planet in _garrisons(game, seat, system)]
    own = units.owned(game, seat) if places else []
    return [unit for unit in own if units.is_ground_force(game, unit) and places != [unit.planet]]


def _mercers_offer(game: Game, use: Use) -> Prompt:
    turn = TurnOver.of(game, use.trigger)
    if not favours.extends_to(game, mercer, use.seat, turn.seat) or not _transferable(game, turn.seat, turn.system):
        return Prompt("", [])
    who = "you" if turn.seat == use.seat else game.name(turn.seat)
    text = f"Exhaust **{mercer.name}** to let {who} bring up to 2 ground forces to planets in the active system?"
    return Prompt(
        text, [Option("", f"Exhaust {mercer.name}")], suggested=favours.suggestion(game, use, turn.seat, [""])
    )


@mercer.reaction(Timing.AFTER, TurnOver, mercer.name, targets=_mercers_offer, exhausts=mercer.face)
def order_a_transfer(game: Game, use: Use) -> Steps:
    turn = TurnOver.of(game, use.trigger)
    return [ChooseTransfers(turn.seat, turn.system or "")]


class ChooseTransfers(Question, tag="choose_transfers"):
    doing = "transfer ground forces"

    system: SystemId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = unit_options.options(game, units.grouped(_transferable(game, seat, self.system)), placed=True)
        exits = [Option(NONE, "Bring none", aliases=("none", "nothing"))] * bool(options)
        return Prompt(
            "Which ground forces, up to 2, do you bring to the active system?", options, "units", 1, 2, exits=exits
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        chosen = [] if picks == [NONE] else units.picked(units.grouped(_transferable(game, seat, self.system)), picks)
        return [Transfer(seat, self.system, unit.id) for unit in chosen]


class Transfer(Question, tag="transfer_ground_force"):
    doing = "transfer ground forces"
    needed = True

    system: SystemId
    unit: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        unit = game.units.get(self.unit)
        if unit is None:
            return Prompt("", [])
        options = [planets.option(game, each) for each in _garrisons(game, seat, self.system) if each.id != unit.planet]
        text = f"Where does your {units.name(unit.model)} {unit_options.where(game, unit)} go?"
        return Prompt(text, options, "planet", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        unit = game.units[self.unit]
        taken = f"{units.describe([unit])} {unit_options.where(game, unit)}"
        unit.system, unit.planet = self.system, picks[0]
        game.recheck()
        game.tell(f"{game.name(seat)} takes {taken} and places it {unit_options.where(game, unit)}.")
        return []


thundarian = Rule("leaders", "the-thundarian")
habits.costly(thundarian)


def _is_worth_rolling_again(game: Game, use: Use) -> bool:
    """With no hits the next round is as good as a reroll, unless something ends with this one."""
    fight = Combat.of(game, RollDice.of(game, use.trigger).combat)
    ending = fight.retreating is not None or any(effect.until == combat.ROUND for effect in game.lasting)
    return ending or any(Volley.of(game, id).hits for id in fight.volleys)


@thundarian.reaction(
    Timing.AFTER,
    RollDice,
    "Exhaust The Thundarian: everyone rolls again",
    when=_is_worth_rolling_again,
    exhausts=thundarian.face,
)
def turn_back_time(game: Game, use: Use) -> None:
    rolled, steps = RollDice.of(game, use.trigger), game.track.steps
    rolled.cancelled = True
    game.tell("No hits are assigned, and the dice are rolled again.")
    # The new roll goes beneath the old one's window, so that a card may first ready this agent to answer it too.
    window = next(place for place, step in enumerate(steps) if isinstance(step, Window) and step.record == rolled.id)
    steps.insert(window, RollDice(rolled.combat))


feng = Rule("leaders", "navarch-feng")
leaders.unlocks_when(feng, lambda game, seat: bool(cards.held(game, seat, objectives.KIND, Zone.SCORED)))


@feng.modifies(production.COST, Layer.OVERRIDE)
def a_free_flagship(game: Game, source: Source, stock: Stock) -> int | None:
    return 0 if stock.model == "flagship" and stock.seat == source.owner else None


siven = Rule("leaders", "ahk-syl-siven")


def _matrix(seat: Seat) -> Lasting:
    return Lasting(siven.face, seat, until="game round")


@siven.action(
    f"{siven.name}: free your flagship this round",
    when=lambda game, use: not game.companion and _matrix(use.seat) not in game.lasting,
)
def free_the_flagship(game: Game, use: Use) -> None:
    game.lasting.append(_matrix(use.seat))
    game.tell("For this round, their flagship and what it carries can leave systems that have their command token.")


@siven.modifies(routes.UNBOUND, Layer.SET)
def ignores_tokens(game: Game, source: Source, ship: Unit) -> bool | None:
    return True if ship.model == "flagship" and _matrix(ship.owner) in game.lasting else None


@siven.on(Timing.AFTER, EndRound)
def purge_when_spent(game: Game, source: Source, _: EndRound) -> Steps:
    if source.owner is None or _matrix(source.owner) not in game.lasting:
        return []
    game.lasting.remove(_matrix(source.owner))
    game.tell(f"{game.name(source.owner)} purges **{siven.name}**.")
    return [cards.Lose(source.owner, siven.face, Zone.PURGED)]


@notices.shows(siven)
def show_the_matrix(game: Game) -> Iterator[str]:
    for seat in game.seating:
        if _matrix(seat) in game.lasting:
            yield f"{siven.name}: this round, the flagship of {game.name(seat)} can leave their command tokens."
