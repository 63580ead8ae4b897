"""The real bot on a simulated Discord, with a real SQLite file."""

import simcord

import bot as ordinian

NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ida")
FACTIONS = ("Sol", "Hacan", "Xxcha", "Jol-Nar", "Letnev", "Yin", "Saar", "Mentak")

# A handler that finishes at once would otherwise wait out a 50 ms poll.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


def controls(message):
    """Every button and menu of a message, as Discord's data."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item for row in rows for item in row["components"]]


def labels(message):
    """The labels of a message's buttons and of its menus' lines."""
    return [each["label"] for item in controls(message) for each in item.get("options", [item])]


def text(message):
    """All the words of a message, embeds included."""
    parts = [
        part
        for embed in message.embeds
        for part in (embed.title, embed.description, *(f"{field.name}\n{field.value}" for field in embed.fields))
    ]
    return "\n".join(filter(None, [message.content, *parts]))


class Server:
    def __init__(self, database):
        self.config = ordinian.Config(database=database)
        self.bot = self._new_bot()
        self.env = simcord.Env(self.bot)

    def _new_bot(self):
        """A test may make a move straight through the referee, which must then see the bot's time."""
        bot = ordinian.create_bot(self.config)
        move = bot.referee.move

        async def move_as_bot(*arguments, **options):
            with self.as_bot():
                return await move(*arguments, **options)

        bot.referee.move = move_as_bot
        return bot

    def as_bot(self):
        """Only code that runs as the bot is under virtual time."""
        return self.env._bot_scope()

    async def open(self):
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("game")
        self.people = [Person(self, self.guild.add_member(self.env.create_user(name))) for name in NAMES]
        for name, person in zip(NAMES, self.people, strict=True):
            setattr(self, name, person)
        await self.env.settle()
        return self

    async def close(self):
        try:
            await self.env.shutdown()
        finally:
            await self.bot.database.close()
        self.env.raise_errors()

    async def restart(self, down=0):
        """`down` is how many seconds pass with no bot running."""
        old, self.bot = self.bot, self._new_bot()
        with self.as_bot():
            await old.alarm.stop()  # simcord never closes a bot
            await old.archivist.stop()
        await self.env.advance_time(down)
        await old.database.close()  # or the new bot would be refused
        await self.env.restart_bot(self.bot)

    async def start_game(self, factions=FACTIONS[:3], **options):
        await self.ann.slash("game create", **{"mode": "companion", **options})
        self.players = self.people[: len(factions)]
        for person, faction in zip(self.players, factions, strict=True):
            await person.slash("game join", **({"faction": faction} if faction else {}))
        await self.ann.slash("game start")
        return self.players

    async def game(self):
        id, _ = await self.bot.referee.games.latest_in(self.channel.id)
        return (await self.bot.referee.look(id)).game

    @property
    def status(self):
        return self.channel.pinned_messages()[0]

    @property
    def posts(self):
        """The bot's public messages, the status apart."""
        return [m for m in self.channel.history() if m.author.bot and m.content and not m.flags.ephemeral]

    @property
    def said(self):
        return "\n".join(message.content for message in self.posts)

    def close_dms(self, person):
        path = f"/channels/{person.actor.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)


class Person:
    """`screen` is the private message that this person last got or changed."""

    def __init__(self, server, actor):
        self.server, self.actor, self.id, self.screen = server, actor, actor.id, None

    async def slash(self, command, /, channel=None, **options):
        options = {name: value.actor if isinstance(value, Person) else value for name, value in options.items()}
        return self._shown(await self.actor.slash(channel or self.server.channel, command, **options))

    async def slash_in_dm(self, command, /, **options):
        return self._shown(await self.actor.user.slash(command, **options))

    async def complete(self, command, option, typed=""):
        return [choice["name"] for choice in await self.actor.autocomplete(self.server.channel, command, option, typed)]

    async def press(self, label, message=None):
        """Press the button, or pick the menu line, whose label starts so."""
        return await self.pick([label], message)

    async def pick(self, wanted, message=None):
        message = message or self.screen
        actor = self._actor_for(message)
        for item in controls(message):
            if item.get("label", "").startswith(wanted[0]):
                return self._shown(await actor.click(message, custom_id=item["custom_id"]))
            lines = item.get("options", [])
            values = [next((line["value"] for line in lines if line["label"].startswith(w)), None) for w in wanted]
            if all(values):
                return self._shown(await actor.select(message, values, custom_id=item["custom_id"]))
        raise AssertionError(f"No {wanted} among {labels(message)} on: {text(message)}")

    async def type(self, answer):
        actor = self._actor_for(self.screen)
        return self._shown(await actor.submit_modal(await actor.click(self.screen, label="Type it"), {"text": answer}))

    @property
    def dms(self):
        return self.actor.user.dm_channel.history()

    def _actor_for(self, message):
        channel = getattr(message, "channel_id", None) or message.channel.id
        return self.actor.user if channel == self.actor.user.dm_channel.id else self.actor

    def _shown(self, result):
        assert result.acknowledged
        messages = [result.response, *result.followups]
        self.screen = messages[-1]
        return "\n".join(map(text, messages))
