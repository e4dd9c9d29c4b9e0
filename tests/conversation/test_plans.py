"""What if? Plans, kept plans, and the sums at a glance."""

import re

import pytest

from companion.conversation.session import Session
from companion.core.blocks import Items, plain
from companion.fest.forms import planning
from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.phones import plan_shown
from tests.conversation.saved_games import HAIR, saved
from tests.fest.facts import mentions

BOOKING = "book punk cost=9 hype=0 stars=1 slot=2"


@pytest.fixture
def pair(home):
    """Janis is on turn, and Simone waits."""
    session, file = Session(home), saved(home, "fest")
    return Person(session, file, "Janis"), Person(session, file, "Simone")


def verdict(person):
    return plan_shown(person).splitlines()[0]


def glance(person):
    """Return the figures in each item of the sums, heading by heading."""
    lists = [each.items for each in person.page.blocks if isinstance(each, Items)]
    return [[list(map(int, re.findall(r"\d+", plain(item.label)))) for item in items] for items in lists]


def test_a_waiting_player_plans_by_the_usual_form_and_nothing_is_booked(pair):
    _, simone = pair
    simone.pick("plan", "book", "punk")
    simone.type("30")
    simone.pick("0", "1 1", "enter")
    assert mentions(verdict(simone), "✗", 30, 9)
    assert simone.game.lines == ()


def test_a_plan_follows_the_table(pair):
    janis, simone = pair
    simone.pick("plan")
    simone.type(BOOKING)
    assert mentions(verdict(simone), "✓", 9)
    janis.type(BOOKING)
    assert mentions(verdict(simone), "✓", 18)


def test_a_kept_plan_outlasts_the_app_and_is_booked_with_one_choice_on_its_turn(pair, home):
    janis, simone = pair
    simone.pick("plan")
    simone.type(BOOKING)
    simone.pick("keep")
    assert "book_plan" not in [*janis.ids, *simone.ids]
    janis.type("build wc 5")
    again = Person.alone(home, GameFile(janis.file.path, home))
    assert mentions(again.question.detail[-1], "Simone", "Punk", 9)
    again.pick("book_plan")
    assert again.figures("money")[1] == 21 - 9
    assert again.game.plan_of("Simone") is None
    again.do("undo")
    assert "book_plan" in again.ids
    assert "format = 1" in again.file.path.read_text()


def test_a_kept_plan_that_has_become_too_dear_says_so_and_is_refused(pair):
    janis, simone = pair
    simone.pick("plan")
    simone.type("book punk cost=15 hype=0 stars=1 slot=2")
    simone.pick("keep")
    janis.type(BOOKING)
    assert mentions(simone.question.detail[-1], "Simone", 23, 30)
    simone.pick("book_plan")
    assert len(simone.game.lines) == 1
    simone.pick("forget", "plan", "drop", "yes")
    assert simone.game.plan_of("Simone") is None


def test_a_move_out_of_turn_can_be_made_a_plan(home):
    person = Person.alone(home, saved(home, "fest"))
    person.type(f"Simone: {BOOKING}")
    person.pick("as_plan")
    assert (person.page.headline.seat, verdict(person)[0]) == (1, "✓")


def test_the_sums_need_nothing_entered(home):
    lines = [
        "Simone: set money 17; set projects art,art,food; set sponsors 4",
        "Simone: set amenities 1; set attendance 4; set ticket 3",
        "set knobs.punk 3; set faders.artist 1; set faders.project 3",
    ]
    person = Person.alone(home, saved(home, "fest", lines))
    person.pick("plan", "player", "Simone")
    dearest_artists, surcharges, incomes, lowest_track = glance(person)
    assert dearest_artists == [[19], [6], [19], [19], [19]]  # with the fader's 2
    assert surcharges == [[6], [3], [0]]
    assert incomes == [[9], [9, 4], [4, 3], [4, 2]]  # Collect Money, then each refresh and the moves until it
    assert lowest_track == [[2], [5, 7]]
    sums = planning.glance(person.game.table, 1)
    assert mentions(
        " ".join(item for each in sums for item in each.items), "Punk", "Art", "Food", "Amenities", "ticket"
    )


def test_with_an_empty_box_the_sums_say_what_is_not_known_and_a_plan_asks_for_its_own_values(home):
    file = saved(home, "fest", empty_box=True, players=("Ann", "Bo"))
    file.answer({("setup", seat, row): 1 for seat in "12" for row in ("money", "stage", "projects")})
    person = Person.alone(home, file)
    person.pick("plan")
    assert glance(person)[2][0] == [], "what Collect Money pays is unknown, and not 0"
    person.type("Bo: stage 2", "3", "-", "2")
    assert not re.search(r"\d VP", plan_shown(person))
    person.pick("values")
    person.type("-3")
    assert mentions(plan_shown(person), "−3", "stages", "−3") and "values" not in person.ids
    assert person.game.lines == ()


@pytest.mark.parametrize("moves", [12, 20])
def test_a_band_can_plan_a_die_in_any_phase(home, moves):
    person = Person.alone(home, saved(home, "hair", HAIR[:moves]))
    person.do("plan")
    for name in person.game.setup.players:
        person.type(f"{name}: party 3")
        assert verdict(person)[0] == "✓"
    assert len(person.game.lines) == moves


def test_a_mend_neither_brings_back_a_booked_plan_nor_ends_a_kept_one(fest):
    game = fest("build wc 5").game.keeping("Simone", "Simone: build wc cost=3").enter(["build wc 3"])
    assert game.edit(2, "Simone: build wc 4").plan_of("Simone") is None
    assert game.edit(1, None).plan_of("Simone") is None
    again = game.keeping("Simone", "Simone: build wc cost=3")
    assert again.edit(1, "Janis: gain money:1", insert=True).plan_of("Simone") == "Simone: build wc cost=3"


def test_a_player_can_look_at_anothers_move_but_not_keep_it(pair):
    _, simone = pair
    simone.pick("plan")
    simone.type("Janis: stage 3")
    assert verdict(simone)[0] == "✓"
    assert "keep" not in simone.ids


def test_changing_a_plan_keeps_its_later_moves(pair):
    _, simone = pair
    simone.pick("plan")
    simone.type("project art 1 gives=build; build wc free")
    simone.pick("change", "enter")
    assert mentions(plan_shown(simone), "Simone", "WC")


def test_a_kept_plan_that_a_hand_has_emptied_is_dropped(home):
    file = saved(home, "fest")
    file.change(lambda game: game.keeping("Janis", "# collect"))
    assert GameFile(file.path, home).game.plans == ()


@pytest.mark.parametrize(
    ("booked", "is_kept"),
    [("book punk cost=3 hype=0 stars=1 slot=1", False), (f"! {BOOKING}", False), ("collect", True)],
)
def test_a_plan_is_spent_once_it_is_booked_in_any_form_and_outlasts_another_kind_of_turn(fest, booked, is_kept):
    game = fest("build wc 5").game.keeping("Simone", f"Simone: {BOOKING}").enter([booked])
    assert (game.plan_of("Simone") is not None) == is_kept
    assert game.undo().plan_of("Simone") is not None
