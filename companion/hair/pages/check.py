"""The page of the stand-alone win check: an editable grid of each band's values, kept from round to round."""

from functools import partial
from typing import NamedTuple

from companion.conversation.messages import remark
from companion.conversation.page import Choice, Controls, Headline, NumberInput, Question, Revision, Typed, Written
from companion.conversation.place import BaseDevice
from companion.conversation.play.game_place import MoveInput
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, confirm_or_withdraw
from companion.core.blocks import Art, At, Block, Grid, GridCell, GridRow
from companion.core.corrections import SET, correction, typed_value
from companion.core.game import AnyGame
from companion.core.receipts import Receipt
from companion.core.table import Setting
from companion.core.undo_history import Change
from companion.core.values import Number
from companion.forms.menus import Menu
from companion.forms.steps import Takes
from companion.hair import check_mode, rulebook
from companion.hair.board import BandBoard, board, win_check
from companion.hair.check_mode import PHASES
from companion.hair.deal import REQUIREMENTS, WinCheck
from companion.hair.forms import win_menus
from companion.hair.pages.check_round import Phases, RoundActions, ending_menu, phases, stage_of
from companion.hair.planning import say_next_round
from companion.hair.state import REMAINING_FANS, Band

_PLAIN_ROWS = ("awesome", "fans", "album", "kickass", "groupies", "deal.awesome", "deal.fans")
"""The keys of the figures that are always shown. The four requirements come first."""
_ROWS = (*_PLAIN_ROWS, *check_mode.KEYS)
"""The keys of all the grid's rows. The optional ones come last, so that hiding them changes no other row's index."""
_CURSOR_GROUPS = (range(len(REQUIREMENTS)), range(len(_PLAIN_ROWS), len(_ROWS)))
"""The ranges of rows that the cursor goes down before moving to the next band. In any other row it goes across."""
_QUESTIONS = {
    "album": "is the Album complete?",
    "kickass": "Kicked Ass at a level III Show?",
    "groupies": "Groupies in hand?",
    "deal.awesome": "Awesome needed, as on the Record Deal card?",
    "deal.fans": "Fans needed, as on the Record Deal card?",
    **{key: f"{rulebook.RATINGS[name]} rating (the white number)?" for name, key in check_mode.RATING_KEYS.items()},
}


class Dial(NamedTuple):
    """One of a band's values, for a phone to draw with − and + buttons or as a yes-or-no switch."""

    label: str
    value: int | bool
    step: int
    """How much one tap adds, or 0 for a yes-or-no figure."""
    is_known: bool


class CheckBoard(NamedTuple):
    """The win check, for the front ends to draw."""

    grid: Grid
    check: WinCheck
    bands: tuple[BandBoard, ...]
    dials: tuple[tuple[Dial, ...], ...]
    """Each band's figures, by seat and then by row."""
    phases: Phases | None
    knob_rows: tuple[int, ...] = (_ROWS.index("awesome"), _ROWS.index("fans"))
    deal_rows: tuple[int, ...] = (_ROWS.index("deal.awesome"), _ROWS.index("deal.fans"))
    extra_rows: tuple[int, ...] = tuple(map(_ROWS.index, check_mode.KEYS))
    """The indexes of the optional rows, Volume and the ratings. `grid` and `dials` omit them while they are hidden."""

    @property
    def shows_extras(self) -> bool:
        return len(self.grid.rows) == len(_ROWS)


class CheckPlace(GridPlace):
    NAME = "check"
    CONTROLS = Controls(
        help="Type a figure and press Enter, or press y or n, and the next cell is ready. +2 or -25 counts from the figure"
        " that is there, and < and > turn the knob a step. The arrows and the mouse reach any cell. The result below is"
        " always up to date; before it is final, the app asks about any Groupies that could change it, and c trades"
        " them at any time. The figures stay for the next round. v adds rows for Volume and the ratings, and keys"
        " that work out and enter a Song, a Show and the Flyer rewards, and that lead through the round's phases.",
        keys={
            **{"end": "=", "cash": "c", "less": "<", "more": ">"},
            **{"extras": "v", "song": "w", "show": "s", "rewards": "f", "phases": "p", "on": "g"},
        },
        hints={"yes or no": "or Tab, to keep it", "number": "then Enter; +2 adds 2; Tab keeps the figure"},
    )
    IS_A_JOB = True
    HAS_NEWS_FOR_PHONES = False

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._round = RoundActions(self)
        self._stage = stage_of(self.game)
        self._is_ending = False
        """Whether the page last drawn asked one of the questions that come before the round ends."""
        self._wants_extras: bool | None = None
        """Whether the player chose to show Volume and the ratings. If None, they show if the game uses them."""
        self._switches: dict[At, Setting] = {}
        """The yes-or-no figures as the last page showed them."""
        self._flipped_elsewhere: dict[At, Revision] = {}
        """The revision at which another device flipped a yes-or-no figure in this round, by the figure's cell."""
        self.player_changed()

    @property
    def _shows_extras(self) -> bool:
        return check_mode.uses_extras(self.table.state) if self._wants_extras is None else self._wants_extras

    def _toggle_extras(self) -> None:
        self._wants_extras = not self._shows_extras
        self.say()

    def _columns(self) -> list[list[Setting]]:
        """Return each band's figures in the rows that are shown."""
        rows = len(_ROWS if self._shows_extras else _PLAIN_ROWS)
        return [self.shared.cached(_settings, seat)[:rows] for seat in self.table.seats]

    def _setting(self) -> Setting:
        """Return the figure under the cursor."""
        return self.shared.cached(_settings, self.cursor[1] - 1)[self.cursor[0]]

    def follow_game(self) -> None:
        """Update the page after the game changes: announce a new round or phase, and show any end-of-round question."""
        just_said = self.message if self._followed is self.game else ()
        super().follow_game()
        (old_round, old_phase, _), self._stage = self._stage, stage_of(self.game)
        this_round, phase, _ = self._stage
        self._follow_switches()
        if this_round > old_round:
            self._flipped_elsewhere.clear()
            self.player_changed()
            ended = f"Round {old_round} has ended with no deal. Change the figures that move."
            ahead = map(remark, say_next_round(self.table))
            self.say(remark(ended, "warning"), *ahead, *just_said)
        elif self.device.IS_PHONE and (this_round, phase) != (old_round, old_phase):
            news = f"The table is now in round {this_round}."
            if phase:
                news = f"The table is now in the {PHASES[phase].title} phase of round {this_round}."
            self.say(remark(news, "warning"), *just_said)
        was_ending, self._is_ending = self._is_ending, self._round.menu() is not None
        if self._is_ending and not (was_ending or self.device.IS_PHONE or self.device.is_being_typed_on()):
            self.is_done = True

    def _follow_switches(self) -> None:
        for column, settings in enumerate(self._columns(), 1):
            for row, now in enumerate(settings):
                if not isinstance(now.value, bool):
                    continue
                is_flipped = self._switches.get((row, column), now).value != now.value
                if is_flipped and self.shared.was_changed_by(self.device):
                    self._flipped_elsewhere.pop((row, column), None)
                elif is_flipped:
                    self._flipped_elsewhere[row, column] = self.shared.revision
                self._switches[row, column] = now

    # The page.

    def cue(self, player: str) -> str:
        menu = self.shared.cached(ending_menu, self.table.seat_of(player))
        return "Over to you" if menu and not menu.waits_for else ""

    def headline(self) -> Headline:
        check, state = win_check(self.table), self.table.state
        is_open = state.phase != "over" and (self._is_ending or win_menus.could_change_verdict(self.table))
        text = f"So far: {check.headline}" if is_open else check.headline
        return Headline(text, f"Hair Band win check · round {state.round}", "won" if check.winners else "hair")

    def rows(self) -> tuple[GridRow, ...]:
        bands = self.table.state.bands
        return tuple(
            GridRow(settings[0].label, tuple(map(_cell, settings, bands)), is_minor=_is_minor(settings[0]))
            for settings in zip(*self._columns(), strict=True)
        )

    def blocks(self) -> list[Block]:
        table = self.table
        dials = tuple(
            tuple(_dial(setting, band) for setting in column)
            for column, band in zip(self._columns(), table.state.bands, strict=True)
        )
        round_phases = phases(table) if self._shows_extras else None
        return [Art(CheckBoard(self.grid(), win_check(table), board(table).bands, dials, round_phases))]

    def game_commands(self) -> list[Choice]:
        return [*super().game_commands(), Choice("end_round", "End round", self._round.end)]

    def _ending_menu(self) -> Menu | None:
        """Return this device's end-of-round question, or None if there is none or a cell is being edited."""
        return self._round.menu() if self.is_done else None

    def question(self) -> Question:
        if menu := self._ending_menu():
            return self._round.question_for(menu)
        extras = self._round.extra_choices() if self._shows_extras else []
        extras.append(Choice("extras", "Fewer tools" if self._shows_extras else "More tools", self._toggle_extras))
        end, cash = Choice("end", self._end_label(), self._round.end), Choice("cash", "Trade a Groupie", self._cash)
        if not self.is_done:
            return self._cell_question([cash, end, *extras])
        default = "on" if any(choice.id == "on" for choice in extras) else "end"
        return Question(self._done_prompt(), [end, cash, *extras], "done", default)

    def _cell_question(self, others: list[Choice]) -> Question:
        setting, keep = self._setting(), Choice("next", "Next", self._keep)
        prompt = f"{self.table.name(self.cursor[1] - 1)} · {_QUESTIONS.get(setting.key, f'{setting.label}?')}"
        if not isinstance(setting.kind, Number):
            answers = [Choice(word, word.title(), partial(self.write, word, moves_on=True)) for word in ("yes", "no")]
            return Question(prompt, [keep, *answers, *others], "yes or no", "next")
        less = Choice("less", "less", partial(self.write, "-", moves_on=False))
        more = Choice("more", "more", partial(self.write, "+", moves_on=False))
        figure = NumberInput(setting.value, setting.kind.usual.step)
        return Question(prompt, [keep, less, more, *others], "number", "next", Takes.NUMBER, figure=figure)

    def _done_prompt(self) -> str:
        if self.device.IS_PHONE or any(band.contender.not_given for band in self.table.state.bands):
            return f"Are all bands up to date for round {self.table.state.round}?"
        return "All bands are entered" if self.seat is None else "Your band is entered"

    def _end_label(self) -> str:
        if self.game.result:
            return "The result"
        return "Sign the deal" if win_check(self.table).winners else "End round"

    # The cursor.

    def player_changed(self) -> None:
        """Reset the cursor to the first cell. A phone does not prompt for that cell, since any cell can be tapped."""
        self.cursor, self.is_done = (0, 1), self.device.IS_PHONE

    def keep_cursor_on_a_cell(self) -> None:
        if self.cursor[0] >= len(self._columns()[0]):  # its row has gone, and the nearest holds another figure
            self.cursor, self.is_done = (0, self.cursor[1]), True
        super().keep_cursor_on_a_cell()

    def _keep(self) -> None:
        self.say()
        self.advance()

    def advance(self) -> None:
        """Move the cursor down its group of rows in `_CURSOR_GROUPS`, or else to the next band."""
        row, column = self.cursor
        walk = next((rows for rows in _CURSOR_GROUPS if row in rows), range(row, row + 1))
        if self.device.IS_PHONE or self._is_ending:
            self.is_done = True
        elif row + 1 in walk:
            self.cursor = (row + 1, column)
        elif (row, column + 1) in self.editable_cells():
            self.cursor = (walk[0], column + 1)
        else:
            self.is_done = True

    # Replies.

    def typed(self, reply: Typed) -> Task[None]:
        if (menu := self._ending_menu()) and menu.read:
            return self._round.answer(menu.read(reply.text.strip()))
        return super().typed(reply)

    def went_back(self) -> Task[None] | None:
        """Close a phone's pad, or on the laptop call off the end of the round. Otherwise leave."""
        if self.device.IS_PHONE and not self.is_done:
            self.is_done = True
            return None
        return self._round.cancel_ending() if self._ending_menu() and not self.device.IS_PHONE else super().went_back()

    def move_for_cell(self, game: AnyGame, at: At, typed: str) -> str:
        row, seat = at[0], at[1] - 1
        setting = _settings(game, seat)[row]
        limits = {"-": setting.kind.low, "+": setting.kind.high} if isinstance(setting.kind, Number) else {}
        value = setting.value if limits.get(typed) == setting.value else typed_value(game.table, setting, typed)
        if value == setting.value and _is_known(setting, game.table.state.bands[seat]):
            return ""
        return str(correction(game.table, seat, setting, value))

    def write(self, text: str, *, moves_on: bool) -> Task[None]:
        """Enter `text` in the cursor's cell. Hide the receipt, unless the change reopens a finished game."""
        was_signed = self.game.result is not None
        yield from super().write(text, moves_on=moves_on)
        if not was_signed or self.game.result:
            self.say()

    def tapped(self) -> Task[None]:
        """Toggle a yes-or-no cell from the value that the player saw, so that two players' taps do not cancel out."""
        if switch := self._switches.get(self.cursor):
            missed_a_flip = self.seen < self._flipped_elsewhere.get(self.cursor, 0)
            word = "yes" if switch.value == missed_a_flip else "no"
            yield from self._confirm_flipping_back(self.cursor, word)
            yield from self.write(word, moves_on=False)

    def written(self, reply: Written) -> Task[None]:
        yield from self._confirm_flipping_back((reply.row, reply.column), reply.text.strip())
        yield from super().written(reply)

    def _confirm_flipping_back(self, at: At, word: str) -> Task[None]:
        """Ask for confirmation before reversing a yes-or-no cell that another device has set in this round."""
        setting = self._switches.get(at)
        if setting and at in self._flipped_elsewhere and word != setting.kind.write(setting.value):
            now = setting.say(setting.value)
            detail = [f"Someone else has set {self.table.name(at[1] - 1)}'s {setting.label} to {now}."]
            prompt = f"Change it to {word}?"
            yield from confirm_or_withdraw(prompt, detail, id="flip back", yes="Yes, change it", no="No, leave it")

    def undo(self) -> Task[None]:
        """Undo this device's last action. A + or − tap that later taps have built on is undone by the opposite tap."""
        latest = self.own_actions.latest
        if not (self.device.IS_PHONE and isinstance(latest, Change) and (found := _superseded_tap(self.game, latest))):
            yield from super().undo()
            return
        seat, setting, step = found
        prompt = f"Take back your {step:+} on {self.table.name(seat)}'s {setting.label}?"
        detail = ["Others have moved since."]
        yield from confirm_or_withdraw(prompt, detail, id="take back", yes="Yes, do it", no="No, leave it")
        back = self.move_for_cell(self.game, (_ROWS.index(setting.key), seat + 1), "-" if step > 0 else "+")
        yield from self.enter(MoveInput(back, self.shared.revision, needs_same_revision=True))
        self.own_actions.forget(latest)

    def _cash(self) -> Task[None]:
        return self.enter_guided(lambda: win_menus.cash(self.table, self.seat))


def _settings(game: AnyGame, seat: int) -> list[Setting]:
    """Return a band's figure for each row in `_ROWS`."""
    by_key = {setting.key: setting for setting in game.rules.settings(game.table, seat)}
    return [by_key[key] for key in _ROWS]


def _figure_set_by(receipt: Receipt) -> tuple[str, str] | None:
    """Return the player and the key of the figure that a `set` move changed, or None for any other move."""
    move = receipt.move
    if not (move and move.player and move.verb is SET and receipt.changes):
        return None
    return move.player, "fans" if move["key"] == REMAINING_FANS else move["key"]


def _superseded_tap(game: AnyGame, change: Change) -> tuple[int, Setting, int] | None:
    """Return (seat, setting, step) if `change` is a + or − tap followed by more on the same value, or else None.

    Each tap is saved as the resulting value, so removing an earlier one would change nothing.
    """
    if not change.is_one_new_move or game.lines[change.start : change.start + 1] != change.added:
        return None
    receipts = game.replay.receipts[change.start :]
    figure = _figure_set_by(receipts[0])
    if figure is None or figure[1] not in _ROWS:
        return None
    player, key = figure
    seat = game.table.seat_of(player)
    setting = _settings(game, seat)[_ROWS.index(key)]
    if not isinstance(setting.kind, Number):
        return None
    changes = [receipt.changes[0] for receipt in receipts if _figure_set_by(receipt) == figure]
    steps = [int(each.after) - int(each.before) for each in changes]
    if len(steps) > 1 and all(abs(step) == setting.kind.usual.step for step in steps):
        return seat, setting, steps[0]
    return None


def _is_minor(setting: Setting) -> bool:
    return setting.key not in (*REQUIREMENTS, *check_mode.KEYS)


def _is_known(setting: Setting, band: Band) -> bool:
    if setting.key in check_mode.KEYS:
        return setting.key in band.given
    return band.groupies_given if setting.key == "groupies" else setting.key not in band.never_set


def _dial(setting: Setting, band: Band) -> Dial:
    step = setting.kind.usual.step if isinstance(setting.kind, Number) else 0
    return Dial(setting.label, setting.value, step, _is_known(setting, band))


def _cell(setting: Setting, band: Band) -> GridCell:
    figure = setting.say(setting.value)
    if not _is_known(setting, band):
        figure = f"{figure}?" if setting.value else "?"
    return GridCell(figure, is_met=setting.key in band.contender.met, is_minor=_is_minor(setting))
