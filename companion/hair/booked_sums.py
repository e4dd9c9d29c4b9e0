"""Songs and Shows in a win check by itself: the sum is worked out from what the move says, and its result is booked.

No dice, Songs, Gear or Flyers are tracked there, so whatever a result does to those is left to the table as a chore.
"""

from typing import NamedTuple

from companion.core.benefits import Benefit, Bundle, Gain
from companion.core.errors import Ambiguous, Unreadable
from companion.core.moves import Move
from companion.core.text.english import listed
from companion.hair import check_mode, rulebook, scores
from companion.hair.calculators import more_volume
from companion.hair.dice import checked_spend
from companion.hair.ledger import Books
from companion.hair.shows import is_by_hand, show_name
from companion.hair.state import Play, Table, band_of
from companion.hair.values import REWARD


class Score(NamedTuple):
    parts: dict[str, int]
    chart: dict[str, int]
    labels: dict[str, str]
    """The printed name of each line of the chart."""

    @property
    def total(self) -> int:
        return sum(self.parts.values())

    @property
    def grade(self) -> str:
        return rulebook.grade(self.total, self.chart)


def tested(table: Table, move: Move) -> str:
    """The rating that the move's score adds."""
    if "card" not in move.values:
        return "songwriting"
    name: str = table.box.need("shows", move["card"], "tests")
    return name


def rating_for(table: Table, move: Move) -> int | None:
    """As the move gives it, or else as the books have it."""
    stated: int | None = move["rating"]
    return check_mode.rating(band_of(table, move), tested(table, move)) if stated is None else stated


def volume_for(table: Table, move: Move) -> int | None:
    """The band's Volume before the move: as the move gives it, or else as the books have it."""
    stated: int | None = move["volume"]
    return check_mode.volume(band_of(table, move)) if stated is None else stated


def score(table: Table, move: Move) -> Score:
    """Of a Song, or of a Show with a card."""
    rating, spend, bonus = rating_for(table, move) or 0, move["spend"], move["bonus"]
    if "card" not in move.values:
        parts = rulebook.song_parts(move["die"], rating, move["first"], spend, bonus)
        return Score(parts, rulebook.QUALITY_SCORES, rulebook.QUALITIES)
    parts = rulebook.show_parts(
        move["die"], rating, move["flyers"], spend, bonus, rulebook.RATINGS[tested(table, move)]
    )
    return Score(parts, scores.chart(table.box, move["card"]), rulebook.RESULTS)


def write(play: Play) -> None:
    books = _open_books(play)
    _pay(books, checked_spend(play), "raising the score")
    if play.move["first"]:
        _ask_if_twice(books, f"the first space at {rulebook.LOCATIONS['song']}")
    if play.move["search"]:
        _pay(books, rulebook.SEARCH_VOLUME, "searching the pile")
    quality = _work_out(books, "Song")
    play.receipt.outcome = quality
    play.headline(f"{play.name} wrote a {rulebook.song_name(quality)}")
    books.change("awesome", rulebook.QUALITY_AWESOME[quality], "Song")


def perform(play: Play) -> None:
    """With a venue's number in place of a card, the move gives the result and the reward itself."""
    move, card = play.move, play.move["card"]
    _check_card_or_result(play)
    books = _open_books(play)
    venue = card if is_by_hand(move) else play.box.get("shows", card, "level")
    _ask_if_twice(books, rulebook.LOCATIONS[str(venue)] if venue else show_name(card))
    _pay(books, move["fee"], "pay-to-play")
    _pay(books, checked_spend(play), "raising the score")
    if is_by_hand(move):
        result = move["result"]
        earned = [("Show", reward) for reward in move["reward"]]
    else:
        result = _work_out(books, "Performance")
        earned = list(scores.rewards(play.box, card, result, move["setlist"]).items())
    if move["headliner"]:
        earned.insert(0, ("headliner", scores.HEADLINER))
    play.receipt.outcome = result
    play.headline(f"{play.name} {rulebook.RESULTS[result]} at {show_name(card)}")
    _book_rewards(books, earned)
    if result == "kicked-ass" and not books.band.kickass and _venue(play) == rulebook.VENUES[-1]:
        books.set_kick_ass(True)


def _ask_if_twice(books: Books, place: str) -> None:
    """It is not refused, since a table may not be ending its rounds here."""
    band, play = books.band, books.play
    if place in band.once_a_round:
        play.add_surprises([f"{band.name} has been to {place} in round {play.state.round} already."])
    band.once_a_round |= {place}


def _check_card_or_result(play: Play) -> None:
    move = play.move
    if is_by_hand(move) and not move["result"]:
        example = f"Write it as in perform {move['card']} result=rocked reward=awesome:2."
        raise Unreadable("Name the Show card, or give the result.", notation=example)
    if not is_by_hand(move):
        if move["result"] or move["reward"]:
            example = "Write the venue's number in place of the card, or leave out result and reward."
            raise Unreadable("A Show card gives the result and the reward itself.", notation=example)
        scores.need_card(play.box, "shows", move["card"])


def _venue(play: Play) -> str:
    """The box is asked for a card's level only here, where it decides a requirement."""
    card: str = play.move["card"]
    return card if is_by_hand(play.move) else str(play.box.need("shows", card, "level"))


def _open_books(play: Play) -> Books:
    """The band's books, with the Volume that the move says its knob shows."""
    play.receipt.format = 2
    books = Books(play)
    stated, known = play.move["volume"], check_mode.volume(books.band)
    if stated is not None:
        check_mode.give_volume(books.band, stated)
        books.record("Volume", stated if known is None else known, stated, "as the knob shows")
    return books


def _pay(books: Books, volume: int, what: str) -> None:
    if not volume:
        return
    if check_mode.volume(books.band) is None:
        books.play.chore(f"Pay {volume} Volume for {what}")
    else:
        books.pay(volume, what)


def _work_out(books: Books, what: str) -> str:
    """Writes the score and what more Volume would buy on the receipt, and returns the line of the chart."""
    play, move = books.play, books.play.move
    name = tested(play.table, move)
    if move["rating"] is not None:
        check_mode.give_rating(books.band, name, move["rating"])
    elif check_mode.rating(books.band, name) is None:
        gap = f"{play.name}'s {rulebook.RATINGS[name]} rating has not been given."
        play.breach("ratings", gap, "Give it first", "Add rating=N, the white number.")
    found = score(play.table, move)
    play.note(f"{what} score {found.total} ({rulebook.working(found.parts)})")
    for advice in more_volume(found.total, found.chart, found.labels)[:1]:
        play.note(advice, "tip")
    if move["die"] == 6:
        play.chore("Draw a Drama card for the 6")
    return found.grade


def _book_rewards(books: Books, earned: list[tuple[str, Benefit]]) -> None:
    """Nothing is ever owed at this depth, so the move's `take` holds a side for each choice, in order."""
    taken: list[Benefit] = []
    for source, reward in earned:
        sides = reward
        if len(reward) > 1:
            sides = (_side_taken(books.play, reward, taken),)
            taken.append(sides)
        for bundle in sides:
            for gain in bundle:
                _gain(books, gain, source)
    if books.band.volume > rulebook.MAX_VOLUME:
        books.play.note(f"Volume over {rulebook.MAX_VOLUME} must be spent by the end of the turn", "warn")


def _side_taken(play: Play, choice: Benefit, before: list[Benefit]) -> Bundle:
    for said in play.move["take"][len(before) : len(before) + 1]:
        if len(said) == 1 and said[0] in choice:
            side: Bundle = said[0]
            return side
    sides = [(side,) for side in choice]
    meanings = [(REWARD.say(side), str(play.move.but(take=(*before, side)))) for side in sides]
    spellings = [f"take={','.join(map(REWARD.write, (*before, side)))}" for side in sides]
    raise Ambiguous(f"{play.name} takes which: {REWARD.say(choice)}?", meanings, f"Add {listed(spellings, 'or')}.")


def _gain(books: Books, gain: Gain, source: str) -> None:
    is_counted = gain.kind == "volume" and check_mode.volume(books.band) is not None
    if is_counted or gain.kind in ("awesome", "fans", "groupie", "note"):
        books.bundle((gain,), source)
    else:
        books.play.chore(f"Take {REWARD.gains.say(gain)} ({source})")
