"""Reads and saves the files in `people/`: each person's colours and spellings, and the list of merges."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Unreadable, errors_at
from companion.core.setup import COLOURS
from companion.core.text.matching import checked_names, find, fold, is_one_typo_apart, spellings
from companion.core.text.user_text import checked_text
from companion.core.toml_keys import Keys
from companion.games import GAMES
from companion.store import files, toml_files
from companion.store.home import Home

_FORMAT = 2


class Person(NamedTuple):
    name: str
    colours: Mapping[str, str] = {}
    """The colour of their pieces in each game, such as {"fest": "red"}."""
    also: tuple[str, ...] = ()
    """The other spellings that were merged into this name."""


People = dict[str, Person]
"""People by `fold(name)`, the name normalized so that letter case does not matter."""


class Merge(NamedTuple):
    """A merge of two people, with all that is needed to undo it."""

    old: str
    new: str
    games: Mapping[str, str]
    """The old name as each game spelled it, by the game's id."""
    people: People
    """The two people's entries in people.toml before the merge."""


def people_path(home: Home) -> Path:
    return home.root / "people" / "people.toml"


def merges_path(home: Home) -> Path:
    return home.root / "people" / "merges.toml"


def read_people(home: Home) -> People:
    path = people_path(home)
    return parse_people(files.read_bytes(path), path) if path.is_file() else {}


def parse_people(raw: bytes, path: Path) -> People:
    with errors_at(files.named(path)):
        return _people_in(Keys(toml_files.parse_table(raw), ("people",), ("format", "kind")).table("people"))


def _people_in(table: Mapping[str, object]) -> People:
    listed = [_parse_person(name, entry) for name, entry in table.items()]
    checked_names((person.name for person in listed), "person")
    people: People = {}
    for person in listed:  # earlier releases took O'Neil and O’Neil for two people
        first = people.get(fold(person.name), person)
        also = spellings(name for name in (*first.also, *person.also) if fold(name) != fold(first.name))
        people[fold(person.name)] = Person(first.name, {**person.colours, **first.colours}, tuple(also.values()))
    return people


def _parse_person(name: str, entry: object) -> Person:
    with errors_at(name):
        if not isinstance(entry, dict):
            raise Unreadable("a table of keys belongs here.")
        keys = Keys(entry, (), (*GAMES, "also"))
        colours = {game: colour for game in GAMES if (colour := find(str(keys.get(game)), COLOURS))}
        return Person(checked_text(name), colours, tuple(map(checked_text, keys.texts("also"))))


def _people_table(people: People) -> dict[str, object]:
    return {name: {**colours, "also": also} if also else dict(colours) for name, colours, also in people.values()}


def dump_people(people: People) -> bytes:
    return toml_files.dumps_table({"format": _FORMAT, "kind": "people", "people": _people_table(people)})


def change_people(home: Home, change: Callable[[People], People]) -> None:
    """Read, change and save the list of people under its lock. A file that cannot be read is left as it is."""
    path = people_path(home)
    files.make_folder_for(path)
    with files.locked(path):
        before = read_people(home)
        if (after := change(dict(before))) != before:
            toml_files.write(path, dump_people(after))


def _person_or_new(people: People, name: str) -> Person:
    """Return the person with this name, or a new person if there is none."""
    return people.get(fold(name), Person(name))


def remember_colours(home: Home, game: str, colours: Mapping[str, str]) -> None:
    """Save the colour that each of the named players has in this game."""

    def with_colours(people: People) -> People:
        for name, colour in colours.items():
            person = _person_or_new(people, name)
            people[fold(name)] = person._replace(colours={**person.colours, game: colour})
        return people

    if colours:
        change_people(home, with_colours)


def everyone(seated: Iterable[str], people: People) -> dict[str, str]:
    """Return the `seated` players' names and then all other people's, without duplicates, keyed by `fold(name)`."""
    return spellings([*seated, *(person.name for person in people.values())])


def merged_into(name: str, people: People) -> str | None:
    """Return the name of the person that this spelling was merged into, if any."""
    return next((person.name for person in people.values() if fold(name) in map(fold, person.also)), None)


def suggested_name(name: str, regulars: Iterable[str], people: People) -> str | None:
    """Suggest who a typed name means: the person it was merged into, or one of `regulars` that is one typo away.

    Return None if the name is already in `regulars`, or if nothing matches.
    """
    regulars = list(regulars)
    if fold(name) in map(fold, regulars):
        return None
    return merged_into(name, people) or next((each for each in regulars if is_one_typo_apart(name, each)), None)


def joined_people(mine: People, theirs: People) -> People:
    """Combine two lists of people. Where they disagree on a colour or a spelling, `mine` wins."""
    people = dict(mine)
    owners = {fold(name): key for key, person in mine.items() for name in person.also} | {key: key for key in mine}
    for key, person in theirs.items():
        owner = owners.setdefault(key, key)
        known = people.get(owner, person._replace(also=()))
        also = [name for name in person.also if fold(name) not in owners]
        owners |= dict.fromkeys(map(fold, also), owner)
        people[owner] = known._replace(colours={**person.colours, **known.colours}, also=(*known.also, *also))
    return people


def read_merges(home: Home) -> list[Merge]:
    """Return the merges that can be undone, the latest last."""
    path = merges_path(home)
    if not path.is_file():
        return []
    raw = files.read_bytes(path)
    with errors_at(files.named(path)):
        stored = Keys(toml_files.parse_table(raw), ("merges",), ("format", "kind")).get("merges", [])
        if not isinstance(stored, list):
            raise Unreadable("a list of tables belongs here.").at("merges")
        return [parse_merge(each) for each in stored]


def parse_merge(stored: object) -> Merge:
    if not isinstance(stored, dict):
        raise Unreadable("a table of keys belongs here.").at("merges")
    keys = Keys(stored, Merge._fields)
    old, new = (checked_text(str(keys.get(name, ""))) for name in ("old", "new"))
    games = {game: checked_text(str(name)) for game, name in keys.table("games").items()}
    return Merge(old, new, games, _people_in(keys.table("people")))


def merge_table(merge: Merge) -> dict[str, object]:
    return {**merge._asdict(), "people": _people_table(merge.people)}


def dump_merges(merges: Sequence[Merge]) -> bytes:
    """Return the contents of merges.toml, dropping the oldest merges if needed to fit the size limit."""
    raw = toml_files.dumps_table(
        {"format": _FORMAT, "kind": "merges", "merges": [merge_table(merge) for merge in merges]}
    )
    return raw if toml_files.fits(raw) or len(merges) == 1 else dump_merges(merges[1:])


def with_merge(people: People, merge: Merge) -> People:
    """Combine the merge's two people into one entry, listed first. If their colours differ, `merge.new`'s win."""
    old, new = _person_or_new(people, merge.old), _person_or_new(people, merge.new)
    also = {fold(name): name for name in (*new.also, *old.also, merge.old) if fold(name) != fold(merge.new)}
    merged = Person(merge.new, {**old.colours, **new.colours}, tuple(also.values()))
    others = {key: person for key, person in people.items() if key not in (fold(merge.old), fold(merge.new))}
    return {fold(merge.new): merged, **others}


def without_merge(people: People, merge: Merge) -> People:
    """Return the people with the merge undone. Colours that either person has picked since the merge stay."""
    merged = with_merge(merge.people, merge)[fold(merge.new)]
    before, now = _person_or_new(merge.people, merge.new), _person_or_new(people, merge.new)
    picked = {game: colour for game, colour in now.colours.items() if colour != merged.colours.get(game)}
    learned = tuple(name for name in now.also if name not in merged.also)
    restored = [Person(before.name, {**before.colours, **picked}, (*before.also, *learned))]
    if fold(merge.old) != fold(merge.new):
        before, now = _person_or_new(merge.people, merge.old), _person_or_new(people, merge.old)
        restored.append(before._replace(colours={**before.colours, **now.colours}))
    people = dict(people)
    for person in restored:
        if person.colours or person.also or fold(person.name) in merge.people:
            people[fold(person.name)] = person
        else:
            people.pop(fold(person.name), None)
    return people
