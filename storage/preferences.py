"""What each person has set with `/me`. It holds in all their games."""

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

    async def of(self, person: int) -> Preference:
        return (await self.of_each([person]))[person]

    async def of_each(self, people: Iterable[int]) -> dict[int, Preference]:
        found = dict.fromkeys(people, Preference())
        sql = f"SELECT * FROM preferences WHERE person IN ({', '.join('?' * len(found))})"
        rows = await self._database.rows(sql, *found) if found else ()
        return found | {person: Preference(*rest) for person, *rest in rows}

    async def set(self, person: int, preference: Preference, now: int) -> None:
        """The games that wait for the person are woken, to work out their reminders again."""
        async with self._database.transaction() as sql:
            await sql.execute("REPLACE INTO preferences VALUES (?, ?, ?, ?, ?)", (person, *astuple(preference)))
            await sql.execute(
                "UPDATE games SET wake_at = ? WHERE id IN (SELECT game FROM seats WHERE person = ? AND awaited)",
                (now, person),
            )
