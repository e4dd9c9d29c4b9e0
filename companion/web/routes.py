"""The requests that a phone can make. All but those for the assets begin with the table's code."""

import asyncio
import hmac
from collections.abc import AsyncIterator, Callable, Mapping

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from companion.conversation.score.downloads import Downloads
from companion.core.errors import Fault
from companion.web import assets, taps
from companion.web.drawing import templates
from companion.web.guard import RECAP_POLICY
from companion.web.guests import Guest, Guests
from companion.web.limits import Limits, TurnedAway

_SCAN_AGAIN = "This address does not have the table's code. Scan the code on the laptop: it is under Phones."


class Routes:
    def __init__(self, guests: Guests, code_now: Callable[[], str], limits: Limits) -> None:
        self._guests, self._code_now, self._limits = guests, code_now, limits

    def app(self) -> Starlette:
        routes = [
            Route("/assets/{version}/{name}", _asset),
            Route("/{code}", self._page),
            Route("/{code}/", self._page),
            Route("/{code}/join", self._join, methods=["POST"]),
            Route("/{code}/tap", self._tap, methods=["POST"]),
            Route("/{code}/look", self._look, methods=["POST"]),
            Route("/{code}/pong", self._pong, methods=["POST"]),
            Route("/{code}/views", self._views),
            Route("/{code}/recap", self._recap),
            Route("/{code}/bgsplay", self._bgsplay),
        ]
        app = Starlette(
            routes=routes, exception_handlers=dict.fromkeys((TurnedAway, HTTPException, Exception), _refusal)
        )
        app.router.redirect_slashes = False
        return app

    def _check_code(self, request: Request) -> None:
        given: str = request.path_params["code"]
        if not hmac.compare_digest(given.encode(errors="replace"), self._code_now().encode()):
            raise TurnedAway(403, _SCAN_AGAIN)

    async def _body(self, request: Request) -> Mapping[str, object]:
        self._check_code(request)
        most, raw = self._limits.request_bytes, b""
        too_long = TurnedAway(413, f"That is too long: a request holds {most:,} bytes at most.")
        if int(request.headers.get("content-length", 0)) > most:
            raise too_long
        try:
            async with asyncio.timeout(self._limits.request_seconds):
                async for chunk in request.stream():
                    if len(raw := raw + chunk) > most:
                        raise too_long
        except (TimeoutError, ClientDisconnect):
            raise TurnedAway(408, "The request did not arrive whole.") from None
        self._check_code(request)  # it may have been renewed meanwhile
        return taps.read_body(raw)

    def _guest_in_query(self, request: Request) -> Guest:
        self._check_code(request)
        return self._guests.get(taps.read_phone_id(request.query_params.get("phone")))

    async def _page(self, request: Request) -> Response:
        self._check_code(request)
        return _shell()

    async def _join(self, request: Request) -> Response:
        body = await self._body(request)
        phone_id, seat = taps.read_phone_id(body.get("phone")), taps.read_seat(body.get("seat"))
        guest = self._guests.join(phone_id, seat, f"/{self._code_now()}", str(body.get("earlier")))
        return Response(guest.view(), media_type="application/json")

    async def _tap(self, request: Request) -> Response:
        body = await self._body(request)
        guest = self._guests.get(taps.read_phone_id(body.get("phone")))
        guest.answer(taps.read_question(body.get("question")), taps.read_reply(body.get("reply")))
        return Response(guest.view(), media_type="application/json")

    async def _look(self, request: Request) -> Response:
        body = await self._body(request)
        guest = self._guests.get(taps.read_phone_id(body.get("phone")))
        guest.look_away_from(taps.read_parts(body.get("hidden")))
        return Response(guest.view(), media_type="application/json")

    async def _pong(self, request: Request) -> Response:
        body = await self._body(request)
        self._guests.get(taps.read_phone_id(body.get("phone")))
        return JSONResponse({})

    async def _views(self, request: Request) -> Response:
        guest = self._guest_in_query(request)
        if request.method == "HEAD":  # it would take the place of the phone's own stream
            raise HTTPException(405, headers={"Allow": "GET"})
        return StreamingResponse(_events(guest), media_type="text/event-stream")

    def _downloads(self, request: Request) -> Downloads:
        self._check_code(request)
        if downloads := self._guests.downloads(request.query_params.get("game")):
            return downloads
        raise TurnedAway(404, "This game has no recap yet, or is no longer open on the laptop.")

    async def _recap(self, request: Request) -> Response:
        downloads = self._downloads(request)
        headers = {"content-security-policy": RECAP_POLICY}
        if "save" in request.query_params:
            headers |= _download(f"{downloads.file_stem}.html")
        return HTMLResponse(downloads.recap_page(), headers=headers)

    async def _bgsplay(self, request: Request) -> Response:
        downloads = self._downloads(request)
        if (text := downloads.bgstats_file()) is None:
            raise TurnedAway(404, "Only a finished game that is no demo can go to BG Stats.")
        headers = _download(f"{downloads.file_stem}.bgsplay")
        return Response(text, headers=headers, media_type="application/octet-stream")


async def _events(guest: Guest) -> AsyncIterator[str]:
    views = guest.views()
    try:
        async for view in views:
            yield f"data: {view}\n\n" if view else "event: ping\ndata:\n\n"
    finally:
        await views.aclose()


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}"'}


def _shell(refusal: str = "", status: int = 200) -> Response:
    page = templates().get_template("shell.html").render(version=assets.version(), refusal=refusal)
    return HTMLResponse(page, status)


async def _asset(request: Request) -> Response:
    """The version in the address is only there to tell a browser's copies apart."""
    asset = assets.by_name().get(request.path_params["name"])
    if asset is None:
        raise HTTPException(404)
    headers = {"cache-control": "max-age=86400", "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(asset.zipped, headers={**headers, "content-encoding": "gzip"}, media_type=asset.media_type)
    return Response(asset.plain, headers=headers, media_type=asset.media_type)


async def _refusal(request: Request, error: Exception) -> Response:
    """As a page for a person, and as bare words for the script."""
    refusal = _as_refusal(request, error)
    if "text/html" in request.headers.get("accept", ""):
        response = _shell(refusal.reason, refusal.status)
    else:
        response = PlainTextResponse(refusal.reason, refusal.status)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _as_refusal(request: Request, error: Exception) -> TurnedAway:
    if isinstance(error, TurnedAway):
        return error
    if not isinstance(error, HTTPException):
        return TurnedAway(500, str(Fault.of(error)))
    if error.status_code == 405:
        return TurnedAway(405, f"This address does not take a {request.method} request.")
    return TurnedAway(404, "There is no such page. Scan the code on the laptop: it is under Phones.")
