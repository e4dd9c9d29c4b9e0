"""The race over a game, as one line for each player."""

from collections.abc import Iterator, Mapping, Sequence

from companion.app.text import DIM, FAINT, Part, fit, hue, joined, right, text

_MARKS = "●■▲◆✚"


def chart(series: Mapping[str, Sequence[int]], width: int, height: int) -> Iterator[Part]:
    """Each player has a mark of their own at every round, so the lines need no colour to be told apart."""
    low, high = min(0, *map(min, series.values())), max(1, *map(max, series.values()))
    steps, columns = max(1, max(map(len, series.values())) - 1), width - 7
    canvas: list[list[Part]] = [[" "] * columns for _ in range(height)]
    for is_mark in (False, True):
        for seat, values in enumerate(series.values()):
            marks = {round(step * (columns - 1) / steps) for step in range(len(values))}
            for column in marks if is_mark else range(max(marks) + 1):
                at = column * steps / (columns - 1)
                before = min(round(at) if is_mark else int(at), len(values) - 1)
                value = values[before] + (values[min(before + 1, len(values) - 1)] - values[before]) * (at - before) * (
                    not is_mark
                )
                row = round((high - value) * (height - 1) / (high - low))
                while is_mark and column and str(canvas[row][column][0]) in _MARKS:
                    column -= 1
                canvas[row][column] = (_MARKS[seat] if is_mark else "·", hue(seat))
    for row, cells in enumerate(canvas):
        label = {0: high, height // 2: round(high - (high - low) * (height // 2) / (height - 1)), height - 1: low}.get(
            row, ""
        )
        yield text(right((str(label), DIM), 5), (" ┤" if label != "" else " │", FAINT), *cells)
    yield text(("      └" + "─" * (columns - 10), FAINT), right((f"round {steps}", DIM), 10))
    names = [
        fit((f"{_MARKS[seat]} {name}", f"bold {hue(seat)}"), columns // len(series) - 2).rstrip()
        for seat, name in enumerate(series)
    ]
    yield text(" " * 7, joined(names, "  "))
