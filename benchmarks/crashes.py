"""Kills a playing bot with SIGKILL, again and again. Run with `python -m benchmarks.crashes [kills]`; not on Windows.

Each life is a fork that runs the real bot on one SQLite file, with simcord for Discord, and plays two full games by
slash commands. It notes in a journal each move that it is about to commit, and each reply and message that Discord
takes. After each kill the files that it left are held against the journal. `--plant` shows that this can fail.
"""

import argparse
import asyncio
import gc
import hashlib
import json
import logging
import os
import select
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import discord
import simcord
from discord.ext import commands
from simcord.http import router

import bot as ordinian
import render
from cogs import courier, pinned
from referee import letters
from referee.referee import Table
from rules.engine import answers, runner, snapshots
from rules.engine.state import Stage
from simulation import invariants, players
from simulation.sight import Sight
from storage import outbox
from storage.games import Games

LONGEST_LIFE = 0.6  # seconds of play
WHILE_STARTING = 0.1  # the share of kills that come as the bot starts, and sends what the last life left
PATIENCE = 60  # seconds for a life to get going, or the last one to finish
WINDOW = 0.05  # seconds for which a planted fault leaves the game exposed
DATABASE, JOURNAL = "games.db", "journal"


def digest(data):
    return hashlib.sha256(data).hexdigest()


# The bot's process


def reply_first():
    save, tasks = Games.save, set()

    async def later(*arguments):
        await asyncio.to_thread(time.sleep, WINDOW)
        await save(*arguments)

    async def at_once(*arguments):
        tasks.add(asyncio.create_task(later(*arguments)))

    Games.save = at_once


def commit_in_halves():
    execute = outbox.queue

    async def queue(sql, *arguments):
        await sql.commit()
        await asyncio.to_thread(time.sleep, WINDOW)
        await execute(sql, *arguments)

    outbox.queue = queue


def strike_off_first():
    deliver = courier.Courier._deliver

    async def carelessly(self, lane, queued):
        await self._outbox.remove(queued.id)
        await asyncio.to_thread(time.sleep, WINDOW)
        await deliver(self, lane, queued)

    courier.Courier._deliver = carelessly


FAULTS = {"reply-first": reply_first, "commit-in-halves": commit_in_halves, "strike-off-first": strike_off_first}


def keep_journal(path):
    """One unbuffered write for each line, so that a kill loses none."""
    file = os.open(path, os.O_WRONLY | os.O_APPEND)
    create, save, dispatch = Games.create, Games.save, router.dispatch

    def note(kind, **facts):
        os.write(file, json.dumps({"kind": kind, **facts}).encode() + b"\n")

    def intend(channel, game, number, commit):
        note(
            "move",
            channel=channel,
            game=game,
            number=number,
            by_player=commit.person is not None,
            state=digest(commit.state),
            entry=commit.entry,
            seats=sorted(commit.seats.items()),
            has_snapshot=commit.snapshot is not None and not commit.ended,
            letters=[letter.decode() for _, letter in commit.letters],
        )

    async def noting_create(games, guild, channel, commit):
        intend(channel, len(await games.names()) + 1, 1, commit)
        return await create(games, guild, channel, commit)

    async def noting_save(games, row, commit):
        intend(row.channel, row.id, row.moves + 1, commit)
        await save(games, row, commit)

    def noting_dispatch(backend, method, path, **request):
        response, body = dispatch(backend, method, path, **request), request.get("json")
        if method == "PATCH" and path.startswith("/webhooks/"):
            note("reply")
        elif path.startswith("/channels/") and isinstance(body, dict) and body.get("content"):
            note("message", path=path, nonce=body.get("nonce"), text=body["content"])
        return response

    class Errors(logging.Handler):
        def emit(self, record):
            note("error", text=self.format(record))

    Games.create, Games.save, router.dispatch = noting_create, noting_save, noting_dispatch
    logging.getLogger().addHandler(Errors(logging.ERROR))


async def take_a_step(env, bot, channel, people, chance):
    latest = await bot.referee.games.latest_in(channel.id)
    if latest is None or latest[1]:
        await people[0].slash(channel, "game create", map="rulebook")
        return
    game = (await bot.referee.look(latest[0])).game
    if game.stage is Stage.LOBBY:
        missing = [person for person in people if game.seat_of(person.id) is None]
        await (missing[0].slash(channel, "game join") if missing else people[0].slash(channel, "game start"))
        return
    seats = [each.seat for each in runner.questions(game) if each.manner.awaited and each.seat in game.seating]
    if not seats:
        await env.advance_time(3600)
        return
    seat = chance.choice(seats)
    person = next(each for each in people if game.seat_of(each.id) == seat)
    if chance.random() < 0.1:
        await person.slash(channel, "roll", reason=f"luck {chance.getrandbits(32)}")
        return
    prompt = answers.prompt_of(game, answers.open_to(game, seat)[0])
    picks, labels = players.choose(chance, prompt, Sight(game, seat)), {o.id: o.label for o in prompt.options}
    typed = picks[0] if len(picks) == 1 else ", ".join(f"{n} {labels[id]}" for id, n in Counter(picks).items())
    await person.slash(channel, "answer", text="ok" if picks == prompt.suggested else typed or "ok")


async def live(folder, chance, not_before, tell, plays):
    parent = os.getppid()
    env = simcord.Env(commands.Bot((), intents=discord.Intents(guilds=True)))  # the server is there before the bot
    await env.start()
    guild = env.create_guild()
    channels = [guild.create_text_channel(name) for name in ("one", "two")]
    people = [guild.add_member(env.create_user(name)) for name in ("ann", "bob", "cat")]
    with env._bot_scope():
        now = discord.utils.utcnow().timestamp()
    await env.advance_time(max(0, not_before - now))
    bot = ordinian.create_bot(ordinian.Config(database=folder / DATABASE))
    tell()
    await env.restart_bot(bot)
    await env.settle()
    tell()
    while plays and os.getppid() == parent:
        await take_a_step(env, bot, chance.choice(channels), people, chance)


def be_the_bot(folder, chance, not_before, pipe, plays, fault):
    try:
        simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
        render.draw = lambda picture: b"picture"  # or most kills would fall while a map is drawn
        if fault:
            FAULTS[fault]()
        keep_journal(folder / JOURNAL)
        asyncio.new_event_loop().run_until_complete(
            live(folder, chance, not_before, lambda: os.write(pipe, b"."), plays)
        )
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


# The process that kills it


class Failed(Exception):
    pass


def require(holds, otherwise):
    if not holds:
        raise Failed(otherwise)


class Trial:
    def __init__(self, folder, seed, fault):
        self.folder, self.chance, self.fault = folder, Random(seed), fault
        self.counts = Counter()
        self.time = 0  # in the simulated Discord, which starts afresh with each life
        self.kept = {}  # every move that was committed, by game and number
        self.owed = []  # letters of those moves that have not been seen to go, each with its move

    def run_a_life(self, *, last=False):
        """The last plays nothing, and only sends what is left."""
        (self.folder / JOURNAL).write_bytes(b"")
        hear, pipe = os.pipe()
        chance, early = Random(self.chance.random()), not last and self.chance.random() < WHILE_STARTING
        if (child := os.fork()) == 0:
            be_the_bot(self.folder, chance, self.time + 5, pipe, not last, self.fault)
        os.close(pipe)
        try:
            for _ in range(1 if early else 2):
                require(select.select([hear], [], [], PATIENCE)[0] and os.read(hear, 1), "the bot did not start")
            time.sleep(0 if last else self.chance.uniform(0, LONGEST_LIFE / (6 if early else 1)))
        finally:
            os.kill(child, signal.SIGKILL)
            _, status = os.waitpid(child, 0)
            os.close(hear)
        require(last or os.WIFSIGNALED(status), "the bot stopped by itself")
        self.check(last)

    def check(self, last):
        """On a copy, so that it is the next bot that recovers the real files."""
        lines = (self.folder / JOURNAL).read_text().split("\n")[:-1]
        with tempfile.TemporaryDirectory() as copy:
            for file in self.folder.glob(f"{DATABASE}*"):
                if file.is_file():
                    shutil.copy(file, copy)
            with closing(sqlite3.connect(Path(copy, DATABASE))) as sql:
                require(sql.execute("PRAGMA quick_check").fetchall() == [("ok",)], "the database is damaged")
                if lines or self.kept or sql.execute("PRAGMA user_version").fetchone()[0]:
                    self.check_against(sql, [json.loads(line) for line in lines], last)

    def check_against(self, sql, journal, last):
        logged = {(game, n): entry for game, n, entry in sql.execute("SELECT game, number, entry FROM moves")}
        queued = {letters.decode(letter).nonce for (letter,) in sql.execute("SELECT letter FROM outbox")}
        unanswered, never_made = [], set()
        for line in journal:
            if line["kind"] == "move":
                key, mail = (line["game"], line["number"]), [letters.decode(each) for each in line["letters"]]
                unanswered += [key] * line["by_player"]
                if key in logged:
                    self.kept[key] = line
                    self.owed += [(letter, line) for letter in mail if not isinstance(letter, letters.Status)]
                else:
                    never_made |= {letter.nonce for letter in mail}
                    self.counts["during a commit"] += 1
            elif line["kind"] == "reply":
                require(all(key in logged for key in unanswered), f"an acknowledged move is lost: {unanswered}")
                self.counts["acknowledged"] += len(unanswered)
                unanswered = []
            elif line["kind"] == "message":
                require(line["nonce"] not in never_made, "a message went out for a move that was not made")
                self.strike_off(line)
            else:
                raise Failed(f"the bot logged an error: {line['text']}")
        require(logged == {key: move["entry"] for key, move in self.kept.items()}, "the log is not the moves made")
        require(not queued & never_made, "a message is queued for a move that was not made")
        games = self.check_games(sql)
        self.owed = [(letter, move) for letter, move in self.owed if not has_lapsed(letter, games[move["game"]])]
        for letter, _ in self.owed:
            require(letter.nonce in queued, f"a message is neither sent nor queued: {letter}")
        require(not (last and queued), "the outbox was not emptied")
        self.counts["with mail waiting"] += bool(queued)
        self.time = max(self.time + 5, sql.execute("SELECT coalesce(max(at), 0) FROM moves").fetchone()[0])

    def strike_off(self, message):
        """A post may have been added to an earlier message, by an edit, which has no nonce."""
        for place, (letter, move) in enumerate(self.owed):
            edited = message["nonce"] is None and message["path"].startswith(f"/channels/{move['channel']}/")
            if letter.nonce == message["nonce"] or (
                edited and isinstance(letter, letters.Post) and message["text"].endswith(letter.text)
            ):
                del self.owed[place]
                self.counts["sent"] += 1
                return

    def check_games(self, sql):
        games = {}
        for id, channel, number, state, shown in sql.execute(
            "SELECT id, channel, moves, state, status_digest FROM games"
        ).fetchall():
            move = self.kept.get((id, number))
            seats = sql.execute("SELECT person, awaited FROM seats WHERE game = ? ORDER BY person", (id,))
            snapshot = sql.execute("SELECT 1 FROM snapshots WHERE game = ? AND move = ?", (id, number)).fetchall()
            require(
                move
                and (id, number + 1) not in self.kept
                and move["state"] == digest(state)
                and move["seats"] == [list(seat) for seat in seats]
                and move["has_snapshot"] == bool(snapshot),
                f"move {number} of game {id} is half applied",
            )
            game = games[id] = snapshots.load(state)
            if game.stage is Stage.PLAYING:
                invariants.check(game)
            due = sql.execute("SELECT 1 FROM outbox WHERE lane = ?", (letters.status_lane(channel),)).fetchall()
            require(
                due or shown == pinned.status_of(Table(id, channel, game)).digest, f"game {id}'s status is left stale"
            )
        return games


def has_lapsed(letter, game):
    """A call to a question that has since closed is rightly dropped."""
    if not isinstance(letter, letters.Summons | letters.Reminder):
        return False
    return all(asked.track.serial != letter.serial for asked in answers.open_to(game, letter.seat))


def main():
    parser = argparse.ArgumentParser(description="Kill a playing bot at random moments, and check what it leaves.")
    parser.add_argument("kills", nargs="?", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="for the players' choices and the length of each life")
    parser.add_argument("--plant", choices=FAULTS, help="a fault that the trial should find")
    options, started = parser.parse_args(), time.monotonic()
    gc.freeze()  # so that no life copies the parent's memory by collecting it
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder), options.seed, options.plant)
        for life in range(options.kills + 1):
            try:
                trial.run_a_life(last=life == options.kills)
            except Failed as failure:
                sys.exit(f"In life {life + 1}, {failure}")
    counts = trial.counts
    if not counts["acknowledged"]:
        sys.exit("No move was acknowledged, so nothing is shown. Try more kills.")
    print(f"{options.kills} kills in {time.monotonic() - started:.0f} s")
    print(f"{counts['during a commit']:7,} cut a commit short, and {counts['with mail waiting']} left messages unsent")
    print(f"{len(trial.kept):7,} moves made, {counts['acknowledged']:,} acknowledged; none lost or half applied")
    print(f"{counts['sent']:7,} messages sent; none lost")


if __name__ == "__main__":
    main()
