"""The Alliance variant's own steps. The core knows the rest of it, through `facts.side` and `facts.is_opponent`."""

from dataclasses import replace

from rules.core import adjacency, alliance_cards, control, facts, leaders, notes, planets, tokens, units
from rules.core.trade.timing import ARE_NEIGHBOURS, Pair
from rules.engine import cards
from rules.engine.abilities import MAY_USE, Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Planet, PlanetId, Seat, Zone
from rules.engine.steps import Question, Steps
from rules.engine.words import listed

variant = Rule.always("allies", "The alliance")
KEEP = Option("nothing", "Exchange none", aliases=("none", "nothing", "no"))


def form(game: Game, one: Seat, other: Seat) -> None:
    for seat, ally in ((one, other), (other, one)):
        game.players[seat].ally = ally
        cards.put(game, cards.own_copy("promissory-notes:alliance", seat), Zone.PURGED)
        alliance_cards.give(game, game.players[ally].faction or "", seat)
    game.tell(
        f"🤝 {game.name(one)} and {game.name(other)} are allies. Each purges their Alliance note, and has the other's "
        "commander ability."
    )
    for commander in (card for seat in (one, other) for card in leaders.of_rank(game, seat, "commander", Zone.LOCKED)):
        leaders.unlock(game, commander)


def _is_an_allys_note(game: Game, source: Source, use: Use) -> bool:
    ally = game.players[use.seat].ally
    is_note = ally is not None and use.card is not None and cards.entry_of(use.card).kind == notes.KIND
    return is_note and notes.owner_of(game, use.card or "") == ally


variant.forbids(MAY_USE, _is_an_allys_note)


@variant.modifies(ARE_NEIGHBOURS, Layer.SET)
def allies_can_be_neighbours(game: Game, source: Source, pair: Pair) -> bool | None:
    """For trading. To objectives and abilities, an ally is not another player."""
    if game.players[pair[0]].ally != pair[1]:
        return None
    mine, theirs = (adjacency.presence(game, seat) for seat in pair)
    near = (there for seat in pair for here in mine for there in (here, *adjacency.links(game, seat)[here]))
    return not theirs.isdisjoint(near)


@variant.on(Timing.AFTER, tokens.Redistribute)
def offer_an_exchange(game: Game, source: Source, moment: tokens.Redistribute) -> Steps:
    return [] if game.players[moment.seat].ally is None else [ExchangePlanets(moment.seat)]


def _receiver(game: Game, planet: Planet) -> Seat | None:
    """The controller's ally, if they have a unit on the planet."""
    ally = None if planet.controller is None else game.players[planet.controller].ally
    return ally if ally is not None and units.on(game, planet.id, ally) else None


class ExchangePlanets(Question, tag="exchange_planets"):
    doing = "exchange planets with their ally"

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = []
        for planet in game.planets.values():
            if planet.controller in facts.side(game, seat) and _receiver(game, planet) is not None:
                option = planets.option(game, planet)
                verb = "Give" if planet.controller == seat else "Ask for"
                options.append(replace(option, label=f"{verb} {option.label}", aliases=(option.label,)))
        text = "You may exchange planet cards with your ally, where the receiver has a ground force or structure."
        return Prompt(text, options, "planets", 1, len(options), [KEEP.id], [KEEP] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        chosen = [game.planets[pick] for pick in picks if pick != KEEP.id]
        wanted = [planet.id for planet in chosen if planet.controller != seat]
        _hand_over(game, [planet for planet in chosen if planet.controller == seat])
        return [YieldPlanets(facts.side(game, seat)[1], wanted)] if wanted else []


class YieldPlanets(Question, tag="yield_planets"):
    doing = "give their ally planets or not"

    wanted: list[PlanetId]

    def _planets(self, game: Game) -> list[Planet]:
        return [
            p for p in planets.controlled(game, self.seat) if p.id in self.wanted and _receiver(game, p) is not None
        ]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        names = listed(planets.name(game, planet) for planet in self._planets(game))
        options = [Option("yes", "Agree"), Option("no", "Refuse")] if names else []
        return Prompt(f"Your ally asks you for {names}.", options, "agreement", suggested=["no"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["yes"]:
            _hand_over(game, self._planets(game))
        else:
            game.tell(f"{game.name(seat)} keeps their planets.")
        return []


def _hand_over(game: Game, given: list[Planet]) -> None:
    """Each card stays ready or exhausted, and nobody counts as gaining control."""
    for planet in given:
        giver, receiver = planet.controller or 0, _receiver(game, planet) or 0
        control.set_controller(game, planet, receiver)
        game.tell(f"🪐 {game.name(giver)} hands **{planets.name(game, planet)}** to {game.name(receiver)}.")
