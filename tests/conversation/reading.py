"""Reads facts from a page's blocks and its message, whatever their wording."""

from companion.conversation.device import TOO_LATE
from companion.conversation.mend.mending import MOVE_CHANGED
from companion.conversation.shared_game import OVERTAKEN
from companion.core.blocks import Grid, Items, LabelledReceipt, Section, Text, plain, walk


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


def was_too_late(person):
    """Return whether a reply was turned down because someone else had changed the game."""
    return any(sentence in person.said for sentence in (TOO_LATE, OVERTAKEN, MOVE_CHANGED))


def is_error(person):
    """Return whether the message begins with an error."""
    first = person.page.message[0]
    return not isinstance(first, LabelledReceipt) and first.parts[0].tone == "bad"


def shows_last_move(person, by=None):
    """Return whether the message has the receipt of the game's last move, and names `by` once, as its player or in the label."""
    headline = person.game.replay.receipts[-1].headline
    receipts = [item for item in person.page.message if isinstance(item, LabelledReceipt)]
    shown = [f"{each.label.text} {headline}" for each in receipts if headline in each.summary.headlines]
    return any(by is None or said.count(by) == 1 for said in shown)
