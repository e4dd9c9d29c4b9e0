"""The command that looks up a rule."""

from collections.abc import Sequence
from typing import Annotated

import typer

from companion.cli.blocks import draw
from companion.cli.options import AsJson, GameName, group
from companion.cli.output import JsonObject, emit
from companion.conversation.lookup.lesson_cards import GUIDES
from companion.conversation.lookup.rule_search import Rule, find_rules, nearest_rules
from companion.core.blocks import Section, TableBlock, Text
from companion.core.errors import Unreadable
from companion.core.text.user_text import cited
from companion.games import GAMES

commands = group()
_MOST_OTHERS = 5


@commands.command(epilog="\b\nExample: companion rules can I open for myself")
def rules(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[QUESTION]", help="A question, or a topic's key or title.")
    ] = None,
    game: Annotated[GameName | None, typer.Option(case_sensitive=False, help="Look in this game only.")] = None,
    as_json: AsJson = False,
) -> None:
    """Answer a question on the rules. With no question, list the topics."""
    words = words or []
    if game is None and words and words[0].lower() in GAMES:
        game, words = GameName(words[0].lower()), words[1:]
    question = " ".join(words).strip()
    found = find_rules(game, question)
    if not found:
        raise Unreadable(_say_no_match(question, nearest_rules(game, question)))
    by_game: dict[str, list[Rule]] = {}
    for rule in found:
        by_game.setdefault(rule.game, []).append(rule)
    section_of = _best_rule if question else _topic_list
    emit(as_json, {"topics": list(map(_rule_data, found))}, draw(map(section_of, by_game.values())))


def _say_no_match(question: str, nearest: Sequence[Rule]) -> str:
    rows = [(f"companion rules {rule.game} {rule.topic.key}", rule.topic.title) for rule in nearest]
    suggestions = ["The nearest:", *draw([TableBlock("", (), rows, left=2)], indent=2)] if rows else []
    first = f"No rule fits {cited(question)}. The rulebook may not cover it."
    return "\n".join([first, *suggestions, "For the list of topics: companion rules"])


def _rule_data(rule: Rule) -> JsonObject:
    fields = rule.topic._asdict()
    del fields["questions"], fields["guide"]
    return {"game": rule.game, **fields}


def _topic_list(found: Sequence[Rule]) -> Section:
    return Section(
        found[0].game_title, [TableBlock("", (), [(rule.topic.key, rule.topic.title) for rule in found], left=2)]
    )


def _best_rule(found: Sequence[Rule]) -> Section:
    """Return the best search result, `found[0]`, in full, followed by its guide's command and the next few results."""
    best, others = found[0], ", ".join(rule.topic.key for rule in found[1:][:_MOST_OTHERS])
    blocks = list(best.section().blocks)
    if guide := GUIDES.get(best.topic.guide):
        blocks.append(Text(f"{guide.label}, {guide.summary}: {guide.command.format(game=best.game)}"))
    if others:
        blocks.append(Text(f"See also: {others}"))
    return best.section()._replace(blocks=blocks)
