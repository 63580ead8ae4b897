"""The words of the things that players look at. Everything here is made from a view."""

from collections.abc import Iterable

from rules import catalog
from rules.core import decks
from rules.core.relics import describe_fragments
from rules.core.views import CardView, PlayerView, View
from rules.engine.words import blockquote, count, listed, plain

MARKS = {
    "red": "🔴",
    "blue": "🔵",
    "green": "🟢",
    "yellow": "🟡",
    "purple": "🟣",
    "black": "⚫",
    "orange": "🟠",
    "pink": "🌸",
}


def _note(card: CardView) -> str:
    notes = [*filter(None, [card.note]), *(["exhausted"] if card.exhausted else [])]
    return f" ({', '.join(notes)})" if notes else ""


def names(cards: Iterable[CardView]) -> str:
    return ", ".join(f"{card.name}{_note(card)}" for card in cards)


def in_full(cards: Iterable[CardView]) -> str:
    return "\n".join(f"**{card.name}**{_note(card)}{blockquote(card.summary)}" for card in cards)


def sections(**parts: str) -> str:
    return "\n".join(f"### {title.replace('_', ' ')}\n{text}" for title, text in parts.items() if text)


def who(player: PlayerView) -> str:
    return f"{MARKS.get(player.colour or '', '⚪')} **{player.name}**"


def standing(player: PlayerView) -> str:
    held = [
        names(player.relics),
        describe_fragments(player.fragments) if player.fragments else "",
        names(player.other_cards),
        f"{count(player.secret_count, 'secret')} in hand" if player.secret_count else "",
        names(player.secrets),
    ]
    second = " · ".join(filter(None, held))
    speaker = " · speaker" if player.is_speaker else ""
    return f"{who(player)} · {count(player.points, 'point')}{speaker}" + (f"\n{second}" if second else "")


def settings(view: View) -> str:
    keepers = [
        f"{keeper}: {listed(group for group in decks.GROUPS if view.decks.get(group) == keeper)}"
        for keeper in (decks.BOT, decks.TABLE)
        if keeper in view.decks.values()
    ]
    if len(view.decks) < len(decks.GROUPS):
        keepers.append("asked at first use" if not keepers else "the rest asked at first use")
    return "\n".join([
        f"**Mode:** {view.mode}, to {view.target} points",
        f"**Sets:** {', '.join(catalog.SET_NAMES[id] for id in view.sets)}",
        f"**Events:** {events(view) or 'none'}",
        f"**Decks:** {'; '.join(keepers)}",
        f"**Map:** {'given' if view.map else 'none given'}",
    ])  # fmt: skip


def events(view: View) -> str:
    return " · ".join(catalog.events[id].name for id in view.events)


def hand(view: View) -> str:
    me = view.me
    if me is None:
        return "You are not playing in this game, so you have no hand."
    spent = "" if view.votes_spent is None else f"You have spent {count(view.votes_spent, 'vote')} this agenda phase."
    parts = sections(
        Secret_objectives=in_full(me.secrets),
        Relics=in_full(me.relics),
        Fragments=describe_fragments(me.fragments) if me.fragments else "",
        Other_cards=in_full(me.other_cards),
        Technologies_on_record=names(me.technologies),
        Points="\n".join(f"{amount:+} {reason}" for reason, amount in me.point_sources),
    )
    return "\n".join(filter(None, [f"{who(me)} · {count(me.points, 'point')}", spent, parts or "You hold no cards."]))


def objectives(view: View) -> str:
    scores = (
        f"{who(player)}: {player.points}"
        + (f" ({', '.join(f'{reason} {amount:+}' for reason, amount in player.point_sources)})" * bool(player.points))
        for player in view.players
    )
    return sections(
        Public_objectives=in_full(view.objectives) or "None revealed. `/objective reveal` turns one up.",
        Scored_secrets="\n".join(f"{p.name}: {names(p.scored_secrets)}" for p in view.players if p.scored_secrets),
        Points="\n".join(scores),
    )


def relics(view: View) -> str:
    held = "\n".join(f"{who(player)}\n{in_full(player.relics)}" for player in view.players if player.relics)
    return sections(
        Relics=held or "Nobody holds a relic that I know of. `/edit relic` records one.",
        Fragments="\n".join(f"{p.name}: {describe_fragments(p.fragments)}" for p in view.players if p.fragments),
        Purged=names(view.purged_relics),
        Deck="" if view.relics_left is None else f"{count(view.relics_left, 'relic')} left",
    )


def laws(view: View) -> str:
    return sections(Laws_in_play=in_full(view.laws)) or "No law is in play. `/edit law` records one."


def title(view: View) -> str:
    return plain(view.name)


HELP = """\
## Ordinian
I keep the parts of Twilight Imperium that a table finds awkward. Your board stays where it is.
### Start
`/game create` opens a lobby here. Join in clockwise order, then press **Start**. You can start in any round.
### Play
- `/agenda reveal` starts a vote. Under Hidden Agenda your ballot comes by DM.
- `/explore edge` draws a new tile, under Age of Exploration. `/explore planet` and `/explore frontier` draw cards.
- `/relic gain` purges fragments for a relic, and `/relic use` uses one.
- `/objective reveal` and `/objective score` keep the objectives and points. Neuraloop's owner is asked at each reveal.
- `/phase next` does my share of each phase, such as readying cards. `/roll` rolls dice.
### Look
**My move** or `/todo` reopens your question. See also `/status`, `/hand`, `/map`, `/card`, `/games` and `/game log`.
### Put right
`/undo` takes back your last move. `/edit` sets anything by hand, and `/edit skip` moves on from a stuck question.
-# A fan project. Twilight Imperium belongs to Fantasy Flight Games."""
