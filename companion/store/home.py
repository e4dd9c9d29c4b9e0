"""The data folder: where the user's games and boxes are kept."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from importlib import import_module
from itertools import count
from pathlib import Path


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def default(cls) -> "Home":
        if chosen := os.environ.get("COMPANION_HOME"):
            return cls(Path(os.path.expanduser(chosen)).absolute()).settled()  # noqa: PTH111 - Path's raises on ~nobody
        from platformdirs import user_data_path

        return cls(user_data_path("table-companion", appauthor=False)).settled()

    @property
    def journal(self) -> Path:
        """Exists only while a merge of two people is under way, or after one was cut short."""
        return self.root / "people" / "journal"

    def settled(self) -> "Home":
        """With any merge of two people that was cut short finished or dropped. Without one, that costs one stat."""
        if os.path.lexists(self.journal):
            import_module("companion.store.people_merging").settle(self)
        return self

    @property
    def games(self) -> Path:
        return self.root / "games"

    @property
    def trash(self) -> "Home":
        return Home(self.root / "trash")

    def box(self, game: str) -> Path:
        return self.root / "boxes" / f"{game}.toml"

    def saved(self) -> list[Path]:
        """The game files, most recently changed first. Nothing is opened."""
        self.settled()
        found = [*_toml_files(self.games), *_toml_files(self.root)]
        return [Path(path) for _, path in sorted(found, reverse=True)]

    def fresh_paths(self, game: str, players: Sequence[str]) -> Iterator[Path]:
        """Names for a new game's file. Only letters and digits of the players' names reach the file system."""
        names = [re.sub(r"[\W_]+", "", name.lower())[:8] for name in players]
        parts = [game, str(date.today()), *filter(None, names)]
        return numbered_paths(self.games, "-".join(parts))


def numbered_paths(folder: Path, stem: str) -> Iterator[Path]:
    """`stem.toml`, `stem-2.toml`, `stem-3.toml` and so on, without end."""
    yield folder / f"{stem}.toml"
    for number in count(2):
        yield folder / f"{stem}-{number}.toml"


def _toml_files(folder: Path) -> Iterator[tuple[int, str]]:
    """When each TOML file in the folder was changed, and its path. Hidden files and those out of reach are left out."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith(".") or not entry.name.lower().endswith(".toml"):
                continue
            with suppress(OSError):
                if entry.is_file():
                    yield entry.stat().st_mtime_ns, entry.path
