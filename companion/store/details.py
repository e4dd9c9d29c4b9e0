"""A game's details, to and from its file's table `details`."""

import datetime
from collections.abc import Mapping

from companion.core import limits
from companion.core.details import COLOURS, Details
from companion.core.errors import Unreadable
from companion.core.text.matching import find, pick
from companion.core.text.user_text import checked_text, cited
from companion.core.values import Stored

_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


def read_detail(name: str, stored: object) -> object:
    """Raises `Unreadable` for a value that this detail cannot have."""
    if name == "date":
        return _date(stored)
    if name == "counts":
        return _YES_OR_NO[pick(str(stored), _YES_OR_NO, "answer")]
    if name == "colours" and isinstance(stored, list | tuple):
        return tuple(pick(str(each), COLOURS, "colour") if each else "" for each in stored)
    if name in ("place", "note") and isinstance(stored, str):
        text = " ".join(stored.split("\n"))
        return text.strip() and checked_text(text, name, limits.NOTE)
    raise Unreadable(f"{cited(stored)} does not belong here.")


def _date(stored: object) -> datetime.date:
    try:
        day = datetime.datetime.fromisoformat(str(stored).strip()).date()
    except ValueError:
        raise Unreadable(f"Write the date {cited(stored)} like 2025-03-01.") from None
    if not datetime.MINYEAR < day.year < datetime.MAXYEAR:  # no time zone may carry it off the calendar
        raise Unreadable(f"{day} is too far away.")
    return day


def read_details(stored: object) -> tuple[Details, list[str]]:
    """With a warning for each value that cannot be read. Such a value keeps no game from opening."""
    values: dict[str, Stored] = {}
    warnings = []
    for key, value in stored.items() if isinstance(stored, dict) else ():
        if name := find(key, Details._fields):
            try:
                values[name] = read_detail(name, value)
            except Unreadable as error:
                warnings.append(f"The {name} under [details] is not read. {error.message}")
    return Details(**values), warnings


def details_table(details: Details, stored: object) -> object:
    """What the file is to hold. Whatever it held and was not read stays, until that detail is given."""
    usual = Details()
    table = {name: value for name, value in details._asdict().items() if value != getattr(usual, name)}
    if isinstance(stored, Mapping):
        return {**{key: value for key, value in stored.items() if _stays(key, value, table)}, **table}
    if stored is None:
        return table
    return {"details": stored, **table} if table else stored


def _stays(key: str, value: object, given: Mapping[str, object]) -> bool:
    name = find(key, Details._fields)
    return name is None or (name not in given and bool(read_details({key: value})[1]))
