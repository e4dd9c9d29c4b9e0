"""The questions of Hair Band's calculators."""

from collections.abc import Iterator

from companion.core.result import Calculation
from companion.core.values import Switch
from companion.forms.sum_forms import BoxLoader, CalculatorInput, Figures, SumForm
from companion.hair import calculators
from companion.hair.forms import pickers
from companion.hair.rulebook import RATINGS, ROCKERS
from companion.hair.values import DIE, ROCKER_RATINGS, SHOW_CARD

_DIE = CalculatorInput("die", "Die", pickers.ASK_DIE, DIE)
_SPEND = CalculatorInput("spend", "Volume spent", pickers.ASK_SPEND, pickers.SPEND, 0)
_BONUS = CalculatorInput("bonus", "Gear bonus", pickers.ASK_BONUS, pickers.BONUS, 0)
_BY_SHOW = ("die", "rating", "flyers", "headliner", "setlist", "spend", "bonus")
"""The inputs whose answers hold for one Show only."""


def _song(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    yield _DIE
    yield CalculatorInput("rating", "SONGWRITING", pickers.ASK_RATING.format(rating="SONGWRITING"), pickers.RATING)
    yield CalculatorInput("first", "First space", pickers.ASK_FIRST, Switch())
    yield from (_SPEND, _BONUS)


def _show(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    known, card = box(), figures.get("card", "")
    yield CalculatorInput("card", "Show", "Which Show?", SHOW_CARD, known=known.names("shows"), clears=_BY_SHOW)
    yield _DIE
    tested = RATINGS.get(known.get("shows", card, "tests")) if card else None
    prompt = pickers.ASK_RATING.format(rating=tested or "ROCK or HOTNESS (whichever the card shows)")
    yield CalculatorInput("rating", tested or "Rating", prompt, pickers.RATING)
    yield CalculatorInput("flyers", "Flyers", pickers.ASK_FLYERS, pickers.FLYERS)
    yield CalculatorInput("headliner", "Headliner", pickers.ASK_HEADLINER, Switch())
    if card and (prompt := pickers.setlist_prompt(known, card)):
        yield CalculatorInput("setlist", "Setlist Songs", prompt, pickers.SONGS)
    yield from (_SPEND, _BONUS)


def _work_show(figures: Figures, box: BoxLoader) -> Calculation:
    return calculators.show(box(), **{"setlist": 0, **figures})


def _ratings(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    for rocker in ROCKERS:
        for rating, label in RATINGS.items():
            name = rocker.capitalize()
            yield CalculatorInput(
                f"{rocker} {rating}", f"{name} {label}", f"{name}: {label} on the card?", ROCKER_RATINGS.item
            )


def _work_ratings(figures: Figures, box: BoxLoader) -> Calculation:
    return calculators.ratings([[figures[f"{rocker} {rating}"] for rating in RATINGS] for rocker in ROCKERS])


FORMS = (
    SumForm(
        "song",
        "Song",
        "score and quality",
        "The die + SONGWRITING, 1 for the first space, and 1 for every 2 Volume spent.",
        _song,
        lambda figures, _: calculators.song(**figures),
    ),
    SumForm(
        "show",
        "Show",
        "score and rewards",
        "The die + the card's rating + the band's Flyers there, and 1 for every 2 Volume spent.",
        _show,
        _work_show,
    ),
    SumForm(
        "ratings",
        "Band ratings",
        "from four Rockers",
        "The four Rockers' figures add up to pick spaces, and each white number has two of those.",
        _ratings,
        _work_ratings,
    ),
)
