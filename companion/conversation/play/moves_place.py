"""A place where any move can be entered, from a menu or typed in the notation."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.conversation.device import FIGURE
from companion.conversation.form import NoLongerFits
from companion.conversation.messages import Message
from companion.conversation.page import (
    Choice,
    Completion,
    Pasted,
    Picked,
    Pointed,
    Question,
    Reply,
    Suggestion,
    Typed,
    line_for_number,
    question_for,
)
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.game_place import GamePlace
from companion.conversation.play.pasting import glimpse
from companion.conversation.task import Task, confirm_or_withdraw
from companion.core.moves import Move, Verb
from companion.core.notation import complete
from companion.core.text.english import counted
from companion.forms import move_form
from companion.forms.menus import AnyMove, Guided, Menu, MenuAction, Spelled
from companion.forms.steps import Flow, Option


class EveryQuestion:
    """As if each of the table's questions had been passed, so that a menu goes straight to the moves."""

    def __contains__(self, question: object) -> bool:
        return True


class MovesPlace(GamePlace):
    TYPES_MOVES = True
    CAN_FORCE = True

    def menu(self, seat: int | None) -> Menu | None:
        """What a seat, or the whole table, can do here. None where the place asks a question of its own."""
        raise NotImplementedError

    def asking_menu(self, menu: Menu, example: str) -> Question:
        """`example` is a move that could be typed instead."""
        asking = question_for(menu, lambda index: self.do(menu, menu.options[index]))
        return asking._replace(topic="menu", hint=example)

    def commands(self) -> list[Choice]:
        return [*super().commands(), *self._move_commands()]

    def _move_commands(self) -> list[Choice]:
        """For the laptop's search. A phone reaches every move from the menu's last choice."""
        if self.device.IS_PHONE:
            return []
        return [
            Choice(
                f"move {verb.name}",
                f"Move: {verb.title}",
                partial(self.any_move, verb),
                f"Typed as: {verb.name}",
                needs_laptop=True,
            )
            for verb in self.game.table.verbs.values()
        ]

    def do(self, menu: Menu, option: Option[MenuAction]) -> Task[None]:
        """Follows an option of a menu."""
        match option.value:
            case Move() | Guided():
                yield from self.enter_guided(self._flow_while_offered(menu, option))
            case AnyMove():
                yield from self.any_move()
            case Spelled(line):
                yield from self.enter(MoveInput(line, self.seen))

    def any_move(self, verb: Verb | None = None) -> Task[None]:
        return self.enter_guided(lambda: move_form.any_move(self.table, verb))

    def _flow_while_offered(self, menu: Menu, option: Option[MenuAction]) -> Callable[[], Flow[str]]:
        """The start of an option's form. On a changed game, a menu must still offer it under the same question."""
        picked_on = self.game

        def start() -> Flow[str]:
            deed = option.value if self.game is picked_on else self._offered_now(menu.prompt, option)
            if isinstance(deed, Guided):
                return deed.start()
            assert isinstance(deed, Move)
            return move_form.fill(self.table, deed)

        return start

    def _offered_now(self, prompt: str, picked: Option[MenuAction]) -> Move | Guided:
        """The whole table's device may be answering for any seat, while its own menu has gone on to another."""
        seats = [None, *self.table.seats] if self.seat is None else [self.seat]
        for menu in map(self.menu, seats):
            options = menu.options if menu and menu.prompt == prompt else ()
            for option in options:
                if (option.label, option.cell) == (picked.label, picked.cell) and isinstance(
                    option.value, Move | Guided
                ):
                    return option.value
        raise NoLongerFits(f"“{picked.label}” is no longer on offer.")

    def _number_menu_for(self, text: str) -> Menu | None:
        """The menu, if it asks for a number and this is one. Any other text is a move."""
        if not FIGURE.fullmatch(text):
            return None
        menu = self.menu(self.seat)
        return menu if menu and menu.read else None

    def interrupt_form(self, reply: Pointed | Picked) -> bool:
        """Another move takes the place of the one that was being filled in."""
        if isinstance(reply, Picked) and reply.id in [offer.id for offer in self._move_commands()]:
            self.tasks.drop_all()
        return super().interrupt_form(reply)

    def typed(self, reply: Typed) -> Task[None]:
        text = reply.text.strip()
        if (menu := self._number_menu_for(text)) and menu.read:
            yield from self.do(menu, Option(text, menu.read(text)))
        else:
            yield from self.enter(MoveInput(reply.text, self.seen, is_typed=True))

    def take(self, reply: Reply) -> Task[None] | None:
        return self._pasted(reply) if isinstance(reply, Pasted) else super().take(reply)

    def _pasted(self, reply: Pasted) -> Task[None]:
        """Each line is a move. All of them are shown, and then entered together or not at all."""
        lines = [" ".join(row) for row in reply.rows if any(row)]
        entry = MoveInput("\n".join(lines), self.seen, is_typed=True)
        question = f"Enter the {counted(len(lines), 'pasted line')}?"
        yield from confirm_or_withdraw(question, glimpse(lines))
        yield from self.enter(entry)

    def suggestions(self, text: str) -> Sequence[Suggestion] | None:
        if self._number_menu_for(text.strip()):
            return None
        return [Suggestion(word, Completion(whole)) for word, whole in complete(text, self.table)]

    def preview(self, text: str, *, is_typed: bool = False) -> Message | None:
        if is_typed and (menu := self._number_menu_for(text.strip())):
            return self.preview(line_for_number(menu, text.strip()))
        return self.preview_entry(MoveInput(text, None, is_typed))
