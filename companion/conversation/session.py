"""What all the devices at a table share: the data folder, the open games, the phones' server, and each other."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from companion.conversation.messages import Line
from companion.core.blocks import LabelledReceipt
from companion.core.lazy import Lazy
from companion.store import files
from companion.store.game_record import Record, play_id
from companion.store.home import Home, keep_preference, preference

if TYPE_CHECKING:
    from companion.conversation.shared_game import OpenGames, SharedGame
    from companion.store.phone_code import PhoneCode

_OPEN_GAMES: Lazy[type[OpenGames]] = Lazy("companion.conversation.shared_game:OpenGames")
_KEPT_CODE: Lazy[Callable[[Home], PhoneCode]] = Lazy("companion.store.phone_code:saved_or_new_code")
_NEW_CODE: Lazy[Callable[[Home], PhoneCode]] = Lazy("companion.store.phone_code:new_code")
_GAMES_KEPT = 20


class ListenSettings(NamedTuple):
    """The user's settings for where the phones' server listens."""

    host: str | None = None
    """None for every network that the laptop is on."""
    port: int | None = None
    """None for the usual port, and 0 for any free one."""
    name: str | None = None
    """The host name by which phones reach the laptop, if that is none of its own addresses."""


class Address(NamedTuple):
    """A link by which phones can join."""

    url: str
    network: str
    """The name of the network adapter, or "" if it has none worth showing."""


class Server(Protocol):
    """The interface of the phones' web server, which the `web` package implements."""

    @property
    def addresses(self) -> Sequence[Address]:
        """The links by which phones can join, with the likeliest to work first. Never empty."""

    @property
    def warnings(self) -> Sequence[str]: ...

    def renew_code(self) -> None:
        """Replace the joining code, so that every phone has to scan again."""

    def close(self) -> None: ...


class ConnectedDevice(Protocol):
    """The interface through which devices see each other. `BaseDevice` documents these members."""

    IS_PHONE: bool
    IS_GUEST: bool
    is_awake: bool

    @property
    def holder(self) -> str | None: ...

    @property
    def label(self) -> str: ...

    @property
    def game(self) -> SharedGame | None: ...

    def changed(self) -> None: ...

    def announce(self, *lines: Line | LabelledReceipt) -> None: ...

    def follow_to_game(self, shared: SharedGame) -> None: ...

    def follow_to_place(self, name: str, shared: SharedGame) -> None: ...


class ConnectedDevices:
    """The laptop and its phones. When one goes on to another game or stage of a game, the others follow."""

    def __init__(self) -> None:
        self.devices: list[ConnectedDevice] = []
        self.games: deque[SharedGame] = deque(maxlen=_GAMES_KEPT)
        """The games opened in this session, oldest first."""
        self.last_finished: SharedGame | None = None
        """The most recent game that had a result when the devices switched to another, or None."""
        self._kept_open = ExitStack()

    @property
    def latest(self) -> SharedGame | None:
        """The game that was opened last, even if every device has left it."""
        return self.games[-1] if self.games else None

    @property
    def game(self) -> SharedGame | None:
        """The game that was opened last, for as long as any device has it open."""
        return self.latest if self.latest and self.latest.is_in_use else None

    @property
    def phones(self) -> list[ConnectedDevice]:
        return [device for device in self.devices if device.IS_PHONE]

    def phones_of(self, player: str) -> list[ConnectedDevice]:
        return [phone for phone in self.phones if phone.holder == player]

    def was_opened_last(self, path: Path) -> bool:
        return self.latest is not None and self.latest.is_saved_at(path)

    @property
    def secret_play(self) -> str | None:
        """The `play_id` of the game whose winner is hidden until the reveal, if there is one."""
        return str(play_id(self.latest.file.record)) if self.latest and self.latest.has_secret_totals else None

    def hides_winner_of(self, record: Record) -> bool:
        """Return whether `record` is a version of the current game, and its winner is hidden until the reveal."""
        secret = self.secret_play
        return secret is not None and secret == str(play_id(record))

    def is_under_way_without(self, device: ConnectedDevice) -> bool:
        """Return whether any device other than `device` is in the current game, and it has moves but no result yet."""
        shared = self.game
        if shared is None or not shared.game.lines or shared.result:
            return False
        return any(other.game is shared for other in self.devices if other is not device)

    def keep_open(self, shared: SharedGame) -> None:
        """Keep a game open for the first phone to join, when no laptop is at the game."""
        self.games.append(shared)
        self._kept_open.callback(shared.subscribe(lambda: None))

    def lead_to_game(self, shared: SharedGame, leader: ConnectedDevice) -> None:
        """Make `shared` the session's current game, and have the devices other than `leader` open it."""
        if self.latest and self.latest is not shared and self.latest.result:
            self.last_finished = self.latest
        self._kept_open.close()
        self.games.append(shared)
        for device in self._followers_of(leader):
            device.follow_to_game(shared)

    def lead_to_place(self, name: str, shared: SharedGame, leader: ConnectedDevice) -> None:
        """Have the devices in the game `shared`, other than `leader`, open the place called `name`."""
        for device in self._followers_of(leader):
            device.follow_to_place(name, shared)

    def redraw_all(self) -> None:
        """Have every device draw its page again."""
        for device in list(self.devices):
            device.changed()

    def redraw_laptop(self) -> None:
        """Have the laptop draw its page again, but not the phones."""
        for device in self.devices:
            if not device.IS_PHONE:
                device.changed()

    def _followers_of(self, leader: ConnectedDevice) -> list[ConnectedDevice]:
        return [device for device in self.devices if device is not leader and (device.IS_PHONE or leader.IS_PHONE)]


@dataclass
class LaidTable:
    """What has been done on a set-up checklist that has no game yet. The next game of that kind takes it over."""

    players: int
    first: str = ""
    """Describes the player on whom the lot fell, or "" if none was drawn."""
    genres: tuple[str, ...] = ()
    ticked: set[tuple[str, str]] = field(default_factory=set)


class Session:
    """One run of the app or of the server."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.connected = ConnectedDevices()
        self.make_server: Callable[[], Server] | None = None
        """Creates and starts the phones' server. None if the front end does not support phones."""
        self.server: Server | None = None
        self.storage_problem = ""
        """Why a browser has not stored the data folder's latest changes, or "" if it has. Always "" on a laptop."""
        self.laid_tables: dict[str, LaidTable] = {}
        """By the game's key."""
        self._cleanup = ExitStack()

    @cached_property
    def games(self) -> OpenGames:
        """The object that opens and starts games. It is imported on first use, so that the app starts quickly."""
        return _OPEN_GAMES()(self.home, self._cleanup)

    def preference(self, name: str) -> str | None:
        return preference(self.home, name)

    def keep_preference(self, name: str, value: str) -> None:
        keep_preference(self.home, name, value)

    def phone_code(self, *, is_new: bool = False) -> PhoneCode:
        """Return the secret code that phones join by. With `is_new`, replace the saved one."""
        return _NEW_CODE()(self.home) if is_new else _KEPT_CODE()(self.home)

    def start_server(self) -> Server:
        if self.server is None:
            assert self.make_server
            self.server = self.make_server()
        return self.server

    def stop_server(self) -> None:
        server, self.server = self.server, None
        if server:
            server.close()

    def lock_timeout(self) -> AbstractContextManager[None]:
        """Return a context that shortens file-lock waits while phones are connected, since a wait blocks them all."""
        return files.short_lock_timeout() if self.connected.phones else nullcontext()

    def close(self) -> None:
        """Delete the demos' temporary folders."""
        self._cleanup.close()
