import gc
import json
import os
import tempfile
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.main
from hypothesis import settings

from companion.cli.main import run
from companion.store.home import Home
from tests.support import Scrap

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_configure():
    """Most objects stay, so looking for garbage among the older ones is wasted."""
    gc.set_threshold(10_000, 100, 100)


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def without_needless_work():
    with pytest.MonkeyPatch.context() as patch:
        # Typer would build every command again for each command line, which takes longer than running one.
        patch.setattr(typer.main, "get_command_from_info", cache(typer.main.get_command_from_info))
        # No test cuts the power. Those that are about syncing put a function of their own here.
        patch.setattr(os, "fsync", lambda descriptor: None)
        # Tests take turns faster than any two people could.
        patch.setattr("companion.conversation.shared_game.SAME_MOMENT_SECONDS", 0)
        # Each Python that a test starts would otherwise compile the companion again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture
def tmp_path(tmp_path_factory):
    """In place of pytest's own, which lists the folders of all earlier tests to number the next."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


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
        printed = err if status else out
        data = json.loads(printed) if "--json" in arguments else None
        return SimpleNamespace(status=status, out=out, err=err, data=data)

    return command
