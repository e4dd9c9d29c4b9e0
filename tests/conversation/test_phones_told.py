"""A phone keeps its seat and its receipt, and says on every page when the table waits for it."""

import pytest

from companion.conversation import shared_game
from companion.conversation.page import Picked
from companion.conversation.phone import Seat
from companion.core import setup_changes
from tests.conversation.phones import TRIO, gathered, on_disk
from tests.conversation.saved_games import HAIR


@pytest.mark.parametrize("page", ["plan", "log", "rules", "sums", "box", "details", "match", "home"])
def test_the_banner_shows_on_every_page_and_one_tap_leads_to_the_question(home, page):
    laptop, tarja = gathered(home, ["Tarja"], "fest", ["Tarja: set hand 2"])
    tarja.do(page)
    assert not tarja.cue
    laptop.type("sell 1")
    assert tarja.cue
    tarja.do("to_question")
    tarja.type("1")
    assert on_disk(tarja).lines[-1] == "Tarja: discard 1"


def test_the_banner_tells_a_turn_from_any_other_question(home, snapshot):
    laptop, janis, tarja = gathered(home, ["Janis", "Tarja"], "fest", ["Tarja: set hand 2"])
    on_turn = janis.cue
    laptop.type("sell 1")
    assert (on_turn, tarja.cue) == snapshot


def test_anothers_box_answer_or_note_leaves_a_receipt_in_view(home):
    laptop, janis = gathered(home, ["Janis"], "fest")
    laptop.device.game.file.change(lambda game: game.with_known_rows({("master",): None}))
    janis.type("build wc 5")
    receipt = janis.page.message[0]
    laptop.do("box")
    laptop.accept()
    laptop.type("6")
    assert on_disk(janis).box.get("master") == 6
    assert janis.page.message[0] == receipt


def test_a_sleeping_phone_follows_a_renaming_into_the_rematch(home):
    laptop, phone = gathered(home, ["Axl"], "hair", HAIR)
    phone.device.take_seat(Seat("player", "Lita"))  # the first was a slip
    shared = laptop.device.game
    shared.commit(
        lambda game: setup_changes.rename(game, "Lita", "Rita"), by=laptop.device.places[-1].author, seen=None
    )
    laptop.do("scores")
    laptop.pick("rematch", "Joan")
    assert (phone.device.game is not shared, phone.device.holder) == (True, "Rita")


def test_a_seat_that_was_tapped_by_mistake_is_never_taken_again(home):
    laptop, phone = gathered(home, ["Axl"], "hair", depth="check")
    phone.device.take_seat(Seat("player", "Lita"))
    laptop.do("new hair check")
    laptop.type("Axl", "Joan")
    laptop.pick("start")
    assert (phone.place, phone.device.seat) == ("seat", None)


def test_two_who_enter_one_turn_a_moment_apart_are_asked(home, monkeypatch):
    monkeypatch.setattr(shared_game, "SAME_MOMENT_SECONDS", 1000)
    laptop, ann, cy = gathered(home, ["Ann", "Cy"], "fest", depth="faders", players=TRIO)
    ann.pick("artist")
    laptop.pick("artist", "no")
    assert len(on_disk(ann).lines) == 1
    cy.reply(Picked("artist"))  # for Bob, who has no phone; Cy was not offered Ann's turn
    assert len(on_disk(ann).lines) == 2


def test_whoever_enters_for_a_sleeping_phone_is_asked_too(home, monkeypatch):
    monkeypatch.setattr(shared_game, "SAME_MOMENT_SECONDS", 1000)
    laptop, ann, bob = gathered(home, ["Ann", "Bob"], "fest", depth="faders", players=TRIO)
    ann.device.is_awake = False
    laptop.pick("artist")
    bob.pick("artist", "no")
    assert on_disk(bob).lines == ("Ann: fader artist",)


@pytest.mark.parametrize(("answer", "times"), [("no", 1), ("yes", 2)])
def test_one_move_that_two_devices_enter_a_moment_apart_is_asked_about(home, monkeypatch, answer, times):
    monkeypatch.setattr(shared_game, "SAME_MOMENT_SECONDS", 1000)
    laptop, janis = gathered(home, ["Janis"], "fest")
    for person in (janis, laptop):
        person.type("Janis: gain money:1")
    laptop.pick(answer)
    assert on_disk(janis).lines == ("Janis: gain money:1",) * times
