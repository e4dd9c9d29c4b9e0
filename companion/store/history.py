"""The games in the data folder: listed, copied to try something, and deleted with a way back."""

import os
import shutil
import uuid
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from companion.core.box import INVENTED
from companion.core.errors import Unreadable
from companion.core.keys import place
from companion.core.result import Result
from companion.core.words import find, listed
from companion.store import files
from companion.store.games import GameFile, game_of
from companion.store.home import Home
from companion.store.recent import Saved, saved_games
from companion.store.record import Record

_COPY_OF = "copy_of"
_NEVER = datetime.fromtimestamp(0, UTC)
_PLAYS = uuid.UUID("6d1c0f0e-5b0a-4c56-9a43-7a1e1b6f2c11")


def history(home: Home) -> list[Saved]:
    """Every game but the demos, newest first; damaged files come last. A stored result saves the replay."""
    games = [completed(saved) for saved in saved_games(home) if not (saved.record and saved.record.demo)]
    return sorted(games, key=lambda saved: (saved.record and played_at(saved.record)) or _NEVER, reverse=True)


def completed(saved: Saved) -> Saved:
    """With what a file written by hand may lack: the result that its moves come to, and the file's own date."""
    if (record := saved.record) is None:
        return saved
    if record.result is None and record.lines:
        try:
            with place(files.named(saved.path)):
                record = replace(record, result=game_of(record).result)
        except Unreadable as error:
            return Saved(saved.path, None, error.message)
    if played_at(record) is None:
        with suppress(OSError):
            record = replace(record, started=datetime.fromtimestamp(int(saved.path.stat().st_mtime)).astimezone())
    return Saved(saved.path, record)


def played_at(record: Record) -> datetime | None:
    return record.finished or record.started


def day(record: Record) -> str:
    """The date on the table's own clock, as 2025-03-01."""
    return moment.date().isoformat() if (moment := played_at(record)) else ""


def is_copy(record: Record) -> bool:
    return _COPY_OF in record.unknown


def is_invented(record: Record) -> bool:
    box = record.tables.get("box", {})
    try:
        return bool(INVENTED.kind.load(box.get(find("invented", box), False)))
    except Unreadable:
        return False


def labels(record: Record) -> list[str]:
    """What must be said wherever the game shows."""
    marks = {"demo": record.demo, "copy": is_copy(record), "invented": is_invented(record)}
    return [label for label, applies in marks.items() if applies]


def winners(result: Result | None) -> tuple[str, ...]:
    """Fest Season's players can share a victory, but a tie in Hair Band is nobody's win."""
    return result.winners if result and result.decided_by != "tie" else ()


def outcome(result: Result | None) -> str:
    if result is None:
        return "unfinished"
    ending = "tied" if not winners(result) else "shared the win" if result.winners[1:] else "won"
    return f"{listed(result.winners)} {ending}"


def play_id(record: Record) -> uuid.UUID:
    """The same whenever it is asked for. A file with no id is known by its players and moves."""
    return uuid.uuid5(_PLAYS, record.id or "\n".join((record.game, *record.setup.players, *record.lines)))


def counting(games: Iterable[Saved]) -> list[Record]:
    """The games that statistics and exports take: finished, no demo, no copy, and each only once."""
    found: dict[uuid.UUID, Record] = {}
    for _, record, _ in games:
        if record and record.result and not record.demo and not is_copy(record):
            found.setdefault(play_id(record), record)
    return list(found.values())


def summary(path: Path, record: Record) -> dict[str, Any]:
    """What `history --json` prints for a game."""
    result = record.result
    return {
        "file": str(path),
        "game": record.game,
        "depth": record.setup.depth,
        "date": day(record),
        "players": list(record.setup.players),
        "finished": result is not None,
        "winners": list(winners(result)),
        "decided_by": result and result.decided_by,
        "scores": result and {each.name: each.total for each in result.standings},
        "copy": is_copy(record),
        "invented": is_invented(record),
    }


def copy_game(home: Home, path: Path) -> Path:
    """A game of its own in the data folder, which never counts."""
    file = GameFile(path, home)
    marked = {**file.record.unknown, _COPY_OF: file.record.id or str(play_id(file.record))}
    file.record = replace(file.record, id=uuid.uuid4().hex, unknown=marked)
    file.save_as(_free(home.games, f"{path.stem[:100]}-copy"))
    return file.path


def _trash(home: Home) -> Home:
    return Home(home.root / "trash")


def delete_game(home: Home, path: Path) -> Path:
    """Moves the file to the trash, and returns where it lies there."""
    return _move(path, _trash(home).root)


def trashed(home: Home) -> list[Saved]:
    return history(_trash(home))


def restore_game(home: Home, path: Path) -> Path:
    """Moves a file from the trash back among the games, under its old name if that is free."""
    return _move(path, home.games)


def _free(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _move(path: Path, folder: Path) -> Path:
    if not path.is_file():
        raise Unreadable(f"There is no file {files.named(path)}.")
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with files.locked(path), files.writing(folder):
        return Path(shutil.move(path, _free(folder, path.stem)))
