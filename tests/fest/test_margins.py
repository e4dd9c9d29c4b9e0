"""Where a game was won or lost. Every gap is worked out by hand from the sheet beside it."""

import pytest

from companion.core.box import Box
from companion.fest.box import SCHEMA
from companion.fest.ranking import judge
from companion.fest.scoring import CATEGORIES
from companion.fest.sheet import read_sheet
from tests.fest.facts import mentions
from tests.support import EXAMPLES

LEVEL = {"lineup": 20, "artists": 5, "attendance": 4, "amenities": 3, "completed": 1, "money": 4}


def sentences(**players):
    box = Box(SCHEMA)
    sheet = read_sheet(
        {"players": [{"name": name, **dict.fromkeys(CATEGORIES, 0), **keys} for name, keys in players.items()]}, box
    )
    return list(judge(sheet).won_or_lost.values())


CASES = {
    "the winner is compared with the runner-up, and the others with the winner": (
        {
            "Cy": {"lineup": 10, "tracks": 4, "venue": 8},
            "Ann": {"lineup": 20, "tracks": 10, "venue": 9},
            "Bob": {"lineup": 25, "tracks": 2, "venue": 8},
        },
        ["Ann 4 Bob tracks +8", "Bob 4 Ann tracks −8", "Cy 17 Ann lineup −10 tracks −6"],
    ),
    "two gaps that are as wide are both named": (
        {"Ann": {"venue": 5, "stages": 3}, "Bob": {"lineup": 9, "stages": -2}},
        ["Ann 1 Bob venue +5 stages +5", "Bob 1 Ann venue −5 stages −5"],
    ),
    "each of the tied is told the tie-breaker that they lost": (
        {"Ann": LEVEL | {"artists": 4}, "Bob": LEVEL, "Cy": LEVEL | {"attendance": 6}, "Di": {"lineup": 19}},
        ["Cy Bob attendance 6 4", "Bob Cy attendance 4 6", "Ann Cy artists 4 5", "Di 1 Cy lineup −1"],
    ),
    "a shared victory": (
        {"Ann": LEVEL, "Bob": LEVEL, "Cy": LEVEL | {"money": 3}},
        ["Ann Bob 20", "Bob Ann 20", "Cy Ann money 3 4"],
    ),
    "a player with no rivals": ({"Ann": {"lineup": 20}}, []),
}


@pytest.mark.parametrize("case", CASES)
def test_where_each_player_won_or_lost(case, snapshot):
    players, facts = CASES[case]
    said = sentences(**players)
    assert all(mentions(sentence, *each.split()) for sentence, each in zip(said, facts, strict=True))
    assert said == snapshot


def test_fest_score_gives_the_sentences_as_text_and_by_name(cli):
    command = ("fest", "score", EXAMPLES / "fest-sheet.toml", "--box", EXAMPLES / "fest-box.toml")
    said = cli(*command, "--json").data["won_or_lost"]
    assert mentions(said["Simone"], "Janis", "artists", 7, 6) and mentions(said["Janis"], "Simone", "artists", 6, 7)
    assert mentions(said["Tarja"], 17, "Simone", "stages", "−11", "objectives", "−8")
    assert said["Tarja"] in cli(*command).out
