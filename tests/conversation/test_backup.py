"""Backups and friends' boxes, worked as someone who knows no command."""

import pytest

from companion.conversation.phone import WHOLE_TABLE, Phone
from companion.conversation.session import Session
from companion.store.backup import usual_name, write_backup
from companion.store.boxes import users_box
from companion.store.home import Home
from tests.app.driver import using
from tests.conversation.person import Person
from tests.conversation.saved_games import pad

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
    person.pick("Backup")
    return person


def report(person):
    return [item.text for item in person.page.board.report.items]


def test_a_backup_is_made_found_looked_at_restored_and_undone(home, mine, documents, tmp_path):
    pad(home)
    person = at_backup(home)
    assert person.page.board.holdings == "1 game and your Fest Season box"
    person.pick("Back up", "Documents")
    assert report(person)[0] == f"Saved 1 game and your Fest Season box in {documents / usual_name()}"

    other = Home(tmp_path / "other")
    person = at_backup(other)
    person.pick("Restore", usual_name())
    assert report(person) == ["1 new game.", "Your Fest Season box gains 2 entries."]
    person.back()
    assert (person.said, other.root.exists()) == ("Nothing was restored.", False)
    person.pick("Restore", usual_name(), "Restore")
    assert (len(other.saved()), person.page.board.holdings) == (1, "1 game and your Fest Season box")

    person = at_backup(other)
    assert person.question.choices[-2].hint == f"the restore of {usual_name()}"
    person.pick("Undo", "Take it back")
    assert (other.saved(), report(person)[0]) == ([], "1 game is taken out again.")
    assert person.labels == ["Back up", "Restore", "Share my box", "Add a friend's box", "Done"]


def test_the_app_never_overwrites_a_backup(home, documents, tmp_path):
    person = at_backup(home)
    person.pick("Back up", "Documents", "Back up")
    person.type("~/Documents")
    person.pick("Back up")
    person.type(str(documents / usual_name()))
    assert "exists already" in person.said
    person.type("~/Documents/mine")
    assert {path.name for path in documents.iterdir()} == {usual_name(), f"{usual_name()[:-4]}-2.zip", "mine.zip"}


@pytest.mark.parametrize("typed", ["'{}/my stick/a.zip' ", '"{}/my stick/a.zip"', "~/my stick/a.zip"])
def test_a_backup_is_dragged_in(home, tmp_path, typed):
    other = Home(tmp_path / "other")
    pad(other)
    (tmp_path / "my stick").mkdir()
    write_backup(other, tmp_path / "my stick" / "a.zip")
    person = at_backup(home)
    person.pick("Restore")
    person.type("~/b.zip")
    assert person.said == f"There is no file {tmp_path / 'b.zip'}."
    person.type(typed.format(tmp_path))
    assert report(person) == ["1 new game."]


def test_a_damaged_backup_is_refused_in_words(home, documents):
    (documents / "a.zip").write_bytes(b"PK\x03\x04")
    person = at_backup(home)
    person.pick("Restore")
    assert person.labels == []
    person.type("~/Documents/a.zip")
    assert "It is cut off or damaged" in person.said


def test_a_friends_values_are_listed_taken_and_taken_back(home, mine, documents):
    (documents / "friend.toml").write_text(FRIENDS)
    person = at_backup(home)
    person.pick("Add a friend's box", "friend.toml")
    assert [row[2:] for row in person.page.board.rows] == [("5", "6"), ("money: 20", "money: 21")]
    person.point(1)
    person.pick("Take theirs")
    assert users_box(home, "fest").data == {"master": 5, "knob": [1, 2], "setup": {"1": {"money": 21}}}
    person.pick("Undo", "Take all 2", "Replace them")
    assert (person.question.prompt, users_box(home, "fest").get("master")) == ("The boxes agree now", 6)
    person.pick("Done", "Undo", "Take it back", "Undo", "Take it back")
    assert users_box(home, "fest").data == {"master": 5, "setup": {"1": {"money": 20}}}


def test_your_box_shares_adds_and_undoes(home, mine, documents):
    (documents / "friend.toml").write_text(FRIENDS)
    (documents / "hair.toml").write_text('game = "hair"\nshows.roxy.level = 1')
    person = Person.alone(home)
    person.pick("Your box", "Fest Season", "2", "Add a friend's")
    assert person.labels == ["friend.toml"]
    person.pick("friend.toml", "Done")
    assert "1, 2" in [row.answer for row in person.page.board.rows]
    person.pick("Undo adding")
    assert "1, 2" not in [row.answer for row in person.page.board.rows]
    person.pick("Share", "Documents")
    assert (documents / "fest-season-box.toml").read_bytes() == home.box("fest").read_bytes()


def test_a_box_that_the_app_shares_names_no_player(cli, home, mine, documents):
    pad(home)
    cli("box", "set", "hair", "albums.Bob", 2, 1, 2)
    person = at_backup(home)
    person.pick("Share my box", "Hair Band", "Documents")
    assert "Left out for naming a player: The Album of Bob." in person.said
    assert "Bob" not in (documents / "hair-band-box.toml").read_text()


def test_an_empty_box_is_not_shared(home):
    person = at_backup(home)
    person.pick("Share my box")
    assert person.said.startswith("Your box is empty so far.")


def test_no_phone_is_offered_the_backups(home):
    laptop = Person(Session(home))
    phone = Phone(laptop.device.session, WHOLE_TABLE)
    phone.go_home()
    labels = [choice.label for choice in phone.page().question.choices]
    assert ("Sums" in labels, "Backup" in labels, "Backup" in laptop.labels) == (True, False, True)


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
        assert "Undo adding [b]x.toml" in await user.reads()
    assert users_box(home, "fest").get("master") == 5
