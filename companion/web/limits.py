"""What the server takes. Each limit is far above what a table brings; docs/phones.md lists them."""

from typing import NamedTuple


class Limits(NamedTuple):
    request_bytes: int = 8_192
    request_seconds: float = 5
    """For a request's body to arrive."""
    idle_seconds: float = 30
    """For a connection that sends no whole request, or reads nothing of what it is sent."""
    devices: int = 32
    requests_a_second: float = 50
    """From one address, once a burst is used up."""
    burst: int = 500
    connections: int = 192
    """Below the 256 files that macOS lets a program open, so that a game can always be saved."""
    connections_from_one: int = 96


class TurnedAway(Exception):
    """A request is turned away. The reason is shown to whoever sent it."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason
