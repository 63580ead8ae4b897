"""The Prophet's Tears: as you research, ignore a prerequisite or draw an action card."""

from rules.core import action_cards, relics, technology
from rules.core.prerequisites import SKIPS
from rules.core.research import MAY_RESEARCH, MENU, laboratory_for
from rules.core.technology import GainTechnology, Research
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting
from rules.engine.steps import Steps

relic = Rule("relics", "the-prophets-tears")
relics.left_to_the_table(relic, exhausts=True)

skipping = Rule(CORE, "skip-of-the-prophets-tears", name=relic.name)
skipping.gives_owner(SKIPS, Layer.ADD, 1)
owed = Rule(CORE, "draw-of-the-prophets-tears", name=relic.name)

DRAW = "Prophet's Tears: draw an action card"


def lacks_a_prerequisite(game: Game, use: Use) -> bool:
    if game.companion or not MAY_RESEARCH(game, use.seat):
        return False
    laboratory = laboratory_for(game, use.seat, 0)
    return any(laboratory.missing(each) for each in technology.deck(game, use.seat))


@relic.action(
    "Prophet's Tears: ignore 1 prerequisite",
    "skip",
    menu=MENU,
    aside=True,
    when=lacks_a_prerequisite,
    exhausts=relic.face,
    says=lambda game, use: f"exhausts **{relic.name}** to ignore 1 prerequisite.",
)
def ignore_a_prerequisite(game: Game, use: Use) -> None:
    game.lasting.append(Lasting(skipping.face, use.seat, until=MENU))


@relic.action(
    DRAW,
    "draw",
    menu=MENU,
    aside=True,
    when=relics.on_the_board,
    exhausts=relic.face,
    says=lambda game, use: f"exhausts **{relic.name}** to draw an action card as they research.",
)
def draw_with_the_research(game: Game, use: Use) -> None:
    """The card waits for the research, so that one who then researches nothing gets none."""
    game.lasting.append(Lasting(owed.face, use.seat, until="phase"))


@owed.on(Timing.BEFORE, Research)
def draw_what_is_owed(game: Game, source: Source, record: Research) -> Steps:
    if source.owner != record.seat:
        return []
    game.lasting.remove(Lasting(owed.face, record.seat, until="phase"))
    return action_cards.draw(record.seat, 1)


def _unprompted(game: Game, use: Use) -> Research | None:
    """The player's research, if a card gave it to them and so they never saw the research prompt."""
    record = Research.of(game, use.trigger)
    return record if not game.companion and record.seat == use.seat and record.among and record.chosen is None else None


def has_researched_for_free(game: Game, use: Use) -> bool:
    record = _unprompted(game, use)
    gains = frames.recorded(frames.innermost(game), GainTechnology)
    return record is not None and any(each.id > record.id and each.face in record.among for each in gains)


def would_research_for_free(game: Game, use: Use) -> bool:
    """For a player whose research is about to be replaced by something else."""
    return _unprompted(game, use) is not None and not MAY_RESEARCH(game, use.seat)


@relic.reaction(Timing.BEFORE, Research, DRAW, "instead", when=would_research_for_free, exhausts=relic.face)
@relic.reaction(Timing.AFTER, Research, DRAW, when=has_researched_for_free, exhausts=relic.face)
def draw_a_card(game: Game, use: Use) -> Steps:
    return action_cards.draw(use.seat, 1)
