"""Questions as players put them find their rule. The look-up is tuned on these, so they guard it and do not measure it."""

from functools import cache

import pytest

from companion.conversation.lookup import rule_search
from tests.support import ROOT

LINES = (ROOT / "tests" / "rule_questions.tsv").read_text(encoding="utf-8").splitlines()
TUNED_SETS = ("1", "2", "3")  # Set 4 is to stay unseen: benchmarks/rules.py measures with it.
ROWS = [line.split("\t")[1:] for line in LINES if line.split("\t")[0] in TUNED_SETS]
ANSWERED = [(game, question, keys.split()) for game, question, keys in ROWS if keys != "NONE"]
UNANSWERED = [(game, question) for game, question, keys in ROWS if keys == "NONE"]
find_rules = cache(rule_search.find_rules)  # several tests put the same questions


def keys_of(rules):
    return [rule.topic.key for rule in rules]


@pytest.mark.parametrize("knows_the_game", [True, False])
def test_nearly_every_question_has_its_rule_first(knows_the_game):
    missed = []
    for game, question, keys in ANSWERED:
        found = find_rules(game if knows_the_game else None, question)
        if not (found and found[0].game == game and found[0].topic.key in keys):
            missed.append(question)
    assert len(missed) <= 0.06 * len(ANSWERED), missed


def test_a_question_that_is_turned_away_has_its_rule_among_the_nearest():
    for game, question, keys in ANSWERED:
        if not find_rules(game, question):
            assert set(keys) & set(keys_of(rule_search.nearest_rules(game, question))), question


def test_most_questions_that_the_rulebook_leaves_open_find_nothing():
    answered = [question for game, question in UNANSWERED if find_rules(game, question)]
    assert len(answered) <= 0.3 * len(UNANSWERED), answered


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_each_topic_comes_first_for_its_own_questions(game):
    asked = [(question, rule) for rule in find_rules(game, "") for question in rule.topic.questions]
    assert len(asked) > 200
    assert [question for question, rule in asked if find_rules(game, question)[:1] != [rule]] == []


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("Can I open for myself", "own-opener"),
        ("two dice same location", "same-location"),
        ("adjacent", "adjacency"),
        ("does a toilet have to touch a stage", "adjacency"),
        ("when do sponsers pay", "sponsors"),
        ("can I build on top of an obstr", "obstruction"),
        ("what does L.A. do", "stacking"),
    ],
)
def test_synonyms_slips_and_half_typed_words_need_no_game(question, key):
    assert keys_of(find_rules(None, question))[0] == key
