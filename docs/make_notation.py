"""Writes the move reference at the end of notation.md from the definitions of the moves."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion.core.moves import Field, Verb
from companion.core.table import Rules
from companion.core.values import Name, Number, Switch, Word
from companion.games import GAMES

PAGE = Path(__file__).with_name("notation.md")
MARK = "<!-- Everything below is written by: python docs/make_notation.py -->"


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _takes(field: Field) -> str:
    kind = field.kind
    if isinstance(kind, Number):
        return f"{kind.low} to {kind.high}"
    if isinstance(kind, Word):
        return " ".join(f"`{word}`" for word in kind.labels)
    if isinstance(kind, Switch):
        return "the word alone"
    return "a name" if isinstance(kind, Name) else f"`{kind.placeholder}`"


def _move(rules: Rules[Any], verb: Verb, explained: set[tuple[str, str]]) -> Iterator[str]:
    depths = ", ".join(depth for depth, verbs in rules.verbs.items() if verb.name in verbs)
    yield from (
        f"### {verb.name}",
        "",
        f"`{verb.usage}`",
        "",
        verb.help + f" Depths: {depths}." * (depths != "full"),
        "",
    )
    if fields := [field for field in verb.fields if field.required or (field.name, field.prompt) not in explained]:
        yield from (_row("field", "takes", "answers"), "|---|---|---|")
        yield from (_row(f"`{field.name}`", _takes(field), field.prompt.rstrip(":")) for field in fields)
        yield ""
    explained.update((field.name, field.prompt) for field in fields)


def _game(rules: Rules[Any]) -> Iterator[str]:
    yield from (f"## {rules.title}", "", _row("benefit", "means"), "|---|---|")
    for word, sort in rules.benefits.gains.types.items():
        details = "".join(f":{kind.placeholder}" for kind in sort.details)
        yield _row(f"`{word}{details if sort.needs_details or not details else f'[{details}]'}`", sort.label)
    yield ""
    explained: set[tuple[str, str]] = set()
    verbs = {name: verb for each in rules.verbs.values() for name, verb in each.items()}
    for verb in sorted(verbs.values(), key=lambda verb: (not verb.action, verb.name)):
        yield from _move(rules, verb, explained)


def page() -> str:
    """The page as it should be."""
    by_hand = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    return "\n".join([by_hand + MARK, "", *(line for game in GAMES for line in _game(GAMES[game].rules()))])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
