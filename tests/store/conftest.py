import pytest

from companion.store.games import GameFile
from tests.support import Scrap


@pytest.fixture
def game(home, tmp_path):
    """A saved game on the sample box. Janis has collected 5, and the others their ticket price of 2."""
    return GameFile.create(Scrap("fest", "collect").game, home, tmp_path / "table" / "game.toml").path


@pytest.fixture
def money(cli):
    return lambda path: [player["money"] for player in cli("show", path, "--json").data["players"]]
