"""`move`: the receipts of the moves that were entered."""

import shlex
from collections.abc import Iterator

from companion.cli.layout import hanging
from companion.cli.output import JsonObject
from companion.cli.reports.receipts import receipt_data, receipt_lines
from companion.cli.reports.status import caution_lines, owed_lines, state_data
from companion.conversation.results import announced_result
from companion.core.game import AnyGame
from companion.core.parts import row_of
from companion.core.receipts import Receipt
from companion.core.schema import dotted
from companion.store.games import GameFile


def _numbered_receipts(game: AnyGame) -> Iterator[tuple[int, Receipt]]:
    return enumerate(game.entered, len(game.lines) - len(game.entered) + 1)


def _whole(game: AnyGame, key: str) -> str:
    """The command line asks for whole rows."""
    row = row_of(game.box, key)
    return dotted(row.path) if row else key


def entered_data(game: AnyGame) -> JsonObject:
    receipts = [receipt_data(number, receipt) for number, receipt in _numbered_receipts(game)]
    return {**state_data(game), "receipts": receipts, "surprises": game.surprises}


def records_just_set(file: GameFile) -> tuple[list[JsonObject], list[str]]:
    """As data and as lines. There are none unless the latest change gave the game its result, or another."""
    if announced_result(file.game) in (None, announced_result(file.before)):
        return [], []
    from companion.conversation.score.records import announcements, new_records_of

    records = new_records_of(file)
    lines = [line for sentence in announcements(records) for line in hanging("★ ", sentence)]
    return [record._asdict() for record in records], lines


def entered_lines(game: AnyGame) -> Iterator[str]:
    for number, receipt in _numbered_receipts(game):
        yield from receipt_lines(number, receipt)
    for key in dict.fromkeys(_whole(game, key) for receipt in game.entered for key in receipt.unchecked_keys):
        answer = f"companion box set {game.rules.game} {shlex.quote(key)} {game.box.schema.shape(key)}"
        yield f"Not checked, because the box lacks {key}. To add it: {answer}"
    still_owed = owed_lines(game)
    if still_owed != game.entered[-1].texts("owed"):
        yield from still_owed
    yield from caution_lines(game)
