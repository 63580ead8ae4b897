"""The Mahact's flagship, infantry and mech."""

from rules.core import goods, tokens, units
from rules.core.effects import wealth
from rules.core.revival import Revived
from rules.core.tactical import combat, joint, movement
from rules.core.tactical.joint import Activation
from rules.core.tactical.volleys import ROLL_BONUS, Roller
from rules.core.tokens import GainTokens
from rules.core.turns import CutShort
from rules.core.units import Fate, Loss
from rules.engine.abilities import Use
from rules.engine.frames import Abandon
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.runner import Fork
from rules.engine.state import Game, Picks, Seat, SystemId
from rules.engine.steps import Question, Steps
from rules.engine.words import count
from rules.factions.mahact.abilities import release_token

rex = Rule("units", "arvicon-rex")


@rex.modifies(ROLL_BONUS, Layer.ADD)
def against_the_unbowed(game: Game, source: Source, roller: Roller) -> int | None:
    is_rex = roller.seat == source.owner and roller.model == "flagship" and roller.kind.is_combat
    if not is_rex or not (fight := combat.current(game)):
        return None
    return 2 if set(fight.opponents(roller.seat)) - set(tokens.foreign(game, roller.seat)) else None


legionnaire = Rule("units", "crimson-legionnaire-i", name="Crimson Legionnaire")
veteran = Rule("units", "crimson-legionnaire-ii")
Rule("technologies", "crimson-legionnaire-ii")


@legionnaire.on(Timing.AFTER, Loss)
@veteran.on(Timing.AFTER, Loss)
def profit_from_the_fallen(game: Game, source: Source, loss: Loss) -> Steps:
    seat, fallen = source.owner, sum(unit.model == "infantry" and unit.owner == source.owner for unit in loss.units)
    if seat is None or loss.fate is not Fate.DESTROYED or not fallen:
        return []
    if source.face == veteran.face:
        waiting = game.memory(Revived).waiting
        waiting[seat] = waiting.get(seat, 0) + fallen
        game.tell(f"{fallen} infantry of {game.name(seat)} will return home ({veteran.name}).")
    for track in game.tracks:
        if track.steps and isinstance(asked := track.steps[-1], Bounty) and asked.seat == seat:
            asked.fallen, track.serial = asked.fallen + fallen, 0
            return []
    bounty = Bounty(seat, fallen)
    # The fight does not wait for a choice that cannot change it.
    return [bounty if bounty.prompt(game, seat).forced else Fork(seat, [bounty])]


class Bounty(Question, tag="legionnaire_bounty"):
    """Each option is how many of the fallen convert a commodity. The others gain one."""

    doing = "gain or convert commodities"
    needed = True

    fallen: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        held, room = game.players[seat].commodities, goods.commodity_room(game, seat, self.fallen)
        options = list[Option]()
        most = min(self.fallen, (held + self.fallen) // 2) if held or room else 0
        for converted in range(most, -1, -1):
            gained = self.fallen - converted
            if gained > room + converted and options:  # a gain would be wasted
                break
            parts = [f"gain {gained}"] * bool(gained) + [f"convert {converted}"] * bool(converted)
            options.append(Option(str(converted), ", ".join(parts).capitalize()))
        text = (
            f"You have lost {count(self.fallen, legionnaire.name)}. For each, gain a commodity or convert one to a "
            f"trade good. You have {count(held, 'commodity', 'commodities')}."
        )
        return Prompt(text, options, "commodities", suggested=[options[0].id])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        player, converted = game.players[seat], int(picks[0])
        # They are taken in whatever order wastes no gain.
        gained = min(self.fallen - converted, goods.commodity_room(game, seat, self.fallen) + converted)
        player.commodities += gained
        if gained:
            game.tell(f"{game.name(seat)} gains {count(gained, 'commodity', 'commodities')} ({legionnaire.name}).")
        if converted:
            wealth.convert(game, seat, converted, legionnaire.name)
        return goods.gained_commodities(seat, gained)


starlancer = Rule("units", "starlancer")


def _stands_guard(game: Game, seat: Seat, system: SystemId | None) -> bool:
    return any(mech.system == system for mech in units.owned(game, seat, "mech"))


def _can_end_their_turn(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    is_subject = activation.seat == game.active and activation.seat in tokens.foreign(game, use.seat)
    return is_subject and _stands_guard(game, use.seat, activation.system)


def _end_the_turn(game: Game, seat: Seat) -> Steps:
    game.tell(f"The turn of {game.name(seat)} ends at once, and they gain that token.")
    return [GainTokens(seat, 1), CutShort(), Abandon(joint.FRAME)]


@starlancer.reaction(
    Timing.AFTER,
    Activation,
    "End their turn: spend their token from your fleet pool",
    when=_can_end_their_turn,
    says=lambda game, use: f"spends the intruder's token from their fleet pool on **{starlancer.name}**.",
)
def turn_them_back(game: Game, use: Use) -> Steps:
    intruder = Activation.of(game, use.trigger).seat
    if intruder not in tokens.foreign(game, use.seat):
        return []
    return [*release_token(game, use.seat, intruder), *_end_the_turn(game, intruder)]


def _can_end_own_turn(game: Game, use: Use) -> bool:
    has_token = game.active == use.seat and tokens.own_in(game, use.seat, "fleet") > 0
    return has_token and _stands_guard(game, use.seat, game.active_system)


@starlancer.action(
    f"{starlancer.name}: end your turn, and reassign a fleet token",
    "own",
    menu=movement.MENU,
    aside=True,
    when=_can_end_own_turn,
    says=lambda game, use: f"spends a token of their own from their fleet pool on **{starlancer.name}**.",
)
def stand_down(game: Game, use: Use) -> Steps:
    return [*tokens.take_from(game, use.seat, "fleet", own=True), *_end_the_turn(game, use.seat)]
