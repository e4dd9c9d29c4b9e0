"""Describing the box together."""

import random

import pytest

from companion.conversation.box.rows import BoxTeam
from companion.conversation.phone import WATCH
from companion.store.boxes import users_box
from tests.conversation.box_rows import rows
from tests.conversation.phones import TRIO, gathered, joining, on_disk, places


def together(home, game="fest", seats=("Ann", "Bob"), *, empty_box=True, lacking=()):
    laptop, *phones = gathered(home, seats, game, players=TRIO, empty_box=empty_box)
    if lacking:
        rows = {("rules", "clash"): laptop.game.house["clash"], **dict.fromkeys(lacking)}
        laptop.file.change(lambda game: game.with_known_rows(rows))
        laptop.device.game.redraw_all()
    laptop.pick("together")
    return laptop, *phones


def with_two_rows(home, seats=("Ann", "Bob")):
    return together(home, seats=seats, empty_box=False, lacking=[("master",), ("project_sets",)])


def held(person):
    return {holder: title for title, (mark, holder) in rows(person).items() if mark == "▶"}


def answer_row(person):
    if person.device.game.state_of(BoxTeam).keys[person.device.places[-1]] == "master":
        person.type("6")
        return
    person.type("1 3 6 10 15")
    while person.question.is_in_form and person.ids[0] != "yes":
        person.pick("done")
    person.pick("yes")


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_each_phone_is_dealt_a_row_of_its_own_and_the_other_screens_none(home, game):
    everyone = laptop, ann, _, screen = together(home, game, ["Ann", "Bob", WATCH])
    assert set(places(*everyone)) == {"together"}
    cy = joining(laptop, "Cy")
    assert sorted(held(laptop)) == list(TRIO)
    assert [person.question.is_in_form for person in (laptop, screen, ann, cy)] == [False, False, True, True]


def test_a_row_that_is_put_back_or_left_goes_to_another_phone(home):
    laptop, ann, bob = together(home)
    first = held(laptop)
    ann.do("another_row")
    assert held(laptop)["Ann"] not in first.values()
    bob.device.close()
    joining(laptop, "Cy")
    laptop.pick("take")
    assert (held(laptop)["Cy"], held(laptop)["the table"]) == (first["Ann"], first["Bob"])


def test_a_sleepers_row_is_taken_over_and_the_last_answer_takes_everyone_back(home):
    everyone = laptop, ann, bob, screen = with_two_rows(home, ["Ann", "Bob", WATCH])
    bob.device.is_awake = False
    known, total, _ = laptop.page.blocks[0]
    answer_row(ann)
    assert laptop.page.blocks[0].value == known + 1
    ann.pick("take project_sets")
    answer_row(ann)
    assert known + 2 == total
    assert set(places(*everyone)) == {"table"}
    assert bob.page.message[0].parts[0].tone == "good"
    assert on_disk(ann).box.get("master") == 6
    assert not screen.device.game.state_of(BoxTeam).keys


def test_phones_that_tap_through_hair_bands_rows_complete_its_box(home):
    laptop, *phones = together(home, "hair")
    dice = random.Random(1)
    for phone in phones * 400:
        if phone.place == "together" and phone.question.is_in_form:
            ends = [each for each in phone.ids if each in ("yes", "done")]
            phone.pick(ends[0] if ends else dice.choice(phone.ids[:4]))
    assert set(places(laptop, *phones)) == {"table"}
    assert users_box(home, "hair").data == on_disk(laptop).box.data != {}


def test_a_phone_that_sleeps_is_dealt_nothing_until_it_asks(home):
    laptop, ann = gathered(home, ["Ann"], "hair", players=TRIO, empty_box=True)
    ann.device.is_awake = False
    laptop.pick("together")
    assert held(laptop) == {}
    ann.pick("take")
    assert list(held(laptop)) == ["Ann"]


def test_the_watcher_leaves_with_the_last_who_describes(home):
    laptop, ann, screen = together(home, seats=["Ann", WATCH])
    laptop.pick("back")
    assert screen.place == "together"
    ann.do("stop")
    assert screen.place == "table"


def test_a_phone_that_lingers_keeps_neither_the_watcher_nor_a_latecomer_from_the_game(home):
    laptop, ann, screen = together(home, "hair", ["Ann", WATCH])
    laptop.pick("back")
    laptop.type("Bob: band 6 4 4")
    assert places(ann, screen, joining(laptop, "Cy")) == ["together", "table", "table"]


def test_it_is_offered_only_where_there_are_phones(home):
    (laptop,) = gathered(home, [], "hair", empty_box=True)
    assert "together" not in laptop.ids
    joining(laptop)
    assert "together" in laptop.ids
