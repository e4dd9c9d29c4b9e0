"""The screen on which a piece is filled in: its pictures, with the lit space moved by the arrow keys."""

from functools import partial

from companion.app.piece_pictures import pieces_body
from companion.app.screens.page import PageScreen
from companion.app.widgets.body import Body
from companion.conversation.page import Pointed
from companion.core.blocks import PiecePicture
from companion.forms.steps import Takes

_STEPS = {"up": -1, "down": 1}


class PieceScreen(PageScreen):
    @property
    def _pictures(self) -> list[PiecePicture]:
        return [block for block in self.page.blocks if isinstance(block, PiecePicture)]

    @property
    def takes_text(self) -> bool:
        return self.page.question.reads_text

    def could_begin(self, typed: str) -> bool:
        """Return whether an answer can begin with this text. A benefit can be typed by its name."""
        is_benefit = self.takes_text and self.page.question.takes is Takes.CHOICE
        return typed[:2].isalpha() if is_benefit else super().could_begin(typed)

    def lay_out(self, width: int, height: int) -> Body:
        return pieces_body(self._pictures, self.content_width - 2)._replace(margin=self.margin + 1)

    def navigate(self, key: str) -> bool:
        if key not in _STEPS:
            return super().navigate(key)
        lit = next((space.number or 0 for picture in self._pictures for space in picture.spaces if space.is_lit), -1)
        self.finish_typing(partial(self.send, Pointed(max(0, lit + _STEPS[key]))))
        return True
