"""The playground's first page: what to try, and links to each channel and DM."""

from html import escape

from playground.seeding import FACTIONS, FULL_GAME, TOUR
from rules.engine.words import listed

STYLE = """
:root { color-scheme: dark; }
body { max-width: 40rem; margin: 0 auto; padding: 1rem; background: #313338; color: #dbdee1;
       font: 1rem/1.45 system-ui, sans-serif; }
h1, h2, strong { color: #fff; }
h1 { font-size: 1.6rem; margin-bottom: 0; }
h2 { font-size: 1.15rem; margin: 1.5rem 0 .4rem; }
a { color: #8ab4ff; }
code { background: #1e1f22; padding: .1rem .3rem; border-radius: .25rem; white-space: nowrap; }
table { width: 100%; border-collapse: collapse; }
tr { border-top: 1px solid #46484f; }
th { text-align: left; font-weight: normal; }
td a { display: block; padding: .65rem .35rem; text-align: center; }
ul { padding-left: 1.2rem; }
li { margin: .5rem 0; }
"""
PLACES = {"game": "#game", "full": "#full", "empty": "#empty", "dm": "DMs"}


def first_page() -> str:
    seats = "".join(_seat(player, faction) for player, faction in FACTIONS.items())
    tour = "".join(
        f'<li><strong>{escape(feature)}.</strong> <a href="game/{player}">As {player}</a>, '
        f"type <code>{command}</code>. {escape(then)}</li>"
        for feature, player, command, then in TOUR
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Ordinian playground</title>
<style>{STYLE}</style>
<h1>Ordinian playground</h1>
<p>The real bot on a simulated Discord. You play every seat, and nothing is kept when you stop it.</p>
<h2>Take a seat</h2>
<p>#game has a companion game in progress. #full has a refereed game of {listed(FULL_GAME)}, at its first turn.
#empty is for your own <code>/game create</code>. In a channel,
<strong>Viewing as</strong> changes seat. Your browser's <strong>Back</strong> button returns here.
One channel is open at a time.</p>
<table>{seats}</table>
<h2>Things to try</h2>
<ul>{tour}</ul>
</html>"""


def _seat(player: str, faction: str) -> str:
    links = "".join(
        f'<td><a href="{place}/{player}" aria-label="{label} as {player}">{label}</a></td>'
        for place, label in PLACES.items()
    )
    return f'<tr><th scope="row"><strong>{player}</strong> {faction}</th>{links}</tr>'
