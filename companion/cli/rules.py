"""The rule look-up."""

from collections.abc import Sequence
from textwrap import fill
from typing import Annotated

import typer

from companion.cli.layout import columns, paragraphs
from companion.cli.options import AsJson, GameName, group
from companion.cli.output import emit
from companion.conversation.lookup.rule_search import Rule, find_rules, nearest_rules
from companion.core.errors import Unreadable
from companion.core.text.user_text import cited
from companion.games import GAMES

_WIDTH = 78
_MOST_OTHERS = 5

commands = group("")


@commands.command(epilog="\b\nExample: companion rules can I open for myself")
def rules(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[QUESTION]", help="A question or a word. Without it, the topics are listed."),
    ] = None,
    game: Annotated[GameName | None, typer.Option(case_sensitive=False, help="Look in this game only.")] = None,
    as_json: AsJson = False,
) -> None:
    """Answer a question on the rules, and name the rulebook's section."""
    words = words or []
    if game is None and words and words[0].lower() in GAMES:
        game, words = GameName(words[0].lower()), words[1:]
    phrase = " ".join(words).strip()
    found = find_rules(game, phrase)
    if not found:
        raise Unreadable(_nothing_fits(phrase, nearest_rules(game, phrase)))
    by_game: dict[str, list[Rule]] = {}
    for rule in found:
        by_game.setdefault(rule.game, []).append(rule)
    lines_of = _best_rule if phrase else _topic_list
    emit(as_json, {"topics": [_as_json(rule) for rule in found]}, paragraphs(map(lines_of, by_game.values())))


def _nothing_fits(phrase: str, nearest: Sequence[Rule]) -> str:
    lines = [f"No rule fits {cited(phrase)}. The rulebook may not cover it."]
    if nearest:
        rows = [[f"  companion rules {rule.game} {rule.topic.key}", rule.topic.title] for rule in nearest]
        lines += ["The nearest:", *columns(rows, left=2)]
    return "\n".join([*lines, "For the list of topics: companion rules"])


def _as_json(rule: Rule) -> dict[str, object]:
    fields = rule.topic._asdict()
    del fields["questions"]
    return {"game": rule.game, **fields}


def _topic_list(found: Sequence[Rule]) -> list[str]:
    return [found[0].game_title, *columns([[f"  {rule.topic.key}", rule.topic.title] for rule in found], left=2)]


def _best_rule(found: Sequence[Rule]) -> list[str]:
    best, *others = (rule.topic for rule in found)
    lines = [
        f"{found[0].game_title}: {best.title}",
        fill(best.text, _WIDTH, initial_indent="  ", subsequent_indent="  "),
    ]
    if best.section:
        lines.append(f"  Rulebook: {best.section}")
    if best.ruling:
        lines.append(fill(best.ruling, _WIDTH, initial_indent="  Ruling: ", subsequent_indent="  "))
    if others:
        keys = ", ".join(topic.key for topic in others[:_MOST_OTHERS])
        lines.append(fill(keys, _WIDTH, initial_indent="  See also: ", subsequent_indent="  ", break_on_hyphens=False))
    return lines
