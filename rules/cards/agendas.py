"""Agendas that change a vote, name its voters, or reach something that the bot keeps."""

from collections.abc import Callable

from rules import catalog
from rules.core import objectives, phases, points, relics
from rules.core.agenda import motion as motions
from rules.core.agenda import revealing
from rules.core.agenda.enacting import Enact, name_voters, repeal
from rules.core.agenda.motion import AGAINST, EXTRA_VOTES, FIXED_VOTES, FOR, KIND, MAY_VOTE, Motion
from rules.core.decks import AGENDAS, STAGE_1, STAGE_2, Draw
from rules.core.objectives import DrawSecrets
from rules.core.rolls import Roll
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.frames import Enter
from rules.engine.hooks import Layer
from rules.engine.prompts import Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import OwnTrigger, Rule, yours
from rules.engine.state import Game, Lasting, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote

VOTERS_NAMED = "The bot names the voters; the effect is resolved by hand."


def enacts(id: str, by_hand: str = "") -> Callable[[OwnTrigger[Enact]], OwnTrigger[Enact]]:
    return Rule(KIND, id, by_hand=by_hand).itself(Timing.AFTER, Enact)


def _names_voters(rule: Rule, voters_by_outcome: dict[str, str]) -> None:
    @rule.itself(Timing.AFTER, Enact)
    def name(game: Game, enact: Enact) -> None:
        if enact.outcome in voters_by_outcome:
            name_voters(game, enact, voters_by_outcome[enact.outcome])


for _id, _voters in {
    "conventions-of-war": {AGAINST: AGAINST},
    "wormhole-research": {AGAINST: AGAINST},
    "articles-of-war": {AGAINST: FOR},
    "unconventional-measures": {FOR: FOR, AGAINST: FOR},
}.items():
    _names_voters(Rule(KIND, _id, by_hand=VOTERS_NAMED), _voters)

for _id in ("representative-government", "representative-government-pok"):
    _law = Rule(KIND, _id, by_hand="The bot counts the single votes; exhausting planets is by hand.")
    _names_voters(_law, {AGAINST: AGAINST})
    _law.modifies(FIXED_VOTES, Layer.SET)(lambda game, source, seat: 1)
    if catalog.agendas[_id].replaces:
        _law.modifies(EXTRA_VOTES, Layer.OVERRIDE)(lambda game, source, seat: 0)


@enacts("mutiny")
def mutiny(game: Game, enact: Enact) -> None:
    for seat in name_voters(game, enact, FOR):
        points.award(game, seat, 1 if enact.outcome == FOR else -1, "Mutiny")


@enacts("seed-of-an-empire")
def seed_of_an_empire(game: Game, enact: Enact) -> Steps:
    assert game.speaker is not None
    return [ConfirmStandings(game.speaker, most=enact.outcome == FOR)]


class ConfirmStandings(Question, tag="confirm_standings"):
    """A companion game may not have been told every score."""

    doing = "confirm who gains the point"
    anyone = True

    most: bool

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        counted = points.leading(game, most=self.most)
        text = f"Who has the {'most' if self.most else 'fewest'} victory points? Choose everyone who is level."
        options = player_options(game, game.seating if game.companion else counted)
        least = 1 if game.companion else len(options)
        return Prompt(text, options, "players", least, len(options), suggested=[str(seat) for seat in counted])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        for pick in picks:
            points.award(game, int(pick), 1, "Seed of an Empire")
        return []


@enacts("incentive-program")
def incentive_program(game: Game, enact: Enact) -> Steps:
    assert game.speaker is not None
    deck = STAGE_1 if enact.outcome == FOR else STAGE_2
    return [Enter("reveal", objectives.reveal_from_deck(game, game.speaker, deck.id), objectives.HELD)]


@enacts("classified-document-leaks")
def classified_document_leaks(game: Game, enact: Enact) -> None:
    secret = cards.put(game, enact.outcome, Zone.PLAY)
    game.tell(f"🎯 **{secret.name}** is now a public objective.{blockquote(secret.entry.summary)}")


enacts("archived-secret")(lambda game, enact: [DrawSecrets(int(enact.outcome))])
enacts("minister-of-antiquities")(lambda game, enact: relics.gain(game, int(enact.outcome)))
enacts("judicial-abolishment")(lambda game, enact: repeal(game, enact.outcome))


@enacts("miscount-disclosed")
def miscount_disclosed(game: Game, enact: Enact) -> None:
    if enact.outcome not in game.cards:  # a law at the table that the bot had not been told of
        cards.put(game, enact.outcome, Zone.PLAY)
    Motion.of(game, enact.motion).again = enact.outcome


constitution = Rule(KIND, "new-constitution", by_hand="Exhausting home planets is by hand.")


@constitution.itself(Timing.WHEN, Motion)
def needs_a_law(game: Game, motion: Motion) -> None:
    if AGENDAS.is_bots(game) and not motions.laws(game):
        motion.cancelled = True
        game.tell("No law is in play, so it is discarded for another agenda.")


@constitution.itself(Timing.AFTER, Enact)
def repeal_everything(game: Game, enact: Enact) -> None:
    for law in motions.laws(game) if enact.outcome == FOR else ():
        repeal(game, law.id)


@enacts("ixthian-artifact", "The bot rolls; the research or the destruction is by hand.")
def ixthian_artifact(game: Game, enact: Enact) -> Steps:
    assert game.speaker is not None
    return [Roll(game.speaker, "the Artifact (1–5 destroys, 6–10 researches)")] if enact.outcome == FOR else []


execution = Rule(KIND, "public-execution", by_hand="They discard their action cards by hand.")
execution.forbids(MAY_VOTE, yours)


@execution.itself(Timing.AFTER, Enact)
def execute(game: Game, enact: Enact) -> None:
    seat = int(enact.outcome)
    game.lasting.append(Lasting(execution.face, seat, until="phase"))
    if game.speaker == seat:
        phases.give_speaker(game, game.clockwise(seat)[1])


warrant = Rule(KIND, "search-warrant")
warrant.itself(Timing.AFTER, Enact)(lambda game, enact: [DrawSecrets(int(enact.outcome), 2)])


warrant.gives_owner(objectives.SECRETS_SHOWN, Layer.SET, True)


censure = Rule(KIND, "political-censure", by_hand="The ban on action cards is kept by the players.")


censure.gives_owner(points.POINTS, Layer.ADD, 1)


def crown_the_elected(game: Game, enact: Enact) -> None:
    points.award(game, int(enact.outcome), 1, Motion.of(game, enact.motion).agenda.name)


for _id in ("shard-of-the-throne", "the-crown-of-emphidia"):
    enacts(_id, "When it changes hands, use `/edit law` and `/edit points`.")(crown_the_elected)

committee = Rule(KIND, "committee-formation")


def _electable(game: Game, use: Use) -> Prompt:
    text = "Discard Committee Formation to elect whom, with no vote?"
    return Prompt(text, player_options(game, game.seating), "player")


@committee.action(
    "Use Committee Formation",
    menu=revealing.MENU,
    anytime=True,
    when=lambda game, use: revealing.before_votes(game, use) and revealing.under_vote(game).agenda.elects == "player",
    targets=_electable,
)
def appoint(game: Game, use: Use) -> None:
    repeal(game, committee.face)
    motion = revealing.under_vote(game)
    motion.ballots = {}
    revealing.end_vote(game, [Enact(motion.id, use.target, game.label(int(use.target)))])


covert = Rule(KIND, "covert-legislation")


@covert.itself(Timing.AFTER, Motion)
def draw_in_secret(game: Game, motion: Motion) -> Steps:
    assert game.speaker is not None
    draw = Draw(game.speaker, AGENDAS.id, hidden=True).numbered(game)
    return [draw, ReadOutcomes(motion.id, draw.id)]


class ReadOutcomes(Step, tag="read_covert_outcomes"):
    motion: int
    draw: int

    def run(self, game: Game) -> Steps:
        motion, draw = Motion.of(game, self.motion), Draw.of(game, self.draw)
        if draw.card is None:
            return []
        motion.text = draw.card
        agenda = motion.agenda
        lawless = agenda.face == constitution.face and AGENDAS.is_bots(game) and not motions.laws(game)
        if lawless or not any(not option.why_not for option in motions.outcomes(game, motion)):
            game.tell(f"The hidden agenda was {agenda.name}, which cannot apply. The speaker draws another.")
            cards.put(game, draw.card, Zone.DISCARD)
            motion.text = motion.card
            return draw_in_secret(game, motion) or []
        game.tell(f"🔒 The hidden agenda is **{agenda.name}**.{blockquote(agenda.summary)}", draw.seat)
        game.tell(f"The speaker has read the hidden agenda. The vote is: {motions.ELECTS[agenda.elects]}.")
        return []
