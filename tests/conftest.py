import json
from functools import partial
from types import SimpleNamespace

import pytest
from hypothesis import settings

from companion.cli.main import run
from companion.store.home import Home
from tests.support import Scrap

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty data folder of its own."""
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "home"))
    return Home(tmp_path / "home")


@pytest.fixture
def fest():
    return partial(Scrap, "fest")


@pytest.fixture
def hair():
    return partial(Scrap, "hair")


@pytest.fixture
def cli(capsys):
    """Runs a command line. With --json, `data` is the result or the error."""

    def command(*arguments):
        status = run([str(each) for each in arguments])
        out, err = capsys.readouterr()
        data = json.loads(err if status else out) if "--json" in arguments else None
        return SimpleNamespace(status=status, out=out, err=err, data=data)

    return command
