"""The page "Who has won?": one win check from ticks, with no names and no saved game."""

from functools import partial

from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.task import Task, ask
from companion.core.blocks import Block, Item, Items, Section, SideBySide, Span, Text
from companion.hair.deal import REQUIREMENTS, TO_WIN
from companion.hair.forms.settling import BANDS, Settled, settle

_KEYS = ("1234", "5678", "wert", "ghjk")
"""Four neighbouring keys for each band."""
_TICK = "tick {seat} {key}"


class SettlePlace(Place):
    NAME = "settle"
    CONTROLS = Controls(
        help="Press the key beside each goal that a band has completed, or click it. The result follows at once."
        " If Groupies, Awesome or Fans could change it, press Enter to be asked for just those. Nothing is saved"
        " unless you save the game.",
        keys={
            **{
                _TICK.format(seat=seat, key=key): sign
                for seat, row in enumerate(_KEYS)
                for key, sign in zip(REQUIREMENTS, row, strict=True)
            },
            **{"again": "a", "clear": "c", "log_it": "l"},
        },
        phone_foot=("again", "clear"),
    )

    def __init__(self, device: BaseDevice) -> None:
        super().__init__(device)
        self.rule = ("hair", "")
        self._clear()

    def _clear(self) -> None:
        self._ticks: list[set[str]] = [set() for _ in BANDS]
        self._answered: Settled | None = None
        """The verdict that the players' answers have given for these ticks."""

    def _tick(self, seat: int, key: str) -> None:
        self.tasks.drop_all()
        self._ticks[seat] ^= {key}
        self._answered = None

    def _ask(self) -> Task[None]:
        self._answered = None
        self._answered = yield from ask(partial(settle, self._ticks))

    def _verdict(self) -> Settled | None:
        """Return the verdict, or None while it depends on a question that has not been answered."""
        try:
            next(settle(self._ticks))
        except StopIteration as done:
            settled: Settled = done.value
            return settled
        return self._answered

    def headline(self) -> Headline:
        return Headline("Who has won?", "Hair Band · a quick check", "hair")

    def blocks(self) -> list[Block]:
        verdict = self._verdict()
        winners = verdict.check.winners if verdict else []
        bands = [self._band(seat, is_ahead=name in winners) for seat, name in enumerate(BANDS)]
        blocks: list[Block] = [SideBySide(bands), Text("")]
        if len(winners) == 1 and not self.device.IS_PHONE:  # a phone draws the question's prompt large
            blocks.append(Text(Span(f"{winners[0]} would sign", "good"), is_large=True))
        return blocks

    def _band(self, seat: int, *, is_ahead: bool) -> Section:
        items = [
            Item(label, choice=_TICK.format(seat=seat, key=key), is_ticked=key in self._ticks[seat])
            for key, label in REQUIREMENTS.items()
        ]
        return Section(BANDS[seat], [Items(items)], "★" if is_ahead else "", "framed", "hair")

    def commands(self) -> list[Choice]:
        ticks = [
            Choice(_TICK.format(seat=seat, key=key), label, partial(self._tick, seat, key))
            for seat in range(len(BANDS))
            for key, label in REQUIREMENTS.items()
        ]
        return [*super().commands(), *ticks]

    def question(self) -> Question:
        if not any(self._ticks):
            detail = [f"A band needs {TO_WIN} to sign the Record Deal and win. Skip a band with 1 or none."]
            return Question("Tick the goals that each band has", detail=detail)
        clear, verdict = Choice("clear", "Clear the ticks", self._clear), self._verdict()
        if verdict is None:
            choices = [Choice("answer", "Find the winner", self._ask), clear]
            return Question("Are all bands ticked? Groupies or a tie-break may decide it.", choices, default="answer")
        again = [Choice("again", "Answer again", self._ask)] if self._answered else []
        detail = [*verdict.check.steps, *verdict.cashing, *(f"⚠ {each}" for each in verdict.surprises)]
        mark = "★ " if verdict.check.winners else ""
        log_it = Choice("log_it", "Save this game", partial(self.device.show, "result", game="hair"))
        log = [log_it] if verdict.check.outcome == "win" else []  # a result needs one winner
        return Question(mark + verdict.check.headline, [*log, *again, clear], "verdict", detail=detail)
