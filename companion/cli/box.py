"""The commands that show, change, import and export the user's box."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.blocks import draw
from companion.cli.options import AsJson, GameName, Output, WhichGame, group, input_path, one_file, output_path
from companion.cli.output import INVENTED, JsonObject, emit, print_lines, warn, warning_lines
from companion.cli.user_files import is_own_box, open_in_editor, write_output
from companion.conversation.box import reports
from companion.core.blocks import Block, Items, Section, TableBlock
from companion.core.bounds import printed_surprises
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.progress import tracked
from companion.core.schema import RowPath, dotted
from companion.core.text.english import printed_name
from companion.core.text.matching import fold, pick
from companion.core.text.quoting import quote
from companion.core.text.user_text import cited
from companion.forms.box_questions import say_so_far
from companion.games import GAMES
from companion.store import box_sharing, boxes, files, toml_files, undo_imports, user_paths
from companion.store.box_editing import BoxDraft
from companion.store.box_merge import BoxMerge, holds_all
from companion.store.games import GameFile
from companion.store.home import Home

commands = group("The printed numbers of your own copy.")

NOT_SAVED = "This was a dry run: nothing was saved."
_NO_WRAPPING = 10_000
InGame = Annotated[Path | None, typer.Option(metavar="FILE", help="Use this saved game's box.", callback=input_path)]
EitherGame = Annotated[GameName | None, typer.Argument(case_sensitive=False, help="The game. Default: both.")]


def emit_report(as_json: bool, data: JsonObject, report: Iterable[Block | str]) -> None:
    """Print `data` as JSON, or else `report` as text, unwrapped so that paths and box rows can be copied."""
    emit(as_json, data, [] if as_json else draw(report, width=_NO_WRAPPING))


def emit_undone(as_json: bool, undone: undo_imports.Undone) -> None:
    emit_report(as_json, undone._asdict(), [f"Took back {undone.what}.", Items(list(reports.undo_items(undone)))])


def merge_json(merged: BoxMerge, sides: Sequence[reports.BothSides]) -> JsonObject:
    return {"added": list(map(dotted, merged.added)), "disagreements": [each._asdict() for each in sides]}


def _read_box(game: str, file: Path | None) -> Box:
    """Return the box of the saved game `file`, which must be a game of `game`, or the user's box if it is None."""
    if file is None:
        return boxes.users_box(Home.default(), game)
    toml_files.read(file, "game", game=game)
    return GameFile(file, Home.default()).game.box


@commands.command()
def show(game: EitherGame = None, file: InGame = None, as_json: AsJson = False) -> None:
    """Print what the box knows, and the keys that it lacks."""
    games = [game.value] if game else list(GAMES)
    if file and not game:
        games = [toml_files.read(file, "game").game]
    shown = {key: _read_box(key, file) for key in games}
    data = {
        key: {"game": key, **box.data, "invented": box.invented, "missing": _missing(box)} for key, box in shown.items()
    }
    report = [block for box in shown.values() for block in ("", *_box_report(box))][1:]
    emit_report(as_json, data if len(games) > 1 else data[games[0]], report)


def _missing(box: Box) -> list[str]:
    """Return the keys of the rows that `box` lacks. Cards are left out, since there is no full list of them."""
    return [dotted(row.path) for row in box.schema.rows if "*" not in row.path and box.get(*row.path) is None]


def _box_report(box: Box) -> Iterator[Block | str]:
    """Yield the output of `box show`: each row with its key, cards grouped by name, warnings and missing keys."""
    title, loose, cards = GAMES[box.schema.game].title, [], []
    printed = [path for path in box.without_named().rows if path not in box.parts]
    for card_title, paths in groupby(tracked(printed, "Listing the box"), key=lambda path: _card_title(box, path)):
        rows = [(dotted(path), box.schema.row(dotted(path)).kind.write(box.rows[path])) for path in paths]
        if card_title:
            cards.append(Section(card_title, [TableBlock("", (), rows, left=2)]))
        else:
            loose += rows
    loose += [(f"{dotted(row.path)}, in part", say_so_far(box, row)) for row in box.rows_in_part]
    loose += [(f"named.{verb}", ", ".join(map(printed_name, names))) for verb, names in box.named.items()]
    yield TableBlock(f"{title}. {INVENTED}" if box.invented else f"{title}.", (), loose, left=2)
    yield from cards
    yield from warning_lines(box.schema.doubts(box)) + boxes.unread_keys(box)
    yield f"Not known yet: {', '.join(_missing(box)) or 'nothing'}"


def _card_title(box: Box, path: RowPath) -> str:
    """Return the title of the card that the box row at `path` belongs to, or "" if it belongs to no card."""
    card = box.schema.card(path[:-1])
    return card.title.format(card.name_in(path)) if card else ""


@commands.command(
    "set",
    context_settings={"ignore_unknown_options": True},
    epilog="\b\nExample: companion box set fest lineups.1.vp -2 0 1 3 5",
)
def set_row(
    game: WhichGame,
    key: Annotated[str, typer.Argument(help="The row's or the card's key, such as tracks.ticket.values.")],
    values: Annotated[list[str], typer.Argument(metavar="VALUE…", help="The values.")],
    file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Change this saved game's box too.", callback=input_path)
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Keep a row that does not fit the others yet.")] = False,
    as_json: AsJson = False,
) -> None:
    """Give the values of one row or one card."""
    if options := [value for value in values if value.startswith("--")]:
        raise Unreadable(f"There is no option {cited(options[0])}. Use --file, --force or --json.")
    home, before = Home.default(), _read_box(game.value, file)
    rows = before.schema.parse_answer(key, " ".join(map(_with_note_quoted, values)))
    after = before.with_rows(rows)
    if (doubts := after.doubts_since(before)) and not force:
        raise Unreadable(f"{doubts[0]} Check the row, or add --force and correct the other one next.", key=key)
    if file:
        saved = GameFile(file, home)
        saved.change(lambda played: played.answer(rows))
        saved.tell_users_box(lambda box: box.with_rows(rows))
        warn(saved.notice)
    else:
        boxes.change_box(home, game.value, lambda box: box.with_rows(rows))
    lines = []
    for path, value in rows.items():
        kind = after.schema.row(dotted(path)).kind
        lines += [f"{dotted(path)}: {kind.say(value)}", *warning_lines(printed_surprises(kind, value))]
    stored = {dotted(path): after.stored(path, value) for path, value in rows.items()}
    emit(as_json, {"game": game.value, "rows": stored}, lines)


def _with_note_quoted(value: str) -> str:
    """Put back the quotes that the shell has taken off `note:"two words"`."""
    before, note, words = value.partition("note:")
    if note and before[-1:] in ("", "=", "+") and '"' not in value:
        return before + note + quote(words)
    return value


@commands.command()
def edit(game: WhichGame) -> None:
    """Open the box in your text editor, and check it before it is kept."""
    home = Home.default()
    draft = BoxDraft(home, game.value)
    try:
        open_in_editor(draft.path)
        is_edited = draft.is_edited()
        box = draft.keep() if is_edited else None
    except Unreadable as error:
        if not (draft.path.exists() and draft.is_edited()):
            draft.discard()
            raise
        advice = "Your box is unchanged. Run the command again to go on with this draft."
        raise Unreadable(f"{error.message}\n{advice}") from None
    if box is not None:
        doubts = [*box.schema.doubts(box), *boxes.unread_keys(box)]
        print_lines([f"Saved {files.named(home.box(game.value))}", *warning_lines(doubts)])
    elif is_edited:
        print_lines(["No row was changed, so your box is as it was."])
    else:
        print_lines(["Nothing was changed. If the editor is still open, save the file there and run this again."])


@commands.command("import", epilog="\b\nExample: companion box import my-fest-box.toml")
def import_box(
    words: Annotated[list[str], typer.Argument(metavar="[GAME] FILE", help="A box file.")],
    merge: Annotated[bool, typer.Option("--merge", help="Add it to your box. Where they differ, yours stays.")] = False,
    take: Annotated[
        list[str] | None, typer.Option("--take", metavar="KEY", help="With --merge: take their value for this key.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="With --merge: save nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a box file your box, or add it to yours. Your earlier box is kept beside it."""
    if len(words) > 2:
        raise Unreadable("Give one box file.")
    game = pick(words[0], GAMES, "game") if len(words) == 2 else None
    if (take or dry_run) and not merge:
        raise Unreadable("--take and --dry-run go with --merge.")
    path = one_file(Path(words[-1]))
    box = boxes.read_box(path, game)
    if merge:
        _merge(box, path, take or [], dry_run=dry_run, as_json=as_json)
        return
    kept = boxes.replace_box(Home.default(), box)
    lines = [f"Your {GAMES[box.schema.game].title} box now has {len(box.rows)} rows."]
    if box.invented:
        lines.append(INVENTED)
    if kept:
        lines.append(f"The one before is kept as {kept}.")
    data = {"game": box.schema.game, "rows": len(box.rows), "kept": kept, "unknown": box.unknown}
    emit(as_json, data, [*lines, *boxes.unread_keys(box)])


def _merge(theirs: Box, path: Path, typed_keys: list[str], *, dry_run: bool, as_json: bool) -> None:
    home, taken, kept = Home.default(), [], None
    if typed_keys or dry_run:
        merged = box_sharing.merge_with_users_box(home, theirs)
        taken = [_disagreement_key(typed, merged) for typed in typed_keys]
    if dry_run:
        merged = box_sharing.taking_theirs(merged, taken)
    else:
        merged, kept = box_sharing.save_merge(home, theirs, f"adding {path.name}", taken)
    sides = reports.both_sides(merged)
    report: list[Block | str] = [reports.say_merge(merged), *reports.merge_warnings(merged)]
    if sides:
        report.append(Items(reports.disagreement_items(sides, "Theirs", shows_keys=True)))
        report.append("To take one of theirs, run this again with --take and the key in brackets, or a card's name.")
    report += [*warning_lines(merged.box.schema.doubts(merged.box)), *boxes.unread_keys(theirs)]
    if merged.changes_box:
        report.append(NOT_SAVED if dry_run else "To take it back: companion box undo")
    data = {"game": theirs.schema.game, "rows": len(merged.box.rows), "kept": kept, "unknown": theirs.unknown}
    emit_report(as_json, {**data, **merge_json(merged, sides)}, report)


def _disagreement_key(typed: str, merged: BoxMerge) -> RowPath:
    """Return the key of the merge conflict that a `--take` value names: by key, quoted or not, or by card name."""
    keys = {dotted(each.key): each.key for each in merged.disagreements}
    found = [key for key in keys.values() if fold(typed) in (fold(".".join(key)), fold(key[-1]))]
    return found[0] if len(found) == 1 else keys[pick(typed, keys, "disagreement on")]


@commands.command()
def undo(game: EitherGame = None, as_json: AsJson = False) -> None:
    """Take back the latest `import --merge`. Rows that were changed since stay."""
    emit_undone(as_json, undo_imports.undo(Home.default(), "box", game.value if game else None))


@commands.command()
def export(
    game: WhichGame,
    to: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The same as --output.", callback=output_path)
    ] = None,
    output: Output = None,
    file: InGame = None,
) -> None:
    """Write the box as a file to share. It names no player."""
    home, box = Home.default(), _read_box(game.value, file)
    names = box_sharing.known_names(home)
    if file:
        names.update(box_sharing.players_of(GameFile(file, home).record))
    shared, path, kept = box_sharing.shared_box(box, names), output or to, None
    if path and not is_own_box(path) and _would_lose_rows(path, shared.box):
        kept = user_paths.copy_aside(path)
    write_output(boxes.dumps(shared.box), path)
    if kept:
        warn(f"The file before held something that this box does not, so it is kept as {kept}.")
    warn(*reports.sharing_warnings(shared))


def _would_lose_rows(path: Path, box: Box) -> bool:
    """Return whether overwriting `path` with `box` would lose data: it is a box file with a row that `box` lacks."""
    with suppress(Unreadable, OSError):
        return path.is_file() and not holds_all(box, boxes.parse_box(files.read_bytes(path), path, box.schema.game))
    return False
