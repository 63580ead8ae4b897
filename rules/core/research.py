"""Researching a technology: choosing it, choosing how to meet its prerequisites, and paying."""

from collections import Counter
from typing import NamedTuple

from rules import catalog
from rules.core import goods, planets, technology
from rules.core.goods import Spend
from rules.core.prerequisites import WAIVERS, Laboratory, Study, Waiver
from rules.core.technology import Research
from rules.engine import abilities, cards, frames, snapshots
from rules.engine.abilities import Exhaust
from rules.engine.hooks import Permission, Value
from rules.engine.prompts import BACK, Option, Prompt
from rules.engine.saved import AnyStep
from rules.engine.state import Game, Picks, PlanetId, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import listed

NOTHING = Option("nothing", "Research nothing", aliases=("none", "nothing"))
IN_FULL = Option("full", "Pay in full", aliases=("none", "full"))
INSTEAD = "instead"
IN_KIND = "in-kind/"  # before a planet's id
MENU = "research"  # of abilities that are used as a player researches; what they grant lasts until this too


class Rebate(NamedTuple):
    """One resource off a research, for a player who accepts what follows it. Those that are alike share an id."""

    id: str
    name: str
    detail: str
    then: Step
    costly: bool = False  # it is suggested only to a player who could not pay without it


REBATES: Value[Seat, tuple[Rebate, ...]] = Value(lambda game, seat: ())
# For the Technology card, a planet may be exhausted in place of the cost of a technology of its specialty.
PAYS_IN_KIND: Value[Seat, bool] = Value(lambda game, seat: False)
MAY_RESEARCH: Permission[Seat] = Permission()
ONLY_GAINED: set[str] = set()  # the faces of technologies that cannot be researched; each such card adds its own
STRATEGY_IS_FREE: Value[Seat, bool] = Value(lambda game, seat: False)  # the Technology card costs them no resources


def _outside_deck(game: Game, seat: Seat) -> list[Option]:
    """The technologies in this game that a player might ask for in vain."""
    factions = {None, *(player.faction for player in game.players.values())}
    open_to, options = {each.id for each in technology.faction_deck(game.players[seat].faction, game.sets)}, []
    for each in catalog.technologies.in_sets(game.sets):
        if each.faction not in factions:
            continue
        if not technology.in_deck(game, seat, each.face):
            why_not = technology.why_not_gain(game, seat, each.face)
        elif each.id not in open_to:
            why_not = "it belongs to another faction." if each.faction else "your faction has its own such unit."
        else:
            continue
        options.append(Option(each.face, each.name, aliases=(each.id,), why_not=why_not))
    return options


def _spare(game: Game, seat: Seat, cost: int) -> int:
    """The resources that a player would have left, paying as little as they can."""
    return goods.available(game, seat, "resources") - (cost and max(0, cost - len(REBATES(game, seat))))


def laboratory_for(game: Game, seat: Seat, cost: int, skips: int = 0, without: PlanetId = "") -> Laboratory:
    """One whose ways leave enough to pay `cost`."""
    return Laboratory(game, seat, _spare(game, seat, cost), skips, without)


def waivers_for(game: Game, seat: Seat, face: str, cost: int) -> list[Waiver]:
    """Those that leave enough to pay `cost`."""
    every = WAIVERS(game, Study(seat, face))
    if not cost or not any(each.reserved for each in every):
        return list(every)
    worth = {each.id: each.resources for each in goods.ready_funds(game, seat)}
    worth[goods.GOODS] = goods.GOOD_WORTH(game, seat)
    spare = _spare(game, seat, cost)
    return [each for each in every if sum(worth[id] for id in each.reserved) <= spare]


def is_possible(game: Game, seat: Seat, cost: int) -> bool:
    """Whether the player could pay, and would get something for it."""
    if _spare(game, seat, cost) < 0:
        return False
    laboratory = laboratory_for(game, seat, cost)
    reachable = (
        next(laboratory.ways(each), None) is not None or waivers_for(game, seat, each.face, cost)
        for each in technology.deck(game, seat)
        if each.face not in ONLY_GAINED
    )
    return not MAY_RESEARCH(game, seat) or any(reachable) or bool(abilities.asides(game, seat, MENU))


def in_kind(game: Game, seat: Seat) -> dict[PlanetId, list[str]]:
    """The planets that could pay for a research, each with the technologies that it could then bring."""
    found = {}
    for planet in goods.ready_planets(game, seat) if PAYS_IN_KIND(game, seat) and MAY_RESEARCH(game, seat) else ():
        if colours := planets.view(game, planet).specialties:
            laboratory = laboratory_for(game, seat, 0, without=planet.id)
            alike = (
                each for each in technology.deck(game, seat) if each.colour in colours and each.face not in ONLY_GAINED
            )
            if faces := [each.face for each in alike if next(laboratory.ways(each), None) is not None]:
                found[planet.id] = faces
    return found


class ChooseResearch(Question, tag="choose_research"):
    """May research one technology for `cost` resources. `first` is any other cost, paid only if one is chosen."""

    doing = "research"

    cost: int = 0
    first: list[AnyStep] = []
    skips: int = 0  # prerequisites that this one research ignores
    given_up: str = ""  # the face of a technology that this research may not bring back
    optional: bool = True
    only: list[str] = []  # the faces that a card narrows it to
    strategic: bool = False  # it is the Technology card's
    paid_by: PlanetId = ""  # in place of the resources
    back: list[AnyStep] = []  # the choice that this one narrows

    def _in_kind(self, game: Game) -> list[Option]:
        usable = (game.planets[id] for id in (in_kind(game, self.seat) if self.strategic and self.cost else ()))
        detail = "In place of the resources, for a technology of its colour"
        return [Option(IN_KIND + each.id, f"Exhaust {planets.name(game, each)}", detail) for each in usable]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = self._prompt(game, seat)
        if prompt.impossible and game.recall(goods.Unseen).spent:
            # To skip a player who seems able to research would show what they spent on a secret ballot.
            as_seen = snapshots.scratch(game)
            as_seen.memory(goods.Unseen).spent = []
            if not self._prompt(as_seen, seat).impossible:
                prompt.text = "With what you spent on your ballot you can research nothing, but nobody else knows that."
                prompt.exits = [NOTHING]
        return prompt

    def _prompt(self, game: Game, seat: Seat) -> Prompt:
        if self.paid_by and self.paid_by not in in_kind(game, seat):
            return Prompt("That planet can no longer pay.", [], "technology", exits=[BACK])
        planets_instead = self._in_kind(game)
        if _spare(game, seat, self.cost) < 0:
            text = f"You cannot pay {self.cost} resources to research, but a specialty planet would do."
            return Prompt(text, planets_instead, "technology", exits=[NOTHING] * bool(planets_instead))
        options = (
            [Option(INSTEAD, f"Use {barred} instead")] if (barred := MAY_RESEARCH.forbidden_by(game, seat)) else []
        )
        laboratory = laboratory_for(game, seat, self.cost, self.skips, self.paid_by)
        for each in () if barred else technology.deck(game, seat):
            way = next(laboratory.ways(each), None)
            waivers = waivers_for(game, seat, each.face, self.cost) if way is None else []
            why_not = laboratory.why_not(each) if way is None and not waivers else None
            if self.only and each.face not in self.only:
                why_not = "the card does not allow that one."
            if each.face in ONLY_GAINED:
                why_not = "it can be gained, but not researched."
            used = listed(dict.fromkeys(each.name if each.aid else "a specialty" for each in way or ()))
            means = waivers[0].label if waivers else used and f"Uses {used}"
            detail = f"{means}. {each.summary or ''}" if means else each.summary or "Unit upgrade"
            why_not = "you have just given it up." if each.face == self.given_up else why_not
            options.append(Option(each.face, each.name, detail, aliases=(each.id,), why_not=why_not))
        price = f" for {self.cost} resources" if self.cost else ""
        possible = any(not option.why_not for option in options)
        options += _outside_deck(game, seat)
        asides = [*abilities.asides(game, seat, MENU), *planets_instead]
        exits = [*asides, *[BACK if self.back else NOTHING] * (self.optional if possible else bool(asides))]
        return Prompt(f"Research a technology{price}.", options, "technology", exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if aside := abilities.step_aside(game, seat, MENU, picks):
            return [*aside, self]
        if picks == [NOTHING.id]:
            frames.expire(game, MENU, seat)
            return []
        if picks == [BACK.id]:
            return self.back
        if picks[0].startswith(IN_KIND):
            planet = picks[0].removeprefix(IN_KIND)
            first = [*self.first, goods.Payment(seat, [planet], "their research")]
            return [ChooseResearch(seat, 0, first, only=in_kind(game, seat)[planet], paid_by=planet, back=[self])]
        if picks == [INSTEAD]:
            return [PayForResearch(seat, self, "research", [EndOffers(seat), Research(seat, [], 1)])]
        return [UseSpecialties(seat, picks[0], self)]


class UseSpecialties(Question, tag="use_specialties"):
    """Nothing is exhausted until the research is paid for."""

    doing = "research"

    face: str
    choice: ChooseResearch

    def _waivers(self, game: Game) -> dict[str, Waiver]:
        return {each.id: each for each in waivers_for(game, self.seat, self.face, self.choice.cost)}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        wanted = catalog.technologies[cards.id_of(self.face)]
        ways = list(laboratory_for(game, seat, self.choice.cost, self.choice.skips, self.choice.paid_by).ways(wanted))
        options = [Option(" ".join(each.id for each in way), listed(each.name for each in way)) for way in ways]
        which = "What" if any(each.aid for way in ways for each in way) else "Which specialties"
        text = f"{which} do you exhaust for {wanted.name}?"
        if waivers := {} if () in ways else self._waivers(game):
            text = f"How do you meet the prerequisites of {wanted.name}?"
            options += [Option(each.id, each.label) for each in waivers.values()]
        return Prompt(text, options, "specialties", exits=[BACK] if options[1:] or waivers else [])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return [self.choice]
        waiver = self._waivers(game).get(picks[0])
        used = list(waiver.reserved) if waiver else picks[0].split()
        meet = waiver.cost if waiver else ExhaustSpecialties(seat, used)
        then = [EndOffers(seat), meet, Research(seat, [self.face], 1, chosen=[self.face])]
        return [PayForResearch(seat, self.choice, cards.entry_of(self.face).name, then, used)]

    def lapse(self, game: Game, why: str) -> Steps:
        return [self.choice]


class PayForResearch(Question, tag="pay_for_research"):
    """Offers any rebates, and then asks for the rest of the cost. `reserved` planets are kept for their specialties."""

    doing = "research"

    choice: ChooseResearch
    purpose: str
    then: list[AnyStep]
    reserved: list[PlanetId] = []

    def run(self, game: Game) -> Steps | None:
        return super().run(game) if self.choice.cost and REBATES(game, self.seat) else self._pay([])

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        cost, rebates = self.choice.cost, REBATES(game, seat)
        kept = sum(each.resources for each in goods.ready_funds(game, seat) if each.id in self.reserved)
        kept += self.reserved.count(goods.GOODS) * goods.GOOD_WORTH(game, seat)
        short, most = cost + kept - goods.available(game, seat, "resources"), min(cost, len(rebates))
        numbers, alike = Counter(each.id for each in rebates), {each.id: each for each in rebates}
        options = [Option(id, each.name, each.detail, most=min(most, numbers[id])) for id, each in alike.items()]
        wanted = max(short, sum(not each.costly for each in rebates))
        suggested = [each.id for each in sorted(rebates, key=lambda each: each.costly)][: min(most, wanted)]
        text = f"The cost is {cost} resources, and each of these takes 1 off it. Which do you use?"
        exits = [BACK] if short > 0 else [IN_FULL, BACK]
        return Prompt(text, options, "rebates", max(1, short), most, suggested or [IN_FULL.id], exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [BACK.id]:
            return [self.choice]
        alike = {each.id: each for each in REBATES(game, seat)}
        return self._pay([each for id, each in alike.items() for _ in range(picks.count(id))])

    def _pay(self, rebates: list[Rebate]) -> Steps:
        purpose = self.purpose + f" ({len(rebates)} off)" * bool(rebates)
        # What a rebate brings may be a question for another player, which would cut a plan short, so it comes last.
        then = [*self.choice.first, *self.then, *(each.then for each in rebates)]
        cost = self.choice.cost - len(rebates)
        return [Spend(self.seat, cost, "resources", purpose, then, [self.choice], self.reserved)]


class EndOffers(Step, tag="end_research_offers"):
    """What an ability granted for this research is used up."""

    seat: Seat

    def run(self, game: Game) -> Steps:
        frames.expire(game, MENU, self.seat)
        return []


class ExhaustSpecialties(Step, tag="exhaust_specialties"):
    seat: Seat
    used: list[str]  # planets, and the cards of any `Aid`

    def run(self, game: Game) -> Steps:
        used = [planet for planet in planets.controlled(game, self.seat) if planet.id in self.used]
        for planet in used:
            planet.exhausted = True
        if names := listed(planets.name(game, planet) for planet in used):
            game.tell(f"{game.name(self.seat)} uses the specialty of {names}.")
        aids = [game.cards[id] for id in self.used if id in game.cards]
        for card in aids:
            card.exhausted = True
            game.tell(f"{game.name(self.seat)} exhausts **{card.name}** to ignore 1 prerequisite.")
        return [Exhaust(self.seat, card.id) for card in aids]
