"""The standing orders that a seeded player gives, as they would type them, while they are being asked anyway."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random

from rules.commands.standing import Typed, common, reactions, strategy_cards, votes
from rules.commands.standing.defence import Defence
from rules.commands.standing.reactions import NoReactions
from rules.commands.standing.turns import Passing
from rules.core import strategy
from rules.core.agenda import motion as motions
from rules.core.agenda import sitting, voting
from rules.core.agenda.voting import ABSTAIN
from rules.core.strategy import StrategicAction
from rules.engine import frames
from rules.engine.hooks import NAMES
from rules.engine.state import Game, Phase, Seat
from simulation import players
from simulation.sight import Sight

# How often each order is given, when the player thinks of it.
ROUTINE = 0.95  # picks, secondaries, scoring, defence and the end of turns
PASSES = 0.85  # with no tactic token and no strategy card left
ABSTAINS = players.DECLINES  # on each agenda, as when asked
VOTES_AHEAD = 0.8
KEEPS_A_CARD_BACK = players.DECLINES
FORGOES_AT_END_OF_TURN = players.TAKES_SUGGESTION  # for a round; as often as they just end the turn when asked
TRUSTS_SUGGESTIONS = players.TAKES_SUGGESTION
FOLLOWS = 2 / 3  # as when asked
USES = {reactions.ALWAYS: 5, reactions.NEVER: 2, reactions.ASK: 1}


class Orderer:
    """Each matter is thought over once: for a game, a round, an agenda or a hand."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(f"orders {seed}")
        self._considered: set[Hashable] = set()

    def think(self, game: Game, seat: Seat) -> Typed | None:
        typed = Typed()
        every = self._routine, self._round, self._turn, self._agenda, self._reactions
        for consider in (self._agenda,) if game.companion else every:
            consider(game, seat, typed)
        return None if typed == Typed() else typed

    def _once(self, share: float, *matter: Hashable) -> bool:
        if matter in self._considered:
            return False
        self._considered.add(matter)
        return self._chance.random() < share

    def _routine(self, game: Game, seat: Seat, typed: Typed) -> None:
        if self._once(ROUTINE, "end", seat, game.round):
            typed.end_turns = True
        if not Defence.of(game, seat) and not game.active_system and self._once(ROUTINE, "defend", seat, game.round):
            typed.defence, typed.wake_before = "all", "flagship, war sun"
        # The last question before the strategy phase comes in set-up or in the status phase.
        if game.phase in (Phase.SETUP, Phase.STATUS) and self._once(ROUTINE, "pick", seat, game.round):
            weight = players.strategy_weight(Sight(game, seat))
            ranked = sorted(
                strategy_cards.options(game), key=lambda each: -(self._chance.random() ** (1 / weight(each.id)))
            )
            typed.strategy = ", ".join(each.label for each in ranked)

    def _round(self, game: Game, seat: Seat, typed: Typed) -> None:
        if game.phase is Phase.ACTION and self._once(ROUTINE, "score", seat, game.round):
            typed.score = "best"
        round, ways = common.next_round_with(game, Phase.ACTION), defaultdict[str, list[str]](list)
        for card in strategy_cards.options(game) if game.phase is not Phase.SETUP else ():
            if not strategy_cards.why_not_follow(game, seat, card.id) and self._once(
                ROUTINE, "follow", seat, round, card.id
            ):
                gains_little = round == game.round and strategy.STRATEGIES[card.id].warning(game, seat)
                # Buying every token would leave no influence for the custodians, and so put off the agendas.
                saves = game.custodians and not strategy.STRATEGIES[card.id].costs_token
                way = "follow" if saves or self._chance.random() >= TRUSTS_SUGGESTIONS else "follow_as_suggested"
                ways[way if self._chance.random() < FOLLOWS and not gains_little else "decline"].append(card.label)
        for way, named in ways.items():
            setattr(typed, way, ", ".join(named))

    def _turn(self, game: Game, seat: Seat, typed: Typed) -> None:
        player = game.players[seat]
        if game.phase is not Phase.ACTION or player.tactic or player.passed or (game.active == seat and not game.acted):
            return
        in_use = [each.card for each in frames.recorded_anywhere(game, StrategicAction)]
        if Passing.of(game, seat) or any(not c.exhausted and c.face not in in_use for c in strategy.held(game, seat)):
            return
        if self._once(PASSES, "pass", seat, game.round, len(game.cards)) and not Sight(game, seat).has_event_action:
            typed.pass_next = True

    def _agenda(self, game: Game, seat: Seat, typed: Typed) -> None:
        """They abstain as often, and hold as many votes back, as a player who is asked."""
        motion, settled = motions.current(game), votes.Abstaining.of(game, seat) or votes.Vote.of(game, seat)
        if not motion or settled or not self._once(VOTES_AHEAD, "vote", seat, game.room.serials):
            return
        allowed = (each for each in votes.options(game, seat) if not each.why_not)
        if not (outcomes := [each.id for each in allowed if each not in (ABSTAIN, votes.ALWAYS)]):
            return
        if self._chance.random() < ABSTAINS:
            is_last = not game.companion and game.recall(sitting.Sitting).resolved + 1 == sitting.AGENDAS_A_PHASE
            typed.vote = (votes.ALWAYS if is_last else ABSTAIN).label
            return
        typed.vote, planets = self._chance.choice(outcomes), voting.voting_planets(game, seat)
        if planets and self._chance.random() >= TRUSTS_SUGGESTIONS:
            some = self._chance.sample(planets, self._chance.randint(1, len(planets)))
            typed.votes = sum(each.weight for each in some)

    def _reactions(self, game: Game, seat: Seat, typed: Typed) -> None:
        hand = (seat, game.round, *common.hand(game, seat))
        if not self._once(1, "hand", game.phase, *hand):
            return
        held, uses = reactions.in_hand(game, seat), {}
        if not held and not NoReactions.of(game, seat):
            typed.no_reactions = True
        for face in dict.fromkeys([*held, *reactions.cancellers(game)]):
            if self._once(KEEPS_A_CARD_BACK if face in held else ROUTINE, "keep", face, *hand):
                uses[face] = reactions.NEVER
        for face in reactions.at_end_of_turn(game, seat):
            if self._once(1, "use", seat, face, game.round):
                uses[face] = reactions.NEVER if self._chance.random() < FORGOES_AT_END_OF_TURN else reactions.ASK
        for face in reactions.face_up(game, seat):
            if self._once(1, "use", seat, face):
                uses[face] = self._chance.choices(list(USES), list(USES.values()))[0]
        for use in USES:
            setattr(typed, use, ", ".join(NAMES[face] for face in uses if uses[face] == use) or None)
