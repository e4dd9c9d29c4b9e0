import pytest

from tests.backups import Laptop
from tests.store.conftest import game, money

__all__ = ["game", "money"]


@pytest.fixture
def laptop(cli, monkeypatch, tmp_path):
    """Gives the laptop of this name."""
    return lambda name: Laptop(cli, monkeypatch, tmp_path / name)


@pytest.fixture
def a(laptop):
    return laptop("a")


@pytest.fixture
def b(laptop):
    return laptop("b")
