"""The Nekro's faction abilities, and Antivirus."""

from collections.abc import Iterator

from rules.core import assimilation, facts, notes, notices, technology, units
from rules.core.agenda import predictions, revealing
from rules.core.agenda.enacting import Enact, name_voters
from rules.core.agenda.motion import MAY_VOTE, Motion
from rules.core.agenda.sitting import Convene, is_sitting
from rules.core.assimilation import Assimilated
from rules.core.research import MAY_RESEARCH
from rules.core.tactical import combat
from rules.core.tactical.combat import BeginRound, Combat, EndCombat, RollDice
from rules.core.tactical.joint import Activation
from rules.core.technology import Research
from rules.core.tokens import GainTokens
from rules.core.units import Fate, Loss
from rules.engine import cards, hooks
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.prompts import Prompt
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule, yours
from rules.engine.state import NEUTRAL, Game, Memory, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import listed, plain
from rules.factions.nekro.assimilators import Assimilate, Singularity, singularity, token_letter

antivirus = Rule("promissory-notes", "antivirus")


@notices.shows(singularity)
def what_is_assimilated(game: Game) -> Iterator[str]:
    for seat in game.seating:
        texts = ((card, assimilation.copied(game, card)) for card in cards.held(game, seat, technology.KIND))
        parts = [f"{text.name} ({token_letter(card)})" for card, text in texts if text]
        sheets = game.recall(Assimilated).sheets.get(seat, ())
        if parts := parts + [f"{assimilation.flagship_of(game, victim).name} (Z)" for victim in sheets]:
            yield f"{game.name(seat)} has assimilated {listed(parts)}."


@singularity.on(Timing.AFTER, Loss)
def note_the_victim(game: Game, source: Source, loss: Loss) -> None:
    fight = combat.current(game)
    if not fight or source.owner is None or source.owner not in fight.seats or loss.fate is not Fate.DESTROYED:
        return
    if game.recall(Singularity).combat != fight.id:
        game.forget(Singularity)
    memory = game.memory(Singularity)
    foes = (owner for owner in units.owners(loss.units) if owner in fight.opponents(source.owner) and owner != NEUTRAL)
    memory.combat, memory.victims = fight.id, list(dict.fromkeys([*memory.victims, *foes]))


def take_the_spoils(game: Game, source: Source, _: Record) -> Steps:
    """It waits until both sides have taken their hits, as they take them at the same time."""
    memory, fight = game.recall(Singularity), combat.current(game)
    if source.owner is None or fight is None or memory.combat != fight.id or memory.used:
        return []
    victims = [seat for seat in memory.victims if not hooks.has(game, seat, antivirus.face)]
    game.memory(Singularity).victims = []
    return [Assimilate(source.owner, victims, singularity.face)] if victims else []


for _moment in (BeginRound, RollDice, EndCombat):
    singularity.on(Timing.BEFORE, _moment)(take_the_spoils)


def _is_fighting(game: Game, use: Use) -> bool:
    is_own = notes.owner_of(game, antivirus.face) in facts.side(game, use.seat)
    return not is_own and use.seat in Combat.of(game, use.trigger).seats


@antivirus.reaction(
    Timing.AFTER,
    Combat,
    "Play Antivirus",
    when=_is_fighting,
    hidden=True,
    could_hold=lambda game, seat: notes.could_hold(game, seat, antivirus.face),
    says=lambda game, use: f"plays **{antivirus.name}**: Technological Singularity cannot be used against them.",
)
def immunise(game: Game, use: Use) -> None:
    cards.put(game, antivirus.face, Zone.PLAY, use.seat)


@antivirus.on(Timing.AFTER, Activation)
def lose_immunity(game: Game, source: Source, activation: Activation) -> None:
    nekro = notes.owner_of(game, antivirus.face)
    if (
        source.card
        and activation.seat == source.owner
        and nekro is not None
        and units.at(game, activation.system, nekro)
    ):
        notes.send_home(game, source.card)
        game.tell(f"{game.name(activation.seat)} returns **{antivirus.name}**.")


propagation = Rule("abilities", "propagation")
propagation.forbids(MAY_RESEARCH, yours)


@propagation.on(Timing.WHEN, Research)
def tokens_instead(game: Game, source: Source, research: Research) -> Steps:
    if source.owner != research.seat:
        return []
    research.cancelled = True
    game.tell(f"{game.name(research.seat)} gains {3 * research.most} command tokens instead of researching.")
    return [] if game.companion else [GainTokens(research.seat, 3 * research.most)]


threat = Rule("abilities", "galactic-threat")
threat.forbids(MAY_VOTE, yours)


class Prediction(Memory, tag="galactic_threat"):
    made: bool = False  # in this phase


@threat.on(Timing.AFTER, Convene)
def may_predict_again(game: Game, source: Source, _: Convene) -> None:
    game.forget(Prediction)


def _outcomes(game: Game, use: Use) -> Prompt:
    return predictions.choices(game, f"Which outcome of **{revealing.under_vote(game).name}** do you predict?")


def _says(game: Game, use: Use) -> str:
    return f"predicts **{plain(predictions.label(game, use.target))}**, with Galactic Threat."


def _may_predict(game: Game, use: Use) -> bool:
    return is_sitting(game) and revealing.before_votes(game, use) and not game.recall(Prediction).made


@threat.on(Timing.AFTER, Motion)
def invite(game: Game, source: Source, motion: Motion) -> None:
    if game.companion and is_sitting(game) and source.owner is not None and not game.recall(Prediction).made:
        game.tell(f"{game.name(source.owner)} may predict the outcome before the votes, with **Cards and abilities**.")


# A table says its predictions aloud, so there the ballots do not wait for one.
@threat.action(
    "Predict the outcome",
    menu=revealing.MENU,
    anytime=True,
    when=lambda game, use: game.companion and _may_predict(game, use),
    targets=_outcomes,
    says=_says,
)
@threat.reaction(
    Timing.AFTER,
    Motion,
    "Predict the outcome",
    when=lambda game, use: not game.companion and _may_predict(game, use),
    targets=_outcomes,
    says=_says,
)
def predict(game: Game, use: Use) -> None:
    game.memory(Prediction).made = True
    predictions.declare(game, use)


@predictions.pays(threat, forfeits_vote=False)
def reward(game: Game, seat: Seat, enact: Enact) -> Steps:
    game.tell(f"{game.name(seat)} gains a technology of a player who voted that way.")
    voters = [voter for voter in name_voters(game, enact, enact.outcome) if voter != seat]
    return [] if game.companion else [Assimilate(seat, voters, threat.face, must=True)]
