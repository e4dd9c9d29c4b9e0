"""The one-off sums, which say what the command line says."""

import shlex

import pytest

from companion.conversation.session import Session
from companion.store.boxes import change_box, users_box
from tests.conversation.person import Person
from tests.conversation.phones import OnPhone, gathered, places
from tests.conversation.reading import is_error, texts
from tests.fest.facts import mentions
from tests.support import EXAMPLES


def at_sum(home, sum_id, *answers):
    person = Person.alone(home)
    person.do("sums")
    person.pick(sum_id)
    answer(person, *answers)
    return person


def answer(person, *answers):
    for each in answers:
        if isinstance(each, int) and person.question.reads_text:
            person.type(str(each))
        else:
            person.pick(str(each))


def worked(person):
    """Return the answer in view, followed by the lines of its working and any warnings."""
    return texts(person)


@pytest.mark.parametrize(
    ("sum_id", "answers", "outcome", "command"),
    [
        ("fest artist", [6, 2, 3, 3], "Price 12, hype 9", "fest artist --cost 6 --volume 2 --hype 3 --multiplier 3"),
        ("fest artist", [4, 2, 0], "Price 8", "fest artist --cost 4 --volume 2"),
        ("fest project", [14, -2, 1], "Price 15", "fest project --cost 14 --fee -2 --same 1"),
        ("fest collect", [1, 2], "Money 5", "fest collect --attendance 1 --ticket 2"),
        (
            "fest turns",
            [3, 2, 5, 3, 4, 1, 4, 3, 5, 0],
            "Turns left 5–14",
            "fest turns --players 3 --seat 2 --master 3 --top 5 --faders 1,3,0 --lengths 4,4,5",
        ),
        ("hair song", [4, 3, "yes", "change 4", 2], "Rockin'", "hair song --die 4 --rating 3 --first --spend 2"),
        ("hair show", ["spacewood", 6, 4, 2, "no", 0], "ROCKED", "hair show spacewood --die 6 --rating 4 --flyers 2"),
        (
            "hair ratings",
            [1, 1, 1, 1, 1, 2, 3, 1, 1, 1, 1, 0],
            "ROCK 3, HOTNESS 2, SONGWRITING 2",
            "hair ratings 1/1/1 1/1/2 3/1/1 1/1/0",
        ),
    ],
)
def test_a_sum_has_the_working_of_its_command(home, cli, sum_id, answers, outcome, command):
    found = worked(at_sum(home, sum_id, *answers))
    assert found == [outcome, *cli(*shlex.split(command), "--json").data["working"]]


def test_a_bad_figure_is_refused_and_the_others_stay(home):
    person = at_sum(home, "hair song", 4, 3, "yes", "change 4", 3)
    assert (is_error(person), person.page.draft.text) == (True, "3")
    person.back()
    assert worked(person)[0] == "B-Side"


def test_a_figure_that_a_change_rules_out_is_asked_for_again(home):
    person = at_sum(home, "fest turns", 3, 3, 5, 3, 4, 1, 4, 3, 5, 0, "change 1", 2)
    assert person.labels == ["1", "2"]


def test_another_show_asks_its_figures_anew(home):
    person = at_sum(home, "hair show", "spacewood", 6, 4, 2, "no", 0, "change 1", "bourbon-bar", 1, 2, 0, "yes", 3)
    assert any("2 Awesome, 75 Fans" in line for line in worked(person))


def test_a_far_figure_is_pointed_out(home):
    assert mentions(worked(at_sum(home, "fest artist", 600, 2, 0))[-1], "⚠", 600)


def test_back_leads_through_the_answers_to_the_list_and_out(home):
    person = at_sum(home, "fest collect", 5)
    for _ in range(2):
        person.back()
    assert (person.question.topic, texts(person)) == ("which", [])
    person.back()
    assert person.place == "home"


def test_what_the_users_box_lacks_of_a_show_is_asked_for_and_kept(home):
    rows = {"level": 1, "play": "-", "tests": "rock", "rocked": 6, "rewards": ["-", "awesome:2", "-"], "setlist": "-"}
    change_box(home, "hair", lambda box: box.with_stored({("shows", "[b]Roxy", key): rows[key] for key in rows}))
    person = at_sum(home, "hair show", "[b]Roxy", 5, 2, 0, "no", 9)
    if person.question.is_in_form:
        person.accept()
    assert (worked(person)[0], users_box(home, "hair").get("shows", "[b]Roxy", "kicked")) == ("ROCKED", 9)


def test_the_laptop_scores_a_file_and_says_what_is_wrong_with_another(home, cli):
    cli("box", "import", EXAMPLES / "fest-box.toml")
    person = at_sum(home, "fest score", "file")
    person.type(str(EXAMPLES / "no-such.toml"))
    assert is_error(person) and "no-such.toml" in person.said
    person.type(str(EXAMPLES / "fest-sheet.toml"))
    (winner,) = cli("fest", "score", EXAMPLES / "fest-sheet.toml", "--json").data["winners"]
    assert (worked(person)[0], person.page.headline.aside) == (f"Winner: {winner}", "made-up numbers")


def test_a_phone_is_offered_the_scorepad_and_no_file(home):
    phone = OnPhone(Session(home))
    phone.do("sums")
    phone.pick("fest score")
    assert phone.ids == ["scorepad"]
    phone.accept()
    assert phone.place == "setup"


def test_a_phone_does_a_sum_in_a_game_while_the_others_play_on(home):
    laptop, ann = gathered(home, ["Ann"], "hair", depth="check", players=("Ann", "Bob"))
    ann.do("sums")
    answer(ann, "fest collect", 5)
    laptop.type("12")
    answer(ann, 3)
    assert (worked(ann)[0], places(laptop, ann)) == ("Money 8", ["check", "sums"])
