"""While a question is open, a digit keeps its meaning, whatever other devices do."""

from companion.core.text.matching import fold
from tests.conversation.phones import gathered


def digits(person):
    return {choice.shortcut: choice.label for choice in person.question.choices if choice.shortcut.isdecimal()}


def test_an_album_that_another_band_takes_leaves_a_gap(home):
    bands = [f"{name}: band 4 4 4" for name in ("Axl", "Lita", "Joan")]
    _, axl, lita = gathered(home, ["Axl", "Lita"], "hair-cards", bands)
    for phone in (axl, lita):
        while not phone.question.step.startswith("album"):
            phone.press("0")
    before = digits(axl)
    lita.press("2")
    assert digits(axl) == {digit: label for digit, label in before.items() if digit != "2"}
    axl.press("3")
    assert fold(before["3"]) in fold(axl.game.lines[-1]).replace("-", " ")
