"""Receipts, sorted for reading."""

from companion.core.errors import Breach
from companion.core.receipts import FigureChange, Note, Receipt, summarize


def change(*parts):
    return Note("change", "", FigureChange(*parts))


def lines(summary):
    return [(owner.player, [str(each) for each in owner.changes]) for owner in summary.owners]


def test_a_figure_goes_from_its_first_value_to_its_last_with_every_reason():
    booking = Receipt("book", notes=[change("Simone", "money", 20, 12, "artist"), change("Simone", "hype", 0, 3)])
    refresh = Receipt(
        "end", notes=[change("Janis", "money", 5, 7, "income"), change("Simone", "money", 12, 16, "income")]
    )
    assert lines(summarize([booking, refresh])) == [
        ("Simone", ["money 20 → 16 (−8 artist, +4 income)", "hype 0 → 3"]),
        ("Janis", ["money 5 → 7 (income)"]),
    ]


def test_a_figure_that_ends_where_it_began_is_still_told():
    receipt = Receipt("", notes=[change("Axl", "Volume", 4, 1), change("Axl", "Volume", 1, 4, "Gear")])
    assert lines(summarize([receipt])) == [("Axl", ["Volume stays 4 (−3, +3 Gear)"])]


def test_a_figure_in_words_has_reasons_but_no_amounts():
    receipt = Receipt("", notes=[change(None, "turn", "Axl", "Lita"), change(None, "turn", "Lita", "Joan", "no dice")])
    assert lines(summarize([receipt])) == [(None, ["turn: Axl → Joan (no dice)"])]


def test_notes_are_sorted_by_tone_and_broken_rules_lead_the_warnings():
    notes = [Note(tone, tone.upper()) for tone in ("warn", "tip", "turn", "owed", "book")]
    notes += [Note("chore", "Refill", instruction="CHORE"), Note("chore", "Covered by another instruction")]
    first = Receipt("collect", headline="Janis collected money", notes=notes)
    second = Receipt("bild wc", breaches=[Breach("money", "Too dear.", "Collect money")])
    summary = summarize([first, second])
    assert summary.headlines == ("Janis collected money", "bild wc")
    assert summary.warnings == ("Too dear.", "WARN")
    assert summary.working + summary.chores + summary.owed == ("BOOK", "CHORE", "OWED")
    assert (summary.tips, summary.next_up, summary.owners) == (("TIP",), ("TURN",), ())
