"""Draws Hair Band's table: each location as a neon sign, with the bands below. It implements `TableArt`."""

from operator import add

from textual.content import Content

from companion.app.hair.bands import (
    FIGURE_LINES,
    PANEL_LINES,
    band_letter,
    band_panels,
    figures_table,
    holdings,
    requirements_line,
)
from companion.app.layout import HEAVY, beside, panel, split_width
from companion.app.styles import DIM, WARN, seat_hue
from companion.app.text import Part, centred, cut, joined, text
from companion.hair.board import HairBoard, Location, PlacedDie

QUESTION_LINES = 8
TALL_MESSAGE_LINES = 3
_NEON = {
    "": "$foreground",
    "yellow": "$text-warning",
    "purple": "$text-secondary",
    "blue": "$text-primary",
    "green": "$text-success",
    "red": "$text-error",
}
_WIDE_SIGN = 16
"""The least inner width at which a location's sign uses words, such as "Flyers", instead of symbols."""
_NARROWEST_SIGN = 7
_WHOLE_NAME = 19
_SIGN_LINES = 5
_PANELS_MIN_HEIGHT = PANEL_LINES + 6
"""The least table height at which each band is drawn as a framed panel."""


def draw(board: HairBoard, width: int, height: int, shown: int) -> list[Content]:
    """Draw the table in as much detail as `height` lines allow. The bands' panels are cut to end within `shown`.

    In a short window the bands come first, and the signs under them are covered all at once.
    """
    seats = range(len(board.bands))
    if not board.is_full:
        return [requirements_line(board, seat, width) for seat in seats]
    lines = _signs(board, width, _rows_of_signs(height))
    if height >= _PANELS_MIN_HEIGHT:
        inside = min(height - len(lines) - 2, PANEL_LINES + 6)
        return [*lines, *band_panels(board, width, inside, max(1, min(inside, shown - len(lines) - 2)))]
    bands = figures_table(board, width)
    lines = [*bands, *lines] if shown >= len(bands) + len(lines) else bands
    return [*lines, *holdings(board, width, shown - len(lines))] if len(lines) > len(bands) else bands


def least_height(board: HairBoard, height: int) -> int:
    """Return how many lines must stay visible to show every band's numbers, in a table laid out for `height`."""
    signs = _SIGN_LINES * _rows_of_signs(height)
    if height >= _PANELS_MIN_HEIGHT:
        return signs + FIGURE_LINES + 2
    return signs + 1 + len(board.bands)


def _rows_of_signs(height: int) -> int:
    return 2 if height >= _PANELS_MIN_HEIGHT + _SIGN_LINES else 1


def legend(board: HairBoard) -> list[tuple[Part, str]]:
    """Explain the marks on the table, with the first band as the example."""
    return [
        ("□", "free space"),
        ("?", "not entered yet"),
        (_die(board, PlacedDie(0, 5)), f"a 5 placed by {cut(board.bands[0].name, 12).plain}"),
        (text("⚑ ", band_letter(board, 0)), "their Flyer"),
        ("·", "room for a Flyer"),
        (("✦", WARN), "Boost token"),
        ("Drama", "a face-down Drama card, for the first band that goes there"),
        ("Goals", "how many of the Record Deal's goals a band has met, of those needed to win"),
        ("Kick Ass", "whether a band has had the best result at a Show at Venue III"),
        ("Anthem 1/2", "a band has 1 Anthem, and its Album needs 2"),
    ]


def _signs(board: HairBoard, width: int, rows: int) -> list[Content]:
    across = len(board.locations) // rows
    lines: list[Content] = []
    for start in range(0, len(board.locations), across):
        locations = board.locations[start : start + across]
        least = [max(len(location.short_name), _NARROWEST_SIGN) + 2 for location in locations]
        widths = map(add, least, split_width(width - sum(least), across))
        row = zip(locations, widths, strict=True)
        lines += beside(*(_sign(board, location, share) for location, share in row))
    return lines


def _sign(board: HairBoard, location: Location, width: int) -> list[Content]:
    inner, neon = width - 2, _NEON[location.colour]
    name = location.name if inner >= _WHOLE_NAME else location.short_name
    top = _edge("┏┓", text((name, f"bold {neon}")), inner, neon)
    colour = f"{location.symbol} {location.colour}".strip()
    bottom = _edge("┗┛", text((colour if len(colour) <= inner else location.symbol, neon)), inner, neon)
    marks = [_flyers(board, location, inner)] if location.flyer_spaces else []
    marks += _boosts_and_drama(location, inner, _SIGN_LINES - 3 - len(marks))
    body = [_dice(board, location, inner), *marks]
    framed = panel("", [centred(line, inner) for line in body], width, neon, _SIGN_LINES - 2, HEAVY)
    return [top, *framed[1:-1], bottom]


def _edge(corners: str, label: Content, inner: int, neon: str) -> Content:
    """Draw the top or the bottom of a sign's frame, with `label` in its middle."""
    side = inner - label.cell_length
    return text((corners[0] + "━" * (side // 2), neon), label, ("━" * (side - side // 2) + corners[1], neon))


def _die(board: HairBoard, die: PlacedDie) -> Content:
    return text(band_letter(board, die.seat), (str(die.value or "·"), f"bold reverse {seat_hue(die.seat)}"))


def _dice(board: HairBoard, location: Location, room: int) -> Content:
    spaces: list[Part] = [_die(board, die) for die in location.dice]
    spaces += [("□", DIM)] * location.free_spaces
    if not location.has_known_spaces:
        spaces.append(("?", DIM))
    spaced = joined(spaces, " ")
    return spaced if spaced.cell_length <= room else joined(spaces, "")


def _flyers(board: HairBoard, location: Location, room: int) -> Content:
    label = "Flyers " if room >= _WIDE_SIGN else "⚑ "
    posted = [band_letter(board, seat) for seat in location.flyers]
    return text((label, DIM), *posted, ("·" * (location.flyer_spaces - len(posted)), DIM))


def _boosts_and_drama(location: Location, room: int, height: int) -> list[Content]:
    """Draw the Boost tokens and the tucked Drama card at a location, in at most `height` lines."""
    tokens = "✦" * location.boosts
    drama = [text(("Drama", "bold $text-error"))] if location.has_tucked_card else []
    if not tokens:
        return drama
    if drama and height == 1:
        return [text((tokens if len(tokens) + 5 <= room else f"{location.boosts}✦", WARN), *drama)]
    return [text((f"{tokens} Boost" if len(tokens) + 6 <= room else tokens, WARN)), *drama]
