"""A game whose file is changed by another program, or cannot be written."""

import errno
import os

import pytest

from companion.conversation.page import Picked, Typed
from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.phones import columns
from tests.conversation.reading import is_error, shows_last_move, was_too_late
from tests.conversation.saved_games import TURNS, saved, stored


def test_a_move_from_another_terminal_appears(home, cli):
    file = saved(home, "fest")
    person = Person.alone(home, file)
    cli("move", file.path, "collect")
    person.device.poll()
    assert shows_last_move(person)
    cli("move", file.path, "stage 1")
    person.type("Tarja: stage 2")
    assert stored(file, home) == ("Janis: collect", "Simone: stage 1", "Tarja: stage 2")


@pytest.mark.parametrize(
    ("number", "choice", "keys"),
    [(2, "delete", ""), (2, "rewind", ""), (None, "amend", "13"), (3, "insert", "4")],
)
def test_a_confirmed_mend_does_not_hit_another_move(home, cli, number, choice, keys):
    file = saved(home, "fest", TURNS)
    person = Person.alone(home, file)
    if number:
        person.do("log")
        person.point(number - 1)
        person.pick(choice)
    else:
        person.do(choice)
    person.press(*keys)
    assert person.question.is_in_form
    cli("edit", file.path, "1", "Janis: gain money:1", "--insert")
    theirs = stored(file, home)
    person.press("y")
    assert was_too_late(person)
    assert stored(file, home) == theirs
    assert len(theirs) == 4


@pytest.mark.parametrize(
    ("game", "depth", "lines", "theirs", "ours"),
    [
        ("fest", "faders", [], "fader artist", Picked("construction")),
        ("fest", "full", [], "collect", Typed("stage 1")),
        ("fest", "full", TURNS, "collect", Picked("undo")),
        ("hair", "check", [], "Axl: set awesome 5", Picked("end_round")),
        ("fest", "scorepad", columns(Janis=5, Simone=0, Tarja=0), "Simone: score tracks 9", Picked("scores")),
    ],
)
def test_what_rests_on_the_game_in_view_is_turned_down(home, cli, game, depth, lines, theirs, ours):
    file = saved(home, game, lines, depth)
    person = Person.alone(home, file)
    seen = person.question.id
    cli("move", file.path, theirs)
    person.device.answer(seen, ours)
    assert was_too_late(person)
    assert len(stored(file, home)) == len(lines) + 1


def test_a_cell_is_booked_whatever_others_have_done(home, cli):
    file = saved(home, "fest", depth="scorepad")
    person = Person.alone(home, file)
    seen = person.question.id
    cli("move", file.path, "Simone: score tracks 9")
    person.device.answer(seen, Typed("3"))
    assert person.game.lines == ("Simone: score tracks 9", "worth metal 3")


def test_a_file_that_now_holds_the_other_game_is_left_alone(home):
    file, other = saved(home, "fest"), saved(home, "hair")
    person = Person.alone(home, file)
    file.path.write_bytes(other.path.read_bytes())
    person.device.poll()
    assert is_error(person) and file.path.name in person.said
    person.type("collect")
    assert file.path.read_bytes() == other.path.read_bytes()


def test_a_key_that_is_not_read_is_named_as_the_game_opens(home):
    file = saved(home, "fest", depth="scorepad")
    file.path.write_text(file.path.read_text().replace("[rules]\n", "[rules]\ncolour = 1\n"))
    assert "colour" in Person.alone(home, GameFile(file.path, home)).said


@pytest.fixture
def after_a_full_disk(home, monkeypatch):
    """A person whose move has just failed to be saved. The disk has room again."""

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = saved(home, "fest")
    person, before = Person.alone(home, file), file.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        person.type("collect")
    assert "No space left" in person.said
    assert file.path.read_bytes() == before
    return person


def test_after_a_full_disk_the_move_is_tried_again(home, after_a_full_disk):
    path = after_a_full_disk.file.path
    after_a_full_disk.press("y")
    assert GameFile(path, home).game.lines == ("Janis: collect",)


def test_after_a_full_disk_the_game_is_saved_elsewhere(home, tmp_path, after_a_full_disk):
    after_a_full_disk.press("n")
    after_a_full_disk.type(str(tmp_path / "spare.toml"))
    assert GameFile(tmp_path / "spare.toml", home).game.lines == ("Janis: collect",)


@pytest.mark.parametrize("typed", ["~Desktop", "x" * 300], ids=["no such user", "too long"])
def test_a_place_that_cannot_be_is_refused_in_save_elsewhere(home, typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = saved(home, "fest")
    person, path = Person.alone(home, file), file.path
    person.do("save_elsewhere")
    person.type(typed)
    assert (person.question.step, file.path) == ("folder", path)
