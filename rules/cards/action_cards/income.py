"""Action cards whose action brings in trade goods, readies planets or finds something."""

from dataclasses import replace

from rules.core import action_cards, decks, exploration, facts, galaxy, goods, planets, relics
from rules.core.action_cards import KIND
from rules.core.decks import Draw
from rules.core.effects import aims, placing, targets, wealth
from rules.core.goods import GainGoods, Spend
from rules.core.objectives import DrawSecrets
from rules.core.thunders_edge import breakthroughs
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.frames import Enter
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.rule import Rule
from rules.engine.state import Game, Planet, Seat, Zone
from rules.engine.steps import Step, Steps
from rules.engine.words import listed


def _with_trait(game: Game, among: list[Planet], trait: str) -> list[Planet]:
    return [planet for planet in among if trait in planets.view(game, planet).traits]


economic = Rule(KIND, "economic-initiative")


@action_cards.action(economic)
def ready_the_cultural(game: Game, use: Use) -> None:
    wealth.turn(game, _with_trait(game, planets.controlled(game, use.seat), "cultural"), economic.name, exhausted=False)


industrial = Rule(KIND, "industrial-initiative")


@action_cards.action(industrial)
def tax_the_industrial(game: Game, use: Use) -> Steps:
    taxed = _with_trait(game, facts.planets_for_abilities(game, use.seat), "industrial")
    return [GainGoods(use.seat, len(taxed), industrial.name)]


mining = Rule(KIND, "mining-initiative")


def _mines(game: Game, use: Use) -> Prompt:
    own = sorted(facts.planets_for_abilities(game, use.seat), key=lambda each: -goods.worth(game, each, "resources"))
    prompt = targets.planet(game, "Which planet's resources do you gain as trade goods?", own, "You control no planet.")
    return replace(prompt, suggested=[each.id for each in own[:1]], confirm=False)


@action_cards.action(mining, _mines, aim=aims.planet)
def mine(game: Game, use: Use) -> Steps:
    planet = game.planets.get(use.target)
    return [GainGoods(use.seat, goods.worth(game, planet, "resources"), mining.name)] if planet else []


impersonation = Rule(KIND, "impersonation")
SECRET_PRICE = 3


@action_cards.action(impersonation, useless=lambda game, use: wealth.lacks(game, use.seat, SECRET_PRICE, "influence"))
def impersonate(game: Game, use: Use) -> Steps:
    return [Spend(use.seat, SECRET_PRICE, "influence", impersonation.name, [DrawSecrets(use.seat)])]


brilliance = Rule(KIND, "brilliance")


def _saying(words: str, option: Option) -> Option:
    return replace(option, label=f"{words} {option.label}", aliases=(option.label, *option.aliases))


def _inspirations(game: Game, use: Use) -> Prompt:
    lacking = (seat for seat in game.clockwise(use.seat) if not breakthroughs.has(game, seat))
    spent = (p for p in planets.controlled(game, use.seat) if p.exhausted and planets.view(game, p).specialties)
    options = [
        *(_saying("Breakthrough for", each) for each in player_options(game, lacking)),
        *(_saying("Ready", planets.option(game, each)) for each in spent),
    ]
    nothing = "Everyone has their breakthrough, and you have no exhausted planet with a specialty."
    return Prompt(
        "Who gains their breakthrough, or which planet readies?", options, "target", confirm=True, nothing=nothing
    )


@action_cards.action(
    brilliance, _inspirations, aim=lambda game, use: (aims.player if use.target.isdigit() else aims.planet)(game, use)
)
def inspire(game: Game, use: Use) -> Steps:
    if planet := game.planets.get(use.target):
        wealth.turn(game, [planet], brilliance.name, exhausted=False)
    return [breakthroughs.GainBreakthrough(seat) for seat in game.seating if str(seat) == use.target]


expedition = Rule(KIND, "archaeological-expedition")
DUG = 3


def _digs(game: Game, use: Use) -> Prompt:
    traits = {t for planet in facts.planets_for_abilities(game, use.seat) for t in planets.view(game, planet).traits}
    options = [
        Option(id, id.capitalize(), why_not=None if id in traits else f"you control no {id} planet.")
        for id in decks.EXPLORATION
        if id != exploration.FRONTIER
    ]
    nothing = "You control no planet with a trait."
    return Prompt("Which exploration deck do you search?", options, "trait", confirm=True, nothing=nothing)


@action_cards.action(expedition, _digs, aim=lambda game, use: f" on the {use.target} deck")
def dig(game: Game, use: Use) -> Steps:
    draws = [Draw(use.seat, use.target).numbered(game) for _ in range(DUG)]
    sift = Sift(use.seat, [draw.id for draw in draws])
    return [Enter("exploration", [*draws, sift], decks.EXPLORATION[use.target].name)]


class Sift(Step, tag="sift_for_fragments"):
    seat: Seat
    draws: list[int]

    def run(self, game: Game) -> Steps:
        found = [card for id in self.draws if (card := Draw.of(game, id).card)]
        fragments = {each.face for each in relics.FRAGMENTS.values()}
        for id in found:
            kept = cards.face_of(id) in fragments
            cards.put(game, id, Zone.PLAY if kept else Zone.DISCARD, self.seat if kept else None)
        held = relics.fragments(game, self.seat)
        game.tell(
            f"🔭 {game.name(self.seat)} reveals {listed(cards.entry_of(id).name for id in found) or 'nothing'}, "
            f"and now has {relics.describe_fragments(held) if held else 'no fragment'}."
        )
        return []


probe = Rule(KIND, "exploration-probe")
exploration.OFFERED_BY.add(probe.face)


def _frontiers(game: Game, use: Use) -> Prompt:
    near = placing.near_fleets(game, use.seat)
    return targets.system(
        game,
        "Which frontier token do you explore?",
        (system for system in galaxy.systems(game) if system.frontier),
        "No frontier token is in or next to a system with your ships.",
        lambda system: None if system.id in near else "you have no ship in it or next to it.",
    )


@action_cards.action(probe, _frontiers, aim=aims.system)
def send_the_probe(game: Game, use: Use) -> Steps:
    system = game.systems.get(use.target)
    return exploration.explore_frontier(game, use.seat, system.id) if system and system.frontier else []
