"""A key that TOML has put under the wrong table is taken or named, and no save loses it."""

import tomllib

import pytest
import tomli_w

from tests.support import EXAMPLES

HEAD = 'game = "fest"\ndepth = "scorepad"\nplayers = ["Ann", "Bob"]\n'
MOVES = 'moves = ["Ann: score venue 9", "Bob: score venue 4", "finish"]\n'
ZEROS = "objectives = 0\nvenue = 0\nprojects = 0\nstages = 0\ntracks = 0\nmoney = 0\n"
SHEET = f"""game = "fest"
[genres]
punk = 5
metal = 3
[[players]]
name = "Ann"
lineup = ["punk 2", "metal 2"]
{ZEROS}[[players]]
name = "Bob"
lineup = 6
{ZEROS}"""


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "file.toml").write_text(text, encoding="utf-8")
        return tmp_path / "file.toml"

    return write


def stored(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def append(path, text):
    path.write_text(f"{path.read_text(encoding='utf-8')}{text}\n", encoding="utf-8")


@pytest.mark.parametrize(
    "table",
    [
        '[rules]\nclash = "any"',
        "[box]",
        "[box.tracks.ticket]",
        "[result]",
        "[disputed]",
        '[[undo]]\nwhat = "x"',
        '[[passed]]\nquestion = "x"\nafter = 0',
        "[notes]\nbeer = 2",
    ],
)
@pytest.mark.parametrize("empty", ["", "moves = []\n"])
def test_moves_under_any_table_are_the_games_moves(cli, written, table, empty):
    game = written(f"{HEAD}{empty}{table}\n{MOVES}")
    shown = cli("show", game, "--json").data
    assert (shown["moves"], shown["result"]["winners"], shown["warnings"]) == (3, ["Ann"], [])
    cli("move", game, "Bob: score venue 5")
    assert len(stored(game)["moves"]) == 4


def test_a_whole_game_under_its_rules(cli, written):
    game = written(f'[rules]\nclash = "any"\n{HEAD}{MOVES}started = 2024-03-01\n')
    assert cli("show", game, "--json").data["rules"] == {"clash": "any"}
    assert cli("recap", game, "--json").data["date"] == "2024-03-01"


@pytest.mark.parametrize("heading", ["[rules]", "[disputed]", "[[passed]]"])
def test_a_newer_format_is_noticed_under_a_table(cli, written, heading):
    assert "format 99" in cli("show", written(f"{HEAD}{heading}\nformat = 99")).err


@pytest.mark.parametrize("table", ["", "[box]\n", "[box.rules]\n", "[result]\n", "[box.lineups.1]\n", "[notes]\n"])
def test_a_house_rule_outside_its_table_holds(cli, written, table):
    assert cli("show", written(f'{HEAD}{table}clash = "any"'), "--json").data["rules"] == {"clash": "any"}


@pytest.mark.parametrize(
    "text", ["master = 7", "[rules]\nmaster = 7", "[rules]\nbox.master = 7", "[box.setup.1]\nmaster = 7"]
)
def test_a_games_box_row_outside_its_table_holds(cli, written, text):
    assert cli("box", "show", "--file", written(HEAD + text), "--json").data["master"] == 7


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("[rules]\nbeer = 2", "'beer' stands under [rules]"),
        (f'{MOVES}[rules]\nmoves = ["Bob: score money 50"]', "'moves' stands under [rules]"),
        (f'{MOVES}[box.setup.1]\nmoves = ["Bob: score money 50"]', "'moves' stands under [box.setup.1]"),
        ('clash = "any"\n[rules]\nclash = "genre"', "'clash' is not read at the top"),
    ],
)
def test_a_key_that_cannot_be_taken_is_named_and_kept(cli, written, text, key):
    game = written(HEAD + text)
    for command in (
        ["show", game],
        ["log", game],
        ["move", game, "Ann: score tracks 1; finish"],
        ["fest", "score", game],
    ):
        assert key in cli(*command).out
    assert text.rpartition("= ")[2].strip("[]") in game.read_text(encoding="utf-8")


def test_a_note_at_the_end_of_a_saved_game_outlives_the_step_that_it_landed_in(cli, game):
    cli("undo", game)
    append(game, 'memo = "at Jo\'s"')
    assert "'memo' stands under [unread]" in cli("move", game, "collect").out
    assert stored(game)["unread"] == {"memo": "at Jo's"}


def won_by(name):
    standing = {"name": name, "place": 1, "total": 9, "categories": {"venue": 9}}
    return {"winners": [name], "decided_by": "points", "standings": [standing]}


def with_every_table():
    """Ann has won by the moves, and the file remembers that Bob once had."""

    def steps():
        return [{"what": "x", "moves": 3, "swaps": [{"path": ["box", "master"], "new": 5}]}]

    return tomllib.loads(HEAD + MOVES) | {
        "rules": {"clash": "genre"},
        "box": {"master": 5},
        "result": won_by("Ann"),
        "disputed": won_by("Bob"),
        "undo": steps(),
        "redo": steps(),
        "passed": [{"question": "claims", "after": 1}],
    }


def table_at(data, heading):
    for key in heading.split("."):
        data = data[key]
        if isinstance(data, list):
            data = data[0]
    return data


KEPT_IN = {
    "rules": "rules",
    "box": "box",
    "result": "result",
    "result.standings": "unread",
    "result.standings.categories": "unread",
    "disputed": "unread",
    "disputed.standings": "unread",
    "disputed.standings.categories": "unread",
    "undo": "unread",
    "undo.swaps": "unread",
    "redo": "unread",
    "redo.swaps": "unread",
    "passed": "unread",
}


@pytest.mark.parametrize("heading", KEPT_IN)
def test_unknown_keys_under_any_heading_are_named_and_outlive_a_save(cli, written, heading):
    notes = {"memo": "at Jo's", "beer": 2, "photo": {"by": "Jo"}}
    data = with_every_table()
    table_at(data, heading).update(notes)
    game = written(tomli_w.dumps(data))
    warnings = " ".join(cli("move", game, "Bob: score venue 5", "--json").data["warnings"])
    assert [key for key in notes if f"'{key}' stands under [{KEPT_IN[heading]}]" not in warnings] == []
    saved = stored(game)
    assert notes.items() <= saved[KEPT_IN[heading]].items()
    assert (saved["disputed"], saved["passed"]) == (won_by("Bob"), [{"question": "claims", "after": 1}])


def test_a_passed_question_outlives_a_save_however_its_keys_are_spelled(cli, written):
    game = written(f'{HEAD}{MOVES}[[passed]]\nQuestion = "claims"\nAFTER = 1')
    assert cli("move", game, "Bob: score venue 5", "--json").data["warnings"] == []
    assert stored(game)["passed"] == [{"question": "claims", "after": 1}]


def test_a_note_on_a_dispute_outlives_the_dispute(cli, written):
    data = with_every_table()
    data["disputed"]["memo"] = "Bob miscounted"
    game = written(tomli_w.dumps(data))
    assert cli("accept", game).status == 0
    assert ("disputed" in stored(game), stored(game)["unread"]) == (False, {"memo": "Bob miscounted"})


def test_the_keys_that_say_who_made_a_change_are_not_misplaced(cli, written):
    data = with_every_table() | {"entered_by": "1", "entered_by_checksum": "0"}
    del data["disputed"], data["result"]
    data["undo"][0] |= {"by": "Ann", "added_by": [], "removed_by": [], "is_take_back": True}
    assert cli("show", written(tomli_w.dumps(data)), "--json").data["warnings"] == []


def test_moves_at_the_end_of_a_saved_game_with_steps_name_the_cause(cli, game):
    cli("undo", game)
    append(game, 'moves = ["collect"]')
    assert "belongs to the last [heading] above it" in cli("show", game).err


def test_what_only_looks_misplaced_stays(cli, written):
    game = written(f'{HEAD}[box]\nkind = "box"\n[box.named.book]\nid = "cost=1"\n[photo]\nid = "x"\ngame = "fest"')
    assert cli("move", game, "Ann: score venue 1", "--json").data["warnings"] == []
    assert (stored(game)["photo"], stored(game)["box"]["named"]) == (
        {"id": "x", "game": "fest"},
        {"book": {"id": "cost=1"}},
    )


def test_a_boxs_rows_under_its_last_table(cli, written):
    box = written('[setup.1]\nmoney = 20\n2.money = 21\nmaster = 7\ngame = "fest"\nclash = "any"\ninvented = true')
    assert cli("box", "import", box, "--json").data["unknown"] == []
    shown = cli("box", "show", "fest", "--json").data
    assert (shown["master"], shown["rules"], shown["invented"]) == (7, {"clash": "any"}, True)
    assert shown["setup"] == {"1": {"money": 20}, "2": {"money": 21}}


def test_a_boxs_row_that_is_there_already_is_named(cli, written):
    box = written('game = "fest"\nmaster = 5\n[setup.1]\nmaster = 7')
    assert cli("box", "import", box, "--json").data["unknown"] == ["setup.1.master"]


def totals(cli, sheet):
    scored = cli("fest", "score", sheet, "--box", EXAMPLES / "fest-box.toml", "--json").data
    return {each["name"]: each["total"] for each in scored["scores"]}


@pytest.mark.parametrize("rule", ['clash = "any"', 'rules.clash = "any"'])
def test_a_sheets_house_rule_under_its_last_player(cli, written, rule):
    assert totals(cli, written(SHEET))["Ann"] == 5 + 3
    assert totals(cli, written(SHEET + rule))["Ann"] == 5  # of two artists in one slot, only the better scores


def test_a_sheets_genre_under_its_last_player(cli, written):
    assert totals(cli, written(SHEET.replace("metal = 3\n", "") + "genres.metal = 4"))["Ann"] == 5 + 4


def test_a_players_figure_under_their_own_table(cli, written):
    tracks = "[players.tracks]\namenities = 3\nattendance = 5\nticket = 6\n"
    sheet = SHEET.removesuffix("tracks = 0\nmoney = 0\n") + tracks + "money = 23\n"
    assert totals(cli, written(sheet))["Bob"] == 6 + 7 + 4  # the lowest track; a VP for 5 money
    refused = cli("fest", "score", written(f"{sheet}beer = 2"), "--box", EXAMPLES / "fest-box.toml")
    assert (refused.status, "'tracks.beer'" in refused.err) == (2, True)


def test_a_players_figure_under_the_genres_is_no_genre(cli, written):
    sheet = written('game = "fest"\n[[players]]\nname = "Ann"\n[genres]\npunk = 5\nmoney = 23')
    assert "'money' stands under [genres]" in cli("fest", "score", sheet).err


@pytest.mark.parametrize("name", ["attendance", "amenities", "artists", "projects"])
def test_an_objective_may_have_the_name_of_a_players_key(cli, written, name):
    players = "".join(
        f'[[players]]\nname = "{player}"\nlineup = {lineup}\n{ZEROS}counts = {{ {name} = {count} }}\n'
        for player, lineup, count in (("Ann", 10, 4), ("Bob", 12, 3))
    )
    sheet = written(f'game = "fest"\n[objectives]\n{name} = [9, 3]\n{players}')
    assert totals(cli, sheet) == {"Ann": 10 + 9, "Bob": 12 + 3}
