"""`/produce`: units and their payment from one line, at a production question or as a whole tactical action."""

from collections import Counter

from rules.commands.playing import confirming, phrases
from rules.commands.playing.confirming import YES, Confirm, Order, name
from rules.commands.playing.phrases import PROBLEM, SPACE, UNITS, Place
from rules.core import fleets, galaxy, planets, production, shipyards, units
from rules.core.fleets import Squad
from rules.core.goods import GOODS, Spend
from rules.core.production import AddExtras, Produce, Redeem
from rules.core.tactical.course import Course
from rules.core.units import GROUND_FORCES, STRUCTURES
from rules.engine import answers, snapshots
from rules.engine.errors import Refused
from rules.engine.prompts import Option, Prompt
from rules.engine.runner import Asked
from rules.engine.state import Game, Picks, Planned, Seat, SystemId
from rules.engine.steps import Step
from rules.engine.words import count, listed

EXAMPLE = "`2x dread, 4 ff`"
ASK_PAYMENT = Option("ask", "Choose the payment myself")
IN_SPACE = ""  # in place of a planet
Wanted = list[tuple[Squad, str | None]]  # each with the planet named for it


def produce(game: Game, seat: Seat, typed: str | None = None, system: str | None = None) -> None:
    """With nothing typed, it shows an open production question again."""
    if typed or not answers.on_topic(game, seat, "production"):
        ConfirmProduction(seat, typed or "", system).put(game)


class ConfirmProduction(Confirm, tag="confirm_production"):
    def read(self, game: Game) -> Order:
        seat = self.seat
        producing = answers.on_topic(game, seat, "production")
        asked = producing or confirming.tactical_question(game, seat)
        if asked is None:
            raise Refused("You can produce only on your turn, or when you are asked to. `/todo` shows what is open.")
        wanted, places, problems = _read(game, seat, self.typed)
        places += [phrases.place(game, seat, self.where)] if self.where else []
        try:
            if problems or not wanted:
                raise Refused(problems.pop() if problems else f"Name the units to produce, as in {EXAMPLE}.")
            world, choice = _open_choice(game, asked) if producing else _tactical_choice(game, asked, places)
            if elsewhere := [place.system for place in places if place.system != choice.system]:
                raise Refused(f"This production is in {name(game, choice.system)}, not {name(game, elsewhere[0])}.")
            prompt = choice.prompt(world, seat)
            picks = _picks(world, prompt, wanted)
            bill, payment = _bill(world, choice, picks)
        except Refused as refusal:
            understood = [count(squad.count, *(units.name(squad.unit.model, n) for n in (1, 2))) for squad, _ in wanted]
            raise confirming.refuse(understood[:10], [*problems, str(refusal)]) from None
        lines = [] if producing else [f"{confirming.heading(game, asked, choice.system)}, and move nothing"]
        lines += [_make(world, choice, picks), bill, *confirming.warnings(world, seat, [choice.system])]
        if unused := [way.label for way in prompt.exits if way.id != production.NOTHING.id]:
            lines.append(f"This does not use: {listed(unused)}. For that, use the buttons of the production question.")

        def carry_out(way: str) -> None:
            planned = [Planned("production", picks), *[Planned("payment", payment)] * bool(payment and way == YES)]
            if producing:
                _answer(game, asked, planned)
            else:
                confirming.set_out(game, asked, Course(seat, choice.system, [], [], {}, planned))

        return Order(asked, lines, carry_out, ASK_PAYMENT if payment else None)


def _answer(game: Game, asked: Asked, planned: list[Planned]) -> None:
    game.move.origin = asked.track
    for each in planned:
        question = answers.on_topic(game, asked.seat, each.topic)
        if question and question.track is asked.track:
            answers.answer(game, asked.seat, question.id, each.picks)


def _read(game: Game, seat: Seat, typed: str) -> tuple[Wanted, list[Place], list[str]]:
    """A planet is for the ground forces before it."""
    wanted, pending, places, problems = Wanted(), list[Squad](), list[Place](), list[str]()
    for phrase in phrases.read(game, seat, typed):
        if phrase.kind == UNITS:
            reading = fleets.read(phrase.text)
            pending += reading.squads
            problems += reading.problems
        elif phrase.kind == PROBLEM:
            problems.append(phrase.text)
        elif phrase.place or phrase.kind == SPACE:
            places += [phrase.place] if phrase.place else []
            wanted += [(squad, phrase.place.planet if phrase.place else IN_SPACE) for squad in pending]
            pending = []
    return [*wanted, *((squad, None) for squad in pending)], places, problems


def _open_choice(game: Game, asked: Asked) -> tuple[Game, Produce]:
    """The open question on a scratch copy. One that is answered ahead lies in the player's rehearsal."""
    game.move.rehearsed = None
    answers.prompt_of(game, asked)
    game.move.track = asked.track
    world = snapshots.scratch(game.move.rehearsed.game if game.move.rehearsed else game)
    game.move.track = None
    choice = world.track.steps[-1]
    if not isinstance(choice, Produce):
        raise Refused("This question is a card's own. Answer it with its buttons, or with `/answer`.")
    return world, choice


def _tactical_choice(game: Game, asked: Asked, places: list[Place]) -> tuple[Game, Produce]:
    system = places[0].system if places else confirming.activated(asked) or _only_yard(game, asked)
    if why_not := confirming.why_not_activate(game, asked, system):
        raise Refused(why_not)
    if not shipyards.can_produce(game, asked.seat, system):
        raise Refused(f"You have nothing with Production in {name(game, system)}.")
    return confirming.supposing(game, asked, system), Produce(asked.seat, system)


def _only_yard(game: Game, asked: Asked) -> SystemId:
    yards = [system.id for system in galaxy.systems(game) if shipyards.can_produce(game, asked.seat, system.id)]
    free = [system for system in yards if not confirming.why_not_activate(game, asked, system)]
    if not yards:
        raise Refused("You have nothing with Production on the board.")
    if free[1:]:
        raise Refused(f"Where? Add `in` and {listed((name(game, system) for system in free), 'or')}.")
    return (free or yards)[0]


def _picks(game: Game, prompt: Prompt, wanted: Wanted) -> Picks:
    picks = Picks()
    for squad, planet in wanted:
        model = squad.unit.model
        if model in STRUCTURES or squad.damaged:
            raise Refused(
                "Structures are placed by Construction." if model in STRUCTURES else "New units are undamaged."
            )
        offered = [each.id for each in (*prompt.left_out, *prompt.options) if each.id.startswith(f"{model}/")]
        if not offered:
            raise Refused(f"You cannot produce {units.name(model, 2)} here.")
        pick = f"{model}/{planet}" if model in GROUND_FORCES and planet is not None else offered[-1]
        if pick not in offered:
            where = f"on {planets.name(game, game.planets[planet])}" if planet else "in space"
            raise Refused(f"You have nothing with Production {where}, so ground forces cannot be placed there.")
        picks += [pick] * min(squad.count, prompt.most + 1)
    if len(picks) > prompt.most:
        total = sum(squad.count for squad, _ in wanted)
        raise Refused(f"That is {count(total, 'unit')}, and you can produce {prompt.most} here.")
    for option in prompt.options:
        if picks.count(option.id) > option.most:
            raise Refused(f"{option.label}: your resources and pieces allow at most {option.most}.")
    if objection := prompt.objection(picks):
        raise Refused(objection)
    return picks


def _bill(game: Game, choice: Produce, picks: Picks) -> tuple[str, Picks]:
    """What the units cost, and the suggested payment if no question comes before it."""
    seat = choice.seat
    step: Step = AddExtras(seat, choice, picks)
    while isinstance(step, AddExtras):
        following = step.run(game)
        if following is None:
            return "A card offers you more units, and then you pay.", []
        step = following[0]
    if isinstance(step, Redeem):
        return "You may return captured units, and then you pay.", []
    if isinstance(step, Spend) and step.amount <= 0:
        return "💰 It costs nothing", []
    prompt = step.prompt(game, seat)
    if not isinstance(step, Spend) or not prompt.options:
        raise Refused(prompt.text)
    taken = Counter(prompt.suggested)
    means = (count(taken[GOODS], "trade good") if o.id == GOODS else o.label for o in prompt.options if o.id in taken)
    return f"💰 Pay **{count(step.amount, 'resource')}** with {listed(means)}", prompt.suggested


def _make(world: Game, choice: Produce, picks: Picks) -> str:
    """Place the units on a scratch copy, and say what goes where."""
    made: dict[str, list[str]] = {}
    for model, _, planet in (pick.partition("/") for pick in picks):
        units.add(world, choice.seat, model, choice.system, planet or None)
        where = f"on {planets.name(world, world.planets[planet])}" if planet else f"in {name(world, choice.system)}"
        made.setdefault(where, []).append(model)
    return "🏭 Produce " + listed(f"**{units.describe(models)}** {where}" for where, models in made.items())
