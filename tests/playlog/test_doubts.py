"""A game that was changed by hand never counts with another winner and no warning."""

import json
import re

import pytest

from companion.store.games import GameFile
from companion.store.results import say_flagged
from tests.app.driver import using
from tests.backups import rewrite


@pytest.fixture
def overturned(pad):
    """Saved as Ann 31, Bob 28. A hand has since given Bob 40."""
    path = pad({"Ann": 31, "Bob": 28})
    rewrite(path, "lineup 28", "lineup 40")
    return path


def listed(cli):
    (game,) = cli("history", "--json").data["games"]
    return game


def wins(cli):
    return {each["name"]: each["wins"] for each in cli("stats", "--json").data["fest"]["players"]}


@pytest.mark.parametrize("saves", [0, 1, 2])
def test_other_winners_are_disputed_everywhere_and_after_any_save(cli, overturned, saves):
    for points in range(saves):
        assert cli("move", overturned, f"Ann: score venue {points}").status == 0
    game = listed(cli)
    assert (game["winners"], game["disputed"], wins(cli)) == (["Ann"], True, {})
    assert game["warning"].index("Ann 31, Bob 28") < game["warning"].index("Bob 40")
    for command in (["history"], ["stats"], ["show", overturned], ["recap", overturned], ["fest", "score", overturned]):
        assert "Ann 31, Bob 28" in " ".join(cli(*command).out.split())
    exported = cli("export", "csv")
    assert ("Bob" in exported.out, game["warning"] in exported.err) == (False, True)
    assert cli("export", "bgstats", overturned).status == 1


def test_a_file_without_a_digest_is_checked_too(cli, overturned):
    overturned.write_text(re.sub(r"digest = .*\n", "", overturned.read_text()))
    assert listed(cli)["disputed"]


def test_a_result_without_its_figures_still_says_who_won(cli, overturned):
    rewrite(overturned, "total = 31", 'total = "many"')
    cli("move", overturned, "Ann: score venue 1")
    assert (listed(cli)["winners"], listed(cli)["disputed"]) == (["Ann"], True)
    assert "Ann won." in cli("recap", overturned).out


def test_a_stored_winner_changed_by_hand_is_disputed(cli, pad):
    rewrite(pad({"Ann": 31, "Bob": 28}), 'winners = [\n    "Ann"', 'winners = [\n    "Bob"')
    assert (listed(cli)["disputed"], wins(cli)) == (True, {})


def test_a_player_renamed_by_hand_hides_no_dispute(cli, pad):
    path = pad({"Ann": 31, "Bob": 28})
    rewrite(path, '"Ann",', '"Anne",')
    assert (listed(cli)["disputed"], cli("export", "csv").status) == (True, 0)


def test_accepting_the_moves_ends_the_dispute(cli, overturned):
    assert cli("accept", overturned, "--json").data["warnings"] == []
    assert (listed(cli)["warning"], wins(cli)) == (None, {"Bob": 1, "Ann": 0})


def test_mending_the_moves_ends_the_dispute(cli, overturned):
    cli("move", overturned, "Ann: score venue 1")
    cli("edit", overturned, 2, "Bob: score lineup 28")
    assert (listed(cli)["warning"], listed(cli)["scores"]) == (None, {"Ann": 32, "Bob": 28})


def test_a_correction_in_the_companion_is_no_dispute(cli, pad):
    cli("edit", pad({"Ann": 31, "Bob": 28}), 2, "Bob: score lineup 40")
    assert (listed(cli)["warning"], wins(cli)) == (None, {"Bob": 1, "Ann": 0})


def test_other_figures_for_the_same_winner_count_with_a_warning(cli, pad):
    rewrite(pad({"Ann": 31, "Bob": 28}), "lineup 28", "lineup 29")
    assert (listed(cli)["scores"], wins(cli)) == ({"Ann": 31, "Bob": 29}, {"Ann": 1, "Bob": 0})
    assert listed(cli)["warning"] and not listed(cli)["disputed"]


def test_a_game_with_a_move_that_cannot_be_played_counts_only_once_it_is_accepted(cli, pad):
    path = pad({"Ann": 31, "Bob": 28})
    rewrite(path, "Bob: score lineup 28", "Bob: scroe lineup 28")
    cli("move", path, "Ann: score venue 1")
    for command in (["history"], ["stats"], ["recap", path], ["recap", path, "--html"]):
        assert say_flagged([2]) in " ".join(cli(*command).out.split())
    exported = cli("export", "bgstats")
    assert say_flagged([2]) in exported.err
    assert (json.loads(exported.out)["plays"], wins(cli)) == ([], {})
    cli("accept", path)
    assert wins(cli) == {"Ann": 1, "Bob": 0}


def test_a_game_that_lost_its_end_remembers_who_won(cli, pad):
    path = pad({"Ann": 31, "Bob": 28})
    rewrite(path, '    "finish",\n', "")
    assert (listed(cli)["winners"], "no result" in listed(cli)["warning"], wins(cli)) == (["Ann"], True, {})
    assert cli("accept", path).status == 1
    cli("move", path, "Bob: score lineup 40")
    cli("move", path, "finish")
    assert listed(cli)["disputed"]


async def test_the_app_shows_the_dispute_and_can_end_it(home, overturned):
    async with using(home) as user:
        assert "result disputed" in await user.reads()
        await user.press("8")
        assert "Bob 40, Ann 31" in await user.reads()
        await user.press("s")
        assert "Ann 31, Bob 28" in await user.reads()
        await user.press("escape", "!", "y")
        assert "disputed" not in await user.reads()
    assert GameFile(overturned, home).record.result.winners == ("Bob",)
