"""A phone is kept from the laptop's files, and a file's trouble stalls nobody."""

import pytest
from filelock import FileLock, Timeout

from companion.conversation.page import Picked
from companion.store import files
from companion.store.boxes import change_box
from tests.conversation.phones import at_scorepad, gathered, joining, on_disk
from tests.conversation.saved_games import HAIR

PHONES_PLACES = {
    "clock",
    "details",
    "home",
    "setup",
    "seat",
    "sums",
    "rules",
    "learn",
    "lesson",
    "table",
    "log",
    "mend",
    "match",
    "box",
    "piece",
    "signing",
    "plan",
    "history",
    "stats",
    "share",
    "result",
    "settle",
    "pack_away",
    "put_back",
    "table_setup",
}
LAPTOPS_OWN = ("save_elsewhere", "phones", "people", "backup")


def test_nothing_that_a_phone_is_offered_leads_to_the_laptops_files(home):
    """Every place that can be reached is visited once, and everything there is picked by a phone of its own."""
    (laptop,) = gathered(home, [], "hair", HAIR[:5])
    laptop.type("! Axl: set awesome 30; set fans 250; set album yes; ! next")
    session, shared = laptop.device.session, laptop.device.game
    session.make_server = lambda: pytest.fail("A phone opened the way in.")
    ways, reached = [[]], {"table"}
    while ways:
        way = ways.pop()
        for offer in offers_after(laptop, way):
            phone = walk(laptop, [*way, offer])
            assert str(home.root) not in repr(phone.page._replace(blocks=()))
            if phone.place not in reached:
                reached.add(phone.place)
                ways.append([*way, offer])
            phone.device.close()
            laptop.device.open_game(shared)
    session.close()
    assert reached == PHONES_PLACES
    kinds = {path.suffix or path.name for path in home.root.rglob("*") if path.is_file()}
    assert kinds <= {".toml", ".lock", ".cache", "clock"}


def walk(laptop, way):
    phone = joining(laptop, "Axl")
    for offer in way:
        phone.reply(Picked(offer))
    return phone


def offers_after(laptop, way):
    phone = walk(laptop, way)
    ids = [each.id for each in (*phone.question.choices, *phone.page.commands)]
    is_home = phone.place == "home"
    phone.device.close()
    assert not set(ids) & set(LAPTOPS_OWN)
    if "rules" in way[-1:]:
        return ["back"]
    starts = [each for each in ids if each.startswith(("new", "demo"))]
    return [each for each in ids if each not in starts] + (starts[:1] if is_home else [])


@pytest.mark.parametrize("at_home", [False, True])
def test_what_is_not_offered_cannot_be_picked(home, at_home):
    laptop, ann = at_scorepad(home, ["Ann"], ["Ann: score tracks 3", "finish"])
    laptop.device.session.make_server = lambda: pytest.fail("A phone opened the way in.")
    if at_home:
        ann.pick("home")
    before = ann.place, ann.question.prompt
    for each in (*LAPTOPS_OWN, "box"):
        ann.reply(Picked(each))
        assert (ann.place, ann.question.prompt) == before


def test_a_failed_save_offers_only_another_try_and_names_no_folder(home, monkeypatch):
    def full(path, raw, **how):
        raise OSError(28, "No space left on device")

    _, janis = gathered(home, ["Janis"], "fest", depth="faders")
    with monkeypatch.context() as patch:
        patch.setattr(files, "replace", full)
        janis.pick("artist")
    assert (janis.question.step, janis.ids) == ("save again", ["yes"])
    assert janis.said.startswith(janis.file.path.name)
    janis.pick("yes")
    assert on_disk(janis).lines == ("Janis: fader artist",)


def test_a_broken_file_is_named_in_full_on_the_laptop_alone(home):
    laptop, janis = gathered(home, ["Janis"], "fest", depth="faders")
    path = laptop.file.path
    path.write_bytes(path.read_bytes()[:200])
    for person in (laptop, janis):
        person.device.poll()
    assert laptop.said.startswith(str(path))
    assert janis.said.startswith(path.name)


@pytest.fixture
def waits(monkeypatch):
    """Once called, every lock is held by another program. It gives the timeouts that are asked for."""
    asked = []

    def held(lock, timeout, **how):
        asked.append(timeout)
        raise Timeout(lock.lock_file)

    def hold():
        monkeypatch.setattr(FileLock, "acquire", held)
        return asked

    return hold


@pytest.mark.parametrize("who", [0, 1])
def test_a_locked_file_is_waited_for_a_moment_and_troubles_one_device(home, waits, who):
    people = gathered(home, ["Janis", "Simone"], "fest", depth="faders")
    asked = waits()
    people[who].pick("artist")
    assert 0 < max(asked) <= 0.2
    assert [person.question.step == "save again" for person in people] == [at == who for at in range(3)]


def test_without_phones_a_lock_is_waited_for(home, waits):
    (laptop,) = gathered(home, [], "fest", depth="faders")
    asked = waits()
    laptop.pick("artist")
    assert min(asked) >= 5


def test_a_phone_that_joins_and_borrows_from_the_users_box_is_as_brief(home, waits):
    (laptop,) = at_scorepad(home, [], ["Ann: score projects food art"])
    change_box(home, "fest", lambda box: box.with_rows({("project_sets",): (1, 3, 6, 10, 15)}))
    asked = waits()
    joining(laptop, "Bob")
    assert 0 < max(asked) <= 0.2
