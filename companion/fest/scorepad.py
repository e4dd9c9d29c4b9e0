"""Parses the scorepad's cells, and builds a game's score sheet from its moves and those cells."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.matching import find
from companion.core.text.quoting import split, unquote
from companion.core.text.user_text import checked_text, cited
from companion.core.values import SIGNED, Number
from companion.fest import objectives, score_text
from companion.fest.rulebook import SLOT, SLOTS, STARS, TIE_BREAK_ROWS, TRACKS, genre_name, money_vp
from companion.fest.score_checks import find_conflicts, surprises_in, tie_break_conflicts
from companion.fest.score_text import add_up, say_sum
from companion.fest.scoring import CATEGORIES, PlayerScore, Sheet, SheetColumn, tally
from companion.fest.setup import need_setup
from companion.fest.state import Festival, Play, Table

LINEUP = "lineup."
"""The prefix of a genre's row key, as in `lineup.punk`."""
_POINTS = re.compile(r"(.*[\d\s])vp", re.IGNORECASE)
_ARTISTS = re.compile(r"(\d+)\s*[x×*]\s*(\d*)", re.IGNORECASE)
_ONE_FIGURE = re.compile(r"\s*[+−-]?\s*\d+\s*")
_THREE_FIGURES = re.compile(r"(\d+)[\s+,]+(\d+)[\s+,]+(\d+)\s*(?:vp)?", re.IGNORECASE)
_COUNT = Number()


def rows(table: Table) -> list[str]:
    return [*(LINEUP + genre for genre in table.setup.genres), *CATEGORIES, *TIE_BREAK_ROWS]


def row_name(row: str) -> str:
    """Return a row's name for display: its genre, its category or its tie-breaker."""
    if row.startswith(LINEUP):
        return genre_name(row.removeprefix(LINEUP))
    return TIE_BREAK_ROWS[row] if row == "completed" else row


def sheet_of(table: Table) -> Sheet:
    """Build a game's score sheet. Tie-break values that contradict a player's scores are dropped, unless forced."""
    sheet = _with_cells(table)
    for column, fact, sentence in list(tie_break_conflicts(sheet)):
        if sentence not in table.state.forced:
            del column.facts[fact]
    return sheet


def scores_of(table: Table) -> list[PlayerScore]:
    """Return each player's score as the game stands, by seat."""
    return tally(sheet_of(table))


def pad_conflicts(table: Table) -> list[str]:
    """Return an error message for each impossible value typed on the scorepad. Values from moves are trusted."""
    conflicts = list(find_conflicts(_with_cells(table))) if table.state.pad else []
    from_moves = set(find_conflicts(_without_cells(table))) if conflicts else ()
    return [conflict for conflict in conflicts if conflict not in from_moves]


def _with_cells(table: Table) -> Sheet:
    sheet = _without_cells(table)
    for (seat, row), text in table.state.pad.items():
        _read_cell(sheet, sheet.columns[seat], row, text)
    return sheet


def _without_cells(table: Table) -> Sheet:
    """Build the score sheet from the game's moves alone, ignoring what is typed in the players' scorepad cells."""
    state, names, is_full = table.state, table.setup.players, table.setup.depth == "full"
    columns = [_column_from_moves(state, seat) if is_full else SheetColumn(names[seat]) for seat in table.seats]
    worth = {genre: state.worth.get(genre) for genre in table.setup.genres}
    sheet = Sheet(table.box, columns, worth, dict(state.knobs) if is_full else {}, clash=table.house["clash"])
    sheet.named_winner = state.named_winner
    for name, card in state.objectives.items():
        if card.type == "end":
            sheet.end_objectives[name] = card.vp
            for seat, count in objectives.counts(table, card).items():
                columns[seat].counts[name] = count
    return sheet


def _column_from_moves(state: Festival, seat: int) -> SheetColumn:
    player, claimed = state.players[seat], objectives.claimed_vp(state, seat)
    return SheetColumn(
        player.name,
        points={"objectives": sum(claimed.values()), "venue": player.venue},
        slots=player.artists,
        steps=player.steps,
        projects=player.projects,
        boards=player.stages,
        facts={"money": player.money, "claimed": len(claimed)},
    )


def _items(text: str) -> list[str]:
    items = [item for item in split(text, ", ") if item]
    if len(items) > limits.ITEMS:
        raise Unreadable(f"A cell can hold {limits.ITEMS} items at most.")
    return items


def _is_categories(row: str, text: str) -> bool:
    """Return whether a cell's text lists the categories of projects, instead of giving points."""
    return row == "projects" and not re.match(r"[\d+−-]", text) and not _POINTS.fullmatch(text)


def _read_cell(sheet: Sheet, column: SheetColumn, row: str, text: str) -> None:
    """Parse a cell's `text` and store it in `column`, replacing the column's value for `row`."""
    points = _POINTS.fullmatch(text)
    if row.startswith(LINEUP):
        _read_genre(sheet, column, row.removeprefix(LINEUP), text)
    elif row in TIE_BREAK_ROWS or (row == "money" and not points):
        column.facts[row] = _COUNT.parse(str(add_up(text)))
    elif points:
        _read_points(sheet, column, row, points[1])
    elif row == "tracks" and len(_items(text)) > 1 and not re.search(r"[+x×*]|-\s", text):
        if len(_items(text)) != len(TRACKS):
            raise Unreadable("Give the VP beside the lowest token, or the VP beside all three.")
        column.set_track_vp([SIGNED.parse(item) for item in _items(text)])
    elif _is_categories(row, text):
        column.projects = [checked_text(unquote(item), "category") for item in _items(text)]
    elif row == "stages" and ":" in text:
        pairs = [item.partition(":") for item in _items(text)]
        column.boards = [(STARS.parse(stars), Number(0, len(SLOTS)).parse(count)) for stars, _, count in pairs]
    else:
        _read_points(sheet, column, row, text)


def _read_points(sheet: Sheet, column: SheetColumn, row: str, text: str) -> None:
    """Store `text` as a category's points, and drop the details it supersedes so that they cannot break a tie."""
    points = add_up(text)
    if row == "tracks" and not _ONE_FIGURE.fullmatch(text):
        sheet.conflicts.append(f"{column.name}'s tracks are the sum {text.strip()}, but only the lowest token scores.")
    elif row == "objectives":
        if points != column.points.get(row):
            column.facts.pop("claimed", None)
        column.set_objective_vp(score_text.terms_of(text))
    elif row == "stages":
        column.boards = None
    elif row == "money" and money_vp(column.facts.get(row, 0)) != points:
        column.facts.pop(row, None)
    column.points[row] = points


def _read_genre(sheet: Sheet, column: SheetColumn, genre: str, text: str) -> None:
    """Parse a genre's cell into `column`: time slots (`@1 3`), artists (`2x`), artists × VP (`2x3`), or points."""
    column.slots = [artist for artist in column.slots if artist[0] != genre]
    if text.startswith("@"):
        column.slots += [(genre, SLOT.parse(slot.lstrip("@"))) for slot in _items(text[1:])]
    elif found := _ARTISTS.fullmatch(text):
        count, known = _COUNT.parse(found[1]), sheet.worth.get(genre)
        each = _COUNT.parse(found[2]) if found[2] else known
        if each is None or known in (None, each):
            sheet.worth[genre], column.scoring_artists[genre] = each, count
        else:
            column.genre_points[genre] = count * each
            who, name = column.name, genre_name(genre)
            sheet.conflicts.append(f"{who} counts {each} VP for each {name} artist, but they are worth {known}.")
    else:
        points = _POINTS.fullmatch(text)
        column.genre_points[genre] = add_up(points[1] if points else text)


def score(play: Play) -> None:
    """Write or clear a cell of the scorepad."""
    need_setup(play)
    row, text = play.move["row"], play.move["value"]
    before = play.state.pad.pop((play.seat, row), None)
    if text == "-":
        play.headline(f"Cleared {play.name}'s {row_name(row)} on the scorepad")
        return
    if play.is_new:
        text = _normalize_cell(row, text)
        play.infer(value=text)
    cell_sheet = Sheet(play.box, [SheetColumn(play.name)])
    _read_cell(cell_sheet, cell_sheet.columns[0], row, text)
    if play.is_new:
        play.add_surprises(_surprises(play, cell_sheet, text, before))
    if play.is_new or play.move.forced:
        _check_cell(play, row, text, list(find_conflicts(cell_sheet)))
    play.state.pad[play.seat, row] = text
    play.headline(f"Wrote down {play.name}'s {row_name(row)}: {_say_cell(cell_sheet.columns[0], row, text)}")


def _normalize_cell(row: str, text: str) -> str:
    """Return newly typed text in canonical form, or raise `Unreadable` if ambiguous. Not used on saved moves."""
    if _is_categories(row, text):
        score_text.check_categories(text)
        return text
    if text.startswith("@") or (row == "stages" and ":" in text):
        return text
    text = score_text.strip_zero_decimals(text)
    tokens = _THREE_FIGURES.fullmatch(text)
    return " ".join(tokens.groups()) if row == "tracks" and tokens else text


def _surprises(play: Play, cell_sheet: Sheet, text: str, before: str | None) -> Iterator[str]:
    """Yield a warning for each likely typo in a newly typed cell. `cell_sheet` holds only that cell."""
    yield from surprises_in(cell_sheet)
    if projects := cell_sheet.columns[0].projects:
        known = [name for column in sheet_of(play.table).columns for name in column.projects or ()]
        yield from score_text.likely_typos(projects, known)
        known += play.table.named.get("category", ())
        if len(projects) == 1 and not find(projects[0], known) and not score_text.is_unnamed(projects[0]):
            yield score_text.say_lone_word(projects[0])
    if before and text.startswith("+"):
        yield f"{cited(text)} takes the place of {cited(before)}. To add to it, write {before}{text}."


def _check_cell(play: Play, row: str, text: str, impossible: list[str]) -> None:
    """Validate a new cell against the sheet, recording breaches and warnings on the receipt.

    The errors in `impossible`, and a tie-break value that contradicts the player's scores, are breaches. A conflict
    between two other cells is only a warning, since either may be corrected next.
    """
    state, sheet = play.state, _with_cells(play.table)
    known = {*find_conflicts(sheet), *(each.sentence for each in tie_break_conflicts(sheet))}
    _read_cell(sheet, sheet.columns[play.seat], row, text)
    for column, fact, sentence in tie_break_conflicts(sheet):
        if (column.name, fact) == (play.name, row):
            impossible.append(sentence)
        elif sentence not in known | state.forced:
            play.note(f"{sentence} That answer to the tie-break no longer counts.", "warn")
    conflicts = [conflict for conflict in find_conflicts(sheet) if conflict not in known]
    if play.move.forced:
        state.forced |= {*impossible, *conflicts}
    if not play.is_new:
        return
    for gap in impossible:
        if row in TIE_BREAK_ROWS:
            play.breach("ties", gap, "Count again, or correct the scores first")
        else:
            play.breach("scoring", gap, "Check the figure")
    for conflict in conflicts:
        if conflict not in impossible:
            play.note(conflict, "warn")


def _say_cell(column: SheetColumn, row: str, text: str) -> str:
    """Return how a cell was parsed, such as "8+5 = 13", for the receipt. `column` holds only that cell."""
    if column.projects:
        return f"{counted(len(column.projects), 'project')} ({', '.join(map(printed_name, column.projects))})"
    if column.tokens:
        return f"{min(column.tokens)}, the lowest of {listed(column.tokens)}"
    if column.projects is not None or column.boards is not None or say_written(row, text) != text:
        return say_written(row, text)
    points = _POINTS.fullmatch(text)
    return f"{say_sum(points[1])} VP" if points else say_sum(text)


def say_written(row: str, text: str) -> str:
    """Return a cell's text with its shorthand in words, such as "2 artists" for `2x`."""
    if row.startswith(LINEUP) and (artists := _ARTISTS.fullmatch(text)):
        count, each = artists.groups()
        said = counted(int(count), "artist")
        return f"{said} × {int(each)} = {int(count) * int(each)}" if each else said
    if text.startswith("@"):
        slots = [slot.lstrip("@") for slot in _items(text[1:])]
        return f"time {'slot' if len(slots) == 1 else 'slots'} {listed(slots)}" if slots else "no artists"
    if row == "stages" and ":" in text:
        pairs = (item.partition(":") for item in _items(text))
        return listed(f"a {stars}-star stage with {count}" for stars, _, count in pairs)
    return text


def worth(play: Play) -> None:
    """Write or clear the VP for each artist of a genre."""
    genre, vp = play.move["genre"], play.move["vp"]
    play.state.worth.pop(genre, None)
    if vp == "":
        play.headline(f"Cleared the VP for each {genre_name(genre)} artist")
    else:
        play.state.worth[genre] = vp
        play.headline(f"Wrote down {vp} VP for each {genre_name(genre)} artist")


def paper(play: Play) -> None:
    """Make the scorepad a copy of the paper pad, or let it count again. No cell changes."""
    play.state.is_paper = not play.move["off"]
    play.headline("Began to copy the paper pad" if play.state.is_paper else "Stopped copying the paper pad")


def clear_stale_overrides(play: Play) -> None:
    """In a whole game, clear each score typed over a calculated value if this move has changed that value."""
    before, play.state.overridden = play.state.overridden, {}
    for key, label, from_moves, clear in list(_overrides(play.table)):
        if before.get(key, from_moves) == from_moves:
            play.state.overridden[key] = from_moves
        else:
            clear()
            play.note(f"The scorepad follows the game again for {label}, which this move has changed", "warn")


def _overrides(table: Table) -> Iterator[tuple[object, str, object, Callable[[], object]]]:
    """Yield (key, label, value according to the moves, function that clears it) for each manually entered score."""
    state = table.state
    for seat, row in state.pad:
        label = f"{table.name(seat)}'s {row_name(row)}{' artists' if row.startswith(LINEUP) else ''}"
        yield (seat, row), label, _overridden_value(state, seat, row), partial(state.pad.pop, (seat, row))
    for genre in state.worth:
        yield genre, f"the VP of each {genre_name(genre)} artist", state.knobs[genre], partial(state.worth.pop, genre)
    for name, card in state.objectives.items():
        for seat in card.counts if card.measure else ():
            label = f"{table.name(seat)}'s count in {printed_name(name)}"
            measured = card.measure, objectives.MEASURES[card.measure].count(state.players[seat])
            yield (name, seat), label, measured, partial(card.counts.pop, seat)


def _overridden_value(state: Festival, seat: int, row: str) -> object:
    """Return the player state that a cell in `row` overrides, such as their money. [] for a tie-break row."""
    player = state.players[seat]
    return {
        "tracks": player.steps,
        "objectives": list(objectives.claimed_vp(state, seat).values()),
        "venue": player.venue,
        "projects": player.projects,
        "stages": player.stages,
        "money": player.money,
    }.get(row, sorted(artist for artist in player.artists if row in ("lineup", LINEUP + artist[0])))
