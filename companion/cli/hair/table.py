"""Hair Band's table as plain text."""

from collections.abc import Iterable, Sequence

from companion.cli.hair.win_check import say_why, win_check_lines
from companion.cli.layout import fitted_columns, labelled
from companion.core.game import Game
from companion.core.table import Phase
from companion.core.text.english import counted, listed
from companion.hair import check_mode
from companion.hair.board import BandBoard, Gauge, HairBoard, Location, PlacedDie, SongCount, board, how_near
from companion.hair.check_mode import PHASES
from companion.hair.signing import check
from companion.hair.state import Strip, Table

_PHASES: dict[Phase, str] = {
    "setup": "Auditions",
    "dice": "Dice phase",
    "drama": "Drama phase",
    "flyers": "Flyers phase",
    "over": "Game over",
}


def moment(table: Table) -> list[str]:
    """A win check by itself has no turns, and phases only where the table follows them."""
    books, parts = board(table), [how_near(table)]
    if books.is_full or books.phase == "over":
        parts.append(_PHASES[books.phase])
    elif table.state.round_phase:
        parts.append(f"{PHASES[table.state.round_phase].title} phase")
    if books.turn is not None:
        parts.append(f"{table.name(books.turn)}'s turn")
    if books.is_full:
        parts.append(f"{table.name(books.start)} is the start player")
    return parts


def table_blocks(table: Table) -> list[list[str]]:
    books = board(table)
    if not books.is_full:
        return [_figures(books, _given_figures(table))]
    return [_strip(books), _figures(books), *map(_band, books.bands)]


def result_lines(game: Game[Strip]) -> list[str]:
    table = game.table
    if game.result:
        found = check(table.state)
        title = "Winner" if found.outcome == "win" else "Tie"
        return [*win_check_lines(found), f"{title}: {listed(found.winners)} ({say_why(found)})"]
    if table.setup.depth == "check":
        return ["If the round ended now", *win_check_lines(check(table.state))]
    return []


def why_won(table: Table) -> str:
    return say_why(check(table.state))


def _in_a_cell(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "-"


def _yes_or_no(is_so: bool) -> str:
    return "yes" if is_so else "no"


def _strip(books: HairBoard) -> list[str]:
    names = [band.name for band in books.bands]
    rows = [["Sunset Strip", "Dice", "Flyers", "Boosts"], *(_location(each, names) for each in books.locations)]
    tucked = [f"A Drama card is tucked at {each.name}." for each in books.locations if each.has_tucked_card]
    return [*fitted_columns(rows, left=3), *tucked]


def _location(location: Location, names: Sequence[str]) -> list[str]:
    dice = _in_a_cell(_die(die, names) for die in location.dice)
    flyers = _in_a_cell(_flyers(location.flyers, names)) if location.flyer_spaces else ""
    return [location.name, dice, flyers, str(location.boosts or "-")]


def _die(die: PlacedDie, names: Sequence[str]) -> str:
    return f"{names[die.seat]} ({die.value or '?'})"


def _flyers(seats: Sequence[int], names: Sequence[str]) -> list[str]:
    """Each band once, with its count where it has several."""
    counts = {names[seat]: seats.count(seat) for seat in seats}
    return [f"{name} ×{count}" if count > 1 else name for name, count in counts.items()]


def _given_figures(table: Table) -> list[list[str]]:
    """In a win check by itself, a row for Volume and for each rating that any band has given."""
    bands, rows = table.state.bands, []
    for settings in zip(*map(check_mode.settings, bands), strict=True):
        cells = [str(each.value) if each.key in band.given else "?" for each, band in zip(settings, bands, strict=True)]
        if set(cells) != {"?"}:
            rows.append([settings[0].label, *cells])
    return rows


def _figures(books: HairBoard, more: Sequence[list[str]] = ()) -> list[str]:
    """The bands side by side, above any more rows."""
    header, by_band = [""], []
    for seat, band in enumerate(books.bands):
        header.append(f"▶ {band.name}" if seat == books.turn else band.name)
        figures = _deal_figures(band)
        if books.is_full:
            figures |= _board_figures(band)
        by_band.append(figures)
    rows = [header]
    for label in by_band[0]:
        rows.append([label, *(figures[label] for figures in by_band)])
    return fitted_columns([*rows, *more])


def _deal_figures(band: BandBoard) -> dict[str, str]:
    standing = band.standing
    return {
        "Awesome": _goal(band.awesome),
        "Fans": _goal(band.fans),
        "Album": _album(band),
        "Kick Ass at III": "✓ yes" if band.has_kicked_ass else "no",
        "Groupies": str(band.groupies) if standing.groupies_given else f"{band.groupies}?",
    }


def _board_figures(band: BandBoard) -> dict[str, str]:
    return {
        "Volume": str(band.volume.value),
        **{each.name: f"{each.value} ({counted(each.picks.value, 'pick')})" for each in band.ratings},
        **{f"{each.name}s": _song_count(each) for each in band.songs},
        "Drama cards": str(band.drama),
        "Dice placed": _in_a_cell(band.placed),
        "Emergency Call": "left" if band.has_emergency_call else "used",
        "Manager used": _yes_or_no(band.has_used_manager),
    }


def _goal(gauge: Gauge) -> str:
    reading = f"{gauge.reading}/{gauge.target}"
    return f"✓ {reading}" if gauge.is_reached else reading


def _album(band: BandBoard) -> str:
    if band.has_album:
        return "✓ yes"
    return _goal(band.album) if band.album else "no"


def _song_count(songs: SongCount) -> str:
    return str(songs.held) if songs.wanted is None else f"{songs.held}/{songs.wanted}"


def _band(band: BandBoard) -> list[str]:
    """The cards and tokens that a band holds."""
    rows: list[tuple[str, Sequence[str]]] = [
        ("Rockers", [" ".join(filter(None, (rocker.role, rocker.name, rocker.printed))) for rocker in band.rockers]),
        ("Songs", band.song_names),
        ("Gear", band.gear),
        ("Stickers", band.sticker_venues),
        ("Talents", band.talents),
        ("Manager", [band.manager] if band.manager else []),
    ]
    lines = labelled(rows, "  ")
    title = f"{band.name}: {band.title}" if band.title else band.name
    return [title, *lines] if lines else []
