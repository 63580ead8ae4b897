"""The Arborec's promissory note, in both printings."""

from rules.core import adjacency, faction_notes, facts, galaxy, notes, shipyards, units
from rules.core.effects import commands, targets
from rules.core.shipyards import Yard
from rules.core.tactical.action import ShipsMoved
from rules.core.tactical.joint import Activation
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, System, Zone
from rules.engine.steps import Question, Steps

stymie = Rule(notes.KIND, "stymie")


@stymie.action(
    "Play Stymie",
    when=lambda game, use: faction_notes.could_play(game, stymie, use.seat),
    says=lambda game, use: f"lays **{stymie.name}** face up.",
)
def lay_it_out(game: Game, use: Use) -> None:
    cards.put(game, stymie.face, Zone.PLAY, use.seat)


def _is_smothered(game: Game, source: Source, yard: Yard) -> bool:
    if source.owner is None or yard.seat != notes.owner_of(game, stymie.face) or yard.system not in game.systems:
        return False
    near = {yard.system, *adjacency.adjacent(game, yard.system, yard.seat)}
    return any(u.system in near and not game.systems[u.system].home for u in units.owned(game, source.owner))


stymie.forbids(shipyards.MAY_PRODUCE_IN, _is_smothered)


@stymie.on(Timing.WHEN, Activation)
def break_the_truce(game: Game, source: Source, activation: Activation) -> None:
    if activation.seat == source.owner and units.at(game, activation.system, faction_notes.lender(game, stymie)):
        faction_notes.give_back(game, stymie)


omega = Rule(notes.KIND, "stymie-codex1")


def _is_intruded_on(game: Game, use: Use) -> bool:
    moved = ShipsMoved.of(game, use.trigger)
    return facts.is_opponent(game, use.seat, moved.seat) and bool(units.at(game, moved.system, use.seat))


@faction_notes.reaction(omega, Timing.AFTER, ShipsMoved, _is_intruded_on)
def entangle(game: Game, use: Use) -> Steps:
    faction_notes.give_back(game, omega)
    return [Entangle(use.seat, ShipsMoved.of(game, use.trigger).seat)]


class Entangle(Question, tag="stymie"):
    doing = "place another player's command token"
    needed = True

    victim: Seat

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        def why_not(system: System) -> str | None:
            if system.home:
                return "it is a home system."
            return "their token is there already." if self.victim in system.tokens else None

        text = f"**{omega.name}**: where do you place a command token of {game.name(self.victim)}?"
        prompt = targets.system(game, text, galaxy.systems(game), "", why_not)
        ranked = sorted(prompt.options, key=lambda each: -len(units.ships(game, each.id, self.victim)))
        prompt.suggested, prompt.marks = [option.id for option in ranked[:1]], ()
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return commands.mark(game, self.victim, game.systems[picks[0]], omega.name)
