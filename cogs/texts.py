"""The words of the things that players look at. Everything here is made from a view."""

from collections.abc import Iterable

from rules import catalog
from rules.core import decks, map_choices
from rules.core.relics import describe_fragments
from rules.core.views import CardView, PlayerView, Sheet, View
from rules.engine.state import Mode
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


def in_full(cards: Iterable[CardView], progress: dict[str, str] | None = None) -> str:
    def how_far(card: CardView) -> str:
        return f"\n-# Progress: {progress[card.face]}" if progress and progress.get(card.face) else ""

    return "\n".join(f"**{card.name}**{_note(card)}{blockquote(card.summary)}{how_far(card)}" for card in cards)


def sections(**parts: str) -> str:
    return "\n".join(f"### {title.replace('_', ' ')}\n{text}" for title, text in parts.items() if text)


def who(player: PlayerView) -> str:
    return f"{MARKS.get(player.colour or '', '⚪')} **{player.name}**"


def standing(player: PlayerView) -> str:
    sheet = player.sheet
    first = [who(player), count(player.points, "point"), "speaker" * player.is_speaker]
    held = [
        names(player.relics),
        describe_fragments(player.fragments) if player.fragments else "",
        names(card for card in player.other_cards if not card.face.startswith("leaders:")),
        f"{count(player.secret_count, 'secret')} in hand" if player.secret_count else "",
        names(player.secrets),
    ]
    lines = [first, held]
    if sheet:
        first += [*(f"~~{c.name}~~" if c.exhausted else c.name for c in sheet.strategy_cards), "passed" * sheet.passed]
        held.append(count(sheet.action_card_count, "action card") if sheet.action_card_count else "")
        lines.insert(1, [purse(sheet)])
    return "\n".join(filter(None, (" · ".join(filter(None, line)) for line in lines)))


def purse(sheet: Sheet) -> str:
    return (
        f"Tokens {'/'.join(map(str, sheet.pools))} · ready planets {sheet.resources}/{sheet.influence} · "
        f"{count(sheet.goods, 'trade good')} · commodities {sheet.commodities} of {sheet.commodity_value}"
    )


def settings(view: View) -> str:
    lines = {
        "Mode": f"{view.mode}, to {view.target} points",
        "Sets": ", ".join(catalog.SET_NAMES[id] for id in view.sets),
        "Scenario": catalog.layouts[view.scenario].name if view.scenario else "",
        "Events": events(view) or "none",
        "Banned": ", ".join(catalog.factions[id].short for id in view.bans),
        "Round": str(view.round or ""),
        "Deadline": f"{count(view.deadline_hours, 'hour')} for an answer" if view.deadline_hours else "",
    }
    if view.mode is Mode.COMPANION:
        lines |= {"Decks": _keepers(view), "Map": "given" if view.map else "none given"}
    else:
        galaxy = "the scenario's" if view.scenario else map_choices.describe(view.map)
        lines |= {"Map": galaxy, "Reactions": view.reactions}
    return "\n".join(f"**{name}:** {text}" for name, text in lines.items() if text)


def _keepers(view: View) -> str:
    drawers = {decks.BOT: "I draw", decks.TABLE: "you draw"}
    kept = {keeper: [group for group in decks.GROUPS if view.decks.get(group) == keeper] for keeper in drawers}
    parts = [f"{drawers[keeper]} {listed(groups)}" for keeper, groups in kept.items() if groups]
    unsettled = len(view.decks) < len(decks.GROUPS)
    return "; ".join([*parts, *[f"I ask about {'the rest' if parts else 'each'} at its first use"] * unsettled])


def events(view: View) -> str:
    return " · ".join(catalog.events[id].name + " (second wording)" * (id in view.reworded) for id in view.events)


def hand(view: View, progress: dict[str, str]) -> str:
    me = view.me
    if me is None:
        return "You are not playing in this game, so you have no hand."
    sheet, hand = me.sheet, me.sheet.hand if me.sheet else []
    notes = [card for card in hand if card.face.startswith("promissory-notes:")]
    spent = "" if view.votes_spent is None else f"You have spent {count(view.votes_spent, 'vote')} this agenda phase."
    parts = sections(
        Tiles="\n".join(sheet.tiles) if sheet else "",
        Secret_objectives=in_full(me.secrets, progress),
        Action_cards=in_full(card for card in hand if card not in notes),
        Promissory_notes=names(notes),
        Face_down=in_full(me.face_down),
        Open_offers="\n".join(sheet.offers) if sheet else "",
        Planets=names(sheet.planets) if sheet else "",
        Technologies=names(me.technologies),
        Relics=in_full(me.relics),
        Fragments=describe_fragments(me.fragments) if me.fragments else "",
        Other_cards=names(me.other_cards),
        Points="\n".join(f"{amount:+} {reason}" for reason, amount in me.point_sources),
    )
    heading = [f"{who(me)} · {count(me.points, 'point')}", purse(sheet) if sheet else "", spent]
    return "\n".join(filter(None, [*heading, parts or "You hold no cards."]))


def objectives(view: View, progress: dict[str, str]) -> str:
    scores = (
        f"{who(player)}: {player.points}"
        + (f" ({', '.join(f'{reason} {amount:+}' for reason, amount in player.point_sources)})" * bool(player.points))
        for player in view.players
    )
    return sections(
        Public_objectives=in_full(view.objectives, progress) or "None has been revealed.",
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
I referee Twilight Imperium. `/game create` opens a lobby here: join in clockwise order, then press **Start**.
### A full game
I am the table. When I ping you, press **My move** and answer; I offer only what is legal.
- `/move carrier 2 inf to Lodor` and `/produce 2 dread` give a whole order in one line.
- `/trade` makes an offer, `/play` plays a card, and `/odds` weighs a battle.
- I offer each card when its moment comes. `/orders` answers questions before they are asked.
### A companion game
With `mode:companion` the board stays on your own table, and you can start in any round.
- `/agenda reveal` starts a vote. Under Hidden Agenda your ballot comes by DM.
- `/explore edge` draws a tile, under Age of Exploration. `/explore planet` and `frontier` draw cards.
- `/relic gain` purges fragments for a relic, and `/relic use` uses one.
- `/objective reveal` and `score` keep the points. Neuraloop's owner is asked at each reveal.
- `/act` tells me what an event's counters need to know.
- `/phase next` does my share of each phase. `/roll` rolls dice.
### Look
`/todo`, `/status`, `/hand`, `/map`, `/objective list`, `/card`, `/games` and `/game log`.
### Waiting
`/me` sets your reminders and quiet hours. `/game nudge` reminds whoever is awaited, and `/game pause` stops the clock.
### Put right
`/undo` takes back your last move. `/edit` sets anything by hand, and `/edit skip` moves on from a stuck question.
-# A fan project. Twilight Imperium belongs to Fantasy Flight Games."""
