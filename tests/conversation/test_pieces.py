"""Filling in a whole piece on its picture, and each player's setup card."""

import pytest

from companion.conversation.box.pieces import filled_in_by, pieces_to_fill
from companion.conversation.phone import WATCH
from companion.core.blocks import LabelledReceipt
from companion.games import GAMES
from companion.store import boxes
from companion.store.boxes import users_box
from tests.conversation.box_rows import lit, open_piece, rows, tap_space
from tests.conversation.person import Person
from tests.conversation.phones import TRIO, Standalone, gathered, on_disk
from tests.conversation.saved_games import saved


@pytest.fixture
def person(home):
    return Person.alone(home, saved(home, "fest", empty_box=True))


def done(person):
    return {piece.id for piece, is_done in pieces_to_fill(person.device.places[-1]) if is_done}


def test_phones_fill_in_different_pieces_side_by_side(home):
    laptop, ann, bob = gathered(home, ["Ann", "Bob"], "fest", players=TRIO, empty_box=True)
    open_piece(ann, "master")
    open_piece(bob, "artist")
    assert filled_in_by(laptop.device.game) == {"master": ["Ann"], "artist": ["Bob"]}
    bob.pick("2", "money")
    ann.pick("6")
    bob.pick("3", "none")
    assert on_disk(ann).box.data == {"master": 6, "faders": {"3": {"artist": ["money:3", "-"]}}}
    assert (users_box(home, "fest").data, done(laptop)) == (on_disk(ann).box.data, {"master", "artist"})
    ann.accept()
    bob.device.close()
    assert (ann.place, filled_in_by(laptop.device.game)) == ("box", {})


def test_two_phones_on_one_piece_do_not_overwrite_each_other(home):
    _, ann, bob = gathered(home, ["Ann", "Bob"], "fest", players=TRIO, empty_box=True)
    for phone in (ann, bob):
        open_piece(phone, "hype")
    ann.pick("3")
    bob.pick("money")
    ann.pick("ticket")
    assert (bob.question.is_in_form, lit(bob)) == (False, ["2"])
    assert on_disk(ann).box.data["parts"] == {"hype": {"1": "ticket:1"}}


def test_any_space_can_be_picked_and_what_is_entered_is_kept(home):
    phone = Standalone(home, saved(home, "fest", empty_box=True))
    open_piece(phone, "hype")
    phone.pick("5")
    tap_space(phone, "4")
    phone.pick("ticket")
    assert lit(phone) == ["5"]
    phone.pick("back")
    assert rows(phone)["The hype track"][0] == "◐"
    assert users_box(home, "fest").data == {"last": {"hype": 5}, "parts": {"hype": {"4": "ticket:1"}}}


def test_a_track_is_typed_a_column_at_a_time(person):
    open_piece(person, "ticket")
    person.type("2", "2 3 3", "- amenities/attendance", "0 2 4")
    columns = {"values": [2, 3, 3], "benefits": ["-", "-", "amenities/attendance"], "vp": [0, 2, 4]}
    assert (person.game.box.data, done(person), lit(person)) == ({"tracks": {"ticket": columns}}, {"ticket"}, [])


def test_more_values_than_the_piece_has_room_for_are_handed_back(person):
    open_piece(person, "knob")
    person.type("2", "1 2 3")
    assert ("room for 2 values, not 3" in person.said, person.page.draft.text) == (True, "1 2 3")
    assert person.game.box.data == {"last": {"knob": 2}}


def test_a_value_out_of_order_is_saved_only_if_it_is_confirmed(person):
    open_piece(person, "knob")
    person.type("3", "3", "2")
    assert "2 comes after 3" in person.reads
    person.pick("no")
    assert (lit(person), person.game.box.known(("knob",)).in_order()) == (["2 up"], (1, 3))


def test_a_piece_that_is_printed_alike_is_one_key_a_space(person, home):
    boxes.change_box(home, "fest", lambda box: box.with_rows({("lineups", "1", "hype"): (1, 1, 2, 3)}))
    open_piece(person, "lineup1")
    assert lit(person) == ["0 artists"], "the user's box had the slots"
    person.back()
    person.back()
    open_piece(person, "lineup2")
    person.press(*"====")
    assert person.game.box.get("lineups", "2", "hype") == (1, 1, 2, 3)


@pytest.mark.parametrize(("piece", "path"), [("artist", ("faders", "3", "artist")), ("hype", ("hype",))])
def test_a_length_is_changed_and_the_spaces_stay(person, home, piece, path):
    open_piece(person, piece)
    person.type("3", "money:1 money:2 money:3")
    person.point(0)
    person.type("4")
    assert lit(person) == ["4"]
    person.point(0)
    person.type("2")
    assert person.question.step == "slip"
    person.pick("yes")
    for box in (person.game.box, users_box(home, "fest")):
        assert (box.stored(path, box.get(*path)), box.parts) == (["money:1", "money:2"], {})


def test_the_users_own_box_is_filled_in_with_no_game(home):
    person = Person.alone(home)
    person.device.show("users_box", game="hair", players=2)
    person.accept()
    person.type("2", "1", "-", "3")
    person.accept()
    assert users_box(home, "hair").data == {"spaces": {"2": {"practice": 2, "print": 1, "party": "-", "song": 3}}}
    assert next(iter(rows(person).values()))[0] == "✓"


@pytest.mark.parametrize("players", [2, 5])
def test_every_printed_row_of_fest_season_is_on_one_piece(players):
    schema = GAMES["fest"].schema()
    on_pieces = [key for piece in schema.pieces(players) for key in piece.keys]
    assert sorted([*on_pieces, "rules.clash"]) == sorted(schema.questions(None, players))


def test_each_phone_is_asked_for_its_own_setup_card_in_any_order(home):
    laptop, ann, bob, cy, screen = gathered(home, [*TRIO, WATCH], "fest", players=TRIO, empty_box=True)
    for phone in (ann, bob, cy):
        phone.pick("setup_cards")
    for seat, phone in ((3, cy), (1, ann), (2, bob)):
        assert list(phone.card) == [f"setup.{seat}.{row}" for row in ("money", "stage", "projects")]
        phone.fill(**{f"setup.{seat}.projects": 1, f"setup.{seat}.money": 20 + seat, f"setup.{seat}.stage": 2})
        phone.pick("card enter")
        if phone is cy:
            assert (cy.question.waits_for, screen.question.is_in_form) == (("Ann", "Bob"), False)
    assert (laptop.figures("money"), ann.question.step) == ([21, 22, 23], "turn Ann")


def test_a_setup_card_on_its_picture_corrects_nothing_after_an_objective(home):
    _, ann = gathered(home, ["Ann"], "fest", ["objective a1 speed 5 3"], players=TRIO, empty_box=True)
    open_piece(ann, "setup1")
    ann.pick("24", "1", "2")
    assert ann.figures("money")[0] == 24
    while ann.place != "table":
        ann.back()
    assert not [item for item in ann.page.message if isinstance(item, LabelledReceipt) and item.is_mend]
