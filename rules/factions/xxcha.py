"""The Xxcha Kingdom."""

from dataclasses import replace

from rules.core import (
    action_cards,
    adjacency,
    decks,
    faction_notes,
    facts,
    goods,
    leaders,
    planets,
    recalling,
    strategy,
    structures,
    tokens,
    units,
)
from rules.core.agenda import motion as motions
from rules.core.agenda.enacting import repeal
from rules.core.agenda.motion import MAY_VOTE, SOLE_VOTER, VOTES_A_PLANET, Motion
from rules.core.agenda.revealing import Introduce
from rules.core.control import GainControl
from rules.core.decks import AGENDAS
from rules.core.goods import EXCHANGE, Funds
from rules.core.strategy import Resolved
from rules.core.tactical import joint
from rules.core.tactical.joint import Activation
from rules.core.tokens import SpendStrategy
from rules.core.turns import CutShort
from rules.core.units import Fate, Loss
from rules.engine import cards
from rules.engine.abilities import MAY_USE, Use
from rules.engine.frames import Abandon, Enter
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Lasting, Picks, Planet, PlanetId, Seat, SystemId, Zone
from rules.engine.steps import Ask, Question, Step, Steps
from rules.engine.words import blockquote, count, listed

NONE = "none"

# Their cards say that the Space Cannon reaches, and the core reads that.
Rule("units", "loncara-ssodu")
Rule("units", "indomitus")


def _on_the_board(game: Game, use: Use) -> bool:
    return not game.companion


def _can_pay_a_token(game: Game, use: Use) -> bool:
    return not game.companion and tokens.has_strategy(game, use.seat)


def _near_own_planets(game: Game, seat: Seat) -> set[SystemId]:
    """A planet is adjacent to its own system too."""
    own, links = {each.system for each in facts.planets_for_abilities(game, seat)}, adjacency.links(game, seat)
    return {near for system in own if system for near in (system, *links[system])}


accords = Rule("abilities", "peace-accords")


def _annexable(game: Game, seat: Seat) -> list[Planet]:
    near, side = _near_own_planets(game, seat), facts.side(game, seat)
    occupied = {unit.planet for unit in game.units.values()}
    others = (each for each in game.planets.values() if each.system in near and each.controller not in side)
    empty = (each for each in others if each.id not in occupied)
    return [each for each in empty if not planets.is_mecatol(game, each) and not planets.view(game, each).station]


def _is_diplomacy(face: str) -> bool:
    return cards.id_of(face).startswith("diplomacy")


def _is_own_diplomacy(game: Game, use: Use) -> bool:
    resolved = Resolved.of(game, use.trigger)
    return resolved.seat == use.seat and _is_diplomacy(resolved.card)


def _accords_targets(game: Game, use: Use) -> Prompt:
    options = [planets.option(game, planet) for planet in _annexable(game, use.seat)]
    return Prompt("With **Peace Accords** you may take control of an empty planet nearby. Which?", options)


@accords.reaction(Timing.AFTER, Resolved, accords.name, when=_is_own_diplomacy, targets=_accords_targets)
def annex(game: Game, use: Use) -> Steps:
    return [GainControl(use.seat, use.target)]


@accords.modifies(strategy.REWARDING, Layer.ADD)
def worth_following(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    if seat != source.owner or not _annexable(game, seat):
        return None
    return tuple(filter(_is_diplomacy, strategy.STRATEGIES))


quash = Rule("abilities", "quash")


@quash.reaction(
    Timing.WHEN,
    Motion,
    "Quash it, for a strategy token",
    when=_can_pay_a_token,
    says=lambda game, use: "spends a strategy token on **Quash**.",
)
def quash_the_agenda(game: Game, use: Use) -> Steps:
    motions.throw_out(game, Motion.of(game, use.trigger))
    return [SpendStrategy(use.seat)]


favor = Rule("promissory-notes", "political-favor")


def _xxcha_has_a_token(game: Game, use: Use) -> bool:
    return game.players[faction_notes.lender(game, favor)].strategy > 0


@faction_notes.reaction(favor, Timing.WHEN, Motion, _xxcha_has_a_token, sealed=True)
def call_in_the_favor(game: Game, use: Use) -> None:
    faction_notes.take_strategy_token(game, favor)
    motions.throw_out(game, Motion.of(game, use.trigger))
    faction_notes.give_back(game, favor)


instinct = Rule("technologies", "instinct-training")


def _is_anothers_action_card(game: Game, use: Use) -> bool:
    played = Use.of(game, use.trigger)
    is_card = played.card is not None and cards.entry_of(played.card).kind == action_cards.KIND
    return is_card and facts.is_opponent(game, use.seat, played.seat) and _can_pay_a_token(game, use)


@instinct.reaction(
    Timing.WHEN,
    Use,
    "Cancel it: Instinct Training and a strategy token",
    when=_is_anothers_action_card,
    exhausts=instinct.face,
    says=lambda game, use: f"exhausts **{instinct.name}** and spends a strategy token.",
)
def cancel_the_card(game: Game, use: Use) -> Steps:
    played = Use.of(game, use.trigger)
    played.cancelled = True
    game.tell(f"**{cards.entry_of(played.card or '').name}** is cancelled.")
    return [SpendStrategy(use.seat)]


field = Rule("technologies", "nullification-field")


def _is_intruded_on(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    hostile = activation.seat == game.active and facts.is_opponent(game, use.seat, activation.seat)
    return hostile and bool(units.ships(game, activation.system, use.seat)) and _can_pay_a_token(game, use)


@field.reaction(
    Timing.AFTER,
    Activation,
    "End their turn: Nullification Field and a strategy token",
    when=_is_intruded_on,
    exhausts=field.face,
    says=lambda game, use: f"exhausts **{field.name}** and spends a strategy token.",
)
def end_their_turn(game: Game, use: Use) -> Steps:
    game.tell(f"The turn of {game.name(Activation.of(game, use.trigger).seat)} ends at once.")
    return [SpendStrategy(use.seat), CutShort(), Abandon(joint.FRAME)]


rinn = Rule("leaders", "ggrocuto-rinn")


def _exhausted_planets(game: Game, use: Use) -> Prompt:
    options = [
        Option(each.id, each.name, each.detail, group=game.label(seat))
        for seat in game.clockwise(use.seat)
        for each in goods.funds(game, seat)
        if each.exhausted
    ]
    return Prompt("Which planet do you ready?", options, "planet", nothing="No planet is exhausted.")


@rinn.action(f"{rinn.name}: ready a planet", when=_on_the_board, targets=_exhausted_planets, exhausts=rinn.face)
def ready_a_planet(game: Game, use: Use) -> Steps:
    game.tell(f"{game.name(use.seat)} readies {goods.turn(game, use.target, exhausted=False)}.")
    return [Dismiss(use.seat, use.target)]


class Dismiss(Question, tag="dismiss_infantry"):
    doing = "remove an infantry or not"

    planet: PlanetId

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        planet = game.planets.get(self.planet)
        if planet is None or planet.system not in _near_own_planets(game, seat):
            return Prompt("", [])
        infantry = {unit.owner: unit for unit in units.on(game, planet.id) if unit.model == "infantry"}
        options = [
            Option(str(unit.id), f"Remove 1 of {game.label(owner)}", aliases=("remove", game.label(owner)))
            for owner, unit in infantry.items()
        ]
        exits = [Option(NONE, "Leave them", aliases=("no", "none"))] * bool(options)
        return Prompt(f"Remove an infantry from {planets.name(game, planet)}?", options, "infantry", exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE]:
            return []
        unit = game.units[int(picks[0])]
        game.tell(f"{game.name(unit.owner)} removes 1 infantry from {planets.name(game, game.planets[self.planet])}.")
        return [Loss([unit], Fate.REMOVED, rinn.name, seat)]


qanoj = Rule("leaders", "elder-qanoj")
leaders.unlocks_when(qanoj, lambda game, seat: _influence(game, seat) >= 12)
qanoj.gives_owner(VOTES_A_PLANET, Layer.ADD, 1)
qanoj.gives_owner(MAY_VOTE, Layer.OVERRIDE, True)


def _influence(game: Game, seat: Seat) -> int:
    seen = (planets.view(game, planet) for planet in planets.controlled(game, seat))
    return sum(planet.influence for planet in seen if not planet.station)


def _either_value(funds: Funds, voting: bool) -> Funds:
    """Casting votes spends neither."""
    best = max(funds.resources, funds.influence)
    return funds if voting else funds._replace(resources=best, influence=best)


def _both_values(funds: Funds, voting: bool) -> Funds:
    return funds._replace(resources=funds.resources + funds.influence, influence=funds.resources + funds.influence)


Rule("breakthroughs", "archons-gift").gives_owner(EXCHANGE, Layer.SET, _either_value)
Rule("leaders", "xxekir-grom-codex3").gives_owner(EXCHANGE, Layer.OVERRIDE, _both_values)


data_nexus = Rule("leaders", "xxekir-grom")
in_session = Rule(CORE, "political-data-nexus", name="Political Data Nexus")
SESSION = "political-data-nexus"  # the frame
SEEN, REVEALED = 5, 2  # agendas

in_session.modifies(SOLE_VOTER, Layer.SET)(lambda game, source, _: source.owner)
in_session.forbids(MAY_USE, lambda game, source, use: facts.is_opponent(game, source.owner or 0, use.seat))


def _repealable(game: Game, use: Use) -> Prompt:
    options = [*decks.card_options(law.id for law in motions.laws(game)), Option(NONE, "Discard no law")]
    return Prompt("Which law do you discard first?", options, "law")


@data_nexus.action(
    f"{data_nexus.name}: resolve 2 agendas alone",
    when=_on_the_board,
    targets=_repealable,
    purges=True,
    holds=AGENDAS.name,
)
def legislate_alone(game: Game, use: Use) -> Steps:
    if use.target != NONE:
        repeal(game, use.target)
    game.lasting.append(Lasting(in_session.face, use.seat, SESSION))
    return [Enter(SESSION, [ReadAgendas(use.seat)])]


class ReadAgendas(Step, tag="data_nexus_look"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        seen: list[CardId] = []
        while len(seen) < SEEN and (id := AGENDAS.draw(game)):
            seen.append(cards.hold(game, id, self.seat).id)
        game.tell(f"{game.name(self.seat)} looks at the top {count(len(seen), 'agenda')}.")
        return [PickAgenda(self.seat, seen)]


class PickAgenda(Question, tag="data_nexus_pick"):
    doing = "choose agendas"
    manner = Ask.PRIVATE
    needed = True

    left: list[CardId]
    chosen: list[CardId] = []

    def run(self, game: Game) -> Steps | None:
        self.left = [id for id in self.left if id in game.cards and game.cards[id].zone is Zone.DRAWN]
        if self.left and len(self.chosen) < REVEALED:
            return super().run(game)
        game.expose("the agendas that were looked at")
        rest = listed(cards.put(game, id, Zone.DISCARD).name for id in self.left)
        shown = listed(f"**{cards.hold(game, id).name}**" for id in self.chosen)
        game.tell(f"{game.name(self.seat)} reveals {shown or 'nothing'}{f', and discards {rest}' if rest else ''}.")
        return [Introduce(self.seat, outside=True, card=id) for id in self.chosen]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        texts = "".join(f"\n**{each.name}**{blockquote(each.summary)}" for each in map(cards.entry_of, self.left))
        text = f"Which agenda do you resolve {'second' if self.chosen else 'first'}?{texts}"
        return Prompt(text, [decks.card_option(id) for id in self.left], "agenda", suggested=self.left[:1])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [PickAgenda(seat, [id for id in self.left if id != picks[0]], [*self.chosen, picks[0]])]


defense_nexus = Rule("leaders", "xxekir-grom-te")


@defense_nexus.action(f"{defense_nexus.name}: place PDS and mechs", when=_on_the_board, purges=True)
def fortify(game: Game, use: Use) -> Steps:
    return [Fortify(use.seat, 4)]


class Fortify(Question, tag="defense_nexus"):
    doing = "place PDS and mechs"

    left: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        no_mech = not units.reinforcements(game, seat, "mech") and not recalling.recallable(game, seat, "mech")
        own = (each for each in facts.planets_for_abilities(game, seat) if each.system)
        sites = (planets.option(game, each) for each in own if planets.holds_units(game, each))
        why_not = recalling.ALL_LOCKED if no_mech else None
        mechs = (replace(each, id=f"mech/{each.id}", label=f"Mech on {each.label}", why_not=why_not) for each in sites)
        text = f"Place up to {count(self.left, 'more unit')}. Each planet that gets one is readied."
        prompt = Prompt(text, [*mechs, *structures.options(game, seat, ("pds",))], "unit")
        prompt.suggested = [option.id for option in prompt.options[:1]]
        prompt.exits = [Option(NONE, "Place no more", aliases=("done", "none"))] * bool(prompt.options)
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE]:
            return []
        planet = game.planets[picks[0].partition("/")[2]]
        if planet.exhausted:
            game.tell(f"{game.name(seat)} readies {goods.turn(game, planet.id, exhausted=False)}.")
        return [*structures.build(game, seat, picks[0]), *[Fortify(seat, self.left - 1)] * (self.left > 1)]
