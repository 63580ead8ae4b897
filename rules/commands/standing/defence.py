"""An order for other players' turns: fire Space Cannon, take the suggested hits, and stay."""

from collections import Counter

from msgspec import structs

from rules.commands.standing import common
from rules.commands.standing.common import Page
from rules.core import facts, unit_options, units
from rules.core.tactical import combat
from rules.core.tactical.cannon import Fire, SpaceCannon
from rules.core.tactical.hits import AssignHits
from rules.core.tactical.stances import Brace, ChooseStance
from rules.engine.errors import Refused
from rules.engine.orders import Lapse, Order
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Game, Picks, Seat
from rules.engine.steps import Step, Steps
from rules.engine.words import listed, sentence

CANNON = Option("cannon", "Fire Space Cannon", aliases=("cannon", "pds"))
HITS = Option("hits", "Take the suggested hits", aliases=("hits",))
STAY = Option("stay", "Do not retreat", aliases=("stay", "fight", "no retreat"))
DUTIES = (CANNON, HITS, STAY)
EVERYTHING, OFF = Option("all", "All three", aliases=("all", "on")), Option("off", "Off", aliases=("none",))
WAKE = Option("wake", "Wake me before a loss…")
NEVER = Option("none", "Never wake me", aliases=("none", "nothing"))
LOSSES = [
    Option(model, sentence(units.name(model)), aliases=unit_options.aliases(model))
    for model in (*units.SHIPS, *units.GROUND_FORCES)
]


class Defence(Order, tag="order_defence", frozen=True):
    duties: list[str] = []
    precious: list[str] = []  # models

    def describe(self, game: Game) -> str:
        duties = listed(each.label[0].lower() + each.label[1:] for each in DUTIES if each.id in self.duties)
        wake = f"wake me before I lose any {listed(map(units.name, self.precious), 'or')}" * bool(self.precious)
        return f"When I am attacked, {'; '.join(filter(None, [duties, wake]))}"

    def concerns(self, game: Game, step: Step) -> bool:
        asked = isinstance(step, SpaceCannon | Fire | Brace | AssignHits | ChooseStance)
        return asked and game.active is not None and game.active not in facts.side(game, self.seat)

    def answer(self, game: Game, step: Step, prompt: Prompt) -> Picks | None:
        if isinstance(step, Fire):  # a shot into someone else's system may break a deal
            fires = CANNON.id in self.duties and common.is_present(game, self.seat, step.system)
            return prompt.suggested if fires else None
        if not isinstance(step, AssignHits | ChooseStance):
            return None
        may_retreat = not prompt.objection(["retreat"])
        if (isinstance(step, AssignHits) and HITS.id not in self.duties) or (
            may_retreat and STAY.id not in self.duties
        ):
            return None
        lost = Counter(pick.partition("@")[0].split("/")[1] for pick in prompt.suggested if pick.startswith("lose/"))
        if named := [model for model in lost if model in self.precious]:
            raise Lapse(f"these hits would cost you your {units.name(named[0])}")
        fight = combat.current(game)
        # Hits that leave no choice are taken unasked, so this is the last chance to save what is left.
        left = Counter(unit.model for unit in fight.own(game, self.seat)) - lost if fight and may_retreat else {}
        if left and set(left) <= set(self.precious):
            raise Lapse(f"the next loss would be your {listed(map(units.name, left), 'or')}")
        return prompt.suggested


def _now(game: Game, seat: Seat) -> Defence:
    return Defence.of(game, seat) or Defence(seat)


def _keep(game: Game, order: Defence) -> None:
    common.switch(game, order, bool(order.duties or order.precious))


def defend_typed(game: Game, seat: Seat, duties: str | None, wake_before: str | None) -> None:
    order = _now(game, seat)
    if duties is not None:
        picks = common.read(duties, [*DUTIES, EVERYTHING, OFF], "defence order")
        chosen = [each.id for each in DUTIES if each.id in picks or EVERYTHING.id in picks]
        order = Defence(seat) if OFF.id in picks else structs.replace(order, duties=chosen)
    if wake_before is not None:
        named = [
            pick for pick in common.read(wake_before, [*LOSSES, NEVER], "unit that takes hits") if pick != NEVER.id
        ]
        if named and not order.duties:
            raise Refused("I wake you for everything until you give a defence order. Add `defence:all`.")
        order = structs.replace(order, precious=named)
    _keep(game, order)


class DefencePage(Page, tag="orders_defence"):
    title = "Defence"

    def ask(self, game: Game) -> Prompt:
        order = _now(game, self.seat)
        found = [common.toggle(each.id, each.label, each.id in order.duties) for each in DUTIES]
        text = "What do I do for you when you are attacked? The order stands until I have to wake you."
        text += f"\n**{order.describe(game)}.**" * bool(order.duties or order.precious)
        return Prompt(text, found, "order", exits=[*[EVERYTHING] * (len(order.duties) < len(DUTIES)), WAKE])

    def choose(self, game: Game, picks: Picks) -> Steps:
        if picks == [WAKE.id]:
            return [WakePage(self.seat), self]
        order = _now(game, self.seat)
        duties = [
            each.id for each in DUTIES if picks == [EVERYTHING.id] or (each.id in order.duties) != (each.id in picks)
        ]
        _keep(game, structs.replace(order, duties=duties))
        return [self]


class WakePage(Page, tag="orders_wake"):
    def ask(self, game: Game) -> Prompt:
        return Prompt("Before the loss of which units do I wake you?", LOSSES, "order", 1, len(LOSSES), exits=[NEVER])

    def choose(self, game: Game, picks: Picks) -> Steps:
        _keep(game, structs.replace(_now(game, self.seat), precious=[pick for pick in picks if pick != NEVER.id]))
        return []
