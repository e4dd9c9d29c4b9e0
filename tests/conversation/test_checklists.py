"""A checklist that is dealt out to the phones, with "Put pieces back" as the example."""

from companion.conversation.checklist import deal
from companion.conversation.page import Picked
from companion.conversation.phone import WATCH, WHOLE_TABLE
from companion.core.blocks import CheckItem, Checklist, CheckPart
from tests.conversation.phones import at_once, gathered, joining, places
from tests.conversation.saved_games import TURNS


def checklist(person):
    return next(block for block in person.page.blocks if isinstance(block, Checklist))


def ids(person):
    return [item.id for item in checklist(person).items]


def ticked(person):
    return [item.id for item in checklist(person).items if item.is_ticked]


def tick_all(person):
    person.do(*(item.command for item in checklist(person).items if not item.is_ticked))


def dealt(home, seats):
    laptop, *phones = gathered(home, seats, "fest", TURNS)
    laptop.do("put_back")
    laptop.pick("deal")
    return laptop, *phones


def test_a_part_goes_to_its_owner_or_else_to_whoever_has_least():
    def part(size, seat=None):
        return CheckPart("", [CheckItem("", "", "")] * size, seat)

    parts = [part(4), part(3), part(5, 0), part(2, 1), part(1, 2)]
    assert [each.helper for each in deal(parts, [0, 2])] == [2, 0, 0, 2, 2]


def test_the_shares_make_up_the_whole_list_even_if_a_player_has_no_phone(home):
    laptop, janis, tarja, tablet = dealt(home, ["Janis", "Tarja", WHOLE_TABLE])
    assert sorted(ids(janis) + ids(tarja)) == sorted(ids(laptop)) == sorted(ids(tablet))
    assert "seat0.money" in ids(janis)
    assert "seat2.money" in ids(tarja)


def test_a_phone_that_joins_late_gets_its_own_pieces_and_ticks_stay(home):
    laptop, janis = dealt(home, ["Janis"])
    janis.do("tick seat1.money")
    simone = joining(laptop, "Simone")
    assert ticked(simone) == ["seat1.money"]
    assert "seat1.money" not in ids(janis)


def test_a_tick_shows_everywhere_and_two_at_once_do_not_cancel_out(home):
    laptop, janis, simone, television = dealt(home, ["Janis", "Simone", WATCH])
    simone.pick("all")
    at_once((janis, Picked("tick seat0.money")), (simone, Picked("tick seat0.money")))
    assert [ticked(each) for each in (laptop, janis, simone, television)] == [["seat0.money"]] * 4
    television.reply(Picked("untick seat0.money"))
    assert ticked(laptop) == ["seat0.money"]
    simone.do("untick seat0.money")
    assert ticked(laptop) == []


def test_nobody_is_taken_from_the_game_until_the_list_is_shared_out(home):
    laptop, janis, simone = gathered(home, ["Janis", "Simone"], "fest", TURNS)
    janis.do("put_back")
    assert places(laptop, janis, simone) == ["table", "put_back", "table"]
    assert "seat1.money" in ids(janis)
    janis.pick("deal")
    assert places(laptop, janis, simone) == ["put_back"] * 3


def test_nobody_is_called_to_their_turn_until_play_goes_on(home):
    laptop, janis, simone = dealt(home, ["Janis", "Simone"])
    assert janis.cue == ""
    laptop.back()
    laptop.type("collect")
    assert simone.cue


def test_one_person_leaves_alone_until_everything_is_ticked(home):
    laptop, janis, simone, television = dealt(home, ["Janis", "Simone", WATCH])
    tick_all(janis)
    janis.pick("done")
    assert places(laptop, janis, simone, television) == ["put_back", "table", "put_back", "put_back"]
    tick_all(simone)
    simone.pick("done")
    assert places(laptop, janis, simone, television, joining(laptop, "Tarja")) == ["table"] * 5


def test_a_television_goes_back_to_the_game_with_the_last_person(home):
    laptop, television = dealt(home, [WATCH])
    laptop.back()
    assert television.place == "table"


def test_a_piece_that_is_corrected_must_be_ticked_again_and_a_new_turn_clears_all(home):
    (laptop,) = gathered(home, [], "fest", TURNS)
    laptop.do("put_back", "tick seat0.money", "tick seat0.hype")
    laptop.back()
    laptop.type("Janis: set money 3")
    laptop.do("put_back")
    assert ticked(laptop) == ["seat0.hype"]
    laptop.back()
    laptop.type("collect")
    laptop.do("put_back")
    assert ticked(laptop) == []
