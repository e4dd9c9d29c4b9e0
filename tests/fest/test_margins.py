"""Where a game was won or lost. Every gap is worked out by hand from the sheet beside it."""

from companion.core.box import Box
from companion.fest.box import SCHEMA
from companion.fest.ranking import judge
from companion.fest.scoring import CATEGORIES
from companion.fest.sheet import read_sheet
from tests.support import EXAMPLES

LEVEL = {"lineup": 20, "artists": 5, "attendance": 4, "amenities": 3, "completed": 1, "money": 4}


def sentences(**players):
    box = Box(SCHEMA)
    sheet = read_sheet(
        {"players": [{"name": name, **dict.fromkeys(CATEGORIES, 0), **keys} for name, keys in players.items()]}, box
    )
    return list(judge(sheet).won_or_lost.values())


def test_the_winner_is_compared_with_the_runner_up_and_the_others_with_the_winner():
    assert sentences(
        Cy={"lineup": 10, "tracks": 4, "venue": 8},
        Ann={"lineup": 20, "tracks": 10, "venue": 9},
        Bob={"lineup": 25, "tracks": 2, "venue": 8},
    ) == [
        "Ann wins by 4 VP over Bob, mainly in tracks (+8).",
        "Bob is 4 VP behind Ann, mainly in tracks (−8).",
        "Cy is 17 VP behind Ann, mainly in lineup (−10) and tracks (−6).",
    ]


def test_two_gaps_that_are_as_wide_are_both_named():
    won, _ = sentences(Ann={"venue": 5, "stages": 3}, Bob={"lineup": 9, "stages": -2})
    assert won == "Ann wins by 1 VP over Bob, all in venue (+5) and stages (+5)."


def test_each_of_the_tied_is_told_the_tie_breaker_that_they_lost():
    assert sentences(Ann=LEVEL | {"artists": 4}, Bob=LEVEL, Cy=LEVEL | {"attendance": 6}, Di={"lineup": 19}) == [
        "Cy wins the tie with Bob on attendance (6 to 4).",
        "Bob loses the tie with Cy on attendance (4 to 6).",
        "Ann loses the tie with Cy on artists in the lineup (4 to 5).",
        "Di is 1 VP behind Cy, all in lineup (−1).",
    ]


def test_a_shared_victory_is_nobodys_loss_but_the_third_players():
    assert sentences(Ann=LEVEL, Bob=LEVEL, Cy=LEVEL | {"money": 3}) == [
        "Ann shares the victory with Bob, level on 20 VP and on every tie-break.",
        "Bob shares the victory with Ann, level on 20 VP and on every tie-break.",
        "Cy loses the tie with Ann on money (3 to 4).",
    ]


def test_a_player_with_no_rivals_gets_no_sentence():
    assert sentences(Ann={"lineup": 20}) == []


def test_fest_score_gives_the_sentences_as_text_and_by_name(cli):
    command = ("fest", "score", EXAMPLES / "fest-sheet.toml", "--box", EXAMPLES / "fest-box.toml")
    said = {
        "Simone": "Simone wins the tie with Janis on artists in the lineup (7 to 6).",
        "Janis": "Janis loses the tie with Simone on artists in the lineup (6 to 7).",
        "Tarja": "Tarja is 17 VP behind Simone, mainly in stages (−11) and objectives (−8).",
    }
    assert cli(*command, "--json").data["won_or_lost"] == said
    assert said["Tarja"] in cli(*command).out
