"""Exploring planets and frontier tokens."""

from rules import catalog
from rules.core import facts, galaxy, planets, relics
from rules.core.decks import EXPLORATION, Draw, card_options
from rules.engine import cards
from rules.engine.frames import Enter
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Record
from rules.engine.state import CardId, Game, Picks, PlanetId, Seat, SystemId, Zone
from rules.engine.steps import Question, Step, Steps, give_up
from rules.engine.words import blockquote, listed

FRONTIER = "frontier"
ANYWHERE = "table"  # the target when the bot has no map
OFFERED_BY: set[str] = set()  # the faces of cards whose target is a planet or frontier token to explore


def explore(
    game: Game, seat: Seat, deck: str, planet: PlanetId | None, system: SystemId | None, named: str | None = None
) -> Steps:
    return [Enter("exploration", [Explore(seat, deck, planet, system, named)], EXPLORATION[deck].name)]


class Explore(Record, tag="explore"):
    """A `when` hook may add to `draws`, of which the player resolves one. `after` follows the card's effect."""

    seat: Seat
    deck: str
    planet: PlanetId | None
    system: SystemId | None
    named: str | None = None
    draws: int = 1

    def apply(self, game: Game) -> Steps:
        draws = [Draw(self.seat, self.deck, self.named).numbered(game) for _ in range(self.draws)]
        if draws[1:]:
            return [*draws, ChooseFind(self.seat, [draw.id for draw in draws], self.planet, self.system)]
        return [*draws, ShowFind(draws[0].id, self.planet, self.system)]


class AsksToExplore(Question):
    """A question that `/explore` can answer."""

    def place(self, pick: str) -> str | None:
        """The planet or system that this answer explores, if any."""
        return pick


class ChooseFind(Question, tag="choose_find"):
    doing = "choose an exploration card"
    needed = True

    draws: list[int]
    planet: PlanetId | None
    system: SystemId | None

    def _drawn(self, game: Game) -> dict[CardId, int]:
        return {card: id for id in self.draws if (card := Draw.of(game, id).card)}

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = card_options(self._drawn(game))
        shown = "".join(f"\n**{option.label}**{blockquote(option.detail)}" for option in options)
        text = f"Which card do you resolve? The rest are discarded.{shown}"
        return Prompt(text, options, "find", suggested=[option.id for option in options[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        drawn = self._drawn(game)
        if rest := [cards.put(game, id, Zone.DISCARD).name for id in drawn if id != picks[0]]:
            game.tell(f"{game.name(seat)} draws {len(drawn)} exploration cards, and discards {listed(rest)}.")
        return [ShowFind(drawn[picks[0]], self.planet, self.system)]


def explore_frontier(game: Game, seat: Seat, target: str, named: str | None = None) -> Steps:
    return explore(game, seat, FRONTIER, None, None if target == ANYWHERE else target, named)


def frontier_prompt(game: Game, seat: Seat, text: str, *, unopposed: bool = False) -> Prompt:
    """The frontier tokens that the player could explore. `unopposed` leaves out systems with others' ships."""
    if not game.systems:
        return Prompt(text, [Option(ANYWHERE, "Explore it")], "system", confirm=True)
    options = []
    for system in galaxy.systems(game):
        why_not = None if system.frontier else "it has no frontier token."
        if unopposed and facts.has_opposing_ships(game, seat, system):
            why_not = why_not or "another player has ships there."
        options.append(galaxy.option(game, system, why_not))
    return Prompt(text, options, "system", confirm=game.companion, nothing="There is no frontier token to explore.")


class ChooseFrontier(Question, tag="choose_frontier"):
    doing = "explore"

    named: str | None = None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        return frontier_prompt(game, seat, "Which frontier token do you explore?")

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return explore_frontier(game, seat, picks[0], self.named)

    def lapse(self, game: Game, why: str) -> Steps:
        return give_up(game, self.seat, why)


class ChoosePlanet(Question, tag="choose_planet_to_explore"):
    """`deck` is for a planet with a trait that the bot does not know of."""

    doing = "explore"

    deck: str | None = None
    named: str | None = None

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        no_trait = "it has no trait, so it is not explored. If a card gave it one, add the `deck` option."
        options = []
        for planet in planets.by_name(game):
            why_not = None if self.deck or planets.view(game, planet).traits else no_trait
            mine = game.companion or planet.controller == seat
            options.append(planets.option(game, planet, why_not if mine else "you do not control it."))
        return Prompt("Which planet do you explore?", options, "planet", confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return [ChooseTrait(seat, picks[0], self.deck, self.named)]


class ChooseTrait(AsksToExplore, tag="choose_trait"):
    doing = "choose an exploration deck"
    needed = True

    planet: PlanetId
    deck: str | None = None
    named: str | None = None

    def place(self, pick: str) -> str:
        return self.planet

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        planet = planets.every(game).get(self.planet)
        traits = () if planet is None else (self.deck,) if self.deck else planets.view(game, planet).traits
        if self.named:
            traits = tuple(t for t in traits if t == catalog.explorations[cards.id_of(self.named)].deck)
        options = [Option(trait, trait.capitalize()) for trait in traits]
        nothing = "That card is not in a deck that this planet is explored from."
        return Prompt(
            "It has more than one trait. Which deck do you draw from?",
            options,
            "trait",
            suggested=list(traits[:1]),
            nothing=nothing,
        )

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        return explore(game, seat, picks[0], self.planet, planets.every(game)[self.planet].system, self.named)

    def lapse(self, game: Game, why: str) -> Steps:
        return give_up(game, self.seat, why)


class ShowFind(Step, tag="show_find"):
    draw: int
    planet: PlanetId | None
    system: SystemId | None

    def run(self, game: Game) -> Steps:
        draw = Draw.of(game, self.draw)
        if draw.card is None:
            return []
        planet, system = planets.every(game).get(self.planet or ""), game.systems.get(self.system or "")
        where = "a frontier token" + (f" in {galaxy.name(game, system)}" if system else "")
        if planet:
            where = planets.name(game, planet)
        elif system:
            system.frontier = False
        card = catalog.explorations[cards.id_of(draw.card)]
        text = "" if card.fate == "fragment" else blockquote(card.summary)
        game.tell(f"🔭 {game.name(draw.seat)} explores {where} and finds **{card.name}**.{text}")
        return [Find(draw.seat, draw.card, self.planet, system.id if system else None)]


class Find(Record, tag="find"):
    """An exploration card is resolved and put where it belongs."""

    seat: Seat
    card: CardId
    planet: PlanetId | None
    system: SystemId | None

    def about(self, game: Game) -> str:
        return cards.face_of(self.card)

    def apply(self, game: Game) -> Steps:
        card = catalog.explorations[cards.id_of(self.card)]
        match card.fate:
            case "fragment":
                cards.put(game, self.card, Zone.PLAY, self.seat)
                held = relics.describe_fragments(relics.fragments(game, self.seat))
                game.tell(f"{game.name(self.seat)} now has {held}.")
            case "keep":
                cards.put(game, self.card, Zone.PLAY, self.seat)
            case "attach":
                cards.put(game, self.card, Zone.ATTACHED, at=self.planet or "")
            case "purge":
                cards.put(game, self.card, Zone.PURGED)
            case "discard":
                cards.put(game, self.card, Zone.DISCARD)
        return []
