"""The real bot in a process of its own, clicked on in real time. It reads its orders from a file and prints JSON.

simcord waits for each action to finish, so clicks are put straight on its gateway, where they can overlap.
"""

import asyncio
import json
import logging
import pickle
import re
import resource
import sys
import time
from math import inf
from pathlib import Path
from random import Random
from unittest.mock import patch

import simcord

import bot as ordinian
from benchmarks.load import stopwatch
from cogs.controls import Click
from host import serving
from rules.engine import snapshots

GAMES_A_SERVER = 10
COMPONENT, STRING_SELECT = 3, 3
PATIENCE = 300  # seconds for the bot to finish what it was given


class Wire(list):
    """In place of simcord's transcript. It keeps the time of each acknowledgement and reply, and counts requests."""

    def __init__(self) -> None:
        self.acknowledged: dict[int, float] = {}
        self.answered: dict[str, float] = {}  # by the interaction's token
        self.limited = 0  # requests that count towards Discord's global rate limit

    def append(self, line) -> None:
        kind, request, _ = line
        if found := re.match(r"POST /interactions/(\d+)/", request):
            self.acknowledged.setdefault(int(found[1]), time.perf_counter())
        elif found := re.search(r"/webhooks/\d+/([^/]+)", request):
            self.answered.setdefault(found[1], time.perf_counter())
        elif kind == "HTTP":
            self.limited += 1


class Complaints(logging.Handler):
    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1
        print(self.format(record), file=sys.stderr)


async def _seat(env, bot, games: list[int]) -> dict:
    """Give each game a channel, a status message and players of its own."""
    places = {}
    for number, id in enumerate(games):
        if number % GAMES_A_SERVER == 0:
            guild = env.create_guild()
        channel, game = guild.create_text_channel(f"game-{id}"), (await bot.referee.look(id)).game
        for seat, person in game.room.people.items():
            person.id = guild.add_member(env.create_user(f"player-{id}-{seat}")).id
        sql = "UPDATE games SET guild = ?, channel = ?, state = ? WHERE id = ?"
        await bot.database.rows(sql, guild.id, channel.id, snapshots.save(game), id)
        with env._bot_scope():
            await bot.courier.replace_status(id, channel.id)
        await env.settle()
        places[id] = guild.id, channel.id, {seat: person.id for seat, person in game.room.people.items()}
    return places


async def _click(env, places: dict, clicks: list, rate: int) -> dict:
    backend, due, chance = env.backend, {}, Random(0)
    idle = set(env._work.tasks)
    began, cpu = time.perf_counter(), time.process_time()
    moments = sorted(began + chance.uniform(0, len(clicks) / rate) for _ in clicks)
    for at, (game, seat, prompt, values) in zip(moments, clicks, strict=True):
        await asyncio.sleep(max(0, at - time.perf_counter()))
        guild, channel, people = places[game]
        data = {"custom_id": str(Click("pick", game, seat, prompt)), "component_type": STRING_SELECT, "values": values}
        record, payload = simcord.interactions.base_payload(
            backend, type=COMPONENT, channel_id=channel, guild_id=guild, user_id=people[seat], data=data
        )
        due[record.id, record.token] = at  # and not now, which is later if the bot is holding up the event loop
        backend.emit("INTERACTION_CREATE", payload)
        # simcord's own records, which would count as the bot's memory.
        backend.http_requests.clear()
        env._work.callbacks[:] = [each for each in env._work.callbacks if each.when is not None]
    async with asyncio.timeout(PATIENCE):  # `env.settle()` would take more CPU than the bot, in watching its tasks
        while busy := {task for task in env._work.tasks if not task.done()} - idle:
            await asyncio.wait(busy)
    return {
        "acknowledgements": [backend.transcript.acknowledged.get(id, inf) - at for (id, _), at in due.items()],
        "replies": [backend.transcript.answered.get(token, inf) - at for (_, token), at in due.items()],
        "backlog": time.perf_counter() - moments[-1],
        "cpu": (time.process_time() - cpu) / len(clicks),
    }


async def run(launched: float, database: Path, rate: int, clicks: list) -> dict:
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
    logging.getLogger().addHandler(complaints := Complaints(logging.WARNING))

    bot = ordinian.create_bot(ordinian.Config(database=database))
    serving.calm_the_collector()
    env = simcord.Env(bot, settle_timeout=PATIENCE)
    try:
        await env.start()
        start_up = time.time() - launched
        bot.pace.lift()
        await bot.archivist.stop()  # or the day's backup would fall in some runs and not in others
        backend = env.backend
        backend.transcript = Wire()
        places = await _seat(env, bot, list(dict.fromkeys(game for game, *_ in clicks)))
        wire = backend.transcript = Wire()
        half = len(clicks) // 2
        with stopwatch.running() as moves:
            with patch("render.draw", lambda picture: b"not drawn"):
                plain = await _click(env, places, clicks[:half], rate)
            undisturbed = list(map(vars, moves))
            drawn = await _click(env, places, clicks[half:], rate)
        unsent = len(await bot.outbox.lanes())
        await env.shutdown()
    finally:
        await bot.database.close()
    env.raise_errors()
    return {
        "start_up": start_up,
        "moves": undisturbed,
        "faults": len(clicks) - len(moves) + complaints.count + unsent,
        "requests": wire.limited,
        "plain": plain,
        "drawn": drawn,
        "memory": _peak_memory(),
    }


def _peak_memory() -> int:
    """In bytes. On Linux `ru_maxrss` would count the parent's too."""
    status = Path("/proc/self/status")
    if status.exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    print(json.dumps(asyncio.run(run(float(sys.argv[1]), *pickle.loads(Path(sys.argv[2]).read_bytes())))))
