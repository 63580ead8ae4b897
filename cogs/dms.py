"""Private news, questions and reminders, by DM."""

import discord

from cogs import desk, pictures
from cogs.controls import my_move
from cogs.faults import blames_pictures
from referee import hours, letters
from referee.letters import Reminder, Summons, Whisper
from referee.referee import Table
from rules.engine import answers
from storage.preferences import Preferences

Private = Whisper | Summons | Reminder


async def send(client: discord.Client, preferences: Preferences, table: Table, letter: Private) -> bool:
    """Whether there was still anything to send."""
    if table.game.seat_of(letter.person) != letter.seat:  # they have been replaced since
        return False
    if isinstance(letter, Whisper):
        message = desk.Message(f"{desk.heading(table)}\n{letter.text}")
    else:
        theirs = answers.open_to(table.game, letter.seat)
        asked = next((each for each in theirs if each.track.serial == letter.serial), None)
        if asked is None:
            return False
        if isinstance(letter, Reminder):
            message = desk.Message(f"{desk.heading(table)}\n{letter.text}")
            message.controls.buttons(my_move(table.id))
        else:
            message = desk.lay(table, letter.seat, [desk.heading(table)], asked)
    now = int(discord.utils.utcnow().timestamp())
    quiet = hours.first_waking(await preferences.of(letter.person), now) > now
    channel = await client.create_dm(discord.Object(letter.person))
    *earlier, last = letters.pages(message.text, 2000)
    for number, page in enumerate(earlier):
        await channel.send(page, nonce=f"{letter.nonce}{number}", silent=quiet)
    files = await pictures.files([message.picture])
    try:
        await channel.send(last, files=files, view=message.controls.view(), nonce=letter.nonce, silent=quiet)
    except discord.HTTPException as error:
        if not (files and blames_pictures(error)):
            raise
        await channel.send(last, view=message.controls.view(), nonce=letter.nonce, silent=quiet)
    return True
