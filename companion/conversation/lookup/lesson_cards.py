"""Reads a game's lesson, and fills in its figures, for the app and the command line."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from companion.core.blocks import Block, Diagram, Shape, Span, Text
from companion.games import GAMES

_BOLD = "**"


class Guide(NamedTuple):
    """A page for beginners that needs only a game's key."""

    label: str
    summary: str
    command: str
    """The command that prints it. `{game}` stands for the game's key."""


GUIDES = {
    "lesson": Guide("How to play", "a short lesson", "companion teach {game}"),
    "table_setup": Guide("Set up the table", "step by step", "companion setup {game} --players N"),
}
"""The guides, by the names of their places."""


class LessonCard(NamedTuple):
    id: str
    title: str
    picture: Diagram
    paragraphs: tuple[Text, ...]

    @property
    def blocks(self) -> list[Block]:
        return [self.picture, *(block for paragraph in self.paragraphs for block in (Text(""), paragraph))]


@cache
def lesson_cards(game: str) -> tuple[LessonCard, ...]:
    """Return the cards of the lesson for the game with this key, in order."""
    figures = GAMES[game].lesson_figures()()
    return tuple(_card(id, fields, figures) for id, fields in _read(GAMES[game].lesson).items())


@cache
def _read(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _card(id: str, fields: Mapping[str, Any], figures: Mapping[str, object]) -> LessonCard:
    rows = tuple(tuple(_shape(shape, figures) for shape in row) for row in fields["picture"])
    picture = Diagram(rows, fields.get("caption", "").format_map(figures))
    paragraphs = fields["text"].format_map(figures).split("\n\n")
    return LessonCard(id, fields["title"], picture, tuple(map(_paragraph, paragraphs)))


def _shape(fields: Mapping[str, Any], figures: Mapping[str, object]) -> Shape:
    filled = dict(fields)
    filled |= {name: fields[name].format_map(figures) for name in ("figure", "label", "note") if name in fields}
    filled["lines"] = tuple(line.format_map(figures) for line in fields.get("lines", ()))
    if "icon" in fields:
        filled["lines"] = tuple(_read(Path(__file__).with_name("pictograms.toml"))[fields["icon"]])
    return Shape(**filled)


def _paragraph(text: str) -> Text:
    """Convert text to a paragraph in which the words between two `_BOLD` marks stand out."""
    return Text(tuple(Span(run, "lead" if at % 2 else "plain") for at, run in enumerate(text.split(_BOLD))))
