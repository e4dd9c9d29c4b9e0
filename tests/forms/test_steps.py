import pytest

from companion.forms.steps import Option, Step, Takes, narrowed, numbered


@pytest.mark.parametrize(
    ("labels", "keys"),
    [
        (["Punk", "Jazz"], ["1", "2"]),
        (["3 stars", "2 stars", "None"], ["3", "2", "1"]),
        (["2 stars", "12 stars", "None"], ["2", "3", "4"]),
        (["1 star", "12 stars"], ["2", "3"]),
        (["2 money", "2 hype"], ["1", "2"]),
        (list("abcdefghijk"), [*"1234567890", ""]),
    ],
)
def test_a_digit_that_a_label_starts_with_picks_no_other_label(labels, keys):
    assert [option.key for option in numbered(Option(label, label) for label in labels)] == keys


def test_a_key_that_is_given_is_kept_and_not_given_again():
    assert [option.key for option in numbered([Option("a", 0), Option("b", 1, key="1")])] == ["2", "1"]


@pytest.mark.parametrize(
    ("typed", "labels"),
    [("b", ["Bourbon Bar"]), ("ar", ["Bourbon Bar", "The Barn"]), ("bourbon-b", ["Bourbon Bar"]), ("x", [])],
)
def test_typing_narrows_by_the_printed_or_the_saved_spelling(typed, labels):
    options = [Option("Bourbon Bar", "bourbon-bar"), Option("The Barn", "the-barn")]
    assert [option.label for option in narrowed(options, typed)] == labels


@pytest.mark.parametrize(
    ("value", "id"),
    [
        ("punk", "punk"),
        (0, "0"),
        (False, "no"),
        (None, "none"),
        (Takes.TEXT, "text"),
        ({"die": 3}, "die=3"),
        ((1, "a"), "1 a"),
    ],
)
def test_an_options_id_comes_from_its_value(value, id):
    assert Option("Any words", value).id == id


def test_no_two_options_of_a_step_share_an_id():
    step = Step("Which card?", [Option("None", "none"), Option("No card", None), Option("Odd", "none#0")], id="card")
    assert len({option.id for option in step.options}) == 3
