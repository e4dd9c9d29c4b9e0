"""Phones take seats, and go where the table goes."""

import pytest

from companion.conversation.box.pieces import filled_in_by
from companion.conversation.page import Picked
from companion.conversation.phone import WATCH, WHOLE_TABLE, Seat
from companion.conversation.session import Session
from companion.core.blocks import plain
from companion.fest.pages.winner import WinnerFinders
from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.phones import (
    TRIO,
    OnPhone,
    at_scorepad,
    columns,
    gathered,
    handed_over,
    joining,
    on_disk,
    places,
    to_share,
)
from tests.conversation.reading import items
from tests.conversation.saved_games import HAIR, saved

SIGNS = "Ann: set awesome 30; set fans 250; set album yes"


def open_another(person, home, players):
    file = saved(home, "hair", depth="check", players=players)
    person.device.open_game(person.device.session.games.share(file))


def test_one_scan_serves_from_the_tracker_to_the_rematch(home):
    everyone = laptop, ann, bob, screen = gathered(home, ["Ann", "Bob", WATCH], "fest", depth="faders", players=TRIO)
    while ann.ids != ["scores"]:
        laptop.pick("artist")
    bob.pick("scores")
    assert set(places(*everyone)) == {"scorepad"}
    ann.touch(5, 2)
    ann.type("9")
    laptop.pick("winner", "yes")
    assert set(places(*everyone)) == {"scores"}
    bob.pick("skip")
    assert {person.page.headline.name for person in everyone} == {"Ann"}
    played = ann.file.path
    bob.pick("rematch", "Ann")
    assert set(places(*everyone)) == {"tracker"}
    assert played != laptop.file.path == ann.file.path == screen.file.path
    assert (ann.device.holder, bool(ann.cue), bob.cue) == ("Ann", True, "")


def test_the_first_page_lists_the_players_and_marks_those_who_have_joined(home):
    _, _, new = gathered(home, ["Lita", None], "hair")
    assert (new.labels[:3], new.ids[3:]) == (["Axl", "Lita", "Joan"], ["table", "watch"])
    assert [bool(choice.hint) for choice in new.question.choices[:3]] == [False, True, False]
    new.back()
    new.pick("player 2")
    assert (new.place, new.device.seat) == ("table", Seat("player", "Joan"))


@pytest.mark.parametrize(
    ("lines", "way"),
    [
        (["fader artist"], ["tracker"]),
        (["fader artist", "Ann: score tracks 4"], ["tracker", "scorepad"]),
        (["Ann: score tracks 4", "fader artist"], ["tracker"]),
        (["Ann: score tracks 4", "finish"], ["tracker", "scorepad", "scores"]),
        (["Ann: score tracks 4", "finish", "Bob: score tracks 4"], ["tracker", "scorepad"]),
    ],
)
def test_a_latecomer_arrives_where_the_table_has_got_to(home, lines, way):
    _, cy = gathered(home, ["Cy"], "fest", lines, "faders", players=TRIO)
    assert [place.NAME for place in cy.device.places] == way


def test_a_seat_is_kept_by_name_and_asked_for_again_where_the_game_lacks_it(home):
    laptop, ann, bob, tablet = at_scorepad(home, ["Ann", "Bob", WHOLE_TABLE])
    open_another(laptop, home, ("Di", "Ed", "ANN"))
    assert places(ann, bob, tablet) == ["check", "seat", "check"]
    assert (ann.device.holder, bob.device.seat, tablet.device.seat) == ("ANN", None, WHOLE_TABLE)


def test_with_no_laptop_a_phone_starts_the_game_for_all(home):
    session = Session(home)
    one, other = OnPhone(session, "Bob"), OnPhone(session)
    other.do("new hair check")
    other.type(*TRIO)
    other.pick("start")
    assert places(one, other) == ["check", "seat"]


def ask_for_another_game(phone, way):
    if way == "demo":
        phone.do("demo hair")
    elif way == "new":
        phone.do("new hair check")
        phone.type(*TRIO)
        phone.pick("start")
    elif way == "rematch":
        phone.do("home")
        phone.pick("rematch", "Ann")
    else:
        phone.do("home")
        phone.do(next(each.choice for each in items(phone) if "Hair Band" in plain(each.label)))


@pytest.mark.parametrize("way", ["demo", "new", "rematch", "resume"])
@pytest.mark.parametrize(("answer", "stays"), [("no", True), ("yes", False)])
def test_a_phone_is_asked_before_it_takes_everyone_from_a_game_under_way(home, way, answer, stays):
    saved(home, "hair", depth="check", players=TRIO)
    laptop, ann, bob = gathered(home, ["Ann", "Bob"], "fest", ["fader artist"], "faders", players=TRIO)
    under_way = laptop.device.game
    ask_for_another_game(bob, way)
    assert len(list(home.games.glob("*.toml"))) == 2
    bob.pick(answer)
    assert [person.device.game is under_way for person in (laptop, ann, bob)] == [stays] * 3
    assert bob.place == ann.place
    laptop.device.session.close()


def test_nobody_is_asked_where_the_game_has_not_begun_or_is_the_one_resumed_or_is_left_by_the_laptop(home):
    laptop, ann = gathered(home, ["Ann"], "fest", depth="faders", players=TRIO)
    ask_for_another_game(ann, "new")
    laptop.type("30")
    ask_for_another_game(ann, "resume")
    assert (places(laptop, ann), len(ann.game.lines)) == (["check", "check"], 1)
    laptop.do("demo fest")
    assert places(laptop, ann) == ["table", "seat"]
    laptop.device.session.close()


@pytest.mark.parametrize("is_typing", [True, False])
def test_a_laptop_that_is_typed_on_or_in_a_form_stays_and_is_told(home, is_typing):
    laptop, ann = gathered(home, ["Ann"], "fest", depth="faders", players=TRIO)
    if is_typing:
        laptop.device.is_being_typed_on = lambda: True
    else:
        laptop.pick("lengths")
    asked = laptop.question
    ann.do("scores")
    open_another(ann, home, TRIO)
    assert (places(laptop, ann), laptop.question) == (["tracker", "check"], asked)
    assert laptop.page.notice


def test_a_player_who_goes_back_to_a_finished_scorepad_takes_nobody_along(home):
    _, ann, bob = gathered(home, ["Ann", "Bob"], "fest", ["Ann: score tracks 4", "finish"], "faders", players=TRIO)
    ann.back()
    ann.back()
    ann.pick("scores")
    assert places(ann, bob) == ["scorepad", "scores"]


def test_back_leads_from_a_game_to_the_home_page_and_disturbs_nobody(home):
    laptop, ann, bob = at_scorepad(home, ["Ann", "Bob"])
    ann.back()
    ann.back()
    assert (places(laptop, ann, bob), ann.device.can_go_back) == (["scorepad", "home", "scorepad"], False)
    ann.do("to_play")
    assert ann.place == "scorepad"


def test_the_watcher_keeps_up_when_the_end_is_undone_and_redone(home):
    others = [f"{name}: set awesome 9; set fans 50" for name in TRIO[1:]]
    laptop, ann, screen = gathered(home, ["Ann", WATCH], "hair", [SIGNS, *others], "check", players=TRIO)
    ann.pick("end")
    assert set(places(laptop, ann, screen)) == {"signing"}
    laptop.pick("correct")
    laptop.do("undo")
    assert places(ann, screen) == ["check", "check"]
    laptop.do("redo")
    assert screen.place == "signing"


def test_the_watcher_can_only_change_its_seat(home):
    _, screen = gathered(home, [WATCH], "fest", ["fader artist"], "faders")
    for reply in ("artist", "undo", "scores", "home", "demo fest"):
        screen.reply(Picked(reply))
    assert (screen.place, on_disk(screen).lines) == ("tracker", ("Janis: fader artist",))
    screen.do("seat")
    screen.pick("player 1", "artist")
    assert len(on_disk(screen).lines) == 2


def test_the_watcher_is_put_no_question_of_the_boxs(home):
    laptop = at_scorepad(home, [], ["Ann: score projects food art"])[0]
    assert laptop.question.is_in_form
    assert not joining(laptop, WATCH).question.is_in_form


def test_devices_that_are_no_phones_do_not_lead_each_other(home):
    session, path = Session(home), saved(home, "fest", ["Janis: score tracks 3"], "faders").path
    one, other = (Person(session, GameFile(path, home)) for _ in range(2))
    one.do("scores")
    one.pick("totals")
    assert [total.points for total in one.page.board.totals] == [3, 0, 0]
    open_another(one, home, TRIO)
    assert (other.place, other.page.notice) == ("tracker", None)


@pytest.mark.parametrize("doing", ["piece", "tie", "reveal"])
def test_a_phone_that_is_closed_leaves_nothing_behind(home, doing):
    if doing == "piece":
        laptop, phone = gathered(home, ["Axl"], "hair", empty_box=True)
        phone.do("box")
        phone.accept()
    else:
        laptop, phone = at_scorepad(home, ["Ann"], columns(Ann=5, Bob=5 if doing == "tie" else 4, Cy=0))
        laptop.pick("winner")
    shared, heard = phone.device.game, []
    phone.device.close()
    phone.device.on_change = lambda: heard.append("change")
    laptop.device.go_home()
    laptop.device.session.connected.redraw_all()
    assert not (
        heard or shared.is_in_use or filled_in_by(shared) or shared.state_of(WinnerFinders) or shared.is_revealing
    )
    assert laptop.device.session.connected.devices == [laptop.device]


def test_the_last_move_of_hair_band_takes_everyone_to_the_signing(home):
    everyone = _, axl, _ = gathered(home, ["Axl", WATCH], "hair", HAIR[:-1])
    assert to_share(axl) == {"page", "file"}
    axl.pick("next")
    assert set(places(*everyone)) == {"signing"}
    axl.do("share")
    assert {"link", "plays"} < set(axl.ids)
    assert b"Axl" in handed_over(axl, "page").raw


def test_latecomers_and_the_watcher_keep_to_a_scorepad_that_was_opened_before_the_last_turn(home):
    laptop, ann, watcher = gathered(home, ["Ann", WATCH], "fest", ["fader artist"], "faders", players=TRIO)
    ann.do("seat")
    laptop.do("scores")
    ann.back()
    assert places(ann, joining(laptop, "Bob"), watcher) == ["scorepad"] * 3
    laptop.file.change(lambda game: game.enter(["objective most end 9 5 2"]))
    laptop.device.game.redraw_all()
    assert places(joining(laptop, "Cy")) == ["scorepad"]


def test_a_seat_is_found_again_after_a_game_that_did_not_have_it(home):
    laptop, ann = gathered(home, ["Ann"], "fest", depth="faders", players=TRIO)
    path = laptop.file.path
    laptop.do("demo hair")
    assert ann.place == "seat"
    laptop.device.open_game(laptop.device.session.games.resume(path))
    assert (ann.place, ann.device.holder) == ("tracker", "Ann")


def test_a_rematch_leaves_everyone_the_last_games_downloads(home):
    _, axl, lita = gathered(home, ["Axl", "Lita"], "hair", HAIR)
    assert to_share(lita) == {"page", "link", "plays", "file"}
    axl.pick("rematch", "Axl")
    assert to_share(lita) == {"page", "file", "before page", "before link", "before plays", "before file"}
    lita.do("share")
    assert b'"winner": true' in handed_over(lita, "before plays").raw


@pytest.mark.parametrize("is_over", [True, False])
def test_a_look_at_another_game_in_the_history_leaves_the_phones_at_the_table(home, is_over):
    old = saved(home, "hair", [f"{SIGNS}; next" if is_over else SIGNS], "check", ("Ann", "Bob"))
    laptop, ann = gathered(home, ["Ann"], "hair", ["Ann: set awesome 3"], "check", players=("Ann", "Bob"))
    live = ann.device.game
    laptop.do("history")
    laptop.device.open_game(laptop.device.session.games.resume(old.path))
    assert (ann.device.game is live) == is_over
    laptop.device.leave()
    assert ann.device.game is laptop.device.game is live
