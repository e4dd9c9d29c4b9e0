import pytest

from companion.forms.pickers import ask
from companion.hair.moves import LOSE
from tests.checks import owed, refusal

NEW_ROUND = "set phase flyers; next"


def awesome(game, line):
    game.play(f"Axl: {line}")
    return game.player("Axl").awesome


def test_a_band_loses_what_it_can(bands):
    axl = bands("lose volume:5,awesome:3,fans:50,rock:6,song,gear,groupie:2").player("Axl")
    assert (axl.volume, axl.awesome, axl.fans, axl.picks["rock"], axl.groupies) == (0, 0, 0, 0, 0)


@pytest.mark.parametrize("line", ["gain fans:30", "lose fans:10", "Axl: deal fans=260"])
def test_fans_move_in_25s(bands, line):
    refusal(bands(), line, "fans")


def test_the_milestones_pay_2_4_and_6(bands):
    game = bands()
    assert [awesome(game, f"gain fans:{fans}") for fans in (275, 25, 75, 125, 200)] == [0, 2, 2, 12, 12]


@pytest.mark.parametrize(("earn", "loss", "worth"), [("fans:300", "fans:25", 2), ("rock:5", "rock", 1)])
def test_progress_lost_in_its_round_is_taken_back_and_can_be_earned_again(bands, earn, loss, worth):
    game = bands("set awesome 10", f"gain {earn}")
    assert (awesome(game, f"lose {loss}"), awesome(game, f"gain {loss}")) == (10, 10 + worth)


def test_a_milestone_lost_in_a_later_round_keeps_its_awesome_and_never_pays_again(bands):
    game = bands("gain fans:300", NEW_ROUND)
    assert [awesome(game, line) for line in ("lose fans:50", "gain fans:50", "lose fans:50")] == [2, 2, 2]
    assert awesome(game, "set fans 275; gain fans:25") == 2


def test_the_white_line_pays_whenever_it_is_passed(bands):
    game = bands("gain rock:5", NEW_ROUND)
    assert [awesome(game, line) for line in ("lose rock", "gain rock", "gain rock")] == [1, 2, 2]


def test_creating_the_band_belongs_to_round_1(hair):
    game = hair("Axl: band 9 4 4; Lita: band 4 4 4; Joan: band 4 4 4")
    assert awesome(game, "lose rock") == 0


def test_a_marker_that_was_corrected_below_the_line_has_nothing_to_undo(bands):
    game = bands("gain rock:5", "set picks.rock 6")
    assert awesome(game, "gain rock") == 0  # the correction took the line's Awesome back, and nothing more goes


@pytest.mark.parametrize(("between", "left"), [([], 0), ([NEW_ROUND], 2)])
def test_losing_the_latest_song_undoes_the_album_and_this_rounds_awesome(bands, between, left):
    game = bands("Axl: album anthem=4 ballad=1; set songs hit:anthem,hit:anthem,hit:anthem,hit:anthem")
    game.play("song 6 type=ballad", *between)
    assert game.player("Axl").met == ["album"]
    assert (awesome(game, "lose song"), game.player("Axl").met) == (left, [])


def test_kicking_ass_stays_until_a_card_takes_it(bands):
    game = bands("gain kickass", NEW_ROUND)
    assert game.player("Axl").met == ["kickass"]
    game.play("Axl: lose kickass")
    assert game.player("Axl").met == []


def test_each_card_is_resolved_once(bands):
    refusal(bands("gain drama", "Axl: drama dodged"), "Axl: drama suffered", "drama")


def test_one_emergency_call_a_game_whoever_the_manager(bands):
    game = bands("gain drama:2; emergency; hire Kat")
    assert game.player("Axl").drama == 1
    refusal(game, "emergency", "emergency")


def test_emergency_calls_are_optional(bands):
    refusal(bands("gain drama", rules={"emergency": "off"}), "emergency", "emergency")


def test_a_card_that_takes_gear_leaves_the_choice_to_the_band(bands):
    assert owed(bands("set gear merch,roadie", "lose gear")) == [("Axl", "drop", 1)]


def test_a_side_that_no_card_offers_is_refused_in_words(bands):
    refusal(bands(), "Axl: take lose-fans:25+scorcher", "owed")


def test_a_loss_is_not_offered_among_what_cannot_be_lost(bands):
    step = next(ask(LOSE.fields[0].kind, "What?", bands().game.table, id="what"))
    ids = [option.id for option in step.options]
    assert ("fans" in ids, "flyers" in ids, "boosts" in ids) == (True, False, False)
