"""The playground's server and its games in progress, made with the commands that players have."""

from dataclasses import dataclass

import simcord

from playground import PlaygroundError

# The map of Space Cats Peace Turtles' 2021 tournament final.
MAP = "60 65 20 78 67 46 28 40 76 79 70 25 69 39 74 64 37 26 0 73 41 0 19 72 0 47 68 0 21 77 0 29 45 0 27 80"
FACTIONS = {
    "Red": "Empyrean", "Blue": "Sol", "Green": "Naaz-Rokha", "Yellow": "Hacan", "Purple": "Jol-Nar", "Black": "Xxcha",
}  # fmt: skip
FULL_GAME = ("Red", "Blue", "Yellow")
MOST_SET_UP_ANSWERS = 30
TOPIC = "Browser Back: other channels and DMs"

# Neuraloop comes last, or each reveal would wait for its owner.
STORY: list[tuple[str, str, dict[str, str | int]]] = [
    ("Red", "game settings", {"round": 3}),
    ("Red", "edit speaker", {}),
    ("Red", "objective reveal", {"objective": "Corner the Market"}),
    ("Red", "objective reveal", {"objective": "Erect a Monument"}),
    ("Red", "objective reveal", {"objective": "Diversify Research"}),
    ("Blue", "objective score", {"objective": "Corner the Market"}),
    ("Yellow", "objective score", {"objective": "Erect a Monument"}),
    ("Purple", "objective score", {"objective": "Erect a Monument"}),
    ("Purple", "objective score", {"objective": "Diversify Research"}),
    *((player, "objective draw", {}) for player in FACTIONS),
    ("Red", "edit fragments", {"add": "2 cultural, 1 unknown"}),
    ("Green", "edit fragments", {"add": "1 hazardous, 1 industrial"}),
    ("Yellow", "edit relic", {"add": "Circlet of the Void"}),
    ("Purple", "edit relic", {"add": "Book of Latvinia"}),
    ("Blue", "edit relic", {"add": "Dominus Orb"}),
    ("Blue", "edit relic", {"add": "Neuraloop"}),
]

# What the story above makes ready: a feature, who tries it, the command, and what follows.
TOUR = [
    ("Relics", "Red", "/relic gain", "Two fragments are enough. Yellow and Purple already hold relics to use."),
    ("Tile draws", "Red", "/explore edge", "Roll, draw a tile and choose its place on the map."),
    ("A secret vote", "Red", "/agenda reveal", "Each player gets a ballot by DM. Only the speaker sees them all."),
    ("Neuraloop", "Red", "/objective reveal", "The reveal waits for Blue, who presses My move to swap it."),
]


@dataclass(frozen=True)
class Server:
    game: simcord.ChannelHandle
    full: simcord.ChannelHandle
    empty: simcord.ChannelHandle
    players: dict[str, simcord.MemberActor]


async def seed(env: simcord.Env) -> Server:
    guild = env.create_guild("Playground")
    server = Server(
        guild.create_text_channel("game", topic=TOPIC),
        guild.create_text_channel("full", topic=TOPIC),
        guild.create_text_channel("empty", topic=TOPIC),
        {name: guild.add_member(env.create_user(name)) for name in FACTIONS},
    )
    await env.settle()
    await _seed_full_game(server)
    events = "Age of Exploration, Hidden Agenda"
    await _command(
        server, "Red", "game create", name="Playground", mode="companion", events=events, map=MAP, decks="bot"
    )
    for player, faction in FACTIONS.items():
        await _command(server, player, "game join", faction=faction, color=player.lower())
    await _command(server, "Red", "game start")
    for player, command, options in STORY:
        await _command(server, player, command, **options)
    for player in FACTIONS:  # the pinned status has scrolled out of sight by now
        await _command(server, player, "status")
    return server


async def _seed_full_game(server: Server) -> None:
    """Three players take every suggestion until the first turn."""
    players = [server.players[name] for name in FULL_GAME]
    await players[0].slash(server.full, "game create", name="Refereed", map="rulebook")
    for player in players:
        await player.slash(server.full, "game join", faction=FACTIONS[player.name], color=player.name.lower())
    await players[0].slash(server.full, "game start")
    for _ in range(MOST_SET_UP_ANSWERS):
        status = server.full.pinned_messages()[0].embeds[0]
        waiting = status.fields[0].value or ""
        if "take their turn" in waiting:
            return
        await next(player for player in players if player.name in waiting).slash(server.full, "answer", text="ok")
    raise PlaygroundError("The playground's full game did not reach its first turn.")


async def _command(server: Server, player: str, command: str, /, **options: str | int) -> None:
    reply = (await server.players[player].slash(server.game, command, **options)).response
    if reply is None or reply.content.startswith("⚠️"):
        raise PlaygroundError(f"The playground's game failed at /{command}: {reply.content if reply else 'no reply'}")
