"""`ordinian simulate`."""

import argparse
import re

from host import installation
from host.errors import HostError
from rules import Refused
from rules.engine.words import unescaped
from simulation import runs
from simulation.setups import Request


def simulate(arguments: argparse.Namespace) -> None:
    request = Request(
        arguments.players,
        arguments.sets,
        arguments.events,
        arguments.factions,
        arguments.scenario,
        arguments.reactions,
        arguments.orders,
        arguments.map,
    )
    try:
        report = runs.run(request, arguments.games, arguments.seed, installation.own_command)
    except Refused as refusal:
        raise HostError(_for_the_terminal(str(refusal))) from None
    print(report.as_json() if arguments.json else report.as_text())
    if report.errors:
        raise HostError(f"{report.errors} of {report.games} failed. Each is above, with the command that repeats it.")


def _for_the_terminal(refusal: str) -> str:
    """A refusal is written for Discord. Here its settings are flags, and nothing is formatted."""
    flagged = re.sub(r"`(?:/game settings )?(map|sets|players):?`", r"--\1", refusal)
    return " ".join(unescaped(flagged.replace("**", "").replace("`", "")).split())
