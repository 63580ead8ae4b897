"""Time zones, quiet hours and delays, as people type them."""

from datetime import datetime

import pytest

from referee import hours
from rules.engine.errors import Refused
from storage.preferences import Preference


@pytest.mark.parametrize(
    ("read", "meant", "spellings"),
    [
        (hours.read_zone, "America/New_York", ["America/New_York", " new  york ", "EST", "eastern"]),
        (hours.read_zone, "UTC+05:30", ["UTC+5:30", "gmt +0530", "+05:30"]),
        (hours.read_zone, "UTC-03:00", ["UTC-3", "UTC\u22123"]),
        (hours.read_quiet, (1320, 480), ["22-8", "22:00 \u2013 08:00", "10 PM to 8 a.m.", "2200-0800", "22h-8h"]),
        (hours.read_quiet, (0, 450), ["midnight until 7:30", "24-7.30", "12am-7:30am"]),
        (hours.read_quiet, (0, 0), ["off", "None"]),
        (hours.read_delay, 5400, ["90 min", "1.5", "1,5 hours", "1h30", "1 hr 30 minutes"]),
        (hours.read_delay, 86400, ["1 day", "24"]),
    ],
)
def test_each_spelling_means_the_same(read, meant, spellings):
    assert [read(typed) for typed in spellings] == [meant] * len(spellings)


@pytest.mark.parametrize(
    ("read", "typed", "why"),
    [
        (hours.read_zone, "Berln", "Europe/Berlin"),
        (hours.read_zone, "UTC+25", "cannot tell"),
        (hours.read_quiet, "11-7", "23:00-07:00"),
        (hours.read_quiet, "25-7", "cannot read"),
        (hours.read_quiet, "8-8", "another time"),
        (hours.read_delay, "2 weeks", "cannot read"),
        (hours.read_delay, "-3", "cannot read"),
        (hours.read_delay, "1 min", "15 minutes"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(read, typed, why):
    with pytest.raises(Refused, match=why):
        read(typed)


def test_quiet_hours_end_by_the_wall_clock_on_the_night_that_it_changes():
    def at(time):
        return int(datetime.fromisoformat(time).timestamp())

    berlin = Preference("Europe/Berlin", 22 * 60, 8 * 60)
    assert hours.first_waking(berlin, at("2026-03-28T23:00+01:00")) == at("2026-03-29T08:00+02:00")
    assert hours.first_waking(berlin, at("2026-03-28T21:59+01:00")) == at("2026-03-28T21:59+01:00")
