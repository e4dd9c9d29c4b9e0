"""The "What if?" page: any move is worked out as if it were its player's turn, and none is booked."""

from dataclasses import replace
from functools import partial

from companion.conversation.box.answers import ask_box, ask_box_then_go_on, lacked_by, lacking_keys
from companion.conversation.messages import Line, Message, line, remark
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.place import BaseDevice
from companion.conversation.play.game_place import MoveInput
from companion.conversation.play.moves_place import AllQuestionsPassed, MovesPlace
from companion.conversation.play.plan_report import evaluate_plan, verdict_lines
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, ask, confirm_or_withdraw
from companion.conversation.visibility import visible_plan
from companion.core.blocks import Block, Item, Items, LabelledReceipt, Section, Span, Text
from companion.core.errors import Ambiguous, CompanionError, Missing
from companion.core.game import AnyGame
from companion.core.notation import parse_move, split_moves
from companion.core.plans import Plan, on_turn
from companion.core.table import AnyTable
from companion.core.values import PLAYER
from companion.forms import move_form, pickers
from companion.forms.menus import Menu
from companion.forms.steps import LIST, Flow
from companion.games import GAMES


def _table_on_turn(game: AnyGame, player: str) -> AnyTable:
    """Return a copy of the game's table on which it is this player's turn."""
    try:
        return on_turn(game.table, GAMES[game.rules.game].planning(), player)[0]
    except Missing:  # the turn under way cannot be ended yet; working out a move asks for what that needs
        return replace(game.table, is_what_if=True)


class PlanPlace(MovesPlace):
    NAME = "plan"
    CAN_FORCE = False
    CONTROLS = Controls(
        help="Pick or type any move, for any player, at any time. It is worked out as if it were that player's turn,"
        " and the game does not change. A plan that you keep is checked again on that turn, where = enters it. The figures under"
        " it need nothing entered. Nobody's total is shown.",
        keys={"keep": "=", "change": "<", "values": "+", "player": "@"},
        typing="moves",
        phone_title="What if?",
    )

    def __init__(self, device: BaseDevice, shared: SharedGame, refused: MoveInput | None = None) -> None:
        """Open the "What if?" page. If `refused` is given, that illegal move is the first one tried."""
        super().__init__(device, shared)
        self._planning = self.game_type.planning()
        self._refused = refused
        self._player = device.player or self.players[self.game.table.state.turn or 0]
        self._line = self._kept or ""
        """The plan that the page shows, in notation, or "" if there is none."""
        self._last_plan: tuple[object, Plan] | None = None

    def opened(self) -> Task[None] | None:
        return self.enter(self._refused) if self._refused else None

    @property
    def table(self) -> AnyTable:
        return self.shared.cached(_table_on_turn, self._player)

    @property
    def _seat(self) -> int:
        return self.players.index(self._player)

    @property
    def _kept(self) -> str | None:
        return visible_plan(self._player, self.shared, self.device)

    def headline(self) -> Headline:
        return Headline(
            f"What if, {self._player}?", self.headline_aside("this only tries a move"), self.game_type.key, self._seat
        )

    def blocks(self) -> list[Block]:
        """Return the plan's feasibility, score and receipt, followed by quick calculations for the player."""
        blocks: list[Block] = [
            Text(tuple(part for part in item.parts if isinstance(part, Span))) if isinstance(item, Line) else item
            for item in self.preview(self._line) or ()
        ]
        if plan := self._plan_on_page():
            blocks += [LabelledReceipt(Span("If", "lead"), plan.summary, self._player), Text("")]
        if blocks and self.device.IS_PHONE:
            blocks = [Section("", blocks)]
        for sums in self._planning.glance(self.table, self._seat):
            blocks.append(Items(list(map(Item, sums.items)), is_inline=True, title=sums.title, note=sums.note))
        return blocks

    def menu(self, seat: int | None) -> Menu:
        """Return a menu of the player's turn actions, ending with the option that leads to all other moves."""
        menu = self.game_type.menus().what_now(self.table, AllQuestionsPassed(), self._seat)
        actions = [option for option in menu.options[:-1] if option.part or option.cell]
        prompt = f"{self._player}, what would you do?"
        return replace(menu, prompt=prompt, options=[*actions, menu.options[-1]], detail=(), waits_for=())

    def question(self) -> Question:
        question = self.menu_question(self.menu(self._seat), self.game_type.menus().EXAMPLE_MOVE)
        if self._line:
            own_row = [choice._replace(part=LIST) for choice in self._plan_choices()]
            question = question._replace(choices=[*own_row, *question.choices], default="keep")
        if self.device.player != self._player:
            question = question.with_before_last(Choice("player", "Another player", self._pick_player))
        return question.with_before_last(Choice("back", "Done", self.leave))

    def game_commands(self) -> list[Choice]:
        return [Choice("box", "Box", self.open_box)]

    def _plan_choices(self) -> list[Choice]:
        """Return the choices to keep, drop or change the plan. Nobody may keep a rival's, or replace a hidden one."""
        choices = []
        if self.device.holder in (None, self._player) and self.game.plan_of(self._player) == self._kept:
            is_kept = self._line == self._kept
            choices.append(
                Choice("drop", "Forget the plan", self._drop)
                if is_kept
                else Choice("keep", "Keep this plan", self._keep)
            )
        choices.append(Choice("change", "Change it", partial(self.enter_guided, self._amend)))
        if self._lacking(self.game):
            enter_them = partial(ask_box, self, lacking_keys(self._lacking))
            choices.append(Choice("values", "Enter the printed values that it needs", enter_them))
        return choices

    def _amend(self) -> Flow[str]:
        first, *rest = split_moves(self._line)
        changed = yield from move_form.amend(self.table, parse_move(first, self.table))
        return "; ".join([changed, *rest])

    def _pick_player(self) -> Task[None]:
        self._player = yield from ask(lambda: pickers.ask(PLAYER, "Whose plan?", self.table, id="player"))
        self._line = self._kept or ""

    def _keep(self) -> Task[None]:
        is_private = self.device.IS_PHONE and self.device.holder is not None
        yield from self.commit(lambda game: game.keeping(self._player, self._line, is_private=is_private))
        self.leave()
        self.device.places[-1].say(remark(f"✓ {self._player}'s plan is kept, and is offered on their turn.", "good"))

    def _drop(self) -> Task[None]:
        yield from confirm_or_withdraw(f"Forget {self._player}'s plan?", id="drop plan")
        yield from self.commit(lambda game: game.keeping(self._player, None))
        self._line = ""

    def enter(self, entry: MoveInput) -> Task[None]:
        """Make these moves the page's plan, instead of booking them."""
        entry = entry._replace(text=entry.text.replace("\n", "; "))
        while entry.text.strip():
            try:
                plan = self._plan(entry.text, prefix=entry.is_typed)
            except Ambiguous as ambiguous:
                entry = entry.with_move(0, (yield from ask(partial(move_form.which_meaning, ambiguous))))
            except Missing:
                yield from ask_box_then_go_on(self, lacked_by(partial(self._plan, entry.text, prefix=entry.is_typed)))
            else:
                self._player, self._line = plan.player or self._player, plan.line
                self.tasks.hold("")
                self.say()
                return

    def preview_entry(self, entry: MoveInput) -> Message:
        plan = self._plan(entry.text, prefix=entry.is_typed)
        return tuple(line(*words) for words in verdict_lines(plan, self._planning))

    def _plan(self, text: str, game: AnyGame | None = None, *, prefix: bool = False) -> Plan:
        """Evaluate the moves in `text` as a plan. The last result is cached, since a page needs it several times."""
        asked = (game or self.game, self.shared.file.lender, text, self._player, prefix)
        if self._last_plan is None or self._last_plan[0] != asked:
            self._last_plan = asked, evaluate_plan(*asked[:4], prefix=prefix)
        return self._last_plan[1]

    def _plan_on_page(self) -> Plan | None:
        try:
            return self._plan(self._line) if self._line else None
        except CompanionError:
            return None

    def _lacking(self, game: AnyGame) -> list[str]:
        """Return the keys of the box values that the page's plan or its score still needs."""
        try:
            return [missing.part for missing in self._plan(self._line, game).score.lacking if missing.game]
        except CompanionError as error:
            return [error.part] if isinstance(error, Missing) else []
