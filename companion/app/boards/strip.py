"""Hair Band's table: the Sunset Strip, and each band's race to the Record Deal."""

from textual.content import Content

from companion.app.boards.verdict import lamps
from companion.app.text import (
    DIM,
    FAINT,
    GOOD,
    HEAVY,
    WARN,
    Part,
    beside,
    big,
    centred,
    fit,
    hue,
    joined,
    meter,
    panel,
    right,
    shares,
    text,
)
from companion.core.text.english import counted
from companion.hair import sums
from companion.hair.guide.menu import deeds
from companion.hair.state import Band, Table, dice_spaces

_SIGNS = {
    "gear": "Gear",
    "practice": "Practice",
    "print": "Print",
    "party": "Lucky 7",
    "song": "Sundown",
    "1": "Venue I",
    "2": "Venue II",
    "3": "Venue III",
}
_NEON = {
    "gear": "$text-primary",
    "practice": "$text-warning",
    "print": "$text-secondary",
    "party": "$text-primary",
    "song": "$text-success",
}
_CARD_LINES = 17


def strip(table: Table, width: int, height: int) -> list[Content]:
    seats = list(table.seats)
    if table.setup.depth != "full":
        return [race(table, seat, width) for seat in seats]
    if height >= _CARD_LINES + 6:
        signs = _signs(table, width, 2 if height >= _CARD_LINES + 11 else 1)
        return [*signs, *cards(table, width, min(height - len(signs) - 2, _CARD_LINES + 6))]
    signs = _signs(table, width, 1)
    roomy = height - len(signs) >= 3 * len(seats)
    return [*signs, *(line for seat in seats for line in (race(table, seat, width), *_amp(table, seat, width, roomy)))]


def tag(table: Table, seat: int) -> tuple[str, str]:
    """One letter for a band, so that its dice and Flyers need no colour to be told apart."""
    initials = [name[0].upper() for name in table.setup.players]
    are_clear = len(set(initials)) == len(initials) and all(
        each.isascii() and each.isalpha() and len(each) == 1 for each in initials
    )
    return initials[seat] if are_clear else "ABCD"[seat], f"bold {hue(seat)}"


def _signs(table: Table, width: int, rows: int) -> list[Content]:
    across = len(sums.LOCATIONS) // rows
    signs = [
        _sign(table, location, each)
        for location, each in zip(sums.LOCATIONS, shares(width, across) * rows, strict=True)
    ]
    return [line for start in range(0, len(signs), across) for line in beside(*signs[start : start + across])]


def _sign(table: Table, location: str, width: int) -> list[Content]:
    state, inner, neon = table.state, width - 2, _NEON.get(location, "$text-error")
    placed = state.dice.get(location, [])
    dice: list[Part] = [
        text(tag(table, die.seat), (str(die.value or "·"), f"bold reverse {hue(die.seat)}")) for die in placed
    ]
    dice += [("□", DIM)] * max(0, (dice_spaces(table, location) or 1) - sum(die.space is not None for die in placed))
    place = sums.LUCKY_7 if location == "party" else location
    posted: list[Part] = [tag(table, seat) for seat in state.tops(place)]
    flyers = (
        text(("⚑ " if inner < 16 else "Flyers ", DIM), *posted, ("·" * (sums.FLYER_SPACES - len(posted)), DIM))
        if place in state.flyers
        else text()
    )
    waiting: list[Part] = [("✦" * state.boosts[location] + " Boost" * (inner > 15), WARN)] * bool(
        state.boosts[location]
    )
    waiting += [("Drama" if inner > 15 or not waiting else "Dr.", "bold $text-error")] * (
        state.tucked == location and not state.tuck_taken
    )
    name = (
        sums.LOCATIONS[location]
        if inner > 18
        else _SIGNS[location]
        if inner >= len(_SIGNS[location])
        else f"Ven. {_SIGNS[location].split()[-1]}"
    )
    head = text((name, f"bold {neon}"))
    side = inner - head.cell_length
    top = text(("┏" + "━" * (side // 2), neon), head, ("━" * (side - side // 2) + "┓", neon))
    body = [joined(dice, " " * (joined(dice, " ").cell_length <= inner)), flyers, joined(waiting, " ")]
    return [top, *panel("", [centred(line, inner) for line in body], width, neon, edges=HEAVY)[1:]]


def _name(table: Table, seat: int, width: int) -> Content:
    is_turn, name = seat == table.state.turn, table.setup.players[seat]
    letter = tag(table, seat)[0]
    label = text("▶" if is_turn else " ", name if name[0].upper() == letter else f"{letter}: {name}")
    return fit(label, width).stylize(f"bold {'reverse ' * is_turn}{hue(seat)}")


def _goal(value: int, goal: int) -> Content:
    return text((f"{value}", GOOD), (" ✓", GOOD)) if value >= goal else text((str(value), "bold"), (f"/{goal}", DIM))


def _album(table: Table, band: Band) -> Content:
    if band.has_album:
        return text(("✓", GOOD))
    held = sum(min(band.held(kind), count) for kind, count in zip(sums.SONG_TYPES, band.album, strict=False))
    return _goal(held, sums.ALBUM_SONGS) if band.album else text(("no" if table.setup.depth == "check" else "?", DIM))


def race(table: Table, seat: int, width: int) -> Content:
    band = table.state.bands[seat]
    return text(
        _name(table, seat, min(30, width - 67)),
        " ",
        lamps(band.contender),
        ("  Awesome ", DIM),
        fit(_goal(band.awesome, band.deal["awesome"]), 6),
        ("Fans ", DIM),
        fit(_goal(band.fans, band.deal["fans"]), 8),
        ("Album ", DIM),
        fit(_album(table, band), 4),
        ("Kick Ass ", DIM),
        ("✓", GOOD) if band.kickass else ("no", DIM),
    )


def _songs(band: Band) -> list[Content]:
    wanted = band.album or [None] * len(sums.SONG_TYPES)
    return [
        text(
            (str(band.held(kind)), GOOD if count and band.held(kind) >= count else ""),
            (f"/{count}" * (count is not None), DIM),
        )
        for kind, count in zip(sums.SONG_TYPES, wanted, strict=True)
    ]


def _held(band: Band) -> list[Part]:
    return [
        *[(f"{band.drama} Drama", "bold $text-error")] * bool(band.drama),
        *[(f"♥{band.groupies}", "$text-accent")] * bool(band.groupies),
    ]


def _amp(table: Table, seat: int, width: int, roomy: bool) -> list[Content]:
    """The rest of a band's board, on one line or on two."""
    band = table.state.bands[seat]
    ratings = [
        text((label[: 4 if roomy else 1] + " " * roomy, DIM), str(sums.rating(band.picks[name])))
        for name, label in sums.RATINGS.items()
    ]
    songs = [
        text((f"{kind[: 3 if roomy else 1].title()} ", DIM), count)
        for kind, count in zip(sums.SONG_TYPES, _songs(band), strict=True)
    ]
    knob = text(" ", meter(band.volume, sums.MAX_VOLUME, sums.MAX_VOLUME, hue(seat), "▮▯")) if roomy else ""
    board: list[Part] = [
        text(("Vol", DIM), right((str(band.volume), "bold"), 3), knob),
        joined(ratings, " "),
        joined(songs, " "),
    ]
    extras = _held(band)
    if band.gear:
        room = width - 10 - joined(extras if roomy else board + extras, "  ").cell_length
        names = (fit(name, max(3, (room + 1) // len(band.gear) - 1)).rstrip() for name in band.gear)
        extras.append(
            text(("Gear ", DIM), ", ".join(band.gear) if len(", ".join(band.gear)) <= room else joined(names, " "))
        )
    if table.state.phase == "drama":
        extras = [(counted(band.drama, "Drama card"), WARN if band.drama > band.resolved else DIM), deeds(band)]
    lines = [board, extras] if roomy else [extras if table.state.phase == "drama" else board + extras]
    return [fit(text("   ", joined(line, "  ")), width) for line in lines]


def cards(table: Table, width: int, height: int) -> list[Content]:
    """The bands side by side, each with so many lines inside its frame."""
    widths = shares(width, len(table.seats))
    return beside(*(_card(table, seat, each, height) for seat, each in enumerate(widths)))


def _card(table: Table, seat: int, width: int, height: int) -> list[Content]:
    band, inner = table.state.bands[seat], width - 4
    bar = min(inner - 3, 22)
    is_awesome = band.awesome >= band.deal["awesome"]
    goal = (f"of {band.deal['awesome']}{' ✓' * is_awesome}", GOOD if is_awesome else DIM)
    figures = beside(
        big(band.awesome, GOOD if is_awesome else f"bold {hue(seat)}"), ["", ("Awesome", DIM), goal], gap=1
    )
    fans = meter(band.fans, band.deal["fans"], inner - 13, hue(seat)) if inner > 20 else ""
    figures.append(text(("Fans ", DIM), fit(_goal(band.fans, band.deal["fans"]), 8), fans))
    lines: list[Part] = [
        *figures,
        text(
            ("Album ", DIM),
            _album(table, band),
            ("  Kick Ass " if inner > 21 else " Kick ", DIM),
            ("✓", GOOD) if band.kickass else ("no", DIM),
        ),
        lamps(band.contender),
        *[""] * (height > _CARD_LINES + 2),
        text(
            ("Vol", DIM),
            right((str(band.volume), "bold"), 3),
            " ",
            meter(band.volume, sums.MAX_VOLUME, min(bar - 4, sums.MAX_VOLUME), hue(seat), "▮▯"),
        ),
        *(
            text(
                (fit(label[:4], 5).plain, DIM),
                (f"{sums.rating(band.picks[name])} ", "bold"),
                meter(band.picks[name], sums.PICK_SPACES, min(inner - 7, sums.PICK_SPACES), hue(seat)),
            )
            for name, label in sums.RATINGS.items()
        ),
        joined(
            (
                text((kind[0].upper() if inner < 24 else f"{kind[:3].title()} ", DIM), count)
                for kind, count in zip(sums.SONG_TYPES, _songs(band), strict=True)
            ),
            " ",
        ),
        joined([*_held(band), (f"Stickers {len(band.stickers)}", DIM)][:2], "  "),
    ]
    lines += (
        [(deed, WARN) for deed in deeds(band).replace(" and ", ", ").split(", ")]
        if table.state.phase == "drama"
        else []
    )
    lines += [text(("⚙ ", DIM), name) for name in band.gear]
    lines += [text(("+ ", DIM), talent.name) for talent in band.talents] + [text(("☎ ", DIM), band.manager)] * bool(
        band.manager
    )
    is_turn = seat == table.state.turn
    title = _name(table, seat, inner).rstrip()
    return panel(
        title,
        [text(" ", line) for line in lines[:height]],
        width,
        hue(seat) if is_turn else FAINT,
        height,
        HEAVY if is_turn else "╭╮╰╯─│",
    )
