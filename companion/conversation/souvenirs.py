"""What a phone can take home from a game: the recap page, and the play for BG Stats."""

import json
from typing import NamedTuple

from companion.conversation.gathering import Gathering
from companion.conversation.results import announced_result
from companion.conversation.shared_game import SharedGame
from companion.conversation.visibility import may_see
from companion.store import history


class Souvenirs(NamedTuple):
    """Each is made only when it is asked for."""

    shared: SharedGame

    @property
    def game_id(self) -> str:
        """Stands in their addresses, so that these still lead to this game once the table has gone on."""
        return str(history.play_id(self.shared.file.record))

    @property
    def file_stem(self) -> str:
        """Safe in any file name and any header."""
        file = self.shared.file
        return f"{file.record.game}-{history.day(history.dated(file.record, file.path))}"

    def recap_page(self) -> str:
        from companion.keepsakes.recap import recap
        from companion.keepsakes.recap_html import recap_html

        file = self.shared.file
        return recap_html(recap(file.game, history.dated(file.record, file.path)))

    def bgstats_link(self) -> str | None:
        """None unless the game counts: it is finished, and no demo."""
        from companion.keepsakes import exports

        record = history.record_if_counting(self.shared.file)
        return exports.bgstats_link(record) if record else None

    def bgstats_file(self) -> str | None:
        from companion.keepsakes import exports

        record = history.record_if_counting(self.shared.file)
        return json.dumps(exports.bgsplay([record]), indent=2) if record else None


def souvenirs_of(shared: SharedGame) -> Souvenirs | None:
    """None while a recap would have nothing to tell, or would give a total away."""
    game = shared.game
    has_story = game.setup.depth == "full" or announced_result(game)
    return Souvenirs(shared) if has_story and may_see("totals", shared, None) else None


def last_souvenirs_of(gathering: Gathering) -> Souvenirs | None:
    """Of the finished game before the one that the table is at."""
    shared = gathering.last_finished
    return souvenirs_of(shared) if shared and shared is not gathering.game else None


def find_souvenirs(gathering: Gathering, game_id: str | None) -> Souvenirs | None:
    """Return those of a game that the table has been at, or with no id of the one that it is at."""
    if game_id is None:
        return souvenirs_of(gathering.game) if gathering.game else None
    same = (shared for shared in reversed(gathering.games) if Souvenirs(shared).game_id == game_id)
    return next(map(souvenirs_of, same), None)
