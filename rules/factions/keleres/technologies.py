"""Agency Supply Network and Executive Order."""

from collections.abc import Iterator

from rules.core import facts, goods, planets, shipyards, unit_options, units
from rules.core.agenda.motion import CHAIR, GOODS_ARE_VOTES
from rules.core.agenda.revealing import Introduce, NextAgenda
from rules.core.decks import AGENDAS
from rules.core.goods import Funds
from rules.core.production import Produce, Production
from rules.core.shipyards import PLANET_PRODUCTION, Yard
from rules.core.strategy import StrategicAction
from rules.core.tactical.joint import Activation
from rules.engine import cards, dice, frames
from rules.engine.abilities import Use
from rules.engine.frames import Enter
from rules.engine.hooks import CORE, Layer
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Lasting, Phase, Seat, Zone
from rules.engine.steps import Step, Steps

network, network_te = (Rule("technologies", id) for id in ("agency-supply-network", "agency-supply-network-te"))
RESUPPLY = "agency-supply"  # the frame of the additional use


def _other_yards(game: Game, made: Production) -> Iterator[tuple[Option, Produce]]:
    """Each Production ability of the player's that had no part in `made`."""
    seat = made.seat
    for id in dict.fromkeys(unit.system for unit in units.owned(game, seat)):
        if id == made.system and made.using is None:
            continue
        fresh = (unit for unit in shipyards.producers(game, seat, id) if unit.id not in (made.using or ()))
        for unit, *_ in units.grouped(fresh).values():
            place = unit_options.where(game, unit)
            option = Option(str(unit.id), f"Produce with the {units.name(unit.model)} {place}", aliases=(place,))
            yield option, Produce(seat, id, [unit.id])
    own = (planet.system for planet in facts.planets_for_abilities(game, seat) if planet.system)
    for id in dict.fromkeys(own):
        unused = id != made.system or made.using is not None
        for planet in dict(PLANET_PRODUCTION(game, Yard(seat, id))) if unused else ():
            name = planets.name(game, game.planets[planet])
            yield (
                Option(planet, f"Produce with {name} itself", aliases=(name,)),
                Produce(seat, id, [], using_planets=[planet]),
            )


def _has_produced(game: Game, use: Use) -> bool:
    made = Production.of(game, use.trigger)
    return made.seat == use.seat and not made.granted and all(f.kind != RESUPPLY for f in frames.on_track(game.track))


def _is_first_in_this_action(game: Game, use: Use) -> bool:
    if game.phase is not Phase.ACTION or not _has_produced(game, use):
        return False
    records = {id: record for frame in frames.every(game) for id, record in frame.records.items()}
    starts = (
        id
        for id, each in records.items()
        if type(each) in (Activation, StrategicAction) or (isinstance(each, Use) and each.is_action)
    )
    began = max(starts, default=0)
    uses = (each for id, each in records.items() if id > began and isinstance(each, Use))
    return all((each.seat, each.ability) != (use.seat, use.ability) for each in uses)


def _yards(game: Game, use: Use) -> Prompt:
    able = (
        option for option, produce in _other_yards(game, Production.of(game, use.trigger)) if produce.is_possible(game)
    )
    return Prompt(f"**{network.name}** lets you use one more Production ability. Which?", list(able))


@network.reaction(Timing.AFTER, Production, network.name, when=_has_produced, targets=_yards)
@network_te.reaction(Timing.AFTER, Production, network.name, when=_is_first_in_this_action, targets=_yards)
def produce_again(game: Game, use: Use) -> Steps:
    yards = _other_yards(game, Production.of(game, use.trigger))
    return [Enter(RESUPPLY, [produce]) for option, produce in yards if option.id == use.target]


executive = Rule("technologies", "executive-order")
presiding = Rule(CORE, "executive-session", name=executive.name)
SESSION = "executive-order"  # the frame
TOP, BOTTOM = "top", "bottom"


def _resources_vote_too(funds: Funds, voting: bool) -> Funds:
    return funds._replace(influence=max(funds.resources, funds.influence)) if voting else funds


presiding.modifies(CHAIR, Layer.SET)(lambda game, source, _: source.owner)
presiding.gives_owner(GOODS_ARE_VOTES, Layer.SET, True)
presiding.gives_owner(goods.EXCHANGE, Layer.SET, _resources_vote_too)


def _ends(game: Game, use: Use) -> Prompt:
    return Prompt("Which card of the agenda deck do you draw?", [Option(TOP, "The top"), Option(BOTTOM, "The bottom")])


@executive.action(
    f"{executive.name}: call a vote",
    when=lambda game, use: not game.companion,
    targets=_ends,
    exhausts=executive.face,
    holds=AGENDAS.name,
    says=lambda game, use: f"exhausts **{executive.name}**, and draws the {use.target} agenda.",
)
def call_a_vote(game: Game, use: Use) -> Steps:
    game.lasting.append(Lasting(presiding.face, use.seat, SESSION))
    return [Enter(SESSION, [NextAgenda(use.seat, None, outside=True) if use.target == TOP else DrawLast(use.seat)])]


def _bottom_card(game: Game) -> CardId | None:
    known, undealt = AGENDAS.within(game, Zone.BOTTOM), AGENDAS.undealt(game)
    if undealt and not known:
        return dice.pick(game, undealt, f"a card from {AGENDAS.name}")
    if lowest := known[-1:] or AGENDAS.within(game, Zone.TOP)[:1]:
        game.expose(f"a card from {AGENDAS.name}")
    return lowest[0].id if lowest else AGENDAS.draw(game)


class DrawLast(Step, tag="executive_order_bottom"):
    seat: Seat

    def run(self, game: Game) -> Steps:
        id = _bottom_card(game)
        return [Introduce(self.seat, outside=True, card=cards.hold(game, id).id)] if id else []
