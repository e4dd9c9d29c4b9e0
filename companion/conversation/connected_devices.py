"""The laptop and its phones keep together: where one goes on to another job, the others follow."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from companion.conversation.results import announced_result
from companion.games import GAMES

if TYPE_CHECKING:
    from companion.conversation.device import Device
    from companion.conversation.shared_game import SharedGame
    from companion.store.record import Record

_SCOREPAD_VERBS = ("score", "worth", "finish")
_GAMES_KEPT = 20


class ConnectedDevices:
    def __init__(self) -> None:
        self.devices: list[Device] = []
        self.games: deque[SharedGame] = deque(maxlen=_GAMES_KEPT)
        """Those that the table has been at, the latest last."""
        self.last_finished: SharedGame | None = None
        """The latest game that the table has left with its result told."""
        self._let_go: Callable[[], None] | None = None

    @property
    def latest(self) -> SharedGame | None:
        return self.games[-1] if self.games else None

    @property
    def game(self) -> SharedGame | None:
        """The game that was opened last, for as long as any device is at it."""
        return self.latest if self.latest and self.latest.is_in_use else None

    @property
    def phones(self) -> list[Device]:
        return [device for device in self.devices if device.IS_PHONE]

    def phones_of(self, player: str) -> list[Device]:
        return [phone for phone in self.phones if phone.holder == player]

    def was_opened_last(self, path: Path) -> bool:
        return self.latest is not None and self.latest.is_saved_at(path)

    @property
    def secret_play(self) -> str | None:
        """The `play_id` of the game whose winner is kept for the reveal. All its files have it, in the trash too."""
        if not (self.latest and self.latest.has_secret_totals):
            return None
        return _play_id(self.latest.file.record)

    def keeps_winner_of(self, record: Record) -> bool:
        secret = self.secret_play
        return secret is not None and secret == _play_id(record)

    def is_under_way_without(self, device: Device) -> bool:
        """Whether other devices are at a game that has begun and has no result yet."""
        shared = self.game
        if shared is None or not shared.game.lines or announced_result(shared.game):
            return False
        return any(other.game is shared for other in self.devices if other is not device)

    def begin_with(self, shared: SharedGame) -> None:
        """Keeps a game open for the first phone, where no laptop is at it."""
        self.games.append(shared)
        self._let_go = shared.subscribe(lambda: None)

    def lead_to_game(self, shared: SharedGame, leader: Device) -> None:
        if self.latest and self.latest is not shared and announced_result(self.latest.game):
            self.last_finished = self.latest
        if self._let_go:
            self._let_go()
        self.games.append(shared)
        self._let_go = None
        for device in self._followers_of(leader):
            device.follow_to_game(shared)

    def lead_to_place(self, name: str, shared: SharedGame, leader: Device) -> None:
        for device in self._followers_of(leader):
            device.follow_to_place(name, shared)

    def tell_all(self) -> None:
        """For a change in who is here, which any page may show."""
        for device in list(self.devices):
            device.changed()

    def tell_hosts(self) -> None:
        """For a change that no phone shows."""
        for device in self.devices:
            if not device.IS_PHONE:
                device.changed()

    def _followers_of(self, leader: Device) -> list[Device]:
        return [device for device in self.devices if device is not leader and (device.IS_PHONE or leader.IS_PHONE)]


def _play_id(record: Record) -> str:
    from companion.store.history import play_id  # the first paint has no secret to keep

    return str(play_id(record))


def places_to_join(shared: SharedGame) -> list[str]:
    """The way to where the table has got to in a game, for a phone that comes late."""
    game = shared.game
    info = GAMES[game.rules.game]
    places = [info.job(game.setup.depth).place]
    if shared.deal.is_on and shared.deal.moves == len(game.lines):
        return [*places, "together"]
    if "scorepad" not in places and not info.ends_with_result and _is_at_scorepad(shared):
        places.append("scorepad")
    return [*places, info.result_place] if announced_result(game) else places


def _is_at_scorepad(shared: SharedGame) -> bool:
    """A table may give up its tracker before the last turn."""
    game, state = shared.game, shared.game.table.state
    if shared.called_to_scorepad_after == len(game.lines):
        return True
    if state.phase == "over":
        return bool(state.finished or state.pad or state.worth)
    verbs = _SCOREPAD_VERBS if game.setup.depth == "full" else (*_SCOREPAD_VERBS, "objective", "count")
    return any(receipt.move and receipt.move.verb.name in verbs for receipt in game.replay.receipts[-1:])
