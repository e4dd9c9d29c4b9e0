"""A band's Talents: which of them are left to the table, and how one is discarded."""

from companion.core.errors import Ambiguous
from companion.core.text.english import listed, printed_name
from companion.core.text.matching import find
from companion.core.text.quoting import quote
from companion.hair import rulebook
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


def discard_talents_of(play: Play, instrument: str) -> None:
    """Discards a leaving Rocker's Talent. A new move has to name it where the books do not know whose each one is."""
    band, named = play.state.bands[play.seat], play.move["talent"]
    if named is None and (candidates := _possible_talents(play, instrument)):
        if play.is_new:
            raise _which_talent(play, instrument, candidates)
        play.note(f"The move does not say whether {listed(map(printed_name, candidates), 'or')} left too", "warn")
    if named and not discard_talent(play, named):
        play.breach("talents", f"{band.name} has no Talent {printed_name(named)}.", "Name another Talent")
    for talent in band.talents:
        if talent.rocker == instrument:
            discard_talent(play, talent.name)


def _possible_talents(play: Play, instrument: str) -> list[str]:
    """Returns the Talents with no known Rocker, unless this one has another Talent or a card with no +."""
    band = play.state.bands[play.seat]
    name = band.rocker_names.get(instrument)
    has_no_plus = name is not None and play.box.get("rockers", name, "talent") is False
    if has_no_plus or any(talent.rocker == instrument for talent in band.talents):
        return []
    return list(dict.fromkeys(talent.name for talent in band.talents if talent.rocker is None))


def _which_talent(play: Play, instrument: str, candidates: list[str]) -> Ambiguous:
    meanings = [(printed_name(name), str(play.move.but(talent=name))) for name in candidates]
    meanings.append(("No Talent", str(play.move.but(talent=""))))
    spellings = listed([*(f"talent={quote(name)}" for name in candidates), "talent=- for none"], "or")
    question = f"Which Talent lies under {play.name}'s {rulebook.ROLES[instrument]}, and leaves too?"
    return Ambiguous(question, meanings, f"Add {spellings}.")
