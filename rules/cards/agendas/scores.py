"""Agendas about victory points, objectives and relics."""

from rules.cards.agendas.outcomes import AgendaRule, each_player, elected, enacts, voted
from rules.core import objectives, points, relics
from rules.core.agenda.enacting import Enact
from rules.core.agenda.motion import AGAINST, FOR, Motion
from rules.core.decks import STAGE_1, STAGE_2
from rules.core.objectives import DrawSecrets
from rules.engine import cards
from rules.engine.frames import Enter
from rules.engine.hooks import Layer
from rules.engine.prompts import Prompt, player_options
from rules.engine.state import Game, Picks, Seat, Zone
from rules.engine.steps import Question, Step, Steps
from rules.engine.words import blockquote


class Award(Step, tag="award_agenda_point"):
    """Points come one player at a time, since the first to reach the target wins."""

    seat: Seat
    amount: int
    reason: str

    def run(self, game: Game) -> Steps:
        points.award(game, self.seat, self.amount, self.reason)
        return []


mutiny = AgendaRule("mutiny", names={FOR: FOR, AGAINST: FOR})


@mutiny.on_elected
def settle_mutiny(game: Game, enact: Enact) -> Steps:
    return [Award(seat, 1 if enact.outcome == FOR else -1, mutiny.name) for seat in voted(game, enact, FOR)]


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
        return [Award(each, 1, "Seed of an Empire") for each in each_player(game) if str(each) in picks]


@enacts("incentive-program")
def incentive_program(game: Game, enact: Enact) -> Steps:
    assert game.speaker is not None
    deck = STAGE_1 if enact.outcome == FOR else STAGE_2
    return [Enter("reveal", objectives.reveal_from_deck(game, game.speaker, deck.id), objectives.HELD)]


@enacts("classified-document-leaks")
def classified_document_leaks(game: Game, enact: Enact) -> None:
    secret = cards.put(game, enact.outcome, Zone.PLAY, at=Motion.of(game, enact.motion).text)
    game.tell(f"🎯 **{secret.name}** is now a public objective.{blockquote(secret.entry.summary)}")


enacts("archived-secret")(lambda game, enact: [DrawSecrets(elected(enact))])
enacts("minister-of-antiquities")(lambda game, enact: relics.gain(game, elected(enact)))

warrant = AgendaRule("search-warrant")
warrant.on_elected(lambda game, enact: [DrawSecrets(elected(enact), 2)])
warrant.gives_owner(objectives.SECRETS_SHOWN, Layer.SET, True)
