"""What a receipt tells the players: how to move each piece, and the rules that it explains once."""

from companion.core.receipts import NetChange, Remark, Wording, Wordings
from companion.core.text.english import capital, counted, listed, some
from companion.hair import rulebook
from companion.hair.deal import TO_WIN
from companion.hair.rulebook import FLYER_PLACES, LOCATIONS, MAX_GEAR, MAX_VOLUME, RATINGS, VOLUME_PER_POINT

Words = tuple[str, str] | None


def _nothing(change: NetChange) -> Words:
    """Return no instruction, for a figure that has no piece or whose piece another instruction names."""
    return None


def _knob(change: NetChange) -> Words:
    if not change.moved:
        return f"Leave your {change.figure} at {change.after}", f"leave {change.figure} at {change.after}"
    way = f"{'up' if change.moved > 0 else 'down'} to {change.after}"
    return f"Turn your {change.figure} {way}", f"turn {change.figure} {way}"


def _volume(change: NetChange) -> Words:
    if int(change.after) > MAX_VOLUME:
        return (
            f"Your Volume is {change.after}, but its knob stops at {MAX_VOLUME}",
            f"count your Volume as {change.after}",
        )
    return _knob(change)


def _marker(change: NetChange) -> Words:
    rating = RATINGS[change.key.partition(".")[2]]
    if not change.moved:
        return None
    if change.after == 0:
        return f"Take your {rating} marker off the track", f"take the {rating} marker off"
    short = f"put the {rating} marker on small space {change.after}"
    if change.before == 0:
        return f"Put your {rating} marker on small space {change.after} from the left", short
    way = f"{'right' if change.moved > 0 else 'left'} {counted(abs(change.moved), 'small space')}"
    return f"Move your {rating} marker {way}, to space {change.after}", short


def _either(thing: str, add: str, remove: str, back: str = "", away: str = "") -> Wording:
    """Return the wording for pieces that are added or removed. `thing` and the texts may have `{item}` in them.

    An undo's change has no steps, and says `back` or `away` where given. The short form too says where the piece goes.
    """

    def words(change: NetChange) -> Words:
        if not change.moved:
            return None
        place = LOCATIONS.get(change.key.partition(".")[2])
        pieces = some(abs(change.moved), thing.format(item=change.item))
        usual, undone = (add, back) if change.moved > 0 else (remove, away)
        text = (usual if change.steps else undone or usual).format(some=pieces, item=change.item, place=place)
        return capital(text), text

    return words


def _covered(change: NetChange) -> Words:
    """Tell a band that a rival has covered its Flyer."""
    if change.moved >= 0:
        return None
    left = f"{counted(int(change.after), 'uncovered Flyer')} left at {FLYER_PLACES[change.key.partition('.')[2]]}"
    return Remark(f"You have {left}", f"has {left}")


def _top_flyers(change: NetChange) -> Words:
    """Say whose Flyers are on top at a location after an undo."""
    if change.after == "none":
        return f"Take away the {change.figure}", f"take away the {change.figure}"
    change_them = f"Change the {change.figure} until only these show: {change.after}"
    return change_them, f"{change.figure} must show: {change.after}"


def _kick_ass(change: NetChange) -> Words:
    if change.after == "yes":
        return "Cover the Kick Ass goal on your Record Deal card with a spare Flyer", "cover Kick Ass with a Flyer"
    return "Uncover Kick Ass on your Record Deal card", "uncover Kick Ass"


def _emergency_call(change: NetChange) -> Words:
    if change.moved > 0:
        return "Take back your Emergency Call token", "take back the Emergency Call token"
    return "Give up your Emergency Call token", "give up the Emergency Call token"


def _tucked(change: NetChange) -> Words:
    """Say where the hidden card is after an undo. Its last holder may be told to put it back, so this adds no second."""
    if change.after == "none":
        text = f"put the Drama card from under {change.before} back on the deck"
    elif change.before == "none":
        text = f"check that one Drama card lies under {change.after}, face down"
    else:
        text = f"move the Drama card from under {change.before} to under {change.after}, unseen"
    return capital(text), text


def _guitar(change: NetChange) -> Words:
    return f"Give the Guitar token to {change.after}", f"give the Guitar token to {change.after}"


WORDINGS: Wordings = {
    "awesome": _knob,
    "fans": _knob,
    "volume": _volume,
    "picks": _marker,
    "songs": _either(
        "{item}",
        "put {some} next to your Album card",
        "discard {some}: it is out of play",
        "put {some} back next to your Album card",
        "put {some} back on its pile",
    ),
    "gear": _either(
        "Gear",
        "put {item} on your Band board",
        "return {item} to the bag",
        away="put {item} back where you took it from",
    ),
    "talents": _either("Talent", "slide {item} under its Rocker", "give up the Talent {item}"),
    "posted": _either("Flyer", "put {some} on {item}", "take {some} off {item}"),
    "tops": _covered,
    "stickers": _either("Sticker", "put {some} on {item}", "take {some} off {item}"),
    "kickass": _kick_ass,
    "groupies": _either(
        "Groupie", "keep {some} in front of you", "return {some} to the bag", "take {some} back from the bag"
    ),
    "drama": _either(
        "Drama card",
        "take {some} from the deck, face down",
        "put {some} on the discard pile",
        "take back {some}, but none that you have resolved",
        "put {some} (the last that you took, unseen) back on the deck",
    ),
    "drawn": _either("Drama card", "take {some} from the deck, face down, {item}", ""),
    "hidden": _either("Drama card", "take the Drama card, unseen, {item}", ""),
    "emergency": _emergency_call,
    "flyers": _top_flyers,
    "dice": _either("die", "put {item}'s die on {place}", "take {item}'s die off {place}"),
    "placed": _nothing,
    "boosts": _either(
        "Boost token",
        "put {some} back on {place}",
        "take {some} off {place}",
        away="return {some} from {place} to the bag",
    ),
    "tucked": _tucked,
    "start": _guitar,
}

EXPLANATIONS = {
    "goal": f"To win, end a round with {TO_WIN} of the 4 goals on your Record Deal card.",
    "near": "Cover each goal that you meet with a Flyer. Drama can still undo it.",
    "fourth": "The lowest total of three dice may place a fourth, for a Drama card.",
    "reveal": "Drama applies if you did what it names. A DUUUDE card always applies.",
    "majority": "Each round, the most uncovered Flyers at a location win a reward.",
    "waiting": "A Boost token on a location goes to whoever places a die there next.",
    "tuck": "Whoever goes there first takes that card. If nobody does, you take it.",
    "six": "Each 6 that you place costs a Drama card: bad news, shown later.",
    "raise": f"You can keep {MAX_VOLUME} Volume at most. Pay {MAX_VOLUME} to raise your ratings.",
    "ratings": "Your rating is the big white number that its marker points to.",
    "white line": "A marker that passes the white line, after rating 4, earns 1 Awesome.",
    "milestone": f"Your Fans also earn Awesome when they reach {listed(rulebook.MILESTONES)}.",
    "groupie": "Pay a Groupie to put a die at a full location, or to get 1 Awesome.",
    "war": "Where all Flyer spaces are full, you may cover a rival's Flyer.",
    "sticker": "Your Sticker shows that you played here, and opens the next venue.",
    "song": f"Songs get you into Shows, and the right {rulebook.ALBUM_SONGS} complete your Album.",
    "gear": f"Gear works at locations of its colour, white anywhere. You can hold {MAX_GEAR}.",
    "volume": f"Volume is money, {MAX_VOLUME} at most. Pay {VOLUME_PER_POINT} to add 1 to a Song or a Show.",
    "flyers": "Each of your uncovered Flyers at a venue adds 1 to your Shows there.",
    "boosts": "Boost tokens pay at once and go back in the bag. You keep a Groupie.",
    "first": "The first die at this location in a round gets 1 extra.",
}
"""Each fits one line of the terminal."""
