"""Draws the box's values on pictures of their pieces. A key here names one value: a row, or a `Part` of a list row."""

from collections.abc import Sequence

from companion.core import partial_rows
from companion.core.benefits import Benefits
from companion.core.blocks import PiecePicture, Position, Space
from companion.core.box import Box
from companion.core.schema import Part, PrintedPiece, Row, dotted, series_of
from companion.core.text.english import capital


def say_value(box: Box, key: str) -> str:
    """Return the value `key` in words, or "" if the box lacks it."""
    if part := partial_rows.part_of(box, key):
        return _say_part(box, part)
    value = box.get(*box.schema.locate(key)[0])
    return "" if value is None else box.schema.row(key).kind.say(value)


def _say_part(box: Box, part: Part) -> str:
    value = partial_rows.value_of(box, part)
    return "" if value is None else part.kind.say(value)


def value_keys(box: Box, piece: PrintedPiece) -> list[str]:
    """Return the keys of a piece's values in the order of asking: its length first, then column by column."""
    paths = []
    for key in piece.keys:
        for path, row in box.schema.rows_at(key).items():
            if row.series is None:
                paths.append(path)
                continue
            asked = [at for at in _positions(box, [row]) if at not in row.series.stated]
            paths += [Part(row, at).path for at in (None, *asked)]
    return [dotted(path) for path in dict.fromkeys(paths) if path]


def is_known(box: Box, piece: PrintedPiece) -> bool:
    """Return whether the box has every value of a piece. The answer is cached in the box."""
    if (memo := ("piece", *piece.keys)) not in box.memo:
        box.memo[memo] = all(say_value(box, key) for key in value_keys(box, piece))
    return bool(box.memo[memo])


def piece_pictures(box: Box, piece: PrintedPiece, lit: str) -> list[PiecePicture]:
    """Draw a whole piece with the value `lit` lit. Its spaces are numbered as `value_keys` lists them."""
    keys = value_keys(box, piece)
    rows = [row for key in piece.keys if (row := partial_rows.row_of(box, key))]
    if not rows:
        return [_row_picture(box, keys[0], lit, keys)]
    is_one_track = len(partial_rows.columns_beside(box, rows[0])) > 1
    return [_list_picture(box, columns, lit, keys) for columns in ([rows] if is_one_track else [[row] for row in rows])]


def value_picture(box: Box, key: str) -> PiecePicture:
    """Draw the part of a piece that the value `key` is printed on, with that value lit."""
    if row := partial_rows.row_of(box, key):
        return _list_picture(box, [row], key, ())
    return _row_picture(box, key, key, ())


def _positions(box: Box, columns: Sequence[Row], reach: int = 0) -> range:
    """Return the positions up to the piece's end or, if that is unknown, to the last known value or to `reach`."""
    known = [box.known(row.path) for row in columns]
    highest = max(reach, *(max(each.values, default=each.first - 1) for each in known))
    return range(known[0].first, (highest if known[0].last is None else known[0].last) + 1)


def _space(key: str, value: str, lit: str, keys: Sequence[str], icon: str = "") -> Space:
    return Space(value, key == lit, keys.index(key) if key in keys else None, icon)


def _icon(box: Box, part: Part) -> str:
    """Return the name of the picture for the first gain on a space, or "" if it gives none."""
    benefit = partial_rows.value_of(box, part) if isinstance(part.kind, Benefits) else None
    return str(benefit[0][0].kind) if benefit else ""


def _list_picture(box: Box, columns: Sequence[Row], lit: str, keys: Sequence[str]) -> PiecePicture:
    """Draw list rows that are printed side by side."""
    series, asked = series_of(columns[0]), partial_rows.part_of(box, lit) if lit else None

    def space(part: Part) -> Space:
        return _space(dotted(part.path), _say_part(box, part), lit, keys, _icon(box, part) if part.position else "")

    positions = [Position(series.start, [None] * len(columns))] if series.start else []
    for at in _positions(box, columns, asked.position or 0 if asked else 0):
        positions.append(Position(series.label(at), [space(Part(row, at)) for row in columns]))
    end = space(Part(columns[0], None)) if series.last_at else None
    headings = [series_of(row).heading for row in columns]
    return PiecePicture(columns[0].shape, series.piece, headings, positions, end, series.last_title)


def _row_picture(box: Box, key: str, lit: str, keys: Sequence[str]) -> PiecePicture:
    """Draw the card that the row `key` is on or, for a row that is only a length, its fader."""
    path, row = box.schema.locate(key)[0], box.schema.row(key)
    if row.shape == "fader":
        labels = ["Start", *map(str, range(1, (box.get(*path) or 0) + 1))]
        end = _space(key, say_value(box, key), lit, keys)
        return PiecePicture(row.shape, "", (), [Position(label, ()) for label in labels], end, row.label)
    card = dotted(path[:-1]) if box.schema.card(path[:-1]) else key
    if card == key:
        return PiecePicture(row.shape, "", (), ())
    positions = [
        Position(capital(each.label), [_space(dotted(at), say_value(box, dotted(at)), lit, keys)])
        for at, each in box.schema.rows_at(card).items()
    ]
    return PiecePicture(row.shape, box.schema.question(card)[0], [""], positions)
