"""Draws Hair Band's bands: their Record Deal requirements and their other numbers, as lines or as framed panels."""

from textual.content import Content

from companion.app.layout import HEAVY, beside, flowed, large_text, one_line, panel, split_width, wrapped
from companion.app.styles import DIM, FAINT, GOOD, WARN, seat_hue
from companion.app.text import Part, centred, cut_distinctly, fit, heading, joined, meter, right, text
from companion.core.text.english import counted, listed
from companion.hair.board import BandBoard, Gauge, HairBoard, Rating, SongCount
from companion.hair.deal import Contender

PANEL_LINES = 17
FIGURE_LINES = 15
"""How many lines of a band's panel come before its list of Gear and other cards."""
_WIDEST_NAME = 24
_LABEL = 8
"""The most cells for a name that only labels a line, because it stands in full above."""


def band_letter(board: HairBoard, seat: int) -> tuple[str, str]:
    """Return the letter and style that mark a band's dice and Flyers: its initial, or A to D if initials won't do."""
    initials = [band.name[0].upper() for band in board.bands]
    are_letters = all(each.isascii() and each.isalpha() and len(each) == 1 for each in initials)
    letters = initials if are_letters and len(set(initials)) == len(initials) else "ABCD"
    return letters[seat], f"bold {seat_hue(seat)}"


def lamps(band: Contender) -> Content:
    """Draw a lamp for each Record Deal requirement, lit if the band has met it."""
    met = len(band.met)
    lit = GOOD if met >= band.to_win else WARN
    return text(("▆▆" * met, lit), ("▁▁" * len(band.lacks), DIM), (f" {met}/{band.to_win}", "bold"))


def requirements_line(board: HairBoard, seat: int, width: int) -> Content:
    """Draw a band's name and its progress on the four Record Deal requirements, on one line."""
    band = board.bands[seat]
    return text(
        _band_name(board, seat, min(30, width - 67)),
        " ",
        lamps(band.standing),
        ("  Awesome ", DIM),
        fit(_goal(band.awesome), 6),
        ("Fans ", DIM),
        fit(_goal(band.fans), 8),
        ("Album ", DIM),
        fit(_album(board, band), 4),
        ("Kick Ass ", DIM),
        _kick_ass(band),
    )


def figures_table(board: HairBoard, width: int) -> list[Content]:
    """Draw a line of headings, and under it a line for each band: its Record Deal goals, Volume and ratings."""
    titles = ["Goals", "Awesome", " Fans  ", "Album", "Kick Ass", "Volume"]
    titles += [rating.name for rating in board.bands[0].ratings]
    name_width = min(_WIDEST_NAME, width - len(" ".join(titles)) - 1)
    lines = [joined([" " * name_width, *map(heading, titles)], " ")]
    for seat, band in enumerate(board.bands):
        met, to_win = len(band.standing.met), band.standing.to_win
        figures: list[Part] = [(f"{met}/{to_win}", GOOD if met >= to_win else "bold")]
        figures += [_goal(band.awesome), _goal(band.fans), _album(board, band), _kick_ass(band)]
        figures += [(str(band.volume.value), "bold"), *(str(rating.value) for rating in band.ratings)]
        cells = [
            centred(right(figure, max(2, text(figure).cell_length)), len(title))
            for figure, title in zip(figures, titles, strict=True)
        ]
        lines.append(joined([_band_name(board, seat, name_width), *cells], " ").stylize_before("on $surface"))
    return lines


def holdings(board: HairBoard, width: int, height: int) -> list[Content]:
    """Draw each band's Songs, tokens and cards, starting with the band whose turn it is.

    A band gets a second line if it needs one, as long as `height` leaves a line for each band after it.
    """
    first, count = board.turn or 0, len(board.bands)
    names = cut_distinctly([band.name for band in board.bands], _LABEL)
    name_width = max(text(name).cell_length for name in names)
    lines: list[Content] = []
    for done in range(count):
        seat = (first + done) % count
        head = text(" ", fit((names[seat], seat_hue(seat)), name_width), (" ┃ ", seat_hue(seat)))
        items = _holdings(board, board.bands[seat])
        whole = flowed(head, items, width)
        if len(lines) + len(whole) + count - done - 1 > height:
            whole = [one_line(head, items, width)]
        lines += whole
    return lines


def _holdings(board: HairBoard, band: BandBoard) -> list[Part]:
    if board.phase == "drama":
        drama = counted(band.drama, "Drama card"), WARN if band.unresolved_drama else DIM
        return [drama, listed(band.deeds)] if band.deeds else [drama]
    cards = [(card.name, DIM if card.is_used else "") for card in band.cards]
    has_songs = any(each.held or each.wanted for each in band.songs)
    return [joined(_songs(band), " ") if has_songs else ("No Songs yet", DIM), *_held(band), *cards]


def band_panels(board: HairBoard, width: int, height: int, shown: int) -> list[Content]:
    """Draw a framed panel for each band, side by side, laid out for `height` inner lines and cut to `shown`."""
    widths = split_width(width, len(board.bands))
    return beside(*(_band_panel(board, seat, each, height, shown) for seat, each in enumerate(widths)))


def _band_name(board: HairBoard, seat: int, width: int) -> Content:
    letter, _ = band_letter(board, seat)
    lead = "" if board.bands[seat].name[0].upper() == letter else f"{letter}: "
    name = lead + cut_distinctly([band.name for band in board.bands], width - 1 - len(lead))[seat]
    if board.bands[seat].standing.has_left:
        said = text("✗", name, " left")
        return fit(said if said.cell_length <= width else text("✗", name), width).stylize(DIM)
    if seat == board.turn:
        return fit(text("▶", name), width).stylize(f"bold reverse {seat_hue(seat)}")
    return fit(text(" ", name), width).stylize(f"bold {seat_hue(seat)}")


def _goal(gauge: Gauge) -> Content:
    if gauge.is_reached:
        return text((str(gauge.value), GOOD), (" ✓", GOOD))
    return text((gauge.reading, "bold"), (f"/{gauge.target}", DIM))


def _album(board: HairBoard, band: BandBoard) -> Content:
    if band.has_album:
        return text(("✓", GOOD))
    if band.album is not None:
        return _goal(band.album)
    return text(("?" if board.is_full else "no", DIM))


def _kick_ass(band: BandBoard) -> Part:
    return ("✓", GOOD) if band.has_kicked_ass else ("no", DIM)


def _volume_knob(band: BandBoard, seat: int, room: int) -> Content:
    volume = band.volume
    knob = meter(volume.value, volume.target, min(room, volume.target), seat_hue(seat), "▮▯")
    return text(("Volume", DIM), right((str(volume.value), "bold"), 3), " ", knob)


def _song_count(label: str, songs: SongCount) -> Content:
    if songs.wanted is None:
        return text((label, DIM), str(songs.held))
    has_enough = 0 < songs.wanted <= songs.held
    return text((label, DIM), (str(songs.held), GOOD if has_enough else ""), (f"/{songs.wanted}", DIM))


def _songs(band: BandBoard) -> list[Part]:
    """Draw how many Songs of each type the band has, out of those that its Album needs."""
    return [_song_count(f"{each.key.title()} ", each) for each in band.songs]


def _held(band: BandBoard) -> list[Part]:
    held: list[Part] = []
    if band.unresolved_drama:
        held.append((f"{band.unresolved_drama} Drama", "bold $text-error"))
    if band.groupies:
        held.append((counted(band.groupies, "Groupie"), "$text-accent"))
    return held


def _card_lines(band: BandBoard, width: int, height: int) -> list[Content]:
    """Return the cards' names, with their effects if they fit."""
    names = [text((f"{card.sort}: ", DIM), card.name, (" used" if card.is_used else "", DIM)) for card in band.cards]
    whole = [
        line
        for name, card in zip(names, band.cards, strict=True)
        for line in wrapped(text(name, " ", (card.does, DIM)), width)
    ]
    if len(whole) <= height:
        return whole
    if len(names) <= height and all(name.cell_length <= width for name in names):
        return names
    return flowed("", [(card.name, DIM if card.is_used else "") for card in band.cards], width)


def _band_panel(board: HairBoard, seat: int, width: int, height: int, shown: int) -> list[Content]:
    band, inner = board.bands[seat], width - 4
    lines = _panel_requirements(board, seat, inner)
    if height > PANEL_LINES + 2:
        lines.append("")
    lines.append(_volume_knob(band, seat, inner - 10))
    lines += [_rating_meter(rating, seat, inner - 14) for rating in band.ratings]
    lines += flowed("", _songs(band), inner, joint=" ")
    tokens = [*_held(band), (counted(len(band.sticker_venues), "Sticker"), DIM)]
    lines += flowed("", tokens[:2], inner, joint="  ")
    if board.phase == "drama" and band.deeds:
        lines += wrapped((", ".join(band.deeds), WARN), inner)
    lines += _card_lines(band, inner, height - len(lines))
    title = _band_name(board, seat, inner).rstrip()
    if band.title and title.cell_length + len(band.title) + 3 <= inner:
        title = text(title, (f" · {band.title}", DIM))
    body = [text(" ", line) for line in lines[:shown]]
    if seat == board.turn:
        return panel(title, body, width, seat_hue(seat), shown, HEAVY)
    return panel(title, body, width, FAINT, shown)


def _panel_requirements(board: HairBoard, seat: int, inner: int) -> list[Part]:
    band = board.bands[seat]
    if band.awesome.is_reached:
        digits, goal = large_text(band.awesome.value, GOOD), (f"of {band.awesome.target} ✓", GOOD)
    else:
        digits, goal = large_text(band.awesome.reading, f"bold {seat_hue(seat)}"), (f"of {band.awesome.target}", DIM)
    fans_meter = meter(band.fans.value, band.fans.target, inner - 13, seat_hue(seat)) if inner > 20 else ""
    goals = [text(("Album ", DIM), _album(board, band)), text(("Kick Ass ", DIM), _kick_ass(band))]
    return [
        *beside(digits, ["", ("Awesome", DIM), goal], gap=1),
        text(("Fans ", DIM), fit(_goal(band.fans), 8), fans_meter),
        *flowed("", goals, inner, joint="  "),
        text(("Goals ", DIM), lamps(band.standing)),
    ]


def _rating_meter(rating: Rating, seat: int, room: int) -> Content:
    picks = rating.picks
    bar = meter(picks.value, picks.target, min(room, picks.target), seat_hue(seat))
    return text(fit((rating.name, DIM), 12), (f"{rating.value} ", "bold"), bar)
