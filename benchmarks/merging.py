"""The speed of merging people, restoring and merging boxes, as ratios in one run. Run: python -m benchmarks.merging"""

import compileall
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.past_games import played_home
from benchmarks.speed import COLD_RUNS, COMPANION, in_turns, report, seconds, without_cache
from companion.store.home import Home
from tests.support import ROOT

LIMIT = 3


def on_a_copy(home, *arguments):
    """Return the seconds that a command takes on a copy of the data folder, with no cache."""
    copy = Home(home.root.with_name("copy"))
    shutil.rmtree(copy.root, ignore_errors=True)
    shutil.copytree(home.root, copy.root)
    return without_cache([*COMPANION, *map(str, arguments)], copy)


def people(root, games=1000):
    home, backup, merge = (
        played_home(root / "games", games),
        root / "before.zip",
        ("people", "merge", "Janis", "Janice"),
    )
    history = partial(on_a_copy, home, "history")
    seconds([*COMPANION, "backup", str(backup)], home)
    times = in_turns(partial(on_a_copy, home, *merge), history, COLD_RUNS)
    yield report(f"people merge and history with no cache, {games:,} games", *times, LIMIT)
    seconds([*COMPANION, *merge], home)
    times = in_turns(partial(on_a_copy, home, "restore", backup), history, COLD_RUNS)
    yield report(f"restore after that merge and history with no cache, {games:,} games", *times, LIMIT)


def box_file(path, cards, row):
    path.write_text("\n".join(['game = "hair"', "[shows]", *(f"show-{number} = {{{row}}}" for number in range(cards))]))
    return path


def boxes(root, cards=20_000):
    theirs = box_file(root / "theirs.toml", cards, "rocked = 9")
    cases = {
        "a small box": (1, "level = 2"),
        "the same cards in part": (cards, "kicked = 12"),
        "other values": (cards, "rocked = 8"),
    }
    for name, (count, row) in cases.items():
        home = Home(root / name)
        seconds([*COMPANION, "box", "import", str(box_file(root / "mine.toml", count, row))], home)
        plain = partial(on_a_copy, home, "box", "import", theirs)
        times = in_turns(partial(plain, "--merge"), plain, COLD_RUNS)
        yield report(f"box import with and without --merge, {cards:,} cards into {name}", *times, LIMIT)


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "companion", quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not all([*people(Path(folder)), *boxes(Path(folder))]))
