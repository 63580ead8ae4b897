"""All that one viewer gets from the bot, as plain values to compare. A viewer of `None` is a spectator."""

import inspect
from dataclasses import replace
from types import ModuleType

from msgspec import structs

from referee import export, log, mail
from referee.letters import Post, Reminder, Status, Summons
from rules.commands import cardplay, completion, playing
from rules.commands.completion import Suggester
from rules.commands.editing import suggestions
from rules.commands.moves import Play
from rules.commands.standing import reactions, scores, strategy_cards, votes
from rules.core import panels, views
from rules.engine import answers
from rules.engine.state import Game, Seat

Shown = dict[str, object]


def _suggesters(module: ModuleType) -> dict[str, Suggester]:
    return {
        f"{module.__name__}.{name}": function
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
        if list(inspect.signature(function).parameters) == ["game", "seat"]
        if "Option]" in str(inspect.signature(function).return_annotation)
    }


SUGGESTERS: dict[str, Suggester] = {
    "/act": completion.from_prompt(playing.act, "action", "turn"),
    "/answer": completion.from_prompt(lambda game, seat: None),
    "/explore edge": completion.from_prompt(playing.explore_edge, "system"),
    **{
        name: suggest
        for module in (completion, suggestions, cardplay, reactions, scores, strategy_cards, votes)
        for name, suggest in _suggesters(module).items()
    },
}


def at_a_glance(game: Game, viewer: Seat | None) -> Shown:
    """The status, the viewer's hand and their questions."""
    # The fingerprint commits to the seed, and tells nothing of it.
    shown: Shown = {"view": replace(views.view(game, viewer), fingerprint="")}
    if viewer is not None:
        shown["prompts"] = [(each.manner, views.question(game, each)) for each in answers.open_to(game, viewer)]
        shown["waits"] = list(game.room.waits.get(viewer, {}).values())
        shown["Undo button"] = game.room.moves.get(viewer)
    return shown


def on_request(game: Game, viewer: Seat | None) -> Shown:
    """Pictures and autocomplete."""
    view, progress = views.view(game, viewer), views.progress(game, viewer)
    return {
        "map": views.board(game),
        "progress": progress,
        "score board": panels.score_board(view, views.race(game)),
        "sheets": [panels.sheet(view, each, progress if each is view.me else {}) for each in view.players],
        **{f"autocomplete {name}": list(suggest(game, viewer)) for name, suggest in SUGGESTERS.items()},
    }


def of_move(play: Play, viewer: Seat | None) -> Shown:
    """The messages that reach the viewer, and what the move adds to the log and the export."""
    game, sent = play.game, list[object]()
    for _, letter in mail.write(play, 0):
        # Nonces are random. Serials and turn ids route a letter, and are never shown.
        if isinstance(letter, Post):
            calls = [call.text for call in letter.calls if call.seat == viewer]
            sent += [structs.replace(letter, nonce="", calls=[], turn=bool(letter.turn)), *calls]
        elif not isinstance(letter, Status) and letter.seat == viewer:
            sent.append(
                structs.replace(letter, nonce="", **{"serial": 0} if isinstance(letter, Summons | Reminder) else {})
            )
    record = export.build(0, game, [(0, game.room.now, log.write(game, play.serial))])
    return {
        "messages": sent,
        "replies": game.move.replies if viewer == game.move.actor else [],
        "export": structs.replace(record, fingerprint=""),
    }
