"""The command line in a process of its own, for what only a process shows: signals, pipes and the whole of stderr."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import discord

import bot

ROOT = Path(bot.__file__).parent
LONGEST_RUN = 60  # seconds


@contextmanager
def ordinian(*arguments, before="", **environment):
    """It talks to the same stand-in for Discord as this process does."""
    script = f"""
import sys, discord, yarl, bot
discord.http.Route.BASE = {discord.http.Route.BASE!r}
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.{discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY!r}
{before}
sys.exit(bot.main())
"""
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        watchdog = threading.Timer(LONGEST_RUN, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def read_until(process, words):
    said = ""
    while words not in said:
        line = process.stdout.readline()
        assert line, said + process.stderr.read()
        said += line
    return said
