"""Finished games for other programs: CSV, and BG Stats as a file, a link or a QR code."""

import csv
import io
import json
import re
import uuid
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import quote

from companion.core.errors import Refused, Unwritable
from companion.core.result import Result, Standing
from companion.core.text.matching import fold
from companion.games import GAMES
from companion.playlog.json_view import JsonObject
from companion.playlog.measures import MEASURES
from companion.store.doubts import winners
from companion.store.games import game_of
from companion.store.history import day, is_invented, play_id, played_at, playing_time
from companion.store.record import Record
from companion.store.replay_stats import has_every_turn

QUIET_ZONE = 2
LOWER_HALF = "▄"
_BLOCKS = {(False, False): " ", (False, True): LOWER_HALF, (True, False): "▀", (True, True): "█"}
"""By whether the upper and the lower half are dark."""
_CATEGORIES = tuple(name for name in (*MEASURES["fest"], *MEASURES["hair"]) if name != "total")
_FIRST_COLUMNS = ("game", "date", "id", "depth", "player", "seat", "place", "winner", "decided_by", "total")
_COLUMNS = (*_FIRST_COLUMNS, *_CATEGORIES, "invented", "location", "note")
"""New columns go last, so that sheets which count columns keep working. `place` is the rank."""
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_NOT_TEXT = re.compile(
    rf"\s*[=+\-@＝＋－＠].*|true|false|#[a-z/0]+[!?]|#n/a|(?=.*\d)([\d\s.,:/%()$€£¥+-]|(?<=\d)e|(?<![a-z])[ap]m|{_MONTHS})+",
    re.DOTALL | re.IGNORECASE,
)
"""What a spreadsheet takes for a formula, a truth value, an error, a number, a date or a time."""
_LINK = "https://app.bgstatsapp.com/createPlay.html?data="
_SOURCE = "Table Companion"
_NAMES = uuid.UUID("0b9f6f0c-3c1d-4f0b-8d57-52c4a7de9e30")


def _result(record: Record) -> Result:
    if record.result is None:
        raise Refused("Only a finished game can be exported.")
    return record.result


def score_rows(records: Sequence[Record]) -> list[JsonObject]:
    """One row for each player of each game."""
    return [_score_row(record, standing) for record in records for standing in _result(record).standings]


def _score_row(record: Record, standing: Standing) -> JsonObject:
    return {
        "game": record.game,
        "date": day(record),
        "id": str(play_id(record)),
        "depth": record.setup.depth,
        "player": standing.name,
        "seat": record.setup.players.index(standing.name) + 1,
        "place": standing.place,
        "winner": int(_has_won(record, standing)),
        "decided_by": _result(record).decided_by,
        "total": standing.total,
        **{name: points for name, points in standing.categories.items() if name in _CATEGORIES},
        "invented": int(is_invented(record)),
        "location": record.details.place,
        "note": record.details.note,
    }


def _has_won(record: Record, standing: Standing) -> bool:
    return standing.name in winners(record.result)


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from reading text as anything else."""
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.fullmatch(cell) else cell


def csv_text(records: Sequence[Record], *, semicolons: bool = False) -> str:
    """The rows as CSV. Semicolons are for Excel where decimals are written with a comma."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, delimiter=";" if semicolons else ",")
    writer.writeheader()
    for row in score_rows(records):
        writer.writerow({key: cell if key in ("date", "id") else _as_text(cell) for key, cell in row.items()})
    return text.getvalue()


def _uuid(kind: str, name: str) -> uuid.UUID:
    return uuid.uuid5(_NAMES, f"{kind}:{fold(name)}")


def _moment(record: Record) -> datetime:
    return played_at(record) or datetime.now().astimezone()


def _end(record: Record) -> datetime:
    """Return when the game ended. Of one that was typed in later, only the day is known."""
    return record.finished if record.finished and not record.details.date else _moment(record)


def _minutes(record: Record) -> int:
    """Return the playing time, or 0 for unknown, as of a game that was joined under way. Only a correction does that."""
    minutes = playing_time(record) or 0
    is_corrected = any("set " in line or line.startswith("!") for line in record.lines)
    return 0 if minutes and is_corrected and not has_every_turn(game_of(record)) else minutes


def _stamp(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(" ", "seconds")


def _comments(record: Record) -> dict[str, str]:
    """The key `comments`, if there is anything to say."""
    comments = [record.details.note] if record.details.note else []
    if is_invented(record):
        comments.append("Invented box numbers")
    if record.doubt:
        comments.append("Result in doubt")
    return {"comments": _sentences(comments)} if comments else {}


def _sentences(texts: Sequence[str]) -> str:
    *earlier, last = texts
    return " ".join([*(text if text.endswith((".", "!", "?")) else f"{text}." for text in earlier), last])


def _by_seat(record: Record) -> list[Standing]:
    return sorted(_result(record).standings, key=lambda standing: record.setup.players.index(standing.name))


def _score_keys(record: Record, standing: Standing) -> JsonObject:
    """A player's keys that the file and the link both have."""
    return {
        "startPlayer": standing.name == record.setup.players[0],
        "rank": standing.place,
        "winner": _has_won(record, standing),
        **({} if standing.total is None else {"score": standing.total}),
    }


def bgsplay(records: Sequence[Record]) -> JsonObject:
    """A `.bgsplay` file's JSON. Its uuids are the same in every export, so a second import adds nothing.

    The records come newest first, so a player is spelled as in their latest game. Whoever has played most is "me".
    """
    spellings = {fold(name): name for record in reversed(records) for name in record.setup.players}
    player_ids = {key: number for number, key in enumerate(spellings, 1)}
    places = {fold(record.details.place): record.details.place for record in reversed(records) if record.details.place}
    place_ids = {key: number for number, key in enumerate(places, 1)}
    games = dict.fromkeys(record.game for record in records)
    game_ids = {game: number for number, game in enumerate(games, 1)}
    changed = max((_stamp(_moment(record)) for record in records), default="")
    plays = Counter(player_ids[fold(name)] for record in records for name in record.setup.players)
    return {
        "about": f"Plays from {_SOURCE}, an unofficial app, for import into BG Stats.",
        "games": [_game(game, number, changed) for game, number in game_ids.items()],
        "players": [_player(spellings[key], number, changed) for key, number in player_ids.items()],
        "locations": [_location(places[key], number, changed) for key, number in place_ids.items()],
        "plays": [_play(record, game_ids[record.game], player_ids, place_ids) for record in records],
        "userInfo": {"meRefId": max(plays, key=lambda player: plays[player], default=0)},
    }


def _game(game: str, number: int, changed: str) -> JsonObject:
    return {
        "id": number,
        "uuid": str(_uuid("game", game)),
        "name": GAMES[game].title,
        "modificationDate": changed,
        "bggId": 0,
        "bggYear": 0,
        "highestWins": True,
        "noPoints": False,
        "cooperative": False,
        "usesTeams": False,
    }


def _player(name: str, number: int, changed: str) -> JsonObject:
    return {
        "id": number,
        "uuid": str(_uuid("player", name)),
        "name": name,
        "isAnonymous": False,
        "modificationDate": changed,
    }


def _location(name: str, number: int, changed: str) -> JsonObject:
    return {"id": number, "uuid": str(_uuid("place", name)), "name": name, "modificationDate": changed}


def _play(record: Record, game_id: int, player_ids: dict[str, int], place_ids: dict[str, int]) -> JsonObject:
    standings = _by_seat(record)
    highest = max((standing.total for standing in standings if standing.total is not None), default=0)
    top_scorers = [standing for standing in standings if standing.total == highest]
    victors = [standing for standing in standings if _has_won(record, standing)]
    played = _stamp(_moment(record))
    return {
        "uuid": str(play_id(record)),
        "gameRefId": game_id,
        **({"locationRefId": place_ids[fold(record.details.place)]} if record.details.place else {}),
        "playDate": played,
        "entryDate": played,
        "modificationDate": max(played, _stamp(record.changed)) if record.changed else played,
        "durationMin": _minutes(record),
        "ignored": False,
        "manualWinner": victors != top_scorers,
        "rounds": 0,
        "scoringSetting": 0,
        "usesTeams": False,
        **_comments(record),
        "playerScores": [
            {
                "playerRefId": player_ids[fold(standing.name)],
                **_score_keys(record, standing),
                "score": "" if standing.total is None else str(standing.total),  # the file wants it as text
                "seatOrder": seat,
                "newPlayer": False,
            }
            for seat, standing in enumerate(standings, 1)
        ],
    }


def bgstats_link(record: Record) -> str:
    """A link that hands BG Stats one play. Its ids are cut short, since each character makes the QR code larger."""
    data = {
        "sourceName": _SOURCE,
        "sourcePlayId": play_id(record).hex[:12],
        "playDate": _stamp(_end(record).astimezone(UTC)),
        "durationMin": _minutes(record),
        **({"location": record.details.place} if record.details.place else {}),
        **_comments(record),
        "game": {"name": GAMES[record.game].title, "sourceGameId": record.game, "highestWins": True, "noPoints": False},
        "players": [
            {"name": each.name, "sourcePlayerId": _uuid("player", each.name).hex[:6], **_score_keys(record, each)}
            for each in _by_seat(record)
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
    rows = [list(map(bool, row)) for row in code.matrix_iter(border=QUIET_ZONE)]
    rows.append([False] * len(rows))  # a code has an odd number of rows
    return [list(zip(upper, lower, strict=True)) for upper, lower in zip(rows[::2], rows[1::2], strict=True)]


def qr_lines(text: str) -> list[str]:
    """The code where there are no colours. The dark modules are drawn, so it is meant for black on white."""
    return ["".join(_BLOCKS[cell] for cell in row) for row in qr_cells(text)]
