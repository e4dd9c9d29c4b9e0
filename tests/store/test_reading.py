"""Files as people, editors and chat programs leave them."""

import re
import subprocess
import sys

import pytest

from companion.core.limits import MOVES
from tests.support import EXAMPLES

BOX = EXAMPLES / "fest-box.toml"
SHEET = EXAMPLES / "fest-sheet.toml"
HEAD = 'game = "fest"\nplayers = ["Janis", "Simone"]\n'


def keys(change):
    return lambda text: re.sub(r"(?m)^(\w+)(?= =)", lambda found: change(found[1]), text).encode()


FORMS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "capitals in keys": keys(str.upper),
    "spaces in keys": keys(lambda key: f'" {key.replace("_", " ")} "'),
    "numbers in quotes": lambda text: re.sub(r"(?m)= (-?\d+)(?=\s|,)", r'= "\1"', text).encode(),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0").encode(),
    "Markdown fence": lambda text: f"```toml\n{text}```\n".encode(),
    "full-width letters": lambda text: text.replace('"fest"', '"ｆｅｓｔ"').encode(),
    "the game's title": lambda text: text.replace('"fest"', '"Fest Season"').encode(),
}


@pytest.fixture
def written(tmp_path):
    def write(content, name="file.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_file_gives_the_same_figures(cli, game, money, written, form):
    sheet, box, saved = (written(FORMS[form](path.read_text("utf-8")), path.name) for path in (SHEET, BOX, game))
    scores = cli("fest", "score", sheet, "--box", box, "--json").data["scores"]
    assert [(each["name"], each["total"]) for each in scores] == [("Simone", 66), ("Janis", 66), ("Tarja", 49)]
    assert money(saved) == [25, 23, 24]


def test_a_sheet_with_printed_track_values_counts_and_negative_totals(cli, written):
    sheet = """
        game = "fest"
        objectives = { a2 = [9, 6] }
        players = [
          { name = "A", tracks = { amenities = 3, attendance = 5, ticket = 6 }, counts = { a2 = 1 }, stages = "-9-8", ZEROS },
          { name = "B", counts = { A2 = 3 }, stages = { 3 = [0, 0, 1] }, tracks = 0, ZEROS },
        ]
    """.replace("ZEROS", "lineup = 0, venue = 0, projects = 0, money = 0")
    scored = cli("fest", "score", written(sheet), "--box", BOX, "--json").data
    # B: 9 − 5 − 5 − 1. A: the lowest of 7, 10 and 18, + 6 − 17.
    assert [(each["name"], each["total"]) for each in scored["scores"]] == [("B", -2), ("A", -4)]


def test_a_no_break_space_in_a_name_stays(cli, written):
    shown = cli("show", written('game\xa0= "hair"\nplayers = ["Mary\xa0Ann", "Jo"]'), "--json").data
    assert shown["players"][0]["name"] == "Mary\xa0Ann"


def test_a_game_written_by_hand(cli, written):
    moves = 'moves = ["lita: set fans 50; set awesome 3", "rok on"]'
    game = written(f'game = "hair"\ndepth = "check"\nplayers = ["Axl", "Lita"]\n{moves}')
    shown = cli("move", game, "Axl: set fans 25", "--json").data
    assert [(each["fans"], each["awesome"]) for each in shown["players"]] == [(25, 0), (50, 3)]
    assert shown["flagged"] == [3]
    assert '"rok on"' in game.read_text()


def test_a_game_without_its_box_borrows_before_the_next_move_is_judged(cli, written):
    cli("box", "import", BOX)
    shown = cli("move", written(HEAD + 'moves = ["Janis: collect"]'), "Simone: collect", "--json").data
    assert (shown["flagged"], shown["invented"]) == ([], True)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("venue = 9", "veune = 9", "player 2: There is no key 'veune'. Did you mean 'venue'?"),
        ("venue = 9", "location = 9", "Did you mean venue?"),
        ("venue = 9", 'venue = "nine"', "player 2 (Simone): venue: 'nine' is not a number"),
        ("venue = 9", 'venue = "1.000"', "'1.000' is not a whole number"),
        ("venue = 9", 'venue = "1,5"', "'1,5' is not a whole number"),
        ("venue = 9", "venue = 10000", "-9,999 to 9,999"),
        ("venue = 9", "venue = 9\nVenue = 8", "venue is given twice"),
        ("venue = 9", "venue = “9”", "straight quotes"),
        ("metal = 3, punk", "metl = 3, punk", "Did you mean 'metal'?"),
        ('"metal 1"', '"metal 0"', "'0' is not from 1 to 4"),
        ('"Tarja"', '"JANIS"', "the same player"),
        ('game = "fest"', 'game = "hair"', "It is a Hair Band sheet, not a Fest Season sheet or game."),
    ],
)
def test_a_slip_on_a_sheet_is_named_with_its_place(cli, written, old, new, said):
    failed = cli("fest", "score", written(SHEET.read_text("utf-8").replace(old, new)), "--box", BOX)
    assert (failed.status, failed.out) == (2, "")
    assert "file.toml: " in failed.err
    assert said in failed.err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HEAD + 'move = ["collect"]', "Did you mean 'moves'?"),
        (HEAD + "moves = [1]", "a list of texts"),
        (HEAD + "[box]\nmastr = 5", "Did you mean 'master'?"),
        (HEAD + "[box]\nmaster = 0", "box: master: '0' is not from 1"),
        (HEAD + '[rules]\nclash = "anyy"', "Did you mean 'any'?"),
        ('game = "fest"\nmaster = 5', "It is a Fest Season box, not a game."),
        ('players = ["Janis", "Simone"]', "which game"),
        ('game = "fest"\nplayers = ["Zoë", "Jo"]'.encode("cp1252"), "Line 2 is not UTF-8"),
        (HEAD + 'players = ["Jo"]\n', "[heading]"),
    ],
)
def test_a_slip_in_a_game_is_named(cli, written, text, said):
    assert said in cli("show", written(text)).err


PAST_A_LIMIT = {
    "size": ("#" + "x" * 2_000_000, "2 MB"),
    "moves": ("moves = [" + '"collect",' * (MOVES + 1) + "]", "10,000"),
    "moves in one line": ('moves = ["' + "collect;" * (MOVES + 1) + '"]', "10,000"),
    "nested lists": ("x = " + "[" * 50_000, "20 levels"),
    "lists just too deep": ("x = " + "[" * 21 + "]" * 21, "20 levels"),
    "nested tables": ("x = " + "{a=" * 20_000, "20 levels"),
    "dotted key": ("a" + '."a"' * 50_000 + " = 1", "20 levels"),
    "tables": ("".join(f"[k{n}{'.a' * 17}]\n" for n in range(40_000)), "100,000 keys"),
    "long key": ("k" * 201 + " = 1", "200 characters"),
    "digits": ("x = " + "9" * 5_000, "9,999"),
    "hex digits": ("x = 0x" + "f" * 5_000, "9,999"),
    "name": (f'genres = ["{"x" * 41}", "b", "c", "d"]', "40 characters"),
    "value": (f'[box]\nhype = "{"-," * 2_000}"', "2,000 characters"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_by_that_limit(cli, written, limit):
    text, said = PAST_A_LIMIT[limit]
    failed = cli("show", written(HEAD + text))
    assert (failed.status, said in failed.err, len(failed.err) < 400) == (2, True, True)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this cap.")
def test_the_most_tables_that_fit_in_a_file_are_refused_within_500_mb(written):
    capped = "import resource as r; r.setrlimit(r.RLIMIT_AS, (500 << 20,) * 2); import companion.__main__"
    path = written(HEAD + PAST_A_LIMIT["tables"][0])
    assert b"100,000 keys" in subprocess.run([sys.executable, "-c", capped, "show", path], capture_output=True).stderr


def test_dots_and_brackets_in_text_count_towards_no_limit(cli, game):
    assert cli("move", game, f'Janis: gain note:"{"a." * 90}"').status == 0
    game.write_text(f"{game.read_text('utf-8')}# {'[a.' * 100_000}", encoding="utf-8")
    assert cli("show", game, "--json").data["moves"] == 2


def test_the_last_move_that_fits(cli, written):
    game = written('game = "hair"\ndepth = "check"\nplayers = ["A", "B"]\nmoves = [' + '"",' * (MOVES - 1) + "]")
    assert cli("move", game, "next", "--json").data["moves"] == 10_000
    assert "10,000" in cli("move", game, "next").err
    assert cli("undo", game).status == 0
