"""What follows a vote: the outcome, and laws entering and leaving play."""

from rules.core import planets
from rules.core.agenda.motion import AGAINST, FOR, Motion
from rules.engine import cards
from rules.engine.records import Record
from rules.engine.state import Card, CardId, Game, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import blockquote, listed, plain


class Enact(Record, tag="enact"):
    """An agenda's outcome resolves. Its card's own `after` hook carries out the effect."""

    motion: int
    outcome: str
    label: str

    def about(self, game: Game) -> str:
        return cards.face_of(Motion.of(game, self.motion).text)

    def describe(self, game: Game) -> str:
        return f"**{Motion.of(game, self.motion).name}** is about to resolve with the outcome **{plain(self.label)}**."

    def run(self, game: Game) -> Steps:
        steps = super().run(game)
        election: Steps = [Election(self.id)] if Motion.of(game, self.motion).agenda.elects == "player" else []
        return [*election, *steps, Settled(self.id)]

    def apply(self, game: Game) -> Steps:
        motion = Motion.of(game, self.motion)
        motion.outcome, agenda = self.outcome, motion.agenda
        if motion.text != motion.card:
            game.expose("a hidden agenda")
            game.cards[motion.text].seen_by = None
            game.tell(f"The hidden agenda is **{agenda.name}**.")
        effect = agenda.summary or ""
        if agenda.elects == "for-against":
            effect = next(line for line in effect.splitlines() if line.startswith(f"{self.label}: "))
            result = f"**{self.label}** wins"
        else:
            result = f"**{plain(self.label)}** is elected"
        in_force = agenda.law and self.outcome != AGAINST
        game.tell(f"⚖️ {agenda.name}: {result}{', and it is now law' if in_force else ''}.{blockquote(effect)}")
        if not in_force:
            cards.put(game, motion.text, Zone.DISCARD)
        elif agenda.elects == "player":
            cards.put(game, motion.text, Zone.PLAY, int(self.outcome))
        elif agenda.elects.endswith("planet"):
            cards.put(game, motion.text, Zone.ATTACHED, at=self.outcome)
        else:
            cards.put(game, motion.text, Zone.PLAY, at="" if self.outcome == FOR else self.outcome)
        return []


class Election(Record, tag="election"):
    """A player is elected. A card may yet put another in their place."""

    enact: int

    def elected(self, game: Game) -> Seat:
        return int(Enact.of(game, self.enact).outcome)

    def describe(self, game: Game) -> str:
        motion = Motion.of(game, Enact.of(game, self.enact).motion)
        return f"{game.name(self.elected(game))} is elected for **{motion.name}**."

    def replace(self, game: Game, seat: Seat) -> None:
        enact = Enact.of(game, self.enact)
        enact.outcome, enact.label = str(seat), game.label(seat)
        game.tell(f"{game.name(seat)} is the elected player instead.")


class Settled(Record, tag="agenda_settled"):
    """An agenda is done with: its outcome has been resolved in full, or was cancelled."""

    enact: int

    def motion(self, game: Game) -> Motion:
        return Motion.of(game, Enact.of(game, self.enact).motion)


def name_voters(game: Game, enact: Enact, outcome: str) -> list[Seat]:
    """Say who voted for an outcome, because an effect needs it. How many votes each cast stays secret."""
    motion = Motion.of(game, enact.motion)
    seats = [seat for seat in game.seating if seat in motion.voters_for(outcome)]
    label = enact.label if outcome == enact.outcome else outcome.capitalize()
    game.tell(f"Voted {plain(label)}: {listed(game.name(seat) for seat in seats) or 'nobody'}.")
    return seats


def repeal(game: Game, law: CardId) -> None:
    game.tell(f"The law **{cards.put(game, law, Zone.DISCARD).name}** is discarded.")


def concerns(game: Game, law: Card) -> str:
    """The player, planet or card that a law elected, if any."""
    if law.holder is not None:
        return game.name(law.holder)
    if planet := planets.every(game).get(law.at):
        return planets.name(game, planet)
    return cards.entry_of(law.at).name if ":" in law.at else ""
