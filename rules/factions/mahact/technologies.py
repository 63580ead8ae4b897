"""Genetic Recombination, and the Mahact's breakthrough."""

from rules.core import decks, facts, limits, relics, technology, units
from rules.core.agenda import motion as motions
from rules.core.agenda import voting
from rules.core.agenda.motion import FIXED_VOTES, MAY_VOTE, Motion
from rules.core.agenda.voting import AboutToVote
from rules.core.effects import commands, losing, targets
from rules.core.units import Fate
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.cards import Lose
from rules.engine.hooks import CORE, Layer, Source
from rules.engine.prompts import Option, Prompt
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Lasting, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import plain

recombination = Rule(technology.KIND, "genetic-recombination")
bound = Rule(CORE, "recombined", name=recombination.name)


@bound.modifies(voting.BOUND_TO, Layer.SET)
def hold_them_to_it(game: Game, source: Source, seat: Seat) -> str | None:
    return source.target if seat == source.owner else None


def _has_votes(game: Game, seat: Seat) -> bool:
    return bool(game.companion or FIXED_VOTES(game, seat) or voting.voting_planets(game, seat))


def _is_anothers_vote(game: Game, use: Use) -> bool:
    """Under a secret vote, only the voter knows whether they have influence left."""
    call = AboutToVote.of(game, use.trigger)
    able = MAY_VOTE(game, call.seat) and (Motion.of(game, call.motion).secret or _has_votes(game, call.seat))
    return able and facts.is_opponent(game, use.seat, call.seat)


def _outcomes(game: Game, use: Use) -> list[Option]:
    return motions.outcomes(game, Motion.of(game, AboutToVote.of(game, use.trigger).motion))


def _demands(game: Game, use: Use) -> Prompt:
    text = f"Exhaust **{recombination.name}** to make them vote for an outcome, or else lose a fleet token?"
    return targets.named("Demand", Prompt(text, _outcomes(game, use)), "a vote:")


@recombination.reaction(
    Timing.WHEN, AboutToVote, recombination.name, when=_is_anothers_vote, targets=_demands, exhausts=recombination.face
)
def demand_a_vote(game: Game, use: Use) -> Steps:
    seat = AboutToVote.of(game, use.trigger).seat
    label = next((each.label for each in _outcomes(game, use) if each.id == use.target), None)
    if label is None:
        return []
    game.tell(f"{game.name(seat)} must vote **{plain(label)}**, or lose a token from their fleet pool.")
    return [Submit(seat, use.target, label)]


class Submit(Question, tag="recombination_choice"):
    doing = "vote as they are told or lose a fleet token"
    needed = True

    outcome: str
    label: str

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        has_token = game.companion or game.players[seat].fleet
        options = [
            Option("vote", f"Vote {self.label}", why_not=None if _has_votes(game, seat) else "you have no votes."),
            Option("token", "Lose a fleet token", why_not=None if has_token else "your fleet pool is empty."),
        ]
        prompt = Prompt(f"**{recombination.name}**: which do you do?", options, "recombination")
        prompt.suggested = [option.id for option in prompt.options[:1]]
        return prompt

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == ["vote"]:
            game.lasting.append(Lasting(bound.face, seat, motions.FRAME, self.outcome))
        elif game.companion:
            game.tell(f"{game.name(seat)} gives up a fleet token, at the table.")
        else:
            return [commands.ReturnTokens(seat, 1, recombination.name, ("fleet",))]
        return []


vaults = Rule("breakthroughs", "vaults-of-the-heir")


def _heirlooms(game: Game, use: Use) -> Prompt:
    options = [decks.card_option(each.face) for each in technology.owned(game, use.seat)]
    text = "Which technology do you purge for a relic? You can never gain it again."
    return Prompt(text, options, "technology", confirm=True, nothing="You have no technology.")


def _no_relic(game: Game, use: Use) -> str | None:
    left = decks.RELICS.available(game) or decks.RELICS.within(game, Zone.TOP)
    return None if left else "The relic deck is empty."


@vaults.action(
    f"{vaults.name}: purge a technology for a relic",
    targets=_heirlooms,
    barred=_no_relic,
    exhausts=vaults.face,
    holds=decks.RELICS.name,
    says=lambda game, use: f"exhausts **{vaults.name}**, and purges **{cards.entry_of(use.target).name}**.",
)
def open_the_vaults(game: Game, use: Use) -> Steps:
    purge = Lose(use.seat, cards.own_copy(use.target, use.seat), Zone.PURGED)
    return [purge, Downgrade(use.seat), *relics.gain(game, use.seat)]


class Downgrade(Step, tag="vaults_downgrade"):
    """A player's units must do without the technology that has gone."""

    seat: Seat

    def run(self, game: Game) -> Steps:
        suns = units.owned(game, self.seat, "war-sun")
        if suns and not units.has_technology_for(game, self.seat, units.stats(game, self.seat, "war-sun")):
            return losing.destroy(game, suns, vaults.name, fate=Fate.REMOVED)
        return [limits.EnforceEverywhere(self.seat)]
