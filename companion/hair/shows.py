"""Venues: performing a Show, in a whole game (`show`) and in check mode (`perform`).

Either move can give a venue's number in place of a Show card. The Show is then "by hand": the move states its result
and its reward.
"""

from companion.core.benefits import Benefit
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.moves import Move
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.matching import slug
from companion.hair.box import PAY_TO_PLAY, need_card
from companion.hair.check_mode import CheckLedger, stated_score
from companion.hair.dice import Placement, placing
from companion.hair.ledger import Ledger
from companion.hair.rounds import begin_turn
from companion.hair.rulebook import LOCATIONS, MAX_VOLUME, RATINGS, VENUES
from companion.hair.scores import HEADLINER, GradeChart, GradedScore, show_chart, show_rewards, show_score
from companion.hair.state import Band, Play
from companion.hair.values import TESTED, TO_PLAY, show_name

_HEADLINES = {
    "sucked": ("{name} sucked at {show}", "{name} sucked at {show} with a {die}"),
    "rocked": ("{name} rocked at {show}", "{name} rocked at {show} with a {die}"),
    "kicked-ass": ("{name} kicked ass at {show}", "{name} kicked ass at {show} with a {die}"),
}
"""The receipt's first line for each Show result: one template for check mode, and one for a whole game."""
_HEADLINER, _FEE = "first band at the venue", "the To Play fee"


def is_by_hand(move: Move) -> bool:
    return move.values.get("card") in VENUES


def qualifies(band: Band, to_play: Benefit) -> bool:
    """Return whether the band meets one of a Show's requirements without paying."""
    has = {"fans": band.fans, "songs": len(band.songs)}
    return not to_play or any(all(has.get(need.kind, -1) >= need.amount for need in option) for option in to_play)


def price_to_play(box: Box, card: str) -> int | None:
    """Return a Show's pay-to-play price in Volume, or None if it has none."""
    if box.get("shows", card, "play") is None and slug(card) in PAY_TO_PLAY:
        return PAY_TO_PLAY[slug(card)]
    to_play: Benefit = box.need("shows", card, "play")
    return next((need.amount for option in to_play for need in option if need.kind == "volume"), None)


def missing_stickers(band: Band, venue: str) -> list[str]:
    """Return the lower venues at which the band must still perform before it may perform at `venue`."""
    return [lower for lower in VENUES if lower < venue and lower not in band.stickers]


def venue_of(box: Box, card: str) -> str:
    """Return the venue ("1" to "3") of `card`, a Show's name or a venue. Raise `Missing` if its level is unknown."""
    return card if card in VENUES else str(box.need("shows", need_card(box, "shows", card), "level"))


def _require_result(move: Move, example: str) -> None:
    if is_by_hand(move) and not move["result"]:
        notation = f"Write it as in {example} result=rocked reward=awesome:2."
        raise Unreadable("Name the Show card, or give the result.", notation=notation)


def _grade(play: Play, score: GradedScore) -> str:
    """Write the Performance score on the receipt, and return the Show's result."""
    play.note(f"Performance score {score.total} ({score.working})", id="score")
    play.receipt.score = score.total
    return score.grade


def _book_result(ledger: Ledger, result: str, setlist_songs: int, *, headliner: bool = False) -> None:
    """Write a Show's result on the receipt, and give the band the rewards that the move states or the card pays."""
    play, move = ledger.play, ledger.play.move
    in_check_mode, in_whole_game = _HEADLINES[result]
    headline = in_whole_game if isinstance(ledger, Placement) else in_check_mode
    play.headline(headline.format(name=play.name, show=show_name(move["card"]), die=move["die"]))
    play.receipt.outcome = result
    if move["reward"] or is_by_hand(move):
        rewards = [("Show", reward) for reward in move["reward"]]
    else:
        rewards = list(show_rewards(play.box, move["card"], result, setlist_songs).items())
    for source, reward in [(_HEADLINER, HEADLINER), *rewards] if headliner else rewards:
        ledger.receive([reward], source)


def _check_kick_ass(ledger: Ledger, result: str) -> None:
    """Mark Kick Ass as met if the band kicked ass at level III. The card's level is looked up only if it matters."""
    play = ledger.play
    if result == "kicked-ass" and not ledger.band.kickass and venue_of(play.box, play.move["card"]) == VENUES[-1]:
        ledger.set_kick_ass(True)


def show(play: Play) -> None:
    """Perform a Show in a whole game, taking the Flyers, the rating and the Songs from the game's state."""
    move, card = play.move, play.move["card"]
    _require_result(move, f"show {card} {move['die']}")
    venue = venue_of(play.box, card)
    begin_turn(play)
    _enter_venue(Ledger(play), venue, None if is_by_hand(move) else card)
    play.state.on_top.pop(venue, None)
    with placing(play, venue) as placement:
        if placement.is_first:
            placement.receive([HEADLINER], _HEADLINER)
        placement.pay_for_score()
        if is_by_hand(move):
            scores = (_score_on_board(placement, tested, {}) for tested in TESTED.labels)
            play.note(f"Score {listed((f'{each.total} ({each.working})' for each in scores), 'or')}", id="score")
        result = move["result"] or _result_on_board(placement, card)
        _book_result(placement, result, _setlist_songs(placement))
        if venue not in placement.band.stickers:
            placement.add_stickers([venue])
            play.note(f"Put a Sticker on {LOCATIONS[venue]}", "chore")
        _check_kick_ass(placement, result)


def perform(play: Play) -> None:
    """Perform a Show in check mode. The board is not tracked, so the move states the Flyers, rating and Songs."""
    move, card = play.move, play.move["card"]
    _require_result(move, f"perform {card}")
    if not is_by_hand(move) and (move["result"] or move["reward"]):
        notation = "Write the venue's number in place of the card, or leave out result and reward."
        raise Unreadable("A Show card gives the result and the reward itself.", notation=notation)
    level = card if is_by_hand(move) else play.box.get("shows", need_card(play.box, "shows", card), "level")
    ledger, result = CheckLedger(play), move["result"]
    place = str(level or card)
    ledger.visit(place, f"{play.name} has been to {show_name(place)} in round {play.state.round} already.")
    ledger.pay(move["fee"], _FEE)
    ledger.pay_for_score()
    if not result:
        ledger.learn_rating()
        score = stated_score(play.table, move)
        result = _grade(play, score)
        ledger.advise(score)
    _book_result(ledger, result, move["setlist"], headliner=move["headliner"])
    if ledger.band.volume > MAX_VOLUME:
        play.note(f"Volume over {MAX_VOLUME} must be spent by the end of the turn", "warn")
    _check_kick_ass(ledger, result)


def showing(play: Play) -> None:
    """Record which Show card is on top of its venue's pile. It only affects which Shows a turn's menu offers."""
    card = need_card(play.box, "shows", play.move["card"])
    venue = str(play.box.need("shows", card, "level"))
    play.state.on_top[venue] = card
    play.headline(f"{printed_name(card)} is on top at {LOCATIONS[venue]}")


def _score_on_board(placement: Placement, tested: str, chart: GradeChart) -> GradedScore:
    play, rating = placement.play, placement.band.rating(tested)
    flyers, bonus = play.state.tops(placement.location).count(play.seat), placement.cards.bonus(tested)
    return show_score(chart, RATINGS[tested], placement.die, rating, flyers, play.move["spend"], bonus)


def _result_on_board(placement: Placement, card: str) -> str:
    """Score a Show and return its result. The KICKED ASS threshold is required only if ROCKED is within reach."""
    play, box, band = placement.play, placement.play.box, placement.band
    tested, rocked = box.need("shows", card, "tests"), box.need("shows", card, "rocked")
    score = _score_on_board(placement, tested, {"sucked": 0, "rocked": rocked})
    if score.upgrades.get("rocked", 0) <= band.volume or box.get("shows", card, "kicked") is not None:
        score = score._replace(chart=show_chart(box, card))
    result = _grade(play, score)
    placement.suggest_upgrade(score)
    return result


def _setlist_songs(ledger: Ledger) -> int:
    """Count the band's Songs that earn the setlist bonus. The box is asked for the bonus only if it can matter."""
    move = ledger.play.move
    if move["reward"] or is_by_hand(move) or not ledger.band.songs:
        return 0
    setlist = ledger.play.box.need("shows", move["card"], "setlist")
    return ledger.band.count_songs(setlist[0]) if setlist else 0


def _enter_venue(ledger: Ledger, venue: str, card: str | None) -> None:
    """Check that the band may play at `venue`, and take any fee. Boost tokens lying there come too late to help."""
    play, band, name = ledger.play, ledger.band, LOCATIONS[venue]
    if lower := missing_stickers(band, venue):
        gap = f"{band.name} has not yet performed at {listed(LOCATIONS[each] for each in lower)}."
        play.breach("sticker", gap, "Perform there first")
        if not play.move.forced:  # after an edit, this Show alone is flagged for it
            ledger.add_stickers(lower)
    if venue in band.visited:
        gap = f"{band.name} has played at {name} in this round already."
        play.breach("show", gap, "Go to another location")
    if card and play.state.shows.setdefault(venue, card) != card:
        on_top = printed_name(play.state.shows[venue])
        play.breach("show", f"The Show at {name} is {on_top} for all of this round.", f"Perform {on_top}")
    if play.move["fee"] or play.move["pay"]:
        _pay_to_play(ledger, card)
    elif card and not qualifies(band, to_play := play.box.need("shows", card, "play")):
        songs = counted(len(band.songs), "Song")
        gap = f"{printed_name(card)} needs {TO_PLAY.say(to_play)}; {band.name} has {band.fans} Fans and {songs}."
        if price_to_play(play.box, card):
            play.breach("pay-to-play", gap, "Pay the Volume to play", "Add pay.")
        else:
            play.breach("pay-to-play", gap, "Go to another location")


def _pay_to_play(ledger: Ledger, card: str | None) -> None:
    """Pay the fee that the move states, or else the price on the card."""
    play, fee = ledger.play, ledger.play.move["fee"]
    if not card and not fee:
        raise Unreadable("With no Show card, say how much Volume was paid to play.", notation="Write it as fee=N.")
    price = fee
    if card and not (fee and play.box.get("shows", card, "play") is None):
        price, title = price_to_play(play.box, card), printed_name(card)
        if price is None or (fee and not price):
            notation = "Leave out fee." if fee else "Leave out pay."
            play.breach("pay-to-play", f"You cannot pay Volume to play at {title}.", "Pay nothing", notation)
        elif fee and fee != price:
            gap = f"{title} takes {price} Volume to play, not {fee}."
            play.breach("pay-to-play", gap, "Pay what the card asks", "Write pay in place of fee.")
    if fee or price is not None:
        ledger.pay(fee or price, _FEE)
