"""Odd requests and too many: each is refused in words, and the table goes on."""

import json
import re

import pytest

from companion.conversation.shared_game import SAME_MOMENT_SECONDS
from companion.web.clients import SILENCE_SECONDS
from companion.web.guard import Limits
from tests.conversation.saved_games import FEST, pad, saved, stored
from tests.support import ROOT
from tests.web.wire import response_from, rest_of, table, until

ODD_BODIES = (b"", b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 4000 + b"]" * 4000, b'{"phone": ' + b"9" * 5000 + b"}")
ODD_REPLIES = (
    *(None, "pick", [], {}, {"pick": 1}, {"text": None}, {"back": 1}, {"search": ["a"]}),
    *({"point": at} for at in ([True, True], [-1, 1], [1, -1], [10**30, 1], [1.0, 1], [float("nan"), 1], [1], "11")),
    *({"write": cell} for cell in ([True, 2, "3"], [-1, 2, "3"], [0, 2, 3], [0, 2, "\0"])),
    *({"text": text} for text in ("\ud800", "3\0")),
)


async def test_what_cannot_be_read_is_refused_and_books_nothing(home):
    file = pad(home)
    async with table(home, file) as wire:
        phone = await wire.join("table")
        good = {"phone": phone.id, "question": phone.view["question"], "reply": {"text": "3"}}
        bodies = [
            *({**good, "reply": reply} for reply in ODD_REPLIES),
            *({**good, "phone": odd} for odd in (None, 7, "", "../x", f"{phone.id}\n")),
            *({**good, "question": odd} for odd in (None, 7, [[]])),
        ]
        for body in (*ODD_BODIES, *(json.dumps(each).encode() for each in bodies)):
            response = await wire.http.post(f"/{wire.code}/tap", content=body)
            assert response.status_code == 400, body[:200]
            assert response.text
        for stale in ("", "x-1-0", good["question"] + "9" * 5000, good["question"] + "-1"):
            assert (await wire.post("tap", **{**good, "question": stale})).status_code == 200
        assert (await wire.post("tap", **{**good, "phone": "0" * 16})).status_code == 409
        assert stored(file, home) == ()
        await wire.post("tap", **good)
        assert len(stored(file, home)) == 1


@pytest.mark.parametrize("command", ["log", "box", "match", "rules", "new fest full", "home"])
async def test_a_row_that_is_not_there_is_no_fault(home, command):
    async with table(home, saved(home, "fest", FEST[:4])) as wire:
        phone = await wire.join("table")
        before = phone.view["html"]
        assert await phone.tap(pick=command) != before
        for reply in ({"point": [9999, 9999]}, {"write": [9999, 0, "1"]}, {"text": "\x1b[2J<b x>"}, {"search": "\x7f"}):
            page = await phone.tap(**reply)
            assert "unexpected" not in page and "<b x>" not in page, reply


async def test_a_seat_that_is_none_is_asked_for(home):
    async with table(home) as wire:
        for seat in (None, 3, "player:", "judge", f"player:{'x' * 41}"):
            assert (await wire.join(seat)).view["seat"] == ""


async def test_the_wrong_method_is_named_and_leaves_the_stream_alone(home):
    async with table(home, saved(home, "fest")) as wire:
        phone, other = await wire.join("watch"), await wire.join("table")
        await phone.listen()
        for method, path in (("GET", "/tap"), ("POST", ""), ("OPTIONS", "/join"), ("HEAD", f"/views?phone={phone.id}")):
            response = await wire.http.request(method, f"/{wire.code}{path}")
            assert (response.status_code, method in response.headers["allow"]) == (405, False)
            assert method in response.text or method == "HEAD"
        await other.tap(text="build wc 5")
        await phone.sees('class="receipt"')


async def test_the_size_of_a_request(home):
    async with table(home, request_bytes=100) as wire:
        path, body = f"/{wire.code}/join", b'{"phone": "0123456789abcdef"}'

        async def in_chunks(size):
            yield body
            yield b" " * (size - len(body))

        for size, status in ((100, 200), (101, 413)):
            assert (await wire.http.post(path, content=body.ljust(size))).status_code == status
            assert (await wire.http.post(path, content=in_chunks(size))).status_code == status
        response = await wire.raw(wire.head("POST", path, f"Content-Length: {10**12}"))
        assert (response.status_code, "100" in response.text) == (413, True)
        assert (await wire.raw(wire.head("GET", "/" + "x" * 20_000)[:-2])).status_code == 400


async def test_what_is_not_http_is_refused_as_plain_text_that_repeats_none_of_it(home):
    async with table(home) as wire:
        reader, _ = await wire.connect(b"<b>Hello?\r\n\r\n")
        response = await response_from(reader)
        assert (response.status_code, response.headers["content-type"].split(";")[0]) == (400, "text/plain")
        assert b"Hello" not in response.content + await rest_of(reader)


async def test_a_broken_chunk_after_the_answer_only_ends_the_connection(home):
    async with table(home) as wire:
        reader, writer = await wire.connect(wire.head("POST", "/wrong/tap", "Transfer-Encoding: chunked"))
        assert (await response_from(reader)).status_code == 403
        writer.write(b"no chunk\r\n")
        assert await rest_of(reader) == b""


async def test_a_slow_body_is_not_waited_for(home):
    async with table(home, request_seconds=0.01) as wire:
        response = await wire.raw(wire.head("POST", f"/{wire.code}/join", "Content-Length: 20") + b"{")
    assert response.status_code == 408


async def test_a_silent_connection_is_ended_but_not_a_quiet_stream(home):
    async with table(home, saved(home, "fest")) as wire:
        phone = await wire.join("watch")
        wire.server.http.limits = Limits(idle_seconds=0.1)
        await phone.listen()
        for sent in (b"", b"GET / HT"):
            reader, _ = await wire.connect(sent)
            assert await rest_of(reader) == b""
        wire.session.connected.redraw_all()
        await phone.sees("Janis")


async def test_neither_a_trickle_of_bytes_nor_an_earlier_request_keeps_a_connection_open(home):
    async with table(home, idle_seconds=0.2) as wire:
        reader, writer = await wire.connect(wire.head("GET", f"/{wire.code}"))
        assert (await response_from(reader)).status_code == 200
        writer.write(b"GET /")
        await until(lambda: not wire.server.http.connections or writer.write(b"x"))
        assert await rest_of(reader) == b""


async def test_a_full_table_refuses_a_device_until_one_sleeps(home):
    async with table(home, devices=2) as wire:
        first, second = await wire.join(), await wire.join()
        await first.listen()
        await second.listen()
        response = await wire.post("join", phone="0" * 16)
        assert (response.status_code, "2" in response.text) == (503, True)
        assert (await wire.post("join", phone=first.id)).status_code == 200
        second.writer.close()
        await until(lambda: not wire.server.clients.get(second.id).phone.is_awake)
        assert (await wire.post("join", phone="0" * 16)).status_code == 200
        assert [(await each.send({"back": True})).status_code for each in (first, second)] == [200, 409]


async def test_too_many_requests(home):
    async with table(home, burst=2, requests_a_second=0.001) as wire:
        responses = [await wire.http.get(f"/{code}") for code in ("wrong", wire.code, wire.code)]
    assert [each.status_code for each in responses] == [403, 200, 429]
    assert "0.001" in responses[-1].text and "content-security-policy" in responses[-1].headers


@pytest.mark.parametrize("limit", ["connections", "connections_from_one"])
async def test_too_many_connections(home, limit):
    async with table(home, **{limit: 2}) as wire:
        (reader, writer), _ = await wire.connect(), await wire.connect()
        response = await wire.raw(b"")
        assert (response.status_code, "2" in response.text) == (503, True)
        assert "content-security-policy" in response.headers
        writer.write(wire.head("GET", f"/{wire.code}", "Connection: close"))
        assert (await rest_of(reader)).startswith(b"HTTP/1.1 200")
        assert (await wire.http.get(f"/{wire.code}")).status_code == 200


def test_the_manual_gives_the_limits_that_are_kept():
    limits = Limits()
    manual = (ROOT / "docs" / "phones.md").read_text(encoding="utf-8")
    assert all(re.search(rf" {seconds}\ss\b", manual) for seconds in (SILENCE_SECONDS, SAME_MOMENT_SECONDS))
    table = manual.partition("| Limit |")[2].partition("\n\n")[0]
    values = [row.split("|")[2].replace(",", "") for row in table.splitlines()[2:]]
    assert [[float(figure) for figure in re.findall(r"\d+(?:\.\d+)?", value)] for value in values] == [
        [limits.devices],
        [limits.request_bytes, limits.request_seconds],
        [limits.requests_a_second, limits.burst],
        [limits.connections, limits.connections_from_one],
        [limits.idle_seconds],
        [0.1],  # test_a_locked_file_is_told_to_the_one_who_moved
    ]
