"""Reads the lists on the pages of boxes and backups."""

from companion.core.blocks import plain
from tests.conversation.reading import items as items


def rows(person):
    """Return each row's mark and value, by its title."""
    return {plain(item.label): (plain(item.mark), plain(item.value)) for item in items(person)}


def point_at(person, key):
    """Put the cursor on the box's row with this key."""
    person.point([row.key for row in person.device.places[-1].rows].index(key))


def open_piece(person, piece):
    """Go from a game's table to a piece, by way of the Box page."""
    person.do("box")
    point_at(person, piece)
    person.pick("answer")


def _positions(person):
    card = person.question.card
    pictures = [field.picture for field in card.fields if field.is_current] if card else person.page.blocks
    return [position for picture in pictures for position in picture.positions]


def lit(person):
    """Return the labels of the positions that are lit, on the open card or else on the page."""
    return [position.label for position in _positions(person) if position.is_lit]


def tap_space(person, label, column=0):
    person.point(next(position.spaces[column].number for position in _positions(person) if position.label == label))
