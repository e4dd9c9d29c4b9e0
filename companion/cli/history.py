"""The commands that look back: history, statistics, exports and recaps."""

import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.layout import columns, paragraphs
from companion.cli.options import AsJson, Output, group
from companion.cli.output import checks, is_terminal, json_text, print_json, print_lines, warn
from companion.cli.user_files import GamePath, all_to_read, deliver, opened
from companion.core.errors import Refused, Unreadable
from companion.core.text.english import counted
from companion.core.text.user_text import printable
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.core.story import Story
    from companion.core.text.text_table import TextTable
    from companion.playlog.recap import Recap
    from companion.store.history import GameSummary
    from companion.store.record import Record

commands = group("")
OfGame = Annotated[str | None, typer.Option("--game", metavar="fest|hair", help="Only this game.")]
WithPlayer = Annotated[str | None, typer.Option("--player", metavar="NAME", help="Only games with this player.")]
AtPlace = Annotated[str | None, typer.Option("--place", metavar="PLACE", help="Only games at this place.")]
Since = Annotated[
    str | None,
    typer.Option("--since", metavar="DATE", help="Only from this day on, such as 2025-03-01 or 'March 2025'."),
]


class Format(StrEnum):
    csv = "csv"
    bgstats = "bgstats"


def _table_lines(table: "TextTable") -> list[str]:
    return [table.title, *columns([table.header, *table.rows], table.left)]


@commands.command(epilog="\b\nExample: companion history --player Janis --since 2025")
def history(
    as_json: AsJson = False, game: OfGame = None, player: WithPlayer = None, place: AtPlace = None, since: Since = None
) -> None:
    """List the games in the data folder, newest first."""
    from companion.playlog.filters import read_filter
    from companion.store.home import Home
    from companion.store.index import index

    listed = index(Home.default())
    wanted = read_filter(listed.entries, game, player, place, since)
    games = wanted.applied(listed.entries)
    if as_json:
        damaged = [{"file": str(each.path), "problem": each.problem} for each in listed.damaged]
        print_json({"games": [entry.summary() for entry in games], "damaged": damaged})
        return
    lines = [line for entry in games for line in _history_lines(entry)]
    if wanted.is_set:
        lines.insert(0, f"{len(games)} of {counted(len(listed.entries), 'game')}: {wanted.words()}")
    lines += [f"Damaged: {each.problem}" for each in listed.damaged]
    print_lines(lines or ["There is no saved game yet. Start one with: companion"])


def _history_lines(entry: "GameSummary") -> Iterator[str]:
    from companion.store.doubts import names_with_totals

    result = entry.result
    players = names_with_totals(result) if result else entry.players
    marks = "".join(f" [{label}]" for label in entry.marks)
    yield f"{entry.day}  {GAMES[entry.game].title:<11}  {entry.outcome}: {', '.join(players)}{marks}"
    indent = " " * 12
    yield f"{indent}{entry.path}"
    yield from (f"{indent}The same or an earlier version: {path}" for path in entry.earlier_files)
    if about := entry.about:
        yield f"{indent}{about}"
    if entry.doubt:
        yield f"{indent}Check: {entry.doubt}"


@commands.command(epilog="\b\nExample: companion stats --game fest --player Janis")
def stats(
    as_json: AsJson = False,
    game: OfGame = None,
    player: Annotated[str | None, typer.Option("--player", metavar="NAME", help="This player's own page.")] = None,
    place: AtPlace = None,
    since: Since = None,
) -> None:
    """Print the group's statistics, or one player's page."""
    from companion.cli.reports.stats import block_lines
    from companion.playlog.filters import read_filter
    from companion.playlog.json_view import json_view
    from companion.playlog.sections import plays_of
    from companion.playlog.stats import stats_of
    from companion.store.home import Home
    from companion.store.index import index

    home = Home.default()
    listed = index(home)
    wanted = read_filter(listed.entries, game, player, place, since)
    both = plays_of(home, listed, wanted)
    if as_json:
        print_json(json_view(stats_of(both, wanted.player)))
        return
    pages = [plays.page_of(wanted.player) if wanted.player else plays.every_panel() for plays in both]
    blocks = [block_lines(block) for page in pages for block in page]
    if wanted.is_set:
        blocks.insert(0, [f"{'Filter' if blocks else 'No finished game fits the filter'}: {wanted.words()}"])
    blocks += [[line] for plays in both for line in checks(plays.warnings)]
    print_lines(paragraphs(blocks) or ["No game has been finished yet."])


def _why_not(entry: "GameSummary | None", path: Path) -> str | None:
    """Return why a named file is not exported, or None if it is. A demo has no entry."""
    from companion.store import files
    from companion.store.versions import Version, compare

    if entry is None:
        return "a demo"
    if compare(*(Version(each, files.read_bytes(each)) for each in (path, entry.path))) != "same":
        return f"an earlier version of {files.named(entry.path)}"
    reasons = {
        "a copy": entry.is_copy,
        "marked as not counted": not entry.is_real,
        "one of several versions that differ": entry.is_parted,
        "another version of a game that counts already": entry.is_set_aside,
        "disputed": entry.is_disputed,
        "still being scored": entry.is_being_scored,
        "not finished": entry.result is None,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def _named_to_export(paths: Sequence[Path]) -> list["Record"]:
    """Those of the games that count. Any other is reported, as is a doubt."""
    from companion.store import files
    from companion.store.games import GameFile
    from companion.store.history import saved_of, warnings_of
    from companion.store.home import Home
    from companion.store.index import index

    home = Home.default()
    for file in (GameFile(path, home) for path in paths):
        if file.record.result is None:
            file.game.rules.result(file.game.table)  # names the value that a finished game's result still needs
    entries = index(home, paths).entries_for(paths)
    reasons = {path: _why_not(entry, path) for path, entry in entries.items()}
    left_out = [f"{files.named(path)} is {reason}." for path, reason in reasons.items() if reason]
    doubts = warnings_of({entry.path: entry for entry in entries.values() if entry}.values())
    counting = {entry.path: entry for path, entry in entries.items() if entry and not reasons[path]}
    if not counting:
        raise Refused("\n".join([f"There is nothing to export. {' '.join(left_out)}", *doubts]))
    _warn_of_export(left_out, doubts)
    return [saved.record for saved in map(saved_of, counting.values()) if saved.record]


def _all_to_export(*typed_filter: str | None) -> list["Record"]:
    """The games that count and fit the options of the filter. A damaged file is reported, as is a doubt."""
    from companion.playlog.filters import read_filter
    from companion.store.history import counting_entries, saved_of, warnings_of
    from companion.store.home import Home
    from companion.store.index import index

    listed = index(Home.default())
    entries = read_filter(listed.entries, *typed_filter).applied(listed.entries)
    games = [*map(saved_of, counting_entries(entries)), *listed.damaged]
    _warn_of_export([saved.problem for saved in games if saved.problem], warnings_of(entries))
    return [saved.record for saved in games if saved.record]


def _warn_of_export(left_out: Sequence[str], doubts: Sequence[str]) -> None:
    for line in (*(f"Left out: {problem}" for problem in left_out), *checks(doubts)):
        warn(line)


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
    game: OfGame = None,
    player: WithPlayer = None,
    place: AtPlace = None,
    since: Since = None,
) -> None:
    """Export finished games to a spreadsheet or to BG Stats."""
    from companion.playlog import exports

    if to is Format.csv and (link or qr):
        raise Unreadable("--link and --qr go with bgstats, not with csv.")
    if to is Format.bgstats and semicolons:
        raise Unreadable("--semicolons goes with csv, not with bgstats.")
    typed_filter = (game, player, place, since)
    is_filtered = any(each is not None for each in typed_filter)
    if paths and is_filtered:
        raise Unreadable("Name the files, or give --game, --player, --place or --since, but not both.")
    records = _named_to_export(paths) if paths else _all_to_export(*typed_filter)
    if to is Format.csv and as_json:
        deliver(json_text({"rows": exports.score_rows(records)}).encode(), output)
    elif to is Format.csv:  # without the byte order mark, Excel garbles names that are not ASCII
        deliver(exports.csv_text(records, semicolons=semicolons).encode("utf-8-sig" if output else "utf-8"), output)
    elif not (link or qr):
        deliver(json_text(exports.bgsplay(records)).encode(), output)
    elif not records:
        raise Refused("No finished game fits the filter." if is_filtered else "No game has been finished yet.")
    else:
        if qr and not paths:
            records = records[:1]  # the latest
        links = [exports.bgstats_link(record) for record in records]
        _export_links(links, output, as_links=link, as_codes=qr, as_json=as_json)


def _export_links(links: Sequence[str], output: Path | None, *, as_links: bool, as_codes: bool, as_json: bool) -> None:
    from companion.playlog import exports

    codes = [exports.qr_lines(link) for link in links] if as_codes else []
    if as_json:
        deliver(json_text({"links": links, "codes": codes}).encode(), output)
    elif as_codes and not output and is_terminal(sys.stdout):
        _show_codes(links, with_links=as_links)
    else:
        lines = list(chain(*codes))
        if as_links:
            lines += links
        deliver("".join(f"{line}\n" for line in lines).encode(), output)


def _show_codes(links: Sequence[str], *, with_links: bool) -> None:
    from shutil import get_terminal_size

    from companion.cli.codes import print_code
    from companion.playlog import exports

    codes = [exports.qr_cells(link) for link in links]
    for link in links:
        print_code(link)
    if with_links:
        print_lines(links)
    width, height = max((len(code[0]), len(code) + 1) for code in codes)
    window = get_terminal_size()
    if width > window.columns or height > window.lines:
        warn(f"The code needs a window of {width}×{height}. Make the text smaller, and run this again.")


def _recap_lines(recap: "Recap") -> Iterator[str]:
    yield f"{recap.title}, {recap.date}"
    yield from filter(None, (recap.about, recap.headline, *recap.notes))
    if recap.scores.rows:
        yield from ("", *_table_lines(recap.scores), *recap.won_or_lost.values())
    if series := recap.race.series:
        rounds = [(number or "start", *figures) for number, figures in enumerate(zip(*series.values(), strict=True))]
        yield from ("", f"{recap.race.measure} by round", *columns([("", *series), *rounds]))
    for story in recap.stories:
        yield from _story_lines(story)


def _story_lines(story: "Story") -> list[str]:
    rows = [(line.label, line.text) for line in story.lines]
    if story.requirements:
        met = [name for name, is_met in story.requirements.items() if is_met]
        rows.append(("Record Deal", ", ".join(met) or "-"))
    if not rows:
        return []
    counts = ", ".join(f"{label} {count}" for label, count in story.counts.items())
    title = f"{story.heading} ({counts})" if counts else story.heading
    return ["", title, *(f"  {row}" for row in columns(rows, left=2))]


@commands.command(epilog="\b\nExample: companion recap game.toml --html --output poster.html")
def recap(
    file: GamePath,
    html: Annotated[bool, typer.Option("--html", help="One web page that needs no other file.")] = False,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Tell one game's story."""
    from companion.playlog import recap as telling
    from companion.playlog.json_view import json_view
    from companion.store.history import dated

    if html and as_json:
        raise Unreadable("Choose --html or --json, not both.")
    saved = opened(file)
    if saved.record.is_being_scored:
        raise Refused("The game is still being scored. Reveal its winner in the app, or enter the move finish.")
    told = telling.recap(saved.game, dated(saved.record, file))
    for warning in filter(None, [*saved.unread, saved.version_warning]):
        warn(f"Check: {warning}")
    if html:
        from companion.playlog.recap_html import recap_html

        text = recap_html(told)
    elif as_json:
        text = json_text(json_view(told))
    else:
        text = "".join(f"{printable(line)}\n" for line in _recap_lines(told))
    deliver(text.encode(), output)
