"""Civilized Society: every objective is face up from the start, and the last round is played out."""

from collections.abc import Iterator

from rules.core import decks, notices, objectives, planets, points, preparation
from rules.core.phases import EndPhase
from rules.core.preparation import Moment
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Phase, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import count, listed

event = Rule("galactic-events", "civilized-society")

LAST_ROUND = 2 * objectives.ROW - 1  # in whose status phase an ordinary game has no objective left to reveal
ANY_NUMBER = 99


@event.modifies(objectives.ALL_AT_ONCE, Layer.SET)
def turn_up_every_objective(game: Game, source: Source, _: None) -> bool:
    return True


@event.modifies(objectives.PUBLIC_LIMIT, Layer.SET)
def score_any_number(game: Game, source: Source, seat: Seat) -> int:
    return ANY_NUMBER


@event.modifies(points.WIN_WAITS, Layer.SET)
def play_the_round_out(game: Game, source: Source, _: None) -> bool:
    return True


@preparation.at(event, Moment.OBJECTIVES)
def set_up_at_a_table(game: Game) -> Steps:
    if not game.companion:
        return []
    deals = decks.STAGE_1.is_bots(game)
    how = "" if deals else " `/objective reveal` deals them, or takes their names."
    game.tell(
        f"🏛️ **Civilized Society**: all {2 * objectives.ROW} public objectives start face up.{how} "
        "The game ends only as a status phase does, which `/phase next` tells me."
    )
    return [objectives.reveal_next(game.seating[0])] if deals else []


def _is_last_round(game: Game) -> bool:
    return game.recall(points.Target).reached or game.round >= LAST_ROUND or bool(points.WINNERS(game, None))


@notices.shows(event)
def warn_of_the_end(game: Game) -> Iterator[str]:
    if _is_last_round(game) and not game.winners:
        yield "Civilized Society: the game ends when a status phase next ends, and the most points win."


def _wealth(game: Game, seat: Seat) -> int:
    influence = sum(planets.view(game, planet).influence for planet in planets.controlled(game, seat))
    return influence + game.players[seat].goods


@event.on(Timing.AFTER, EndPhase)
def end_with_the_status_phase(game: Game, source: Source, end: EndPhase) -> Steps:
    if end.phase is not Phase.STATUS or not _is_last_round(game):
        return []
    level = points.best_placed(game)
    if game.companion:
        return [NameWinners(game.move.actor if game.move.actor in game.seating else level[0])]
    game.tell("🏛️ The last status phase is over, so the most points win (Civilized Society).")
    wealth = {seat: _wealth(game, seat) for seat in level}
    if level[1:]:
        totals = listed(f"{game.name(seat)} {total}" for seat, total in wealth.items())
        game.tell(f"The tie goes to the most influence plus trade goods: {totals}.")
    points.end_game(game, [seat for seat in level if wealth[seat] == max(wealth.values())])
    return []


class NameWinners(Question, tag="civilized_winners"):
    """Only the table knows its planets and trade goods, and its count of points may be better than the bot's."""

    doing = "confirm the win"
    anyone = True

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        level = points.best_placed(game)
        most = count(points.POINTS(game, level[0]), "point")
        text = f"The last status phase is over. By my count {listed(map(game.name, level))} "
        if level[1:]:
            text += (
                f"are level on {most}. The highest total of planet influence and trade goods wins, and those still "
                "level share the win. Pick every winner."
            )
        else:
            text += f"wins, with {most}."
        exits = [Option("later", "Not yet")]
        text += " Ending the game cannot be undone."
        return Prompt(text, player_options(game, level), "winner", most=len(level), exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks != ["later"]:
            points.end_game(game, [each for each in game.seating if str(each) in picks])
            return []
        game.tell(f"{game.name(seat)} says that the game is not over yet.")
        return self.skip(game)

    def skip(self, game: Game) -> Steps:
        game.forget(points.Target)
        game.recheck()
        return []
