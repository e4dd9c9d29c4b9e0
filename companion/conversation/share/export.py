"""Exports the history's games for a spreadsheet or for BG Stats."""

import json
from collections.abc import Sequence
from functools import partial

from companion.conversation.messages import line, remark
from companion.conversation.page import OfferedFile
from companion.conversation.place import Place
from companion.conversation.share.files import offer
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.forms.steps import Option, choose
from companion.playlog import exports
from companion.store.game_record import Record
from companion.store.history import GameSummary, warnings_of

_KINDS = (
    Option("A spreadsheet", "games.csv", "CSV"),
    Option("With semicolons", "games-semicolons.csv", "if Excel shows one column"),
    Option("For BG Stats", "games.bgsplay"),
)


def export_games(place: Place, entries: Sequence[GameSummary]) -> Task[None]:
    """Export those of `entries` that count. The laptop saves every kind of file, and a phone asks which to offer."""
    device, caution = place.device, ""
    if any(entry.is_being_scored for entry in entries):
        caution += " A game that is being scored is left out until its winner is shown."
    if marked := len(warnings_of(entries)):
        caution += f" Games in doubt: {marked}. One that is disputed, or whose versions differ, is left out."
    records = [saved.record for saved in exports.read_counted_games(entries) if saved.record]
    if not records:
        place.say(remark(f"No finished game counts yet.{caution}", "warning"))
    elif device.IS_PHONE:
        place.message = (remark(caution.strip(), "warning"),) if caution else ()
        name = yield from ask(partial(choose, "Which kind of file?", _KINDS, id="kind"))
        offer(device, _export(name, records))
    else:
        save = partial(exports.save_in_data_folder, device.session.home)
        sheet, other, plays = (save(kind.value, _export(kind.value, records).raw) for kind in _KINDS)
        saved = f"Saved {sheet}, {other.name} (if Excel shows one column) and {plays.name} (for BG Stats)."
        place.say(line(Span("✓ ", "good"), saved, Span(caution, "warning")))


def _export(name: str, records: Sequence[Record]) -> OfferedFile:
    if name.endswith(".bgsplay"):
        return bgstats_export(name, records)
    return OfferedFile(name, "text/csv", exports.csv_text(records, semicolons="semicolons" in name).encode("utf-8-sig"))


def bgstats_export(name: str, records: Sequence[Record]) -> OfferedFile:
    return OfferedFile(name, "application/octet-stream", json.dumps(exports.bgsplay(records), indent=2).encode())
