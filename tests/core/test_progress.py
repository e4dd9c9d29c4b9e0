from dataclasses import replace

import pytest

from companion.core import progress
from companion.core.progress import Progress, reporting_to, tracked


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(progress, "monotonic", lambda: now[0])
    return now


def test_items_come_through_with_no_reporter():
    assert list(tracked("abc", "Reading")) == ["a", "b", "c"]


def test_quick_work_is_not_reported(clock):
    seen = []
    with reporting_to(seen.append):
        assert list(tracked("abc", "Reading")) == ["a", "b", "c"]
    assert seen == []


def test_slow_work_is_reported_and_then_cleared(clock):
    seen = []
    with reporting_to(seen.append):
        for _ in tracked("abcd", "Reading"):
            clock[0] += 0.3
    assert seen == [Progress("Reading", 2, 4), Progress("Reading", 3, 4), None]


def test_work_that_fails_clears_its_progress(clock):
    seen = []
    with reporting_to(seen.append), pytest.raises(OSError):
        for letter in tracked("abc", "Reading"):
            clock[0] += 1
            if letter == "b":
                raise OSError
    assert seen == [Progress("Reading", 1, 3), None]


def test_a_slow_replay_is_reported(fest, monkeypatch):
    game, seen = fest("collect", "collect").game, []
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    with reporting_to(seen.append):
        assert replace(game, earlier=[]).replay.flagged == []
    assert (seen[0].done, seen[0].total, seen[-1]) == (0, 2, None)


def test_a_very_long_loop_is_reported_from_its_start(clock):
    seen, items = [], range(progress.MANY_ITEMS + 1)
    with reporting_to(seen.append):
        assert list(tracked(items, "Reading")) == list(items)
    assert seen == [Progress("Reading", 0, len(items)), None]
