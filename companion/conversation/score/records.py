"""When a game's new records are announced."""

from companion.games import announced_result
from companion.playlog.new_records import NewRecord, records_set_by
from companion.playlog.new_records import announcements as announcements
from companion.store.games import GameFile


def new_records_of(file: GameFile) -> list[NewRecord]:
    """None until the game's result may be told."""
    if file.record.demo or announced_result(file.game) is None:
        return []
    return records_set_by(file.home, file.path)
