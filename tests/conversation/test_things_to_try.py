"""A demo's first page suggests three things, and each of them works on the device that shows it."""

import pytest

from companion.conversation.messages import Advice, has_advice
from companion.conversation.phone import WATCH
from companion.conversation.session import Session
from tests.conversation.person import Person
from tests.conversation.phones import joining, plan_shown
from tests.conversation.reading import shows_last_move

each_demo = pytest.mark.parametrize("game", ["fest", "hair"])
A_TURN = {"fest": "collect", "hair": "practice 3"}


@pytest.fixture
def laptop(home, game):
    person = Person(Session(home))
    person.do(f"demo {game}")
    yield person
    person.device.session.close()


def suggests(person):
    return has_advice(person.page.message, Advice.WHAT_IF)


@each_demo
def test_a_demo_opens_on_a_plain_turn_with_no_warning(laptop, game, snapshot):
    assert laptop.said == snapshot
    assert laptop.question.step == {"fest": "turn Tarja", "hair": "turn Axl"}[game]
    assert "⚠" not in laptop.reads


@each_demo
def test_they_go_with_the_first_move_and_undo_does_not_bring_them_back(laptop, game):
    phone = joining(laptop, laptop.page.players[1])
    assert suggests(phone)
    laptop.type(A_TURN[game])
    assert not any(map(suggests, (laptop, phone, joining(laptop, laptop.page.players[0]))))
    laptop.do("undo")
    assert not any(map(suggests, (laptop, phone)))


@each_demo
def test_they_make_room_for_a_form_and_outlast_a_look_elsewhere(laptop, game):
    laptop.pick({"fest": "build", "hair": "song"}[game])
    assert laptop.said == ""
    laptop.back()
    assert suggests(laptop)
    laptop.pick("plan")
    laptop.back()
    assert suggests(laptop)


@each_demo
def test_a_refusal_takes_their_place(laptop):
    laptop.type("frobnicate")
    assert "frobnicate" in laptop.said and not suggests(laptop)


@each_demo
def test_a_screen_that_only_watches_is_told_the_last_move(laptop):
    assert shows_last_move(joining(laptop, WATCH))


@each_demo
def test_a_rematch_has_none(laptop):
    played = laptop.device.game
    laptop.device.open_game(laptop.device.session.games.start_demo_like(played, played.game.setup, played.game.details))
    assert (laptop.game.lines, laptop.said) == ((), "")


@each_demo
def test_a_demo_that_was_played_on_and_saved_elsewhere_resumes_with_its_last_move(laptop, game, home, tmp_path):
    laptop.type(A_TURN[game])
    laptop.file.save_as(tmp_path / "kept.toml")
    later = Person.alone(home)
    later.device.open_game(later.device.session.games.resume(tmp_path / "kept.toml"))
    assert shows_last_move(later)


@each_demo
def test_phones_are_suggested_only_where_they_can_be_let_in(laptop):
    assert Advice.SCORE in laptop.page.message[2].parts
    laptop.device.session.make_server = lambda: None
    laptop.device.changed()
    assert Advice.PHONES in laptop.page.message[2].parts
    assert Advice.SCORE in joining(laptop, laptop.page.players[0]).page.message[2].parts


@pytest.mark.parametrize(
    ("game", "player", "plan"),
    [("fest", "Janis", "Cardigan Weather"), ("fest", "Simone", "Lil Thermos"), ("hair", "Lita", "practiced")],
)
def test_a_waiting_players_phone_is_led_to_their_own_plan(laptop, player, plan, snapshot):
    phone = joining(laptop, player)
    assert phone.said.splitlines()[1] == snapshot
    phone.pick("plan")
    shown = plan_shown(phone)
    assert shown.startswith("✓") and plan in shown


@pytest.mark.parametrize(
    ("game", "player", "picks"),
    [("fest", "Tarja", ["collect"]), ("hair", "Axl", ["practice", "3"]), ("hair", "Joan", ["print", "3"])],
)
def test_a_phone_with_no_plan_is_led_to_work_one_out(laptop, player, picks, snapshot):
    phone, before = joining(laptop, player), laptop.game.lines
    assert phone.said.splitlines()[1] == snapshot
    phone.pick("plan", *picks)
    if phone.question.is_in_form:
        phone.pick("enter")
    assert plan_shown(phone).startswith("✓")
    assert laptop.game.lines == before
