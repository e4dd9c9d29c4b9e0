"""Asks before something that is half entered is dropped. The device knows nothing of this screen."""

from collections.abc import Callable, Iterator, Sequence

from companion.app.screens.frame import Frame
from companion.app.screens.kinds import OverlayScreen
from companion.app.text import WARN, Part, wrapped
from companion.conversation.page import Choice, Headline, Page, Picked, Question, Reply


class UnfinishedScreen(OverlayScreen):
    def __init__(self, about: Frame, unfinished: Sequence[str], prompt: str, then: Callable[[], object]) -> None:
        """`then` is called after a yes."""
        choices = Choice("yes", "Yes, drop it"), Choice("no", "No, go back to it")
        question = Question(prompt, choices, id=about.page.question.id)
        why_refused = about.page.message if about.page.draft else ()
        super().__init__(about.place, Page(Headline("Not saved yet"), (), why_refused, question))
        self._unfinished, self._then = unfinished, then

    def lines(self, width: int) -> Iterator[Part]:
        for sentence in self._unfinished:
            yield ""
            yield from wrapped((sentence, WARN), width)

    def closed_by(self, reply: Reply) -> None:
        if reply == Picked("yes"):
            self._then()
