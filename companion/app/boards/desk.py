"""Fest Season's table as a mixing desk: faders, knobs, and a channel for each player."""

from textual.content import Content

from companion.app.boards.faders import column, faders_of, lying
from companion.app.text import DIM, FAINT, WARN, Part, beside, fit, hue, joined, meter, panel, right, shares, text
from companion.fest import sums
from companion.fest.state import Board, Player, Table
from companion.fest.sums import at

_POINTERS = "↙←↖↑↗→↘"
_COLUMNS = (("Money", 6), ("Spons", 6), ("Hype", 6), ("Amen", 5), ("Att", 4), ("Tick", 5), ("Hand", 5))


def desk(table: Table, width: int, height: int) -> list[Content]:
    if table.setup.depth == "scorepad":
        return []
    count = len(table.state.players) * (table.setup.depth == "full")
    objectives = _objectives(table, width)
    spare = height - 7 - count - len(objectives)
    rows = 1 + min(3, max(0, (spare - 4 * (spare >= 10)) // max(1, count)))
    top = min(20, height - 1 - count * rows - len(objectives))
    return [*_top(table, width, top), *(_channels(table, width, rows) if count else []), *objectives]


def _top(table: Table, width: int, height: int) -> list[Content]:
    left = width // 2 + 1
    genres = table.setup.genres
    if height < 10:
        faders = [lying(fader, left - 2) for fader in faders_of(table)]
        across = (width - left - 2) // (1 + (len(genres) > 4))
        knobs = [_knob(table, number, across) for number in range(len(genres))]
        return beside(panel("Faders", faders, left), panel("Volume", beside(knobs[:4], knobs[4:]), width - left))
    columns = [
        column(fader, each, height - 2, labels=each > 15)
        for fader, each in zip(faders_of(table), shares(left - 2, 4), strict=True)
    ]
    gap = [text()] * (height - 2 >= 2 * len(genres) - 1)
    knobs = [line for number in range(len(genres)) for line in [*gap, _knob(table, number, width - left - 2)]][
        len(gap) :
    ]
    knobs = [*[text()] * ((height - 2 - len(knobs)) // 2), *knobs]
    return beside(panel("Faders", beside(*columns), left), panel("Volume", knobs, width - left, height=height - 2))


def _knob(table: Table, number: int, width: int) -> Content:
    genre, knob, worth = table.setup.genres[number], table.box.get("knob"), table.box.get("genre_vp")
    line, lines = table.state.knobs[genre], len(knob or _POINTERS)
    volume = at(knob, line) if knob else "?" if line else 1
    pointer = _POINTERS[min(line, lines - 1) * (len(_POINTERS) - 1) // max(1, lines - 1)]
    dial = text(("(", DIM), (pointer, f"bold {hue(number)}"), (")", DIM), right((str(volume), "bold"), 2))
    if width < 30:
        return text(" ", fit((genre, hue(number)), width - 6), dial)
    vp = right((f"{at(worth, int(volume) - 1)} VP" if knob and worth else "", DIM), 6)
    cells = min(lines * (1 + (width > 60)), width - 26)
    return text(
        " ",
        fit((genre, hue(number)), min(24, width - cells - 15)),
        dial,
        " ",
        meter(line + 1, lines, cells, hue(number), "▮▯"),
        vp,
    )


def _channels(table: Table, width: int, rows: int) -> list[Content]:
    names = min(max(7, *(text(player.name).cell_length for player in table.state.players)), max(12, width - 72)) + 2
    has_meter = width - names >= 72
    heads = [right((title, DIM), cells) for title, cells in _COLUMNS]
    lines = [text(" " * names, heads[0], " " * 11 * has_meter, *heads[1:], ("  Lineup, slots 1 to 4", DIM))]
    for seat, player in enumerate(table.state.players):
        is_turn = seat == table.state.turn
        name = fit(text("▶ " if is_turn else "  ", player.name), names).stylize(
            f"bold {'reverse ' * is_turn}{hue(seat)}"
        )
        figures = [
            right((figure, "bold" if number == 0 else ""), cells)
            for number, (figure, (_, cells)) in enumerate(zip(_figures(table, seat, player), _COLUMNS, strict=True))
        ]
        purse = text(" ", meter(player.money, sums.MONEY_CAP, 10, hue(seat))) if has_meter else ""
        start = text(name, figures[0], purse, *figures[1:], "  ")
        lines.append(fit(text(start, _lineup(table, player, width - start.cell_length)), width))
        details = _details(table, player)
        details = [joined(details, "   ")] if rows == 2 else details if rows > 2 else []
        lines += [fit(text(("  ┃ ", hue(seat)), line), width) for line in details] + [text()] * (rows > 3)
    return lines


def _figures(table: Table, seat: int, player: Player) -> list[str]:
    """Track values as printed; while the box lacks them, the steps climbed."""
    hype, is_dealt = table.box.get("hype"), seat not in table.state.undealt
    values = {track: table.box.get("tracks", track, "values") for track in sums.TRACKS}
    tracks = [
        str(at(row, getattr(player, track))) if row else f"↑{getattr(player, track)}" for track, row in values.items()
    ]
    money, hand = (str(player.money), str(player.hand)) if is_dealt else ("?", "?")
    return [money, str(player.sponsors), f"{player.hype}/{len(hype)}" if hype else str(player.hype), *tracks, hand]


def _lineup(table: Table, player: Player, room: int) -> Content:
    def slots(board: Board) -> Content:
        return text(*(
            ("■", hue(table.setup.genres.index(board.artists[slot]))) if slot in board.artists
            else ("×" if slot == sums.LOCKED_SLOT and not player.slots else "□", FAINT)
            for slot in sums.SLOTS
        ))  # fmt: skip

    if len(player.boards) * 7 - 1 > room:
        return joined((text((f"{board.stars}★", DIM), str(len(board.artists))) for board in player.boards), " ")
    return joined((text((f"{board.stars}★", DIM), slots(board)) for board in player.boards), " ")


def _details(table: Table, player: Player) -> list[Content]:
    artists = [
        (genre, hue(table.setup.genres.index(genre)))
        for board in player.boards
        for _, genre in sorted(board.artists.items())
    ]
    built = [f"{count} {sums.CONSTRUCTIONS[name]}" for name, count in player.constructions.items() if count]
    unlocked = [name for name in ("slots", "mud") if getattr(player, name)]
    venue = [
        ("Built ", DIM),
        ", ".join(built) or "nothing",
        *[("   Unlocked ", DIM), ", ".join(unlocked)] * bool(unlocked),
    ]
    projects: list[Part] = [("   Projects ", DIM), ", ".join(player.projects)]
    return [text(("Artists ", DIM), joined(artists, ", ") or "none", *projects * bool(player.projects)), text(*venue)]  # type: ignore[arg-type]


def _objectives(table: Table, width: int) -> list[Content]:
    cards = []
    for name, card in table.state.objectives.items():
        markers = [(table.setup.players[seat], hue(seat)) for seat in card.claims]
        left = [(f"{'next' if markers else 'worth'} {vp}", DIM) for vp in card.vp[len(markers) :][:1]]
        cards.append(
            text((name, WARN), " ", ("at end", DIM) if card.type == "end" else joined([*markers, *left], ", "))
        )
    return [fit(text(("  Objectives ", DIM), joined(cards)), width)] if cards else []
