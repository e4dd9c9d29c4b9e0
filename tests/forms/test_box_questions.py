from companion.core.box import Box
from companion.core.schema import Card, Row, Schema
from companion.core.values import Number
from companion.forms.box_cards import interview
from companion.forms.box_questions import say_answer
from tests.forms.answering import Typed, answer

SCHEMA = Schema(
    "toy",
    [
        Row(("left",), Number(), "The left track"),
        Row(("shows", "*", "low"), Number(), "its low score"),
        Row(("shows", "*", "high"), Number(), "its high score"),
    ],
    [Card(("shows", "*"), "The Show {}", "Read its card.")],
)


def test_a_card_is_asked_for_by_its_printed_name():
    assert SCHEMA.question("shows.bourbon-bar.low") == ("The Show Bourbon Bar: its low score", "Read its card.")


def test_only_what_a_card_lacks_is_asked():
    box = Box(SCHEMA, {"shows": {"attic": {"low": 3}}})
    run = answer(interview(box, "shows.attic.high"), "8")
    assert [(field.said, field.is_current) for field in run.steps[0].card.fields] == [("3", False), ("", True)]
    assert run.result == {("shows", "attic", "high"): 8}
    assert say_answer(box, "shows.attic") is None
    assert say_answer(box.with_rows(run.result), "shows.attic") == "low 3 · high 8"


def test_a_row_that_is_known_is_asked_for_again():
    assert answer(interview(Box(SCHEMA, {"left": 6}), "left"), "4").result == {("left",): 4}


def test_a_far_figure_is_doubted_and_can_be_kept():
    run = answer(interview(Box(SCHEMA), "left"), Typed("600"), "enter")
    assert (len(run.steps[-1].card.warnings), run.result) == (1, {("left",): 600})
