"""What each person has set with `/me`. It holds in all their games."""

import sqlite3
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from storage.database import Database


@dataclass(frozen=True)
class Preference:
    zone: str = "UTC"
    quiet_from: int = 0  # minutes after midnight
    quiet_until: int = 0
    remind_after: int = 12 * 3600  # seconds; 0 is never


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._all: dict[int, Preference] | None = None  # read once, since every move needs them

    async def of(self, person: int) -> Preference:
        return (await self.of_each([person]))[person]

    async def of_each(self, people: Iterable[int]) -> dict[int, Preference]:
        if self._all is None:
            rows = await self._database.rows("SELECT * FROM preferences")
            self._all = {person: Preference(*rest) for person, *rest in rows}
        return {person: self._all.get(person, Preference()) for person in people}

    async def set(self, person: int, preference: Preference, now: int) -> None:
        """The games that wait for the person are woken, to work out their reminders again."""

        def write(sql: sqlite3.Connection) -> None:
            sql.execute("REPLACE INTO preferences VALUES (?, ?, ?, ?, ?)", (person, *astuple(preference)))
            sql.execute(
                "UPDATE games SET wake_at = ? WHERE id IN (SELECT game FROM seats WHERE person = ? AND awaited)",
                (now, person),
            )

        await self._database.transact(write)
        if self._all is not None:
            self._all[person] = preference
