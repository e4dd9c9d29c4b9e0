"""The scorepad: what its cells can hold, and the sheet that a game and its cells come to."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.core import limits
from companion.core.errors import Unreadable
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.matching import find
from companion.core.text.quoting import split, unquote
from companion.core.text.user_text import checked_text, cited
from companion.core.values import SIGNED, Number
from companion.fest import objectives, rulebook, score_text, usual_ranges
from companion.fest.objectives import MEASURES
from companion.fest.rulebook import genre_name
from companion.fest.score_checks import FACT_LABELS, doubts, misfits
from companion.fest.score_text import add_up, figures_in, whole_numbers, working
from companion.fest.scoring import CATEGORIES, Column, Sheet
from companion.fest.state import Play, Table, need_setup

LINEUP = "lineup."
FACTS = tuple(FACT_LABELS)
_POINTS = re.compile(r"(.*[\d\s])vp", re.IGNORECASE)
_ARTISTS = re.compile(r"(\d+)\s*[x×*]\s*(\d*)", re.IGNORECASE)
_ONE_FIGURE = re.compile(r"\s*[+−-]?\s*\d+\s*")
_THREE_FIGURES = re.compile(r"(\d+)[\s+,]+(\d+)[\s+,]+(\d+)\s*(?:vp)?", re.IGNORECASE)
_COUNT = Number()


def rows(table: Table) -> list[str]:
    return [*(LINEUP + genre for genre in table.setup.genres), *CATEGORIES, *FACTS]


def row_name(row: str) -> str:
    """What people call a row: a genre's printed name, or else the category or the tie-breaker."""
    if row.startswith(LINEUP):
        return genre_name(row.removeprefix(LINEUP))
    return "completed objectives" if row == "completed" else row


def _items(text: str) -> list[str]:
    items = [item for item in split(text, ", ") if item]
    if len(items) > limits.ITEMS:
        raise Unreadable(f"A cell can hold {limits.ITEMS} items at most.")
    return items


def _is_categories(row: str, text: str) -> bool:
    return row == "projects" and not re.match(r"[\d+−-]", text) and not _POINTS.fullmatch(text)


def _is_boards(row: str, text: str) -> bool:
    return row == "stages" and ":" in text


def track_tokens(row: str, text: str) -> list[int]:
    """The VP beside each of the three tokens, where that is what the cell gives."""
    if row != "tracks" or _POINTS.fullmatch(text) or len(_items(text)) <= 1 or re.search(r"[+x×*]|-\s", text):
        return []
    if len(_items(text)) != len(rulebook.TRACKS):
        raise Unreadable("Give the VP beside the lowest token, or the VP beside all three.")
    return [SIGNED.parse(item) for item in _items(text)]


def write_cell(sheet: Sheet, column: Column, row: str, text: str) -> None:
    """Puts what a cell says in place of whatever the column held for that row."""
    points = _POINTS.fullmatch(text)
    if row.startswith(LINEUP):
        _write_genre(sheet, column, row.removeprefix(LINEUP), text, points[1] if points else None)
    elif row in FACTS or (row == "money" and not points):
        column.facts[row] = _COUNT.parse(str(add_up(text)))
    elif points:
        _write_points(sheet, column, row, points[1])
    elif tokens := track_tokens(row, text):
        column.put_tokens(tokens)
    elif _is_categories(row, text):
        column.projects = [checked_text(unquote(item), "category") for item in _items(text)]
    elif _is_boards(row, text):
        pairs = [item.partition(":") for item in _items(text)]
        column.boards = [(Number(1, 3).parse(stars), Number(0, 4).parse(count)) for stars, _, count in pairs]
    else:
        _write_points(sheet, column, row, text)


def _write_points(sheet: Sheet, column: Column, row: str, text: str) -> None:
    """Points replace the facts that a whole game has for the row, so that those decide no tie."""
    points = add_up(text)
    if row == "tracks" and not _ONE_FIGURE.fullmatch(text):
        sheet.conflicts.append(f"{column.name}'s tracks are the sum {text.strip()}, but only the lowest token scores.")
    elif row == "objectives":
        if points != column.points.get(row):
            column.facts.pop("claimed", None)
        column.put_objectives(figures_in(text))
    elif row == "stages":
        column.boards = None
    elif row == "money" and rulebook.money_vp(column.facts.get(row, 0)) != points:
        column.facts.pop(row, None)
    column.points[row] = points


def _write_genre(sheet: Sheet, column: Column, genre: str, text: str, points: str | None) -> None:
    column.slots = [artist for artist in column.slots if artist[0] != genre]
    if text.startswith("@"):
        column.slots += [(genre, Number(1, len(rulebook.SLOTS)).parse(slot.lstrip("@"))) for slot in _items(text[1:])]
    elif found := _ARTISTS.fullmatch(text):
        count = _COUNT.parse(found[1])
        each = _COUNT.parse(found[2]) if found[2] else None
        known = sheet.worth.get(genre)
        if each is None or known in (None, each):
            sheet.worth[genre] = known if each is None else each
            column.scoring_artists[genre] = count
        else:
            column.genre_points[genre] = count * each
            sheet.conflicts.append(
                f"{column.name} counts {each} VP for each {genre_name(genre)} artist, but they are worth {known}."
            )
    else:
        column.genre_points[genre] = add_up(points or text)


def sheet_of(table: Table) -> Sheet:
    """Return the facts of a whole game, if it is one, under whatever is written on the pad.

    A tie-break's figure that its column contradicts is left out, unless it was forced.
    """
    sheet = _as_written(table)
    for column, fact, sentence in list(misfits(sheet, table.box)):
        if sentence not in table.state.forced:
            del column.facts[fact]
    return sheet


def pad_conflicts(table: Table) -> list[str]:
    """Return a sentence for each impossible figure on the pad. What a whole game's moves come to is not doubted."""
    if not table.state.pad:
        return []
    conflicts = list(doubts(_as_written(table), table.box))
    of_the_books = set(doubts(_without_cells(table), table.box)) if conflicts else ()
    return [conflict for conflict in conflicts if conflict not in of_the_books]


def _as_written(table: Table) -> Sheet:
    sheet = _without_cells(table)
    for (seat, row), text in table.state.pad.items():
        write_cell(sheet, sheet.columns[seat], row, text)
    return sheet


def _without_cells(table: Table) -> Sheet:
    state = table.state
    sheet = Sheet([Column(player.name) for player in state.players], clash=table.house["clash"])
    sheet.worth = {genre: state.worth.get(genre) for genre in table.setup.genres}
    for name, card in state.objectives.items():
        if card.type == "end":
            sheet.end_objectives[name] = card.vp
            for seat, count in objectives.counts(table, card).items():
                sheet.columns[seat].counts[name] = count
    if table.setup.depth == "full":
        sheet.volumes = dict(state.knobs)
        sheet.columns = [_played(table, seat, column) for seat, column in enumerate(sheet.columns)]
    return sheet


def claimed_vp(table: Table, seat: int) -> list[int]:
    """Return the VP of each marker that the player has on a speed objective."""
    cards = [card for card in table.state.objectives.values() if card.type == "speed"]
    return [vp for card in cards for vp, owner in zip(card.vp, card.claims, strict=False) if owner == seat]


def _played(table: Table, seat: int, column: Column) -> Column:
    player, claimed = table.state.players[seat], claimed_vp(table, seat)
    return replace(
        column,
        points={"objectives": sum(claimed), "venue": player.venue},
        slots=[(genre, slot) for board in player.boards for slot, genre in sorted(board.artists.items())],
        steps={track: getattr(player, track) for track in rulebook.TRACKS},
        projects=player.projects,
        boards=[(board.stars, len(board.artists)) for board in player.boards],
        facts={"money": player.money, "claimed": len(claimed)},
    )


def score(play: Play) -> None:
    need_setup(play)
    row, text = play.move["row"], play.move["value"]
    cell = f"{play.name}'s {row_name(row)}"
    before = play.state.pad.pop((play.seat, row), None)
    if text == "-":
        play.headline(f"Cleared {cell} on the scorepad")
        return
    if play.is_new:
        text = _strictly(row, text)
        play.infer(value=text)
    alone = Sheet([Column(play.name)])
    write_cell(alone, alone.columns[0], row, text)
    play.add_surprises(_surprises(play, alone))
    if before and text.startswith("+"):
        play.add_surprises([f"{cited(text)} takes the place of {cited(before)}. To add to it, write {before}{text}."])
    if play.is_new or play.move.forced:
        _check_cell(play, row, text, list(doubts(alone, play.box)))
    play.state.pad[play.seat, row] = text
    play.headline(f"Wrote down {cell}: {_as_read(alone.columns[0], row, text)}")


def _check_cell(play: Play, row: str, text: str, impossible: list[str]) -> None:
    """Refuse a figure that is impossible by itself, and a tie-break's figure that its column contradicts.

    Two other cells that conflict are only pointed out, since either may be corrected next. They keep the game from
    having a result until then.
    """
    state, sheet = play.state, _as_written(play.table)
    known = {*doubts(sheet, play.box), *(misfit.sentence for misfit in misfits(sheet, play.box))}
    write_cell(sheet, sheet.columns[play.seat], row, text)
    for column, fact, sentence in misfits(sheet, play.box):
        if (column.name, fact) == (play.name, row):
            impossible.append(sentence)
        elif sentence not in known | state.forced:
            play.note(f"{sentence} That answer to the tie-break no longer counts.", "warn")
    conflicts = [conflict for conflict in doubts(sheet, play.box) if conflict not in known]
    if play.move.forced:
        state.forced |= {*impossible, *conflicts}
    if not play.is_new:
        return
    for gap in impossible:
        if row in FACTS:
            play.breach("ties", gap, "Count again, or correct the scores first")
        else:
            play.breach("scoring", gap, "Check the figure")
    for conflict in conflicts:
        if conflict not in impossible:
            play.note(conflict, "warn")


def _strictly(row: str, text: str) -> str:
    """A new cell's text, spelled so that `write_cell` cannot misread it. A stored one is read as it always was."""
    if _is_categories(row, text):
        score_text.check_cell(text)
        return text
    if text.startswith("@") or _is_boards(row, text):
        return text
    text = whole_numbers(text)
    if row == "tracks" and (tokens := _THREE_FIGURES.fullmatch(text)):
        return " ".join(tokens.groups())
    return text


def _surprises(play: Play, alone: Sheet) -> Iterator[str]:
    yield from usual_ranges.surprises_in(alone, play.box)
    if projects := alone.columns[0].projects:
        known = [name for column in sheet_of(play.table).columns for name in column.projects or ()]
        yield from score_text.slips(projects, known)
        if len(projects) == 1 and not find(projects[0], {*known, *play.table.named.get("category", ())}):
            yield score_text.say_lone(projects[0])


def _as_read(column: Column, row: str, text: str) -> str:
    """How a cell was understood, given a column that holds nothing else."""
    if row.startswith(LINEUP) and (artists := _ARTISTS.fullmatch(text)):
        count, each = artists.groups()
        return f"{int(count)}x{int(each)} = {int(count) * int(each)}" if each else counted(int(count), "artist")
    if column.projects:
        return f"{counted(len(column.projects), 'project')} ({', '.join(map(printed_name, column.projects))})"
    if tokens := track_tokens(row, text):
        return f"{min(tokens)}, the lowest of {listed(tokens)}"
    if column.projects is not None or column.boards is not None or text.startswith("@"):
        return text
    if points := _POINTS.fullmatch(text):
        return f"{working(points[1])} VP"
    return working(text)


def worth(play: Play) -> None:
    genre, vp = play.move["genre"], play.move["vp"]
    play.state.worth.pop(genre, None)
    if vp == "":
        play.headline(f"Cleared the VP for each {genre_name(genre)} artist")
    else:
        play.state.worth[genre] = vp
        play.headline(f"Wrote down {vp} VP for each {genre_name(genre)} artist")


class _Override(NamedTuple):
    label: str
    books: object
    """What the books hold underneath it."""
    clear: Callable[[], object]


def drop_outdated(play: Play) -> None:
    """Clear each cell, genre's VP and count whose figure in the books the move has changed."""
    state, kept = play.state, {}
    for label, books, clear in list(_overrides(play.table)):
        if state.overridden.get(label, books) == books:
            kept[label] = books
        else:
            clear()
            play.note(f"The scorepad follows the game again for {label}, which this move has changed", "warn")
    state.overridden = kept


def _overrides(table: Table) -> Iterator[_Override]:
    state = table.state
    for seat, row in state.pad:
        label = f"{table.name(seat)}'s {row_name(row)}"
        if row.startswith(LINEUP):
            label += " artists"
        yield _Override(label, _in_the_books(table, seat, row), partial(state.pad.pop, (seat, row)))
    for genre in state.worth:
        yield _Override(
            f"the VP of each {genre_name(genre)} artist", state.knobs[genre], partial(state.worth.pop, genre)
        )
    for name, card in state.objectives.items():
        for seat in card.counts if card.measure else ():
            books = card.measure, MEASURES[card.measure].count(state.players[seat])
            yield _Override(
                f"{table.name(seat)}'s count in {printed_name(name)}", books, partial(card.counts.pop, seat)
            )


def _in_the_books(table: Table, seat: int, row: str) -> object:
    """Return what a cell stands in for. A tie-break's figure stands in for nothing."""
    player = table.state.players[seat]
    if row.startswith("lineup"):
        artists = sorted(artist for board in player.boards for artist in board.artists.items())
        return [(slot, genre) for slot, genre in artists if row in ("lineup", LINEUP + genre)]
    return {
        "tracks": [getattr(player, track) for track in rulebook.TRACKS],
        "objectives": claimed_vp(table, seat),
        "venue": player.venue,
        "projects": player.projects,
        "stages": [(board.stars, len(board.artists)) for board in player.boards],
        "money": player.money,
    }.get(row)
