from tests.store.conftest import game, money

__all__ = ["game", "money"]
