"""A leader that keeps ships as they are produced, and brings them into a space combat."""

from collections import Counter
from collections.abc import Iterator

from rules.core import limits, notices, production, unit_options, units
from rules.core.tactical.combat import Combat
from rules.engine.abilities import Use
from rules.engine.hooks import NAMES, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Memory, Picks, Seat
from rules.engine.steps import Question, Steps

STORE_NONE = Option("nothing", "Store none", aliases=("none", "nothing", "no"))


class Stored(Memory, tag="stored_ships"):
    models: dict[str, list[str]] = {}  # by the leader's face


class StoreShips(Question, tag="store_ships"):
    doing = "produce"

    production: int
    face: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        ordered = Counter(model for model, _ in production.Production.of(game, self.production).orders)
        options = unit_options.of_models({model: ordered[model] for model in units.SHIPS})
        text = f"Which of the new ships go on **{NAMES[self.face]}** instead of the board?"
        return Prompt(text, options, "store", 1, ordered.total(), [STORE_NONE.id], [STORE_NONE] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != [STORE_NONE.id]:
            for model in picks:
                production.Production.of(game, self.production).orders.remove((model, None))
            game.memory(Stored).models.setdefault(self.face, []).extend(picks)
            game.tell(f"🏭 {game.name(seat)} produces {units.describe(picks)} onto **{NAMES[self.face]}**.")
        return []


def stores_ships(hero: Rule) -> None:
    def stored(game: Game) -> list[str]:
        return game.recall(Stored).models.get(hero.face, [])

    @hero.modifies(units.WITHHELD, Layer.ADD)
    def out_of_reinforcements(game: Game, source: Source, stock: units.Stock) -> int | None:
        return stored(game).count(stock.model) if stock.seat == source.owner else None

    @notices.shows(hero)
    def what_is_stored(game: Game) -> Iterator[str]:
        if stored(game):
            yield f"**{hero.name}** holds {units.describe(stored(game))}."

    @hero.on(Timing.WHEN, production.Production)
    def offer_to_store(game: Game, source: Source, made: production.Production) -> Steps:
        return [StoreShips(made.seat, made.id, hero.face)] if made.seat == source.owner else []

    def can_release(game: Game, use: Use) -> bool:
        fight = Combat.of(game, use.trigger)
        return not fight.planet and use.seat in fight.seats and bool(stored(game))

    @hero.reaction(
        Timing.AFTER,
        Combat,
        f"Purge {hero.name} to bring in its ships",
        when=can_release,
        purges=True,
        says=lambda game, use: f"purges **{hero.name}**: {units.describe(stored(game))} join the combat.",
    )
    def release(game: Game, use: Use) -> Steps:
        system = Combat.of(game, use.trigger).system
        for model in game.memory(Stored).models.pop(hero.face, []):
            units.add(game, use.seat, model, system)
        return [limits.Enforce(use.seat, system, fleet_only=True)]
