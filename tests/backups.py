"""Data folders and zips for the tests of backups."""

import errno
import io
import re
import zipfile
from itertools import count

from companion.store import files
from companion.store.home import Home


def snapshot(folder, *, but=("undo", "cache")):
    """Each file's bytes and time, without locks."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {
        name: (path.read_bytes(), path.stat().st_mtime_ns)
        for name, path in paths.items()
        if not name.endswith(".lock") and name.split("/")[0] not in but
    }


def fill_disk_after(monkeypatch, file_count):
    """Make the disk full once so many files have been written."""
    written, create = count(), files.create

    def failing(path, raw):
        if next(written) >= file_count:
            raise OSError(errno.ENOSPC, "No space left on device")
        create(path, raw)

    monkeypatch.setattr(files, "create", failing)


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """`members` are pairs of a name or a ZipInfo, and bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, raw in members:
            archive.writestr(name, raw)
    return packed.getvalue()


AXL = "Axl: set awesome 31; set fans 250; set album yes; next"
LITA = "Lita: set awesome 35; set fans 300; set album yes; next"


class Laptop:
    """A data folder of its own, worked by the command line."""

    def __init__(self, cli, monkeypatch, root):
        self._cli, self._monkeypatch, self.home = cli, monkeypatch, Home(root)

    def __call__(self, *arguments, status=0):
        self._monkeypatch.setenv("COMPANION_HOME", str(self.home.root))
        done = self._cli(*arguments)
        assert done.status == status, done.err
        return done

    def plays(self, *lines, name="night"):
        """Starts a win check of Axl and Lita, and returns its file."""
        path = self.home.games / f"{name}.toml"
        self("new", "hair", "Axl", "Lita", "--depth", "check", "--file", path)
        for line in lines:
            self("move", path, line)
        return path

    def backup(self):
        root = self.home.root
        path = next(each for number in count(1) if not (each := root.with_name(f"{root.name}-{number}.zip")).exists())
        self("backup", path)
        return path

    def restores(self, *backups):
        """Returns the outcomes of the last restore."""
        done = [self("restore", each, "--json").data for each in backups]
        return [game["outcome"] for game in done[-1]["games"]]

    @property
    def night(self):
        return self.home.games / "night.toml"

    @property
    def listed(self):
        return self("history", "--json").data["games"]

    @property
    def winners(self):
        """Of the games that count. The statistics, the export and the people must agree on them."""
        rows = self("export", "csv", "--json").data["rows"]
        exported = sorted(row["player"] for row in rows if row["winner"])
        stats = self("stats", "--json").data
        for players in (
            [*stats["fest"]["players"], *stats["hair"]["players"]],
            self("people", "--json").data["people"],
        ):
            assert sorted(each["name"] for each in players for _ in range(each["wins"])) == exported
        return exported


def rewrite(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def without_keys(path, *keys):
    """Makes the file one that an earlier release could have saved."""
    path.write_text(re.sub(rf"(?m)^({'|'.join(keys)}) = .*\n", "", path.read_text(encoding="utf-8")), encoding="utf-8")
    return path
