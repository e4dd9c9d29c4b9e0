from datetime import date

import pytest

from companion.core.errors import Unreadable
from companion.core.text.dates import read_date

EXAMPLES = "2025-03-01"
"""Among the examples that follow text which is no date."""
SUNDAY = date(2026, 12, 27)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("today", "2026-12-27"),
        (" Yesterday ", "2026-12-26"),
        ("last night", "2026-12-26"),
        ("the day before yesterday", "2026-12-25"),
        ("3 days ago", "2026-12-24"),
        ("a week ago", "2026-12-20"),
        ("Friday", "2026-12-25"),
        ("last fri", "2026-12-25"),
        ("Sunday", "2026-12-27"),
        ("last Sunday", "2026-12-20"),
        ("1 March 2025", "2025-03-01"),
        ("March 1st, 2025", "2025-03-01"),
        ("Sat 1 Mar 2025", "2025-03-01"),
        ("1st of March", "2026-03-01"),
        ("1 March 25", "2025-03-01"),
        ("March 14th last year", "2025-03-14"),
        ("3rd of last month", "2026-11-03"),
        ("31 December", "2025-12-31"),
        ("29 Feb", "2024-02-29"),
        ("2025-03-01", "2025-03-01"),
        ("2025/3/1", "2025-03-01"),
        ("20250301", "2025-03-01"),
        ("2025-03-01T20:15:00+01:00", "2025-03-01"),
        ("13/3/2025", "2025-03-13"),
        ("3/13/2025", "2025-03-13"),
        ("13.03.25", "2025-03-13"),
        ("4/4/2025", "2025-04-04"),
        ("2025–03–01", "2025-03-01"),
        ("13.03.", "2026-03-13"),
        ("13.3", "2026-03-13"),
        ("Fri 13. 3.", "2026-03-13"),
        ("13. 3. 2025", "2025-03-13"),
        ("13. March", "2026-03-13"),
        ("31/12/25", "2025-12-31"),
        ("3/13/25", "2025-03-13"),
    ],
)
def test_a_date_is_read_as_people_write_it(text, day):
    assert read_date(text, SUNDAY).isoformat() == day


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/3/2025", "3 January 2025 .* 1 March 2025"),
        ("01.03.25", "3 January 2025 .* 1 March 2025"),
        ("25-03-01", "25 March 2001 .* 1 March 2025"),
        ("25/3/1", "25 March 2001 .* 1 March 2025"),
        ("25.03.01", "25 March 2001 .* 1 March 2025"),
        ("25. 03. 01.", "25 March 2001 .* 1 March 2025"),
        ("250301", "25 March 2001 .* 1 March 2025"),
        ("13-03-25", "25 March 2013 .* 13 March 2025"),
        ("01.03.", "3 January 2026 .* 1 March 2026"),
        ("1/3", "3 January 2026 .* 1 March 2026"),
        ("28 December 2026", "28 December 2026"),
        ("March 2025", EXAMPLES),
        ("2025", EXAMPLES),
        ("5", EXAMPLES),
        ("31 February 2025", EXAMPLES),
        ("2025-13-01", EXAMPLES),
        ("1 March 1850", EXAMPLES),
        ("Monday 1 March 2025", "1 March 2025.*Saturday"),
        ("20:15", EXAMPLES),
        ("soon", EXAMPLES),
        ("", EXAMPLES),
        ("9" * 500, EXAMPLES),
    ],
)
def test_a_date_that_is_not_one_past_day_is_refused_with_the_reason(text, reason):
    with pytest.raises(Unreadable, match=reason):
        read_date(text, SUNDAY)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2025", "2025-01-01"),
        ("March 2025", "2025-03-01"),
        ("May", "2026-05-01"),
        ("last year", "2025-01-01"),
        ("This month", "2026-12-01"),
    ],
)
def test_a_period_begins_on_its_first_day(text, day):
    assert read_date(text, SUNDAY, may_be_period=True).isoformat() == day
