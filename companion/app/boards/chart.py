"""The race over a game, as one line for each player."""

from collections.abc import Iterator, Mapping, Sequence

from companion.app.text import DIM, FAINT, Part, fit, joined, right, seat_hue, text

_MARKS = "●■▲◆✚"
_AXIS = 7


def _value_at(values: Sequence[int], rounds_played: float) -> float:
    """On the straight line between two rounds' figures."""
    before = min(int(rounds_played), len(values) - 1)
    after = min(before + 1, len(values) - 1)
    return values[before] + (values[after] - values[before]) * (rounds_played - before)


def chart(series: Mapping[str, Sequence[int]], width: int, height: int) -> Iterator[Part]:
    """Each player has a mark of their own at every round, so the lines need no colour to be told apart."""
    low, high = min(0, *map(min, series.values())), max(1, *map(max, series.values()))
    rounds, columns = max(1, max(map(len, series.values())) - 1), width - _AXIS

    def row_of(value: float) -> int:
        return round((high - value) * (height - 1) / (high - low))

    def column_of(rounds_played: int) -> int:
        return round(rounds_played * (columns - 1) / rounds)

    canvas = [[(" ", "")] * columns for _ in range(height)]
    for seat, values in enumerate(series.values()):
        for column in range(column_of(len(values) - 1) + 1):
            canvas[row_of(_value_at(values, column * rounds / (columns - 1)))][column] = ("·", seat_hue(seat))
    for seat, values in enumerate(series.values()):
        for rounds_played, value in enumerate(values):
            row, column = row_of(value), column_of(rounds_played)
            while column and canvas[row][column][0] in _MARKS:  # beside another player's mark, and not over it
                column -= 1
            canvas[row][column] = (_MARKS[seat], seat_hue(seat))

    middle = height // 2
    labels = {0: high, middle: round(high - (high - low) * middle / (height - 1)), height - 1: low}
    for row, cells in enumerate(canvas):
        yield text(right((str(labels.get(row, "")), DIM), 5), (" ┤" if row in labels else " │", FAINT), *cells)
    yield text(("      └" + "─" * (columns - 10), FAINT), right((f"round {rounds}", DIM), 10))
    room = columns // len(series) - 2
    names = [
        fit((f"{_MARKS[seat]} {name}", f"bold {seat_hue(seat)}"), room).rstrip() for seat, name in enumerate(series)
    ]
    yield text(" " * _AXIS, joined(names, "  "))
