"""The commands that look back: history, statistics, exports and recaps."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.games import opened
from companion.cli.shared import (
    AsJson,
    GamePath,
    Output,
    all_to_read,
    columns,
    deliver,
    emit,
    group,
    is_terminal,
    show_coloured,
    warn,
)
from companion.core.errors import Refused, Unreadable
from companion.core.text.user_text import printable

if TYPE_CHECKING:
    from companion.core.text.text_table import TextTable
    from companion.keepsakes.recap import Recap
    from companion.store.record import Record

commands = group("")


_BLACK, _WHITE = 16, 231  # in any theme


class Format(StrEnum):
    csv = "csv"
    bgstats = "bgstats"


def _table_lines(table: "TextTable") -> list[str]:
    return [table.title, *columns([table.header, *table.rows], table.left)]


def _json(data: object) -> str:
    return json.dumps(data, indent=2) + "\n"


@commands.command()
def history(as_json: AsJson = False) -> None:
    """List the games in the data folder, newest first."""
    from companion.store import history as past
    from companion.store.doubts import outcome
    from companion.store.files import GAMES
    from companion.store.home import Home

    saved = past.history(Home.default())
    games = [(path, record) for path, record, _ in saved if record]
    damaged = [{"file": str(path), "problem": problem} for path, record, problem in saved if not record]

    def lines() -> Iterator[str]:
        for path, record in games:
            result, marks = record.result, "".join(f" [{label}]" for label in past.labels(record))
            players = [f"{each.name} {each.total}" for each in result.standings] if result else record.setup.players
            yield f"{past.day(record)}  {GAMES[record.game]:<11}  {outcome(result)}: {', '.join(players)}{marks}"
            yield f"{'':12}{path}"
            if record.doubt:
                yield f"{'':12}Check: {record.doubt}"
        yield from (f"Damaged: {each['problem']}" for each in damaged)
        if not saved:
            yield "There is no saved game yet. Start one with: companion"

    emit(as_json, {"games": [past.summary(*game) for game in games], "damaged": damaged}, lines())


@commands.command()
def stats(as_json: AsJson = False) -> None:
    """Print wins, best and mean scores, records and head-to-head."""
    from companion.keepsakes import stats as figures
    from companion.keepsakes.json_view import json_view
    from companion.store.home import Home

    data = figures.stats(Home.default())
    tables = ["\n".join(_table_lines(table)) for table in figures.stats_tables(data)]
    checks = [f"Check: {each}" for each in figures.stats_warnings(data)]
    emit(as_json, json_view(data), ["\n\n".join([*tables, *checks]) or "No game has been finished yet."])


def _why_not(record: "Record") -> str:
    from companion.store.history import is_copy

    if record.demo:
        return "a demo"
    if is_copy(record):
        return "a copy"
    return "disputed" if record.is_disputed else "not finished"


def _to_export(paths: Sequence[Path]) -> list["Record"]:
    """The named games that count, or all that do. A damaged or named file that is left out is reported, as is a doubt."""
    from companion.store import files
    from companion.store import history as past
    from companion.store.home import Home
    from companion.store.recent import Saved

    games, left_out = [], []
    for file in map(opened, paths):
        if file.record.result is None:
            file.game.rules.result(file.game.table)  # names the value that a finished game's result still needs
        games.append(Saved(file.path, record := past.as_listed(file)))
        if not past.counting(games[-1:]):
            left_out.append(f"{files.named(file.path)} is {_why_not(record)}.")
    games = games or past.history(Home.default())
    if not (records := past.counting(games)) and paths:
        raise Refused("\n".join([f"There is nothing to export. {' '.join(left_out)}", *past.warnings(games)]))
    for problem in (*left_out, *(saved.problem for saved in games if saved.problem)):
        warn(f"Left out: {problem}")
    for warning in past.warnings(games):
        warn(f"Check: {warning}")
    return records


@commands.command(epilog="\b\nExample: companion export bgstats --output plays.bgsplay")
def export(
    to: Annotated[Format, typer.Argument(case_sensitive=False, help="The format.", show_default=False)],
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE…]", help="Default: all finished games.", callback=all_to_read)
    ] = None,
    output: Output = None,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="For csv: for Excel where 1.5 is written 1,5.")
    ] = False,
    link: Annotated[bool, typer.Option("--link", help="For bgstats: a link for each game.")] = False,
    qr: Annotated[bool, typer.Option("--qr", help="For bgstats: the link as a QR code. Default: the latest.")] = False,
    as_json: AsJson = False,
) -> None:
    """Export finished games to a spreadsheet or to BG Stats."""
    from companion.keepsakes import exports

    if to is Format.csv and (link or qr):
        raise Unreadable("--link and --qr go with bgstats, not with csv.")
    if to is Format.bgstats and semicolons:
        raise Unreadable("--semicolons goes with csv, not with bgstats.")
    records = _to_export(paths or ())
    if to is Format.csv and as_json:
        deliver(_json({"rows": exports.score_rows(records)}).encode(), output)
    elif to is Format.csv:  # without the byte order mark, Excel garbles names that are not ASCII
        deliver(exports.csv_text(records, semicolons=semicolons).encode("utf-8-sig" if output else "utf-8"), output)
    elif not (link or qr):
        deliver(_json(exports.bgsplay(records)).encode(), output)
    elif not records:
        raise Refused("No game has been finished yet.")
    else:
        links = [exports.bgstats_link(record) for record in (records[:1] if qr and not paths else records)]
        codes = [exports.qr_lines(each) for each in links if qr]
        if as_json:
            deliver(_json({"links": links, "codes": codes}).encode(), output)
        elif qr and not output and is_terminal(sys.stdout):
            _show_codes(links, with_links=link)
        else:
            deliver("".join(f"{line}\n" for line in chain(*codes, links if link else ())).encode(), output)


def _show_codes(links: Sequence[str], *, with_links: bool) -> None:
    from shutil import get_terminal_size

    from companion.keepsakes import exports

    def coloured(upper: bool, lower: bool) -> str:
        return typer.style(exports.LOWER_HALF, fg=_BLACK if lower else _WHITE, bg=_BLACK if upper else _WHITE)

    codes = [exports.qr_cells(link) for link in links]
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        show_coloured(chain(*map(exports.qr_lines, links)))
    else:
        show_coloured("".join(coloured(*cell) for cell in row) for row in chain(*codes))
    if with_links:
        emit(False, None, links)
    width, height = max((len(code[0]), len(code) + 1) for code in codes)
    if width > (window := get_terminal_size()).columns or height > window.lines:
        warn(f"The code needs a window of {width}×{height}. Make the text smaller, and run this again.")


def _recap_lines(recap: "Recap") -> Iterator[str]:
    yield from (f"{recap.title}, {recap.date}", recap.headline, *recap.notes)
    if recap.scores.rows:
        yield from ("", *_table_lines(recap.scores))
    if series := recap.race.series:
        rounds = [(number or "start", *figures) for number, figures in enumerate(zip(*series.values(), strict=True))]
        yield from ("", f"{recap.race.measure} by round", *columns([("", *series), *rounds]))
    for story in recap.stories:
        rows = [(line.label, line.text) for line in story.lines]
        if story.requirements:
            rows.append(("Record Deal", ", ".join(name for name, met in story.requirements.items() if met) or "-"))
        if rows:
            counts = ", ".join(f"{label} {count}" for label, count in story.counts.items())
            yield from ("", story.name + f" ({counts})" * bool(counts), *(f"  {row}" for row in columns(rows, 2)))


@commands.command(epilog="\b\nExample: companion recap game.toml --html --output poster.html")
def recap(
    file: GamePath,
    html: Annotated[bool, typer.Option("--html", help="One web page that needs no other file.")] = False,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Tell one game's story."""
    from companion.keepsakes import recap as telling
    from companion.keepsakes.json_view import json_view
    from companion.store.history import dated

    if html and as_json:
        raise Unreadable("Choose --html or --json, not both.")
    saved = opened(file)
    told = telling.recap(saved.game, dated(saved.record, file))
    for warning in saved.unread:
        warn(f"Check: {warning}")
    if html:
        from companion.keepsakes.recap_html import recap_html

        text = recap_html(told)
    elif as_json:
        text = _json(json_view(told))
    else:
        text = "".join(f"{printable(line)}\n" for line in _recap_lines(told))
    deliver(text.encode(), output)
