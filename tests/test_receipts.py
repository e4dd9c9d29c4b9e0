"""On random games, the figures in every receipt are the changes in the books.

Each receipt is read as a player would read it, and booked on the figures from before the move. Every sum in it must
be right, and the figures must end as the books do, so a change that it leaves out fails too.
"""

import re

import pytest

from tests.random_games import steps_of

TRACKS = {"amenities": "amenities", "attendance": "attendance", "ticket price": "ticket"}


def receipts(name, seed):
    """Each receipt, with the tables before and after its move."""
    replay = steps_of(name, seed)[-1].replay
    before = replay.table_after(0)
    for receipt, table in replay.walk():
        after = table.copy()
        yield before, receipt, after
        before = after


def number(text):
    return int(text.replace("−", "-").replace(" ", ""))


def fest_books(table):
    state = table.state
    books = {"master": state.master, **state.faders, **{("knob", genre): line for genre, line in state.knobs.items()}}
    for player in state.players:
        keys = ("money", "sponsors", "hand", "hype", "venue", *TRACKS.values())
        books |= {(player.name, key): getattr(player, key) for key in keys}
    return books


def move_money(books, name, amount, was, now, is_capped):
    assert (int(was), int(now)) == (books[name, "money"], min(50, books[name, "money"] + amount))
    assert bool(is_capped) == (int(was) + amount > 50)
    books[name, "money"] = int(now)


def worked_out(working):
    """The amount that a receipt's working comes to, or None for a reason that is no sum."""
    if found := re.fullmatch(r"(\d+)(?: projects?)? × (?:.*volume )?(\d+)", working):
        return int(found[1]) * int(found[2])
    if found := re.fullmatch(r"attendance (\d+) \+ ticket price (\d+).*", working):
        return max(5, int(found[1]) + int(found[2]))
    if found := re.fullmatch(r"cost (\d+)(?: ([+−] \d+) for its position)?(?: \+ 3 × (\d+) of .*)?", working):
        return abs(int(found[1]) + number(found[2] or "0") + 3 * int(found[3] or 0))
    return None


def read_fest(books, box, name, text):
    if found := re.fullmatch(r"(\w+) (collects|pays) (\d+)(?: \((.*)\))?, (\d+) → (\d+)( \(the most\))?", text):
        amount = int(found[3])
        assert worked_out(found[4] or "") in (None, amount)
        move_money(books, found[1], amount if found[2] == "collects" else -amount, *found.groups()[4:])
    elif incomes := re.findall(r"(\w+) \+(\d+) \((\d+) → (\d+)( \(the most\))?\)", text):
        for player, amount, *moved in incomes:
            move_money(books, player, int(amount), *moved)
    elif found := re.fullmatch(r"(\w+) fader → (\d+) of \d+", text):
        books[found[1]] += 1
        assert books[found[1]] == int(found[2])
    elif found := re.search(r"the (\w+) fader goes back", text):
        books[found[1]] = 0
    elif found := re.fullmatch(r"(.+) knob \+(\d) → volume (\d+)", text):
        books["knob", found[1]] += int(found[2])
        assert box.get("knob")[books["knob", found[1]]] == int(found[3])
    elif found := re.fullmatch(r"hype \+(\d+)(?: \((.*)\))? → (?:space (\d+)|the last space.*)", text):
        assert worked_out(found[2] or "") in (None, int(found[1]))
        landing = books[name, "hype"] + int(found[1])
        assert landing == int(found[3]) if found[3] else landing >= len(box.get("hype"))
        books[name, "hype"] = int(found[3] or 0)
    elif found := re.fullmatch(r"sponsor income \+(\d+) → (\d+)", text):
        books[name, "sponsors"] += int(found[1])
        assert books[name, "sponsors"] == int(found[2])
    elif found := re.match(r"([a-z ]+) \+(\d+) → value (\d+)", text):
        track = TRACKS[found[1]]
        books[name, track] += int(found[2])
        assert box.get("tracks", track, "values")[books[name, track]] == int(found[3])
    elif found := re.fullmatch(r"(\w+) takes (a|\d+) projects? into the hand", text):
        books[found[1], "hand"] += 1 if found[2] == "a" else int(found[2])
    elif found := re.fullmatch(r"(\d+) left in (\w+)'s hand", text):
        books[found[2], "hand"] = int(found[1])
    elif found := re.fullmatch(r"(\w+) builds .*, (\d+) VP", text):
        books[found[1], "venue"] += int(found[2])
    else:
        assert "→" not in text or "→ board" in text


@pytest.mark.parametrize("seed", range(24))
def test_fest_seasons_receipts_are_its_books(seed):
    for before, receipt, after in receipts("fest", seed):
        books, move = fest_books(before), receipt.move
        if move.values.get("hand"):
            books[move.player, "hand"] -= 1
        for note in receipt.notes:
            read_fest(books, after.box, move.player, note.text)
        assert books == fest_books(after), receipt.line


@pytest.mark.parametrize(
    ("line", "receipt"),
    [
        ("lose money:3", "Janis's money −3, 20 → 17"),
        ("lose money:24", "Janis's money −20, 20 → 0"),
        ("set money 12", "Corrected Janis's money from 20 to 12 · Janis's money: 20 → 12"),
    ],
)
def test_what_the_random_games_never_enter(fest, line, receipt):
    assert fest().play(line) == receipt
