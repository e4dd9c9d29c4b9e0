"""Draws Fest Season's table as a mixing desk: faders, knobs and a row for each player. It implements `TableArt`."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from companion.app.fest.faders import COLOURS, column, fader_widths, horizontal_fader
from companion.app.layout import beside, flowed, panel
from companion.app.styles import DIM, FAINT, WARN, hue, seat_hue
from companion.app.text import Part, cut, cut_distinctly, fit, heading, joined, meter, right, text
from companion.core.text.english import number_or_unknown
from companion.fest.board import Channel, FestBoard, Knob, Lineup, Marker, ObjectiveCard, Slot, Token

QUESTION_LINES = 12
TALL_MESSAGE_LINES = 5
_POINTERS = "↙←↖↑↗→↘"
_COLUMNS = ("Money", "Sponsors", " Hype", "Amenities", "Attendance", "Ticket", "In hand")
_ARTISTS = "Artists"
_FIGURES_WIDTH = sum(len(title) + 1 for title in _COLUMNS)
_METER_WIDTH = 10
_ROOMY_LINEUPS = 28
_LONGEST_NAME = 13
_TALL_DESK = 20
_BARE_TOP, _FRAMED_TOP, _LEAST_TALL_TOP = 4, 6, 10


class _Layout(NamedTuple):
    top: int
    """How many lines the faders and the knobs get."""
    rows_each: int
    """How many lines each player gets."""


def _layout(players: int, height: int) -> _Layout:
    """Split `height` between the faders and the players' rows, reserving lines for headings and objectives."""
    kept = 4 if height >= _TALL_DESK else 2
    spare = height - _FRAMED_TOP - kept - players
    if spare < 0:
        return _Layout(_BARE_TOP, 1)
    if spare >= 10:
        spare -= _LEAST_TALL_TOP - _FRAMED_TOP
    rows_each = 1 + min(3, spare // max(1, players))
    top = min(20, height - kept - players * rows_each)
    return _Layout(top if top >= _LEAST_TALL_TOP else _FRAMED_TOP, rows_each)


def draw(board: FestBoard, width: int, height: int, shown: int) -> list[Content]:
    """Draw the desk. The least important lines come last, because a long question covers those first.

    In a short window the players come first, and the faders and the knobs under them are covered all at once.
    """
    if board.depth == "scorepad":
        return []
    layout = _layout(len(board.channels), height)
    players = _channels(board, width, layout.rows_each)
    if layout.top >= _LEAST_TALL_TOP:
        lines = [*_tall_top(board, width, layout.top), *players]
    elif shown < len(players) + layout.top:
        faders = [text((f"{fader.title} ", COLOURS[fader.name]), fader.reading) for fader in board.faders]
        return [*players, cut(text((" Faders: ", DIM), joined(faders)), width)]
    else:
        lines = [*players, *_low_top(board, width, has_frames=layout.top == _FRAMED_TOP)]
    lines += _objectives(board.objectives, width)
    if layout.rows_each == 1:
        lines += _details_below(board, width)
    return lines


def legend(board: FestBoard) -> list[tuple[Part, str]]:
    """Explain the marks on the desk. Those that stand for a missing number come first, while there are any."""
    has_unknown_cube = any(token.value is None for channel in board.channels for token in channel.tokens)
    has_unknown_fader = any(fader.length is None or fader.unknown for fader in board.faders)
    return [
        *([("start, ↑1", "a cube's place, until its number is entered")] if has_unknown_cube else []),
        *([("? ╌", "not entered yet")] if has_unknown_cube or has_unknown_fader else []),
        ("▆", "fader"),
        ("◆", "benefit"),
        ("◎", "refresh: all are paid"),
        ("(↖) 2", "knob, and its volume"),
        ("■□×", "time slots: booked, free, locked"),
        ("2★", "stage size"),
        ("In hand", "project cards"),
        ("Master", "the game ends with the round in which this fader reaches its top"),
        ("Sponsors", "the money that sponsors pay at a refresh"),
        ("VP", "victory points"),
    ]


def least_height(board: FestBoard, height: int) -> int:
    """Return how many lines must stay visible to show the faders and every player, in a desk laid out for `height`."""
    layout = _layout(len(board.channels), height)
    return layout.top + 1 + layout.rows_each * len(board.channels)


def _low_top(board: FestBoard, width: int, *, has_frames: bool) -> list[Content]:
    """Draw the top of the desk for a short window: horizontal faders, beside the knobs in columns of four."""
    left = width // 2 + 1
    faders = [fit(horizontal_fader(fader, left - 2), left - 2) for fader in board.faders]
    knob_width = width - left - 2
    title = [] if has_frames or len(board.knobs) == 2 * _BARE_TOP else [text((" Volume knobs", DIM))]
    if len(title) + len(board.knobs) > _BARE_TOP:
        knob_width //= 2
    knobs = [*title, *(_knob(knob, hue(number), knob_width) for number, knob in enumerate(board.knobs))]
    knobs = beside(knobs[:_BARE_TOP], knobs[_BARE_TOP:])
    if has_frames:
        return beside(panel("Faders", faders, left), panel("Volume", knobs, width - left))
    return beside(faders, [text(("│", FAINT))] * _BARE_TOP, knobs, gap=1)


def _tall_top(board: FestBoard, width: int, height: int) -> list[Content]:
    """Draw the top of the desk for a tall window: vertical faders, beside one column of knobs."""
    left, inside = width // 2 + 1, height - 2
    widths = fader_widths(board.faders, left - 2)
    columns = [
        column(fader, each, inside, labels=min(widths) > 15) for fader, each in zip(board.faders, widths, strict=True)
    ]
    has_gaps = inside >= 2 * len(board.knobs) - 1
    knobs: list[Content] = []
    for number, knob in enumerate(board.knobs):
        if knobs and has_gaps:
            knobs.append(text())
        knobs.append(_knob(knob, hue(number), width - left - 2))
    margin = [text()] * ((inside - len(knobs)) // 2)
    volume = panel("Volume", [*margin, *knobs], width - left, height=inside)
    return beside(panel("Faders", beside(*columns), left), volume)


def _knob(knob: Knob, colour: str, width: int) -> Content:
    lines = knob.lines or len(_POINTERS)
    pointer = _POINTERS[min(knob.line, lines - 1) * (len(_POINTERS) - 1) // max(1, lines - 1)]
    dial = text(("(", DIM), (pointer, f"bold {colour}"), (")", DIM), right((number_or_unknown(knob.volume), "bold"), 2))
    if width < 30:
        return text(" ", fit((knob.genre, colour), width - 6), dial)
    vp = "" if knob.vp is None else f"{knob.vp} VP"
    cells = min(2 * lines if width > 60 else lines, width - 26)
    name = fit((knob.genre, colour), min(24, width - cells - 15))
    return text(" ", name, dial, " ", meter(knob.line + 1, lines, cells, colour, "▮▯"), right((vp, DIM), 6))


def _channels(board: FestBoard, width: int, rows_each: int) -> list[Content]:
    if not board.channels:
        return []
    name_width = _name_width(board, width)
    has_meter = width - name_width - _FIGURES_WIDTH > _METER_WIDTH + _ROOMY_LINEUPS
    has_lineups = _has_room_for_lineups(board, width)
    heads = [*(f" {title}" for title in _COLUMNS), " Lineup" if has_lineups else f" {_ARTISTS}"]
    if has_meter:
        heads.insert(1, " " * (1 + _METER_WIDTH))
    lines = [text(" " * name_width, *map(heading, heads))]
    for channel in board.channels:
        figures = _figures(channel)
        if has_meter:
            figures.insert(
                1, text(" ", meter(channel.money or 0, board.money_cap, _METER_WIDTH, seat_hue(channel.seat)))
            )
        artists = str(sum(len(lineup.artists) for lineup in channel.lineups))
        last = _lineups(channel.lineups) if has_lineups else _under(_ARTISTS, artists)[1:]
        row = text(_player_name(board, channel, name_width), *figures, " ", last)
        lines.append(fit(row, width).stylize_before("on $surface"))
        if rows_each > 1:
            details = _details_lines(board, channel, text(("  ┃ ", seat_hue(channel.seat))), width, rows_each - 1)
            lines += [*details, *[text()] * (rows_each - 1 - len(details))]
    return lines


def _name_width(board: FestBoard, width: int) -> int:
    longest_name = max(text(channel.name).cell_length for channel in board.channels)
    return min(max(7, longest_name), max(_LONGEST_NAME, width - _FIGURES_WIDTH - _ROOMY_LINEUPS)) + 2


def _has_room_for_lineups(board: FestBoard, width: int) -> bool:
    widest = max(_lineups(channel.lineups).cell_length for channel in board.channels)
    return _name_width(board, width) + _FIGURES_WIDTH + 1 + widest <= width


def _player_name(board: FestBoard, channel: Channel, width: int) -> Content:
    name = cut_distinctly([each.name for each in board.channels], width - 2)[channel.seat]
    if channel.is_on_turn:
        return fit(text("▶ ", name), width).stylize(f"bold reverse {seat_hue(channel.seat)}")
    return fit(text("  ", name), width).stylize(f"bold {seat_hue(channel.seat)}")


def _figures(channel: Channel) -> list[Content]:
    """Return a player's money, sponsors, hype and other numbers, each under the middle of its heading in `_COLUMNS`."""
    hype = f"{channel.hype}/{channel.hype_spaces}" if channel.hype_spaces else str(channel.hype)
    figures: list[Part] = [(number_or_unknown(channel.money), "bold"), str(channel.sponsors), hype.rjust(5)]
    figures += [*map(_cube, channel.tokens), number_or_unknown(channel.hand)]
    return [_under(title, figure) for figure, title in zip(figures, _COLUMNS, strict=True)]


def _cube(token: Token) -> Part:
    """Return the number printed beside a cube or, until that is known, how far the cube has moved."""
    return (f"↑{token.step}" if token.step else "start", DIM) if token.value is None else str(token.value)


def _under(title: str, figure: Part) -> Content:
    """Draw a figure and the gap before it, so that the last digits of a column line up near its middle."""
    cells = max(2, text(figure).cell_length)
    return fit(right(figure, max(cells + 1, (len(title) + cells + 2) // 2)), len(title) + 1)


def _lineups(lineups: Sequence[Lineup]) -> Content:
    return joined((text((f"{lineup.stars}★", DIM), *map(_slot, lineup.slots)) for lineup in lineups), " ")


def _slot(slot: Slot) -> Part:
    if slot.artist:
        return "■", hue(slot.artist.knob)
    return "×" if slot.is_locked else "□", FAINT


def _details(channel: Channel) -> list[Part]:
    """Return a player's artists, projects and venue, leaving out what they have none of."""
    artists = [(artist.genre, hue(artist.knob)) for lineup in channel.lineups for artist in lineup.artists]
    details: dict[str, Sequence[Part]] = {
        "Artists": artists or ["none yet"],
        "Projects": channel.projects,
        "Built": [f"{each.amount} {each.category}" for each in channel.built],
        "Unlocked": channel.unlocked,
    }
    return [text((f"{title}: ", DIM), joined(items, ", ")) for title, items in details.items() if items]


def _details_lines(board: FestBoard, channel: Channel, head: Content, width: int, most: int) -> list[Content]:
    """Draw a player's details after `head`, in at most `most` lines. They include a lineup that has no column."""
    details = _details(channel)
    if not _has_room_for_lineups(board, width):
        details.insert(0, text(("Lineup: ", DIM), _lineups(channel.lineups)))
    lines = flowed(head, details, width)
    if len(lines) > most:
        lines[most - 1 :] = [cut(joined([lines[most - 1], lines[most][head.cell_length :], "…"]), width)]
    return lines


def _details_below(board: FestBoard, width: int) -> list[Content]:
    """Draw the current player's artists, projects and venue, or everyone's if it is nobody's turn.

    This goes under the desk when the players get only one line each.
    """
    on_turn = [channel for channel in board.channels if channel.is_on_turn]
    lines = []
    for channel in on_turn or board.channels:
        colour = seat_hue(channel.seat)
        name = fit(text("  ", (channel.name, f"bold {colour}")), _name_width(board, width))
        lines += _details_lines(board, channel, text(name, (" ┃ ", colour)), width, 3 if on_turn else 2)
    return lines


def _objectives(cards: Sequence[ObjectiveCard], width: int) -> list[Content]:
    """Draw the objectives, starting with those that show the players' progress."""
    drawn = [_objective(card) for card in sorted(cards, key=lambda card: not card.progress)]
    return flowed(("  Objectives ", DIM), drawn, width)


def _objective(card: ObjectiveCard) -> Content:
    if card.is_counted_at_end:
        return text((card.name, WARN), " ", ("(at the end)", DIM))
    if card.progress:
        return _speed_objective(card)
    places: list[Part] = [(f"{marker.name} ✓", seat_hue(marker.seat)) for marker in card.markers]
    if card.next_vp is not None:
        places.append((f"next gets {card.next_vp} VP" if card.markers else f"for {card.next_vp} VP", DIM))
    return text((card.name, WARN), " ", joined(places, ", "))


def _speed_objective(card: ObjectiveCard) -> Content:
    """Draw a speed objective: its goal, what it pays next, and how far each player is."""
    title = card.measure if card.name.endswith(card.measure) else f"{card.name}, {card.measure}"
    head = text((title, WARN), (f" for {card.next_vp} VP: ", DIM))
    figures = [(marker, "✓") for marker in card.markers]
    figures += [(Marker(each.name, each.seat), number_or_unknown(each.has)) for each in card.progress]
    names = cut_distinctly([who.name for who, _ in figures], _LONGEST_NAME)
    shown = [text((name, seat_hue(who.seat)), f" {has}") for name, (who, has) in zip(names, figures, strict=True)]
    return text(head, joined(shown, ", "))
