"""Run as a module, this writes docs/rulings.md anew: python -m tests.test_rule_look_up"""

import ast

import pytest

from companion.conversation.lookup.rule_search import find_rules
from tests.support import ROOT

TOPICS = {game: [rule.topic for rule in find_rules(game, "")] for game in ("fest", "hair")}
RELEASED_KEYS = {
    "fest": (
        "setup turn money build venue stage book lineup volume collect projects selling requirements hype tracks "
        "owed free-action refresh markets objectives end scoring sets clash ties corrections"
    ),
    "hair": (
        "auditions ratings talents manager round turn dice beast tuck fourth-die full gear practice volume raise "
        "flyers flyer-war majority party boost groupie song album show pay-to-play sticker fans drama undone "
        "emergency replace reset deal owed corrections"
    ),
}
RULINGS = ROOT / "docs" / "rulings.md"


def rulings_page():
    lines = [
        "# Rulings",
        "",
        "What the companion does where a rulebook is silent or says two things. `companion rules TOPIC` prints the rule",
        "with its ruling. A table that disagrees can put `!` in front of a refused move, or correct the books with `set`.",
    ]
    for game, title in (("fest", "Fest Season"), ("hair", "Hair Band")):
        lines += ["", f"## {title}", "", "| Rule | Topic | Ruling |", "|---|---|---|"]
        lines += [f"| {topic.title} | `{topic.key}` | {topic.ruling} |" for topic in TOPICS[game] if topic.ruling]
    lines += ["", "<!-- Written from each game's topics by: python -m tests.test_rule_look_up -->"]
    return "\n".join(lines) + "\n"


def test_the_page_of_rulings_is_that_of_the_topics():
    assert RULINGS.read_text(encoding="utf-8") == rulings_page(), __doc__


@pytest.mark.parametrize("game", TOPICS)
def test_every_rule_that_a_move_can_break_is_a_topic(game):
    sources = [path for package in ("core", game) for path in (ROOT / "companion" / package).glob("*.py")]
    broken = {
        call.args[0].value
        for path in sources
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).lower().endswith("breach")
        and (path.name, ast.unparse(call.args[0])) != ("table.py", "rule")
    }
    assert {"owed", "turn"} <= broken <= {topic.key for topic in TOPICS[game]}


@pytest.mark.parametrize("game", TOPICS)
def test_each_topic_comes_first_for_its_key_and_its_title(game):
    for topic in TOPICS[game]:
        assert find_rules(game, topic.key)[0].topic == find_rules(game, topic.title)[0].topic == topic


@pytest.mark.parametrize("game", TOPICS)
def test_every_released_key_is_still_that_of_one_topic(game):
    keys = [topic.key for topic in TOPICS[game]]
    assert [key for key in RELEASED_KEYS[game].split() if keys.count(key) != 1] == []


@pytest.mark.parametrize("game", TOPICS)
def test_every_topic_on_the_game_names_its_section(game):
    assert {topic.key for topic in TOPICS[game] if not topic.section} - {"leaving"} == {"corrections"}


@pytest.mark.parametrize(
    ("game", "word", "key"),
    [
        ("fest", "Stages", "stage"),
        ("fest", "tie", "ties"),
        ("fest", "clashes", "clash"),
        ("fest", "knobs", "volume"),
        ("fest", "obj", "objectives"),
        ("fest", "mon", "money"),
        ("fest", "refersh", "refresh"),
        ("fest", "the master fader", "end"),
        ("fest", "clockwise", "turn"),
        ("hair", "groupies", "groupie"),
        ("hair", "FLYER WAR", "flyer-war"),
        ("hair", "pinkies", "flyers"),
        ("hair", "Pinkie’s", "flyers"),
        ("hair", "majorities", "majority"),
        ("hair", "6s", "dice"),
        ("hair", "emergancy", "emergency"),
        ("hair", "how do I win?", "deal"),
    ],
)
def test_plurals_prefixes_and_slips_are_understood(game, word, key):
    assert find_rules(game, word)[0].topic.key == key


@pytest.mark.parametrize("word", ["xylophone", "?!", "can I"])
def test_a_word_that_means_nothing_finds_nothing(cli, word):
    done = cli("rules", word)
    assert (done.status, done.out) == (2, "")
    assert word in done.err


def test_the_command_answers_a_question_and_names_the_section(cli):
    question = ("rules", "Can", "I", "open", "for", "myself?")
    assert cli(*question).out.startswith("Opening for yourself · Hair Band\n  You cannot.")
    assert "  Rulebook: FAQs\n" in cli(*question).out
    best = cli(*question, "--json").data["topics"][0]
    assert list(best) == ["game", "key", "title", "text", "ruling", "aliases", "without_notation", "section"]
    assert best["section"] == "FAQs"


def test_when_nothing_fits_the_command_says_so_and_offers_the_nearest(cli):
    done = cli("rules", "can I borrow money")
    assert (done.status, done.out) == (2, "")
    assert "No rule fits 'can I borrow money'" in done.err
    assert "companion rules fest money " in done.err


def test_the_command_answers_for_both_games_or_for_one(cli):
    assert "A genre's volume · Fest Season" in (both := cli("rules", "volume").out)
    assert "Volume · Hair Band" in both
    found = cli("rules", "volume", "--game", "hair", "--json").data["topics"]
    assert ({topic["game"] for topic in found}, found[0]["key"]) == ({"hair"}, "volume")
    assert "ruling: " in cli("rules", "fest", "clash").out


def test_with_no_word_the_command_lists_the_topics(cli):
    listed = [line.split()[0] for line in cli("rules", "--game", "fest").out.splitlines()[1:]]
    assert listed == [topic.key for topic in TOPICS["fest"]]


if __name__ == "__main__":
    RULINGS.write_text(rulings_page(), encoding="utf-8")
