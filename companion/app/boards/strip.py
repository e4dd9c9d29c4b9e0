"""Hair Band's table: the Sunset Strip, and below it the bands."""

from textual.content import Content

from companion.app.boards.bands import CARD_LINES, amp, cards, race, tag
from companion.app.text import DIM, HEAVY, WARN, Part, beside, centred, hue, joined, panel, shares, text
from companion.hair.board import HairBoard, Location, PlacedDie

__all__ = ["cards", "race", "strip"]

_NEON = {
    "gear": "$text-primary",
    "practice": "$text-warning",
    "print": "$text-secondary",
    "party": "$text-primary",
    "song": "$text-success",
}
_VENUE_NEON = "$text-error"
_WIDE_SIGN = 16
"""From this many cells inside its frame, a sign spells out what is on it."""
_WHOLE_NAME = 19


def strip(board: HairBoard, width: int, height: int) -> list[Content]:
    """The whole table, in as much detail as there is room for."""
    seats = range(len(board.bands))
    if not board.is_full:
        return [race(board, seat, width) for seat in seats]
    if height >= CARD_LINES + 6:
        signs = _signs(board, width, rows=2 if height >= CARD_LINES + 11 else 1)
        return [*signs, *cards(board, width, min(height - len(signs) - 2, CARD_LINES + 6))]
    lines = _signs(board, width, rows=1)
    roomy = height - len(lines) >= 3 * len(seats)
    for seat in seats:
        lines += [race(board, seat, width), *amp(board, seat, width, roomy=roomy)]
    return lines


def _signs(board: HairBoard, width: int, rows: int) -> list[Content]:
    across = len(board.locations) // rows
    lines: list[Content] = []
    for start in range(0, len(board.locations), across):
        row = zip(board.locations[start : start + across], shares(width, across), strict=True)
        lines += beside(*(_sign(board, location, share) for location, share in row))
    return lines


def _sign(board: HairBoard, location: Location, width: int) -> list[Content]:
    inner, neon = width - 2, _NEON.get(location.key, _VENUE_NEON)
    head = text((_sign_name(location, inner), f"bold {neon}"))
    side = inner - head.cell_length
    top = text(("┏" + "━" * (side // 2), neon), head, ("━" * (side - side // 2) + "┓", neon))
    body = [_dice(board, location, inner), _flyers(board, location, inner), _waiting(location, inner)]
    framed = panel("", [centred(line, inner) for line in body], width, neon, edges=HEAVY)
    return [top, *framed[1:]]


def _sign_name(location: Location, room: int) -> str:
    if room >= _WHOLE_NAME:
        return location.name
    if room >= len(location.short_name):
        return location.short_name
    return location.short_name.replace("Venue", "Ven.")


def _die(board: HairBoard, die: PlacedDie) -> Content:
    return text(tag(board, die.seat), (str(die.value or "·"), f"bold reverse {hue(die.seat)}"))


def _dice(board: HairBoard, location: Location, room: int) -> Content:
    spaces: list[Part] = [_die(board, die) for die in location.dice]
    spaces += [("□", DIM)] * location.free_spaces
    spaced = joined(spaces, " ")
    return spaced if spaced.cell_length <= room else joined(spaces, "")


def _flyers(board: HairBoard, location: Location, room: int) -> Content:
    if not location.flyer_spaces:
        return text()
    label = "Flyers " if room >= _WIDE_SIGN else "⚑ "
    posted = [tag(board, seat) for seat in location.flyers]
    return text((label, DIM), *posted, ("·" * (location.flyer_spaces - len(posted)), DIM))


def _waiting(location: Location, room: int) -> Content:
    """The Boost tokens and the tucked Drama card."""
    is_wide = room >= _WIDE_SIGN
    parts: list[Part] = []
    if location.boosts:
        tokens = "✦" * location.boosts
        parts.append((f"{tokens} Boost" if is_wide else tokens, WARN))
    if location.has_tucked_card:
        parts.append(("Drama" if is_wide or not parts else "Dr.", "bold $text-error"))
    return joined(parts, " ")
