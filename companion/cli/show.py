"""The commands `show`, `accept` and `keep`, and the status lines that end every report on a game."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Protocol

import typer

from companion.cli.blocks import draw
from companion.cli.options import AsJson, group
from companion.cli.output import INVENTED, JsonObject, emit, print_json, print_lines, warning_lines
from companion.cli.user_files import GamePath, open_game
from companion.conversation.box.corrections import corrections
from companion.core.blocks import Block, Text
from companion.core.game import AnyGame
from companion.core.lazy import Lazy
from companion.core.result import Result
from companion.core.setup import RESULT_ONLY
from companion.core.table import AnyTable
from companion.core.text.english import counted, listed
from companion.games import type_of
from companion.store import files
from companion.store.game_record import result_table
from companion.store.games import GameFile
from companion.store.home import Home
from companion.store.results import with_totals

commands = group()
_KEEP_VERSION: Lazy[Callable[[Home, Path], list[Path]]] = Lazy("companion.store.trash:keep_version")
_PRINT_PUT_BACK: Lazy[Callable[[GameFile, bool], None]] = Lazy("companion.cli.put_back:print_put_back")


class GameReport(Protocol):
    """The interface of a game's `report` module, which formats that game for `companion show`."""

    def table_blocks(self, game: AnyGame) -> list[Block]:
        """Return everything on the table, followed by the scores or the win check if there are any to show."""

    def why_won(self, table: AnyTable) -> str:
        """Return why the winners won, such as the tie-break that decided it. The game must have a result."""


@commands.command()
def show(
    file: GamePath,
    put_back: Annotated[bool, typer.Option("--put-back", help="Print where every piece goes, as a checklist.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print the table: whose turn it is, every figure, and any result."""
    if put_back:
        _PRINT_PUT_BACK()(open_game(file), as_json)
    else:
        _print_table(open_game(file), as_json)


@commands.command()
def accept(file: GamePath, as_json: AsJson = False) -> None:
    """Replace a disputed saved result by the one that the moves give."""
    saved = open_game(file)
    saved.accept()
    _print_table(saved, as_json)


@commands.command()
def keep(file: GamePath, as_json: AsJson = False) -> None:
    """Keep this version of a game, and move the others to the trash."""
    trashed = _KEEP_VERSION()(Home.default(), open_game(file).path)
    lines = [f"Kept {files.named(file)}"]
    lines += [f"The other version is in the trash: {files.named(each)}" for each in trashed]
    emit(as_json, {"file": str(file), "trashed": list(map(str, trashed))}, lines)


def _print_table(file: GameFile, as_json: bool) -> None:
    game, stored = file.game, file.record.result
    report: GameReport = type_of(game).report()
    if as_json:
        why_won = report.why_won(game.table) if game.result else None
        print_data(file, {**state_data(game), "stored_result": _result_data(stored), "why_won": why_won})
        return
    title = f"{game.rules.title}, {game.rules.depths[game.setup.depth]}, after {counted(len(game.lines), 'move')}"
    status = [] if game.setup.depth == RESULT_ONLY else type_of(game).boards().status_phrases(game.table)
    head = list(filter(None, [title, " · ".join(status), *owed_lines(game)]))
    foot = []
    if file.result_differs and stored:
        foot.append(f"The file stores another result: {with_totals(stored)}")
    if needs := game.view()["needs"]:
        foot.append(f"The box still lacks: {', '.join(needs)}")
    foot += [*caution_lines(game), *warning_lines(file_warnings(file))]
    if foot:
        foot.insert(0, "")
    print_lines(draw([*map(Text, head), *report.table_blocks(game), *map(Text, foot)]))


def print_data(file: GameFile, data: JsonObject) -> None:
    """Print `data` as JSON, adding the game file's warnings under "warnings"."""
    print_json({**data, "warnings": file_warnings(file)})


def print_report(file: GameFile, blocks: Iterable[Block | str]) -> None:
    """Print `blocks` as text, followed by the game file's warnings."""
    print_lines(draw([*blocks, *warning_lines(file_warnings(file))]))


def state_data(game: AnyGame) -> JsonObject:
    """Return the game's state and result, which is the JSON that `show`, `move` and `edit` have in common."""
    return {**game.view(), "result": _result_data(game.result)}


def _result_data(result: Result | None) -> JsonObject | None:
    return result_table(result) if result else None


def file_warnings(file: GameFile) -> list[str]:
    """Return a game file's warnings, including one for each of its box values that the user has since corrected."""
    way_on = "To correct this game too, open it in the app, or repeat `companion box set` with --file."
    corrected = [f"{each.sentence} {way_on}" for each in corrections(file)]
    return [*file.warnings, *corrected, *filter(None, [file.notice])]


def owed_lines(game: AnyGame) -> list[str]:
    """Return a line for each choice or placement that a player has yet to make."""
    table = game.table
    return [table.say_owed(owed) for owed in table.state.owed]


def caution_lines(game: AnyGame) -> list[str]:
    """Return warnings that the game's numbers may be wrong, because it has flagged moves or uses the demo box."""
    lines = []
    if flagged := game.replay.flagged:
        lines.append(f"Against the rules: move {listed(flagged)}. The log says why.")
    if game.box.invented:
        lines.append(INVENTED)
    return lines
