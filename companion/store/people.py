"""What is remembered of each person from game to game, in `people/people.toml`. docs/formats.md describes it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Unreadable
from companion.core.setup import COLOURS
from companion.core.text.matching import checked_names, find, fold, is_one_slip, spellings
from companion.core.text.user_text import checked_text
from companion.core.toml_keys import Keys, place
from companion.games import GAMES
from companion.store import files
from companion.store.home import Home

_FORMAT = 2


class Person(NamedTuple):
    name: str
    colours: Mapping[str, str] = {}
    """By game."""
    also: tuple[str, ...] = ()
    """Spellings that were merged into this one."""


People = dict[str, Person]
"""By folded name."""


def people_path(home: Home) -> Path:
    """In a folder of its own, since any TOML file at the top of the data folder is taken for a game."""
    return home.root / "people" / "people.toml"


def parse_people(raw: bytes, path: Path) -> People:
    with place(files.named(path)):
        return people_of(Keys(files.keys_of(raw), ("people",), ("format", "kind")).table("people"))


def people_of(entries: Mapping[str, object]) -> People:
    people = [_person(name, entry) for name, entry in entries.items()]
    checked_names((person.name for person in people), "person")
    found: People = {}
    for person in people:  # earlier releases took O'Neil and O’Neil for two people
        first = found.get(fold(person.name), person)
        also = spellings(name for name in (*first.also, *person.also) if fold(name) != fold(first.name))
        found[fold(person.name)] = Person(first.name, {**person.colours, **first.colours}, tuple(also.values()))
    return found


def _person(name: str, entry: object) -> Person:
    with place(name):
        if not isinstance(entry, dict):
            raise Unreadable("a table of keys belongs here.")
        keys = Keys(entry, (), (*GAMES, "also"))
        colours = {game: colour for game in GAMES if (colour := find(str(keys.get(game)), COLOURS))}
        return Person(checked_text(name), colours, tuple(map(checked_text, keys.texts("also"))))


def people_table(people: People) -> dict[str, object]:
    return {name: {**colours, "also": also} if also else dict(colours) for name, colours, also in people.values()}


def dump_people(people: People) -> bytes:
    return files.framed({"format": _FORMAT, "kind": "people", "people": people_table(people)})


def read_people(home: Home) -> People:
    path = people_path(home)
    return parse_people(files.read_bytes(path), path) if path.is_file() else {}


def change_people(home: Home, change: Callable[[People], People]) -> None:
    """Under the lock. A file that cannot be read is left as it is."""
    path = people_path(home)
    files.make_folder_for(path)
    with files.locked(path):
        before = read_people(home)
        if (after := change(dict(before))) != before:
            files.write(path, dump_people(after))


def remember_colours(home: Home, game: str, colours: Mapping[str, str]) -> None:
    """`colours` are by name. Those of other people stay."""

    def with_colours(people: People) -> People:
        for name, colour in colours.items():
            person = people.get(fold(name), Person(name))
            people[fold(name)] = person._replace(colours={**person.colours, game: colour})
        return people

    if colours:
        change_people(home, with_colours)


def everyone(seated: Iterable[str], people: People) -> dict[str, str]:
    """The `spellings` of the players of some games, the latest first, and then of whoever else is remembered."""
    return spellings([*seated, *(person.name for person in people.values())])


def meant(name: str, regulars: Iterable[str], people: People) -> str | None:
    """Whom a name that is no regular's may stand for: the person it was merged into, or a regular one slip away."""
    regulars = list(regulars)
    if fold(name) in map(fold, regulars):
        return None
    for person in people.values():
        if fold(name) in map(fold, person.also):
            return person.name
    return next((regular for regular in regulars if is_one_slip(name, regular)), None)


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


def _remembered(people: People, name: str) -> Person:
    return people.get(fold(name), Person(name))


def with_merge(people: People, merge: Merge) -> People:
    """The new name's own colours outrank the old one's. It comes first, and so outranks other claims to a spelling."""
    old, new = _remembered(people, merge.old), _remembered(people, merge.new)
    also = {fold(name): name for name in (*new.also, *old.also, merge.old) if fold(name) != fold(merge.new)}
    merged = Person(merge.new, {**old.colours, **new.colours}, tuple(also.values()))
    others = {key: person for key, person in people.items() if key not in (fold(merge.old), fold(merge.new))}
    return {fold(merge.new): merged, **others}


def without_merge(people: People, merge: Merge) -> People:
    """Colours that either has picked since then stay."""
    merged = with_merge(merge.people, merge)[fold(merge.new)]
    before, now = _remembered(merge.people, merge.new), _remembered(people, merge.new)
    picked = {game: colour for game, colour in now.colours.items() if colour != merged.colours.get(game)}
    learned = tuple(name for name in now.also if name not in merged.also)
    restored = [Person(before.name, {**before.colours, **picked}, (*before.also, *learned))]
    if fold(merge.old) != fold(merge.new):
        before, now = _remembered(merge.people, merge.old), _remembered(people, merge.old)
        restored.append(before._replace(colours={**before.colours, **now.colours}))
    people = dict(people)
    for person in restored:
        if person.colours or person.also or fold(person.name) in merge.people:
            people[fold(person.name)] = person
        else:
            people.pop(fold(person.name), None)
    return people
