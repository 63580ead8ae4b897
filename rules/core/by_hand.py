"""Cards that the bot does not resolve. It pays their cost and announces them; the players do the rest with `/edit`."""

from rules import catalog
from rules.catalog.schema import ActionCard, Entry, FactionAbility, Leader, Note
from rules.core import action_cards, notes
from rules.core.agenda import motion
from rules.engine import cards
from rules.engine.abilities import ACTIONS, Exhaust, Use
from rules.engine.records import HIDDEN_REACTIONS, REACTIONS
from rules.engine.rule import RULES, Rule, is_automated
from rules.engine.state import Card, CardId, Game, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import blockquote

USABLE = (
    "action-cards",
    "leaders",
    "technologies",
    "promissory-notes",
    "breakthroughs",
    "planets",
    "relics",
    "agendas",
)

rule = Rule.always("by-hand", "By hand")


def remind(game: Game, entry: Entry) -> None:
    how = "at the table" if game.companion else "by hand, with `/edit`"
    game.tell(f"-# {RULES[entry.face].by_hand if entry.face in RULES else f'Resolve that {how}.'}")


def is_offered(face: str) -> bool:
    """Whether the bot itself offers the card when its moment comes."""
    return face in ACTIONS or any(face in hooks for table in (REACTIONS, HIDDEN_REACTIONS) for hooks in table.values())


def usable(game: Game, seat: Seat) -> list[Card]:
    """The player's cards that are played by hand, whether or not they can be now."""
    held = (card for kind in USABLE for card in cards.held(game, seat, kind, Zone.HAND, Zone.PLAY, Zone.LOCKED))
    return [card for card in held if not (is_automated(card.entry) or is_offered(card.face) or _only_unlocks(card))]


def _only_unlocks(card: Card) -> bool:
    """A commander whose ability is automated may still have to be unlocked by hand."""
    return card.face in RULES and isinstance(card.entry, Leader) and card.entry.rank == "commander"


def why_not(game: Game, card: Card) -> str | None:
    entry = card.entry
    if card.zone is Zone.LOCKED:
        return "it is still locked. `/edit card unlock:` unlocks it."
    if card.exhausted:
        return "it is exhausted."
    if isinstance(entry, Note) and notes.owner(game, card) == card.holder:
        return "nobody can play their own promissory note."
    if isinstance(entry, ActionCard) and entry.phase not in ("any", "agenda" if motion.current(game) else game.phase):
        return f"it is played in the {entry.phase} phase."
    if isinstance(entry, ActionCard) and action_cards.is_over_limit(game, card.holder or 0):
        return "you must first discard down to your hand limit."
    return None


def _pay(game: Game, use: Use) -> None:
    card = game.cards[use.card or ""]
    entry = card.entry
    if isinstance(entry, ActionCard):
        action_cards.discard_played(game, use)
    elif isinstance(entry, Note) and entry.face_up and card.zone is Zone.HAND:
        cards.put(game, card.id, Zone.PLAY, use.seat)
    elif isinstance(entry, Note):
        notes.send_home(game, card)
    elif isinstance(entry, Leader) and entry.rank == "hero":
        cards.put(game, card.id, Zone.PURGED)
    elif isinstance(entry, Leader):
        card.exhausted = entry.rank == "agent"
    else:
        card.exhausted = entry.exhausts


def _says(game: Game, use: Use) -> str:
    card = game.cards[use.card or ""]
    verb = "purges" if card.zone is Zone.PURGED else "exhausts" if card.exhausted else "plays"
    return f"{verb} **{card.name}**.{blockquote(card.entry.summary)}"


def _resolve(game: Game, use: Use) -> Steps:
    if use.card:
        remind(game, cards.entry_of(use.card))
    card = game.cards.get(use.card or "")
    return [Exhaust(use.seat, card.id)] if card and card.exhausted else []


CARD = rule.ability("card", "Play a card", _resolve, pays=_pay, says=_says)
ABILITY = rule.ability(
    "ability",
    "Use a faction ability",
    lambda game, use: remind(game, catalog.faces[use.target]),
    says=lambda game, use: f"uses **{catalog.faces[use.target].name}**.{blockquote(catalog.faces[use.target].summary)}",
)


def use_of(seat: Seat, card: CardId) -> Use:
    """The use of a card that the player holds, or of one of their faction's abilities."""
    entry = cards.entry_of(card)
    if isinstance(entry, FactionAbility):
        return Use(seat, ABILITY.id, target=card, is_action=entry.is_action)
    return Use(seat, CARD.id, card, is_action=entry.is_action)
