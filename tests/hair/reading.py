"""Reads the facts on the receipts of the lines that a scrap played last."""

import re


def notes(scrap, tone):
    return [text for receipt in scrap.game.entered for text in receipt.texts(tone)]


def names_in(scrap, tone, *names):
    """Return, for each note of a tone, which of these names it holds."""
    return [[name for name in names if name in text] for text in notes(scrap, tone)]


def score_of(scrap, *lines):
    """Play any lines, and return the Song score or Performance score, which stands before its working."""
    if lines:
        scrap.play(*lines)
    (score,) = re.findall(r"(\d+) \(\d", " ".join(notes(scrap, "book")))
    return int(score)
