"""The page that shows a game's BG Stats link as a QR code."""

from companion.conversation.page import Choice, Headline, Question
from companion.conversation.place import BaseDevice, Place
from companion.core.blocks import Block, QrCode


class CodePlace(Place):
    NAME = "code"

    def __init__(self, device: BaseDevice, link: str) -> None:
        super().__init__(device)
        self._link = link

    def headline(self) -> Headline:
        return Headline("BG Stats · scan this with the phone (not yet tried in BG Stats)")

    def blocks(self) -> list[Block]:
        return [QrCode(self._link)]

    def question(self) -> Question:
        return Question("", [Choice("back", "Back", self.leave)], "reading", default="back")
