"""The questions that build a `set` move, which corrects a value in the game's state."""

from functools import partial

from companion.core.corrections import all_settings, correction
from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.table import AnyTable, Setting
from companion.core.text.english import capital
from companion.core.text.matching import find
from companion.core.text.user_text import cited
from companion.forms.pickers import ask
from companion.forms.steps import Flow, Option, Step, Takes, choose, put


def correct(table: AnyTable, seat: int | None, setting: Setting) -> Flow[str]:
    """Ask for a setting's right value, as the physical pieces show it. Return the line of the `set` move."""
    what = capital(setting.label) if seat is None else f"{table.name(seat)}'s {setting.label}"
    prompt = f"{what}: the app has {setting.say(setting.value)}. What does the table show?"
    if setting.printed:
        options = [Option(str(label), at) for at, label in enumerate(setting.printed)]
        read = partial(position_of_printed, setting)
        value = yield from put(
            Step(prompt, options, read, "then Enter", default=-1, takes=Takes.NUMBER, id=setting.key)
        )
    else:
        value = yield from ask(setting.kind, prompt, table, id=setting.key)
    return str(correction(table, seat, setting, value))


def position_of_printed(setting: Setting, typed: str) -> int:
    """Convert a number printed on the setting's track to its position. Raise `Unreadable` if it is not there."""
    printed = [str(each) for each in setting.printed]
    if (value := find(typed, printed)) is None:
        raise Unreadable(f"No step of {setting.label} shows {cited(typed)}. It has {', '.join(printed)}.")
    return printed.index(value)


def correct_instead(table: AnyTable, move: Move) -> Flow[str]:
    """Ask for a new value for the `set` move `move`, or for another setting if its own is gone. Return the new line."""
    for seat, setting in all_settings(table):
        if (table.name(seat), setting.key) == (move.player, move["key"]):
            return correct(table, seat, setting)
    return correct_any_setting(table)


def correct_any_setting(table: AnyTable) -> Flow[str]:
    """Ask for a player, a setting and its value. Return the `set` move's line, or "" if there are no settings."""
    owners: list[Option[int | None]] = [Option(name, seat, id=name) for seat, name in enumerate(table.setup.players)]
    seat = yield from choose("Correct whose figures?", [*owners, Option("The board's", None, id="table")], id="owner")
    settings = {setting.key: setting for owner, setting in all_settings(table) if owner == seat}
    if not settings:
        return ""
    options = [Option(setting.label, key, setting.say(setting.value)) for key, setting in settings.items()]
    key = yield from choose("Correct what?", options, id="setting")
    return (yield from correct(table, seat, settings[key]))
