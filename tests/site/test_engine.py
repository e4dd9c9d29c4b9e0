"""The Python that runs in the browser, driven with no browser."""

import json
import random
import shutil
from pathlib import Path

import pytest

from companion.core import progress
from companion.site import engine
from tests.conversation.saved_games import pad, saved, stored


@pytest.fixture(autouse=True)
def with_sources_untouched(monkeypatch):
    monkeypatch.setattr(engine, "_date_installation", lambda version: None)


class App:
    def __init__(self, home):
        self.reports = []
        self.engine = engine.Engine(str(home.root), "1", lambda report: self.reports.append(json.loads(report)))

    @property
    def html(self):
        return json.loads(self.engine.view())["html"]

    @property
    def question(self):
        return json.loads(self.engine.view())["question"]

    def send(self, **reply):
        return self.engine.answer(self.question, json.dumps(reply))

    def pick(self, *ids):
        for id in ids:
            self.send(pick=id)
        return self


def test_a_start_comes_back_to_the_game_that_was_open_unless_it_was_left(home):
    saved(home, "hair", depth="check")
    assert "at-home" in App(home).html
    App(home).pick("resume 1", "rules")
    again = App(home)
    assert "at-check" in again.html
    again.pick("home")
    assert "at-home" in App(home).html


def test_a_start_after_a_demo_opens_the_home_page(home):
    pad(home)
    assert "at-table" in App(home).pick("resume 1", "home", "demo hair").html
    assert "at-home" in App(home).html


def test_a_start_says_why_the_open_game_cannot_be_read_and_says_it_once(home):
    file = pad(home)
    App(home).pick("resume 1")
    file.path.write_text("[")
    html = App(home).html
    assert "at-home" in html
    assert file.path.name in html
    assert file.path.name not in App(home).html


def test_a_receipt_has_no_tick_while_its_move_is_not_stored(home):
    file = saved(home, "fest")
    app = App(home).pick("resume 1", "collect")
    booked = app.html
    app.engine.set_storage_problem("No <room>.")
    assert 'class="good">✓' in booked
    assert 'class="good">✓' not in app.html
    assert "No &lt;room&gt;." in app.html
    app.engine.set_storage_problem("")
    assert app.html == booked
    assert len(stored(file, home)) == 1


def test_text_that_no_file_can_hold_is_refused(home):
    app = App(home).pick("new fest scorepad")
    before = app.html
    assert "NUL" in app.send(text="A\0")
    assert app.send(text="A\ud83c")
    assert app.html == before


def test_each_start_draws_other_random_numbers(home):
    def first_number():
        random.seed(0)  # as in a snapshot
        App(home)
        return random.random()

    assert first_number() != first_number()


def test_slow_work_reports_its_progress(home, monkeypatch):
    pad(home)
    app = App(home)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    app.pick("history")
    assert (app.reports[0]["done"], app.reports[0]["total"], app.reports[-1]) == (0, 1, None)


@pytest.mark.parametrize("name", ["game.toml", " Café 'night' (1).txt ", "..", "a/b", ""])
def test_a_file_comes_in_under_any_name_and_leaves_no_copy(home, tmp_path, name):
    source, written = pad(home).path.rename(tmp_path / "game"), []
    app = App(home).pick("backup", "restore")
    app.engine.answer_with_file(app.question, name, lambda path: written.append(Path(shutil.copyfile(source, path))))
    app.pick("yes")
    assert len(home.saved()) == 1
    assert not written[0].parent.exists()


def test_the_page_tells_its_scripts_when_a_game_is_being_played(home):
    saved(home, "hair", depth="check")
    app = App(home)
    assert "data-in-game" not in app.html
    assert "data-in-game" in app.pick("resume 1").html
    assert "data-in-game" in app.pick("rules").html
    assert "data-in-game" not in app.pick("home").html
    assert "at-setup" in app.pick("new fest scorepad").html
