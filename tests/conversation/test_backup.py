"""Backups and friends' boxes, worked as someone who knows no command."""

import pytest

from companion.conversation.phone import WHOLE_TABLE, Phone
from companion.conversation.session import Session
from companion.core.blocks import plain, spans
from companion.store.backup import default_file_name, write_backup
from companion.store.boxes import users_box
from companion.store.home import Home
from tests.app.driver import using
from tests.conversation.box_rows import items, rows
from tests.conversation.person import Person
from tests.conversation.saved_games import pad, saved

FRIENDS = 'game = "fest"\nmaster = 6\nknob = [1, 2]\nsetup.1.money = 21'


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    folder = tmp_path / "Documents"
    folder.mkdir()
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: folder)
    return folder


@pytest.fixture
def mine(cli):
    cli("box", "set", "fest", "master", 5)
    cli("box", "set", "fest", "setup.1.money", 20)


def at_backup(home):
    person = Person.alone(home)
    person.pick("backup")
    return person


def report(person):
    return [plain(item.label) for item in items(person)]


def holdings(person):
    return plain(person.page.blocks[1].words).partition(": ")[2]


def test_a_backup_is_made_found_looked_at_restored_and_undone(home, mine, documents, tmp_path, wording):
    pad(home)
    person = at_backup(home)
    before = holdings(person)
    person.pick("back_up", "Documents")
    assert str(documents / default_file_name()) in report(person)[0]
    wording(before, *report(person))

    other = Home(tmp_path / "other")
    person = at_backup(other)
    person.pick("restore", default_file_name())
    wording(*report(person))
    person.back()
    assert not other.root.exists()
    wording(person.said)
    person.pick("restore", default_file_name(), "yes")
    assert len(other.saved()) == 1

    person = at_backup(other)
    assert holdings(person) == before
    assert default_file_name() in person.question.choices[-2].hint
    person.pick("undo", "yes")
    assert other.saved() == []
    wording(*report(person))
    assert person.ids == ["back_up", "restore", "share", "add", "back"]


def test_the_app_never_overwrites_a_backup(home, documents, tmp_path):
    person = at_backup(home)
    person.pick("back_up", "Documents", "back_up")
    person.type("~/Documents")
    person.pick("back_up")
    person.type(str(documents / default_file_name()))
    assert (person.question.step, default_file_name() in person.said) == ("path", True)
    person.type("~/Documents/mine")
    assert {path.name for path in documents.iterdir()} == {
        default_file_name(),
        f"{default_file_name()[:-4]}-2.zip",
        "mine.zip",
    }


@pytest.mark.parametrize("typed", ["'{}/my stick/a.zip' ", '"{}/my stick/a.zip"', "~/my stick/a.zip"])
def test_a_backup_is_dragged_in(home, tmp_path, typed):
    other = Home(tmp_path / "other")
    pad(other)
    (tmp_path / "my stick").mkdir()
    write_backup(other, tmp_path / "my stick" / "a.zip")
    person = at_backup(home)
    person.pick("restore")
    person.type("~/b.zip")
    assert str(tmp_path / "b.zip") in person.said
    person.type(typed.format(tmp_path))
    person.pick("yes")
    assert len(home.saved()) == 1


def test_a_damaged_backup_is_refused_in_words(home, documents, wording):
    (documents / "a.zip").write_bytes(b"PK\x03\x04")
    person = at_backup(home)
    person.pick("restore")
    assert person.ids == []
    person.type("~/Documents/a.zip")
    wording(person.said)


def test_a_friends_values_are_listed_taken_and_taken_back(home, mine, documents):
    (documents / "friend.toml").write_text(FRIENDS)
    person = at_backup(home)
    person.pick("add", "friend.toml")
    assert [tuple(spans(side)[1].text for side in item.details) for item in items(person)] == [
        ("5", "6"),
        ("money: 20", "money: 21"),
    ]
    person.point(1)
    person.pick("take")
    assert users_box(home, "fest").data == {"master": 5, "knob": [1, 2], "setup": {"1": {"money": 21}}}
    person.pick("undo", "take_all", "yes")
    assert (items(person), users_box(home, "fest").get("master")) == ([], 6)
    person.pick("back", "undo", "yes", "undo", "yes")
    assert users_box(home, "fest").data == {"master": 5, "setup": {"1": {"money": 20}}}


def test_your_box_shares_adds_and_undoes(home, mine, documents):
    (documents / "friend.toml").write_text(FRIENDS)
    (documents / "hair.toml").write_text('game = "hair"\nshows.roxy.level = 1')
    person = Person.alone(home)
    person.pick("box", "fest", "2", "friend")
    assert person.ids == ["friend.toml"]
    person.pick("friend.toml", "back")
    assert rows(person)["A volume knob"][0] == "✓"
    person.pick("undo_merge")
    assert rows(person)["A volume knob"][0] == "?"
    person.pick("share", "Documents")
    assert (documents / "fest-season-box.toml").read_bytes() == home.box("fest").read_bytes()


def test_a_box_that_the_app_shares_names_no_player(cli, home, mine, documents):
    pad(home)
    cli("box", "set", "hair", "albums.Bob", 2, 1, 2)
    person = at_backup(home)
    person.pick("share", "hair", "Documents")
    assert "Bob" in person.said
    assert "Bob" not in (documents / "hair-band-box.toml").read_text()


def test_an_empty_box_is_not_shared(home, wording):
    person = at_backup(home)
    person.pick("share")
    assert not person.question.is_in_form
    wording(person.said)


def test_no_guest_is_offered_the_backups(home):
    laptop = Person(Session(home))
    phone = Phone(laptop.device.session, WHOLE_TABLE)
    phone.go_home()
    ids = [choice.id for choice in phone.page().question.choices]
    assert ("result" in ids, "backup" in ids, "backup" in laptop.ids) == (True, False, True)


async def test_the_screens_work_by_keys_and_clicks_and_show_markup_as_text(home, mine, documents):
    (documents / "[b]x.toml").write_text(FRIENDS)
    async with using(home) as user:
        await user.press("b", "b", "right", "enter")
        assert "Saved 0 games and your Fest Season box" in await user.reads()
        await user.press("escape", "b")
        await user.click("their typing fills")
        await user.press("right", "enter")
        assert "Yours 5 Your friend's 6" in await user.reads()
        await user.press("1", "escape", "u", "y")
        assert "Undo: adding [b]x.toml" in await user.reads()
    assert users_box(home, "fest").get("master") == 5


def test_a_games_file_is_found_under_a_messengers_name_and_opened(home, documents, tmp_path):
    (documents / "night.toml (1).txt").write_bytes(saved(Home(tmp_path / "phone"), "hair").path.read_bytes())
    (documents / "friend.toml").write_text(FRIENDS)
    person = at_backup(home)
    person.pick("restore")
    assert person.ids == ["night.toml (1).txt"]
    person.pick("night.toml (1).txt", "yes")
    person.accept()
    assert (person.place, person.file.path) == ("table", home.games / "night.toml")
