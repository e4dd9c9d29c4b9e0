"""The wording and the layout of what the commands on backups, boxes and people print."""

import re
from pathlib import Path

import pytest

SESSIONS = {
    "people": ["people", "people merge Jannis Janis --dry-run", "people merge Jannis Janis", "people", "people undo"],
    "backups": [
        *("box set fest knob 1 2", "backup a.zip", "backup a.zip", "restore a.zip", "move home/games/one.toml finish"),
        *("box import empty.toml", "box set fest master 7", "restore a.zip --dry-run"),
        *("restore a.zip", "restore --undo"),
    ],
    "boxes": [
        *("box import --merge friend.toml --dry-run", "box import --merge friend.toml --take master", "box show fest"),
        *("box undo", "box set hair shows.Roxy level=2 rocked=9", "box set hair gear.Wig at=show gives=bonus:1"),
        "box show hair",
    ],
}


@pytest.mark.parametrize("name", SESSIONS)
def test_how_it_reads(cli, home, monkeypatch, snapshot, name):
    home.games.mkdir(parents=True)
    monkeypatch.chdir(home.root.parent)
    Path("friend.toml").write_text('game = "fest"\nmaster = 6\nknob = [1, 2]\nparts.hype.2 = "draw"')
    Path("empty.toml").write_text('game = "fest"')
    for file, player in (("one", "Jannis"), ("two", "Janis")):
        cli(
            "new",
            "fest",
            player,
            "Bo",
            "--depth",
            "scorepad",
            "--date",
            "2025-03-01",
            "--file",
            home.games / f"{file}.toml",
        )
    cli("box", "set", "fest", "master", 5)
    lines = []
    for line in SESSIONS[name]:
        done = cli(*line.replace("home/", f"{home.root}/").split())
        assert done.status == 0, done.err
        lines += [] if line.startswith("move") else [f"$ {line}", done.out]
    assert re.sub(re.escape(str(home.root)) + r"\S*", "FILE", "\n".join(lines)) == snapshot
