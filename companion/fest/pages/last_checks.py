"""Asks about a scorepad's empty cells and impossible figures before its winner is named."""

from collections.abc import Sequence

from companion.conversation.play.entry import MoveInput
from companion.conversation.play.game_place import GamePlace
from companion.conversation.task import Task, confirm_or_withdraw
from companion.fest import moves
from companion.fest.finishing import Blank, gaps, say_blanks, say_undeclared
from companion.fest.forms.menu import ALL_OBJECTIVES_ARE_IN
from companion.fest.state import Table

_MOST_CONFLICTS = 3


class LastChecks:
    def __init__(self, place: GamePlace) -> None:
        self._place = place
        self._standing: set[str] = set()
        """The conflicts of which the table has said here that they stand."""

    def settle(self, zeros: Sequence[Blank] = ()) -> Task[bool]:
        """Ask about each kind of gap, and return whether there was one. Raises `Withdrawn` if the table goes back.

        `zeros` are empty cells that have been said to be 0 already.
        """
        place, has_asked = self._place, False
        if gaps(place.table).undeclared and all(each.question != ALL_OBJECTIVES_ARE_IN for each in place.game.passed):
            detail = [say_undeclared(place.table)]
            yield from confirm_or_withdraw("Score it without the others?", detail, no="No, go back")
            yield from place.commit(lambda game: game.passing(ALL_OBJECTIVES_ARE_IN))
        while empty := gaps(place.table).blanks:
            if not set(empty) <= set(zeros):
                detail = say_blanks(place.table, empty)
                yield from confirm_or_withdraw("Are the empty cells all 0?", detail, yes="Yes, all 0", no="No, go back")
                zeros = empty
                continue  # somebody may have filled or cleared a cell meanwhile
            yield from place.book(MoveInput("\n".join(_zero(place.table, blank) for blank in empty), None))
            place.seen, has_asked = place.shared.revision, True
        if conflicts := [each for each in gaps(place.table).conflicts if each not in self._standing]:
            yield from confirm_or_withdraw(
                "These figures cannot be right. Score them all the same?",
                conflicts[:_MOST_CONFLICTS],
                yes="Yes, the table says so",
                no="No, correct them",
            )
            self._standing.update(conflicts)
            has_asked = True
        return has_asked


def _zero(table: Table, blank: Blank) -> str:
    player = table.name(blank.seat)
    if blank.is_count:
        return str(moves.COUNT(player, id=blank.row, count=0))
    return str(moves.SCORE(player, row=blank.row, value="0"))
