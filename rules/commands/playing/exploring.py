"""Exploring planets, frontier tokens and the edge."""

from collections.abc import Mapping

from rules.commands.playing.common import maybe_card
from rules.core import decks, exploration, planets
from rules.core.edits import drawing
from rules.engine import answers
from rules.engine.abilities import ChooseAction, ChooseTarget
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.prompts import Prompt
from rules.engine.runner import Asked
from rules.engine.state import CardId, Game, Seat


def explore_edge(game: Game, seat: Seat, system: str | None = None) -> None:
    nothing = "Drawing new tiles needs the Age of Exploration event, which is not in this game."
    begin(game, seat, [ChooseAction(seat, "edge", nothing=nothing)], system=_on_map(game, system))


def _on_map(game: Game, system: str | None) -> str | None:
    """With no map, naming any system is the player's word that it is a legal one."""
    return system if game.systems or system is None else exploration.ANYWHERE


def _explorable(game: Game, card: str | None, *among: decks.Deck) -> CardId | None:
    if not among[0].cards(game):
        raise Refused("Exploration needs Prophecy of Kings, which is not among this game's sets.")
    if card is not None and not game.companion:
        raise Refused("I keep every deck in a full game, so I draw the card. `/edit` can hand out a named one.")
    return maybe_card(game, card, *among, what="exploration card")


def explore_planet(game: Game, seat: Seat, planet: str, deck: str | None = None, card: str | None = None) -> None:
    traits = [each for id, each in decks.EXPLORATION.items() if id != exploration.FRONTIER]
    choice = exploration.ChoosePlanet(seat, deck, _explorable(game, card, *traits))
    if game.companion:
        begin(game, seat, [choice], planet=planet)
        return
    prompt = choice.prompt(game, seat)
    id = prompt.read(planet)[0]
    if _answer_its_question(game, seat, id, planets.every(game)):
        answers.answer_typed(game, seat, {"trait": deck} if deck else {})
    else:
        drawing.ExplorePlanet(seat, _allowed(prompt, id), deck).submit(game)


def explore_frontier(game: Game, seat: Seat, system: str, card: str | None = None) -> None:
    choice = exploration.ChooseFrontier(seat, _explorable(game, card, decks.EXPLORATION[exploration.FRONTIER]))
    if game.companion:
        begin(game, seat, [choice], system=_on_map(game, system))
        return
    prompt = choice.prompt(game, seat)
    if not game.systems or not prompt.options:
        raise Refused("There is no frontier token to explore.")
    id = prompt.read(system)[0]
    if not _answer_its_question(game, seat, id, game.systems):
        drawing.ExploreFrontier(seat, _allowed(prompt, id)).submit(game)


def _allowed(prompt: Prompt, id: str) -> str:
    if objection := prompt.objection([id]):
        raise Refused(objection)
    return id


def _answer_its_question(game: Game, seat: Seat, place: str, alike: Mapping[str, object]) -> bool:
    """If the player is being asked to explore such a place, answer. With several ways to, the question is shown."""
    is_asked = False
    for asked in answers.open_to(game, seat):
        ways = _ways_to_explore(game, asked)
        is_asked = is_asked or any(where in alike for where in ways.values())
        if picks := [pick for pick, where in ways.items() if where == place]:
            answers.focus(game, seat, asked.id)
            if len(picks) == 1:
                answers.answer(game, seat, asked.id, picks)
            return True
    if is_asked:
        raise Refused("You are being asked what to explore, and that is not among the choices. `/todo` shows them.")
    return False


def _ways_to_explore(game: Game, asked: Asked) -> dict[str, str]:
    """Each answer to this question that explores, with the planet or system."""
    step, picks = asked.track.steps[-1], [option.id for option in answers.prompt_of(game, asked).options]
    if isinstance(step, exploration.AsksToExplore):
        return {pick: place for pick in picks if (place := step.place(pick))}
    cards = tuple(f"{face}/" for face in exploration.OFFERED_BY)
    if isinstance(step, ChooseTarget):
        return {pick: pick for pick in picks if step.use.ability.startswith(cards)}
    return {pick: pick.partition(" ")[2] for pick in picks if pick.startswith(cards)}
