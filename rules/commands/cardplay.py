"""Playing a card by name, in a full game."""

from rules import catalog
from rules.core import by_hand
from rules.engine import abilities, answers, names
from rules.engine.abilities import ChooseAction
from rules.engine.errors import Refused
from rules.engine.hooks import faction_abilities
from rules.engine.prompts import Option
from rules.engine.state import Card, Game, Seat, Zone

PLAYABLE = (*by_hand.USABLE, "explorations")


def _held(game: Game, seat: Seat) -> list[Card]:
    mine = (card for card in game.cards.values() if card.holder == seat and card.zone is not Zone.SCORED)
    return [card for card in mine if card.entry.kind in PLAYABLE and card.entry.summary]


def playable(game: Game, seat: Seat | None) -> list[Option]:
    """All that a player might name: their cards, and their faction's abilities."""
    if seat is None:
        return []
    faces = [*(card.face for card in _held(game, seat)), *faction_abilities(game.players[seat].faction, game.sets)]
    entries = (catalog.faces[face] for face in dict.fromkeys(faces))
    return [Option(each.face, each.name, aliases=(each.id, getattr(each, "rank", each.id))) for each in entries]


def play(game: Game, seat: Seat, typed: str) -> None:
    if game.companion:
        raise Refused("In a companion game, cards are played at your table. `/relic use` and `/act` do my share.")
    face = names.find(typed, {each.id: (each.label, *each.aliases) for each in playable(game, seat)}, "card of yours")
    entry = catalog.faces[face]
    if by_hand.is_offered(face):
        _play_automated(game, seat, face)
        return
    # The card that can be played comes first: a player may hold their own note and another's of the same name.
    held = sorted(
        (card for card in _held(game, seat) if card.face == face), key=lambda c: bool(by_hand.why_not(game, c))
    )
    if held and held[0] not in by_hand.usable(game, seat):
        raise Refused(f"{entry.name} works by itself, so there is nothing to play.")
    if held and (why_not := by_hand.why_not(game, held[0])):
        raise Refused(f"{entry.name}: {why_not}")
    answers.begin(game, seat, abilities.start(by_hand.use_of(seat, held[0].id if held else face)))


def _play_automated(game: Game, seat: Seat, face: str) -> None:
    for asked in answers.open_to(game, seat):
        offered = [each.id for each in answers.prompt_of(game, asked).options if each.id.startswith(f"{face}/")]
        if offered:  # with several targets, the question is shown instead
            answers.focus(game, seat, asked.id)
            if len(offered) == 1:
                answers.answer(game, seat, asked.id, offered)
            return
    nothing = f"{catalog.faces[face].name} cannot be played now. I will offer it when its moment comes."
    answers.begin(game, seat, [ChooseAction(seat, face=face, nothing=nothing)])


def always_ask(game: Game, seat: Seat, wanted: bool) -> None:
    """Whether to be asked in a sealed window even with nothing to play."""
    game.room.always_ask = [other for other in game.room.always_ask if other != seat] + [seat] * wanted
    said = "ask you in every sealed window" if wanted else "pass for you, after a delay, when you have nothing to play"
    game.reply(seat, f"I will {said}.")
