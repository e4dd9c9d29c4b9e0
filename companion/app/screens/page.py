"""The screen of any page: a banner, the blocks, a message, the prompt and the footer's keys."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from companion.app.blocks import BlockDrawer, has_cursor, page_width
from companion.app.layout import TALL, stacked
from companion.app.messages import MESSAGE_LINES, draw_banner, draw_message
from companion.app.screens.questions import QuestionScreen
from companion.app.styles import WARN
from companion.app.text import Part, cut, text
from companion.app.widgets.body import Body, BodyView
from companion.app.widgets.chips import Chip, Chips
from companion.app.widgets.prompt import Prompt
from companion.app.widgets.question import TextLines, height_of
from companion.conversation.messages import Line, Message
from companion.conversation.page import Page, Pasted, Picked, Pointed, Reply, Typed
from companion.conversation.place import Place
from companion.conversation.places import HOME
from companion.core.blocks import Checklist, Items, LabelledReceipt, TableBlock, Tabs, walk
from companion.core.lazy import Lazy

_HELP: Lazy[Callable[["PageScreen"], "PageScreen"]] = Lazy("companion.app.screens.overlays:HelpScreen")
UNFINISHED: Lazy[Callable[..., "PageScreen"]] = Lazy("companion.app.screens.overlays:UnfinishedScreen")
_WIDEST = 132
_KEPT_ABOVE_PROMPT = 6
"""The lines that the longest list of chips leaves for the body and the message."""
_KEPT_ABOVE_CARD = 3
"""The same for a card that has no move to preview."""
_LEAST_PREVIEW = 3


class PageScreen(QuestionScreen):
    """Shows a page of blocks. Subclasses override `lay_out` for custom drawing, or handle keys differently."""

    AUTO_FOCUS = "InputLine"

    def __init__(self, place: Place, page: Page) -> None:
        super().__init__(place, page)
        self.add_class("-tall" if self.is_tall else "-low")  # the first resize would, at the cost of a second styling
        self.is_ready = asyncio.Event()
        """Set once the screen can take keys."""
        self._has_news = False
        """Whether the message came from someone else's change. Its first line then stays above any preview."""
        self._preview_height = 0
        self._banner = BodyView(self._draw_banner, classes="banner")
        self.view = BodyView(self.lay_out, self.clicked)
        self.message_area = TextLines(classes="message")
        self.prompt = Prompt(self)
        self._footer = Chips(self.prompt.pick)

    @property
    def is_tall(self) -> bool:
        return self.app.size.height >= TALL

    @property
    def content_width(self) -> int:
        """The width that text and tables may use. In a very wide window they are centred."""
        return min(self.app.size.width, _WIDEST)

    @property
    def margin(self) -> int:
        """The number of blank columns to the left of the content."""
        return (self.app.size.width - self.content_width) // 2

    @property
    def _page_screens(self) -> list["PageScreen"]:
        return [screen for screen in self.app.screen_stack if isinstance(screen, PageScreen)]

    # Drawing.

    def compose(self) -> ComposeResult:
        yield from (self._banner, self.view, self.message_area, self.prompt, self._footer)

    def on_mount(self) -> None:
        self.set_focus(self.prompt.line)
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())
        self.is_ready.set()
        self.redraw()

    def on_resize(self) -> None:
        self.prompt.preview()

    def redraw(self) -> None:
        self._banner.redraw()
        self.view.redraw()
        self.prompt.ask()
        self._footer.show([Chip(each.binding.description, each.run, each.key) for each in self.bound_keys()])

    def show(self, page: Page) -> None:
        """Show `page` after an outside change. Typed text is kept, unless the open form has moved to another step."""
        self._has_news = page.message not in ((), self.page.message)
        before, self.page = self.page.question, page
        if before.is_in_form and before.step != page.question.step:
            self.prompt.start_line(page.draft)
        if self.is_ready.is_set():
            self.redraw()

    def _draw_banner(self, width: int, height: int) -> Body:
        return Body(draw_banner(self.page.headline, self.app.size, width, height))

    @property
    def drawer(self) -> BlockDrawer:
        picks = [(chip.leads_to.id, chip.key) for chip in self.prompt.offered if isinstance(chip.leads_to, Picked)]
        keys = {**dict(picks), **self.page.controls.keys}
        return BlockDrawer(self.app.size, self.page.players, keys, has_colours=not self.app.no_color)

    def lay_out(self, width: int, height: int) -> Body:
        """Return what to draw between the banner and the message, in a space of this size."""
        room = page_width(self.page.blocks, self.content_width - 2)
        return self.drawer.body(self.page.blocks, room)._replace(margin=(width - room) // 2)

    def legend(self) -> list[tuple[Part, str]]:
        """Return the marks of the screen's own drawing with their meanings, for the help."""
        return []

    # The message.

    def message(self) -> Content:
        return self._drawn(tuple(map(self._without_repeats, self.page.message)))

    def _without_repeats(self, item: Line | LabelledReceipt) -> Line | LabelledReceipt:
        """Leave out of a receipt what a player has yet to get, if the banner says so."""
        if isinstance(item, Line):
            return item
        owed = tuple(each for each in item.summary.owed if each not in self.page.headline.text)
        return item._replace(summary=item.summary._replace(owed=owed))

    def _shortened(self, drawn: Content) -> Content:
        """Truncate a message that ends with a receipt while a form is open, to leave room for the board."""
        lines, room = drawn.split(), max(1, self.message_room())
        has_receipt = any(isinstance(item, LabelledReceipt) for item in self.page.message)
        if not (self.page.question.is_in_form and has_receipt and len(lines) > room):
            return drawn
        return stacked([*lines[: room - 1], cut(text(lines[room - 1], " …"), self.app.size.width - 2)])

    def _drawn(self, message: Message) -> Content:
        """Draw a message. One that covers a table's lower half in any case uses that room, to stay readable."""
        width, room = self.app.size.width - 2, self.message_room()
        has_more_room = bool(self.page.board) and not (self.is_tall or self.page.question.card)
        drawn = draw_message(message, self.page.players, width, room, is_last_try=not has_more_room)
        if has_more_room and height_of(drawn.plain, width) > room:
            return draw_message(message, self.page.players, width, self.message_room(self.body_height_by_card() + 1))
        return drawn

    def least_body_height(self) -> int:
        """Return the least number of lines to keep for the body, however long the message is."""
        return 8

    def body_height_by_card(self) -> int:
        """Return the lines of the body that a card and its preview leave free if they can."""
        return 1

    @property
    def _inner_height(self) -> int:
        """The number of lines that the body, the message and the prompt share."""
        return self.app.size.height - (5 if self.is_tall else 2)

    @property
    def has_card_without_preview(self) -> bool:
        """Whether a card is open that has no move yet, or whose move is refused, as the card itself then says."""
        card = self.page.question.card
        return card is not None and (card.button.is_barred or not self.page.question.line)

    def prompt_room(self) -> int:
        return self._inner_height - (_KEPT_ABOVE_CARD if self.has_card_without_preview else _KEPT_ABOVE_PROMPT)

    def card_room(self) -> int:
        """Return how many lines a prompt with a card should take, to leave room for the body and the preview."""
        return self._inner_height - self.body_height_by_card() - max(_LEAST_PREVIEW, self._preview_height)

    def message_room(self, body_height: int | None = None) -> int:
        """Return how many lines the message may take, beside a body of this height or else of its least."""
        if body_height is None:
            body_height = self.body_height_by_card() if self.page.question.card else self.least_body_height()
        return min(12 if self.is_tall else MESSAGE_LINES, self._inner_height - self.prompt.line_count - body_height)

    def show_message(self, message: Part) -> None:
        self.message_area.styles.max_height = max(1, self.message_room(body_height=1))
        self.message_area.display = bool(message) or not self.page.question.card or self.message_room() > 0
        self.message_area.show(text(message))

    def preview(self, reply: Picked | Typed | None, warning: str = "") -> None:
        if reply == Typed("") and self.has_card_without_preview:
            reply = None
        told = self.services.device.preview(reply) if reply and self.shows_current_place else None
        lines = [self._drawn(told) if told else self.message()]
        if told and self._has_news:
            lines.insert(0, self.message().split()[0])
        message = stacked(filter(None, [text((warning, WARN)), *lines]))
        self._preview_height = height_of(message.plain, self.app.size.width - 2) if told else 0
        self.show_message(message if told else self._shortened(message))

    # Keys and clicks for the blocks.

    @property
    def _tabs(self) -> Tabs:
        return next((block for block in self.page.blocks if isinstance(block, Tabs)), Tabs({}, ""))

    @property
    def _has_checklist(self) -> bool:
        return any(isinstance(block, Checklist) for block in self.page.blocks)

    def hint(self) -> str:
        return "" if self._has_checklist and self.marked_choice() in ("done", "forward") else super().hint()

    def chips(self) -> list[Chip]:
        tabs = [] if self.page.question.is_in_form else [Picked(choice) for choice in self._tabs.labels]
        return [chip for chip in super().chips() if chip.leads_to not in tabs]

    def clicked(self, tags: Mapping[str, Any]) -> None:
        """Handle a click in the body. `tags` is the metadata that `tagged` attached to the clicked text."""
        question = self.page.question
        choices = self.page.commands if question.is_in_form else (*self.page.commands, *question.choices)
        if "row" in tags:
            self.finish_typing(partial(self.send, Pointed(tags["row"], is_tap=self._has_checklist)))
        elif any(choice.id == tags.get("choice") for choice in choices):
            self.send(Picked(tags["choice"]))

    def navigate(self, key: str) -> bool:
        # A letter works only while its choice is shown, since it is easily hit by mistake.
        shown = {item.choice for block in walk(self.page.blocks) if isinstance(block, Items) for item in block.items}
        keys = {each: sign for each, sign in self.page.controls.keys.items() if each in shown or not sign.isalpha()}
        picks = {keys.get(command.id): command.id for command in self.page.commands}
        if tabs := list(self._tabs.labels):
            at = tabs.index(self._tabs.open)
            picks |= {"left": tabs[at - 1], "right": tabs[(at + 1) % len(tabs)]}
            picks |= {str(number): tab for number, tab in enumerate(tabs, 1)}
        if self.page.question.topic == "lesson":
            picks |= {"left": "back", "right": "forward"}
        if self._has_checklist:
            picks[" "] = "tick"
        if key in picks:
            self.send(Picked(picks[key]))
            return True
        return self._move_in_body(key)

    def _move_in_body(self, key: str) -> bool:
        """Move a list's cursor, or else scroll. Return False for a key that does neither."""
        page = max(1, self.view.size.height - 1)
        if listed := next(filter(has_cursor, self.page.blocks), None):
            count = len(listed.rows if isinstance(listed, TableBlock) else listed.items)
            steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -count, "end": count}
            if key in steps:
                self.finish_typing(partial(self.send, Pointed(max(0, min(count - 1, (listed.at or 0) + steps[key])))))
        else:
            steps = {"up": -2, "down": 2, "pageup": -page, "pagedown": page}
            if key not in steps or not self.view.body.row_count:
                return False
            self.view.shift(steps[key])
        return key in steps

    def action_pick(self, command: str) -> None:
        """Run a page command. While the input line has text, Undo only clears it and Redo is refused."""
        if command == "undo" and self.prompt.line.value:
            self.prompt.back()
        elif command == "redo" and self.prompt.line.value:
            self.show_message(("Finish what you have begun first, or press Esc.", WARN))
        else:
            super().action_pick(command)

    def action_back(self) -> None:
        self.prompt.back()

    def action_help(self) -> None:
        self.app.push_screen(_HELP()(self))

    # Replies.

    def send(self, reply: Reply) -> None:
        """Send `reply` to the device, asking for confirmation first if that would discard unsaved input."""
        left = self._screens_left_by(reply.id) if isinstance(reply, Picked) else []
        self.ask_if_unfinished(left, "Go on, and drop it?", partial(self._answer, reply))

    def _screens_left_by(self, choice: str) -> list["PageScreen"]:
        """Return the screens whose unsaved input would be lost by picking `choice`."""
        if choice == "home":
            return [each for each in self._page_screens if each.place.NAME != HOME]
        if choice.startswith("move "):
            return [self]
        if choice in ("start", "rematch") or choice.startswith("demo "):
            above_list = list(takewhile(lambda each: not each.place.LISTS_GAMES, reversed(self._page_screens)))
            return above_list[1:] if choice == "start" else above_list
        return []

    def ask_if_unfinished(self, screens: Sequence["PageScreen"], prompt: str, then: Callable[[], object]) -> None:
        """Call `then`, but if any of `screens` has unsaved input, only after the user says yes to `prompt`."""
        if unfinished := [sentence for screen in screens for sentence in screen.unfinished()]:
            self.app.push_screen(UNFINISHED()(self._page_screens[-1], unfinished, prompt, then))
        else:
            then()

    def unfinished(self) -> list[str]:
        """Describe this screen's unsaved input, such as typed text or an open form, one sentence for each item."""
        form, typed = self.place.tasks.form, self.prompt.line.value.strip()
        sentences = []
        if unsaved := (self.place.tasks.held or self.place.unsaved).strip():
            sentences.append(f"Entered, but not saved: {unsaved}")
        if form and form.step:
            sentences.append(f"Begun, but not answered: {form.step.prompt}")
        if typed:
            sentences.append(f"Typed, but not saved: {typed}")
        return sentences

    def _answer(self, reply: Reply) -> None:
        """Pass `reply` to the device and draw the next page. Text answers the question shown when typing began."""
        before = self.page
        question = self.prompt.typed_for if isinstance(reply, Typed | Pasted) else before.question.id
        page = self.services.device.answer(question, reply)
        is_command = isinstance(reply, Picked) and any(reply.id == each.id for each in before.commands)
        if self.shows_current_place:
            self.page, self._has_news = page, False
            is_same_line = page.draft == before.draft and page.question.is_in_form == before.question.is_in_form
            if not (is_command and is_same_line):
                self.prompt.start_line(page.draft)
            if not (page.board or any(map(has_cursor, page.blocks))) and page.blocks[:1] != before.blocks[:1]:
                self.view.top = 0
            self.answered()
            self.redraw()
        elif not is_command:
            self.prompt.start_line(None)
        self.services.follow_device()

    def answered(self) -> None:
        """Let a subclass react after a reply has set `self.page`, before that page is drawn."""
