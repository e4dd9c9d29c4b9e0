"""The merges of two people that can be undone, in `people/merges.toml`, and what each does to `people/people.toml`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.text.matching import fold
from companion.core.text.user_text import checked_text
from companion.core.toml_keys import Keys, place
from companion.store import files
from companion.store.home import Home
from companion.store.people import People, Person, people_of, people_table

_FORMAT = 2


class Merge(NamedTuple):
    old: str
    new: str
    games: Mapping[str, str]
    """By a game's id, the name as that game spelled it."""
    people: People
    """What was remembered of the two before."""


def merges_path(home: Home) -> Path:
    return home.root / "people" / "merges.toml"


def read_merges(home: Home) -> list[Merge]:
    """The latest comes last."""
    path = merges_path(home)
    if not path.is_file():
        return []
    raw = files.read_bytes(path)
    with place(files.named(path)):
        stored = Keys(files.keys_of(raw), ("merges",), ("format", "kind")).get("merges", [])
        if not isinstance(stored, list):
            raise Unreadable("a list of tables belongs here.").at("merges")
        return [merge_of(each) for each in stored]


def merge_of(stored: object) -> Merge:
    if not isinstance(stored, dict):
        raise Unreadable("a table of keys belongs here.").at("merges")
    keys = Keys(stored, Merge._fields)
    old, new = (checked_text(str(keys.get(name, ""))) for name in ("old", "new"))
    games = {game: checked_text(str(name)) for game, name in keys.table("games").items()}
    return Merge(old, new, games, people_of(keys.table("people")))


def merge_table(merge: Merge) -> dict[str, object]:
    return {**merge._asdict(), "people": people_table(merge.people)}


def dump_merges(merges: Sequence[Merge]) -> bytes:
    """The earliest give way before the file is full."""
    raw = files.framed({"format": _FORMAT, "kind": "merges", "merges": [merge_table(merge) for merge in merges]})
    return raw if files.fits(raw) or len(merges) == 1 else dump_merges(merges[1:])


def _person(people: People, name: str) -> Person:
    return people.get(fold(name), Person(name))


def with_merge(people: People, merge: Merge) -> People:
    """The new name's own colours outrank the old one's. It comes first, and so outranks other claims to a spelling."""
    old, new = _person(people, merge.old), _person(people, merge.new)
    also = {fold(name): name for name in (*new.also, *old.also, merge.old) if fold(name) != fold(merge.new)}
    merged = Person(merge.new, {**old.colours, **new.colours}, tuple(also.values()))
    others = {key: person for key, person in people.items() if key not in (fold(merge.old), fold(merge.new))}
    return {fold(merge.new): merged, **others}


def without_merge(people: People, merge: Merge) -> People:
    """Colours that either has picked since then stay."""
    merged = with_merge(merge.people, merge)[fold(merge.new)]
    before, now = _person(merge.people, merge.new), _person(people, merge.new)
    picked = {game: colour for game, colour in now.colours.items() if colour != merged.colours.get(game)}
    learned = tuple(name for name in now.also if name not in merged.also)
    restored = [Person(before.name, {**before.colours, **picked}, (*before.also, *learned))]
    if fold(merge.old) != fold(merge.new):
        before, now = _person(merge.people, merge.old), _person(people, merge.old)
        restored.append(before._replace(colours={**before.colours, **now.colours}))
    people = dict(people)
    for person in restored:
        if person.colours or person.also or fold(person.name) in merge.people:
            people[fold(person.name)] = person
        else:
            people.pop(fold(person.name), None)
    return people
