"""The turn clock: what it notes, what it leaves out, and what its times outlast."""

import pytest

from companion.conversation.phone import WATCH
from companion.conversation.play import timing
from companion.core.clock import BREAK_SECONDS, Clock, pace_of
from companion.core.setup import Setup
from companion.core.setup_changes import rename
from companion.fest.chances import mean, table_chances
from companion.fest.state import fader_state
from companion.store import ancestry, versions
from companion.store.games import GameFile
from tests.conversation.person import Person
from tests.conversation.phones import TRIO, Standalone, gathered, on_disk
from tests.conversation.saved_games import saved
from tests.support import sample_moves


def started(file):
    file.change(lambda game: game.with_clock(Clock(timing.now())))
    return file


@pytest.fixture
def table(home, wait):
    return Person.alone(home, started(saved(home, "fest", depth="faders", players=TRIO)))


@pytest.fixture
def turns(table, wait):
    def play(*seconds):
        for each in seconds:
            wait(each)
            table.pick("artist")
        return on_disk(table).times

    return play


def reading(person):
    face = person.page.headline.clock
    return face and timing.say_clock(face)


def at_clock(person, choice):
    person.do("clock")
    person.pick(choice)


def pace(game):
    return pace_of(game.setup.players, game.lines, game.times)


def test_the_tap_that_ends_a_turn_notes_its_time(table, turns, wait):
    assert turns(60, 30, 45, 100) == (60, 30, 45, 100)
    assert pace(table.game) == [("Ann", 2, 160), ("Bob", 1, 30), ("Cy", 1, 45)]
    wait(65)
    assert reading(table).startswith("Turn time 1:05")


def test_the_end_is_the_forecast_times_the_mean_turn_once_three_are_timed(table, turns):
    turns(60, 30)
    assert not table.page.headline.clock.ending
    turns(90)
    left = mean(table_chances(fader_state(table.game.table)))
    assert table.page.headline.clock.ends == timing.now() + round(left * 60)


@pytest.mark.parametrize("gap", [BREAK_SECONDS + 1, 86_400 * 7, -3600])
def test_a_break_a_week_or_a_clock_that_was_set_back_does_not_count(table, turns, wait, gap):
    turns(60)
    wait(gap)
    assert reading(table) == "On a break"
    assert turns(0, 20) == (60, 0, 20)


def test_a_pause_outlasts_the_app_and_ends_by_hand_or_with_a_move(home, table, turns, wait):
    wait(20)
    at_clock(table, "pause")
    wait(7200)
    phone = Standalone(home, table.file)
    assert reading(phone) == "Paused at 0:20"
    at_clock(phone, "go_on")
    table.device.poll()
    assert turns(15) == (35,)
    wait(8)
    at_clock(table, "pause")
    assert turns(300, 40) == (35, 8, 40)


def test_a_clock_that_is_off_notes_nothing_and_stays_off_in_the_next_game(table, turns):
    def next_clock():
        return table.device.session.games.start("fest", Setup(TRIO, "faders")).game.clock

    at_clock(table, "off")
    assert (turns(60, 60), reading(table), next_clock().is_off) == ((), None, True)
    at_clock(table, "on")
    assert (turns(60, 50), next_clock()) == ((0, 0, 0, 50), Clock(timing.now()))


def test_quick_taps_scripts_and_missed_taps_are_no_pace(cli, table, turns, wait):
    turns(60, 1)
    wait(30)
    assert cli("move", table.file.path, "fader project").status == 0
    table.device.poll()
    assert turns(30, 40) == (60, 0, 0, 0, 40)
    wait(200)
    table.do("under_way")
    table.point(3)
    table.type("2")
    table.pick("match")
    assert turns(30)[5:] == (0, 0)


def test_a_slip_that_is_undone_leaves_the_turn_running(table, turns, wait):
    turns(60, 30)
    wait(10)
    table.do("undo")
    assert (reading(table), on_disk(table).times) == ("Turn time 0:40", (60,))
    table.do("redo")
    assert (reading(table), on_disk(table).times) == ("Turn time 0:10", (60, 30))
    table.do("undo")
    assert turns(5) == (60, 45)


@pytest.mark.parametrize(
    ("change", "times"),
    [
        (lambda game: game.edit(2, "Bob: fader project"), (60, 30, 45)),
        (lambda game: game.edit(2, None), (60, 45)),
        (lambda game: game.edit(1, "set master 1", insert=True), (0, 60, 30, 45)),
        (lambda game: game.rewind(0), ()),
        (lambda game: rename(game, "Bob", 'B: "!" b', "player"), (60, 30, 45)),
    ],
)
def test_times_follow_their_moves_through_a_change_its_undo_and_its_redo(home, table, turns, change, times):
    turns(60, 30, 45)
    steps = (change, lambda game: game.undo(), lambda game: game.redo())
    games = [GameFile(table.file.path, home).change(step) for step in steps]
    assert [game.times for game in games] == [times, (60, 30, 45), times]
    assert [each.seconds for each in pace(games[-1])] == list(filter(None, times))


def test_times_and_the_clock_are_no_part_of_a_version_or_a_digest(table, turns, tmp_path):
    turns(60, 30)
    copy, before = tmp_path / "copy.toml", table.file.record
    copy.write_text(table.file.path.read_text().replace('"60 30"', '"61 0"'))
    at_clock(table, "pause")
    assert versions.compare_files(copy, table.file.path) == "same"
    other = GameFile(copy, table.file.home)
    assert other.game.times == (61, 0) and ancestry.is_unedited(other.record)
    assert (other.record.fingerprint, table.file.record.versions) == (before.fingerprint, before.versions)


@pytest.mark.parametrize(
    ("old", "new", "times"),
    [
        ('"Bob: fader artist",', '"Bob: fader project",', (60, 30)),
        ('"Bob: fader artist",', '"Bob: fader artist", "fader artist",', (60, 30, 0)),
        ('"Ann: fader artist",', '"set master 1", "Ann: fader artist",', ()),
        ('"60 30"', '"60 soon"', ()),
        ('"60 30"', '"-60 30"', (0, 30)),
        ("since = ", "since = 99999", (60, 30)),
    ],
)
def test_a_file_that_was_edited_by_hand_keeps_the_times_that_still_fit(home, table, turns, old, new, times):
    turns(60, 30)
    table.file.path.write_text(table.file.path.read_text().replace(old, new))
    again = Person.alone(home, GameFile(table.file.path, home))
    assert (again.game.times, again.file.warnings) == (times, [])
    assert reading(again) in ("Turn time 0:00", None)


def test_others_can_nudge_once_a_turn(home, wait):
    laptop, ann, bob, watcher = gathered(home, ["Ann", "Bob", WATCH], "fest", depth="faders", players=TRIO)
    ann.pick("artist")
    calm = bob.cue, watcher.page.headline.text
    for person in (bob, ann, laptop):
        person.do("clock")
    assert ["nudge" in person.ids for person in (bob, ann, laptop)] == [False, True, True]
    ann.pick("nudge")
    assert "nudge" not in laptop.ids and "reminder" in bob.cue and "reminder" in watcher.page.headline.text
    assert "nudge" not in " ".join(calm)
    bob.back()
    bob.pick("artist")
    assert "Remind Cy" in laptop.labels
    bob.do("undo")
    assert on_disk(bob).lines == ("Ann: fader artist",)


@pytest.fixture
def played(home, wait):
    """Types a whole sample game, a move every 20 seconds."""

    def play(game, moves):
        person, endings = Person.alone(home, started(saved(home, game))), set()
        for line in moves:
            wait(20)
            person.device.game.commit(
                lambda each, line=line: each.enter([line]), by=person.device.places[0].author, seen=None
            )
            endings.add(getattr(person.page.headline.clock, "ending", ""))
        return person, endings - {""}

    return play


@pytest.mark.parametrize(("game", "ending"), [("fest", "expected game end"), ("hair", "expected round end")])
def test_a_whole_game_has_each_players_pace_in_the_recap_and_the_statistics(cli, home, played, game, ending):
    moves = [*sample_moves(game), "finish"] if game == "fest" else sample_moves(game)
    person, endings = played(game, moves)
    saved(home, game, moves)
    assert endings == {ending}
    recap = cli("recap", person.file.path, "--json").data["pace"]
    assert [each["name"] for each in recap] == list(person.game.setup.players)
    assert sum(each["seconds"] for each in recap) == sum(person.game.times)
    assert all(20 <= each["seconds"] / each["turns"] <= 100 for each in recap)
    for _ in ("parsed", "cached"):
        stats = cli("stats", "--json").data[game]
        assert stats["plays"] == 2
        assert sorted(stats["pace"], key=str) == sorted(({"name": "", "plays": 1} | each for each in recap), key=str)
    assert all("Average turn" in cli(*command).out for command in (["stats"], ["recap", person.file.path, "--html"]))


def test_pasted_turns_are_no_pace(home, wait):
    person = Person.alone(home, started(saved(home, "fest", sample_moves("fest")[:12])))
    wait(60)
    person.paste("\n".join(sample_moves("fest")[12:20]))
    person.pick("yes")
    assert len(person.game.lines) >= 20
    assert (person.game.times, reading(person)) == ((), "Turn time 0:00")


def test_times_outlast_a_merge_of_people_and_a_backup(cli, table, turns, tmp_path, monkeypatch):
    turns(60, 30, 45)
    assert cli("people", "merge", "Bob", "Rob").status == cli("backup", tmp_path / "games.zip").status == 0
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "other"))
    assert cli("restore", tmp_path / "games.zip").status == 0
    (restored,) = (tmp_path / "other" / "games").glob("*.toml")
    assert cli("recap", restored, "--json").data["pace"][1] == {"name": "Rob", "turns": 1, "seconds": 30}
