"""Hair Band's own kinds of value are asked for step by step."""

import pytest

from companion.forms.pickers import ask
from companion.hair.values import ROCKER_CARD, Postings, Songs
from tests.forms.answering import answer


@pytest.mark.parametrize(
    ("kind", "answers", "written"),
    [
        (ROCKER_CARD, ["0", "0", "1", "gear", "enter"], "0/0/1+gear"),
        (Songs(), ["rockin", "ballad"], "rockin:ballad"),
        (Postings(), ["2"], "2"),
    ],
)
def test_a_value_is_picked_step_by_step(bands, kind, answers, written):
    table = bands().game.table
    assert kind.write(answer(ask(kind, "Which?", table, id="which"), *answers).result) == written
