"""A game's receipts and books, each as JSON data and as lines of text."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from companion.cli.shared import INVENTED, columns
from companion.core.corrections import all_settings
from companion.core.differences import differences
from companion.core.game import AnyGame
from companion.core.receipts import Receipt
from companion.core.result import Result
from companion.core.text.english import counted, listed
from companion.store.games import GameFile
from companion.store.record import result_table

Report = tuple[dict[str, Any], Iterator[str]]


def with_warnings(file: GameFile, report: Report) -> Report:
    data, lines = report
    warnings = [*file.warnings, file.notice] if file.notice else file.warnings
    return {**data, "warnings": warnings}, chain(lines, (f"Check: {each}" for each in warnings))


def _receipts(receipts: Sequence[Receipt], first: int) -> list[dict[str, Any]]:
    return [
        {
            "number": number,
            "move": each.line,
            "receipt": [note.text for note in each.notes],
            "forced": each.forced,
            "flags": each.flags,
            "surprises": list(each.surprises),
        }
        for number, each in enumerate(receipts, first)
    ]


def _receipt_lines(receipts: Sequence[dict[str, Any]]) -> Iterator[str]:
    for each in receipts:
        yield f"{each['number']:>3}  {each['move']}" + "  (forced)" * each["forced"]
        if each["receipt"]:
            yield f"     {' · '.join(each['receipt'])}"
        yield from (f"     flagged: {flag}" for flag in each["flags"])
        yield from (f"     Check: {surprise}" for surprise in each["surprises"])


def _status(game: AnyGame) -> Iterator[str]:
    table = game.table
    for owed in table.state.owed:
        yield f"{table.name(owed.seat)} owes: {game.rules.say_owed(owed)}"
    if flagged := game.replay.flagged:
        yield f"Flagged: move {listed(flagged)}. The log says why."
    if game.box.invented:
        yield INVENTED


def _view(game: AnyGame) -> dict[str, Any]:
    return {**game.view(), "result": game.result and result_table(game.result)}


def entered(game: AnyGame) -> Report:
    receipts = _receipts(game.entered, len(game.lines) - len(game.entered) + 1)

    def lines() -> Iterator[str]:
        yield from _receipt_lines(receipts)
        for key in dict.fromkeys(key for each in game.entered for key in each.unchecked_keys):
            answer = f"companion box set {game.rules.game} {key} {game.box.schema.shape(key)}"
            yield f"Not checked, because the box lacks {key}. To add it: {answer}"
        yield from _status(game)

    return {**_view(game), "receipts": receipts, "surprises": game.surprises}, lines()


def changed(done: str, before: AnyGame, after: AnyGame) -> Report:
    change, differs = after.latest, differences(before.table, after.table)
    assert change

    def lines() -> Iterator[str]:
        yield f"{done} {change.what}."
        yield from (f"  − {line}" for line in change.removed[:10])
        yield from (f"  + {line}" for line in change.added[:10])
        if unlisted := len(change.removed[10:] + change.added[10:]):
            yield f"  and {unlisted} more"
        yield f"On the table: {' · '.join(differs) or 'nothing differs'}"
        yield from (f"Check: {surprise}" for surprise in after.surprises)
        yield from _status(after)

    return {**_view(after), "change": change.what, "differences": differs, "surprises": after.surprises}, lines()


def log(game: AnyGame) -> Report:
    view, receipts = game.view(), _receipts(game.replay.receipts, 1)

    def lines() -> Iterator[str]:
        yield from _receipt_lines(receipts) if receipts else ["No moves yet."]
        yield from [INVENTED] * game.box.invented

    return {"game": view["game"], "moves": receipts, "flagged": view["flagged"], "needs": view["needs"]}, lines()


def say_result(result: Result | None) -> str:
    if result is None:
        return "no result"
    return f"{listed(result.winners)} ({', '.join(f'{each.name} {each.total}' for each in result.standings)})"


def state(file: GameFile) -> Report:
    game, stored = file.game, file.record.result
    view = {**_view(game), "stored_result": stored and result_table(stored)}

    def lines() -> Iterator[str]:
        table = game.table
        yield f"{game.rules.title}, {game.rules.depths[game.setup.depth]}, after {counted(len(game.lines), 'move')}"
        own: dict[str, dict[int, str]] = {}
        shared = []
        for seat, setting in all_settings(table):
            if seat is None:
                shared += [(setting.label, setting.say(setting.value))] * (setting.value not in ("", ()))
            else:
                cells = own.setdefault(setting.label, {})
                if setting.value or (type(setting.value) is int and "." not in setting.key):
                    cells[seat] = setting.say(setting.value)
        if (left := view.get("turns_left")) and left["min"] is not None:
            shared.append(("turns left", f"{left['min']} to {left['max']}"))
        if game.setup.depth == "scorepad":
            yield "For the scores as they stand: companion fest score FILE"
        else:
            yield from columns(shared, left=2)
        if rows := [[label, *(cells.get(seat, "-") for seat in table.seats)] for label, cells in own.items() if cells]:
            yield from ["", *columns([["", *game.setup.players], *rows], left=9)]
        if game.result:
            yield f"Winner: {say_result(game.result)}"
        if file.result_differs:
            yield f"The file stores another result: {say_result(stored)}"
        if view["needs"]:
            yield f"The box still lacks: {', '.join(view['needs'])}"
        yield from _status(game)

    return view, lines()
