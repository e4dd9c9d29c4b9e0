"""A festival that the app has saved before its reveal has no winner for anyone else."""

import tomllib

import pytest

from companion.core.setup_changes import rename
from tests.conversation.person import Person
from tests.conversation.reading import latest_games
from tests.conversation.saved_games import FEST, saved


@pytest.fixture
def scored(a):
    """The last count is entered in the app, which is then closed."""
    person = Person.alone(a.home, saved(a.home, "fest", FEST[:-1]))
    person.file.change(lambda game: game.enter(FEST[-1:]))
    assert person.game.result.winners == ("Simone",)
    return person.file.path


def test_nothing_names_the_winner_until_finish(a, b, scored):
    a("details", scored, "--note", "Loud")
    a("people", "merge", "Janis", "Janice")
    b.restores(a.backup())
    assert "result" not in tomllib.loads(scored.read_text())
    for laptop in (a, b):
        assert [(each["being_scored"], each["winners"], each["scores"]) for each in laptop.listed] == [(True, [], None)]
        assert laptop.winners == []
        assert "being scored" in latest_games(Person.alone(laptop.home))[0]
    for command in (["recap"], ["recap", "--html"], ["export", "csv"], ["accept"]):
        assert "Simone" not in a(*command, scored, status=1).err.replace(str(scored), "")
    a("move", scored, "finish")
    b.restores(a.backup())
    assert a.winners == b.winners == ["Simone"]


def test_taking_back_the_reveal_in_the_app_hides_the_winner_again(a, scored):
    a("move", scored, "finish")
    Person.alone(a.home).device.session.games.resume(scored).file.step(lambda game: game.undo())
    assert a.winners == []


def test_a_game_from_the_command_line_counts_without_finish_even_after_a_rename_in_the_app(a):
    path = saved(a.home, "fest", FEST[:-1]).path
    a("move", path, FEST[-1])
    assert a.winners == ["Simone"]
    Person.alone(a.home).device.session.games.resume(path).file.change(lambda game: rename(game, "Simone", "Mona"))
    assert a.winners == ["Mona"]
