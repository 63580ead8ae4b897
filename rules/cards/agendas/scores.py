"""Agendas about victory points, objectives and relics."""

from rules.cards.agendas.outcomes import enacts
from rules.core import objectives, points, relics
from rules.core.agenda.enacting import Enact, name_voters
from rules.core.agenda.motion import FOR, KIND
from rules.core.decks import STAGE_1, STAGE_2
from rules.core.objectives import DrawSecrets
from rules.engine import cards
from rules.engine.frames import Enter
from rules.engine.hooks import Layer
from rules.engine.prompts import Prompt, player_options
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Picks, Seat, Zone
from rules.engine.steps import Question, Steps
from rules.engine.words import blockquote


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

warrant = Rule(KIND, "search-warrant")
warrant.itself(Timing.AFTER, Enact)(lambda game, enact: [DrawSecrets(int(enact.outcome), 2)])
warrant.gives_owner(objectives.SECRETS_SHOWN, Layer.SET, True)
