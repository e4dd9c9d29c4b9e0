"""Asks the box's questions: one row or one card at a time, checked and read back."""

from collections.abc import Mapping
from typing import Any

from companion.core.box import Box, Path, Row, dotted
from companion.core.surprises import printed_surprises
from companion.core.text.english import capital
from companion.guide.pickers import ask, confirm
from companion.guide.steps import Flow, Option, choose, with_detail


def question_key(box: Box, key: str) -> str:
    """The key under which a row is asked for: its card's, if it is on one."""
    path, _ = box.schema.locate(key)
    return dotted(path[:-1] if box.schema.card(path[:-1]) else path)


def say_answer(box: Box, key: str) -> str | None:
    """The box's answer in plain words, or None while a needed part of it is missing."""
    rows = box.schema.rows_at(key)
    if any(box.get(*path) is None and not row.optional for path, row in rows.items()):
        return None
    said = {row.label: row.kind.say(box.get(*path)) for path, row in rows.items() if box.get(*path) is not None}
    return " · ".join(text if len(rows) == 1 else f"{name} {text}" for name, text in said.items())


def interview(box: Box, key: str) -> Flow[dict[Path, Any]]:
    """The rows of one question."""
    key = question_key(box, key)
    rows = box.schema.rows_at(key)
    if len(rows) == 1:
        return (yield from _one_row(box, *next(iter(rows.items()))))
    return (yield from _card(box, key, rows))


def _doubts(box: Box, path: Path, value: Any) -> list[str]:
    """What speaks against an answer, with each row called by its title and not by its key."""
    titles = {row.path: f"“{row.title}”" for row in box.schema.rows}
    doubts = box.schema.doubts(box.with_rows({path: value}))
    return [doubt.naming(lambda row: titles.get(row, dotted(row))) for doubt in doubts if path in doubt.rows]


def _one_row(box: Box, path: Path, row: Row) -> Flow[dict[Path, Any]]:
    alike = {box.get(*other.path): other for other in box.schema.rows if row.like and other.like == row.like}
    fitting = [value for value, other in alike.items() if value and other != row and not _doubts(box, path, value)]
    short_cuts = [
        Option(f"Same as: {alike[value].title}", value, key=key) for key, value in zip("=~", fitting, strict=False)
    ]
    now = [f"Now: {row.kind.say(box.get(*path))}"] if box.get(*path) is not None else []
    while True:
        value = yield from with_detail([row.where, *now], ask(row.kind, row.title, None, short_cuts))
        doubts = [*_doubts(box, path, value), *printed_surprises(row.kind, value)]
        count = f" ({len(value)} in all)" if isinstance(value, tuple) else ""
        read_back = [f"{row.title}{count}:", row.kind.say(value), *(f"⚠ {doubt}" for doubt in doubts)]
        if doubts:
            if not (yield from confirm("That looks wrong. Answer again?", "Yes", "No, keep it", read_back)):
                return {path: value}
        elif (yield from confirm("Is that what the cardboard says?", "Yes, remember it", "No, again", read_back)):
            return {path: value}


def _card(box: Box, key: str, rows: Mapping[Path, Row]) -> Flow[dict[Path, Any]]:
    title, where = box.schema.question(key)
    at, _ = box.schema.locate(key)
    card = box.schema.card(at)
    answers: dict[Path, Any] = {}

    def value_of(path: Path) -> Any:
        return answers.get(path, box.get(*path))

    def picture(asking: Path | None = None) -> list[str]:
        said = {
            path[-1]: "▶ ? ◀" if path == asking else "…" if value_of(path) is None else row.kind.say(value_of(path))
            for path, row in rows.items()
        }
        if card and card.layout:
            return [where, *card.layout(at[-1], said)]
        return [f"{title}. {where}", "", *(f"  {row.title}: {said[path[-1]]}" for path, row in rows.items())]

    todo = [path for path in rows if value_of(path) is None]
    while True:
        for path in todo:
            answers[path] = yield from with_detail(picture(path), ask(rows[path].kind, capital(rows[path].title)))
        changes = [Option(f"Change {row.label}", path) for path, row in rows.items()]
        far = [f"⚠ {said}" for path, value in answers.items() for said in printed_surprises(rows[path].kind, value)]
        answer = yield from choose(
            "Is that what the cardboard says?",
            [Option("Yes, remember it", None, key="y"), *changes],
            0,
            detail=[*picture(), *far],
        )
        if answer is None:
            return answers
        todo = [answer]
