"""Asks what the cardboard says, to correct the books."""

from functools import partial

from companion.core.corrections import Setting, all_settings, correction
from companion.core.errors import Unreadable
from companion.core.table import AnyTable
from companion.core.text.english import capital
from companion.core.text.matching import find
from companion.core.text.user_text import cited
from companion.guide.pickers import ask
from companion.guide.steps import Flow, Option, Step, Takes, choose


def correct(table: AnyTable, seat: int | None, setting: Setting) -> Flow[str]:
    """Asks for a setting's true value, in what is printed on the cardboard."""
    who = "" if seat is None else f"{table.name(seat)}'s "
    prompt = f"{capital(who + setting.label) if seat is None else who + setting.label}: the books say {setting.say(setting.value)}. And the table?"
    if setting.printed:
        options = [Option(str(label), at) for at, label in enumerate(setting.printed)]
        read = partial(printed_step, setting)
        value = yield Step(prompt, options, read, "then Enter", default=-1, takes=Takes.NUMBER)
    else:
        kind = setting.kind
        value = yield from ask(kind, prompt, table)
    return str(correction(table, seat, setting, value))


def printed_step(setting: Setting, typed: str) -> int:
    """The step of a track that shows this value."""
    printed = [str(each) for each in setting.printed]
    if (value := find(typed, printed)) is None:
        raise Unreadable(f"No step of {setting.label} shows {cited(typed)}. It has {', '.join(printed)}.")
    return printed.index(value)


def any_setting(table: AnyTable) -> Flow[str]:
    owners = [Option(name, seat) for seat, name in enumerate(table.setup.players)]
    seat = yield from choose("Correct whose books?", [*owners, Option("The table's", None)])
    options = [Option(each.label, each, each.say(each.value)) for at, each in all_settings(table) if at == seat]
    return (yield from correct(table, seat, (yield from choose("Correct what?", options)))) if options else ""
