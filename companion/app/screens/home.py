"""The home screen: the app's title, above lists of choices that the arrow keys move through."""

from companion.app.blocks import page_width
from companion.app.keys import SHARED_KEYS
from companion.app.layout import beside, large_text
from companion.app.screens.page import PageScreen
from companion.app.styles import DIM
from companion.app.text import Part, centred
from companion.app.widgets.body import Body, scrolling
from companion.app.widgets.chips import Chip
from companion.conversation.page import Back, Picked, Reply
from companion.core.blocks import Items, walk


class HomeScreen(PageScreen):
    _at: int | None = None
    """The index of the highlighted item, or None until an arrow key is pressed."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" and super().check_action(action, parameters)

    def redraw(self) -> None:
        super().redraw()
        self.call_after_refresh(self._check_results)

    def _check_results(self) -> None:
        """Have the device verify the latest games' saved results. This is slow, so it runs after the first paint."""
        if self.shows_current_place and self.check_action("pick", ("check_results",)):
            self.send(Picked("check_results"))

    def _commands(self) -> list[str]:
        return [item.choice for block in walk(self.page.blocks) if isinstance(block, Items) for item in block.items]

    def _marked(self) -> str:
        """Return the highlighted command's id. Until an arrow is pressed, that is the page's default or first item."""
        commands = self._commands()
        if self._at is None:
            return self.page.question.default or commands[0]
        return commands[min(self._at, len(commands) - 1)]

    def lay_out(self, width: int, height: int) -> Body:
        room = page_width(self.page.blocks, width - 2)
        has_mark = self.prompt.chips.at < 0 and not self.page.question.is_in_form
        title = beside(large_text("Table ", "$text-primary"), large_text("Companion", "$text-accent"))
        lines: list[Part] = [centred(row, room) for row in title]
        if self.is_tall:
            lines.append(centred(("does the counting while you play with the cardboard", DIM), room))
        lines += self.drawer._replace(marked=self._marked() if has_mark else "").lines(self.page.blocks, room)
        return scrolling([*[""] * ((height - len(lines)) // 2), *lines], margin=(width - room) // 2)

    def chips(self) -> list[Chip]:
        if self.page.question.is_in_form:
            return super().chips()
        return [*super().chips(), Chip("Quit", self.services.ask_to_close, SHARED_KEYS["quit"])]

    def send(self, reply: Reply) -> None:
        if isinstance(reply, Back) and not self.page.question.is_in_form:
            self.show_message(("Ctrl+Q closes the app.", DIM))
        else:
            super().send(reply)
            if not self.shows_current_place:
                self._at = None

    def navigate(self, key: str) -> bool:
        """Move the highlight through the lists with Up and Down. Left and Right move it to the chips below."""
        if key not in ("up", "down"):
            self.view.redraw()
            return super().navigate(key)
        if self.prompt.chips.at < 0:
            commands = self._commands()
            self._at = (commands.index(self._marked()) + (1 if key == "down" else -1)) % len(commands)
        self.redraw()
        return True

    def pick_marked_item(self) -> bool:
        self.send(Picked(self._marked()))
        return True
