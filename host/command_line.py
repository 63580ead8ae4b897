"""What can be typed after `ordinian`."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from host import installation
from host.errors import without_tokens

DEFAULT_CONFIG = Path("config.toml")
LONGEST_NUMBER = 20


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{without_tokens(message)}. See: {installation.own_command('--help')}\n")


def parser() -> argparse.ArgumentParser:
    """It gives the subcommand's name as `command`, which is None if there is none."""
    # Options that go before or after a subcommand have no default there, or it would overwrite the earlier value.
    config = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    config.add_argument("--config", type=Path, metavar="FILE", help=f"the config file (default: {DEFAULT_CONFIG})")
    page = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    page.add_argument("--port", type=_port, help="the port of the playground's first page (default: any free one)")
    page.add_argument("--no-browser", action="store_true", help="print the playground's address without opening it")

    whole = _Parser(
        prog="ordinian",
        description="A Discord bot for Twilight Imperium 4. With no command: serve if there is a token, "
        "otherwise open the playground.",
        parents=[config, page],
    )
    commands = whole.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *more: _Parser) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=[config, *more])

    command("serve", "connect to Discord and host games")
    command("playground", "try the bot in a browser, with no Discord account", page)
    command("setup", "ask for the bot's token and save it in the config file")
    backup = command("backup", "copy every game to a file, even while the bot runs")
    backup.add_argument("file", type=full_path, metavar="FILE", help="where to put the copy")
    restore = command("restore", "put a backup in the database's place, and keep what it replaces")
    restore.add_argument("file", type=full_path, metavar="FILE", help="the backup")
    export = command("export", "print a game's record as JSON, even while the bot runs")
    export.add_argument("game", metavar="GAME", help="its number or name")
    verify = command("verify", "recheck every roll and draw in a finished game's export")
    verify.add_argument("file", type=full_path, metavar="FILE", help="the export")
    verify.add_argument("--fingerprint", type=_hash, metavar="HASH", help="as posted at the game's start")
    verify.add_argument("--seal", type=_hash, metavar="HASH", help="as posted at the game's end")
    listing = command("cards", "list every card, and whether it is automated")
    listing.add_argument("--json", action="store_true", help="print JSON")
    games = command("simulate", "play whole games between seeded players, checking every move")
    games.epilog = "Whatever is not given varies from game to game, with its seed."
    games.add_argument("--games", type=_at_least(1), default=1, metavar="N", help="how many to play (default: 1)")
    games.add_argument("--seed", type=_at_least(0), default=0, metavar="S", help="the first game's seed (default: 0)")
    games.add_argument("--players", type=_at_least(0), metavar="N", help="from 3 to 8")
    games.add_argument("--sets", metavar="A,B", help="such as base, pok,te or all")
    games.add_argument("--reactions", choices=("usual", "quick", "sealed"), help="how reaction windows are asked")
    games.add_argument("--no-orders", dest="orders", action="store_false", help="players give no standing orders")
    games.add_argument("--events", metavar="A,B", help="Galactic Events by name, or random, all or none")
    games.add_argument("--factions", metavar="A,B", help="those of the first seats; the rest are drawn")
    games.add_argument("--map", metavar="MAP", help="a map string, a preset, random or build")
    games.add_argument("--scenario", metavar="NAME", help="liberation")
    games.add_argument("--json", action="store_true", help="print JSON")
    return whole


def _at_least(least: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if not typed.isdecimal() or len(typed) > LONGEST_NUMBER or int(typed) < least:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} up, of at most {LONGEST_NUMBER} digits")
        return int(typed)

    return read


def _port(typed: str) -> int:
    if not typed.isdecimal() or int(typed) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(typed)


def _hash(typed: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", bare := typed.strip("`'. ").lower()):
        raise argparse.ArgumentTypeError("copy all 64 letters and digits from the channel")
    return bare


def full_path(typed: str | Path) -> Path:
    return Path(os.path.expanduser(typed)).absolute()
