"""What every screen on a game can do: enter moves, ask for what they lack, mend, undo and redo."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.binding import Binding
from textual.content import Content

from companion.app.screens.file import FileScreen
from companion.app.text import BAD, DIM, KEY, WARN, Part, joined, receipts, stacked, text
from companion.app.widgets.prompt import Typed
from companion.conversation.entry import Entry, as_seen
from companion.core.differences import differences
from companion.core.errors import Ambiguous, CompanionError, Missing, Overtaken, Refused, Unwritable
from companion.core.game import AnyGame, Operation
from companion.core.notation import split_moves
from companion.core.table import AnyTable
from companion.core.text.english import listed
from companion.core.text.user_text import cited
from companion.guide import forms
from companion.guide.box_questions import interview
from companion.guide.pickers import confirm
from companion.guide.steps import Option
from companion.store.games import GameFile

_MOST_DIFFERENCES = 14
NOT_BOOKED = "Nothing was booked."


class GameScreen(FileScreen):
    BINDINGS = [
        Binding("ctrl+z", "undo", "Undo", tooltip="Take back the latest change"),
        Binding("ctrl+y", "redo", "Redo", tooltip="Make the change that was undone again"),
        Binding("ctrl+l", "log", "Log", tooltip="Every move; change, insert or delete any of them"),
        Binding("ctrl+b", "box", "Box", tooltip="The printed numbers of your copy, and the house rules"),
    ]
    TYPES_MOVES = False
    """Whether the typed line holds moves in the notation."""

    def __init__(self, file: GameFile) -> None:
        super().__init__(file)
        self.rule = (file.record.game, "")
        self.refused = ""
        """The line that the rules have just refused."""
        self._typed_on = file.game.lines
        """The moves as they were when the text on the line was begun."""

    @property
    def table(self) -> AnyTable:
        return self.game.table

    def tags(self) -> Content:
        """What the banner must always say."""
        flagged = self.game.replay.flagged
        return joined(
            [*[f"⚑ {len(flagged)} flagged"] * bool(flagged), *["INVENTED demo box"] * self.game.box.invented], " · "
        )

    def heading(self) -> tuple[Part, Part, str]:
        return (
            f"{self.game.rules.title} · {self.HEADING}",
            self.tags(),
            "primary" if self.game.rules.game == "fest" else "accent",
        )

    def typing_begins(self) -> None:
        self._typed_on = self.game.lines

    def typed_entry(self, line: str) -> Entry:
        return Entry(line, self._typed_on, shorthand=True)

    def operation(self, entry: Entry) -> Operation:
        """What entering a line does on this screen."""
        return entry.enter

    def preview(self, line: str) -> None:
        if not line.strip() or line == self.refused:
            super().preview(line)
            return
        try:
            entry = Entry(line, self.game.lines, shorthand=line == self.prompt.line.value)
            entered = self.file.preview(self.operation(entry)).entered
            shown = text(("Would be  ", KEY), receipts(entered))
        except Missing as missing:
            shown = text(("After Enter, one question: ", KEY), self.game.box.schema.question(missing.key)[0])
        except Refused as refusal:
            shown = text(("Not allowed  ", BAD), refusal.message.split("\n")[0])
        except CompanionError as error:
            shown = text((error.message, DIM))
        self.show_message(shown)

    def enter(self, line: str, then: Callable[[], object] | None = None) -> None:
        """Enters a line that the app has spelled out for the game in view."""
        self.submit(Entry(line, self.game.lines), then)

    def submit(self, entry: Entry, then: Callable[[], object] | None = None) -> None:
        """Enters a line, first asking whatever must be known for it."""
        again, self.refused = partial(self.submit, entry, then), ""
        if not entry.line.strip():
            return
        self.watch_file()
        try:
            after = self.file.preview(self.operation(entry))
        except Ambiguous as doubt:
            at = doubt.position
            self.prompt.run(
                partial(forms.which_meaning, doubt),
                lambda meant: self.submit(entry.with_move(at, meant), then),
                NOT_BOOKED,
            )
            return
        except CompanionError as error:
            self.failed(error, again, entry.line)
            return
        if wonder := next((key for each in after.entered for key in each.unchecked_keys), None):
            self.ask_box(wonder, again)
        elif after.surprises:
            self._wonder_at(after.surprises, partial(self.accept, entry, then))
        else:
            self.accept(entry, then)

    def _wonder_at(self, surprises: list[str], go_on: Callable[[], object]) -> None:
        """One gentle question about a figure far outside what the game produces."""
        typed = self.prompt.line.value

        def answered(is_right: bool) -> None:
            if is_right:
                go_on()
            else:
                self.say((NOT_BOOKED, DIM))
                self.prompt.offer_again(typed)

        self.say("")
        self.prompt.run(
            partial(confirm, "Is that right?", "Yes, book it", "No, a slip", surprises[:3], -1), answered, NOT_BOOKED
        )

    def accept(self, entry: Entry, then: Callable[[], object] | None) -> None:
        def saved(game: AnyGame) -> None:
            self.prompt.line.put("")
            self.say(text(("✓ ", "bold $text-success"), receipts(game.entered)))
            self.redraw()
            if then:
                then()

        self.save(lambda: self.file.change(self.operation(entry)), saved, entry.line)

    def failed(self, error: CompanionError, again: Callable[[], object], line: str = "") -> None:
        if self.TYPES_MOVES and line and "\n" not in line:
            self.prompt.line.put(line)
        if isinstance(error, Missing) and error.game:
            self.ask_box(error.key, again, error.way_on)
            return
        if error.line:
            error.message = f"Line {error.line}, {cited(error.move)}: {error.message}"
        super().failed(error, again, line)
        if isinstance(error, Overtaken):
            self.typing_begins()
        if isinstance(error, Overtaken | Unwritable):
            return
        if isinstance(error, Refused) and error.rule:
            self.refused, self.rule = line, (self.game.rules.game, error.rule)
        self.prompt.line.select_all()
        self.redraw()

    def after_refusal(self) -> list[Option]:
        forced = self.typed_entry("; ".join(f"! {move.lstrip('! ')}" for move in split_moves(self.refused)))
        return [
            Option("Why? The rule", self.action_rules, key="Ctrl+G"),
            Option("The table says otherwise: force it", partial(self.submit, forced)),
            Option("Forget it", Typed(""), key="Esc"),
        ]

    def ask_box(self, key: str, then: Callable[[], object], aside: str = "") -> None:
        """Takes a row from the user's box or else asks for it, remembers the answer, and goes on."""

        def go_on(game: AnyGame) -> None:
            self.say("")
            self.redraw()
            then()

        def answered(rows: Any) -> None:
            self.save(lambda: self.file.answer(rows, undoable=False), go_on)

        try:
            lender = self.file.lender
        except CompanionError as error:
            self.complain(error)
            return
        if self.game.borrow(key, lender):
            self.save(lambda: self.file.change(lambda game: game.borrow(key, lender) or game), go_on)
            return
        self.prompt.run(
            partial(interview, self.game.box, key), answered, "Not answered. Whatever needed the answer is not booked."
        )
        self.say(text(("Asked once, then remembered. ", KEY), (aside, WARN)))

    def confirm_change(
        self, operation: Operation, then: Callable[[], object], write: Callable[[Operation], AnyGame] | None = None
    ) -> None:
        """Shows what a change to the past does to the table now, and makes it once the table agrees."""
        before = self.game
        try:
            after = self.file.preview(operation)
        except CompanionError as error:
            self.failed(error, partial(self.confirm_change, operation, then, write))
            return
        differs = _few(differences(before.table, after.table))
        was = {(before.lines[n - 1], *before.replay.receipts[n - 1].flags) for n in before.replay.flagged}
        flagged = [
            n for n in after.replay.flagged if (after.lines[n - 1], *after.replay.receipts[n - 1].flags) not in was
        ]
        detail = [f"On the table now: {differs}"]
        detail += [
            f"⚑ Flags move {n} then, {cited(after.lines[n - 1])}: {after.replay.receipts[n - 1].flags[0]}"
            for n in flagged[:2]
        ]
        detail += [f"⚑ And move {listed(flagged[2:12])}{' and more' * (len(flagged) > 12)}"] * (len(flagged) > 2) or [
            "No later move is flagged."
        ] * (not flagged)
        what = after.latest.what if after.latest else "no change"

        def agreed(yes: bool) -> None:
            if yes:
                self.save(partial(write or self.file.change, as_seen(before, operation)), made)

        def made(game: AnyGame) -> None:
            self.companion.announce(text((f"✓ Made {what}. ", "bold"), differs))
            then()

        self.prompt.run(partial(confirm, f"Go ahead with {what}?", "Yes, do it", "No, leave it", detail), agreed)

    def _step(self, done: str, operation: Operation) -> None:
        before = self.game

        def stepped(game: AnyGame) -> None:
            change = game.latest
            assert change
            lines = joined((line, DIM) for line in (change.added or change.removed)[:2])
            self.say(
                stacked(
                    [text((f"{done} {change.what}  ", WARN), lines), _few(differences(before.table, game.table), "")]
                )
            )
            self.stepped()
            self.redraw()

        self.refused = ""
        self.save(lambda: self.file.step(as_seen(before, operation)), stepped)

    def stepped(self) -> None:
        """Called after an undo or a redo."""

    def action_undo(self) -> None:
        """What is typed or half answered is the latest thing to take back."""
        if self.prompt.busy or self.prompt.line.value:
            self.prompt.back()
        else:
            self._step("Took back", lambda game: game.undo())

    def action_redo(self) -> None:
        if self.prompt.busy or self.prompt.line.value:
            self.show_message(text(("Finish what you have begun first, or press Esc.", WARN)))
        else:
            self._step("Redid", lambda game: game.redo())

    def action_log(self) -> None:
        self.companion.show("log", self.file)

    def action_box(self) -> None:
        self.companion.show("box", self.file)


def _few(differs: list[str], none: str = "nothing differs") -> str:
    more = len(differs) - _MOST_DIFFERENCES
    return " · ".join([*differs[:_MOST_DIFFERENCES], *[f"and {more} more"] * (more > 0)]) or none
