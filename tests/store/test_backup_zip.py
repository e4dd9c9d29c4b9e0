"""A backup that is damaged, too large or not to be trusted is refused whole, and the error says why."""

import json
import stat
import struct
import zipfile

import pytest

from companion.core.errors import Unreadable
from companion.store import backup_zip
from companion.store.backup_zip import MANIFEST, BackupFile
from tests.backups import snapshot, zipped

GAME = b'game = "hair"\nplayers = ["Axl", "Lita"]\n'
EMPTY = (MANIFEST, b'{"format": 1, "files": {}}')
GOOD = [EMPTY, ("games/a.toml", GAME)]
WHOLE = backup_zip.pack([BackupFile("games/a.toml", GAME, 0)])
_FLAGS, _SIZE = 8, 24
"""Where they stand in an entry of a zip's list of files."""


def link():
    info = zipfile.ZipInfo("games/b.toml")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def with_last_entry(raw, at, value):
    start = raw.rindex(b"PK\x01\x02") + at
    return raw[:start] + value + raw[start + len(value) :]


def listing(name, modified=0):
    return (MANIFEST, json.dumps({"format": 1, "files": {name: {"modified": modified, "crc32": 0}}}))


BAD = {
    "empty": (b"", "It is empty"),
    "text": (GAME, "not a zip file"),
    "cut off": (WHOLE[:-30], "cut off or damaged"),
    "changed": (zipped([*GOOD, ("b.toml", b"abc")], zipfile.ZIP_STORED).replace(b"abc", b"abd"), "'b.toml' does not"),
    "no manifest": (zipped(GOOD[1:]), "no backup"),
    "two backups": (zipped([*GOOD, (f"old/{MANIFEST}", b"")]), "several backups"),
    "newer": (zipped([(MANIFEST, b'{"format": 2}')]), "Update the app"),
    "bad manifest": (zipped([(MANIFEST, b"[1]"), GOOD[1]]), "cannot be read"),
    "bad date": (zipped([listing("games/a.toml", 10**30), GOOD[1]]), "no possible date"),
    "missing": (zipped([listing("games/b.toml"), GOOD[1]]), "'games/b.toml' is missing"),
    "password": (with_last_entry(WHOLE, _FLAGS, b"\x01"), "password"),
    "twice": (zipped([*GOOD, ("games/A.toml", GAME)]), "two files called"),
    "link": (zipped([*GOOD, (link(), b"elsewhere")]), "is a link"),
    "method": (zipped(GOOD, zipfile.ZIP_BZIP2), "unusual method"),
    "large": (zipped([*GOOD, ("b.toml", bytes(10_000_001))]), "'b.toml' is larger than 10 MB"),
    "larger than it says": (
        with_last_entry(zipped([*GOOD, ("b.toml", bytes(10_000_001))]), _SIZE, struct.pack("<I", 10)),
        "'b.toml' does not unpack",
    ),
    "listed outside": (zipped([listing("../b.toml"), ("b.toml", b"")]), "could lead out"),
    **{
        name: (zipped([*GOOD, (name, GAME)]), "could lead out")
        for name in ("../b.toml", "games/../../b.toml", "/b.toml", "C:b.toml", "..\\b.toml")
    },
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_archive_is_refused_whole(cli, tmp_path, case):
    raw, why = BAD[case]
    (tmp_path / "bad.zip").write_bytes(raw)
    done = cli("restore", tmp_path / "bad.zip", "--json")
    assert (done.status, done.data["code"], list(snapshot(tmp_path))) == (2, "unreadable", ["bad.zip"])
    assert why in done.data["message"]


@pytest.mark.parametrize(
    ("limit", "value", "why"),
    [
        ("MOST_FILES", 1, "files, which is the limit"),
        ("_MOST_MEMBERS", 2, "more than 20,000 files"),
        ("UNPACKED_BYTES", 2 * len(GAME) - 1, "come to more than"),
        ("ZIP_BYTES", 100, "It is larger than"),
    ],
)
def test_each_limit_holds(cli, tmp_path, monkeypatch, limit, value, why):
    (tmp_path / "big.zip").write_bytes(zipped([*GOOD, ("b.toml", GAME)]))
    assert cli("restore", tmp_path / "big.zip", "--dry-run").status == 0
    monkeypatch.setattr(backup_zip, limit, value)
    assert why in cli("restore", tmp_path / "big.zip").err


def test_a_changed_byte_anywhere_is_refused_or_harmless():
    for at in range(len(WHOLE)):
        for mask in (0x01, 0x80):
            try:
                members = backup_zip.unpack(WHOLE[:at] + bytes([WHOLE[at] ^ mask]) + WHOLE[at + 1 :]).members
            except Unreadable:
                continue
            assert members == [BackupFile("games/a.toml", GAME, 0)]
