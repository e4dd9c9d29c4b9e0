"""Hair Band's win check, and the Groupies that could change its verdict."""

from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.saved_games import HAIR, saved

TRIO = ("Ann", "Bob", "Cy")
CLOSE = ["Ann: set awesome 30; set fans 250; set album yes", "Bob: set awesome 29; set fans 275; set album yes"]
CY = "Cy: set awesome 9; set fans 50"


def check(home, lines=CLOSE):
    return saved(home, "hair", [CY, *lines], "check", TRIO, empty_box=True)


def test_the_win_check_keeps_its_figures_and_refuses_odd_fans(home):
    person = Person.alone(home, saved(home, "hair", depth="check"))
    person.type("12", "30")
    assert ("25" in person.said, person.figures("fans")[0]) == (True, 0)
    person.pick("more", "more", "end", "more")
    assert (person.game.view()["round"], person.figures("awesome")[0], person.figures("fans")[0]) == (2, 13, 50)


def test_bob_wins_by_cashing_his_starting_groupie(home):
    person = Person.alone(home, check(home))
    person.do("end_round")
    assert person.question.step == "groupies Bob"
    person.type("1")
    assert person.question.step == "groupies Ann"
    person.type("0")
    assert person.game.result is None
    assert person.ids[0] == "cash Bob 1"
    person.press("1")
    assert person.game.result.winners == ("Bob",)  # level at 30 Awesome, and ahead on Fans


def test_only_the_fewest_are_cashed_and_the_rival_may_answer(home):
    person = Person.alone(home, check(home, [*CLOSE, "Bob: set groupies 3", "Ann: set groupies 1"]))
    person.do("end_round")
    person.press("1")
    assert person.figures("groupies")[:2] == [1, 2]
    assert person.ids[0] == "cash Ann 1"
    person.press("n")
    assert person.game.result.winners == ("Bob",)


def test_a_clear_win_asks_nothing(home):
    person = Person.alone(home, check(home, [CLOSE[0], "Bob: set awesome 9; set fans 0"]))
    person.do("end_round")
    assert person.game.result.winners == ("Ann",)


def test_the_laptop_asks_about_a_band_that_has_entered_nothing_in_the_round(home):
    person = Person.alone(home, check(home, ["Bob: set awesome 20; set fans 275", "next", CLOSE[0], CY]))
    person.do("end_round")
    assert (person.game.result, person.question.step) == (None, "figures Bob")
    person.pick("awesome")
    person.type("33")
    person.pick("album", "yes")
    person.type("0", "0")
    assert person.game.result.winners == ("Bob",)


def test_a_groupie_that_was_never_entered_can_be_cashed(home):
    person = Person.alone(home, check(home))
    person.pick("cash")
    person.press("2")
    person.type("1")
    assert (person.figures("awesome")[1], person.figures("groupies")[1]) == (30, 0)


def test_a_figure_changed_after_the_signing_takes_it_back_here_as_on_the_command_line(home, cli):
    here, there = (check(home, [CLOSE[0], "next"]) for _ in range(2))
    person = Person.alone(home, here)
    person.type("29")
    assert here.game.entered[0].texts("warn")[0] in person.said
    cli("move", there.path, "Ann: set awesome 29")
    assert here.game.result is None
    assert GameFile(there.path, home).game.view() == here.game.view()


def test_a_full_games_round_pauses_when_groupies_could_change_the_result(home):
    lines = [*HAIR[:24], "Axl: set awesome 29; set fans 250; set kickass yes; set groupies 1", "next", "take fans"]
    person = Person.alone(home, saved(home, "hair", lines))
    assert person.question.step == "cash"
    person.press("1", "1")
    assert person.page.headline.name == "Axl"
    assert person.game.result.winners == ("Axl",)
