"""Reads a page's blocks."""

from companion.core.blocks import Grid, Items, Section, Text, plain, walk


def of_kind(page, kind):
    return [block for block in walk(page.blocks) if isinstance(block, kind)]


def items(person):
    return [item for block in of_kind(person.page, Items) for item in block.items]


def cursor(person):
    return of_kind(person.page, Items)[0].at


def texts(person):
    return [plain(block.words) for block in of_kind(person.page, Text) if block.words]


def titles(person):
    return [section.title for section in of_kind(person.page, Section)]


def grid_of(page):
    """Return the page's grid, whether it is a block or a part of a game's board. None if it has none."""
    return next(iter(of_kind(page, Grid)), getattr(page.board, "grid", None))


def latest_games(person):
    """Return what the home page says of each game that it lists."""
    return [f"{plain(item.value)}{item.note}" for item in items(person) if item.choice.startswith("resume")]
