import pytest

from tests.support import EXAMPLES, GENRES


@pytest.fixture
def game(cli, tmp_path):
    """A saved game on the sample box. Janis has collected 5, and the others their ticket price of 2."""
    path = tmp_path / "table" / "game.toml"
    box, genres = EXAMPLES / "fest-box.toml", ",".join(GENRES[:5])
    cli("new", "fest", "Janis", "Simone", "Tarja", "--genres", genres, "--box", box, "--file", path)
    assert cli("move", path, "collect").status == 0
    return path


@pytest.fixture
def money(cli):
    return lambda path: [player["money"] for player in cli("show", path, "--json").data["players"]]
