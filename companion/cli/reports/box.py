"""`box show`: a box's rows under the keys that `box set` takes."""

from itertools import groupby

from companion.cli.layout import columns
from companion.cli.output import INVENTED, JsonObject, checks
from companion.core.box import Box
from companion.core.schema import Path, dotted
from companion.core.text.english import printed_name
from companion.forms.box_questions import say_so_far
from companion.games import GAMES
from companion.store.boxes import unread_keys


def box_data(box: Box) -> JsonObject:
    return {"game": box.schema.game, **box.data, "invented": box.invented, "missing": _missing(box)}


def box_lines(box: Box) -> list[str]:
    title = GAMES[box.schema.game].title
    return [
        f"{title}. {INVENTED}" if box.invented else f"{title}.",
        *_row_lines(box),
        *checks(box.schema.doubts(box)),
        *unread_keys(box),
        f"Not known yet: {', '.join(_missing(box)) or 'nothing'}",
    ]


def _missing(box: Box) -> list[str]:
    """The keys that every box should have and this one lacks. No list says which cards there are."""
    return [dotted(row.path) for row in box.schema.rows if "*" not in row.path and box.get(*row.path) is None]


def _row_lines(box: Box) -> list[str]:
    """A card's rows stand indented under its printed name."""
    printed = {path: value for path, value in box.without_named().rows.items() if path not in box.parts}
    lines, loose = [], []
    for title, paths in groupby(printed, key=lambda path: _card_title(box, path)):
        rows = [(dotted(path), box.schema.row(dotted(path)).kind.write(printed[path])) for path in paths]
        if title:
            lines += [title, *(f"  {line}" for line in columns(rows, left=2))]
        else:
            loose += rows
    for row in box.rows_in_part:
        loose.append((f"{dotted(row.path)}, in part", say_so_far(box, row)))
    for group, names in box.named.items():
        loose.append((f"named.{group}", ", ".join(map(printed_name, names))))
    return [*columns(loose, left=2), *lines]


def _card_title(box: Box, path: Path) -> str:
    """Empty for a row that is on no card."""
    card = box.schema.card(path[:-1])
    return card.title.format(card.name_in(path)) if card else ""
