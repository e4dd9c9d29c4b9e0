"""What is remembered of people, and whom a new spelling may mean."""

import pytest

from companion.core.text.matching import is_one_typo_apart
from companion.store.people import Person, suggested_name


@pytest.mark.parametrize(
    "names",
    ["Janis/Jannis", "Janis/anis", "Ann/Anne", "Janis/JANUS", "Tarja/Traja", "Tarja/Taraj", "Zoe/Zoë", "Helene/Hélène"],
)
def test_names_that_are_one_slip_apart(names):
    one, other = names.split("/")
    assert (is_one_typo_apart(one, other), is_one_typo_apart(other, one)) == (True, True)


@pytest.mark.parametrize(
    "names",
    [
        *("Janis/JANIS", "Zoë/Zoe\u0308", "Janis/Jonas", "Tarja/Tajra s", "Lita/Lati", "Ann/Annie"),
        *("Al/Jo", "Jo/Bo", "Jo/Joe", "/A", "Player 1/Player 2", "Player 1/Player 12", "Axl/Axl2"),
    ],
)
def test_names_that_are_not(names):
    one, other = names.split("/")
    assert (is_one_typo_apart(one, other), is_one_typo_apart(other, one)) == (False, False)


@pytest.mark.parametrize(
    ("name", "person"),
    [("janis", None), ("Janus", None), ("Janas", "Janis"), ("JJ", "Janis"), ("Tarjas", "Janis"), ("Lita", None)],
)
def test_a_name_means_whom_it_was_merged_into_or_else_the_first_regular_one_slip_away(name, person):
    people = {"janis": Person("Janis", also=("jj", "Tarjas", "Janus"))}
    assert suggested_name(name, ["Tarja", "Janis", "Janus"], people) == person
