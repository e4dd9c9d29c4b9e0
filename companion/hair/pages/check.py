"""Hair Band's win check by itself, kept from round to round."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.conversation.messages import remark
from companion.conversation.page import Choice, Figure, Headline, Question, Typed, Written
from companion.conversation.play.entry import MoveInput
from companion.conversation.play.grid_place import GridPlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task, confirm_or_withdraw
from companion.core.blocks import At, Grid, GridCell, GridRow
from companion.core.changes import Change
from companion.core.corrections import correction, typed_value
from companion.core.game import AnyGame
from companion.core.table import Setting
from companion.core.values import Number
from companion.forms.menus import Menu
from companion.forms.steps import Takes
from companion.hair import check_mode, rulebook
from companion.hair.board import BandBoard, WinCheck, board, win_check
from companion.hair.check_mode import PHASES
from companion.hair.deal import REQUIREMENTS
from companion.hair.forms import win_menus
from companion.hair.pages import check_extras
from companion.hair.pages.check_ending import RoundEnding, stage_of
from companion.hair.pages.check_taps import Switches, step_built_on
from companion.hair.state import Band, RoundPhase

if TYPE_CHECKING:
    from companion.conversation.place import BaseDevice

_PLAIN_ROWS = ("awesome", "fans", "album", "kickass", "groupies", "deal.awesome", "deal.fans")
"""The four requirements come first."""
_ROWS = (*_PLAIN_ROWS, *check_mode.KEYS)
"""Volume and the ratings come last, so that a row has the same number whether they are shown or not."""
_WALKS = (range(len(REQUIREMENTS)), range(len(_PLAIN_ROWS), len(_ROWS)))
"""The rows that the cursor goes down, band after band. Along any other it goes from band to band."""
_QUESTIONS = {
    "album": "is the Album complete?",
    "kickass": "Kicked Ass at a level III Show?",
    "groupies": "Groupies in hand?",
    "deal.awesome": "Awesome that the Record Deal card asks for (its back differs)?",
    "deal.fans": "Fans that the Record Deal card asks for (its back differs)?",
    **{key: f"{rulebook.RATINGS[name]} rating (the white number)?" for name, key in check_mode.RATING_KEYS.items()},
}


class Dial(NamedTuple):
    """A band's figure, for a front end that turns it by touch."""

    label: str
    value: int | bool
    step: int
    """0 for a yes or a no."""
    is_known: bool


class CheckBoard(NamedTuple):
    grid: Grid
    check: WinCheck
    bands: tuple[BandBoard, ...]
    dials: tuple[tuple[Dial, ...], ...]
    """Each band's figures, by seat and then by row."""
    phases: check_extras.Phases | None
    knob_rows: tuple[int, ...] = (_ROWS.index("awesome"), _ROWS.index("fans"))
    deal_rows: tuple[int, ...] = (_ROWS.index("deal.awesome"), _ROWS.index("deal.fans"))
    extra_rows: tuple[int, ...] = tuple(map(_ROWS.index, check_mode.KEYS))
    """Volume and the ratings, which the grid and the dials have only while they are shown."""

    @property
    def shows_extras(self) -> bool:
        return len(self.grid.rows) == len(_ROWS)


class CheckPlace(GridPlace):
    NAME = "check"
    IS_A_JOB = True
    HAS_NEWS_FOR_PHONES = False

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._stage = stage_of(self)
        self._ending, self._is_ending = RoundEnding(self), False
        self._switches = Switches(self)
        self._wants_extras: bool | None = None
        """None until it is said here, and then the game decides."""
        self._start_over()

    @property
    def _shows_extras(self) -> bool:
        return check_mode.is_in_use(self.table.state) if self._wants_extras is None else self._wants_extras

    def _toggle_extras(self) -> None:
        self._wants_extras = not self._shows_extras
        self.say()

    def _start_over(self) -> None:
        """On a phone every figure is a tap away, so no cursor walks through them."""
        self.cursor, self.is_done = (0, 1), self.device.IS_PHONE

    def changed_hands(self) -> None:
        self._start_over()

    def follow_game(self) -> None:
        just_said = self.message if self._followed is self.game else ()
        super().follow_game()
        (old_round, old_phase, _), self._stage = self._stage, stage_of(self)
        this_round, phase, _ = self._stage
        self._switches.follow(self._switch_settings())
        if this_round > old_round:
            self._switches.begin_round()
            self._start_over()
            self.say(
                remark(f"Round {old_round} has ended with no deal. Change the figures that move.", "warning"),
                *just_said,
            )
        elif self.device.IS_PHONE and (this_round, phase) != (old_round, old_phase):
            self.say(remark(f"The table is now in {_say_stage(this_round, phase)}.", "warning"), *just_said)
        was_ending, self._is_ending = self._is_ending, self._ending.question() is not None
        if self._is_ending and not (was_ending or self.device.IS_PHONE or self.device.is_being_typed_on()):
            self.is_done = True

    def keep_cursor_on_a_cell(self) -> None:
        if self.cursor[0] >= len(self._row_keys()):  # its row has gone, and the nearest holds another figure
            self.cursor, self.is_done = (0, self.cursor[1]), True
        super().keep_cursor_on_a_cell()

    def cue(self, player: str) -> str:
        return "Over to you" if self._ending.waits_for(self.table.seat_of(player)) else ""

    def headline(self) -> Headline:
        check, state = win_check(self.table), self.table.state
        is_open = state.phase != "over" and (self._is_ending or win_menus.could_change_verdict(self.table))
        text = f"So far: {check.headline}" if is_open else check.headline
        return Headline(text, f"Hair Band win check · round {state.round}", "won" if check.winners else "hair")

    def _row_keys(self) -> tuple[str, ...]:
        return _ROWS if self._shows_extras else _PLAIN_ROWS

    def _columns(self) -> list[list[Setting]]:
        return [_settings(self.game, seat, self._row_keys()) for seat in self.table.seats]

    def _switch_settings(self) -> dict[At, Setting]:
        return {
            (row, column): setting
            for column, settings in enumerate(self._columns(), 1)
            for row, setting in enumerate(settings)
            if isinstance(setting.value, bool)
        }

    def rows(self) -> tuple[GridRow, ...]:
        bands = self.table.state.bands
        return tuple(
            GridRow(settings[0].label, tuple(map(_cell, settings, bands)), is_minor=_is_minor(settings[0]))
            for settings in zip(*self._columns(), strict=True)
        )

    def board(self) -> CheckBoard:
        table = self.table
        dials = tuple(
            tuple(_dial(setting, band) for setting in column)
            for column, band in zip(self._columns(), table.state.bands, strict=True)
        )
        phases = check_extras.phases(table) if self._shows_extras else None
        return CheckBoard(self.grid(), win_check(table), board(table).bands, dials, phases)

    def game_commands(self) -> list[Choice]:
        return [*super().game_commands(), Choice("end_round", "End round", self._end_round)]

    def _setting(self) -> Setting:
        row, column = self.cursor
        return _settings(self.game, column - 1)[row]

    def _extras(self) -> list[Choice]:
        if not self._shows_extras:
            return [Choice("extras", "Volume & more", self._toggle_extras)]
        return [
            *check_extras.offers(self, self._ending, self._end_round),
            Choice("extras", "Hide these", self._toggle_extras),
        ]

    def resting(self) -> Question:
        if question := self._ending_question():
            return self._ending.asking(question)
        asking = self._plain_question()
        extras = self._extras()
        if self.is_done and any(offer.id == "on" for offer in extras):
            asking = asking._replace(default="on")
        return asking._replace(choices=[*asking.choices, *extras])

    def _ending_question(self) -> Menu | None:
        """It gives way while a cell is picked."""
        return self._ending.question() if self.is_done else None

    def typed(self, reply: Typed) -> Task[None]:
        if (question := self._ending_question()) and question.read:
            return self._ending.answer(question.read(reply.text.strip()))
        return super().typed(reply)

    def went_back(self) -> Task[None] | None:
        if self._ending_question() and not self.device.IS_PHONE:
            return self._ending.call_off()
        return super().went_back()

    def _plain_question(self) -> Question:
        end, cash = Choice("end", self._end_label(), self._end_round), Choice("cash", "Cash a Groupie", self._cash)
        if self.is_done:
            return Question(self._done_prompt(), [end, cash], "done", default="end")
        setting = self._setting()
        prompt = f"{self.table.name(self.cursor[1] - 1)} · {_QUESTIONS.get(setting.key, f'{setting.label}?')}"
        keep = Choice("next", "Next", self._keep)
        if not isinstance(setting.kind, Number):
            answers = [Choice(word, word.title(), partial(self.write, word, moves_on=True)) for word in ("yes", "no")]
            return Question(prompt, [keep, *answers, cash, end], "yes or no", default="next")
        turns = [
            Choice("less", "less", partial(self.write, "-", moves_on=False)),
            Choice("more", "more", partial(self.write, "+", moves_on=False)),
        ]
        asking = Question(prompt, [keep, *turns, cash, end], "number", default="next", takes=Takes.NUMBER)
        return asking._replace(figure=Figure(setting.value, setting.kind.usual.step))

    def _done_prompt(self) -> str:
        if self.device.IS_PHONE or any(band.contender.not_given for band in self.table.state.bands):
            return f"Are all bands up to date for round {self.table.state.round}?"
        return "All bands are in" if self.seat is None else "Your band is in"

    def _end_label(self) -> str:
        if self.game.result:
            return "The result"
        return "Sign it" if win_check(self.table).winners else "End round"

    def cell_line(self, game: AnyGame, at: At, typed: str) -> str:
        row, seat = at[0], at[1] - 1
        setting = _settings(game, seat)[row]
        is_at_its_end = (
            isinstance(kind := setting.kind, Number) and {"-": kind.low, "+": kind.high}.get(typed) == setting.value
        )
        value = setting.value if is_at_its_end else typed_value(game.table, setting, typed)
        if value == setting.value and _is_known(setting, game.table.state.bands[seat]):
            return ""
        return str(correction(game.table, seat, setting, value))

    def write(self, text: str, *, moves_on: bool) -> Task[None]:
        """The grid shows a new figure, so only a receipt with more to say is left up."""
        was_signed = self.game.result is not None
        yield from super().write(text, moves_on=moves_on)
        if not was_signed or self.game.result:
            self.say()

    def _keep(self) -> None:
        self.say()
        self.advance()

    def advance(self) -> None:
        """Down a band's four requirements, or its Volume and ratings, and on to the next band; along any other row."""
        row, column = self.cursor
        walk = next((rows for rows in _WALKS if row in rows), range(row, row + 1))
        if self.device.IS_PHONE or self._is_ending:
            self.is_done = True
        elif row + 1 in walk:
            self.cursor = (row + 1, column)
        elif (row, column + 1) in self.open_cells():
            self.cursor = (walk[0], column + 1)
        else:
            self.is_done = True

    def tapped(self) -> Task[None]:
        """A tap on a yes or a no turns it over."""
        if isinstance(self._setting().value, bool):
            word = self._switches.meant_by_tap(self.cursor)
            yield from self._switches.confirm_turning_back(self.cursor, word)
            yield from self.write(word, moves_on=False)

    def written(self, reply: Written) -> Task[None]:
        if (at := (reply.row, reply.column)) in self.open_cells():
            yield from self._switches.confirm_turning_back(at, reply.text.strip())
        yield from super().written(reply)

    def undo(self) -> Task[None]:
        """A phone takes back a step that others have counted on from by the opposite step."""
        latest = self.own_actions.latest
        if not (self.device.IS_PHONE and isinstance(latest, Change) and (found := step_built_on(self.game, latest))):
            yield from super().undo()
            return
        seat, setting, step = found
        question = f"Take back your {step:+} on {self.table.name(seat)}'s {setting.label}?"
        yield from confirm_or_withdraw(question, ["Others have moved since."], yes="Yes, do it", no="No, leave it")
        back = self.cell_line(self.game, (_ROWS.index(setting.key), seat + 1), "-" if step > 0 else "+")
        yield from self.enter(MoveInput(back, self.shared.revision, counts_from_seen=True))
        self.own_actions.forget(latest)

    def _cash(self) -> Task[None]:
        return self.enter_guided(lambda: win_menus.cash(self.table, self.seat))

    def _end_round(self) -> Task[None]:
        if self.game.result:
            self.show("signing")
        else:
            yield from self._ending.begin()
        self.is_done = True


def _say_stage(number: int, phase: RoundPhase | None) -> str:
    return f"the {PHASES[phase].title} phase of round {number}" if phase else f"round {number}"


def _settings(game: AnyGame, seat: int, rows: tuple[str, ...] = _ROWS) -> list[Setting]:
    """A band's figure for each row."""
    by_key = {setting.key: setting for setting in game.rules.settings(game.table, seat)}
    return [by_key[key] for key in rows]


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
