"""The bare Starlette echo that the phones are measured against: what one page posts is streamed to every page."""

import asyncio
import json
import socket

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><p id="view">…</p><button>Tap</button>
<script>
new EventSource("/views").onmessage = (event) => (document.getElementById("view").textContent = event.data);
document.querySelector("button").onclick = () => fetch("/tap", { method: "POST", body: String(Math.random()) });
</script>"""
readers = []


async def page(request):
    return HTMLResponse(PAGE)


async def views(request):
    queue = asyncio.Queue()
    queue.put_nowait("ready")
    readers.append(queue)

    async def events():
        while True:
            yield f"data: {await queue.get()}\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")


async def tap(request):
    text = (await request.body()).decode()
    for queue in readers:
        queue.put_nowait(text)
    return Response(status_code=204)


if __name__ == "__main__":
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    print(json.dumps({"url": f"http://table.test:{listener.getsockname()[1]}/"}), flush=True)
    app = Starlette(routes=[Route("/", page), Route("/views", views), Route("/tap", tap, methods=["POST"])])
    uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_keep_alive=60)).run([listener])
