"""Options that type, so that any figure can be entered with the mouse."""

from companion.app.widgets.prompt import Typed
from companion.guide.steps import Option


def keypad(line: str, signs: str) -> list[Option]:
    return [
        *(Option(sign, Typed(line + sign)) for sign in "0123456789" + signs),
        *[Option("⌫", Typed(line[:-1]))] * bool(line),
    ]
