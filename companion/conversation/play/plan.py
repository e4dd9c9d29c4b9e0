"""What if? One player's sums, and any move worked out as if it were their turn. No move is booked here."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.box.answers import ask_box_then_go_on, ask_box_while
from companion.conversation.messages import Message, line, remark
from companion.conversation.page import Choice, Headline, Question
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.moves_place import EveryQuestion, MovesPlace
from companion.conversation.play.plan_words import say_price, say_score
from companion.conversation.play.planning import plan_on
from companion.conversation.play.previews import questions_first, still_waiting
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.conversation.visibility import visible_plan
from companion.core.blocks import LabelledReceipt, Span
from companion.core.errors import Ambiguous, CompanionError, Missing
from companion.core.game import AnyGame
from companion.core.notation import parse_move, split_moves
from companion.core.plans import Plan, Sums, on_turn
from companion.core.table import AnyTable
from companion.core.text.english import capital
from companion.core.values import PLAYER
from companion.forms import move_form, pickers
from companion.forms.menus import Menu
from companion.forms.steps import Flow

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice


class PlanBoard(NamedTuple):
    player: str
    seat: int
    plan: Message
    """The latest, worked out on the table as it now is."""
    glance: tuple[Sums, ...]


class PlanPlace(MovesPlace):
    NAME = "plan"
    CAN_FORCE = False

    def __init__(self, device: BaseDevice, shared: SharedGame, refused: MoveInput | None = None) -> None:
        """`refused` is a move to begin with."""
        super().__init__(device, shared)
        self._planning = self.info.planning()
        self._first = refused
        self._player = device.player or self.players[self.game.table.state.turn or 0]
        self._line = self._kept or ""
        self._as_if: tuple[AnyGame, str, AnyTable] | None = None
        self._worked_out: tuple[object, Plan] | None = None

    def opened(self) -> Task[None]:
        if self._first:
            yield from self.enter(self._first)

    @property
    def table(self) -> AnyTable:
        """One on which it is the player's turn."""
        if self._as_if is None or self._as_if[:2] != (self.game, self._player):
            try:
                table, _ = on_turn(self.game.table, self._planning, self._player)
            except Missing:  # the turn under way cannot be ended yet; working out a move asks for what that needs
                table = replace(self.game.table, is_what_if=True)
            self._as_if = self.game, self._player, table
        return self._as_if[2]

    @property
    def _seat(self) -> int:
        return self.players.index(self._player)

    @property
    def _kept(self) -> str | None:
        return visible_plan(self._player, self.shared, self.device)

    @property
    def _may_keep(self) -> bool:
        """Nobody keeps a plan for a rival, or in place of one that they may not see."""
        is_hidden = self.game.plan_of(self._player) != self._kept
        return self.device.holder in (None, self._player) and not is_hidden

    def headline(self) -> Headline:
        return Headline(f"What if, {self._player}?", self.tags("nothing is booked here"), self.info.key, self._seat)

    def board(self) -> PlanBoard:
        shown = self._preview(self._line) if self._line else ()
        return PlanBoard(self._player, self._seat, shown, tuple(self._planning.glance(self.table, self._seat)))

    def menu(self, seat: int | None) -> Menu:
        """The turn's actions, and the way to any other move."""
        menu = self.info.menus().what_now(self.table, EveryQuestion(), self._seat)
        actions = [option for option in menu.options[:-1] if option.part or option.cell]
        prompt = f"{self._player}, what would you do?"
        return replace(menu, prompt=prompt, options=[*actions, menu.options[-1]], detail=(), waits_for=())

    def resting(self) -> Question:
        asking = self.asking_menu(self.menu(self._seat), self.info.menus().EXAMPLE_MOVE)
        *actions, any_move = asking.choices
        offers = [*self._plan_offers(), *actions]
        if self.device.player != self._player:
            offers.append(Choice("player", "Another player", self._pick_player))
        return asking._replace(choices=[*offers, Choice("back", "Done", self.leave), any_move])

    def game_commands(self) -> list[Choice]:
        return [Choice("box", "Box", self.open_box)]

    def _plan_offers(self) -> list[Choice]:
        if not self._line:
            return []
        offers = []
        if self._may_keep:
            if self._line == self._kept:
                offers.append(Choice("drop", "Drop the plan", partial(self._keep, None)))
            else:
                offers.append(Choice("keep", "Keep this plan", partial(self._keep, self._line)))
        offers.append(Choice("change", "Change it", partial(self.enter_guided, self._amend)))
        if self._lacking():
            offers.append(Choice("values", "Ask me what it lacks", partial(ask_box_while, self, self._lacking)))
        return offers

    def _amend(self) -> Flow[str]:
        first, *rest = split_moves(self._line)
        changed = yield from move_form.amend(self.table, parse_move(first, self.table))
        return "; ".join([changed, *rest])

    def _pick_player(self) -> Task[None]:
        self._player = yield from ask(lambda: pickers.ask(PLAYER, "Whose plan?", self.table))
        self._line = self._kept or ""

    def _keep(self, kept: str | None) -> Task[None]:
        if kept is None:
            yield from confirm_or_withdraw(f"Drop {self._player}'s plan?")
        is_private = self.device.IS_PHONE and self.device.holder is not None
        yield from self.commit(lambda game: game.keeping(self._player, kept, is_private=is_private))
        if kept is None:
            self._line = ""
            return
        self.leave()
        self.device.places[-1].say(remark(f"✓ {self._player}'s plan is kept, and is offered on their turn.", "good"))

    # Working a move out, in place of entering it.

    def _plan(self, text: str, *, prefix: bool = False) -> Plan:
        """Worked out once for a page's board and its question."""
        lender = self.shared.file.lender
        asked = (self.game, lender, text, self._player, prefix)
        if self._worked_out is None or self._worked_out[0] != asked:
            self._worked_out = asked, plan_on(self.game, lender, text, self._player, prefix=prefix)
        return self._worked_out[1]

    def enter(self, entry: MoveInput) -> Task[None]:
        entry = entry._replace(text=entry.text.replace("\n", "; "))
        while entry.text.strip():
            try:
                plan = self._plan(entry.text, prefix=entry.is_typed)
            except Ambiguous as ambiguous:
                entry = entry.with_move(0, (yield from ask(partial(move_form.which_meaning, ambiguous))))
            except Missing as missing:
                waiting = still_waiting(self.ahead(entry, missing), missing.way_on)
                yield from ask_box_then_go_on(self, missing.part, waiting=waiting)
            else:
                self._player, self._line = plan.player or self._player, plan.line
                self.tasks.hold("")
                self.say()
                return

    def _lacking(self) -> list[str]:
        """What the box would have to know for the whole plan."""
        try:
            return [missing.part for missing in self._plan(self._line).score.lacking if missing.game]
        except Missing as missing:
            return [missing.part]
        except CompanionError:
            return []

    def preview_entry(self, entry: MoveInput) -> Message | None:
        return self._preview(entry.text, prefix=entry.is_typed)[:2] if entry.text.strip() else None

    def _preview(self, text: str, *, prefix: bool = False) -> Message:
        """The verdict and the score, and then all that the move would do."""
        try:
            plan = self._plan(text, prefix=prefix)
        except Missing as missing:
            return questions_first(self.ahead(MoveInput(text, None, prefix), missing))
        except CompanionError as error:
            return (remark(f"{error.message} {error.notation}", "quiet"),)
        verdict = Span("✗ Not possible  ", "bad") if plan.refusals else Span("✓ Possible  ", "good")
        price = Span(capital(say_price(plan, self._planning)), "strong")
        return (
            line(verdict, price, *(f" · {each}" for each in plan.outlook)),
            line(Span("Score  ", "lead"), say_score(plan, self._planning)),
            LabelledReceipt(Span("If", "lead"), plan.summary),
        )
