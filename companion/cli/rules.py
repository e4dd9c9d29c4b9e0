"""The rule look-up."""

from typing import Annotated

import typer

from companion.cli.shared import AsJson, GameName, columns, emit, group
from companion.core.errors import Unreadable
from companion.core.text.user_text import cited

commands = group("")


@commands.command(epilog="\b\nExample: companion rules flyer war")
def rules(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]", help="What to look up. Without it, the topics are listed.")
    ] = None,
    game: Annotated[GameName | None, typer.Option(case_sensitive=False, help="Look in this game only.")] = None,
    as_json: AsJson = False,
) -> None:
    """Look up a rule, with the ruling where the rulebook leaves it open."""
    from textwrap import fill

    from companion.core.topics import look_up
    from companion.fest import topics as fest
    from companion.hair import topics as hair

    games = {"fest": ("Fest Season", fest.TOPICS), "hair": ("Hair Band", hair.TOPICS)}
    words = words or []
    if game is None and words and words[0].lower() in games:
        game, words = GameName(words[0].lower()), words[1:]
    word = " ".join(words).strip()
    homes = {name: topics for name, (_, topics) in games.items() if game in (None, name)}
    every = list(dict.fromkeys(topic for topics in homes.values() for topic in topics))
    if not (found := look_up(every, word)):
        raise Unreadable(f"No rule mentions {cited(word)}. For the list of topics: companion rules")
    pairs = [(name, topic) for topic in found for name, topics in homes.items() if topic in topics]
    lines: list[str] = []
    for name in dict.fromkeys(name for name, _ in pairs):
        title, own = games[name][0], [topic for home, topic in pairs if home == name]
        if not word:
            lines += [title, *columns([[f"  {topic.key}", topic.title] for topic in homes[name]], left=2), ""]
            continue
        best, *others = own
        lines += [f"{title}: {best.title}", fill(best.text, 78, initial_indent="  ", subsequent_indent="  ")]
        if best.ruling:
            lines.append(fill(best.ruling, 78, initial_indent="  Ruling: ", subsequent_indent="  "))
        if others:
            lines.append("  See also: " + ", ".join(topic.key for topic in others[:5]))
        lines.append("")
    emit(as_json, {"topics": [{"game": name, **topic._asdict()} for name, topic in pairs]}, lines[:-1])
