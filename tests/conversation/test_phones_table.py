"""A whole game on a player's phone: the turn, the news, and putting things right."""

from companion.conversation.lookup.rule_search import find_rules
from companion.conversation.page import Searching, Typed
from companion.conversation.play.game_place import MoveInput
from tests.conversation.card_answers import not_done
from tests.conversation.person import as_text
from tests.conversation.phones import gathered, joining, on_disk
from tests.conversation.reading import grid_of, shows_last_move, texts, titles, was_too_late
from tests.conversation.saved_games import FEST, HAIR
from tests.fest.facts import mentions


def test_a_card_on_a_phone_is_booked_only_by_its_button(home):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.pick("build")
    janis.fill(category="wc", cost=7, vp=2, sponsor=1)
    assert on_disk(janis).lines == ()
    janis.fill(sponsor=3)
    janis.pick("card enter")
    assert on_disk(janis).lines == ("Janis: build wc cost=7 vp=2 sponsor=3",)


def test_a_move_that_its_last_question_has_shown_is_not_shown_again(home):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.pick("build", "wc")
    janis.type("7")
    janis.pick("2", "0")
    assert mentions(as_text(janis.device.preview(Typed(""))), 20, 13)
    janis.pick("none")
    assert on_disk(janis).lines == ("Janis: build wc cost=7 vp=2",)


def paid(receipt):
    return [each.player for each in receipt.summary.to_do()]


def test_what_a_move_paid_me_stays_through_later_moves_and_a_reload_until_my_own(home):
    laptop, tarja = gathered(home, ["Tarja"], "fest", FEST[:9])
    for line in (FEST[9], "Simone: gain money:1", "Janis: gain money:1"):  # the first ends a fader, which pays all
        laptop.type(line)
        assert any("Tarja" in paid(item) for item in tarja.page.message)
    latest, earlier = joining(laptop, "Tarja").page.message
    assert (paid(latest), paid(earlier)) == (["Janis"], ["Tarja"])
    assert earlier.summary.headlines == (laptop.game.replay.receipts[9].sentence,)
    laptop.type("Tarja: gain money:1", "Janis: gain money:1")
    assert [paid(item) for item in tarja.page.message] == [["Janis"], ["Tarja"]]


def test_a_phone_that_has_slept_credits_a_move_to_whoever_entered_it(home):
    _, janis, simone, tarja = gathered(home, ["Janis", "Simone", "Tarja"], "fest")
    janis.type("Janis: gain money:1")
    simone.type("Simone: gain money:1")
    janis.do("undo")
    janis.pick("yes")
    assert shows_last_move(tarja, by="Simone")


def test_a_correction_is_mended_by_its_figure(home):
    _, janis = gathered(home, ["Janis"], "fest", ["Janis: set money 12"])
    janis.do("log")
    janis.pick("change")
    assert mentions(janis.question.prompt, "Janis", "money", 20)
    janis.type("21")
    assert on_disk(janis).lines == ("Janis: set money 21",)


def test_a_pass_can_be_taken_back_by_touch(home):
    _, tarja = gathered(home, ["Tarja"], "fest", ["sell 0"])
    asked = tarja.question.step
    assert tarja.cue
    tarja.pick("0")
    assert tarja.cue == ""
    tarja.back()
    assert tarja.question.step == asked


def test_my_own_turn_is_undone_after_anothers_and_one_is_mended_from_the_log(home):
    _, janis, simone = gathered(home, ["Janis", "Simone"], "fest", ["build wc 5", "build water 6"])
    simone.do("log")
    simone.pick("change", "field cost")
    simone.type("7")
    simone.pick("enter")
    janis.do("undo")
    janis.pick("yes")
    assert on_disk(janis).lines == ("Simone: build water cost=7",)


def test_a_correction_that_the_rules_refuse_can_be_looked_up_and_forced_by_touch(home):
    _, axl = gathered(home, ["Axl"], "hair", HAIR[:9])
    axl.do("match")
    axl.touch([row.label for row in grid_of(axl.page).rows].index("Fans"), 1)
    axl.type("30")
    axl.pick("rules")
    assert texts(axl)
    axl.back()
    axl.pick("force")
    assert on_disk(axl).lines[-1] == "! Axl: set fans 30"


def test_a_refusals_ways_on_do_not_hide_a_later_question(home):
    _, janis, simone = gathered(home, ["Janis", "Simone"], "fest", ["build wc 5", "build water 6"])
    janis.type("Janis: collect")
    assert janis.page.ways_on
    janis.do("undo")
    assert (janis.page.ways_on, janis.question.step) == ((), "go ahead")
    assert simone.page.ways_on == ()


def test_a_move_out_of_turn_is_forced_from_its_form(home):
    _, tarja = gathered(home, ["Tarja"], "fest")
    tarja.pick("any_move", "collect", "Tarja", "force")
    assert on_disk(tarja).lines == ("! Tarja: collect",)


def test_a_rule_is_looked_up_in_the_middle_of_a_form(home):
    _, janis = gathered(home, ["Janis"], "fest")
    janis.pick("book")
    asked = janis.question.step
    janis.do("rules")
    janis.reply(Searching("clash"))
    assert titles(janis)[0] == find_rules("fest", "clash")[0].topic.title
    janis.back()
    assert janis.question.step == asked


def test_a_tap_counts_though_someone_elses_answer_has_added_a_choice(home):
    _, axl, lita, joan = gathered(home, ["Axl", "Lita", "Joan"], "hair", HAIR[:-8])
    axl.pick(not_done(axl.game.table, "Axl"))
    question, reply = lita.question.id, lita.choice("any")
    joan.pick(not_done(joan.game.table, "Joan"))
    assert "next" in lita.ids
    lita.device.answer(question, reply)
    assert lita.question.is_in_form and not was_too_late(lita)


def test_a_refused_move_can_be_changed_without_giving_it_all_again(home):
    _, janis = gathered(home, ["Janis"], "fest")
    table = janis.device.places[-1]
    table.tasks.run(lambda: table.enter(MoveInput("Janis: build wc cost=25 vp=2", None)))
    janis.device.changed()
    janis.pick("change", "field cost 5", "card enter")
    assert on_disk(janis).lines == ("Janis: build wc cost=5 vp=2",)
