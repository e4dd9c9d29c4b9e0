"""The lessons' cards, `companion teach`, and the questions that lead to a lesson or a set-up checklist."""

import re

import pytest

from companion.conversation.lookup.lesson_cards import lesson_cards
from companion.conversation.lookup.rule_search import find_rules
from companion.core.blocks import plain
from companion.fest import rulebook
from companion.games import GAMES
from companion.web.drawing import templates


def card(game, id):
    return next(each for each in lesson_cards(game) if each.id == id)


def shapes(cards):
    return [shape for each in cards for row in each.picture.rows for shape in row]


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_goes_from_the_goal_to_what_is_forgotten_in_200_to_900_words(cli, game):
    cards = cli("teach", game, "--json").data["cards"]
    ids = [each["id"] for each in cards]
    assert [id for id in ids if id in ("goal", "turn", "end", "forget")] == ["goal", "turn", "end", "forget"]
    assert 7 <= len(cards) <= 9
    assert all(len(each["picture"]) >= 4 and each["text"] for each in cards)
    printed = cli("teach", game).out
    assert 200 <= len([word for word in printed.split() if re.search(r"\w", word)]) <= 900
    assert max(map(len, printed.splitlines())) <= 80
    assert not re.search(r"[{}*]", printed)


def test_the_command_names_the_games_that_it_knows(cli):
    done = cli("teach", "chess")
    assert (done.status, done.out) == (2, "")
    assert "'fest', 'hair'" in done.err


@pytest.mark.parametrize(
    ("game", "id", "figures"),
    [
        ("fest", "book", "6 × 2 = 12 3 × 3 = 9"),
        ("fest", "project", "14 + 1 + 3 = 18"),
        ("hair", "band", "= 6 → 3"),
        ("hair", "song", "5 + 4 = 9"),
        ("hair", "show", "6 + 4 + 2 = 12"),
    ],
)
def test_the_sums_are_right_and_are_called_examples(game, id, figures):
    assert [shape.figure for shape in shapes([card(game, id)]) if shape.figure] == figures.split()
    assert "example" in card(game, id).picture.caption


def test_a_lesson_follows_a_changed_rule(monkeypatch):
    monkeypatch.setattr(rulebook, "REPEAT_SURCHARGE", 7)
    (project,) = (each for each in lesson_cards.__wrapped__("fest") if each.id == "project")
    assert shapes([project])[-1].figure == "22"
    assert "7" in plain(project.paragraphs[0].words)


@pytest.mark.parametrize("game", GAMES)
def test_no_figure_is_typed_into_a_lessons_words(game):
    words = re.findall(r'(?s)"""(.*?)"""|(?:label|note|caption) = "(.*?)"', GAMES[game].lesson.read_text("utf-8"))
    typed = re.sub(r"\{.*?\}", "", " ".join(map("".join, words)))
    assert set(re.findall(r"(?:Lucky )?\d+", typed)) <= {"6", "Lucky 7"}


@pytest.mark.parametrize("game", GAMES)
def test_every_pictogram_has_an_icon_for_phones(game):
    icon = templates().get_template("icons.html").module.icon
    assert [each.icon for each in shapes(lesson_cards(game)) if each.icon and "<path" not in icon(each.icon)] == []


@pytest.mark.parametrize("game", [*GAMES, None])
@pytest.mark.parametrize(
    ("guide", "questions"),
    [
        ("lesson", "How do I play?; teach me; Teach me the game; what is the goal; What's the goal of the game?"),
        ("lesson", "how does this game work; explain the rules; I'm new; how to play; what is the game about"),
        ("table_setup", "how do we set up?; How to set up the game; setup; how do we set this up; how do we start"),
    ],
)
def test_a_beginners_question_leads_to_its_guide(game, guide, questions):
    assert [each for each in questions.split("; ") if find_rules(game, each)[0].topic.guide != guide] == []


def test_the_look_up_names_the_guides_command_for_the_game_in_the_question(cli):
    taught = cli("rules", "How do I play Hair Band?").out
    assert re.findall("companion .*", taught) == ["companion teach hair"]
    assert "See also" not in taught
    assert "companion setup fest --players N" in cli("rules", "how do we set up fest season").out
