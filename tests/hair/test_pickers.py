"""Hair Band's own kinds of value are asked for step by step."""

import pytest

from companion.forms.box_cards import interview
from companion.forms.pickers import ask
from companion.hair.values import ROCKER_CARD, TO_PLAY, Postings, Setlist, Songs
from tests.forms.answering import answer


@pytest.mark.parametrize(
    ("kind", "answers", "written"),
    [
        (ROCKER_CARD, ["one_at_a_time", "0", "0", "1", "gear"], "0/0/1+gear"),
        (TO_PLAY, ["50", "0", "2"], "fans:50/volume:2"),
        (Setlist(), ["hit", "fans", "25", "done"], "hit=fans:25"),
        (Songs(), ["rockin", "ballad"], "rockin:ballad"),
        (Postings(), ["2"], "2"),
    ],
)
def test_a_value_is_picked_step_by_step(bands, kind, answers, written):
    table = bands().game.table
    assert kind.write(answer(ask(kind, "Which?", table, id="which"), *answers).result) == written


def test_a_show_is_drawn_as_its_card_while_it_is_asked_for(bands, snapshot):
    box = bands(box={}).game.table.box
    assert list(next(interview(box, "shows.bourbon-bar")).detail) == snapshot
