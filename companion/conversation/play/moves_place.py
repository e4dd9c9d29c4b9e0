"""The base class of places where any move can be entered, from a menu or typed in the notation."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.conversation.form import NoLongerFits
from companion.conversation.messages import Message
from companion.conversation.page import (
    Choice,
    Completion,
    Pasted,
    Picked,
    Pointed,
    Question,
    Suggestion,
    Typed,
    line_for_number,
    question_for,
)
from companion.conversation.play.game_place import GamePlace, MoveInput, abridged
from companion.conversation.task import Task, confirm_or_withdraw
from companion.core.game import AnyGame
from companion.core.moves import Move, Verb
from companion.core.notation import complete
from companion.core.text.english import counted
from companion.forms import move_form
from companion.forms.menus import AnyMove, EnterLine, Menu, MenuAction, RunFlow, SetupCard
from companion.forms.steps import Flow, Option


class AllQuestionsPassed:
    """A stand-in for the set of declined questions that contains everything, so that a menu skips optional ones."""

    def __contains__(self, question: object) -> bool:
        return True


class MovesPlace(GamePlace):
    """A place with a menu of moves, where moves can also be typed or pasted."""

    CAN_FORCE = True

    def menu(self, seat: int | None) -> Menu | None:
        """Return the menu for a seat or the whole table, or None if the place asks a question of its own instead."""
        raise NotImplementedError

    def menu_question(self, menu: Menu, example: str) -> Question:
        """Return the question that shows a menu. `example` is a move that could be typed instead."""
        question = question_for(menu, lambda index: self.do(menu, menu.options[index]))
        return question._replace(topic="menu", hint=example)

    def commands(self) -> list[Choice]:
        return [*super().commands(), *self._move_commands()]

    def _move_commands(self) -> list[Choice]:
        """Return a searchable command for each kind of move. Phones get none: their menu's last choice has all."""
        verbs = () if self.device.IS_PHONE else self.game.table.verbs.values()
        return [
            Choice(f"move {verb.name}", f"Move: {verb.title}", partial(self.any_move, verb), f"Typed as: {verb.name}")
            for verb in verbs
        ]

    def do(self, menu: Menu, option: Option[MenuAction]) -> Task[None]:
        """Carry out the option that was picked from a menu."""
        match option.value:
            case Move() | RunFlow():
                yield from self.enter_guided(self._flow_while_offered(menu, option))
            case SetupCard(move=move):
                yield from self.enter_setup_card(move)
            case AnyMove():
                yield from self.any_move()
            case EnterLine(line):
                yield from self.enter_line(line, self.seen)

    def any_move(self, verb: Verb | None = None) -> Task[None]:
        """Open the form for a move of kind `verb`, by any player. If `verb` is None, first ask which kind."""
        return self.enter_guided(lambda: move_form.any_move(self.table, verb))

    def _flow_while_offered(self, menu: Menu, option: Option[MenuAction]) -> Callable[[], Flow[str]]:
        """Return a function that starts `option`'s flow, or raises `NoLongerFits` once the option has left the menu."""
        picked_on, stage = self.game, self.stage

        def start() -> Flow[str]:
            action = option.value if self.game is picked_on else self._offered_now(menu, option, picked_on, stage)
            if isinstance(action, RunFlow):
                return action.start()
            assert isinstance(action, Move)
            return move_form.fill(self.table, action)

        return start

    def _offered_now(
        self, then: Menu, picked: Option[MenuAction], picked_on: AnyGame, stage: tuple[str, str]
    ) -> Move | RunFlow:
        """Return the up-to-date action of the option `picked`, or raise `NoLongerFits` if it is no longer offered.

        The menu's id must be unchanged, unless the player was only waiting. In another phase or round, the question is
        the same one only if its player has made no move since. A device with no seat searches every seat's menu.
        """
        for seat in [None, *self.table.seats] if self.seat is None else [self.seat]:
            menu, player = self.menu(seat), self.table.name(seat)
            if not (menu and (then.waits_for or menu.id == then.id)):
                continue
            if self.stage == stage or (player and _count_moves(picked_on, player) == _count_moves(self.game, player)):
                for option in menu.options:
                    if option.id == picked.id and isinstance(option.value, Move | RunFlow):
                        return option.value
        raise NoLongerFits(f"“{picked.label}” is no longer on offer.")

    def _number_menu_for(self, text: str) -> Menu | None:
        """Return the current menu if it accepts a typed number and `text` is one. None means that `text` is a move."""
        menu = self.menu(self.seat) if Typed(text.strip()).is_number else None
        return menu if menu and menu.read else None

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        """Return whether a command may go ahead during a form. One that starts another move drops the form."""
        if reply in [Picked(command.id) for command in self._move_commands()]:
            self.tasks.drop_all()
        return super().interrupt_form(reply)

    def typed(self, reply: Typed) -> Task[None]:
        text = reply.text.strip()
        if (menu := self._number_menu_for(text)) and menu.read:
            return self.do(menu, Option(text, menu.read(text), id=text))
        return self.enter(MoveInput(reply.text, self.seen, is_typed=True))

    def pasted(self, reply: Pasted) -> Task[None]:
        """Show the pasted lines, and after a yes enter all of them or none."""
        lines = [" ".join(row) for row in reply.rows if any(row)]
        entry = MoveInput("\n".join(lines), self.seen, is_typed=True)
        yield from confirm_or_withdraw(f"Enter the {counted(len(lines), 'pasted line')}?", abridged(lines), id="paste")
        yield from self.enter(entry)

    def suggestions(self, text: str) -> Sequence[Suggestion] | None:
        if self._number_menu_for(text):
            return None
        return [Suggestion(word, Completion(whole)) for word, whole in complete(text, self.table)]

    def preview(self, text: str, *, is_typed: bool = False) -> Message | None:
        if is_typed and (menu := self._number_menu_for(text)):
            return super().preview(line_for_number(menu, text.strip()))
        return super().preview(text, is_typed=is_typed)


def _count_moves(game: AnyGame, player: str) -> int:
    return sum(receipt.player == player for receipt in game.replay.receipts)
