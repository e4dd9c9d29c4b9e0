"""Performing a Show."""

from companion.core.benefits import Benefit
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.text.english import listed
from companion.core.text.matching import slug
from companion.hair import cards, rounds, sums
from companion.hair.box import PAY_TO_PLAY, ToPlay
from companion.hair.dice import Placement, placing
from companion.hair.gains import Books
from companion.hair.state import Band, Play

ADVICE = {"rocked": "rocks", "kicked-ass": "kicks ass"}


def qualifies(band: Band, to_play: Benefit) -> bool:
    """Whether the band meets a requirement without paying."""
    have = {"fans": band.fans, "songs": len(band.songs), "volume": -1}
    return not to_play or any(all(have[need.kind] >= need.amount for need in option) for option in to_play)


def price_to_play(box: Box, card: str) -> int | None:
    if box.get("shows", card, "play") is None and slug(card) in PAY_TO_PLAY:
        return PAY_TO_PLAY[slug(card)]
    return next(
        (need.amount for option in box.need("shows", card, "play") for need in option if need.kind == "volume"), None
    )


def lacks_sticker(band: Band, venue: str) -> list[str]:
    return [lower for lower in sums.VENUES if lower < venue and lower not in band.stickers]


def show(play: Play) -> None:
    """With a venue's number in place of a card, the move gives this performance's result and reward itself."""
    move, card = play.move, play.move["card"]
    in_a_hurry = card in sums.VENUES
    if in_a_hurry and not move["result"]:
        raise Unreadable(
            f"Name the Show card, or give the result: show {card} {move['die']} result=rocked reward=awesome:2"
        )
    venue = card if in_a_hurry else str(play.box.need("shows", cards.need_card(play.box, "shows", card), "level"))
    rounds.begin_turn(play)
    books = Books(play)
    _admit(play, books, venue, None if in_a_hurry else card)
    with placing(play, venue) as placement:
        if placement.first:
            books.benefits([cards.HEADLINER], "headliner")
        spend = placement.spend()
        result = move["result"] or _perform(placement, card, spend)
        play.receipt.outcome = result
        play.note(f"{books.band.name} {sums.RESULTS[result].upper()}" + ("" if in_a_hurry else f" at {card}"))
        if move["reward"] or in_a_hurry:
            books.benefits(move["reward"], "Show")
        else:
            setlist = play.box.need("shows", card, "setlist") if books.band.songs else ()
            matching = sum(setlist[0] in song[:2] for song in books.band.songs) if setlist else 0
            for source, reward in cards.rewards(play.box, card, result, matching).items():
                books.benefits([reward], source)
        if venue not in books.band.stickers:
            books.band.stickers = tuple(sorted((*books.band.stickers, venue)))
            play.chore(f"put a Sticker on {sums.LOCATIONS[venue]}")
        if venue == sums.VENUES[-1] and result == "kicked-ass":
            books.band.kickass = True
            play.chore("cover the Kick Ass requirement")


def _admit(play: Play, books: Books, venue: str, card: str | None) -> None:
    """What a band needs before its die is placed, so that no waiting Boost token can help."""
    band, name = books.band, sums.LOCATIONS[venue]
    if lower := lacks_sticker(band, venue):
        gap = f"{band.name} has not yet performed at {listed(sums.LOCATIONS[each] for each in lower)}."
        play.breach("sticker", gap, "Work up from the lowest level")
        if not play.move.forced:  # after an edit, this Show alone is flagged for it
            band.stickers = tuple(sorted((*band.stickers, *lower)))
    if venue in band.visited:
        play.breach(
            "show",
            f"{band.name} has played {name} this round, and cannot open for themselves.",
            "Go to another location",
        )
    if card and play.state.shows.setdefault(venue, card) != card:
        play.breach(
            "show", f"{name} shows {play.state.shows[venue]} all this round.", f"Perform {play.state.shows[venue]}"
        )
    if fee := play.move["fee"]:
        if card and play.box.get("shows", card, "play") is not None and (price := price_to_play(play.box, card)) != fee:
            gap = f"{card} takes {price} Volume to play, not {fee}." if price else f"{card} has no pay-to-play."
            play.breach("pay-to-play", gap, "Write pay in place of fee" if price else "Leave out fee")
        books.pay(fee, "pay-to-play")
    elif play.move["pay"] and not card:
        raise Unreadable("With no card, give the Volume paid to play as fee=N.")
    elif card and play.move["pay"]:
        if (price := price_to_play(play.box, card)) is None:
            play.breach("pay-to-play", f"{card} has no pay-to-play.", "Leave out pay")
        books.pay(price or 0, "pay-to-play")
    elif card and not qualifies(band, to_play := play.box.need("shows", card, "play")):
        gap = f"{card} needs {ToPlay().say(to_play)}; {band.name} has {band.fans} Fans and {len(band.songs)} Songs."
        play.breach(
            "pay-to-play",
            gap,
            "Add pay to pay the Volume" if price_to_play(play.box, card) else "Go to another location",
        )


def _perform(placement: Placement, card: str, spend: int) -> str:
    play = placement.play
    tests, scores = play.box.need("shows", card, "tests"), cards.chart(play.box, card)
    flyers = play.state.tops(placement.location).count(play.seat)
    rating = sums.rating(placement.band.picks[tests])
    parts = sums.show_parts(placement.die, rating, flyers, spend, placement.bonus(tests), sums.RATINGS[tests])
    score = sum(parts.values())
    play.note(f"Performance score {score} ({sums.working(parts)})")
    placement.advise(score, scores, ADVICE)
    return sums.grade(score, scores)
