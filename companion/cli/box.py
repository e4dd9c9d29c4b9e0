"""The commands that show and change the user's box."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.shared import (
    INVENTED,
    AsJson,
    GameName,
    Output,
    WhichGame,
    columns,
    deliver,
    emit,
    group,
    one_file,
    to_read,
    to_write,
    warn,
)
from companion.core.errors import Unreadable

if TYPE_CHECKING:
    from companion.core.box import Box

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
    from companion.core.box import dotted
    from companion.store import boxes, files

    data, lines = {}, []
    for each in [game] if game else [GameName(files.read(file, "game").game)] if file else list(GameName):
        box = _box(each, file)
        printed = {dotted(path): value for path, value in box.without_named().rows.items()}
        rows = [(key, box.schema.row(key).kind.write(value)) for key, value in printed.items()]
        rows += [(f"named.{kind}", ", ".join(names)) for kind, names in box.named.items()]
        missing = [dotted(row.path) for row in box.schema.rows if "*" not in row.path and box.get(*row.path) is None]
        data[each.value] = {"game": each.value, **box.data, "invented": box.invented, "missing": missing}
        lines += [f"{files.GAMES[each.value]}. {INVENTED * box.invented}".strip(), *columns(rows, left=2)]
        lines += [f"Check: {doubt}" for doubt in box.schema.doubts(box)]
        lines += boxes.unread_keys(box)
        lines += [f"Not known yet: {', '.join(missing) or 'nothing'}", ""]
    emit(as_json, data if len(data) > 1 else next(iter(data.values())), lines[:-1])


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
    from companion.core.box import dotted
    from companion.core.surprises import printed_surprises
    from companion.core.text.quoting import quote
    from companion.core.text.user_text import cited
    from companion.store import boxes
    from companion.store.games import GameFile
    from companion.store.home import Home

    if options := [value for value in values if value.startswith("--")]:
        raise Unreadable(f"There is no option {cited(options[0])}. Use --file, --force or --json.")
    home, before = Home.default(), _box(game, file)
    words = [f"note:{quote(each[5:])}" if each.startswith("note:") and '"' not in each else each for each in values]
    rows = before.schema.parse_answer(key, " ".join(words))
    after = before.with_rows(rows)
    if not force and (
        doubts := [each for each in after.schema.doubts(after) if each not in before.schema.doubts(before)]
    ):
        raise Unreadable(f"{doubts[0]} Check the row, or add --force and correct the other one next.", key=key)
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
        said += [f"{dotted(path)}: {kind.say(value)}", *(f"Check: {each}" for each in printed_surprises(kind, value))]
    emit(
        as_json,
        {"game": game.value, "rows": {dotted(path): after.stored(path, value) for path, value in rows.items()}},
        said,
    )


@commands.command()
def edit(game: WhichGame) -> None:
    """Open the box in your text editor, and check it before it is kept."""
    from companion.cli import editor
    from companion.store import boxes, files
    from companion.store.drafts import Draft
    from companion.store.home import Home

    home = Home.default()
    draft = Draft(home, game.value)
    try:
        editor.edit(draft.path)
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
        checks = [f"Check: {each}" for each in (*box.schema.doubts(box), *boxes.unread_keys(box))]
        emit(False, None, [f"Saved {files.named(home.box(game.value))}", *checks])
    elif is_edited:
        emit(False, None, ["No row was changed, so your box is as it was."])
    else:
        emit(False, None, ["Nothing was changed. If the editor is still open, save the file there and run this again."])


@commands.command("import", epilog="\b\nExample: companion box import my-fest-box.toml")
def import_box(
    words: Annotated[list[str], typer.Argument(metavar="[GAME] FILE", help="A box file.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Make a box file your box. The one before is kept beside it."""
    from companion.core.text.matching import pick
    from companion.store import boxes, files
    from companion.store.home import Home

    if len(words) > 2:
        raise Unreadable("Give one box file.")
    box = boxes.read_box(one_file(Path(words[-1])), pick(words[0], files.GAMES, "game") if words[1:] else None)
    kept = boxes.replace_box(Home.default(), box)
    lines = [f"Your {files.GAMES[box.schema.game]} box now has {len(box.rows)} rows.", *[INVENTED] * box.invented]
    if kept:
        lines.append(f"The one before is kept as {kept}.")
    lines += boxes.unread_keys(box)
    emit(
        as_json,
        {"game": box.schema.game, "rows": len(box.rows), "kept": kept and str(kept), "unknown": box.unknown},
        lines,
    )


@commands.command()
def export(
    game: WhichGame,
    to: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The same as --output.", callback=to_write)
    ] = None,
    output: Output = None,
    file: Annotated[Path | None, typer.Option(help="Export this saved game's box instead.", callback=to_read)] = None,
) -> None:
    """Write the box as a file that can be shared."""
    from companion.store import boxes

    deliver(boxes.dumps(_box(game, file)), output or to)
