"""Moves games to the trash and back, and lets the user pick one of a game's diverged versions."""

from collections.abc import Callable, Sequence
from pathlib import Path

from companion.core.errors import Refused, Unreadable
from companion.store import ancestry, files, toml_files
from companion.store.ancestry import Ancestry
from companion.store.files import is_same_file
from companion.store.history import GameSummary
from companion.store.home import Home, free_game_path
from companion.store.index import index, trash_index
from companion.store.versions import compare_files, read_version


def delete_game(home: Home, path: Path) -> Path:
    """Move a game's file and its earlier versions to the trash, and return its path there.

    Any diverged version is marked as later than it, so that backups carry this choice to other computers.
    """
    entry = index(home).entry_for(path)
    if entry and is_same_file(entry.path, path):
        for diverged in entry.diverged_files:
            _change_ancestry(diverged, ancestry.as_picked, [path])
    return _move_all(path, entry, home.games, home.trash.root)


def keep_version(home: Home, path: Path) -> list[Path]:
    """Mark `path` as its game's latest version, move the other listed versions to the trash, and return their paths."""
    entry = index(home).entry_for(path)
    if entry is None:
        raise Refused(
            f"{files.named(path)} is not a game in the history. Name one of the files that the history lists."
        )
    others = [each for each in (entry.path, *entry.diverged_files) if not is_same_file(each, path)]
    if not others:
        raise Refused(f"The game in {files.named(path)} has no other version, so there is nothing to choose.")
    _change_ancestry(path, ancestry.as_picked, others)
    return [_move(each, home.games, home.trash.root) for each in others]


def restore_game(home: Home, path: Path) -> Path:
    """Move a file from the trash back to the games, under its old name if that is free, and return its path.

    If a later version exists, the restored one is marked as diverged from it, so that the history lists both.
    """
    back = _move_all(path, trash_index(home).entry_for(path), home.trash.root, home.games)
    listed = index(home).entry_for(back)
    if listed and compare_files(back, listed.path) == "earlier":
        _change_ancestry(back, ancestry.as_restored, [listed.path, *listed.diverged_files])
    return back


def _change_ancestry(
    path: Path, change: Callable[[Ancestry, list[Ancestry]], Ancestry], others: Sequence[Path]
) -> None:
    """Rewrite a file's ancestry with `change`, which also gets the ancestries of the other files."""
    with files.locked(path):
        version = read_version(path)
        line = change(version.ancestry, [read_version(each).ancestry for each in others])
        toml_files.write(path, ancestry.with_ancestry(version.raw, path, line))


def _move_all(path: Path, entry: GameSummary | None, source: Path, target: Path) -> Path:
    """Move a game's file and its older versions. The older go first, so that a crash cannot leave one as the latest."""
    if entry is None or not is_same_file(entry.path, path):
        return _move(path, source, target)
    for earlier in entry.earlier_files:
        _move(earlier, source, target)
    return _move(entry.path, source, target)


def _move(path: Path, source: Path, target: Path) -> Path:
    """Move a file from the folder `source` to `target`, keeping its subfolder, and return its new, unused path."""
    if not (path.is_file() or path.is_symlink()):
        raise Unreadable(f"There is no file {files.named(path)}.")
    folder = target / path.parent.relative_to(source) if path.is_relative_to(source) else target
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with files.locked(path), files.writing(folder):
        to = free_game_path(folder, path.stem)
        if path.is_symlink():  # a relative link would lead nowhere from its new place
            to.symlink_to(path.resolve())
            path.unlink()
        else:
            files.move(path, to)
    return to
