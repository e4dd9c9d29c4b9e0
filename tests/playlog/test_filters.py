"""--game, --player, --place and --since."""

import pytest


@pytest.fixture(autouse=True)
def games(pad, check, built_once):

    def build():
        pad({"Zoë": 9, "Bob": 3}, on="2024-02-29T20:00+00:00", details={"place": "the cellar"})
        pad({"Bob": 8, "Cy": 2}, on="2024-03-01T20:00+00:00", details={"place": "The Cellar", "note": "Cake"})
        check({"ZOË": (31, 250), "Cy": (30, 250)}, on="2024-04-01T20:00+00:00", details={"place": "Café"})
        pad({"Zoë": 1, "Cy": 7}, on="2025-01-05T20:00+00:00", details={"date": "2023-12-24"})

    built_once(build)


@pytest.mark.parametrize(
    ("options", "days"),
    [
        ((), ["04-01", "03-01", "02-29", "12-24"]),
        (("--game", "hair"), ["04-01"]),
        (("--game", "Fest Season"), ["03-01", "02-29", "12-24"]),
        (("--player", "zoë"), ["04-01", "02-29", "12-24"]),
        (("--place", "THE CELLAR"), ["03-01", "02-29"]),
        (("--since", "March 2024"), ["04-01", "03-01"]),
        (("--since", "2024"), ["04-01", "03-01", "02-29"]),
        (("--game", "fest", "--player", "Cy", "--since", "2024-03-01"), ["03-01"]),
        (("--player", "Bob", "--place", "Café"), []),
    ],
)
def test_history_statistics_and_exports_take_the_same_games(cli, options, days):
    assert [game["date"][5:] for game in cli("history", "--json", *options).data["games"]] == days
    assert sum(part["plays"] for part in cli("stats", "--json", *options).data.values()) == len(days)
    assert [row["date"][5:] for row in cli("export", "csv", "--json", *options).data["rows"][::2]] == days


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--player", "Bobb"),
        ("--player", ""),
        ("--place", "celar"),
        ("--game", "chess"),
        ("--since", "1/3/2024"),
    ],
)
def test_what_is_not_known_is_an_error(cli, option, value, wording):
    failed = [cli(*command, option, value) for command in (["history"], ["stats"], ["export", "csv"])]
    assert {(each.status, each.err) for each in failed} == {(2, failed[0].err)}
    wording(failed[0].err)


def test_the_text_says_what_is_filtered_and_gives_places_and_notes(cli):
    heading, _, _, about = cli("history", "--place", "the cellar", "--since", "2024-03-01").out.splitlines()
    assert all(part in heading for part in ("1 of 4", "The Cellar", "1 March 2024"))
    assert "The Cellar" in about and "Cake" in about
    heading, _ = cli("stats", "--game", "hair", "--player", "bob").out.splitlines()
    assert "Hair Band" in heading and "Bob" in heading


def test_an_export_takes_files_or_a_filter(cli, home, wording):
    wording(cli("export", "csv", home.saved()[0], "--game", "fest").err)
