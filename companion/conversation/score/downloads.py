"""What a phone can take home from a game: the recap page, and the play for BG Stats."""

import json
from typing import NamedTuple

from companion.conversation.session import ConnectedDevices
from companion.conversation.shared_game import SharedGame
from companion.conversation.visibility import may_see
from companion.games import announced_result
from companion.store import history
from companion.store.game_record import play_id


class Downloads(NamedTuple):
    """Each is made only when it is asked for."""

    shared: SharedGame

    @property
    def game_id(self) -> str:
        """Stands in their addresses, so that these still lead to this game once the table has gone on."""
        return str(play_id(self.shared.file.record))

    @property
    def file_stem(self) -> str:
        """Safe in any file name and any header."""
        file = self.shared.file
        return f"{file.record.game}-{history.day(history.dated(file.record, file.path))}"

    def recap_page(self) -> str:
        from companion.playlog.recap import recap_html, recap_of

        file = self.shared.file
        return recap_html(recap_of(file.game, history.dated(file.record, file.path)))

    def bgstats_link(self) -> str | None:
        """None unless the game counts: it is finished, and no demo."""
        from companion.playlog import exports

        record = history.record_if_counting(self.shared.file)
        return exports.bgstats_link(record) if record else None

    def bgstats_file(self) -> str | None:
        from companion.playlog import exports

        record = history.record_if_counting(self.shared.file)
        return json.dumps(exports.bgsplay([record]), indent=2) if record else None


def downloads_of(shared: SharedGame) -> Downloads | None:
    """None while a recap would have nothing to tell, or would give a total away."""
    game = shared.game
    has_story = game.setup.depth == "full" or announced_result(game)
    return Downloads(shared) if has_story and may_see("totals", shared, None) else None


def last_downloads_of(connected: ConnectedDevices) -> Downloads | None:
    """Of the finished game before the one that the table is at."""
    shared = connected.last_finished
    return downloads_of(shared) if shared and shared is not connected.game else None


def find_downloads(connected: ConnectedDevices, game_id: str | None) -> Downloads | None:
    """Return those of a game that the table has been at, or with no id of the one that it is at."""
    if game_id is None:
        return downloads_of(connected.game) if connected.game else None
    same = (shared for shared in reversed(connected.games) if Downloads(shared).game_id == game_id)
    return next(map(downloads_of, same), None)
