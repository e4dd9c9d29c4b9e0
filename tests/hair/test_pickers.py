"""Hair Band's own kinds of value are asked for step by step."""

import pytest

from companion.forms.box_questions import interview
from companion.forms.pickers import ask
from companion.hair.values import ROCKER_CARD, TO_PLAY, Postings, Setlist, Songs
from tests.forms.answering import answer


@pytest.mark.parametrize(
    ("kind", "labels", "written"),
    [
        (ROCKER_CARD, ["One at a time…", "0", "0", "1", "Gear"], "0/0/1+gear"),
        (TO_PLAY, ["50", "none", "2"], "fans:50/volume:2"),
        (Setlist(), ["Hit!", "Fans", "25", "Done"], "hit=fans:25"),
        (Songs(), ["Rockin'", "Power Ballad"], "rockin:ballad"),
        (Postings(), ["Venue II"], "2"),
    ],
)
def test_a_value_is_picked_by_its_printed_names(bands, kind, labels, written):
    table = bands().game.table
    assert kind.write(answer(ask(kind, "Which?", table), *labels).result) == written


def test_a_show_is_drawn_as_its_card_while_it_is_asked_for(bands):
    box = bands(box={}).game.table.box
    card = next(interview(box, "shows.bourbon-bar")).detail
    assert "┏━ Bourbon Bar ━ level ▶ ? ◀" in card
    assert "┃ KICKED ASS!      12+  2 Awesome + 25 Fans" in card
