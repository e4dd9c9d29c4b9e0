"""Performing a Show."""

from companion.core.benefits import Benefit
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.matching import slug
from companion.hair import rounds, rulebook, scores
from companion.hair.box import PAY_TO_PLAY
from companion.hair.dice import Placement, placing
from companion.hair.ledger import Books
from companion.hair.state import Band, Play
from companion.hair.values import TO_PLAY

ADVICE = {"rocked": "rocks", "kicked-ass": "kicks ass"}


def show_name(card: str) -> str:
    """A Show card's printed name, or the venue's where its number stands in for the card."""
    return rulebook.LOCATIONS[card] if card in rulebook.VENUES else printed_name(card)


def is_by_hand(move: Move) -> bool:
    """Whether the move is a Show that gives its venue and result, in place of a card."""
    return move.values.get("card") in rulebook.VENUES


def qualifies(band: Band, to_play: Benefit) -> bool:
    """Whether the band meets a requirement without paying."""
    has = {"fans": band.fans, "songs": len(band.songs)}
    for option in to_play:
        if all(need.kind in has and has[need.kind] >= need.amount for need in option):
            return True
    return not to_play


def price_to_play(box: Box, card: str) -> int | None:
    """The Volume that pay-to-play takes, or None for a Show that has none."""
    if box.get("shows", card, "play") is None and slug(card) in PAY_TO_PLAY:
        return PAY_TO_PLAY[slug(card)]
    to_play: Benefit = box.need("shows", card, "play")
    prices = [need.amount for option in to_play for need in option if need.kind == "volume"]
    return prices[0] if prices else None


def lacks_sticker(band: Band, venue: str) -> list[str]:
    """The lower venues that the band has yet to play."""
    return [lower for lower in rulebook.VENUES if lower < venue and lower not in band.stickers]


def show(play: Play) -> None:
    """With a venue's number in place of a card, the move gives this performance's result and reward itself."""
    move, card = play.move, play.move["card"]
    by_hand = is_by_hand(move)
    if by_hand and not move["result"]:
        raise Unreadable(
            "Name the Show card, or give the result.",
            notation=f"Write it as in show {card} {move['die']} result=rocked reward=awesome:2.",
        )
    venue = card if by_hand else str(play.box.need("shows", scores.need_card(play.box, "shows", card), "level"))
    rounds.begin_turn(play)
    books = Books(play)
    _admit(books, venue, None if by_hand else card)
    play.state.on_top.pop(venue, None)
    with placing(play, venue) as placement:
        if placement.first:
            books.benefits([scores.HEADLINER], "headliner")
        spend = placement.spend()
        result = move["result"] or _perform(placement, card, spend)
        play.receipt.outcome = result
        placement.headline(f"{rulebook.RESULTS[result]} at {show_name(card)}")
        if move["reward"] or by_hand:
            books.benefits(move["reward"], "Show")
        else:
            for source, reward in scores.rewards(play.box, card, result, _setlist_songs(books, card)).items():
                books.benefits([reward], source)
        if venue not in books.band.stickers:
            books.add_stickers([venue])
            play.chore(f"Put a Sticker on {rulebook.LOCATIONS[venue]}")
        if venue == rulebook.VENUES[-1] and result == "kicked-ass":
            books.set_kick_ass(True)


def showing(play: Play) -> None:
    """Notes which Show is on top at its venue. Only the options at a glance go by it."""
    card = scores.need_card(play.box, "shows", play.move["card"])
    venue = str(play.box.need("shows", card, "level"))
    play.state.on_top[venue] = card
    play.headline(f"{printed_name(card)} is on top at {rulebook.LOCATIONS[venue]}")


def _setlist_songs(books: Books, card: str) -> int:
    """How many of the band's Songs earn the setlist bonus. The box is not asked while it has no Songs."""
    if not books.band.songs:
        return 0
    setlist = books.play.box.need("shows", card, "setlist")
    if not setlist:
        return 0
    wanted, _ = setlist
    return books.band.held(wanted)


def _admit(books: Books, venue: str, card: str | None) -> None:
    """Checks what a band needs before its die is placed, so that no waiting Boost token can help."""
    play, band, name = books.play, books.band, rulebook.LOCATIONS[venue]
    if lower := lacks_sticker(band, venue):
        gap = f"{band.name} has not yet performed at {listed(rulebook.LOCATIONS[each] for each in lower)}."
        play.breach("sticker", gap, "Work up from the lowest level")
        if not play.move.forced:  # after an edit, this Show alone is flagged for it
            books.add_stickers(lower)
    if venue in band.visited:
        gap = f"{band.name} has played {name} this round, and cannot open for themselves."
        play.breach("show", gap, "Go to another location")
    if card and play.state.shows.setdefault(venue, card) != card:
        on_top = printed_name(play.state.shows[venue])
        play.breach("show", f"{name} shows {on_top} all this round.", f"Perform {on_top}")
    if play.move["fee"]:
        _pay_stated_fee(books, card)
    elif play.move["pay"]:
        _pay_printed_price(books, card)
    elif card:
        _check_qualifies(books, card)


def _pay_stated_fee(books: Books, card: str | None) -> None:
    play, fee = books.play, books.play.move["fee"]
    if card and play.box.get("shows", card, "play") is not None:
        price = price_to_play(play.box, card)
        if not price:
            play.breach("pay-to-play", f"{printed_name(card)} has no pay-to-play.", "Pay nothing", "Leave out fee.")
        elif price != fee:
            gap = f"{printed_name(card)} takes {price} Volume to play, not {fee}."
            play.breach("pay-to-play", gap, "Pay what the card asks", "Write pay in place of fee.")
    books.pay(fee, "pay-to-play")


def _pay_printed_price(books: Books, card: str | None) -> None:
    if not card:
        raise Unreadable("With no Show card, say how much Volume was paid to play.", notation="Write it as fee=N.")
    price = price_to_play(books.play.box, card)
    if price is None:
        books.play.breach("pay-to-play", f"{printed_name(card)} has no pay-to-play.", "Pay nothing", "Leave out pay.")
    else:
        books.pay(price, "pay-to-play")


def _check_qualifies(books: Books, card: str) -> None:
    play, band = books.play, books.band
    to_play = play.box.need("shows", card, "play")
    if qualifies(band, to_play):
        return
    has = f"{band.name} has {band.fans} Fans and {counted(len(band.songs), 'Song')}"
    gap = f"{printed_name(card)} needs {TO_PLAY.say(to_play)}; {has}."
    if price_to_play(play.box, card):
        play.breach("pay-to-play", gap, "Pay the Volume to play", "Add pay.")
    else:
        play.breach("pay-to-play", gap, "Go to another location")


def _perform(placement: Placement, card: str, spend: int) -> str:
    """Works out the Performance score, and returns the key of its result."""
    play = placement.play
    tests, rocked = play.box.need("shows", card, "tests"), play.box.need("shows", card, "rocked")
    flyers = play.state.tops(placement.location).count(play.seat)
    rating = rulebook.rating(placement.band.picks[tests])
    parts = rulebook.show_parts(placement.die, rating, flyers, spend, placement.bonus(tests), rulebook.RATINGS[tests])
    score = sum(parts.values())
    play.note(f"Performance score {score} ({rulebook.working(parts)})")
    can_rock = score + placement.band.volume // rulebook.VOLUME_PER_POINT >= rocked
    is_known = play.box.get("shows", card, "kicked") is not None
    chart = scores.chart(play.box, card) if can_rock or is_known else {"sucked": 0, "rocked": rocked}
    placement.advise(score, chart, ADVICE)
    return rulebook.grade(score, chart)
