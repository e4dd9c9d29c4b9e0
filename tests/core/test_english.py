import pytest

from companion.core.text.english import counted, listed, ordinal, printed_name


@pytest.mark.parametrize(
    ("saved", "printed"),
    [
        ("bourbon-bar", "Bourbon Bar"),
        ("custom instruments", "Custom Instruments"),
        ("a1", "A1"),
        ("élan", "Élan"),
        ("rock'n'roll", "Rock'n'roll"),
        ("the hi-fi", "The Hi-Fi"),
        ("-", "-"),
        ("AC-dc", "AC-dc"),
        ("iPod lounge", "iPod lounge"),
    ],
)
def test_a_name_is_printed_with_capitals_unless_it_has_its_own(saved, printed):
    assert printed_name(saved) == printed


@pytest.mark.parametrize(("items", "said"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c")])
def test_lists(items, said):
    assert listed(items, "or") == said


def test_counts_and_ordinals():
    assert [counted(count, "die", "dice") for count in range(3)] == ["0 dice", "1 die", "2 dice"]
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 112))) == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"
