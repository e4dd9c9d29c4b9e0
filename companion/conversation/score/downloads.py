"""The files that a phone can download for a game: its HTML recap, and its export for the BG Stats app."""

import json
from typing import NamedTuple

from companion.conversation.session import ConnectedDevices
from companion.conversation.shared_game import SharedGame
from companion.conversation.visibility import may_see
from companion.games import announced_result
from companion.playlog import exports
from companion.playlog.recap import recap_html, recap_of_file
from companion.store import history, summarising
from companion.store.game_record import play_id


class Downloads(NamedTuple):
    """One game's downloads. Each is made only when it is requested."""

    shared: SharedGame

    @property
    def game_id(self) -> str:
        """The game's id in download URLs, so that the links keep working after another game is opened."""
        return str(play_id(self.shared.file.record))

    @property
    def file_stem(self) -> str:
        """A name for the downloaded files that is safe in any file system and in an HTTP header."""
        file = self.shared.file
        return f"{file.record.game}-{history.day(history.dated(file.record, file.path))}"

    def recap_page(self) -> str:
        return recap_html(recap_of_file(self.shared.file))

    def bgstats_link(self) -> str | None:
        """Return the link for BG Stats, or None if the game does not count in the statistics."""
        record = summarising.record_if_counting(self.shared.file)
        return exports.bgstats_link(record) if record else None

    def bgstats_file(self) -> str | None:
        """Return the text of a `.bgsplay` file, or None if the game does not count in the statistics."""
        record = summarising.record_if_counting(self.shared.file)
        return json.dumps(exports.bgsplay([record]), indent=2) if record else None


def downloads_of(shared: SharedGame) -> Downloads | None:
    """Return a game's downloads, or None while it has nothing to recap or its total scores are still hidden."""
    game = shared.game
    has_story = game.setup.depth == "full" or announced_result(game)
    return Downloads(shared) if has_story and may_see("totals", shared, None) else None


def last_downloads_of(connected: ConnectedDevices) -> Downloads | None:
    """Return the downloads of the session's last finished game, or None if there is none or it is still open."""
    shared = connected.last_finished
    return downloads_of(shared) if shared and shared is not connected.game else None


def find_downloads(connected: ConnectedDevices, game_id: str | None) -> Downloads | None:
    """Return the downloads of the session's game with `game_id` (by default its current game), or None."""
    if game_id is None:
        return downloads_of(connected.game) if connected.game else None
    same = (shared for shared in reversed(connected.games) if Downloads(shared).game_id == game_id)
    return next(map(downloads_of, same), None)
