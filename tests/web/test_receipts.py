"""What a phone's page shows of a move, and of the steps before a first game."""

import re

from companion.conversation.page import Pointed
from companion.conversation.phone import WATCH
from companion.core.receipts import Receipt, summarize
from companion.web.drawing import draw
from tests.conversation.phones import gathered
from tests.conversation.saved_games import saved


def html(phone):
    return draw(phone.device, phone.page).html


def named_in_receipt(phone):
    said = html(phone).partition('class="said"')[2].partition('class="ask')[0]
    return set(re.findall(r"<bdi>(\w+)</bdi>", said))


def leading_guide(phone):
    return re.findall(r'class="offered first" data-key="(\w+)"', html(phone))


def test_a_phone_shows_the_jobs_of_others_only_if_they_have_no_phone(home):
    _, janis, simone, television = gathered(home, ["Janis", "Simone", WATCH], "fest")
    janis.type("collect")
    assert named_in_receipt(janis) == named_in_receipt(simone) == {"Tarja"}
    assert named_in_receipt(television) == {"Simone", "Tarja"}


def test_a_repeated_move_is_said_once_with_its_count():
    receipts = [Receipt("", headline=each) for each in ("Bo took 2 Awesome",) * 3 + ("Bo took 25 Fans",)]
    assert summarize(receipts).headlines == ("Bo took 2 Awesome 3 times", "Bo took 25 Fans")


def test_a_first_game_leads_each_phone_through_the_guides_before_it_calls_or_times_anyone(home):
    _, janis, simone = gathered(home, ["Janis", "Simone"], "fest")
    assert leading_guide(janis) == ["table_setup"]
    assert 'id="cue"' not in html(janis) and "data-clock" not in html(janis)
    janis.do("table_setup")
    janis.back()
    assert leading_guide(janis) == ["table_setup"]
    janis.do("table_setup")
    janis.pick("done")
    assert (leading_guide(janis), leading_guide(simone)) == (["lesson"], ["table_setup"])
    janis.do("lesson")
    janis.pick("skip")
    assert leading_guide(janis) == []
    assert 'id="cue"' in html(janis)


def test_a_checklist_that_is_half_done_stays_on_offer(home):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.do("table_setup")
    janis.reply(Pointed(0, is_tap=True))
    janis.pick("done")
    assert leading_guide(janis) == ["table_setup"]


def test_a_later_game_begins_with_the_first_move(home):
    saved(home, "fest")
    _, janis = gathered(home, ["Janis"], "fest")
    assert leading_guide(janis) == []
    assert 'id="cue"' in html(janis)


def test_a_tip_is_shown_only_to_the_player_who_moved(home):
    _, janis, simone = gathered(home, ["Janis", "Simone"], "fest")
    janis.type("fader project")
    assert ['class="tip"' in html(phone) for phone in (janis, simone)] == [True, False]


def test_my_sale_stays_in_view_above_my_turn_when_another_player_sells(home):
    _, janis, simone, tarja = gathered(home, ["Janis", "Simone", "Tarja"], "fest", ["set faders.project 1"])
    janis.type("sell 0")
    simone.type("Simone: discard 1")
    tarja.type("Tarja: discard 1")
    assert 'class="own"' in html(simone).partition('class="receipt earlier"')[2]
