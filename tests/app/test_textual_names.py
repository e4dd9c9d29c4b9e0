"""What the app adds to Textual's classes leaves Textual's own workings alone."""

import importlib
import inspect
import pkgutil

from textual.dom import DOMNode

import companion.app
from tests.app.driver import using
from tests.conversation.saved_games import saved


def own_classes():
    for found in pkgutil.walk_packages(companion.app.__path__, "companion.app."):
        for each in vars(importlib.import_module(found.name)).values():
            if inspect.isclass(each) and issubclass(each, DOMNode) and each.__module__ == found.name:
                yield each


def test_no_property_hides_one_of_textuals():
    """A headless test draws a screen on request, and would not notice one that Textual has stopped painting."""
    hidden = []
    for own in own_classes():
        base = next(each for each in own.__mro__ if each.__module__.startswith("textual."))
        properties = [name for name, value in vars(own).items() if isinstance(value, property)]
        hidden += [f"{own.__name__}.{name}" for name in properties if hasattr(base, name)]
    assert len(list(own_classes())) > 20
    assert hidden == []


async def test_the_menu_finds_a_command_by_a_word_of_its_help(home):
    async with using(home, saved(home, "fest")) as user:
        for key in ("ctrl+p", *"date", "enter"):
            await user.press(key)
        assert user.place == "details"
