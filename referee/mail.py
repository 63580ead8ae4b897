"""Turns what a move did into the letters that tell of it."""

from collections import defaultdict

from referee.letters import AnyLetter, Place, Post, Reminder, Status, Summons, Whisper, pages, status_lane
from rules.commands.moves import Play
from rules.core import turns
from rules.core.strategy import OfferSecondary
from rules.core.tactical import combat
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.runner import Asked
from rules.engine.steps import Ask, Question

MOST_PICTURES = 3


def write(play: Play, channel: int) -> list[tuple[str, AnyLetter]]:
    """Each letter with its lane."""
    game, move = play.game, play.game.move
    people, newly_asked = game.room.people, play.newly_asked
    letters: list[tuple[str, AnyLetter]] = [(status_lane(channel), Status())]
    letters += [(f"channel:{channel}", post) for post in _posts(play, newly_asked)]
    for seat in game.seating:
        private = "\n".join(news.text for news in move.news if news.to and seat in news.to)
        person = people[seat].id
        letters += [(f"dm:{person}", Whisper(person, seat, page, seat == move.actor)) for page in pages(private)]
    for asked in newly_asked:
        if asked.manner in (Ask.PRIVATE, Ask.SEALED, Ask.NOTICE) and not game.has_caretaker(asked.seat):
            person = people[asked.seat].id
            letters.append((f"dm:{person}", Summons(person, asked.seat, asked.track.serial)))
    return letters


def _posts(play: Play, newly_asked: list[Asked]) -> list[Post]:
    """One merged message, which ends by calling on whoever is newly asked."""
    game, move = play.game, play.game.move
    people, asked = game.room.people, [each for each in newly_asked if each.manner is not Ask.SEALED]
    called: dict[str, list[int]] = defaultdict(list)
    for each in asked:
        if game.has_caretaker(each.seat):
            step = each.track.steps[-1]
            if isinstance(step, Question) and step.anyone:  # the caretaker leaves it to the table
                called[each.task] += [people[seat].id for seat in game.seating if not game.has_caretaker(seat)]
        elif each.seat != move.actor or move.anonymous:  # a missing ping would show who closed a sealed window
            called[each.task].append(people[each.seat].id)
    calls = [f"👉 {' '.join(f'<@{person}>' for person in ids)}: {_to_you(task)}." for task, ids in called.items()]
    posts = [Post(page) for page in pages("\n".join([*(news.text for news in move.public), *calls]))]
    for post in posts:
        post.pings = sorted({person for ids in called.values() for person in ids if f"<@{person}>" in post.text})
    for post in posts[-1:]:
        post.pictures = [news.picture for news in move.public if news.picture][-MOST_PICTURES:]
        post.menu = next((news.menu for news in move.public if news.menu), "")
        post.knock = sorted({people[seat].id for news in move.public for seat in news.knock})
        post.my_move = bool(asked or post.knock) or any(news.to and not news.unhinted for news in move.news)
    turn = frames.find(game, turns.FRAME)
    if posts and turn and not posts[-1].menu and _is_of_the_turn(play, asked):
        last = posts[-1]
        last.turn = turn.id
        if turn.id > play.ids:
            last.place = Place.OPENS
        elif not (posts[1:] or last.pictures or (called and combat.current(game))):
            early = not called and any(
                isinstance(step, OfferSecondary) for track in game.tracks for step in track.steps
            )
            last.place = Place.EARLY if early else Place.WITHIN
            last.calls = [
                Reminder(
                    people[each.seat].id,
                    each.seat,
                    each.track.serial,
                    f"👉 Your move: {_to_you(each.task)}.",
                    sealed=False,
                )
                for each in asked
                if people[each.seat].id in last.pings
            ]
            if {each.person for each in last.calls} != set(last.pings):  # the table is called for a caretaker
                last.place, last.calls = Place.APART, []
    return posts


def _is_of_the_turn(play: Play, asked: list[Asked]) -> bool:
    """Unlike a deal, an edit or an undo. It does not depend on whether an answer or a deadline moved play on."""
    game = play.game
    if game.move.rewind is not None or game.move.calls_again:
        return False
    if any(each.track is aside for each in asked for aside in game.room.asides):
        return False
    card_in_play = any(frame.holds == frames.PLAY for frame in frames.every(game))
    moved = (track for track in game.tracks if track.serial > play.serial or track is game.move.origin)
    used = any(isinstance(record, Use) for frame in game.move.ended for record in frame.records.values())
    return used or any(track.main or card_in_play for track in moved)


def _to_you(task: str) -> str:
    """A task is worded to follow "Waiting for Sol to"."""
    return task.replace(" their ", " your ")
