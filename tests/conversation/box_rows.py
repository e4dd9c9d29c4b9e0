"""Reads the lists on the pages of boxes and backups."""

from companion.core.blocks import plain
from tests.conversation.reading import items as items


def rows(person):
    """Return each row's mark and value, by its title."""
    return {plain(item.label): (plain(item.mark), plain(item.value)) for item in items(person)}


def point_at(person, key):
    """Put the cursor on the box's row with this key."""
    person.point([row.key for row in person.device.places[-1].rows].index(key))
