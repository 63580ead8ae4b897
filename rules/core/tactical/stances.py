"""What each side is asked between rolls: how to take its hits, and whether to retreat in the next round."""

from rules.core import unit_options
from rules.core.tactical import retreat
from rules.core.tactical.combat import Combat
from rules.core.tactical.hits import AssignHits, Hits
from rules.engine import frames
from rules.engine.abilities import Use
from rules.engine.plans import Together
from rules.engine.prompts import Option, Prompt
from rules.engine.state import NEUTRAL, Game, Picks, Seat
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import count

RETREAT = Option("retreat", "Take the suggestion and announce a retreat", aliases=("retreat",))
RETREAT_OTHERWISE = Option("otherwise", "Announce a retreat, with other hits", aliases=("other hits",))


class Reconsider(Step, tag="reconsider_stance"):
    """Retreats were chosen ahead, so they are asked again if a card has been played since."""

    combat: int
    since: int

    def run(self, game: Game) -> Steps:
        if all(each.cancelled for each in frames.recorded_since(game, self.since, Use)):
            return []
        Combat.of(game, self.combat).would_retreat = []
        return [Brace(self.combat)]


class Brace(Together, tag="brace"):
    """Both sides at once: choose how to take this round's hits, and whether to retreat in the next."""

    doing = "fight"

    combat: int
    hits: dict[Seat, int] = {}

    def order(self, game: Game) -> list[Seat]:
        return Combat.of(game, self.combat).leaders

    def seats(self, game: Game) -> list[Seat]:
        return [seat for seat in self.order(game) if self.part(game, seat)]

    def part(self, game: Game, seat: Seat) -> Steps:
        hits, may_retreat = self.hits.get(seat, 0), self._may_retreat(game, seat)
        if hits and AssignHits(seat, hits).is_choice(game):
            return [HitsOrRetreat(seat, hits, self.combat) if may_retreat else AssignHits(seat, hits)]
        return [ChooseStance(seat, self.combat, hits)] if may_retreat else []

    def summary(self, planned: Game, seat: Seat, cast: bool) -> str:
        hits = Hits.of(planned, self.hits[seat]) if seat in self.hits else None
        leaves = "\n> Announce a retreat" * (seat in Combat.of(planned, self.combat).would_retreat)
        return super().summary(planned, seat, cast) + (hits.in_words(planned, hits.plan) if hits else "") + leaves

    def _may_retreat(self, game: Game, seat: Seat) -> bool:
        combat = Combat.of(game, self.combat)
        if seat == NEUTRAL or combat.planet or combat.retreating is not None or combat.is_over(game):
            return False
        ending = any(Hits.of(game, id).wipes_out(game) for id in self.hits.values())
        return not ending and retreat.is_possible(game, seat, combat.system)


class HitsOrRetreat(AssignHits, tag="hits_or_retreat"):
    """Any choice of hits means fighting on. The ways out announce a retreat for the next round."""

    combat: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        prompt = super().prompt(game, seat)
        prompt.text += (
            f" You fight on, unless you announce a retreat for round {Combat.of(game, self.combat).round + 1}."
        )
        return prompt.with_exits([RETREAT, RETREAT_OTHERWISE] if prompt.options else [])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks not in ([RETREAT.id], [RETREAT_OTHERWISE.id]):
            return super().answer(game, seat, picks)
        Combat.of(game, self.combat).would_retreat.append(seat)
        if picks == [RETREAT_OTHERWISE.id]:
            return [AssignHits(seat, self.hits)]
        return super().answer(game, seat, self.prompt(game, seat).suggested)


class ChooseStance(Question, tag="choose_stance"):
    """`hits` are yet to be taken, and leave the player no choice."""

    doing = "fight"

    combat: int
    hits: int = 0

    def run(self, game: Game) -> Steps | None:
        return [] if Combat.of(game, self.combat).is_over(game) else super().run(game)

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        combat = Combat.of(game, self.combat)
        why_not = retreat.why_not(game, seat, combat.system)
        options = [
            Option("fight", "Fight"),
            Option("retreat", "Announce a retreat", "You leave after this round's hits", why_not=why_not),
        ]
        # Only their own forces are shown: a player who answers ahead cannot know what the other side will lose.
        due = Hits.of(game, self.hits).standing(game) if self.hits else 0
        text = (
            f"Round {combat.round + 1} of the {combat.kind} {combat.where(game)}. "
            f"You have {unit_options.condition(combat.forces(game, seat))}"
            + f", less {count(due, 'hit')} from the last round"
            * bool(due)
        )
        return Prompt(f"{text}.", options, "stance", suggested=["fight"])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["retreat"]:
            Combat.of(game, self.combat).would_retreat.append(seat)
        return []
