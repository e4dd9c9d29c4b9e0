"""Callbacks for the fields of moves (whether to show one, which answers to offer), and previews of a die's gains."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.core.benefits import Gain
from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.receipts import Receipt
from companion.core.replay import apply, attempt
from companion.core.text.english import capital, counted, printed_name
from companion.core.text.matching import slug
from companion.forms.cards import Values
from companion.forms.fields import number_option
from companion.forms.steps import Option
from companion.hair.abilities import Use, known_uses
from companion.hair.effects import has_gain, works_at
from companion.hair.rulebook import FLYER_PLACES, LOCATIONS, RESULTS, VENUES, VOLUME_PER_POINT, white_number
from companion.hair.scores import GRADES, known_rewards
from companion.hair.shows import is_by_hand, missing_stickers, price_to_play, qualifies
from companion.hair.state import Band, Table, band_of, dice_spaces
from companion.hair.talents import is_reminder
from companion.hair.values import Posting, show_name

_Answers = list[Option[Values]]

PUT_UNDER = "went under the pile"
_HIGHEST_FEE = 9
_MAIN_GAINS = {"gear": "gear", "practice": "volume", "print": "flyers", "party": "boosts"}
_SIGNED_GAINS = {"volume": "Volume", "awesome": "Awesome", "fans": "Fans", "drama": "Drama"}


def location_of(table: Table, move: Move) -> str:
    """Return the key of the location where `move` places its die, or "" for a Show whose level is unknown."""
    if move.verb.name != "show":
        return move.verb.name
    return str(move["card"] if is_by_hand(move) else table.box.get("shows", move["card"] or "", "level") or "")


def is_full(table: Table, location: str) -> bool:
    spaces = dice_spaces(table, location)
    return spaces is not None and len(table.state.dice_on_spaces(location)) >= spaces


def may_play(table: Table, band: Band, venue: str) -> bool:
    """Return whether the band has the Stickers and a space to perform at `venue`, ignoring the Show's requirements."""
    if missing_stickers(band, venue) or venue in band.visited:
        return False
    can_stack = any(use.effect.stacks and use.effect.fee <= band.volume for use in known_uses(table, band))
    return band.groupies > 0 or can_stack or not is_full(table, venue)


def rivals_spaces(table: Table, move: Move) -> dict[int, int]:
    """Return the rivals' dice at the location of `move`, as a dict from the space's number to the owner's seat."""
    taken = enumerate(table.state.dice_on_spaces(location_of(table, move)), 1)
    return {space: die.seat for space, die in taken if die.seat != table.seat_of(move.player)}


def optional_uses(table: Table, move: Move) -> list[Use]:
    """Return the optional cards that the band could still use with the die in `move`, affordable or not."""
    band, location = band_of(table, move), location_of(table, move)
    optional = (use for use in known_uses(table, band) if use.effect.is_optional)
    copies = Counter(use for use in optional if works_at(use.effect.at, location, band.visited))
    named, has_manager = [slug(name) for name in move["use"]], bool(move["manager"])
    return [use for use, n in copies.items() if n > (has_manager if use.is_manager else named.count(slug(use.name)))]


def stacking_uses(table: Table, move: Move) -> list[Use]:
    """Return the affordable cards that would let the band stack the die in `move` on a rival's die."""
    uses = optional_uses(table, move) if rivals_spaces(table, move) else []
    return [use for use in uses if use.effect.stacks and use.effect.fee <= band_of(table, move).volume]


def uses_without_a_die(table: Table, band: Band) -> list[Use]:
    """Return the affordable cards that the band could use now, between placements."""
    uses = dict.fromkeys(known_uses(table, band))
    return [use for use in uses if use.effect.needs_no_die and use.effect.fee <= band.volume]


def reminders(table: Table, move: Move) -> Iterator[tuple[str, str]]:
    """Yield the name and the note of each card that the players have to apply by hand to the die in `move`.

    A card that works anywhere is mentioned only for a Song or a Show.
    """
    band, is_scored = band_of(table, move), move.verb.name in ("song", "show")

    def matters(at: str) -> bool:
        return works_at(at, location_of(table, move), band.visited) and (is_scored or at != "any")

    for talent in band.talents:
        if is_reminder(table, talent) and matters(talent.at):
            yield talent.name, talent.note or "the app does not count it"
    for use in known_uses(table, band):
        notes = [gain.details[0] for side in use.effect.outcomes for gain in side if gain.kind == "note"]
        if notes and is_scored and not use.effect.is_optional and matters(use.effect.at):
            yield use.name, notes[0]


# When a field is shown.


def by_hand(table: Table, move: Move) -> bool:
    return is_by_hand(move)


def with_a_card(table: Table, move: Move) -> bool:
    return not is_by_hand(move)


def boosts_wait(table: Table, move: Move) -> bool:
    return bool(table.state.boosts.get(location_of(table, move)))


def has_found_flyers(table: Table, move: Move) -> bool:
    return any(has_gain(token, "flyers") for token in move["found"])


def has_rolled(table: Table, move: Move) -> bool:
    return band_of(table, move).rolled is not None


def has_rivals_die(table: Table, move: Move) -> bool:
    return any(die.seat != table.seat_of(move.player) for die in table.state.dice.get(location_of(table, move), ()))


def can_spend_groupie(table: Table, move: Move) -> bool:
    return bool(band_of(table, move).groupies and location_of(table, move) in table.state.dice)


def lacks_rocker(table: Table, move: Move) -> bool:
    """Return whether the ratings of the Rocker who is being replaced are unknown."""
    return move["rocker"] not in band_of(table, move).rockers


# The answers that a field offers.


def changes(before: Move, after: Move) -> Values:
    """Return the values that turn one move into another on a card."""
    return {**dict.fromkeys(before.values), **after.values}


def as_it_is(table: Table, move: Move) -> Move:
    """Return `move` unchanged. Used as `FieldQuestion.cheapest` where the unanswered fields default to no cost."""
    return move


def usable_cards(table: Table, move: Move) -> _Answers:
    """Offer the optional Gear and Talents that work at a placement's location."""
    uses = [use for use in optional_uses(table, move) if not use.is_manager]
    options = [Option(use.title, use.added_to(move).values, use.effect.hint, id=use.id) for use in uses]
    for talent in band_of(table, move).talents:
        if talent.once and is_reminder(table, talent) and works_at(talent.at, location_of(table, move)):
            using = {"use": (*move["use"], talent.name)}
            options.append(Option(printed_name(talent.name), using, id=f"use {talent.name}"))
    return options


def abilities(table: Table, move: Move) -> _Answers:
    uses = [use for use in optional_uses(table, move.but(manager=None)) if use.is_manager]
    return [Option(capital(use.effect.does), {"manager": use.way or 1}, f"{use.effect.fee} Volume") for use in uses]


def cards_without_a_die(table: Table, move: Move) -> _Answers:
    uses = uses_without_a_die(table, band_of(table, move))
    return [Option(use.title, {"card": use.name, "way": use.way}, use.effect.hint, id=use.id) for use in uses]


def dice(table: Table, move: Move) -> _Answers:
    rolled = band_of(table, move).rolled
    faces = sorted(set(rolled)) if rolled and not move["was"] else range(1, 7)
    if move.verb.name == "show" and not move["card"]:
        return [number_option("die", die) for die in faces]
    return [number_option("die", die, earnings(table, move.but(die=die)).hint) for die in faces]


def spends(table: Table, move: Move) -> _Answers:
    """Offer amounts of Volume to spend: 0 and each better grade's cost, or with no Show card any affordable amount."""
    if is_by_hand(move):
        affordable = range(0, band_of(table, move).volume - move["fee"] + 1, VOLUME_PER_POINT)
        return [number_option("spend", spend, partial=True) for spend in affordable]
    if not move.is_complete:
        return []
    receipt = preview_receipt(table, move.but(spend=0))
    grades = {receipt.outcome: 0, **receipt.buys}
    return [number_option("spend", spend, GRADES.get(grade, "")) for grade, spend in grades.items()]


def playable_shows(table: Table, move: Move) -> _Answers:
    """Offer the Shows that the band could play, paying or spending a Groupie where it must, and then the venues."""
    on_top = {*table.state.shows.values(), *table.state.on_top.values()}
    cards = sorted(table.box.names("shows"), key=lambda card: (card not in on_top, is_put_under(table, card)))
    return [option for card in (*cards, *VENUES) if (option := _show_option(table, move.but(card=card)))]


def shows_out_of_reach(table: Table, move: Move) -> list[Option[str]]:
    """Offer the Shows that the band cannot play for their To Play line alone. Picking one says what it needs."""
    band, playable = band_of(table, move), {option.id for option in playable_shows(table, move)}
    venues = {card: location_of(table, move.but(card=card)) for card in table.box.names("shows")}
    return [
        Option(show_name(card), card, "✗ To Play is not met", id=card)
        for card, venue in venues.items()
        if card not in playable
        and venue
        and table.state.shows.get(venue, card) == card
        and may_play(table, band, venue)
    ]


def is_put_under(table: Table, card: str) -> bool:
    """Return whether a Show went under its pile when it was last performed, and has not been seen on top since."""
    state = table.state
    return card in state.put_under and card not in (*state.shows.values(), *state.on_top.values())


def _show_option(table: Table, move: Move) -> Option[Values] | None:
    """Return the option for the move's Show card or venue, or None if the band cannot play it."""
    band, card, venue = band_of(table, move), move["card"], location_of(table, move)
    if venue and (card not in (venue, table.state.shows.get(venue, card)) or not may_play(table, band, venue)):
        return None
    values = {"card": card, "pay": None, "groupie": None}
    hints = [LOCATIONS[venue]] if venue and card != venue else []
    hints += [PUT_UNDER] if is_put_under(table, card) else []
    to_play = table.box.get("shows", card, "play")
    if to_play is not None and not qualifies(band, to_play):
        price = price_to_play(table.box, card)
        if not price or price > band.volume:
            return None
        values["pay"] = True
        hints.append(f"pay {price} Volume")
    if band.groupies and is_full(table, venue):
        values["groupie"] = True
        hints.append("costs a Groupie")
    label = f"{show_name(card)}: enter only my result" if card == venue else show_name(card)
    return Option(label, values, ", ".join(hints), id=card)


def shares(rating: str, table: Table, move: Move) -> _Answers:
    """Offer how many spaces a `raise` can give to `rating`, so that the rest still fits on the later ratings."""
    band = band_of(table, move)
    room, others = band.free_picks, [name for name in band.picks if name != rating]
    left = band.raise_spaces - sum(move[name] for name in others)
    later = sum(room[name] for name in others if name not in move.values)
    counts = range(max(0, left - later), min(left, room[rating]) + 1)
    return [number_option(rating, n, f"rating {white_number(band.picks[rating] + n)}", partial=True) for n in counts]


def fees(table: Table, move: Move) -> _Answers:
    """Offer each fee that the band can pay, besides the Volume that it spends on the score."""
    left = max(0, band_of(table, move).volume - move.values.get("spend", 0))
    return [number_option("fee", fee) for fee in range(min(left, _HIGHEST_FEE) + 1)]


def top_flyers(table: Table, move: Move) -> _Answers:
    state = table.state
    tops = dict.fromkeys(Posting(place, table.name(seat)) for place in state.flyers for seat in state.tops(place))
    return [Option(f"{top.over}'s at {FLYER_PLACES[top.place]}", {"place": top}, id=top.id) for top in tops]


# What a die would earn, found by placing it on a copy of the table.


class Earnings(NamedTuple):
    """A preview of what a band would gain by placing one die."""

    main: Gain | None = None
    """The location's own reward, or None if it is unknown. For a Song or a Show, its `kind` is the grade."""
    extras: tuple[Gain, ...] = ()
    """The other gains, such as those from cards. The kind `waiting` counts the Boost tokens lying at the location."""
    drama: int = 0
    buys: tuple[int, ...] = ()
    """The Volume that each better grade would cost, for the grades that the band can afford."""

    @property
    def hint(self) -> str:
        """Return the text shown beside a die, such as "+5 Volume". For a Song or a Show, it omits `extras`."""
        is_graded = self.main and self.main.kind in GRADES
        return say_earnings([self.main, *(() if is_graded else self.extras)], self.drama)


def say_earnings(gains: Iterable[Gain | None], drama: int = 0) -> str:
    """Return gains and a count of Drama cards in short phrases for a menu, such as "+5 Volume +Drama"."""
    return " ".join(map(_say_earned, filter(None, [*gains, Gain("drama", drama) if drama > 0 else None])))


def _say_earned(gain: Gain) -> str:
    kind, amount, _ = gain
    if not amount:
        return "nothing"
    if kind == "drama" and amount > 0:  # a number in front would be read as part of the score before it
        return "+Drama" if amount == 1 else f"+Drama ×{amount}"
    if kind in _SIGNED_GAINS:
        return f"{amount:+} {_SIGNED_GAINS[kind]}".replace("-", "−")
    if kind == "waiting":
        return f"+{counted(amount, 'Boost')}"
    if kind in ("flyers", "boosts"):
        return counted(amount, "Flyer" if kind == "flyers" else "Boost")
    return "Gear" if kind == "gear" else GRADES[kind]


def with_placeholders(table: Table, move: Move) -> Move:
    """Return `move` with placeholders for the Gear, result or reward not yet entered, so that it can be previewed."""
    if move.verb.name == "gear" and not move["name"]:
        return move.but(name="roadie")
    if is_by_hand(move):
        return move.but(result=move["result"] or "sucked")
    if (card := move.values.get("card")) and not move["reward"]:
        lacks_setlist = band_of(table, move).songs and table.box.get("shows", card, "setlist") is None
        if lacks_setlist or len(known_rewards(table.box, card)) < len(RESULTS):
            return move.but(reward=((),))
    return move


def can_be_previewed(move: Move) -> bool:
    return bool(move["die"] and (move.verb.name != "show" or move["card"]))


def preview_receipt(table: Table, move: Move) -> Receipt:
    return attempt(table, with_placeholders(table, move))


def preview(table: Table, move: Move) -> Receipt | None:
    """Return the receipt of the move so far, or None while it lacks its die or its Show."""
    return preview_receipt(table, move) if can_be_previewed(move) else None


def can_pay(table: Table, move: Move) -> bool:
    """Return whether the band has the Volume for all that the move uses, whichever die it gets."""
    receipt = preview(table, move.but(die=move["die"] or 1))
    gaps = (breach.rule == table.rules.price_rule for breach in (receipt.breaches if receipt else ()))
    return table.is_what_if or not any(gaps)


def why_refused(table: Table, move: Move) -> list[str]:
    """Return why the band may not go to the move's location, whichever die it takes and whatever it finds there."""
    if table.is_what_if or not location_of(table, move):
        return []
    kept = {name: value for name, value in move.values.items() if name in ("card", "pay", "groupie", "stack")}
    bare = move.verb(move.player).but(die=1, **kept)
    gaps = {breach.rule: breach.gap for breach in reversed(preview_receipt(table, bare).breaches)}
    if not stacking_uses(table, bare) and "full" in gaps:
        return [gaps["full"]]
    if gap := gaps.get("sticker") or gaps.get("show"):
        return [gap]
    lacks = [gaps[rule] for rule in ("pay-to-play", table.rules.price_rule) if rule in gaps]
    if lacks and bare.values.get("pay"):
        lacks = [*why_refused(table, bare.but(pay=None)), *lacks]
    return lacks


def earnings(table: Table, move: Move) -> Earnings:
    """Return what a placement would earn, by applying it to a copy of the table."""
    trial, seat = table.copy(), table.seat_of(move.player)
    try:
        receipt = apply(trial, with_placeholders(table, move), is_new=True)
    except CompanionError:
        return Earnings()
    before, after = table.state, trial.state
    old, new = before.bands[seat], after.bands[seat]
    waiting = max(0, sum(before.boosts.values()) - sum(after.boosts.values()) - len(move["found"]))
    flyers, boosts = (after.count_owed(seat, kind) - before.count_owed(seat, kind) for kind in ("flyers", "boosts"))
    amounts = {
        "gear": 1 if move.verb.name == "gear" else 0,
        **{kind: getattr(new, kind) - getattr(old, kind) for kind in ("volume", "awesome", "fans")},
        "flyers": flyers,
        "boosts": boosts - waiting,
        "waiting": waiting,
    }
    if kind := _MAIN_GAINS.get(move.verb.name):
        main = Gain(kind, amounts.pop(kind))
    elif is_by_hand(move):
        main, amounts = None, {"waiting": waiting}
    else:
        main = Gain(receipt.outcome)
    extras = tuple(Gain(kind, amount) for kind, amount in amounts.items() if amount)
    drama = new.drama - old.drama if after.round == before.round else new.drama
    return Earnings(main, extras, drama, tuple(receipt.buys.values()))
