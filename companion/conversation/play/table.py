"""The table: a game in which every move is entered."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.conversation.box.answers import ask_box_while
from companion.conversation.box.rows import together_offers
from companion.conversation.mend.log_entries import TableBoard, table_board, turn_headline, waited_for
from companion.conversation.mend.one_move import MendPlace
from companion.conversation.messages import Message, remark
from companion.conversation.page import Choice, Headline, Question
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.moves_place import MovesPlace
from companion.conversation.play.undoing import undo_pass
from companion.conversation.shared_game import SharedGame
from companion.conversation.start.demo_tips import things_to_try
from companion.conversation.task import Task
from companion.conversation.visibility import visible_plan
from companion.core.blocks import Span
from companion.core.changes import Pass
from companion.core.game import AnyGame
from companion.forms.menus import AskBox, Menu, MenuAction, Passed, Show
from companion.forms.move_form import with_last_look
from companion.forms.steps import Flow, Option
from companion.games import announced_result

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


def _with_offers(asking: Question, offers: list[Choice]) -> Question:
    """The way to any other move stays last."""
    return asking._replace(choices=[*asking.choices[:-1], *offers, asking.choices[-1]])


def _board(game: AnyGame) -> TableBoard:
    return table_board(game, game.table, len(game.lines))


class TablePlace(MovesPlace):
    NAME = "table"
    IS_A_JOB = True

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._menu: tuple[AnyGame, int | None, Menu] | None = None
        """The latest, which a page needs for its question and for its banner."""
        self._suggested: Message = ()
        """What a demo last suggested here."""

    def opened(self) -> None:
        if self.game.lines and not things_to_try(self.shared, self.device):
            self.say(*self.last_move(Span("Last move", "quiet")))

    def follow_game(self) -> None:
        """A demo's suggestions stand while nothing else is said, and make room for a form."""
        super().follow_game()
        if self.message in ((), self._suggested):
            self._suggested = () if self.tasks.form else things_to_try(self.shared, self.device)
            self.say(*self._suggested)

    def headline(self) -> Headline:
        headline = turn_headline(self.table)
        return headline._replace(aside=self.tags(headline.aside))

    def board(self) -> TableBoard:
        return self.shared.once(_board)

    def menu(self, seat: int | None) -> Menu:
        if self._menu is None or self._menu[:2] != (self.game, seat):
            passed = {each.question for each in self.game.passed}
            self._menu = self.game, seat, self.info.menus().what_now(self.table, passed, seat)
        return self._menu[2]

    def resting(self) -> Question:
        menu = self.menu(self.seat)
        asking = self.asking_menu(menu, self.info.menus().EXAMPLE_MOVE)
        asking = asking._replace(has_step_back=self._just_passed() is not None)
        is_a_turn = any(option.part for option in menu.options)
        if is_a_turn:
            asking = self._with_kept_plan(asking)
        if is_a_turn or menu.waits_for:
            asking = _with_offers(asking, self._what_if_offers())
        if self._lacking():
            answer = partial(ask_box_while, self, self._lacking)
            asking = _with_offers(asking, [Choice("lacking", "Answer what the flagged moves lack", answer)])
        return asking if self.game.lines else _with_offers(asking, together_offers(self))

    def _lacking(self) -> list[str]:
        """What earlier moves wait for, as after a value was corrected on the command line."""
        return (
            [missing.part for missing in self.game.replay.missing if missing.game] if self.game.replay.flagged else []
        )

    def _what_if_offers(self) -> list[Choice]:
        if self.table.state.phase in ("setup", "over"):
            return []
        return [Choice("plan", "What if…", partial(self.show, "plan"))]

    def _with_kept_plan(self, asking: Question) -> Question:
        """The plan of the player on turn, checked again. One that is no longer possible is refused like any move."""
        kept = visible_plan(self.table.name(self.table.state.turn), self.shared, self.device)
        if kept is None:
            return asking
        from companion.conversation.play.plan_words import say_kept_plan

        said, is_possible = say_kept_plan(self.game, self.shared.file.lender, kept)
        book, hint = partial(self.enter, MoveInput(kept, None)), "" if is_possible else "not now"
        offer = Choice("book_plan", "Book the plan", book, hint, line=kept, is_barred=not is_possible)
        offers = list(asking.choices)
        offers.insert(1 + max(at for at, each in enumerate(offers) if each.part), offer)
        return asking._replace(choices=offers, detail=[*asking.detail, said])

    def own_ways_on(self, refused: MoveInput) -> list[Choice]:
        plans = [Choice("as_plan", "Make it a plan", partial(self._plan, refused))] if self._what_if_offers() else []
        return [*super().own_ways_on(refused), *plans]

    def _plan(self, refused: MoveInput) -> None:
        self.say()
        self.device.show("plan", self.shared, refused=refused)

    def cue(self, player: str) -> str:
        seat = self.players.index(player)
        if self.menu(seat).waits_for or announced_result(self.game):
            return ""
        return "Your turn" if waited_for(self.table.state) == seat else "Over to you"

    def guided(self, start: Callable[[], Flow[str]]) -> Flow[str]:
        return with_last_look(self.table, start()) if self.device.IS_PHONE else start()

    def game_commands(self) -> list[Choice]:
        return [
            *super().game_commands(),
            *self._what_if_offers(),
            Choice("scores", "Score", partial(self.show, self.info.result_place)),
            Choice("amend", "Amend", self._amend),
            Choice("match", "Match", partial(self.show, "match")),
        ]

    def do(self, menu: Menu, option: Option[MenuAction]) -> Task[None]:
        match option.value:
            case Passed(question):
                yield from self.commit(lambda game: game.passing(question))
            case AskBox():
                yield from self._ask_box_while_offered()
            case Show("scores"):
                self.show(self.info.result_place)
            case Show("scorepad"):
                self.go_to_scoring()
            case Show("story") if self.device.IS_PHONE:  # its recap is a link there
                self.show(self.info.result_place)
            case Show("story"):
                self.show("recap")
            case Show("whole box"):
                self.device.show("box", self.shared, asks_all=True)
            case _:
                yield from super().do(menu, option)

    def _ask_box_while_offered(self) -> Task[None]:
        """Goes on from one setup card to the next."""

        def offered() -> list[str]:
            return [each.value.key for each in self.menu(self.seat).options if isinstance(each.value, AskBox)]

        yield from ask_box_while(self, offered)
        self.say(remark("✓ The setup cards are in. The Menu's Box can change any answer.", "good"))

    def booked(self, game: AnyGame) -> None:
        has_just_ended = game.table.state.phase == "over" and self.shared.file.before.table.state.phase != "over"
        if has_just_ended and self.info.ends_with_result:
            self.gather_at(self.info.result_place)

    def _just_passed(self) -> Pass | None:
        """Return the question that was last passed here, if no move has been made since."""
        latest = self.own_actions.latest
        if isinstance(latest, Pass) and latest in self.game.passed and latest.after == len(self.game.lines):
            return latest
        return None

    def went_back(self) -> Task[None]:
        if passed := self._just_passed():
            yield from undo_pass(self, passed)
        else:
            self.leave()

    def _amend(self) -> None:
        """Opens the last turn's action: on a player's own device, that player's."""
        player = self.table.name(self.seat)
        moves = [(number, each.move) for number, each in enumerate(self.game.replay.receipts, 1)]
        own = [(number, move) for number, move in moves if player is None or (move and move.player == player)]
        turns = [number for number, move in own if move and move.verb.action and not move.values.get("free")]
        if own:
            self.device.open(MendPlace(self.device, self.shared, turns[-1] if turns else own[-1][0]))
        else:
            self.say(remark("There is no move to amend yet.", "warning"))
