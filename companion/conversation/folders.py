"""Keeps the laptop's folders out of what a phone is told. A file is left its name."""

import os
from collections.abc import Iterable
from pathlib import Path

from companion.conversation.messages import Advice, LabelledReceipt, Line
from companion.conversation.page import Page
from companion.core.blocks import Span
from companion.store.files import named


def without_folders(page: Page, folders: Iterable[Path]) -> Page:
    starts = sorted((named(folder) + os.sep for folder in folders if folder.name), key=len, reverse=True)

    def cut(text: str) -> str:
        for start in starts:
            text = text.replace(start, "")
        return text

    def cut_part(part: Span | Advice) -> Span | Advice:
        return part._replace(text=cut(part.text)) if isinstance(part, Span) else part

    def cut_line(item: Line | LabelledReceipt) -> Line | LabelledReceipt:
        return Line(tuple(map(cut_part, item.parts))) if isinstance(item, Line) else item

    notice = page.notice._replace(text=cut(page.notice.text)) if page.notice else None
    return page._replace(message=tuple(map(cut_line, page.message)), notice=notice)
