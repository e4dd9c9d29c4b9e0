"""Drawing that needs no running app."""

import pytest

from companion.app.text import cut_distinctly


@pytest.mark.parametrize(
    ("labels", "cut"),
    [
        (["Most attendance", "Most constructions"], ["Most attendance", "Most constructi…"]),
        (["Most constructions in mud", "Most constructions in a row"], ["…mud", "…a row"]),
        (["Mostconstructions1", "Mostconstructions2"], ["…ructions1", "…ructions2"]),
    ],
)
def test_labels_that_are_cut_can_still_be_told_apart(labels, cut):
    assert cut_distinctly(labels, 16) == cut
