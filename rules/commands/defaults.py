"""What a deadline may do in a player's place. It spends nothing, loses no unit or card, and never ends their round.

A question that is not listed here has no harmless default, and waits for its player.
"""

from rules.cards.strategy_cards.leadership import BuyTokens
from rules.core import units
from rules.core.agenda.voting import SecretBallots, Voter
from rules.core.feats import ScoreFeat
from rules.core.scoring import GOALS, ScoreOne, StatusScoring
from rules.core.setup import SpreadUnits
from rules.core.status import Regroup
from rules.core.strategy import Follow, Secondaries
from rules.core.tactical.cannon import Fire, SpaceCannon
from rules.core.tactical.hits import AssignHits
from rules.core.tactical.joint import Join, Lend
from rules.core.tactical.stances import Brace, ChooseStance
from rules.core.thunders_edge.scars import StudyScar, StudyScars
from rules.core.tokens import GainTokens
from rules.core.turns import EndTurn
from rules.engine.state import Game
from rules.engine.steps import Step, Steps
from rules.engine.windows import Window

# Skipping these declines or abstains, and nothing more.
DECLINED = (Follow, Secondaries, Voter, SecretBallots, Window, Lend, Join, StudyScar, StudyScars, ChooseStance, EndTurn)
# The suggestion costs nothing.
SUGGESTED = (BuyTokens, GainTokens, SpreadUnits, ScoreFeat)
# Asked of several at once, and skipping them could cost a point or a ship. Each part is judged in its turn.
ONE_BY_ONE = (StatusScoring, Regroup, Brace, SpaceCannon)


def harmless(game: Game, step: Step) -> Steps | None:
    """Settle the running track's question, or give None and change nothing. That depends on public facts only."""
    if isinstance(step, DECLINED):
        return step.skip(game)
    if isinstance(step, ScoreOne):
        return _score_for_free(game, step)
    if isinstance(step, Fire) and not step.planet and not units.at(game, step.system, step.seat):
        return step.skip(game)  # a shot into someone else's system may break a deal
    if isinstance(step, (*SUGGESTED, Fire, AssignHits)):
        picks = step.prompt(game, step.seat).suggested
        if not isinstance(step, AssignHits) or all(pick.startswith("damage/") for pick in picks):
            return step.answer(game, step.seat, picks)
    return None


def _score_for_free(game: Game, step: ScoreOne) -> Steps | None:
    prompt = step.prompt(game, step.seat)
    free = [option.id for option in prompt.options if not GOALS[option.id].cost]
    if not step.secret and prompt.options and prompt.suggested[0] not in free:
        return None  # paying and going without the point are both costly
    # A secret with a price stays in hand, since waiting for it would show that it can be scored.
    best = [pick for pick in prompt.suggested if pick in free] or free[:1]
    return step.answer(game, step.seat, best) if best else []
