"""Works the real app as a user would: by keys and clicks, reading only the screen."""

from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from companion.app.app import Companion
from companion.conversation.evening import Evening
from tests.conversation.person import AtDevice, started_device


class User(AtDevice):
    def __init__(self, pilot):
        self.pilot, self.app, self.device = pilot, pilot.app, pilot.app.device
        self.presses = 0
        """Keys and clicks so far."""

    @property
    def prompt(self):
        return self.app.screen.prompt

    @property
    def question(self):
        return self.app.screen.page.question

    @property
    def offered(self):
        """The label of each chip, by its key."""
        return {chip.key: chip.label for chip in self.prompt.offered}

    def poll(self):
        """What the app does twice a second."""
        self.device.poll()

    async def press(self, *keys):
        for key in keys:
            character = key if len(key) == 1 else None
            self.app.post_message(events.Key(_character_to_key(key) if character else key, character))
            self.presses += 1
            await self.pilot._wait_for_screen()

    async def enter(self, *lines):
        for line in lines:
            await self.press(*line, "enter")

    async def lines(self):
        """The screen as text."""
        await self.pilot.pause()
        await self.pilot.pause(0)
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def sees(self):
        return "\n".join(await self.lines())

    async def reads(self):
        """The screen with its line breaks taken out."""
        return " ".join((await self.sees()).split())

    async def click(self, words, last=True):
        """Clicks where these words stand on the screen: the lowest such place, or the highest."""
        from rich.cells import cell_len

        found = [(cell_len(line[: line.index(words)]), y) for y, line in enumerate(await self.lines()) if words in line]
        assert found, f"{words!r} is not on the screen:\n{await self.sees()}"
        await self.click_at(*found[-1 if last else 0])

    async def click_at(self, x, y):
        self.presses += 1
        self.app.habit.forget()  # the pilot's clicks go straight to the screen, past the app that would do this
        await self.pilot.click(offset=(x, y))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot._wait_for_screen()

    async def burst(self, *keys):
        """Keys that arrive together, before the app has dealt with the first."""
        for key in keys:
            character = key if len(key) == 1 else None
            self.app.post_message(events.Key(_character_to_key(key) if character else key, character))
        await self.sees()

    async def click_chip(self, number):
        chips = self.prompt.chips
        for _ in range(len(chips.options)):
            await self.pilot.pause()
            for y in range(chips.region.y, chips.region.bottom):
                for x in range(chips.region.x, chips.region.right, 2):
                    if self.app.screen.get_style_at(x, y).meta.get("chip") == number:
                        return await self.click_at(x, y)
            chips.on_mouse_scroll_down()
        raise AssertionError(f"The option {chips.options[number].label} never comes into view.")


@asynccontextmanager
async def using(home, file=None, *, demo=None, size=(80, 24)):
    device = started_device(Evening(home), file, demo=demo)
    try:
        async with Companion(device, keeps_theme=not demo).run_test(size=size) as pilot:
            await pilot.pause()
            yield User(pilot)
    finally:
        device.evening.close()
