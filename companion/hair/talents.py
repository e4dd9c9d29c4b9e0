"""A band's Talents: which of them are left to the table, and how one is discarded."""

from companion.core.text.english import printed_name
from companion.core.text.matching import find
from companion.hair.effects import can_act
from companion.hair.state import Play, Table, Talent


def is_described_late(table: Table, talent: Talent) -> bool:
    """Whether a Talent that came in as a reminder has been described since. It then acts on new moves alone.

    A move that is being mended counts as new from the first move on which the Talent acted.
    """
    if talent.counted != "once described" or not can_act(table.box, "talents", talent.name):
        return False
    return not table.is_earlier or any(find(talent.name, move.values.get("acts") or ()) for move in table.booked)


def is_reminder(table: Table, talent: Talent) -> bool:
    """Whether the band's next move would leave the Talent to the table."""
    return talent.counted != "by itself" and not is_described_late(table, talent)


def remove_talent(play: Play, name: str) -> str | None:
    """Takes the Talent from the band, and returns its printed name. None if the band has no such Talent."""
    band = play.state.bands[play.seat]
    names = [talent.name for talent in band.talents]
    found = find(name, dict.fromkeys(names))
    if found is None:
        return None
    at = names.index(found)
    band.talents = band.talents[:at] + band.talents[at + 1 :]
    return printed_name(found)


def discard_talent(play: Play, name: str) -> bool:
    """Whether the band had the Talent."""
    removed = remove_talent(play, name)
    if removed:
        play.chore(f"Discard the Talent {removed}")
    return removed is not None
