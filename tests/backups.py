"""Data folders and zips for the tests of backups."""

import io
import zipfile


def snapshot(folder, *, but=("undo", "cache")):
    """Each file's bytes and time, without locks."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {
        name: (path.read_bytes(), path.stat().st_mtime_ns)
        for name, path in paths.items()
        if not name.endswith(".lock") and name.split("/")[0] not in but
    }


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
