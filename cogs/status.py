"""The status message: a lobby before the start, and the state of play after it."""

import discord
from discord import ButtonStyle

from cogs import texts
from cogs.controls import MOST_CHOICES, Click, Controls, button, choice, my_move
from referee.letters import pages
from rules import catalog
from rules.commands import options
from rules.core.agenda import revealing
from rules.core.views import View
from rules.engine.state import Stage
from rules.engine.words import count, listed, sentence, shorten

COLOUR = discord.Colour(0x2F6FED)
FIELD = 1024
TOTAL = 5800  # of the 6000 characters that one message's embeds may hold

MENU_LABELS = {revealing.MENU: "Cards and abilities"}


def embed(view: View) -> discord.Embed:
    message = discord.Embed(title=shorten(texts.title(view), 256), colour=COLOUR)
    message.description, fields = _lobby(view) if view.stage is Stage.LOBBY else _play(view)
    for name, text in fields.items():
        for number, page in enumerate(pages(text, FIELD)):
            if len(message) + len(name) + len(page) > TOTAL:
                return message.set_footer(text="There is more: see /objective list, /relic list and /agenda laws.")
            message.add_field(name="\u200b" if number else name, value=page, inline=False)
    return message


def _lobby(view: View) -> tuple[str, dict[str, str]]:
    seats = "\n".join(f"{number}. {texts.who(each)}" for number, each in enumerate(view.players, 1))
    joined = f"{len(view.players)} of {view.size}" if view.size else f"{len(view.players)}; 3 to 8 can play"
    order = "The map decides the seating." if view.scenario else "Join in clockwise order."
    how = f"{order} Picking a faction joins too. The creator picks the events, then presses Start."
    return f"{how}\n\n{texts.settings(view)}", {f"Players ({joined})": seats or "Nobody yet."}


def _play(view: View) -> tuple[str, dict[str, str]]:
    when = [f"round {view.round}" * bool(view.round), view.phase]
    lines = [sentence(" · ".join(filter(None, [*when, f"first to {count(view.target, 'point')}"])))]
    lines += [catalog.layouts[view.scenario].name if view.scenario else "", texts.events(view)]
    if view.stage is Stage.ENDED:
        lines[0] = f"🏆 Won by {listed(view.winners)}." if view.winners else "This game is over."
    return "\n".join(filter(None, lines)), {
        "Waiting for": "\n".join([*view.waiting, *view.clock]),
        "Under vote": texts.in_full([view.agenda]) if view.agenda else "",
        "Players": "\n\n".join(map(texts.standing, view.players)),
        "Objectives": "\n".join(f"**{card.name}** ({card.note})" for card in view.objectives),
        "Laws": texts.names(view.laws),
        "Eliminated": listed(view.eliminated),
        "Also": "\n".join(view.notes),
    }


def controls(game: int, view: View) -> Controls:
    rows = Controls()
    if view.stage is Stage.PLAYING:
        vote = [menu_button(game, revealing.MENU)] if view.agenda else []
        rows.buttons(my_move(game), button("Map", Click("map", game)), button("Hand", Click("hand", game)), *vote)
    elif view.stage is Stage.LOBBY:
        rows.buttons(
            button("Join", Click("join", game), ButtonStyle.primary),
            button("Leave", Click("leave", game)),
            button("Start", Click("start", game), ButtonStyle.success),
        )
        _pickers(rows, game, view)
    return rows


def menu_button(game: int, menu: str) -> discord.ui.Button[discord.ui.View]:
    return button(MENU_LABELS[menu], Click("act", game, arg=menu))


def _pickers(rows: Controls, game: int, view: View) -> None:
    factions = options.playable_factions(view.sets, view.scenario, view.bans)
    half = len(factions) if len(factions) <= MOST_CHOICES else -(-len(factions) // 2)
    for number, part in enumerate(filter(None, (factions[:half], factions[half:]))):
        free = [choice(f.short, f.id, f.name) for f in part if all(p.faction != f.id for p in view.players)]
        if free:
            rows.menu(Click("faction", game, number=number), f"Faction: {part[0].short} to {part[-1].short}", free)
    colours = [colour for colour in options.COLOURS if all(player.colour != colour for player in view.players)]
    if colours:
        rows.menu(Click("colour", game), "Colour", [choice(f"{texts.MARKS[c]} {c.title()}", c) for c in colours])
    events = [
        choice(event.name, event.id, event.summary or "", chosen=event.id in view.events)
        for event in options.allowed_events(view.sets, view.scenario)
    ]
    rows.menu(Click("events", game), "Galactic Events", events, 0, len(events))
