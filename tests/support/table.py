"""A game without Discord. Players answer real prompts, and the game is saved and reloaded after every move."""

import itertools

from rules import catalog
from rules.commands import editing, lobby, playing
from rules.commands.lobby import Choices
from rules.commands.moves import Play
from rules.core import points, views
from rules.engine import answers, cards, dice, snapshots
from rules.engine.state import Person, Zone

SIX_PLAYER_MAP = "60 65 20 78 67 46 28 40 76 79 70 25 69 39 74 64 37 26 0 73 41 0 19 72 0 47 68 0 21 77 0 29 45 0 27 80"


class Table:
    """`Table("sol", "hacan", "xxcha")` seats those factions clockwise, as `table.sol` and so on.

    A name that starts with `?` is a player whose faction the bot is not told.
    """

    def __init__(self, *factions, seed=0, **choices):
        self.news, self.replies, self.now = [], [], 0
        self.game = lobby.new_game(Person(100, "host"), seed.to_bytes(32), "Test")
        self.move(None, lambda game: lobby.configure(game, Choices(**{"mode": "companion", **choices})))
        factions = factions or ("sol", "hacan", "xxcha")
        for seat, faction in enumerate(factions):
            chosen = None if faction.startswith("?") else faction
            self.move(None, lambda game: lobby.join(game, Person(100 + seat, f"p{seat}"), chosen))  # noqa: B023
        self.seat(factions)
        self.move(None, lobby.start)

    def seat(self, factions):
        self.players = [Player(self, seat) for seat in range(len(factions))]
        for faction, player in zip(factions, self.players, strict=True):
            setattr(self, faction.strip("?").replace("-", "_"), player)

    def move(self, seat, command):
        play = Play(snapshots.load(snapshots.save(self.game)), seat, self.now, command)
        play.finish()
        self.last, self.replies = play.game.move, play.game.move.replies
        self.news += play.game.move.news
        self.game = snapshots.load(snapshots.save(play.game))

    def next_roll(self, *results):
        """Wind the dice on until these are the next rolls."""
        room = self.game.room
        room.chances = next(
            counter
            for counter in itertools.count(room.chances)
            if all(dice.outcome(room.seed, counter + n, 10) + 1 == result for n, result in enumerate(results, 1))
        )

    def heard(self, seat=None):
        """All that a seat has been told, or with none, all that was said in public."""
        return "\n".join(news.text for news in self.news if news.reaches(seat))

    @property
    def said(self):
        """What the last move said in public."""
        return "\n".join(news.text for news in self.last.public)

    def view(self, seat=None):
        return views.view(self.game, seat)

    @property
    def objectives(self):
        return [card.name for card in self.view().objectives]

    @property
    def laws(self):
        return [card.name for card in self.view().laws]

    def zone(self, face):
        """Where a card is; None is its deck."""
        return self.game.cards[face].zone if face in self.game.cards else None

    def system(self, label):
        return next(system for system in self.game.systems.values() if system.hex and system.hex.label == label)

    def leave_only(self, deck, *ids):
        """Purge the rest of a deck, so that the next draw is known."""
        for id in deck.undealt(self.game):
            if catalog.faces[cards.face_of(id)].id not in ids:
                cards.put(self.game, id, Zone.PURGED)


class Player:
    def __init__(self, table, seat):
        self.table, self.seat = table, seat

    def does(self, command, *args, **options):
        self.table.move(self.seat, lambda game: command(game, self.seat, *args, **options))

    def chooses(self, *answers):
        """Answer one prompt after another, in words."""
        for answer in answers:
            self.does(playing.answer, str(answer))

    def accepts(self):
        """Take the suggestion. With none, take the way out, or else the first option."""
        asked = next(each for each in answers.open_to(self.table.game, self.seat) if each.manner.awaited)
        prompt = answers.prompt_of(self.table.game, asked)
        ways = [way for way in prompt.exits if way.id not in ("back", "wait")] or prompt.options
        self.does(answers.answer, asked.id, prompt.suggested or [ways[0].id])

    def votes(self, outcome, votes=None):
        self.does(playing.vote, outcome, votes)

    def gets(self, *relics, fragments=None):
        for relic in relics:
            self.does(editing.relic, self.seat, relic, None)
        if fragments:
            self.does(editing.fragments, self.seat, fragments, None)

    @property
    def asked(self):
        """The prompt that play is waiting on this player for, if any."""
        awaited = [each for each in answers.open_to(self.table.game, self.seat) if each.manner.awaited]
        return answers.prompt_of(self.table.game, awaited[0]) if awaited else None

    @property
    def prompt(self):
        return answers.prompt_of(self.table.game, answers.open_to(self.table.game, self.seat)[0])

    @property
    def options(self):
        return [option.label for option in self.prompt.options]

    @property
    def view(self):
        return self.table.view(self.seat).me

    @property
    def points(self):
        return points.POINTS(self.table.game, self.seat)

    @property
    def relics(self):
        return [card.name for card in self.view.relics]

    @property
    def heard(self):
        return self.table.heard(self.seat)
