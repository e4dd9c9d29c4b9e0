"""Hair Band's win check in full: as it stands, or the signing itself."""

from collections.abc import Iterator

from companion.app.hair.bands import cards, race
from companion.app.hair.verdict import verdict
from companion.app.screens.result import ResultScreen, record_lines
from companion.app.text import HEAVY, WARN, Part, centred, panel, wrapped
from companion.hair.pages.signing import SigningBoard


class SigningScreen(ResultScreen):
    GUIDE = "Who has which requirements, each tie-break in order, and what every other band still lacks."

    def lines(self, width: int) -> Iterator[Part]:
        books, check, signed_by, other_saved_result, records = self.board_as(SigningBoard)
        if signed_by:
            deal: list[Part] = [
                "★ ★ ★  R E C O R D   D E A L  ★ ★ ★",
                (signed_by, "bold $text-accent"),
                f"signed after round {books.round}",
            ]
            yield from panel(
                "Sunset Strip", [centred(line, width - 2) for line in deal], width, "$text-accent", edges=HEAVY
            )
        else:
            yield ""
        yield from record_lines(records, width)
        if self.is_tall:
            height = 13 if books.is_full else 6
            yield from cards(books, width, height, shown=height)
        else:
            yield from (race(books, seat, width) for seat in range(len(books.bands)))
        yield from verdict(check, width, roomy=True)
        if other_saved_result:
            yield from wrapped((other_saved_result, WARN), width)
