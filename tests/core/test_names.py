import pytest

from companion.core.errors import Unreadable
from companion.core.text.matching import checked_names, find, fold, sort_key


def test_a_phones_apostrophe_is_the_keyboards():
    assert fold("O’Neil") == fold("o'neil")
    assert find("O’N", ["Ann", "O'Neil"], prefix=True) == "O'Neil"
    with pytest.raises(Unreadable, match="O’Neil"):
        checked_names(["O'Neil", "O’Neil"], "player", is_new=True)


def test_a_stored_game_with_both_apostrophes_keeps_its_two_players(cli, tmp_path):
    text = 'game = "hair"\ndepth = "check"\nplayers = ["O\'Neil", "O’Neil"]\nmoves = ["O’Neil: set awesome 7"]\n'
    (path := tmp_path / "game.toml").write_text(text, encoding="utf-8")
    assert [band["awesome"] for band in cli("show", path, "--json").data["players"]] == [0, 7]


def test_names_are_sorted_as_in_a_dictionary():
    names = ["ann", "Émile", "Eve", "Łukasz", "Max", "Øystein", "Zoe"]
    assert sorted(set(names), key=sort_key) == names
