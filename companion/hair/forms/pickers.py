"""Prompts for Hair Band's value types (Songs, Flyers, Boost tokens), and for the inputs of a Song's or Show's score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.core.benefits import Benefit, Counted, Gain
from companion.core.box import Box
from companion.core.limits import NUMBER
from companion.core.replay import attempt
from companion.core.text.english import capital
from companion.core.values import Digit, InSteps, Number, Reading
from companion.forms.pickers import ask, number
from companion.forms.steps import Flow, Option, choose
from companion.hair import rulebook, values
from companion.hair.flyers import open_postings
from companion.hair.state import Table
from companion.hair.values import SETLIST, Posting

# What both the calculators and check mode ask about a Song or a Show.
RATING = Digit(0, rulebook.MAX_RATING)
FLYERS = Digit(0, rulebook.FLYER_SPACES)
SPEND = InSteps("Volume is spent in twos", NUMBER, range(0, rulebook.MAX_VOLUME, rulebook.VOLUME_PER_POINT))
BONUS = Number(-NUMBER, usual=range(10))
SONGS = Number(0, rulebook.SONG_CARDS, range(rulebook.ALBUM_SONGS + 1))
ASK_DIE = "Which die was placed?"
ASK_RATING = "{rating} rating? The white number, not the pick space."
ASK_FIRST = "Is the die on the first space?"
ASK_HEADLINER = "Headlining, on the first space?"
ASK_FLYERS = "How many of the band's Flyers are on top there?"
ASK_BONUS = "What do Gear and cards add to the score?"
ASK_SPEND = "How much Volume is spent on the score?"

_USUAL_TOKENS = (
    *(Counted(kind, rulebook.FAN_STEP if kind == "fans" else 1) for kind in values.TOKENS if kind != "groupie"),
    Gain("groupie"),
    Counted("volume", 2),
)


def fans_up_to(most: int) -> InSteps:
    """Return the value type for a number of Fans, which suggests the multiples of 25 up to `most`."""
    return InSteps(f"Fans move in {rulebook.FAN_STEP}s", rulebook.MAX_FANS, range(0, most + 1, rulebook.FAN_STEP))


def setlist_prompt(box: Box, card: str) -> str:
    """Return the question for how many Songs earn a Show's setlist bonus, or "" if the Show has no such bonus."""
    setlist = box.get("shows", card, "setlist")
    if setlist is None:
        return "How many of the band's Songs earn the card's setlist bonus?"
    return f"How many Songs earn the setlist bonus ({SETLIST.say(setlist)})?" if setlist else ""


def token_options(table: Table, name: str) -> list[Option[Benefit | None]]:
    """Return an option for each Boost token of a small amount, and one that holds None for any other."""
    options: list[Option[Benefit | None]] = [
        Option(_say_token(gain), ((gain,),), key=str(key), icon=gain.kind, id=str(gain))
        for key, gain in enumerate(_USUAL_TOKENS, 1)
    ]
    if attempt(table, table.verbs["gain"](name, benefits=(((Gain("groupie"),),),))).breaches:
        barred = partial(replace, hint="none is in the bag", is_barred=True)
        options = [barred(option) if option.id == "groupie" else option for option in options]
    return [*options, Option("Other…", None, key="+", id="another")]


def _say_token(gain: Gain) -> str:
    said = values.BENEFITS.gains.say(gain)
    return f"+{said}" if said[0].isdigit() else said


def ask_unusual_token() -> Flow[Benefit]:
    """Ask what a Boost token gives and how much, and return the token."""
    kinds = [Option(capital(sort.label), key) for key, sort in values.TOKENS.items() if sort.usual]
    kind = yield from choose("What does the token give?", kinds, id="kind")
    usual, label = values.TOKENS[kind].usual, values.TOKENS[kind].label
    assert usual
    others = usual[sum(gain.kind == kind for gain in _USUAL_TOKENS) :]  # the smallest amounts have their own options
    amounts = InSteps(f"{label} move in {usual.step}s", NUMBER, others)
    return ((Counted(kind, (yield from number(amounts, f"{label}: how many?", id="amount"))),),)


def ask_song(kind: values.Songs, prompt: str, reading: Reading) -> Flow[tuple[str, str]]:
    quality = yield from ask(values.QUALITY, prompt, id="quality")
    return quality, (yield from ask(values.SONG_TYPE, prompt, id="type"))


def ask_posting(kind: values.Postings, prompt: str, reading: Reading) -> Flow[Posting]:
    """Ask where a Flyer goes. It offers what is open to any band, since a picker is not told whose move it is."""
    table = reading.table
    assert table is not None
    postings = dict.fromkeys(each for seat in table.seats for each in open_postings(table, seat))
    return choose(prompt, posting_options(list(postings)), id="posting")


def posting_options(postings: Sequence[Posting]) -> list[Option[Posting]]:
    """Return an option for each posting. The first at each place gets the place's number as its shortcut key."""
    options: list[Option[Posting]] = []
    for posting in postings:
        is_key_taken = any(option.key == posting.place for option in options)
        hint = f"full: cover {posting.over}'s" if posting.over else ""
        options.append(
            Option(rulebook.FLYER_PLACES[posting.place], posting, hint, "" if is_key_taken else posting.place)
        )
    return options
