"""A game's place, note and colours in its recap and exports."""

import csv
import io
import json
import os
from datetime import datetime
from urllib.parse import parse_qs, urlsplit

from companion.playlog.recap import recap_html
from tests.playlog.test_recap import HOSTILE, Page, told


def test_the_recap_has_the_place_and_the_note_as_text(cli, pad):
    path = pad({"A": 2, "B": 1})
    plain = Page(cli("recap", path, "--html").out)
    cli("details", path, "--place", HOSTILE, "--note", f"{HOSTILE}!")
    page = Page(cli("recap", path, "--html").out)
    assert f" · {HOSTILE}" in page.text
    assert f"“{HOSTILE}!”" in page.text
    assert set(page.tags) == set(plain.tags)
    assert f"At {HOSTILE} · “{HOSTILE}!”" in " ".join(cli("recap", path).out.split())
    data = cli("recap", path, "--json").data
    assert (data["place"], data["note"]) == (HOSTILE, f"{HOSTILE}!")


def test_the_poster_gives_each_seat_its_colour(cli, pad):
    path = pad({"A": 1, "B": 2})
    cli("details", path, "--colour", "B=red")
    html = cli("recap", path, "--html").out
    assert '<body class="blue0 red1 ">' in html
    assert '<tbody class="p1 won">' in html


def test_each_band_is_shown_with_its_own_requirements(hair):
    lines = ["Lita: set awesome 31; set fans 250; set album yes", "next"]
    text = " ".join(Page(recap_html(told(hair(*lines, players=("Axl", "Lita"), depth="check")))).text.split())
    lita, axl = text.partition("1st")[2].split("2nd")
    assert (lita.count("✓"), axl.count("✓")) == (3, 0)


def test_the_exports_have_them(cli, pad):
    first, second = pad({"A": 2, "B": 1}), pad({"A": 3, "B": 1})
    pad({"A": 4, "B": 1}, on="2020-01-01T20:00")
    cli("details", first, "--date", "2 March 2025", "--place", "=Cabin", "--note", 'Close, "very"')
    cli("details", second, "--date", "1 March 2025", "--place", "=CABIN")
    rows = list(csv.DictReader(io.StringIO(cli("export", "csv").out)))
    assert list(rows[0])[-3:] == ["invented", "location", "note"]
    assert [(row["location"], row["note"]) for row in rows[::2]] == [
        ("'=Cabin", 'Close, "very"'),
        ("'=CABIN", ""),
        ("", ""),
    ]
    data = json.loads(cli("export", "bgstats").out)
    assert [(each["id"], each["name"]) for each in data["locations"]] == [(1, "=Cabin")]
    assert [(play.get("locationRefId"), play.get("comments")) for play in data["plays"]] == [
        (1, 'Close, "very"'),
        (1, None),
        (None, None),
    ]
    link = json.loads(parse_qs(urlsplit(cli("export", "bgstats", first, "--link").out).query)["data"][0])
    assert (link["location"], link["comments"]) == ("=Cabin", 'Close, "very"')


def test_a_corrected_play_keeps_its_uuid_and_says_that_it_changed(cli, pad):
    path = pad({"A": 2, "B": 1}, on="2024-03-01T20:00")
    os.utime(path, (0, datetime(2024, 3, 1, 21).timestamp()))
    (before,) = json.loads(cli("export", "bgstats").out)["plays"]
    cli("details", path, "--note", "Close")
    (after,) = json.loads(cli("export", "bgstats").out)["plays"]
    assert (after["uuid"], before["modificationDate"]) == (before["uuid"], "2024-03-01 21:00:00")
    assert after["modificationDate"] > before["modificationDate"]
