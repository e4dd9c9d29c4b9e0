"""The questions between the scorepad and the winner's reveal: empty cells, impossible values and tie-breaks."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from companion.conversation.box.answers import with_box_answers
from companion.conversation.form import NoLongerFits
from companion.conversation.play.game_place import MoveInput
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.score.reveal import Reveal
from companion.conversation.task import Task, Withdrawn, ask, confirm_or_withdraw
from companion.core.errors import Missing
from companion.core.game import AnyGame
from companion.core.moves import Move
from companion.core.text.english import listed
from companion.fest import moves
from companion.fest.finishing import Blank, gaps, say_blanks, say_undeclared
from companion.fest.forms.menu import ALL_OBJECTIVES_ARE_IN
from companion.fest.ranking import UnbrokenTie, tied_for_first
from companion.fest.rules import settled_verdict
from companion.fest.score_checks import tie_break_range
from companion.fest.scorepad import sheet_of
from companion.fest.scoring import CATEGORIES
from companion.fest.state import Table
from companion.forms import pickers
from companion.forms.steps import Flow, Option, choose, with_detail

_MOST_CONFLICTS = 3


class WinnerFinders(list["WinnerFinder"]):
    """The `WinnerFinder` of every scorepad that is open on one game."""


class WinnerFinder:
    """Asks, on one device, the remaining questions that decide the winner, and then starts the reveal.

    Tied players are asked on their own phones. Those with no phone are asked on the device that pressed "Winner".
    """

    def __init__(self, place: GridPlace) -> None:
        self._place = place
        self._accepted_conflicts: set[str] = set()
        self._asked_player: str | None = None
        """The player whose tie-break question is open on this device, if any."""
        self._all = place.shared.state_of(WinnerFinders)
        self._all.append(self)

    def close(self) -> None:
        self._all.remove(self)

    def find(self, zeros: Collection[Blank] = ()) -> Task[None]:
        """Ask about missing scores and ties, then start the reveal. `zeros` are empty cells already confirmed as 0.

        If a tie-break question is already waiting on another device, ask it on this one too.
        """
        answer_for_all = bool(self.awaited)
        yield from self._settle_gaps(zeros)
        yield from self._settle_tie(answer_for_all=answer_for_all)
        if self.awaited:
            self._place.is_done = True

    def _settle_gaps(self, zeros: Collection[Blank] = ()) -> Task[bool]:
        """Have the players confirm missing objectives, empty cells and impossible values.

        Return whether any cell was set to 0 or accepted as it is.
        """
        place, has_asked = self._place, False
        if gaps(place.table).undeclared and all(each.question != ALL_OBJECTIVES_ARE_IN for each in place.game.passed):
            detail = [say_undeclared(place.table)]
            yield from confirm_or_withdraw("Score it without the others?", detail, id="undeclared", no="No, go back")
            yield from place.commit(lambda game: game.passing(ALL_OBJECTIVES_ARE_IN))
        while empty := gaps(place.table).blanks:
            if not set(empty) <= set(zeros):
                prompt, detail = "Are the empty cells all 0?", say_blanks(place.table, empty)
                yield from confirm_or_withdraw(prompt, detail, id="blanks", yes="Yes, all 0", no="No, go back")
                zeros = empty
                continue  # somebody may have filled or cleared a cell meanwhile
            yield from place.book(MoveInput("\n".join(_zero_move(place.table, blank) for blank in empty), None))
            place.seen, has_asked = place.shared.revision, True
        if conflicts := [each for each in gaps(place.table).conflicts if each not in self._accepted_conflicts]:
            prompt, detail = "These figures cannot be right. Use them anyway?", conflicts[:_MOST_CONFLICTS]
            yield from confirm_or_withdraw(prompt, detail, id="conflicts", yes="Yes, use them", no="No, correct them")
            self._accepted_conflicts.update(conflicts)
            has_asked = True
        return has_asked

    def _reveal(self) -> Task[None]:
        """Check again for missing scores, then finish the scoring and open the scores page on every device."""
        place = self._place
        if (yield from self._settle_gaps()):  # a cell was cleared or changed during the tie-break
            yield from self._settle_tie()
            return
        if not place.shared.result:
            finish = replace(moves.FINISH(), forced=bool(gaps(place.table).conflicts))
            yield from place.commit(lambda game: game.enter([str(finish)]), place.seen)
        place.is_done = True
        place.shared.reveal = Reveal(len(CATEGORIES), place.shared.redraw_all)
        place.show_on_all_devices("scores")

    # The tie-break.

    @property
    def awaited(self) -> tuple[str, ...]:
        """The tied players whose answers are awaited on other devices."""
        return self._still_needed({each._asked_player for each in self._all if each is not self and each._asked_player})

    def is_asking(self, player: str) -> bool:
        """Return whether this device is showing `player` a tie-break question whose answer is still needed."""
        return self._asked_player == player and bool(self._still_needed({player}))

    def _still_needed(self, asked: set[str]) -> tuple[str, ...]:
        try:
            tie = self._open_tie(self._place.game) if asked else None
        except Missing:
            return ()
        return tuple(name for name in tie.lacking if name in asked) if tie else ()

    def _open_tie(self, game: AnyGame) -> UnbrokenTie | None:
        try:
            settled_verdict(game.table)
        except UnbrokenTie as tie:
            return tie
        return None

    def _settle_tie(self, *, answer_for_all: bool = False) -> Task[None]:
        """Ask for the values that break a tie for first place. The device that gets the last one starts the reveal."""
        place = self._place
        while tie := (yield from with_box_answers(place, self._open_tie)):
            on_phones = self._ask_on_phones(tie)
            here = [name for name in tie.lacking if answer_for_all or name not in on_phones]
            if not here:
                place.say()
                return
            yield from self._ask(tie, next((name for name in here if name == place.device.player), here[0]))
        yield from self._reveal()

    def _ask_on_phones(self, tie: UnbrokenTie) -> list[str]:
        """Open the tie-break question on each tied player's phone, and return the players whose phones are awake."""
        at_a_scorepad = [each._place.device for each in self._all]
        for phone in self._place.device.session.connected.phones:
            if phone.holder in tie.lacking and phone not in at_a_scorepad:
                phone.follow_to_place("scorepad", self._place.shared)
        others = [each for each in self._all if each is not self]
        return [name for name in tie.lacking for each in others if each._ask_if_own_phone(tie, name)]

    def _ask_if_own_phone(self, tie: UnbrokenTie, name: str) -> bool:
        """If this device is `name`'s phone, open their tie-break question. Return whether it is open and awake."""
        place, device = self._place, self._place.device
        if not (device.IS_PHONE and device.holder == name):
            return False

        def ask_and_go_on() -> Task[None]:
            yield from self._ask(tie, name)
            yield from self._settle_tie()

        place.follow_game()
        place.tasks.follow_game()
        if self._asked_player is None:
            place.tasks.run(ask_and_go_on)
        return device.is_awake and self._asked_player == name

    def _ask(self, tie: UnbrokenTie, name: str) -> Task[None]:
        """Ask for player `name`'s value in the current tie-breaker, or else for the winner, and save it at once."""
        place = self._place
        place.say()
        self._asked_player = name
        place.shared.redraw_all()
        try:
            yield from place.enter_line((yield from ask(partial(self._question, tie, name))))
        except NoLongerFits as error:
            raise Withdrawn(error.message) from None
        finally:
            self._asked_player = None
            place.shared.redraw_all()
        place.seen = place.shared.revision  # the tied answer at the same time, so none has seen the others' answers

    def _question(self, tie: UnbrokenTie, name: str) -> Flow[Move]:
        now, table = self._open_tie(self._place.game), self._place.table
        if now is None or now.breaker != tie.breaker or name not in now.lacking:
            raise NoLongerFits(f"The tie-break no longer needs {name}'s {tie.breaker.label}.")
        possible = tie_break_range(sheet_of(table), table.seat_of(name), tie.breaker.fact)
        detail = [f"A tie for first place: {listed(tie.tied)}."]
        if possible.low:
            detail.append(f"By {name}'s scores, the answer is at least {possible.low}.")
        prompt = f"Tie-break: {name}'s {tie.breaker.label}?"
        naming = Option("Just name the winner", None, key="w", id="name_winner")
        count = pickers.number(possible, prompt, others=[naming], id=f"tie {name} {tie.breaker.fact}")
        if (figure := (yield from with_detail(detail, count))) is not None:
            return moves.SCORE(name, row=tie.breaker.fact, value=str(figure))
        return (yield from self._who_won())

    def _who_won(self) -> Flow[Move]:
        tied = tied_for_first(sheet_of(self._place.table))
        if not tied:
            raise NoLongerFits("First place is no longer tied.")
        options = [Option(name, name, id=f"winner {name}") for name in tied]
        return moves.WINS((yield from choose("Who won the tie?", options, id="tie winner")))

    def name_winner(self) -> Task[None]:
        """Ask who won the tie, in place of the answers that other devices wait for, and then start the reveal."""
        yield from self._place.enter_line((yield from ask(self._who_won)))
        self._place.seen = self._place.shared.revision
        yield from self._settle_tie()


def _zero_move(table: Table, blank: Blank) -> str:
    player = table.name(blank.seat)
    if blank.is_count:
        return str(moves.COUNT(player, id=blank.row, count=0))
    return str(moves.SCORE(player, row=blank.row, value="0vp" if table.state.is_paper else "0"))
