"""The command that prints a game's lesson."""

from companion.cli.blocks import draw
from companion.cli.options import AsJson, WhichGame, group
from companion.cli.output import JsonObject, emit
from companion.conversation.lookup.lesson_cards import LessonCard, lesson_cards
from companion.core.blocks import Section, Text, plain
from companion.games import GAMES

commands = group()


@commands.command(epilog="\b\nExample: companion teach fest")
def teach(game: WhichGame, as_json: AsJson = False) -> None:
    """Print a lesson of five minutes: the goal, a turn, how the game ends, and what is easy to forget."""
    cards = lesson_cards(game)
    sections = [Section(f"{at}. {card.title}", [Text(""), *card.blocks]) for at, card in enumerate(cards, 1)]
    lines = draw([f"How to play {GAMES[game].title}", *sections])
    emit(as_json, {"game": game.value, "cards": list(map(_card_data, cards))}, lines)


def _card_data(card: LessonCard) -> JsonObject:
    text = "\n\n".join(plain(paragraph.words) for paragraph in card.paragraphs)
    return {"id": card.id, "title": card.title, "picture": draw([card.picture]), "text": text}
