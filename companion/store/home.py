"""The data folder: where the user's games and boxes are kept."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def default(cls) -> "Home":
        if chosen := os.environ.get("COMPANION_HOME"):
            return cls(Path(os.path.expanduser(chosen)).absolute())  # noqa: PTH111 - Path's own raises on ~nobody
        from platformdirs import user_data_path

        return cls(user_data_path("table-companion", appauthor=False))

    @property
    def games(self) -> Path:
        return self.root / "games"

    def box(self, game: str) -> Path:
        return self.root / "boxes" / f"{game}.toml"

    def saved(self) -> list[Path]:
        """The game files, most recently changed first. Nothing is opened."""
        found = []
        for folder in (self.games, self.root):
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.lower().endswith(".toml") and not entry.name.startswith("."):
                        with suppress(OSError):
                            found += [(entry.stat().st_mtime_ns, entry.path)] * entry.is_file()
        return [Path(path) for _, path in sorted(found, reverse=True)]

    def fresh_paths(self, game: str, players: Sequence[str]) -> Iterator[Path]:
        """Names for a new game's file. Only letters and digits of the players' names reach the file system."""
        names = "-".join(filter(None, (re.sub(r"[\W_]+", "", name.lower())[:8] for name in players)))
        stem = f"{game}-{date.today()}-{names}".rstrip("-")
        return (self.games / f"{stem}{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
