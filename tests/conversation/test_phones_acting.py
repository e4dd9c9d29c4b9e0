"""Anyone can enter for another player, and it is plain for whom."""

from companion.conversation.phone import WHOLE_TABLE
from companion.core.blocks import plain
from companion.web.drawing import draw
from tests.conversation.phones import TRIO, at_scorepad, columns, gathered, on_disk, steps
from tests.conversation.reading import grid_of, items
from tests.conversation.saved_games import HAIR
from tests.fest.facts import mentions


def entries(person):
    game = on_disk(person)
    return list(zip(game.lines, game.entered_by, strict=True))


def test_a_turn_is_entered_for_a_player_without_a_phone_and_undone_by_whoever_entered_it(home):
    _, simone, tarja = gathered(home, ["Simone", "Tarja"], "fest")
    assert (tarja.question.waits_for, tarja.device.without_phones) == (("Janis",), ("Janis",))
    tarja.act_for("Janis")
    assert (tarja.question.step, tarja.cue) == ("turn Janis", "")
    tarja.pick("collect")
    assert entries(tarja) == [("Janis: collect", "Tarja")]
    assert (tarja.device.acts_for, bool(simone.cue)) == (None, True)
    simone.do("log")
    assert mentions(plain(items(simone)[0].label), "Janis", "Tarja")
    tarja.do("undo")
    assert on_disk(tarja).lines == ()


def test_going_back_to_ones_own_seat_drops_the_other_players_form(home):
    _, simone = gathered(home, ["Simone"], "fest")
    simone.act_for("Janis")
    simone.pick("build")
    simone.act_for("Simone")
    assert (simone.question.waits_for, simone.device.acts_for) == (("Janis",), None)


def test_it_stays_plain_for_whom_while_a_rule_is_looked_up(home):
    _, simone = gathered(home, ["Simone"], "fest")
    simone.act_for("Janis")
    simone.do("rules")
    assert "entering for" in draw(simone.device, simone.page).html


def test_a_drama_card_is_entered_for_a_player_who_has_a_phone_and_goes_from_it(home):
    _, axl, joan = gathered(home, ["Axl", "Joan"], "hair", HAIR[:24])
    joan.act_for("Axl")
    assert steps(joan, axl) == ["drama Axl 1"] * 2
    joan.pick("print")
    assert entries(joan)[-1] == ("Axl: drama dodged at=print", "Joan")
    assert (axl.question.waits_for, joan.device.acts_for) == (("Lita",), None)


def test_the_trackers_turn_is_left_to_a_player_with_a_phone_and_open_to_all_for_one_without(home):
    _, ann, bob = gathered(home, ["Ann", "Bob"], "fest", depth="faders", players=TRIO)
    assert bob.question.waits_for == ("Ann",)
    bob.act_for("Ann")
    bob.pick("artist")
    assert (bob.device.acts_for, bool(bob.cue)) == (None, True)
    bob.pick("project")
    assert all("construction" in each.ids and mentions(each.question.prompt, "Cy") for each in (ann, bob))
    ann.pick("construction")
    assert [by for _, by in entries(ann)] == ["Bob", "Bob", "Ann"]


def test_anothers_column_is_filled_and_the_phone_returns_to_its_own(home):
    lines = [line for line in columns(Bob=1, Cy=2) if line != "Cy: score money 0"]
    _, ann = at_scorepad(home, ["Ann"], lines)
    ann.act_for("Cy")
    assert ann.question.field == "money" and mentions(ann.question.prompt, "Cy")
    ann.type("10")
    assert entries(ann)[-1] == ("Cy: score money 10", "Ann")
    assert (ann.device.acts_for, grid_of(ann.page).cursor) == (None, (0, 1))


def test_nobody_is_still_entering_for_another_at_the_reveal(home):
    _, ann, bob = at_scorepad(home, ["Ann", "Bob"], columns(Ann=3, Bob=2, Cy=1))
    ann.act_for("Cy")
    bob.act_for("Cy")
    ann.pick("winner")
    assert (ann.place, ann.device.acts_for, bob.device.acts_for) == ("scores", None, None)


def test_anothers_knobs_are_turned_until_the_phone_is_taken_back(home):
    _, ann = gathered(home, ["Ann"], "hair", depth="check", players=TRIO)
    ann.write(0, 3, "9")
    ann.act_for("Cy")
    ann.write(0, 3, "4")
    ann.write(1, 3, "50")
    ann.act_for("Ann")
    ann.write(0, 1, "2")
    assert entries(ann) == [("Cy: set awesome 4", "Ann"), ("Cy: set fans 50", "Ann"), ("Ann: set awesome 2", "Ann")]


def test_the_tablet_answers_for_whoever_is_next_and_signs_nothing(home):
    _, tablet = gathered(home, [WHOLE_TABLE], "fest")
    tablet.pick("collect")
    assert tablet.question.step == "turn Simone"
    assert (on_disk(tablet).lines, on_disk(tablet).entered_by) == (("Janis: collect",), ())
