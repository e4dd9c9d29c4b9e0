"""Offer an unfinished game what has been corrected in the user's box."""

from contextlib import suppress
from functools import reduce

from companion.conversation.box.answers import AnsweredElsewhere, with_box_answers
from companion.conversation.box.corrections import Correction, corrections
from companion.conversation.mend.reports import say_differences
from companion.conversation.messages import line
from companion.conversation.play.file_place import FilePlace
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.game import AnyGame, Game
from companion.forms.pickers import confirm
from companion.forms.steps import Flow

_MOST_SHOWN = 4


def offer_corrections(place: FilePlace) -> Task[None]:
    """Every device is asked, and the first answer settles it."""
    if offered := corrections(place.shared.file):
        with suppress(AnsweredElsewhere):
            yield from _offer(place, offered)


def _offer(place: FilePlace, offered: list[Correction]) -> Task[None]:
    rows = {path: value for each in offered for path, value in each.rows.items()}

    def question() -> Flow[bool]:
        if corrections(place.shared.file) != offered:
            raise AnsweredElsewhere
        detail = [each.sentence for each in offered[:_MOST_SHOWN]]
        if offered[_MOST_SHOWN:]:
            detail.append(f"In all, {len(offered)} rows differ.")
        prompt = "Your box has been corrected. Use that in this game too?"
        return confirm(prompt, "Yes, correct it", "No, play on", detail, -1)

    def corrected(game: AnyGame) -> AnyGame:
        return game.checked_successor(game.answer(rows))

    if not (yield from ask(question)):
        yield from place.commit(lambda game: reduce(Game.passing, [each.question for each in offered], game))
        return
    yield from with_box_answers(place, lambda: place.shared.preview(corrected))
    after = yield from place.commit(corrected)
    differs = say_differences(place.report(place.shared.file.before, after).differences)
    place.say(line(Span("✓ This game is corrected. ", "strong"), differs))
