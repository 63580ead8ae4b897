"""Ordinian's entry point: it wires the bot together, and runs each command."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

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
from host import cards, command_line, exports, installation, logs, serving, setup, simulating
from host.config import Config, load_config
from host.errors import HostError, without_tokens
from host.signals import run_until_stopped
from playground import PlaygroundError
from storage import backups
from storage.database import StorageError

__all__ = ["Config", "create_bot", "load_config", "main"]

PLAYGROUND_MODULES = ("simcord", "markdown_it", "linkify_it", "regex")
INTERRUPTED = 130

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
    arguments = command_line.parser().parse_args(argv)
    try:
        _COMMANDS[arguments.command](arguments)
    except (HostError, PlaygroundError, StorageError) as error:
        print(without_tokens(str(error)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as with `| head`; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _config_path(arguments: Arguments) -> Path:
    return command_line.full_path(getattr(arguments, "config", command_line.DEFAULT_CONFIG))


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


_COMMANDS: dict[str | None, Callable[[Arguments], None]] = {
    None: _serve_or_play,
    "serve": _serve,
    "playground": _play,
    "setup": _set_up,
    "backup": _back_up,
    "restore": _restore,
    "export": _export,
    "verify": _verify,
    "cards": _list_cards,
    "simulate": simulating.simulate,
}


if __name__ == "__main__":
    sys.exit(main())
