"""What the conversation knows of the way in for phones. `web` has the one that there is."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Listening(NamedTuple):
    """Where to listen, as the user has set it."""

    host: str | None = None
    """None for every network that the laptop is on."""
    port: int | None = None
    """None for the usual one, and 0 for any that is free."""
    name: str | None = None
    """What phones call the laptop, where that is none of its own addresses."""


class Address(NamedTuple):
    url: str
    network: str
    """The adapter's name, if there is one to tell."""


class Server(Protocol):
    @property
    def addresses(self) -> Sequence[Address]:
        """The likeliest first. There is always one."""

    @property
    def warnings(self) -> Sequence[str]: ...

    def renew_code(self) -> None:
        """Every phone has to scan again."""

    def close(self) -> None: ...
