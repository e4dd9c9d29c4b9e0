"""What all the devices at a table have in common: the data folder, the games that are open, and each other."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from companion.conversation.connected_devices import ConnectedDevices
from companion.store import files
from companion.store.home import Home, keep_preference, preference

if TYPE_CHECKING:
    from companion.conversation.server import Server
    from companion.conversation.shared_game import SharedGame
    from companion.core.setup import Details
    from companion.core.table import Setup
    from companion.store.games import GameFile
    from companion.store.phone_code import PhoneCode

# The games' modules are imported only when one is opened, which keeps the first paint quick.


class Session:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.connected = ConnectedDevices()
        self.make_server: Callable[[], Server] | None = None
        """Set by a front end that can let phones in. Nothing listens until it is called."""
        self.server: Server | None = None
        self._games: list[SharedGame] = []
        self._demo_folders: list[Path] = []

    def share(self, file: GameFile) -> SharedGame:
        """The one `SharedGame` for this file, whichever device opened it first."""
        from companion.conversation.shared_game import SharedGame

        file.waits_for_reveal = True
        self._games = [shared for shared in self._games if shared.is_in_use]
        for shared in self._games:
            if shared.is_saved_at(file.path):
                shared.file.version_warning = file.version_warning
                return shared
        self._games.append(SharedGame(file))
        return self._games[-1]

    def resume(self, path: Path) -> SharedGame:
        """Open a saved game, in its latest version."""
        from companion.store.recent import opened

        return self.share(opened(path, self.home, goes_to_later=True))

    def start(self, game: str, setup: Setup, details: Details | None = None) -> SharedGame:
        """A new game, with the user's box."""
        from companion.store.boxes import users_box
        from companion.store.games import GameFile, new_game

        started = new_game(game, setup, users_box(self.home, game), details=details)
        return self.share(GameFile.create(started, self.home))

    def start_demo_like(self, played: SharedGame, setup: Setup, details: Details) -> SharedGame:
        from companion.store.games import GameFile, new_game

        started = new_game(played.game.rules.game, setup, played.game.box, details=details)
        return self.share(GameFile.create(started, played.file.home, demo=True))

    def demo(self, game: str) -> SharedGame:
        """A half-played game with invented numbers, which lasts until the evening is closed."""
        import tempfile

        from companion.store.demo import demo_game

        self._demo_folders.append(Path(tempfile.mkdtemp(prefix="table-companion-demo-")))
        return self.share(demo_game(game, self._demo_folders[-1]))

    def start_server(self) -> Server:
        if self.server is None:
            assert self.make_server
            self.server = self.make_server()
        return self.server

    def stop_server(self) -> None:
        server, self.server = self.server, None
        if server:
            server.close()

    def phone_code(self, *, is_new: bool = False) -> PhoneCode:
        from companion.store import phone_code

        return phone_code.new_code(self.home) if is_new else phone_code.code_for_evening(self.home)

    def lock_timeout(self) -> AbstractContextManager[None]:
        """All devices share one thread. So with phones, one that finds a file locked is told, and the rest go on."""
        return files.short_lock_timeout() if self.connected.phones else nullcontext()

    def preference(self, name: str) -> str | None:
        return preference(self.home, name)

    def keep_preference(self, name: str, value: str) -> None:
        keep_preference(self.home, name, value)

    def close(self) -> None:
        for folder in self._demo_folders:
            shutil.rmtree(folder, ignore_errors=True)
