"""Works the real app as a user would: by keys and clicks, reading only the screen.

Textual's own pilot sleeps until the processor looks idle, while a clock paints frames that nobody sees. This driver
waits for the event loop to run out of work, and paints only when the user looks. That is quicker, and
no test depends on how quick the machine is.
"""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.css.stylesheet import Stylesheet
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.screen import Screen

from companion.app.app import Companion
from companion.app.widgets.body import BodyView
from companion.conversation.page import Picked
from companion.conversation.session import Session
from tests.conversation.person import AtDevice, started_device

_NEVER = 3600
_parse_rules = Stylesheet._parse_rules
_parsed = {}
_paint = Screen._compositor_refresh


def _parse_rules_once(stylesheet, css, read_from, **how):
    """Every app has the same style sheets, and Textual would parse them again for each."""
    key = (css, read_from, tuple(how.items()), tuple(stylesheet._variables.items()))
    if key not in _parsed:
        _parsed[key] = _parse_rules(stylesheet, css, read_from, **how)
    return _parsed[key]


async def _out_of_work():
    """Returns once every other task waits for a timer or for input."""
    await asyncio.sleep(0)
    while asyncio.get_running_loop()._ready:
        await asyncio.sleep(0)


def _key_event(key):
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, None)


class User(AtDevice):
    def __init__(self, app):
        self.app, self.device = app, app.device
        self.presses = 0
        """Keys and clicks so far."""

    @property
    def prompt(self):
        return self.app.screen.prompt

    @property
    def page(self):
        return self.app.screen.page

    @property
    def question(self):
        return self.page.question

    @property
    def place(self):
        return self.app.screen.place.NAME

    @property
    def message(self):
        """The text between the body and the question. Its wording belongs in a snapshot."""
        return self.app.screen.message_area.lines.plain

    def poll(self):
        """What the app does twice a second."""
        self.device.poll()

    async def wait(self):
        """Until the app has dealt with everything, and laid its screen out."""
        await _out_of_work()
        while self.app.screen_stack and self.app.screen._update_timer._active.is_set():
            self.app.screen._on_timer_update()
            await _out_of_work()

    async def press(self, *keys):
        """Presses keys, each after the app has dealt with the one before, and then lets the screen be laid out."""
        await self.press_unseen(*keys)
        await self.wait()

    async def press_unseen(self, *keys):
        for key in keys:
            self.app.post_message(_key_event(key))
            self.presses += 1
            await _out_of_work()

    async def enter(self, *lines):
        await self.press(*(key for line in lines for key in (*line, "enter")))

    async def burst(self, *keys):
        """Keys that arrive together, before the app has dealt with the first."""
        for key in keys:
            self.app.post_message(_key_event(key))
        await self.wait()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.wait()

    async def resize(self, width, height):
        size = self.app._driver._size = Size(width, height)
        self.app.post_message(events.Resize(size, size))
        await _out_of_work()
        self.app._check_resize()  # Textual would wait a moment, for the window to stop changing
        await self.wait()

    async def paint(self):
        await self.wait()
        if self.app.screen_stack:
            _paint(self.app.screen)

    async def lines(self):
        """The screen as text."""
        await self.paint()
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def sees(self):
        return "\n".join(await self.lines())

    async def reads(self):
        """The screen with its line breaks taken out."""
        return " ".join((await self.sees()).split())

    async def click(self, words, last=True):
        """Clicks where these words stand on the screen: the lowest such place, or the highest."""
        found = [(cell_len(line[: line.index(words)]), y) for y, line in enumerate(await self.lines()) if words in line]
        assert found, f"{words!r} is not on the screen:\n{await self.sees()}"
        await self.click_at(*found[-1 if last else 0])

    async def click_at(self, x, y):
        self.presses += 1
        self.app._click_chain_last_time = None  # never so quick as to be a double click
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, shift=False, meta=False, ctrl=False))
            await _out_of_work()
        await self.wait()

    async def click_tagged(self, widget, **tags):
        """Clicks the text in a widget that has these tags. Returns False if no such text is in view."""
        await self.wait()
        for y, strip in enumerate(widget.render_lines(widget.outer_size.region), widget.region.y):
            x = widget.region.x
            for segment in strip:
                if segment.style and tags.items() <= segment.style.meta.items():
                    await self.click_at(x, y)
                    return True
                x += segment.cell_length
        return False

    async def click_chip(self, number):
        chips = self.prompt.chips
        for _ in range(len(chips.options)):
            if await self.click_tagged(chips, chip=number):
                return
            chips.on_mouse_scroll_down()
        raise AssertionError(f"The option {chips.options[number].label} never comes into view.")

    async def click_on(self, *targets):
        """Clicks each choice by its id, in the body or else among the chips. A target may also be a chip's reply."""
        for target in targets:
            bodies = self.app.screen.query(BodyView) if isinstance(target, str) else ()
            for body in bodies:
                if await self.click_tagged(body, choice=target):
                    break
            else:
                wanted = Picked(target) if isinstance(target, str) else target
                leads = [(type(chip.leads_to), chip.leads_to) for chip in self.prompt.chips.options]
                await self.click_chip(leads.index((type(wanted), wanted)))


class AppHands:
    """The guided player's hands on the real app. They go by the chips as they are shown."""

    def __init__(self, user):
        self.user = user
        self.pressed = []

    @property
    def marked(self):
        return self.user.prompt.chips.at

    @property
    def chip_keys(self):
        prompt = self.user.prompt
        if prompt.card and prompt.card.rows.offered:  # the card's own rows show some of the keys
            return [*(chip.key for chip in prompt.offered), "Esc"]
        return [chip.key for chip in prompt.chips.options]

    async def press(self, route):
        self.pressed += route.keys
        await self.user.press(*route.keys)

    async def click(self, number):
        self.pressed.append(f"click {number}")
        prompt = self.user.prompt
        if not (prompt.card and prompt.card.rows.offered):
            await self.user.click_chip(number)
        elif (chip := prompt.offered[number]) in prompt.chips.options:
            await self.user.click_chip(prompt.chips.options.index(chip))
        else:
            prompt.card.click(chip.leads_to.id)
            await self.user.wait()


@asynccontextmanager
async def using(home, file=None, *, demo=None, size=(80, 24), listening=None):
    device = started_device(Session(home), file, demo=demo)
    try:
        with (
            patch("textual.screen.UPDATE_PERIOD", _NEVER),
            patch.object(Screen, "_compositor_refresh", lambda screen: screen._dirty_widgets.clear()),
            patch.object(Stylesheet, "_parse_rules", _parse_rules_once),
        ):
            app = Companion(device, keeps_theme=not demo, listening=listening)
            async with app.run_test(size=size):
                user = User(app)
                await user.wait()
                yield user
                await user.wait()
                for widget in app.screen.query("*") if app.screen_stack else ():
                    widget.render()  # the last screen must be drawable, even if the test has not looked at it
    finally:
        device.session.close()
