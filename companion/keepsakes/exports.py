"""Finished games for other programs: CSV, and BG Stats as a file, a link or a QR code."""

import csv
import io
import json
import re
import uuid
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import quote

from companion.core.errors import Refused, Unwritable
from companion.core.result import Result
from companion.core.text.matching import fold
from companion.keepsakes.stats import MEASURES
from companion.store.doubts import winners
from companion.store.files import GAMES
from companion.store.history import day, is_invented, play_id, played_at
from companion.store.record import Record

QUIET_ZONE = 2
LOWER_HALF = "▄"
_LONGEST_SITTING = timedelta(hours=16)
_CATEGORIES = tuple(name for measures in MEASURES.values() for name in measures if name != "total")
_COLUMNS = (
    *("game", "date", "id", "depth", "player", "seat", "place", "winner", "decided_by", "total"),
    *(*_CATEGORIES, "invented"),
)
_FORMULA_OR_NUMBER = re.compile(r"\s*[=+\-@＝＋－＠].*|\d[\d\s.,:/%eE+-]*", re.DOTALL)
_LINK = "https://app.bgstatsapp.com/createPlay.html?data="
_SOURCE = "Table Companion"
_NAMES = uuid.UUID("0b9f6f0c-3c1d-4f0b-8d57-52c4a7de9e30")


def _result(record: Record) -> Result:
    if record.result is None:
        raise Refused("Only a finished game can be exported.")
    return record.result


def score_rows(records: Sequence[Record]) -> list[dict[str, Any]]:
    """One row for each player of each game."""
    return [
        {
            "game": record.game,
            "date": day(record),
            "id": str(play_id(record)),
            "depth": record.setup.depth,
            "player": each.name,
            "seat": record.setup.players.index(each.name) + 1,
            "place": each.place,
            "winner": int(each.name in winners(record.result)),
            "decided_by": _result(record).decided_by,
            "total": each.total,
            **{name: points for name, points in each.categories.items() if name in _CATEGORIES},
            "invented": int(is_invented(record)),
        }
        for record in records
        for each in _result(record).standings
    ]


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula, or reading it as a number."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_OR_NUMBER.fullmatch(cell) else cell


def csv_text(records: Sequence[Record], *, semicolons: bool = False) -> str:
    """Where decimals are written with a comma, Excel splits a line at semicolons only."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, delimiter=";" if semicolons else ",")
    writer.writeheader()
    writer.writerows(
        {key: cell if key in ("date", "id") else _as_text(cell) for key, cell in row.items()}
        for row in score_rows(records)
    )
    return text.getvalue()


def _uuid(kind: str, name: str) -> uuid.UUID:
    return uuid.uuid5(_NAMES, f"{kind}:{fold(name)}")


def _moment(record: Record) -> datetime:
    return played_at(record) or datetime.now().astimezone()


def _stamp(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(" ", "seconds")


def _minutes(record: Record) -> int:
    """0 where it is not known: a scorepad is opened only when the game is over, and a game may rest for days."""
    if not (record.started and record.finished) or record.setup.depth == "scorepad":
        return 0
    taken = record.finished - record.started
    return round(taken.total_seconds() / 60) if timedelta() < taken <= _LONGEST_SITTING else 0


def _comments(record: Record) -> dict[str, str]:
    comments = []
    if is_invented(record):
        comments.append("Invented box numbers")
    if record.doubt:
        comments.append("Result in doubt")
    return {"comments": ". ".join(comments)} if comments else {}


def _scores(record: Record) -> list[tuple[str, dict[str, Any]]]:
    """By seat, each player and the keys that both routes into BG Stats have."""
    result, players = _result(record), record.setup.players
    return [
        (
            each.name,
            {
                "startPlayer": each.name == players[0],
                "rank": each.place,
                "winner": each.name in winners(result),
                "score": each.total,
            },
        )
        for each in sorted(result.standings, key=lambda each: players.index(each.name))
    ]


def bgsplay(records: Sequence[Record]) -> dict[str, Any]:
    """A `.bgsplay` file's JSON. Its uuids are the same in every export, so a second import adds nothing."""
    names = {fold(name): name for record in reversed(records) for name in record.setup.players}
    player_ids = {key: number for number, key in enumerate(names, 1)}
    game_ids = {game: number for number, game in enumerate(dict.fromkeys(each.game for each in records), 1)}
    changed = max((_stamp(_moment(record)) for record in records), default="")
    regulars = Counter(player_ids[fold(name)] for record in records for name in record.setup.players)
    return {
        "about": f"Plays from {_SOURCE}, an unofficial app, for import into BG Stats.",
        "games": [
            {"id": number, "uuid": str(_uuid("game", game)), "name": GAMES[game], "modificationDate": changed}
            | {"bggId": 0, "bggYear": 0, "highestWins": True, "noPoints": False}
            | {"cooperative": False, "usesTeams": False}
            for game, number in game_ids.items()
        ],
        "players": [
            {"id": number, "uuid": str(_uuid("player", key)), "name": names[key]}
            | {"isAnonymous": False, "modificationDate": changed}
            for key, number in player_ids.items()
        ],
        "locations": [],
        "plays": [_play(record, game_ids[record.game], player_ids) for record in records],
        "userInfo": {"meRefId": max(regulars, key=regulars.__getitem__, default=0)},
    }


def _play(record: Record, game_id: int, player_ids: dict[str, int]) -> dict[str, Any]:
    scores = _scores(record)
    highest = max(each["score"] for _, each in scores)
    return {
        "uuid": str(play_id(record)),
        "gameRefId": game_id,
        **dict.fromkeys(("playDate", "entryDate", "modificationDate"), _stamp(_moment(record))),
        "durationMin": _minutes(record),
        "ignored": False,
        "manualWinner": any(each["winner"] != (each["score"] == highest) for _, each in scores),
        "rounds": 0,
        "scoringSetting": 0,
        "usesTeams": False,
        **_comments(record),
        "playerScores": [
            {"playerRefId": player_ids[fold(name)], **each, "score": str(each["score"])}
            | {"seatOrder": seat, "newPlayer": False}
            for seat, (name, each) in enumerate(scores, 1)
        ],
    }


def bgstats_link(record: Record) -> str:
    """A link that hands BG Stats one play. Its ids are cut short, since each character makes the QR code larger."""
    data = {
        "sourceName": _SOURCE,
        "sourcePlayId": play_id(record).hex[:12],
        "playDate": _stamp(_moment(record).astimezone(UTC)),
        "durationMin": _minutes(record),
        **_comments(record),
        "game": {"name": GAMES[record.game], "sourceGameId": record.game, "highestWins": True, "noPoints": False},
        "players": [
            {"name": name, "sourcePlayerId": _uuid("player", name).hex[:6], **each} for name, each in _scores(record)
        ],
    }
    return _LINK + quote(json.dumps(data, ensure_ascii=False, separators=(",", ":")), safe=":,")


def qr_cells(text: str) -> list[list[tuple[bool, bool]]]:
    """A QR code, two modules to a cell: whether the upper and the lower one are dark.

    Draw each cell as LOWER_HALF in the lower module's colour, on the upper one's. A terminal fills the gap between its
    lines with the background, so the code stays unbroken where block characters alone would be striped.
    """
    import segno

    try:
        code = segno.make_qr(text, error="L")
    except segno.DataOverflowError:
        raise Unwritable("The link is too long for a QR code. Export the file instead.") from None
    rows = [list(row) for row in code.matrix_iter(border=QUIET_ZONE)]
    rows.append([0] * len(rows))
    return [
        [(bool(upper), bool(lower)) for upper, lower in zip(above, below, strict=True)]
        for above, below in zip(rows[::2], rows[1::2], strict=True)
    ]


def qr_lines(text: str) -> list[str]:
    """The code where there are no colours. The dark modules are drawn, so it is meant for black on white."""
    return ["".join(" ▄▀█"[2 * upper + lower] for upper, lower in row) for row in qr_cells(text)]
