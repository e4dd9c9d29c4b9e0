from companion.core.box import Box
from companion.core.schema import Card, Row, Schema
from companion.core.values import Number
from companion.forms.box_questions import interview, say_answer
from tests.forms.answering import Typed, answer

SCHEMA = Schema(
    "toy",
    [
        Row(("left",), Number(), "The left track", like="track"),
        Row(("right",), Number(), "The right track", like="track"),
        Row(("shows", "*", "low"), Number(), "its low score"),
        Row(("shows", "*", "high"), Number(), "its high score"),
    ],
    [Card(("shows", "*"), "The Show {}", "Read its card.")],
)


def test_a_card_is_asked_for_by_its_printed_name():
    assert SCHEMA.question("shows.bourbon-bar.low") == ("The Show Bourbon Bar: its low score", "Read its card.")


def test_only_what_a_card_lacks_is_asked_and_any_row_can_then_be_changed():
    box = Box(SCHEMA, {"shows": {"attic": {"low": 3}}})
    run = answer(interview(box, "shows.attic.high"), "8", "low", "4", "yes")
    assert run.steps[0].detail == (
        "The Show Attic. Read its card.",
        "",
        "  its low score: 3",
        "  its high score: ▶ ? ◀",
    )
    assert run.result == {("shows", "attic", "high"): 8, ("shows", "attic", "low"): 4}
    assert say_answer(box, "shows.attic") is None
    assert say_answer(box.with_rows(run.result), "shows.attic") == "low 4 · high 8"


def test_a_row_that_is_printed_alike_is_one_answer_away():
    flow = interview(Box(SCHEMA, {"left": 6}), "right")
    assert answer(flow, "left").result == {("right",): 6}


def test_a_far_figure_is_doubted_and_can_be_kept():
    run = answer(interview(Box(SCHEMA), "left"), Typed("600"), "no")
    assert (run.steps[-1].id, run.result) == ("again", {("left",): 600})
