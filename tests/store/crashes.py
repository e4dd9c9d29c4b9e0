"""Every state in which a crash could leave the data folder, for each command that changes several files.

`crashes_of_1_1.json` and `crashes_of_1_2.json` were written by running this file with those releases of the companion:
    python crashes.py EMPTY_FOLDER crashes_of_1_2.json
"""

import json
import os
import shutil
import sys
from pathlib import Path

from companion.cli.main import run

WRITES = ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.utime", "os.chmod")
CHANGES = {
    "merge": "people merge Jannis Janis",
    "unmerge": "people undo",
    "restore": "restore backup.zip",
    "unrestore": "restore --undo",
    "add": "box import --merge friend.toml",
    "unadd": "box undo",
}


def contents(root):
    """Return each file's text by its name, without locks, half-written files and the cache."""
    paths = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("[!.]*")) if path.is_file()}
    return {name: path.read_bytes().decode() for name, path in paths.items() if not name.startswith("cache/")}


def lay_out(root, state):
    shutil.rmtree(root, ignore_errors=True)
    for name, text in state.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())


def _run(home, *lines):
    os.environ["COMPANION_HOME"] = str(Path(home).absolute())
    for line in lines:
        assert run(line.split() if isinstance(line, str) else line) == 0


def _prepare():
    """Make a data folder, and another computer's backup with a later version, a new game, a row and a colour."""
    Path("home/games").mkdir(parents=True)
    _run(
        "home",
        "new fest Jannis Bo --depth scorepad --file home/games/one.toml",
        ["move", "home/games/one.toml", "Jannis: score tracks 5", "finish"],
        "new fest Bo JANNIS --depth scorepad --file home/games/two.toml",
        "details home/games/one.toml --colour Jannis=red",
        "box set fest master 5",
    )
    shutil.copytree("home", "other")
    _run(
        "other",
        ["move", "other/games/two.toml", "Bo: score tracks 7"],
        "new fest Cy Di --depth scorepad --file other/games/three.toml",
        "details other/games/three.toml --colour Cy=blue",
        "box set fest knob 1 2",
        "backup backup.zip",
    )
    Path("friend.toml").write_text('game = "fest"\ngenre_vp = [1, 3]')


def record_crashes(folder, output):
    """Run each change and then its undo, and save the folder's states just before each write, and at the end."""
    os.chdir(folder)
    _prepare()
    seen = []

    def watch(event, arguments):
        if event in WRITES and (event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            seen.append(contents(Path("home")))

    sys.addaudithook(watch)
    start, texts, crashes = contents(Path("home")), [], {}
    for name, line in CHANGES.items():
        if not name.startswith("un"):
            lay_out(Path("home"), start)
        seen.clear()
        _run("home", line)
        states = [*seen, contents(Path("home"))]
        states = [state for at, state in enumerate(states) if state not in states[:at]]
        texts += sorted({text for state in states for text in state.values()} - set(texts))
        crashes[name] = [{path: texts.index(text) for path, text in state.items()} for state in states]
    Path(output).write_text(json.dumps({"texts": texts, "crashes": crashes}))


def read_crashes(path):
    """Return the states of each change, from the one before it began to the one after it ended."""
    data = json.loads(path.read_text())
    return {
        name: [{file: data["texts"][number] for file, number in state.items()} for state in states]
        for name, states in data["crashes"].items()
    }


if __name__ == "__main__":
    record_crashes(sys.argv[1], Path(sys.argv[2]).absolute())
