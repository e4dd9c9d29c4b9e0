"""Fest Season's scores: as they stand, or revealed category by category."""

from collections.abc import Iterator
from functools import partial

from textual import events

from companion.app.screens.result import ResultScreen
from companion.app.text import DIM, FAINT, GOOD, HUES, WARN, Part, big, centred, fit, hue, right, shares, text, wrapped
from companion.core.errors import CompanionError
from companion.core.text.english import listed, ordinal
from companion.fest.ranking import Verdict
from companion.fest.rules import settled_verdict, verdict
from companion.fest.scoring import CATEGORIES
from companion.guide.steps import Option, Step
from companion.store.games import GameFile

_BEAT_SECONDS = 1.1


def _colour(category: int) -> str:
    return hue(category) if category < len(HUES) else DIM


class ScoresScreen(ResultScreen):
    GUIDE = "The seven categories, the totals, and what decided the game."

    def __init__(self, file: GameFile, *, reveal: bool = False) -> None:
        super().__init__(file)
        self._shown = 0 if reveal else len(CATEGORIES) + 1
        """The categories that are revealed; one more is the winner."""

    @property
    def _revealing(self) -> bool:
        return self._shown <= len(CATEGORIES)

    def _verdict(self) -> Verdict | None:
        try:
            return verdict(self.table)
        except CompanionError:
            return None

    def heading(self) -> tuple[Part, Part, str]:
        result = self.final
        if self._revealing or result is None:
            return (
                "Fest Season · " + ("and the Greatest Festival is…" if self._revealing else "the score so far"),
                self.tags(),
                "primary",
            )
        return (
            f"★ {listed(result.winners)} {'share the victory' if result.winners[1:] else 'wins'} ★",
            self.tags(),
            "success",
        )

    def shout(self) -> str:
        result = self.final
        return result.winners[0] if result and not self._revealing and not result.winners[1:] else ""

    def opened(self) -> None:
        self._beat = self.set_interval(_BEAT_SECONDS, partial(self._reveal, 1), pause=not self._revealing)
        self._ask_what_is_needed()

    def _ask_what_is_needed(self) -> None:
        try:
            settled_verdict(self.table)
        except CompanionError as error:
            self.failed(error, self._ask_what_is_needed)
        else:
            self.redraw()

    def _reveal(self, count: int) -> None:
        self._shown += count
        if not self._revealing:
            self._beat.stop()
        self.redraw()

    def steer(self, key: str) -> bool:
        if not self._revealing:
            return super().steer(key)
        self._reveal(len(CATEGORIES) + 1)
        return True

    def on_click(self, event: events.Click) -> None:
        if self._revealing:
            self._reveal(len(CATEGORIES) + 1)

    def resting(self) -> Step:
        if self._revealing:
            return Step("Counting…", [Option("Skip", partial(self._reveal, len(CATEGORIES) + 1))], hint="any key skips")
        return super().resting()

    def lines(self, width: int) -> Iterator[Part]:
        if (found := self._verdict()) is None:
            return
        shown, players, tall = CATEGORIES[: self._shown], self.game.setup.players, self.is_tall
        standings = sorted(
            found.result.standings, key=lambda each: players.index(each.name) if self._revealing else each.place
        )
        totals = [sum(each.categories[category] for category in shown) for each in standings]
        widths = shares(width - 12, len(standings))
        names = [(each.name, f"bold {hue(players.index(each.name))}") for each in standings]

        def row(label: Part, cells: list[Part]) -> Part:
            return text(
                fit(label, 12),
                *(
                    right(fit(cell, min(each - 1, text(cell).cell_length)), each)
                    for cell, each in zip(cells, widths, strict=True)
                ),
            )

        yield from [""] * tall
        yield row("", list(names))
        for number, category in enumerate(CATEGORIES):
            best = max(each.categories[category] for each in standings)
            cells: list[Part] = [
                (str(each.categories[category]), "bold" if each.categories[category] == best else DIM)
                if category in shown
                else ("·", FAINT)
                for each in standings
            ]
            yield row(text(("■ ", _colour(number)), category.title()), cells)
        if tall:
            yield ""
            for at, label in enumerate(("", "  TOTAL", "")):
                yield row((label, WARN), [big(total, WARN)[at][:-1] for total in totals])
        else:
            yield row(("  TOTAL", WARN), [(str(total), WARN) for total in totals])
        yield from [""] * (tall or len(standings) < 5)
        room = width - 26
        most = max(1, *(sum(max(0, points) for points in each.categories.values()) for each in standings))
        for each, name, total in zip(standings, names, totals, strict=True):
            gains = [max(0, each.categories[category]) for category in shown]
            scale = room * max(0, total) / most / max(1, sum(gains))
            bar = text(*(("▆" * round(gain * scale), _colour(number)) for number, gain in enumerate(gains)))
            place = "" if self._revealing else ordinal(each.place)
            yield from [text(fit((place, "bold"), 4), fit(name, 14), " ", bar, (f" {total}", "bold")), *[text()] * tall]
        if not self._revealing:
            is_over = self.final is not None
            yield from [
                centred((f"★  {listed(found.result.winners)}  ★", GOOD), width),
                text(),
            ] * (tall and is_over)
            for line in (
                *(found.steps if is_over else ()),
                *(clash for score in found.scores for clash in score.clashes),
            ):
                yield from wrapped(line, width)
            yield from (line for warning in found.warnings for line in wrapped((f"⚠ {warning}", WARN), width))
            yield from self.stored_result(width)
