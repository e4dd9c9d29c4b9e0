"""What every request must get past: the rate, its `Host` and its `Origin`. Every response gets the content policy."""

import time
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.web.limits import Limits, TurnedAway
from companion.web.network import in_url

_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
PAGE_POLICY = f"{_NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
RECAP_POLICY = f"{_NOTHING_ELSE}; style-src 'unsafe-inline'"
"""The recap is one file, to be kept. It has its styles within, and no script."""
HEADERS = {
    "content-security-policy": PAGE_POLICY,
    "cache-control": "no-store",
    "referrer-policy": "same-origin",  # the code is in the address
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
}
_MOST_ADDRESSES = 1_000


class Rate:
    """A bucket of requests for each address, which fills again with time."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._buckets: dict[str, tuple[float, float]] = {}
        """What was left, and when. The address that was heard from longest ago comes first."""

    def allows(self, address: str, now: float) -> bool:
        left, then = self._buckets.pop(address, (self._limits.burst, now))
        left = min(self._limits.burst, left + (now - then) * self._limits.requests_a_second)
        is_allowed = left >= 1
        self._buckets[address] = (left - 1 if is_allowed else left, now)
        if len(self._buckets) > _MOST_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return is_allowed


class Guard:
    def __init__(self, app: ASGIApp, names: Collection[str], limits: Limits) -> None:
        """`names` are what the laptop may be called, besides the address at which a request arrives."""
        self._app, self._limits, self._rate = app, limits, Rate(limits)
        self._names = {in_url(name).lower() for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            self._check(scope)
        except TurnedAway as refusal:
            await PlainTextResponse(refusal.reason, refusal.status)(scope, receive, send_with_policy)
        else:
            await self._app(scope, receive, send_with_policy)

    def _check(self, scope: Scope) -> None:
        client, _ = scope["client"] or ("", 0)
        if not self._rate.allows(client, time.monotonic()):
            most = self._limits.requests_a_second
            raise TurnedAway(429, f"Too many requests: the laptop takes {most:g} a second from one phone.")
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name = host if host.endswith("]") else host.rpartition(":")[0] or host
        arrived_at, _ = scope["server"]
        if name not in (*self._names, in_url(arrived_at), arrived_at.removeprefix("::ffff:")):
            raise TurnedAway(403, "The laptop does not go by that name. Use the address that it shows.")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise TurnedAway(403, "Only the table's own page may ask this.")
