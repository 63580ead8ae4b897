"""An agenda under vote, its possible outcomes, and the values through which cards change a vote."""

from rules import catalog
from rules.catalog.schema import Agenda
from rules.core import decks, objectives, planets
from rules.engine import cards, frames
from rules.engine.hooks import Permission, Value
from rules.engine.prompts import Option, player_options
from rules.engine.records import Record
from rules.engine.state import Card, CardId, Data, Game, Planet, Seat, Zone

KIND = Agenda.kind
FRAME = "agenda"
FOR, AGAINST = "for", "against"

MAY_VOTE: Permission[Seat] = Permission()
VOTES_FIRST: Value[Seat, bool] = Value(lambda game, seat: False)  # and openly, even in a secret vote
VOTES_LAST: Value[Seat, bool] = Value(lambda game, seat: False)  # after the speaker
COUNTERCLOCKWISE: Value[None, bool] = Value(lambda game, _: False)
MAY_ADD_VOTES: Permission[Seat] = Permission()
FIXED_VOTES: Value[Seat, int | None] = Value(lambda game, seat: None)  # in place of exhausting planets
EXTRA_VOTES: Value[Seat, int] = Value(lambda game, seat: 0)  # for a player who casts any
VOTES_A_PLANET: Value[Seat, int] = Value(lambda game, seat: 0)  # besides its influence
VOTES_A_GOOD: Value[Seat, int] = Value(lambda game, seat: 0)  # for each trade good that a voter spends
SOLE_VOTER: Value[None, Seat | None] = Value(lambda game, _: None)  # picks the outcome, and nobody else votes
CHAIR: Value[None, Seat | None] = Value(lambda game, _: game.speaker)  # who acts as speaker in this vote
GOODS_ARE_VOTES: Value[Seat, bool] = Value(lambda game, seat: False)  # one each, even with no planet
SECRET_VOTE: Value[None, bool] = Value(lambda game, _: False)

ELECTS = {
    "for-against": "For or Against",
    "player": "elect a player",
    "law": "elect a law",
    "scored-secret": "elect a scored secret objective",
    "strategy-card": "elect a strategy card",
    "covert": "a hidden agenda",
    "planet": "elect a planet",
    "outer-planet": "elect a non-home planet other than Mecatol Rex",
    "cultural-planet": "elect a cultural planet",
    "hazardous-planet": "elect a hazardous planet",
    "industrial-planet": "elect an industrial planet",
}


class Ballot(Data):
    """With no outcome, an abstention."""

    outcome: str = ""
    label: str = ""
    votes: int = 0
    extra: int = 0
    planets: list[str] = []  # exhausted for it, in a full game
    goods: int = 0  # spent on extra votes
    boosts: list[str] = []  # abilities that are used with it

    @property
    def total(self) -> int:
        return self.votes + self.extra


class Prediction(Data):
    seat: Seat
    face: str  # of the card that allows it
    outcome: str
    label: str


class Motion(Record, tag="motion"):
    """An agenda is revealed. `text` is the card whose outcomes apply, which may be another and hidden."""

    card: CardId
    text: CardId
    secret: bool
    ballots: dict[Seat, Ballot] = {}
    predictions: list[Prediction] = []
    past_speaker: bool = False  # an open vote has gone beyond the speaker's place
    held: bool = False  # the speaker confirms the outcome, since a card may yet change it
    counted: bool = False
    outcome: str | None = None
    again: CardId | None = None  # a card to vote on next, as part of the same agenda

    @property
    def name(self) -> str:
        return cards.entry_of(self.card).name

    @property
    def agenda(self) -> Agenda:
        return catalog.agendas[cards.id_of(self.text)]

    def about(self, game: Game) -> str:
        return cards.face_of(self.card)

    def describe(self, game: Game) -> str:
        return f"**{self.name}** has been revealed."

    def voters_for(self, outcome: str) -> list[Seat]:
        return [seat for seat, ballot in self.ballots.items() if ballot.outcome == outcome]

    def vote_of(self, seat: Seat) -> str:
        """The outcome that a player has voted for, if any."""
        return self.ballots[seat].outcome if seat in self.ballots else ""

    def predicted_by(self, seat: Seat) -> set[str]:
        return {each.outcome for each in self.predictions if each.seat == seat}


# Votes that follow from how several players have voted, each with its outcome.
JOINT_VOTES: Value[Motion, tuple[tuple[str, int], ...]] = Value(lambda game, motion: ())


def chair(game: Game) -> Seat:
    """The speaker, or whoever acts as speaker in this vote."""
    seat = CHAIR(game, None)
    assert seat is not None
    return seat


def current(game: Game) -> Motion | None:
    """The agenda that has been revealed and has no outcome yet."""
    frame = frames.find(game, FRAME)
    motion = next(frames.recorded(frame, Motion), None)
    return motion if motion and motion.outcome is None and not motion.cancelled else None


def throw_out(game: Game, motion: Motion) -> None:
    """Discard an agenda as it is revealed. Another takes its place."""
    motion.cancelled = True
    cards.put(game, motion.card, Zone.DISCARD)
    game.tell(f"**{motion.name}** is discarded for another agenda.")


def laws(game: Game) -> list[Card]:
    return list(cards.within(game, KIND, Zone.PLAY, Zone.ATTACHED))


def outcomes(game: Game, motion: Motion) -> list[Option]:
    """What can be voted for. Where the cards are at a table, that includes what the bot has not been told of."""
    match motion.agenda.elects:
        case "for-against":
            return [Option(FOR, "For", aliases=("yes",)), Option(AGAINST, "Against", aliases=("no",))]
        case "player":
            return player_options(game, game.seating)
        case "law":
            untold = [] if decks.AGENDAS.is_bots(game) else decks.AGENDAS.undealt(game)
            possible = (id for id in untold if catalog.agendas[cards.id_of(id)].law)
            return [*decks.card_options(law.id for law in laws(game)), *decks.card_options(possible)]
        case "scored-secret":
            scored = decks.card_options(card.id for card in cards.within(game, objectives.KIND, Zone.SCORED))
            in_hands = [card.id for card in decks.SECRETS.within(game, Zone.HAND)]
            untold = [] if decks.SECRETS.is_bots(game) else [*decks.SECRETS.undealt(game), *in_hands]
            return [*scored, *decks.card_options(untold)]
        case "strategy-card":
            in_order = sorted(catalog.strategy_cards.in_sets(game.sets), key=lambda card: card.initiative)
            return [Option(card.face, card.name, card.secondary) for card in in_order]
        case "covert":
            return []
        case elects:
            return [planets.option(game, planet, _ineligible(game, planet, elects)) for planet in planets.by_name(game)]


def _ineligible(game: Game, planet: Planet, elects: str) -> str | None:
    seen, trait = planets.view(game, planet), elects.removesuffix("-planet")
    if seen.station or (planet.system is None and not game.companion):
        return "a space station is not a planet."
    if not game.companion and planet.controller is None:
        return "nobody controls it."
    if elects == "outer-planet":
        barred = planets.is_home(game, planet) or planets.is_mecatol(game, planet)
        return "neither a home planet nor Mecatol Rex can be elected." if barred else None
    return None if elects == "planet" or trait in seen.traits else f"it is not {trait}."
