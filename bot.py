"""Ordinian's entry point: wiring and the command line."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import discord

from cogs import (
    agendas,
    clicks,
    editing,
    exploring,
    game,
    looking,
    me,
    objectives,
    odds,
    orders,
    relics,
    trading,
    turns,
)
from cogs.client import PERMISSIONS, Ordinian
from host import cards, exports, installation, logs, serving, setup
from host.config import Config, load_config
from host.errors import HostError, without_tokens
from host.signals import run_until_stopped
from playground import PlaygroundError
from rules import Refused
from rules.engine.words import unescaped
from simulation import runs
from simulation.setups import Request
from storage import backups
from storage.database import StorageError

__all__ = ["Config", "create_bot", "load_config", "main"]

DEFAULT_CONFIG = Path("config.toml")
PLAYGROUND_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")
INTERRUPTED = 130
LONGEST_NUMBER = 20

Arguments = argparse.Namespace


def create_bot(config: Config) -> Ordinian:
    """A Discord client that is not yet logged in. `close()` releases the database."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot never joins a voice channel
    cogs = [
        game.Games, looking.Looking, relics.Relics, exploring.Exploring, agendas.Agendas, objectives.Objectives,
        turns.Turns, editing.Editing, odds.BattleOdds, trading.Trading, me.Me, orders.Orders, clicks.Clicks,
    ]  # fmt: skip
    return Ordinian(config.database, cogs)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A service's log gets each line at once, and no console's encoding can stop the bot.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (HostError, PlaygroundError, StorageError) as error:
        print(without_tokens(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as with `| head`; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{without_tokens(message)}. See: {installation.own_command('--help')}\n")


def _parser() -> argparse.ArgumentParser:
    # Options that go before or after a subcommand have no default there, or it would overwrite the earlier value.
    config = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    config.add_argument("--config", type=Path, metavar="FILE", help=f"the config file (default: {DEFAULT_CONFIG})")
    page = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    page.add_argument("--port", type=_port, help="the port of the playground's first page (default: any free one)")
    page.add_argument("--no-browser", action="store_true", help="print the playground's address without opening it")

    parser = _Parser(
        prog="ordinian",
        description="A Discord bot for Twilight Imperium 4. With no command: serve if there is a token, "
        "otherwise open the playground.",
        parents=[config, page],
    )
    parser.set_defaults(run=_serve_or_play)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: Callable[[Arguments], None], summary: str, *more: _Parser) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, parents=[config, *more])
        added.set_defaults(run=run)
        return added

    command("serve", _serve, "connect to Discord and host games")
    command("playground", _play, "try the bot in a browser, with no Discord account", page)
    command("setup", _set_up, "ask for the bot's token and save it in the config file")
    backup = command("backup", _back_up, "copy every game to a file, even while the bot runs")
    backup.add_argument("file", type=_path, metavar="FILE", help="where to put the copy")
    restore = command("restore", _restore, "put a backup in the database's place, and keep what it replaces")
    restore.add_argument("file", type=_path, metavar="FILE", help="the backup")
    export = command("export", _export, "print a game's record as JSON, even while the bot runs")
    export.add_argument("game", metavar="GAME", help="its number or name")
    verify = command("verify", _verify, "recheck every roll and draw in a finished game's export")
    verify.add_argument("file", type=_path, metavar="FILE", help="the export")
    verify.add_argument("--fingerprint", type=_hash, metavar="HASH", help="as posted at the game's start")
    verify.add_argument("--seal", type=_hash, metavar="HASH", help="as posted at the game's end")
    listing = command("cards", _list_cards, "list every card, and whether it is automated")
    listing.add_argument("--json", action="store_true", help="print JSON")
    games = command("simulate", _simulate, "play whole games between seeded players, checking every move")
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
    return parser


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


def _path(typed: str | Path) -> Path:
    return Path(os.path.expanduser(typed)).absolute()


def _config_path(arguments: Arguments) -> Path:
    return _path(getattr(arguments, "config", DEFAULT_CONFIG))


def _command(name: str, arguments: Arguments) -> str:
    """What to type to run another command with the same config file."""
    return installation.own_command(name, *(["--config", str(arguments.config)] if "config" in arguments else []))


def _load(arguments: Arguments) -> Config:
    path = _config_path(arguments)
    config = load_config(path)
    if "config" in arguments and not path.exists():  # a slip in the path must not start an empty database
        raise HostError(f"There is no config file {path}. To make it and save a token: {_command('setup', arguments)}")
    return config


def _serve_or_play(arguments: Arguments) -> None:
    if _load(arguments).token:
        _serve(arguments)
        return
    print(f"There is no token in {_config_path(arguments)}, so this is the playground, not Discord.")
    print(f"{setup.WHERE_TO_GET_A_TOKEN} Then run: {_command('setup', arguments)}\n")
    _play(arguments)


def _serve(arguments: Arguments) -> None:
    path, config, setup_command = _config_path(arguments), _load(arguments), _command("setup", arguments)
    if not config.token:
        raise HostError(f"There is no token in {path} or DISCORD_TOKEN. To save one, run: {setup_command}")
    print(f"Config:   {path}{'' if path.exists() else ' (no such file, so the defaults apply)'}")
    print(f"Database: {without_tokens(str(config.database))}")
    logs.start()
    run_until_stopped(serving.serve(create_bot(config), config, PERMISSIONS, setup_command))


def _play(arguments: Arguments) -> None:
    if not all(map(find_spec, PLAYGROUND_MODULES)):
        raise HostError(
            f"The playground extra is not installed. To add it: {installation.command_to_add('playground')}"
        )
    from playground.running import play  # only now is it known to be importable

    logs.start()  # after that import, in which simcord makes discord.py warn about a client of its own
    port, open_browser = getattr(arguments, "port", 0), "no_browser" not in arguments
    run_until_stopped(play(lambda database: create_bot(Config(database=database)), port, open_browser=open_browser))


def _set_up(arguments: Arguments) -> None:
    setup.set_up(_config_path(arguments))
    print(f"To start the bot, run: {_command('serve', arguments)}")


def _back_up(arguments: Arguments) -> None:
    backups.back_up(_load(arguments).database, arguments.file)
    print(f"Backed up to {arguments.file}. It holds every game's secrets, so keep it private.")


def _restore(arguments: Arguments) -> None:
    database = _load(arguments).database
    kept = backups.restore(database, arguments.file)
    print(without_tokens(f"Restored {database} from {arguments.file}."))
    if kept:
        print(without_tokens(f"What it replaced is kept for {backups.KEPT_DAYS} days, as {kept}"))
    print(f"To start the bot, run: {_command('serve', arguments)}")


def _export(arguments: Arguments) -> None:
    print(exports.export(_load(arguments).database, arguments.game))


def _verify(arguments: Arguments) -> None:
    print(exports.verify(arguments.file, arguments.fingerprint, arguments.seal))


def _list_cards(arguments: Arguments) -> None:
    print(cards.as_json() if arguments.json else cards.as_table())


def _simulate(arguments: Arguments) -> None:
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


if __name__ == "__main__":
    sys.exit(main())
