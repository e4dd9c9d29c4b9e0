"""What a backup, a restore and their undoing come to, in words. The app and the command line both say these."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.conversation.box.reports import merge_warnings, say_merge, some_of
from companion.core.text.english import counted, listed
from companion.games import GAMES
from companion.store import files, history
from companion.store.archive import BOXES, PEOPLE
from companion.store.backup import Backup
from companion.store.record import Record
from companion.store.restore import Arrival, Outcome, Plan
from companion.store.undo_records import Undone

_MOST_NAMED = 8
_OUTCOMES: dict[Outcome, tuple[str, str]] = {
    "added": ("new game", "new games"),
    "later": (
        "game comes in a later version, which takes the place of yours",
        "games come in later versions, which take the place of yours",
    ),
    "version": (
        "game was changed in two places. History lists both versions, and counts it once at most",
        "games were changed in two places. History lists both versions of each, and counts it once at most",
    ),
    "trash": ("deleted game goes to the trash", "deleted games go to the trash"),
    "deleted": (
        "game is in your trash, and stays there. History can bring it back",
        "games are in your trash, and stay there. History can bring them back",
    ),
    "earlier": (
        "game is an earlier version, and the later one stays",
        "games are earlier versions, and the later ones stay",
    ),
    "here": ("game is here already", "games are here already"),
}


class Item(NamedTuple):
    """One thing that is said, with the games that it is about."""

    text: str
    is_change: bool = True
    about: tuple[str, ...] = ()


def say_contents(games: int, trashed: int, boxes: Sequence[str], people: int) -> str:
    """Such as "3 games, your Fest Season box and what is noted of 4 people"."""
    things = [counted(games, "game")]
    if trashed:
        things.append(f"{trashed} in the trash")
    if len(boxes) == len(GAMES):
        things.append("both boxes")
    else:
        things += [f"your {GAMES[game].title} box" for game in boxes]
    if people:
        things.append(f"what is noted of {counted(people, 'person', 'people')}")
    return listed(things)


def say_backup(backup: Backup) -> str:
    contents = say_contents(backup.games, backup.trashed, backup.boxes, backup.people)
    instead = ", in place of the backup before" if backup.has_replaced else ""
    return f"Saved {contents} in {files.named(backup.path)}{instead}"


def backup_warnings(backup: Backup) -> list[str]:
    warnings = [f"{problem} It is in the backup as it is." for problem in backup.unreadable]
    warnings += [
        f"{files.named(path)} is left out: it is only in iCloud, or on a drive that is not here."
        for path in backup.absent
    ]
    if backup.kept:
        warnings.append(f"The backup before held something that is not here, so it is kept as {backup.kept}.")
    return warnings


def plan_items(plan: Plan) -> list[Item]:
    """In the present tense, so that they serve before the restore and after."""
    items = []
    for outcome, (one, several) in _OUTCOMES.items():
        if games := [each for each in plan.games if each.outcome == outcome]:
            items.append(Item(f"{counted(len(games), one, several)}.", games[0].file is not None, _named(games)))
    items += [Item(say_merge(merged), bool(merged.added)) for merged in plan.boxes.values()]
    if plan.people:
        items.append(Item(f"The colours and spellings of {some_of(plan.people)}."))
    return items


def plan_warnings(plan: Plan) -> list[str]:
    invented = [
        f"The backup's {GAMES[game].title} box: {warning}"
        for game, merged in plan.boxes.items()
        if merged.added
        for warning in merge_warnings(merged)
    ]
    parted = [
        f"{_say_record(record)} has versions with different results. It counts for nobody until you keep one, in the"
        " history or with `companion keep FILE`."
        for record in plan.parted
    ]
    return [*plan.warnings, *parted, *invented]


def _named(games: Sequence[Arrival]) -> tuple[str, ...]:
    """Every other version is named, since the user may want to compare the two."""
    if games[0].outcome == "here":
        return ()
    said = sorted(map(_say_game, games), reverse=True)
    if games[0].outcome == "version" or len(games) <= _MOST_NAMED + 1:
        return tuple(said)
    return (*said[:_MOST_NAMED], f"and {len(games) - _MOST_NAMED} more")


def _say_game(game: Arrival) -> str:
    return _say_record(game.record) if game.record else game.name


def _say_record(record: Record) -> str:
    return f"{history.day(record)} {GAMES[record.game].title}: {', '.join(record.setup.players)}".strip()


def undone_items(undone: Undone) -> list[Item]:
    items = []
    if games := [name for name in undone.removed if not name.startswith((f"{BOXES}/", f"{PEOPLE}/"))]:
        items.append(Item(f"{counted(len(games), 'game is', 'games are')} taken out again."))
    if games := [name for name in undone.reverted if not name.startswith((f"{BOXES}/", f"{PEOPLE}/"))]:
        items.append(Item(f"{counted(len(games), 'game is', 'games are')} back in the version from before."))
    for key, game in GAMES.items():
        if f"{BOXES}/{key}.toml" in undone.reverted:
            items.append(Item(f"Your {game.title} box is changed back."))
    if any(name.startswith(f"{PEOPLE}/") for name in undone.reverted):
        items.append(Item("The people are changed back."))
    if undone.kept:
        items.append(Item(f"Changed since, and so kept: {some_of(undone.kept)}.", is_change=False))
    if undone.removed or undone.reverted:
        items.append(Item(f"What went is still in {files.named(undone.folder)}", is_change=False))
    return items
