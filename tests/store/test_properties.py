"""Seeded damage to the three kinds of file: each is read or refused in words, and a refusal changes nothing."""

import copy
import tomllib
from datetime import date

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.store.games import GameFile
from tests.random_games import random_game
from tests.support import EXAMPLES, ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
FILES = ("fest-faders", "fest-scorepad", "fest-full", "hair-check", "fest-box", "hair-box", "fest-sheet")
WITH_FIXTURES = [HealthCheck.function_scoped_fixture]
CHARACTERS = st.characters(exclude_categories=["Cs"])
"""All that UTF-8 can hold. Hypothesis takes seconds to find that out by itself."""
ODD_VALUES = [0, -1, 3, 10**6, True, 1.5, float("nan"), "", "-", "7", "rock", date(1, 1, 1)]
PLAIN = st.sampled_from(ODD_VALUES) | st.text(CHARACTERS, max_size=5)
VALUES = st.recursive(
    PLAIN,
    lambda each: st.lists(each, max_size=3) | st.dictionaries(st.text(CHARACTERS, max_size=3), each, max_size=2),
    max_leaves=4,
)


@st.composite
def damaged(draw, raw):
    """Bytes in place of some of the file's, or any value in place of one of its values."""
    if draw(st.integers(0, 3)) == 0:
        at = draw(st.integers(0, len(raw)))
        return (
            raw[:at]
            + draw(st.binary(max_size=4) | st.text(CHARACTERS, max_size=9).map(str.encode))
            + raw[at + draw(st.integers(0, 9)) :]
        )
    data = tomllib.loads(raw.decode())
    node, key = draw(st.sampled_from(list(places(data))))
    if draw(st.integers(0, 5)):
        node[key] = copy.deepcopy(draw(VALUES))
    else:
        del node[key]
    return tomli_w.dumps(data).encode()


def places(node):
    for key in list(node) if isinstance(node, dict) else range(min(len(node), 2)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=30, suppress_health_check=WITH_FIXTURES)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_untouched(cli, tmp_path, name, data):
    path = tmp_path / "file.toml"
    path.write_bytes(data.draw(damaged((FIXTURES / f"{name}.toml").read_bytes())))
    commands = {
        "box": [("box", "import", path), ("box", "show")],
        "sheet": [("fest", "score", path, "--box", EXAMPLES / "fest-box.toml")],
    }.get(name[5:], [("show", path), ("undo", path)])
    for command in commands:
        before = path.read_bytes()
        done = cli(*command, "--json")
        if done.status:
            assert done.data["code"] in ("unreadable", "refused", "missing"), done.err
            assert path.read_bytes() == before
        elif path.read_bytes() != before:
            assert cli("log", path).status == 0


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_a_random_game_opens_after_each_edit_and_undo_restores_its_file(cli, home, game):
    whole = random_game(game, 1)
    path = GameFile.create(whole.but(lines=whole.lines[:100]), home).path
    before = tomllib.loads(path.read_text("utf-8"))
    for number in (30, 17, 4):
        assert cli("edit", path, number, "--delete").status == 0
    for _ in range(3):
        assert cli("undo", path).status == 0
    after = tomllib.loads(path.read_text("utf-8"))
    assert len(after.pop("redo")) == 3
    assert after | {"finished": None, "versions": ""} == before | {"finished": None, "versions": ""}
