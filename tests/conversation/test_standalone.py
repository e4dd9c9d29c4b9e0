"""Every job on one phone that has no laptop, and is passed round."""

import random
import re

import pytest

from companion.conversation.bookmark import bookmark_of
from companion.conversation.page import Picked
from companion.web.drawing import draw
from tests.conversation.phones import TRIO, Standalone, columns, on_disk
from tests.conversation.saved_games import FEST, HAIR, PAIR, TURNS, saved, stored
from tests.conversation.test_phones_random_hands import CLOSE, JOBS, random_reply

OTHER_DEVICES = re.compile(r"(?<!a phone or a )laptop|phones|each phone|every screen|Change seat|Waiting for|Enter for")


@pytest.mark.parametrize("job", JOBS)
def test_no_page_speaks_of_other_devices_waits_for_one_or_is_a_dead_end(home, job):
    game, lines, depth, more = JOBS[job]
    person, dice = Standalone(home, saved(home, game, lines, depth, **more)), random.Random(job)
    for _ in range(8):
        drawn = draw(person.device, person.page)
        assert not OTHER_DEVICES.search("".join([drawn.html, *drawn.parts.values()]))
        assert not person.question.waits_for
        reply = random_reply(person, dice)
        person.reply(reply if person.device.tab == "to_play" else Picked("to_play"))


@pytest.mark.parametrize("demo", ["demo fest", "demo hair"])
def test_a_demo_goes_straight_to_the_table(home, demo):
    person = Standalone(home)
    person.do(demo)
    assert (person.place, person.question.topic) == ("table", "menu")
    assert not OTHER_DEVICES.search(draw(person.device, person.page).html)
    person.device.session.close()


def test_a_tie_is_broken_and_the_winner_revealed_on_the_one_phone(home):
    person = Standalone(home, saved(home, "fest", columns(Ann=5, Bob=5, Cy=4), "scorepad", TRIO, empty_box=True))
    person.pick("winner")
    person.type("3", "9")
    assert person.device.game.is_revealing
    for _ in range(8):
        person.device.beat()
    assert (person.place, person.page.board.winners) == ("scores", ("Bob",))


def test_a_whole_fest_season_ends_on_the_one_phone(home):
    person = Standalone(home, saved(home, "fest", FEST[:-7]))
    person.type("; ".join(FEST[-7:]))
    while "yes" in person.ids:
        person.pick("yes")
    person.pick("to_scorepad", "winner")
    while person.place == "scorepad":  # the table's reading of a clash
        person.pick(person.ids[0])
    assert on_disk(person).result


def test_a_win_check_is_signed_on_the_one_phone(home):
    person = Standalone(home, saved(home, "hair", CLOSE, "check", PAIR))
    person.pick("end")
    for _ in range(6):
        if person.place == "check":
            person.pick(person.ids[0])
    assert (person.place, on_disk(person).result.winners) == ("signing", ("Ann",))


def test_a_whole_hair_band_ends_on_the_one_phone_and_opens_again_at_its_result(home):
    file = saved(home, "hair", HAIR[:-1])
    person = Standalone(home, file)
    person.type(HAIR[-1])
    assert person.place == Standalone(home, file).place == "signing"


def test_sums_the_rules_and_the_box_need_no_game_and_back_leads_home(home):
    person = Standalone(home)
    person.do("sums")
    person.pick("fest collect", "5", "3")
    assert not person.question.is_in_form
    person.do("rules", "home")
    person.pick("box")
    person.pick(person.ids[0])
    person.pick(person.ids[0])
    assert person.place == "box"
    assert bookmark_of(person.device, person.page).state == "", "A reload would give its answers again."
    assert not OTHER_DEVICES.search(draw(person.device, person.page).html)
    person.back()
    assert (person.place, person.device.can_go_back) == ("home", False)


def test_undo_takes_back_the_games_latest_moves_after_a_restart(home):
    file = saved(home, "fest", TURNS)
    person = Standalone(home, file)
    person.do("undo", "undo")
    assert len(stored(file, home)) == 1


def test_a_game_whose_file_cannot_be_read_can_be_shared(home):
    file = saved(home, "fest", TURNS)
    person = Standalone(home, file)
    file.path.write_text("not a game")
    person.device.poll()
    assert "Share" in person.said
    assert not OTHER_DEVICES.search(draw(person.device, person.page).html)
    person.do("share")
    person.pick("file")
    (offered,) = person.device.offered.values()
    assert b"stage 1" in offered.raw


def test_a_question_has_the_same_bookmark_after_a_restart_and_another_in_another_game(home):
    def bookmark(file, *picks):
        person = Standalone(home, file)
        person.pick(*picks)
        return bookmark_of(person.device, person.page)

    file, other = saved(home, "fest"), saved(home, "fest")
    asked = bookmark(file, "book", "punk")
    assert asked == bookmark(file, "book", "punk")
    assert asked.asked not in (bookmark(other, "book", "punk").asked, bookmark(file, "book", "rock").asked)
