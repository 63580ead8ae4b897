"""A person's hours: reading time zones, quiet hours and lengths of time as they are typed, and applying them."""

import re
from dataclasses import replace
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules.engine import names
from rules.engine.errors import Refused
from rules.engine.words import count, listed, quoted
from storage.preferences import Preference

SOONEST, LATEST = 15 * 60, 72 * 3600
OFF = ("off", "none", "never", "no", "0")
UNITS = {"minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600, "days": 86400}
# People who type these mean the place, summer time included.
NICKNAMES = {
    "America/New_York": ("ET", "EST", "EDT", "Eastern"),
    "America/Chicago": ("CT", "CDT", "Central"),
    "America/Denver": ("MT", "MST", "MDT", "Mountain"),
    "America/Los_Angeles": ("PT", "PST", "PDT", "Pacific"),
    "Europe/London": ("UK", "BST"),
    "Europe/Berlin": ("CET", "CEST"),
    "Europe/Athens": ("EET", "EEST"),
    "Asia/Tokyo": ("JST",),
    "Australia/Sydney": ("AEST", "AEDT"),
    "UTC": ("GMT",),
}

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?::?([0-5][0-9]))?", re.IGNORECASE)
_TIME = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?h?(?:([ap])\.?m?\.?)?"
_AMOUNT = r"([0-9]{1,4}(?:[.,][0-9]{1,2})?)([a-z]*)"


@cache
def zones() -> dict[str, tuple[str, ...]]:
    """Each zone with its names. `Etc/GMT+2` is left out, as it means the opposite of what it seems to."""
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return {
        zone: (zone.replace("_", " "), zone.rpartition("/")[2].replace("_", " "), *NICKNAMES.get(zone, ()))
        for zone in ("UTC", *places)
    }


def _squeezed(typed: str) -> str:
    return re.sub("[\u2010-\u2015\u2212]", "-", "".join(typed.casefold().split()))


def _zone(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    return ZoneInfo(name)


def read_zone(typed: str) -> str:
    if (offset := _OFFSET.fullmatch(_squeezed(typed))) and int(offset[2]) <= 14:
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    wanted = _squeezed(typed.replace("_", " "))
    fits = [zone for zone, known in zones().items() if wanted in map(_squeezed, known)]
    if meant := [zone for zone in fits if zone in NICKNAMES]:
        return meant[0]
    seasons = (datetime(2026, 1, 15), datetime(2026, 7, 15))
    if len({tuple(map(ZoneInfo(zone).utcoffset, seasons)) for zone in fits}) == 1:  # one place under several names
        return fits[0]
    near = listed((f"`{zone}`" for zone in (fits or names.near(typed[:100], zones()))[:3]), "or")
    hint = f"Did you mean {near}?" if near else "Type a large city, such as `Berlin`, or an offset, such as `UTC+2`."
    raise Refused(f"I cannot tell which time zone {quoted(typed)} is. {hint}")


def read_quiet(typed: str) -> tuple[int, int]:
    text = _squeezed(typed)
    if text in OFF:
        return 0, 0
    text = text.replace("midnight", "12am").replace("noon", "12pm")
    span = re.fullmatch(f"(?:from)?{_TIME}(?:-|to|until|till){_TIME}", text)
    start, end = (_minutes(*span.groups()[:3]), _minutes(*span.groups()[3:])) if span else (None, None)
    if span is None or start is None or end is None:
        raise Refused(f"I cannot read {quoted(typed)} as quiet hours. Type `22-8`, `10:30pm to 7am` or `off`.")
    if start == end:
        raise Refused("Quiet hours must end at another time than they start. `remind:off` stops reminders.")
    # `11-7` is more likely the night than twenty hours from the morning.
    if not span[3] and not span[1].startswith("0") and end < start < 13 * 60:
        night = f"{(start // 60 + 12) % 24:02}:{start % 60:02}-{_clock(end)}"
        raise Refused(f"{quoted(typed)} could start in the morning or at night. Add am or pm, or type `{night}`.")
    return start, end


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    if int(hour) not in (range(1, 13) if half else range(25)):
        return None
    return (int(hour) % 12 + 12 * (half == "p") if half else int(hour) % 24) * 60 + int(minute or 0)


def read_delay(typed: str) -> int:
    text = _squeezed(typed)
    if text in OFF:
        return 0
    parts, seconds = re.findall(_AMOUNT, text), 0.0
    for place, (number, unit) in enumerate(parts):
        size = next((size for name, size in UNITS.items() if name.startswith(unit or ("m" if place else "h"))), None)
        if size is None:
            parts = []
            break
        seconds += float(number.replace(",", ".")) * size
    if not parts or "".join(map("".join, parts)) != text:
        raise Refused(f"I cannot read {quoted(typed)} as a length of time. Type `6h`, `90 min`, `1 day` or `off`.")
    if not SOONEST <= seconds <= LATEST:
        raise Refused(f"A reminder can come after {_length(SOONEST)} to {_length(LATEST)}, or be `off`.")
    return round(seconds / 60) * 60


def changed(preference: Preference, zone: str | None, quiet: str | None, remind: str | None) -> Preference:
    if zone is not None:
        preference = replace(preference, zone=read_zone(zone))
    if quiet is not None:
        start, end = read_quiet(quiet)
        preference = replace(preference, quiet_from=start, quiet_until=end)
    return preference if remind is None else replace(preference, remind_after=read_delay(remind))


def first_waking(preference: Preference, at: int) -> int:
    """`at`, or the end of the quiet hours that it falls in."""
    local, start = datetime.fromtimestamp(at, _zone(preference.zone)), preference.quiet_from
    into, length = (local.hour * 60 + local.minute - start) % 1440, (preference.quiet_until - start) % 1440
    if into >= length:
        return at
    end = local.replace(second=0) + timedelta(minutes=length - into)  # by the wall clock, which summer time moves
    return next(time for fold in (0, 1) if (time := int(end.replace(fold=fold).timestamp())) > at or fold)


def describe(preference: Preference, now: int) -> str:
    start, end, delay = preference.quiet_from, preference.quiet_until, preference.remind_after
    local = datetime.fromtimestamp(now, _zone(preference.zone))
    return (
        f"**Time zone:** `{preference.zone}`, where it is now {local:%H:%M}\n"
        f"**Quiet hours:** {'none' if start == end else f'{_clock(start)} to {_clock(end)}'}\n"
        f"**Reminders:** {f'when a game has waited {_length(delay)} for you' if delay else 'off'}"
    )


def _clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _length(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return " ".join(count(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number)
