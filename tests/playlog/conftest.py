from datetime import datetime

import pytest

from companion.core.text.quoting import quote
from companion.store import toml_files
from companion.store.games import GameFile
from tests.support import Scrap


@pytest.fixture
def save(home):
    """Saves a scrap of a game in the data folder. `on` is the moment at which it finished, or else began."""

    def saved(scrap, on=None, demo=False, **keys):
        path = GameFile.create(scrap.game, home, demo=demo).path
        document = toml_files.read(path)
        if on:
            keys["finished" if scrap.game.result else "started"] = datetime.fromisoformat(on)
        path.write_bytes(toml_files.dumps(document.game, "game", {**document.data, **keys}))
        return path

    return saved


@pytest.fixture
def pad(save):
    """Saves a finished scorepad. Each player has their lineup's points, or the cells of their column."""

    def saved(columns, box=None, **keys):
        cells = {name: each if isinstance(each, dict) else {"lineup": each} for name, each in columns.items()}
        lines = [f"{quote(name)}: score {row} {value}" for name in cells for row, value in cells[name].items()]
        return save(Scrap("fest", *lines, "finish", players=columns, depth="scorepad", box=box or {}), **keys)

    return saved


@pytest.fixture
def check(save):
    """Saves a win check after one round. Each band has its Awesome and Fans, and all have kicked ass."""

    def saved(bands, **keys):
        lines = [
            f"{name}: set awesome {awesome}; set fans {fans}; set kickass yes"
            for name, (awesome, fans) in bands.items()
        ]
        return save(Scrap("hair", *lines, "next", players=bands, depth="check", box={}), **keys)

    return saved
