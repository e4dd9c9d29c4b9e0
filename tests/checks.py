"""What the rule tests of both games ask of a scrap."""

import json

import pytest

from companion.core.errors import Missing, Refused
from tests.support import EXAMPLES


def refusal(game, line, rule):
    """The message with which the line is refused, which must be under that rule."""
    with pytest.raises(Refused) as raised:
        game.play(line)
    assert raised.value.rule == rule, raised.value.message
    return raised.value.message


def asked(action, *arguments):
    """The key that the action needs first."""
    with pytest.raises(Missing) as raised:
        action(*arguments)
    return raised.value.key


def each(game, key):
    return [player[key] for player in game.view["players"]]


def owed(game):
    return [(item["player"], item["kind"], item["count"]) for item in game.view["owed"]]


def sample_figures(game):
    return json.loads((EXAMPLES / f"{game}-game.json").read_text(encoding="utf-8"))


def narrowed(actual, expected):
    """`actual`, at every depth without the keys that `expected` does not name."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: narrowed(actual[key], value) for key, value in expected.items() if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [narrowed(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def at_path(view, key):
    for part in key.split("."):
        view = view[part]
    return view
