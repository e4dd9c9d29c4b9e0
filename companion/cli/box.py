"""The commands that show and change the user's box."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.options import AsJson, GameName, Output, WhichGame, group, one_file, to_read, to_write
from companion.cli.output import INVENTED, checks, emit, print_lines, warn
from companion.cli.user_files import deliver, is_own_box
from companion.core.errors import Unreadable
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.core.box import Box
    from companion.core.schema import Path as RowPath

commands = group("The printed numbers of your own copy.")
InGame = Annotated[
    Path | None, typer.Option("--file", help="A saved game, whose own box is meant too.", callback=to_read)
]


def _box(game: GameName, file: Path | None) -> "Box":
    from companion.store import boxes, files
    from companion.store.games import GameFile
    from companion.store.home import Home

    if file is None:
        return boxes.users_box(Home.default(), game.value)
    files.read(file, "game", game=game.value)
    return GameFile(file, Home.default()).game.box


@commands.command()
def show(
    game: Annotated[GameName | None, typer.Argument(case_sensitive=False, help="Default: both games.")] = None,
    file: Annotated[Path | None, typer.Option(help="Show this saved game's box instead.", callback=to_read)] = None,
    as_json: AsJson = False,
) -> None:
    """Print what the box knows, and the keys that it lacks."""
    from companion.cli.layout import paragraphs
    from companion.cli.reports.box import box_data, box_lines

    shown = {each.value: _box(each, file) for each in _games_meant(game, file)}
    data = {key: box_data(box) for key, box in shown.items()}
    only, *others = data.values()
    emit(as_json, data if others else only, paragraphs(map(box_lines, shown.values())))


def _games_meant(game: GameName | None, file: Path | None) -> list[GameName]:
    from companion.store import files

    if game:
        return [game]
    if file:
        return [GameName(files.read(file, "game").game)]
    return list(GameName)


@commands.command(
    "set",
    context_settings={"ignore_unknown_options": True},
    epilog="\b\nExample: companion box set fest lineups.1.vp -2 0 1 3 5",
)
def set_row(
    game: WhichGame,
    key: Annotated[str, typer.Argument(help="The question's dotted key, such as tracks.ticket.values.")],
    values: Annotated[list[str], typer.Argument(metavar="VALUE…", help="The row's items.", show_default=False)],
    file: InGame = None,
    force: Annotated[bool, typer.Option("--force", help="Keep a row that does not fit the others yet.")] = False,
    as_json: AsJson = False,
) -> None:
    """Answer one question."""
    from companion.core.schema import dotted
    from companion.core.surprises import printed_surprises
    from companion.core.text.user_text import cited
    from companion.store import boxes
    from companion.store.games import GameFile
    from companion.store.home import Home

    if options := [value for value in values if value.startswith("--")]:
        raise Unreadable(f"There is no option {cited(options[0])}. Use --file, --force or --json.")
    home, before = Home.default(), _box(game, file)
    rows = before.schema.parse_answer(key, " ".join(map(_with_note_quoted, values)))
    after = before.with_rows(rows)
    new_doubts = after.doubts_since(before)
    if new_doubts and not force:
        raise Unreadable(f"{new_doubts[0]} Check the row, or add --force and correct the other one next.", key=key)
    if file:
        saved = GameFile(file, home)
        saved.change(lambda played: played.answer(rows))
        saved.tell_users_box(lambda box: box.with_rows(rows))
        if saved.notice:
            warn(saved.notice)
    else:
        boxes.change_box(home, game.value, lambda box: box.with_rows(rows))
    said = []
    for path, value in rows.items():
        kind = after.schema.row(dotted(path)).kind
        said += [f"{dotted(path)}: {kind.say(value)}", *checks(printed_surprises(kind, value))]
    stored = {dotted(path): after.stored(path, value) for path, value in rows.items()}
    emit(as_json, {"game": game.value, "rows": stored}, said)


def _with_note_quoted(value: str) -> str:
    """The shell takes the quotes off `note:"two words"`, so they are put back."""
    from companion.core.text.quoting import quote

    before, note, words = value.partition("note:")
    if note and before[-1:] in ("", "=", "+") and '"' not in value:
        return before + note + quote(words)
    return value


@commands.command()
def edit(game: WhichGame) -> None:
    """Open the box in your text editor, and check it before it is kept."""
    from companion.cli.user_files import open_in_editor
    from companion.store import boxes, files
    from companion.store.drafts import Draft
    from companion.store.home import Home

    home = Home.default()
    draft = Draft(home, game.value)
    try:
        open_in_editor(draft.path)
        is_edited = draft.is_edited()
        box = draft.keep() if is_edited else None
    except Unreadable as error:
        if not (draft.path.exists() and draft.is_edited()):
            draft.discard()
            raise
        raise Unreadable(
            f"{error.message}\nYour box is unchanged. Run the command again to go on with this draft."
        ) from None
    if box is not None:
        doubts = [*box.schema.doubts(box), *boxes.unread_keys(box)]
        print_lines([f"Saved {files.named(home.box(game.value))}", *checks(doubts)])
    elif is_edited:
        print_lines(["No row was changed, so your box is as it was."])
    else:
        print_lines(["Nothing was changed. If the editor is still open, save the file there and run this again."])


@commands.command("import", epilog="\b\nExample: companion box import my-fest-box.toml")
def import_box(
    words: Annotated[list[str], typer.Argument(metavar="[GAME] FILE", help="A box file.", show_default=False)],
    merge: Annotated[
        bool, typer.Option("--merge", help="Add it to your box. Where they disagree, yours stays.")
    ] = False,
    take: Annotated[
        list[str] | None,
        typer.Option("--take", metavar="KEY", help="With --merge: settle this disagreement their way."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="With --merge: save nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a box file your box, or add it to yours. The one before is kept beside it."""
    from companion.core.text.matching import pick
    from companion.store import boxes
    from companion.store.home import Home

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
    lines += boxes.unread_keys(box)
    data = {"game": box.schema.game, "rows": len(box.rows), "kept": str(kept) if kept else None, "unknown": box.unknown}
    emit(as_json, data, lines)


def _full_key(typed: str, heads: "dict[str, RowPath]") -> str:
    """A card's name alone will do, and so will a key whose quotes the shell has taken."""
    from companion.core.text.matching import fold

    found = [key for key, head in heads.items() if fold(typed) in (fold(".".join(head)), fold(head[-1]))]
    return found[0] if len(found) == 1 else typed


def _merge(theirs: "Box", path: Path, keys: list[str], *, dry_run: bool, as_json: bool) -> None:
    from companion.cli.reports.carried import NOT_SAVED, merge_data, merge_lines
    from companion.core.schema import dotted
    from companion.core.text.matching import pick
    from companion.store import box_sharing, boxes
    from companion.store.home import Home

    home, kept = Home.default(), None
    merged = box_sharing.merged_with(home, theirs)
    heads = {dotted(each.head): each.head for each in merged.disagreements}
    taken = [heads[pick(_full_key(key, heads), heads, "disagreement on")] for key in keys]
    if dry_run:
        merged = box_sharing.merged_with(home, theirs, taken)
    else:
        merged, kept = box_sharing.add_box(home, theirs, f"adding {path.name}", taken)
    lines = [*merge_lines(merged), *boxes.unread_keys(theirs)]
    if merged.box != merged.mine:
        lines.append(NOT_SAVED if dry_run else "To take it back: companion box undo")
    data = {"game": theirs.schema.game, "rows": len(merged.box.rows), "kept": str(kept) if kept else None}
    emit(as_json, {**data, "unknown": theirs.unknown, **merge_data(merged)}, lines)


@commands.command()
def undo(
    game: Annotated[GameName | None, typer.Argument(case_sensitive=False, help="Default: either game.")] = None,
    as_json: AsJson = False,
) -> None:
    """Take back the latest `import --merge`. Rows that were changed since stay."""
    from companion.cli.reports.carried import undone_data, undone_lines
    from companion.store import undo_records
    from companion.store.home import Home

    undone = undo_records.undo(Home.default(), "box", game.value if game else None)
    emit(as_json, undone_data(undone), undone_lines(undone))


@commands.command()
def export(
    game: WhichGame,
    to: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The same as --output.", callback=to_write)
    ] = None,
    output: Output = None,
    file: Annotated[Path | None, typer.Option(help="Export this saved game's box instead.", callback=to_read)] = None,
) -> None:
    """Write the box as a file that can be shared. It names no player."""
    from companion.conversation.box.reports import sharing_warnings
    from companion.store import boxes
    from companion.store.backup import keep_fuller_box
    from companion.store.box_sharing import known_names, players_of, shared_box
    from companion.store.games import GameFile
    from companion.store.home import Home

    home, box = Home.default(), _box(game, file)
    names = known_names(home)
    if file:
        names.update(players_of(GameFile(file, home).record))
    shared = shared_box(box, names)
    path = output or to
    kept = keep_fuller_box(path, shared.box) if path and not is_own_box(path) else None
    deliver(boxes.dumps(shared.box), path)
    if kept:
        warn(f"The file before held something that this box does not, so it is kept as {kept}.")
    for warning in sharing_warnings(box, shared):
        warn(warning)
