"""Finds the names and figures in a sentence, whatever its wording."""

import re


def mentions(sentence, *facts):
    """Return whether each name or figure stands in the sentence as a whole word, in this order."""
    return bool(re.search(".*".join(rf"(?<!\w){re.escape(str(fact))}(?!\w)" for fact in facts), sentence))


def notes(game, line, tone):
    """Play a line, and return the notes of one tone on its last receipt."""
    game.play(line)
    return game.game.entered[-1].texts(tone)
