"""The Universities of Jol-Nar."""

from dataclasses import replace
from itertools import permutations

from rules import catalog
from rules.core import (
    adjacency,
    decks,
    faction_notes,
    facts,
    leaders,
    prerequisites,
    research,
    strategy,
    technology,
    unit_options,
    units,
)
from rules.core.adjacency import Link
from rules.core.effects import losing, targets
from rules.core.goods import GainGoods
from rules.core.prerequisites import Study
from rules.core.research import Rebate
from rules.core.tactical import joint, rerolls
from rules.core.tactical.action import BECKONING_ALIKE
from rules.core.tactical.combat import FURTHER_HITS
from rules.core.tactical.joint import Activation
from rules.core.tactical.volleys import ROLL_BONUS, Kind, Roller, Volley
from rules.core.technology import GainTechnology, Research
from rules.core.units import Fate
from rules.engine import cards, frames
from rules.engine.abilities import MAY_USE, Exhaust, Use
from rules.engine.hooks import CORE, NAMES, Layer, Permission, Source
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import CardId, Game, Lasting, Picks, Seat, SystemId
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed

TECHNOLOGIES_TO_UNLOCK = 8
SURGES_ON = 9
DONE = Option("done", "Replace no more", aliases=("done", "none"))

fragile = Rule("abilities", "fragile")
FEELS_FRAGILE: Permission[Roller] = Permission()


@fragile.modifies(ROLL_BONUS, Layer.ADD)
def fight_poorly(game: Game, source: Source, roller: Roller) -> int | None:
    return -1 if roller.seat == source.owner and roller.kind.is_combat and FEELS_FRAGILE(game, roller) else None


def is_shielded(game: Game, source: Source, roller: Roller) -> bool:
    if roller.seat != source.owner or roller.model != "infantry" or not roller.planet:
        return False
    return any(unit.model == "mech" for unit in units.on(game, roller.planet, roller.seat))


Rule("units", "shield-paling").forbids(FEELS_FRAGILE, is_shielded)

brilliant = Rule("abilities", "brilliant")


@brilliant.modifies(strategy.TAKES_PRIMARY, Layer.SET)
def research_as_the_holder_does(game: Game, source: Source, asked: tuple[Seat, str]) -> bool | None:
    """The primary ability is never the worse of the two, so nobody is asked."""
    theirs = asked[0] == source.owner and cards.id_of(asked[1]) == "technology"
    return True if theirs and not strategy.FOLLOWS_FREE(game, asked) else None


analytical = Rule("abilities", "analytical")


@analytical.modifies(prerequisites.SKIPS_FOR, Layer.ADD)
def skip_a_prerequisite(game: Game, source: Source, study: Study) -> int | None:
    return 1 if study.seat == source.owner and not catalog.technologies[cards.id_of(study.face)].unit else None


Rule("breakthroughs", "specialized-compounds").gives_owner(research.PAYS_IN_KIND, Layer.SET, True)

agreement = Rule("promissory-notes", "research-agreement")


def _shared(game: Game, use: Use) -> list[str]:
    """What the note could bring now. It works once for one research, whoever holds it next."""
    done = Research.of(game, use.trigger)
    uses = frames.recorded(frames.innermost(game), Use)
    spent = any((each.ability, each.trigger) == (use.ability, use.trigger) for each in uses)
    if spent or done.seat != faction_notes.lender(game, agreement):
        return []
    return [each.face for each in technology.deck(game, use.seat) if each.face in done.faces and not each.faction]


def _copies(game: Game, use: Use) -> Prompt:
    options = [replace(each, label=f"Gain {each.label}") for each in decks.card_options(_shared(game, use))]
    return faction_notes.offer(agreement, options)


@faction_notes.reaction(agreement, Timing.AFTER, Research, lambda game, use: bool(_shared(game, use)), _copies)
def share_the_findings(game: Game, use: Use) -> Steps:
    game.tell(f"🔬 {game.name(use.seat)} gains **{catalog.faces[use.target].name}**.")
    faction_notes.give_back(game, agreement)
    return [GainTechnology(use.seat, use.target)]


siphons = Rule("technologies", "e-res-siphons")


@siphons.on(Timing.AFTER, Activation)
def siphon(game: Game, source: Source, activation: Activation) -> Steps:
    seat = source.owner
    if seat is None or not facts.is_opponent(game, seat, activation.seat):
        return []
    return [GainGoods(seat, 4, siphons.name)] if units.ships(game, activation.system, seat) else []


cylinder = Rule("technologies", "spatial-conduit-cylinder")
conduit = Rule(CORE, "spatial-conduit", name=cylinder.name)


def _has_units_here_and_elsewhere(game: Game, use: Use) -> bool:
    activation = Activation.of(game, use.trigger)
    if activation.seat != use.seat or not units.at(game, activation.system, use.seat):
        return False
    near = {activation.system, *adjacency.adjacent(game, activation.system, use.seat)}
    return any(unit.system not in near for unit in units.owned(game, use.seat))


@cylinder.reaction(
    Timing.AFTER,
    Activation,
    f"{cylinder.name}: make it adjacent to all your systems",
    when=_has_units_here_and_elsewhere,
    exhausts=cylinder.face,
)
def open_the_conduit(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(conduit.face, use.seat, joint.FRAME, Activation.of(game, use.trigger).system))


@conduit.modifies(adjacency.EXTRA_LINKS, Layer.ADD)
def join_the_systems(game: Game, source: Source, _: Seat | None) -> tuple[Link, ...] | None:
    """It holds for everyone, so another player's Space Cannon may reach through it."""
    if source.owner is None or (hub := source.target) not in game.systems:
        return None
    others = sorted({unit.system for unit in units.owned(game, source.owner)} - {hub})
    return tuple(link for id in others for link in ((hub, id, adjacency.JOINED), (id, hub, adjacency.JOINED)))


@cylinder.modifies(BECKONING_ALIKE, Layer.ADD)
def hubs_in_reach(game: Game, source: Source, seat: Seat) -> tuple[SystemId, ...] | None:
    if seat != source.owner or not source.card or source.card.exhausted:
        return None
    return tuple(sorted({unit.system for unit in units.owned(game, seat)})) or None


@cylinder.modifies(adjacency.EXTRA_LINKS, Layer.ADD)
def count_on_the_conduit(game: Game, source: Source, _: Seat | None) -> tuple[Link, ...] | None:
    seat, hub = game.recall(joint.Planning).seat, game.active_system
    hubs = () if seat is None or hub is None else hubs_in_reach(game, source, seat) or ()
    # All are joined at once, since no way to one of them is shorter through another.
    return tuple((here, there, adjacency.JOINED) for here, there in permutations(hubs, 2)) if hub in hubs else None


hylarim = Rule("units", "jns-hylarim")


@hylarim.modifies(FURTHER_HITS, Layer.ADD)
def surge(game: Game, source: Source, volley: Volley) -> int | None:
    if volley.seat != source.owner or volley.kind is not Kind.SPACE_COMBAT:
        return None
    own = (die for die in rerolls.every_die(volley) if volley.shots[die[0]].model == "flagship")
    return 2 * sum(rerolls.natural(game, volley, die) >= SURGES_ON for die in own) or None


sucaban = Rule("leaders", "doctor-sucaban")
volunteers = Rule(CORE, "doctor-sucabans-offer", name=sucaban.name)


def _subjects(game: Game, seat: Seat, agent: CardId = "") -> tuple[Rebate, ...]:
    return tuple(
        Rebate(
            f"{sucaban.face}/{key}",
            f"Remove infantry {unit_options.where(game, unit)}",
            f"Exhausts {cards.entry_of(agent).name}" if agent else sucaban.name,
            Experiment(seat, key, agent),
            costly=True,
        )
        for key, alike in units.grouped(units.owned(game, seat, "infantry")).items()
        for unit in alike
    )


def _offer_to(seat: Seat) -> Lasting:
    return Lasting(volunteers.face, seat, "phase")


@sucaban.modifies(research.REBATES, Layer.ADD)
def experiment_at_home(game: Game, source: Source, seat: Seat) -> tuple[Rebate, ...] | None:
    """The agent's holder is asked as they pay, and it is exhausted only if they remove something."""
    card = source.card
    if seat != source.owner or not card or card.exhausted or _offer_to(seat) in game.lasting:
        return None
    return _subjects(game, seat, card.id) if MAY_USE(game, Use(seat, f"{sucaban.face}/use", card.id)) else None


def _researchers(game: Game, use: Use) -> Prompt:
    text = "Who may remove infantry to pay for their next research in this phase? For yours, I offer it as you pay."
    others = (seat for seat in game.clockwise(use.seat)[1:] if _offer_to(seat) not in game.lasting)
    return targets.player(game, text, others, "There is no other player to help.")


@sucaban.action(
    f"{sucaban.name}: help another player research",
    anytime=True,
    when=lambda game, use: not game.companion,
    targets=_researchers,
    exhausts=sucaban.face,
)
def lend_the_doctor(game: Game, use: Use) -> None:
    """It is given ahead, so that nobody's research has to wait for the agent's holder."""
    game.lasting.append(_offer_to(int(use.target)))
    game.tell(f"{game.name(int(use.target))} may remove infantry to pay for a research in this phase, 1 resource each.")


@volunteers.modifies(research.REBATES, Layer.ADD)
def experiment_abroad(game: Game, source: Source, seat: Seat) -> tuple[Rebate, ...] | None:
    return _subjects(game, seat) if seat == source.owner else None


class Experiment(Step, tag="doctor_sucaban"):
    """One infantry of a group is removed. The first uses up `agent`, or else the offer that another player made."""

    seat: Seat
    group: str
    agent: CardId = ""

    def run(self, game: Game) -> Steps:
        steps, card = Steps(), game.cards.get(self.agent)
        game.lasting = [effect for effect in game.lasting if effect != _offer_to(self.seat)]
        if card and not card.exhausted:
            card.exhausted, steps = True, [Exhaust(self.seat, card.id)]
            game.tell(f"{game.name(self.seat)} exhausts **{card.name}**.")
        subject = units.grouped(units.owned(game, self.seat, "infantry")).get(self.group, [])[:1]
        return [*losing.destroy(game, subject, sucaban.name, fate=Fate.REMOVED), *steps]


def owns_enough_technologies(game: Game, seat: Seat) -> bool:
    return len(technology.owned(game, seat)) >= TECHNOLOGIES_TO_UNLOCK


def reroll_ability_misses(game: Game, source: Source, volley: Volley) -> Steps:
    if source.owner != volley.seat or volley.kind.is_combat:
        return []
    return rerolls.reroll(volley, rerolls.misses(volley), NAMES[source.face])


for _commander in (Rule("leaders", "ta-zern"), Rule("leaders", "agnlan-oln")):
    leaders.unlocks_when(_commander, owns_enough_technologies)
    _commander.on(Timing.AFTER, Volley)(reroll_ability_misses)


rin = Rule("leaders", "rin-the-masters-legacy")


@rin.action(f"{rin.name}: replace technologies", when=lambda game, use: not game.companion, purges=True)
def remember(game: Game, use: Use) -> Steps:
    return [ChooseReplaced(use.seat)]


def _replacements(game: Game, seat: Seat, old: str, swaps: dict[str, str]) -> list[str]:
    colour = catalog.technologies[cards.id_of(old)].colour
    alike = (each for each in technology.deck(game, seat) if colour and each.colour == colour)
    return [each.face for each in alike if each.face not in swaps.values()]


class ChooseReplaced(Question, tag="genetic_memory"):
    """Nothing changes until the player is done, so a technology that is given up cannot come back."""

    doing = "replace technologies"
    needed = True

    swaps: dict[str, str] = {}  # faces: the new, by the old

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        left = (each.face for each in technology.owned(game, seat) if each.face not in self.swaps)
        options = decks.card_options(face for face in left if _replacements(game, seat, face, self.swaps))
        text = "Which technology do you replace with another of its colour?"
        text += f" So far: {self._listed()}." * bool(self.swaps)
        return Prompt(text, options, "technology", suggested=[DONE.id], exits=[DONE] * bool(options))

    def _listed(self) -> str:
        return listed(
            f"{catalog.faces[old].name} with **{catalog.faces[new].name}**" for old, new in self.swaps.items()
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return self.lapse(game, "") if picks == [DONE.id] else [ChooseReplacement(seat, picks[0], self.swaps)]

    def lapse(self, game: Game, why: str) -> Steps:
        seat = self.seat
        self.swaps = {old: new for old, new in self.swaps.items() if technology.owns(game, seat, old)}
        game.tell(f"🔬 {game.name(seat)} replaces {self._listed() or 'nothing'}.")
        lost = [cards.Lose(seat, cards.own_copy(old, seat)) for old in self.swaps]
        return [*lost, *(GainTechnology(seat, new, replacing=True) for new in self.swaps.values())]


class ChooseReplacement(Question, tag="genetic_memory_replacement"):
    doing = "replace technologies"
    needed = True

    old: str
    swaps: dict[str, str]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = decks.card_options(_replacements(game, seat, self.old, self.swaps))
        text = f"What takes the place of {catalog.faces[self.old].name}?"
        return Prompt(text, options, "replacement", suggested=[BACK.id], exits=[BACK])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [ChooseReplaced(seat, self.swaps if picks == [BACK.id] else self.swaps | {self.old: picks[0]})]
