"""Talents: gaining and discarding them, and which ones are only reminders that the players apply by hand."""

from companion.core.table import check_room
from companion.core.text.english import listed, printed_name
from companion.core.text.matching import find
from companion.hair.box import need_card
from companion.hair.effects import effects_of, is_fully_described
from companion.hair.rulebook import ROLES
from companion.hair.state import Band, Play, Table, Talent, ambiguity, without, without_one


def talent(play: Play) -> None:
    """Add a Talent. The app applies it from the box, unless the move has `at`, which makes it only a reminder."""
    move, band = play.move, play.state.bands[play.seat]
    name, rocker = move["name"], move["rocker"]
    play.headline(f"{play.name} gained the Talent {printed_name(name)}")
    check_room(band.talents, "Talents for one band")
    if find(name, dict.fromkeys(each.name for each in band.talents)):
        play.add_surprises([f"{band.name} has the Talent {printed_name(name)} already, and this is a second one."])
    if rocker is None and band.talents_due:
        rocker = band.talents_due[0]
        play.infer(rocker=rocker)
        play.chore(f"Slide it under {band.rocker_called(rocker)}")
    band.talents_due = without(band.talents_due, rocker)
    if move["at"] is None:
        effect, *_ = effects = effects_of(play.box, "talents", need_card(play.box, "talents", name))
        play.note(f"What it does: {listed(effects, 'or')}")
        band.talents += (Talent(name, effect.at, rocker, effect.often == "once", move["note"], "by itself"),)
        return
    if play.is_new and is_fully_described(play.box, "talents", name) and not play.table.is_earlier:
        play.infer(reminder=True)
        play.note("The app will only remind you of this Talent, so apply it yourself", "warn")
    reminder = Talent(name, move["at"], rocker, move["once"], move["note"])
    band.talents += (reminder._replace(counted="by hand") if play.move["reminder"] else reminder,)


def is_former_reminder(table: Table, talent: Talent) -> bool:
    """Return whether a Talent that was entered as a reminder is now described in the box, so the app applies it.

    When an earlier move is being edited, that is true only after the first move to which the Talent was applied.
    """
    if talent.counted != "once described" or not is_fully_described(table.box, "talents", talent.name):
        return False
    return not table.is_earlier or any(find(talent.name, move.values.get("acts") or ()) for move in table.booked)


def is_reminder(table: Table, talent: Talent) -> bool:
    """Return whether the band's next move would only remind the players of the Talent, and not apply it."""
    return talent.counted != "by itself" and not is_former_reminder(table, talent)


def remove_talent(band: Band, name: str) -> str | None:
    """Take a Talent from the band, and return its printed name, or None if the band has no such Talent."""
    found = find(name, dict.fromkeys(talent.name for talent in band.talents))
    if found is None:
        return None
    band.talents = without_one(band.talents, next(talent for talent in band.talents if talent.name == found))
    return printed_name(found)


def discard_talent(play: Play, name: str) -> bool:
    """Remove a Talent, with a chore to discard its card, and return whether the band had it."""
    if removed := remove_talent(play.state.bands[play.seat], name):
        play.chore(f"Discard the Talent {removed}")
    return removed is not None


def discard_talents_of(play: Play, instrument: str) -> None:
    """Discard a leaving Rocker's Talent. Raise `Ambiguous` for a new move if it is not known which one is theirs."""
    band, named = play.state.bands[play.seat], play.move["talent"]
    if named is None and (candidates := _possible_talents(play, band, instrument)):
        if play.is_new:
            answers = [*((printed_name(name), name) for name in candidates), ("No Talent", "")]
            question = f"Which Talent lies under {play.name}'s {ROLES[instrument]}, and leaves too?"
            raise ambiguity(play.move, "talent", question, answers)
        play.note(f"The move does not say whether {listed(map(printed_name, candidates), 'or')} left too", "warn")
    if named and not discard_talent(play, named):
        play.breach("talents", f"{band.name} has no Talent {printed_name(named)}.", "Name another Talent")
    for each in band.talents:
        if each.rocker == instrument:
            discard_talent(play, each.name)


def _possible_talents(play: Play, band: Band, instrument: str) -> list[str]:
    """Return the unassigned Talents that could be this Rocker's, or [] if the Rocker has one or cannot have any."""
    name = band.rocker_names.get(instrument)
    has_no_plus = name is not None and play.box.get("rockers", name, "talent") is False
    if has_no_plus or any(each.rocker == instrument for each in band.talents):
        return []
    return list(dict.fromkeys(each.name for each in band.talents if each.rocker is None))
