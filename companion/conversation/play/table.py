"""The main page of a whole game: it shows the board and takes every move."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from companion.conversation.box.answers import ask_box, ask_for_card, borrow_or_ask, lacking_keys, with_box_answers
from companion.conversation.mend.log import MendPlace
from companion.conversation.messages import NOT_BOOKED, Message, remark
from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.play.board import TableBoard, table_board, turn_headline, waited_for
from companion.conversation.play.clock import clock_command, with_clock, your_turn
from companion.conversation.play.file_place import LAST_MOVE
from companion.conversation.play.game_place import MoveInput
from companion.conversation.play.moves_place import MovesPlace
from companion.conversation.play.plan_report import say_kept_plan
from companion.conversation.play.reminders import Reminders
from companion.conversation.play.undo import menu_of, undo_pass
from companion.conversation.start.demo_tips import tips_for_demo
from companion.conversation.start.first_game import (
    first_game_poster,
    guides_on_offer,
    later_game_choices,
    with_first_game_offer,
)
from companion.conversation.task import Task, ask
from companion.conversation.visibility import visible_plan
from companion.core.blocks import Art, Block
from companion.core.errors import CompanionError, Missing
from companion.core.game import AnyGame
from companion.core.moves import Move
from companion.core.notation import parse_move
from companion.core.receipts import AFFECTS_ACTION, Receipt
from companion.core.replay import attempt
from companion.core.setup_changes import has_fixed_seats
from companion.core.undo_history import Pass
from companion.forms.fields import take_options
from companion.forms.menus import AskBox, DismissQuestion, Menu, MenuAction, OpenPage, with_grid
from companion.forms.steps import KEYS_ONLY, Option, choose


def _board(game: AnyGame) -> TableBoard:
    return table_board(game, game.table, len(game.lines))


def _headline(game: AnyGame, own_seat: int | None) -> Headline:
    return turn_headline(game.table, own_seat)


def _asks_for_card(menu: Menu) -> bool:
    return any(isinstance(option.value, AskBox) for option in menu.options)


def _naming_who_is_asked(headline: Headline, menu: Menu, players: Sequence[str]) -> Headline:
    """Return the headline with the player who has to answer `menu` before the turn goes on, if there is one."""
    seat = menu.asked_seat
    if seat is None or headline.seat is None or (seat == headline.seat and not _asks_for_card(menu)):
        return headline
    text = menu.prompt if _asks_for_card(menu) else f"First {players[seat]}, then {headline.name}'s turn"
    return headline._replace(text=f"▶ {text}", seat=seat, name=players[seat])


def _phone_menu(game: AnyGame, seat: int | None) -> Menu:
    menu = menu_of(game, seat)
    return with_grid(menu, menu.phone_grid()) if menu.phone_grid else menu


def _is_a_turn(menu: Menu) -> bool:
    return any(option.part not in ("", KEYS_ONLY) for option in menu.options)


def _is_setting_up(game: AnyGame) -> bool:
    """Return whether the first turn has yet to wait for something, such as the others' cards."""
    return not (has_fixed_seats(game) or game.table.state.turn_open or _is_a_turn(menu_of(game, None)))


def _lacking(game: AnyGame) -> list[str]:
    """Return the keys of box values that earlier moves need, as after a value was removed on the command line."""
    return [missing.part for missing in game.replay.missing if missing.game] if game.replay.flagged else []


class TablePlace(MovesPlace):
    NAME = "table"
    CONTROLS = Controls(
        help="The foot of the screen asks what happens next, and offers only what is legal. Press an option's key, use the"
        " arrows and Enter, or click. Or just type the move: any word may be cut short, Tab completes it, and the"
        " receipt shows before you press Enter. It then says what to do with the pieces. Put ! in front of a move that"
        " the rules refuse, if the table says otherwise. Every move is saved at once. “What if…” works out a"
        " move for any player and changes nothing.",
        keys={"table_setup": "&", "lesson": "%", "plan": "*", "book_plan": "=", "lacking": "#"},
        typing="moves",
    )
    IS_A_JOB = True
    AFTER_CLOSING = "If you drew a card, keep it and draw no other. Go on below."
    _tips: Message = ()
    """The demo tips that this page last showed as its message."""
    _reminders: Reminders | None = None

    def opened(self) -> None:
        if self.game.lines and not tips_for_demo(self.shared, self.device):
            self.say(*self.last_move(LAST_MOVE))

    def follow_game(self) -> None:
        """Report other devices' changes. In a demo, show the tips while there is no other message and no open form."""
        super().follow_game()
        if not self.message or self.message is self._tips:
            self.message = self._tips = () if self.tasks.form else tips_for_demo(self.shared, self.device)

    def shown_message(self) -> Message:
        """On a player's phone, add what other people's moves have left them to do. Forms and tips need that room."""
        message, player = super().shown_message(), self.table.name(self.own_seat)
        if not player:
            return message
        if not self._reminders or self._reminders.player != player:
            self._reminders = Reminders(self.game, player)
        self._reminders.follow(
            self.game, self.own_actions.latest, is_own_change=self.shared.was_changed_by(self.device)
        )
        is_crowded = self.tasks.form or (message and message is self._tips)
        return message if is_crowded else (*message, *self._reminders.below(message))

    def headline(self) -> Headline:
        headline = self.shared.cached(_headline, self.own_seat)
        if self._guides_ahead():
            return Headline(self.game_type.title, mood=self.game_type.key)
        if not self.device.IS_PHONE:
            headline = _naming_who_is_asked(headline, self.menu(self.seat), self.players)
        headline = headline._replace(aside=self.headline_aside(headline.aside))
        return headline if self.shared.cached(_is_setting_up) else with_clock(headline, self)

    def blocks(self) -> list[Block]:
        if guides := self._guides_ahead():
            return [first_game_poster(self.game_type.key, guides, self.menu(self.seat).detail)]
        return [Art(self.shared.cached(_board))]

    def _guides_ahead(self) -> list[str]:
        """Return the guides that a terminal leads through in place of a table that is still empty."""
        if self.device.IS_PHONE or self.game.lines:
            return []
        is_empty = self.table.state.phase == "setup" or _asks_for_card(self.menu(self.seat))
        return guides_on_offer(self) if is_empty else []

    def cue(self, player: str) -> str:
        seat = self.players.index(player)
        if self.menu(seat).waits_for or self.shared.result:
            return ""
        is_on_turn = waited_for(self.table.state) == seat and not self.shared.cached(_is_setting_up)
        return your_turn(self.game) if is_on_turn else "Over to you"

    def menu(self, seat: int | None) -> Menu:
        menu = self.shared.cached(menu_of, seat)
        return self.shared.cached(_phone_menu, seat) if menu.phone_grid and self.device.IS_PHONE else menu

    def question(self) -> Question:
        menu = self.menu(self.seat)
        question = self.menu_question(menu, self.game_type.menus().EXAMPLE_MOVE)
        if is_a_turn := _is_a_turn(menu):
            question = self._with_kept_plan(question)
        more = self._what_if() if is_a_turn or menu.waits_for else []
        if _lacking(self.game):
            answer = partial(ask_box, self, lacking_keys(_lacking))
            more.append(Choice("lacking", "Enter the printed values that earlier moves need", answer))
        more += later_game_choices(self)
        if guides := self._guides_ahead():
            prompt = f"Press Enter to begin. Or skip ahead: {question.prompt}"
            question = question._replace(prompt=prompt, detail=(), default=guides[0])
        return question.with_before_last(*more)

    def commands(self) -> list[Choice]:
        return with_first_game_offer(super().commands(), self)

    def game_commands(self) -> list[Choice]:
        return [
            *super().game_commands(),
            *self._what_if(),
            *self._forecast(),
            clock_command(self),
            Choice("scores", "Score", partial(self.show, self.game_type.result_place)),
            Choice("amend", "Change last turn", self._amend),
            Choice("match", "Correct a figure", partial(self.show, "match")),
        ]

    def _forecast(self) -> list[Choice]:
        place = self.game_type.forecast_place
        return [Choice("forecast", "Turns left", partial(self.show, place))] if place else []

    def _what_if(self) -> list[Choice]:
        """Return the "What if…" choice in a list, or [] during setup and after the game has ended."""
        is_under_way = self.table.state.phase not in ("setup", "over")
        return [Choice("plan", "What if…", partial(self.show, "plan"), "try a move")] if is_under_way else []

    def enter(self, entry: MoveInput) -> Task[None]:
        """Enter moves. What a single move's first step gives, such as a fader's benefit, is settled before the rest."""
        move = self._only_move(entry)
        if move and (first := self._open_first_step(move)):
            is_surprise = False
            if isinstance(first.error, Missing):
                self._restore_input_on_failure(entry)
                yield from self._ask_box_for(entry)  # one card asks for all that the move lacks
                is_surprise = bool((self._open_first_step(move) or first).find(AFFECTS_ACTION))
            lines, is_settled = yield from self._with_choices(str(first.move))
            if is_surprise or not is_settled:  # a new card or a free action comes first
                player = move.player or self.table.name(self.table.state.turn)
                entry = MoveInput("; ".join(lines), entry.seen, postponed=move.by(player))
            elif len(lines) > 1:
                entry = entry._replace(text="; ".join([*lines, entry.text]))
        yield from super().enter(entry)

    def _only_move(self, entry: MoveInput) -> Move | None:
        """Return the input's move, or None if it has several or the game's moves have no first step."""
        moves = [move for line in entry.moves for move in line]
        if self.game_type.first_step and len(moves) == 1:
            with suppress(CompanionError):  # it is reported when the move is entered
                return parse_move(moves[0], self.table, prefix=entry.is_typed)
        return None

    def _open_first_step(self, move: Move) -> Receipt | None:
        """Try a move's first step. Return its receipt if it is legal and leaves something to settle, or may do so."""
        if not (first := self.game_type.first_step and self.game_type.first_step()(self.table, move)):
            return None
        tried = attempt(self.table, first)
        is_open = isinstance(tried.error, Missing) or tried.texts("owed") or tried.find(AFFECTS_ACTION)
        return tried if is_open and not tried.breaches else None

    def _with_choices(self, first: str) -> Task[tuple[list[str], bool]]:
        """Ask for each choice that the move `first` gives. Return all their lines, and whether nothing else is owed."""
        lines = [first]
        while True:
            table = yield from with_box_answers(self, lambda game: game.enter(lines).table)
            owed = table.state.owed_by(table.state.turn)
            if not owed or not all(each.options for each in owed):
                return lines, not owed
            options = take_options(table, owed[0])
            question = partial(choose, table.say_owed(owed[0]), options, id=f"choice {len(lines)}")
            lines.append(str((yield from ask(question, NOT_BOOKED))))

    def _with_kept_plan(self, question: Question) -> Question:
        """Add the choice that books the kept plan of the player on turn, if there is one that this device may see."""
        kept = visible_plan(self.table.name(self.table.state.turn), self.shared, self.device)
        if kept is None:
            return question
        said, is_possible = say_kept_plan(self.game, self.shared.file.lender, kept)
        book, hint = partial(self.enter_line, kept), "" if is_possible else "not now"
        choices = list(question.choices)
        if self.table.state.turn_open and is_possible and (move := self._only_move(MoveInput(kept, self.seen))):
            finish = Choice("book_plan", f"Go on: {move.verb.title}", book, "as you chose it", line=kept)
            return question._replace(choices=[finish, *choices], default=finish.id)
        after_actions = 1 + max(at for at, each in enumerate(choices) if each.part)
        choices.insert(
            after_actions, Choice("book_plan", "Play the plan", book, hint, line=kept, is_barred=not is_possible)
        )
        return question._replace(choices=choices, detail=[*question.detail, said])

    def ways_on_from(self, refused: MoveInput, *more: Choice) -> list[Choice]:
        plan = [Choice("as_plan", "Make it a plan", partial(self._plan, refused))] if self._what_if() else []
        return super().ways_on_from(refused, *plan, *more)

    def _plan(self, refused: MoveInput) -> None:
        self.say()
        self.device.show("plan", self.shared, refused=refused)

    def do(self, menu: Menu, option: Option[MenuAction]) -> Task[None]:
        match option.value:
            case DismissQuestion(question):
                yield from self.commit(lambda game: game.passing(question))
            case Move() as move if not move.is_complete and (first := self._open_first_step(move)) and not first.error:
                yield from self.enter_line(str(first.move), self.seen)  # the card's answers may depend on what it gives
            case AskBox():
                yield from self._ask_offered_cards()
            case OpenPage("story") if not self.device.IS_PHONE:  # on a phone, the recap is a link on the result's page
                self.show("recap")
            case OpenPage("story" | "scores"):
                self.show(self.game_type.result_place)
            case OpenPage("scorepad"):
                self.go_to_scoring()
            case _:
                yield from super().do(menu, option)

    def _ask_offered_cards(self) -> Task[None]:
        """Ask for the card that the menu offers, and then for the next, until it offers none."""
        while keys := [each.value.key for each in self.menu(self.seat).options if isinstance(each.value, AskBox)]:
            yield from borrow_or_ask(self, keys[0], ask_for_card(lambda: self.game.box, keys[0]))
        where = "“Players and box” in the Menu" if self.device.IS_PHONE else "Box with Ctrl+B"
        self.say()
        self.brief_message = (remark(f"✓ Saved. To change it later, open {where}.", "good"),)

    def booked(self, game: AnyGame) -> None:
        has_just_ended = game.table.state.phase == "over" and self.shared.file.before.table.state.phase != "over"
        if has_just_ended and self.game_type.ends_with_result:
            self.show_on_all_devices(self.game_type.result_place)

    def _just_passed(self) -> Pass | None:
        """Return the optional question that this device last declined, or None if anything has been played since."""
        latest = self.own_actions.latest
        if isinstance(latest, Pass) and latest in self.game.passed and latest.after == len(self.game.lines):
            return latest
        return None

    def went_back(self) -> Task[None] | None:
        passed = self._just_passed()
        return undo_pass(self, passed) if passed else super().went_back()

    def _amend(self) -> None:
        """Open the latest turn action for editing. On a player's own device, open that player's latest."""
        player = self.table.name(self.seat)
        moves = [(number, each.move) for number, each in enumerate(self.game.replay.receipts, 1)]
        own = [(number, move) for number, move in moves if player is None or (move and move.player == player)]
        turns = [number for number, move in own if move and move.verb.action and not move.values.get("free")]
        if own:
            self.device.open(MendPlace(self.device, self.shared, turns[-1] if turns else own[-1][0]))
        else:
            self.say(remark("There is no move to change yet.", "warning"))
