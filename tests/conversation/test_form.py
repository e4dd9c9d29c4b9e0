"""A form's answers are given again by their ids, whatever has become of the words."""

import pytest

from companion.conversation.form import Form, NoLongerFits
from companion.forms.steps import Option, choose


def form_answered_once(table):
    """A form of two questions. `table` holds the first one's id, prompt and options, and can be changed."""

    def flow():
        first = yield from choose(table["prompt"], table["options"], id=table["id"])
        return first, (yield from choose("And?", [Option("Done", True)], id="second"))

    form = Form(flow)
    form.begin()
    form.pick(1)
    return form


@pytest.fixture
def table():
    return {"id": "slot", "prompt": "Which slot?", "options": [Option("Low", 1), Option("High", 2)]}


def test_an_answer_outlives_other_words_and_another_order(table):
    form = form_answered_once(table)
    table.update(prompt="Welcher Platz?", options=[Option("Oben", 2), Option("High", 1)])
    form.follow()
    form.pick(0)
    assert form.result == (2, True)


@pytest.mark.parametrize("change", [{"id": "stars"}, {"options": [Option("Low", 1), Option("High", 3)]}])
def test_equal_words_do_not_carry_an_answer_to_another_question_or_option(table, change):
    form = form_answered_once(table)
    table.update(change)
    with pytest.raises(NoLongerFits):
        form.follow()


def test_options_that_share_an_id_are_told_apart_by_their_values(table):
    table["options"] = [Option("No card", None), Option("The card called none", "none")]
    form = form_answered_once(table)
    table["options"].reverse()
    form.follow()
    form.pick(0)
    assert form.result == ("none", True)
