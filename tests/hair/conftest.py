import pytest

from tests.support import PLAYERS


@pytest.fixture
def bands(hair):
    """Round 1 with every rating at 2. Axl, Lita and Joan each hold 2 Volume and a Groupie, and Axl starts."""

    def started(*lines, players=PLAYERS["hair"], **more):
        return hair(*(f"{name}: band 4 4 4" for name in players), *lines, players=players, **more)

    return started
