"""Sardakk N'orr: ability, units, technologies, note and breakthrough."""

from rules.core import faction_notes, technology, units
from rules.core.effects import fighting, habits, losing
from rules.core.research import ChooseResearch
from rules.core.tactical import combat
from rules.core.tactical.combat import Combat, EndCombat, HitsTaken
from rules.core.tactical.hits import Hits, Sustain, inflict
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller, Volley
from rules.core.tokens import GainTokens
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Seat, Unit
from rules.engine.steps import Question, Steps
from rules.engine.windows import PASS, Window

unrelenting = Rule("abilities", "unrelenting")


@unrelenting.modifies(ROLL_BONUS, Layer.ADD)
def fight_harder(game: Game, source: Source, roller: Roller) -> int | None:
    return 1 if roller.seat == source.owner and roller.kind.is_combat else None


cmorran = Rule("units", "cmorran-norr")


@cmorran.modifies(ROLL_BONUS, Layer.ADD)
def lead_the_swarm(game: Game, source: Source, roller: Roller) -> int | None:
    is_ship = roller.kind is Kind.SPACE_COMBAT or (roller.kind.is_combat and roller.model in units.SHIPS)
    if roller.seat != source.owner or not is_ship or roller.model == "flagship":
        return None
    return 1 if any(ship.model == "flagship" for ship in units.at(game, roller.system, roller.seat)) else None


Rule("technologies", "exotrireme-ii")
exotrireme = Rule("units", "exotrireme-ii")


def _ram(game: Game, use: Use) -> Unit | None:
    """The one to give up: a damaged one, if there is any."""
    fight = fighting.after_a_space_round(game, use)
    able = [ship for ship in fight.own(game, use.seat) if ship.model == "dreadnought"] if fight else []
    return max(able, key=lambda ship: ship.damaged, default=None)


def _ramming(game: Game, use: Use) -> Prompt:
    """It is suggested only if the ships that it could take with it cost as much as it does."""
    ship, costs = _ram(game, use), sorted(_worth(game, foe) for foe in fighting.foes(game, use))
    option = Option("", f"Destroy an {exotrireme.name} to destroy up to 2 ships")
    return Prompt("", [option], suggested=["" if ship and sum(costs[-2:]) >= _worth(game, ship) else PASS.id])


def _worth(game: Game, ship: Unit) -> int:
    return 0 if ship.model == "fighter" else units.of(game, ship).cost or 0


habits.risky(exotrireme, lambda game, use: len(fighting.of(game, use).forces(game, use.seat)) == 1)


@exotrireme.reaction(
    Timing.AFTER, HitsTaken, exotrireme.name, when=lambda game, use: _ram(game, use) is not None, targets=_ramming
)
def self_destruct(game: Game, use: Use) -> Steps:
    if (ship := _ram(game, use)) is None:
        return []
    for window in (step for step in game.track.steps if isinstance(step, Window) and step.record == use.trigger):
        window.fired = [key for key in window.fired if not key.startswith(use.ability)]  # each ship has the ability
    victims = losing.choose(use.seat, fighting.foes(game, use), 2, exotrireme.name, use.seat)
    victims.optional = True
    return [*losing.destroy(game, [ship], exotrireme.name, use.seat), victims]


exoskeleton = Rule("units", "valkyrie-exoskeleton")


@exoskeleton.on(Timing.AFTER, Sustain)
def strike_back(game: Game, source: Source, sustain: Sustain) -> Steps:
    mech, fight = sustain.unit, combat.current(game)
    if mech.owner != source.owner or mech.model != "mech" or not fight or not fight.planet:
        return []
    if mech.planet != fight.planet or mech.owner not in fight.seats:
        return []
    game.tell(f"{game.name(mech.owner)} produces 1 hit ({exoskeleton.name}).")
    return inflict(game, Hits(fight.opponents(mech.owner)[0], mech.owner, fight.kind, fight.system, fight.planet, 1))


weave = Rule("technologies", "valkyrie-particle-weave")


@weave.modifies(combat.FURTHER_HITS, Layer.ADD)
def answer_their_hits(game: Game, source: Source, volley: Volley) -> int | None:
    fight = combat.current(game) if volley.seat == source.owner and volley.kind is Kind.GROUND_COMBAT else None
    rolled = (Volley.of(game, id) for id in fight.volleys) if fight else ()
    return 1 if fight and any(each.hits and each.seat in fight.opponents(volley.seat) for each in rolled) else None


legion = Rule("promissory-notes", "tekklar-legion")
enlisted = Rule(CORE, "tekklar-legion-enlisted", name=legion.name)  # its target is the change to its owner's rolls


@faction_notes.reaction(
    legion, Timing.AFTER, Combat, lambda game, use: fighting.engaged(game, use, Kind.GROUND_COMBAT) is not None
)
def enlist_the_legion(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(enlisted.face, use.seat, combat.FRAME, "1"))
    if (lender := faction_notes.lender(game, legion)) in fighting.of(game, use).opponents(use.seat):
        game.lasting.append(Lasting(enlisted.face, lender, combat.FRAME, "-1"))
    faction_notes.give_back(game, legion)


@enlisted.modifies(ROLL_BONUS, Layer.ADD)
def sway_the_fight(game: Game, source: Source, roller: Roller) -> int | None:
    return int(source.target) if roller.seat == source.owner and roller.kind is Kind.GROUND_COMBAT else None


supremacy = Rule("breakthroughs", "norr-supremacy")


@supremacy.on(Timing.AFTER, EndCombat)
def reap_the_victory(game: Game, source: Source, end: EndCombat) -> Steps:
    return [Triumph(source.owner)] if source.owner is not None and source.owner in end.winners else []


class Triumph(Question, tag="norr_supremacy"):
    doing = "take the reward for a victory"
    needed = True

    def _research(self, game: Game) -> ChooseResearch | None:
        upgrades = [each.face for each in technology.deck(game, self.seat) if each.unit]
        choice = ChooseResearch(self.seat, optional=False, only=upgrades)
        return choice if upgrades and choice.prompt(game, self.seat).options else None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        why_not = None if self._research(game) else "you meet the prerequisites of none that you lack."
        options = [
            Option("token", "Gain a command token"),
            Option("research", "Research a unit upgrade", why_not=why_not),
        ]
        return Prompt(f"**{supremacy.name}**: what does your victory bring?", options, "reward", suggested=["token"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        game.tell(f"{game.name(seat)} uses **{supremacy.name}**.")
        return [(picks == ["research"] and self._research(game)) or GainTokens(seat, 1)]
