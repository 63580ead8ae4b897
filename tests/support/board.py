"""A full game, set up and stopped where a test wants it."""

from rules.core import fleets, planets, tokens, units
from rules.core.control import set_controller
from rules.engine import cards, names, runner, snapshots
from rules.engine.hexes import Hex
from rules.engine.state import NEUTRAL, Zone
from tests.support.table import Table

# Homes at 301, 307 and 313, and the same planets in every test. `Board(tiles={"201": "41"})` swaps a tile.
THREE_PLAYER_MAP = (
    "19 20 21 22 23 24 46 27 28 29 47 30 31 32 48 33 34 35 0 36 -1 -1 -1 37 0 38 -1 -1 -1 49 0 50 -1 -1 -1 26"
)
_SET_UP = {}


class Board(Table):
    """`Board("sol", "hacan", "xxcha")` stops at the first player's first turn. That player is the speaker.

    Strategy cards are picked lowest first, unless `picks` names them in picking order; `picks=None` stops before
    the first pick. Players hold no secret objective unless `secrets` is true. The base game is the default, so that
    nothing is explored.
    """

    def __init__(self, *factions, sets="base", tiles=None, picks=(), secrets=False, reactions="quick", **choices):
        factions = factions or ("sol", "hacan", "xxcha")
        key = repr((factions, sets, tiles, picks, secrets, reactions, choices))
        if key not in _SET_UP:  # set-up takes longer than most tests
            self._set_up(factions, sets, tiles, picks, secrets, reactions, choices)
            _SET_UP[key] = snapshots.save(self.game), tuple(self.news), self.last
        saved, news, self.last = _SET_UP[key]
        self.game, self.news, self.replies, self.now = snapshots.load(saved), list(news), self.last.replies, 0
        self.seat(factions)

    def _set_up(self, factions, sets, tiles, picks, secrets, reactions, choices):
        spaces = choices.pop("map", THREE_PLAYER_MAP if len(factions) == 3 else "rulebook").split()
        for label, tile in (tiles or {}).items():
            spaces[Hex.labelled(label).index_in_string - 1] = tile
        super().__init__(*factions, mode="full", sets=sets, map=" ".join(spaces), reactions=reactions, **choices)
        self.game.speaker = 0
        self.play_until("strategy")
        for card in [] if secrets else list(cards.within(self.game, "objectives", Zone.HAND)):
            cards.to_deck(self.game, card.id)
        for pick in picks or ():
            self.awaited[0].chooses(pick)
        if picks is not None:
            self.play_until("turn")

    @property
    def awaited(self):
        return [player for player in self.players if player.asked]

    def play_until(self, topic):
        """Take every suggestion, or else decline, until someone is asked about `topic`."""
        while not any(player.asked.topic == topic for player in self.awaited):
            self.awaited[0].accepts()

    def end_action_phase(self):
        """Have everyone pass, leaving their strategy cards unplayed."""
        while self.game.phase == "action":
            for card in cards.within(self.game, "strategy-cards", Zone.PLAY):
                card.exhausted = True
            player = self.awaited[0]
            player.chooses("pass") if player.asked.topic == "turn" else player.accepts()

    def wait(self, seconds):
        self.now += seconds
        self.move(None, lambda game: None)

    @property
    def deadline(self):
        return runner.next_deadline(self.game)

    def planet(self, name):
        known = {id: (planets.name(self.game, planet),) for id, planet in self.game.planets.items()}
        return self.game.planets[names.find(name, known, "planet")]

    def _where(self, where):
        """A position such as `101` is its space area; anything else is a planet."""
        if where.isdigit():
            return self.system(where).id, None
        return self.planet(where).system, self.planet(where).id

    def place(self, player, typed, where):
        """Add units, for a player or for `"neutral"`. Units on a planet bring its control."""
        seat, (system, planet) = NEUTRAL if player == "neutral" else player.seat, self._where(where)
        for squad in fleets.read(typed).squads:
            units.add(self.game, seat, squad.unit.model, system, planet, squad.count)
        if planet and seat != NEUTRAL and self.game.planets[planet].controller is None:
            set_controller(self.game, self.game.planets[planet], seat)

    def clear(self, *players):
        """Take these players' ships, or everyone's, off the board."""
        seats = [player.seat for player in players or self.players]
        self.game.units = {id: unit for id, unit in self.game.units.items() if unit.planet or unit.owner not in seats}

    def units(self, player, where):
        """Such as `1 carrier and 2 infantry`, or `nothing`."""
        seat, (system, planet) = NEUTRAL if player == "neutral" else player.seat, self._where(where)
        return units.describe(unit for unit in units.at(self.game, system, seat) if unit.planet == planet)

    def deal(self, player, *faces):
        """Put cards in a hand, such as `action-cards:sabotage`."""
        for face in faces:
            id = next(id for n in range(4) if (id := cards.copy_id(face, n)) not in self.game.cards or n == 3)
            cards.put(self.game, id if cards.entry_of(face).copies > 1 else face, Zone.HAND, player.seat)

    def teach(self, player, *technologies):
        for id in technologies:
            cards.put(self.game, cards.own_copy(f"technologies:{id}", player.seat), Zone.PLAY, player.seat)

    def state(self, player):
        """The player's goods, commodities and pools, to read or set. It is replaced by every move."""
        return self.game.players[player.seat]

    def sheet(self, player):
        return tokens.sheet(self.game, player.seat)
