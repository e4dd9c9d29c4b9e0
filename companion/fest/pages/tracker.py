"""The fader tracker's page, which asks each turn which fader was moved and shows the forecast."""

from functools import partial

from companion.conversation.box.answers import AnsweredElsewhere, save_box_rows
from companion.conversation.mend.mending import on_same_moves
from companion.conversation.messages import UNCHANGED, Line
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.play.board import turn_headline, waited_for
from companion.conversation.play.clock import clock_command, with_clock, your_turn
from companion.conversation.play.file_place import FilePlace
from companion.conversation.play.game_place import GamePlace
from companion.conversation.task import Task, Withdrawn, ask, confirm_or_withdraw
from companion.core.blocks import Art, Block, LabelledReceipt, Span
from companion.core.schema import dotted
from companion.fest.board import tracker_board
from companion.fest.moves import FADER
from companion.fest.refresh import say_refresh
from companion.fest.rulebook import ALL_FADERS, FADERS
from companion.fest.state import fader_path, fader_state
from companion.forms.box_cards import ask_values
from companion.forms.steps import Flow, Option, choose
from companion.forms.teaching import Rows


class TrackerPlace(GamePlace):
    NAME = "tracker"
    CONTROLS = Controls(
        help="After each turn, press the first letter of the fader that was moved, or 1, 2 or 3, or click it. The last key is"
        " always shown, so a double tap is easy to spot: Ctrl+Z takes it back. After a missed tap, w sets the faders as they stand on the board."
        " Turns left count the one that is being played. Their chances follow the faders that this table likes to pick.",
        keys={
            "construction": "c",
            "artist": "a",
            "project": "p",
            "scores": "s",
            "under_way": "w",
            "lengths": "l",
        },
        phone_labels={"lengths": "Fader lengths", "under_way": "Correct the faders"},
        phone_foot=("under_way", "lengths"),
        hints={"fader": "or click a fader"},
    )
    IS_A_JOB = True

    def opened(self) -> Task[None] | None:
        """Ask for the faders' lengths if unknown. Phones only show a button, so that not everyone is asked at once."""
        return None if fader_state(self.table) or self.device.IS_PHONE else self._ask_lengths()

    def headline(self) -> Headline:
        headline = turn_headline(self.table, self.own_seat)
        headline = headline._replace(aside=self.headline_aside(headline.aside))
        return with_clock(headline, self) if fader_state(self.table) else headline

    def blocks(self) -> list[Block]:
        return [Art(tracker_board(self.table, self.game.replay.receipts, self.own_seat))]

    def say(self, *lines: Line | LabelledReceipt) -> None:
        """Set the message. A receipt leaves the refresh's name to the board, which shows it for longer."""
        super().say(*(_without_refresh(each) if isinstance(each, LabelledReceipt) else each for each in lines))

    def cue(self, player: str) -> str:
        return your_turn(self.game) if self.table.name(waited_for(self.table.state)) == player else ""

    def game_commands(self) -> list[Choice]:
        return [
            *super().game_commands(),
            Choice("scores", "Scorepad", self.go_to_scoring),
            Choice("under_way", "Correct", self._match_faders),
            clock_command(self),
        ]

    def open_box(self) -> Task[None]:
        """Ask for the faders' lengths, which are the only box values that the tracker reads."""
        return self._ask_lengths()

    def question(self) -> Question:
        state, now = self.table.state, fader_state(self.table)
        if now is None:
            choice = Choice("first_lengths", "Enter them", self._ask_lengths)
            return Question("Four numbers first: how long are the faders?", [choice], default=choice.id)
        if state.phase == "over":
            choice = Choice("scores", "To the scorepad", self.go_to_scoring)
            return Question("That was the last turn", [choice], default=choice.id)
        name = self.table.name(state.turn)
        if name and self._must_wait_for(name):
            return Question(f"Waiting for {name}", self._other_choices(), waits_for=(name,))
        faders = [
            Choice(fader, fader.title(), partial(self._move, fader), "refresh" if steps == 1 else "")
            for fader, steps in now.steps.items()
        ]
        return Question(f"Which fader does {name} move?", [*faders, *self._other_choices()], "fader")

    def _must_wait_for(self, name: str) -> bool:
        """Return whether this device may not enter `name`'s turn. Any phone may do so for a player with no phone."""
        if self.seat is None or name == self.device.player:
            return False
        return not self.device.IS_PHONE or bool(self.device.session.connected.phones_of(name))

    def _other_choices(self) -> list[Choice]:
        if self.game.lines:
            return [Choice("undo", "Undo", self.undo), Choice("under_way", "Correct", self._match_faders)]
        return [
            Choice("under_way", "Already started", self._match_faders),
            Choice("lengths", "Lengths", self._ask_lengths),
        ]

    def _move(self, fader: str) -> Task[None]:
        seen = self.seen
        if self._may_be_same_turn(fader):
            done, name = self.game.replay.receipts[-1].sentence, self.table.name(self.table.state.turn)
            question = f"Has {name} moved the {fader} fader too?"
            yield from confirm_or_withdraw(
                question, [f"A moment ago: {done}."], id="same turn", no="No, that was the same turn"
            )
        yield from self.enter_line(FADER(fader=fader), seen)

    def _may_be_same_turn(self, fader: str) -> bool:
        """Return whether `fader` may be a duplicate: another device just entered it for a turn offered here too."""
        last = self.game.replay.receipts[-1].move if self.game.lines else None
        if not (
            last and last.player and last.verb is FADER and self.shared.was_just_changed_by_other_than(self.device)
        ):
            return False
        is_asleep = not any(phone.is_awake for phone in self.device.session.connected.phones_of(last.player))
        return last["fader"] == fader and (not self._must_wait_for(last.player) or (self.device.IS_PHONE and is_asleep))

    def _ask_lengths(self) -> Task[None]:
        box_at_first = self.game.box

        def questions() -> Flow[Rows]:
            if self.game.box != box_at_first:
                raise AnsweredElsewhere
            keys = [dotted(fader_path(self.table, fader)) for fader in ALL_FADERS]
            return ask_values(self.game.box, "How long are the faders?", keys)

        try:
            rows = yield from ask(questions)
        except AnsweredElsewhere:
            raise Withdrawn("Someone else has given the lengths.") from None
        if fader_state(self.table) is None:
            yield from save_box_rows(self, rows)
        else:
            yield from self.save(
                lambda: self.shared.commit(lambda game: game.answer(rows), by=self.author, seen=None, rows=rows)
            )

    def _match_faders(self) -> Task[None]:
        if fader_state(self.table) is None:
            yield from self._ask_lengths()
        self.show("match_faders")


def _without_refresh(receipt: LabelledReceipt) -> LabelledReceipt:
    chores = tuple(chore for chore in receipt.summary.chores if chore not in map(say_refresh, FADERS))
    return receipt._replace(summary=receipt.summary._replace(chores=chores))


def correct_fader(place: FilePlace, number: int) -> Task[bool]:
    """Ask which fader was really moved in move `number`, and edit that move. Return whether it was edited.

    Undo tries this first when others have moved since, because the turn was taken even if its fader is wrong.
    """
    seen, move = place.game, place.game.replay.receipts[number - 1].move
    if not (move and move.verb.action):
        return False
    options = [Option[str | None](fader.title(), fader) for fader in FADERS if fader != move["fader"]]
    options.append(Option("None: it was entered twice", None))
    prompt = f"It was entered as the {move['fader']} fader. Which fader did {move.player} move?"
    if (meant := (yield from ask(partial(choose, prompt, options, id="meant fader"), UNCHANGED))) is None:
        return False
    corrected = str(move.but(fader=meant))
    after = yield from place.commit(on_same_moves(seen, number, lambda game: game.edit(number, corrected)))
    report = place.report(place.shared.file.before, after)
    place.say(report.shown(Span(f"✓ Move {number} is now:", "good"), *report.moves))
    return True
