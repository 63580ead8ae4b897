"""Playing or showing a card by name."""

from rules import catalog
from rules.core import action_cards, notes
from rules.engine import abilities, answers, names
from rules.engine.abilities import ChooseAction
from rules.engine.errors import Refused
from rules.engine.hooks import faction_abilities, sources
from rules.engine.prompts import Option
from rules.engine.records import HIDDEN_REACTIONS, REACTIONS
from rules.engine.state import Card, Game, Seat, Zone
from rules.engine.words import blockquote

PLAYABLE = (
    "action-cards",
    "leaders",
    "technologies",
    "promissory-notes",
    "breakthroughs",
    "planets",
    "relics",
    "agendas",
    "explorations",
)


def _held(game: Game, seat: Seat) -> list[Card]:
    mine = (card for card in game.cards.values() if card.holder == seat and card.zone is not Zone.SCORED)
    return [card for card in mine if card.entry.kind in PLAYABLE and card.entry.summary]


def playable(game: Game, seat: Seat | None) -> list[Option]:
    """All that a player might name: their cards, and their faction's abilities."""
    if seat is None:
        return []
    faces = [*(card.face for card in _held(game, seat)), *faction_abilities(game.players[seat].faction, game.sets)]
    lent = (source.face for source in sources(game, abilities.ACTIONS) if source.owner == seat and not source.card)
    faces += [face for face in lent if face in catalog.faces]  # such as a commander, by an alliance card
    entries = (catalog.faces[face] for face in dict.fromkeys(faces))
    return [Option(each.face, each.label, aliases=(each.id, getattr(each, "rank", each.id))) for each in entries]


def play(game: Game, seat: Seat, typed: str) -> None:
    if game.companion:
        raise Refused("In a companion game, cards are played at your table. `/relic use` and `/act` do my share.")
    face = names.find(typed, {each.id: (each.label, *each.aliases) for each in playable(game, seat)}, "card of yours")
    reacts = any(face in hooks for hooks in (*REACTIONS.values(), *HIDDEN_REACTIONS.values()))
    if not reacts and face not in abilities.ACTIONS:
        raise Refused(f"{catalog.faces[face].name} works by itself, or I offer it when its moment comes.")
    for asked in answers.open_to(game, seat):
        prompt = answers.prompt_of(game, asked)
        offered = [each.id for each in (*prompt.options, *prompt.exits) if each.id.startswith(f"{face}/")]
        if offered:  # with several targets, the question is shown instead
            answers.focus(game, seat, asked.id)
            if len(offered) == 1:
                answers.answer(game, seat, asked.id, offered)
            return
    name = catalog.faces[face].name
    if any(ability.menu == "trade" for ability in abilities.ACTIONS.get(face, ())):
        raise Refused(f"{name} is played as part of a deal. Put it on your side of one, with `/trade`.")
    uses = [use for _, use in abilities.actions(game, seat, face=face)]
    if (
        len(uses) == 1
        and uses[0].is_action
        and uses[0].kind == action_cards.KIND
        and (turn := answers.on_topic(game, seat, "turn"))
    ):
        # On the round's own track, as if from the menu, since the action may be a whole tactical or strategic one.
        chosen = abilities.option(game, uses[0])
        if chosen.why_not:
            raise Refused(chosen.why_not)
        answers.answer(game, seat, turn.id, ["component"])
        answers.answer_typed(game, seat, {"action": chosen.id})
        return
    nothing = f"{name} cannot be played now. I will offer it when its moment comes."
    answers.begin(game, seat, [ChooseAction(seat, face=face, nothing=nothing)])


def showable(game: Game, seat: Seat | None) -> list[Option]:
    hand = (card for card in game.cards.values() if card.zone is Zone.HAND and card.holder == seat)
    return [
        Option(card.id, notes.title(game, card.id) if card.entry.kind == notes.KIND else card.name) for card in hand
    ]


def show(game: Game, seat: Seat, typed: str, to: Seat | None) -> None:
    """Show a card from the hand to one player, or with none, to everyone."""
    labels = {option.id: option.label for option in showable(game, seat)}
    first = {label: id for id, label in reversed(labels.items())}  # copies of a card are alike
    card = game.cards[names.find(typed, {id: (label,) for label, id in first.items()}, "card in your hand")]
    game.expose("a card from a hand")
    shown = f"**{labels[card.id]}**.{blockquote(card.entry.summary)}"
    if to is None:
        game.tell(f"{game.name(seat)} shows everyone {shown}")
    else:
        game.tell(f"{game.name(seat)} shows {game.name(to)} a card from their hand.")
        game.tell(f"{game.name(seat)} shows you {shown}", to)
