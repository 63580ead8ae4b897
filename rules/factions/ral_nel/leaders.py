"""The Ral Nel's leaders."""

from rules.core import action_cards, decks, leaders, unit_options, units
from rules.core.action_cards import DrawActionCards, KeepToHandLimit
from rules.core.effects import targets
from rules.core.tactical.combat import AnnounceRetreat, Combat
from rules.core.tactical.retreat import Retreat
from rules.core.tokens import GainTokens
from rules.core.turns import Pass, TurnOver
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, SystemId, Unit
from rules.engine.steps import Ask, Question, Steps

MOST_SHIPS = 2
NONE = Option("nothing", "None yet", aliases=("none", "nothing"))

commander = Rule(leaders.KIND, "watchful-ojz")


def passes_last(game: Game, seat: Seat, passing: Pass) -> bool:
    return passing.seat == seat and all(game.players[each].passed for each in game.seating)


leaders.unlocks_after(commander, Pass, passes_last)


@commander.on(Timing.AFTER, AnnounceRetreat)
def slip_away_first(game: Game, source: Source, announced: AnnounceRetreat) -> Steps:
    combat, seat = Combat.of(game, announced.combat), source.owner
    return [SlipAway(seat, combat.system)] if seat is not None and seat in combat.side(announced.seat) else []


class SlipAway(Question, tag="watchful_ojz"):
    doing = "retreat"

    system: SystemId

    def _ships(self, game: Game) -> list[Unit]:
        return [ship for ship in units.ships(game, self.system, self.seat) if units.of(game, ship).move]

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        ships = self._ships(game)
        groups, best = units.grouped(ships), sorted(ships, key=unit_options.expendable)[-MOST_SHIPS:]
        text = (
            f"**{commander.name}**: which ships, up to {MOST_SHIPS}, retreat at once, before any dice? "
            "They may go to any adjacent system that is free of other players' ships."
        )
        options = unit_options.options(game, groups)
        return Prompt(text, options, "ships", 1, MOST_SHIPS, unit_options.keys(groups, best), [NONE] * bool(ships))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [NONE.id]:
            return []
        game.tell(f"{game.name(seat)} uses **{commander.name}**.")
        going = units.picked(units.grouped(self._ships(game)), picks)
        return [Retreat(seat, self.system, anywhere=True, only=[ship.id for ship in going])]


agent = Rule(leaders.KIND, "kan-kip-rel")


@agent.action(
    f"{agent.name}: draw 2 action cards and give 1 away", when=lambda game, use: not game.companion, exhausts=agent.face
)
def draw_and_share(game: Game, use: Use) -> Steps:
    draw = DrawActionCards(use.seat, 2).numbered(game)
    draw.then = [PassOn(use.seat, draw.id)]
    return [draw, KeepToHandLimit(use.seat)]


class PassOn(Question, tag="kan_kip_rel"):
    doing = "give away an action card"
    manner = Ask.PRIVATE
    needed = True

    draw: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        drawn = DrawActionCards.of(game, self.draw).drawn
        held = decks.card_options(card.id for card in action_cards.hand(game, seat) if card.id in drawn)
        options = [
            Option(f"{card.id} {other}", f"{card.label} to {game.label(other)}", card.detail)
            for card in held
            for other in targets.opponents(game, seat)
        ]
        text = f"**{agent.name}**: which of the new cards do you give away, and to whom?"
        return Prompt(text, options, "gift", suggested=[option.id for option in options[:1]], confirm=True)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        id, other = picks[0].split()
        action_cards.take(game, int(other), game.cards[id])
        return []


hero = Rule(leaders.KIND, "director-nel")


@hero.reaction(
    Timing.AFTER,
    TurnOver,  # so that whatever the last player does on passing comes first
    f"Purge {hero.name} to play on",
    when=lambda game, use: all(game.players[seat].passed for seat in game.seating),
    purges=True,
    says=lambda game, use: f"purges **{hero.name}**, and is no longer passed.",
)
def intrude(game: Game, use: Use) -> Steps:
    game.players[use.seat].passed = False
    return [GainTokens(use.seat, 2), *action_cards.draw(use.seat, 1)]
