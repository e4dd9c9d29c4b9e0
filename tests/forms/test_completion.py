import pytest

from companion.core.notation import complete


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("col", ["collect "]),
        ("collect; ma", ['collect; "Mary Ann": ']),
        ('"Mary Ann": book p', ['"Mary Ann": book punk ']),
        ("book punk cost=4 s", ["book punk cost=4 stars=", "book punk cost=4 slot="]),
        ("stage 1 gives=draw+at", ["stage 1 gives=draw+attendance "]),
        ("nonsense x", []),
    ],
)
def test_completion(fest, typed, lines):
    assert [line for _, line in complete(typed, fest(players=["Mary Ann", "Jo"]).game.table)] == lines
