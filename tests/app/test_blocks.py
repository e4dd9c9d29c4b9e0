"""A page that has no screen and no template of its own is drawn by both front ends."""

import pytest

from companion.conversation.page import Choice, Controls, Headline, Question
from companion.conversation.phone import Phone
from companion.conversation.place import Place
from companion.conversation.session import Session
from companion.core import blocks as b
from companion.core.receipts import summarize
from companion.web.drawing import draw
from tests.app.driver import using
from tests.conversation.phones import gathered
from tests.support import Scrap

MARKUP = "[b]<b>x"
RECEIPT = summarize(Scrap("fest").game.enter(["collect"]).entered)._replace(pieces=(), mover=None)
BLOCKS = [
    b.Text(("a", b.Span(MARKUP, "good"))),
    b.Items([b.Item(MARKUP, "value", "note", "✓", ["detail"], heading="heading")], at=0),
    b.Items([b.Item(MARKUP, note="note", choice="pick")]),
    b.Items([b.Item(MARKUP), b.Item("other")], is_inline=True),
    b.TableBlock("title", ("a", "b"), [(MARKUP, "1")], bars=[b.Bar(0.5, 0.2)], warnings=["few"], name_columns=1),
    b.TableBlock("", (), [("a", MARKUP)], left=2, at=0),
    b.ColumnChart(MARKUP, [b.Column("a", -2, "2"), b.Column("b", 7, "★", True)], "caption", "{count}", game="fest"),
    b.LineChart("title", {MARKUP: [0, 3, 9], "Bo": [0]}),
    b.Checklist([b.CheckPart(MARKUP, [b.CheckItem("a", MARKUP, MARKUP, True)], seat=0)]),
    b.Diagram(((b.Shape("number", "1", MARKUP), b.Shape("board", lines=(MARKUP,))),), MARKUP),
    b.PiecePicture("track", MARKUP, [MARKUP], [b.Position("1", [b.Space(MARKUP, True, 1)])], b.Space("3"), "End"),
    b.Meter(1, 2, MARKUP),
    b.Tabs({"pick": MARKUP}, "pick"),
    b.LabelledReceipt(b.Span(MARKUP), RECEIPT),
    b.Grid(("a",), (b.GridRow(MARKUP, (b.GridCell("1"),)),), ((0, 1),), (0, 1), False),
    b.Section("title", [b.Text(MARKUP, is_large=True)], "aside", "framed", "hair"),
    b.SideBySide([b.Section(MARKUP), b.Section("title", look="poster", game="fest")]),
]


class PlainPlace(Place):
    NAME = "plain"
    CONTROLS = Controls(keys={"pick": "k"})

    def __init__(self, device, blocks):
        super().__init__(device)
        self.shown, self.replies = blocks, []

    def headline(self):
        return Headline("Plain")

    def blocks(self):
        return self.shown

    def question(self):
        return Question("Which?", [Choice("pick", "Pick", lambda: self.replies.append("pick"))])

    def pointed(self, reply):
        self.replies.append(reply.row)
        self.shown = [block._replace(at=reply.row) if isinstance(block, b.Items) else block for block in self.shown]


def opened(device, blocks):
    device.open(place := PlainPlace(device, blocks))
    device.changed()
    return place


def test_every_kind_of_block_is_tried():
    assert {type(block) for block in BLOCKS} == set(b.Block.__args__) - {b.Art, b.QrCode}


async def test_the_terminal_draws_every_block_and_leaves_markup_as_text(home):
    async with using(home) as user:
        place = opened(user.device, [])
        for block in BLOCKS:
            place.shown = [block]
            user.device.changed()
            assert MARKUP in await user.sees(), block


@pytest.mark.parametrize("block", [*BLOCKS, b.QrCode(MARKUP)], ids=lambda block: type(block).__name__)
def test_a_phone_draws_every_block_and_leaves_markup_as_text(home, block):
    phone = Phone(Session(home))
    opened(phone, [block])
    html = draw(phone, phone.page()).html
    assert "[b]&lt;b&gt;x" in html and MARKUP not in html
    assert html.count("&#34;pick&#34;: &#34;pick&#34;") == 1


async def test_a_list_scrolls_with_its_cursor_between_the_blocks_around_it(home):
    items = [b.Item(f"item {number}.", details=["detail"]) for number in range(1000)]
    async with using(home) as user:
        place = opened(user.device, [b.Text("above"), b.Items(items, at=0), b.Text("below")])
        await user.wait()
        await user.press("down", "end")
        shown = await user.sees()
        assert all(words in shown for words in ("above", "item 999.", "below"))
        await user.click("item 997.")
        await user.press("k", "home")
        assert place.replies == [1, 999, 997, "pick", 0]
        assert "item 0." in await user.sees()
        await user.click_at(79, 17)  # low on the scroll bar
        assert "item 0." not in await user.sees()


def test_a_phones_menu_has_the_tables_commands(home):
    _, janis = gathered(home, ["Janis"], "fest")
    menu = draw(janis.device, janis.page).parts["menu"]
    wanted = ("plan", "log", "sums", "amend", "match", "details", "scores", "redo", "box", "seat", "home")
    assert [command for command in wanted if f'data-key="{command}"' not in menu] == []
