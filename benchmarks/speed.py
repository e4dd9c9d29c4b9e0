"""Each speed target as a ratio measured in one run. Run: python -m benchmarks.speed (Linux or macOS)

With --history, it measures only the history and the statistics.
"""

import compileall
import fcntl
import os
import pty
import select
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from functools import partial
from pathlib import Path

from benchmarks.past_games import played_home
from companion.core.setup import Setup
from companion.fest.setup import default_genres
from companion.store.games import GameFile, new_game
from companion.store.home import Home
from tests.support import GENRES, PLAYERS, ROOT, sample_box, sample_moves

RUNS = 31
COLD_RUNS = 3
COMPANION = [sys.executable, "-m", "companion"]
MINIMAL_TYPER = "import typer\napp = typer.Typer()\n@app.command()\ndef add(a: int = 1):\n    print(a + 1)\napp()"
MINIMAL_TEXTUAL = """
import typer
cli = typer.Typer()
@cli.command()
def main():
    from textual.app import App
    from textual.widgets import Static
    class Minimal(App):
        def compose(self):
            yield Static("Scorepad")
    Minimal().run()
cli()
"""


class Terminal:
    """A program in a real pseudo-terminal of 120×40."""

    def __init__(self, command, home):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
        environment = {**os.environ, "COMPANION_HOME": str(home.root), "TERM": "xterm-256color"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment)
        os.close(slave)

    def until(self, words):
        """The moment at which these words have been drawn."""
        seen = b""
        while words.encode() not in seen:
            if not select.select([self.master], [], [], 20)[0]:
                sys.exit(f"{words!r} never appeared")
            seen += os.read(self.master, 65536)
        return time.perf_counter()

    def settle(self):
        while select.select([self.master], [], [], 0.15)[0]:
            os.read(self.master, 65536)

    def timed(self, keys, words):
        self.settle()
        start = time.perf_counter()
        os.write(self.master, keys.encode())
        return self.until(words) - start

    def close(self):
        """The resident memory, in MB."""
        self.settle()
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        return int(kilobytes) / 1024


def seconds(command, home=None):
    environment = {**os.environ, "COMPANION_HOME": str(home.root)} if home else None
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    return time.perf_counter() - start


def in_turns(ours, base, runs=RUNS):
    """Both sides take turns, so that a busy machine slows them alike."""
    return list(zip(*((ours(), base()) for _ in range(runs)), strict=True))


def report(what, ours, base, limit, unit="ms"):
    """The ratio is the median over the pairs of runs."""
    a, b = (statistics.median(each) * (1000 if unit == "ms" else 1) for each in (ours, base))
    ratio = statistics.median(one / other for one, other in zip(ours, base, strict=True))
    is_met = limit is None or ratio <= limit
    verdict = f" (limit {limit}×)" if limit else ""
    print(f"{what}: {a:.0f} {unit} against {b:.0f} {unit}, {ratio:.2f}×{verdict}{'' if is_met else '  MISSED'}")
    return is_met


def first_paint(command, home):
    terminal = Terminal(command, home)
    return terminal.until("Scorepad") - terminal.started, terminal.close()


def long_fest(home, moves, players=PLAYERS["fest"]):
    """Legal turns on a box whose faders are long enough for any number of them."""
    box = sample_box("fest")
    for key, answer in {
        "master": "60",
        **{f"faders.{len(players)}.{each}": " ".join("-" * 60) for each in ("artist", "project")},
    }.items():
        box = box.with_rows(box.schema.parse_answer(key, answer))
    game = new_game("fest", Setup(players, "full", GENRES[: len(default_genres(len(players)))]), box)
    return GameFile.create(game.enter(["collect" if (moves - n) % 2 else "sell 1" for n in range(moves)]), home).path


def long_hair(home, times):
    """The sample's rounds again and again; what no longer fits is forced."""
    moves = sample_moves("hair")
    game = new_game("hair", Setup(PLAYERS["hair"]), sample_box("hair")).enter(moves)
    again = [f"! {line}" for line in game.lines[7:]]
    return GameFile.create(game.but(lines=(*game.lines, *again * times)[: len(moves) * times]), home).path


def entering(path, home):
    """From Enter to the receipt, and from a line's last key to its preview."""
    terminal, enters, previews = Terminal([*COMPANION, "play", str(path)], home), [], []
    terminal.until("turns left")
    for _ in range(RUNS):
        os.write(terminal.master, b"sell ")
        previews.append(terminal.timed("1", "and sold 1"))
        enters.append(terminal.timed("\r", "✓"))
    terminal.close()
    return enters, previews


def filled_home(root, count):
    home = Home(root)
    game = new_game("fest", Setup(PLAYERS["fest"], "full", GENRES[:5]), sample_box("fest")).enter(sample_moves("fest"))
    raw = GameFile.create(game, home).path.read_bytes()
    for number in range(1, count):
        (home.games / f"{number}.toml").write_bytes(raw)
    return home


def without_cache(command, home):
    shutil.rmtree(home.root / "cache", ignore_errors=True)
    return seconds(command, home)


OPENINGS = {
    "History": ("8", "Export all"),
    "Stats": ("s", "Win rate"),
    "Stats, Winning": ("7", "Winners"),
}
"""In the app and in this order: the key, and words that the screen then draws."""


def openings(home):
    terminal = Terminal(COMPANION, home)
    terminal.until("Scorepad")
    times = [terminal.timed(key, words) for key, words in OPENINGS.values()]
    terminal.close()
    return times


def looking_back(root):
    """The runs with no cache come first, and the last of them leaves it filled."""
    homes = played_home(root / "thousand", 1000), played_home(root / "hundred", 100)
    met = []
    for name in ("history", "stats"):
        cold = (partial(without_cache, [*COMPANION, name], home) for home in homes)
        report(f"{name} with no cache, 1,000 games and 100", *in_turns(*cold, COLD_RUNS), None)
    earlier = played_home(root / "earlier", 1000, has_replay_stats=False)
    for home, saved_by, limit in ((earlier, "an earlier release", None), (homes[0], "this release", 2)):
        cold = (partial(without_cache, [*COMPANION, name], home) for name in ("stats", "history"))
        what = f"stats and history with no cache, 1,000 games saved by {saved_by}"
        met.append(report(what, *in_turns(*cold, COLD_RUNS), limit))
    for words in ("history", "stats", "stats --player Janis"):
        warm = (partial(seconds, [*COMPANION, *words.split()], home) for home in homes)
        met.append(report(f"{words}, 1,000 games and 100", *in_turns(*warm), 3))
    many, few = in_turns(*(partial(openings, home) for home in homes))
    for at, name in enumerate(OPENINGS):
        times = [each[at] for each in many], [each[at] for each in few]
        met.append(report(f"{name} in the app, 1,000 games and 100", *times, 3))
    return all(met)


def everything_else(root):
    home, few, many = Home(root / "home"), filled_home(root / "few", 10), filled_home(root / "many", 1000)
    met = []
    bare = partial(seconds, [sys.executable, "-c", MINIMAL_TYPER])
    for name, words in (("fest artist", "--cost 6 --volume 2"), ("hair show", "spacewood --die 6 --rating 4")):
        command = [*COMPANION, *name.split(), *words.split()]
        met.append(report(name, *in_turns(partial(seconds, command), bare), 1.25))

    bare = partial(first_paint, [sys.executable, "-c", MINIMAL_TEXTUAL], home)
    for what, games in (("10 games", played_home(root / "ten", 10)), ("10 copies of a game", few)):
        ours, base = in_turns(partial(first_paint, COMPANION, games), bare)
        met.append(report(f"first paint, {what}", [each[0] for each in ours], [each[0] for each in base], 1.35))
    met.append(report("memory", [each[1] for each in ours], [each[1] for each in base], 1.5, "MB"))

    (late, late_previews), (early, early_previews) = (entering(long_fest(home, moves), home) for moves in (2500, 25))
    met.append(report("Enter to repaint, move 2,500 and 25", late, early, 2))
    met.append(report("key to preview, move 2,500 and 25", late_previews, early_previews, 2))

    long, usual = ([*COMPANION, "show", str(long_hair(home, times))] for times in (10, 1))
    met.append(report("show, 3,780 moves and 378", *in_turns(lambda: seconds(long), lambda: seconds(usual)), 3))
    met.append(
        report(
            "home, 1,000 games and 10",
            *in_turns(lambda: first_paint(COMPANION, many)[0], lambda: first_paint(COMPANION, few)[0]),
            2,
        )
    )
    return all(met)


def main(root):
    compileall.compile_dir(ROOT / "companion", quiet=1)  # as installing does
    parts = [looking_back] if "--history" in sys.argv[1:] else [everything_else, looking_back]
    met = [part(root) for part in parts]
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPANION_HOME"] = str(Path(folder) / "home")
        sys.exit(not main(Path(folder)))
